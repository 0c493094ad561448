//! A shallow search by the game's estimate, which orders the moves of a large proof.

use fearless_simd::Simd;
use plyworks_core::{Game, Network, Player, Score, Tactics, Turn};

use super::search::{Child, Search, pick};
use crate::{Model, vectorized};

/// No search for ordering is deeper than this.
const DEEPEST: usize = 8;
/// An outlook is held to so many times the layout's scale. It is not sought further than so many below the best.
const FARTHEST: i32 = 12;
const LARGEST_LAG: i32 = 2;

/// The depth for a node with so many plies `left`, if these reach the `threshold`: one for each two beyond it.
#[inline(always)]
pub(super) fn depth(left: usize, threshold: usize) -> Option<usize> {
    match left {
        // The game does not tell them.
        usize::MAX => Some(0),
        _ => left.checked_sub(threshold).map(|beyond| (beyond / 2).min(DEEPEST)),
    }
}

impl<G: Game, T: Tactics<G>> Search<'_, G, T> {
    /// The worth of the position to `player` at `depth`, as a priority. `best` is kept at the highest among its siblings.
    #[inline(always)]
    pub(super) fn outlook<S: Simd>(
        &mut self,
        simd: S,
        player: Player,
        depth: usize,
        best: &mut Score,
    ) -> i32 {
        let farthest = Score::estimate(i64::from(FARTHEST) * i64::from(T::LAYOUT.scale));
        let least = (*best - LARGEST_LAG * T::LAYOUT.scale).max(-farthest);
        // The caller is still going through its moves.
        let moves = std::mem::take(&mut self.scratch);
        std::mem::swap(&mut self.scratch, &mut self.spare);
        let score = self.estimate(simd, player, depth, (least, farthest)).clamp(least, farthest);
        self.spare = std::mem::replace(&mut self.scratch, moves);
        *best = score.max(*best);
        (i64::from(score.raw()) * i64::from(Model::NAT) / i64::from(T::LAYOUT.scale)) as i32
    }

    /// Plain alpha-beta, for `player`. Its positions are not counted as nodes.
    #[inline(always)]
    fn estimate<S: Simd>(&mut self, simd: S, player: Player, depth: usize, window: (Score, Score)) -> Score {
        vectorized!(simd, {
            let Turn::Player(mover) = self.game.turn(&self.state) else {
                return Score::of_ending(self.game, &self.state, player, 0);
            };
            let (mut alpha, beta) = if mover == player { window } else { (-window.1, -window.0) };
            if depth == 0 {
                alpha = self.tactics.score(self.game, &self.state, mover);
                if let Some(Model { network, .. }) = self.model {
                    let value = network.value(&self.tactics.sums(self.game, &self.state, network));
                    alpha = alpha
                        + (i64::from(value) * i64::from(T::LAYOUT.scale) / i64::from(Network::ONE)) as i32;
                }
            } else {
                let first = self.children.len();
                self.list_moves();
                for &mv in &self.scratch {
                    let rank = if depth > 1 { self.tactics.priority(self.game, &self.state, mv) } else { 0 };
                    self.children.push(Child { key: 0, mover, rank, mv });
                }
                while let Some(Child { mv, .. }) = pick(&mut self.children, first).filter(|_| alpha < beta) {
                    let undo = self.play(mv);
                    alpha = alpha.max(self.estimate(simd, mover, depth - 1, (alpha, beta)));
                    self.take_back(mv, undo);
                }
                self.children.truncate(first);
            }
            if mover == player { alpha } else { -alpha }
        })
    }
}
