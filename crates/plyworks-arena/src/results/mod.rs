//! What a tournament's file says: its games, its standings and its season.

mod anonymous;
mod duel;
mod season;
mod standings;
mod summary;

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use plyworks::{Error, Outcome};
use rusqlite::OptionalExtension;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use duel::Duel;
pub(crate) use duel::Pairs;
pub use season::Award;
pub(crate) use season::season_keys;
pub use standings::{Standing, Standings};
pub(crate) use summary::Summary;

use crate::class::Enrolment;
use crate::store::Store;
use crate::{Format, Opening, Record, Rejection};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Participant {
    pub name: String,
    pub id: String,
    /// The name of its kind of agent, if it has a spec.
    pub kind: Option<String>,
    #[serde(default)]
    pub enrolment: Option<Enrolment>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Header {
    pub title: String,
    pub game: String,
    pub format: Format,
    pub players: Vec<Participant>,
    #[serde(default)]
    pub rejected: Vec<Rejection>,
}

/// The results of a tournament, so far. Each call reads them afresh, so it can follow one that is running.
pub struct Results {
    store: Arc<Mutex<Store>>,
    header: Header,
    /// The moves of the openings that were drawn.
    openings: OnceLock<HashSet<Vec<String>>>,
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
        Self { store, header, openings: OnceLock::new() }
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

    /// The work that could not enter.
    pub fn rejected(&self) -> &[Rejection] {
        &self.header.rejected
    }

    pub(crate) fn enrolment(&self, entrant: usize) -> Option<&Enrolment> {
        self.header.players[entrant].enrolment.as_ref()
    }

    /// Whether it is anything but an agent that the teacher has listed.
    pub(crate) fn is_student(&self, entrant: usize) -> bool {
        let player = &self.header.players[entrant];
        player.enrolment.is_some() || player.kind.is_none()
    }

    pub(crate) fn key(&self, entrant: usize) -> &String {
        &self.header.players[entrant].id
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
        if record.opening == 0 {
            record.opening = self.drawn_opening(&record.moves);
        }
        Ok(record)
    }

    /// The length of the drawn opening that `moves` start with, which a record of version 1 does not state.
    fn drawn_opening(&self, moves: &[String]) -> usize {
        const LONGEST: usize = 64;
        let openings = self.openings.get_or_init(|| {
            let query = "SELECT value FROM settings WHERE name LIKE 'opening %'";
            let texts: Result<Vec<String>, _> = self
                .store()
                .with(|connection| connection.prepare(query)?.query_map([], |row| row.get(0))?.collect());
            texts
                .iter()
                .flatten()
                .flat_map(|text| from_json::<Opening>(text))
                .map(|opening| opening.moves)
                .collect()
        });
        (1..=moves.len().min(LONGEST)).find(|&length| openings.contains(&moves[..length])).unwrap_or(0)
    }
}
