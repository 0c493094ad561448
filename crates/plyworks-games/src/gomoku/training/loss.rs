//! How far the network is from what the search found, and the gradient of that.

use super::board::{Board, rectified};
use super::model::*;
use super::samples::Sample;
use crate::gomoku::network::accumulator::square;
use crate::gomoku::network::heads::{LARGEST_UNIT, USUAL_SIZE};
use crate::gomoku::network::weights::{FEATURES, FIRST, SECOND};

/// What the policy's loss counts for beside the value's.
pub(super) const POLICY_WEIGHT: f32 = 0.25;
/// A pooled feature beyond this is pushed back with that stiffness, since the engine's 16 bits wrap at 64.
const LARGEST_POOLED: f32 = 24.0;
const STIFFNESS: f32 = 0.01;
/// Adding to all logits changes no probability. This holds them near 0, where Adam would let them drift without end.
const ANCHOR: f32 = 1e-4;
const LARGEST: f32 = LARGEST_UNIT as f32 / UNIT_ONE;

/// Kullback-Leibler divergences, summed over samples.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Loss {
    pub value: f64,
    pub policy: f64,
    pub samples: usize,
}

impl std::fmt::Display for Loss {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.samples == 0 {
            return out.write_str("no samples");
        }
        let count = self.samples as f64;
        write!(out, "value {:.4}, policy {:.4}", self.value / count, self.policy / count)
    }
}

fn divergence(target: f32, log: f32) -> f64 {
    if target > 0.0 { (target * (target.ln() - log)).into() } else { 0.0 }
}

/// Adds the `samples` to the `loss` and to its `gradient`. It is quickest if they are in order of size and role.
pub(super) fn learn(model: &Model, samples: &[Sample], rounded: bool, loss: &mut Loss, gradient: &mut Model) {
    for group in samples.chunk_by(|a, b| (a.size, a.role) == (b.size, b.role)) {
        let Sample { size, role, .. } = group[0];
        let mut board = Board::new(model, size, role, rounded);
        let (empty, mut by_empty) = (board.forward(&Default::default()), [0.0; FEATURES]);
        for sample in group {
            let pool = board.forward(&sample.stones);
            let pooled = from_fn(|it| (pool[it] - empty[it]) / POOL);
            let head = (&model.heads[role][..], &mut gradient.heads[role][..]);
            let by_pool = learn_heads(head, sample, &pooled, &mut board, loss).map(|slope| slope / POOL);
            board.backward(&by_pool, gradient);
            add_scaled(&mut by_empty, &by_pool, -1.0);
        }
        board.forward(&Default::default());
        board.backward(&by_empty, gradient);
    }
}

/// Goes from the `pooled` features to the loss and back, and gives the slopes by them.
fn learn_heads(
    (head, gradient): (&[f32], &mut [f32]),
    sample: &Sample,
    pooled: &[f32; FEATURES],
    board: &mut Board,
    loss: &mut Loss,
) -> [f32; FEATURES] {
    let wider = (sample.size as i32 - USUAL_SIZE) as f32 / SIZE_STEP;
    let first = TO_FIRST.forward(head, pooled);
    let first: [f32; FIRST] = from_fn(|it| (first[it] + wider * head[GROWTH][it]).clamp(0.0, LARGEST));
    let second = TO_SECOND.forward(head, &first).map(|unit| unit.clamp(0.0, LARGEST));

    let ([logit], target) = (TO_VALUE.forward(head, &second), (sample.value + 1.0) / 2.0);
    let log_win = logit.min(0.0) - (-logit.abs()).exp().ln_1p();
    loss.value += divergence(target, log_win) + divergence(1.0 - target, log_win - logit);
    loss.samples += 1;
    let (gates, votes) = (TO_GATES.forward(head, &second), TO_VOTES.forward(head, &second));
    let (by_gates, by_votes) = learn_policy((&gates, &votes), sample, board, loss);

    let (mut by_first, mut by_second) = ([0.0; FIRST], [0.0; SECOND]);
    TO_VALUE.backward((head, gradient), (&second, &mut by_second), &[log_win.exp() - target]);
    TO_GATES.backward((head, gradient), (&second, &mut by_second), &by_gates);
    TO_VOTES.backward((head, gradient), (&second, &mut by_second), &by_votes);
    TO_SECOND.backward((head, gradient), (&first, &mut by_first), &through(&second, &by_second));
    let by_first = through(&first, &by_first);
    gradient[GROWTH].iter_mut().zip(by_first).for_each(|(total, slope)| *total += wider * slope);
    let mut by_pooled = pooled.map(|it| STIFFNESS * (it - it.clamp(-LARGEST_POOLED, LARGEST_POOLED)));
    TO_FIRST.backward((head, gradient), (pooled, &mut by_pooled), &by_first);
    by_pooled
}

/// The slopes by the sums of these hidden `units`.
fn through<const COUNT: usize>(units: &[f32; COUNT], slopes: &[f32; COUNT]) -> [f32; COUNT] {
    from_fn(|it| if (units[it] > 0.0) & (units[it] < LARGEST) { slopes[it] } else { 0.0 })
}

/// Sets the board's slopes by the candidates' features, and gives those by the gates and by the votes.
fn learn_policy(
    (gates, votes): (&[f32; FEATURES], &[f32; FEATURES]),
    sample: &Sample,
    board: &mut Board,
    loss: &mut Loss,
) -> ([f32; FEATURES], [f32; FEATURES]) {
    let logit = |features: &[f32; FEATURES]| dot(&from_fn(|it| rectified(features[it] + gates[it])), votes);
    let logits: Vec<f32> =
        sample.policy.iter().map(|&(point, _)| logit(&board.features[square(point)].0)).collect();
    let highest = logits.iter().fold(f32::MIN, |highest, &logit| highest.max(logit));
    let odds: Vec<f32> = logits.iter().map(|logit| (logit - highest).max(-30.0).exp()).collect();
    let total: f32 = odds.iter().sum();
    let (mut by_gates, mut by_votes, scale) = ([0.0; FEATURES], [0.0; FEATURES], highest + total.ln());
    for ((&(point, target), logit), odds) in sample.policy.iter().zip(logits).zip(odds) {
        loss.policy += divergence(target, logit - scale);
        let slope = POLICY_WEIGHT * (odds / total * (1.0 + ANCHOR * scale) - target);
        let (features, slopes) = (&board.features[square(point)].0, &mut board.slopes[square(point)].0);
        for it in 0..FEATURES {
            let gated = rectified(features[it] + gates[it]);
            slopes[it] = if gated > 0.0 { slope * votes[it] } else { 0.0 };
            by_gates[it] += slopes[it];
            by_votes[it] += slope * gated;
        }
    }
    (by_gates, by_votes)
}
