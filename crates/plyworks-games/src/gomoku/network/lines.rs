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

/// A side together with the centre.
const HALVES: usize = 4 * SIDES;
/// More than there are pairs of visible sides, in either order, around all kinds of centre.
const PAIRS: usize = 1 << 14;

/// The patterns, numbered by their centre, then by the later of their sides among the visible ones, then by the other.
pub struct Numbering {
    /// By the side before the centre, and the centre: where its row of `patterns` begins.
    rows: [u16; HALVES],
    /// By the centre, and the side after it: its place in a row.
    places: [u8; HALVES],
    patterns: [u16; PAIRS],
}

pub static NUMBERING: LazyLock<Box<Numbering>> = LazyLock::new(|| {
    let mut numbering = Box::new(Numbering { rows: [0; HALVES], places: [0; HALVES], patterns: [0; PAIRS] });
    // The very first place is left to walls.
    let (mut start, mut first) = (1, 0);
    for centre in [EMPTY, OWN, OTHER] {
        let sides: Vec<usize> = (0..SIDES).filter(|&side| visible(centre, side) == side).collect();
        let (count, rank) =
            (sides.len(), |side| sides.partition_point(|&other| other < visible(centre, side)));
        for side in 0..SIDES {
            let reversed = (0..SIGHT).fold(0, |turned, place| turned << 2 | side >> (2 * place) & 3);
            numbering.rows[centre as usize * SIDES + side] = (start + count * rank(reversed)) as u16;
            numbering.places[side << 2 | centre as usize] = rank(side) as u8;
        }
        for (pair, pattern) in numbering.patterns[start..][..count * count].iter_mut().enumerate() {
            let (low, high) = ((pair / count).min(pair % count), (pair / count).max(pair % count));
            *pattern = (first + high * (high + 1) / 2 + low) as u16;
        }
        (start, first) = (start + count * count, first + count * (count + 1) / 2);
    }
    numbering
});

impl Numbering {
    /// The pattern of the line whose cells are the lowest of `cells`. It is 0 if all are empty, and for a wall.
    #[inline(always)]
    pub fn pattern(&self, cells: u64) -> u16 {
        let (row, place) =
            (self.rows[cells as usize % HALVES], self.places[(cells >> (2 * SIGHT)) as usize % HALVES]);
        self.patterns[(usize::from(row) + usize::from(place)) % PAIRS]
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
