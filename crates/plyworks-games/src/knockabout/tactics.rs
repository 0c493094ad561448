//! Knockabout's advice to the engine. Scores are in dice.

use plyworks_core::{Evaluator, Player, Score, Tactics, Tuning};

use super::board::GUTTER_RING;
use super::rules::{Die, Knockabout, Move, State};
use crate::bits::cells;

/// The worth of a die in each ring of the field, in thousandths. Near the edge it is easily knocked off.
const RINGS: [i32; GUTTER_RING as usize + 1] = [1060, 1055, 1035, 1000, 945, 865, 0];
/// The worth of half a pip on a die in the field, which can reach that much further.
const HALF_PIP: i32 = 18;
const TEMPO: i32 = 60;
/// Estimates are held within this, and a win counts a little more: a lead of four dice is as good as won.
const LARGEST: i32 = 5000;

#[derive(Clone)]
pub(super) struct Advice;

/// A die that awaits its roll counts with its mean face.
#[inline(always)]
fn worth(game: &Knockabout, cell: usize, die: Die) -> i32 {
    let half_pips = if die.face() == 0 { die.sides() + 1 } else { 2 * die.face() };
    if game.board.in_gutter(cell) {
        0
    } else {
        RINGS[game.board.rings[cell] as usize] + HALF_PIP * i32::from(half_pips)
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
        let army = |player| state.dice(player).map(|(cell, die)| worth(game, cell, die)).sum::<i32>();
        let tempo = if state.mover == player { TEMPO } else { -TEMPO };
        Score::estimate((army(player) - army(player.other()) + tempo).clamp(-LARGEST, LARGEST).into())
    }

    fn bound(&self, _: &Knockabout) -> Score {
        Score::estimate(LARGEST.into()) + Score::UNIT
    }
}

impl Tactics<Knockabout> for Advice {
    const TUNING: Tuning = {
        let mut tuning = Tuning::CAUTIOUS;
        (tuning.grain, tuning.futility, tuning.reduce_after, tuning.skip_after) =
            (250, Some(250), Some(4), Some(8));
        (tuning.quiescence_plies, tuning.sampled_depth) = (4, 3);
        tuning
    };

    #[inline(always)]
    fn noisy(&mut self, game: &Knockabout, state: &State, out: &mut Vec<Move>) {
        // Only a die that reaches the gutter over an opposing one can knock it out, and few do.
        let (occupied, opposing) =
            (state.army(Player::FIRST) | state.army(Player::SECOND), state.army(state.mover.other()));
        let occupied = occupied & !game.board.gutter;
        for cell in cells(state.army(state.mover) & !game.board.gutter) {
            let face = state.die(cell).map_or(0, Die::face);
            for (direction, &ray) in game.board.rays(cell).iter().enumerate() {
                let mv = Move::Slide { cell: cell as u8, direction: direction as u8 };
                if ray & opposing != 0
                    && (ray & !occupied).count_ones() <= face.into()
                    && effect(game, state, mv).1
                {
                    out.push(mv);
                }
            }
        }
    }

    #[inline(always)]
    fn priority(&self, game: &Knockabout, state: &State, mv: Move) -> i32 {
        let (gain, knocks_out) = effect(game, state, mv);
        5 * gain + i32::from(knocks_out) * Tuning::URGENT
    }
}

#[cfg(test)]
mod tests {
    use plyworks_core::{Game, Rng, Turn};

    use super::*;

    #[test]
    fn the_noisy_moves_are_all_the_knock_outs() {
        let (game, mut rng, mut found) = (Knockabout::new(), Rng::new(1), 0);
        for _ in 0..200 {
            let mut state = game.start();
            while game.turn(&state) != Turn::Over {
                let (mut all, mut noisy) = (Vec::new(), Vec::new());
                let mv = game.random_move(&state, &mut rng, &mut all);
                if game.turn(&state) != Turn::Chance {
                    all.retain(|&mv| effect(&game, &state, mv).1);
                    Advice.noisy(&game, &state, &mut noisy);
                    assert_eq!(noisy, all);
                    found += all.len();
                }
                game.play(&mut state, mv);
            }
        }
        assert!(found > 1000);
    }
}
