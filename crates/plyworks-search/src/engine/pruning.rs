//! The guesses by which the engine searches some lines less deeply, or not at all.

use fearless_simd::Simd;
use plyworks_core::{Game, Score, Tactics};

use super::worker::{Call, Worker};
use crate::{Model, Stopped};

/// Futility pruning applies up to this depth.
const FUTILITY_DEPTH: i32 = 7;
/// Razoring applies up to this depth.
const RAZOR_DEPTH: i32 = 3;
/// Late moves are reduced from this depth.
const REDUCTION_DEPTH: i32 = 2;

/// A hundred times the natural logarithm, by straight lines between the powers of two.
#[inline(always)]
fn log(number: i32) -> i32 {
    let whole = number.ilog2() as i32;
    69 * (whole - 1) + ((69 * number) >> whole)
}

/// A move's place among those of its node.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The moves tried before it.
    pub index: usize,
    /// How far the policy ranks it behind the likeliest.
    pub lag: i32,
    /// Whether it may be reduced or left out.
    pub quiet: bool,
}

impl<G: Game, T: Tactics<G>> Worker<'_, G, T> {
    /// Near the horizon, a position far outside the window is taken to stay there.
    #[inline(always)]
    pub(super) fn prune_by_estimate<S: Simd>(
        &mut self,
        simd: S,
        call: Call,
    ) -> Result<Option<Score>, Stopped> {
        let tuning = self.style.tuning;
        if tuning.futility == 0 || call.pv || call.depth > FUTILITY_DEPTH || call.beta.is_decisive() {
            return Ok(None);
        }
        let estimate = self.estimate(simd, call.side);
        let floor = estimate - tuning.futility * call.depth;
        if estimate.is_decisive() {
            return Ok(None);
        } else if floor >= call.beta {
            self.guesses += 1;
            return Ok(Some(floor));
        }
        if tuning.razor > 0 && call.depth <= RAZOR_DEPTH && estimate + tuning.razor * call.depth <= call.alpha
        {
            let score = self.quiesce(simd, Call { depth: 0, ..call })?;
            return Ok((score <= call.alpha).then_some(score));
        }
        Ok(None)
    }

    /// Whether this move and all later ones can be left out.
    #[inline(always)]
    pub(super) fn may_skip(&self, call: Call, Place { index, lag, quiet }: Place) -> bool {
        let (tuning, depth) = (&self.style.tuning, call.depth);
        let late = tuning.skip_after > 0
            && index as i32 >= tuning.skip_after + tuning.skip_growth * depth * depth / 100;
        let unlikely = tuning.skip_lag > 0 && lag > tuning.skip_lag + tuning.skip_lag_growth * depth;
        call.replied || (quiet && call.ply > 0 && (late || unlikely))
    }

    /// The plies by which a move is first searched less deeply.
    #[inline(always)]
    pub(super) fn reduction(&self, call: Call, Place { index, lag, quiet }: Place) -> i32 {
        let (tuning, index) = (&self.style.tuning, index as i32);
        if !quiet || tuning.reduce_after == 0 || index < tuning.reduce_after || call.depth < REDUCTION_DEPTH {
            return 0;
        }
        let hundredths = tuning.reduction * log(call.depth) * log(index + 1) / 10_000
            + tuning.lag_reduction * lag / Model::NAT;
        ((hundredths + 30) / 100 - i32::from(call.pv)).clamp(0, call.depth - 1)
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
