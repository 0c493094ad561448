//! The wins by continuous fours that the engine asks for: the shortest at its root, and a quick one at its leaves.

use fearless_simd::Simd;
use plyworks_core::{Evaluator, Game, Score, Turn};
use plyworks_search::{vectorized, with_simd};

use super::board::Point;
use super::patterns::Patterns;
use super::rules::{Gomoku, State};
use super::solver::shortest_chain;
use super::threats::Threat;

/// The most fours that a quick search tries.
const QUICK_FOURS: i32 = 24;

/// The shortest win by fours for the mover, with its line up to the last four.
pub(super) fn shortest_win(
    patterns: &mut Patterns,
    game: &Gomoku,
    state: &State,
    proceed: &mut dyn FnMut() -> bool,
) -> Option<(Score, Vec<Point>)> {
    // The last four is answered, and then comes the five.
    shortest_chain(patterns, game, state, proceed).map(|line| (Score::win(0, line.len() + 2), line))
}

/// The plies to a win by fours for the mover, who has no four to make good or to block. It tries only strong fours,
/// each in line with the one before, and so costs little.
#[inline(always)]
pub(super) fn quick_win(
    patterns: &mut Patterns,
    game: &Gomoku,
    state: &State,
    proceed: &mut impl FnMut() -> bool,
) -> Option<usize> {
    if patterns.count(state.mover(), Threat::StrongFour) == 0 {
        return None;
    }
    let mut left = QUICK_FOURS;
    let mut proceed = || {
        left -= 1;
        left >= 0 && proceed()
    };
    with_simd!(simd => chain(simd, patterns, game, &mut state.clone(), None, &mut proceed))
}

#[inline(always)]
fn chain<S: Simd>(
    simd: S,
    patterns: &mut Patterns,
    game: &Gomoku,
    state: &mut State,
    last: Option<Point>,
    proceed: &mut impl FnMut() -> bool,
) -> Option<usize> {
    vectorized!(simd, {
        let (attacker, defender) = (state.mover(), state.mover().other());
        let mut fours = *patterns.points(attacker, Threat::StrongFour);
        if patterns.count(defender, Threat::Five) > 0 {
            let any = fours
                .or(patterns.points(attacker, Threat::Four))
                .or(patterns.points(attacker, Threat::Winning));
            fours = any.and(patterns.points(defender, Threat::Five));
        } else if patterns.find(game, state, attacker, Threat::Winning).is_some() {
            return Some(3);
        }
        let free = patterns.count(defender, Threat::Five) == 0;
        for four in fours.iter() {
            if (free && last.is_some_and(|last| !last.is_in_line(four)))
                || !patterns.is_legal(game, state, attacker, four)
            {
                continue;
            } else if !proceed() {
                break;
            }
            game.play(state, four);
            patterns.push(game, state, four, &());
            let mut plies = Some(3);
            if let Some(block) = patterns.only_block(game, state) {
                game.play(state, block);
                patterns.push(game, state, block, &());
                let open = patterns.count(defender, Threat::Five) < 2 && game.turn(state) != Turn::Over;
                plies = if open { chain(simd, patterns, game, state, Some(four), proceed) } else { None }
                    .map(|plies| plies + 2);
                patterns.pop(game, state, block, &());
                game.undo(state, block, ());
            }
            patterns.pop(game, state, four, &());
            game.undo(state, four, ());
            if plies.is_some() {
                return plies;
            }
        }
        None
    })
}

impl Patterns {
    /// The point at which the mover can stop the opponent's four, unless nothing does.
    #[inline(always)]
    fn only_block(&self, game: &Gomoku, state: &State) -> Option<Point> {
        let attacker = state.mover().other();
        let block = self.points(attacker, Threat::Five).iter().next()?;
        (self.count(attacker, Threat::Five) == 1 && self.is_legal(game, state, state.mover(), block))
            .then_some(block)
    }
}
