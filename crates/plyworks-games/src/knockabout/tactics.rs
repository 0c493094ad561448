//! Knockabout's advice to the engine. Scores are in dice.

use plyworks_core::{Evaluator, Layout, Player, Score, Tactics, Tuning};

use super::board::GUTTER_RING;
use super::rules::{Die, Knockabout, LOSING_DICE, Move, State};
use crate::bits::cells;

/// The worth of a die in each ring of the field, in thousandths. Near the edge it is easily knocked off.
const RINGS: [i32; GUTTER_RING as usize + 1] = [1060, 1055, 1035, 1000, 945, 865, 0];
/// The worth of half a pip on a die in the field, which can reach that much further.
const HALF_PIP: i32 = 18;
const TEMPO: i32 = 60;
/// Estimates are held within this, and a win counts a little more: a lead of four dice is as good as won.
const LARGEST: i32 = 5000;

/// What fitted weights tell apart: dice by their sides and face, those by their ring, and counts of knock-outs.
const DIE_KINDS: usize = 3 * 9;
const DICE: usize = RINGS.len() * DIE_KINDS;
const THREATS: usize = 4;
const SIDE_INPUTS: usize = DICE + LOSING_DICE as usize * THREATS;
/// The number of each kind of trait.
const TRAITS: usize = 3 * RINGS.len() * RINGS.len();

#[inline(always)]
fn die_kind(die: Die) -> usize {
    usize::from(die.sides() / 2 - 2) * 9 + usize::from(die.face())
}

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

/// Gives `each` move by which `player` would knock an opposing die into the gutter.
#[inline(always)]
fn knock_outs(game: &Knockabout, state: &State, player: Player, mut each: impl FnMut(Move)) {
    let field = (state.army(Player::FIRST) | state.army(Player::SECOND)) & !game.board.gutter;
    let opposing = state.army(player.other()) & field;
    for cell in cells(state.army(player) & field) {
        let face = state.die(cell).map_or(0, Die::face);
        for (direction, &ray) in game.board.rays(cell).iter().enumerate() {
            // Only a die that reaches the gutter over an opposing one can knock it out, and few do.
            if ray & opposing != 0 && (ray & !field).count_ones() <= face.into() {
                let mut fell = false;
                game.follow(state, cell as u8, direction as u8, |from, to| {
                    fell = opposing >> from & 1 == 1 && game.board.in_gutter(to);
                });
                if fell {
                    each(Move::Slide { cell: cell as u8, direction: direction as u8 });
                }
            }
        }
    }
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
        (tuning.grain, tuning.futility, tuning.reduce_after, tuning.skip_after) = (250, 250, 2, 6);
        (tuning.quiescence_plies, tuning.sampled_depth, tuning.face_spread) = (4, 3, 300);
        (tuning.skip_lag, tuning.history, tuning.killer) = (600, 400, 250);
        tuning
    };

    const LAYOUT: Layout = {
        let mut layout = Layout::new(2 * SIDE_INPUTS, 3 * TRAITS, Score::UNIT);
        // A die learns from those in its ring, and from those with its face.
        layout.input_groups = |input| {
            let (side, index) = (1000 * (input / SIDE_INPUTS) as u32, (input % SIDE_INPUTS) as u32);
            let faces = DIE_KINDS as u32;
            if index < DICE as u32 {
                vec![side + index / faces, side + 100 + index % faces]
            } else {
                Vec::new()
            }
        };
        layout
    };

    /// For each player: each die's ring, sides and face; the dice lost; and the knock-outs on offer.
    #[inline(always)]
    fn inputs(&self, game: &Knockabout, state: &State, each: &mut impl FnMut(usize)) {
        for (side, player) in [(0, state.mover), (SIDE_INPUTS, state.mover.other())] {
            for (cell, die) in state.dice(player) {
                each(side + game.board.rings[cell] as usize * DIE_KINDS + die_kind(die));
            }
            let mut threats = 0;
            knock_outs(game, state, player, |_| threats += 1);
            each(
                side + DICE
                    + game.lost_dice(state, player).min(4) as usize * THREATS
                    + threats.min(THREATS - 1),
            );
        }
    }

    /// Where the die goes, where the last one hit goes, and what that one is.
    #[inline(always)]
    fn traits(&self, game: &Knockabout, state: &State, mv: Move) -> impl IntoIterator<Item = usize> {
        let Move::Slide { cell, direction } = mv else { return [0; 3] };
        let (mut first, mut last) = (None, (0, 0));
        let hit = game.follow(
            state,
            cell,
            direction,
            #[inline(always)]
            |from, to| {
                last = (from, to);
                first = first.or(Some(last));
            },
        );
        let trip = |(from, to): (usize, usize)| {
            game.board.rings[from] as usize * RINGS.len() + game.board.rings[to] as usize
        };
        let (target, kind) = state.die(last.0).map_or((0, 0), |die| {
            (if hit.is_none() { 0 } else { 1 + usize::from(die.owner() == state.mover) }, die_kind(die))
        });
        [
            3 * trip(first.unwrap_or(last)) + target,
            TRAITS + 3 * trip(last) + target,
            2 * TRAITS + 3 * kind + target,
        ]
    }

    #[inline(always)]
    fn noisy(&mut self, game: &Knockabout, state: &State, out: &mut Vec<Move>) {
        knock_outs(game, state, state.mover, |mv| out.push(mv));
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
