//! `plyworks solve`.

use std::path::PathBuf;
use std::time::Duration;

use plyworks::{Bounds, Error, Registry, Shortfall, SolveOptions};
use plyworks_workbench::solution_json;

use crate::args::{Format, Setup};
use crate::figures::{duration, grouped, signed};
use crate::output::{Failure, field, note, say};
use crate::progress;

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    setup: Setup,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<usize>,
    /// The most memory for tables [default: 4096, or a third of the machine's]
    #[arg(long, value_name = "MiB", allow_negative_numbers = true)]
    hash: Option<u64>,
    /// Read and write no stored table
    #[arg(long)]
    no_cache: bool,
    /// Give the value of every move too
    #[arg(long)]
    all_moves: bool,
    /// Find only whether it is a win, a draw or a loss, which is faster
    #[arg(long)]
    outcome: bool,
    /// Give up after this long
    #[arg(long, value_name = "TIME", value_parser = plyworks::parse_duration, allow_hyphen_values = true)]
    time: Option<Duration>,
    /// Save progress in this file every minute and at the end, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: &Solve, registry: &Registry) -> Result<(), Failure> {
    let game = args.setup.open(registry)?;
    plyworks_files::check_outputs(&args.checkpoint, None::<PathBuf>)?;
    let margins = game.catalogue().margins;
    let mut options = SolveOptions::default();
    (options.threads, options.hash, options.time) = (args.threads, args.hash, args.time);
    (options.cache, options.all_moves, options.outcome_only) = (!args.no_cache, args.all_moves, args.outcome);
    options.checkpoint = args.checkpoint.clone();
    let solution = progress::watching(|signal, status| {
        options.signal = signal.clone();
        game.solve(&options, &mut |solution| {
            let moves = if solution.moves.is_empty() {
                String::new()
            } else {
                format!(", {} moves done", solution.moves.len())
            };
            status(format!("value {}{moves}", describe(solution.bounds, margins)));
        })
    })?;
    solution.warnings.iter().for_each(|warning| note(&format!("warning: {warning}")));

    if args.format.json {
        say!("{}", solution_json(&solution, &options))?;
    } else {
        field("value", describe(solution.bounds, margins))?;
        field("move", &solution.best)?;
        if !solution.line.is_empty() {
            field("line", solution.line.join(" "))?;
        }
        for (index, (text, bounds)) in solution.moves.iter().enumerate() {
            say!("{:<9} {text}: {}", if index == 0 { "moves" } else { "" }, describe(*bounds, margins))?;
        }
        field("nodes", grouped(solution.nodes))?;
        field("time", duration(solution.elapsed))?;
    }
    let cause = match solution.shortfall {
        None => return Ok(()),
        Some(Shortfall::Time) => "the time limit ran out; allow more with --time".into(),
        Some(Shortfall::Memory(mib)) => {
            format!("the memory limit of {mib} MiB ran out; allow more with --hash")
        }
        Some(_) => "it was stopped".into(),
    };
    let resume =
        if args.checkpoint.is_some() { ". The same command resumes from the checkpoint" } else { "" };
    Err(Error::Failed(format!("the solve is unfinished: {cause}{resume}")).into())
}

/// `+8 (win)`, `at least +2 (win)`, `from -4 to +10` or, in a game without margins, `draw` or `not a loss`.
fn describe(bounds: Bounds, margins: bool) -> String {
    let [lower, upper] = [bounds.lower, bounds.upper].map(|value| signed(value.into()));
    let range = match (margins, bounds.lower.signum(), bounds.upper.signum()) {
        (false, -1, 0) => "not a win".into(),
        (false, 0, 1) => "not a loss".into(),
        (false, ..) => return bounds.proven().map_or("unknown".into(), |proven| proven.to_string()),
        _ if bounds == Bounds::ALL => "unknown".into(),
        _ if lower == upper => lower,
        _ if bounds.upper == Bounds::ALL.upper => format!("at least {lower}"),
        _ if bounds.lower == Bounds::ALL.lower => format!("at most {upper}"),
        _ => format!("from {lower} to {upper}"),
    };
    bounds.proven().map_or(range.clone(), |proven| format!("{range} ({proven})"))
}
