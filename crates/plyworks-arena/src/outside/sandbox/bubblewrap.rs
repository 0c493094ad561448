//! The sandbox with namespaces of its own for the network, processes and files.

use std::ffi::OsString;
use std::io::{self, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::child::{self, Confinement};
use super::seccomp;
use super::view::View;
use crate::outside::scratch::Scratch;

/// Where a program finds its folder.
const HOME: &str = "/bot";
const TEMPORARY: [&str; 2] = ["/tmp", "/dev/shm"];
const TEMPORARY_BYTES: u64 = 64 << 20;

pub(super) struct Bubblewrap {
    program: PathBuf,
    /// Whether it is of version 0.8 or later, which can limit the size of a folder in memory.
    is_recent: bool,
    view: Vec<OsString>,
}

impl Bubblewrap {
    pub fn new(program: &Path, view: &View, is_recent: bool) -> Self {
        let mut mounts: Vec<OsString> = Vec::new();
        for path in &view.shown {
            mounts.extend(["--ro-bind".into(), path.into(), path.into()]);
        }
        for (link, target) in &view.links {
            mounts.extend(["--symlink".into(), target.into(), link.into()]);
        }
        for folder in &view.hidden {
            mounts.extend(["--tmpfs".into(), folder.into(), "--remount-ro".into(), folder.into()]);
        }
        Self { program: program.into(), is_recent, view: mounts }
    }

    pub fn command(&self, words: &[String], copy: &Scratch, calls: bool) -> io::Result<Command> {
        let mut command = Command::new(&self.program);
        command.args("--unshare-all --die-with-parent --cap-drop ALL --proc /proc --dev /dev".split(' '));
        if self.is_recent {
            command.args(["--unshare-user", "--disable-userns"]);
        }
        for folder in TEMPORARY {
            match self.is_recent {
                true => command.args(["--size", &TEMPORARY_BYTES.to_string(), "--tmpfs", folder]),
                // A folder in memory could fill half of it, so one on the disk is used, whose size is watched.
                false => command.arg("--bind").arg(copy.temporary()).arg(folder),
            };
        }
        command.args(&self.view).arg("--bind").arg(copy.home()).arg(HOME);
        // It sets the filter itself, once it has made the namespaces that the filter forbids.
        let filter = seccomp::filter(seccomp::Cover::Namespaces, calls).map(|filter| {
            let (reader, mut writer) = io::pipe()?;
            command.args(["--seccomp", &reader.as_raw_fd().to_string()]);
            writer.write_all(&seccomp::bytes(&filter)).map(|()| OwnedFd::from(reader))
        });
        child::prepare(&mut command, Confinement::Later(filter.transpose()?))?;
        command.args(["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", HOME, "--"]).args(words);
        Ok(command)
    }
}
