//! Iterative deepening, aspiration windows, and the decision to stop.

use plyworks_core::{Game, Prover, Score, Tactics};

use super::proving::{Finding, Proving};
use super::worker::{Node, Side, Worker};
use crate::{Budget, Report, Stopped, outlined, with_simd};

/// From this depth, an iteration starts with a narrow window around the last score.
const ASPIRATION_DEPTH: usize = 4;
/// A window that has grown to this many grains is opened fully.
const WIDEST_WINDOW: i32 = 32;
/// Under a clock, no iteration starts once this part of the planned time has passed. The index is the number of
/// iterations for which the best move has stayed the same.
const TIME_BY_STABILITY: [f64; 5] = [1.3, 0.9, 0.7, 0.6, 0.5];
/// With only one legal move, a search this deep gives a value and saves the clock.
const ONLY_MOVE_DEPTH: usize = 4;
/// The most positions that the game's own searches may each visit.
const CONSULTED_NODES: u64 = 200_000;

impl<G: Game, T: Tactics<G>> Worker<'_, G, T> {
    /// The first thread's loop. It goes on from `earlier`, if given, and always returns a legal move.
    pub(super) fn lead(
        &mut self,
        last_depth: usize,
        budget: &Budget,
        earlier: Option<Report<G::Move>>,
        prover: Option<&mut (dyn Prover<G> + 'static)>,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let legal = outlined::moves(self.game, &self.state);
        let only = budget.only.and_then(|place| legal.get(place).copied());
        let combination = self.consult(budget, T::combination).filter(|_| only.is_none());
        self.planned = only.or_else(|| self.consult(budget, T::plan).filter(|_| combination.is_none()));
        // A win that the game has found stands until the search finds one that is at least as good.
        let mut floor = combination.as_ref().map_or(-Score::INFINITY, |&(score, _)| score);
        let combination = combination.map(|(score, line)| Report::of_line(self.game, &line, score, false));
        let mut report = combination.or(earlier).unwrap_or_else(|| Report::new(self.likeliest_move()));
        let mut score = Score::ZERO;
        let mut stability = 0;
        self.root_move = Some(report.best);
        let prover = prover.filter(|_| self.takes_advice());
        let mut proving = prover.map(|prover| Proving::new(prover, self.watch.nodes()));
        let mut depth = (report.depth + 1).min(last_depth);
        let mut announced = 0;
        while depth <= last_depth {
            let Ok(exhaustive) = self.iterate(depth, &mut score) else {
                // The iteration was stopped. Its best move so far is worth taking if it has beaten the old best move,
                // since it was searched more deeply, or if it is the first to be proven a win.
                let is_news = |&score: &Score| {
                    let is_new_move = self.root_move != Some(report.best);
                    score > floor && (is_new_move || (score.is_win() && report.proven.is_none()))
                };
                if let Some(score) = self.root_score.filter(is_news) {
                    report = Report {
                        depth: report.depth,
                        ..Report::of_line(self.game, self.lines.root(), score, false)
                    };
                    // The moves that were not reached may be better, so only a win is certain.
                    if !score.is_win() {
                        report.doubt();
                    }
                }
                break;
            };
            stability = if self.root_move == Some(report.best) { stability + 1 } else { 0 };
            if score >= floor {
                report = Report::of_line(self.game, self.lines.root(), score, exhaustive);
            }
            let open = !exhaustive && !score.max(floor).is_decisive();
            match proving
                .as_mut()
                .filter(|_| open)
                .and_then(|proving| self.prove(proving, score, report.best))
            {
                Some(Finding::Win(win, line)) => {
                    (floor, report) = (win, Report::of_line(self.game, &line, win, false));
                    self.root_move = Some(report.best);
                }
                // Starting again from the shallowest search gives another move at once.
                Some(Finding::Refutation) => {
                    depth = 1;
                    continue;
                }
                None => {}
            }
            (report.depth, report.nodes) = (depth, self.watch.nodes());
            if depth > announced {
                announced = depth;
                progress(&report);
            }

            // Where margins count, a deeper search may still find a larger win.
            let settled =
                exhaustive || (!G::MARGINS && score.max(floor).plies().is_some_and(|plies| plies <= depth));
            let enough = budget.planned().is_some_and(|planned| {
                let share = TIME_BY_STABILITY[stability.min(TIME_BY_STABILITY.len() - 1)];
                budget.elapsed() >= planned.mul_f64(share)
                    || ((legal.len() == 1 || self.planned.is_some()) && depth >= ONLY_MOVE_DEPTH)
            });
            if settled || enough {
                break;
            }
            depth += 1;
        }
        report
    }

    /// Whether the game's own searches are used. The weaker levels do without.
    fn takes_advice(&self) -> bool {
        self.style.selective && self.style.level.error == 0
    }

    /// What a search of the game's own finds, in at most half of the budget.
    fn consult<R>(
        &mut self,
        budget: &Budget,
        search: impl FnOnce(&mut T, &G, &G::State, &mut dyn FnMut() -> bool) -> Option<R>,
    ) -> Option<R> {
        if !self.takes_advice() {
            return None;
        }
        let nodes = budget.nodes_left().map_or(CONSULTED_NODES, |nodes| CONSULTED_NODES.min(nodes / 2));
        budget.part(budget.time().map(|time| time / 2), Some(nodes), |part| {
            let mut watch = part.watch();
            search(self.tactics, self.game, &self.state, &mut || watch.tick().is_ok())
        })
    }

    /// A helper thread's loop.
    pub(super) fn help(&mut self, last_depth: usize) {
        let mut score = Score::ZERO;
        for depth in 1..=last_depth {
            if self.iterate(depth, &mut score).is_err() {
                break;
            }
        }
    }

    /// The move to play if there is no time to search at all.
    fn likeliest_move(&mut self) -> G::Move {
        let forced =
            if self.style.selective { outlined::forced(self.game, &self.state, self.tactics) } else { None };
        with_simd!(simd => self.stack_candidates(simd, root_node(1, -Score::INFINITY, Score::INFINITY), None));
        let first = self.pick(0).expect("an unfinished game has a move");
        self.stack.clear();
        forced.unwrap_or(first)
    }

    /// Searches to `depth`, starting from the last `score`, and tells whether the new one rests on no estimate.
    fn iterate(&mut self, depth: usize, score: &mut Score) -> Result<bool, Stopped> {
        let grain = self.style.tuning.grain;
        self.root_depth = depth;
        let mut width = (i64::from(grain) * i64::from(self.style.tuning.aspiration) / 100).max(1) as i32;
        let narrow = depth >= ASPIRATION_DEPTH && !score.is_decisive();
        let (mut alpha, mut beta) =
            if narrow { (*score - width, *score + width) } else { (-Score::INFINITY, Score::INFINITY) };
        self.root_score = None;
        loop {
            let guesses = self.guesses;
            let found = with_simd!(simd => self.visit(simd, root_node(depth, alpha, beta)))?;
            width = width.saturating_mul(2);
            let open = found.is_decisive() || width / grain >= WIDEST_WINDOW;
            if found <= alpha {
                alpha = if open { -Score::INFINITY } else { found - width };
            } else if found >= beta {
                beta = if open { Score::INFINITY } else { found + width };
            } else {
                *score = found;
                return Ok(self.guesses == guesses);
            }
        }
    }
}

fn root_node(depth: usize, alpha: Score, beta: Score) -> Node {
    Node { alpha, beta, depth: depth as i32, ply: 0, side: Side::Root, pv: true, replied: false }
}
