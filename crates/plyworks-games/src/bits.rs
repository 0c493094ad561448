//! Sets held as the bits of a word.

use plyworks_core::Rng;

/// The places of the set bits, from the lowest.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// As [`ones`], for a board of up to 128 cells.
#[inline(always)]
pub(crate) fn cells(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize % 128);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// The set of these cells.
#[inline(always)]
pub(crate) fn set_of(cells: impl IntoIterator<Item = usize>) -> u128 {
    cells.into_iter().fold(0, |set, cell| set | 1 << cell)
}

/// For each byte, the places of its set bits.
static PLACES: [[u8; 8]; 256] = {
    let mut places = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, place) = (index / 8, index % 8);
        if byte >> place & 1 == 1 {
            places[byte][(byte & ((1 << place) - 1)).count_ones() as usize] = place as u8;
        }
        index += 1;
    }
    places
};

/// The places of the set bits of `byte`, followed by zeros.
#[inline(always)]
pub(crate) fn places(byte: u8) -> &'static [u8; 8] {
    &PLACES[usize::from(byte)]
}

/// A multiple of every count from 1 to 6.
const DRAWS: usize = 60;

/// As [`random_one`] among the lowest six bits. The draw does not wait for `bits`, so a playout's moves overlap.
#[inline(always)]
pub(crate) fn random_of_six(bits: u8, rng: &mut Rng) -> usize {
    static PICKS: [[u8; 64]; DRAWS] = {
        let mut picks = [[0; 64]; DRAWS];
        let mut index = 0;
        while index < 64 * DRAWS {
            let (draw, bits) = (index / 64, index % 64);
            picks[draw][bits] = PLACES[bits][draw * bits.count_ones() as usize / DRAWS];
            index += 1;
        }
        picks
    };
    PICKS[rng.below(DRAWS)][usize::from(bits % 64)].into()
}

/// The place of one of the set bits, each as likely as any other. It needs no loop to be mispredicted.
#[inline(always)]
pub(crate) fn random_one(bits: u16, rng: &mut Rng) -> usize {
    let nth = rng.below(bits.count_ones() as usize);
    let [low, high] = bits.to_le_bytes();
    match nth.checked_sub(low.count_ones() as usize).filter(|_| high != 0) {
        None => PLACES[usize::from(low)][nth % 8].into(),
        Some(nth) => 8 + usize::from(PLACES[usize::from(high)][nth % 8]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_random_bit_is_the_one_that_counting_would_find() {
        for bits in 1..=u16::MAX {
            let nth = Rng::new(bits.into()).below(bits.count_ones() as usize);
            assert_eq!(Some(random_one(bits, &mut Rng::new(bits.into()))), ones(bits.into()).nth(nth));
            assert!(
                bits >= 64
                    || Some(random_of_six(bits as u8, &mut Rng::new(bits.into())))
                        == ones(bits.into()).nth(nth)
            );
        }
    }
}
