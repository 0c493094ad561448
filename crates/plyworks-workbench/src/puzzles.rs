//! Puzzles: positions in which one move, and no other, forces a win.

use std::ops::RangeInclusive;

use plyworks::{Dice, Error, Limits, LiveGame, Proven, Turn, derive_seed};
use serde_json::{Value, json};

use crate::Reviewer;
use crate::forced::Demonstration;

/// The nodes of each search, unless the request names a number.
pub(crate) const PUZZLE_NODES: u64 = 20_000;
/// The winner's moves from a puzzle to the end of the game.
const LENGTHS: RangeInclusive<usize> = 2..=10;
/// Every other move must be proven not to win. Where no margins count, it may instead leave at most this chance.
const SECOND_BEST: f64 = 0.6;
/// Self-play is between players who err, as those leave wins to find.
const PLAYER: &str = "engine:level=4";
/// Self-play gives up after so many games for each puzzle that is asked for.
const GAMES_FOR_EACH: usize = 40;

/// Looks for puzzles with searches of `nodes`.
pub(crate) struct Setter {
    pub reviewer: Reviewer,
    pub nodes: u64,
    pub seed: u64,
}

impl Setter {
    /// The solution of the position of `game` and the winner's moves in it, if it is a puzzle.
    fn solve(&mut self, game: &LiveGame) -> Result<Option<(Vec<String>, usize)>, Error> {
        // Where only one move comes into question, there is nothing to find.
        let (Turn::Player(winner), mut others) = (game.turn(), game.candidates()) else { return Ok(None) };
        if others.len() < 2 {
            return Ok(None);
        }
        let (nodes, dice) = ((self.nodes, self.nodes), Dice::new(self.seed));
        let mut demonstration = Demonstration { reviewer: &mut self.reviewer, winner, nodes, dice };
        let (mut end, mut solution, mut length) = (game.clone(), Vec::new(), 0);
        while length <= *LENGTHS.end()
            && let Some(mv) = demonstration.next(&end)?
        {
            length += usize::from(end.turn() == Turn::Player(winner));
            end.play(&mv)?;
            solution.push(mv);
        }
        if !demonstration.is_won(&end) || !LENGTHS.contains(&length) {
            return Ok(None);
        }
        // A second solution is likeliest among the candidates, so they come first.
        let rest: Vec<String> = game.legal().into_iter().filter(|mv| !others.contains(mv)).collect();
        others.extend(rest);
        let margins = game.catalogue().margins;
        for mv in others.iter().filter(|&mv| *mv != solution[0]) {
            let own = self.reviewer.assess(game, mv)?;
            let unlikely = !margins && own.chance.is_some_and(|chance| chance <= SECOND_BEST);
            let fails = own.proven.map_or(unlikely, |proven| proven != Proven::Win);
            if !fails || self.is_stopped() {
                return Ok(None);
            }
        }
        Ok(Some((solution, length)))
    }

    fn is_stopped(&self) -> bool {
        self.reviewer.limits.signal.is_stopped()
    }

    /// The first `most` puzzles on the way to the position of `whole`, and in that position.
    fn scan(&mut self, whole: &LiveGame, most: usize, found: &mut dyn FnMut(Value)) -> Result<(), Error> {
        let (moves, mut game) = (whole.history(), whole.clone());
        while game.undo() {}
        let (mut count, mut resume) = (0, 0);
        for ply in 0..=moves.len() {
            if count == most || self.is_stopped() {
                break;
            } else if ply >= resume
                && let Some((solution, length)) = self.solve(&game)?
            {
                // As long as the game follows the solution, it is the same puzzle.
                resume = ply + 1 + moves[ply..].iter().zip(&solution).take_while(|(a, b)| a == b).count();
                count += 1;
                found(json!({
                    "game": game.spec(),
                    "position": game.position(),
                    "start": game.setup(),
                    "moves": game.history(),
                    "seat": crate::json::turn_json(game.turn()),
                    "length": length,
                    "solution": solution,
                }));
            }
            moves.get(ply).map_or(Ok(()), |mv| game.play(mv))?;
        }
        Ok(())
    }

    /// The game of this `number` that two erring players make of `start`.
    fn self_play(&self, start: &LiveGame, number: usize) -> Result<LiveGame, Error> {
        let (seed, mut game) = (derive_seed(self.seed, number as u32), start.clone());
        let (mut agent, mut dice, mut limits) =
            (game.agent(PLAYER, seed)?, Dice::new(seed), Limits::default());
        limits.signal = self.reviewer.limits.signal.clone();
        while game.turn() != Turn::Over && !self.is_stopped() {
            match game.roll(&mut dice) {
                Some(roll) => game.play(&roll)?,
                None => game.play(&agent.choose(&game, &limits, &mut |_| {})?.best)?,
            }
        }
        Ok(game)
    }

    /// With a `count`, so many puzzles from self-play that starts at `game`; without, all those of `game` itself.
    pub fn set(
        mut self,
        game: &LiveGame,
        count: Option<usize>,
        progress: &mut dyn FnMut(Value),
    ) -> Result<Value, Error> {
        if game.players() != 2 || game.catalogue().given {
            return Err(Error::input("puzzles need a game for two players that can be won"));
        }
        let mut puzzles: Vec<Value> = Vec::new();
        let mut games = 0;
        while games < count.map_or(1, |count| count * GAMES_FOR_EACH)
            && count.is_none_or(|count| puzzles.len() < count)
            && !self.is_stopped()
        {
            let (played, most) = match count {
                Some(_) => (self.self_play(game, games)?, 1),
                None => (game.clone(), usize::MAX),
            };
            self.scan(&played, most, &mut |puzzle| {
                if puzzles.iter().all(|other| other["position"] != puzzle["position"]) {
                    progress(puzzle.clone());
                    puzzles.push(puzzle);
                }
            })?;
            games += 1;
        }
        Ok(json!({ "puzzles": puzzles, "games": games, "stopped": self.is_stopped() }))
    }
}
