//! The solver's transposition table: proven bounds under exact keys, one atomic word each.
//!
//! A position's number is scrambled one to one. The low bits choose a bucket and all the others are stored,
//! so an entry can belong to no other position; and since it is a single word, no race can tear it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plyworks_core::Error;
use plyworks_search::Words;

const WAYS: usize = 4;
const BUCKET_BYTES: usize = WAYS * size_of::<u64>();
/// The bits of a key that even the smallest table keeps in the bucket's address.
const ADDRESS_BITS: u32 = 14;
/// From the lowest bit, an entry holds two counts, the work that they took, and the rest of the key.
pub(super) const COUNT_BITS: u32 = 7;
const WORK_BITS: u32 = 5;
const DATA_BITS: u32 = 2 * COUNT_BITS + WORK_BITS;

pub(super) const KEY_BITS: u32 = u64::BITS - DATA_BITS + ADDRESS_BITS;
pub(super) const MOST_STONES: u32 = (1 << COUNT_BITS) - 1;
pub(super) const SMALLEST_BYTES: usize = BUCKET_BYTES << ADDRESS_BITS;

/// A scrambled position number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Key(pub u64);

impl Key {
    #[inline(always)]
    pub fn new(number: u64) -> Self {
        // Multiplying by an odd number and folding the top half down can both be undone.
        let product =
            number.wrapping_mul(0x9E37_79B9_7F4A_7C15 >> (u64::BITS - KEY_BITS) | 1) % (1 << KEY_BITS);
        Self(product ^ product >> KEY_BITS.div_ceil(2))
    }

    #[inline(always)]
    fn tag(self) -> u64 {
        self.0 >> ADDRESS_BITS
    }
}

/// How many of the stones in play each player has been proven to win. The default says nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Secured {
    pub own: i32,
    pub other: i32,
}

impl Secured {
    #[inline(always)]
    pub fn unpack(entry: u64) -> Self {
        Self {
            own: entry as i32 & MOST_STONES as i32,
            other: (entry >> COUNT_BITS) as i32 & MOST_STONES as i32,
        }
    }

    /// The lowest bits of an entry that knows both this and `known`.
    #[inline(always)]
    pub fn packed_with(self, known: Self) -> u64 {
        (self.own.max(known.own) | self.other.max(known.other) << COUNT_BITS) as u64
    }
}

/// The binary logarithm of the nodes that an entry took to prove, plus one.
#[inline(always)]
fn work_of(entry: u64) -> u64 {
    (entry >> (2 * COUNT_BITS)) % (1 << WORK_BITS)
}

pub(super) struct Table {
    words: Words,
    /// A power of two.
    buckets: usize,
    most_buckets: usize,
}

impl Table {
    /// A table of the smallest size that can grow to `bytes`, a power of two.
    pub fn new(bytes: usize) -> Result<Self, Error> {
        let most_buckets = bytes.max(SMALLEST_BYTES) / BUCKET_BYTES;
        Ok(Self { words: Words::new(SMALLEST_BYTES)?, buckets: 1 << ADDRESS_BITS, most_buckets })
    }

    /// Moves to a table with room for `entries`, or to the largest that its limit and the system allow.
    pub fn grow(&mut self, entries: u64) {
        let wanted = ((entries / WAYS as u64).min(self.most_buckets as u64) as usize).next_power_of_two();
        if wanted <= self.buckets {
            return;
        }
        let Ok(words) = Words::new(wanted * BUCKET_BYTES) else {
            self.most_buckets = wanted / 2;
            return self.grow(entries);
        };
        let old = std::mem::replace(&mut self.words, words);
        self.buckets = wanted;
        // Each new bucket draws on one old bucket only, so an entry can keep its way.
        for (place, word) in old.iter().enumerate() {
            let entry = word.load(Relaxed);
            if entry != 0 {
                self.bucket(Self::key_of(place, entry))[place % WAYS].store(entry, Relaxed);
            }
        }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn bytes(&self) -> usize {
        self.buckets * BUCKET_BYTES
    }

    fn key_of(place: usize, entry: u64) -> Key {
        Key((entry >> DATA_BITS << ADDRESS_BITS) | ((place / WAYS) as u64 % (1 << ADDRESS_BITS)))
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &[AtomicU64; WAYS] {
        &self.words.as_chunks().0[key.0 as usize & (self.buckets - 1)]
    }

    /// What to prefetch before a probe.
    #[inline(always)]
    pub fn home(&self, key: Key) -> &AtomicU64 {
        &self.bucket(key)[0]
    }

    #[inline(always)]
    pub fn probe(&self, key: Key) -> Secured {
        let entries = self.bucket(key).iter().map(|word| word.load(Relaxed));
        let matching = |found, entry: u64| {
            std::hint::select_unpredictable(entry >> DATA_BITS == key.tag(), entry, found)
        };
        Secured::unpack(entries.rev().fold(0, matching))
    }

    /// Adds to what is known of a position, in place of the entry of its bucket that was the least work.
    #[inline(always)]
    pub fn store(&self, key: Key, secured: Secured, nodes: u64) {
        let bucket = self.bucket(key);
        // The position's own entry ranks below all others; the way is kept in the lowest bits.
        let (mut least, mut old) = (u64::MAX, 0);
        for (way, word) in bucket.iter().enumerate() {
            let entry = word.load(Relaxed);
            let same = entry >> DATA_BITS == key.tag();
            old = std::hint::select_unpredictable(same, entry, old);
            least = least
                .min(std::hint::select_unpredictable(same, 0, work_of(entry) + 1) * WAYS as u64 + way as u64);
        }
        let work = u64::from((nodes | 1).ilog2() + 1).max(work_of(old)).min((1 << WORK_BITS) - 1);
        let counts = secured.packed_with(Secured::unpack(old));
        bucket[least as usize % WAYS]
            .store(key.tag() << DATA_BITS | work << (2 * COUNT_BITS) | counts, Relaxed);
    }

    /// Each entry with its key and the nodes that it took, rounded down to a power of two.
    pub fn entries(&self) -> impl Iterator<Item = (Key, Secured, u64)> {
        let words = self.words.iter().map(|word| word.load(Relaxed));
        let used = words.enumerate().filter(|&(_, entry)| entry != 0);
        used.map(|(place, entry)| {
            (Self::key_of(place, entry), Secured::unpack(entry), 1 << (work_of(entry) - 1))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn secured(number: u64) -> Secured {
        Secured { own: (number % 127) as i32 + 1, other: (number % 101) as i32 }
    }

    #[test]
    fn growing_keeps_every_entry() {
        let mut table = Table::new(8 * SMALLEST_BYTES).unwrap();
        (0..100_000).for_each(|number| table.store(Key::new(number), secured(number), number));
        let held = |table: &Table| {
            (0..100_000).filter(|&number| table.probe(Key::new(number)) == secured(number)).count()
        };
        let before = held(&table);
        table.grow(u64::MAX);
        assert!(before > 50_000);
        assert_eq!(
            (held(&table), table.entries().count(), table.buckets),
            (before, before, 8 << ADDRESS_BITS)
        );
    }

    #[test]
    fn it_reserves_only_what_it_has_grown_to() {
        let mut table = Table::new(1 << 30).unwrap();
        assert_eq!(size_of_val(&table.words[..]), SMALLEST_BYTES);
        table.grow(1 << 18);
        assert_eq!(table.words.len(), 1 << 18);
    }

    #[test]
    fn numbers_that_differ_in_any_one_bit_never_share_an_entry() {
        let table = Table::new(0).unwrap();
        table.store(Key::new(12_345), secured(1), 1);
        assert_eq!(table.probe(Key::new(12_345)), secured(1));
        for bit in 0..KEY_BITS {
            assert_eq!(table.probe(Key::new(12_345 ^ 1 << bit)), Secured::default());
        }
    }
}
