//! The fit of a heuristic's named weights, by logistic regression on the counts of its features.

use crate::{Sample, divergence, sigmoid};

const SWEEPS: usize = 60;
/// Holds a weight near 0 where the positions say nothing about it.
const RIDGE: f64 = 1.0;

/// The weights that best predict the targets, by Newton's step for one weight at a time, and their average loss.
/// A bonus for having the move is fitted with them, and left out.
pub fn fit(samples: &[&Sample<Vec<f32>>], features: usize) -> (Vec<f64>, f32) {
    let (mut weights, mut logits) = (vec![0.0; features + 1], vec![0.0_f32; samples.len()]);
    for feature in (0..=features).cycle().take(SWEEPS * (features + 1)) {
        let counts =
            samples.iter().map(|(counts, target)| (counts.get(feature).copied().unwrap_or(1.0), target));
        let (mut slope, mut curve) = (RIDGE * weights[feature], RIDGE);
        for ((count, target), &logit) in counts.clone().zip(&logits) {
            let chance = sigmoid(logit);
            slope += f64::from((chance - target) * count);
            curve += f64::from((chance * (1.0 - chance)).max(0.05) * count * count);
        }
        weights[feature] -= slope / curve;
        counts.zip(&mut logits).for_each(|((count, _), logit)| *logit -= count * (slope / curve) as f32);
    }
    weights.pop();
    let total: f32 =
        samples.iter().zip(logits).map(|((_, target), logit)| divergence(*target, sigmoid(logit))).sum();
    (weights, total / samples.len().max(1) as f32)
}

#[cfg(test)]
mod tests {
    use plyworks_core::Rng;

    use super::*;

    #[test]
    fn it_recovers_the_weights_behind_the_targets() {
        let mut rng = Rng::new(1);
        let counts = (0..5000).map(|_| [(); 2].map(|()| rng.below(11) as f32 - 5.0));
        let samples: Vec<_> =
            counts.map(|[a, b]| (vec![a, a + b], sigmoid(0.3 * a - 0.1 * (a + b) + 0.2))).collect();
        let (weights, loss) = fit(&samples.iter().collect::<Vec<_>>(), 2);
        assert!(
            (weights[0] - 0.3).abs() < 0.01 && (weights[1] + 0.1).abs() < 0.01 && loss < 1e-4,
            "{weights:?}"
        );
    }
}
