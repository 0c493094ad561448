//! The rules of Chinese Checkers.

use plyworks_core::{Game, MAX_PLAYERS, Outcome, Player, Turn, mix};

use super::star::{Course, Map, STAR, Star};
use crate::bits::cells;

/// The steps to the tip, summed over a full goal.
const FULL_GOAL_STEPS: i32 = 20;
/// No ten marbles have further to go than this.
const FARTHEST: f32 = 140.0;

/// What a goal must hold to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// Ten marbles, at least one of them the player's own.
    Filled,
    /// The player's own ten.
    Own,
}

/// From one hole to another; a pass if they are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub from: u8,
    pub to: u8,
}

pub(super) const PASS: Move = Move { from: 0, to: 0 };

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    marbles: [u128; MAX_PLAYERS],
    occupied: u128,
    /// Of the marbles alone.
    key: u64,
    pub played: u32,
    pub mover: Player,
    winner: Option<Player>,
}

impl State {
    #[inline(always)]
    pub fn marbles(&self, player: Player) -> u128 {
        self.marbles[player.index()]
    }

    #[inline(always)]
    pub fn occupied(&self) -> u128 {
        self.occupied
    }

    /// `map` summed over the marbles of `player`.
    #[inline(always)]
    pub fn sum(&self, player: Player, map: &Map) -> i32 {
        cells(self.marbles(player)).map(|hole| map[hole]).sum()
    }

    /// Puts a marble in an empty hole, or takes it out.
    #[inline(always)]
    fn toggle(&mut self, player: Player, hole: u8) {
        self.marbles[player.index()] ^= 1 << hole;
        self.occupied ^= 1 << hole;
        self.key ^= mix((player.index() as u64) << 8 | u64::from(hole));
    }
}

pub(super) struct ChineseCheckers {
    pub star: &'static Star,
    /// By seat.
    pub courses: Vec<&'static Course>,
    /// The game ends after this many moves in all.
    pub most_moves: u32,
    pub goal: Goal,
    /// For each hole, whose goal it is in.
    goal_of: [Option<Player>; 128],
}

impl ChineseCheckers {
    pub fn new(players: usize, goal: Goal, rounds: u32) -> Self {
        let courses: Vec<_> = STAR.courses(players).collect();
        let goal_of = std::array::from_fn(|hole| {
            courses.iter().position(|course| course.goal >> hole & 1 == 1).map(Player::new)
        });
        Self { star: &STAR, courses, most_moves: rounds * players as u32, goal, goal_of }
    }

    #[inline(always)]
    pub fn course(&self, player: Player) -> &Course {
        self.courses[player.index()]
    }

    /// The position with these marbles, which must not overlap.
    pub fn state(&self, marbles: impl Iterator<Item = u128>, mover: Player, played: u32) -> State {
        let mut state = State { marbles: [0; MAX_PLAYERS], occupied: 0, key: 0, played, mover, winner: None };
        for (player, marbles) in Player::all(self.players()).zip(marbles) {
            cells(marbles).for_each(|hole| state.toggle(player, hole as u8));
        }
        state.winner = Player::all(self.players()).find(|&player| self.has_won(&state, player));
        state
    }

    #[inline(always)]
    pub fn has_won(&self, state: &State, player: Player) -> bool {
        let (goal, own) = (self.course(player).goal, state.marbles(player));
        goal & !state.occupied == 0 && if self.goal == Goal::Own { own == goal } else { own & goal != 0 }
    }

    /// The steps that the marbles of `player` still have to go.
    pub fn distance(&self, state: &State, player: Player) -> i32 {
        state.sum(player, &self.course(player).steps) - FULL_GOAL_STEPS
    }

    /// The player who made the move that led to `state`.
    #[inline(always)]
    pub fn last_mover(&self, state: &State) -> Player {
        Player::new(state.mover.index().checked_sub(1).unwrap_or(self.players() - 1))
    }
}

impl Game for ChineseCheckers {
    type State = State;
    type Move = Move;
    type Undo = ();

    #[inline(always)]
    fn players(&self) -> usize {
        self.courses.len()
    }

    fn score_range(&self) -> (f32, f32) {
        (-FARTHEST, 0.0)
    }

    fn start(&self) -> State {
        self.state(self.courses.iter().map(|course| course.home), Player::FIRST, 0)
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Turn {
        if state.winner.is_some() || state.played >= self.most_moves {
            Turn::Over
        } else {
            Turn::Player(state.mover)
        }
    }

    /// By the hole left, then by the hole entered, both in reading order.
    #[inline(always)]
    fn moves(&self, state: &State, out: &mut Vec<Move>) {
        for from in cells(state.marbles(state.mover)) {
            for to in cells(self.star.reach(from, state.occupied)) {
                out.push(Move { from: from as u8, to: to as u8 });
            }
        }
        if out.is_empty() {
            out.push(PASS);
        }
    }

    #[inline(always)]
    fn play(&self, state: &mut State, mv: Move) {
        // A pass toggles one hole twice.
        state.toggle(state.mover, mv.from);
        state.toggle(state.mover, mv.to);
        // Only the goal that was entered can have become full, though it may be another player's.
        state.winner = self.goal_of[usize::from(mv.to) % 128].filter(|&player| self.has_won(state, player));
        let next = state.mover.index() + 1;
        state.mover = Player::new(if next == self.players() { 0 } else { next });
        state.played += 1;
    }

    #[inline(always)]
    fn undo(&self, state: &mut State, mv: Move, (): ()) {
        (state.mover, state.winner) = (self.last_mover(state), None);
        state.played -= 1;
        state.toggle(state.mover, mv.from);
        state.toggle(state.mover, mv.to);
    }

    fn outcome(&self, state: &State, player: Player) -> Outcome {
        let standing = |player| (state.winner != Some(player), self.distance(state, player));
        let own = standing(player);
        let better = Player::all(self.players()).filter(|&other| standing(other) < own).count();
        Outcome { rank: 1 + better as u8, score: -own.1 as f32 }
    }

    #[inline(always)]
    fn key(&self, state: &State) -> u64 {
        state.key ^ mix(!(u64::from(state.played) << 3 | state.mover.index() as u64))
    }

    #[inline(always)]
    fn code(&self, mv: Move) -> u16 {
        u16::from(mv.from) << 7 | u16::from(mv.to)
    }
}
