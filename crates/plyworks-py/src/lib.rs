//! `plyworks._native`: a thin layer that speaks JSON. The package's classes and their documentation are in Python.

mod callbacks;
mod game;
mod runs;
mod tournament;
mod waiting;

use std::ffi::OsString;

use plyworks::Error;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

fn raise(error: Error) -> PyErr {
    match error {
        Error::Input(message) => PyValueError::new_err(message),
        error => PyRuntimeError::new_err(error.to_string()),
    }
}

fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> PyResult<T> {
    serde_json::from_str(text).map_err(|error| PyValueError::new_err(format!("bad argument: {error}")))
}

#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| plyworks_cli::run_with(&plyworks::registry(), arguments))
}

#[pyfunction]
fn games() -> Vec<&'static str> {
    plyworks::registry().entries().iter().map(|entry| entry.name).collect()
}

#[pyfunction]
fn seconds(duration: &str) -> PyResult<f64> {
    Ok(plyworks::parse_duration(duration).map_err(raise)?.as_secs_f64())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::game::{Game, Tree};
    #[pymodule_export]
    use super::runs::{play_job, study, tune};
    #[pymodule_export]
    use super::tournament::{Tournament, check_output, forget_builds, play_batch};
    #[pymodule_export]
    use super::{command, games, seconds};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
