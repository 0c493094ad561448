//! A child process that takes all of its own children with it, however it or the referee ends.

use std::io::ErrorKind;
use std::process::{Child, Command, Stdio};

use plyworks::Error;
use plyworks_files::shown;
use tempfile::TempDir;

use super::monitor::{self, Watch};

pub(super) struct Process {
    pub child: Child,
    pub watch: Watch,
    /// A shell that leads the child's process group, and kills the group when its input closes: when we say so, or
    /// when we are killed ourselves. A sandbox needs none, since it dies with us.
    warden: Option<Child>,
    /// A folder to delete once the process has gone.
    pub scratch: Option<TempDir>,
}

impl Process {
    /// Starts `command` with pipes, allowing it `memory` MiB. The error is one of input if the program is at fault.
    pub fn start(mut command: Command, memory: u64, sealed: bool) -> Result<Self, Error> {
        let mark = monitor::new_mark();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).env(monitor::MARK, &mark);
        let mut warden = group(&mut command, sealed)
            .map_err(|error| Error::Failed(format!("cannot start a process: {error}")))?;
        let child = command.spawn().map_err(|error| {
            warden.iter_mut().for_each(|warden| _ = warden.wait());
            let cause = format!("{} could not be started: {error}", shown(command.get_program().as_ref()));
            // Running out of processes, memory or files is the machine's fault.
            let ours = matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::OutOfMemory)
                || matches!(error.raw_os_error(), Some(23 | 24));
            if ours { Error::Failed(cause) } else { Error::Input(cause) }
        })?;
        let watch = Watch::new(child.id(), (!sealed).then_some(mark), memory.saturating_mul(1 << 20));
        Ok(Self { child, watch, warden, scratch: None })
    }

    /// How the process ended, if it has.
    pub fn exit(&mut self) -> Option<String> {
        self.child.try_wait().ok()?.map(|status| match status.code() {
            Some(code) => format!("it exited with status {code}"),
            None => format!("it was ended by {status}"),
        })
    }
}

/// Gives `command` a process group of its own, which also keeps the terminal's Ctrl-C from looking like its crash.
#[cfg(unix)]
fn group(command: &mut Command, sealed: bool) -> std::io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]).process_group(0);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let warden = (!sealed).then(|| shell.spawn()).transpose()?;
    command.process_group(warden.as_ref().map_or(0, |warden| warden.id() as i32));
    Ok(warden)
}

#[cfg(not(unix))]
fn group(_: &mut Command, _: bool) -> std::io::Result<Option<Child>> {
    Ok(None)
}

impl Drop for Process {
    fn drop(&mut self) {
        self.watch.end();
        let _ = self.child.kill();
        if let Some(warden) = &mut self.warden {
            monitor::kill_group(warden.id());
            let _ = warden.wait();
        }
        let _ = self.child.wait();
    }
}
