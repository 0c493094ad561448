//! Positions as the solver sees them: from the mover's side, and without the stores.
//!
//! The stores cannot affect the rest of the game, so all positions that differ only in them share one value:
//! the number of the stones still in play that the mover will win.

use super::row::Row;
use crate::kalah::sowing::{Capture, Landing, Sowing};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Position<R> {
    pub own: R,
    pub other: R,
}

impl<R: Row> Position<R> {
    #[inline(always)]
    pub fn stones(self) -> u32 {
        (self.own + self.other).sum()
    }

    /// Whether a row is empty, so that each player keeps their own.
    #[inline(always)]
    pub fn is_over(self) -> bool {
        (self.own == R::default()) | (self.other == R::default())
    }
}

/// All that depends only on which pit is sown and how many stones it holds.
#[derive(Clone, Copy, Default)]
pub(super) struct Step<R> {
    /// The changes to both rows.
    pub own: R,
    pub other: R,
    /// The pit of the last stone and the one that faces it, if it falls on the mover's side.
    pub last: u8,
    facing: u8,
    /// The count in `last` after the sowing that makes it a capture: 1 on the mover's side, else impossible.
    pub captures_at: u16,
    pub again: bool,
}

pub(super) struct Rules<R> {
    pub pits: usize,
    pub capture: Capture,
    /// By count, then by pit.
    steps: Vec<Step<R>>,
}

impl<R: Row> Rules<R> {
    /// The rules for positions of up to `stones`.
    pub fn new(pits: usize, capture: Capture, stones: u32) -> Self {
        let step = |index: usize| {
            let (count, pit) = (index / R::LANES, (index % R::LANES).min(pits - 1));
            let sowing = Sowing::new(pits, pit, count);
            let last = if let Landing::Own(last) = sowing.landing { Some(last) } else { None };
            Step {
                own: R::from_counts(sowing.own) - R::single(pit, count as u32),
                other: R::from_counts(sowing.other),
                last: last.unwrap_or(0),
                facing: last.map_or(0, |last| pits as u8 - 1 - last),
                captures_at: if last.is_some() { 1 } else { u16::MAX },
                again: sowing.landing == Landing::Store,
            }
        };
        Self { pits, capture, steps: (0..(stones as usize + 1) * R::LANES).map(step).collect() }
    }

    /// What sowing `pit` of the mover's `row` does.
    #[inline(always)]
    pub fn step(&self, row: R, pit: usize) -> &Step<R> {
        &self.steps[row.get(pit) as usize * R::LANES + pit]
    }

    /// The position after the non-empty `pit` is sown, and whether the same player moves in it. No branch is
    /// taken on the way: captures and extra turns come too irregularly to be predicted.
    #[inline(always)]
    pub fn play(&self, position: Position<R>, pit: usize) -> (Position<R>, bool) {
        let step = self.step(position.own, pit);
        let (own, other) = (position.own + step.own, position.other + step.other);
        let (last, facing) = (usize::from(step.last), usize::from(step.facing));
        let hit = own.get(last) == u32::from(step.captures_at);
        let opposite = other.get(facing);
        let own = own - R::single(last, u32::from(hit & self.capture.takes_last_stone(opposite)));
        let other = other - R::single(facing, opposite * u32::from(hit));
        let pick = |stay, turn| std::hint::select_unpredictable(step.again, stay, turn);
        (Position { own: pick(own, other), other: pick(other, own) }, step.again)
    }
}
