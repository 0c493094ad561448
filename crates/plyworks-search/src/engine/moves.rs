//! The loop over a node's moves: which are searched, and with what window and depth.

use fearless_simd::Simd;
use plyworks_core::{Coverage, Game, Score, Tactics, Turn};

use super::ordering::{MovePicker, PickedMove};
use super::worker::{Node, Side, Worker};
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
    /// Searches the moves that `picker` has left, and its very first move `extension` plies deeper.
    #[inline(always)]
    pub(super) fn search_moves<S: Simd>(
        &mut self,
        simd: S,
        mut node: Node,
        mut picker: MovePicker,
        extension: i32,
    ) -> Result<Best<G::Move>, Stopped> {
        vectorized!(simd, {
            let (mut best, start) = (Best::NONE, picker.next);
            let mut sharing = self.share(node);

            // 1. Take the likeliest move that is left, until the rest are not worth a search.
            while let Some(picked) = self.next_move(node, &mut picker, &mut sharing, best.score) {
                // 2. Search it.
                let depth = node.depth + if picked.index == 0 { extension } else { 0 };
                let score = self.search_shared(simd, Node { depth, ..node }, picked, &sharing)?;
                self.consider(&mut best, picked.mv, score, node);

                // 3. A move that reaches beta cuts the node off. Any other may raise alpha.
                if score >= node.beta {
                    self.reward(node, picker.first + start..picker.first + picked.index, picked.mv);
                    break;
                }
                node.alpha = node.alpha.max(score);
            }
            Ok(best)
        })
    }

    /// The next move, unless none is left that is worth a search after the `best` score so far.
    ///
    /// While every move tried has lost, none is left out, not even one that the game did not offer. That is what makes
    /// a loss a proof.
    #[inline(always)]
    pub(super) fn pick_next(
        &mut self,
        node: Node,
        picker: &mut MovePicker,
        best: Score,
    ) -> Option<PickedMove<G::Move>> {
        let place = picker.first + picker.next;
        if place == self.stack.len() && picker.coverage == Coverage::Partial && best.is_loss() {
            self.stack_remaining(picker.first);
            picker.coverage = Coverage::Complete;
        }
        if self.pick(place).is_none() {
            self.guesses += u64::from(picker.coverage == Coverage::Partial);
            return None;
        }
        let picked = self.picked(picker, picker.next);
        if !best.is_loss() && self.may_skip(node, picked) {
            self.guesses += 1;
            return None;
        }
        picker.next += 1;
        Some(picked)
    }

    /// The score of one move of `node`, by principal variation search with this late move `reduction`.
    #[inline(always)]
    pub(super) fn search_move<S: Simd>(
        &mut self,
        simd: S,
        node: Node,
        picked: PickedMove<G::Move>,
        reduction: i32,
    ) -> Result<Score, Stopped> {
        if let Some(score) = self.refutation(node, picked.mv) {
            return Ok(score);
        }
        let mut full = Node { depth: node.depth - 1, ply: node.ply + 1, ..node };
        if self.style.best_reply && node.side == Side::Others {
            // Best-reply search with legal play (BRS+, Esser and others, 2013): once one opponent has chosen
            // freely, the rest play their likeliest move. The whole round of opponents costs one ply.
            full.replied |= picked.index > 0;
            full.depth += i32::from(!self.passes_to_root(picked.mv));
        }

        // 1. The first move gets the whole window. The others need only be shown to be no better, which a null window
        //    does more cheaply, and at a reduced depth if they are unlikely.
        let null_window = Node { beta: node.alpha + 1, pv: false, ..full };
        let mut attempt =
            if picked.index == 0 { full } else { Node { depth: full.depth - reduction, ..null_window } };
        let undo = self.play(picked.mv, attempt);
        let score = loop {
            let score = self.visit(simd, attempt)?;
            if score > node.alpha && attempt.depth < full.depth {
                // 2. A reduced move that beats alpha is searched again at the full depth.
                attempt = null_window;
            } else if score > node.alpha && score < node.beta && attempt.beta < full.beta {
                // 3. If it still does, it is searched with the whole window to find its score.
                attempt = full;
            } else {
                break score;
            }
        };
        // A null window leaves no line, so what lies there belongs to an earlier move.
        if full.pv && !attempt.pv {
            self.lines.clear(full.ply);
        }
        self.take_back(picked.mv, undo);
        Ok(score)
    }

    /// Whether `mv` ends the opponents' round.
    fn passes_to_root(&mut self, mv: G::Move) -> bool {
        let undo = self.game.play(&mut self.state, mv);
        let turn = self.game.turn(&self.state);
        self.game.undo(&mut self.state, mv, undo);
        !matches!(turn, Turn::Player(player) if player != self.root_player)
    }

    /// Takes the `score` of `mv` into `best`, and into the principal variation if it beats alpha.
    #[inline(always)]
    pub(super) fn consider(&mut self, best: &mut Best<G::Move>, mv: G::Move, score: Score, node: Node) {
        best.score = best.score.max(score);
        if score > node.alpha {
            best.mv = Some(mv);
            if node.pv {
                self.lines.extend(node.ply, mv);
            }
            if node.ply == 0 {
                (self.root_move, self.root_score) = (Some(mv), Some(score));
            }
        }
    }
}
