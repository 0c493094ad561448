//! What a confined process does between its fork and its exec. The arena's only unsafe code is here.
#![allow(unsafe_code)]

use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::Command;

use libc::{sock_filter, sock_fprog};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};

use super::seccomp::OWN_ID;

pub(super) enum Confinement {
    /// The program will confine its child, and reads its filter from this file.
    Later(Option<OwnedFd>),
    /// By these Landlock rules and this filter.
    Now(OwnedFd, Vec<sock_filter>),
}

/// Has `command` lead a session of its own, which takes the terminal from it, and inherit no open file but its three streams.
pub(super) fn prepare(command: &mut Command, mut confinement: Confinement) -> io::Result<()> {
    // Ours are closed by an exec anyway, but those that we inherited are not.
    let open = std::fs::read_dir("/proc/self/fd")?
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    let open: Vec<RawFd> = open.filter(|&file| file > libc::STDERR_FILENO).collect();
    let enter = move || {
        rustix::process::setsid()?;
        open.iter().for_each(|&file| set_flags(file, libc::FD_CLOEXEC));
        match &mut confinement {
            Confinement::Later(filter) => filter.iter().for_each(|file| set_flags(file.as_raw_fd(), 0)),
            Confinement::Now(rules, filter) => confine(rules, filter)?,
        }
        Ok(())
    };
    // SAFETY: the closure only makes system calls and writes to memory that it owns. It neither allocates nor locks,
    // so it does not matter what other threads held at the fork.
    unsafe { command.pre_exec(enter) };
    Ok(())
}

fn set_flags(file: RawFd, flags: i32) {
    // SAFETY: the call takes no pointer and closes nothing, and merely fails if the file has been closed since.
    unsafe { libc::fcntl(file, libc::F_SETFD, flags) };
}

fn confine(rules: &OwnedFd, filter: &mut [sock_filter]) -> io::Result<()> {
    let none = CapabilitySet::empty();
    set_no_new_privs(true)?;
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    filter.iter_mut().filter(|step| step.k == OWN_ID).for_each(|step| step.k = std::process::id());
    let program = sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr() };
    // SAFETY: the first call takes no pointer. The second reads `program` and the `len` steps that it points to,
    // which outlive it.
    let failed = unsafe {
        libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0) != 0
            || libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0, &raw const program) != 0
    };
    if failed { Err(io::Error::last_os_error()) } else { Ok(()) }
}
