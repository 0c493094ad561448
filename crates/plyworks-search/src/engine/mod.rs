//! The tuned engine: iterative deepening over a principal variation search, on any number of threads.
//!
//! It shares no recursive function with the textbook search, and may change whenever matches say that it
//! gains. With its selective features off it must still return the textbook's value.

mod claims;
mod deepening;
mod level;
mod moves;
mod node;
mod oracle;
mod ordering;
mod pruning;
mod quiescence;
mod roll;
mod table;
mod worker;

use std::sync::Arc;
use std::time::Duration;

use plyworks_core::{Error, Game, Tactics, Tuning};

use claims::Claims;
pub(crate) use level::{FULL_STRENGTH, Level};
use table::Table;
use worker::{Own, Shared, Worker};

use crate::budget::tighter;
use crate::stats::Tally;
use crate::{Budget, Limits, Model, Report, Searcher, Solver};

/// The greatest depth that the engine iterates to.
pub(crate) const MAX_DEPTH: usize = 120;
/// With no limit of any kind, the engine thinks for this long.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// How the engine searches, as opposed to how long.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub threads: usize,
    /// Whether to prune, reduce and extend on the game's advice. If not, every line has the same depth.
    pub selective: bool,
    /// Among three or more players: whether only one opponent in each round picks freely among their moves.
    pub best_reply: bool,
    pub level: Level,
    /// Seeds the errors of the weaker levels.
    pub seed: u64,
    pub tuning: Tuning,
}

/// The `engine` agent. Its table and histories last from move to move.
pub(crate) struct Engine<G: Game, T> {
    game: Arc<G>,
    style: Style,
    model: Option<Arc<Model>>,
    table: Table,
    /// Only with several threads.
    claims: Option<Claims>,
    threads: Vec<Own<T>>,
    solver: Option<Box<dyn Solver<G>>>,
}

impl<G: Game, T: Tactics<G>> Engine<G, T> {
    pub fn new(
        game: Arc<G>,
        (tactics, model): (&T, Option<Arc<Model>>),
        style: Style,
        table_bytes: usize,
        solver: Option<Box<dyn Solver<G>>>,
    ) -> Result<Self, Error> {
        let threads = (0..style.threads).map(|_| Own::new(tactics.clone())).collect();
        let claims = (style.threads > 1).then(Claims::new);
        Ok(Self { game, style, model, table: Table::new(table_bytes)?, claims, threads, solver })
    }

    /// Deepens `report` up to `depth`. Helper threads search the same root, keep out of each other's way by their
    /// claims, and hand their results to the first thread through the table.
    fn deepen(
        &mut self,
        state: &G::State,
        depth: usize,
        budget: &Budget,
        report: Option<Report<G::Move>>,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let (model, claims, style) = (self.model.as_deref(), self.claims.as_ref(), self.style);
        let shared = Shared { game: &*self.game, model, table: &self.table, claims };
        let mut workers = self.threads.iter_mut().map(|own| Worker::new(&shared, own, style, state, budget));
        let mut first = workers.next().expect("an engine has at least one thread");
        let helpers = workers.map(|mut helper| Box::new(move || helper.help(depth)) as Helper).collect();
        let mut report = report;
        with_helpers(helpers, &mut || {
            report = Some(first.lead(depth, budget, report.take(), progress));
            budget.close();
        });
        report.expect("the first thread has run")
    }
}

impl<G: Game, T: Tactics<G>> Searcher<G> for Engine<G, T> {
    fn search(
        &mut self,
        state: &G::State,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, Error> {
        let level = self.style.level;
        let limits = Limits {
            depth: tighter(limits.depth, level.depth),
            nodes: tighter(limits.nodes, level.nodes),
            ..limits.clone()
        };
        let unlimited = limits.time.is_none()
            && limits.nodes.is_none()
            && limits.depth.is_none()
            && limits.clock.is_none();
        let budget = Budget::new(&limits);
        let depth = limits.depth.map_or(MAX_DEPTH, |depth| depth.clamp(1, MAX_DEPTH));
        self.table.age();
        self.claims.iter_mut().for_each(Claims::clear);
        self.threads.iter_mut().for_each(Own::renew);

        let mut report = None;
        if limits.depth.is_none() && self.can_solve(state, &budget, unlimited) {
            let glance = budget.part(None, Some(oracle::GLANCE_NODES), |part| {
                self.deepen(state, depth, part, None, progress)
            });
            report = Some(self.solve(state, &budget, unlimited, glance)?);
        }
        // The solver has no plies or leaves to count.
        let counted = report.is_none();
        let report = match report {
            Some(report) if report.exact => report,
            _ => {
                let time = unlimited.then(|| budget.elapsed() + DEFAULT_TIME);
                budget.part(time, None, |part| self.deepen(state, depth, part, report, progress))
            }
        };
        let stats = counted.then(|| Tally::total(&Vec::from_iter(self.threads.iter().map(|own| &own.tally))));
        Ok(Report { nodes: budget.spent(), stats, ..report })
    }

    fn uses_chance(&self) -> bool {
        self.style.level.error > 0
    }
}

type Helper<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Runs `lead` on this thread and each helper on one of its own. It is not generic, so all games share one copy.
fn with_helpers(helpers: Vec<Helper>, lead: &mut dyn FnMut()) {
    std::thread::scope(|scope| {
        for helper in helpers {
            // A helper that the system refuses to start is merely missed.
            let _ = std::thread::Builder::new().spawn_scoped(scope, helper);
        }
        lead();
    });
}
