//! Advice to the engine and the solver.

use plyworks::Player;
use plyworks::author::{Evaluator, Game, Layout, Score, Tactics};

use crate::rules::{HOUSES, Oware, SEEDS, State};

/// Fitted weights tell this many counts of seeds apart.
const COUNTS: usize = 16;

#[derive(Clone)]
pub struct Advice;

/// A house with its seeds.
#[inline(always)]
fn kind(state: &State, house: usize) -> usize {
    house * COUNTS + usize::from(state.houses[house]).min(COUNTS - 1)
}

/// The seeds that sowing `house` captures.
#[inline(always)]
fn gain(game: &Oware, state: &State, house: usize) -> i32 {
    let mut after = *state;
    game.play(&mut after, house);
    after.lead(state.mover) - state.lead(state.mover)
}

impl Evaluator<Oware> for Advice {
    #[inline(always)]
    fn score(&mut self, _: &Oware, state: &State, player: Player) -> Score {
        Score::estimate((state.lead(player) * Score::UNIT).into())
    }
}

impl Tactics<Oware> for Advice {
    /// A lead of four seeds makes the odds of winning about e to 1.
    const LAYOUT: Layout = Layout::new(2 * HOUSES * COUNTS, (HOUSES + 1) * COUNTS, 4 * Score::UNIT);

    #[inline(always)]
    fn inputs(&self, _: &Oware, state: &State, each: &mut impl FnMut(usize)) {
        (0..2 * HOUSES).for_each(|house| each(kind(state, house)));
    }

    #[inline(always)]
    fn traits(&self, game: &Oware, state: &State, house: usize) -> impl IntoIterator<Item = usize> {
        [kind(state, house), HOUSES * COUNTS + gain(game, state, house) as usize]
    }

    #[inline(always)]
    fn priority(&self, game: &Oware, state: &State, house: usize) -> i32 {
        500 * gain(game, state, house)
    }

    /// A player who has half of the seeds cannot lose.
    #[inline(always)]
    fn score_bounds(&mut self, _: &Oware, state: &State) -> (Score, Score) {
        let least = |player: Player| {
            if state.captured[player.index()] == SEEDS / 2 { Score::ZERO } else { -Score::INFINITY }
        };
        (least(state.mover), -least(state.mover.other()))
    }
}
