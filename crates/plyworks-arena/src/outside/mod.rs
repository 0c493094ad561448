//! Players that are not ours: processes and network clients. Nothing that they do may harm the run.

pub(crate) mod archive;
mod convention;
mod cores;
mod gomocup;
mod kgp;
mod link;
mod lobby;
mod mending;
mod mkagent;
mod monitor;
mod port;
mod process;
mod recipe;
#[cfg(test)]
mod replies;
mod sandbox;
mod scratch;
mod submission;
mod ugi;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use plyworks::{Error, LiveGame, Signal};
use plyworks_core::{Spec, quote};

pub(crate) use cores::Cores;
pub(crate) use link::read_line;
pub(crate) use lobby::Client;
pub use lobby::{Lobby, connect};
pub(crate) use recipe::Commands;
pub(crate) use sandbox::Sandbox;
pub use sandbox::Sandboxing;
pub(crate) use scratch::Scratch;
pub(crate) use submission::{Piece, Submission, hash_file};

use crate::referee::{Contestant, Fault};
use crate::{Conditions, Ending, Protocol};
use link::Link;
use port::Port;
use process::{Custody, Process};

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
pub(crate) fn split(command: &str) -> Result<Vec<String>, Error> {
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
        let Some(protocol) = Protocol::named(&Spec::new(spec).name()) else { return Ok(None) };
        let words = split(spec.split_once(':').unwrap_or_default().1)?;
        protocol.check(game)?;
        if locate(&words[0], folder).is_none() {
            let advice =
                if folder.join(&words[0]).is_file() { "; for one in this folder, start with ./" } else { "" };
            return Err(Error::input(format!("the program {} was not found{advice}", quote(&words[0]))));
        }
        Ok(Some(Self { protocol, words, folder: folder.into(), confined: None }))
    }

    /// Whether its protocol has no way to tell it of an opening.
    pub fn needs_start(&self) -> bool {
        self.protocol == Protocol::Mkagent
    }

    fn start(&self, memory: u64, port: Option<&Port>) -> Result<Process, Error> {
        if let Some((sandbox, _)) = &self.confined {
            let copy = Arc::new(Scratch::copy_of(&self.folder)?);
            return sandbox.start(&self.words, &copy, (memory, ROOM_MIB), port);
        }
        let mut command = plain_command(&self.words, &self.folder);
        port.iter().for_each(|port| port.announce(&mut command));
        Process::start((command, Stdio::piped()), memory, Custody::Own, None)
    }

    pub fn launch(&self, conditions: &Conditions) -> Result<Box<dyn Contestant>, Fault> {
        let start = |port| {
            self.start(conditions.memory, port).map_err(|error| match error {
                Error::Input(cause) => Fault::Forfeit(Ending::Crash, cause),
                other => Fault::Error(other),
            })
        };
        Ok(match self.protocol {
            Protocol::Ugi => Box::new(ugi::Ugi::new(Link::to_process(start(None)?, ugi::is_answer)?)),
            Protocol::Gomocup => {
                Box::new(gomocup::Gomocup::new(Link::to_process(start(None)?, gomocup::is_answer)?))
            }
            Protocol::Mkagent => {
                Box::new(mkagent::Mkagent::new(Link::to_process(start(None)?, mkagent::is_answer)?))
            }
            Protocol::Kgp => {
                let port = Port::open()?;
                Box::new(kgp::Kgp::new(Link::to_caller(start(Some(&port))?, port, kgp::is_answer)?))
            }
        })
    }

    /// Runs it to its end on `input`. An error of input is its own fault.
    pub fn run(&self, input: &str, (time, memory): (Duration, u64), signal: &Signal) -> Result<Run, Error> {
        let (mut link, start, mut is_late) =
            (Link::to_batch(self.start(memory, None)?)?, Instant::now(), false);
        link.tell(input.into());
        let ended = link.run_out(&mut || {
            is_late = start.elapsed() > time || signal.is_stopped();
            is_late.then(|| format!("it did not end within {} s", time.as_secs_f64()))
        });
        link.pause();
        let fault = ended.err().map(|cause| (if is_late { Ending::Time } else { Ending::Crash }, cause));
        Ok(Run { output: plyworks_files::decode(&link.whole()), errors: link.output(), fault })
    }
}

/// What a program made of its input.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Run {
    /// Its standard output, up to 16 MiB.
    pub output: String,
    /// The last of its standard error.
    pub errors: String,
    /// Unless it ended well: `Time` or else `Crash`, and the cause.
    pub fault: Option<(Ending, String)>,
}
