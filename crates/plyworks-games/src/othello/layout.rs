//! What Othello shows to fitted weights. The board is read from each corner along each of its edges, so all eight
//! symmetries of a pattern share their weights.

use plyworks_core::{Layout, Score};

use super::board::{around, moves, transposed};
use super::rules::{Othello, Square, State, disc};
use super::tactics::is_in_odd_quadrant;

/// The first input of each pattern: half an edge with the square inside its corner; the halves of the next three rows;
/// and half a diagonal. The counts follow.
const EDGE: usize = 0;
const ROWS: usize = EDGE + 243;
const DIAGONAL: usize = ROWS + 3 * 81;
const COUNTS: usize = DIAGONAL + 81;
/// A count is told apart up to this.
const RANGE: usize = 32;
/// Both players' moves and frontiers, the lead in discs, and the empty squares by their parity.
const INPUTS: usize = COUNTS + 7 * RANGE;

/// Traits are for each of so many stages of the game: the square, the replies, the discs that come to touch an empty
/// square, and some facts about corners and parity.
const STAGES: usize = 4;
const TRAITS: usize = 16 + 3 * RANGE;

pub(super) const LAYOUT: Layout = Layout::new(INPUTS, STAGES * TRAITS, 8 * Score::UNIT);

/// The digits of each number of five bits, read in base 3.
const TERNARY: [u8; 32] = {
    let (mut numbers, mut bits) = ([0; 32], 1);
    while bits < 32 {
        numbers[bits] = 3 * numbers[bits / 2] + bits as u8 % 2;
        bits += 1;
    }
    numbers
};

#[inline(always)]
fn capped(squares: u64) -> usize {
    (squares.count_ones() as usize).min(RANGE - 1)
}

#[inline(always)]
pub(super) fn inputs(game: &Othello, state: &State, each: &mut impl FnMut(usize)) {
    let [own, other] = state.discs;
    for (turned, (own, other)) in [(own, other), (transposed(own), transposed(other))].into_iter().enumerate()
    {
        let reversed = (own.reverse_bits(), other.reverse_bits());
        let flipped = |(own, other): (u64, u64)| (own.swap_bytes(), other.swap_bytes());
        for (own, other) in [(own, other), reversed, flipped((own, other)), flipped(reversed)] {
            let pattern = |read: fn(u64) -> u64| {
                usize::from(TERNARY[read(own) as usize % 32] + 2 * TERNARY[read(other) as usize % 32])
            };
            each(EDGE + pattern(|discs| discs & 15 | discs >> 5 & 16));
            each(ROWS + pattern(|discs| discs >> 8 & 15));
            each(ROWS + 81 + pattern(|discs| discs >> 16 & 15));
            each(ROWS + 2 * 81 + pattern(|discs| discs >> 24 & 15));
            if turned == 0 {
                each(DIAGONAL + pattern(|discs| ((discs & 0x0804_0201) * 0x0101_0101) >> 24 & 15));
            }
        }
    }
    let empty = game.empty(state.discs);
    let frontier = around(empty);
    let counts = [state.legal, moves(other, own, empty), own & frontier, other & frontier];
    for (kind, squares) in counts.into_iter().enumerate() {
        each(COUNTS + kind * RANGE + capped(squares));
    }
    each(COUNTS + 4 * RANGE + ((64 + own.count_ones() - other.count_ones()) as usize / 4).min(RANGE - 1));
    each(COUNTS + 5 * RANGE + empty.count_ones() as usize % (2 * RANGE));
}

#[inline(always)]
pub(super) fn traits(game: &Othello, state: &State, square: Square) -> [usize; 4] {
    let (before, [own, other]) = (game.empty(state.discs), state.after(square));
    let empty = before & !disc(square);
    let (replies, frontier) = (moves(other, own, empty), around(empty));
    let folded = |line: u8| usize::from((line % 8).min(7 - line % 8));
    let (column, row) = (folded(square), folded(square / 8));
    let facts = [
        replies & game.corners != 0,
        around(disc(square)) & game.corners & empty != 0,
        is_in_odd_quadrant(square, before),
        (own ^ state.discs[0]).count_ones() > 3,
        around(disc(square)) & empty == 0,
    ];
    let first = (before.count_ones() as usize / 14).min(STAGES - 1) * TRAITS;
    [
        first + 4 * column.min(row) + column.max(row),
        first + 16 + capped(replies),
        first + 16 + RANGE + capped((own ^ state.discs[0]) & frontier),
        first + 16 + 2 * RANGE + facts.into_iter().fold(0, |all, fact| 2 * all + usize::from(fact)),
    ]
}
