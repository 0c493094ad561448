//! The rules of Cross Mancala.
//!
//! ```text
//!             [N]
//!            4   3             The first player owns the north and south arms, the second the west and east.
//!            5   2             A move sows one hole either way round the outline. At each opposing Mancala
//!    8   7   6   1  20  19     the mover skips it or raids it. A last stone in one's own Mancala earns
//! [W]                     [E]  another move, so turns do not always alternate. A last stone in an empty hole
//!    9  10  11  16  17  18     of one's own captures a neighbour.
//!           12  15
//!           13  14             Players are counted from 0 here, and from 1 in a position's text.
//!             [S]
//! ```

// A bot need not use all that is here.
#![allow(dead_code)]

use std::fmt;

pub const GAME: &str = "cross-mancala";

/// The board is a ring of cells, counter-clockwise: holes 1 2 3, N, holes 4 5, then the other three arms alike.
pub const CELLS: usize = 24;
const ARM: usize = 6;
pub const MANCALAS: [usize; 4] = [3, 9, 15, 21];
/// The game ends after this many moves in a row that put no stone in a Mancala.
const QUIET_LIMIT: usize = 100;
/// The holes beside each hole, from hole 1.
#[rustfmt::skip]
const NEIGHBOURS: [&[usize]; 20] = [
    &[2, 6, 16, 20], &[1, 3, 5], &[2, 4], &[3, 5], &[2, 4, 6],
    &[1, 5, 7, 11], &[6, 8, 10], &[7, 9], &[8, 10], &[7, 9, 11],
    &[6, 10, 12, 16], &[11, 13, 15], &[12, 14], &[13, 15], &[12, 14, 16],
    &[1, 11, 15, 17], &[16, 18, 20], &[17, 19], &[18, 20], &[1, 17, 19],
];

/// A Mancala comes before holes 4, 9, 14 and 19.
pub fn cell_of(hole: usize) -> usize {
    hole - 1 + (hole + 1) / 5
}

pub fn hole_at(cell: usize) -> usize {
    cell + 1 - (cell + 2) / ARM
}

pub fn owner(cell: usize) -> usize {
    cell / ARM % 2
}

fn next_cell(cell: usize, clockwise: bool) -> usize {
    (cell + if clockwise { CELLS - 1 } else { 1 }) % CELLS
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub hole: usize,
    pub clockwise: bool,
    /// How many opposing Mancalas are on the way.
    pub meetings: u32,
    /// One bit for each of those, the first lowest: 1 to raid it, 0 to skip it.
    pub raids: u32,
    /// The hole that is captured.
    pub capture: Option<usize>,
}

impl Move {
    /// Whether the move raids the opposing Mancala that it meets `nth`, from 0.
    pub fn is_raid(self, nth: u32) -> bool {
        (self.raids >> nth) & 1 == 1
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The stones in each cell of the ring.
    pub cells: [u8; CELLS],
    /// The player to move.
    pub turn: usize,
    /// The moves since a stone last went into a Mancala.
    pub quiet: usize,
}

impl Position {
    /// The start of the game that a spec such as "cross-mancala:stones=4" names.
    pub fn start(spec: &str) -> Self {
        let stones = option(spec, "stones").map_or(4, number) as u8;
        let cells = std::array::from_fn(|cell| if MANCALAS.contains(&cell) { 0 } else { stones });
        Self { cells, turn: 0, quiet: 0 }
    }

    /// Reads the holes arm by arm, the Mancalas N, W, S and E, the player to move, and any quiet moves.
    /// For example: "4,4,4,4,4/4,4,4,4,4/4,4,4,4,4/4,4,4,4,4 0,0,0,0 1".
    pub fn parse(_spec: &str, text: &str) -> Self {
        let words: Vec<&str> = text.split(' ').collect();
        let mut cells = [0; CELLS];
        for (hole, stones) in (1..).zip(words[0].split(['/', ','])) {
            cells[cell_of(hole)] = number(stones) as u8;
        }
        for (mancala, stones) in MANCALAS.into_iter().zip(words[1].split(',')) {
            cells[mancala] = number(stones) as u8;
        }
        Self { cells, turn: number(words[2]) - 1, quiet: words.get(3).map_or(0, |word| number(word)) }
    }

    pub fn is_over(&self) -> bool {
        self.quiet >= QUIET_LIMIT || self.in_holes(0) == 0 || self.in_holes(1) == 0
    }

    /// Whether a die is rolled next, which never happens in this game.
    pub fn is_chance(&self) -> bool {
        false
    }

    /// The moves of the player to move; none once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.is_over() {
            return moves;
        }
        for hole in 1..=20 {
            let cell = cell_of(hole);
            if owner(cell) == self.turn && self.cells[cell] > 0 {
                for clockwise in [true, false] {
                    let mv = Move { hole, clockwise, meetings: 0, raids: 0, capture: None };
                    self.add_choices(mv, cell, self.cells[cell], &mut moves);
                }
            }
        }
        moves
    }

    /// The position after a legal move.
    pub fn play(&self, mv: Move) -> Self {
        let (mut cells, last) = self.sow(mv);
        if let Some(hole) = mv.capture {
            cells[MANCALAS[last / ARM]] += std::mem::take(&mut cells[cell_of(hole)]);
        }
        let again = MANCALAS.contains(&last) && owner(last) == self.turn;
        let scored = MANCALAS.iter().any(|&mancala| cells[mancala] > self.cells[mancala]);
        let turn = if again { self.turn } else { 1 - self.turn };
        Self { cells, turn, quiet: if scored { 0 } else { self.quiet + 1 } }
    }

    /// The stones in a player's Mancalas and holes.
    pub fn score(&self, player: usize) -> f64 {
        (self.in_mancalas(player) + self.in_holes(player)).into()
    }

    /// A player's place once the game is over: 1 for a win or a draw, 2 for a loss.
    pub fn rank(&self, player: usize) -> usize {
        1 + usize::from(self.score(player) < self.score(1 - player))
    }

    pub fn in_mancalas(&self, player: usize) -> i32 {
        (self.cells[MANCALAS[player]] + self.cells[MANCALAS[player + 2]]).into()
    }

    pub fn in_holes(&self, player: usize) -> i32 {
        let own = (1..=20).map(cell_of).filter(|&cell| owner(cell) == player);
        own.map(|cell| i32::from(self.cells[cell])).sum()
    }

    fn is_opposing_mancala(&self, cell: usize) -> bool {
        MANCALAS.contains(&cell) && owner(cell) != self.turn
    }

    /// Adds every way to finish `mv`, which has reached the cell `at` with `hand` stones left.
    fn add_choices(&self, mv: Move, mut at: usize, hand: u8, moves: &mut Vec<Move>) {
        for left in (1..=hand).rev() {
            at = next_cell(at, mv.clockwise);
            if self.is_opposing_mancala(at) {
                let skip = Move { meetings: mv.meetings + 1, ..mv };
                let raid = Move { raids: mv.raids | (1 << mv.meetings), ..skip };
                self.add_choices(skip, at, left, moves);
                self.add_choices(raid, at, left - 1, moves);
                return;
            }
        }
        self.add_captures(mv, moves);
    }

    /// Adds `mv` with each capture that it can make, or alone if there is none.
    fn add_captures(&self, mv: Move, moves: &mut Vec<Move>) {
        let ((cells, last), before) = (self.sow(mv), moves.len());
        if !MANCALAS.contains(&last) && owner(last) == self.turn && cells[last] == 1 {
            let targets = NEIGHBOURS[hole_at(last) - 1].iter().filter(|&&hole| cells[cell_of(hole)] > 0);
            moves.extend(targets.map(|&hole| Move { capture: Some(hole), ..mv }));
        }
        if moves.len() == before {
            moves.push(mv);
        }
    }

    /// The cells after the sowing, before any capture, and the cell of the last stone.
    fn sow(&self, mv: Move) -> ([u8; CELLS], usize) {
        let (mut cells, mut at, mut met) = (self.cells, cell_of(mv.hole), 0);
        let mut hand = std::mem::take(&mut cells[at]);
        while hand > 0 {
            at = next_cell(at, mv.clockwise);
            let opposing = self.is_opposing_mancala(at);
            if opposing {
                met += 1;
                if !mv.is_raid(met - 1) {
                    continue;
                }
            }
            cells[at] += 1;
            hand -= 1;
            if opposing {
                // A raid takes up to two stones to the next Mancala clockwise.
                let taken = cells[at].min(2);
                cells[at] -= taken;
                cells[(at + CELLS - ARM) % CELLS] += taken;
            }
        }
        (cells, at)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.hole, if self.clockwise { "cw" } else { "ccw" })?;
        for nth in 0..self.meetings {
            write!(f, "{}{}", if nth == 0 { ":" } else { "" }, if self.is_raid(nth) { "r" } else { "s" })?;
        }
        if let Some(hole) = self.capture {
            write!(f, ":x{hole}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let holes: Vec<String> = (1..=20).map(|hole| self.cells[cell_of(hole)].to_string()).collect();
        let arms: Vec<String> = holes.chunks(5).map(|arm| arm.join(",")).collect();
        let mancalas = MANCALAS.map(|cell| self.cells[cell].to_string());
        write!(f, "{} {} {}", arms.join("/"), mancalas.join(","), self.turn + 1)?;
        if self.quiet > 0 {
            write!(f, " {}", self.quiet)?;
        }
        Ok(())
    }
}

/// The value of an option in a spec, if it is there.
fn option<'a>(spec: &'a str, key: &str) -> Option<&'a str> {
    spec.split([':', ',']).find_map(|setting| setting.strip_prefix(key)?.strip_prefix('='))
}

fn number(text: &str) -> usize {
    text.parse().unwrap_or_else(|_| panic!("{text:?} is not a number"))
}
