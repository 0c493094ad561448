//! Gradient descent (Adam, with decoupled decay), and tables whose rows share weights in groups.

use std::collections::HashMap;

use plyworks_core::Rng;

const BATCH: usize = 512;
/// However few the samples, a fit takes at least this many steps.
const FEWEST_STEPS: usize = 300;
const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.995;

/// The batches of `passes` through `count` samples, each with its rate: from 1 down to nearly 0.
pub(crate) fn batches(count: usize, passes: usize, rng: &mut Rng) -> impl Iterator<Item = (Vec<usize>, f32)> {
    let steps = if count == 0 { 0 } else { (count * passes / BATCH).max(FEWEST_STEPS) };
    (0..steps).map(move |step| {
        let warmth = ((step + 1) as f32 / 100.0).min(1.0);
        ((0..BATCH).map(|_| rng.below(count)).collect(), warmth * (1.01 - step as f32 / steps as f32))
    })
}

pub(crate) struct Weights {
    pub values: Vec<f32>,
    /// Summed over the batch.
    pub gradient: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Weights {
    pub fn new(values: Vec<f32>) -> Self {
        let zeros = vec![0.0; values.len()];
        Self { values, gradient: zeros.clone(), means: zeros.clone(), squares: zeros }
    }

    #[inline(always)]
    pub fn step(&mut self, rate: f32, decay: f32) {
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((value, gradient), (mean, square)) in self.values.iter_mut().zip(&mut self.gradient).zip(moments)
        {
            // The small constants keep a rare weight from leaping, and every number clear of the slow subnormals.
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * *gradient + 1e-20;
            *square = SMOOTHING * *square + (1.0 - SMOOTHING) * *gradient * *gradient + 1e-20;
            *value -= rate * (*mean / (square.sqrt() + 0.02) + decay * *value);
            *gradient = 0.0;
        }
    }
}

/// Rows of `N` weights. Each is the sum of a part of its own, which decays, and those of its groups.
pub(crate) struct Grouped<const N: usize> {
    pub rows: Vec<[f32; N]>,
    own: Weights,
    shared: Weights,
    groups: Vec<Vec<usize>>,
}

impl<const N: usize> Grouped<N> {
    pub fn new(count: usize, groups_of: fn(usize) -> Vec<u32>) -> Self {
        let mut places = HashMap::new();
        let mut place = |group: u32| {
            let next = places.len();
            *places.entry(group).or_insert(next)
        };
        let groups = (0..count).map(|row| groups_of(row).into_iter().map(&mut place).collect()).collect();
        let [own, shared] = [count, places.len()].map(|rows| Weights::new(vec![0.0; rows * N]));
        Self { rows: vec![[0.0; N]; count], own, shared, groups }
    }

    #[inline(always)]
    pub fn gradient(&mut self, row: usize) -> &mut [f32; N] {
        &mut self.own.gradient.as_chunks_mut().0[row]
    }

    #[inline(always)]
    pub fn step(&mut self, rate: f32, decay: f32) {
        let shared = self.shared.gradient.as_chunks_mut::<N>().0;
        for (gradient, groups) in self.own.gradient.as_chunks().0.iter().zip(&self.groups) {
            for &group in groups {
                add_scaled(&mut shared[group], gradient, 1.0);
            }
        }
        self.own.step(rate, decay);
        self.shared.step(rate / 2.0, decay / 20.0);
        let shared = self.shared.values.as_chunks::<N>().0;
        for ((row, own), groups) in self.rows.iter_mut().zip(self.own.values.as_chunks().0).zip(&self.groups)
        {
            *row = *own;
            for &group in groups {
                add_scaled(row, &shared[group], 1.0);
            }
        }
    }
}

#[inline(always)]
pub(crate) fn add_scaled<const N: usize>(total: &mut [f32; N], part: &[f32; N], factor: f32) {
    for (total, part) in total.iter_mut().zip(part) {
        *total += part * factor;
    }
}
