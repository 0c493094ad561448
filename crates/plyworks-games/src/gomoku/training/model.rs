//! The network in floating point, and how it is rounded to the integers that the engine runs.

use std::ops::Range;

use plyworks_core::Rng;

use super::uniform;
use crate::gomoku::network::accumulator::MIX_SHIFT;
use crate::gomoku::network::heads::{FIRST_SHIFT, GATE_SHIFT, SECOND_SHIFT, VALUE_SHIFT, VOTE_SHIFT};
use crate::gomoku::network::lines::PATTERNS;
use crate::gomoku::network::weights::{
    Aligned, CHANNELS, Dense, FEATURES, FIRST, File, MIXED, ROLES, SECOND,
};

/// The integers that stand for 1 in a feature, in the kernel and in a hidden unit.
pub(super) const FEATURE_ONE: f32 = 32.0;
const KERNEL_ONE: f32 = (1 << MIX_SHIFT) as f32;
pub(super) const UNIT_ONE: f32 = 256.0;
/// The integers that stand for 1 in the sums of the first layer, and of all later ones.
const FIRST_ONE: f32 = UNIT_ONE * (1 << FIRST_SHIFT) as f32;
const LATER_ONE: f32 = UNIT_ONE * (1 << SECOND_SHIFT) as f32;
/// The sums over the board are divided by this, and the board's size by that, to be like other inputs.
pub(super) const POOL: f32 = 16.0;
pub(super) const SIZE_STEP: f32 = 5.0;

/// A head is all that belongs to one role, as one run of numbers. These are its parts.
pub(super) const BIAS: Range<usize> = 0..CHANNELS;
pub(super) const KERNEL: Range<usize> = BIAS.end..BIAS.end + 4 * MIXED;
pub(super) const GROWTH: Range<usize> = KERNEL.end..KERNEL.end + FIRST;
pub(super) const TO_FIRST: Layer<FEATURES, FIRST> = Layer(GROWTH.end);
pub(super) const TO_SECOND: Layer<FIRST, SECOND> = Layer(TO_FIRST.range().end);
pub(super) const TO_GATES: Layer<SECOND, FEATURES> = Layer(TO_SECOND.range().end);
pub(super) const TO_VOTES: Layer<SECOND, FEATURES> = Layer(TO_GATES.range().end);
pub(super) const TO_VALUE: Layer<SECOND, 1> = Layer(TO_VOTES.range().end);
pub(super) const HEAD: usize = TO_VALUE.range().end;

/// For the kernel's weights of the point, of its sides and of its corners, and for its bias: the integer that stands
/// for 1, and the largest with which no mix overflows 16 bits.
const KERNEL_SCALES: [(f32, f32); 4] =
    [(KERNEL_ONE, 64.0), (KERNEL_ONE, 22.0), (KERNEL_ONE, 22.0), (KERNEL_ONE * FEATURE_ONE, 2047.0)];

/// The weights, or the gradient of the loss by each of them.
#[derive(Clone)]
pub(super) struct Model {
    pub codebook: Vec<Aligned<[f32; CHANNELS]>>,
    pub heads: Vec<[f32; HEAD]>,
}

impl Model {
    pub fn zero() -> Self {
        Self { codebook: vec![Aligned([0.0; CHANNELS]); 2 * PATTERNS], heads: vec![[0.0; HEAD]; ROLES] }
    }

    /// Rounds the weights whose integers are coarse, so that training makes up for it.
    pub fn round(&mut self) {
        let round = |weights: &mut [f32], (one, largest): (f32, f32)| {
            weights
                .iter_mut()
                .for_each(|it| *it = (*it * one).clamp(-largest, largest).round_ties_even() / one);
        };
        self.codebook.iter_mut().for_each(|row| round(&mut row.0, (FEATURE_ONE, i8::MAX.into())));
        for head in &mut self.heads {
            round(&mut head[BIAS], (FEATURE_ONE, i8::MAX.into()));
            head[KERNEL].chunks_mut(MIXED).zip(KERNEL_SCALES).for_each(|(row, scale)| round(row, scale));
        }
    }

    /// The data of the engine's file.
    pub fn export(mut self) -> Vec<u8> {
        self.round();
        let codes = self.codebook.iter().flat_map(|row| row.0);
        let mut out: Vec<u8> = codes.map(|code| ((code * FEATURE_ONE) as i8).cast_unsigned()).collect();
        for head in &self.heads {
            shorts(&head[BIAS], FEATURE_ONE, &mut out);
            head[KERNEL]
                .chunks(MIXED)
                .zip(KERNEL_SCALES)
                .for_each(|(row, (one, _))| shorts(row, one, &mut out));
            TO_FIRST.export(head, (POOL * FEATURE_ONE, FIRST_ONE), FIRST_SHIFT, &mut out);
            out.extend(
                head[GROWTH].iter().flat_map(|it| ((it * FIRST_ONE / SIZE_STEP) as i32).to_le_bytes()),
            );
            TO_SECOND.export(head, (UNIT_ONE, LATER_ONE), SECOND_SHIFT, &mut out);
            TO_VALUE.export(head, (UNIT_ONE, LATER_ONE), VALUE_SHIFT, &mut out);
            TO_GATES.export(head, (UNIT_ONE, LATER_ONE), GATE_SHIFT, &mut out);
            TO_VOTES.export(head, (UNIT_ONE, LATER_ONE), VOTE_SHIFT, &mut out);
        }
        out
    }

    /// The weights that [`export`](Self::export) made `file` of, as far as its integers tell.
    pub fn import(file: &File) -> Self {
        let mut model = Self::zero();
        for (row, codes) in model.codebook.iter_mut().zip(&*file.roles()[0].codebook) {
            scale(&codes.0, FEATURE_ONE, &mut row.0);
        }
        for (head, weights) in model.heads.iter_mut().zip(file.roles()) {
            scale(&weights.bias, FEATURE_ONE, &mut head[BIAS]);
            let kernel = weights.kernel.iter().chain([&weights.kernel_bias]).zip(KERNEL_SCALES);
            head[KERNEL]
                .chunks_mut(MIXED)
                .zip(kernel)
                .for_each(|(row, (own, (one, _)))| scale(own, one, row));
            scale(&weights.growth, FIRST_ONE / SIZE_STEP, &mut head[GROWTH]);
            TO_FIRST.import(&weights.first, (POOL * FEATURE_ONE, FIRST_ONE), FIRST_SHIFT, head);
            TO_SECOND.import(&weights.second, (UNIT_ONE, LATER_ONE), SECOND_SHIFT, head);
            let pairs = weights.value.as_chunks().0.iter().map(|&pair| Aligned([pair])).collect();
            let value = Dense { weights: pairs, bias: [weights.value_bias] };
            TO_VALUE.import(&value, (UNIT_ONE, LATER_ONE), VALUE_SHIFT, head);
            TO_GATES.import(&weights.gates, (UNIT_ONE, LATER_ONE), GATE_SHIFT, head);
            TO_VOTES.import(&weights.votes, (UNIT_ONE, LATER_ONE), VOTE_SHIFT, head);
        }
        model
    }
}

/// Fills `out` with the numbers that `integers` stand for.
fn scale<T: Copy + Into<f64>>(integers: &[T], one: f32, out: &mut [f32]) {
    out.iter_mut().zip(integers).for_each(|(number, &integer)| *number = integer.into() as f32 / one);
}

fn shorts(weights: &[f32], one: f32, out: &mut Vec<u8>) {
    out.extend(weights.iter().flat_map(|weight| ((weight * one).round() as i16).to_le_bytes()));
}

/// Fills `weights` with random numbers of this standard deviation.
pub(super) fn randomise(weights: &mut [f32], deviation: f32, rng: &mut Rng) {
    weights.fill_with(|| (uniform(rng) - 0.5) * deviation * 12f32.sqrt());
}

/// The weights that a head starts with.
pub(super) fn randomise_head(head: &mut [f32], rng: &mut Rng) {
    for (row, (one, largest)) in head[KERNEL].chunks_mut(MIXED).zip(KERNEL_SCALES).take(3) {
        randomise(row, largest / one / 2.0, rng);
    }
    TO_FIRST.randomise(head, 0.3, rng);
    TO_SECOND.randomise(head, 1.2, rng);
    TO_VALUE.randomise(head, 0.3, rng);
    TO_GATES.randomise(head, 0.1, rng);
    TO_VOTES.randomise(head, 0.1, rng);
}

/// A fully connected layer that starts at this place in a head: a row of weights for each input, and then the bias.
pub(super) struct Layer<const INPUTS: usize, const OUTPUTS: usize>(usize);

impl<const INPUTS: usize, const OUTPUTS: usize> Layer<INPUTS, OUTPUTS> {
    const fn range(&self) -> Range<usize> {
        self.0..self.0 + (INPUTS + 1) * OUTPUTS
    }

    fn randomise(&self, head: &mut [f32], gain: f32, rng: &mut Rng) {
        randomise(&mut head[self.0..][..INPUTS * OUTPUTS], gain / (INPUTS as f32).sqrt(), rng);
    }

    pub fn forward(&self, head: &[f32], inputs: &[f32; INPUTS]) -> [f32; OUTPUTS] {
        let rows: &[[f32; OUTPUTS]] = head[self.range()].as_chunks().0;
        let mut outputs = rows[INPUTS];
        rows.iter().zip(inputs).for_each(|(row, &input)| add_scaled(&mut outputs, row, input));
        outputs
    }

    /// Adds to a head's `gradient`, and to the `slopes` of the loss by the inputs, given those by the `outputs`.
    pub fn backward(
        &self,
        (head, gradient): (&[f32], &mut [f32]),
        (inputs, slopes): (&[f32; INPUTS], &mut [f32; INPUTS]),
        outputs: &[f32; OUTPUTS],
    ) {
        let rows: &mut [[f32; OUTPUTS]] = gradient[self.range()].as_chunks_mut().0;
        rows.iter_mut().zip(inputs).for_each(|(row, &input)| add_scaled(row, outputs, input));
        add_scaled(&mut rows[INPUTS], outputs, 1.0);
        for (slope, row) in slopes.iter_mut().zip(head[self.range()].as_chunks::<OUTPUTS>().0) {
            *slope += dot(row, outputs);
        }
    }

    /// Writes the weights by pair of inputs and then by output, and the bias with a half that makes the shift round.
    fn export(&self, head: &[f32], (input_one, sum_one): (f32, f32), shift: u32, out: &mut Vec<u8>) {
        let rows: &[[f32; OUTPUTS]] = head[self.range()].as_chunks().0;
        for [low, high] in rows.as_chunks().0 {
            low.iter().zip(high).for_each(|(&low, &high)| shorts(&[low, high], sum_one / input_one, out));
        }
        out.extend(
            rows[INPUTS].iter().flat_map(|bias| ((bias * sum_one) as i32 + (1 << shift) / 2).to_le_bytes()),
        );
    }

    fn import(
        &self,
        dense: &Dense<INPUTS, OUTPUTS>,
        (input_one, sum_one): (f32, f32),
        shift: u32,
        head: &mut [f32],
    ) {
        let rows: &mut [[f32; OUTPUTS]] = head[self.range()].as_chunks_mut().0;
        for (input, row) in rows[..INPUTS].iter_mut().enumerate() {
            scale(&dense.weights[input / 2].0.map(|pair| pair[input % 2]), sum_one / input_one, row);
        }
        scale(&dense.bias.map(|bias| bias - (1 << shift) / 2), sum_one, &mut rows[INPUTS]);
    }
}

/// Unlike the standard library's, this is always inlined, and so vectorised.
#[inline(always)]
pub(super) fn from_fn<const COUNT: usize>(number: impl Fn(usize) -> f32) -> [f32; COUNT] {
    let mut numbers = [0.0; COUNT];
    for (index, place) in numbers.iter_mut().enumerate() {
        *place = number(index);
    }
    numbers
}

#[inline(always)]
pub(super) fn add_scaled<const COUNT: usize>(sums: &mut [f32; COUNT], terms: &[f32; COUNT], scale: f32) {
    *sums = from_fn(|index| sums[index] + terms[index] * scale);
}

/// It adds in an order that can be vectorised. If it were inlined, the caller's loop would be instead, with slow gathers.
#[inline(never)]
pub(super) fn dot<const COUNT: usize>(a: &[f32; COUNT], b: &[f32; COUNT]) -> f32 {
    let mut lanes = [0.0; 8];
    for start in (0..COUNT).step_by(8) {
        (0..COUNT.min(8)).for_each(|lane| lanes[lane] += a[start + lane] * b[start + lane]);
    }
    let halves: [f32; 4] = from_fn(|lane| lanes[lane] + lanes[lane + 4]);
    (halves[0] + halves[2]) + (halves[1] + halves[3])
}
