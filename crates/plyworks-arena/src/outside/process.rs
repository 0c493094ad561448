//! A child process that takes all of its own children with it, however it or the referee ends.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, PoisonError, RwLock};

use plyworks::Error;
use plyworks_files::shown;

use super::monitor::{self, Family, Watch};
use super::scratch::Scratch;

/// Reads the number of a process group, and kills the group when its input ends: when we say so, or when we are
/// killed ourselves.
const WARDEN: &str = r#"trap '' HUP INT TERM; read group || exit; read line; kill -s KILL -- "-$group""#;

/// Whose a program is, and so how far it is held.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Custody {
    /// The user's own, which runs as it is.
    Own,
    /// A submission with no sandbox.
    Loose,
    /// A submission in a sandbox. It makes its own process group, which nothing can leave.
    Confined,
}

pub(super) struct Process {
    pub child: Child,
    pub watch: Watch,
    warden: Option<Child>,
    /// A folder to delete once the process has gone.
    _copy: Option<Arc<Scratch>>,
}

static SPAWNING: RwLock<()> = RwLock::new(());

pub(super) fn spawn(command: &mut Command) -> io::Result<Child> {
    let _spawning = SPAWNING.read().unwrap_or_else(PoisonError::into_inner);
    command.spawn()
}

/// Waits for the processes that other threads are starting. Until its exec, each holds open the files that we were
/// writing at its fork, and a program that is open for writing cannot be run.
pub(super) fn await_spawns() {
    drop(SPAWNING.write());
}

/// Gives `command` a process group of its own, which also keeps the terminal's Ctrl-C from it.
pub(super) fn apart(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command
}

/// The heap that fits in `memory` MiB. Left to itself, Java lets garbage pile up to a quarter of the machine's memory.
pub(super) fn java_heap_mib(memory: u64) -> u64 {
    (memory / 3 * 2).clamp(16, 1 << 20)
}

/// Has a shell that waits for a line do its work.
pub(super) fn dismiss(shell: &mut Child) {
    let _ = shell.stdin.take().map(|mut input| writeln!(input));
    let _ = shell.wait();
}

impl Process {
    /// Starts `command` with this `input` and with pipes for its output, allowing it `memory` MiB and so many MiB more in its `copy`. The error is one of
    /// input if the program is at fault.
    pub fn start(
        (mut command, input): (Command, Stdio),
        memory: u64,
        custody: Custody,
        copy: Option<(Arc<Scratch>, u64)>,
    ) -> Result<Self, Error> {
        let mark = monitor::new_mark();
        command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", WARDEN]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let warden = cfg!(unix).then(|| spawn(apart(&mut shell))).transpose();
        let mut warden = warden.map_err(|error| Error::Failed(format!("cannot start a process: {error}")))?;
        // The warden leads the group of any other program, which is then free to make a session as it would alone.
        let leader = warden.as_ref().map(Child::id).filter(|_| custody != Custody::Confined);
        if custody != Custody::Confined {
            command.env(monitor::MARK, &mark);
            // Unlike `-Xmx`, this gives way to any size that the user has set.
            let mut java = OsString::from(format!("-XX:ErgoHeapSizeLimit={}m ", java_heap_mib(memory)));
            java.push(std::env::var_os("JAVA_TOOL_OPTIONS").unwrap_or_default());
            command.env("JAVA_TOOL_OPTIONS", java);
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(&mut command, leader.unwrap_or(0) as i32);
        }
        let room = copy.as_ref().map(|(copy, mib)| monitor::Room::new(copy, *mib));
        let child = spawn(&mut command).map_err(|error| {
            warden.iter_mut().for_each(|warden| _ = warden.wait());
            let cause = format!("{} could not be started: {error}", shown(command.get_program().as_ref()));
            // Running out of processes, memory or files is the machine's fault.
            let ours = matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::OutOfMemory)
                || matches!(error.raw_os_error(), Some(23 | 24));
            if ours { Error::Failed(cause) } else { Error::Input(cause) }
        })?;
        let group = leader.unwrap_or(child.id());
        if let Some(input) = warden.as_mut().and_then(|warden| warden.stdin.as_mut()) {
            let _ = input.write_all(format!("{group}\n").as_bytes());
        }
        let watch = Watch::new(
            Family { root: child.id(), group, mark, custody },
            memory.saturating_mul(1 << 20),
            room,
        );
        Ok(Self { child, watch, warden, _copy: copy.map(|(copy, _)| copy) })
    }

    /// How the process ended, if it has.
    pub fn exit(&mut self) -> Option<String> {
        self.child.try_wait().ok()?.map(|status| match status.code() {
            Some(code) => format!("it exited with status {code}"),
            None => format!("it was ended by {status}"),
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.watch.end();
        for child in self.warden.iter_mut().chain([&mut self.child]) {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}
