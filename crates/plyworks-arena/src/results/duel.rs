//! A match from its first player's side.

use std::collections::HashMap;

use plyworks::{Error, Outcome};
use serde::Serialize;

use super::{Results, points, verdict};
use crate::{Format, Interval, Sprt, SprtState};

/// How the first player of a match has done.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Duel {
    /// The games in which it alone came first.
    pub wins: usize,
    /// Those in which it shared first place.
    pub draws: usize,
    /// The rest.
    pub losses: usize,
    /// Its share of the points against each opponent. The games of one opening count as one sample.
    pub score: Interval,
    /// That score as a lead in Elo, held to ±1,200.
    pub elo: Interval,
    /// The test, if there is one.
    pub sprt: Option<SprtState>,
}

/// Feeds a test its pairs of games in the schedule's order, whatever order they end in: quick games are more often
/// decisive, and would bias it.
pub(crate) struct Pairs {
    sprt: Option<Sprt>,
    /// The first player's points in games whose turn has not come.
    waiting: HashMap<usize, f64>,
    counts: [u64; 5],
    state: Option<SprtState>,
}

impl Pairs {
    pub fn new(format: Format) -> Self {
        let sprt = if let Format::Match { sprt, .. } = format { sprt } else { None };
        Self { sprt, waiting: HashMap::new(), counts: [0; 5], state: sprt.map(|sprt| sprt.state([0; 5])) }
    }

    fn games(&self) -> usize {
        2 * self.counts.iter().sum::<u64>() as usize
    }

    pub fn add(&mut self, number: usize, outcomes: &[Outcome]) {
        let (Some(sprt), &[first, second]) = (self.sprt, outcomes) else { return };
        self.waiting.insert(
            number,
            if number.is_multiple_of(2) { points(first, second) } else { points(second, first) },
        );
        while self.games_to_decision().is_none()
            && let [Some(one), Some(other)] = [0, 1].map(|game| self.waiting.get(&(self.games() + game)))
        {
            self.counts[(2.0 * (one + other)) as usize] += 1;
            self.state = Some(sprt.state(self.counts));
        }
    }

    pub fn state(&self) -> Option<SprtState> {
        self.state
    }

    pub fn games_to_decision(&self) -> Option<usize> {
        self.state?.passed.map(|_| self.games())
    }
}

impl Results {
    /// The games of the first entrant, from its side.
    pub fn duel(&self) -> Result<Duel, Error> {
        let (mut counts, mut pairs, mut scores) = ([0; 3], Pairs::new(self.header.format), Vec::new());
        for game in self.summaries()? {
            let Some(seat) = game.entrants.iter().position(|&entrant| entrant == 0) else { continue };
            counts[verdict(&game.outcomes, seat)] += 1;
            pairs.add(game.number, &game.outcomes);
            // The half point against itself is taken off again.
            let all: f64 = game.outcomes.iter().map(|&other| points(game.outcomes[seat], other)).sum();
            scores.push((game.number / game.entrants.len(), (all - 0.5) / (game.entrants.len() - 1) as f64));
        }
        let mean =
            |games: &[(usize, f64)]| games.iter().map(|&(_, score)| score).sum::<f64>() / games.len() as f64;
        let score = Interval::score(&scores.chunk_by(|a, b| a.0 == b.0).map(mean).collect::<Vec<_>>());
        Ok(Duel {
            wins: counts[0],
            draws: counts[1],
            losses: counts[2],
            score,
            elo: score.elo(),
            sprt: pairs.state(),
        })
    }
}
