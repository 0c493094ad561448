//! `plyworks solve`.

use std::path::PathBuf;
use std::time::Duration;

use plyworks::{Bounds, Error, Registry, Shortfall, Solution, SolveOptions};
use plyworks_workbench::solution_json;

use crate::args::{Format, Setup};
use crate::figures::{duration, grouped, signed};
use crate::output::{Failure, field, note, say};
use crate::progress;

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    setup: Setup,
    /// Solve each position of this file, which has one on each line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves", "checkpoint", "book"])]
    positions: Option<PathBuf>,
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
    /// Find only whether the value is at least this
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with_all = ["outcome", "all_moves"])]
    at_least: Option<i32>,
    /// Afterwards, prove the result again by other means
    #[arg(long)]
    check: bool,
    /// Write an opening book into this file
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// The book answers whatever the opponent plays in this many plies
    #[arg(long, value_name = "N", default_value_t = 1, requires = "book", allow_negative_numbers = true)]
    book_plies: usize,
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
    plyworks_files::check_outputs(args.checkpoint.iter().chain(&args.book), None::<PathBuf>)?;
    let margins = game.catalogue().margins;
    let mut options = SolveOptions::default();
    (options.threads, options.hash, options.time) = (args.threads, args.hash, args.time);
    (options.cache, options.all_moves, options.outcome_only) = (!args.no_cache, args.all_moves, args.outcome);
    (options.at_least, options.check) = (args.at_least, args.check);
    (options.checkpoint, options.book) =
        (args.checkpoint.clone(), args.book.as_ref().map(|_| args.book_plies));
    if let Some(file) = &args.positions {
        return super::solve_file::run(game, file, options, args.format.json);
    }
    let solution = progress::watching(|signal, status| {
        options.signal = signal.clone();
        game.solve(&options, &mut |solution| status(standing(solution, margins)))
    })?;
    solution.warnings.iter().for_each(|warning| note(&format!("warning: {warning}")));
    let saved = args.book.as_ref().filter(|_| solution.shortfall.is_none()).map_or(Ok(()), |file| {
        let lines: Vec<String> = solution.book.iter().map(|line| format!("{line}\n")).collect();
        let title = format!("book 1 of {} at {}, plies: {}\n", game.spec(), game.position(), args.book_plies);
        plyworks_files::write_file(file, title + &lines.concat())
    });

    if args.format.json {
        say!("{}", solution_json(&solution, &options))?;
    } else {
        field("value", describe(solution.bounds, margins))?;
        solution.plies.map_or(Ok(()), |plies| field("plies", plies))?;
        field("move", &solution.best)?;
        if !solution.line.is_empty() {
            field("line", solution.line.join(" "))?;
        }
        for (index, (text, bounds)) in solution.moves.iter().enumerate() {
            say!("{:<9} {text}: {}", if index == 0 { "moves" } else { "" }, describe(*bounds, margins))?;
        }
        if let Some(leaves) = solution.checked {
            field("check", format!("passed; {} positions were proven again", grouped(leaves as u64)))?;
        }
        field("nodes", grouped(solution.nodes))?;
        field("time", duration(solution.elapsed))?;
    }
    let cause = match solution.shortfall {
        None => return Ok(saved?),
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

/// `value +4 (win), 2 moves done, about 130,000,000 nodes left in this proof`.
fn standing(solution: &Solution, margins: bool) -> String {
    let mut parts = vec![format!("value {}", describe(solution.bounds, margins))];
    for (count, things) in [(solution.moves.len(), "moves"), (solution.book.len(), "book lines")] {
        parts.extend((count > 0).then(|| format!("{count} {things} done")));
    }
    if let Some(nodes) = solution.nodes_left {
        let unit = 10_u64.pow(nodes.ilog10().saturating_sub(1));
        parts.push(format!("about {} nodes left in this proof", grouped(nodes / unit * unit)));
    }
    parts.join(", ")
}

/// `+8 (win)`, `at least +2 (win)`, `from -4 to +10` or, in a game without margins, `draw` or `not a loss`.
pub(super) fn describe(bounds: Bounds, margins: bool) -> String {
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
