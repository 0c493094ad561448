//! The sandbox of submissions. A program sees the system's software, the installed language tools and a copy of its
//! own folder, and nothing else. Bubblewrap does that with namespaces; where those are forbidden, Landlock does.

#[cfg(target_os = "linux")]
mod bubblewrap;
#[cfg(target_os = "linux")]
mod child;
#[cfg(target_os = "linux")]
mod jail;
#[cfg(target_os = "linux")]
mod landlock;
#[cfg(target_os = "linux")]
mod seccomp;
#[cfg(target_os = "linux")]
mod view;

#[cfg(not(target_os = "linux"))]
mod jail {
    use std::process::Command;

    use super::{Error, Sandboxing, Scratch};

    pub enum Jail {}

    impl Jail {
        pub fn new(_: &Sandboxing) -> Result<Self, String> {
            Err("there is one only on Linux".into())
        }

        pub fn level(&self) -> &'static str {
            match *self {}
        }

        pub fn command(&self, _: &[String], _: &Scratch, _: u64, _: bool) -> Result<Command, Error> {
            match *self {}
        }
    }
}

use std::path::PathBuf;
use std::process::Stdio;
use std::sync::Arc;

use plyworks::Error;
use serde::{Deserialize, Serialize};

use super::plain_command;
use super::port::Port;
use super::process::{Custody, Process};
use super::scratch::Scratch;
use jail::Jail;

/// How submissions are to be confined.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sandboxing {
    /// Runs them with all of the user's rights instead.
    pub off: bool,
    /// Further folders that they may read, such as a compiler's.
    pub expose: Vec<PathBuf>,
    /// Folders that they may not read, even within the system's.
    pub(crate) hide: Vec<PathBuf>,
}

/// A way to run submissions; by default, unconfined.
#[derive(Clone, Default)]
pub(crate) struct Sandbox(Option<Arc<Jail>>);

impl Sandbox {
    /// The strongest sandbox that has been seen to work here, unless `wish` asks for none.
    pub fn new(wish: &Sandboxing) -> Result<Self, Error> {
        let jail = (!wish.off).then(|| Jail::new(wish)).transpose().map_err(|cause| {
            Error::Failed(format!(
                "submissions need a sandbox, but {cause}. Install bubblewrap on Linux, or pass --no-sandbox to run \
                 them with all of your own rights"
            ))
        })?;
        Ok(Self(jail.map(Arc::new)))
    }

    /// What is in force, for the user.
    pub fn level(&self) -> &'static str {
        self.0.as_deref().map_or("none (submissions have all of your rights)", Jail::level)
    }

    /// Starts `words` in `copy`, to which it may add `room` MiB. It may use `memory` MiB, and call the referee's `port`.
    pub(super) fn start(
        &self,
        words: &[String],
        copy: &Arc<Scratch>,
        (memory, room): (u64, u64),
        port: Option<&Port>,
    ) -> Result<Process, Error> {
        let (mut command, custody) = match &self.0 {
            Some(jail) => (jail.command(words, copy, memory, port.is_some())?, Custody::Confined),
            None => (plain_command(words, &copy.home()), Custody::Loose),
        };
        port.iter().for_each(|port| port.announce(&mut command));
        // A confined program has no network. It gets the call ready made, as its standard input.
        let input = port.filter(|_| custody == Custody::Confined).map_or(Ok(Stdio::piped()), Port::call)?;
        Process::start((command, input), memory, custody, Some((copy.clone(), room)))
    }
}
