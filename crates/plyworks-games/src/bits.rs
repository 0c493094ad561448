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
        }
    }
}
