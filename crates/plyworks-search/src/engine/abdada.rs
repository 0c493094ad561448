//! How the engine's threads share one tree: ABDADA (Weill, 1996).
//!
//! All threads walk the same tree, and each marks the move that it is searching as busy. A thread that meets a busy
//! move defers it and goes on with the next. By the time that it comes back, the answer is usually known.
//!
//! The transposition table alone would not hand that answer over, since most late moves are reduced or pruned and
//! leave no entry. So a move that fails low leaves its score here in place of the mark. A mark or a score that is lost
//! in a race only costs time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::Simd;
use plyworks_core::{Game, Score, Tactics, mix};

use super::ordering::{MovePicker, PickedMove};
use super::worker::{Node, Worker};
use crate::Stopped;

/// Only recent marks matter.
const SLOTS: usize = 1 << 13;
/// The mark of a busy move. No move fails low with this score.
const BUSY: Score = Score::INFINITY;
/// Set in every check, so that an empty slot matches no move.
const OCCUPIED: u64 = 1 << 63;

/// The moves that are being searched or have just failed low. Each slot holds half of a key, above a score.
pub(super) struct BusyTable(Box<[AtomicU64; SLOTS]>);

/// The slot of one move in a [`BusyTable`].
#[derive(Clone, Copy)]
struct BusySlot<'a> {
    word: &'a AtomicU64,
    check: u64,
}

impl BusyTable {
    pub fn new() -> Self {
        Self(Box::new([const { AtomicU64::new(0) }; SLOTS]))
    }

    /// Forgets the marks that a stopped search left behind.
    pub fn clear(&mut self) {
        self.0.fill_with(AtomicU64::default);
    }

    /// The slot of the move with this `code`, at the node with this [key](node_key).
    #[inline(always)]
    fn slot(&self, key: u64, code: u16) -> BusySlot<'_> {
        let word = &self.0[(key as usize).wrapping_add(code.into()) % SLOTS];
        BusySlot { word, check: (key >> 32 ^ u64::from(code)) << 32 | OCCUPIED }
    }
}

/// Searches of one position to different depths have nothing to share.
#[inline(always)]
fn node_key(position: u64, depth: i32) -> u64 {
    position ^ mix(depth as u64)
}

impl BusySlot<'_> {
    #[inline(always)]
    fn read(self) -> Option<Score> {
        u32::try_from(self.word.load(Relaxed) ^ self.check).ok().map(|raw| Score::from_raw(raw as i32))
    }

    #[inline(always)]
    fn write(self, score: Option<Score>) {
        self.word.store(score.map_or(0, |score| self.check | u64::from(score.raw() as u32)), Relaxed);
    }

    #[inline(always)]
    fn is_busy(self) -> bool {
        self.read() == Some(BUSY)
    }

    /// The score with which the move has failed low, if that is no more than `alpha`.
    #[inline(always)]
    fn failed_low(self, alpha: Score) -> Option<Score> {
        self.read().filter(|&score| score <= alpha)
    }
}

/// One thread's part in the moves of one node. With a single thread it does nothing.
pub(super) struct Sharing<'a> {
    /// The table, with the node's key.
    busy: Option<(&'a BusyTable, u64)>,
    /// The indices of the deferred moves, as bits. Later moves than these can name are never deferred.
    deferred: u64,
    /// Whether the picker has run out, so that only deferred moves are left.
    revisiting: bool,
}

impl<'a, G: Game, T: Tactics<G>> Worker<'a, G, T> {
    #[inline(always)]
    pub(super) fn share(&self, node: Node) -> Sharing<'a> {
        let busy = self.busy.map(|table| (table, node_key(self.key(node.replied), node.depth)));
        Sharing { busy, deferred: 0, revisiting: false }
    }

    /// The first move has no slot. All threads search it together, since it may make the others needless.
    #[inline(always)]
    fn slot_of(&self, sharing: &Sharing<'a>, picked: &PickedMove<G::Move>) -> Option<BusySlot<'a>> {
        let (table, key) = sharing.busy.filter(|_| picked.index > 0)?;
        Some(table.slot(key, self.game.code(picked.mv)))
    }

    /// As [`pick_next`](Self::pick_next), but the moves that other threads are busy with come last.
    #[inline(always)]
    pub(super) fn next_move(
        &mut self,
        node: Node,
        picker: &mut MovePicker,
        sharing: &mut Sharing<'a>,
        best: Score,
    ) -> Option<PickedMove<G::Move>> {
        while !sharing.revisiting
            && let Some(picked) = self.pick_next(node, picker, best)
        {
            let busy = self.slot_of(sharing, &picked).is_some_and(BusySlot::is_busy);
            if !busy || picked.index >= u64::BITS as usize {
                return Some(picked);
            }
            sharing.deferred |= 1 << picked.index;
        }
        if sharing.deferred == 0 {
            return None;
        }
        let index = sharing.deferred.trailing_zeros() as usize;
        sharing.deferred ^= 1 << index;
        sharing.revisiting = true;
        Some(self.picked(picker, index))
    }

    /// As [`search_move`](Self::search_move), unless another thread has just seen the move fail low.
    ///
    /// Only estimates are handed over here, because a slot holds only half of a key and might belong to another move.
    /// Whatever a proof rests on goes through the transposition table.
    #[inline(always)]
    pub(super) fn search_shared<S: Simd>(
        &mut self,
        simd: S,
        node: Node,
        picked: PickedMove<G::Move>,
        sharing: &Sharing<'a>,
    ) -> Result<Score, Stopped> {
        let slot = self.slot_of(sharing, &picked);
        if let Some(slot) = slot {
            if let Some(score) = slot.failed_low(node.alpha) {
                self.guesses += 1;
                return Ok(score);
            }
            slot.write(Some(BUSY));
        }
        let guesses = self.guesses;
        let score = self.search_move(simd, node, picked)?;
        if let Some(slot) = slot {
            let estimated = self.style.selective && self.guesses > guesses && !score.is_decisive();
            slot.write((estimated && score <= node.alpha).then_some(score));
        }
        Ok(score)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_speaks_only_of_its_own_move_node_and_depth() {
        let table = BusyTable::new();
        let slot_of = |(position, depth, code)| table.slot(node_key(mix(position), depth), code);
        let (slot, score) = (slot_of((1, 5, 7)), Score::estimate(-40));
        let others = [(1, 5, 8), (1, 5, 7 + SLOTS as u16), (1, 6, 7), (2, 5, 7)].map(slot_of);
        slot.write(Some(BUSY));
        assert!(slot.is_busy() && slot.failed_low(Score::ZERO).is_none());
        assert!(others.iter().all(|other| !other.is_busy()));
        slot.write(Some(score));
        assert_eq!(
            (slot.is_busy(), slot.failed_low(score), slot.failed_low(score - 1)),
            (false, Some(score), None)
        );
        assert!(others.iter().all(|other| other.failed_low(Score::ZERO).is_none()));
    }
}
