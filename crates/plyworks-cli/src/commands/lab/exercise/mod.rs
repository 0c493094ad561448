//! `plyworks exercise`.

mod check;
mod export;
#[cfg(feature = "arena")]
mod gradescope;
#[cfg(feature = "arena")]
mod mark;
#[cfg(feature = "arena")]
mod running;

use std::path::{Path, PathBuf};

use plyworks::{Error, Registry};
use plyworks_files::{printable, read_text, shown};
use plyworks_workbench::Exercises;

use crate::output::{Failure, say};

#[derive(clap::Subcommand)]
pub enum Exercise {
    /// Write a set of positions that tell wrong searches from right ones, and a starter for students
    Export(export::Export),
    /// Print the positions of a set, one a line, as a program reads them
    Positions {
        /// The file that export wrote
        exercises: PathBuf,
    },
    /// Check your own search, and name its mistake
    Check(check::Check),
    /// Run and mark the programs of a whole class
    #[cfg(feature = "arena")]
    Mark(mark::Mark),
    /// Write the zip that marks a set on Gradescope
    #[cfg(feature = "arena")]
    Pack(gradescope::Pack),
}

fn read_set(file: &Path) -> Result<Exercises, Error> {
    Exercises::parse(&shown(file), &read_text(file)?)
}

impl Exercise {
    pub fn run(&self, registry: &Registry) -> Result<(), Failure> {
        match self {
            Self::Export(export) => export.run(registry),
            Self::Positions { exercises } => Ok(read_set(exercises)?
                .positions()
                .lines()
                .try_for_each(|line| say!("{}", printable(line)))?),
            Self::Check(check) => check.run(registry),
            #[cfg(feature = "arena")]
            Self::Mark(mark) => mark.run(registry),
            #[cfg(feature = "arena")]
            Self::Pack(pack) => pack.run(registry),
        }
    }
}
