//! Principal variation search of a node in which a player chooses.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use plyworks_core::{Coverage, Game, Score, Tactics, Tuning, Turn};

use super::table::{Bound, Entry};
use super::worker::{Call, Side, Worker};
use crate::Stopped;

/// Futility pruning and the skipping of late moves apply up to this depth.
const PRUNING_DEPTH: i32 = 5;
/// Late moves are reduced from this depth.
const REDUCTION_DEPTH: i32 = 3;

/// The plies by which the move tried `index`th is first searched less deeply.
#[inline(always)]
fn reduction(depth: i32, index: usize, pv: bool) -> i32 {
    let growth = (depth.ilog2() * (index as u32 + 1).ilog2()) as i32;
    ((growth + 3) / 4 - i32::from(pv)).clamp(0, depth - 2)
}

/// The best of a node's moves so far.
struct Best<M> {
    score: Score,
    /// Set once a move has beaten alpha.
    mv: Option<M>,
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

        // 3. A forced move needs no alternatives and costs no depth.
        let forced = if selective { self.tactics.forced(self.game, &self.state) } else { None };
        let best = if let Some(mv) = forced {
            let score = self.visit_after(simd, mv, Call { ply: call.ply + 1, ..call })?;
            let mut best = Best { score: -Score::INFINITY, mv: None };
            self.consider(&mut best, mv, score, call);
            best
        } else if let Some(score) = self.futile(call) {
            // 4. Near the horizon, a position far above beta is taken to stay there.
            return Ok(score);
        } else {
            // 5. Search the moves.
            self.search_moves(simd, call, stored.and_then(|entry| entry.best))?
        };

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
    fn cutoff_from(&mut self, entry: Entry, call: Call) -> Option<Score> {
        // A deeper result is better, but is not the value at this depth that a plain search must return.
        let depth = i32::from(entry.depth);
        let deep_enough = depth == call.depth || (self.style.selective && depth > call.depth);
        let score = entry.score.delayed(call.ply as i32);
        let settles = match entry.bound {
            Bound::Exact => true,
            Bound::Lower => score >= call.beta,
            Bound::Upper => score <= call.alpha,
        };
        (deep_enough && settles && !call.pv).then(|| {
            self.guesses += u64::from(entry.depth != Entry::SOLVED);
            self.tally.table_hits += 1;
            score
        })
    }

    #[inline(always)]
    fn futile(&mut self, call: Call) -> Option<Score> {
        let margin = T::TUNING.futility? * call.depth.min(PRUNING_DEPTH);
        if !self.style.selective || call.pv || call.depth > PRUNING_DEPTH || call.beta.is_decisive() {
            return None;
        }
        let estimate = self.estimate(call.side);
        (!estimate.is_decisive() && estimate - margin >= call.beta).then(|| {
            self.guesses += 1;
            estimate - margin
        })
    }

    #[inline(always)]
    fn search_moves<S: Simd>(
        &mut self,
        simd: S,
        mut call: Call,
        hint: Option<u16>,
    ) -> Result<Best<G::Move>, Stopped> {
        let first = self.stack.len();
        let mut coverage = self.stack_candidates(call, hint);
        let mut best = Best { score: -Score::INFINITY, mv: None };
        let mut index = 0;
        loop {
            if first + index == self.stack.len() && coverage == Coverage::Partial && best.score.is_loss() {
                self.stack_remaining(first);
                coverage = Coverage::Complete;
            }
            let Some(mv) = self.pick(first + index) else {
                self.guesses += u64::from(coverage == Coverage::Partial);
                break;
            };
            let quiet = index > 0 && self.stack[first + index].0 < Tuning::URGENT;
            if index > 0 && !best.score.is_loss() && self.may_skip(call, index, quiet) {
                self.guesses += 1;
                break;
            }
            let score = self.search_move(simd, mv, call, index, quiet)?;
            self.consider(&mut best, mv, score, call);
            if score >= call.beta {
                self.reward(call, first..first + index, mv);
                break;
            }
            call.alpha = call.alpha.max(score);
            index += 1;
        }
        self.stack.truncate(first);
        Ok(best)
    }

    /// Whether this move and all later ones can be left out.
    #[inline(always)]
    fn may_skip(&self, call: Call, index: usize, quiet: bool) -> bool {
        let late =
            T::TUNING.skip_after.is_some_and(|moves| index >= moves + (call.depth * call.depth) as usize);
        call.replied || (self.style.selective && late && quiet && call.ply > 0 && call.depth <= PRUNING_DEPTH)
    }

    /// The first move gets the whole window. The others need only be shown to be no better, which a null
    /// window does more cheaply; one that turns out better is searched again.
    #[inline(always)]
    fn search_move<S: Simd>(
        &mut self,
        simd: S,
        mv: G::Move,
        call: Call,
        index: usize,
        quiet: bool,
    ) -> Result<Score, Stopped> {
        let mut full = Call { depth: call.depth - 1, ply: call.ply + 1, ..call };
        if self.style.best_reply && call.side == Side::Others {
            // Best-reply search with legal play (BRS+, Esser and others, 2013): once one opponent has chosen
            // freely, the rest play their likeliest move. The whole round of opponents costs one ply.
            full.replied |= index > 0;
            full.depth += i32::from(!self.passes_to_root(mv));
        }
        let late =
            self.style.selective && quiet && T::TUNING.reduce_after.is_some_and(|moves| index >= moves);
        let reduced =
            if late && call.depth >= REDUCTION_DEPTH { reduction(call.depth, index, call.pv) } else { 0 };
        let scout = Call { beta: call.alpha + 1, pv: false, ..full };
        let mut attempt = if index == 0 { full } else { Call { depth: full.depth - reduced, ..scout } };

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
