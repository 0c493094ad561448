//! Runs a solver on a position, or on each of its moves.

use std::collections::HashMap;

use plyworks_core::{Error, Notation, Player, Score, Turn};

use super::book::Author;
use super::{Bounds, Proof, Resources, Shortfall, Solution, SolveOptions, Solver};
use crate::agents::mover;
use crate::memory::{hash_bytes, installed_mib};
use crate::repetition::Past;
use crate::{Budget, Cache, Limits, MAX_THREADS, Proven, outlined};

const DEFAULT_HASH_MIB: u64 = 4096;
/// A book grows several times over with each two plies.
const MOST_BOOK_PLIES: usize = 32;

impl SolveOptions {
    /// Checks the options against this machine.
    #[doc(hidden)]
    pub fn resources(&self) -> Result<Resources, Error> {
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

    /// The values between which the solve must tell.
    fn window(&self) -> Result<Bounds, Error> {
        let most = Bounds::ALL.upper - 1;
        match self.at_least {
            Some(least) if (-most..=most).contains(&least) => Ok(Bounds { lower: least - 1, upper: least }),
            Some(least) => Err(Error::input(format!("a bound must be from -{most} to {most}, not {least}"))),
            None if self.outcome_only => Ok(Bounds { lower: -1, upper: 1 }),
            None => Ok(Bounds::ALL),
        }
    }
}

/// A solver's value for a score that ends the game.
fn final_value<G: Notation>(score: Score) -> i32 {
    if G::MARGINS { score.margin().unwrap_or(0) } else { score.raw().signum() }
}

#[cold]
#[inline(never)]
pub(crate) fn solve<G: Notation>(
    game: &G,
    (state, past): (&G::State, &Past),
    solver: &mut dyn Solver<G>,
    (options, resources): (&SolveOptions, &Resources),
    progress: &mut dyn FnMut(&Solution),
) -> Result<Solution, Error> {
    let (time, signal, past) = (options.time, options.signal.clone(), past.clone());
    let budget = Budget::new(&Limits { time, signal, past, ..Limits::default() });
    let window = options.window()?;
    if options.check && !solver.can_check(state) {
        return Err(Error::input("the solver has no independent check for this game or this stage of it"));
    } else if let Some(plies) = options.book.filter(|&plies| plies > MOST_BOOK_PLIES) {
        return Err(Error::input(format!("a book can have at most {MOST_BOOK_PLIES} plies, not {plies}")));
    }
    let snapshot = |proof: &Proof<G::Move>| Solution {
        bounds: proof.bounds,
        best: game.move_text(proof.best),
        plies: None,
        line: Vec::new(),
        moves: Vec::new(),
        book: Vec::new(),
        checked: None,
        nodes_left: budget.expected(),
        nodes: budget.spent(),
        elapsed: budget.elapsed(),
        shortfall: None,
        warnings: Vec::new(),
    };
    let mut proof = solver.prove(state, window, &budget, &mut |proof| progress(&snapshot(proof)))?;
    let mut finished = proof.bounds.settle(window);
    let decisive = proof.bounds.proven().is_some_and(|proven| proven != Proven::Draw);
    let mut plies = None;
    if decisive && !options.outcome_only {
        (proof.best, plies) = solver.shortest(state, proof, &budget)?;
    }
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
        let mut tell = |_: &_| progress(&Solution { moves: moves.clone(), ..snapshot(&proof) });
        let bounds = match game.turn(&child) {
            _ if mv == proof.best && proof.bounds.value().is_some() => proof.bounds,
            Turn::Player(next) if next == own => solver.prove(&child, window, &budget, &mut tell)?.bounds,
            Turn::Player(_) => -solver.prove(&child, -window, &budget, &mut tell)?.bounds,
            _ => Bounds::exactly(final_value::<G>(Score::of_ending(game, &child, own, 0))),
        };
        finished = bounds.settle(window);
        moves.push((game.move_text(mv), bounds));
        progress(&Solution { moves: moves.clone(), ..snapshot(&proof) });
    }

    let mut book = Vec::new();
    if let Some(plies) = options.book {
        let progress = &mut |lines: &[_]| {
            progress(&Solution { moves: moves.clone(), book: lines.to_vec(), ..snapshot(&proof) });
        };
        let mut author =
            Author { game, solver, budget: &budget, plies, progress, chosen: HashMap::new(), lines: book };
        for reader in Player::all(2) {
            finished = finished && author.cover(reader, state, &[])?;
        }
        book = author.lines;
    }

    let mut checked = None;
    if options.check && finished {
        checked = solver.check(state, &proof, &budget)?;
        finished = checked.is_some();
    }

    let shortfall = (!finished).then(|| match (options.signal.is_stopped(), budget.is_over()) {
        (true, _) => Shortfall::Stopped,
        (false, true) => Shortfall::Time,
        (false, false) => Shortfall::Memory(resources.memory as u64 >> 20),
    });
    Ok(Solution {
        plies,
        line: outlined::texts(game, &line),
        moves,
        book,
        checked,
        nodes_left: None,
        shortfall,
        warnings: solver.finish(),
        ..snapshot(&proof)
    })
}
