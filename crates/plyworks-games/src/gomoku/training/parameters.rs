//! What training adjusts. A row of the codebook is a sum of rows that it shares with similar patterns, and a head is a
//! shared head plus a difference, so that what is rare learns from what is common.

use std::collections::HashMap;

use plyworks_core::Rng;

use super::model::{HEAD, Model, add_scaled, randomise, randomise_head};
use crate::gomoku::network::lines::{Cell, NUMBERING, OTHER, OWN, PATTERNS, SIGHT, WALL};
use crate::gomoku::network::weights::{Aligned, CHANNELS, ROLES};

/// Adam's decays of the gradient's mean and of its square.
const BETAS: (f32, f32) = (0.9, 0.995);
const EPSILON: f32 = 1e-7;
/// It is added to every gradient, so that the moments of an unused weight never become subnormal, which is slow.
const TRICKLE: f32 = 1e-14;

/// The rows of patterns, the rows that patterns share, the shared head and the roles' differences: for each, its share
/// of the learning rate and its weight decay.
const PACES: [(f32, f32); 4] = [(1.0, 0.1), (0.5, 0.02), (1.0, 0.02), (0.5, 0.1)];

/// The steps and the first rate with which the shared parameters are fitted to a given network.
const IMITATION: (usize, f32) = (600, 0.03);

/// Numbers for each of the four kinds of parameters.
#[derive(Clone)]
pub(super) struct Parameters(pub [Vec<f32>; 4]);

/// For each row of the codebook, the shared rows that it adds to its pattern's.
pub(super) struct Factors {
    rows: Vec<[usize; 5]>,
    count: usize,
}

/// The most stones of `colour` in a five through the middle of a line, and up to three for the fives that have so many.
fn shape(cells: u64, colour: Cell) -> u64 {
    let stones = |start: usize| {
        let five = (start..start + 5).map(|place| cells >> (2 * place) & WALL);
        five.map(|cell| (cell & !colour == 0).then_some(u64::from(cell == colour))).sum::<Option<u64>>()
    };
    let most = (0..=SIGHT).map(stones).max().flatten();
    most.map_or(0, |most| {
        3 * most + (0..=SIGHT).filter(|&start| stones(start) == Some(most)).count().min(3) as u64
    })
}

impl Factors {
    pub fn new() -> Self {
        let mut lines = vec![0; PATTERNS];
        for cells in (0..1 << (4 * SIGHT + 2)).filter(|cells| cells >> (2 * SIGHT) & WALL != WALL) {
            lines[usize::from(NUMBERING.pattern(cells))] = cells;
        }
        let mut places = HashMap::new();
        let mut factors = |kind: u64, cells: u64| {
            let (centre, own, other) = (cells >> (2 * SIGHT) & WALL, shape(cells, OWN), shape(cells, OTHER));
            let sides = [cells % (4 << (2 * SIGHT)), cells >> (2 * SIGHT) << (2 * SIGHT)];
            let [before, after] = sides.map(|side| [0, kind, NUMBERING.pattern(side).into(), 0]);
            [before, after, [1, centre, own, 0], [2, centre, other, 0], [3 + kind, centre, own, other]].map(
                |key| {
                    let next = places.len();
                    *places.entry(key).or_insert(next)
                },
            )
        };
        let rows =
            (0..2 * PATTERNS).map(|row| factors((row / PATTERNS) as u64, lines[row % PATTERNS])).collect();
        Self { rows, count: places.len() }
    }
}

impl Parameters {
    pub fn zero(factors: &Factors) -> Self {
        Self(
            [PATTERNS * CHANNELS, factors.count * CHANNELS, HEAD, ROLES * HEAD].map(|count| vec![0.0; count]),
        )
    }

    pub fn random(factors: &Factors, rng: &mut Rng) -> Self {
        let mut parameters = Self::zero(factors);
        randomise(&mut parameters.0[1], 0.12, rng);
        randomise_head(&mut parameters.0[2], rng);
        parameters
    }

    /// Parameters that compose to `model`. The shared ones explain all that they can, by least squares.
    pub fn of(model: &Model, factors: &Factors) -> Self {
        let (mut parameters, mut gradient) = (Self::zero(factors), Self::zero(factors));
        let (mut adam, mut errors, (steps, rate)) = (Adam::new(factors), Model::zero(), IMITATION);
        let mut own = [Vec::new(), Vec::new()];
        for left in (0..steps).rev() {
            parameters.compose(factors, &mut errors);
            errors
                .codebook
                .iter_mut()
                .zip(&model.codebook)
                .for_each(|(a, b)| add_scaled(&mut a.0, &b.0, -1.0));
            errors.heads.iter_mut().zip(&model.heads).for_each(|(a, b)| add_scaled(a, b, -1.0));
            gradient.decompose(factors, &mut errors, 1.0);
            own = [0, 3].map(|kind| gradient.0[kind].clone());
            [0, 3].into_iter().for_each(|kind| gradient.0[kind].fill(0.0));
            adam.step(&mut parameters, &gradient, rate * left as f32 / steps as f32);
        }
        // A pattern's row serves a straight line and a diagonal, so it has the errors of both.
        parameters.0[0] = own[0].iter().map(|errors| -errors / 2.0).collect();
        parameters.0[3] = own[1].iter().map(|error| -error).collect();
        parameters
    }

    pub fn compose(&self, factors: &Factors, model: &mut Model) {
        let [patterns, shared, head, differences] = &self.0;
        let (patterns, shared): (&[[f32; CHANNELS]], _) = (patterns.as_chunks().0, shared.as_chunks().0);
        for ((Aligned(row), factors), pattern) in
            model.codebook.iter_mut().zip(&factors.rows).zip(patterns.iter().cycle())
        {
            *row = *pattern;
            factors.iter().for_each(|&factor| add_scaled(row, &shared[factor], 1.0));
        }
        for (role, difference) in model.heads.iter_mut().zip(differences.as_chunks::<HEAD>().0) {
            role.iter_mut().zip(head).zip(difference).for_each(|((sum, a), b)| *sum = a + b);
        }
    }

    /// Becomes the gradient by the parameters, given that by the `model`, which it clears.
    pub fn decompose(&mut self, factors: &Factors, model: &mut Model, scale: f32) {
        self.0.iter_mut().for_each(|numbers| numbers.fill(TRICKLE));
        let [patterns, shared, head, differences] = &mut self.0;
        for (index, (Aligned(row), factors)) in model.codebook.iter_mut().zip(&factors.rows).enumerate() {
            add_scaled(&mut patterns.as_chunks_mut().0[index % PATTERNS], row, scale);
            factors.iter().for_each(|&factor| add_scaled(&mut shared.as_chunks_mut().0[factor], row, scale));
            *row = [0.0; CHANNELS];
        }
        for (role, difference) in model.heads.iter_mut().zip(differences.as_chunks_mut::<HEAD>().0) {
            for ((slope, a), b) in role.iter_mut().zip(&mut *head).zip(difference) {
                (*a, *b, *slope) = (*a + *slope * scale, *b + *slope * scale, 0.0);
            }
        }
    }

    /// Moves this `share` of the way to `other`.
    pub fn approach(&mut self, other: &Self, share: f32) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            own.iter_mut().zip(other).for_each(|(own, other)| *own += share * (other - *own));
        }
    }
}

/// Adam with decoupled weight decay (Loshchilov and Hutter, 2019).
pub(super) struct Adam {
    means: Parameters,
    squares: Parameters,
    steps: i32,
}

impl Adam {
    pub fn new(factors: &Factors) -> Self {
        Self { means: Parameters::zero(factors), squares: Parameters::zero(factors), steps: 0 }
    }

    pub fn step(&mut self, parameters: &mut Parameters, gradient: &Parameters, rate: f32) {
        self.steps += 1;
        // Without the mean's correction, the first steps warm up.
        let warmth = 1.0 - BETAS.1.powi(self.steps);
        for (kind, (pace, decay)) in PACES.into_iter().enumerate() {
            let moments = self.means.0[kind].iter_mut().zip(&mut self.squares.0[kind]);
            for ((weight, slope), (mean, square)) in
                parameters.0[kind].iter_mut().zip(&gradient.0[kind]).zip(moments)
            {
                *mean += (1.0 - BETAS.0) * (slope - *mean);
                *square += (1.0 - BETAS.1) * (slope * slope - *square);
                *weight -= rate * pace * (warmth * *mean / (square.sqrt() + EPSILON) + decay * *weight);
            }
        }
    }
}
