//! How the engine's threads share one tree: ABDADA (Weill, 1996).
//!
//! All threads walk the same tree, and each [marks](super::marks) the move that it is searching as busy. A thread that
//! meets a busy move defers it and goes on with the next. It comes back once the move is free, or when no other is left.
//!
//! The transposition table alone would not hand the answer over, since most late moves are reduced or pruned and leave
//! no entry. So a move that fails low leaves its score in place of the mark.
//!
//! Each thread has its own history, and so its own idea of how deep a move deserves to go. Two that searched one move to
//! different depths would share nothing. So the first to choose a reduction or an extension chooses for all.

use fearless_simd::Simd;
use plyworks_core::{Game, Score, Tactics};

use super::marks::{Mark, NodeMarks, Slot};
use super::ordering::{MovePicker, PickedMove};
use super::worker::{Node, Worker};
use crate::Stopped;

/// With less depth than this, a node's moves are done too soon to be worth a mark.
const SHARING_DEPTH: i32 = 2;

/// One thread's part in the moves of one node. With a single thread it does nothing.
pub(super) struct Sharing<'a> {
    marks: Option<NodeMarks<'a>>,
    /// The indices of the deferred moves, as bits. Later moves than these can name are never deferred.
    deferred: u64,
    /// Whether the picker has run out, so that only deferred moves are left.
    revisiting: bool,
}

impl<'a, G: Game, T: Tactics<G>> Worker<'a, G, T> {
    #[inline(always)]
    pub(super) fn share(&self, node: Node) -> Sharing<'a> {
        let marks = self.marks.filter(|_| node.depth >= SHARING_DEPTH);
        let marks = marks.map(|marks| marks.at(self.key(node.replied), node.depth));
        Sharing { marks, deferred: 0, revisiting: false }
    }

    /// The first move has no slot. All threads search it together, since it may make the others needless.
    #[inline(always)]
    fn slot_of(&self, sharing: &Sharing<'a>, picked: &PickedMove<G::Move>) -> Option<Slot<'a>> {
        let marks = sharing.marks.filter(|_| picked.index > 0)?;
        Some(marks.slot(Some(self.game.code(picked.mv))))
    }

    /// As [`pick_next`](Self::pick_next), but the moves that other threads are busy with have to wait.
    #[inline(always)]
    pub(super) fn next_move(
        &mut self,
        node: Node,
        picker: &mut MovePicker,
        sharing: &mut Sharing<'a>,
        best: Score,
    ) -> Option<PickedMove<G::Move>> {
        // The first of them may have been finished, with a score that cuts the node off.
        let is_free = self
            .first_deferred(picker, sharing)
            .is_some_and(|picked| !self.slot_of(sharing, &picked).is_some_and(Slot::is_busy));
        while !is_free && !sharing.revisiting {
            let Some(picked) = self.pick_next(node, picker, best) else {
                sharing.revisiting = true;
                break;
            };
            let busy = self.slot_of(sharing, &picked).is_some_and(Slot::is_busy);
            if !busy || picked.index >= u64::BITS as usize {
                return Some(picked);
            }
            sharing.deferred |= 1 << picked.index;
        }
        self.first_deferred(picker, sharing).inspect(|picked| sharing.deferred ^= 1 << picked.index)
    }

    #[inline(always)]
    fn first_deferred(&self, picker: &MovePicker, sharing: &Sharing<'a>) -> Option<PickedMove<G::Move>> {
        match sharing.deferred {
            0 => None,
            deferred => Some(self.picked(picker, deferred.trailing_zeros() as usize)),
        }
    }

    /// As [`search_move`](Self::search_move), unless another thread has just seen the move fail low.
    ///
    /// Only estimates are handed over here. Whatever a proof rests on goes through the transposition table.
    #[inline(always)]
    pub(super) fn search_shared<S: Simd>(
        &mut self,
        simd: S,
        node: Node,
        picked: PickedMove<G::Move>,
        sharing: &Sharing<'a>,
    ) -> Result<Score, Stopped> {
        let (slot, mut reduction) = (self.slot_of(sharing, &picked), self.reduction(node, picked));
        if let Some(slot) = slot {
            match slot.read() {
                Some(Mark::FailedLow(score)) if score <= node.alpha => {
                    self.guesses += 1;
                    return Ok(score);
                }
                Some(Mark::Busy(chosen)) => reduction = chosen,
                _ => slot.write(Some(Mark::Busy(reduction))),
            }
        }
        let guesses = self.guesses;
        let score = self.search_move(simd, node, picked, reduction)?;
        if let Some(slot) = slot {
            let estimated = self.style.selective && self.guesses > guesses && !score.is_decisive();
            slot.write((estimated && score <= node.alpha).then_some(Mark::FailedLow(score)));
        }
        Ok(score)
    }

    /// The singular extension that a thread has chosen at `node`. If none has, the one that is `offered` stands.
    #[inline(always)]
    pub(super) fn agreed_extension(&self, node: Node, offered: Option<i32>) -> Option<i32> {
        let Some(slot) = self.share(node).marks.map(|marks| marks.slot(None)) else { return offered };
        match slot.read() {
            Some(Mark::Extension(plies)) => Some(plies),
            _ => offered.inspect(|&plies| slot.write(Some(Mark::Extension(plies)))),
        }
    }
}
