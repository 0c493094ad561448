//! Where sown stones fall and what they capture. The game and the solver build their tables from this.

use std::str::FromStr;

use super::MAX_PITS;

/// What a last stone in an empty pit of the mover's takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Capture {
    /// Itself and the stones opposite, if there are any.
    Standard,
    /// Itself and the stones opposite, even if there are none.
    Empty,
    /// Only the stones opposite.
    Opposite,
}

impl Capture {
    pub const ALL: [Self; 3] = [Self::Standard, Self::Empty, Self::Opposite];
    pub const NAMES: [&str; 3] = ["standard", "empty", "opposite"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether the last stone itself goes to the store, when `opposite` stones face it.
    #[inline(always)]
    pub fn takes_last_stone(self, opposite: u32) -> bool {
        (self == Self::Empty) | ((self == Self::Standard) & (opposite > 0))
    }
}

impl FromStr for Capture {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        Self::ALL.into_iter().find(|rule| rule.name() == name).ok_or(())
    }
}

/// Where the last stone falls. Pits count from 0 in their owner's sowing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Landing {
    Own(u8),
    Store,
    Other(u8),
}

/// The stones that one sowing drops in each cell, seen from the mover.
pub(super) struct Sowing {
    pub own: [u32; MAX_PITS],
    pub store: u32,
    pub other: [u32; MAX_PITS],
    pub landing: Landing,
}

impl Sowing {
    /// The sowing of `stones` from `pit`, on a board with `pits` a side.
    pub fn new(pits: usize, pit: usize, stones: usize) -> Self {
        // The ring is the mover's pits, the mover's store, then the other's pits.
        let ring = 2 * pits + 1;
        let dropped = |cell: usize| {
            (stones / ring + usize::from((cell + ring - pit - 1) % ring < stones % ring)) as u32
        };
        let row =
            |first: usize| std::array::from_fn(|index| if index < pits { dropped(first + index) } else { 0 });
        let landing = match (pit + stones) % ring {
            last if last < pits => Landing::Own(last as u8),
            last if last == pits => Landing::Store,
            last => Landing::Other((last - pits - 1) as u8),
        };
        Self { own: row(0), store: dropped(pits), other: row(pits + 1), landing }
    }
}
