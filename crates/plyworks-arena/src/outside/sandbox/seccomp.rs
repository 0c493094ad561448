//! The system calls that a submission may not make, as a seccomp filter. Each has an answer of its own, chosen so
//! that an honest program goes on: success with no effect, or the error after which its library tries another way.
#![cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), allow(dead_code, unused_imports))]

use libc::*;

/// Stands for the id of the first process, which is not known until it has been forked.
pub(super) const OWN_ID: u32 = 0x7fff_fffe;
/// The answer of a call that is to seem to have worked.
const IGNORED: c_int = 0;
/// The first call that is newer than this list. It and all after it seem not to exist; x32's are among them.
const FIRST_UNKNOWN: u32 = 452;
/// Where the kernel shows a call's number, its architecture and its arguments.
const NUMBER: u32 = 0;
const ARCHITECTURE: u32 = 4;
const ARGUMENTS: u32 = 16;

/// What something else keeps a program from already.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cover {
    Namespaces,
    /// Landlock, from Linux 6.12.
    FilesAndSignals,
    /// An older Landlock.
    Files,
}

/// A test on the lower 32 bits of an argument.
#[derive(Clone, Copy)]
struct Test {
    argument: u32,
    mask: u32,
    value: u32,
    is_equal: bool,
}

fn masked(argument: u32, mask: c_int, value: c_int) -> Test {
    Test { argument, mask: mask as u32, value: value as u32, is_equal: true }
}

fn is(argument: u32, value: c_int) -> Test {
    masked(argument, !0, value)
}

fn is_not(argument: u32, value: c_int) -> Test {
    Test { is_equal: false, ..is(argument, value) }
}

fn step(code: u32, k: u32, (jt, jf): (usize, usize)) -> sock_filter {
    sock_filter { code: code as u16, jt: jt as u8, jf: jf as u8, k }
}

fn load(offset: u32) -> sock_filter {
    step(BPF_LD | BPF_W | BPF_ABS, offset, (0, 0))
}

fn verdict(action: u32) -> sock_filter {
    step(BPF_RET | BPF_K, action, (0, 0))
}

struct Filter(Vec<sock_filter>);

impl Filter {
    /// One that lets no call of another `architecture` by, since the numbers of those mean something else.
    fn new(architecture: u32) -> Self {
        Self(vec![
            load(ARCHITECTURE),
            step(BPF_JMP | BPF_JEQ | BPF_K, architecture, (1, 0)),
            verdict(SECCOMP_RET_KILL_PROCESS),
            load(NUMBER),
            step(BPF_JMP | BPF_JGE | BPF_K, FIRST_UNKNOWN, (0, 1)),
            verdict(SECCOMP_RET_ERRNO | ENOSYS as u32),
        ])
    }

    /// Answers each of `calls` with `error` if it passes all of `tests`.
    fn answer(&mut self, error: c_int, calls: &[c_long], tests: &[Test]) {
        const STEPS_IN_A_TEST: usize = 3;
        for &call in calls {
            let to_end = |done: usize| STEPS_IN_A_TEST * (tests.len() - done) + 1;
            self.0.extend([load(NUMBER), step(BPF_JMP | BPF_JEQ | BPF_K, call as u32, (0, to_end(0)))]);
            for (done, test) in (1..).zip(tests) {
                let jumps = if test.is_equal { (0, to_end(done)) } else { (to_end(done), 0) };
                self.0.extend([
                    load(ARGUMENTS + 8 * test.argument),
                    step(BPF_ALU | BPF_AND | BPF_K, test.mask, (0, 0)),
                    step(BPF_JMP | BPF_JEQ | BPF_K, test.value, jumps),
                ]);
            }
            self.0.push(verdict(SECCOMP_RET_ERRNO | error as u32));
        }
    }
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
impl Filter {
    /// Keeps all of a program's processes in one group, which one signal pauses and nothing of theirs can wake, and
    /// on the cores that they were given.
    fn hold_together(&mut self) {
        const F_SETSIG: c_int = 10;
        self.answer(IGNORED, &[SYS_setsid, SYS_setpgid, SYS_sched_setaffinity], &[]);
        // One that believes it has a group of its own would end the whole program with it.
        self.answer(EPERM, &[SYS_kill], &[is(0, 0)]);
        self.answer(
            EPERM,
            &[SYS_kill, SYS_tkill, SYS_rt_sigqueueinfo, SYS_pidfd_send_signal],
            &[is(1, SIGCONT)],
        );
        self.answer(EPERM, &[SYS_tgkill, SYS_rt_tgsigqueueinfo], &[is(2, SIGCONT)]);
        self.answer(EPERM, &[SYS_prctl], &[is(0, PR_SET_PDEATHSIG), is(1, SIGCONT)]);
        self.answer(EPERM, &[SYS_fcntl], &[is(1, F_SETSIG)]);
        self.answer(EPERM, &[SYS_clone], &[masked(0, CSIGNAL, SIGCONT)]);
        self.answer(ENOSYS, &[SYS_timer_create, SYS_mq_notify, SYS_ptrace], &[]);
    }

    /// Closes the parts of the kernel that no bot needs, and those whose arguments a filter cannot see.
    fn narrow_kernel(&mut self) {
        self.answer(EPERM, &[SYS_clone, SYS_unshare], &[masked(0, CLONE_NEWUSER, CLONE_NEWUSER)]);
        self.answer(ENOSYS, &[SYS_clone3, SYS_openat2, SYS_io_uring_setup, SYS_setns], &[]);
        self.answer(ENOSYS, &[SYS_bpf, SYS_perf_event_open, SYS_userfaultfd, SYS_syslog], &[]);
        self.answer(ENOSYS, &[SYS_keyctl, SYS_add_key, SYS_request_key], &[]);
        // It could fill the disk between two looks at a folder's size.
        self.answer(EOPNOTSUPP, &[SYS_fallocate], &[]);
    }

    /// For a program that calls the referee by TCP, and whose standard input is that connection already. An ignored
    /// call returns 0, so every socket that it opens is its standard input, which it can neither close nor turn
    /// towards anyone else.
    fn lend_connection(&mut self) {
        self.answer(IGNORED, &[SYS_socket], &[is(0, AF_INET), masked(1, 0xf, SOCK_STREAM)]);
        self.answer(EAFNOSUPPORT, &[SYS_socket], &[]);
        self.answer(IGNORED, &[SYS_connect, SYS_close], &[is(0, STDIN_FILENO)]);
        self.answer(EACCES, &[SYS_connect, SYS_bind, SYS_listen], &[]);
        self.answer(EACCES, &[SYS_sendto, SYS_sendmmsg], &[masked(3, MSG_FASTOPEN, MSG_FASTOPEN)]);
        self.answer(EACCES, &[SYS_sendmsg], &[masked(2, MSG_FASTOPEN, MSG_FASTOPEN)]);
    }

    /// Landlock leaves the modes, owners, times and attributes of files open to change, and before Linux 6.2 their lengths.
    fn guard_files(&mut self) {
        const FS_IOC_FSSETXATTR: c_int = 0x401c_5820;
        let unchecked_truncations =
            |flags| [O_RDONLY, O_WRONLY | O_RDWR].map(|mode| masked(flags, 3 | O_TRUNC, mode | O_TRUNC));
        self.answer(IGNORED, &[SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat], &[]);
        self.answer(
            EOPNOTSUPP,
            &[SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_getxattr, SYS_lgetxattr],
            &[],
        );
        self.answer(EOPNOTSUPP, &[SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr], &[]);
        self.answer(ENOSYS, &[SYS_inotify_add_watch, SYS_fanotify_init], &[]);
        self.answer(EPERM, &[SYS_truncate], &[]);
        for request in [FS_IOC_SETFLAGS as c_int, FS_IOC_FSSETXATTR] {
            self.answer(EPERM, &[SYS_ioctl], &[is(1, request)]);
        }
        unchecked_truncations(2).into_iter().for_each(|test| self.answer(EPERM, &[SYS_openat], &[test]));
        #[cfg(target_arch = "x86_64")]
        {
            self.answer(
                IGNORED,
                &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat],
                &[],
            );
            unchecked_truncations(1).into_iter().for_each(|test| self.answer(EPERM, &[SYS_open], &[test]));
        }
    }

    /// Does what namespaces would: no network, nothing shared with others, and no hold on their processes.
    fn guard_others(&mut self) {
        self.answer(EACCES, &[SYS_socket], &[]);
        // Any other kind of pair could still send to a named socket.
        let kinds =
            [SOCK_STREAM, SOCK_SEQPACKET].map(|kind| Test { is_equal: false, ..masked(1, 0xf, kind) });
        self.answer(EACCES, &[SYS_socketpair], &kinds);
        self.answer(EACCES, &[SYS_socketpair], &[is_not(0, AF_UNIX)]);
        self.answer(ENOSYS, &[SYS_shmget, SYS_shmat, SYS_shmctl, SYS_mq_open, SYS_mq_unlink], &[]);
        self.answer(ENOSYS, &[SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl], &[]);
        self.answer(ENOSYS, &[SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl], &[]);
        self.answer(IGNORED, &[SYS_setpriority, SYS_ioprio_set], &[]);
        self.answer(IGNORED, &[SYS_sched_setscheduler, SYS_sched_setparam, SYS_sched_setattr], &[]);
        self.answer(EPERM, &[SYS_prlimit64], &[is_not(0, 0)]);
    }

    /// A filter cannot tell a child from a stranger, so only the first process can be signalled.
    fn guard_signals(&mut self) {
        const F_SETOWN_EX: c_int = 15;
        const OWNER_REQUESTS: [c_int; 2] = [0x8901, 0x8902];
        let sending = [SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo];
        self.answer(EPERM, &sending, &[is_not(0, OWN_ID as c_int)]);
        self.answer(EPERM, &[SYS_pidfd_send_signal], &[]);
        // The owner of a file gets its SIGIO.
        [F_SETOWN, F_SETOWN_EX]
            .into_iter()
            .for_each(|order| self.answer(EPERM, &[SYS_fcntl], &[is(1, order)]));
        OWNER_REQUESTS.into_iter().for_each(|request| self.answer(EPERM, &[SYS_ioctl], &[is(1, request)]));
    }
}

/// The filter that adds to `cover`, on the processors whose calls are listed here.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) fn filter(cover: Cover, calls: bool) -> Option<Vec<sock_filter>> {
    const LITTLE_ENDIAN_64: u32 = 0xc000_0000;
    let machine = if cfg!(target_arch = "x86_64") { EM_X86_64 } else { EM_AARCH64 };
    let mut filter = Filter::new(LITTLE_ENDIAN_64 | u32::from(machine));
    filter.hold_together();
    filter.narrow_kernel();
    if calls {
        filter.lend_connection();
    }
    if cover != Cover::Namespaces {
        filter.guard_files();
        filter.guard_others();
    }
    if cover == Cover::Files {
        filter.guard_signals();
    }
    filter.0.push(verdict(SECCOMP_RET_ALLOW));
    Some(filter.0)
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub(super) fn filter(_: Cover, _: bool) -> Option<Vec<sock_filter>> {
    None
}

/// `filter` as bubblewrap reads it.
pub(super) fn bytes(filter: &[sock_filter]) -> Vec<u8> {
    let bytes = |step: &sock_filter| {
        [&step.code.to_ne_bytes()[..], &[step.jt, step.jf], &step.k.to_ne_bytes()].concat()
    };
    filter.iter().flat_map(bytes).collect()
}
