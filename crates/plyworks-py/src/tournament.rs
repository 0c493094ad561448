//! Matches and ladders, played here or handed out in batches.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use plyworks::{Clock, Error, parse_duration};
use plyworks_arena::{Batch, Entrant, Format, Openings, Plan, Progress, Tally, Usage, read_ladder};
use plyworks_files::check_outputs;
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::callbacks::{Caught, make_agent};
use crate::rules::shielded;
use crate::waiting::interruptible;
use crate::{from_json, raise, registry};

/// The arguments of `plyworks.match`.
#[derive(Deserialize)]
struct Terms {
    game: String,
    games: usize,
    sprt: Option<String>,
    seed: Option<u64>,
    openings: Option<String>,
    clock: Option<String>,
    move_time: Option<String>,
    nodes: Option<u64>,
    depth: Option<usize>,
    reschedule: bool,
}

impl Terms {
    fn plan(self, entrants: Vec<Entrant>) -> Result<Plan, Error> {
        let sprt = self.sprt.map(|sprt| sprt.parse()).transpose()?;
        let mut plan = Plan::new(&self.game, entrants, Format::Match { games: self.games, sprt });
        if let Some(name) = self.openings {
            plan.openings = Openings::read(&name, Path::new("."), &registry().open(&self.game)?)?;
            plan.sources.push(name.into());
        }
        let clock = self.clock.map(|clock| clock.parse::<Clock>()).transpose()?;
        plan.conditions.clock = clock.map(|clock| (clock.remaining, clock.increment));
        plan.conditions.move_time = self.move_time.as_deref().map(parse_duration).transpose()?;
        (plan.seed, plan.conditions.nodes, plan.conditions.depth) = (self.seed, self.nodes, self.depth);
        plan.reschedule = self.reschedule;
        Ok(plan)
    }
}

#[pyclass(frozen)]
pub struct Tournament {
    inner: Arc<Mutex<plyworks_arena::Tournament>>,
    caught: Caught,
}

impl Tournament {
    fn open(
        plan: impl FnOnce() -> Result<Plan, Error>,
        database: Option<PathBuf>,
        caught: Caught,
    ) -> PyResult<Self> {
        let tournament =
            shielded(|| plyworks_arena::Tournament::open(&registry(), plan()?, database.as_deref()))?;
        Ok(Self { inner: Arc::new(tournament.into()), caught })
    }

    fn with<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut plyworks_arena::Tournament, plyworks::Signal) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let inner = self.inner.clone();
        self.caught.or(interruptible(py, move |signal| {
            work(&mut inner.lock().unwrap_or_else(PoisonError::into_inner), signal)
        }))
    }
}

#[pymethods]
impl Tournament {
    /// Each player is a spec, or a name with the factory of an agent in Python.
    #[staticmethod]
    fn of_match(
        terms: &str,
        players: Vec<(String, Option<Py<PyAny>>)>,
        database: Option<PathBuf>,
    ) -> PyResult<Self> {
        let caught = Caught::default();
        let entrants = players.into_iter().map(|(name, factory)| match factory {
            Some(factory) => Entrant::made(&name, make_agent(factory, caught.clone())),
            None => Entrant::agent(&name),
        });
        let (terms, entrants) = (from_json::<Terms>(terms)?, entrants.collect());
        Self::open(|| terms.plan(entrants), database, caught)
    }

    #[staticmethod]
    fn of_ladder(
        file: PathBuf,
        database: PathBuf,
        seed: Option<u64>,
        sandbox: bool,
        reschedule: bool,
    ) -> PyResult<Self> {
        let plan = || {
            read_ladder(&file, &registry()).map(|mut plan| {
                (plan.seed, plan.sandboxing.off, plan.reschedule) =
                    (seed.or(plan.seed), !sandbox, reschedule);
                plan
            })
        };
        Self::open(plan, Some(database), Caught::default())
    }

    /// Plays here, and gives each player's use of nodes and time.
    fn run(&self, py: Python<'_>, jobs: usize) -> PyResult<String> {
        self.with(py, move |tournament, signal| {
            let mut tally = Tally::new(tournament.plan().entrants.len());
            tournament.run(jobs, &signal, &mut |progress| {
                if let Progress::Game(game, _) = progress {
                    tally.add(game);
                }
            })?;
            let usage = tally.into_usage();
            let named = |(name, usage): (&str, &Usage)| {
                let mut object = usage.json();
                object["name"] = name.into();
                object
            };
            Ok(tournament.plan().names().into_iter().zip(&usage).map(named).collect::<Value>().to_string())
        })
    }

    /// The numbers of the games still to play, the seats at a table, and the game's spec.
    fn pending(&self, py: Python<'_>) -> PyResult<(Vec<usize>, usize, String)> {
        self.with(py, |tournament, _| {
            let game = &tournament.plan().game;
            Ok((tournament.pending(), registry().open(game)?.players(), game.clone()))
        })
    }

    fn batch(&self, py: Python<'_>, numbers: Vec<usize>) -> PyResult<String> {
        self.with(py, move |tournament, _| Ok(json!(tournament.batch(&numbers)?).to_string()))
    }

    /// Stores played games, and tells whether a test has been decided.
    fn accept(&self, py: Python<'_>, games: Vec<(usize, String)>) -> PyResult<bool> {
        self.with(py, move |tournament, _| tournament.accept(&games).map(|()| tournament.is_decided()))
    }

    /// Lets other runs have the database, even while a traceback keeps this object.
    fn release(&self) {
        if let Ok(mut tournament) = self.inner.try_lock() {
            tournament.release();
        }
    }

    fn results(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |tournament, _| {
            let results = tournament.results()?;
            let games = results.numbers(&[])?.into_iter().map(|number| {
                let mut game = results.record(number)?.json();
                game["number"] = (number + 1).into();
                Ok(game)
            });
            let (mut object, standings) = (json!(results.duel()?), results.standings()?);
            (object["game"], object["seed"], object["games"]) =
                (results.game().into(), tournament.seed().into(), games.collect::<Result<Value, Error>>()?);
            (object["standings"], object["cross_table"]) = (json!(standings.rows), json!(standings.cross));
            object["rejected"] = json!(results.rejected());
            let caveats: Value = tournament
                .plan()
                .notes
                .iter()
                .cloned()
                .chain(tournament.change())
                .chain(standings.caveats())
                .collect();
            (object["distinct"], object["void"], object["caveats"]) =
                (standings.distinct.into(), standings.void.into(), caveats);
            Ok(object.to_string())
        })
    }
}

#[pyfunction]
pub fn play_batch(py: Python<'_>, batch: &str) -> PyResult<Vec<(usize, String)>> {
    let batch: Batch = from_json(batch)?;
    interruptible(py, move |signal| batch.play(&registry(), &signal))
}

#[pyfunction]
pub fn forget_builds(py: Python<'_>) {
    py.detach(Batch::forget_builds);
}

/// Refuses an output that is a database.
#[pyfunction]
pub fn check_output(path: PathBuf) -> PyResult<()> {
    let is_there = path.is_file();
    check_outputs(is_there.then_some(path), None::<PathBuf>).map_err(raise)
}
