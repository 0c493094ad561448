//! What a caller allows a search, and how it can stop one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use plyworks_core::{Error, parse_duration};

use crate::Instant;
use crate::budget::tighter;
use crate::repetition::Past;

/// The most threads that one search may use.
pub const MAX_THREADS: usize = 256;

/// The caller's limits on one move. An agent obeys the tighter of these and its own options.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The time for this move.
    pub time: Option<Duration>,
    /// The most nodes to visit; for `mcts`, the most playouts.
    pub nodes: Option<u64>,
    /// The greatest depth, in plies.
    pub depth: Option<usize>,
    /// The mover's game clock.
    pub clock: Option<Clock>,
    /// Stops the search from another thread.
    pub signal: Signal,
    /// The place among the legal moves of the only one that the engine is to search, unless it loses. Other agents
    /// ignore this.
    #[doc(hidden)]
    pub only: Option<usize>,
    /// The game so far, which is filled in on the way to a search.
    pub(crate) past: Past,
}

impl Limits {
    /// These limits, tightened by an agent's `own`.
    pub(crate) fn within(&self, own: &Self) -> Self {
        Self {
            time: tighter(self.time, own.time),
            nodes: tighter(self.nodes, own.nodes),
            depth: tighter(self.depth, own.depth),
            ..self.clone()
        }
    }
}

/// A player's game clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// The time left for the rest of the game.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
}

/// The clock manager plans as if this many moves were always still to come.
const MOVES_TO_COME: u32 = 24;
/// A hard position may take this many times the planned time.
const STRETCH: u32 = 5;
/// Kept back for whatever happens between the end of a search and the stopping of the clock.
const RESERVE: Duration = Duration::from_millis(100);

impl Clock {
    /// The time that a move should take, and the time that it must not pass. No move takes more than a
    /// third of what is left above the reserve, so the clock never runs out.
    pub(crate) fn allot(&self) -> (Duration, Duration) {
        let usable = self.remaining.saturating_sub(RESERVE.min(self.remaining / 2));
        let planned = (usable / MOVES_TO_COME).saturating_add(self.increment / 4 * 3);
        let most = planned.saturating_mul(STRETCH).min(usable / 3);
        (planned.min(most), most)
    }
}

/// Reads `3m`, or with an increment `3m+2s`.
impl std::str::FromStr for Clock {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
        let clock = Self { remaining: parse_duration(time)?, increment: parse_duration(increment)? };
        if clock.remaining.is_zero() {
            Err(Error::input("a clock must start with some time"))
        } else {
            Ok(clock)
        }
    }
}

/// A line to a running search. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Signal(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    stopped: AtomicBool,
    nodes: AtomicU64,
    /// For an expiring signal: the one that it was made from, when that was, and how long it lasts.
    parent: Option<(Signal, Instant, Duration)>,
}

impl Signal {
    /// Makes the search return its best result so far, within about a millisecond.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Whether [`stop`](Self::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        let expired = |(parent, start, time): &(Self, Instant, Duration)| {
            parent.is_stopped() || start.elapsed() >= *time
        };
        self.0.stopped.load(Relaxed) || self.0.parent.as_ref().is_some_and(expired)
    }

    /// A signal that stops when this one does, or else by itself after `time`. That takes no second thread.
    #[doc(hidden)]
    pub fn expiring(&self, time: Duration) -> Self {
        Self(Arc::new(Shared { parent: Some((self.clone(), Instant::now(), time)), ..Shared::default() }))
    }

    /// Fails once stopped, for work that has no partial result to give.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Error> {
        if self.is_stopped() { Err(Error::Failed("stopped".into())) } else { Ok(()) }
    }

    /// The nodes visited so far under this signal, for progress displays.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    pub(crate) fn count(&self, nodes: u64) {
        self.0.nodes.fetch_add(nodes, Relaxed);
        if let Some((parent, ..)) = &self.0.parent {
            parent.count(nodes);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_expiring_signal_follows_its_parent_and_never_stops_it() {
        let parent = Signal::default();
        let (expired, lasting) = (parent.expiring(Duration::ZERO), parent.expiring(Duration::MAX));
        lasting.count(3);
        assert_eq!(
            (expired.is_stopped(), lasting.is_stopped(), parent.is_stopped(), parent.nodes()),
            (true, false, false, 3)
        );
        parent.stop();
        assert!(lasting.is_stopped());
    }

    #[test]
    fn taking_the_most_on_every_move_never_empties_the_clock() {
        for (start, increment) in [(180_000, 0), (1000, 0), (50, 5000), (1, 0)] {
            let increment = Duration::from_millis(increment);
            let mut clock = Clock { remaining: Duration::from_millis(start), increment };
            for _ in 0..200 {
                let (planned, most) = clock.allot();
                assert!(planned <= most && most < clock.remaining, "{clock:?}");
                clock.remaining = clock.remaining - most + increment;
            }
        }
    }
}
