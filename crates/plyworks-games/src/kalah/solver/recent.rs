//! One thread's table of the bounds that it has lately proven near the endgame table.
//!
//! Nine nodes in ten lie there, and nearly all their transpositions are with nodes just searched. So a table that fits
//! the processor's cache finds them, without the wait for main memory. Keys are stored whole, as in the large table.

use plyworks_search::prefetch;

use super::table::{COUNT_BITS, KEY_BITS, Key, Secured};

const ADDRESS_BITS: u32 = 16;
const DATA_BITS: u32 = 2 * COUNT_BITS;
const _: () = assert!(KEY_BITS - ADDRESS_BITS + DATA_BITS <= u64::BITS);

/// A new entry always replaces the old.
pub(super) struct Recent(Box<[u64; 1 << ADDRESS_BITS]>);

impl Recent {
    pub fn new() -> Self {
        Self(vec![0; 1 << ADDRESS_BITS].try_into().expect("the length is right"))
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(&self.0[key.0 as usize % (1 << ADDRESS_BITS)]);
    }

    #[inline(always)]
    pub fn probe(&self, key: Key) -> Secured {
        let entry = self.0[key.0 as usize % (1 << ADDRESS_BITS)];
        Secured::unpack(std::hint::select_unpredictable(
            entry >> DATA_BITS == key.0 >> ADDRESS_BITS,
            entry,
            0,
        ))
    }

    /// Adds to what is known of a position.
    #[inline(always)]
    pub fn store(&mut self, key: Key, secured: Secured) {
        self.0[key.0 as usize % (1 << ADDRESS_BITS)] =
            key.0 >> ADDRESS_BITS << DATA_BITS | secured.packed_with(self.probe(key));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_add_up_and_belong_to_one_key_only() {
        let (mut recent, key) = (Recent::new(), Key::new(12_345));
        recent.store(key, Secured { own: 127, other: 0 });
        recent.store(key, Secured { own: 3, other: 126 });
        assert_eq!(recent.probe(key), Secured { own: 127, other: 126 });
        for bit in 0..KEY_BITS {
            assert_eq!(recent.probe(Key(key.0 ^ 1 << bit)), Secured::default());
        }
    }
}
