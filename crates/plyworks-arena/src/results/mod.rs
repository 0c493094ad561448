//! What a tournament's file says: its games, its standings and its season.

mod duel;
mod season;
mod standings;
mod summary;

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use plyworks::{Error, Outcome};
use rusqlite::OptionalExtension;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use duel::Duel;
pub(crate) use duel::Pairs;
pub use season::Award;
pub use standings::{Standing, Standings};
pub(crate) use summary::Summary;

use crate::store::Store;
use crate::{Format, Record};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Participant {
    pub name: String,
    pub id: String,
    /// The name of its kind of agent, if it has a spec.
    pub kind: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Header {
    pub title: String,
    pub game: String,
    pub format: Format,
    pub players: Vec<Participant>,
}

/// The results of a tournament, so far. Each call reads them afresh, so it can follow one that is running.
pub struct Results {
    store: Arc<Mutex<Store>>,
    header: Header,
}

fn damaged() -> Error {
    Error::Failed("the database of games is damaged".into())
}

fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|_| damaged())
}

impl Header {
    /// That of the tournament in `store`, if it has one yet.
    pub fn of(store: &Store) -> Result<Option<Self>, Error> {
        store.setting("tournament")?.as_deref().map(from_json).transpose()
    }
}

impl Results {
    /// Opens the database of a match or a ladder.
    pub fn open(database: &Path) -> Result<Self, Error> {
        let store = Store::open(database)?;
        let header =
            Header::of(&store)?.ok_or_else(|| Error::input("the database holds no tournament yet"))?;
        Ok(Self::new(Arc::new(store.into()), header))
    }

    pub(crate) fn new(store: Arc<Mutex<Store>>, header: Header) -> Self {
        Self { store, header }
    }

    fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What its pages call it.
    pub fn title(&self) -> &str {
        &self.header.title
    }

    /// The game's full spec.
    pub fn game(&self) -> &str {
        &self.header.game
    }

    /// The number of games in the schedule.
    pub fn scheduled(&self) -> Result<usize, Error> {
        self.store()
            .with(|connection| {
                connection.query_row("SELECT count(*) FROM fixtures", [], |row| row.get::<_, u32>(0))
            })
            .map(|count| count as usize)
    }

    /// The played games, in the schedule's order.
    pub(crate) fn played(&self) -> Result<Vec<Summary>, Error> {
        let query = "SELECT number, seats, outcomes, offender NOT NULL, record FROM fixtures JOIN games USING (key) ORDER BY number";
        let summary = |(number, seats, outcomes, forfeited, record): (u32, String, String, bool, String)| {
            let (entrants, outcomes): (Vec<usize>, Vec<(u8, f32)>) =
                (from_json(&seats)?, from_json(&outcomes)?);
            if entrants.len() != outcomes.len()
                || entrants.len() < 2
                || entrants.iter().any(|&place| place >= self.header.players.len())
            {
                return Err(damaged());
            }
            let outcomes = outcomes.into_iter().map(|(rank, score)| Outcome { rank, score }).collect();
            Ok(Summary::new(number as usize, entrants, outcomes, forfeited, &record))
        };
        self.store().with(|connection| {
            connection.prepare(query)?.query_map([], |row| row.try_into().map(summary))?.collect()
        })?
    }

    /// The games that count: all that were played, or those up to the pair that ended a test. How many more were
    /// under way by then depends on the machine.
    pub(crate) fn summaries(&self) -> Result<Vec<Summary>, Error> {
        let (mut summaries, mut pairs) = (self.played()?, Pairs::new(self.header.format));
        summaries.iter().for_each(|summary| pairs.add(summary));
        summaries.truncate(pairs.games_to_end().unwrap_or(usize::MAX));
        Ok(summaries)
    }

    /// The numbers of the games that count, from 0, in which all of `entrants` took part.
    pub fn numbers(&self, entrants: &[usize]) -> Result<Vec<usize>, Error> {
        let summaries = self
            .summaries()?
            .into_iter()
            .filter(|summary| entrants.iter().all(|place| summary.entrants.contains(place)));
        Ok(summaries.map(|summary| summary.number).collect())
    }

    /// The game with this number, under its players' present names.
    pub fn record(&self, number: usize) -> Result<Record, Error> {
        let query = "SELECT seats, record FROM fixtures JOIN games USING (key) WHERE number = ?";
        let row: Option<(String, String)> = self.store().with(|connection| {
            connection.prepare_cached(query)?.query_row([number as i64], |row| row.try_into()).optional()
        })?;
        let (seats, text) = row
            .ok_or_else(|| Error::input(format!("game {} has not been played", number.saturating_add(1))))?;
        let name = |place: usize| {
            self.header.players.get(place).map(|player| player.name.clone()).ok_or_else(damaged)
        };
        let seats = from_json::<Vec<usize>>(&seats)?.into_iter().map(name).collect::<Result<_, _>>()?;
        let mut record = Record::stored(&text)?;
        record.seats = seats;
        Ok(record)
    }
}
