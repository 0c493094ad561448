//! The loop over a node's moves: which are searched, by which thread, and with what window and depth.

use fearless_simd::Simd;
use plyworks_core::{Coverage, Game, Score, Tactics, Turn};

use super::claims::Claim;
use super::ordering::Menu;
use super::pruning::Place;
use super::worker::{Call, Side, Worker};
use crate::{Stopped, vectorized};

/// The best of a node's moves so far.
pub(super) struct Best<M> {
    pub score: Score,
    /// Set once a move has beaten alpha.
    pub mv: Option<M>,
}

impl<M> Best<M> {
    pub const NONE: Self = Self { score: Score::from_raw(-Score::INFINITY.raw()), mv: None };
}

impl<G: Game, T: Tactics<G>> Worker<'_, G, T> {
    /// Searches the moves of `menu` from `index` on, and the first of them `extension` plies deeper.
    #[inline(always)]
    pub(super) fn search_moves<S: Simd>(
        &mut self,
        simd: S,
        mut call: Call,
        mut menu: Menu,
        mut index: usize,
        extension: i32,
    ) -> Result<Best<G::Move>, Stopped> {
        vectorized!(simd, {
            let (mut best, start) = (Best::NONE, menu.first + index);
            let claims = self.claims.map(|claims| claims.node(self.key(call.replied), call.depth));
            // The indices of the moves that another thread was searching, as bits, and whether only those are left.
            let (mut put_off, mut returning) = (0_u64, false);
            loop {
                returning = returning || !self.pick_next(call, &mut menu, index, best.score);
                if returning {
                    if put_off == 0 {
                        return Ok(best);
                    }
                    index = put_off.trailing_zeros() as usize;
                    put_off &= put_off - 1;
                }
                let mv = self.stack[menu.first + index].1;
                // All threads take the first move together, since it may make the others needless.
                let claim = claims.filter(|_| index > 0).map(|claims| claims.on(self.game.code(mv)));
                if !returning && index < u64::BITS as usize && claim.is_some_and(Claim::is_taken) {
                    put_off |= 1 << index;
                } else {
                    let depth = call.depth + if index == 0 { extension } else { 0 };
                    let score =
                        self.share_move(simd, mv, Call { depth, ..call }, self.place(&menu, index), claim)?;
                    self.consider(&mut best, mv, score, call);
                    if score >= call.beta {
                        self.reward(call, start..menu.first + index, mv);
                        return Ok(best);
                    }
                    call.alpha = call.alpha.max(score);
                }
                index += 1;
            }
        })
    }

    /// Brings the next move to `index`, unless none is left that is worth a search after the `best` score so far.
    #[inline(always)]
    fn pick_next(&mut self, call: Call, menu: &mut Menu, index: usize, best: Score) -> bool {
        if menu.first + index == self.stack.len() && menu.coverage == Coverage::Partial && best.is_loss() {
            self.stack_remaining(menu.first);
            menu.coverage = Coverage::Complete;
        }
        if self.pick(menu.first + index).is_none() {
            self.guesses += u64::from(menu.coverage == Coverage::Partial);
            return false;
        }
        let skipped = !best.is_loss() && self.may_skip(call, self.place(menu, index));
        self.guesses += u64::from(skipped);
        !skipped
    }

    /// Searches a move under its `claim`, unless another thread has found it wanting. Only estimates pass this way,
    /// since a claim has only half of a key; what a proof rests on passes through the table.
    #[inline(always)]
    fn share_move<S: Simd>(
        &mut self,
        simd: S,
        mv: G::Move,
        call: Call,
        place: Place,
        claim: Option<Claim>,
    ) -> Result<Score, Stopped> {
        if let Some(claim) = claim {
            if let Some(score) = claim.failure(call.alpha) {
                self.guesses += 1;
                return Ok(score);
            }
            claim.take();
        }
        let guesses = self.guesses;
        let score = self.search_move(simd, mv, call, place)?;
        if let Some(claim) = claim {
            let estimated = self.style.selective && self.guesses > guesses && !score.is_decisive();
            claim.release((estimated && score <= call.alpha).then_some(score));
        }
        Ok(score)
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
    pub(super) fn consider(&mut self, best: &mut Best<G::Move>, mv: G::Move, score: Score, call: Call) {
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
