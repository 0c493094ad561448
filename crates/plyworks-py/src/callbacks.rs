//! Python functions as heuristics, and Python objects as agents.

use std::sync::{Arc, Mutex, PoisonError};

use plyworks::{Agent, Error, Estimate, Limits, LiveGame, Report, Signal};
use plyworks_arena::MakeAgent;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::game::Game;
use crate::waiting::MOVE;

/// The first exception of a callback, kept with its traceback while the Rust code between unwinds.
#[derive(Clone, Default)]
pub struct Caught(Arc<Mutex<Option<PyErr>>>);

impl Caught {
    pub fn call<T>(&self, work: impl FnOnce(Python<'_>) -> PyResult<T>) -> Result<T, Error> {
        let failed = || Error::Failed("a Python callback has failed".into());
        Python::try_attach(work).ok_or_else(failed)?.map_err(|error| {
            self.0.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
            failed()
        })
    }

    /// The exception if there was one, or else `result`.
    pub fn or<T>(&self, result: PyResult<T>) -> PyResult<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(result, Err)
    }
}

/// `function` gets the board's numbers and a seat. If it fails, `signal` is stopped.
pub fn estimate(function: Py<PyAny>, caught: Caught, signal: Signal) -> Estimate {
    let numbers = Mutex::new(Vec::new());
    Arc::new(move |leaf, player| {
        let ask = |py: Python<'_>| {
            let mut numbers = numbers.lock().unwrap_or_else(PoisonError::into_inner);
            numbers.clear();
            leaf.numbers(&mut numbers);
            let answer = function.bind(py).call1((&numbers[..], player.seat()))?;
            match answer.extract::<f64>() {
                Ok(value) if value.is_nan() => Err(PyValueError::new_err("the heuristic returned NaN")),
                Ok(value) => Ok(value),
                Err(_) => Err(PyTypeError::new_err(format!(
                    "the heuristic must return a number, not {}",
                    answer.repr()?
                ))),
            }
        };
        let value = if signal.is_stopped() { Ok(0.0) } else { caught.call(ask) };
        value.inspect_err(|_| signal.stop()).unwrap_or(0.0)
    })
}

/// A function from a game to a move and the nodes that it took.
struct Chooser(Py<PyAny>, Caught);

impl Agent for Chooser {
    fn choose(
        &mut self,
        game: &LiveGame,
        limits: &Limits,
        _: &mut dyn FnMut(&Report),
    ) -> Result<Report, Error> {
        MOVE.set(Some(limits.clone()));
        let answer =
            self.1.call(|py| self.0.bind(py).call1((Game(game.clone()),))?.extract::<(String, u64)>());
        MOVE.set(None);
        let (best, nodes) = answer?;
        let mut report = Report::new(best);
        report.nodes = nodes;
        Ok(report)
    }
}

/// `factory` gets a seed, and gives the function that chooses the moves of one game.
pub fn make_agent(factory: Py<PyAny>, caught: Caught) -> MakeAgent {
    Arc::new(move |_, seed| {
        Ok(Box::new(Chooser(caught.call(|py| factory.call1(py, (seed,)))?, caught.clone())))
    })
}
