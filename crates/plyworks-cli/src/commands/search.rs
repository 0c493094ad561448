//! `plyworks search`.

use plyworks::{Limits, LiveGame, Registry, Report, Turn};
use plyworks_workbench::report_json;

use crate::args::{Chance, Format, Setup};
use crate::figures::{duration, grouped, per_second, verdict};
use crate::output::{Failure, field, note, say};
use crate::outside::any_agent;
use crate::progress;
use crate::stats::{StatsFile, guard};

#[derive(clap::Args)]
pub struct Search {
    #[command(flatten)]
    setup: Setup,
    /// Who chooses, such as alphabeta:depth=6 or engine:time=5s
    #[arg(default_value = "engine")]
    agent: String,
    #[command(flatten)]
    chance: Chance,
    #[command(flatten)]
    stats: StatsFile,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: &Search, registry: &Registry) -> Result<(), Failure> {
    let game = args.setup.open(registry)?;
    let seed = args.chance.seed()?;
    guard(args.stats.path(), [], &[&args.agent])?;
    let mut agent = any_agent(&game, &args.agent, seed)?;
    let seed = agent.uses_chance().then_some(seed);
    let (report, stopped) = progress::choose(&mut *agent, &game, Limits::default())?;
    if stopped {
        note("Stopped; this is the best move so far.");
    }
    let mut log = args.stats.log(&[&args.agent]);
    if let Turn::Player(player) = game.turn() {
        log.add(1, &args.agent, &plyworks_workbench::Search::new(game.plies(), player, report.clone()));
    }
    let (saved, printed) = (log.save(), print(args, &game, &report, seed));
    saved?;
    printed
}

fn print(args: &Search, game: &LiveGame, report: &Report, seed: Option<u64>) -> Result<(), Failure> {
    if args.format.json {
        let mut object = report_json(report);
        object["seed"] = seed.into();
        return Ok(say!("{object}")?);
    }
    field(
        "move",
        game.remark(&report.best).map_or(report.best.clone(), |remark| format!("{} ({remark})", report.best)),
    )?;
    if let Some(verdict) = verdict(report, game.catalogue().margins) {
        field("value", verdict)?;
        field("line", report.pv.join(" "))?;
        if report.book {
            return Ok(field("source", "the opening book")?);
        }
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
    if let Some(stats) = &report.stats {
        field(
            "by ply",
            stats.nodes_by_ply.iter().map(|&nodes| grouped(nodes)).collect::<Vec<_>>().join(" / "),
        )?;
        field("leaves", grouped(stats.leaves))?;
        field("cut-offs", grouped(stats.cutoffs))?;
        if stats.table_hits > 0 {
            field("table", format!("{} hits", grouped(stats.table_hits)))?;
        }
        report.branching().map_or(Ok(()), |factor| field("branching", format!("{factor:.2}")))?;
    }
    if report.ordering_nodes > 0 {
        field("ordering", format!("{} children scored", grouped(report.ordering_nodes)))?;
    }
    field("time", duration(report.elapsed))?;
    Ok(seed.map_or(Ok(()), |seed| field("seed", seed))?)
}
