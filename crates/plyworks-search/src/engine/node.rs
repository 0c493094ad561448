//! Principal variation search of a node in which a player chooses.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use plyworks_core::{Coverage, Game, Score, Tactics, Turn};

use super::ordering::Menu;
use super::pruning::Place;
use super::table::{Bound, Entry};
use super::worker::{Call, Side, Worker};
use crate::Stopped;

/// From this depth, the table's move is tested for being the only good one.
const SINGULAR_DEPTH: i32 = 6;
/// Its score must come from a search at most this much shallower.
const SINGULAR_SLACK: i32 = 3;

/// The best of a node's moves so far.
struct Best<M> {
    score: Score,
    /// Set once a move has beaten alpha.
    mv: Option<M>,
}

impl<M> Best<M> {
    const NONE: Self = Self { score: Score::from_raw(-Score::INFINITY.raw()), mv: None };
}

impl<G: Game, T: Tactics<G>> Worker<'_, G, T> {
    /// The score if it lies within the window, or else a bound on it (fail-soft).
    ///
    /// A win or loss is always a proof: no move is left out while all those tried lose.
    #[simd]
    pub(super) fn node<S: Simd>(&mut self, simd: S, call: Call) -> Result<Score, Stopped> {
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

        // 2. So may the table.
        let key = self.key(call.replied);
        let stored = self.table.probe(key);
        if let Some(score) = stored.and_then(|entry| self.cutoff_from(entry, call)) {
            return Ok(score);
        }

        let mut best = Best::NONE;
        if let Some(mv) = if selective { self.tactics.forced(self.game, &self.state) } else { None } {
            // 3. A forced move needs no alternatives and costs no depth.
            let score = self.visit_after(simd, mv, Call { ply: call.ply + 1, ..call })?;
            self.consider(&mut best, mv, score, call);
        } else {
            // 4. The estimate, or a win that is quickly seen, may make a search needless.
            if selective && !call.pv {
                if let Some(score) = self.prune_by_estimate(simd, call)? {
                    return Ok(score);
                } else if let Some(score) = self.quick_win(call).filter(|&score| score >= call.beta) {
                    return Ok(score);
                }
            }

            // 5. Search the moves; the table's more deeply if no other comes near it.
            let menu = self.stack_candidates(call, stored.and_then(|entry| entry.best));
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

        // 6. Remember the result.
        let bound = match best.mv {
            None => Bound::Upper,
            Some(_) if best.score >= call.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        let depth = if self.guesses == guesses && selective { Entry::SOLVED } else { call.depth as u8 };
        let score = best.score.delayed(-(call.ply as i32));
        self.table.store(key, Entry { score, bound, depth, best: best.mv.map(|mv| self.game.code(mv)) });
        Ok(best.score)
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

    /// Searches the moves of `menu` from `index` on, and the first of them `extension` plies deeper.
    #[simd]
    fn search_moves<S: Simd>(
        &mut self,
        simd: S,
        mut call: Call,
        mut menu: Menu,
        mut index: usize,
        extension: i32,
    ) -> Result<Best<G::Move>, Stopped> {
        let (mut best, start) = (Best::NONE, menu.first + index);
        loop {
            if menu.first + index == self.stack.len()
                && menu.coverage == Coverage::Partial
                && best.score.is_loss()
            {
                self.stack_remaining(menu.first);
                menu.coverage = Coverage::Complete;
            }
            let Some(mv) = self.pick(menu.first + index) else {
                self.guesses += u64::from(menu.coverage == Coverage::Partial);
                return Ok(best);
            };
            let place = self.place(&menu, index);
            if !best.score.is_loss() && self.may_skip(call, place) {
                self.guesses += 1;
                return Ok(best);
            }
            let depth = call.depth + if index == 0 { extension } else { 0 };
            let score = self.search_move(simd, mv, Call { depth, ..call }, place)?;
            self.consider(&mut best, mv, score, call);
            if score >= call.beta {
                self.reward(call, start..menu.first + index, mv);
                return Ok(best);
            }
            call.alpha = call.alpha.max(score);
            index += 1;
        }
    }

    /// The first move gets the whole window. The others need only be shown to be no better, which a null
    /// window does more cheaply; one that turns out better is searched again.
    #[inline(always)]
    fn search_move<S: Simd>(
        &mut self,
        simd: S,
        mv: G::Move,
        call: Call,
        place: Place,
    ) -> Result<Score, Stopped> {
        let mut full = Call { depth: call.depth - 1, ply: call.ply + 1, ..call };
        if self.style.best_reply && call.side == Side::Others {
            // Best-reply search with legal play (BRS+, Esser and others, 2013): once one opponent has chosen
            // freely, the rest play their likeliest move. The whole round of opponents costs one ply.
            full.replied |= place.index > 0;
            full.depth += i32::from(!self.passes_to_root(mv));
        }
        let scout = Call { beta: call.alpha + 1, pv: false, ..full };
        let mut attempt = if place.index == 0 {
            full
        } else {
            Call { depth: full.depth - self.reduction(call, place), ..scout }
        };
        let undo = self.play(mv, attempt);
        let score = loop {
            let score = self.visit(simd, attempt)?;
            if score > call.alpha && attempt.depth < full.depth {
                attempt = scout;
            } else if score > call.alpha && score < call.beta && attempt.beta < full.beta {
                attempt = full;
            } else {
                break score;
            }
        };
        if full.pv && !attempt.pv {
            self.lines.clear(full.ply);
        }
        self.take_back(mv, undo);
        Ok(score)
    }

    fn passes_to_root(&mut self, mv: G::Move) -> bool {
        let undo = self.game.play(&mut self.state, mv);
        let turn = self.game.turn(&self.state);
        self.game.undo(&mut self.state, mv, undo);
        !matches!(turn, Turn::Player(player) if player != self.root_player)
    }

    #[inline(always)]
    fn consider(&mut self, best: &mut Best<G::Move>, mv: G::Move, score: Score, call: Call) {
        best.score = best.score.max(score);
        if score > call.alpha {
            best.mv = Some(mv);
            if call.pv {
                self.lines.extend(call.ply, mv);
            }
            if call.ply == 0 {
                (self.root_move, self.root_score) = (Some(mv), Some(score));
            }
        }
    }
}
