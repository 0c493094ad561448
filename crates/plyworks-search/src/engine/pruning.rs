//! The guesses by which the engine searches some lines less deeply, or not at all.

use fearless_simd::Simd;
use plyworks_core::{Game, Score, Tactics, Tuning};

use super::Pruning;
use super::ordering::PickedMove;
use super::worker::{Node, Worker};
use crate::{Model, Stopped};

/// Futility pruning applies up to this depth.
const FUTILITY_DEPTH: i32 = 7;
/// Razoring applies up to this depth.
const RAZOR_DEPTH: i32 = 3;
/// ProbCut applies from this depth, and searches so much less deeply.
const PROBCUT_DEPTH: i32 = 6;
const PROBCUT_REDUCTION: i32 = 4;
/// An estimate counts for at most this many grains below alpha, and half as many above.
const LARGEST_DEFICIT: i32 = 4;
/// Late moves are reduced from this depth.
const REDUCTION_DEPTH: i32 = 2;

/// Reductions are reckoned in hundredths of a ply, and so are the logarithms in them.
const HUNDRED: i32 = 100;
const LN_2: i32 = 69;
/// Added to a reduction before it is rounded down to whole plies.
const ROUNDING: i32 = 30;

/// The natural logarithm in hundredths, by straight lines between the powers of two.
#[inline(always)]
fn log(number: i32) -> i32 {
    let whole = number.ilog2() as i32;
    LN_2 * (whole - 1) + ((LN_2 * number) >> whole)
}

impl<G: Game, T: Tactics<G>> Worker<'_, G, T> {
    /// Reverse futility pruning and razoring: near the horizon, a position far outside the window is taken to stay there.
    #[inline(always)]
    pub(super) fn prune_by_estimate<S: Simd>(
        &mut self,
        simd: S,
        node: Node,
    ) -> Result<Option<Score>, Stopped> {
        let tuning = self.style.tuning;
        if self.style.pruning == Pruning::Cautious
            || node.pv
            || node.depth > FUTILITY_DEPTH
            || node.beta.is_decisive()
        {
            return Ok(None);
        }
        let estimate = self.estimate(simd, node.side);
        let floor = estimate - (tuning.futility_base + tuning.futility * node.depth);
        if estimate.is_decisive() {
            return Ok(None);
        } else if floor >= node.beta {
            self.guesses += 1;
            return Ok(Some(floor));
        }
        if tuning.razor > 0 && node.depth <= RAZOR_DEPTH && estimate + tuning.razor * node.depth <= node.alpha
        {
            let score = self.quiesce(simd, Node { depth: 0, ..node })?;
            return Ok((score <= node.alpha).then_some(score));
        }
        Ok(None)
    }

    /// ProbCut (Buro, 1995): a position that a shallow search puts well above beta is taken to stay above it.
    #[inline(always)]
    pub(super) fn probcut<S: Simd>(&mut self, simd: S, node: Node) -> Result<Option<Score>, Stopped> {
        let margin = self.style.tuning.probcut;
        if margin == 0
            || node.depth < PROBCUT_DEPTH
            || node.beta.is_decisive()
            || self.estimate(simd, node.side) < node.beta
        {
            return Ok(None);
        }
        let beta = node.beta + margin;
        let score =
            self.search(simd, Node { alpha: beta - 1, beta, depth: node.depth - PROBCUT_REDUCTION, ..node })?;
        self.guesses += 1;
        Ok((score >= beta).then(|| if score.is_decisive() { score } else { score - margin }))
    }

    /// The lag that a node adds to its moves: more if it looks lost, or is new to the search.
    #[inline(always)]
    pub(super) fn handicap<S: Simd>(&mut self, simd: S, node: Node, has_table_move: bool) -> i32 {
        let Tuning { deficit_lag, novelty_lag, grain, .. } = self.style.tuning;
        let novelty = if has_table_move { 0 } else { novelty_lag };
        if deficit_lag == 0 || node.pv || node.alpha.is_decisive() {
            return novelty;
        }
        let deficit = i64::from(node.alpha.raw()) - i64::from(self.estimate(simd, node.side).raw());
        let most = i64::from(LARGEST_DEFICIT * grain);
        novelty + (deficit.clamp(-most / 2, most) * i64::from(deficit_lag) / i64::from(grain)) as i32
    }

    /// Late move pruning: whether this move and all later ones can be left out.
    #[inline(always)]
    pub(super) fn may_skip(
        &self,
        node: Node,
        PickedMove { index, lag, quiet, .. }: PickedMove<G::Move>,
    ) -> bool {
        let (tuning, depth) = (&self.style.tuning, node.depth);
        let late = tuning.skip_after > 0
            && index as i32 >= tuning.skip_after + tuning.skip_growth * depth * depth / HUNDRED;
        let unlikely = tuning.skip_lag > 0 && lag > tuning.skip_lag + tuning.skip_lag_growth * depth;
        node.replied || (quiet && node.ply > 0 && (late || unlikely))
    }

    /// Late move reduction: the plies by which a move is first searched less deeply.
    #[inline(always)]
    pub(super) fn reduction(
        &self,
        node: Node,
        PickedMove { index, lag, quiet, .. }: PickedMove<G::Move>,
    ) -> i32 {
        let (tuning, index) = (&self.style.tuning, index as i32);
        if !quiet || tuning.reduce_after == 0 || index < tuning.reduce_after || node.depth < REDUCTION_DEPTH {
            return 0;
        }
        let hundredths = tuning.reduction * log(node.depth) * log(index + 1) / (HUNDRED * HUNDRED)
            + tuning.lag_reduction * lag / Model::NAT;
        ((hundredths + ROUNDING) / HUNDRED - i32::from(node.pv)).clamp(0, node.depth - 1)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_logarithm_is_close() {
        assert!(
            (1..500)
                .all(|number| (f64::from(super::log(number)) - 100.0 * f64::from(number).ln()).abs() < 10.0)
        );
    }
}
