//! The engine's use of an exact solver: the game's own, or near the end the generic one.

use std::time::Duration;

use plyworks_core::{Error, Game, Tactics, Turn};

use super::Engine;
use crate::agents::mover;
use crate::{Bounds, Budget, Limits, Proven, Report, Solver, WIN_VALUE, outlined};

/// A search of this size comes first, so that a sound move is ready if the solver is cut short.
pub(super) const GLANCE_NODES: u64 = 20_000;
/// With no limit of any kind, the solver is tried if it should take no longer than the first of these, and is
/// then allowed the second.
const DEFAULT_TIMES: (Duration, Duration) = (Duration::from_secs(8), Duration::from_secs(40));
/// A modest machine's pace, for turning time into nodes.
const NODES_PER_SECOND: f64 = 3e6;
/// The part of the budget that the solver may use; the rest is for the search, should it fail.
const SHARE: f64 = 0.8;
/// The nodes and plies spent on following the solved line, which only serves the report.
const LINE_NODES: u64 = 20_000;
const LINE_PLIES: usize = 16;

/// The time and nodes that the solver may use.
fn allowance(budget: &Budget, unlimited: bool) -> (Option<Duration>, Option<u64>) {
    let time = if unlimited { Some(DEFAULT_TIMES.1) } else { budget.time().map(|time| time.mul_f64(SHARE)) };
    (time, budget.nodes_left().map(|nodes| (nodes as f64 * SHARE) as u64))
}

impl<G: Game, T: Tactics<G>> Engine<G, T> {
    /// The report from the opening book, unless the `limits` ask for a search of a certain size.
    pub(super) fn book_move(&self, state: &G::State, limits: &Limits) -> Option<Report<G::Move>> {
        let solver = self.solver.as_ref().filter(|_| limits.depth.is_none() && limits.nodes.is_none())?;
        let (value, pv) = solver.book(state)?;
        let (proven, report) = (Some(Proven::of_sign(value)), Report::new(*pv.first()?));
        Some(Report { value: Some(value.into()), proven, exact: true, book: true, pv, ..report })
    }

    /// Whether the game has a solver that is likely to finish within the budget.
    pub(super) fn can_solve(&self, state: &G::State, budget: &Budget, unlimited: bool) -> bool {
        let (time, nodes) = allowance(budget, unlimited);
        let time = if unlimited { Some(DEFAULT_TIMES.0) } else { budget.planned().or(time) };
        self.solver.as_ref().map(|solver| solver.effort(state)).is_some_and(|effort| {
            effort.is_finite()
                && time.is_none_or(|time| effort <= time.as_secs_f64() * NODES_PER_SECOND)
                && nodes.is_none_or(|nodes| effort <= nodes as f64)
        })
    }

    /// The exact report if the solver finishes, or else the `glance` that came before.
    pub(super) fn solve(
        &mut self,
        state: &G::State,
        budget: &Budget,
        unlimited: bool,
        glance: Report<G::Move>,
    ) -> Result<Report<G::Move>, Error> {
        let Some(solver) = self.solver.as_deref_mut().filter(|_| !glance.exact) else { return Ok(glance) };
        let (time, nodes) = allowance(budget, unlimited);
        let before = budget.spent();
        let proof = budget.part(time, nodes, |part| solver.prove(state, Bounds::ALL, part, &mut |_| {}))?;
        let Some(value) = proof.bounds.value() else { return Ok(glance) };
        let worth = if G::MARGINS { value.into() } else { WIN_VALUE * f64::from(value.signum()) };
        let solved = Report {
            value: Some(worth),
            proven: Some(Proven::of_sign(value)),
            exact: true,
            ..glance.clone()
        };
        // A win that the glance saw is the shortest by that margin.
        if G::MARGINS && glance.proven == Some(Proven::Win) && glance.value == solved.value {
            return Ok(solved);
        }
        let left = nodes.map(|nodes| nodes.saturating_sub(budget.spent() - before));
        let (best, plies) = budget.part(time, left, |part| solver.shortest(state, proof, part))?;
        if plies.is_none() && glance.proven.is_some() && glance.value == solved.value && !G::MARGINS {
            return Ok(solved);
        }
        let pv = budget
            .part(time, Some(LINE_NODES), |part| line(&*self.game, solver, state, best, value, part))?;
        Ok(Report { best, pv, plies, ..solved })
    }
}

/// The start of a line of perfect play, from `best`, which is worth `value`.
fn line<G: Game>(
    game: &G,
    solver: &mut dyn Solver<G>,
    root: &G::State,
    best: G::Move,
    value: i32,
    budget: &Budget,
) -> Result<Vec<G::Move>, Error> {
    let mut state = outlined::after(game, root, best);
    let mut line = vec![best];
    while let (Turn::Player(player), true) =
        (game.turn(&state), line.len() < LINE_PLIES && G::REPETITIONS == 0)
    {
        let value = if player == mover(game, root) { value } else { -value };
        // Without margins every move secures a loss, and only a proof of it tells the most stubborn.
        let window = if G::MARGINS { Bounds { lower: value - 1, upper: value } } else { Bounds::ALL };
        let proof = solver.prove(&state, window, budget, &mut |_| {})?;
        if proof.bounds.lower < value || !proof.bounds.settle(window) {
            break;
        }
        let best = if G::MARGINS { proof.best } else { solver.shortest(&state, proof, budget)?.0 };
        line.push(best);
        outlined::play(game, &mut state, best);
    }
    Ok(line)
}
