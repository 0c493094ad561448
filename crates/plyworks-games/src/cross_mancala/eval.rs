//! Cross Mancala's heuristics, and its advice to the engine. Each feature is a player's count minus the opponent's.

use plyworks_core::{Evaluator, Feature, Heuristic, Player, Score, Tactics, Tuning};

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
fn earns_turn(state: &State, mv: Move) -> bool {
    let last = mv.landing(state);
    is_mancala(last) && owner(last) == owner(mv.from.into())
}

#[inline(always)]
fn captured(state: &State, mv: Move) -> i32 {
    mv.capture.map_or(0, |cell| mv.sown(state, cell.into()).into())
}

/// What a stone in one's own holes is worth, in thousandths of one in a Mancala.
const SIDE: i32 = 100;
/// What having the move is worth.
const TEMPO: i32 = 2000;
/// A raid takes one stone from the opponent and gains two.
const RAID: i32 = 3;
/// Captures of at least this many stones are played out beyond the horizon.
const NOISY_CAPTURE: i32 = 3;

#[derive(Clone)]
pub(super) struct Advice;

impl Evaluator<CrossMancala> for Advice {
    #[inline(always)]
    fn score(&mut self, _: &CrossMancala, state: &State, player: Player) -> Score {
        let worth = |player| {
            state.in_mancalas(player) * Score::UNIT
                + state.in_holes(player) * SIDE
                + i32::from(state.mover == player) * TEMPO
        };
        Score::estimate((worth(player) - worth(player.other())).into())
    }
}

impl Tactics<CrossMancala> for Advice {
    const TUNING: Tuning = {
        let mut tuning = Tuning::CAUTIOUS;
        (tuning.grain, tuning.futility, tuning.reduce_after, tuning.quiescence_plies) =
            (1500, Some(2000), Some(3), 3);
        tuning
    };

    #[inline(always)]
    fn noisy(&mut self, _: &CrossMancala, state: &State, out: &mut Vec<Move>) {
        CrossMancala::each_move(state, state.mover, &mut |mv| {
            if captured(state, mv) >= NOISY_CAPTURE || earns_turn(state, mv) {
                out.push(mv);
            }
        });
    }

    #[inline(always)]
    fn priority(&self, _: &CrossMancala, state: &State, mv: Move) -> i32 {
        let (again, captured) = (earns_turn(state, mv), captured(state, mv));
        let urgency = 2 * i32::from(again) + i32::from(captured >= NOISY_CAPTURE);
        urgency * (Tuning::URGENT + 1000) + 250 * (captured + RAID * mv.raids.count_ones() as i32)
    }
}
