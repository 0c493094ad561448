//! The search for a win by continuous fours. Every reply is forced, so it sees far deeper than the engine's own.

use std::collections::HashSet;

use plyworks_core::{Evaluator, Game, Score, Turn};

use super::board::Point;
use super::patterns::Patterns;
use super::rules::{Gomoku, State};
use super::shapes::Threat;

const MOST_FOURS: usize = 40;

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
                threats == 0 || self.patterns.prospect(attacker.other(), point).threat == Threat::Five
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
        let attacker = self.state.mover();
        self.play(four);
        self.line.push(four);
        let block = self.patterns.points(attacker, Threat::Five).iter().next().filter(|&block| {
            self.patterns.count(attacker, Threat::Five) == 1
                && self.patterns.is_legal(self.game, &self.state, attacker.other(), block)
        });
        let won = match block {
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
