//! Running a student's program on a set.

use std::path::Path;
use std::time::Duration;

use plyworks::{Error, Signal, parse_duration};
use plyworks_arena::class::{Class, Runner, Student};
use plyworks_arena::{Ending, Sandboxing};
use plyworks_files::{printable, shown};
use plyworks_workbench::{Cause, Feedback, Marker};

use crate::interrupt;

/// So many of a program's last lines of errors are shown.
const LAST_LINES: usize = 8;

#[derive(clap::Args)]
pub struct Running {
    /// The command that starts a program in its folder [default: its bot.toml's, or the usual one for its language]
    #[arg(long, value_name = "COMMAND")]
    pub run: Option<String>,
    /// The time for all positions together
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = parse_duration)]
    pub time: Duration,
    /// The memory of a program
    #[arg(long, value_name = "MiB", default_value_t = 1024, value_parser = clap::value_parser!(u64).range(16..=1 << 20))]
    pub memory: u64,
}

/// What a program printed, and how it ended unless that was well.
pub struct Attempt {
    output: String,
    trouble: Option<Cause>,
}

fn harmless(text: &str) -> String {
    Vec::from_iter(text.lines().map(printable)).join("\n")
}

impl Running {
    /// The user's own program, which needs no sandbox.
    pub fn own(&self, path: &Path, input: &str) -> Result<Attempt, Error> {
        if !path.exists() {
            return Err(Error::input(format!("there is no file or folder {}", shown(path))));
        }
        let mut sandboxing = Sandboxing::default();
        sandboxing.off = true;
        let (runner, student) =
            (Runner::new(sandboxing, &Class::default())?, Student::at(path, self.run.as_deref())?);
        interrupt::stoppable(|signal| self.attempt(&runner, &student, input, signal))
    }

    pub fn attempt(
        &self,
        runner: &Runner,
        student: &Student,
        input: &str,
        signal: &Signal,
    ) -> Result<Attempt, Error> {
        let ran = runner
            .build(student, signal)
            .and_then(|built| built.run(input, (self.time, self.memory), signal));
        signal.check()?;
        let run = match ran {
            Err(Error::Input(cause)) => return Ok(Attempt::failed("cannot-start", &cause)),
            other => other?,
        };
        let errors = Vec::from_iter(run.errors.lines());
        let last = harmless(&errors[errors.len().saturating_sub(LAST_LINES)..].join("\n"));
        let trouble = run.fault.map(|(ending, cause)| match ending {
            Ending::Time => {
                Cause::new("timeout", format!("The program ran out of time: {cause}. Does a loop never end?"))
            }
            _ => {
                Cause::new("crash", format!("The program crashed: {}.\n{last}", printable(&cause)).trim_end())
            }
        });
        Ok(Attempt { output: run.output, trouble })
    }
}

impl Attempt {
    pub fn failed(name: &'static str, cause: &str) -> Self {
        Self {
            output: String::new(),
            trouble: Some(Cause::new(name, format!("Nothing was run: {}", harmless(cause)))),
        }
    }

    /// Output that passes a limit is the program's fault, and stops no class from being marked.
    pub fn mark(self, marker: &mut Marker) -> Result<Feedback, Error> {
        marker.mark(&self.output, self.trouble).or_else(|error| {
            marker
                .mark("", Some(Cause::new("too-much-output", format!("The output cannot be read: {error}."))))
        })
    }
}
