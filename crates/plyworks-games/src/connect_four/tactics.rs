//! Connect Four's advice to the engine and the solver.

use plyworks_core::{Coverage, Evaluator, Layout, Player, Score, Tactics, Tuning};

use super::rules::{Column, ConnectFour, State, completions, list, whole};
use super::zugzwang::{Prospect, prospect};
use crate::bits::ones;

/// Without fitted weights, a threat is worth this many thousandths.
const THREAT: i64 = 400;

/// Priorities, fitted to the nodes that solves take. First for each new threat, and more if it lies in the mover's own
/// rows, must be answered at once, or touches another from above or below.
const NEW_THREAT: i32 = 100;
const TELLING_THREAT: i32 = 20;
const FORCING_THREAT: i32 = 110;
const STACKED_THREAT: i32 = 50;
/// For letting the opponent block a threat.
const WASTED_THREAT: i32 = -200;
/// For the cell: each four through it, each row of height, each half column from the centre, and lying in one's own rows.
const FOUR: i32 = 4;
const HEIGHT: i32 = 8;
const OFF_CENTRE: i32 = -8;
const OWN_ROW: i32 = 10;

/// The cells of the usual board, which is the only one with fitted weights.
const CELLS: usize = 42;

/// The number of a cell, by its place in a set.
#[inline(always)]
fn number(place: usize) -> usize {
    (place / 8 * 6 + place % 8) % CELLS
}

/// The number that a cell shares with its mirror image.
fn folded(number: usize) -> usize {
    (number / 6).min(6 - number / 6) * 6 + number % 6
}

#[derive(Clone)]
pub(super) struct Advice;

/// The cells at which the mover does not lose at once, unless they can win.
#[inline(always)]
fn safe(state: &State) -> u64 {
    let (playable, threats) = (state.playable(), state.threats[1]);
    let blocks = playable & threats;
    let choices = if blocks == 0 { playable } else { blocks * u64::from(blocks.is_power_of_two()) };
    choices & !(threats >> 1)
}

/// The cell that `column` fills, and the threats that this adds.
#[inline(always)]
fn effect(state: &State, column: Column) -> (u64, u64) {
    let disc = state.playable() & whole(column);
    (disc, completions(state.discs[0] | disc) & (state.empty ^ disc) & !state.threats[0])
}

/// The rows in which a threat of the mover's tells if the board fills up.
#[inline(always)]
fn own_rows(game: &ConnectFour, state: &State) -> u64 {
    if state.empty.count_ones().is_multiple_of(2) { !game.upper } else { game.upper }
}

impl Evaluator<ConnectFour> for Advice {
    #[inline(always)]
    fn score(&mut self, _: &ConnectFour, state: &State, player: Player) -> Score {
        let count = |player| i64::from(state.threats[state.side(player)].count_ones());
        Score::estimate(THREAT * (count(player) - count(player.other())))
    }
}

impl Tactics<ConnectFour> for Advice {
    const TUNING: Tuning = {
        let mut tuning = Tuning::CAUTIOUS;
        tuning.grain = 400;
        tuning.history = 200;
        tuning.killer = 50;
        tuning
    };

    /// Inputs are by the mover, then by own discs, other discs, own threats and other threats, then by cell. Traits are
    /// by the mover too: the cell; the threats that the move makes; and what lies above it.
    const LAYOUT: Layout = {
        let mut layout = Layout::new(2 * 4 * CELLS, 2 * (CELLS + 32 + 16), Score::UNIT);
        layout.input_groups = |input| vec![(input / CELLS * CELLS + folded(input % CELLS)) as u32];
        layout
    };

    const SOLVER_GROWTH: f64 = 1.5;

    #[inline(always)]
    fn inputs(&self, _: &ConnectFour, state: &State, each: &mut impl FnMut(usize)) {
        let sets = [state.discs[0], state.discs[1], state.threats[0], state.threats[1]];
        for (kind, cells) in sets.into_iter().enumerate() {
            for place in ones(cells) {
                each((4 * state.mover().index() + kind) * CELLS + number(place));
            }
        }
    }

    #[inline(always)]
    fn traits(&self, game: &ConnectFour, state: &State, column: Column) -> impl IntoIterator<Item = usize> {
        let (disc, new) = effect(state, column);
        let (rows, any) = (own_rows(game, state), |cells: u64| usize::from(cells != 0));
        let made = any(new & rows)
            + 2 * any(new & !rows)
            + 4 * any(new & (state.playable() | disc << 1))
            + 8 * any(new & new.wrapping_sub(1))
            + 16 * any(new & (state.threats[0] << 1 | state.threats[0] >> 1));
        let denied = completions(state.discs[1] | disc) & (state.empty ^ disc) & !state.threats[1];
        let above = any(state.threats[0] & disc << 1)
            + 2 * any(state.threats[0] & whole(column))
            + 4 * any(denied & rows)
            + 8 * any(denied & !rows);
        let first = state.mover().index() * (CELLS + 32 + 16);
        [first + number(disc.trailing_zeros() as usize), first + CELLS + made, first + CELLS + 32 + above]
    }

    #[inline(always)]
    fn proven(&mut self, _: &ConnectFour, state: &State) -> Option<Score> {
        if state.playable() & state.threats[0] != 0 {
            Some(Score::win(0, 1))
        } else {
            (safe(state) == 0).then(|| -Score::win(0, 2))
        }
    }

    #[inline(always)]
    fn score_bounds(&mut self, game: &ConnectFour, state: &State) -> (Score, Score) {
        if let Some(score) = self.proven(game, state) {
            return (score, score);
        }
        let soonest = |plies: usize| {
            if plies <= state.empty.count_ones() as usize { Score::win(0, plies) } else { Score::ZERO }
        };
        let most = match prospect(game, state) {
            Prospect::Open => soonest(3),
            Prospect::Draw => Score::ZERO,
            Prospect::Loss(plies) => -Score::win(0, plies),
        };
        (-soonest(4), most)
    }

    #[inline(always)]
    fn plies_left(&self, _: &ConnectFour, state: &State) -> Option<usize> {
        Some(state.empty.count_ones() as usize)
    }

    #[inline(always)]
    fn forced(&mut self, _: &ConnectFour, state: &State) -> Option<Column> {
        let [wins, blocks] = state.threats.map(|threats| threats & state.playable());
        let cells = if wins == 0 { blocks } else { wins };
        (cells != 0).then(|| cells.trailing_zeros() as Column / 8)
    }

    #[inline(always)]
    fn candidates(&mut self, _: &ConnectFour, state: &State, out: &mut Vec<Column>) -> Coverage {
        let cells = safe(state) | state.playable() & state.threats[0];
        list(if cells == 0 { state.playable() } else { cells }, out);
        Coverage::Complete
    }

    #[inline(always)]
    fn priority(&self, game: &ConnectFour, state: &State, column: Column) -> i32 {
        let ((disc, new), rows) = (effect(state, column), own_rows(game, state));
        // A threat just above one of the opponent's is never reached.
        let (new, old, place) =
            (new & !(state.threats[1] << 1), state.threats[0], disc.trailing_zeros() % 64);
        let count = |cells: u64| cells.count_ones() as i32;
        NEW_THREAT * count(new)
            + TELLING_THREAT * count(new & rows)
            + FORCING_THREAT * count(new & (state.playable() | disc << 1))
            + STACKED_THREAT * count(new & (old << 1 | old >> 1 | new << 1))
            + WASTED_THREAT * count(old & disc << 1)
            + FOUR * i32::from(game.fours_through[place as usize])
            + HEIGHT * (place as i32 % 8)
            + OFF_CENTRE * (2 * i32::from(column) + 1 - game.columns as i32).abs()
            + OWN_ROW * count(disc & rows)
    }
}
