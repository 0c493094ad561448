//! The caps on searches: how many run, how many wait, and for how long each may think.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use axum::http::StatusCode;
use plyworks_workbench::Kind;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::reply::Refusal;

/// Moves and trees wait their turn, up to this many.
const MOST_WAITING: usize = 200;
/// They run one on each core, up to this many.
const MOST_RUNNING: usize = 8;
/// Those who wait share the time that one may take, down to this.
const SHORTEST_MOVE: Duration = Duration::from_millis(100);
/// Analyses are long, so they have places of their own and do not wait for one beyond the grace.
const MOST_ANALYSES: usize = 4;
const GRACE: Duration = Duration::from_secs(2);

pub(crate) struct Queue {
    pub cores: usize,
    moves: Arc<Semaphore>,
    analyses: Arc<Semaphore>,
    waiting: AtomicUsize,
}

/// The right to search.
pub(crate) struct Ticket {
    _place: OwnedSemaphorePermit,
    /// For a move or a tree, its share of the time.
    pub time: Option<Duration>,
}

/// Leaves the queue when it is dropped, as it is if the client goes away.
struct Waiter<'a>(&'a AtomicUsize);

impl Drop for Waiter<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

impl Queue {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_RUNNING));
        let [moves, analyses] = [cores, MOST_ANALYSES].map(|places| Arc::new(Semaphore::new(places)));
        Self { cores, moves, analyses, waiting: AtomicUsize::new(0) }
    }

    pub fn running(&self) -> usize {
        self.cores + MOST_ANALYSES - self.moves.available_permits() - self.analyses.available_permits()
    }

    pub fn waiting(&self) -> usize {
        self.waiting.load(Relaxed)
    }

    pub async fn admit(&self, long: bool) -> Result<Ticket, Refusal> {
        let busy = |what: &str| {
            Refusal(
                StatusCode::SERVICE_UNAVAILABLE,
                format!("the server is busy with too many {what}; try again soon"),
            )
        };
        if long {
            let place = tokio::time::timeout(GRACE, self.analyses.clone().acquire_owned())
                .await
                .ok()
                .and_then(Result::ok);
            return Ok(Ticket { _place: place.ok_or_else(|| busy("analyses"))?, time: None });
        }
        let (ahead, _waiter) = (self.waiting.fetch_add(1, Relaxed), Waiter(&self.waiting));
        if ahead >= MOST_WAITING {
            return Err(busy("searches"));
        }
        let place = self.moves.clone().acquire_owned().await.map_err(|_| busy("searches"))?;
        let rounds = self.waiting().div_ceil(self.cores).max(1) as u32;
        Ok(Ticket {
            _place: place,
            time: Some((Kind::Move.time_limit() / rounds / rounds.min(2)).max(SHORTEST_MOVE)),
        })
    }
}
