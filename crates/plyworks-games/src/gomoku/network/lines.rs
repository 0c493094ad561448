//! The patterns by which the codebook is read: what can be seen along one line from a point.
//!
//! A line is read [`SIGHT`] points to each side, as far as a wall or until stones of both colours have been met. No
//! five through the point can reach further. The two sides are not told apart.

use std::sync::LazyLock;

use crate::gomoku::board::{Point, Points, STRIDE};
use crate::gomoku::patterns::slot;

pub const SIGHT: usize = 4;

/// What lies on a point, in two bits.
pub type Cell = u64;
pub const EMPTY: Cell = 0;
pub const OWN: Cell = 1;
pub const OTHER: Cell = 2;
pub const WALL: Cell = 3;

/// The patterns around an empty point, and then those around the mover's stone and the opponent's.
pub const PATTERNS: usize = 3160 + 2 * 1081;
const SIDES: usize = 1 << (2 * SIGHT);

/// The cells of one side, the nearest in the lowest bits, with walls in place of those that are hidden.
fn visible(centre: Cell, side: usize) -> usize {
    let mut colours = centre;
    for place in 0..SIGHT {
        // A wall has the bits of both colours.
        colours |= (side >> (2 * place)) as Cell & WALL;
        if colours == WALL {
            return (side | usize::MAX << (2 * place + 2)) % SIDES;
        }
    }
    side
}

pub struct Numbering {
    /// By the centre's cell: the rank among visible sides of each side before it, and of each side after it.
    ranks: [[[u8; SIDES]; 2]; 4],
    /// By the centre's cell, the first of its patterns.
    firsts: [u16; 4],
}

pub static NUMBERING: LazyLock<Numbering> = LazyLock::new(|| {
    let (mut numbering, mut first) = (Numbering { ranks: [[[0; SIDES]; 2]; 4], firsts: [0; 4] }, 0);
    for centre in [EMPTY, OWN, OTHER] {
        let sides: Vec<usize> = (0..SIDES).filter(|&side| visible(centre, side) == side).collect();
        let rank = |side| sides.partition_point(|&other| other < visible(centre, side)) as u8;
        let reversed =
            |side: usize| (0..SIGHT).fold(0, |turned, place| turned << 2 | side >> (2 * place) & 3);
        numbering.ranks[centre as usize] =
            [std::array::from_fn(|side| rank(reversed(side))), std::array::from_fn(rank)];
        numbering.firsts[centre as usize] = first;
        first += (sides.len() * (sides.len() + 1) / 2) as u16;
    }
    numbering
});

impl Numbering {
    /// The pattern of the line whose cells are the lowest of `cells`. It is 0 if all are empty, and for a wall.
    #[inline(always)]
    pub fn pattern(&self, cells: u64) -> u16 {
        let centre = (cells >> (2 * SIGHT) & WALL) as usize;
        let [before, after] = &self.ranks[centre];
        let (before, after) =
            (before[cells as usize % SIDES], after[(cells >> (2 * SIGHT + 2)) as usize % SIDES]);
        let (low, high) = (u16::from(before.min(after)), u16::from(before.max(after)));
        self.firsts[centre] + high * (high + 1) / 2 + low
    }
}

/// Where the codebook's rows for a direction begin.
#[inline(always)]
pub fn first_row(direction: usize) -> u16 {
    (direction / 2 * PATTERNS) as u16
}

/// By direction, the cells of each line of a board.
#[derive(Clone)]
pub struct Lines([[u64; STRIDE]; 4]);

impl Lines {
    /// The empty `board`.
    pub fn new(board: &Points) -> Self {
        let mut lines = Self([[u64::MAX; STRIDE]; 4]);
        board.iter().for_each(|point| lines.toggle(point, WALL));
        lines
    }

    /// Puts `cell` on an empty point, or takes it away.
    #[inline(always)]
    pub fn toggle(&mut self, point: Point, cell: Cell) {
        for (direction, lines) in self.0.iter_mut().enumerate() {
            let slot = slot(point, direction);
            lines[slot / STRIDE % STRIDE] ^= cell << (2 * (slot % STRIDE));
        }
    }

    /// The cells from twice [`SIGHT`] before `point`. Those that lie far beyond the board read as empty.
    #[inline(always)]
    pub fn around(&self, point: Point, direction: usize) -> u64 {
        let slot = slot(point, direction);
        (u128::from(self.0[direction][slot / STRIDE % STRIDE]) << (4 * SIGHT) >> (2 * (slot % STRIDE))) as u64
    }

    /// By direction, the patterns of `point`.
    #[inline(always)]
    pub fn patterns(&self, numbering: &Numbering, point: Point) -> [u16; 4] {
        std::array::from_fn(|direction| numbering.pattern(self.around(point, direction) >> (2 * SIGHT)))
    }
}
