//! The rules of Cross Mancala.
//!
//! A sowing is never walked stone by stone. It covers as many cells as it has stones and skips, which gives
//! every hole its share at once; only the opposing Mancalas on the way need a look each.

use plyworks_core::{Game, Outcome, Player, Turn, mix};

use super::board::{
    ARM, CELLS, Direction, HOLES, MANCALAS, NEIGHBOURS, arm_mancala, holes, is_mancala, owner,
};
use crate::bits::ones;

/// The game ends after this many moves in a row that put no stone in a Mancala.
pub(super) const QUIET_LIMIT: u8 = 100;
/// The opposing Mancalas lie this many cells apart.
const BETWEEN_MEETINGS: usize = 2 * ARM;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State {
    pub cells: [u8; CELLS],
    pub mover: Player,
    pub quiet: u8,
    over: bool,
}

impl State {
    #[inline(always)]
    pub fn new(cells: [u8; CELLS], mover: Player, quiet: u8) -> Self {
        let state = Self { cells, mover, quiet, over: false };
        let over =
            quiet >= QUIET_LIMIT || state.in_holes(Player::FIRST) == 0 || state.in_holes(Player::SECOND) == 0;
        Self { over, ..state }
    }

    #[inline(always)]
    pub fn in_holes(&self, player: Player) -> i32 {
        holes(player).iter().map(|&cell| i32::from(self.cells[cell])).sum()
    }

    #[inline(always)]
    pub fn in_mancalas(&self, player: Player) -> i32 {
        i32::from(self.cells[MANCALAS[player.index()]] + self.cells[MANCALAS[player.index() + 2]])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub from: u8,
    pub direction: Direction,
    /// The opposing Mancalas that are reached: at most 11, with all 120 stones in one hole.
    pub meetings: u8,
    /// One bit for each of those that is raided, the first lowest.
    pub raids: u16,
    pub capture: Option<u8>,
}

impl Move {
    /// The cells that the sowing covers, when it has these `stones`.
    #[inline(always)]
    fn length(self, stones: u8) -> usize {
        usize::from(stones + self.meetings) - self.raids.count_ones() as usize
    }

    /// The steps to the opposing Mancala that is reached `nth`, from 0.
    #[inline(always)]
    fn steps_to_meeting(self, nth: usize) -> usize {
        let from = usize::from(self.from);
        let beside = self.direction.advance(arm_mancala(from), ARM);
        self.direction.steps(from, beside) + nth * BETWEEN_MEETINGS
    }

    /// The opposing Mancala that is reached `nth`.
    #[inline(always)]
    pub fn meeting(self, nth: usize) -> usize {
        self.direction.advance(self.from.into(), self.steps_to_meeting(nth))
    }

    /// The cell that gets the last stone.
    #[inline(always)]
    pub fn landing(self, state: &State) -> usize {
        self.direction.advance(self.from.into(), self.length(state.cells[usize::from(self.from)]))
    }

    /// The stones in the hole `cell` after the sowing, before any capture.
    #[inline(always)]
    pub fn sown(self, state: &State, cell: usize) -> u8 {
        let from = usize::from(self.from);
        let visits = (self.length(state.cells[from]) + CELLS - self.direction.steps(from, cell)) / CELLS;
        visits as u8 + if cell == from { 0 } else { state.cells[cell] }
    }
}

pub(super) struct CrossMancala {
    pub stones: u8,
    /// By direction and first cell, the steps to each cell.
    steps: [[[u8; CELLS]; CELLS]; 2],
}

impl CrossMancala {
    pub fn new(stones: u8) -> Self {
        let table = |direction: Direction| {
            std::array::from_fn(|from| std::array::from_fn(|to| direction.steps(from, to) as u8))
        };
        Self { stones, steps: Direction::BOTH.map(table) }
    }

    /// Gives `each` of the moves that `player` would have: by hole, clockwise first, a skip before a raid, and
    /// captures by hole.
    #[inline(always)]
    pub fn each_move(state: &State, player: Player, each: &mut impl FnMut(Move)) {
        for from in holes(player).into_iter().filter(|&from| state.cells[from] > 0) {
            for direction in Direction::BOTH {
                let start = Move { from: from as u8, direction, meetings: 0, raids: 0, capture: None };
                if start.steps_to_meeting(0) > state.cells[from].into() {
                    Self::each_capture(state, start, each);
                } else {
                    Self::each_choice(state, start, each);
                }
            }
        }
    }

    /// Gives each way to go on with `mv`, whose choices so far are made.
    fn each_choice(state: &State, mv: Move, each: &mut impl FnMut(Move)) {
        if mv.steps_to_meeting(mv.meetings.into()) > mv.length(state.cells[usize::from(mv.from)]) {
            return Self::each_capture(state, mv, each);
        }
        for raid in [0, 1] {
            Self::each_choice(
                state,
                Move { meetings: mv.meetings + 1, raids: mv.raids | raid << mv.meetings, ..mv },
                each,
            );
        }
    }

    #[inline(always)]
    fn each_capture(state: &State, mv: Move, each: &mut impl FnMut(Move)) {
        let last = mv.landing(state);
        let mut captures = false;
        if owner(last) == owner(mv.from.into()) && !is_mancala(last) && mv.sown(state, last) == 1 {
            for target in ones(NEIGHBOURS[last].into()).filter(|&target| mv.sown(state, target) > 0) {
                captures = true;
                each(Move { capture: Some(target as u8), ..mv });
            }
        }
        if !captures {
            each(mv);
        }
    }
}

impl Game for CrossMancala {
    type State = State;
    type Move = Move;
    type Undo = State;

    const MARGINS: bool = true;

    fn score_range(&self) -> (f32, f32) {
        (0.0, HOLES as f32 * f32::from(self.stones))
    }

    fn start(&self) -> State {
        State::new(
            std::array::from_fn(|cell| if is_mancala(cell) { 0 } else { self.stones }),
            Player::FIRST,
            0,
        )
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Turn {
        if state.over { Turn::Over } else { Turn::Player(state.mover) }
    }

    #[inline(always)]
    fn moves(&self, state: &State, out: &mut Vec<Move>) {
        Self::each_move(state, state.mover, &mut |mv| out.push(mv));
    }

    #[inline(always)]
    fn play(&self, state: &mut State, mv: Move) -> State {
        let (before, from) = (*state, usize::from(mv.from));
        let (length, last) = (mv.length(before.cells[from]), mv.landing(&before));
        let (laps, rest) = ((length / CELLS) as u8, (length % CELLS) as u8);
        let mut cells = before.cells;
        for (stones, &steps) in cells.iter_mut().zip(&self.steps[mv.direction as usize][from]) {
            let kept = if usize::from(steps) == CELLS { 0 } else { *stones };
            *stones = kept.wrapping_add(laps + u8::from(steps <= rest));
        }
        for nth in 0..mv.meetings.into() {
            cells[mv.meeting(nth)] -= 1;
        }
        for mancala in ones(mv.raids.into()).map(|nth| mv.meeting(nth)) {
            let taken = (cells[mancala] + 1).min(2);
            cells[mancala] = cells[mancala] + 1 - taken;
            cells[Direction::Clockwise.advance(mancala, ARM)] += taken;
        }
        if let Some(target) = mv.capture {
            cells[arm_mancala(last)] += std::mem::take(&mut cells[usize::from(target)]);
        }
        let again = is_mancala(last) && owner(last) == before.mover;
        let after = State::new(cells, if again { before.mover } else { before.mover.other() }, 0);
        // Every stone put in a Mancala, by a raid too, ends up in one of the mover's.
        let scored = after.in_mancalas(before.mover) > before.in_mancalas(before.mover);
        let quiet = if scored { 0 } else { before.quiet + 1 };
        *state = State { quiet, over: after.over || quiet >= QUIET_LIMIT, ..after };
        before
    }

    #[inline(always)]
    fn undo(&self, state: &mut State, _: Move, before: State) {
        *state = before;
    }

    fn outcome(&self, state: &State, player: Player) -> Outcome {
        let total = |player| state.in_mancalas(player) + state.in_holes(player);
        Outcome::from_counts(total(player), total(player.other()))
    }

    #[inline(always)]
    fn key(&self, state: &State) -> u64 {
        let words = state.cells.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
        words.fold(mix(2 * u64::from(state.quiet) + state.mover.index() as u64), |key, word| mix(key ^ word))
    }

    #[inline(always)]
    fn code(&self, mv: Move) -> u16 {
        let sowing = 2 * u16::from(mv.from) + mv.direction as u16;
        (sowing * 8 + mv.raids % 8) * 32 + mv.capture.map_or(31, u16::from)
    }
}
