//! `plyworks new-bot`.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use plyworks::Registry;
use plyworks_arena::{STARTER_LANGUAGES, write_starter, write_starter_with_rules};
use plyworks_files::{printable, shown};
use plyworks_workbench::points::Board;
use serde_json::json;

use crate::args;
use crate::output::{Failure, say};

#[derive(clap::Args)]
pub struct NewBot {
    /// The folder to write it in
    folder: PathBuf,
    /// Its language
    #[arg(
        long,
        value_parser = PossibleValuesParser::new(STARTER_LANGUAGES),
        default_value = STARTER_LANGUAGES[0],
        ignore_case = true
    )]
    language: String,
    /// Add the rules of this game, to search with [default: no rules, and it plays any game]
    #[arg(long)]
    game: Option<String>,
    #[command(flatten)]
    format: args::Format,
}

impl NewBot {
    pub fn run(&self, registry: &Registry) -> Result<(), Failure> {
        let (folder, path) = (shown(&self.folder), |name: &str| shown(&self.folder.join(name)));
        let (files, text) = if let Some(spec) = &self.game {
            // The rules serve nearly all of the game's options, but a mistake in the spec is still worth telling.
            if Board::of(registry.open(spec)?.spec()).is_ok_and(|board| !board.is_classic()) {
                let cause = "the starters' rules lack caro, swap2, passes and rectangular boards; leave out --game \
                    for a bot that is told the legal moves";
                return Err(plyworks::Error::input(cause).into());
            }
            let game = registry.entry(spec)?.name;
            let (source, rules) = write_starter_with_rules(&self.folder, &self.language, game)?;
            let (source, rules, spec) = (path(&source), path(&rules), printable(spec).replace(' ', ""));
            let text = format!(
                "Wrote a bot that plays at random, with the rules in {rules}.\n\
                 Write your search in {source}, and try it with:\n  plyworks check-bot {spec} {folder}"
            );
            (json!({ "source": source, "rules": rules }), text)
        } else {
            let source = path(write_starter(&self.folder, &self.language)?);
            let text = format!(
                "Wrote a bot that plays at random. Edit {source}, and try it with:\n  plyworks check-bot kalah {folder}"
            );
            (json!({ "source": source }), text)
        };
        Ok(say!("{}", if self.format.json { files.to_string() } else { text })?)
    }
}
