//! Knockabout's textbook heuristics. Each feature is a player's total minus the opponent's.

use plyworks_core::{Feature, Heuristic, Player};

use super::rules::{Knockabout, State};

/// The `distance` of a die in the gutter.
const GUTTER_DISTANCE: i32 = 1000;

pub(super) const HEURISTICS: &[Heuristic] = &[
    Heuristic::new(
        "material",
        "22 for each die on the field, plus all faces",
        &[("field", 22.0), ("faces", 1.0)],
    ),
    Heuristic::new(
        "distance",
        "The opponent's steps from the centre minus one's own; 1,000 in the gutter",
        &[("distance", -1.0)],
    ),
];

/// The limits hold while the game lasts, when each player has at most four of nine dice in the gutter.
pub(super) fn features() -> Vec<Feature<Knockabout>> {
    let field = |game: &Knockabout, state: &State, player| {
        lead(player, |player| (state.army(player) & !game.board.gutter).count_ones() as i32)
    };
    let faces = |_: &Knockabout, state: &State, player| {
        lead(player, |player| state.dice(player).map(|(_, die)| i32::from(die.face())).sum())
    };
    let distances =
        |game: &Knockabout, state: &State, player| lead(player, |player| distance(game, state, player));
    vec![
        Feature::new(
            "distance",
            "Steps from the centre, or 1,000 in the gutter, summed over the dice",
            distances,
        )
        .within(4 * GUTTER_DISTANCE + 5 * 5),
        Feature::new("field", "Dice on the field", field).within(9),
        Feature::new("faces", "The faces of all dice", faces).within(4 * 4 + 3 * 6 + 2 * 8),
    ]
}

fn lead(player: Player, total: impl Fn(Player) -> i32) -> i32 {
    total(player) - total(player.other())
}

/// The total distance of a player's dice.
pub(super) fn distance(game: &Knockabout, state: &State, player: Player) -> i32 {
    state
        .dice(player)
        .map(|(cell, _)| if game.board.in_gutter(cell) { GUTTER_DISTANCE } else { game.board.rings[cell] })
        .sum()
}
