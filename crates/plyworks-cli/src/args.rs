//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};
use plyworks::{Clock, Error, LiveGame, Registry, parse_duration};

const EXAMPLES: &str = "\
Games and agents are named by specs, name or name:key=value,key=value. 'plyworks games' lists them.

Examples:
  plyworks play kalah
  plyworks play kalah human engine:level=3 --first random
  plyworks search kalah alphabeta:depth=8,eval=store --moves \"3 6\"
  plyworks solve kalah:capture=empty --all-moves";

/// A game-tree search engine and laboratory
#[derive(Parser)]
#[command(name = "plyworks", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the games, their options and heuristics, and the agents
    Games(Games),
    /// Play at the terminal, or watch computers play
    Play(Play),
    /// Draw a position and list its legal moves
    Show(Show),
    /// Count the move sequences of an exact length
    Perft(Perft),
    /// Choose a move
    Search(Search),
    /// Find the exact value of a position
    Solve(Solve),
    /// Run fixed searches, and give a node signature and the speed for each game
    Bench(Bench),
    /// Print the completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Setup {
    /// The game, such as kalah or kalah:stones=6
    pub game: String,
    /// Start from this position
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    /// Play these moves first, separated by spaces
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    moves: Option<String>,
}

impl Setup {
    pub fn open(&self, registry: &Registry) -> Result<LiveGame, Error> {
        let mut game = registry.open(&self.game)?;
        if let Some(position) = &self.position {
            game.set_position(position)?;
        }
        game.play_all(self.moves.as_deref().unwrap_or_default())?;
        Ok(game)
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
    seed: Option<u64>,
}

impl Chance {
    /// The seed that was given, or else a fresh one, small enough for any JSON reader to keep exact.
    pub fn seed(&self) -> Result<u64, Error> {
        let draw = || {
            getrandom::u64()
                .map(|word| word >> 11)
                .map_err(|error| Error::Failed(format!("cannot draw a seed: {error}")))
        };
        self.seed.map_or_else(draw, Ok)
    }
}

#[derive(Args)]
pub struct Games {
    /// Describe only this game
    pub game: Option<String>,
    #[command(flatten)]
    pub format: Format,
}

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    pub setup: Setup,
    /// Who plays, by seat; the engine fills the empty seats [default: human engine]
    #[arg(value_name = "AGENT")]
    pub agents: Vec<String>,
    /// Which of the agents takes seat 1: its place in the list, or random
    #[arg(long, value_name = "N|random", default_value = "1", allow_negative_numbers = true)]
    pub first: String,
    /// Each player's time for the game, with any increment: 3m or 3m+2s
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    pub clock: Option<Clock>,
    #[command(flatten)]
    pub chance: Chance,
}

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    pub setup: Setup,
    #[command(flatten)]
    pub format: Format,
}

#[derive(Args)]
pub struct Perft {
    #[command(flatten)]
    pub setup: Setup,
    /// The length, in plies
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub depth: usize,
    #[command(flatten)]
    pub format: Format,
}

#[derive(Args)]
pub struct Search {
    #[command(flatten)]
    pub setup: Setup,
    /// Who chooses, such as alphabeta:depth=6 or engine:time=5s
    #[arg(default_value = "engine")]
    pub agent: String,
    #[command(flatten)]
    pub chance: Chance,
    #[command(flatten)]
    pub format: Format,
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub setup: Setup,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub threads: Option<usize>,
    /// The most memory for tables [default: 4096, or a third of the machine's]
    #[arg(long, value_name = "MiB", allow_negative_numbers = true)]
    pub hash: Option<u64>,
    /// Read and write no stored table
    #[arg(long)]
    pub no_cache: bool,
    /// Give the value of every move too
    #[arg(long)]
    pub all_moves: bool,
    /// Find only whether it is a win, a draw or a loss, which is faster
    #[arg(long)]
    pub outcome: bool,
    /// Give up after this long
    #[arg(long, value_name = "TIME", value_parser = parse_duration, allow_hyphen_values = true)]
    pub time: Option<Duration>,
    /// Save progress in this file every minute and at the end, and resume from it
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    #[command(flatten)]
    pub format: Format,
}

#[derive(Args)]
pub struct Bench {
    /// Run only this game
    pub game: Option<String>,
    #[command(flatten)]
    pub format: Format,
}
