//! Runs a solver on a position, or on each of its moves.

use plyworks_core::{Error, Notation, Score, Turn};

use super::{Bounds, Proof, Resources, Shortfall, Solution, SolveOptions, Solver};
use crate::agents::mover;
use crate::memory::{hash_bytes, installed_mib};
use crate::{Budget, Cache, Limits, MAX_THREADS, Proven, outlined};

const DEFAULT_HASH_MIB: u64 = 4096;

impl SolveOptions {
    /// Checks the options against this machine.
    pub(crate) fn resources(&self) -> Result<Resources, Error> {
        let cores = || std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS));
        let threads = self.threads.unwrap_or_else(cores);
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(Error::input(format!("threads must be from 1 to {MAX_THREADS}, not {threads}")));
        }
        let default = || installed_mib().map_or(DEFAULT_HASH_MIB, |mib| (mib / 3).clamp(1, DEFAULT_HASH_MIB));
        let memory = hash_bytes(self.hash.unwrap_or_else(default))?;
        let cache = if self.cache { Cache::of_user() } else { None };
        Ok(Resources { threads, memory, cache, checkpoint: self.checkpoint.clone() })
    }
}

/// A solver's value for a score that ends the game.
pub(super) fn final_value<G: Notation>(score: Score) -> i32 {
    if G::MARGINS { score.margin().unwrap_or(0) } else { score.raw().signum() }
}

pub(crate) fn solve<G: Notation>(
    game: &G,
    state: &G::State,
    solver: &mut dyn Solver<G>,
    (options, resources): (&SolveOptions, &Resources),
    progress: &mut dyn FnMut(&Solution),
) -> Result<Solution, Error> {
    let budget =
        Budget::new(&Limits { time: options.time, signal: options.signal.clone(), ..Limits::default() });
    let window = if options.outcome_only { Bounds { lower: -1, upper: 1 } } else { Bounds::ALL };
    let snapshot = |proof: &Proof<G::Move>| Solution {
        bounds: proof.bounds,
        best: game.move_text(proof.best),
        line: Vec::new(),
        moves: Vec::new(),
        nodes: budget.spent(),
        elapsed: budget.elapsed(),
        shortfall: None,
        warnings: Vec::new(),
    };
    let mut proof = solver.prove(state, window, &budget, &mut |proof| progress(&snapshot(proof)))?;
    let mut finished = proof.bounds.settle(window);
    let decisive = proof.bounds.proven().is_some_and(|proven| proven != Proven::Draw);
    let line = if decisive { solver.line(state, &budget)? } else { Vec::new() };
    proof.best = line.first().copied().unwrap_or(proof.best);

    let mut legal = Vec::new();
    if options.all_moves {
        game.moves(state, &mut legal);
    }
    let mut moves = Vec::new();
    for mv in legal {
        if !finished {
            break;
        }
        let mut child = state.clone();
        game.play(&mut child, mv);
        let own = mover(game, state);
        let bounds = match game.turn(&child) {
            _ if mv == proof.best && proof.bounds.value().is_some() => proof.bounds,
            Turn::Player(next) if next == own => solver.prove(&child, window, &budget, &mut |_| {})?.bounds,
            Turn::Player(_) => -solver.prove(&child, -window, &budget, &mut |_| {})?.bounds,
            _ => Bounds::exactly(final_value::<G>(Score::of_ending(game, &child, own, 0))),
        };
        finished = bounds.settle(window);
        moves.push((game.move_text(mv), bounds));
        progress(&Solution { moves: moves.clone(), ..snapshot(&proof) });
    }

    let shortfall = (!finished).then(|| match (options.signal.is_stopped(), budget.is_over()) {
        (true, _) => Shortfall::Stopped,
        (false, true) => Shortfall::Time,
        (false, false) => Shortfall::Memory(resources.memory as u64 >> 20),
    });
    Ok(Solution {
        line: outlined::texts(game, &line),
        moves,
        shortfall,
        warnings: solver.finish(),
        ..snapshot(&proof)
    })
}
