//! Studies and tuning.

use std::path::PathBuf;

use plyworks::{Error, Signal};
use plyworks_arena::draw_seed;
use plyworks_lab::Study;
use plyworks_tune::{Event, Job, Runner, Settings, Threads};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde_json::json;

use crate::callbacks::Caught;
use crate::waiting::interruptible;
use crate::{from_json, registry};

/// The findings as JSON, and as a page.
#[pyfunction]
pub fn study(
    py: Python<'_>,
    name: String,
    out: Option<PathBuf>,
    seed: Option<u64>,
    jobs: usize,
) -> PyResult<(String, String)> {
    interruptible(py, move |signal| {
        let study = Study::open(&name, &registry())?;
        let seed = seed.or(study.seed).map_or_else(draw_seed, Ok)?;
        let mut findings = study.run(&registry(), (seed, jobs), out.as_deref(), &signal, &mut |_| {})?;
        findings.failure.take().map_or(Ok(()), Err)?;
        Ok((findings.json().to_string(), findings.html()))
    })
}

/// Hands jobs and their weights to a Python generator. It yields each place with its result, or None while it waits.
struct Elsewhere<'a>(Py<PyAny>, Caught, &'a Signal);

impl Runner for Elsewhere<'_> {
    fn run(
        &mut self,
        jobs: &[Job],
        done: &mut dyn FnMut(usize, String) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Self(spread, caught, signal) = self;
        let texts: Vec<String> = jobs.iter().map(|job| json!(job).to_string()).collect();
        let weights = jobs.first().and_then(|job| job.weights.as_deref());
        caught.call(|py| {
            for item in
                spread.bind(py).call1((texts, weights.map(|bytes| PyBytes::new(py, bytes))))?.try_iter()?
            {
                let step = match item?.extract::<Option<(usize, String)>>()? {
                    _ if signal.is_stopped() => Err(Error::Failed("stopped".into())),
                    result => result.map_or(Ok(()), |(place, result)| done(place, result)),
                };
                if step.is_err() {
                    return Ok(step);
                }
            }
            Ok(Ok(()))
        })?
    }
}

#[pyfunction]
pub fn tune(py: Python<'_>, settings: &str, spread: Option<Py<PyAny>>) -> PyResult<String> {
    let (settings, caught): (Settings, _) = (from_json(settings)?, Caught::default());
    let own = caught.clone();
    caught.or(interruptible(py, move |signal| {
        let (registry, mut fits, mut files, mut tuning) = (registry(), Vec::new(), Vec::new(), None);
        let runner: &mut dyn Runner = match spread {
            Some(spread) => &mut Elsewhere(spread, own, &signal),
            None => &mut Threads(settings.threads, &registry, &signal),
        };
        plyworks_tune::tune(&settings, &registry, runner, &signal, &mut |event| match event {
            Event::Fitted(fit) => fits.push(fit),
            Event::Tuned(text) => tuning = Some(text),
            Event::Wrote(path) => files.push(path.to_string_lossy().into_owned()),
            Event::Started(..) | Event::Note(_) | Event::Played(_) => {}
        })?;
        Ok(json!({ "fits": fits, "files": files, "tuning": tuning }).to_string())
    }))
}

#[pyfunction]
pub fn play_job(py: Python<'_>, job: &str, weights: Option<&[u8]>) -> PyResult<String> {
    let mut job: Job = from_json(job)?;
    job.weights = weights.map(Into::into);
    interruptible(py, move |signal| job.play(&registry(), &signal))
}
