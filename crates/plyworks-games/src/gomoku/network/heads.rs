//! From the features of the points to the value of the position and the policy over its moves.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};
use plyworks_core::dot;

use super::accumulator::{Accumulator, MIX_SHIFT};
use super::weights::{CHANNELS, FIRST, SECOND};
use crate::gomoku::board::Point;

/// The board for which the first layer's bias holds as it is.
pub const USUAL_SIZE: i32 = 15;
/// Hidden units run from 0 to this, in parts of 256.
pub const LARGEST_UNIT: i16 = 8192;

/// The shifts that bring each layer's sums to the scale of its outputs.
pub const FIRST_SHIFT: u32 = 12;
pub const SECOND_SHIFT: u32 = 10;
pub const VALUE_SHIFT: u32 = 8;
pub const GATE_SHIFT: u32 = 13;
pub const VOTE_SHIFT: u32 = 8;
pub const LOGIT_SHIFT: u32 = 7;

/// The second hidden layer, from which both heads start.
#[derive(Clone, Copy)]
pub struct Summary([i16; SECOND]);

#[inline(always)]
fn rectify<const UNITS: usize>(units: &mut [i16; UNITS]) {
    for unit in units {
        *unit = (*unit).clamp(0, LARGEST_UNIT);
    }
}

impl Summary {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, accumulator: &Accumulator) -> Self {
        let (weights, wider) = (&*accumulator.weights, accumulator.size() as i32 - USUAL_SIZE);
        let mut bias: [i32; FIRST] = weights.first.bias;
        for (bias, growth) in bias.iter_mut().zip(&weights.growth) {
            *bias = bias.wrapping_add(growth.wrapping_mul(wider));
        }
        let mut first = weights.first.apply(simd, &accumulator.pooled(simd), &bias, FIRST_SHIFT);
        rectify(&mut first);
        let mut second = weights.second.apply(simd, &first, &weights.second.bias, SECOND_SHIFT);
        rectify(&mut second);
        Self(second)
    }

    /// The logit of the mover's chance to win, in parts of 1024.
    #[inline(always)]
    pub fn value(&self, accumulator: &Accumulator) -> i32 {
        dot(&self.0, &accumulator.weights.value).wrapping_add(accumulator.weights.value_bias) >> VALUE_SHIFT
    }

    /// Gives each move its logit, in parts of 256. The position as a whole says which features of a point count.
    #[inline(always)]
    pub fn rank<S: Simd>(&self, simd: S, accumulator: &Accumulator, moves: &mut [(i32, Point)]) {
        let (weights, zero) = (&*accumulator.weights, i16x32::splat(simd, 0));
        let gates = weights.gates.apply(simd, &self.0, &weights.gates.bias, GATE_SHIFT);
        let votes = weights.votes.apply(simd, &self.0, &weights.votes.bias, VOTE_SHIFT);
        for (logit, point) in moves {
            let ((sums, mixes), mut total) = (accumulator.features(*point), i32x16::splat(simd, 0));
            for (start, features, shift) in [(0, &sums[..], 0), (CHANNELS, &mixes[..], MIX_SHIFT)] {
                let weights = gates[start..].as_chunks().0.iter().zip(votes[start..].as_chunks().0);
                for (features, (gates, votes)) in features.as_chunks().0.iter().zip(weights) {
                    let gated = (i16x32::load_array_ref(simd, features) >> shift)
                        + i16x32::load_array_ref(simd, gates);
                    total += gated.max(zero).pairwise_dot_product(i16x32::load_array_ref(simd, votes));
                }
            }
            *logit = total.reduce_sum() >> LOGIT_SHIFT;
        }
    }
}
