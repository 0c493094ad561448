//! The heuristics of the course report, each a layer on the one before. A feature is a player's total minus the
//! opponent's; with several opponents, those leads are added up.

use plyworks_core::{Feature, Game, Heuristic, Player};

use super::rules::{ChineseCheckers, Move, State};
use super::star::Course;
use crate::bits::cells;

/// The rows from one tip to the other.
const LAST_ROW: i32 = 16;

pub(super) const HEURISTICS: &[Heuristic] = &[
    Heuristic::new("vertical", "Rows advanced", &[("rows", 1.0)]),
    Heuristic::new("centre", "Also keeps to the middle of the board", &[("rows", 4.0), ("aside", -1.0)]),
    Heuristic::new(
        "split",
        "Also fills the edges of the goal first",
        &[("rows", 4.0), ("aside", -1.0), ("goal-edge", 1.5)],
    ),
    Heuristic::new(
        "back",
        "Also brings up the rear marbles first",
        &[("rows", 4.0), ("aside", -1.0), ("goal-edge", 1.5), ("lag", -0.15)],
    ),
];

pub(super) fn features() -> Vec<Feature<ChineseCheckers>> {
    vec![
        Feature::new("rows", "Rows advanced, summed over the marbles", |game, state, player| {
            lead(game, state, player, |course, hole| course.rows[hole])
        }),
        Feature::new(
            "aside",
            "Half holes from the centre line, summed over the marbles",
            |game, state, player| lead(game, state, player, |course, hole| course.aside[hole]),
        ),
        Feature::new("goal-edge", "The same, for the marbles inside the goal", |game, state, player| {
            lead(game, state, player, |course, hole| course.aside[hole] * (course.goal >> hole & 1) as i32)
        }),
        Feature::new(
            "lag",
            "The square of the rows still to go, summed over the marbles",
            |game, state, player| {
                lead(game, state, player, |course, hole| (LAST_ROW - course.rows[hole]).pow(2))
            },
        ),
    ]
}

fn lead(game: &ChineseCheckers, state: &State, player: Player, worth: impl Fn(&Course, usize) -> i32) -> i32 {
    let total =
        |player| cells(state.marbles(player)).map(|hole| worth(game.course(player), hole)).sum::<i32>();
    let own = total(player);
    Player::all(game.players()).filter(|&other| other != player).map(|other| own - total(other)).sum()
}

/// Whether a move goes forward or sideways.
#[inline(always)]
pub(super) fn keeps_ground(game: &ChineseCheckers, state: &State, mv: Move) -> bool {
    let rows = &game.course(state.mover).rows;
    rows[usize::from(mv.to)] >= rows[usize::from(mv.from)]
}
