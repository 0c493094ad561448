//! The engine under swap2. Whoever places the last stone wants an even position, which no search for the best move
//! finds. So the engine is asked only about positions in which the colours are settled.

use std::sync::Arc;

use plyworks_core::{Error, Game, Rng};
use plyworks_search::{Limits, Proven, Report, Searcher, shortlist};

use super::board::Point;
use super::rules::{Gomoku, State};
use super::swap2::{EXTENDED, PROPOSED, Stage};

/// The first stone lies this far from the nearest edge. Further in, black is ahead unless its next stone is wasted.
const FROM_EDGE: std::ops::RangeInclusive<usize> = 1..=4;
/// The second stone lies within this many points of the first.
const NEAR: usize = 3;
/// The last stone is chosen among this many points near the others, and as many from the rest of the board.
const TRIED: usize = 24;

struct Opener {
    game: Arc<Gomoku>,
    engine: Box<dyn Searcher<Gomoku>>,
    rng: Rng,
}

/// The `engine`, able to play the opening of `game`.
pub(super) fn around(
    game: Arc<Gomoku>,
    engine: Box<dyn Searcher<Gomoku>>,
    seed: u64,
) -> Box<dyn Searcher<Gomoku>> {
    if game.swap2 { Box::new(Opener { game, engine, rng: Rng::new(seed) }) } else { engine }
}

impl Opener {
    /// The empty points in a random order: those that are `wanted`, and the others.
    fn shuffled(&mut self, state: &State, wanted: impl Fn(Point) -> bool) -> (Vec<Point>, Vec<Point>) {
        let mut points: Vec<Point> = self.game.empty(state).iter().collect();
        (1..points.len()).for_each(|last| points.swap(last, self.rng.below(last + 1)));
        points.into_iter().partition(|&point| wanted(point))
    }

    /// The stones of `state` with their colours settled, and the next colour to move.
    fn settled(&self, state: &State) -> State {
        self.game.state(&[0, 1].map(|side| *state.stones(plyworks_core::Player::new(side))))
    }

    /// Takes the colour that is ahead. Two more stones could at best make the position even.
    fn choose(&mut self, state: &State, limits: &Limits) -> Result<Report<Point>, Error> {
        let mut report = self.engine.search(&self.settled(state), limits, &mut |_| {})?;
        report.best =
            if report.value < Some(0.0) && report.value.is_some() { Point::BLACK } else { Point::WHITE };
        report.pv.insert(0, report.best);
        (report.value, report.plies) = (report.value.map(f64::abs), report.plies.map(|plies| plies + 1));
        report.proven = report.proven.map(|proven| if proven == Proven::Loss { Proven::Win } else { proven });
        Ok(report)
    }

    /// Places the stone after which the opponent gains least by choosing.
    fn balance(&mut self, state: &State, limits: &Limits) -> Result<Report<Point>, Error> {
        let (near, far) = self.shuffled(state, |point| is_near(state, point));
        let points = near.into_iter().take(TRIED).chain(far.into_iter().take(TRIED)).collect();
        let before = self.settled(state);
        let mut search = |&point: &Point, share: &Limits| {
            let mut after = before.clone();
            self.game.play(&mut after, point);
            self.engine.search(&after, share, &mut |_| {})
        };
        let (mut best, nodes) = shortlist(points, 1, limits, &mut search, &|value| -value.abs())?;
        let (point, found) = best.swap_remove(0);
        let mut report = Report::new(point);
        report.nodes = nodes;
        if let Some(found) = found.filter(|found| found.proven.is_none()) {
            (report.value, report.depth) = (found.value.map(|value| 0.0 - value.abs()), found.depth);
        }
        Ok(report)
    }
}

fn is_near(state: &State, point: Point) -> bool {
    let distance =
        |stone: Point| stone.column().abs_diff(point.column()).max(stone.row().abs_diff(point.row()));
    state.occupied().iter().any(|stone| distance(stone) <= NEAR)
}

impl Searcher<Gomoku> for Opener {
    fn search(
        &mut self,
        state: &State,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<Point>),
    ) -> Result<Report<Point>, Error> {
        let (columns, rows) = (self.game.columns, self.game.rows);
        let from_edge = |point: Point| {
            point.column().min(point.row()).min(columns - 1 - point.column()).min(rows - 1 - point.row())
        };
        match (state.stage(), state.filled()) {
            (Stage::Play, _) => self.engine.search(state, limits, progress),
            (Stage::Opening, PROPOSED | EXTENDED) => self.choose(state, limits),
            (_, 0) => {
                Ok(Report::new(self.shuffled(state, |point| FROM_EDGE.contains(&from_edge(point))).0[0]))
            }
            (_, 1) => Ok(Report::new(self.shuffled(state, |point| is_near(state, point)).0[0])),
            // White's best stone leaves the widest choice for black's, which can always be made a worse one.
            (_, PROPOSED) => {
                let found = self.engine.search(&self.settled(state), limits, &mut |_| {})?;
                let mut report = Report::new(found.best);
                report.nodes = found.nodes;
                if found.best.is_stone() { Ok(report) } else { self.balance(state, limits) }
            }
            _ => self.balance(state, limits),
        }
    }

    fn uses_chance(&self) -> bool {
        true
    }
}
