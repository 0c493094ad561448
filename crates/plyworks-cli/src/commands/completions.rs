//! `plyworks completions`.

use std::io::Write;

use clap::builder::PossibleValuesParser;
use clap::{Arg, CommandFactory};
use clap_complete::Shell;
use plyworks::Registry;

use crate::args::Cli;
use crate::output::Failure;

pub fn run(shell: Shell, registry: &Registry) -> Result<(), Failure> {
    // Specs are free text to the parser, but a shell should offer their names.
    let offer_names = |arg: Arg| match arg.get_id().as_str() {
        "game" => {
            arg.value_parser(PossibleValuesParser::new(registry.entries().iter().map(|entry| entry.name)))
        }
        "agent" | "agents" => {
            arg.value_parser(PossibleValuesParser::new(Registry::AGENTS.iter().map(|def| def.name)))
        }
        _ => arg,
    };
    let mut command = Cli::command().mut_subcommands(|command| command.mut_args(offer_names));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "plyworks", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
