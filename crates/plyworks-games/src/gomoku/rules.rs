//! The rules of Gomoku.

use std::str::FromStr;

use plyworks_core::{Game, Outcome, Player, Rng, Turn, mix};

use super::board::{Point, Points, is_five};
use super::renju;

pub(super) const BLACK: Player = Player::FIRST;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    Freestyle,
    Standard,
    Renju,
}

impl Rule {
    pub const ALL: [Self; 3] = [Self::Freestyle, Self::Standard, Self::Renju];
    pub const NAMES: [&str; 3] = ["freestyle", "standard", "renju"];

    /// Whether `player` needs exactly five.
    #[inline(always)]
    pub fn is_exact(self, player: Player) -> bool {
        self == Self::Standard || self.restricts(player)
    }

    /// Whether `player` has forbidden points.
    #[inline(always)]
    pub fn restricts(self, player: Player) -> bool {
        self == Self::Renju && player == BLACK
    }
}

impl FromStr for Rule {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        Self::ALL.into_iter().find(|&rule| Self::NAMES[rule as usize] == name).ok_or(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Open,
    /// By the player who moved last.
    Won,
    Drawn,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    stones: [Points; 2],
    key: u64,
    played: u16,
    status: Status,
}

impl State {
    #[inline(always)]
    pub fn stones(&self, player: Player) -> &Points {
        &self.stones[player.index() % 2]
    }

    #[inline(always)]
    pub fn occupied(&self) -> Points {
        self.stones[0].or(&self.stones[1])
    }

    #[inline(always)]
    pub fn owner(&self, point: Point) -> Option<Player> {
        Player::all(2).find(|&player| self.stones(player).has(point))
    }

    #[inline(always)]
    pub fn mover(&self) -> Player {
        Player::new(usize::from(self.played % 2))
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.played == 0
    }

    #[inline(always)]
    fn toggle(&mut self, player: Player, point: Point) {
        self.stones[player.index() % 2].toggle(point);
        self.key ^= mix(2 * u64::from(point.0) + player.index() as u64);
    }
}

pub(super) struct Gomoku {
    pub size: usize,
    pub rule: Rule,
    pub board: Points,
    points: Vec<Point>,
}

impl Gomoku {
    pub fn new(size: usize, rule: Rule) -> Self {
        let board = Points::square(size);
        Self { size, rule, points: board.iter().collect(), board }
    }

    pub fn centre(&self) -> Point {
        Point::new(self.size / 2, self.size / 2)
    }

    /// The position with these stones, whose counts fit and in which only the last mover can have five.
    pub fn state(&self, stones: &[Points; 2]) -> State {
        let mut state = State { stones: Default::default(), key: 0, played: 0, status: Status::Open };
        for (player, stones) in Player::all(2).zip(stones) {
            stones.iter().for_each(|point| state.toggle(player, point));
            state.played += stones.count() as u16;
        }
        let last = state.mover().other();
        state.status = self.status(&state, self.has_five(state.stones(last), last));
        state
    }

    /// Whether a stone of `player` at `point` makes a winning line with `stones`.
    #[inline(always)]
    pub fn makes_five(&self, stones: &Points, player: Player, point: Point) -> bool {
        let exact = self.rule.is_exact(player);
        let [up, across, rising, falling] = stones.lines(point);
        is_five(up, exact) | is_five(across, exact) | is_five(rising, exact) | is_five(falling, exact)
    }

    pub fn has_five(&self, stones: &Points, player: Player) -> bool {
        stones.iter().any(|point| self.makes_five(stones, player, point))
    }

    /// Why `player` may not take the empty `point`, if they may not.
    #[inline(always)]
    pub fn foul(&self, state: &State, player: Player, point: Point) -> Option<renju::Foul> {
        if self.rule.restricts(player) {
            renju::foul(state.stones(BLACK), &self.empty(state), point)
        } else {
            None
        }
    }

    #[inline(always)]
    pub fn empty(&self, state: &State) -> Points {
        self.board.without(&state.occupied())
    }

    #[inline(always)]
    fn status(&self, state: &State, five: bool) -> Status {
        if five {
            Status::Won
        } else if usize::from(state.played) == self.points.len() {
            Status::Drawn
        } else if self.rule.restricts(state.mover()) && self.is_stuck(state) {
            Status::Won
        } else {
            Status::Open
        }
    }

    /// Whether every empty point is forbidden to black.
    fn is_stuck(&self, state: &State) -> bool {
        let empty = self.empty(state);
        empty.iter().all(|point| renju::foul(state.stones(BLACK), &empty, point).is_some())
    }
}

impl Game for Gomoku {
    type State = State;
    type Move = Point;
    type Undo = ();

    fn start(&self) -> State {
        self.state(&Default::default())
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Turn {
        if state.status == Status::Open { Turn::Player(state.mover()) } else { Turn::Over }
    }

    /// By column, then by row.
    #[inline(always)]
    fn moves(&self, state: &State, out: &mut Vec<Point>) {
        let empty = self.empty(state);
        empty.list(out);
        if self.rule.restricts(state.mover()) {
            // Every foul has a black stone within two points of it, so most of the board needs no look.
            let near = state.stones(BLACK).spread().spread();
            out.retain(|&point| {
                !near.has(point) || renju::foul(state.stones(BLACK), &empty, point).is_none()
            });
        }
    }

    #[inline(always)]
    fn play(&self, state: &mut State, point: Point) {
        let mover = state.mover();
        let five = self.makes_five(state.stones(mover), mover, point);
        state.toggle(mover, point);
        state.played += 1;
        state.status = self.status(state, five);
    }

    #[inline(always)]
    fn undo(&self, state: &mut State, point: Point, (): ()) {
        state.played -= 1;
        state.status = Status::Open;
        state.toggle(state.mover(), point);
    }

    fn outcome(&self, state: &State, player: Player) -> Outcome {
        Outcome::from_winner((state.status == Status::Won).then(|| state.mover().other()), player)
    }

    #[inline(always)]
    fn key(&self, state: &State) -> u64 {
        state.key
    }

    #[inline(always)]
    fn code(&self, point: Point) -> u16 {
        point.0
    }

    /// Draws points until one is legal: fewer than two draws a move in a typical playout.
    #[inline(always)]
    fn random_move(&self, state: &State, rng: &mut Rng, _: &mut Vec<Point>) -> Point {
        loop {
            let point = self.points[rng.below(self.points.len())];
            if !(state.stones[0].has(point) | state.stones[1].has(point))
                && self.foul(state, state.mover(), point).is_none()
            {
                return point;
            }
        }
    }
}
