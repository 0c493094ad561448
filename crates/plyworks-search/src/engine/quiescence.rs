//! Quiescence: beyond the horizon, tactics are played out until the estimate can be trusted.

use fearless_simd::Simd;
use plyworks_core::{Game, Score, Tactics};

use super::worker::{Call, MAX_PLY, Worker};
use crate::{Stopped, vectorized};

impl<G: Game, T: Tactics<G>> Worker<'_, G, T> {
    /// As [`node`](Self::node), but the mover may rest on the estimate instead of making a noisy move.
    #[inline(always)]
    pub(super) fn quiesce<S: Simd>(&mut self, simd: S, call: Call) -> Result<Score, Stopped> {
        vectorized!(simd, {
            if !self.style.selective || call.ply >= MAX_PLY {
                return Ok(self.guess(simd, call));
            }
            if let Some(score) = self.tactics.proven(self.game, &self.state) {
                self.guesses += 1;
                return Ok(score.delayed(call.ply as i32));
            }
            let mut next = Call { ply: call.ply + 1, pv: false, ..call };
            if let Some(mv) = self.tactics.forced(self.game, &self.state) {
                return self.visit_after(simd, mv, next);
            }
            let mut best = self.guess(simd, call);
            if best >= call.beta {
                return Ok(best);
            } else if let Some(win) = self.quick_win(call) {
                return Ok(win);
            } else if -call.depth >= self.style.tuning.quiescence_plies {
                return Ok(best);
            }
            next.depth -= 1;
            let first = self.stack.len();
            self.stack_noisy();
            let mut index = first;
            while best < call.beta
                && let Some(mv) = self.pick(index)
            {
                next.alpha = next.alpha.max(best);
                best = best.max(self.visit_after(simd, mv, next)?);
                index += 1;
            }
            self.stack.truncate(first);
            Ok(best)
        })
    }
}
