//! Analysis: the value of a position and of each of its moves, ever more exactly.

use plyworks::{Error, LiveGame, Report};
use serde_json::{Value, json};

use crate::{Assessment, Reviewer, number, report_json};

/// An analysis goes in rounds. The first has this many nodes, and each later one so many times more.
const FIRST_ROUND: u64 = 30_000;
const GROWTH: u64 = 4;
const ROUNDS: u32 = 16;
/// This round sets no limit, so that the engine solves the position if it can.
const SOLVING_ROUND: usize = 1;
/// The best few moves of a round each get this share of its nodes in the next; the rest share as many between them.
const FAVOURITES: usize = 4;
const FEWEST_NODES: u64 = 300;

fn analysis_json(report: &Report, moves: &[Assessment]) -> Value {
    let mut object = report_json(report);
    let entry = |own: &Assessment| json!({ "move": own.line[0], "value": number(own.value), "exact": own.exact, "pv": own.line });
    object["moves"] = moves.iter().map(entry).collect();
    object
}

/// The nodes of each round, of which the last has `most` if that is given.
fn rounds(most: Option<u64>) -> Vec<u64> {
    let growing = (0..ROUNDS).map(|round| FIRST_ROUND * GROWTH.pow(round));
    growing.take_while(|&nodes| most.is_none_or(|most| nodes < most)).chain(most).collect()
}

/// Searches the position and then each of its moves, until all is exact or it is stopped. With `most` nodes for the
/// last round it never looks at a clock, and so gives the same result on every machine.
pub(crate) fn analyse(
    game: &LiveGame,
    mut reviewer: Reviewer,
    most: Option<u64>,
    progress: &mut dyn FnMut(Value),
) -> Result<Value, Error> {
    let signal = reviewer.limits.signal.clone();
    let (mut moves, mut known): (Vec<Assessment>, Option<Report>) = (Vec::new(), None);
    for (round, nodes) in rounds(most).into_iter().enumerate() {
        let solving = round == SOLVING_ROUND && most.is_none();
        reviewer.limits.nodes = (!solving).then_some(nodes);
        let floor = known.as_ref().map_or(0, |report| report.depth);
        let report = reviewer.search(game, &mut |report| {
            if report.depth > floor {
                progress(analysis_json(report, &moves));
            }
        })?;
        let report = known
            .take()
            .filter(|known| !report.exact && (known.exact || known.depth > report.depth))
            .unwrap_or(report);
        let (legal, mut fresh) = (game.legal(), Vec::new());
        for mv in legal.iter().take_while(|_| !signal.is_stopped()) {
            let favourite = *mv == report.best || moves.iter().take(FAVOURITES).any(|own| own.line[0] == *mv);
            let share = nodes / if favourite { FAVOURITES } else { legal.len() } as u64;
            reviewer.limits.nodes = (!(solving && report.exact)).then_some(share.max(FEWEST_NODES));
            fresh.push(reviewer.assess(game, mv)?);
        }
        if !signal.is_stopped() {
            fresh.sort_by(|a, b| b.value.total_cmp(&a.value));
            moves = fresh;
            progress(analysis_json(&report, &moves));
        }
        known = Some(report);
        if signal.is_stopped() || moves.iter().all(|own| own.exact) {
            break;
        }
    }
    Ok(known.map_or(Value::Null, |report| analysis_json(&report, &moves)))
}
