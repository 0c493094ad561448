//! A position in which stones are tried in any order of players. It keeps only the shapes of the lines up to date, and
//! so takes a stone several times faster than [`Patterns`] do.

use plyworks_core::{Player, mix};

use crate::gomoku::board::{Point, Points, REACH};
use crate::gomoku::patterns::Patterns;
use crate::gomoku::renju;
use crate::gomoku::rules::{BLACK, Gomoku, State};
use crate::gomoku::shapes::Shape;
use crate::gomoku::threats::Threat;

/// Every stone that is put must be lifted before the patterns are used again.
pub struct Sketch<'a> {
    pub game: &'a Gomoku,
    /// Their threats are those of the position that the sketch began with.
    pub patterns: &'a mut Patterns,
    pub empty: Points,
    black: Points,
}

/// What a stone changes in the key of a position.
#[inline(always)]
pub fn stone_key(point: Point, owner: Player) -> u64 {
    mix(2 * u64::from(point.0) + owner.index() as u64)
}

/// The points that could share a five with `point` along `direction`. Some may be off the board.
#[inline(always)]
pub fn neighbours(point: Point, direction: usize) -> impl Iterator<Item = Point> {
    const PLACES: [usize; 2 * REACH - 2] = [4, 6, 3, 7, 2, 8, 1, 9];
    PLACES.into_iter().map(move |place| point.along(direction, place))
}

/// How many points complete a five, after a stone that makes these `shapes`.
#[inline(always)]
pub fn completions(shapes: [Shape; 4]) -> u8 {
    shapes.iter().map(|&shape| u8::from(shape >= Shape::Four) + u8::from(shape >= Shape::OpenFour)).sum()
}

/// How many of these `shapes` are open threes, whether or not they are real ones in renju.
#[inline(always)]
pub fn threes(shapes: [Shape; 4]) -> u8 {
    shapes.iter().map(|shape| u8::from((Shape::OpenThree..Shape::Four).contains(shape))).sum()
}

/// The points at which `player` would make a four, whether or not renju allows it.
#[inline(always)]
pub fn four_points(patterns: &Patterns, player: Player) -> Points {
    let points = |threat| patterns.points(player, threat);
    points(Threat::Four).or(points(Threat::StrongFour)).or(points(Threat::Winning))
}

#[inline(always)]
pub fn insert(points: &mut Points, point: Point) -> bool {
    let new = !points.has(point);
    if new {
        points.toggle(point);
    }
    new
}

impl<'a> Sketch<'a> {
    #[inline(always)]
    pub fn new(game: &'a Gomoku, state: &State, patterns: &'a mut Patterns) -> Self {
        Self { game, patterns, empty: game.empty(state), black: *state.stones(BLACK) }
    }

    #[inline(always)]
    pub fn put(&mut self, point: Point, owner: Player) {
        self.toggle(point, owner);
        self.patterns.sketch::<true>(point, owner);
    }

    #[inline(always)]
    pub fn lift(&mut self, point: Point, owner: Player) {
        self.toggle(point, owner);
        self.patterns.sketch::<false>(point, owner);
    }

    #[inline(always)]
    fn toggle(&mut self, point: Point, owner: Player) {
        self.empty.toggle(point);
        if owner == BLACK {
            self.black.toggle(point);
        }
    }

    #[inline(always)]
    pub fn shapes(&self, player: Player, point: Point) -> [Shape; 4] {
        let shape = |direction| self.patterns.shape(player, point, direction);
        [shape(0), shape(1), shape(2), shape(3)]
    }

    /// Whether `player` may take the empty `point`, at which they make `shapes`.
    #[inline(always)]
    pub fn is_legal(&self, player: Player, point: Point, shapes: [Shape; 4]) -> bool {
        // An overline leaves its line dead, and reaches three points to one side.
        let may_overrun = |direction: usize| {
            let reaches = |place| self.black.has(point.along(direction, place));
            shapes[direction] == Shape::Dead && (reaches(REACH - 3) || reaches(REACH + 3))
        };
        !self.game.rule.restricts(player)
            || !(completions(shapes) > 1 || threes(shapes) > 1 || (0..4).any(may_overrun))
            || renju::foul(&self.black, &self.empty, point).is_none()
    }

    /// Gives `each` empty point at which `player` would make `least` or more in a line with their stone at `point`.
    /// Only the lines in which that stone makes `own` or more can have one.
    #[inline(always)]
    fn each_follower(
        &self,
        player: Player,
        point: Point,
        (own, least): (Shape, Shape),
        mut each: impl FnMut(Point),
    ) {
        for direction in 0..4 {
            if self.patterns.shape(player, point, direction) >= own {
                for next in neighbours(point, direction) {
                    if self.patterns.shape(player, next, direction) >= least && self.empty.has(next) {
                        each(next);
                    }
                }
            }
        }
    }

    /// Gives `each` point at which `player` would make five with their stone at `point`.
    #[inline(always)]
    pub fn each_five(&self, player: Player, point: Point, each: impl FnMut(Point)) {
        self.each_follower(player, point, (Shape::Four, Shape::Five), each);
    }

    /// Gives `each` point at which `player` would make a four with their stone at `point`.
    #[inline(always)]
    pub fn each_four(&self, player: Player, point: Point, each: impl FnMut(Point)) {
        self.each_follower(player, point, (Shape::Three, Shape::Four), each);
    }

    /// The point that completes the four that `player` has made with their stone at `point`.
    #[inline(always)]
    pub fn completion(&self, player: Player, point: Point) -> Point {
        let mut five = point;
        self.each_five(player, point, |next| five = next);
        debug_assert!(five != point);
        five
    }

    /// Adds to `zone` the points at which a stone of `player` would change whether black may take `point`. Whether a
    /// three is real can depend on any part of the board, so every point is tried.
    #[inline(never)]
    pub fn add_foul_changers(&self, player: Player, point: Point, zone: &mut Points) {
        let (mut black, mut empty) = (self.black, self.empty);
        let foul = renju::foul(&black, &empty, point);
        let suspects = match foul {
            Some(renju::Foul::DoubleThree) | None => self.empty,
            Some(_) => (0..4).fold(Points::default(), |mut lines, direction| {
                (0..=2 * REACH).for_each(|place| _ = insert(&mut lines, point.along(direction, place)));
                lines.and(&self.empty)
            }),
        };
        for stone in suspects.without(zone).iter().filter(|&stone| stone != point) {
            let mut toggle = |empty: &mut Points| {
                empty.toggle(stone);
                if player == BLACK {
                    black.toggle(stone);
                }
                black
            };
            let black = toggle(&mut empty);
            if renju::foul(&black, &empty, point).is_some() != foul.is_some() {
                zone.toggle(stone);
            }
            toggle(&mut empty);
        }
    }
}
