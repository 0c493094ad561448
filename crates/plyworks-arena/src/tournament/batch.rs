//! Scheduled games as a job, to be played elsewhere.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use plyworks::{Error, LiveGame, Registry, Signal};
use serde::{Deserialize, Serialize};

use super::Plan;
use super::venue::{Game, Venue};
use crate::entrant::Ready;
use crate::outside::Sandbox;
use crate::{Conditions, Entrant, Sandboxing};

/// The latest build of a submission, with all that it depends on.
type Build = Option<(String, Arc<Ready>)>;

/// By folder, so that a worker builds each submission once and not for every batch.
static BUILDS: Mutex<BTreeMap<PathBuf, Arc<Mutex<Build>>>> = Mutex::new(BTreeMap::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Some games of a tournament with all that is needed to play them, but the programs and files that its entrants
/// name. It can be played anywhere and any number of times.
#[derive(Clone, Serialize, Deserialize)]
pub struct Batch {
    version: String,
    game: String,
    /// Each entrant that plays, with its fingerprint.
    entrants: Vec<(Entrant, String)>,
    conditions: Conditions,
    sandboxing: Sandboxing,
    seed: u64,
    games: Vec<Game>,
}

impl Batch {
    pub(super) fn new(plan: &Plan, seed: u64, mut games: Vec<Game>) -> Result<Self, Error> {
        let places: Vec<usize> = games
            .iter()
            .flat_map(|game| game.fixture.seats.clone())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect();
        for seat in games.iter_mut().flat_map(|game| &mut game.fixture.seats) {
            *seat = places.partition_point(|place| place < seat);
        }
        let entrants = places
            .iter()
            .map(|&place| &plan.entrants[place])
            .map(|entrant| (entrant.clone(), entrant.fingerprint().to_string()));
        let Plan { game, conditions, sandboxing, .. } = plan.clone();
        let batch = Self {
            version: env!("CARGO_PKG_VERSION").into(),
            game,
            entrants: entrants.collect(),
            conditions,
            sandboxing,
            seed,
            games,
        };
        serde_json::to_string(&batch).map_err(|_| {
            Error::input("only specs and submissions can play elsewhere, not agents made in this process")
        })?;
        Ok(batch)
    }

    /// Plays the games one by one, and gives them for [`Tournament::accept`](crate::Tournament::accept).
    pub fn play(&self, registry: &Registry, signal: &Signal) -> Result<Vec<(usize, String)>, Error> {
        if self.version != env!("CARGO_PKG_VERSION") {
            return Err(Error::Failed(format!(
                "the job is from Plyworks {}, but this is {}",
                self.version,
                env!("CARGO_PKG_VERSION")
            )));
        } else if let Some((entrant, _)) =
            self.entrants.iter().find(|(entrant, print)| entrant.fingerprint().to_string() != *print)
        {
            return Err(Error::Failed(format!(
                "the files of {} are missing or different on this worker",
                entrant.name
            )));
        }
        let (start, entrants): (_, Vec<Entrant>) =
            (registry.open(&self.game)?, self.entrants.iter().map(|(entrant, _)| entrant.clone()).collect());
        let ready = (0..entrants.len()).map(|place| Ok((place, self.ready(place, &start, signal)?)));
        let venue = Venue {
            ready: ready.collect::<Result<_, Error>>()?,
            terms: (&start, &entrants, &self.conditions, self.seed),
        };
        let unstopped = self.games.iter().take_while(|_| !signal.is_stopped());
        let played = unstopped.filter_map(|game| venue.play(game.clone(), signal).transpose());
        played.map(|finished| finished.map(|finished| (finished.number, finished.record.native()))).collect()
    }

    fn ready(&self, place: usize, start: &LiveGame, signal: &Signal) -> Result<Arc<Ready>, Error> {
        let (entrant, print) = &self.entrants[place];
        let prepare = |sandbox| entrant.ready(start, &sandbox, (&self.conditions, signal)).map(Arc::new);
        let Some(folder) = entrant.folder() else { return prepare(Sandbox::default()) };
        let terms = format!("{print} {} {} {:?}", self.game, self.conditions.memory, self.sandboxing);
        let slot = lock(&BUILDS).entry(folder.into()).or_default().clone();
        // Another thread that needs it waits here for this one's build.
        let mut build = lock(&slot);
        if let Some((_, ready)) = build.as_ref().filter(|(built_for, _)| *built_for == terms) {
            return Ok(ready.clone());
        }
        let ready = prepare(Sandbox::new(&self.sandboxing)?)?;
        // A build that was cut off says nothing about the submission.
        *build = (!signal.is_stopped()).then(|| (terms, ready.clone()));
        Ok(ready)
    }

    /// Removes the built submissions that [`play`](Self::play) keeps for later batches. The end of the process does too.
    pub fn forget_builds() {
        lock(&BUILDS).clear();
    }
}
