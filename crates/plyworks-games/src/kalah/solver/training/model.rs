//! The network in floating point, and its optimiser (Adam).

use fearless_simd::Simd;
use plyworks_core::Rng;
use plyworks_search::vectorized;

use super::Pits;
use crate::kalah::solver::network::{HIDDEN, Layout, ONE};
use crate::kalah::solver::position::Position;
use crate::kalah::solver::row::Row;
use crate::kalah::sowing::Capture;

/// The weight of an error in the cost, against one in the chance.
const COST_SHARE: f32 = 0.25;

type Vector = [f32; HIDDEN];

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub position: Position<Pits>,
    pub need: i32,
    pub capture: Capture,
    /// That the mover meets the need.
    pub chance: f32,
    /// The natural logarithm of the nodes.
    pub cost: f32,
}

/// Each of its lists is in the order of the file.
pub(super) struct Model {
    layout: Layout,
    weights: Vec<Vector>,
    gradient: Vec<Vector>,
    momentum: Vec<Vector>,
    variance: Vec<Vector>,
}

#[inline(always)]
fn add(sum: &mut Vector, term: &Vector, factor: f32) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += term * factor);
}

/// Summed in a fixed order that vectorises.
#[inline(always)]
fn dot(a: &Vector, b: &Vector) -> f32 {
    let mut lanes = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        (0..8).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    lanes.iter().sum()
}

impl Model {
    pub fn new(layout: Layout, rng: &mut Rng) -> Self {
        let rows = layout.outputs() + 2;
        let weights =
            (0..rows).map(|_| std::array::from_fn(|_| (rng.below(2001) as f32 - 1000.0) * 1e-4)).collect();
        let zeros = vec![[0.0; HIDDEN]; rows];
        Self {
            layout,
            weights,
            gradient: zeros.clone(),
            momentum: zeros,
            variance: vec![[1.0; HIDDEN]; rows],
        }
    }

    /// The file, with each weight rounded to a multiple of `grain`.
    pub fn encode(&self, grain: i16) -> Vec<u8> {
        let weights = self.weights.iter().flatten().map(|weight| {
            (((weight * ONE as f32).round() as i16 + grain / 2).div_euclid(grain) * grain).to_le_bytes()
        });
        [0, 1].into_iter().flat_map(|half| weights.clone().map(move |bytes| bytes[half])).collect()
    }

    /// One step towards `batch`. Adds its squared errors from before the step to `losses`.
    #[inline(always)]
    pub fn learn<S: Simd>(&mut self, simd: S, batch: &[Sample], rate: f32, losses: &mut [f32; 2]) {
        vectorized!(simd, {
            let (layout, outputs) = (self.layout, self.layout.outputs());
            let mut rows = Vec::new();
            for sample in batch {
                let Position { own, other } = sample.position;
                rows.clear();
                rows.extend([
                    layout.margin(sample.position.stones() as i32, sample.need),
                    layout.rule(sample.capture),
                ]);
                (0..layout.pits).for_each(|pit| {
                    rows.extend([layout.count(0, pit, own.get(pit)), layout.count(1, pit, other.get(pit))])
                });
                let mut hidden = [0.0; HIDDEN];
                for &row in &rows {
                    add(&mut hidden, &self.weights[row], 1.0);
                }
                hidden.iter_mut().for_each(|unit| *unit = unit.max(0.0));
                let chance = 1.0 / (1.0 + (-dot(&hidden, &self.weights[outputs]).clamp(-30.0, 30.0)).exp());
                let errors = [chance - sample.chance, dot(&hidden, &self.weights[outputs + 1]) - sample.cost];
                let mut back = [0.0; HIDDEN];
                for (output, error) in errors.into_iter().enumerate() {
                    losses[output] += error * error;
                    let error = error * [1.0, COST_SHARE][output];
                    add(&mut back, &self.weights[outputs + output], error);
                    add(&mut self.gradient[outputs + output], &hidden, error);
                }
                back.iter_mut()
                    .zip(&hidden)
                    .for_each(|(back, &unit)| *back = if unit > 0.0 { *back } else { 0.0 });
                for &row in &rows {
                    add(&mut self.gradient[row], &back, 1.0);
                }
            }
            // Held to this, the rows of one position together cannot overflow 16 bits.
            let limit = f32::from(i16::MAX - 100) / ONE as f32 / rows.len() as f32;
            for row in 0..self.weights.len() {
                let gradient = std::mem::replace(&mut self.gradient[row], [0.0; HIDDEN]);
                let (weights, momentum, variance) =
                    (&mut self.weights[row], &mut self.momentum[row], &mut self.variance[row]);
                for unit in 0..HIDDEN {
                    // The tiny terms keep the averages of unused rows clear of slow subnormal numbers.
                    momentum[unit] = 0.9 * momentum[unit] + 0.1 * gradient[unit] + 1e-20;
                    variance[unit] = 0.999 * variance[unit] + 0.001 * gradient[unit] * gradient[unit] + 1e-7;
                    weights[unit] = (weights[unit] - rate * momentum[unit] / variance[unit].sqrt())
                        .max(-limit)
                        .min(limit);
                }
            }
        })
    }
}
