//! The choice of a sandbox on Linux, and what its two kinds share.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};

use plyworks::Error;
use plyworks_files::printable;

use super::Sandboxing;
use super::bubblewrap::Bubblewrap;
use super::landlock::Landlock;
use super::view::View;
use crate::outside::locate;
use crate::outside::monitor::MOST_TASKS;
use crate::outside::process::java_heap_mib;
use crate::outside::scratch::Scratch;

const LARGEST_FILE_BYTES: u64 = 256 << 20;

enum Kind {
    Bubblewrap(Bubblewrap),
    Landlock(Landlock),
}

pub struct Jail {
    kind: Kind,
    search_path: OsString,
}

impl Jail {
    /// The error says why each kind does not work.
    pub fn new(wish: &Sandboxing) -> Result<Self, String> {
        let (view, empty) = (View::new(wish), Scratch::new().map_err(|error| error.to_string())?);
        let attempt = |kind: Kind| {
            let jail = Self { kind, search_path: view.search_path.clone() };
            let mut command =
                jail.command(&["true".into()], &empty, 1024, false).map_err(|error| error.to_string())?;
            let output = command.stdin(Stdio::null()).output().map_err(|error| error.to_string())?;
            if output.status.success() {
                Ok(jail)
            } else {
                Err(printable(String::from_utf8_lossy(&output.stderr).trim()))
            }
        };
        let bubblewrap =
            locate("bwrap", Path::new("/")).ok_or("bwrap was not found".into()).and_then(|program| {
                let version =
                    |is_recent| attempt(Kind::Bubblewrap(Bubblewrap::new(&program, &view, is_recent)));
                version(true)
                    .or_else(|_| version(false))
                    .map_err(|cause| format!("bubblewrap does not work here ({cause})"))
            });
        bubblewrap.or_else(|first: String| {
            attempt(Kind::Landlock(Landlock::new(&view)))
                .map_err(|second| format!("{first}, and Landlock does not work here ({second})"))
        })
    }

    pub fn level(&self) -> &'static str {
        match self.kind {
            Kind::Bubblewrap(_) => "bubblewrap (no network, no other files, no other processes)",
            Kind::Landlock(_) => {
                "Landlock with seccomp (no network, no other processes; other files can be told to exist, but not read or written)"
            }
        }
    }

    /// A program that `calls` the referee finds the connection behind any socket that it opens.
    pub fn command(
        &self,
        words: &[String],
        copy: &Scratch,
        memory: u64,
        calls: bool,
    ) -> Result<Command, Error> {
        let mut java = format!("-Xmx{}m -XX:+UseSerialGC -XX:-UsePerfData", java_heap_mib(memory));
        let (command, temporary) = match &self.kind {
            Kind::Bubblewrap(bubblewrap) => {
                (bubblewrap.command(&limited(words, 0), copy, calls), "/tmp".into())
            }
            Kind::Landlock(landlock) => {
                java += &format!(" '-Djava.io.tmpdir={}'", copy.temporary().display());
                (landlock.command(&limited(words, running_tasks()), copy, calls), copy.temporary())
            }
        };
        let mut command = command.map_err(|error| Error::Failed(error.to_string()))?;
        command
            .env_clear()
            .env("PATH", &self.search_path)
            .env("LANG", "C.UTF-8")
            .env("JAVA_TOOL_OPTIONS", java);
        command.env("HOME", &temporary).env("TMPDIR", &temporary);
        Ok(command)
    }
}

/// `words` under the kernel's limits. That on tasks counts all of the user's in a namespace, `others` included.
fn limited(words: &[String], others: u64) -> Vec<String> {
    const PRLIMIT: &str = "/usr/bin/prlimit";
    let (tasks, file) =
        (format!("--nproc={}", others + 2 * MOST_TASKS), format!("--fsize={LARGEST_FILE_BYTES}"));
    let limits = [PRLIMIT, "--core=0", "--nofile=1024", &tasks, &file, "--"].map(String::from);
    if Path::new(PRLIMIT).is_file() { [&limits, words].concat() } else { words.into() }
}

/// The processes and threads on this machine.
fn running_tasks() -> u64 {
    let load = std::fs::read_to_string("/proc/loadavg").unwrap_or_default();
    load.split([' ', '/']).nth(4).and_then(|count| count.parse().ok()).unwrap_or(0)
}
