//! The marks that the engine's threads leave for each other, by which [`abdada`](super::abdada) divides the work.
//!
//! A slot holds only a part of a key, and has no lock. So a mark may be lost, or belong to another node, and no proof
//! may rest on one.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plyworks_core::{Score, mix};

/// Marks near the leaves are so many that they would soon overwrite those near the root, which must last longest. So
/// each tier of the table serves this many depths, and the last all greater ones.
const DEPTHS_PER_TIER: usize = 3;
const TIERS: usize = 4;
/// The slots of a tier. Only recent marks matter.
const SLOTS: usize = 1 << 12;

/// A slot holds a number in its lowest 32 bits, then the mark's kind, which is 0 if there is none, and then the check.
const KIND_SHIFT: u32 = 32;
const CHECK_SHIFT: u32 = 34;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// The move is being searched, at first with this reduction.
    Busy(i32),
    /// The move has failed low with this score.
    FailedLow(Score),
    /// The node's first move has been given this singular extension.
    Extension(i32),
}

pub(super) struct Marks(Box<[[AtomicU64; SLOTS]]>);

impl Marks {
    pub fn new() -> Self {
        Self((0..TIERS).map(|_| [const { AtomicU64::new(0) }; SLOTS]).collect())
    }

    /// Forgets the marks that a stopped search left behind.
    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill_with(AtomicU64::default);
    }

    /// Searches of one `position` to different depths have nothing to share.
    #[inline(always)]
    pub fn at(&self, position: u64, depth: i32) -> NodeMarks<'_> {
        let tier = &self.0[(depth as usize / DEPTHS_PER_TIER).min(TIERS - 1)];
        NodeMarks { tier, key: position ^ mix(depth as u64) }
    }
}

/// The slots of one node and its moves.
#[derive(Clone, Copy)]
pub(super) struct NodeMarks<'a> {
    tier: &'a [AtomicU64; SLOTS],
    key: u64,
}

impl<'a> NodeMarks<'a> {
    /// The slot of the move with this `code`, or with none that of the node itself.
    #[inline(always)]
    pub fn slot(self, code: Option<u16>) -> Slot<'a> {
        let code = code.map_or(0, |code| u64::from(code) + 1);
        let place = self.key.wrapping_add(code) as usize % SLOTS;
        Slot { word: &self.tier[place], check: (self.key >> CHECK_SHIFT ^ code) << CHECK_SHIFT }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    word: &'a AtomicU64,
    check: u64,
}

impl Slot<'_> {
    #[inline(always)]
    pub fn read(self) -> Option<Mark> {
        let word = self.word.load(Relaxed) ^ self.check;
        match word >> KIND_SHIFT {
            1 => Some(Mark::Busy(word as i32)),
            2 => Some(Mark::FailedLow(Score::from_raw(word as i32))),
            3 => Some(Mark::Extension(word as i32)),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn write(self, mark: Option<Mark>) {
        let (kind, number) = match mark {
            None => (0, 0),
            Some(Mark::Busy(reduction)) => (1, reduction),
            Some(Mark::FailedLow(score)) => (2, score.raw()),
            Some(Mark::Extension(plies)) => (3, plies),
        };
        self.word.store(self.check | kind << KIND_SHIFT | u64::from(number as u32), Relaxed);
    }

    #[inline(always)]
    pub fn is_busy(self) -> bool {
        matches!(self.read(), Some(Mark::Busy(_)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_speaks_only_of_its_own_move_node_and_depth() {
        let marks = Marks::new();
        let slot_of = |(position, depth, code)| marks.at(mix(position), depth).slot(code);
        let slot = slot_of((1, 5, Some(u16::MAX)));
        let others = [(1, 5, Some(8)), (1, 5, Some(SLOTS as u16 - 1)), (1, 5, None), (1, 4, Some(u16::MAX))];
        for mark in [Mark::Busy(0), Mark::Busy(3), Mark::FailedLow(Score::estimate(-40)), Mark::Extension(2)]
        {
            slot.write(Some(mark));
            assert_eq!(slot.read(), Some(mark));
            assert_eq!(others.map(|other| slot_of(other).read()), [None; 4]);
            assert_eq!(slot_of((2, 5, Some(u16::MAX))).read(), None);
        }
        slot.write(None);
        assert_eq!(slot.read(), None);
    }

    #[test]
    fn a_mark_near_the_root_outlasts_any_number_near_the_leaves() {
        let marks = Marks::new();
        let slot = marks.at(mix(1), 10).slot(Some(7));
        slot.write(Some(Mark::Busy(1)));
        for position in 0..100_000 {
            marks.at(mix(position), 2 + position as i32 % 7).slot(Some(7)).write(Some(Mark::Busy(0)));
        }
        assert_eq!(slot.read(), Some(Mark::Busy(1)));
    }
}
