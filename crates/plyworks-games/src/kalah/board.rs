//! The board as one vector of counts, so that a sowing of any length is a single addition.
//!
//! Each player has half of the lanes: the pits from the first lane up, and the store in the last. The methods
//! work lane by lane and are inlined into searches that are compiled once for each instruction set, where they
//! become SSE2, AVX2 or NEON instructions.

use std::fmt::Debug;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u16x32};
use plyworks_core::{Player, mix};

pub(super) trait Board: Copy + Eq + Debug + Send + Sync + 'static {
    /// The lanes of one player.
    const HALF: usize;
    const MOST_PITS: usize = Self::HALF - 1;
    /// Whether it plays the pie rule and the majority ending. Only the wide board does, so that the usual games never
    /// test for them.
    const VARIANTS: bool = Self::HALF > 8;

    /// The board with `count(lane)` in each lane. Counts wrap, so a negative one subtracts when added.
    fn from_fn(count: impl Fn(usize) -> i32) -> Self;
    fn get(&self, lane: usize) -> u32;
    fn plus(&self, other: &Self) -> Self;
    /// Adds `factor` times `other`.
    fn plus_times(&self, other: &Self, factor: u32) -> Self;
    /// One bit for each lane that is empty.
    fn empty_lanes(&self) -> u32;

    /// The stones in the pits of `player`.
    fn row_sum(&self, player: Player) -> u32;
    fn hash(&self, salt: u64) -> u64;

    #[inline(always)]
    fn pit_lane(player: Player, pit: usize) -> usize {
        player.index() * Self::HALF + pit
    }

    #[inline(always)]
    fn store_lane(player: Player) -> usize {
        Self::pit_lane(player, Self::HALF - 1)
    }

    #[inline(always)]
    fn pit(&self, player: Player, pit: usize) -> u32 {
        self.get(Self::pit_lane(player, pit))
    }

    #[inline(always)]
    fn store(&self, player: Player) -> u32 {
        self.get(Self::store_lane(player))
    }
}

/// The methods that are the same for any lane type.
macro_rules! lanewise {
    ($lane:ty) => {
        #[inline(always)]
        fn from_fn(count: impl Fn(usize) -> i32) -> Self {
            Self(std::array::from_fn(|lane| count(lane) as $lane))
        }

        #[inline(always)]
        fn get(&self, lane: usize) -> u32 {
            self.0[lane % (2 * Self::HALF)].into()
        }

        #[inline(always)]
        fn plus(&self, other: &Self) -> Self {
            self.plus_times(other, 1)
        }

        #[inline(always)]
        fn plus_times(&self, other: &Self, factor: u32) -> Self {
            let mut sum = self.0;
            for lane in 0..2 * Self::HALF {
                sum[lane] = sum[lane].wrapping_add(other.0[lane].wrapping_mul(factor as $lane));
            }
            Self(sum)
        }
    };
}

/// Up to 7 pits a side, and so at most 168 stones: 128 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Narrow([u8; 16]);

const BYTE_ONES: u64 = u64::MAX / 0xFF;

impl Narrow {
    #[inline(always)]
    fn half(&self, player: Player) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[player.index() % 2])
    }

    #[inline(always)]
    fn row(&self, player: Player) -> u64 {
        self.half(player) & (u64::MAX >> 8)
    }
}

impl Board for Narrow {
    const HALF: usize = 8;

    lanewise!(u8);

    #[inline(always)]
    fn empty_lanes(&self) -> u32 {
        dispatch!(Level::baseline(), simd => u8x16::from_slice(simd, &self.0).simd_eq(0).to_bitmask()) as u32
    }

    #[inline(always)]
    fn row_sum(&self, player: Player) -> u32 {
        (self.row(player).wrapping_mul(BYTE_ONES) >> 56) as u32
    }

    #[inline(always)]
    fn hash(&self, salt: u64) -> u64 {
        mix(mix(self.half(Player::FIRST)).wrapping_add(salt << 60) ^ self.half(Player::SECOND))
    }
}

/// Any size. The 288 stones of the largest board overflow a byte, so lanes have 16 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wide([u16; 32]);

impl Wide {
    #[inline(always)]
    fn half(&self, player: Player) -> &[u16; 16] {
        &self.0.as_chunks().0[player.index() % 2]
    }
}

impl Board for Wide {
    const HALF: usize = 16;

    lanewise!(u16);

    #[inline(always)]
    fn empty_lanes(&self) -> u32 {
        dispatch!(Level::baseline(), simd => u16x32::from_slice(simd, &self.0).simd_eq(0).to_bitmask()) as u32
    }

    #[inline(always)]
    fn row_sum(&self, player: Player) -> u32 {
        u32::from(self.half(player).iter().fold(0_u16, |sum, &count| sum.wrapping_add(count)))
            - self.store(player)
    }

    #[inline(always)]
    fn hash(&self, salt: u64) -> u64 {
        const FACTORS: [u64; 8] = [mix(1), mix(2), mix(3), mix(4), mix(5), mix(6), mix(7), mix(8)];
        let mut sum = salt;
        for (lanes, factor) in self.0.as_chunks::<4>().0.iter().zip(FACTORS) {
            let word = lanes.iter().rev().fold(0, |word, &count| word << 16 | u64::from(count));
            let product = u128::from(word) * u128::from(factor | 1);
            sum = sum.wrapping_add(product as u64 ^ (product >> 64) as u64);
        }
        mix(sum)
    }
}
