//! Othello's advice to the engine and the solver. Estimates are in discs.

use plyworks_core::{Evaluator, Layout, Player, Score, Tactics, Tuning};

use super::board::{around, moves, stable};
use super::layout;
use super::rules::{Othello, Square, State, disc};

/// What a move to choose from and a corner are worth, in thousandths of a disc.
const MOBILITY: i32 = 1000;
const CORNER: i32 = 6000;

/// Priorities: for each reply that a move allows, and more for a corner; for each empty square that the mover's discs
/// then touch; for taking a corner; and for a move in a quadrant with an odd number of empty squares.
const REPLY: i32 = -70;
const CORNER_REPLY: i32 = -70;
const CONTACT: i32 = -14;
const CORNER_MOVE: i32 = 70;
const ODD_QUADRANT: i32 = 35;
/// With no more empty squares than this, looking at replies or stable discs costs more than it saves.
const FEW_EMPTY: i32 = 4;
/// So do the stable discs of a player who has fewer discs than this.
const MANY_DISCS: i32 = 28;

const QUADRANTS: [u64; 4] = [0x0F0F_0F0F, 0xF0F0_F0F0, 0x0F0F_0F0F << 32, 0xF0F0_F0F0 << 32];

#[inline(always)]
fn count(squares: u64) -> i32 {
    squares.count_ones() as i32
}

/// Whether the quarter of the board in which `square` lies has an odd number of `empty` squares, so that its mover can
/// hope for the last move there.
#[inline(always)]
pub(super) fn is_in_odd_quadrant(square: Square, empty: u64) -> bool {
    count(empty & QUADRANTS[usize::from(square >> 2 & 1 | square >> 4 & 2)]) % 2 == 1
}

/// The most by which the opponent of `side` can win. A player keeps their stable discs, but seldom has any without a
/// corner, and they only matter to a player who has many.
#[inline(always)]
fn most_against(game: &Othello, state: &State, side: usize) -> Score {
    let (discs, empty) = (state.discs[side], game.empty(state.discs));
    if count(empty) <= FEW_EMPTY || discs & game.corners == 0 || count(discs) < MANY_DISCS {
        return Score::INFINITY;
    }
    Score::by_margin(count(game.board) - 2 * count(stable(discs, empty)), 0)
}

#[derive(Clone)]
pub(super) struct Advice;

impl Evaluator<Othello> for Advice {
    #[inline(always)]
    fn score(&mut self, game: &Othello, state: &State, player: Player) -> Score {
        let [own, other] = state.discs;
        let lead = MOBILITY * (count(state.legal) - count(moves(other, own, game.empty(state.discs))))
            + CORNER * (count(own & game.corners) - count(other & game.corners));
        Score::estimate(if player == state.mover { lead } else { -lead }.into())
    }
}

impl Tactics<Othello> for Advice {
    const TUNING: Tuning = {
        let mut tuning = Tuning::CAUTIOUS;
        tuning.grain = 2000;
        tuning.history = 200;
        tuning.killer = 100;
        tuning
    };

    const LAYOUT: Layout = layout::LAYOUT;

    const SOLVER_GROWTH: f64 = 2.3;
    const SOLVER_ESTIMATES: bool = true;

    #[inline(always)]
    fn inputs(&self, game: &Othello, state: &State, each: &mut impl FnMut(usize)) {
        layout::inputs(game, state, each);
    }

    #[inline(always)]
    fn traits(&self, game: &Othello, state: &State, square: Square) -> impl IntoIterator<Item = usize> {
        layout::traits(game, state, square)
    }

    #[inline(always)]
    fn score_bounds(&mut self, game: &Othello, state: &State) -> (Score, Score) {
        (-most_against(game, state, 0), most_against(game, state, 1))
    }

    #[inline(always)]
    fn plies_left(&self, game: &Othello, state: &State) -> Option<usize> {
        Some(game.empty(state.discs).count_ones() as usize)
    }

    /// Fastest first: the move that leaves the opponent the fewest.
    #[inline(always)]
    fn priority(&self, game: &Othello, state: &State, square: Square) -> i32 {
        let empty = game.empty(state.discs);
        let rank = CORNER_MOVE * i32::from(disc(square) & game.corners != 0)
            + ODD_QUADRANT * i32::from(is_in_odd_quadrant(square, empty));
        if count(empty) <= FEW_EMPTY {
            return rank;
        }
        let ([own, other], empty) = (state.after(square), empty & !disc(square));
        let replies = moves(other, own, empty);
        rank + REPLY * count(replies)
            + CORNER_REPLY * count(replies & game.corners)
            + CONTACT * count(around(own) & empty)
    }
}
