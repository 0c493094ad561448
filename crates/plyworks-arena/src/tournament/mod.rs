//! A match or a ladder: its schedule, what has been played of it, and the playing of the rest.

mod batch;
mod identity;
mod plan;
mod rehearsal;
mod venue;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use plyworks::{Error, LiveGame, Registry, Signal, derive_seed};
use plyworks_files::{Lock, folder_of, shown};
use xxhash_rust::xxh3::xxh3_128;

pub use batch::Batch;
pub(crate) use identity::Identities;
pub use plan::Plan;
pub(crate) use plan::unique;
pub use rehearsal::Rehearsal;
use venue::{Game, Venue};

use crate::outside::Sandbox;
use crate::results::{Header, Pairs, Participant, Summary};
use crate::schedule::Fixture;
use crate::store::{Key, Store};
use crate::{Opening, Record, Results, Search, Shard, SprtState, draw_seed};

/// The longest run is worked out for games of at most this many moves.
const LONG_GAME: u32 = 300;

/// A game that has just been played and saved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finished {
    /// Its place in the schedule, from 0.
    pub number: usize,
    /// The entrant in each seat, by their place in the plan.
    pub entrants: Vec<usize>,
    /// The game.
    pub record: Record,
    /// Its searches.
    pub searches: Vec<Search>,
}

/// What a running tournament tells.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// The submission of this name will lose every game, for this reason.
    Broken(&'a str, &'a str),
    /// A game is over, and the test, if there is one, stands so.
    Game(&'a Finished, Option<SprtState>),
}

/// A [`Plan`] under way.
pub struct Tournament {
    plan: Plan,
    seed: u64,
    start: LiveGame,
    sandbox: Sandbox,
    store: Arc<std::sync::Mutex<Store>>,
    /// Held from the opening to the end of a run.
    lock: Option<Lock>,
    header: Header,
    displaced: usize,
    fixtures: Vec<(Fixture, Key)>,
    played: Vec<bool>,
    pairs: Pairs,
    openings: HashMap<usize, Opening>,
}

impl Tournament {
    /// Checks the plan and draws up its schedule. Games that `database` already holds are not played again; without
    /// one, games are kept only as long as this value and its results. A database is refused if it holds another
    /// tournament, or if another value has opened it and not yet ended its [`run`](Self::run).
    pub fn open(registry: &Registry, mut plan: Plan, database: Option<&Path>) -> Result<Self, Error> {
        let start = registry.open(&plan.game)?;
        plan.game = start.spec().into();
        let fixtures = plan.fixtures(start.players())?;
        plan.check(&start)?;
        plan.sandboxing.hide.extend(database.map(|file| folder_of(file).into()));
        let sandbox = plan.sandbox()?;
        if let Some(database) = database
            && plan.inputs().iter().any(|input| same_file::is_same_file(input, database).unwrap_or(false))
        {
            return Err(Error::input(format!(
                "{} is not a database, but a file that this run reads",
                shown(database)
            )));
        }
        let store = Store::create(database)?;
        let lock = store.lock()?;
        let mut identities = Identities::of(&store)?;
        plan.notes.extend(identities.recognise(&mut plan.entrants));
        let stored_seed = store.setting("seed")?.and_then(|seed| seed.parse().ok());
        let mut displaced: HashSet<Key> = store.played()?.into_iter().collect();
        if let Some(other) = Header::of(&store)?.and_then(|stored| plan.differs_from(&stored, stored_seed))
            && !displaced.is_empty()
            && !plan.reschedule
        {
            return Err(Error::input(format!(
                "{} holds {other}; choose another database, or pass --reschedule to put this run in its place",
                store.name
            )));
        }
        let seed = plan.seed.or(stored_seed).map_or_else(draw_seed, Ok)?;
        let prints: Vec<u128> = plan.entrants.iter().map(|entrant| entrant.fingerprint()).collect();
        let terms = format!("{} {seed} {}", plan.game, plan.terms());
        let key = |fixture: &Fixture| {
            let opening =
                plan.listed_opening(fixture.round).map(|opening| (&opening.position, &opening.moves));
            let seats: Vec<String> =
                fixture.seats.iter().map(|&entrant| format!("{:x}", prints[entrant])).collect();
            xxh3_128(serde_json::json!([terms, fixture.round, opening, seats]).to_string().as_bytes())
                .to_le_bytes()
        };
        let fixtures: Vec<(Fixture, Key)> = fixtures
            .into_iter()
            .map(|fixture| (key(&fixture), fixture))
            .map(|(key, fixture)| (fixture, key))
            .collect();
        let participant = |entrant: &crate::Entrant| Participant {
            name: entrant.name.clone(),
            id: entrant.id.clone(),
            kind: entrant.kind(),
            enrolment: entrant.enrolment.clone(),
        };
        let header = Header {
            title: plan.title.clone(),
            game: plan.game.clone(),
            format: plan.format,
            players: plan.entrants.iter().map(participant).collect(),
            rejected: plan.rejected.clone(),
        };
        identities.save(&store)?;
        store.schedule(
            (&serde_json::json!(header).to_string(), seed),
            fixtures.iter().map(|(fixture, key)| (*key, &fixture.seats)),
        )?;
        fixtures.iter().for_each(|(_, key)| _ = displaced.remove(key));
        let (played, pairs) = (vec![false; fixtures.len()], Pairs::new(plan.format));
        let (store, displaced, openings) = (Arc::new(store.into()), displaced.len(), HashMap::new());
        let mut tournament = Self {
            plan,
            seed,
            start,
            sandbox,
            store,
            lock,
            header,
            displaced,
            fixtures,
            played,
            pairs,
            openings,
        };
        for summary in tournament.results()?.played()? {
            tournament.played[summary.number] = true;
            tournament.pairs.add(&summary);
        }
        Ok(tournament)
    }

    fn store(&self) -> std::sync::MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    /// The plan, with names made unique and the game's spec in full.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The seed: the plan's, or else the database's, or else a fresh one.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How submissions are confined, if there are any.
    pub fn sandbox(&self) -> Option<&'static str> {
        self.plan.entrants.iter().any(|entrant| entrant.is_submission()).then(|| self.sandbox.level())
    }

    /// The number of games in the schedule.
    pub fn games(&self) -> usize {
        self.fixtures.len()
    }

    /// What the user should be told if games of the database's last schedule are not in this one, because a player
    /// or a setting has changed. They count again if the change is undone.
    pub fn change(&self) -> Option<String> {
        let games = Some(self.displaced).filter(|&games| games > 0)?;
        Some(format!(
            "The schedule has changed: {games} played games no longer count. They stay in the database."
        ))
    }

    /// The numbers of the games that are still to be played here.
    pub fn pending(&self) -> Vec<usize> {
        let here = |number: usize| {
            self.plan.shard.is_none_or(|shard: Shard| shard.holds(number, self.start.players()))
        };
        (0..self.games())
            .filter(|&number| !self.played[number] && here(number) && !self.is_decided())
            .collect()
    }

    /// Whether a test has ended the match: by its verdict, or because the games do nothing but repeat.
    pub fn is_decided(&self) -> bool {
        self.pairs.games_to_end().is_some()
    }

    /// The longest that the pending games can take, `jobs` at a time, if none has over 300 moves. `None` with no
    /// limit on time.
    pub fn longest_run(&self, jobs: usize) -> Option<Duration> {
        let (conditions, players) = (&self.plan.conditions, self.start.players());
        let game = conditions.longest_game(players, LONG_GAME)? + conditions.start_time * players as u32;
        Some(game.saturating_mul(self.pending().len().div_ceil(jobs.max(1)) as u32))
    }

    /// A drawn opening is stored, so that a run resumed by a later release goes on with the same ones.
    fn opening(&mut self, round: usize) -> Result<Opening, Error> {
        if let Some(opening) = self.plan.listed_opening(round).or(self.openings.get(&round)) {
            return Ok(opening.clone());
        }
        let name = format!("opening {} {} {round}", self.plan.game, self.seed);
        let stored = self.store().setting(&name)?.and_then(|text| serde_json::from_str(&text).ok());
        let opening = match stored {
            Some(opening) => opening,
            None => {
                let opening =
                    Opening::draw(&self.start, derive_seed(derive_seed(self.seed, round as u32), 0))?;
                self.store().set(&name, &serde_json::json!(opening).to_string())?;
                opening
            }
        };
        self.openings = HashMap::from([(round, opening.clone())]);
        Ok(opening)
    }

    fn game(&mut self, number: usize) -> Result<Game, Error> {
        let fixture = self
            .fixtures
            .get(number)
            .ok_or_else(|| Error::input(format!("there is no game {number}")))?
            .0
            .clone();
        Ok(Game { number, opening: self.opening(fixture.round)?, fixture })
    }

    fn keep(&mut self, number: usize, record: &Record) -> Result<(), Error> {
        let (fixture, key) =
            self.fixtures.get(number).ok_or_else(|| Error::input(format!("there is no game {number}")))?;
        let text = record.native();
        self.store().save(*key, record, &text)?;
        if !std::mem::replace(&mut self.played[number], true) && self.pairs.state().is_some() {
            let (outcomes, forfeited) =
                (record.outcomes.clone().unwrap_or_default(), record.forfeit.is_some());
            self.pairs.add(&Summary::new(number, fixture.seats.clone(), outcomes, forfeited, &text));
        }
        Ok(())
    }

    /// Plays the pending games, `jobs` at a time, saving each as it ends. It returns early if `signal` stops it or a
    /// test is decided; games that are cut off are not kept.
    pub fn run(
        &mut self,
        jobs: usize,
        signal: &Signal,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<(), Error> {
        if !(1..=plan::MOST_JOBS).contains(&jobs) {
            return Err(Error::input(format!("jobs must be from 1 to {}, not {jobs}", plan::MOST_JOBS)));
        }
        let _lock = self.lock.take().map_or_else(|| self.store().lock(), |lock| Ok(Some(lock)))?;
        // A client has one connection.
        let jobs = if self.plan.entrants.iter().any(|entrant| entrant.is_client()) { 1 } else { jobs };
        let (pending, plan, start) = (self.pending(), self.plan.clone(), self.start.clone());
        let seated = pending.iter().flat_map(|&number| self.fixtures[number].0.seats.iter().copied());
        let venue = Venue::prepare(
            (&start, &plan.entrants, &plan.conditions, self.seed),
            &self.sandbox,
            seated,
            jobs,
            signal,
        )?;
        if signal.is_stopped() {
            return Ok(());
        }
        venue.broken().for_each(|(name, cause)| progress(Progress::Broken(name, cause)));
        let (tournament, mut pending) = (std::cell::RefCell::new(self), pending.into_iter());
        let mut next = || pending.next().map(|number| tournament.borrow_mut().game(number)).transpose();
        venue.play_all(jobs, signal, &mut next, &mut |finished| {
            let mut tournament = tournament.borrow_mut();
            tournament.keep(finished.number, &finished.record)?;
            progress(Progress::Game(&finished, tournament.pairs.state()));
            Ok(!tournament.is_decided())
        })
    }

    /// The games with these `numbers`, as a job that another process or machine can play.
    pub fn batch(&mut self, numbers: &[usize]) -> Result<Batch, Error> {
        let games = numbers.iter().map(|&number| self.game(number)).collect::<Result<_, _>>()?;
        Batch::new(&self.plan, self.seed, games)
    }

    /// Saves what [`Batch::play`] gave. A game that is already stored stays as it is.
    pub fn accept(&mut self, games: &[(usize, String)]) -> Result<(), Error> {
        games.iter().try_for_each(|(number, text)| self.keep(*number, &Record::stored(text)?))
    }

    /// Lets other runs have the database, as the end of a [`run`](Self::run) does. It is for those who play
    /// [batches](Self::batch) instead.
    pub fn release(&mut self) {
        self.lock = None;
    }

    /// The results, which follow the tournament as it goes on.
    pub fn results(&self) -> Result<Results, Error> {
        Ok(Results::new(self.store.clone(), self.header.clone()))
    }
}
