//! The engine's thinking, in the lines that managers show.

use plyworks::{Proven, Report};
use plyworks_workbench::points;

/// Who reads it.
#[derive(Clone, Copy)]
pub(super) enum Audience {
    Nobody,
    /// A manager that calls the point 0,0 `a1`.
    Manager,
    /// Yixin-Board, with so many rows. It sends the row from the top and then the column, and marks the best point.
    Yixin(usize),
}

impl Audience {
    /// The lines about `report`, which has this `rank` if there are several.
    pub fn lines(self, report: &Report, rank: Option<usize>) -> Vec<String> {
        let (Self::Manager | Self::Yixin(_), Some(value)) = (self, report.value) else { return Vec::new() };
        let hundredths = (value * 100.0).round().clamp(-30_000.0, 30_000.0) as i64;
        let shown = match (report.proven, report.plies) {
            (Some(Proven::Win), Some(plies)) => format!("+M{plies}"),
            (Some(Proven::Loss), Some(plies)) => format!("-M{plies}"),
            _ => hundredths.to_string(),
        };
        let stones: Vec<points::Point> = report.pv.iter().filter_map(|mv| points::point(mv)).collect();
        let name = |&(x, y): &points::Point| match self {
            Self::Yixin(rows) => points::name((y, rows - 1 - x)),
            _ => points::name((x, y)),
        };
        let (depth, nodes, time) = (report.depth, report.nodes, report.elapsed.as_millis());
        let mut lines = vec![format!(
            "MESSAGE depth {depth}-{} {}ev {shown} n {nodes} n/ms {} tm {time} pv {}",
            depth.max(stones.len()),
            rank.map(|rank| format!("multipv {rank} ")).unwrap_or_default(),
            u128::from(nodes) / time.max(1),
            stones.iter().map(name).collect::<Vec<_>>().join(" ")
        )];
        if let (Self::Yixin(_), Some((x, y)), None | Some(1)) = (self, points::point(&report.best), rank) {
            lines.extend([
                format!("MESSAGE REALTIME BEST {x},{y}"),
                format!("MESSAGE REALTIME VAL {hundredths}"),
            ]);
        }
        lines
    }
}
