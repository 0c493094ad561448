//! `plyworks search`.

use plyworks::{Limits, Registry};
use serde_json::json;

use crate::args::Search;
use crate::figures::{duration, grouped, number, per_second, verdict};
use crate::output::{Failure, field, note, say};
use crate::progress;

pub fn run(args: &Search, registry: &Registry) -> Result<(), Failure> {
    let game = args.setup.open(registry)?;
    let seed = args.chance.seed()?;
    let mut agent = game.agent(&args.agent, seed)?;
    let seed = agent.uses_chance().then_some(seed);
    let (report, stopped) = progress::choose(&mut *agent, &game, Limits::default())?;
    if stopped {
        note("Stopped; this is the best move so far.");
    }
    if args.format.json {
        let object = json!({
            "move": report.best,
            "value": report.value.map(number),
            "proven": report.proven.map(|proven| proven.to_string()),
            "exact": report.exact,
            "plies": report.plies,
            "depth": report.depth,
            "nodes": report.nodes,
            "ordering_nodes": report.ordering_nodes,
            "seconds": report.elapsed.as_secs_f64(),
            "pv": report.pv,
            "seed": seed,
        });
        return Ok(say!("{object}")?);
    }
    field(
        "move",
        game.remark(&report.best).map_or(report.best.clone(), |remark| format!("{} ({remark})", report.best)),
    )?;
    if let Some(verdict) = verdict(&report, game.catalogue().margins) {
        field("value", verdict)?;
        field("line", report.pv.join(" "))?;
        field("depth", report.depth)?;
        field(
            "nodes",
            format!(
                "{} ({} a second)",
                grouped(report.nodes),
                grouped(per_second(report.nodes, report.elapsed))
            ),
        )?;
    }
    if report.ordering_nodes > 0 {
        field("ordering", format!("{} children scored", grouped(report.ordering_nodes)))?;
    }
    field("time", duration(report.elapsed))?;
    Ok(seed.map_or(Ok(()), |seed| field("seed", seed))?)
}
