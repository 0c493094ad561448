//! The fit of the network, in floating point, by the cross-entropy of its chance of winning.

use fearless_simd::Simd;
use plyworks_core::{Accumulator, HIDDEN, Layout, Network, Rng, WIDTH};
use plyworks_search::{Signal, TrainingExample, vectorized, with_simd};

use crate::adam::{Grouped, Weights, add_scaled, batches};
use crate::{Sample, divergence, sigmoid};

const PASSES: usize = 16;
const ROW_RATE: f32 = 0.002;
const ROW_DECAY: f32 = 0.3;
const HEAD_RATE: f32 = 0.004;

/// The network while it is fitted. The head is laid out as [`Network::head`].
struct Draft {
    rows: Grouped<WIDTH>,
    head: Weights,
}

/// What one position makes of each layer.
struct Pass {
    clipped: [f32; WIDTH],
    units: [f32; HIDDEN],
    value: f32,
}

impl Draft {
    fn new(layout: &Layout, rng: &mut Rng) -> Self {
        let mut random = |reach: f32| reach * (rng.below(2001) as f32 / 1000.0 - 1.0);
        let mut head = vec![[0.0; WIDTH]; HIDDEN + 2];
        head[0] = std::array::from_fn(|sum| if sum == 0 { 0.0 } else { 0.3 + random(0.2) });
        for unit in 0..HIDDEN {
            head[1 + unit] = std::array::from_fn(|_| random(0.3));
            let resting: f32 = head[0].iter().zip(head[1 + unit]).map(|(sum, weight)| sum * weight).sum();
            head[HIDDEN + 1][unit] = 0.3 - resting;
            head[HIDDEN + 1][HIDDEN + unit] = if unit % 2 == 0 { 0.5 } else { -0.5 };
        }
        Self { rows: Grouped::new(layout.inputs, layout.input_groups), head: Weights::new(head.concat()) }
    }

    #[inline(always)]
    fn forward(&self, example: &TrainingExample) -> Pass {
        let head = self.head.values.as_chunks::<WIDTH>().0;
        let mut sums = head[0];
        for &(input, count) in &example.inputs {
            add_scaled(&mut sums, &self.rows.rows[usize::from(input)], count.into());
        }
        let mut pass = Pass { clipped: sums, units: [0.0; HIDDEN], value: sums[0] };
        for sum in &mut pass.clipped {
            *sum = sum.clamp(0.0, 1.0);
        }
        for unit in 0..HIDDEN {
            // Eight running totals, which the compiler may keep in one vector.
            let mut totals = [0.0; 8];
            for index in 0..WIDTH {
                totals[index % 8] += pass.clipped[index] * head[1 + unit][index];
            }
            pass.units[unit] = (head[HIDDEN + 1][unit] + totals.iter().sum::<f32>()).clamp(0.0, 1.0);
            pass.value += pass.units[unit] * head[HIDDEN + 1][HIDDEN + unit];
        }
        pass
    }

    #[inline(always)]
    fn backward(&mut self, example: &TrainingExample, pass: &Pass, error: f32) {
        let (head, gradient) =
            (self.head.values.as_chunks::<WIDTH>().0, self.head.gradient.as_chunks_mut::<WIDTH>().0);
        let slope = |clipped: f32| f32::from((clipped > 0.0) & (clipped < 1.0));
        let mut errors = [0.0; WIDTH];
        for (unit, &activity) in pass.units.iter().enumerate() {
            let own = error * head[HIDDEN + 1][HIDDEN + unit] * slope(activity);
            gradient[HIDDEN + 1][HIDDEN + unit] += error * activity;
            gradient[HIDDEN + 1][unit] += own;
            add_scaled(&mut gradient[1 + unit], &pass.clipped, own);
            add_scaled(&mut errors, &head[1 + unit], own);
        }
        for (error, &sum) in errors.iter_mut().zip(&pass.clipped) {
            *error *= slope(sum);
        }
        errors[0] += error;
        add_scaled(&mut gradient[0], &errors, 1.0);
        for &(input, count) in &example.inputs {
            add_scaled(self.rows.gradient(input.into()), &errors, count.into());
        }
    }

    #[inline(always)]
    fn learn<S: Simd>(&mut self, simd: S, samples: &[&Sample<TrainingExample>], batch: &[usize], rate: f32) {
        vectorized!(simd, {
            for &index in batch {
                let (example, target) = samples[index];
                let pass = self.forward(example);
                self.backward(example, &pass, sigmoid(example.estimate.unwrap_or(0.0) + pass.value) - target);
            }
            self.rows.step(ROW_RATE * rate, ROW_DECAY);
            self.head.step(HEAD_RATE * rate, 0.0);
        })
    }

    fn rounded(&self) -> Network {
        let round = |row: &[f32; WIDTH], one: &dyn Fn(usize) -> i32| {
            Accumulator(std::array::from_fn(|index| (row[index] * one(index) as f32).round() as i16))
        };
        let head = std::array::from_fn(|row| {
            let is_bias = |index| row == 0 || (row == HIDDEN + 1 && index < HIDDEN);
            round(&self.head.values.as_chunks().0[row], &|index| {
                if is_bias(index) { Network::ONE } else { Network::WEIGHT_ONE }
            })
        });
        Network { rows: self.rows.rows.iter().map(|row| round(row, &|_| Network::ONE)).collect(), head }
    }
}

/// The network that best corrects the estimates of `samples`, or as far as it had come when `signal` stopped it.
pub fn fit(layout: &Layout, samples: &[&Sample<TrainingExample>], seed: u64, signal: &Signal) -> Network {
    let mut rng = Rng::new(seed);
    let mut draft = Draft::new(layout, &mut rng);
    for (batch, rate) in batches(samples.len(), PASSES, &mut rng).take_while(|_| !signal.is_stopped()) {
        with_simd!(simd => draft.learn(simd, samples, &batch, rate));
    }
    draft.rounded()
}

fn value(network: &Network, example: &TrainingExample) -> f32 {
    let mut sums = network.blank();
    for &(input, count) in &example.inputs {
        (0..count).for_each(|_| network.add(&mut sums, input.into()));
    }
    network.value(&sums) as f32 / Network::ONE as f32
}

/// The average loss of the game's own estimate, corrected by `network` if there is one.
pub fn loss(network: Option<&Network>, samples: &[&Sample<TrainingExample>]) -> f32 {
    let logit = |example: &TrainingExample| {
        example.estimate.unwrap_or(0.0) + network.map_or(0.0, |network| value(network, example))
    };
    samples.iter().map(|(example, target)| divergence(*target, sigmoid(logit(example)))).sum::<f32>()
        / samples.len().max(1) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn example(inputs: &[u16]) -> TrainingExample {
        TrainingExample {
            estimate: Some(0.0),
            inputs: inputs.iter().map(|&input| (input, 1)).collect(),
            traits: [].into(),
            stride: 0,
        }
    }

    #[test]
    fn it_learns_what_no_sum_of_weights_could() {
        let samples = [(&[][..], 0.1), (&[0], 0.9), (&[1], 0.9), (&[0, 1], 0.1)]
            .map(|(inputs, target)| (example(inputs), target));
        let samples: Vec<_> = samples.iter().cycle().take(40_000).collect();
        let network = fit(&Layout::new(2, 0, 1000), &samples, 1, &Signal::default());
        assert!(loss(Some(&network), &samples) < 0.01 && loss(None, &samples) > 0.3);
    }

    #[test]
    fn the_integers_agree_with_floating_point() {
        let mut rng = Rng::new(1);
        let mut draft = Draft::new(&Layout::new(50, 0, 1000), &mut rng);
        draft.rows.rows.as_flattened_mut().fill_with(|| rng.below(1000) as f32 / 2000.0 - 0.25);
        let network = draft.rounded();
        for _ in 0..200 {
            let example = example(&[(); 8].map(|()| rng.below(50) as u16));
            assert!((value(&network, &example) - draft.forward(&example).value).abs() < 0.03);
        }
    }
}
