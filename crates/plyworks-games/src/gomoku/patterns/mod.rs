//! The engine's picture of a Gomoku position: every empty point's pattern for both players, kept up to date
//! stone by stone. Evaluation, move ordering and threat detection all read it.

use fearless_simd::Simd;
use plyworks_core::{Accumulator, Evaluator, Game, Network, Player, Score};
use plyworks_search::{vectorized, with_simd};

use super::board::{DIRECTIONS, POINTS, Point, Points, REACH, STRIDE};
use super::rules::{Gomoku, Rule, State};
use super::shapes::{BLOCKED, Code, DIGITS, OWN, Shape, ShapeTable, shapes_under};
use super::threats::{CLASSES, Cross, Pattern, TABLES, Tables, Threat, with_shape};

/// Thousandths of a unit for each point of worth: the mover gets to use theirs first.
const MOVER_SCALE: i32 = 7;
const WAITING_SCALE: i32 = 6;

/// The codes that one vector holds.
const LANES: usize = 16;

/// What a stone or a wall adds to the codes of the points along its line, starting [`REACH`] points before it. The index
/// is its digit.
const STEPS: [[Code; LANES]; 3] = {
    let (mut steps, mut place) = ([[0; LANES]; 3], 0);
    while place <= 2 * REACH {
        steps[OWN as usize][place] = OWN * DIGITS[2 * REACH - place];
        steps[BLOCKED as usize][place] = BLOCKED * DIGITS[2 * REACH - place];
        place += 1;
    }
    steps
};

/// Where the code of `point` lies among those of `direction`. Each line is contiguous, so a stone changes its line
/// with one vector addition.
#[inline(always)]
pub(super) fn slot(point: Point, direction: usize) -> usize {
    let (column, row) = (point.index() / STRIDE, point.index() % STRIDE);
    match direction {
        0 => point.index(),
        1 => row * STRIDE + column,
        2 => (column + STRIDE - row) % STRIDE * STRIDE + column,
        _ => (column + row) % STRIDE * STRIDE + column,
    }
}

/// A change to one pattern. Its place is twice the index of the point, plus that of the player.
#[derive(Clone, Copy, Default)]
struct Change {
    place: u32,
    old: Pattern,
    new: Pattern,
}

/// The place of a pattern in the upper half, and the cross that it is to get in the lower.
type Update = u32;

/// What belongs to one stone of the line being searched, or to the position that it starts from.
#[derive(Clone, Default)]
struct Frame {
    /// By the player taken to be the mover. They are brought up to date only when a value is asked for.
    sums: [Accumulator; 2],
    summed: [bool; 2],
    /// Its changes lie before this place in the log, and after those of the frame before.
    end: usize,
    point: Option<Point>,
    /// By player, the worth of all empty points.
    worth: [i32; 2],
}

/// A stone changes fewer patterns than this.
const MOST_CHANGES: usize = 128;

#[derive(Clone)]
pub(super) struct Patterns {
    shapes: [&'static ShapeTable; 2],
    /// In a [pattern](Self::pattern), a shape below this counts as dead.
    least: Shape,
    tables: &'static Tables,
    /// By player and direction. They are kept for occupied points too.
    codes: Box<[[[Code; POINTS + LANES]; 4]; 2]>,
    spots: Box<[Pattern; 2 * POINTS]>,
    empty: Box<[bool; POINTS]>,
    /// By player and threat: the points, and how many. Only those from [`Threat::Fork`] up are kept.
    threats: [[Points; 16]; 2],
    counts: [[i32; 16]; 2],
    log: Vec<Change>,
    frames: Vec<Frame>,
    /// The current frame.
    top: usize,
    /// With one, the estimate is its own and not the worth of the patterns.
    pub network: Option<Box<super::network::Network>>,
    /// Room for the moves that it ranks.
    pub scratch: Vec<Point>,
}

impl Patterns {
    pub fn new(game: &Gomoku) -> Self {
        Self {
            shapes: [Player::FIRST, Player::SECOND].map(|player| shapes_under(game.rule, player)),
            least: Shape::Dead,
            tables: &TABLES,
            codes: Box::new([[[0; POINTS + LANES]; 4]; 2]),
            spots: Box::new([Pattern::default(); 2 * POINTS]),
            empty: Box::new([false; POINTS]),
            threats: Default::default(),
            counts: Default::default(),
            log: Vec::new(),
            frames: Vec::new(),
            top: 0,
            network: None,
            scratch: Vec::new(),
        }
    }

    /// From the next reset on, patterns hold only what the threats from [`Threat::Fork`] up are made of. Most of what a
    /// stone changes is less than that.
    pub fn keep_only_threats(&mut self) {
        self.least = Shape::Three;
    }

    #[inline(always)]
    fn kept(&self, shape: Shape) -> Shape {
        std::hint::select_unpredictable(shape >= self.least, shape, Shape::Dead)
    }

    /// The pattern with all of its shapes, whichever are [kept](Self::keep_only_threats).
    #[inline(always)]
    pub fn whole_pattern(&self, player: Player, point: Point) -> Pattern {
        if self.least == Shape::Dead || !self.is_empty(point) {
            return self.pattern(player, point);
        }
        self.tables.patterns[usize::from(cross_of(|way| self.shape(player, point, way)))]
    }

    #[inline(always)]
    pub fn pattern(&self, player: Player, point: Point) -> Pattern {
        self.spots[2 * point.index() + player.index() % 2]
    }

    #[inline(always)]
    pub fn worth(&self, pattern: Pattern) -> i32 {
        self.tables.worth[pattern.class()].into()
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
        self.empty[point.index()]
    }

    /// The stone played `back` stones before the last, if that was since the reset.
    #[inline(always)]
    pub fn recent(&self, back: usize) -> Option<Point> {
        self.frames[self.top.saturating_sub(back)].point
    }

    #[inline(always)]
    pub fn shape(&self, player: Player, point: Point, direction: usize) -> Shape {
        let side = player.index() % 2;
        self.shapes[side][usize::from(self.codes[side][direction][slot(point, direction)])]
    }

    /// The pattern of `player` at `point` if the opponent took the empty `place` of one line through it.
    #[inline(always)]
    pub fn if_blocked(&self, player: Player, point: Point, direction: usize, place: usize) -> Pattern {
        let side = player.index() % 2;
        let code = self.codes[side][direction][slot(point, direction)] + BLOCKED * DIGITS[place];
        let cross =
            with_shape(self.pattern(player, point).cross(), direction, self.shapes[side][usize::from(code)]);
        self.tables.patterns[usize::from(cross)]
    }

    /// Adds `digits`, by player, to the codes of the lines through `point`; or takes them away.
    #[inline(always)]
    fn mark<const ADD: bool>(&mut self, point: Point, digits: [Code; 2]) {
        for (codes, digit) in self.codes.iter_mut().zip(digits) {
            for (direction, codes) in codes.iter_mut().enumerate() {
                let start = slot(point, direction).wrapping_sub(REACH) % POINTS;
                for (code, &step) in codes[start..start + LANES].iter_mut().zip(&STEPS[usize::from(digit)]) {
                    *code = if ADD { code.wrapping_add(step) } else { code.wrapping_sub(step) };
                }
            }
        }
    }

    /// Adds a stone of `owner` to the [shapes](Self::shape) alone, or takes it away. Patterns and threats stay as they are.
    #[inline(always)]
    pub fn sketch<const ADD: bool>(&mut self, point: Point, owner: Player) {
        self.mark::<ADD>(point, digits(owner));
    }

    #[inline(always)]
    fn set(&mut self, place: u32, old: Pattern, new: Pattern) {
        self.spots[place as usize % (2 * POINTS)] = new;
        if old.reaches(Threat::Fork) | new.reaches(Threat::Fork) {
            let (point, side) = (Point(place as u16 / 2), place as usize % 2);
            for (level, change) in [(old.level(), -1), (new.level(), 1)] {
                self.threats[side][level].toggle(point);
                self.counts[side][level] += change;
            }
        }
    }

    /// Applies `updates`, logs them from `start` on, and fills in the current frame. `worth` is that of the frame before.
    #[inline(always)]
    fn commit(&mut self, updates: &[Update], start: usize, point: Option<Point>, worth: [i32; 2]) {
        let (mut total, mut second) = (0, 0);
        for (index, &update) in updates.iter().enumerate() {
            let (place, new) = (update >> Cross::BITS, self.tables.patterns[usize::from(update as Cross)]);
            let old = self.spots[place as usize % (2 * POINTS)];
            self.log[start + index] = Change { place, old, new };
            let gain = self.worth(new) - self.worth(old);
            (total, second) = (total + gain, second + gain * (place % 2) as i32);
            self.set(place, old, new);
        }
        let frame = &mut self.frames[self.top];
        (frame.summed, frame.end, frame.point) = ([false; 2], start + updates.len(), point);
        frame.worth = [worth[0] + total - second, worth[1] + second];
    }

    /// Lists the crosses that a stone on `point` has changed, and tells how many. `sixes` is whether a line of six
    /// matters, which alone is affected by a stone five points away.
    #[inline(always)]
    fn updates(&self, point: Point, sixes: bool, updates: &mut [Update; MOST_CHANGES]) -> usize {
        (updates[0], updates[1]) = (update(point.index(), 0, 0), update(point.index(), 1, 0));
        let mut count = 2;
        // Clamping changes nothing, but shows the compiler that no index can be out of bounds.
        let point = point.index().clamp(REACH * (STRIDE + 1), POINTS - 1 - REACH * (STRIDE + 1));
        // The loops are written out, since the compiler would not unroll them and every offset is then a constant.
        macro_rules! each_place {
            ($direction:literal) => {
                let first = slot(Point(point as u16), $direction).wrapping_sub(REACH) % POINTS;
                each_place!($direction, first, sixes, 0);
                each_place!($direction, first, true, 1 2 3 4 6 7 8 9);
                each_place!($direction, first, sixes, 10);
            };
            ($direction:literal, $first:ident, $wanted:expr, $($place:literal)+) => {
                if $wanted {
                    $(count = self.add_updates::<$direction, $place>(point, $first, updates, count);)+
                }
            };
        }
        each_place!(0);
        each_place!(1);
        each_place!(2);
        each_place!(3);
        count % MOST_CHANGES
    }

    /// Adds to `count` updates those at one place of a line through `point`, whose codes start at `first`. It has no
    /// branch to mispredict: each update is written, and counted only if it changes something.
    #[inline(always)]
    fn add_updates<const DIRECTION: usize, const PLACE: usize>(
        &self,
        point: usize,
        first: usize,
        updates: &mut [Update; MOST_CHANGES],
        mut count: usize,
    ) -> usize {
        let other = point + PLACE * DIRECTIONS[DIRECTION] - REACH * DIRECTIONS[DIRECTION];
        for side in 0..2 {
            let shape = self.shapes[side][usize::from(self.codes[side][DIRECTION][first + PLACE])];
            let old = self.spots[2 * other + side].cross();
            let new = with_shape(old, DIRECTION, self.kept(shape));
            updates[count % MOST_CHANGES] = update(other, side, new);
            count += usize::from((new != old) & self.empty[other]);
        }
        count
    }

    /// Takes in a stone of `owner`. This is long, so all searches share one copy for each instruction set.
    #[inline(always)]
    fn add_stone<S: Simd>(&mut self, simd: S, point: Point, owner: Player, sixes: bool) {
        vectorized!(simd, {
            let Frame { end: start, worth, .. } = self.frames[self.top];
            self.top += 1;
            if self.top == self.frames.len() || start + MOST_CHANGES > self.log.len() {
                self.grow();
            }
            self.empty[point.index()] = false;
            self.mark::<true>(point, digits(owner));
            let mut updates = [0; MOST_CHANGES];
            let count = self.updates(point, sixes, &mut updates);
            self.commit(&updates[..count], start, Some(point), worth);
        })
    }

    /// The sums of `network` for `mover`, from the last frame that has them.
    #[inline(always)]
    pub fn sums_for(&mut self, mover: Player, network: &Network) -> Accumulator {
        let view = mover.index() % 2;
        let known = self.frames[..=self.top].iter().rposition(|frame| frame.summed[view]);
        let (mut sums, mut start) = known
            .map_or((network.blank(), 0), |known| (self.frames[known].sums[view], self.frames[known].end));
        for frame in &mut self.frames[known.map_or(0, |known| known + 1)..=self.top] {
            for change in &self.log[start..frame.end] {
                let offset = ((change.place as usize % 2) ^ view) * CLASSES;
                network.remove(&mut sums, offset + change.old.class());
                network.add(&mut sums, offset + change.new.class());
            }
            (frame.sums[view], frame.summed[view], start) = (sums, true, frame.end);
        }
        sums
    }

    #[cold]
    fn grow(&mut self) {
        self.log.resize(2 * self.log.len() + 2 * POINTS, Change::default());
        self.frames.resize(2 * self.frames.len() + LANES, Frame::default());
    }
}

#[inline(always)]
fn update(point: usize, side: usize, cross: Cross) -> Update {
    ((2 * point + side) as Update) << Cross::BITS | Update::from(cross)
}

#[inline(always)]
fn cross_of(shape: impl Fn(usize) -> Shape) -> Cross {
    (0..4).fold(0, |cross, way| with_shape(cross, way, shape(way)))
}

/// By player, the digit of a stone of `owner`.
#[inline(always)]
fn digits(owner: Player) -> [Code; 2] {
    if owner == Player::FIRST { [OWN, BLOCKED] } else { [BLOCKED, OWN] }
}

impl Evaluator<Gomoku> for Patterns {
    #[inline(always)]
    fn score(&mut self, game: &Gomoku, state: &State, player: Player) -> Score {
        let player = state.colour(player);
        if let Some(network) = &mut self.network {
            let estimate = network.estimate(game, state);
            return if player == state.mover() { estimate } else { -estimate };
        }
        let worth = |player: Player| {
            self.frames[self.top].worth[player.index() % 2]
                * if player == state.mover() { MOVER_SCALE } else { WAITING_SCALE }
        };
        Score::estimate((worth(player) - worth(player.other())).into())
    }

    fn reset(&mut self, game: &Gomoku, state: &State) {
        (self.threats, self.counts, self.top) = Default::default();
        self.spots.fill(Pattern::default());
        self.empty.fill(false);
        if self.log.is_empty() {
            self.grow();
        }
        // Every line starts as walled all along, and each point of the board then takes its own wall away.
        self.codes.as_flattened_mut().as_flattened_mut().fill(BLOCKED * DIGITS.iter().sum::<Code>());
        for point in game.board.iter() {
            self.mark::<false>(point, [BLOCKED; 2]);
            if let Some(owner) = state.owner(point) {
                self.mark::<true>(point, digits(owner));
            }
        }
        let (mut updates, mut end) = ([0; 2 * POINTS], 0);
        for point in game.empty(state).iter() {
            self.empty[point.index()] = true;
            for player in Player::all(2) {
                let cross = cross_of(|way| self.kept(self.shape(player, point, way)));
                updates[end] = update(point.index(), player.index(), cross);
                end += 1;
            }
        }
        self.commit(&updates[..end], 0, None, [0; 2]);
    }

    #[inline(never)]
    fn push(&mut self, game: &Gomoku, state: &State, point: Point, (): &()) {
        if !point.is_stone() {
            return;
        }
        if let Some(network) = &self.network {
            network.expect(game.key(state));
        }
        with_simd!(simd => self.add_stone(simd, point, state.mover().other(), game.rule != Rule::Freestyle));
    }

    #[inline(always)]
    fn pop(&mut self, _: &Gomoku, state: &State, point: Point, (): &()) {
        if !point.is_stone() {
            return;
        }
        for index in self.frames[self.top - 1].end..self.frames[self.top].end {
            let Change { place, old, new } = self.log[index];
            self.set(place, new, old);
        }
        self.top -= 1;
        self.empty[point.index()] = true;
        self.mark::<false>(point, digits(state.mover().other()));
    }
}

#[cfg(test)]
mod tests;
