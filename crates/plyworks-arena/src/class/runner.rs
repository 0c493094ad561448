//! Students' programs that are run once on some input, and not as players.

use std::path::Path;
use std::time::Duration;

use plyworks::{Error, Signal};

use super::{Class, Enrolment, Person, Run, Student};
use crate::outside::{Commands, Program, Sandbox, Submission, split};
use crate::{Conditions, Sandboxing};

/// A sandbox that hides a class's work from each of its programs.
pub struct Runner(Sandbox);

/// A program that is ready to run.
pub struct Built(Program);

impl Student {
    /// The one program in the folder or file `path`. If none is found, its build fails.
    pub fn at(path: &Path, run: Option<&str>) -> Result<Self, Error> {
        Ok(Self::with(path, &Commands { run: run.map(split).transpose()?, ..Commands::default() }))
    }

    pub(crate) fn with(path: &Path, commands: &Commands) -> Self {
        let origin = path.canonicalize().unwrap_or(path.into());
        let source = plyworks_files::printable(&origin.file_name().unwrap_or_default().to_string_lossy());
        let owner = Person { id: source.clone(), name: source.clone(), also: Vec::new() };
        let enrolment = Enrolment { owner, source, ..Enrolment::default() };
        Self { enrolment, is_listed: false, submission: Submission::at(&origin, commands), origin }
    }
}

impl Runner {
    /// Refuses if the machine has no sandbox, unless `sandboxing` is off.
    pub fn new(mut sandboxing: Sandboxing, class: &Class) -> Result<Self, Error> {
        sandboxing.hide.extend(class.students.iter().map(|student| student.submission.folder.clone()));
        Sandbox::new(&sandboxing).map(Self)
    }

    /// How programs are confined.
    pub fn level(&self) -> &'static str {
        self.0.level()
    }

    /// An error of input is the student's fault.
    pub fn build(&self, student: &Student, signal: &Signal) -> Result<Built, Error> {
        student.submission.build(&self.0, (&Conditions::default(), signal)).map(Built)
    }
}

impl Built {
    /// Runs a fresh copy to its end on `input`, within a time and so many MiB. An error of input is its own fault.
    pub fn run(&self, input: &str, limits: (Duration, u64), signal: &Signal) -> Result<Run, Error> {
        self.0.run(input, limits, signal)
    }
}
