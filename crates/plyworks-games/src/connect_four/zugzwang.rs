//! What the player who has just moved can force by only answering (the claimeven and baseinverse of Allis, 1988).
//!
//! The empty cells are paired, each with the one above it. Where a column has one to spare, its lowest is paired with
//! that of another such column. Whenever the mover takes a cell, the follower takes its partner. So if the mover has no
//! four among all the cells that they could get in this way, they cannot win.

use super::rules::{BOTTOM, ConnectFour, State, has_four, whole};
use crate::bits::ones;

/// The best that the mover can hope for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prospect {
    Open,
    Draw,
    /// A loss within so many plies.
    Loss(usize),
}

/// `cells` and all above them.
#[inline(always)]
fn upwards(cells: u64) -> u64 {
    (((BOTTOM << 7) - cells) | cells) & (BOTTOM * 0x7F)
}

#[inline(always)]
pub(super) fn prospect(game: &ConnectFour, state: &State) -> Prospect {
    let ([own, other], playable) = (state.discs, state.playable());
    let (upper, lower) = (state.empty & game.upper & !playable, state.empty & !game.upper | playable);
    let waiting = state.threats[1] & !playable;
    // Play in a column never passes a threat that is the follower's to take.
    let closed = upwards(waiting & upper);
    let loss = |closed: u64| Prospect::Loss((state.empty & !(closed << 1)).count_ones() as usize);
    if state.empty.count_ones().is_multiple_of(2) {
        return if has_four(own | lower & !closed) {
            Prospect::Open
        } else if closed != 0 || has_four(other | upper) {
            loss(closed)
        } else {
            Prospect::Draw
        };
    }
    // One cell has no partner. A threat in a lower row takes it out of play, and its column is paired the other way.
    for threat in ones(waiting & lower) {
        let column = whole(threat as u8 / 8);
        let closed = closed & !column | upwards(1 << threat);
        if !has_four(own | (lower & !column | (upper | playable) & column) & !closed) {
            return loss(closed);
        }
    }
    Prospect::Open
}
