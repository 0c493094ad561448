//! One module for each command. They parse and print; the library does the work.

mod bench;
mod completions;
mod games;
mod perft;
mod play;
mod search;
mod show;
mod solve;

use plyworks::Registry;

use crate::args::Command;
use crate::output::Failure;

pub fn run(command: Command, registry: &Registry) -> Result<(), Failure> {
    match command {
        Command::Games(args) => games::run(&args, registry),
        Command::Play(args) => play::run(&args, registry),
        Command::Show(args) => show::run(&args, registry),
        Command::Perft(args) => perft::run(&args, registry),
        Command::Search(args) => search::run(&args, registry),
        Command::Solve(args) => solve::run(&args, registry),
        Command::Bench(args) => bench::run(&args, registry),
        Command::Completions { shell } => completions::run(shell, registry),
    }
}

/// The game that `spec` names, or else every game with its default options.
fn chosen_specs(spec: Option<&str>, registry: &Registry) -> Vec<String> {
    spec.map_or_else(
        || registry.entries().iter().map(|entry| entry.name.into()).collect(),
        |spec| vec![spec.into()],
    )
}
