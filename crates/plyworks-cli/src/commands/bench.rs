//! `plyworks bench`. The node count is a signature: it changes exactly when the engine's search does, and is the
//! same on every machine.

use std::time::Duration;

use plyworks::{Dice, Error, Limits, LiveGame, Registry, Turn, instruction_set};
use serde_json::json;

use crate::args::Format;
use crate::figures::{duration, grouped, per_second};
use crate::output::{BOLD, Failure, say};
use crate::progress;

const POSITIONS: usize = 4;
/// The positions lie this far apart in a game that a weak level plays against itself.
const PLIES_APART: usize = 5;
const OPENER: &str = "engine:level=3,hash=1";

#[derive(clap::Args)]
pub struct Bench {
    /// Run only this game
    game: Option<String>,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: &Bench, registry: &Registry) -> Result<(), Failure> {
    let mut rows = Vec::new();
    for spec in super::chosen_specs(args.game.as_deref(), registry) {
        let entry = registry.entry(&spec)?;
        let (nodes, time) = measure(registry.open(&spec)?, entry.bench_depth)?;
        if !args.format.json {
            if rows.is_empty() {
                say!(
                    "{BOLD}{:<18}{:>7}{:>14}{:>10}{:>16}{BOLD:#}",
                    "game",
                    "depth",
                    "nodes",
                    "time",
                    "nodes a second"
                )?;
            }
            let speed = grouped(per_second(nodes, time));
            say!(
                "{:<18}{:>7}{:>14}{:>10}{speed:>16}",
                entry.name,
                entry.bench_depth,
                grouped(nodes),
                duration(time)
            )?;
        }
        rows.push(json!({ "game": entry.name, "depth": entry.bench_depth, "nodes": nodes, "seconds": time.as_secs_f64() }));
    }
    if args.format.json {
        return Ok(say!("{}", json!({ "games": rows, "instruction_set": instruction_set() }))?);
    }
    Ok(say!("\nInstruction set: {}", instruction_set())?)
}

fn measure(mut game: LiveGame, depth: usize) -> Result<(u64, Duration), Error> {
    let (mut opener, mut dice) = (game.agent(OPENER, 0)?, Dice::new(0));
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for ply in 0..POSITIONS * PLIES_APART {
        if game.turn() == Turn::Over {
            break;
        }
        if ply.is_multiple_of(PLIES_APART) {
            let mut engine = game.agent(&format!("engine:depth={depth}"), 0)?;
            let (report, stopped) = progress::choose(&mut *engine, &game, Limits::default())?;
            if stopped {
                return Err(Error::Failed("stopped before the benchmark was complete".into()));
            }
            (nodes, time) = (nodes + report.nodes, time + report.elapsed);
        }
        game.play(&opener.choose(&game, &Limits::default(), &mut |_| {})?.best)?;
        while let Some(roll) = game.roll(&mut dice) {
            game.play(&roll)?;
        }
    }
    Ok((nodes, time))
}
