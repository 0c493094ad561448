//! Gomoku's textbook heuristics and its move filter.

use plyworks_core::{Feature, Heuristic, Player};

use super::board::{Point, REACH};
use super::rules::{Gomoku, State};

pub(super) const HEURISTICS: &[Heuristic] = &[
    Heuristic::new(
        "neighbours",
        "For each own stone, its own neighbours minus its opposing ones",
        &[("friends", 1.0), ("foes", -1.0)],
    ),
    Heuristic::new(
        "lines",
        "Open and closed twos, threes and fours, minus the opponent's",
        &[
            ("closed-twos", 1.0),
            ("open-twos", 10.0),
            ("closed-threes", 10.0),
            ("open-threes", 100.0),
            ("closed-fours", 100.0),
            ("open-fours", 1000.0),
        ],
    ),
];

pub(super) fn features() -> Vec<Feature<Gomoku>> {
    vec![
        Feature::new("friends", "Own stones next to own stones, counted from each", |_, state, player| {
            touching(state, state.colour(player), state.colour(player))
        }),
        Feature::new("foes", "Opposing stones next to own stones", |_, state, player| {
            touching(state, state.colour(player), state.colour(player).other())
        }),
        Feature::new("closed-twos", "Runs of two with one empty end, minus the opponent's", runs::<2, 1>),
        Feature::new("open-twos", "Runs of two with both ends empty, minus the opponent's", runs::<2, 2>),
        Feature::new("closed-threes", "Runs of three with one empty end, minus the opponent's", runs::<3, 1>),
        Feature::new("open-threes", "Runs of three with both ends empty, minus the opponent's", runs::<3, 2>),
        Feature::new("closed-fours", "Runs of four with one empty end, minus the opponent's", runs::<4, 1>),
        Feature::new("open-fours", "Runs of four with both ends empty, minus the opponent's", runs::<4, 2>),
    ]
}

/// The stones of `neighbour` among the eight neighbours of each stone of `player`.
fn touching(state: &State, player: Player, neighbour: Player) -> i32 {
    let beside =
        |direction, steps| state.stones(neighbour).before(direction, steps).and(state.stones(player)).count();
    (0..4).map(|direction| beside(direction, 1) + beside(direction, -1)).sum()
}

/// The runs of exactly `LENGTH` stones that have `OPEN` empty ends: those of `player` minus the opponent's.
fn runs<const LENGTH: isize, const OPEN: usize>(game: &Gomoku, state: &State, player: Player) -> i32 {
    let count = |player: Player, direction| {
        let stones = state.stones(player);
        let starts = (1..LENGTH).fold(*stones, |starts, steps| starts.and(&stones.before(direction, steps)));
        let counts = |&start: &Point| {
            let ends = [REACH - 1, REACH + LENGTH as usize].map(|place| start.along(direction, place));
            let empty = ends.iter().filter(|&&end| game.board.has(end) && state.owner(end).is_none());
            empty.count() == OPEN && ends.iter().all(|&end| !stones.has(end))
        };
        starts.iter().filter(counts).count() as i32
    };
    let player = state.colour(player);
    let lead = |direction| count(player, direction) - count(player.other(), direction);
    lead(0) + lead(1) + lead(2) + lead(3)
}

/// Whether `point` is next to a stone, or is the centre of an empty board. A choice of swap2 is always kept.
pub(super) fn is_adjacent(game: &Gomoku, state: &State, point: Point) -> bool {
    let taken = |direction, place| state.owner(point.along(direction, place)).is_some();
    if !point.is_stone() {
        point != Point::PASS
    } else if state.is_empty() {
        point == game.centre()
    } else {
        (0..4).any(|direction| taken(direction, REACH - 1) || taken(direction, REACH + 1))
    }
}
