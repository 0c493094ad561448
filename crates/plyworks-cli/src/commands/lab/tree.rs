//! `plyworks tree`.

use std::path::PathBuf;

use plyworks::{AgentSetup, Limits, Registry};
use plyworks_files::{shown, write_file};
use plyworks_workbench::{Style, Tree};

use crate::args::{Chance, Format, Setup};
use crate::figures::{grouped, verdict};
use crate::output::{Failure, field, note, say};
use crate::progress::watching;
use crate::stats::guard;

#[derive(clap::Args)]
pub struct Draw {
    #[command(flatten)]
    setup: Setup,
    /// The search: minimax or alphabeta, with its switches [default: alphabeta:depth=2, or all of a hand-made tree]
    agent: Option<String>,
    /// Write the tree to this file, in the format of its extension [default: print it]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The format, whatever the extension: txt, svg, dot, json or tex
    #[arg(long = "format", value_name = "NAME", value_parser = Style::named)]
    style: Option<Style>,
    /// Fold the tree to this many nodes [default: 100 in TeX, 400 in SVG, 2000 in text and DOT, 50000 in JSON]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_nodes: Option<usize>,
    #[command(flatten)]
    chance: Chance,
    #[command(flatten)]
    format: Format,
}

impl Draw {
    pub fn run(&self, registry: &Registry) -> Result<(), Failure> {
        let (game, seed) = (self.setup.open(registry)?, self.chance.seed()?);
        let agent = self.agent.as_deref().unwrap_or(Tree::usual_agent(&game));
        guard(&self.out, [], &[agent])?;
        let style = match (self.style, self.out.as_ref().and_then(|file| file.extension())) {
            _ if self.format.json && self.out.is_none() => Style::Json,
            (Some(style), _) => style,
            (None, Some(extension)) => Style::named(&extension.to_string_lossy())?,
            (None, None) => Style::Text,
        };
        let drawn_seed = game.agent(agent, seed)?.uses_chance().then_some(seed);
        let (tree, stopped) = watching(|signal, _| {
            let mut limits = Limits::default();
            limits.signal = signal.clone();
            let shown = self.max_nodes.unwrap_or(style.usual_size());
            Tree::search(&game, agent, &AgentSetup::new(seed), &limits, shown)
                .map(|tree| (tree, signal.is_stopped()))
        })?;
        if stopped {
            note("Stopped; this is the tree so far.");
        }
        let written = self.out.as_deref().map_or(Ok(()), |file| write_file(file, tree.write(style)));
        if self.format.json {
            let mut object = tree.json();
            object["seed"] = drawn_seed.into();
            say!("{object}")?;
            return Ok(written?);
        }
        drawn_seed.into_iter().for_each(|seed| note(&format!("Seed: {seed}")));
        let Some(file) = &self.out else { return Ok(say!("{}", tree.write(style).trim_end())?) };
        field("move", &tree.report.best)?;
        verdict(&tree.report, game.catalogue().margins).map_or(Ok(()), |value| field("value", value))?;
        field("nodes", format!("{} ({} shown)", grouped(tree.report.nodes), grouped(tree.shown())))?;
        written?;
        Ok(field("tree", shown(file))?)
    }
}
