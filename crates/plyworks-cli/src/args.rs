//! The command line, and the arguments that commands share.

use clap::{Args, Parser};
use plyworks::{Error, LiveGame, Registry};

use crate::commands::Command;

const EXAMPLES: &str = "\
Games and agents are named by specs, name or name:key=value,key=value. 'plyworks games' lists them.

Examples:
  plyworks play kalah
  plyworks play kalah human engine:level=3 --first random
  plyworks search kalah alphabeta:depth=8,eval=store --moves \"3 6\"
  plyworks solve kalah:capture=empty --all-moves
  plyworks tree kalah alphabeta:depth=3 --out tree.svg
  plyworks match gomoku engine:level=5 alphabeta --games 100
  plyworks study chinese-checkers --out report
  plyworks serve";

/// A game-tree search engine and laboratory
#[derive(Parser)]
#[command(name = "plyworks", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Args)]
pub struct Setup {
    /// The game, such as kalah or kalah:stones=6
    #[arg(required = true)]
    game: Option<String>,
    /// Start from this position
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    /// Play these moves first, separated by spaces
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    moves: Option<String>,
}

impl Setup {
    pub fn open(&self, registry: &Registry) -> Result<LiveGame, Error> {
        let (game, moves) =
            (self.game.as_deref().unwrap_or_default(), self.moves.as_deref().unwrap_or_default());
        plyworks_workbench::open_game(registry, game, self.position.as_deref(), moves)
    }
}

#[derive(Args)]
pub struct Format {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Chance {
    /// The seed of all that is left to chance [default: drawn and printed]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
}

impl Chance {
    /// The seed that was given, or else a fresh one.
    pub fn seed(&self) -> Result<u64, Error> {
        self.seed.map_or_else(plyworks_workbench::draw_seed, Ok)
    }
}

#[derive(Args)]
pub struct Jobs {
    /// How many to run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256), allow_negative_numbers = true)]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn count(&self) -> usize {
        self.jobs.map_or_else(
            || std::thread::available_parallelism().map_or(1, |cores| cores.get().min(256)),
            usize::from,
        )
    }
}
