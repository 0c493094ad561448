//! One probe of the root: in stages between which the table can grow, and on as many threads as are worth starting.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

use plyworks_core::{Error, Game, Tactics, mix};

use super::GenericSolver;
use super::doubts::{Doubts, Probe, Trust};
use super::search::{Node, Search};
use super::sharing::{BUSY_SLOTS, Sharing};
use super::value;
use crate::agents::mover;
use crate::{Budget, Proof, with_simd};

/// The caller's stack has room for this many plies.
pub(super) const SHALLOW_PLIES: u16 = 128;
/// A thread of the solver's own has room for this many. WebAssembly has only its one stack.
pub(super) const DEEP_PLIES: u16 = if cfg!(target_family = "wasm") { 400 } else { 20_000 };
const STACK_BYTES: usize = 256 << 20;
/// Other threads join in once the solver has spent so many nodes.
const THREADED_NODES: u64 = 1 << 14;

/// How a probe has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// It has narrowed the bounds.
    Answered,
    /// The attacker cannot succeed within the depth.
    Horizon,
    Budget,
}

impl<G: Game, T: Tactics<G>> GenericSolver<G, T> {
    /// Asks `probe` of `state`, and narrows `proof` by the answer.
    pub(super) fn probe(
        &mut self,
        state: &G::State,
        probe: Probe,
        proof: &mut Proof<G::Move>,
        budget: &Budget,
    ) -> Result<Ending, Error> {
        while !budget.is_over() {
            if self.table.room().is_some_and(|room| self.nodes >= room) {
                self.table.grow();
                continue;
            }
            let (stage, before) = (self.table.room().map(|room| room - self.nodes), budget.spent());
            let answer = budget.part(None, stage, |part| self.pass(state, probe, proof.best, part))?;
            self.nodes += budget.spent() - before;
            match answer {
                Some((_, _, Trust::Horizon)) => return Ok(Ending::Horizon),
                Some((value, best, Trust::Proven)) if value >= probe.beta => {
                    (proof.bounds.lower, proof.best) = (value, best);
                    return Ok(Ending::Answered);
                }
                Some((value, best, Trust::Proven)) => {
                    proof.bounds.upper = value;
                    // In a lost position, the most stubborn move serves better than the first.
                    if !G::MARGINS && value < 0 && proof.bounds.lower == -value::largest(&*self.game) {
                        proof.best = best;
                    }
                    return Ok(Ending::Answered);
                }
                Some((_, _, Trust::Mistaken)) | None => {}
            }
        }
        Ok(Ending::Budget)
    }

    /// The root's answer and best move, unless the budget runs out. `legal` is any of its moves.
    fn pass(
        &mut self,
        state: &G::State,
        probe: Probe,
        legal: G::Move,
        budget: &Budget,
    ) -> Result<Option<(i32, G::Move, Trust)>, Error> {
        let root = Node { beta: probe.beta, ply: 0, mover: mover(&*self.game, state) };
        // What fails by the horizon does so in any search for the same goal. What fails by a circle does so only in this
        // pass, and only on this thread's path.
        self.passes += 1;
        let goal = if root.mover == probe.attacker { probe.beta } else { 1 - probe.beta };
        let salt = mix(if probe.cyclic {
            !self.passes
        } else {
            u64::from(goal as u32) << 1 | probe.attacker.index() as u64
        });
        let threads = if probe.cyclic || self.nodes < THREADED_NODES { 1 } else { self.threads };
        let busy: Vec<AtomicU64> =
            (0..if threads > 1 { BUSY_SLOTS } else { 0 }).map(|_| AtomicU64::new(0)).collect();
        let drawing = budget.past.drawing::<G>();
        let (game, tactics, model, table, thresholds) =
            (&*self.game, &self.tactics, self.model.as_deref(), &self.table, self.thresholds);
        let answer = Mutex::new(None);
        on_threads(threads, probe.depth > SHALLOW_PLIES, &|| {
            let mut search = Search {
                game,
                tactics: tactics.clone(),
                model,
                table,
                thresholds,
                largest: value::largest(game),
                drawing: (&drawing, budget.past.salt::<G>()),
                state: state.clone(),
                watch: budget.watch(),
                nodes: 0,
                doubts: Doubts::new(probe, salt),
                sharing: Sharing::new(&busy),
                children: Vec::new(),
                scratch: Vec::new(),
                spare: Vec::new(),
                best: legal,
            };
            search.tactics.reset(game, state);
            if let (Ok(value), Ok(mut answer)) =
                (with_simd!(simd => search.search(simd, root)), answer.lock())
            {
                answer.get_or_insert((value, search.best, search.doubts.trust()));
                budget.close();
            }
        })?;
        Ok(answer.into_inner().ok().flatten())
    }
}

/// Runs `work` on so many threads. The caller's is one of them, unless the work needs a `deep` stack.
fn on_threads(threads: usize, deep: bool, work: &(dyn Fn() + Sync)) -> Result<(), Error> {
    let here = !deep || cfg!(target_family = "wasm");
    if here && threads == 1 {
        work();
        return Ok(());
    }
    std::thread::scope(|scope| {
        for thread in usize::from(here)..threads {
            let builder = std::thread::Builder::new();
            // A helper that the system refuses to start is merely missed.
            match if deep { builder.stack_size(STACK_BYTES) } else { builder }.spawn_scoped(scope, work) {
                Err(error) if thread == 0 => {
                    return Err(Error::Failed(format!("cannot start the solver: {error}")));
                }
                _ => {}
            }
        }
        if here {
            work();
        }
        Ok(())
    })
}
