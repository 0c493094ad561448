//! Quiescence: beyond the horizon, tactics are played out until the estimate can be trusted.

use fearless_simd::Simd;
use plyworks_core::{Game, Score, Tactics};

use super::worker::{MAX_PLY, Node, Worker};
use crate::{Stopped, vectorized};

impl<G: Game, T: Tactics<G>> Worker<'_, G, T> {
    /// As [`search`](Self::search), but the mover may rest on the estimate instead of making a noisy move.
    #[inline(always)]
    pub(super) fn quiesce<S: Simd>(&mut self, simd: S, node: Node) -> Result<Score, Stopped> {
        vectorized!(simd, {
            if !self.style.selective || node.ply >= MAX_PLY {
                return Ok(self.guess(simd, node));
            }
            if let Some(score) = self.proven(node) {
                return Ok(score);
            }
            let mut next = Node { ply: node.ply + 1, pv: false, ..node };
            if let Some(mv) = self.tactics.forced(self.game, &self.state) {
                return self.visit_after(simd, mv, next);
            }
            let mut best = self.guess(simd, node);
            if best >= node.beta {
                return Ok(best);
            } else if let Some(win) = self.quick_win(node) {
                return Ok(win);
            } else if -node.depth >= self.style.tuning.quiescence_plies {
                return Ok(best);
            }
            next.depth -= 1;
            let first = self.stack.len();
            self.stack_noisy();
            let mut index = first;
            while best < node.beta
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
