//! `plyworks puzzles`.

use std::path::PathBuf;

use plyworks::{Error, Registry};
use plyworks_workbench::{Kind, Line, Record, Request, Task, Workbench, draw_seed, open_game};
use serde_json::Value;

use crate::args::{Chance, Format};
use crate::board;
use crate::output::{BOLD, Failure, field, say};
use crate::progress::watching;

const USUAL_COUNT: u16 = 3;

#[derive(clap::Args)]
pub struct Puzzles {
    /// The game for self-play, such as gomoku:rule=renju; with --record, the spec to read a Gomoku file under
    #[arg(required_unless_present = "record")]
    game: Option<String>,
    /// Find the puzzles of this game instead
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "seed"])]
    record: Option<PathBuf>,
    /// How many to find in self-play [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    count: Option<u16>,
    /// The nodes of each search; more find deeper wins [default: 20000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    nodes: Option<u64>,
    #[command(flatten)]
    chance: Chance,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: &Puzzles, registry: &Registry) -> Result<(), Failure> {
    let spec = args.game.as_deref();
    let (game, count, seed) = match &args.record {
        Some(file) => (Record::read(file, registry, spec)?.open(registry)?, None, None),
        None => {
            let game = registry.open(spec.unwrap_or_default())?;
            (game, args.count.or(Some(USUAL_COUNT)), Some(args.chance.seed()?))
        }
    };
    let task = Task {
        task: Kind::Puzzles,
        line: Line::of(&game),
        count,
        seed,
        nodes: args.nodes,
        ..Task::default()
    };
    let (request, workbench) = (Request::Search(task), Workbench::new(registry.clone(), draw_seed));
    let mut found = watching(|signal, status| {
        let mut count = 0;
        workbench.handle(&request, signal, &mut |_| {
            count += 1;
            status(format!("{count} found"));
        })
    })?;
    found["seed"] = seed.into();
    if args.format.json {
        return Ok(say!("{found}")?);
    }
    let puzzles = found["puzzles"].as_array().map_or(&[][..], Vec::as_slice);
    for (number, puzzle) in (1..).zip(puzzles) {
        say!("{BOLD}{number}. Player {} wins in {} moves.{BOLD:#}", puzzle["seat"], puzzle["length"])?;
        say!("\n{}\n", picture(puzzle, registry)?)?;
        say!("{}\n", puzzle["position"].as_str().unwrap_or_default())?;
    }
    // The solutions come last, so that they can be left unread.
    for (number, puzzle) in (1..).zip(puzzles) {
        field(&format!("answer {number}"), words(&puzzle["solution"]))?;
    }
    field(
        "found",
        format!("{} in {} game{}", puzzles.len(), found["games"], if found["games"] == 1 { "" } else { "s" }),
    )?;
    Ok(seed.map_or(Ok(()), |seed| field("seed", seed))?)
}

fn words(moves: &Value) -> String {
    moves.as_array().into_iter().flatten().filter_map(Value::as_str).collect::<Vec<_>>().join(" ")
}

fn picture(puzzle: &Value, registry: &Registry) -> Result<String, Error> {
    let spec = puzzle["game"].as_str().unwrap_or_default();
    Ok(board::draw(&open_game(registry, spec, puzzle["start"].as_str(), &words(&puzzle["moves"]))?.scene()))
}
