//! The rules of Gomoku.

use plyworks_core::{Game, Outcome, Player, Rng, Turn, mix};

use super::board::{Point, Points, is_five};
use super::swap2::Stage;
pub(super) use super::winning::Rule;
use super::{caro, renju};

pub(super) const BLACK: Player = Player::FIRST;
/// Where passing is allowed, this limit on both players together makes every game end.
pub(super) const MOST_PASSES: u8 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Open,
    /// By the colour that is not to move.
    Won,
    /// By the colour that is to move, which takes a position that was set up.
    WonByMover,
    Drawn,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    stones: [Points; 2],
    key: u64,
    /// The number of stones.
    filled: u16,
    /// The colour of the next stone, and the seat that acts. They differ only under swap2.
    mover: Player,
    seat: Player,
    status: Status,
    stage: Stage,
    passes: u8,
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

    /// The colour of the next stone. Wherever this module takes a player for stones, it means the colour.
    #[inline(always)]
    pub fn mover(&self) -> Player {
        self.mover
    }

    #[inline(always)]
    pub fn seat(&self) -> Player {
        self.seat
    }

    /// The colour that `seat` stands for. During the opening, the seat that acts has that of the next stone.
    #[inline(always)]
    pub fn colour(&self, seat: Player) -> Player {
        if seat == self.seat { self.mover } else { self.mover.other() }
    }

    /// Whether seat 2 has taken black.
    pub fn is_swapped(&self) -> bool {
        self.stage == Stage::Play && self.seat != self.mover
    }

    #[inline(always)]
    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn filled(&self) -> u16 {
        self.filled
    }

    pub fn passes(&self) -> u8 {
        self.passes
    }

    /// The moves if a choice of swap2 is due, and otherwise none.
    pub fn choices(&self) -> &'static [Point] {
        self.stage.choices(self.filled)
    }

    /// The part of the key that the stones do not give. It is 0 in a plain game, and no stone in play changes it.
    fn circumstances(&self) -> u64 {
        let out_of_turn = self.mover.index() != usize::from(self.filled % 2);
        let parts = [out_of_turn.into(), (self.seat != self.mover).into(), self.stage as u8, self.passes];
        match u32::from_le_bytes(parts) {
            0 => 0,
            word => mix(u64::from(word) << u32::BITS),
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.filled == 0
    }

    #[inline(always)]
    fn toggle(&mut self, player: Player, point: Point) {
        self.stones[player.index() % 2].toggle(point);
        self.key ^= mix(2 * u64::from(point.0) + player.index() as u64);
    }
}

pub(super) struct Gomoku {
    /// The longer side.
    pub size: usize,
    pub columns: usize,
    pub rows: usize,
    pub rule: Rule,
    pub board: Points,
    pub swap2: bool,
    /// Whether a player may pass.
    pub passes: bool,
    points: Vec<Point>,
}

impl Gomoku {
    #[cfg_attr(not(test), allow(dead_code))]
    pub fn new(size: usize, rule: Rule) -> Self {
        Self::rectangular(size, size, rule)
    }

    pub fn rectangular(columns: usize, rows: usize, rule: Rule) -> Self {
        let (board, size) = (Points::rectangle(columns, rows), columns.max(rows));
        Self { size, columns, rows, rule, points: board.iter().collect(), board, swap2: false, passes: false }
    }

    pub fn centre(&self) -> Point {
        Point::new(self.columns / 2, self.rows / 2)
    }

    /// Whether the searches for threats apply: the colours are settled, and a four has one block.
    #[inline(always)]
    pub fn is_plain(&self, state: &State) -> bool {
        state.stage == Stage::Play && !self.rule.is_caro()
    }

    #[inline(always)]
    pub fn may_pass(&self, state: &State) -> bool {
        self.passes && state.stage == Stage::Play && state.passes < MOST_PASSES
    }

    /// The position after these stones were played by turns.
    pub fn state(&self, stones: &[Points; 2]) -> State {
        let mover = Player::new(((stones[0].count() + stones[1].count()) % 2) as usize);
        self.arranged(stones, mover, mover, Stage::Play, 0)
    }

    /// Any position in which at most one colour has five.
    pub fn arranged(
        &self,
        stones: &[Points; 2],
        mover: Player,
        seat: Player,
        stage: Stage,
        passes: u8,
    ) -> State {
        let mut state = State {
            stones: Default::default(),
            key: 0,
            filled: 0,
            mover,
            seat,
            status: Status::Open,
            stage,
            passes,
        };
        for (player, stones) in Player::all(2).zip(stones) {
            stones.iter().for_each(|point| state.toggle(player, point));
            state.filled += stones.count() as u16;
        }
        state.key ^= state.circumstances();
        state.status = match self.has_won(stones, mover) {
            true => Status::WonByMover,
            false => self.status(&state, self.has_won(stones, mover.other())),
        };
        state
    }

    /// Whether a stone of `player` at `point` makes a line of a winning length with `stones`. In caro that is not enough.
    #[inline(always)]
    pub fn makes_five(&self, stones: &Points, player: Player, point: Point) -> bool {
        let exact = self.rule.is_exact(player);
        let [up, across, rising, falling] = stones.lines(point);
        is_five(up, exact) | is_five(across, exact) | is_five(rising, exact) | is_five(falling, exact)
    }

    /// Whether a stone of `player` at `point` wins, among black's and white's `stones`.
    #[inline(always)]
    fn wins(&self, stones: &[Points; 2], player: Player, point: Point) -> bool {
        let (own, opposing) = (&stones[player.index() % 2], &stones[player.other().index() % 2]);
        self.makes_five(own, player, point)
            && (!self.rule.is_caro() || caro::wins(own, opposing, point, self.rule))
    }

    pub fn has_won(&self, stones: &[Points; 2], player: Player) -> bool {
        stones[player.index()].iter().any(|point| self.wins(stones, player, point))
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
        } else if usize::from(state.filled) == self.points.len() {
            Status::Drawn
        } else if self.rule.restricts(state.mover()) && self.is_stuck(state) {
            Status::Won
        } else {
            Status::Open
        }
    }

    #[cold]
    #[inline(never)]
    fn listed_random_move(&self, state: &State, rng: &mut Rng, scratch: &mut Vec<Point>) -> Point {
        scratch.clear();
        self.moves(state, scratch);
        scratch[rng.below(scratch.len())]
    }

    /// Plays a pass, or a move of the opening.
    #[cold]
    #[inline(never)]
    fn play_unusual(&self, state: &mut State, mv: Point) {
        state.key ^= state.circumstances();
        if mv == Point::PASS {
            (state.mover, state.seat, state.passes) =
                (state.mover.other(), state.seat.other(), state.passes + 1);
        } else {
            if mv.is_stone() {
                state.toggle(state.mover, mv);
                (state.mover, state.filled) = (state.mover.other(), state.filled + 1);
            }
            state.stage = state.stage.after(mv, state.filled);
            // After either choice white moves.
            let white = if mv == Point::BLACK { state.seat.other() } else { state.seat };
            state.seat = state.stage.seat(state.filled).unwrap_or(white);
        }
        state.key ^= state.circumstances();
        state.status = self.status(state, false);
    }

    #[cold]
    #[inline(never)]
    fn undo_unusual(state: &mut State, mv: Point) {
        state.key ^= state.circumstances();
        if mv == Point::PASS {
            (state.mover, state.seat, state.passes) =
                (state.mover.other(), state.seat.other(), state.passes - 1);
        } else {
            if mv.is_stone() {
                (state.mover, state.filled) = (state.mover.other(), state.filled - 1);
                state.toggle(state.mover, mv);
            }
            state.stage = Stage::before(mv, state.filled);
            state.seat = state.stage.seat(state.filled).expect("the move was made at this stage");
        }
        state.key ^= state.circumstances();
    }

    /// Whether every empty point is forbidden to black, who may not pass either.
    fn is_stuck(&self, state: &State) -> bool {
        let empty = self.empty(state);
        !self.may_pass(state)
            && empty.iter().all(|point| renju::foul(state.stones(BLACK), &empty, point).is_some())
    }
}

impl Game for Gomoku {
    type State = State;
    type Move = Point;
    type Undo = ();

    fn start(&self) -> State {
        let stage = if self.swap2 { Stage::Opening } else { Stage::Play };
        self.arranged(&Default::default(), BLACK, Player::FIRST, stage, 0)
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Turn {
        if state.status == Status::Open { Turn::Player(state.seat) } else { Turn::Over }
    }

    /// By column, then by row.
    #[inline(always)]
    fn moves(&self, state: &State, out: &mut Vec<Point>) {
        if state.stage != Stage::Play && !state.choices().is_empty() {
            return out.extend(state.choices());
        }
        let empty = self.empty(state);
        empty.list(out);
        if self.rule.restricts(state.mover()) {
            // Every foul has a black stone within two points of it, so most of the board needs no look.
            let near = state.stones(BLACK).spread().spread();
            out.retain(|&point| {
                !near.has(point) || renju::foul(state.stones(BLACK), &empty, point).is_none()
            });
        }
        if self.may_pass(state) {
            out.push(Point::PASS);
        }
    }

    #[inline(always)]
    fn play(&self, state: &mut State, point: Point) {
        if state.stage != Stage::Play || !point.is_stone() {
            return self.play_unusual(state, point);
        }
        let mover = state.mover();
        let five = self.wins(&state.stones, mover, point);
        state.toggle(mover, point);
        (state.mover, state.seat, state.filled) = (mover.other(), state.seat.other(), state.filled + 1);
        state.status = self.status(state, five);
    }

    #[inline(always)]
    fn undo(&self, state: &mut State, point: Point, (): ()) {
        state.status = Status::Open;
        if state.stage != Stage::Play || !point.is_stone() {
            return Self::undo_unusual(state, point);
        }
        (state.mover, state.seat, state.filled) = (state.mover.other(), state.seat.other(), state.filled - 1);
        state.toggle(state.mover(), point);
    }

    fn outcome(&self, state: &State, player: Player) -> Outcome {
        let winner = match state.status {
            Status::Won => Some(state.seat.other()),
            Status::WonByMover => Some(state.seat),
            Status::Open | Status::Drawn => None,
        };
        Outcome::from_winner(winner, player)
    }

    #[inline(always)]
    fn key(&self, state: &State) -> u64 {
        state.key
    }

    #[inline(always)]
    fn code(&self, point: Point) -> u16 {
        point.0
    }

    #[inline(always)]
    fn playouts(&self, states: &[State], rng: &mut Rng, winners: &mut [Option<Player>]) -> bool {
        let is_simple = states.iter().all(|state| self.has_simple_playouts(state));
        if is_simple {
            let mut points = self.points.clone();
            for (state, winner) in states.iter().zip(winners) {
                *winner = self.playout(state, &mut points, rng);
            }
        }
        is_simple
    }

    /// Draws points until one is legal: fewer than two draws a move in a typical playout.
    #[inline(always)]
    fn random_move(&self, state: &State, rng: &mut Rng, scratch: &mut Vec<Point>) -> Point {
        if self.passes || state.stage != Stage::Play {
            return self.listed_random_move(state, rng, scratch);
        }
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
