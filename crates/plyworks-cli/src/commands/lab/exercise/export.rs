//! `plyworks exercise export`.

use std::path::PathBuf;

use plyworks::{AgentSetup, Error, Registry, derive_seed};
use plyworks_files::{shown, write_file};
use plyworks_workbench::{Brief, Conventions, Cut, Exercises, Order, Ties, Win};
use serde_json::json;

use crate::args::{Chance, Format, Setup};
use crate::output::{Failure, hanging, say};
use crate::progress::watching;
use crate::stats::guard;

const CONVENTIONS: &str = "Conventions (any sound form is accepted of those that are not stated)";

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    setup: Setup,
    /// The search to write, such as alphabeta:depth=4,eval=store
    agent: String,
    /// The JSON file to write, with the answers
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The number of positions
    #[arg(long, value_name = "N", default_value_t = Exercises::USUAL_COUNT, value_parser = clap::value_parser!(u16).range(1..=10_000), allow_negative_numbers = true)]
    count: u16,
    /// Each lies up to this many random moves from the start [default: 12, and some near the end of a game]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=10_000), allow_negative_numbers = true)]
    after: Option<u16>,
    /// Also write a set for students to check themselves with: other positions, and no answers
    #[arg(long, value_name = "FILE")]
    self_check: Option<PathBuf>,
    /// Also write a Python program that lacks only the search
    #[arg(long, value_name = "FILE")]
    starter: Option<PathBuf>,
    /// Also write the positions alone, one a line
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
    /// Also write what a right program would print
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    #[command(flatten)]
    chance: Chance,
    #[command(flatten)]
    format: Format,
    /// Cut off when alpha >= beta (ge), or only when alpha > beta (gt)
    #[arg(long, value_name = "RULE", help_heading = CONVENTIONS)]
    cut: Option<Cut>,
    /// Of equally good moves, choose the first or the last
    #[arg(long, value_name = "WHICH", help_heading = CONVENTIONS)]
    ties: Option<Ties>,
    /// Try the moves as listed, reversed or sorted by the heuristic
    #[arg(long, value_name = "NAME", help_heading = CONVENTIONS)]
    order: Option<Order>,
    /// What a win is worth: margin, a number, or a sum such as 1000+margin
    #[arg(long, value_name = "WORTH", help_heading = CONVENTIONS, allow_negative_numbers = true)]
    win: Option<Win>,
    /// Require every node to be printed
    #[arg(long, help_heading = CONVENTIONS)]
    trace: bool,
}

impl Export {
    pub fn run(&self, registry: &Registry) -> Result<(), Failure> {
        let (start, seed) = (self.setup.open(registry)?, self.chance.seed()?);
        let extras = [&self.self_check, &self.starter, &self.positions, &self.answers];
        guard([&self.out].into_iter().chain(extras.into_iter().flatten()), [], &[&self.agent])?;
        let Self { cut, ties, order, win, trace, .. } = *self;
        let brief = Brief {
            agent: self.agent.clone(),
            conventions: Conventions { cut, ties, order, win, trace },
            count: self.count.into(),
            after: self.after.map(usize::from),
        };
        let draw = |seed| {
            watching(|signal, _| Exercises::new(registry, &start, (&brief, &AgentSetup::new(seed)), signal))
        };
        let set = draw(seed)?;
        let starter =
            self.starter.as_ref().map(|_| set.starter(registry)).transpose()?.map(|starter| starter.file());
        if let Some(file) = self.starter.as_ref().filter(|file| {
            std::fs::read(file).is_ok_and(|old| Some(&*old) != starter.as_deref().map(str::as_bytes))
        }) {
            return Err(Error::input(format!(
                "{} is there already, and may hold work; choose another name",
                shown(file)
            ))
            .into());
        }
        let self_check = self.self_check.as_ref().map(|_| draw(derive_seed(seed, 0))).transpose()?;
        write_file(&self.out, set.json())?;
        let self_check = self_check.map(|set| format!("{:#}\n", set.without_answers()));
        for (file, text) in
            extras.into_iter().zip([self_check, starter, Some(set.positions()), Some(set.model_answers())])
        {
            file.as_ref().zip(text).map_or(Ok(()), |(file, text)| write_file(file, text))?;
        }
        if self.format.json {
            return Ok(say!("{}", json!({ "count": self.count, "seed": seed, "untold": set.untold }))?);
        }
        say!("Wrote {} exercises to {}. Seed: {seed}", self.count, shown(&self.out))?;
        if !set.untold.is_empty() {
            say!(
                "{}",
                hanging("", &format!("These make no difference on this set: {}.", set.untold.join(", ")))
            )?;
        }
        Ok(())
    }
}
