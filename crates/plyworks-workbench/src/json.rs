//! The JSON that all front ends share.

use plyworks::{Bounds, LiveGame, Outcome, Report, Solution, SolveOptions, Term, Turn};
use serde_json::{Map, Value, json};

/// A JSON number that is an integer whenever it can be.
pub fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}

/// The ranks and the scores by seat, or two nulls.
pub(crate) fn outcomes_json(outcomes: Option<&[Outcome]>) -> [Value; 2] {
    let by_seat =
        |part: fn(&Outcome) -> Value| json!(outcomes.map(|all| all.iter().map(part).collect::<Value>()));
    [by_seat(|outcome| outcome.rank.into()), by_seat(|outcome| number(outcome.score.into()))]
}

pub(crate) fn turn_json(turn: Turn) -> Value {
    match turn {
        Turn::Player(player) => json!(player.seat()),
        Turn::Chance => json!("chance"),
        Turn::Over => Value::Null,
    }
}

/// A position, as `show` gives it.
pub fn position_json(game: &LiveGame) -> Value {
    let [ranks, scores] = outcomes_json(game.outcomes().as_deref());
    json!({
        "game": game.spec(),
        "position": game.position(),
        "turn": turn_json(game.turn()),
        "legal": game.legal(),
        "ranks": ranks,
        "scores": scores,
    })
}

/// A report, as `search` gives it.
pub fn report_json(report: &Report) -> Value {
    let stats = report.stats.as_ref();
    json!({
        "move": report.best,
        "value": report.value.map(number),
        "proven": report.proven.map(|proven| proven.to_string()),
        "exact": report.exact,
        "book": report.book,
        "plies": report.plies,
        "depth": report.depth,
        "nodes": report.nodes,
        "ordering_nodes": report.ordering_nodes,
        "leaves": stats.map(|stats| stats.leaves),
        "cutoffs": stats.map(|stats| stats.cutoffs),
        "table_hits": stats.map(|stats| stats.table_hits),
        "branching": report.branching(),
        "nodes_by_ply": stats.map(|stats| &stats.nodes_by_ply),
        "seconds": report.elapsed.as_secs_f64(),
        "pv": report.pv,
    })
}

/// A solution, as `solve` gives it.
pub fn solution_json(solution: &Solution, options: &SolveOptions) -> Value {
    let proven = |bounds: Bounds| bounds.proven().map(|proven| proven.to_string());
    let known = |bound: i32| (bound.abs() < Bounds::ALL.upper).then_some(bound);
    let mut object = json!({
        "value": solution.bounds.value(),
        "proven": proven(solution.bounds),
        "lower": known(solution.bounds.lower),
        "upper": known(solution.bounds.upper),
        "move": solution.best,
        "nodes": solution.nodes,
        "seconds": solution.elapsed.as_secs_f64(),
    });
    if let Some(plies) = solution.plies {
        object["plies"] = plies.into();
    }
    if !solution.line.is_empty() {
        object["line"] = json!(solution.line);
    }
    if options.check {
        object["checked"] = json!(solution.checked);
    }
    if options.all_moves {
        let value =
            |bounds: Bounds| if options.outcome_only { json!(proven(bounds)) } else { json!(bounds.value()) };
        object["moves"] = solution
            .moves
            .iter()
            .map(|(text, bounds)| (text.clone(), value(*bounds)))
            .collect::<Map<_, _>>()
            .into();
    }
    object
}

/// A feature's part in a value, as `explain` gives it.
pub fn term_json(term: &Term) -> Value {
    json!({ "feature": term.feature, "count": term.count, "weight": number(term.weight), "value": number(term.value()) })
}
