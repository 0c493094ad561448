//! The rules of Othello. A smaller board lies in the middle of the usual one.

use plyworks_core::{Game, Outcome, Player, Turn, mix};

use super::board::{flips, moves};
use crate::bits::ones;

/// A square's place in a set, or else [`PASS`].
pub(super) type Square = u8;
pub(super) const PASS: Square = 64;

/// The set of the square of a move, which is empty for a pass.
#[inline(always)]
pub(super) fn disc(square: Square) -> u64 {
    u64::from(square != PASS) << (square % 64)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State {
    /// The mover's and the opponent's.
    pub discs: [u64; 2],
    /// The squares that the mover can take.
    pub legal: u64,
    /// At the end, the player who would have moved.
    pub mover: Player,
    over: bool,
}

impl State {
    /// The place of `player` among the discs.
    #[inline(always)]
    pub fn side(&self, player: Player) -> usize {
        usize::from(player != self.mover)
    }

    pub fn owner(&self, square: Square) -> Option<Player> {
        Player::all(2).find(|&player| self.discs[self.side(player)] & disc(square) != 0)
    }

    /// The mover's discs and the opponent's after a move.
    #[inline(always)]
    pub fn after(&self, square: Square) -> [u64; 2] {
        let [own, other] = self.discs;
        let flipped = flips(own, other, disc(square));
        [own | flipped | disc(square), other ^ flipped]
    }
}

pub(super) struct Othello {
    pub size: usize,
    pub board: u64,
    pub corners: u64,
}

impl Othello {
    pub fn new(size: usize) -> Self {
        let mut game = Self { size, board: 0, corners: 0 };
        game.board = game.squares().map(|(_, _, square)| disc(square)).sum();
        let ends = [0, size - 1];
        game.corners = ends.iter().flat_map(|&row| ends.map(|column| disc(game.square(column, row)))).sum();
        game
    }

    /// Both count from 0 at the top left.
    pub fn square(&self, column: usize, row: usize) -> Square {
        (9 * (8 - self.size) / 2 + 8 * row + column) as Square
    }

    /// Each column and row with its square, by rows from the top.
    pub fn squares(&self) -> impl Iterator<Item = (usize, usize, Square)> {
        (0..self.size)
            .flat_map(move |row| (0..self.size).map(move |column| (column, row, self.square(column, row))))
    }

    #[inline(always)]
    pub fn empty(&self, [own, other]: [u64; 2]) -> u64 {
        self.board & !(own | other)
    }

    /// The position with the discs of `mover` and of the opponent.
    #[inline(always)]
    pub fn state(&self, discs @ [own, other]: [u64; 2], mover: Player) -> State {
        let legal = moves(own, other, self.empty(discs));
        State { discs, legal, mover, over: legal == 0 && moves(other, own, self.empty(discs)) == 0 }
    }
}

impl Game for Othello {
    type State = State;
    type Move = Square;
    type Undo = State;

    const MARGINS: bool = true;

    fn start(&self) -> State {
        self.state([1 << 28 | 1 << 35, 1 << 27 | 1 << 36], Player::FIRST)
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Turn {
        if state.over { Turn::Over } else { Turn::Player(state.mover) }
    }

    /// By row, then by column.
    #[inline(always)]
    fn moves(&self, state: &State, out: &mut Vec<Square>) {
        if state.legal == 0 {
            out.push(PASS);
        }
        for square in ones(state.legal) {
            out.push(square as Square);
        }
    }

    #[inline(always)]
    fn play(&self, state: &mut State, square: Square) -> State {
        let [own, other] = state.after(square);
        std::mem::replace(state, self.state([other, own], state.mover.other()))
    }

    #[inline(always)]
    fn undo(&self, state: &mut State, _: Square, before: State) {
        *state = before;
    }

    fn score_range(&self) -> (f32, f32) {
        (0.0, (self.size * self.size) as f32)
    }

    #[inline(always)]
    fn outcome(&self, state: &State, player: Player) -> Outcome {
        let [own, other] =
            [player, player.other()].map(|player| state.discs[state.side(player)].count_ones() as i32);
        let empty = self.empty(state.discs).count_ones() as i32;
        let share = empty * (1 + (own - other).signum()) / 2;
        Outcome::from_counts(own + share, other + empty - share)
    }

    #[inline(always)]
    fn key(&self, state: &State) -> u64 {
        mix(mix(state.discs[0]) ^ state.discs[1]) ^ (state.mover.index() as u64).wrapping_neg()
    }

    #[inline(always)]
    fn code(&self, square: Square) -> u16 {
        square.into()
    }
}
