//! The transposition table that the engine's threads share without locks.
//!
//! An entry is two relaxed atomics: its data, and the key xor that data. If a race mixes the words of two
//! writes, the key no longer matches and the entry is a miss. A stored move is only a code, which the search
//! matches against the moves that it generates, so no collision can make it play an illegal move.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plyworks_core::{Error, Score};

use crate::{Words, prefetch};

/// Four entries fill a cache line.
const BUCKET_WORDS: usize = 8;
const GENERATIONS: u8 = 32;
/// When choosing an entry to replace, one search of age counts as this many plies of depth.
const AGE_IN_PLIES: i32 = 6;
/// A solved entry counts as only this deep. Most lie next to the end of the game, where they are cheap to find again.
const SOLVED_WORTH: i32 = 3;

/// Where the fields of an entry's data begin. The score takes the lowest 32 bits.
const MOVE_SHIFT: u32 = 32;
const DEPTH_SHIFT: u32 = 48;
const BOUND_SHIFT: u32 = 56;
const HAS_MOVE_SHIFT: u32 = 58;
const GENERATION_SHIFT: u32 = 59;

/// What a stored score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// Wins and losses are counted from the entry's own position.
    pub score: Score,
    pub bound: Bound,
    pub depth: u8,
    pub best: Option<u16>,
}

impl Entry {
    /// The depth of a score that rests on no estimate, and so holds at any depth.
    pub const SOLVED: u8 = u8::MAX;

    fn pack(self, generation: u8) -> u64 {
        u64::from(self.score.raw() as u32)
            | u64::from(self.best.unwrap_or(0)) << MOVE_SHIFT
            | u64::from(self.depth) << DEPTH_SHIFT
            | (self.bound as u64) << BOUND_SHIFT
            | u64::from(self.best.is_some()) << HAS_MOVE_SHIFT
            | u64::from(generation) << GENERATION_SHIFT
    }

    #[inline(always)]
    fn unpack(data: u64) -> Option<Self> {
        let bound = [None, Some(Bound::Lower), Some(Bound::Upper), Some(Bound::Exact)]
            [(data >> BOUND_SHIFT) as usize & 3]?;
        let best = (data >> HAS_MOVE_SHIFT & 1 == 1).then_some((data >> MOVE_SHIFT) as u16);
        Some(Self { score: Score::from_raw(data as i32), bound, depth: (data >> DEPTH_SHIFT) as u8, best })
    }
}

pub(super) struct Table {
    words: Words,
    generation: u8,
}

impl Table {
    pub fn new(bytes: usize) -> Result<Self, Error> {
        Ok(Self { words: Words::new(bytes.max(BUCKET_WORDS * 8))?, generation: 0 })
    }

    /// Begins a new search: what earlier ones stored is now the first to be replaced.
    pub fn age(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[[AtomicU64; 2]] {
        let (buckets, _) = self.words.as_chunks::<BUCKET_WORDS>();
        buckets[((u128::from(key) * buckets.len() as u128) >> 64) as usize].as_chunks().0
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.bucket(key)[0]);
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        self.bucket(key).iter().find_map(|[check, data]| {
            let data = data.load(Relaxed);
            if check.load(Relaxed) ^ data == key { Entry::unpack(data) } else { None }
        })
    }

    /// Replaces the position's own entry, or else the shallowest and oldest of its bucket.
    #[inline(always)]
    pub fn store(&self, key: u64, mut entry: Entry) {
        let bucket = self.bucket(key);
        let (mut victim, mut least) = (&bucket[0], i32::MAX);
        for slot @ [check, data] in bucket {
            let data = data.load(Relaxed);
            if check.load(Relaxed) ^ data == key {
                entry.best = entry.best.or(Entry::unpack(data).and_then(|old| old.best));
                victim = slot;
                break;
            }
            let age = self.generation.wrapping_sub((data >> GENERATION_SHIFT) as u8) % GENERATIONS;
            let depth = match (data >> DEPTH_SHIFT) as u8 {
                Entry::SOLVED => SOLVED_WORTH,
                depth => depth.into(),
            };
            let worth = if data == 0 { i32::MIN } else { depth - AGE_IN_PLIES * i32::from(age) };
            if worth < least {
                (victim, least) = (slot, worth);
            }
        }
        let data = entry.pack(self.generation);
        victim[0].store(key ^ data, Relaxed);
        victim[1].store(data, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use plyworks_core::mix;

    use super::*;

    fn entry_for(key: u64) -> Entry {
        let score = Score::from_raw(key as i32 >> 2);
        Entry { score, bound: Bound::Upper, depth: (key >> 40) as u8, best: Some((key >> 20) as u16) }
    }

    #[test]
    fn racing_threads_never_read_a_mixed_entry() {
        let table = Table::new(64).unwrap();
        std::thread::scope(|scope| {
            for thread in 0..4 {
                let table = &table;
                scope.spawn(move || {
                    let mut hits = 0;
                    for round in 0..200_000 {
                        let (stored, probed) = (mix((round + thread) % 7), mix(round % 5));
                        table.store(stored, entry_for(stored));
                        if let Some(entry) = table.probe(probed) {
                            assert_eq!(entry, entry_for(probed));
                            hits += 1;
                        }
                    }
                    assert!(hits > 0);
                });
            }
        });
    }

    #[test]
    fn an_empty_table_does_not_hold_the_key_zero() {
        assert_eq!(Table::new(64).unwrap().probe(0), None);
    }
}
