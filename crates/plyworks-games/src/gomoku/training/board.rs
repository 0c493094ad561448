//! The features of every point in floating point, forwards to their sums over the board and backwards to the weights.

use super::model::{BIAS, FEATURE_ONE, KERNEL, Model, add_scaled, from_fn};
use crate::gomoku::board::{Point, Points};
use crate::gomoku::network::accumulator::{LARGEST_CHANNEL, SQUARES, WIDTH, square};
use crate::gomoku::network::lines::{Lines, NUMBERING, OTHER, OWN, first_row};
use crate::gomoku::network::weights::{Aligned, CHANNELS, FEATURES, MIXED};

const LARGEST: f32 = LARGEST_CHANNEL as f32 / FEATURE_ONE;

type Plane<const WIDE: usize> = Vec<Aligned<[f32; WIDE]>>;

/// The positions of one size and one role, one after another.
pub(super) struct Board<'a> {
    model: &'a Model,
    role: usize,
    /// Whether the mixes are rounded as the engine rounds them.
    rounded: bool,
    empty: Lines,
    /// Each point with its square, and its rows of the codebook.
    points: Vec<(Point, usize, [u16; 4])>,
    /// By square: the sums and the mixes, and the slopes of the loss by them.
    pub features: Plane<FEATURES>,
    pub slopes: Plane<FEATURES>,
    held: Plane<MIXED>,
}

/// The channels from `start` of a square, and their sums over its sides and over its corners.
#[inline(always)]
fn rings<const WIDE: usize>(plane: &Plane<WIDE>, square: usize, start: usize) -> [[f32; MIXED]; 3] {
    let near = &plane[square - WIDTH - 1..][..2 * WIDTH + 3];
    let at = |place: usize, channel: usize| near[place].0[start + channel];
    [
        from_fn(|it| at(WIDTH + 1, it)),
        from_fn(|it| (at(1, it) + at(WIDTH, it)) + (at(WIDTH + 2, it) + at(2 * WIDTH + 1, it))),
        from_fn(|it| (at(0, it) + at(2, it)) + (at(2 * WIDTH, it) + at(2 * WIDTH + 2, it))),
    ]
}

/// Unlike `max`, this need not mind NaN and so is one instruction.
#[inline(always)]
pub(super) fn rectified(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

impl<'a> Board<'a> {
    pub fn new(model: &'a Model, size: usize, role: usize, rounded: bool) -> Self {
        let board = Points::rectangle(size, size);
        let squares = SQUARES.min((size + 2) * WIDTH);
        Self {
            model,
            role,
            rounded,
            empty: Lines::new(&board),
            points: board.iter().map(|point| (point, square(point), [0; 4])).collect(),
            features: vec![Aligned([0.0; FEATURES]); squares],
            slopes: vec![Aligned([0.0; FEATURES]); squares],
            held: vec![Aligned([0.0; MIXED]); squares],
        }
    }

    /// Sets up the mover's and the opponent's `stones`, and gives the rectified features summed over the board.
    pub fn forward(&mut self, stones: &[Points; 2]) -> [f32; FEATURES] {
        let (mut lines, numbering) = (self.empty.clone(), &**NUMBERING);
        for (stones, cell) in stones.iter().zip([OWN, OTHER]) {
            stones.iter().for_each(|point| lines.toggle(point, cell));
        }
        for (point, _, rows) in &mut self.points {
            let patterns = lines.patterns(numbering, *point);
            *rows = std::array::from_fn(|direction| first_row(direction) + patterns[direction]);
        }
        let (head, mut own, mut mixed) = (&self.model.heads[self.role], [0.0; CHANNELS], [0.0; MIXED]);
        for &(_, square, rows) in &self.points {
            let row = |direction: usize| &self.model.codebook[usize::from(rows[direction])].0;
            let (a, b, c, d) = (row(0), row(1), row(2), row(3));
            let sums: [f32; CHANNELS] = from_fn(|it| head[BIAS][it] + (a[it] + b[it]) + (c[it] + d[it]));
            let held: [f32; CHANNELS] = from_fn(|it| sums[it].clamp(0.0, LARGEST));
            self.features[square].0[..CHANNELS].copy_from_slice(&sums);
            self.held[square].0.copy_from_slice(&held[..MIXED]);
            add_scaled(&mut own, &held, 1.0);
        }
        let kernel: &[[f32; MIXED]] = head[KERNEL].as_chunks().0;
        for &(_, square, _) in &self.points {
            let [a, b, c] = rings(&self.held, square, 0);
            let mut mixes: [f32; MIXED] = from_fn(|it| {
                kernel[0][it] * a[it] + kernel[1][it] * b[it] + kernel[2][it] * c[it] + kernel[3][it]
            });
            if self.rounded {
                mixes = from_fn(|it| (mixes[it] * FEATURE_ONE).floor() / FEATURE_ONE);
            }
            self.features[square].0[CHANNELS..].copy_from_slice(&mixes);
            add_scaled(&mut mixed, &from_fn(|it| rectified(mixes[it])), 1.0);
        }
        from_fn(|feature| if feature < CHANNELS { own[feature] } else { mixed[feature - CHANNELS] })
    }

    /// Adds to `gradient`, given the slopes by the `pool` and the [slopes](Self::slopes) so far, which it then clears.
    pub fn backward(&mut self, pool: &[f32; FEATURES], gradient: &mut Model) {
        for &(_, square, _) in &self.points {
            let mixes = &self.features[square].0[CHANNELS..];
            let passed: [f32; MIXED] = from_fn(|it| if mixes[it] > 0.0 { pool[CHANNELS + it] } else { 0.0 });
            self.slopes[square].0[CHANNELS..]
                .iter_mut()
                .zip(passed)
                .for_each(|(slope, passed)| *slope += passed);
        }
        let kernel: &[[f32; MIXED]] = self.model.heads[self.role][KERNEL].as_chunks().0;
        let (mut by_bias, mut by_kernel) = ([0.0; CHANNELS], [[0.0; MIXED]; 4]);
        for &(_, square, rows) in &self.points {
            // The kernel is symmetric, so the slopes come back through the same rings.
            let (rings, held) = (rings(&self.slopes, square, CHANNELS), &self.held[square].0);
            let mut by_held: [f32; CHANNELS] = from_fn(|it| pool[it]);
            for ((ring, weights), by_weights) in rings.iter().zip(kernel).zip(&mut by_kernel) {
                for it in 0..MIXED {
                    by_held[it] += weights[it] * ring[it];
                    by_weights[it] += held[it] * ring[it];
                }
            }
            add_scaled(&mut by_kernel[3], &rings[0], 1.0);
            let (sums, slopes) = (&self.features[square].0, &self.slopes[square].0);
            let by_sums: [f32; CHANNELS] = from_fn(|it| {
                slopes[it] + if (sums[it] > 0.0) & (sums[it] < LARGEST) { by_held[it] } else { 0.0 }
            });
            add_scaled(&mut by_bias, &by_sums, 1.0);
            for row in rows {
                add_scaled(&mut gradient.codebook[usize::from(row)].0, &by_sums, 1.0);
            }
        }
        self.points.iter().for_each(|&(_, square, _)| self.slopes[square].0 = [0.0; FEATURES]);
        let parts = gradient.heads[self.role][BIAS.start..KERNEL.end].iter_mut();
        parts.zip(by_bias.iter().chain(by_kernel.as_flattened())).for_each(|(total, slope)| *total += slope);
    }
}
