//! The search for a win by continuous fours. Every reply is forced, so it sees far deeper than the engine's own.

use std::collections::HashSet;

use fearless_simd::Simd;
use plyworks_core::{Evaluator, Game, Score, Turn};
use plyworks_search::{vectorized, with_simd};

use super::board::Point;
use super::patterns::Patterns;
use super::rules::{Gomoku, State};
use super::threats::Threat;

const MOST_FOURS: usize = 40;
/// The most fours that a quick search tries.
const QUICK_FOURS: i32 = 24;

/// The shortest win by fours for the mover, with its line up to the last four.
pub(super) fn shortest_win(
    patterns: &mut Patterns,
    game: &Gomoku,
    state: &State,
    proceed: &mut dyn FnMut() -> bool,
) -> Option<(Score, Vec<Point>)> {
    let mut search = Fours {
        patterns,
        game,
        state: state.clone(),
        proceed,
        failed: HashSet::new(),
        line: Vec::new(),
        untried: Vec::new(),
        cut_short: false,
    };
    for fours in 1..=MOST_FOURS {
        search.cut_short = false;
        if search.wins(fours) {
            // The last four is answered, and then comes the five.
            return Some((Score::win(0, search.line.len() + 2), search.line));
        }
        if !search.cut_short || !(search.proceed)() {
            break;
        }
        search.failed.clear();
    }
    None
}

struct Fours<'a> {
    patterns: &'a mut Patterns,
    game: &'a Gomoku,
    state: State,
    proceed: &'a mut dyn FnMut() -> bool,
    /// The keys of positions that have failed in this pass. A collision could only hide a win, not make one up.
    failed: HashSet<u64>,
    line: Vec<Point>,
    /// The fours still to try at each position of the line.
    untried: Vec<Point>,
    /// Whether a line has ended only for want of depth.
    cut_short: bool,
}

impl Fours<'_> {
    fn play(&mut self, point: Point) {
        self.game.play(&mut self.state, point);
        self.patterns.push(self.game, &self.state, point, &());
    }

    fn take_back(&mut self, point: Point) {
        self.patterns.pop(self.game, &self.state, point, &());
        self.game.undo(&mut self.state, point, ());
    }

    /// Whether the mover, who has no five to make, wins with at most `fours`. If so, `line` holds the moves.
    fn wins(&mut self, fours: usize) -> bool {
        let (attacker, first) = (self.state.mover(), self.untried.len());
        let threats = self.patterns.count(attacker.other(), Threat::Five);
        if threats > 1
            || self.game.turn(&self.state) == Turn::Over
            || !self.failed.insert(self.game.key(&self.state))
        {
            return false;
        }
        for threat in [Threat::Four, Threat::StrongFour, Threat::Winning] {
            // A four of the defender's must be blocked by the very stone that makes the next one.
            let blocks = |&point: &Point| {
                threats == 0 || self.patterns.pattern(attacker.other(), point).reaches(Threat::Five)
            };
            self.untried.extend(self.patterns.points(attacker, threat).iter().filter(blocks));
        }
        self.cut_short |= fours == 1 && self.untried.len() > first;
        let mut won = false;
        while !won && self.untried.len() > first && (self.proceed)() {
            let four = self.untried.pop().expect("the list is longer than its start");
            won =
                self.patterns.is_legal(self.game, &self.state, attacker, four) && self.wins_with(four, fours);
        }
        self.untried.truncate(first);
        won
    }

    fn wins_with(&mut self, four: Point, fours: usize) -> bool {
        self.play(four);
        self.line.push(four);
        let won = match self.patterns.only_block(self.game, &self.state) {
            None => true,
            Some(_) if fours == 1 => false,
            Some(block) => {
                self.play(block);
                self.line.push(block);
                let won = self.wins(fours - 1);
                self.take_back(block);
                self.line.truncate(self.line.len() - usize::from(!won));
                won
            }
        };
        self.take_back(four);
        self.line.truncate(self.line.len() - usize::from(!won));
        won
    }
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
