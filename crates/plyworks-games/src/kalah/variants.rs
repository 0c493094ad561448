//! The rules that two courses add: the pie rule, and an end as soon as a store has the majority.

use plyworks_core::Player;

use super::MAX_PITS;
use super::board::Board;
use super::rules::{Kalah, Pit, State};

/// The move by which player 2 takes over player 1's side.
pub(super) const SWAP: Pit = MAX_PITS as Pit;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Variants {
    pub swap: bool,
    pub majority: bool,
}

/// The stages of the pie rule, as bits of a position's status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pie {
    /// Player 1 is to make the first sowing, which earns no extra turn.
    Opening = 4,
    /// Player 2 may swap.
    Offer = 8,
}

impl Pie {
    pub fn mover(self) -> Player {
        if self == Self::Opening { Player::FIRST } else { Player::SECOND }
    }

    /// The last word of a position's text.
    pub fn word(self) -> &'static str {
        if self == Self::Opening { "opening" } else { "swap" }
    }
}

impl<B: Board> Kalah<B> {
    /// The seats keep their players, so a swap exchanges the two sides of the board instead.
    #[inline(never)]
    pub fn play_variant(&self, state: &mut State<B>, pit: Pit) {
        let (board, stage) = (state.board, state.pie());
        if pit == SWAP {
            *state = State::new(B::from_fn(|lane| board.get(lane + B::HALF) as i32), Player::FIRST);
        } else {
            self.sow(state, pit);
        }
        self.check_majority(state);
        if stage == Some(Pie::Opening) {
            *state = state.at(Pie::Offer);
        }
    }

    pub fn check_majority(&self, state: &mut State<B>) {
        if self.variants.majority && !state.is_over() && self.majority(state).is_some() {
            state.sweep();
        }
    }
}
