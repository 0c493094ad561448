//! Kalah's textbook heuristics and its greedy player. Each feature is a player's count minus the opponent's.

use plyworks_core::{Feature, Heuristic, Player, Rng};

use super::board::Board;
use super::rules::{Effect, Kalah, Pit, State};

pub(super) const HEURISTICS: &[Heuristic] = &[
    Heuristic::new("store", "Own store minus the opponent's", &[("store", 1.0)]),
    Heuristic::new(
        "balanced",
        "Also the stones on each side, and the extra turns and captures on offer",
        &[("store", 1.0), ("side", 0.25), ("extra-turns", 0.5), ("capture", 0.5)],
    ),
];

pub(super) fn features<B: Board>() -> Vec<Feature<Kalah<B>>> {
    vec![
        Feature::new("store", "Stones in the store", |_, state: &State<B>, player| {
            lead(player, |player| state.board.store(player))
        }),
        Feature::new("side", "Stones in the pits", |_, state: &State<B>, player| {
            lead(player, |player| state.board.row_sum(player))
        }),
        Feature::new("extra-turns", "Pits that would earn another move", |game, state, player| {
            lead(player, |player| effects(game, state, player).map(|effect| u32::from(effect.again)).sum())
        }),
        Feature::new("capture", "Stones in the largest capture on offer", |game, state, player| {
            lead(player, |player| {
                effects(game, state, player).map(|effect| effect.captured).max().unwrap_or(0)
            })
        }),
    ]
}

#[inline(always)]
fn lead(player: Player, count: impl Fn(Player) -> u32) -> i32 {
    count(player) as i32 - count(player.other()) as i32
}

/// What each move of `player` would do, were it their turn.
#[inline(always)]
pub(super) fn effects<B: Board>(
    game: &Kalah<B>,
    state: &State<B>,
    player: Player,
) -> impl Iterator<Item = Effect> {
    Kalah::playable(&state.board, player).map(move |pit| game.effect(&state.board, player, pit))
}

/// The first pit that earns an extra turn, or else captures, or else scores; failing all three, any pit.
pub(super) fn greedy<B: Board>(game: &Kalah<B>, state: &State<B>, pits: &[Pit], rng: &mut Rng) -> Pit {
    let first = |wanted: fn(Effect) -> bool| {
        pits.iter().copied().find(|&pit| wanted(game.effect(&state.board, state.mover(), pit)))
    };
    first(|effect| effect.again)
        .or_else(|| first(|effect| effect.captured > 0))
        .or_else(|| first(|effect| effect.stored > 0))
        .unwrap_or_else(|| pits[rng.below(pits.len())])
}
