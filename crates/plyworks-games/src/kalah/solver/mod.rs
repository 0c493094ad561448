//! Kalah's exact solver: MTD(f) over proof searches, with an endgame table that it builds itself.

#[cfg(not(target_family = "wasm"))]
mod check;
mod checkpoint;
mod endgame;
mod index;
mod lookahead;
mod network;
mod order;
mod pie;
mod position;
mod progress;
mod prover;
mod recent;
mod row;
mod search;
mod table;
#[cfg(test)]
mod tests;
#[cfg(feature = "training")]
mod training;

use plyworks_core::Error;
use plyworks_search::{Bounds, Budget, Proof, Resources, Solver};

use prover::Prover;
use row::{Bytes, Long};
#[cfg(feature = "training")]
pub use training::{train, train_large};

use super::board::Board;
use super::book;
use super::rules::{Kalah, Pit, State};
use super::variants::Pie;

/// A search recurses once for each ply, and the longest games on the largest boards last some thousands.
const STACK_BYTES: usize = 64 << 20;

/// The solver for `game`, on the narrowest rows that hold its pits.
pub(super) fn new<B: Board>(
    game: &Kalah<B>,
    resources: &Resources,
) -> Result<Box<dyn Solver<Kalah<B>>>, Error> {
    let prover: Box<dyn Solver<Kalah<B>>> = match game.pits {
        ..=6 => Box::new(Prover::<Bytes<6>>::new(game, resources)?),
        7 | 8 => Box::new(Prover::<Bytes<8>>::new(game, resources)?),
        _ => Box::new(Prover::<Long>::new(game, resources)?),
    };
    Ok(Box::new(KalahSolver { game: game.clone(), prover }))
}

/// Runs `work` on this thread and on up to `threads - 1` others: as many as the system grants.
fn on_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        for _ in 1..threads {
            let _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        }
        work();
    });
}

/// Adds to the `prover` what depends on the start of the game: the pie rule and the book.
struct KalahSolver<B: Board> {
    game: Kalah<B>,
    prover: Box<dyn Solver<Kalah<B>>>,
}

impl<B: Board> Solver<Kalah<B>> for KalahSolver<B> {
    fn effort(&self, state: &State<B>) -> f64 {
        self.prover.effort(state) * state.pie().map_or(1, |_| self.game.pits) as f64
    }

    fn prove(
        &mut self,
        state: &State<B>,
        window: Bounds,
        budget: &Budget,
        progress: &mut dyn FnMut(&Proof<Pit>),
    ) -> Result<Proof<Pit>, Error> {
        match state.pie() {
            None => self.prover.prove(state, window, budget, progress),
            Some(Pie::Offer) => pie::offer(&mut *self.prover, state, window, budget, progress),
            Some(Pie::Opening) => {
                pie::opening(&self.game, &mut *self.prover, state, window, budget, progress)
            }
        }
    }

    fn can_check(&self, state: &State<B>) -> bool {
        state.pie().is_none() && self.prover.can_check(state)
    }

    fn check(
        &mut self,
        state: &State<B>,
        proof: &Proof<Pit>,
        budget: &Budget,
    ) -> Result<Option<usize>, Error> {
        self.prover.check(state, proof, budget)
    }

    fn book(&self, state: &State<B>) -> Option<(i32, Vec<Pit>)> {
        book::look_up(&self.game, state)
    }

    fn finish(&mut self) -> Vec<String> {
        self.prover.finish()
    }
}
