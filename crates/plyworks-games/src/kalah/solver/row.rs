//! One player's pits packed into an integer, so that sowing is an addition, all running totals are one
//! multiplication, and turning the board round costs nothing.

use std::fmt::Debug;
use std::ops::{Add, Sub};

pub(super) trait Row:
    Copy + Eq + Debug + Default + Add<Output = Self> + Sub<Output = Self> + Send + Sync + 'static
{
    /// The most pits. Loops run over this many, so that they unroll; the lanes beyond the board stay empty.
    const LANES: usize;

    /// The row with `count` stones in `pit` and no others.
    fn single(pit: usize, count: u32) -> Self;
    fn get(self, pit: usize) -> u32;
    /// The row whose each lane is the sum of this one's lanes up to it.
    fn running_totals(self) -> Self;
    /// One bit for each pit that holds stones.
    fn occupied(self) -> u32;

    fn from_counts(counts: impl IntoIterator<Item = u32>) -> Self {
        counts
            .into_iter()
            .take(Self::LANES)
            .enumerate()
            .fold(Self::default(), |row, (pit, count)| row + Self::single(pit, count))
    }

    #[inline(always)]
    fn sum(self) -> u32 {
        self.running_totals().get(Self::LANES - 1)
    }
}

/// Up to `PITS` pits of a byte each; `PITS` is at most 8, which makes at most 192 stones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bytes<const PITS: usize>(u64);

/// Up to 12 pits of 10 bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Long(u128);

impl<const PITS: usize> Row for Bytes<PITS> {
    const LANES: usize = PITS;

    #[inline(always)]
    fn single(pit: usize, count: u32) -> Self {
        Self(u64::from(count) << (8 * pit))
    }

    #[inline(always)]
    fn get(self, pit: usize) -> u32 {
        u32::from((self.0 >> (8 * pit)) as u8)
    }

    #[inline(always)]
    fn running_totals(self) -> Self {
        Self(self.0.wrapping_mul(u64::MAX / 0xFF))
    }

    #[inline(always)]
    fn occupied(self) -> u32 {
        // The top bit of each byte is set if any of its bits is, and one multiplication gathers those.
        let low = u64::MAX / 0xFF * 0x7F;
        let tops = (((self.0 & low) + low) | self.0) & !low;
        (tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
    }
}

impl Row for Long {
    const LANES: usize = 12;

    #[inline(always)]
    fn single(pit: usize, count: u32) -> Self {
        Self(u128::from(count) << (10 * pit))
    }

    #[inline(always)]
    fn get(self, pit: usize) -> u32 {
        (self.0 >> (10 * pit)) as u32 % 512
    }

    #[inline(always)]
    fn running_totals(self) -> Self {
        Self(self.0.wrapping_mul(((1 << 120) - 1) / 1023))
    }

    #[inline(always)]
    fn occupied(self) -> u32 {
        (0..Self::LANES).fold(0, |bits, pit| bits | u32::from(self.get(pit) != 0) << pit)
    }
}

/// Lane-wise, as long as every lane of the final result is in range.
macro_rules! arithmetic {
    ($([$($generics:tt)*] $row:ty),*) => {$(
        impl<$($generics)*> Add for $row {
            type Output = Self;

            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self(self.0.wrapping_add(other.0))
            }
        }

        impl<$($generics)*> Sub for $row {
            type Output = Self;

            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self(self.0.wrapping_sub(other.0))
            }
        }
    )*};
}

arithmetic!([const PITS: usize] Bytes<PITS>, [] Long);
