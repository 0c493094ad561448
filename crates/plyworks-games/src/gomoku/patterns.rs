//! The engine's picture of a Gomoku position: every empty point's prospect for both players, kept up to date
//! stone by stone. Evaluation, move ordering and threat detection all read it.

use plyworks_core::{Evaluator, Player, Score};

use super::board::{POINTS, Point, Points, REACH};
use super::rules::{Gomoku, State};
use super::shapes::{
    BLOCKED, Code, Cross, DIGITS, OWN, PROSPECTS, Prospect, Shape, ShapeTable, THREATS, Threat, shapes,
};

/// Thousandths of a unit for each point of worth: the mover gets to use theirs first.
const MOVER_SCALE: i32 = 11;
const WAITING_SCALE: i32 = 9;

/// One point, for each player.
#[derive(Clone, Copy, Default)]
struct Spot {
    /// By direction. They are kept for occupied points too, ready for when the stone is taken back.
    codes: [[Code; 4]; 2],
    /// The default while the point is not empty.
    prospects: [Prospect; 2],
    empty: bool,
}

#[derive(Clone)]
pub(super) struct Patterns {
    shapes: [&'static ShapeTable; 2],
    prospects: &'static [Prospect; 1 << Cross::BITS],
    spots: Box<[Spot; POINTS]>,
    /// By player and threat: the points, and how many. Those of [`Threat::None`] mean nothing.
    threats: [[Points; THREATS]; 2],
    counts: [[i32; THREATS]; 2],
    /// By player, the worth of all empty points.
    worth: [i32; 2],
}

impl Patterns {
    pub fn new(game: &Gomoku) -> Self {
        Self {
            shapes: [Player::FIRST, Player::SECOND].map(|player| shapes(game.rule.is_exact(player))),
            prospects: &PROSPECTS,
            spots: Box::new([Spot::default(); POINTS]),
            threats: Default::default(),
            counts: Default::default(),
            worth: [0; 2],
        }
    }

    #[inline(always)]
    pub fn prospect(&self, player: Player, point: Point) -> Prospect {
        self.spots[point.index()].prospects[player.index() % 2]
    }

    #[inline(always)]
    pub fn count(&self, player: Player, threat: Threat) -> i32 {
        self.counts[player.index() % 2][threat as usize]
    }

    /// The points at which `player` would make `threat`, whether or not renju allows it.
    #[inline(always)]
    pub fn points(&self, player: Player, threat: Threat) -> &Points {
        &self.threats[player.index() % 2][threat as usize]
    }

    #[inline(always)]
    pub fn is_empty(&self, point: Point) -> bool {
        self.spots[point.index()].empty
    }

    #[inline(always)]
    pub fn shape(&self, player: Player, point: Point, direction: usize) -> Shape {
        self.shapes[player.index() % 2]
            [usize::from(self.spots[point.index()].codes[player.index() % 2][direction])]
    }

    /// The threat of `player` at `point` if the opponent took the empty `place` of one line through it.
    #[inline(always)]
    pub fn threat_if_blocked(&self, player: Player, point: Point, direction: usize, place: usize) -> Threat {
        let mut codes = self.spots[point.index()].codes[player.index() % 2];
        codes[direction] += BLOCKED * DIGITS[place];
        self.judge(player.index() % 2, codes).threat
    }

    #[inline(always)]
    fn judge(&self, side: usize, codes: [Code; 4]) -> Prospect {
        let shape =
            |direction: usize| (self.shapes[side][usize::from(codes[direction])] as Cross) << (4 * direction);
        self.prospects[usize::from(shape(0) | shape(1) | shape(2) | shape(3))]
    }

    /// Brings the point's prospects, and the totals, in line with its codes.
    #[inline(always)]
    fn refresh(&mut self, point: Point) {
        for side in 0..2 {
            let spot = &self.spots[point.index()];
            let new = if spot.empty { self.judge(side, spot.codes[side]) } else { Prospect::default() };
            let old = std::mem::replace(&mut self.spots[point.index()].prospects[side], new);
            self.worth[side] += i32::from(new.worth - old.worth);
            if new.threat != old.threat {
                for (threat, change) in [(old.threat, -1), (new.threat, 1)] {
                    self.threats[side][threat as usize].toggle(point);
                    self.counts[side][threat as usize] += change;
                }
            }
        }
    }

    /// Puts a stone of `player` on `point` if it is empty, or else takes it off.
    #[inline(always)]
    fn toggle(&mut self, player: Player, point: Point) {
        let spot = &mut self.spots[point.index()];
        let sign: Code = if spot.empty { 1 } else { Code::MAX };
        spot.empty = !spot.empty;
        self.refresh(point);
        let digits = if player == Player::FIRST { [OWN, BLOCKED] } else { [BLOCKED, OWN] }
            .map(|digit| digit.wrapping_mul(sign));
        for direction in 0..4 {
            for place in (0..=2 * REACH).filter(|&place| place != REACH) {
                let other = point.along(direction, place);
                let spot = &mut self.spots[other.index()];
                let mut changed = false;
                for (side, digit) in digits.into_iter().enumerate() {
                    let old = spot.codes[side][direction];
                    let new = old.wrapping_add(digit.wrapping_mul(DIGITS[2 * REACH - place]));
                    spot.codes[side][direction] = new;
                    changed |= self.shapes[side][usize::from(old)] != self.shapes[side][usize::from(new)];
                }
                if changed & spot.empty {
                    self.refresh(other);
                }
            }
        }
    }
}

impl Evaluator<Gomoku> for Patterns {
    #[inline(always)]
    fn score(&mut self, _: &Gomoku, state: &State, player: Player) -> Score {
        let worth = |player: Player| {
            self.worth[player.index() % 2] * if player == state.mover() { MOVER_SCALE } else { WAITING_SCALE }
        };
        Score::estimate((worth(player) - worth(player.other())).into())
    }

    /// Reads every line off the board, sharing nothing with the updates, which the conformance suite holds to it.
    fn reset(&mut self, game: &Gomoku, state: &State) {
        *self = Self::new(game);
        for point in game.board.iter() {
            let digit = |player, other| match state.owner(other) {
                Some(owner) if owner == player => OWN,
                None if game.board.has(other) => 0,
                _ => BLOCKED,
            };
            let code = |player, direction| {
                DIGITS
                    .iter()
                    .enumerate()
                    .map(|(place, value)| value * digit(player, point.along(direction, place)))
                    .sum()
            };
            let codes = std::array::from_fn(|side| {
                std::array::from_fn(|direction| code(Player::new(side), direction))
            });
            self.spots[point.index()] =
                Spot { codes, empty: state.owner(point).is_none(), ..Spot::default() };
            self.refresh(point);
        }
    }

    #[inline(always)]
    fn push(&mut self, _: &Gomoku, state: &State, point: Point, (): &()) {
        self.toggle(state.mover().other(), point);
    }

    #[inline(always)]
    fn pop(&mut self, _: &Gomoku, state: &State, point: Point, (): &()) {
        self.toggle(state.mover().other(), point);
    }
}
