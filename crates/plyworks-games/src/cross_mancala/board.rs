//! The cross as a ring of 24 cells, counter-clockwise from hole 1. Each arm has three holes, a Mancala and two holes.

use plyworks_core::Player;

pub(super) const CELLS: usize = 24;
pub(super) const HOLES: usize = 20;
pub(super) const ARM: usize = 6;
/// North, west, south and east.
pub(super) const MANCALAS: [usize; 4] = [3, 9, 15, 21];
pub(super) const MANCALA_NAMES: [&str; 4] = ["N", "W", "S", "E"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Clockwise,
    Counter,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Clockwise, Self::Counter];

    pub fn name(self) -> &'static str {
        ["cw", "ccw"][self as usize]
    }

    /// The cell `steps` on from `cell`.
    #[inline(always)]
    pub fn advance(self, cell: usize, steps: usize) -> usize {
        (cell + if self == Self::Counter { steps } else { steps * (CELLS - 1) }) % CELLS
    }

    /// The steps from `from` until `to` is first reached: 1 to 24.
    #[inline(always)]
    pub fn steps(self, from: usize, to: usize) -> usize {
        let ahead = if self == Self::Counter { to + CELLS - from } else { from + CELLS - to };
        (ahead + CELLS - 1) % CELLS + 1
    }
}

#[inline(always)]
pub(super) fn owner(cell: usize) -> Player {
    Player::new(cell / ARM % 2)
}

#[inline(always)]
pub(super) fn is_mancala(cell: usize) -> bool {
    cell % ARM == 3
}

/// The Mancala of the arm that `cell` lies in.
#[inline(always)]
pub(super) fn arm_mancala(cell: usize) -> usize {
    cell / ARM * ARM + 3
}

/// The cell of the hole with this number, from 1.
pub(super) const fn cell_of(hole: usize) -> usize {
    hole - 1 + (hole + 1) / 5
}

/// The number of the hole in `cell`.
pub(super) fn hole_of(cell: usize) -> usize {
    cell + 1 - (cell + 2) / ARM
}

/// The cells of a player's ten holes, in order.
#[inline(always)]
pub(super) fn holes(player: Player) -> [usize; 10] {
    [0, 1, 2, 4, 5, 12, 13, 14, 16, 17].map(|cell| cell + ARM * player.index())
}

/// Each cell's column and row on the cross. The north arm is given; each next one is it turned a quarter left.
pub(super) const PLACES: [(i32, i32); CELLS] = {
    let mut places = [(0, 0); CELLS];
    let north = [(1, -1), (1, -3), (1, -5), (0, -7), (-1, -5), (-1, -3)];
    let mut cell = 0;
    while cell < CELLS {
        places[cell] = if cell < ARM { north[cell] } else { (places[cell - ARM].1, -places[cell - ARM].0) };
        cell += 1;
    }
    places
};

/// For each hole, the holes directly left, right, above and below it, one bit a cell.
pub(super) const NEIGHBOURS: [u32; CELLS] = {
    let mut neighbours = [0; CELLS];
    let mut pair = 0;
    while pair < CELLS * CELLS {
        let (a, b) = (pair / CELLS, pair % CELLS);
        if (PLACES[a].0 - PLACES[b].0).abs() + (PLACES[a].1 - PLACES[b].1).abs() == 2 {
            neighbours[a] |= 1 << b;
        }
        pair += 1;
    }
    neighbours
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bits::ones;

    #[test]
    fn holes_have_the_neighbours_that_the_picture_shows() {
        let of = |hole| ones(NEIGHBOURS[cell_of(hole)].into()).map(hole_of).collect::<Vec<_>>();
        assert_eq!(
            [of(1), of(2), of(3), of(10), of(16), of(20)].concat(),
            [2, 6, 16, 20, 1, 3, 5, 2, 4, 7, 9, 11, 1, 11, 15, 17, 1, 17, 19]
        );
        assert!(MANCALAS.iter().all(|&cell| NEIGHBOURS[cell] == 0));
    }
}
