//! Games as seeded, self-contained jobs, and the running of jobs on this machine.

use std::ops::Range;

use std::sync::Arc;

use plyworks_core::{Error, derive_seed};
use plyworks_search::{Model, Registry, Signal, in_parallel};
use serde::{Deserialize, Serialize};

use crate::selfplay::Table;

/// Some games that come out the same wherever and however often they are played.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub(crate) game: String,
    /// The file of the engine's weights, if it has any. The jobs of one call share it, so it is sent apart.
    #[serde(skip)]
    pub weights: Option<Arc<[u8]>>,
    pub(crate) nodes: u64,
    pub(crate) seed: u64,
    pub(crate) games: Range<u32>,
    /// Two choices of parameters to play against each other from both seats; without them, self-play.
    pub(crate) rivals: Option<[String; 2]>,
}

impl Job {
    /// Plays the games and gives a line for each, or fails if `signal` stops it.
    pub fn play(&self, registry: &Registry, signal: &Signal) -> Result<String, Error> {
        let start = registry.open(&self.game)?;
        let read = |bytes| Model::from_bytes(bytes, &self.game, &start.layout().0).map(Arc::new);
        let table = Table {
            start: &start,
            model: self.weights.as_deref().map(read).transpose()?,
            nodes: self.nodes,
            signal,
        };
        let line = |number| {
            let seed = derive_seed(self.seed, number);
            Ok(match &self.rivals {
                Some(rivals) => format!("{}\n", table.duel(rivals, seed)?),
                None => format!("{}\n", serde_json::json!(table.self_play(seed)?)),
            })
        };
        self.games.clone().map(line).collect()
    }
}

/// Plays jobs, here or elsewhere.
pub trait Runner {
    /// Plays every job, and hands `done` its place and its result, in any order.
    fn run(
        &mut self,
        jobs: &[Job],
        done: &mut dyn FnMut(usize, String) -> Result<(), Error>,
    ) -> Result<(), Error>;
}

/// Plays jobs on so many threads of this process.
pub struct Threads<'a>(pub usize, pub &'a Registry, pub &'a Signal);

impl Runner for Threads<'_> {
    fn run(
        &mut self,
        jobs: &[Job],
        done: &mut dyn FnMut(usize, String) -> Result<(), Error>,
    ) -> Result<(), Error> {
        in_parallel(jobs, self.0, |job| job.play(self.1, self.2), done).map(drop)
    }
}
