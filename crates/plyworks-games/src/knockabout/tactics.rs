//! Knockabout's advice to the engine. Scores are in dice.

use plyworks_core::{Coverage, Evaluator, Game, Layout, Player, Score, Tactics, Tuning};

use super::board::GUTTER_RING;
use super::layout;
use super::rules::{Die, Knockabout, Move, State};
use super::threats::{Aims, Field};

/// The worth of a die in each ring of the field, in thousandths. Near the edge it is easily knocked off.
const RINGS: [i32; GUTTER_RING as usize + 1] = [1060, 1055, 1035, 1000, 945, 865, 0];
/// The worth of half a pip on a die in the field, which can reach that much further.
const HALF_PIP: i32 = 18;
const TEMPO: i32 = 60;
/// Estimates are held within this, and a win counts a little more: a lead of four dice is as good as won.
const LARGEST: i32 = 5000;
/// Without fitted weights, the priority of each thousandth of a die that a move gains.
const PRIORITY_OF_GAIN: i32 = 5;

#[derive(Clone)]
pub(super) struct Advice {
    /// Of the last position whose moves were listed.
    aims: Aims,
}

impl Advice {
    pub const NEW: Self = Self { aims: Aims::NONE };
}

/// A die that awaits its roll counts with its mean face.
#[inline(always)]
fn worth(game: &Knockabout, cell: usize, die: Die) -> i32 {
    let half_pips = if die.face() == 0 { die.sides() + 1 } else { 2 * die.face() };
    if game.board.in_gutter(cell) {
        0
    } else {
        RINGS[game.board.ring(cell)] + HALF_PIP * i32::from(half_pips)
    }
}

/// What a slide gains the mover, and whether it knocks an opposing die into the gutter.
#[inline(always)]
fn effect(game: &Knockabout, state: &State, mv: Move) -> (i32, bool) {
    let (mut gain, mut knocks_out) = (0, false);
    if let Move::Slide { cell, direction } = mv {
        game.follow(
            state,
            cell,
            direction,
            #[inline(always)]
            |from, to| {
                if let Some(die) = state.die(from) {
                    let (change, own) =
                        (worth(game, to, die) - worth(game, from, die), die.owner() == state.mover);
                    gain += if own { change } else { -change };
                    knocks_out = !own && game.board.in_gutter(to) && !game.board.in_gutter(from);
                }
            },
        );
    }
    (gain, knocks_out)
}

impl Evaluator<Knockabout> for Advice {
    #[inline(always)]
    fn score(&mut self, game: &Knockabout, state: &State, player: Player) -> Score {
        let mut lead = if state.mover == player { TEMPO } else { -TEMPO };
        for (sign, player) in [(1, player), (-1, player.other())] {
            for (cell, die) in state.dice(player) {
                lead += sign * worth(game, cell, die);
            }
        }
        Score::estimate(lead.clamp(-LARGEST, LARGEST).into())
    }

    fn bound(&self, _: &Knockabout) -> Score {
        Score::estimate(LARGEST.into()) + Score::UNIT
    }
}

impl Tactics<Knockabout> for Advice {
    const TUNING: Tuning = {
        let mut tuning = Tuning::CAUTIOUS;
        tuning.grain = 250;
        tuning.futility = 190;
        tuning.razor = 600;
        tuning.reduce_after = 2;
        tuning.reduction = 60;
        tuning.lag_reduction = 55;
        tuning.skip_after = 5;
        tuning.skip_lag = 750;
        tuning.skip_lag_growth = 220;
        tuning.quiescence_plies = 4;
        tuning.sampled_depth = 120;
        tuning.face_spread = 600;
        tuning.history = 400;
        tuning.killer = 100;
        tuning
    };

    const LAYOUT: Layout = layout::LAYOUT;

    #[inline(always)]
    fn inputs(&self, game: &Knockabout, state: &State, each: &mut impl FnMut(usize)) {
        layout::inputs(game, state, each);
    }

    #[inline(always)]
    fn traits(&self, game: &Knockabout, state: &State, mv: Move) -> impl IntoIterator<Item = usize> {
        layout::traits(game, state, &self.aims, mv)
    }

    #[inline(always)]
    fn candidates(&mut self, game: &Knockabout, state: &State, out: &mut Vec<Move>) -> Coverage {
        self.aims = Aims::new(game, state);
        game.moves(state, out);
        Coverage::Complete
    }

    /// The knock-outs. They are too few for their order to be worth finding the aims.
    #[inline(always)]
    fn noisy(&mut self, game: &Knockabout, state: &State, out: &mut Vec<Move>) {
        self.aims = Aims::NONE;
        let field = Field::new(game, state);
        for cell in field.dice(state.mover.other()) {
            field.shots(state.mover, cell, |shot| {
                if shot.reaches() {
                    out.push(Move::Slide { cell: shot.from as u8, direction: shot.direction as u8 });
                }
            });
        }
    }

    /// A die in the gutter can only block a lane, whatever it shows.
    #[inline(always)]
    fn is_minor_roll(&self, game: &Knockabout, state: &State) -> bool {
        state.rolling.is_some_and(|cell| game.board.in_gutter(cell.into()))
    }

    #[inline(always)]
    fn priority(&self, game: &Knockabout, state: &State, mv: Move) -> i32 {
        let (gain, knocks_out) = effect(game, state, mv);
        PRIORITY_OF_GAIN * gain + i32::from(knocks_out) * Tuning::URGENT
    }
}

#[cfg(test)]
mod tests {
    use plyworks_core::{Rng, Turn};

    use super::*;

    #[test]
    fn the_noisy_moves_are_all_the_knock_outs() {
        let (game, mut rng, mut found) = (Knockabout::new(), Rng::new(1), 0);
        let mut advice = Advice::NEW;
        for _ in 0..200 {
            let mut state = game.start();
            while game.turn(&state) != Turn::Over {
                let (mut all, mut noisy) = (Vec::new(), Vec::new());
                let mv = game.random_move(&state, &mut rng, &mut all);
                if game.turn(&state) != Turn::Chance {
                    all.retain(|&mv| effect(&game, &state, mv).1);
                    advice.noisy(&game, &state, &mut noisy);
                    noisy.sort_by_key(|&mv| game.code(mv));
                    assert_eq!(noisy, all);
                    found += all.len();
                }
                game.play(&mut state, mv);
            }
        }
        assert!(found > 1000);
    }
}
