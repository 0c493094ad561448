//! Principal variation search of a node in which a player chooses.

use fearless_simd::Simd;
use plyworks_core::{Coverage, Game, Score, Tactics};

use super::moves::Best;
use super::ordering::Menu;
use super::table::{Bound, Entry};
use super::worker::{Call, Worker};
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
    pub(super) fn node<S: Simd>(&mut self, simd: S, call: Call) -> Result<Score, Stopped> {
        vectorized!(simd, {
            let guesses = self.guesses;
            let selective = self.style.selective;

            // 1. The game may know the result.
            if selective
                && call.ply > 0
                && let Some(score) = self.tactics.proven(self.game, &self.state)
            {
                self.guesses += 1;
                return Ok(score.delayed(call.ply as i32));
            }

            // 2. No win from here may be as soon as one that is known.
            let soonest = Score::win(0, call.ply + 1);
            if selective && !G::MARGINS && !call.pv && call.alpha >= soonest {
                return Ok(soonest);
            }

            // 3. The table may know the result.
            let key = self.key(call.replied);
            let stored = self.table.probe(key);
            if let Some(score) = stored.and_then(|entry| self.cutoff_from(entry, call)) {
                return Ok(score);
            }

            let mut best = Best::NONE;
            if let Some(mv) = if selective { self.tactics.forced(self.game, &self.state) } else { None } {
                // 4. A forced move needs no alternatives and costs no depth.
                let score = self.visit_after(simd, mv, Call { ply: call.ply + 1, ..call })?;
                self.consider(&mut best, mv, score, call);
            } else {
                // 5. The estimate, or a win that is quickly seen, may make a search needless.
                if selective && !call.pv {
                    if let Some(score) = self.prune_by_estimate(simd, call)? {
                        return Ok(score);
                    } else if let Some(score) = self.quick_win(call).filter(|&score| score >= call.beta) {
                        return Ok(score);
                    }
                }

                // 6. Search the moves; the table's more deeply if no other comes near it.
                let menu = self.stack_candidates(simd, call, stored.and_then(|entry| entry.best));
                let extension = match stored.and_then(|entry| self.singular_test(entry, call, &menu)) {
                    Some(test) => {
                        let others = Menu { coverage: Coverage::Complete, ..menu };
                        self.pick(menu.first);
                        i32::from(self.search_moves(simd, test, others, 1, 0)?.score < test.beta)
                    }
                    None => 0,
                };
                best = self.search_moves(simd, call, menu, 0, extension)?;
                self.stack.truncate(menu.first);
            }

            // 7. Remember the result.
            let bound = match best.mv {
                None => Bound::Upper,
                Some(_) if best.score >= call.beta => Bound::Lower,
                Some(_) => Bound::Exact,
            };
            let depth = if self.guesses == guesses && selective { Entry::SOLVED } else { call.depth as u8 };
            let score = best.score.delayed(-(call.ply as i32));
            self.table.store(key, Entry { score, bound, depth, best: best.mv.map(|mv| self.game.code(mv)) });
            Ok(best.score)
        })
    }

    #[inline(always)]
    pub(super) fn cutoff_from(&mut self, entry: Entry, call: Call) -> Option<Score> {
        let (depth, score) = (i32::from(entry.depth), entry.score.delayed(call.ply as i32));
        let (settles, proof) = match entry.bound {
            Bound::Exact => (true, score.is_decisive()),
            Bound::Lower => (score >= call.beta, score.is_win()),
            Bound::Upper => (score <= call.alpha, score.is_loss()),
        };
        // A deeper result is better, but is not the value at this depth that a plain search must return. A proof
        // holds at any depth, unless a deeper search could improve its margin or its distance; but it counts
        // as a guess, so a search that prunes nothing by guesswork does without.
        let lasting = proof && self.style.tuning.futility > 0 && !G::MARGINS && !call.beta.is_decisive();
        let deep_enough = depth == call.depth || (self.style.selective && (depth > call.depth || lasting));
        (deep_enough && settles && !call.pv).then(|| {
            self.guesses += u64::from(entry.depth != Entry::SOLVED);
            self.tally.table_hits += 1;
            score
        })
    }

    /// The search that the other moves must all fail for the table's move to be singular, if one is worthwhile.
    #[inline(always)]
    fn singular_test(&self, entry: Entry, call: Call, menu: &Menu) -> Option<Call> {
        let margin = self.style.tuning.singular * call.depth;
        let worthwhile = self.style.selective
            && margin > 0
            && call.depth >= SINGULAR_DEPTH
            && (1..2 * self.root_depth).contains(&call.ply)
            && menu.hinted
            && entry.bound != Bound::Upper
            && i32::from(entry.depth) >= call.depth - SINGULAR_SLACK
            && !entry.score.is_decisive();
        let beta = entry.score - margin;
        worthwhile.then_some(Call { alpha: beta - 1, beta, depth: call.depth / 2, pv: false, ..call })
    }
}
