//! A match from its first player's side.

use std::collections::{HashMap, HashSet};

use plyworks::Error;
use serde::Serialize;

use super::{Results, Summary};
use crate::{Format, Interval, Sprt, SprtState};

/// A test is given up once this many pairs running have repeated earlier games.
const MOST_REPEATS: usize = 500;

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
    /// Its share of the points against each opponent. The games of one opening count as one sample, and a
    /// game that repeats an earlier one as none.
    pub score: Interval,
    /// That score as a lead in Elo, held to ±1,200.
    pub elo: Interval,
    /// The test, if there is one.
    pub sprt: Option<SprtState>,
}

/// Feeds a test its pairs of games in the schedule's order, whatever order they end in: quick games are more often
/// decisive, and would bias it. A pair with a game that has been counted already is left out.
pub(crate) struct Pairs {
    sprt: Option<Sprt>,
    /// The first player's points and the identity, of games whose turn has not come.
    waiting: HashMap<usize, (f64, u64)>,
    counted: HashSet<u64>,
    /// The games whose turn has come, and the pairs that have been left out since one was counted.
    games: usize,
    repeats: usize,
    counts: [u64; 5],
    state: Option<SprtState>,
}

impl Pairs {
    pub fn new(format: Format) -> Self {
        let sprt = if let Format::Match { sprt, .. } = format { sprt } else { None };
        let (waiting, counted, state) = (HashMap::new(), HashSet::new(), sprt.map(|sprt| sprt.state([0; 5])));
        Self { sprt, waiting, counted, games: 0, repeats: 0, counts: [0; 5], state }
    }

    pub fn add(&mut self, game: &Summary) {
        let (Some(sprt), [_, _]) = (self.sprt, &game.outcomes[..]) else { return };
        let seat = game.number % 2;
        self.waiting.insert(game.number, (game.points(seat, 1 - seat), game.identity));
        while self.games_to_end().is_none()
            && let [Some(&one), Some(&other)] = [0, 1].map(|game| self.waiting.get(&(self.games + game)))
        {
            self.games += 2;
            if self.counted.contains(&one.1) || self.counted.contains(&other.1) {
                self.repeats += 1;
            } else {
                self.counted.extend([one.1, other.1]);
                self.counts[(2.0 * (one.0 + other.0)) as usize] += 1;
                (self.repeats, self.state) = (0, Some(sprt.state(self.counts)));
            }
        }
    }

    pub fn state(&self) -> Option<SprtState> {
        self.state
    }

    /// The games after which the test was decided or given up.
    pub fn games_to_end(&self) -> Option<usize> {
        (self.state?.passed.is_some() || self.repeats >= MOST_REPEATS).then_some(self.games)
    }
}

impl Results {
    /// The games of the first entrant, from its side.
    pub fn duel(&self) -> Result<Duel, Error> {
        let (mut counts, mut pairs) = ([0; 3], Pairs::new(self.header.format));
        let (mut seen, mut distinct) = (HashSet::new(), Vec::new());
        for game in self.summaries()? {
            pairs.add(&game);
            let seats = game.entrants.len();
            let Some(seat) = (0..seats).find(|&seat| game.entrants[seat] == 0 && game.counts_for(seat))
            else {
                continue;
            };
            counts[game.verdict(seat)] += 1;
            if seen.insert(game.identity) {
                let points: f64 =
                    (0..seats).filter(|&other| other != seat).map(|other| game.points(seat, other)).sum();
                distinct.push(Game {
                    opening: game.number / seats,
                    seat,
                    score: points / (seats - 1) as f64,
                });
            }
        }
        let (score, [wins, draws, losses]) = (score(&distinct), counts);
        Ok(Duel { wins, draws, losses, score, elo: score.elo(), sprt: pairs.state() })
    }
}

struct Game {
    opening: usize,
    seat: usize,
    score: f64,
}

/// Every seat weighs alike, however few distinct `games` it has. Otherwise, dropping the repeats from one seat would
/// measure the other seat and not the player.
fn score(games: &[Game]) -> Interval {
    let mut by_seat = HashMap::<usize, f64>::new();
    games.iter().for_each(|game| *by_seat.entry(game.seat).or_default() += 1.0);
    let most = by_seat.values().copied().fold(0.0, f64::max);
    let sample = |games: &[Game]| {
        let weighted = games.iter().map(|game| (most / by_seat[&game.seat], game.score));
        let (weight, points) =
            weighted.fold((0.0, 0.0), |sum, (weight, score)| (sum.0 + weight, sum.1 + weight * score));
        (weight, points / weight)
    };
    Interval::weighted_score(&games.chunk_by(|a, b| a.opening == b.opening).map(sample).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seat_with_one_distinct_game_is_half_of_the_score_and_keeps_it_open() {
        let losses = (0..50).map(|opening| Game { opening, seat: 1, score: 0.0 });
        let found =
            score(&[Game { opening: 0, seat: 0, score: 1.0 }].into_iter().chain(losses).collect::<Vec<_>>());
        assert!(found.value == 0.5 && found.low < 0.2 && found.high > 0.8, "{found:?}");
    }
}
