//! The solver's transposition table. It starts small, grows up to a limit, and then keeps what took the most work.
//!
//! An entry is two relaxed atomics: its data, and the whole key xor that data. If a race mixes the words of two
//! writes, the key no longer matches and the entry is a miss.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plyworks_core::Error;

use crate::{Bounds, Words, prefetch};

/// Four entries fill a cache line.
const WAYS: usize = 4;
const BUCKET_BYTES: usize = size_of::<Bucket>();
/// One page, so that an easy solve pays for no more.
const FIRST_BYTES: usize = 1 << 12;
const GROWTH: usize = 4;
/// A table that has reached one part in this many of the memory takes all the rest at once.
const LAST_GROWTH: usize = 32;

/// From the lowest bit, the data are two bounds, a move's code and the work.
const BOUND_BITS: u32 = 20;
const MOVE_SHIFT: u32 = 2 * BOUND_BITS;
const WORK_SHIFT: u32 = MOVE_SHIFT + u16::BITS;
/// The bounds are held as their distances from these, so that a word of zeros says nothing.
const NOTHING: Bounds = Bounds { lower: -(1 << 18), upper: 1 << 18 };

type Bucket = [[AtomicU64; 2]; WAYS];

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry(u64);

impl Entry {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    fn new(bounds: Bounds, best: u16, work: u64) -> Self {
        let (lower, upper) = ((bounds.lower - NOTHING.lower) as u64, (NOTHING.upper - bounds.upper) as u64);
        Self(lower | upper << BOUND_BITS | u64::from(best) << MOVE_SHIFT | work << WORK_SHIFT)
    }

    #[inline(always)]
    pub fn bounds(self) -> Bounds {
        let field = |shift: u32| ((self.0 >> shift) % (1 << BOUND_BITS)) as i32;
        Bounds { lower: NOTHING.lower + field(0), upper: NOTHING.upper - field(BOUND_BITS) }
    }

    /// The code of the move that last reached beta.
    #[inline(always)]
    pub fn best(self) -> Option<u16> {
        ((self.0 >> MOVE_SHIFT) as u16).checked_sub(1)
    }

    /// The binary logarithm of the nodes that it took, plus one.
    #[inline(always)]
    fn work(self) -> u64 {
        self.0 >> WORK_SHIFT
    }
}

pub(super) struct Table {
    words: Words,
    /// The most bytes, also while it grows; or 0 once it can grow no further.
    memory: usize,
}

impl Table {
    pub fn new(memory: usize) -> Result<Self, Error> {
        Ok(Self { words: Words::new(FIRST_BYTES)?, memory })
    }

    /// Lowers the limit of a table that has not grown yet.
    pub fn limit(&mut self, memory: usize) {
        self.memory = memory;
    }

    /// The nodes that it serves well, unless it can grow no further.
    pub fn room(&self) -> Option<u64> {
        (self.memory > 0).then_some(self.words.len() as u64 / 2)
    }

    /// Moves to the next size, if the limit and the system allow.
    pub fn grow(&mut self) {
        let old = size_of_val(&*self.words);
        let is_last = old * LAST_GROWTH >= self.memory;
        let new = if is_last {
            self.memory.saturating_sub(old) / BUCKET_BYTES * BUCKET_BYTES
        } else {
            old * GROWTH
        };
        let words = if new > old { Words::new(new).ok() } else { None };
        if is_last || words.is_none() {
            self.memory = 0;
        }
        let Some(words) = words else { return };
        for [check, data] in std::mem::replace(&mut self.words, words).as_chunks().0 {
            let entry = Entry(data.load(Relaxed));
            if entry != Entry::NONE {
                self.merge(check.load(Relaxed) ^ entry.0, entry);
            }
        }
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        let buckets: &[Bucket] = self.words.as_chunks().0.as_chunks().0;
        &buckets[((u128::from(key) * buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Entry {
        let mut found = 0;
        for [check, data] in self.bucket(key).iter().rev() {
            let data = data.load(Relaxed);
            found = select_unpredictable(check.load(Relaxed) ^ data == key, data, found);
        }
        Entry(found)
    }

    /// Adds `bounds`, which took so many `nodes`, to what is known of a position.
    #[inline(always)]
    pub fn store(&self, key: u64, bounds: Bounds, best: Option<u16>, nodes: u64) {
        let best = best.map_or(0, |code| code.wrapping_add(1));
        self.merge(key, Entry::new(bounds, best, u64::from((nodes | 1).ilog2()) + 1));
    }

    /// Joins the position's own entry, or else replaces the one of its bucket that was the least work.
    #[inline(always)]
    fn merge(&self, key: u64, new: Entry) {
        let bucket = self.bucket(key);
        // The position's own entry ranks below all others; the way is kept in the lowest bits.
        let (mut least, mut old) = (u64::MAX, Entry::NONE);
        for (way, [check, data]) in bucket.iter().enumerate() {
            let entry = Entry(data.load(Relaxed));
            let same = check.load(Relaxed) ^ entry.0 == key;
            old = select_unpredictable(same, entry, old);
            least = least.min(select_unpredictable(same, 0, entry.work() + 1) * WAYS as u64 + way as u64);
        }
        let (known, found) = (old.bounds(), new.bounds());
        let bounds = Bounds { lower: known.lower.max(found.lower), upper: known.upper.min(found.upper) };
        let best = if new.best().is_some() { new } else { old }.0 >> MOVE_SHIFT;
        let Entry(data) = Entry::new(bounds, best as u16, old.work().max(new.work()));
        let [check, word] = &bucket[least as usize % WAYS];
        check.store(key ^ data, Relaxed);
        word.store(data, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use plyworks_core::mix;

    use super::*;

    #[test]
    fn bounds_are_joined_and_survive_growth_within_the_limit() {
        let mut table = Table::new(100_000).unwrap();
        table.store(mix(1), Bounds { lower: -99_999, upper: 7 }, Some(0), 5);
        table.store(mix(1), Bounds { lower: -3, upper: 100_000 }, None, 1);
        while table.room().is_some() {
            let old = size_of_val(&*table.words);
            table.grow();
            assert!(old + size_of_val(&*table.words) <= 100_000);
        }
        let entry = table.probe(mix(1));
        assert_eq!((entry.bounds(), entry.best()), (Bounds { lower: -3, upper: 7 }, Some(0)));
        assert_eq!((table.probe(mix(2)), table.probe(0)), (Entry::NONE, Entry::NONE));
        assert!(size_of_val(&*table.words) > 90_000);
    }

    #[test]
    fn a_full_table_keeps_the_costly_entries() {
        let table = Table::new(0).unwrap();
        table.store(mix(0), Bounds::exactly(4), None, 1000);
        (1..50_000).for_each(|key| table.store(mix(key), Bounds::exactly(1), None, key % 500));
        assert_eq!([0, 49_999].map(|key| table.probe(mix(key)).bounds().value()), [Some(4), Some(1)]);
    }
}
