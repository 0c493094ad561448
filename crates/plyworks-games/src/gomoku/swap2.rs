//! The opening rule swap2. Seat 1 places three stones. Seat 2 then takes a colour, or places two more stones and leaves
//! the choice to seat 1. The choice belongs to the player who did not make the position, so an uneven one does not pay.

use plyworks_core::Player;

use super::board::Point;

/// The stones on the board when seat 2 chooses, and when seat 1 does.
pub(super) const PROPOSED: u16 = 3;
pub(super) const EXTENDED: u16 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// The colours are settled.
    Play,
    /// The first three stones are being placed, or a colour is to be chosen.
    Opening,
    /// The fourth and the fifth stone are being placed.
    Adding,
}

impl Stage {
    /// The seat that acts with so many `stones` on the board, if the opening can have them at this stage.
    pub fn seat(self, stones: u16) -> Option<Player> {
        match (self, stones) {
            (Self::Opening, ..PROPOSED | EXTENDED) => Some(Player::FIRST),
            (Self::Opening, PROPOSED) | (Self::Adding, PROPOSED..EXTENDED) => Some(Player::SECOND),
            _ => None,
        }
    }

    /// The moves if a choice is due, and otherwise none.
    pub fn choices(self, stones: u16) -> &'static [Point] {
        match (self, stones) {
            (Self::Opening, PROPOSED) => &[Point::BLACK, Point::WHITE, Point::TWO],
            (Self::Opening, EXTENDED) => &[Point::BLACK, Point::WHITE],
            _ => &[],
        }
    }

    /// The stage that the move `mv` of the opening leads to, with the `stones` that there then are.
    pub fn after(self, mv: Point, stones: u16) -> Self {
        match mv {
            Point::BLACK | Point::WHITE => Self::Play,
            Point::TWO => Self::Adding,
            _ if stones == EXTENDED => Self::Opening,
            _ => self,
        }
    }

    /// The stage at which the move `mv` of the opening was made, with the `stones` that there were before it.
    pub fn before(mv: Point, stones: u16) -> Self {
        if mv.is_stone() && stones >= PROPOSED { Self::Adding } else { Self::Opening }
    }
}
