//! The commands of the `plyworks` program, as a function, so that a game defined elsewhere gets them all.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     plyworks_cli::run(&plyworks::registry())
//! }
//! ```

mod args;
mod board;
mod commands;
mod figures;
mod interrupt;
mod output;
mod progress;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use plyworks::Registry;

use args::Cli;
use output::Failure;

/// Runs the command in the process's arguments on the games of `registry`. The exit status is 0 when it is done,
/// 2 for bad input and 1 for any other failure.
pub fn run(registry: &Registry) -> ExitCode {
    let cli = Cli::parse();
    interrupt::install();
    let (status, message) = match commands::run(cli.command, registry) {
        Ok(()) => return ExitCode::SUCCESS,
        // The reader has all that it wants, as `head` does.
        Err(Failure::Io(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Io(error)) => (1, error.to_string()),
        Err(Failure::Plyworks(plyworks::Error::Input(message))) => (2, message),
        Err(Failure::Plyworks(error)) => (1, error.to_string()),
    };
    let style = output::ERROR;
    let _ = writeln!(anstream::stderr(), "{style}error:{style:#} {message}");
    ExitCode::from(status)
}
