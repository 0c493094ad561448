//! Cross Mancala's advice to the engine.

use plyworks_core::{Evaluator, Layout, Player, Score, Tactics, Tuning};

use super::board::{ARM, CELLS, is_mancala};
use super::eval::{captured, earns_turn};
use super::rules::{CrossMancala, Move, State};

/// What a stone in one's own holes is worth, in thousandths of one in a Mancala.
const SIDE: i32 = 100;
/// What having the move is worth.
const TEMPO: i32 = 2000;
/// A raid takes one stone from the opponent and gains two.
const RAID: i32 = 3;
/// Captures of at least this many stones are played out beyond the horizon.
const NOISY_CAPTURE: i32 = 3;

/// Priorities without fitted weights: of a large capture, which stays urgent whatever its history, and of each stone
/// gained. An extra turn counts as two large captures.
const TACTICAL: i32 = Tuning::URGENT + 1000;
const STONE_GAINED: i32 = 250;

/// Fitted weights tell this many counts of stones apart.
const COUNTS: usize = 24;
/// The stones that two raids take from a Mancala.
const TWO_RAIDS: u8 = 4;
/// The number of each kind of trait.
const SOWINGS: usize = ARM * 2 * COUNTS;
const GAINS: usize = 3 * 2 * 2 * COUNTS;
const LANDINGS: usize = 2 * ARM * COUNTS;

#[inline(always)]
fn capped(stones: u8) -> usize {
    usize::from(stones).min(COUNTS - 1)
}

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
    const SELDOM_SOLVED: bool = true;

    const TUNING: Tuning = {
        let mut tuning = Tuning::CAUTIOUS;
        tuning.grain = 1500;
        tuning.futility = 1700;
        tuning.reduce_after = 2;
        tuning.reduction = 70;
        tuning.skip_lag = 420;
        tuning.skip_lag_growth = 160;
        tuning.quiescence_plies = 2;
        tuning.history = 400;
        tuning.killer = 100;
        tuning
    };

    const LAYOUT: Layout = {
        let mut layout = Layout::new(CELLS * COUNTS, SOWINGS + GAINS + LANDINGS, 10 * Score::UNIT);
        // The cross is the same after half a turn.
        layout.input_groups = |input| vec![(input % (2 * ARM * COUNTS)) as u32];
        layout
    };

    /// The stones in each cell, with the cross turned so that the mover's arm comes first.
    #[inline(always)]
    fn inputs(&self, _: &CrossMancala, state: &State, each: &mut impl FnMut(usize)) {
        for cell in 0..CELLS {
            let stones = state.cells[(cell + ARM * state.mover.index()) % CELLS];
            // A Mancala matters only as long as a raid would find it short.
            each(cell * COUNTS + capped(if is_mancala(cell) { stones.min(TWO_RAIDS) } else { stones }));
        }
    }

    /// The sowing, what it gains, and where it ends.
    #[inline(always)]
    fn traits(&self, _: &CrossMancala, state: &State, mv: Move) -> impl IntoIterator<Item = usize> {
        let (from, last) = (usize::from(mv.from), mv.landing(state));
        let (raids, skips) =
            (mv.raids.count_ones() as usize, usize::from(mv.meetings) - mv.raids.count_ones() as usize);
        let opposing = mv.capture.is_some_and(|cell| super::board::owner(cell.into()) != state.mover);
        [
            (from % ARM * 2 + mv.direction as usize) * COUNTS + capped(state.cells[from]),
            SOWINGS
                + ((raids.min(2) * 2 + skips.min(1)) * 2 + usize::from(opposing)) * COUNTS
                + capped(captured(state, mv) as u8),
            SOWINGS
                + GAINS
                + (last + ARM * state.mover.index()) % (2 * ARM) * COUNTS
                + capped(state.cells[last]),
        ]
    }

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
        urgency * TACTICAL + STONE_GAINED * (captured + RAID * mv.raids.count_ones() as i32)
    }
}
