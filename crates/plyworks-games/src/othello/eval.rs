//! Othello's textbook heuristics. Each feature is a player's count minus the opponent's.

use plyworks_core::{Feature, Heuristic, Player};

use super::board::{around, moves, stable};
use super::rules::{Othello, State};

pub(super) const HEURISTICS: &[Heuristic] = &[
    Heuristic::new("discs", "Own discs minus the opponent's", &[("discs", 1.0)]),
    Heuristic::new(
        "squares",
        "Corners and edges are good, and the squares beside an empty corner bad",
        &[("corners", 25.0), ("edges", 2.0), ("beside-corners", -8.0)],
    ),
    Heuristic::new(
        "mobility",
        "Many moves, few discs next to empty squares, and the corners",
        &[("mobility", 2.0), ("frontier", -1.0), ("corners", 25.0), ("beside-corners", -8.0)],
    ),
];

pub(super) fn features() -> Vec<Feature<Othello>> {
    vec![
        Feature::new("discs", "Discs on the board", |_, state, player| lead(state, player, |own, _| own)),
        Feature::new("corners", "Discs in corners", |game: &Othello, state, player| {
            lead(state, player, |own, _| own & game.corners)
        }),
        Feature::new("edges", "Discs on the edge, corners included", |game: &Othello, state, player| {
            lead(state, player, |own, _| own & (around(!game.board) | 0xFF81_8181_8181_81FF))
        }),
        Feature::new(
            "beside-corners",
            "Discs that touch an empty corner",
            |game: &Othello, state: &State, player| {
                lead(state, player, |own, _| own & around(game.corners & game.empty(state.discs)))
            },
        ),
        Feature::new("mobility", "Squares that could be taken", |game: &Othello, state: &State, player| {
            lead(state, player, |own, other| moves(own, other, game.empty(state.discs)))
        }),
        Feature::new(
            "frontier",
            "Discs that touch an empty square",
            |game: &Othello, state: &State, player| {
                lead(state, player, |own, _| own & around(game.empty(state.discs)))
            },
        ),
        Feature::new(
            "stable",
            "Discs that plainly can never be turned over",
            |game: &Othello, state: &State, player| {
                lead(state, player, |own, _| stable(own, game.empty(state.discs)))
            },
        ),
    ]
}

/// `squares` gets a player's discs and the opponent's.
fn lead(state: &State, player: Player, squares: impl Fn(u64, u64) -> u64) -> i32 {
    let [own, other] = [player, player.other()].map(|player| state.discs[state.side(player)]);
    squares(own, other).count_ones() as i32 - squares(other, own).count_ones() as i32
}
