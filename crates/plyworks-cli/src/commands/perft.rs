//! `plyworks perft`.

use std::time::Instant;

use plyworks::{Error, Registry};
use serde_json::json;

use crate::args::{Format, Setup};
use crate::output::{Failure, field, say};
use crate::{figures, progress};

#[derive(clap::Args)]
pub struct Perft {
    #[command(flatten)]
    setup: Setup,
    /// The length, in plies
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    depth: usize,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: &Perft, registry: &Registry) -> Result<(), Failure> {
    let game = args.setup.open(registry)?;
    let start = Instant::now();
    let nodes = progress::watching(|signal, _| game.perft(args.depth, signal))?
        .ok_or_else(|| Error::Failed("stopped before the count was complete".into()))?;
    if args.format.json {
        return Ok(say!(
            "{}",
            json!({ "nodes": nodes, "depth": args.depth, "seconds": start.elapsed().as_secs_f64() })
        )?);
    }
    field("nodes", figures::grouped(nodes))?;
    Ok(field("time", figures::duration(start.elapsed()))?)
}
