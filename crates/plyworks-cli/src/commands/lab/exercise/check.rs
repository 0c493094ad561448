//! `plyworks exercise check`.

use std::path::{Path, PathBuf};

use plyworks::{Error, Registry};
use plyworks_files::{check_outputs, read_all, read_text, shown, write_file};
use plyworks_workbench::{Feedback, Mark, Marker};

use super::read_set;
use crate::args::Format;
use crate::output::{BOLD, Failure, field, say};

#[derive(clap::Args)]
pub struct Check {
    /// The file that export wrote
    exercises: PathBuf,
    /// The output of your program, or - for standard input
    answers: Option<PathBuf>,
    /// Run this file or folder instead, so that a crash or an endless loop is seen
    #[cfg(feature = "arena")]
    #[arg(long, value_name = "PATH", conflicts_with = "answers", required_unless_present = "answers")]
    program: Option<PathBuf>,
    #[cfg(feature = "arena")]
    #[command(flatten)]
    running: super::running::Running,
    /// Also write the verdict as a page, with its trees drawn
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

impl Check {
    fn feedback(&self, registry: &Registry) -> Result<Feedback, Error> {
        let set = read_set(&self.exercises)?;
        let mut marker = Marker::new(&set, registry)?;
        #[cfg(feature = "arena")]
        if let Some(program) = &self.program {
            check_outputs(&self.report, Some(program).filter(|path| path.is_file()))?;
            return self.running.own(program, &set.positions())?.mark(&mut marker);
        }
        let answers =
            self.answers.as_deref().ok_or_else(|| Error::input("name the output of your program"))?;
        let output = if answers == Path::new("-") {
            read_all("the input", std::io::stdin())
        } else {
            read_text(answers)
        };
        marker.mark(&output?, None).map_err(|error| error.within(shown(answers)))
    }

    pub fn run(&self, registry: &Registry) -> Result<(), Failure> {
        check_outputs(&self.report, self.answers.iter().chain([&self.exercises]))?;
        let feedback = self.feedback(registry)?;
        self.report.as_deref().map_or(Ok(()), |file| write_file(file, feedback.html("Your search")))?;
        if self.format.json {
            say!("{}", feedback.json())?;
        } else {
            feedback.marks.iter().try_for_each(print)?;
            feedback.causes.first().map_or(Ok(()), |_| say!("\n{}", feedback.advice().trim_end()))?;
        }
        match feedback.marks.len() - feedback.right() {
            0 => Ok(()),
            wrong => Err(Error::Failed(format!("{wrong} of {} are wrong", feedback.marks.len())).into()),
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
