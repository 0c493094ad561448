//! `plyworks exercise`.

use std::path::{Path, PathBuf};

use plyworks::{AgentSetup, Error, Registry};
use plyworks_files::{read_all, read_text, shown, write_file};
use plyworks_workbench::{Exercises, Mark, Positions, marks_json};
use serde_json::json;

use crate::args::{Chance, Format, Setup};
use crate::output::{BOLD, Failure, field, say};
use crate::progress::watching;
use crate::stats::guard;

#[derive(clap::Subcommand)]
pub enum Exercise {
    /// Write seeded positions with the reference values, node counts and order of visits
    Export(Export),
    /// Compare the output of your own search with the reference, and show where it first goes astray
    Check(Check),
}

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    setup: Setup,
    /// The reference search, such as alphabeta:depth=4,eval=store
    agent: String,
    /// The JSON file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The number of positions
    #[arg(long, value_name = "N", default_value_t = Exercises::USUAL_COUNT, value_parser = clap::value_parser!(u16).range(1..=10_000), allow_negative_numbers = true)]
    count: u16,
    /// Each lies up to this many random moves from the start
    #[arg(long, value_name = "N", default_value_t = Exercises::USUAL_MOVES, value_parser = clap::value_parser!(u16).range(0..=10_000), allow_negative_numbers = true)]
    after: u16,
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
}

#[derive(clap::Args)]
pub struct Check {
    /// The file that export wrote
    exercises: PathBuf,
    /// The output of your program, or - for standard input
    answers: PathBuf,
    #[command(flatten)]
    format: Format,
}

impl Exercise {
    pub fn run(&self, registry: &Registry) -> Result<(), Failure> {
        match self {
            Self::Export(export) => export.run(registry),
            Self::Check(check) => check.run(registry),
        }
    }
}

impl Export {
    fn run(&self, registry: &Registry) -> Result<(), Failure> {
        let (start, seed) = (self.setup.open(registry)?, self.chance.seed()?);
        guard([&self.out].into_iter().chain(&self.positions).chain(&self.answers), [], &[&self.agent])?;
        let positions = Positions::random(self.after.into());
        let exercises = watching(|signal, _| {
            Exercises::new(
                &start,
                (&self.agent, &AgentSetup::new(seed)),
                (&positions, self.count.into()),
                signal,
            )
        })?;
        write_file(&self.out, exercises.json())?;
        self.positions.as_deref().map_or(Ok(()), |file| write_file(file, exercises.positions()))?;
        self.answers.as_deref().map_or(Ok(()), |file| write_file(file, exercises.model_answers()))?;
        if self.format.json {
            return Ok(say!("{}", json!({ "count": self.count, "seed": seed }))?);
        }
        Ok(say!("Wrote {} exercises to {}. Seed: {seed}", self.count, shown(&self.out))?)
    }
}

impl Check {
    fn run(&self, registry: &Registry) -> Result<(), Failure> {
        let exercises = Exercises::parse(&shown(&self.exercises), &read_text(&self.exercises)?)?;
        let output = if self.answers == Path::new("-") {
            read_all("the input", std::io::stdin())?
        } else {
            read_text(&self.answers)?
        };
        let marks = exercises.mark(&shown(&self.answers), &output, registry)?;
        let right = marks.iter().filter(|mark| mark.fault.is_none()).count();
        if self.format.json {
            say!("{}", marks_json(&marks))?;
        } else {
            marks.iter().try_for_each(print)?;
        }
        if right == marks.len() {
            Ok(())
        } else {
            Err(Error::Failed(format!("{} of {} are wrong", marks.len() - right, marks.len())).into())
        }
    }
}

fn print(mark: &Mark) -> std::io::Result<()> {
    let Some(fault) = &mark.fault else { return say!("Position {}: right", mark.number) };
    let line = mark.line.map_or(String::new(), |line| format!(" on line {line}"));
    say!("{BOLD}Position {}: wrong{line}{BOLD:#}", mark.number)?;
    let fields = [
        ("fault", Some(fault)),
        ("at node", mark.node.as_ref()),
        ("position", mark.position.as_ref()),
        ("reference", mark.reference.as_ref()),
    ];
    fields.into_iter().try_for_each(|(name, text)| text.map_or(Ok(()), |text| field(name, text)))
}
