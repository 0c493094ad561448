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
    state.playable(player).map(move |pit| game.effect(state, player, pit))
}

/// The first pit that earns an extra turn, or else captures, or else scores; failing all three, any pit.
pub(super) fn greedy<B: Board>(game: &Kalah<B>, state: &State<B>, pits: &[Pit], rng: &mut Rng) -> Pit {
    let first = |wanted: fn(Effect) -> bool| {
        pits.iter().copied().find(|&pit| wanted(game.effect(state, state.mover(), pit)))
    };
    first(|effect| effect.again)
        .or_else(|| first(|effect| effect.captured > 0))
        .or_else(|| first(|effect| effect.stored > 0))
        .unwrap_or_else(|| pits[rng.below(pits.len())])
}

#[cfg(test)]
mod tests {
    use plyworks_core::{Options, Spec};
    use plyworks_search::{Kit, Limits};

    use super::*;
    use crate::kalah::board::Narrow;
    use crate::kalah::sowing::Capture;

    #[test]
    fn no_weight_makes_an_agent_refuse_a_win() {
        const WEIGHTS: &[Heuristic] = &[
            Heuristic::new("large", "", &[("store", 1000.0)]),
            Heuristic::new("perverse", "", &[("store", -1000.0)]),
            Heuristic::new("absurd", "", &[("store", 1e5), ("side", 1e5)]),
        ];
        let kit = Kit::new(Kalah::<Narrow>::new(6, 4, Capture::Standard), features(), WEIGHTS).unwrap();
        let mut game = kit.start(&Options::read("kalah", &Spec::new("kalah"), &[]).unwrap());
        // Pit 2 captures the opponent's last stone and wins by 2. After pit 6, the perverse weights see a large lead.
        game.set_position("0,1,0,0,0,3/0,0,0,1,0,0 20-23 1").unwrap();
        for agent in [
            "minimax:depth=1,eval=large",
            "alphabeta:depth=1,eval=perverse",
            "minimax:depth=1,eval=absurd",
            "engine:depth=1",
        ] {
            let report =
                game.agent(agent, 0).unwrap().choose(&game, &Limits::default(), &mut |_| {}).unwrap();
            assert_eq!((report.best.as_str(), report.value), ("2", Some(2.0)), "{agent}");
        }
    }
}
