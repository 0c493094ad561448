//! The fit of move ordering: the chance that a move is the best is the softmax of its traits' weights.

use plyworks_core::{Layout, Rng};
use plyworks_search::{Model, Signal, TrainingExample};

use crate::adam::{Grouped, batches};

const PASSES: usize = 4;
const RATE: f32 = 0.02;
const DECAY: f32 = 0.03;

/// The weight of each trait, or as far as they had come when `signal` stopped the fit.
pub fn fit(layout: &Layout, examples: &[&TrainingExample], seed: u64, signal: &Signal) -> Vec<i16> {
    let (mut weights, mut odds) = (Grouped::<1>::new(layout.traits, layout.trait_groups), Vec::new());
    for (batch, rate) in
        batches(examples.len(), PASSES, &mut Rng::new(seed)).take_while(|_| !signal.is_stopped())
    {
        for example in batch.into_iter().map(|index| examples[index]) {
            let moves = example.traits.chunks(example.stride);
            let logit =
                |traits: &[u16]| traits.iter().map(|&index| weights.rows[usize::from(index)][0]).sum::<f32>();
            odds.clear();
            odds.extend(moves.clone().map(|traits| logit(traits).clamp(-30.0, 30.0).exp()));
            let total: f32 = odds.iter().sum();
            for (place, (traits, odds)) in moves.zip(&odds).enumerate() {
                let error = odds / total - f32::from(place == 0);
                traits.iter().for_each(|&index| weights.gradient(index.into())[0] += error);
            }
        }
        weights.step(RATE * rate, DECAY);
    }
    weights.rows.iter().map(|[weight]| (weight * Model::NAT as f32).round() as i16).collect()
}

/// The share of `examples` in which `policy` alone ranks the best move first.
pub fn agreement(policy: &[i16], examples: &[&TrainingExample]) -> f32 {
    let agrees = |example: &TrainingExample| {
        let rank =
            |traits: &[u16]| traits.iter().map(|&index| i32::from(policy[usize::from(index)])).sum::<i32>();
        let mut ranks = example.traits.chunks(example.stride).map(rank);
        ranks.next() > ranks.max()
    };
    examples.iter().filter(|example| agrees(example)).count() as f32 / examples.len().max(1) as f32
}
