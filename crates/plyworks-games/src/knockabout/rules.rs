//! The rules of Knockabout.

use std::num::NonZeroU8;

use plyworks_core::{Game, Outcome, Player, Turn, mix};

use super::board::{BOARD, Board, SLOTS};
use crate::bits::cells;

/// A player with this many dice in the gutter has lost.
pub(super) const LOSING_DICE: u32 = 5;
/// This many moves in a row with no die entering the gutter are a draw.
pub(super) const QUIET_LIMIT: u8 = 200;

/// For each kind of die: its sides, its first face, and where each player's start.
pub(super) const ARMY: [(u8, u8, [&[&str]; 2]); 3] = [
    (4, 1, [&["d5", "f6", "h6", "j5"], &["d6", "f7", "h7", "j6"]]),
    (6, 2, [&["e4", "g5", "i4"], &["e8", "g9", "i8"]]),
    (8, 3, [&["f3", "h3"], &["f10", "h10"]]),
];

/// From the top bit: the owner, half the sides in three bits, and the face, which is 0 while it awaits its roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Die(NonZeroU8);

impl Die {
    #[inline(always)]
    pub fn new(owner: Player, sides: u8, face: u8) -> Self {
        Self(NonZeroU8::new((owner.index() as u8) << 7 | sides << 3 | face).expect("a die has sides"))
    }

    #[inline(always)]
    pub fn owner(self) -> Player {
        Player::new(usize::from(self.0.get() >> 7))
    }

    #[inline(always)]
    pub fn sides(self) -> u8 {
        self.0.get() >> 3 & 0b1110
    }

    #[inline(always)]
    pub fn face(self) -> u8 {
        self.0.get() & 15
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    Slide { cell: u8, direction: u8 },
    Roll(u8),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    dice: [Option<Die>; SLOTS],
    armies: [u128; 2],
    /// Of the dice alone.
    key: u64,
    /// During a roll, the player who moves after it.
    pub mover: Player,
    pub quiet: u8,
    /// The cell of the die that awaits its roll.
    pub rolling: Option<u8>,
    over: bool,
}

impl State {
    #[inline(always)]
    pub fn die(&self, cell: usize) -> Option<Die> {
        self.dice[cell % SLOTS]
    }

    /// The cells of a player's dice.
    #[inline(always)]
    pub fn army(&self, player: Player) -> u128 {
        self.armies[player.index() % 2]
    }

    /// A player's dice with their cells, in reading order.
    #[inline(always)]
    pub fn dice(&self, player: Player) -> impl Iterator<Item = (usize, Die)> {
        cells(self.army(player)).filter_map(|cell| Some((cell, self.die(cell)?)))
    }

    /// Puts `die`, or nothing, in `cell`, and gives back what was there.
    #[inline(always)]
    fn swap(&mut self, cell: usize, die: Option<Die>) -> Option<Die> {
        let old = std::mem::replace(&mut self.dice[cell % SLOTS], die);
        for die in [old, die].into_iter().flatten() {
            self.armies[die.owner().index()] ^= 1 << (cell % SLOTS);
            self.key ^= mix((cell as u64) << 8 | u64::from(die.0.get()));
        }
        old
    }

    #[inline(always)]
    fn show(&mut self, cell: usize, face: u8) {
        self.swap(cell, self.die(cell).map(|die| Die::new(die.owner(), die.sides(), face)));
    }
}

pub(super) struct Knockabout {
    pub board: &'static Board,
}

impl Knockabout {
    pub fn new() -> Self {
        Self { board: &BOARD }
    }

    /// The position with these dice, each in a cell of its own and at most one without a face.
    pub fn state(&self, dice: impl IntoIterator<Item = (usize, Die)>, mover: Player, quiet: u8) -> State {
        let mut state =
            State { dice: [None; SLOTS], armies: [0; 2], key: 0, mover, quiet, rolling: None, over: false };
        for (cell, die) in dice {
            state.swap(cell, Some(die));
            state.rolling = state.rolling.or((die.face() == 0).then_some(cell as u8));
        }
        state.over = quiet >= QUIET_LIMIT || self.loser(&state).is_some();
        state
    }

    /// The dice of `player` in the gutter.
    #[inline(always)]
    pub fn lost_dice(&self, state: &State, player: Player) -> u32 {
        (state.army(player) & self.board.gutter).count_ones()
    }

    #[inline(always)]
    fn loser(&self, state: &State) -> Option<Player> {
        Player::all(2).find(|&player| self.lost_dice(state, player) >= LOSING_DICE)
    }

    /// Follows a slide without playing it. `travel` gets the first and the last cell of each die that takes part,
    /// in order. Gives the cell in which the last die hit ends, if one is hit.
    #[inline(always)]
    pub fn follow(
        &self,
        state: &State,
        cell: u8,
        direction: u8,
        mut travel: impl FnMut(usize, usize),
    ) -> Option<usize> {
        let mut steps = state.die(cell.into()).map_or(0, Die::face);
        let (mut from, mut at) = (usize::from(cell), usize::from(cell));
        for next in self.board.track(cell.into(), direction.into()).iter().map(|&next| usize::from(next)) {
            if state.die(next).is_some() {
                travel(from, at);
                from = next;
            } else {
                steps -= 1;
            }
            at = next;
            if steps == 0 {
                break;
            }
        }
        travel(from, at);
        (from != usize::from(cell)).then_some(at)
    }
}

impl Game for Knockabout {
    type State = State;
    type Move = Move;
    type Undo = State;

    const CHANCE: bool = true;

    fn start(&self) -> State {
        let mut dice = Vec::new();
        for ((sides, face, names), player) in
            ARMY.into_iter().flat_map(|kind| Player::all(2).map(move |player| (kind, player)))
        {
            let cells = names[player.index()].iter().filter_map(|name| self.board.grid.find(name).ok());
            dice.extend(cells.map(|cell| (cell, Die::new(player, sides, face))));
        }
        self.state(dice, Player::FIRST, 0)
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Turn {
        match (state.over, state.rolling) {
            (true, _) => Turn::Over,
            (false, Some(_)) => Turn::Chance,
            (false, None) => Turn::Player(state.mover),
        }
    }

    /// Dice in reading order, each anticlockwise from east; faces from 1 up.
    #[inline(always)]
    fn moves(&self, state: &State, out: &mut Vec<Move>) {
        if let Some(die) = state.rolling.and_then(|cell| state.die(cell.into())) {
            return out.extend((1..=die.sides()).map(Move::Roll));
        }
        for cell in cells(state.army(state.mover)) {
            for direction in (0..6).filter(|&direction| !self.board.track(cell, direction).is_empty()) {
                out.push(Move::Slide { cell: cell as u8, direction: direction as u8 });
            }
        }
    }

    #[inline(always)]
    fn play(&self, state: &mut State, mv: Move) -> State {
        let before = state.clone();
        match mv {
            Move::Roll(face) => {
                if let Some(cell) = state.rolling.take() {
                    state.show(cell.into(), face);
                }
            }
            Move::Slide { cell, direction } => {
                let mut fell = false;
                let hit = self.follow(&before, cell, direction, |from, to| {
                    let die = state.swap(from, None);
                    state.swap(to, die);
                    fell |= self.board.in_gutter(to) && !self.board.in_gutter(from);
                });
                state.mover = state.mover.other();
                state.quiet = if fell { 0 } else { state.quiet + 1 };
                state.over = state.quiet >= QUIET_LIMIT || (fell && self.loser(state).is_some());
                if let Some(cell) = hit.filter(|_| !state.over) {
                    state.show(cell, 0);
                    state.rolling = Some(cell as u8);
                }
            }
        }
        before
    }

    #[inline(always)]
    fn undo(&self, state: &mut State, _: Move, before: State) {
        *state = before;
    }

    fn outcome(&self, state: &State, player: Player) -> Outcome {
        Outcome::from_winner(self.loser(state).map(Player::other), player)
    }

    #[inline(always)]
    fn key(&self, state: &State) -> u64 {
        state.key ^ mix(!(2 * u64::from(state.quiet) + state.mover.index() as u64))
    }

    #[inline(always)]
    fn code(&self, mv: Move) -> u16 {
        match mv {
            Move::Slide { cell, direction } => 8 * u16::from(cell) + u16::from(direction),
            Move::Roll(face) => 8 * u16::from(face) + 7,
        }
    }
}
