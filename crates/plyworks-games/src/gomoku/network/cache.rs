//! What the network has said of recent positions. Iterative deepening meets most positions many times.

use plyworks_core::Coverage;
use plyworks_search::prefetch;

use crate::gomoku::board::{POINTS, Point};

/// As many as fill an entry's cache line.
pub const MOST_MOVES: usize = 26;
/// A move's lag behind the likeliest is kept in steps of this, in the bits that its point leaves free.
const LAG_STEP: i32 = 26;
pub(super) const LARGEST_LAG: i32 = LAG_STEP * (u16::MAX as usize / POINTS) as i32;
const ENTRIES: usize = 1 << 16;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Entry {
    pub key: u64,
    pub value: i16,
    /// 0 until the policy has been asked for.
    count: u8,
    complete: bool,
    moves: [u16; MOST_MOVES],
}

const _: () = assert!(size_of::<Entry>() == 64);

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
}

/// It starts small, so that a short search pays for little.
#[derive(Clone)]
pub(super) struct Cache {
    entries: Vec<Entry>,
    misses: usize,
}

impl Cache {
    pub fn new() -> Self {
        Self { entries: Self::vacant(ENTRIES >> 6), misses: 0 }
    }

    /// No entry starts with a key that could lead to it.
    fn vacant(count: usize) -> Vec<Entry> {
        (0..count as u64).map(|place| Entry::new(!place, 0)).collect()
    }

    #[inline(always)]
    fn place(&self, key: u64) -> usize {
        key as usize & (self.entries.len() - 1)
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.entries[self.place(key)]);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<&Entry> {
        Some(&self.entries[self.place(key)]).filter(|entry| entry.key == key)
    }

    #[inline(always)]
    pub fn insert(&mut self, entry: Entry) {
        self.misses += 1;
        if self.misses > self.entries.len() && self.entries.len() < ENTRIES {
            self.entries = Self::vacant(8 * self.entries.len());
        }
        let place = self.place(entry.key);
        self.entries[place] = entry;
    }
}
