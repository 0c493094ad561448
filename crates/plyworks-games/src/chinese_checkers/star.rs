//! The geometry of the star. A set of holes is a `u128` with one bit for each, in reading order.

use std::sync::LazyLock;

use crate::bits::{cells, set_of};
use crate::hex::Grid;

pub(super) const MARBLES: usize = 10;
/// Tables are this long, so that any bit of a set indexes them.
const SLOTS: usize = 128;
/// The rows from the centre to a tip.
const RADIUS: i32 = 8;
/// The tips of the points, clockwise from the north.
const TIPS: [&str; 6] = ["a1", "e13", "m13", "q1", "m1", "e1"];

/// By the number of players, the point that each seat starts on.
const SEATS: [&[usize]; 5] = [&[0, 3], &[0, 2, 4], &[0, 1, 3, 4], &[0, 1, 2, 3, 4], &[0, 1, 2, 3, 4, 5]];

/// A number for each hole.
pub(super) type Map = [i32; SLOTS];

/// The way from one point to the opposite one.
pub(super) struct Course {
    pub home: u128,
    pub goal: u128,
    /// The steps to the goal's tip on an empty board.
    pub steps: Map,
    /// The rows advanced from the home's tip, counted across the line to the goal.
    pub rows: Map,
    /// The half holes to the side of that line.
    pub aside: Map,
}

pub(super) struct Star {
    pub grid: Grid,
    neighbours: [u128; SLOTS],
    /// By a hole and its neighbour, the hole behind that neighbour, or else the neighbour, which is never empty when it is hopped.
    behind: Box<[[u8; SLOTS]; SLOTS]>,
    courses: [Course; 6],
}

pub(super) static STAR: LazyLock<Star> = LazyLock::new(Star::new);

impl Star {
    fn new() -> Self {
        let grid = Grid::new(&[1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1]);
        let (mut neighbours, mut behind) = ([0; SLOTS], Box::new([[0; SLOTS]; SLOTS]));
        for (hole, direction) in grid.cells().flat_map(|hole| (0..6).map(move |direction| (hole, direction)))
        {
            if let Some(next) = grid.neighbour(hole, direction) {
                neighbours[hole] |= 1 << next;
                behind[hole][next] = grid.neighbour(next, direction).unwrap_or(next) as u8;
            }
        }
        let courses = std::array::from_fn(|point| {
            let tip = grid.find(TIPS[(point + 3) % 6]).expect("the tips are on the board");
            let (steps, (tip_across, tip_down)) = (grid.steps_to(tip), grid.place(tip));
            let map = |value: &dyn Fn(usize) -> i32| {
                std::array::from_fn(|hole| if hole < steps.len() { value(hole) } else { 0 })
            };
            // The parts of a hole's place along the line to the tip and across it; a row is √3 half holes high.
            let rows: Map = map(&|hole| {
                (grid.place(hole).0 * tip_across + 3 * grid.place(hole).1 * tip_down) / (3 * RADIUS) + RADIUS
            });
            let aside =
                map(&|hole| (grid.place(hole).0 * tip_down - grid.place(hole).1 * tip_across).abs() / RADIUS);
            let home = set_of(grid.cells().filter(|&hole| rows[hole] < 4));
            let goal = set_of(grid.cells().filter(|&hole| rows[hole] > 2 * RADIUS - 4));
            Course { home, goal, steps: map(&|hole| steps[hole]), rows, aside }
        });
        Self { grid, neighbours, behind, courses }
    }

    /// The course of each seat.
    pub fn courses(&self, players: usize) -> impl Iterator<Item = &Course> {
        SEATS[players - 2].iter().map(|&point| &self.courses[point])
    }

    /// The empty holes that one hop from `hole` reaches. The marble that hops counts as `occupied`.
    #[inline(always)]
    fn hops(&self, hole: usize, occupied: u128) -> u128 {
        set_of(
            cells(self.neighbours[hole] & occupied).map(|over| usize::from(self.behind[hole][over]) % SLOTS),
        ) & !occupied
    }

    /// Every hole that the marble in `from` can move to.
    #[inline(always)]
    pub fn reach(&self, from: usize, occupied: u128) -> u128 {
        let mut reached = self.hops(from, occupied);
        let mut fresh = reached;
        while fresh != 0 {
            fresh = cells(fresh).fold(0, |next, hole| next | self.hops(hole, occupied)) & !reached;
            reached |= fresh;
        }
        reached | self.neighbours[from] & !occupied
    }

    /// The holes of a shortest way to make a legal move, both ends included.
    pub fn path(&self, from: usize, to: usize, occupied: u128) -> Vec<usize> {
        let mut paths = std::collections::VecDeque::from([vec![from]]);
        let mut seen = 0;
        while let Some(path) = paths.pop_front() {
            let end = path[path.len() - 1];
            if end == to {
                return path;
            }
            let fresh = self.hops(end, occupied) & !seen;
            seen |= fresh;
            paths.extend(cells(fresh).map(|hole| [&path[..], &[hole]].concat()));
        }
        vec![from, to]
    }
}
