//! Players that are not ours: processes and network clients. Nothing that they do may harm the run.

mod cores;
mod gomocup;
mod link;
mod lobby;
mod monitor;
mod process;
#[cfg(test)]
mod replies;
mod sandbox;
mod scratch;
mod submission;
mod ugi;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use plyworks::{Error, LiveGame};
use plyworks_core::{Spec, quote};
use plyworks_workbench::points;

pub(crate) use cores::Cores;
pub(crate) use link::read_line;
pub(crate) use lobby::Client;
pub use lobby::{Lobby, connect};
pub(crate) use sandbox::Sandbox;
pub use sandbox::Sandboxing;
pub(crate) use submission::{Submission, hash_file};

use crate::referee::{Contestant, Fault};
use crate::{Conditions, Ending, Protocol};
use link::Link;
use process::{Custody, Process};
use scratch::Scratch;

/// What a submission may add to its files in one game, in MiB.
const ROOM_MIB: u64 = 256;

/// A program that can be started for each game.
pub(crate) struct Program {
    protocol: Protocol,
    words: Vec<String>,
    folder: PathBuf,
    /// For a submission, its sandbox and the built copy that `folder` is.
    confined: Option<(Sandbox, Arc<Scratch>)>,
}

/// Splits a command line as a shell would.
fn split(command: &str) -> Result<Vec<String>, Error> {
    // On Windows a backslash separates folders.
    let words = shlex::split(&if cfg!(windows) { command.replace('\\', "\\\\") } else { command.into() });
    let words = words.filter(|words| !words.is_empty() && !command.contains('\0'));
    words.ok_or_else(|| {
        Error::input(format!("the command {} is empty or has an unclosed quote", quote(command)))
    })
}

/// The file that `program` names: in `folder` if it has a slash, and otherwise on the search path.
fn locate(program: &str, folder: &Path) -> Option<PathBuf> {
    let folders: Vec<PathBuf> = if program.contains(std::path::is_separator) {
        vec![folder.into()]
    } else {
        std::env::split_paths(&std::env::var_os("PATH")?).collect()
    };
    let mut paths = folders.iter().flat_map(|folder| {
        ["", std::env::consts::EXE_SUFFIX].map(|suffix| folder.join(format!("{program}{suffix}")))
    });
    paths.find(|path| path.is_file()).and_then(|path| std::path::absolute(path).ok())
}

/// The command `words`, to run in `folder` as it is.
fn plain_command(words: &[String], folder: &Path) -> Command {
    let mut command = Command::new(locate(&words[0], folder).unwrap_or(words[0].clone().into()));
    command.args(&words[1..]).current_dir(folder);
    command
}

impl Program {
    /// The user's own program, if `spec` names one.
    pub fn of_spec(spec: &str, folder: &Path, game: &LiveGame) -> Result<Option<Self>, Error> {
        let Ok(protocol) = Spec::new(spec).name().parse() else { return Ok(None) };
        let words = split(spec.split_once(':').unwrap_or_default().1)?;
        if protocol == Protocol::Gomocup {
            points::board(game.spec())?;
        }
        if locate(&words[0], folder).is_none() {
            let advice =
                if folder.join(&words[0]).is_file() { "; for one in this folder, start with ./" } else { "" };
            return Err(Error::input(format!("the program {} was not found{advice}", quote(&words[0]))));
        }
        Ok(Some(Self { protocol, words, folder: folder.into(), confined: None }))
    }

    pub fn launch(&self, conditions: &Conditions) -> Result<Box<dyn Contestant>, Fault> {
        let process = match &self.confined {
            Some((sandbox, _)) => Scratch::copy_of(&self.folder)
                .and_then(|copy| sandbox.start(&self.words, &Arc::new(copy), conditions.memory, ROOM_MIB)),
            None => Process::start(
                plain_command(&self.words, &self.folder),
                conditions.memory,
                Custody::Own,
                None,
            ),
        };
        let process = process.map_err(|error| match error {
            Error::Input(cause) => Fault::Forfeit(Ending::Crash, cause),
            other => Fault::Error(other),
        })?;
        Ok(match self.protocol {
            Protocol::Ugi => Box::new(ugi::Ugi::new(Link::to_process(process, ugi::is_answer)?)),
            Protocol::Gomocup => {
                Box::new(gomocup::Gomocup::new(Link::to_process(process, gomocup::is_answer)?))
            }
        })
    }
}
