//! Limits as a running search enforces them.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::repetition::Past;
use crate::{Instant, Limits, Signal};

/// The search ran out of its budget. It unwinds with `?`, so nothing unfinished is ever stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// The time and nodes that one search may use, shared by its threads.
#[derive(Debug)]
pub struct Budget {
    start: Instant,
    /// Under a game clock, the time that the move should take.
    planned: Option<Duration>,
    time: Option<Duration>,
    nodes: Option<u64>,
    /// As in [`Limits`].
    pub(crate) only: Option<usize>,
    pub(crate) past: Past,
    signal: Signal,
    spent: AtomicU64,
    closed: AtomicBool,
    /// The nodes that a solver expects its present proof still to take, or 0 if it cannot tell.
    expected: AtomicU64,
}

/// The smaller of two limits, either of which may be absent.
pub(crate) fn tighter<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
    a.into_iter().chain(b).min()
}

/// A search with a move time aims to end this much early, or a twentieth if that is less.
const TIME_TO_ANSWER: Duration = Duration::from_millis(3);

impl Budget {
    /// Starts the clock on `limits`.
    pub fn new(limits: &Limits) -> Self {
        let allotted = limits.clock.map(|clock| clock.allot());
        let move_time = limits.time.map(|time| time - TIME_TO_ANSWER.min(time / 20));
        Self {
            start: Instant::now(),
            planned: allotted.map(|(planned, _)| planned),
            time: tighter(move_time, allotted.map(|(_, most)| most)),
            nodes: limits.nodes,
            only: limits.only,
            past: limits.past.clone(),
            signal: limits.signal.clone(),
            spent: AtomicU64::new(0),
            closed: AtomicBool::new(false),
            expected: AtomicU64::new(0),
        }
    }

    /// Runs `work` on a part of this budget: until `time` from the start, and for at most `nodes` more.
    #[inline(always)]
    pub fn part<R>(&self, time: Option<Duration>, nodes: Option<u64>, work: impl FnOnce(&Self) -> R) -> R {
        let before = self.spent();
        let part = self.narrowed(time, nodes, before);
        let result = work(&part);
        self.spent.fetch_add(part.spent() - before, Relaxed);
        result
    }

    fn narrowed(&self, time: Option<Duration>, nodes: Option<u64>, spent: u64) -> Self {
        Self {
            time: tighter(self.time, time),
            nodes: tighter(self.nodes, nodes.map(|nodes| spent.saturating_add(nodes))),
            past: self.past.clone(),
            signal: self.signal.clone(),
            spent: AtomicU64::new(spent),
            closed: AtomicBool::new(false),
            expected: AtomicU64::new(0),
            ..*self
        }
    }

    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// The nodes that threads have handed in so far.
    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// Whether the search must end now.
    pub fn is_over(&self) -> bool {
        self.closed.load(Relaxed)
            || self.signal.is_stopped()
            || self.nodes_left() == Some(0)
            || self.time.is_some_and(|time| self.elapsed() >= time)
    }

    /// Ends the search for all threads.
    pub fn close(&self) {
        self.closed.store(true, Relaxed);
    }

    /// Notes how many more nodes a solver expects its present proof to take, for reports of progress.
    #[doc(hidden)]
    pub fn expect(&self, nodes: Option<u64>) {
        self.expected.store(nodes.unwrap_or(0), Relaxed);
    }

    pub(crate) fn expected(&self) -> Option<u64> {
        Some(self.expected.load(Relaxed)).filter(|&nodes| nodes > 0)
    }

    /// A node counter for one thread.
    pub fn watch(&self) -> Watch<'_> {
        Watch { budget: self, batch: 0, left: 0, pace: FIRST_BATCH, polled: self.start }
    }

    pub(crate) fn planned(&self) -> Option<Duration> {
        self.planned
    }

    pub(crate) fn time(&self) -> Option<Duration> {
        self.time
    }

    pub(crate) fn nodes_left(&self) -> Option<u64> {
        self.nodes.map(|nodes| nodes.saturating_sub(self.spent()))
    }
}

const FIRST_BATCH: u64 = 4;
const LARGEST_BATCH: u64 = 4096;
/// Batches grow or shrink to last about this long, whatever a node costs in the game at hand.
const POLL_PERIOD: Duration = Duration::from_micros(100);

/// Counts one thread's nodes and looks at the [`Budget`] between batches. On one thread, a node limit is
/// met exactly.
#[derive(Debug)]
pub struct Watch<'a> {
    budget: &'a Budget,
    batch: u64,
    left: u64,
    pace: u64,
    polled: Instant,
}

impl Watch<'_> {
    /// Asks to enter one more node.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        if self.left == 0 {
            self.poll()?;
        }
        self.left -= 1;
        Ok(())
    }

    /// The nodes of the whole search so far, with all of this thread's.
    pub fn nodes(&self) -> u64 {
        self.budget.spent() + self.batch - self.left
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        self.hand_in();
        if self.budget.is_over() {
            return Err(Stopped);
        }
        let now = Instant::now();
        let pace = if now - self.polled < POLL_PERIOD { self.pace * 2 } else { self.pace / 2 };
        (self.pace, self.polled) = (pace.clamp(1, LARGEST_BATCH), now);
        self.batch = self.budget.nodes_left().map_or(self.pace, |nodes| nodes.clamp(1, self.pace));
        self.left = self.batch;
        Ok(())
    }

    fn hand_in(&mut self) {
        let used = self.batch - self.left;
        self.budget.spent.fetch_add(used, Relaxed);
        self.budget.signal.count(used);
        (self.batch, self.left) = (0, 0);
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        self.hand_in();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exhaust(budget: &Budget) -> usize {
        let mut watch = budget.watch();
        std::iter::from_fn(|| watch.tick().ok()).count()
    }

    #[test]
    fn parts_share_one_exact_node_limit() {
        let limits = Limits { nodes: Some(10_007), ..Limits::default() };
        let budget = Budget::new(&limits);
        assert_eq!(budget.part(None, Some(7), exhaust), 7);
        assert_eq!(budget.part(None, Some(1_000_000), exhaust), 10_000);
        assert_eq!((exhaust(&budget), budget.spent(), limits.signal.nodes()), (0, 10_007, 10_007));
    }

    #[test]
    fn a_stop_is_seen_within_one_batch() {
        let limits = Limits::default();
        let budget = Budget::new(&limits);
        let mut watch = budget.watch();
        (0..100_000).for_each(|_| watch.tick().unwrap());
        limits.signal.stop();
        assert!(std::iter::from_fn(|| watch.tick().ok()).count() as u64 <= LARGEST_BATCH);
    }
}
