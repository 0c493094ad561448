//! Cross Mancala's heuristics. Each feature is a player's count minus the opponent's.

use plyworks_core::{Feature, Heuristic, Player};

use super::board::{is_mancala, owner};
use super::rules::{CrossMancala, Move, State};

pub(super) const HEURISTICS: &[Heuristic] = &[
    Heuristic::new("store", "Own Mancalas minus the opponent's", &[("store", 1.0)]),
    Heuristic::new(
        "balanced",
        "Also the stones in each player's holes, and the extra turns and captures on offer",
        &[("store", 1.0), ("side", 0.2), ("extra-turns", 0.4), ("capture", 0.4)],
    ),
];

pub(super) fn features() -> Vec<Feature<CrossMancala>> {
    vec![
        Feature::new("store", "Stones in the two Mancalas", |_, state: &State, player| {
            state.in_mancalas(player) - state.in_mancalas(player.other())
        }),
        Feature::new("side", "Stones in the ten holes", |_, state: &State, player| {
            state.in_holes(player) - state.in_holes(player.other())
        }),
        Feature::new("extra-turns", "Moves that would earn another", |_, state, player| {
            lead(state, player, |count, mv| count + i32::from(earns_turn(state, mv)))
        }),
        Feature::new("capture", "Stones in the largest capture on offer", |_, state, player| {
            lead(state, player, |most, mv| most.max(captured(state, mv)))
        }),
    ]
}

/// `fold` over the moves that `player` would have, minus the same for the opponent.
fn lead(state: &State, player: Player, fold: impl Fn(i32, Move) -> i32) -> i32 {
    let [own, other] = [player, player.other()].map(|player| {
        let mut total = 0;
        CrossMancala::each_move(state, player, &mut |mv| total = fold(total, mv));
        total
    });
    own - other
}

#[inline(always)]
pub(super) fn earns_turn(state: &State, mv: Move) -> bool {
    let last = mv.landing(state);
    is_mancala(last) && owner(last) == owner(mv.from.into())
}

#[inline(always)]
pub(super) fn captured(state: &State, mv: Move) -> i32 {
    mv.capture.map_or(0, |cell| mv.sown(state, cell.into()).into())
}
