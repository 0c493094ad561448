//! Minimax and alpha-beta as the textbooks give them: explicit MAX and MIN, one thread, exact node counts.
//!
//! MAX is the player to move at the root and MIN is everyone else, which for three or more players is the
//! paranoid search. The game says whose turn it is, so an extra turn is simply MAX following MAX.

mod alphabeta;
mod maxn;
mod minimax;
mod observer;
mod ordering;
mod table;
mod walk;

use std::sync::Arc;

use plyworks_core::{Error, Evaluator, Game, Rng, Score};

use observer::Observer;
pub(crate) use observer::Recorder;
pub(crate) use ordering::Order;
use walk::Walk;

use crate::budget::tighter;
use crate::kit::KeepMove;
use crate::{Budget, Limits, Report, Searcher};

/// The greatest depth of a textbook search, in plies.
pub(crate) const MAX_DEPTH: usize = 250;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Algorithm {
    Minimax,
    AlphaBeta,
    MaxN,
}

/// Every switch of the textbook search.
pub(crate) struct Switches<G: Game> {
    pub algorithm: Algorithm,
    pub depth: usize,
    pub deepen: bool,
    pub shortest: bool,
    pub table: bool,
    pub order: Order,
    pub filter: Option<KeepMove<G>>,
}

impl<G: Game> Switches<G> {
    /// `algorithm` to `depth`, with no aids.
    pub fn plain(algorithm: Algorithm, depth: usize) -> Self {
        Self {
            algorithm,
            depth,
            deepen: false,
            shortest: true,
            table: false,
            order: Order::default(),
            filter: None,
        }
    }
}

/// The search for all but everyday use: with any evaluator, and recorded.
pub(crate) type Recorded<G> = Textbook<G, Box<dyn Evaluator<G> + Send>, Recorder<<G as Game>::Move>>;

/// The `minimax` and `alphabeta` agents.
pub(crate) struct Textbook<G: Game, E, O> {
    pub game: Arc<G>,
    pub evaluator: E,
    pub switches: Switches<G>,
    pub rng: Rng,
    pub observer: O,
}

impl<G: Game, E: Evaluator<G> + Send, O: Observer<G> + Send> Searcher<G> for Textbook<G, E, O> {
    fn search(
        &mut self,
        state: &G::State,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, Error> {
        self.observer.begin();
        let budget = Budget::new(limits);
        let last = tighter(Some(self.switches.depth), limits.depth).map_or(1, |depth| depth.max(1));
        let last = last.min(self.game.height(state));
        let first = if self.switches.deepen { 1 } else { last };
        let mut walk = Walk::new(self, state, &budget);
        let mut report = Report::new(walk.first_move());
        for depth in first..=last {
            walk.begin_iteration(depth);
            let result = match walk.switches.algorithm {
                Algorithm::Minimax => minimax::minimax(&mut walk, depth, 0),
                Algorithm::AlphaBeta => {
                    alphabeta::alphabeta(&mut walk, depth, 0, -Score::INFINITY, Score::INFINITY)
                }
                Algorithm::MaxN => maxn::maxn(&mut walk, depth, 0).map(|values| values[walk.max.index()]),
            };
            let Ok(value) = result else {
                // With no finished iteration, the best of the root moves that were finished is all there is.
                if let Some(value) = walk.root_value.filter(|_| depth == first) {
                    report = walk.report(value);
                    report.doubt();
                }
                break;
            };
            report = Report { depth, ..walk.report(value) };
            progress(&report);
            if !walk.reached_horizon || budget.planned().is_some_and(|planned| budget.elapsed() > planned / 2)
            {
                break;
            }
        }
        Ok(Report {
            nodes: walk.watch.nodes(),
            ordering_nodes: walk.ordering_nodes,
            stats: Some(walk.stats()),
            ..report
        })
    }

    fn uses_chance(&self) -> bool {
        self.switches.order.random
    }
}
