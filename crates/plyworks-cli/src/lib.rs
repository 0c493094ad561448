//! The commands of the `plyworks` program, as a function, so that a game defined elsewhere gets them all.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     plyworks_cli::run(&plyworks::registry())
//! }
//! ```
//!
//! All three features are on by default. A program builds sooner without those that it does not need.
//!
//! | Feature | Brings |
//! |---|---|
//! | `games` | The built-in games, and the `plyworks` program itself |
//! | `arena` | Matches, ladders, studies and bots, with SQLite |
//! | `server` | `serve`, and the arena, whose ladders it shows |

// The commands share their output and arguments, some of which only the arena's use.
#![cfg_attr(not(feature = "arena"), allow(dead_code))]

mod args;
mod board;
mod commands;
mod figures;
mod interrupt;
mod output;
mod outside;
mod progress;
mod records;
mod stats;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use plyworks::Registry;

use args::Cli;
use output::Failure;
#[doc(hidden)]
pub use plyworks_workbench::board_text;

/// Runs the command in the process's arguments on the games of `registry`. The exit status is 0 when it is done,
/// 2 for bad input and 1 for any other failure.
pub fn run(registry: &Registry) -> ExitCode {
    run_with(registry, std::env::args_os().collect()).into()
}

/// As [`run`], on these `arguments`, of which the first is the program's name. Under a name that starts with
/// `pbrain-`, as Piskvork requires, it is a Gomocup engine. So it is without arguments under the name `engine`, which
/// is what Yixin-Board starts.
pub fn run_with(registry: &Registry, mut arguments: Vec<OsString>) -> u8 {
    let name = arguments.first().and_then(|program| Path::new(program).file_name());
    let name = name.unwrap_or_default().to_string_lossy().to_lowercase();
    if name.starts_with("pbrain-") || (arguments.len() == 1 && name.trim_end_matches(".exe") == "engine") {
        arguments.splice(1..1, ["bot", "--protocol", "gomocup"].map(OsString::from));
    }
    let cli = Cli::parse_from(arguments);
    interrupt::install();
    let (status, message) = match commands::run(cli.command, registry) {
        Ok(()) => return 0,
        // The reader has all that it wants, as `head` does.
        Err(Failure::Io(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => return 0,
        Err(Failure::Io(error)) => (1, error.to_string()),
        Err(Failure::Plyworks(plyworks::Error::Input(message))) => (2, message),
        Err(Failure::Plyworks(error)) => (1, error.to_string()),
    };
    let style = output::ERROR;
    let _ = writeln!(anstream::stderr(), "{style}error:{style:#} {message}");
    status
}
