//! Who plays whom, and from which seat. All games of a round share their opening and their dice.

use std::str::FromStr;

use plyworks::Error;
use plyworks_core::{parse_count, quote};
use serde::{Deserialize, Serialize};

use crate::Sprt;

const MOST_GAMES: usize = 2_000_000;
const MOST_ENTRANTS: usize = 1000;

/// The kind of a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// The same players, who move on one seat after each game. The last of them fills any empty seats.
    Match {
        /// The number of games; with a test, the most.
        games: usize,
        /// A test that may end it early.
        sprt: Option<Sprt>,
    },
    /// A round-robin, in which each table is played from every seat.
    Ladder {
        /// How often everyone meets.
        rounds: usize,
        /// What decides the order.
        ranking: Ranking,
    },
}

/// What orders the standings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ranking {
    /// The average score, and then the rating.
    Score,
    /// The rating, and then the average score.
    Rating,
}

/// One of several equal parts of a schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

/// Reads `2/8`, counting from 1.
impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (index, count) = text
            .split_once('/')
            .ok_or_else(|| Error::input(format!("write a shard as 2/8, not {}", quote(text))))?;
        let count = parse_count("the number of shards", count, 1..=MOST_GAMES as u64)?;
        Ok(Self { index: parse_count("the shard", index, 1..=count)? as usize - 1, count: count as usize })
    }
}

impl Shard {
    /// The games of one table stay together, so that a difference between machines falls on all its players.
    pub(crate) fn holds(self, number: usize, seats: usize) -> bool {
        number / seats % self.count == self.index
    }
}

/// One game of a schedule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fixture {
    pub round: usize,
    /// The entrant in each seat.
    pub seats: Vec<usize>,
}

impl Format {
    pub(crate) fn fixtures(self, entrants: usize, seats: usize) -> Result<Vec<Fixture>, Error> {
        let refuse = |cause: String| Err(Error::input(cause));
        let (tables, games) = match self {
            Self::Match { .. } if !(2..=seats).contains(&entrants) => {
                return refuse(format!(
                    "a match of this game takes from 2 to {seats} agents, not {entrants}"
                ));
            }
            Self::Match { sprt: Some(_), .. } if seats != 2 => {
                return refuse("an SPRT needs a game for two".into());
            }
            Self::Match { games, .. } => {
                (vec![(0..seats).map(|seat| seat.min(entrants - 1)).collect()], games)
            }
            Self::Ladder { .. } if !(seats..=MOST_ENTRANTS).contains(&entrants) => {
                return refuse(format!(
                    "a ladder of this game takes from {seats} to {MOST_ENTRANTS} players, not {entrants}"
                ));
            }
            Self::Ladder { rounds, .. } => {
                let tables = tables(entrants, seats);
                let games = rounds.saturating_mul(tables.len() * seats);
                (tables, games)
            }
        };
        if !(1..=MOST_GAMES).contains(&games) {
            return refuse(format!("the number of games must be from 1 to {MOST_GAMES}, not {games}"));
        }
        let fixture = |number: usize| {
            let mut table = tables[number / seats % tables.len()].clone();
            table.rotate_right(number % seats);
            Fixture { round: number / seats / tables.len(), seats: table }
        };
        Ok((0..games).map(fixture).collect())
    }
}

/// Every choice of `seats` entrants. If those are more than the entrants squared, then instead those that are evenly
/// spaced round a circle, which still brings every two together and gives everyone as many games.
fn tables(entrants: usize, seats: usize) -> Vec<Vec<usize>> {
    let count = (0..seats).fold(1, |count, taken| count * (entrants - taken) as u64 / (taken as u64 + 1));
    if count <= (entrants * entrants) as u64 {
        let longer = |table: Vec<usize>| {
            (table.last().map_or(0, |last| last + 1)..entrants)
                .map(move |next| [&table[..], &[next]].concat())
        };
        return (0..seats).fold(vec![Vec::new()], |tables, _| tables.into_iter().flat_map(longer).collect());
    }
    let table = |first: usize, step: usize| {
        let mut table = vec![first];
        while table.len() < seats {
            let onward = (table[table.len() - 1] + step..).map(|place| place % entrants);
            table.extend(onward.take(entrants).find(|next| !table.contains(next)));
        }
        table
    };
    (1..=entrants / 2).flat_map(|step| (0..entrants).map(move |first| table(first, step))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everyone_meets_and_has_each_seat_equally_often() {
        for (entrants, seats) in [(2, 2), (9, 2), (3, 3), (7, 3), (12, 3), (30, 4), (12, 6)] {
            let fixtures =
                Format::Ladder { rounds: 2, ranking: Ranking::Score }.fixtures(entrants, seats).unwrap();
            for (entrant, other) in (0..entrants * entrants).map(|pair| (pair / entrants, pair % entrants)) {
                assert!(
                    fixtures.iter().any(|game| game.seats.contains(&entrant) && game.seats.contains(&other))
                );
                assert_eq!(
                    fixtures.iter().filter(|game| game.seats[other % seats] == entrant).count() * entrants,
                    fixtures.len()
                );
                assert!(
                    fixtures.iter().all(|game| game
                        .seats
                        .iter()
                        .filter(|&&seated| seated == entrant)
                        .count()
                        <= 1)
                );
            }
        }
    }
}
