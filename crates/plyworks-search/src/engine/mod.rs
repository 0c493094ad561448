//! The tuned engine: iterative deepening over a principal variation search, on any number of threads.
//!
//! It shares no recursive function with the textbook search, and may change whenever matches say that it
//! gains. With its selective features off it must still return the textbook's value.

mod abdada;
mod deepening;
mod level;
mod marks;
mod moves;
mod node;
mod oracle;
mod ordering;
mod proving;
mod pruning;
mod quiescence;
mod roll;
mod table;
mod worker;

use std::sync::Arc;
use std::time::Duration;

use plyworks_core::{Error, Game, Prover, Tactics, Tuning};

pub(crate) use level::{FULL_STRENGTH, Level};
use marks::Marks;
use table::Table;
use worker::{Shared, ThreadData, Worker};

use crate::budget::tighter;
use crate::stats::Tally;
use crate::{Budget, Limits, Model, Report, Searcher, Solver};

/// The greatest depth that the engine iterates to.
pub(crate) const MAX_DEPTH: usize = 120;
/// With no limit of any kind, the engine thinks for this long.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Whether the engine may leave a node on the strength of its estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pruning {
    /// It does not, so that it can search a small game to the end and call the value exact.
    Cautious,
    /// It does, and so aims at depth and not at an exact value.
    ByEstimate,
}

impl Pruning {
    /// A game asks for pruning by giving it a futility margin.
    pub fn of(tuning: &Tuning) -> Self {
        if tuning.futility == 0 { Self::Cautious } else { Self::ByEstimate }
    }
}

/// How the engine searches, as opposed to how long.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub threads: usize,
    /// Whether to prune, reduce and extend on the game's advice. If not, every line has the same depth.
    pub selective: bool,
    /// How far a selective search goes in that.
    pub pruning: Pruning,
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
    marks: Option<Marks>,
    threads: Vec<ThreadData<T>>,
    solver: Option<Box<dyn Solver<G>>>,
    prover: Option<Box<dyn Prover<G>>>,
}

impl<G: Game, T: Tactics<G>> Engine<G, T> {
    pub fn new(
        game: Arc<G>,
        (tactics, model): (&T, Option<Arc<Model>>),
        style: Style,
        table_bytes: usize,
        solver: Option<Box<dyn Solver<G>>>,
    ) -> Result<Self, Error> {
        let threads = (0..style.threads).map(|_| ThreadData::new(tactics.clone())).collect();
        let marks = (style.threads > 1).then(Marks::new);
        let prover_bytes = table_bytes / proving::MEMORY_SHARE;
        let prover = tactics.prover(&game, prover_bytes);
        let table = Table::new(table_bytes - prover.as_ref().map_or(0, |_| prover_bytes))?;
        Ok(Self { game, style, model, table, marks, threads, solver, prover })
    }

    /// Deepens `report` up to `depth`. Helper threads search the same root, keep out of each other's way as
    /// [`abdada`] describes, and hand their results to the first thread through the table.
    fn deepen(
        &mut self,
        state: &G::State,
        depth: usize,
        budget: &Budget,
        report: Option<Report<G::Move>>,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let (model, marks, style) = (self.model.as_deref(), self.marks.as_ref(), self.style);
        let shared = Shared { game: &*self.game, model, table: &self.table, marks };
        let mut workers =
            self.threads.iter_mut().map(|data| Worker::new(&shared, data, style, state, budget));
        let mut first = workers.next().expect("an engine has at least one thread");
        let helpers = workers.map(|mut helper| Box::new(move || helper.help(depth)) as Helper).collect();
        let mut report = report;
        with_helpers(helpers, &mut || {
            report = Some(first.lead(depth, budget, report.take(), self.prover.as_deref_mut(), progress));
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
        let mut limits = Limits {
            depth: tighter(limits.depth, level.depth),
            nodes: tighter(limits.nodes, level.nodes),
            ..limits.clone()
        };
        let mut unlimited = limits.time.is_none()
            && limits.nodes.is_none()
            && limits.depth.is_none()
            && limits.clock.is_none();
        if unlimited && self.solver.as_ref().is_some_and(|solver| !solver.is_worth_a_wait()) {
            (limits.time, unlimited) = (Some(DEFAULT_TIME), false);
        }
        let budget = Budget::new(&limits);
        if let Some(report) = self.book_move(state, &limits) {
            return Ok(report);
        }
        let depth = limits.depth.map_or(MAX_DEPTH, |depth| depth.clamp(1, MAX_DEPTH));
        self.table.age();
        self.marks.iter_mut().for_each(Marks::clear);
        self.threads.iter_mut().for_each(ThreadData::renew);

        let mut report = None;
        if limits.depth.is_none() && self.can_solve(state, &budget, unlimited) {
            let glance = budget.part(None, Some(oracle::GLANCE_NODES), |part| {
                self.deepen(state, depth, part, None, progress)
            });
            report = Some(self.solve(state, &budget, unlimited, glance)?);
        }
        // The solver counts no plies or leaves, so a search that has used it reports no statistics.
        let counted = report.is_none();
        let report = match report {
            Some(report) if report.exact => report,
            _ => {
                let time = unlimited.then(|| budget.elapsed() + DEFAULT_TIME);
                budget.part(time, None, |part| self.deepen(state, depth, part, report, progress))
            }
        };
        let stats =
            counted.then(|| Tally::total(&Vec::from_iter(self.threads.iter().map(|data| &data.tally))));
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
