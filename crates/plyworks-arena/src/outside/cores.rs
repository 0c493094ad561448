//! The cores of each game. A submission with many busy processes can then slow only its own.

use super::monitor;

/// The processors that one thread, and whatever it starts, may use.
#[derive(Clone, Default)]
pub(crate) struct Cores(#[cfg_attr(not(target_os = "linux"), allow(dead_code))] Vec<usize>);

impl Cores {
    /// Equal shares of ours for `jobs` threads. Where there are too few, threads share a core.
    pub fn shares(jobs: usize) -> Vec<Self> {
        // It must not be left on the cores of the game that first needs it.
        monitor::start();
        let all = allowed();
        let shares = all.chunks_exact((all.len() / jobs).max(1)).map(|share| Self(share.into()));
        shares.cycle().chain(std::iter::repeat(Self::default())).take(jobs).collect()
    }

    /// Moves this thread to them, if there are any.
    pub fn occupy(&self) {
        #[cfg(target_os = "linux")]
        if !self.0.is_empty() {
            let mut set = rustix::thread::CpuSet::new();
            self.0.iter().for_each(|&core| set.set(core));
            let _ = rustix::thread::sched_setaffinity(None, &set);
        }
    }
}

#[cfg(target_os = "linux")]
fn allowed() -> Vec<usize> {
    let set = rustix::thread::sched_getaffinity(None).unwrap_or_default();
    (0..rustix::thread::CpuSet::MAX_CPU).filter(|&core| set.is_set(core)).collect()
}

#[cfg(not(target_os = "linux"))]
fn allowed() -> Vec<usize> {
    Vec::new()
}
