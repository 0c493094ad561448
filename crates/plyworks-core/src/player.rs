//! Seats at the table.

use std::fmt;

/// The most players that a game can seat.
pub const MAX_PLAYERS: usize = 6;

/// One of a game's players. Indices count from 0; seats, which people see, count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(u8);

impl Player {
    /// The player in seat 1.
    pub const FIRST: Self = Self(0);
    /// The player in seat 2.
    pub const SECOND: Self = Self(1);

    /// The player with this index, which is below [`MAX_PLAYERS`].
    #[inline(always)]
    pub const fn new(index: usize) -> Self {
        debug_assert!(index < MAX_PLAYERS);
        Self(index as u8)
    }

    /// The first `count` players, in seat order.
    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count).map(Self::new)
    }

    /// The index, from 0.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The seat, from 1.
    pub const fn seat(self) -> usize {
        self.index() + 1
    }

    /// The opponent in a game for two.
    #[inline(always)]
    pub const fn other(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Writes the seat.
impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.seat().fmt(f)
    }
}
