//! Games written in Python. Their side of this is `Adapter` in the package's `_rules.py`.
//!
//! A game's methods cannot fail in Rust. So an exception in one unwinds the search, and [`shielded`] raises it again.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use plyworks::author::{Feature, Game, Heuristic, Kit, MAX_PLAYERS, Notation, Options, View};
use plyworks::{Entry, Error, LiveGame, Outcome, Picture, Player, Scene, Turn};
use plyworks_core::Spec;
use plyworks_files::printable;
use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::raise;

static REGISTERED: Mutex<Vec<(Entry, Arc<Rules>)>> = Mutex::new(Vec::new());
/// The exception that is unwinding.
static RAISED: Mutex<Option<PyErr>> = Mutex::new(None);

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work`, which may call a game written in Python.
pub fn shielded<T>(work: impl FnOnce() -> Result<T, Error>) -> PyResult<T> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result.map_err(raise),
        Err(panic) => Err(locked(&RAISED).take().unwrap_or_else(|| resume_unwind(panic))),
    }
}

/// The games that have been registered.
pub fn entries() -> Vec<Entry> {
    locked(&REGISTERED).iter().map(|&(entry, _)| entry).collect()
}

/// Adds a game, in place of an earlier one of that name that was also written in Python.
#[pyfunction]
pub fn register(name: String, players: usize, adapter: Py<PyAny>) -> PyResult<()> {
    if crate::compiled().entry(&name).is_ok() {
        return Err(PyValueError::new_err(format!("'{name}' is the name of a built-in game")));
    } else if !(2..=MAX_PLAYERS).contains(&players) {
        return Err(PyValueError::new_err(format!("players must be from 2 to {MAX_PLAYERS}, not {players}")));
    }
    let mut registered = locked(&REGISTERED);
    let earlier =
        registered.iter().position(|(entry, _)| entry.name == name).map(|place| registered.remove(place));
    let entry = earlier
        .as_ref()
        .map_or_else(|| Entry::new(name.leak(), "A game written in Python", open), |(entry, _)| *entry);
    registered.push((entry, Arc::new(Rules { adapter, players, spellings: Mutex::default() })));
    // Dropping the earlier rules may run Python, which may come back here.
    drop(registered);
    Ok(())
}

fn open(options: &Options) -> Result<LiveGame, Error> {
    const HEURISTICS: &[Heuristic] =
        &[Heuristic::new("estimate", "The game's own estimate", &[("estimate", 0.001)])];
    let name = Spec::new(&options.to_string()).name();
    let rules =
        locked(&REGISTERED).iter().find(|(entry, _)| entry.name == name).map(|(_, rules)| rules.clone());
    let game = PythonGame(rules.expect("no game is ever taken out"));
    let estimate = Feature::new(
        "estimate",
        "The game's estimate, in thousandths",
        |game: &PythonGame, state, player| {
            (game.ask::<f64>("estimate", (&state.0.node, player.seat())) * 1000.0).round() as i32
        },
    );
    Ok(Kit::new(game, vec![estimate], HEURISTICS)?.start(options))
}

struct Rules {
    adapter: Py<PyAny>,
    players: usize,
    /// The text of each move by its number, and the number of each text.
    spellings: Mutex<(Vec<String>, HashMap<String, usize>)>,
}

struct PythonGame(Arc<Rules>);

#[derive(Debug, FromPyObject)]
struct Position {
    #[pyo3(item(0))]
    node: Py<PyAny>,
    /// The `repr` of its state, by which positions are told apart.
    #[pyo3(item(1))]
    identity: String,
    /// The seat to move, or 0 at the end.
    #[pyo3(item(2))]
    seat: usize,
}

#[derive(Clone, Debug)]
struct State(Arc<Position>);

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.0.identity == other.0.identity
    }
}

impl Eq for State {}

impl PythonGame {
    fn try_ask<T>(&self, method: &str, arguments: impl for<'py> PyCallArgs<'py>) -> PyResult<T>
    where
        T: for<'py> FromPyObjectOwned<'py>,
    {
        let ask = |py: Python<'_>| {
            self.0.adapter.bind(py).call_method1(method, arguments)?.extract().map_err(Into::into)
        };
        // Python is ending, and has left this thread behind.
        Python::try_attach(ask).unwrap_or_else(|| Err(raise(Error::Failed("Python has ended".into()))))
    }

    fn ask<T>(&self, method: &str, arguments: impl for<'py> PyCallArgs<'py>) -> T
    where
        T: for<'py> FromPyObjectOwned<'py>,
    {
        self.try_ask(method, arguments).unwrap_or_else(|error| {
            let earlier = locked(&RAISED).replace(error);
            drop(earlier);
            resume_unwind(Box::new(()))
        })
    }

    fn lines(&self, state: &State) -> Vec<String> {
        self.ask::<String>("show", (&state.0.node,)).lines().map(printable).collect()
    }
}

impl Game for PythonGame {
    type State = State;
    type Move = usize;
    type Undo = State;

    fn players(&self) -> usize {
        self.0.players
    }

    fn start(&self) -> State {
        State(Arc::new(self.ask("start", ())))
    }

    fn turn(&self, state: &State) -> Turn {
        state.0.seat.checked_sub(1).map_or(Turn::Over, |index| Turn::Player(Player::new(index)))
    }

    #[inline(never)]
    fn moves(&self, state: &State, out: &mut Vec<usize>) {
        let moves: Vec<String> = self.ask("moves", (&state.0.node,));
        let (texts, numbers) = &mut *locked(&self.0.spellings);
        for text in moves {
            out.push(*numbers.entry(text).or_insert_with_key(|text| {
                texts.push(text.clone());
                texts.len() - 1
            }));
        }
    }

    #[inline(never)]
    fn play(&self, state: &mut State, mv: usize) -> State {
        let after = self.ask("play", (&state.0.node, self.move_text(mv)));
        std::mem::replace(state, State(Arc::new(after)))
    }

    fn undo(&self, state: &mut State, _: usize, before: State) {
        *state = before;
    }

    #[inline(never)]
    fn outcome(&self, state: &State, player: Player) -> Outcome {
        let scores: Vec<f32> = self.ask("scores", (&state.0.node,));
        let score = scores[player.index()];
        Outcome { rank: 1 + scores.iter().filter(|&&other| other > score).count() as u8, score }
    }

    #[inline(never)]
    fn key(&self, state: &State) -> u64 {
        xxh3_64(state.0.identity.as_bytes())
    }

    fn code(&self, mv: usize) -> u16 {
        mv as u16
    }
}

impl Notation for PythonGame {
    fn move_text(&self, mv: usize) -> String {
        locked(&self.0.spellings).0[mv].clone()
    }

    fn position_text(&self, state: &State) -> String {
        self.ask("spell", (&state.0.node,))
    }

    fn parse_position(&self, text: &str) -> Result<State, Error> {
        let position =
            self.try_ask("parse", (text,)).map_err(|error| Error::input(printable(&error.to_string())))?;
        Ok(State(Arc::new(position)))
    }
}

impl View for PythonGame {
    fn scene(&self, state: &State, _: Option<(&State, usize)>) -> Scene {
        let mut scene = Scene::default();
        self.lines(state).into_iter().enumerate().for_each(|(row, line)| _ = scene.label(0, row, line));
        scene
    }

    /// The same text, with each character in a place of its own.
    fn picture(&self, state: &State, _: Option<(&State, usize)>) -> Picture {
        const CHARACTER: (f32, f32) = (0.22, 0.44);
        let lines = self.lines(state);
        let place =
            |column: usize, row: usize| (0.5 + CHARACTER.0 * column as f32, 0.5 + CHARACTER.1 * row as f32);
        let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        let (right, bottom) = place(width.saturating_sub(1), lines.len().saturating_sub(1));
        let mut picture = Picture::new(right + 0.5, bottom + 0.5);
        picture.full_slab();
        for (row, line) in lines.iter().enumerate() {
            line.chars()
                .enumerate()
                .for_each(|(column, character)| picture.label(place(column, row), character, None));
        }
        picture
    }
}
