//! Seeded randomness. Ranges and shuffles are computed here, so that a seed means the same in every release.

use rand_chacha::ChaCha12Rng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

/// Scrambles a word, one to one (the SplitMix64 finaliser). Good for position keys.
#[inline(always)]
pub const fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ (word >> 31)
}

/// Maps a random word onto `0..count`. The bias, at most `count` in 2^64, is beyond measuring.
#[inline(always)]
fn scale(word: u64, count: usize) -> usize {
    ((u128::from(word) * count as u128) >> 64) as usize
}

/// The fast generator that agents use.
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// A generator that always gives the same numbers for the same seed.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A random word.
    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..count`.
    #[inline(always)]
    pub fn below(&mut self, count: usize) -> usize {
        scale(self.word(), count)
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// The referee's dice. They come from a cipher, so neither past rolls nor the seeds that
/// [`derive_seed`] hands to agents tell anything about the next roll.
#[derive(Clone, Debug)]
pub struct Dice(ChaCha12Rng);

impl Dice {
    /// The dice of the game with this seed.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha12Rng::seed_from_u64(seed))
    }

    /// A number in `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        scale(self.0.next_u64(), count)
    }
}

/// A seed for the `index`th user of chance in a game, unrelated to the others and to the [`Dice`].
pub fn derive_seed(seed: u64, index: u32) -> u64 {
    let mut cipher = ChaCha12Rng::seed_from_u64(seed);
    cipher.set_stream(u64::from(index) + 1);
    cipher.next_u64()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_keeps_its_meaning() {
        let mut items = [0, 1, 2, 3, 4, 5];
        Rng::new(1).shuffle(&mut items);
        let mut dice = Dice::new(1);
        let rolls = [(); 6].map(|()| dice.below(6));
        assert_eq!(
            (items, rolls, derive_seed(1, 0)),
            ([1, 5, 2, 0, 3, 4], [5, 4, 2, 1, 1, 5], 3_442_671_546_468_480_535)
        );
    }

    #[test]
    fn dice_are_fair() {
        let mut dice = Dice::new(2);
        let mut counts = [0; 6];
        (0..60_000).for_each(|_| counts[dice.below(6)] += 1);
        assert!(counts.iter().all(|count| (9_600..10_400).contains(count)), "{counts:?}");
    }
}
