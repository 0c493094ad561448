//! Numbers and results, for people and for JSON.

use std::time::Duration;

use plyworks::{Outcome, Proven, Report};
pub use plyworks_workbench::grouped;

/// `0.4 ms`, `35 ms`, `1.25 s`, `3:05` or `2.5 h`.
pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 0.01 => format!("{:.1} ms", seconds * 1e3),
        seconds if seconds < 1.0 => format!("{:.0} ms", seconds * 1e3),
        seconds if seconds < 60.0 => format!("{seconds:.2} s"),
        seconds if seconds < 3600.0 => format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60),
        seconds => format!("{:.1} h", seconds / 3600.0),
    }
}

pub fn per_second(count: u64, time: Duration) -> u64 {
    (count as f64 / time.as_secs_f64().max(1e-9)) as u64
}

/// `+3`, `-0.25` or `0`.
pub fn signed(value: f64) -> String {
    if value == 0.0 { "0".into() } else { format!("{value:+}") }
}

/// What a search thinks of its position: `+0.25`, `+8 (win, exact)` or `loss in 4`.
pub fn verdict(report: &Report, margins: bool) -> Option<String> {
    let value = signed(report.value?);
    let Some(proven) = report.proven else { return Some(value) };
    let result = report.plies.map_or(proven.to_string(), |plies| format!("{proven} in {plies}"));
    Some(match (margins, report.exact) {
        (true, true) => format!("{value} ({result}, exact)"),
        (true, false) if proven == Proven::Win => format!("at least {value} ({result})"),
        (true, false) if proven == Proven::Loss => format!("at most {value} ({result})"),
        (true, false) => format!("{value} ({result})"),
        (false, _) => result,
    })
}

/// A search in one line: `value +0.25, depth 12, 1,234 nodes, 35 ms`.
pub fn summary(report: &Report, margins: bool) -> String {
    let Some(verdict) = verdict(report, margins) else { return duration(report.elapsed) };
    if report.book {
        return format!("value {verdict}, from the opening book");
    }
    let depth = if report.exact && report.plies.is_none() {
        "solved".into()
    } else {
        format!("depth {}", report.depth)
    };
    format!("value {verdict}, {depth}, {} nodes, {}", grouped(report.nodes), duration(report.elapsed))
}

/// `Player 2 wins` or `A draw`, with the scores where they say more than that.
pub fn result(outcomes: &[Outcome]) -> String {
    let first: Vec<String> = (1..)
        .zip(outcomes)
        .filter(|(_, outcome)| outcome.rank == 1)
        .map(|(seat, _): (u8, _)| seat.to_string())
        .collect();
    let headline = match &first[..] {
        [winner] => format!("Player {winner} wins"),
        _ if first.len() == outcomes.len() => "A draw".into(),
        _ => format!("Players {} share first place", first.join(" and ")),
    };
    let plain =
        outcomes.iter().all(|outcome| outcome.score == f32::from(outcome.rank == 1) / first.len() as f32);
    let scores: Vec<String> = outcomes.iter().map(|outcome| outcome.score.to_string()).collect();
    if plain { format!("{headline}.") } else { format!("{headline}. Scores: {}.", scores.join(" to ")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_read_well() {
        assert_eq!([0, 999, 1000, 1_234_567].map(grouped), ["0", "999", "1,000", "1,234,567"]);
        let times =
            [400, 35_000, 1_250_000, 185_000_000].map(|micros| duration(Duration::from_micros(micros)));
        assert_eq!(times, ["0.4 ms", "35 ms", "1.25 s", "3:05"]);
    }
}
