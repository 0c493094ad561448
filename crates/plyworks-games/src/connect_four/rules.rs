//! The rules of Connect Four. A set of cells is a word with a byte for each column, and its bottom row lowest. The top
//! bit of each byte stays clear, so no line runs from one column into the next.

use plyworks_core::{Game, Outcome, Player, Turn, mix};

use crate::bits::ones;

pub(super) const MOST_COLUMNS: usize = 8;
pub(super) const MOST_ROWS: usize = 7;
/// The bottom row of the widest board.
pub(super) const BOTTOM: u64 = u64::MAX / 0xFF;
/// The steps along the four lines: up, right, and the two diagonals.
pub(super) const DIRECTIONS: [u32; 4] = [1, 8, 9, 7];

/// From 0 on the left.
pub(super) type Column = u8;

#[inline(always)]
pub(super) fn cell(column: usize, row: usize) -> u64 {
    1 << (8 * column + row)
}

#[inline(always)]
pub(super) fn whole(column: Column) -> u64 {
    0x7F << (8 * (column % 8))
}

/// The first cell of each four in a row among `discs`, along one direction.
#[inline(always)]
pub(super) fn fours(discs: u64, step: u32) -> u64 {
    let pairs = discs & discs >> step;
    pairs & pairs >> (2 * step)
}

#[inline(always)]
pub(super) fn has_four(discs: u64) -> bool {
    let [up, across, rising, falling] = DIRECTIONS;
    fours(discs, up) | fours(discs, across) | fours(discs, rising) | fours(discs, falling) != 0
}

/// The cells, on the board or not, that would make four in a row with `discs`. None below a disc is looked for.
#[inline(always)]
pub(super) fn completions(discs: u64) -> u64 {
    let along = |step: u32| {
        let (before, after) = (discs << step & discs << (2 * step), discs >> step & discs >> (2 * step));
        before & (discs << (3 * step) | discs >> step) | after & (discs >> (3 * step) | discs << step)
    };
    discs << 1 & discs << 2 & discs << 3 | along(8) | along(9) | along(7)
}

/// Each pair is for the mover and then for the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State {
    pub discs: [u64; 2],
    /// The empty cells at which a disc would make four. At the end of the game there are none.
    pub threats: [u64; 2],
    /// The empty cells.
    pub empty: u64,
    /// The discs played.
    pub plies: u32,
    /// Whether the last of them has made four.
    pub lost: bool,
}

impl State {
    /// The player to move; at the end, the one who would have moved.
    #[inline(always)]
    pub fn mover(&self) -> Player {
        Player::new(self.plies as usize % 2)
    }

    /// The place of `player` in the pairs.
    #[inline(always)]
    pub fn side(&self, player: Player) -> usize {
        usize::from(player != self.mover())
    }

    /// The lowest empty cell of each column.
    #[inline(always)]
    pub fn playable(&self) -> u64 {
        self.empty & !(self.empty << 1)
    }

    #[inline(never)]
    pub fn owner(&self, cell: u64) -> Option<Player> {
        Player::all(2).find(|&player| self.discs[self.side(player)] & cell != 0)
    }

    /// A word that differs for any two positions: in each column, the mover's discs and a bit above the top disc.
    #[inline(always)]
    fn code(&self) -> u64 {
        (self.discs[0] | self.discs[1]) + BOTTOM + self.discs[0]
    }
}

pub(super) struct ConnectFour {
    pub columns: usize,
    pub rows: usize,
    pub board: u64,
    /// The top row, and every second one from there down.
    pub upper: u64,
    /// For each cell, the fours that pass through it.
    pub fours_through: [u8; 64],
}

impl ConnectFour {
    pub fn new(columns: usize, rows: usize) -> Self {
        let board = (BOTTOM >> (8 * (MOST_COLUMNS - columns))) * ((1 << rows) - 1);
        let mut fours_through = [0; 64];
        for step in DIRECTIONS {
            for first in ones(fours(board, step)) {
                (0..4).for_each(|place| fours_through[first + place * step as usize] += 1);
            }
        }
        Self { columns, rows, board, upper: board & (BOTTOM * (0x55 << (1 - rows % 2))), fours_through }
    }

    /// The position with the mover's and the opponent's `discs`.
    pub fn state(&self, discs: [u64; 2]) -> State {
        let (empty, lost) = (self.board & !(discs[0] | discs[1]), has_four(discs[1]));
        let threats = discs.map(|discs| if lost { 0 } else { completions(discs) & empty });
        State { discs, threats, empty, plies: (discs[0] | discs[1]).count_ones(), lost }
    }
}

/// Adds the columns of `cells`, which are at most one in each.
#[inline(always)]
pub(super) fn list(cells: u64, out: &mut Vec<Column>) {
    // A byte that is not zero carries into its top bit, and the product gathers those bits.
    let columns = ((cells + BOTTOM * 0x7F) >> 7 & BOTTOM).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    out.extend_from_slice(crate::bits::places(columns as u8));
    out.truncate(columns.count_ones() as usize);
}

impl Game for ConnectFour {
    type State = State;
    type Move = Column;
    type Undo = State;

    fn start(&self) -> State {
        self.state([0, 0])
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Turn {
        if state.lost | (state.empty == 0) { Turn::Over } else { Turn::Player(state.mover()) }
    }

    #[inline(always)]
    fn moves(&self, state: &State, out: &mut Vec<Column>) {
        list(state.playable(), out);
    }

    #[inline(always)]
    fn play(&self, state: &mut State, column: Column) -> State {
        let State { discs: [own, other], threats, empty, plies, .. } = *state;
        let disc = state.playable() & whole(column);
        let (empty, lost) = (empty ^ disc, threats[0] & disc != 0);
        let open = if lost { 0 } else { empty };
        let threats = [threats[1] & open, completions(own | disc) & open];
        std::mem::replace(state, State { discs: [other, own | disc], threats, empty, plies: plies + 1, lost })
    }

    #[inline(always)]
    fn undo(&self, state: &mut State, _: Column, before: State) {
        *state = before;
    }

    #[inline(always)]
    fn outcome(&self, state: &State, player: Player) -> Outcome {
        Outcome::from_winner(state.lost.then(|| state.mover().other()), player)
    }

    #[inline(always)]
    fn key(&self, state: &State) -> u64 {
        mix(state.code())
    }

    #[inline(always)]
    fn canonical_key(&self, state: &State) -> u64 {
        let spare = 8 * (MOST_COLUMNS - self.columns) as u32;
        let code = state.code() << spare;
        mix((code >> spare).min(code.swap_bytes()))
    }

    #[inline(always)]
    fn code(&self, column: Column) -> u16 {
        column.into()
    }
}
