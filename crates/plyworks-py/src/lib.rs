//! `plyworks._native`: a thin layer that speaks JSON. The package's classes and their documentation are in Python.

mod callbacks;
mod game;
mod rules;
mod runs;
mod tournament;
mod waiting;

use std::ffi::OsString;
use std::sync::OnceLock;

use plyworks::{Error, Registry};
#[doc(hidden)]
pub use pyo3;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// Adds an author's games to the built-in ones.
static EXTENSION: OnceLock<fn(Registry) -> Registry> = OnceLock::new();

/// The games that are compiled in.
fn compiled() -> Registry {
    EXTENSION.get().map_or_else(plyworks::registry, |extend| extend(plyworks::registry()))
}

/// Those, and the games written in Python.
fn registry() -> Registry {
    rules::entries().into_iter().fold(compiled(), Registry::with)
}

/// Makes this crate the extension module `$name`, which has the built-in games and those that `$extend` adds to a
/// registry. Name the module in the entry point group `plyworks.native`, and the Python package uses it.
#[macro_export]
macro_rules! module {
    ($name:ident, $extend:expr) => {
        #[$crate::pyo3::pymodule]
        #[pyo3(crate = "plyworks_py::pyo3")]
        fn $name(
            module: &$crate::pyo3::Bound<'_, $crate::pyo3::types::PyModule>,
        ) -> $crate::pyo3::PyResult<()> {
            $crate::fill(module, $extend)
        }
    };
}

/// The body of [`module`].
#[doc(hidden)]
pub fn fill(module: &Bound<'_, PyModule>, extend: fn(Registry) -> Registry) -> PyResult<()> {
    EXTENSION.get_or_init(|| extend);
    let own = pyo3::wrap_pymodule!(_native)(module.py());
    for name in own.bind(module.py()).index()? {
        let name = name.cast_into::<pyo3::types::PyString>()?;
        module.add(&name, own.getattr(module.py(), &name)?)?;
    }
    Ok(())
}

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
    py.detach(|| plyworks_cli::run_with(&registry(), arguments))
}

#[pyfunction]
fn games() -> Vec<&'static str> {
    registry().entries().iter().map(|entry| entry.name).collect()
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
    use super::rules::register;
    #[pymodule_export]
    use super::runs::{play_job, study, tune};
    #[pymodule_export]
    use super::tournament::{Tournament, check_output, forget_builds, play_batch};
    #[pymodule_export]
    use super::{command, games, seconds};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
