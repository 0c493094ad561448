//! Principal variation search of a node in which a player chooses.

use fearless_simd::Simd;
use plyworks_core::{Game, Score, Tactics};

use super::Pruning;
use super::moves::Best;
use super::ordering::MovePicker;
use super::table::{Bound, Entry};
use super::worker::{Node, Worker};
use crate::{Stopped, vectorized};

/// From this depth, the table's move is tested for being the only good one.
const SINGULAR_DEPTH: i32 = 6;
/// Its score must come from a search at most this much shallower.
const SINGULAR_SLACK: i32 = 3;

impl<G: Game, T: Tactics<G>> Worker<'_, G, T> {
    /// The score if it lies within the window, or else a bound on it (fail-soft).
    ///
    /// A win or loss is always a proof: no move is left out while all those tried lose.
    #[inline(always)]
    pub(super) fn search<S: Simd>(&mut self, simd: S, node: Node) -> Result<Score, Stopped> {
        vectorized!(simd, {
            let guesses = self.guesses;
            let selective = self.style.selective;

            // 1. The game may know the result.
            if selective
                && node.ply > 0
                && let Some(score) = self.proven(node)
            {
                return Ok(score);
            }

            // 2. Mate distance pruning: a win is already known that is as soon as any from here could be.
            let soonest = Score::win(0, node.ply + 1);
            if selective && !G::MARGINS && !node.pv && node.alpha >= soonest {
                return Ok(soonest);
            }

            // 3. The table may know the result.
            let key = self.key(node.replied);
            let stored = self.table.probe(key);
            if let Some(score) = stored.and_then(|entry| self.cutoff_from(entry, node)) {
                return Ok(score);
            }

            let mut best = Best::NONE;
            if let Some(mv) = if selective { self.tactics.forced(self.game, &self.state) } else { None } {
                // 4. A forced move needs no alternatives and costs no depth.
                let score = self.visit_after(simd, mv, Node { ply: node.ply + 1, ..node })?;
                self.consider(&mut best, mv, score, node);
            } else {
                // 5. The estimate, or a win that is quickly seen, may make a search needless.
                if selective && !node.pv {
                    if let Some(score) = self.prune_by_estimate(simd, node)? {
                        return Ok(score);
                    } else if let Some(score) = self.quick_win(node).filter(|&score| score >= node.beta) {
                        return Ok(score);
                    } else if let Some(score) = self.probcut(simd, node)? {
                        return Ok(score);
                    }
                }

                // 6. Search the moves. The table's move gets a singular extension if no other comes near it.
                let mut picker = self.stack_candidates(simd, node, stored.and_then(|entry| entry.best));
                picker.handicap = self.handicap(simd, node, picker.has_table_move);
                let lone_lag = self.style.tuning.lone_lag;
                let extension = match stored.and_then(|entry| self.singular_test(entry, node, &picker)) {
                    Some(test) => self.singular_extension(simd, node, test, picker)?,
                    None => i32::from(
                        lone_lag > 0
                            && (1..self.root_depth).contains(&node.ply)
                            && self.is_lone(&picker, lone_lag),
                    ),
                };
                best = self.search_moves(simd, node, picker, extension)?;
                self.stack.truncate(picker.first);

                // A line that has not been tried with a null window may have had the move of a quick win pruned.
                if selective
                    && node.pv
                    && node.ply > 0
                    && !best.score.is_win()
                    && let Some(score) = self.quick_win(node)
                {
                    self.lines.clear(node.ply);
                    return Ok(score);
                }
            }

            // 7. Remember the result.
            let bound = match best.mv {
                None => Bound::Upper,
                Some(_) if best.score >= node.beta => Bound::Lower,
                Some(_) => Bound::Exact,
            };
            let depth = if self.guesses == guesses && selective { Entry::SOLVED } else { node.depth as u8 };
            let score = best.score.delayed(-(node.ply as i32));
            self.table.store(key, Entry { score, bound, depth, best: best.mv.map(|mv| self.game.code(mv)) });
            Ok(best.score)
        })
    }

    /// The score of `entry`, if it answers `node` without a search.
    #[inline(always)]
    pub(super) fn cutoff_from(&mut self, entry: Entry, node: Node) -> Option<Score> {
        let (depth, score) = (i32::from(entry.depth), entry.score.delayed(node.ply as i32));
        let (settles, proof) = match entry.bound {
            Bound::Exact => (true, score.is_decisive()),
            Bound::Lower => (score >= node.beta, score.is_win()),
            Bound::Upper => (score <= node.alpha, score.is_loss()),
        };
        // A selective search is glad of a deeper result. A plain one must return the value at exactly its own depth.
        let is_deeper = depth > node.depth;
        // A win or a loss from a shallower search is still true, and will do if its margin and distance do not matter.
        // But using it counts as a guess, which would keep a cautious search from ever finding an exact value.
        let still_true =
            proof && self.style.pruning == Pruning::ByEstimate && !G::MARGINS && !node.beta.is_decisive();
        // Where positions can repeat, even the value at that depth depends on the way there.
        let deep_enough = match self.style.selective {
            true => depth == node.depth || is_deeper || still_true,
            false => depth == node.depth && G::REPETITIONS == 0,
        };
        (deep_enough && settles && !node.pv).then(|| {
            self.guesses += u64::from(entry.depth != Entry::SOLVED);
            self.tally.table_hits += 1;
            score
        })
    }

    /// The test of whether the table's move is singular, if one is worthwhile. It is a shallow search with a null window
    /// a little below the table's score. If all other moves fail low in it, the table's move is the only good one.
    #[inline(always)]
    fn singular_test(&self, entry: Entry, node: Node, picker: &MovePicker) -> Option<Node> {
        let margin = self.style.tuning.singular * node.depth;
        let worthwhile = self.style.selective
            && margin > 0
            && node.depth >= SINGULAR_DEPTH
            && (1..2 * self.root_depth).contains(&node.ply)
            && picker.has_table_move
            && entry.bound != Bound::Upper
            && i32::from(entry.depth) >= node.depth - SINGULAR_SLACK
            && !entry.score.is_decisive();
        let beta = entry.score - margin;
        worthwhile.then_some(Node { alpha: beta - 1, beta, depth: node.depth / 2, pv: false, ..node })
    }

    /// The plies that the table's move gains by the `test`, which only one thread need finish.
    #[inline(always)]
    fn singular_extension<S: Simd>(
        &mut self,
        simd: S,
        node: Node,
        test: Node,
        picker: MovePicker,
    ) -> Result<i32, Stopped> {
        if let Some(plies) = self.agreed_extension(node, None) {
            return Ok(plies);
        }
        self.pick(picker.first);
        let others = self.search_moves(simd, test, picker.without_first(), 0)?.score;
        let margin = self.style.tuning.doubly_singular;
        let doubly = margin > 0 && node.ply < self.root_depth && !node.pv && others < test.beta - margin;
        let plies = i32::from(others < test.beta) + i32::from(doubly);
        Ok(self.agreed_extension(node, Some(plies)).unwrap_or(plies))
    }
}
