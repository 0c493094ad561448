//! What the network has said of recent positions. Iterative deepening meets most positions many times.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use plyworks_core::{Coverage, Error};
use plyworks_search::{Words, prefetch};

use crate::gomoku::board::{POINTS, Point};

/// As many as fill an entry's cache line.
pub const MOST_MOVES: usize = 26;
/// A move's lag behind the likeliest is kept in steps of this, in the bits that its point leaves free.
const LAG_STEP: i32 = 26;
pub(super) const LARGEST_LAG: i32 = LAG_STEP * (u16::MAX as usize / POINTS) as i32;
/// The words of a cache line, and the 16-bit fields of a word.
const WORDS: usize = 8;
const FIELDS: usize = 4;
/// A cache grows by this factor whenever it has taken as many entries as it holds.
const GROWTH: usize = 4;
const FIRST_BYTES: usize = 64 << 10;
const MOST_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry {
    pub key: u64,
    pub value: i16,
    /// 0 until the policy has been asked for.
    count: u8,
    complete: bool,
    moves: [u16; MOST_MOVES],
}

impl Entry {
    #[inline(always)]
    pub fn new(key: u64, value: i16) -> Self {
        Self { key, value, ..Self::default() }
    }

    #[inline(always)]
    pub fn has_moves(&self) -> bool {
        self.count > 0
    }

    /// Keeps up to [`MOST_MOVES`], whose ranks are 0 at most.
    #[inline(always)]
    pub fn keep_moves(&mut self, moves: &[(i32, Point)], coverage: Coverage) {
        (self.count, self.complete) = (moves.len() as u8, coverage == Coverage::Complete);
        for (kept, &(rank, point)) in self.moves.iter_mut().zip(moves) {
            *kept = ((-rank).min(LARGEST_LAG) / LAG_STEP) as u16 * POINTS as u16 + point.0;
        }
    }

    #[inline(always)]
    pub fn add_moves(&self, out: &mut Vec<(i32, Point)>) -> Coverage {
        let unpack = |&kept: &u16| (-i32::from(kept / POINTS as u16) * LAG_STEP, Point(kept % POINTS as u16));
        out.extend(self.moves[..usize::from(self.count)].iter().map(unpack));
        if self.complete { Coverage::Complete } else { Coverage::Partial }
    }

    /// The first word is the key xor all the others. So if a race mixes the words of two entries, neither is found. It
    /// is inverted, since the empty board's key may be 0, which is what a vacant slot holds.
    #[inline(always)]
    fn pack(&self) -> [u64; WORDS] {
        let mut fields = [0; FIELDS * (WORDS - 1)];
        fields[..2]
            .copy_from_slice(&[self.value as u16, u16::from_le_bytes([self.count, self.complete.into()])]);
        fields[2..].copy_from_slice(&self.moves);
        let mut words = [!self.key; WORDS];
        for (index, fields) in (1..).zip(fields.as_chunks::<FIELDS>().0) {
            words[index] = fields.iter().rfold(0, |word, &field| word << u16::BITS | u64::from(field));
            words[0] ^= words[index];
        }
        words
    }

    #[inline(always)]
    fn unpack(words: [u64; WORDS]) -> Self {
        let field =
            |index: usize| (words[1 + index / FIELDS] >> ((index % FIELDS) as u32 * u16::BITS)) as u16;
        let [count, complete] = field(1).to_le_bytes();
        Self {
            key: !words.iter().fold(0, |key, word| key ^ word),
            value: field(0) as i16,
            count,
            complete: complete != 0,
            moves: std::array::from_fn(|index| field(2 + index)),
        }
    }
}

/// A cache and its clones, which serve an engine's threads, share their entries without locks. It starts small, so that
/// a short search pays for little.
#[derive(Clone)]
pub(super) struct Cache {
    table: Arc<Words>,
    /// The largest table that any clone has made.
    largest: Arc<Mutex<Arc<Words>>>,
    /// Since the last attempt to grow.
    misses: usize,
}

impl Cache {
    pub fn new() -> Result<Self, Error> {
        let table = Arc::new(Words::new(FIRST_BYTES)?);
        Ok(Self { largest: Arc::new(Mutex::new(table.clone())), table, misses: 0 })
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> &[AtomicU64; WORDS] {
        let (slots, _) = self.table.as_chunks();
        &slots[key as usize & (slots.len() - 1)]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.slot(key));
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Entry> {
        Some(Entry::unpack(self.slot(key).each_ref().map(|word| word.load(Relaxed))))
            .filter(|entry| entry.key == key)
    }

    #[inline(always)]
    pub fn insert(&mut self, entry: Entry) {
        self.misses += 1;
        if self.misses > self.table.len() / WORDS {
            self.grow();
        }
        self.slot(entry.key).iter().zip(entry.pack()).for_each(|(slot, word)| slot.store(word, Relaxed));
    }

    /// A table that the system refuses is merely missed.
    #[cold]
    fn grow(&mut self) {
        let mut largest = self.largest.lock().unwrap_or_else(PoisonError::into_inner);
        let bytes = GROWTH * size_of_val(&self.table[..]);
        if Arc::ptr_eq(&largest, &self.table)
            && bytes <= MOST_BYTES
            && let Ok(table) = Words::new(bytes)
        {
            *largest = Arc::new(table);
        }
        (self.table, self.misses) = (largest.clone(), 0);
    }
}

#[cfg(test)]
mod tests {
    use plyworks_core::mix;

    use super::*;

    fn entry_for(key: u64) -> Entry {
        let mut entry = Entry::new(key, (key >> 20) as i16);
        let mv = |bits: u64| (-((bits % 4000) as i32), Point((bits >> 32) as u16 % POINTS as u16));
        let moves = Vec::from_iter((0..key % (MOST_MOVES as u64 + 1)).map(|index| mv(mix(key ^ index))));
        entry.keep_moves(&moves, [Coverage::Partial, Coverage::Complete][(key >> 63) as usize]);
        entry
    }

    #[test]
    fn clones_share_whole_entries_however_far_the_cache_grows() {
        let mut cache = Cache::new().unwrap();
        let mut clone = cache.clone();
        assert_eq!(cache.get(0), None);
        for key in (0..2 * MOST_BYTES as u64 / 64).map(mix) {
            cache.insert(Entry::new(key, 0));
        }
        assert_eq!(size_of_val(&cache.table[..]), MOST_BYTES);
        clone.grow();
        for key in (0..1000).map(mix) {
            clone.insert(entry_for(key));
            assert_eq!(cache.get(key), Some(entry_for(key)));
        }
    }

    #[test]
    fn the_words_of_two_entries_make_neither() {
        let entries = (0..500).map(|seed| [2 * seed, 2 * seed + 1].map(|seed| entry_for(mix(seed))));
        for (seed, [old, new]) in entries.enumerate() {
            let mut words = old.pack();
            let written = ..1 + seed % (WORDS - 1);
            words[written].copy_from_slice(&new.pack()[written]);
            let found = Entry::unpack(words);
            assert!([old, new].iter().all(|entry| found.key != entry.key || found == *entry));
        }
    }
}
