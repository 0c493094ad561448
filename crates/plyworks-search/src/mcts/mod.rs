//! Monte Carlo tree search: UCT, with proven results backed up the tree (MCTS-Solver, Winands and others).

mod batch;
mod playout;
mod tree;

use std::sync::Arc;

use fearless_simd::Simd;
use plyworks_core::{Error, Game, Rng};

use batch::{Batch, LARGEST_BATCH};
use tree::{Fate, ROOT, Tree};

use crate::agents::mover;
use crate::kit::PickMove;
use crate::{Budget, Limits, Proven, Report, Searcher, outlined, vectorized, with_simd};

/// With no limit of any kind, this many playouts are run.
const DEFAULT_PLAYOUTS: u64 = 10_000;
/// The visits that the root must have had for each simulation of a batch.
const VISITS_FOR_EACH: usize = 64;
/// The first report comes after so many playouts.
const FIRST_STAGE: u64 = 512;

/// The `mcts` agent. Its nodes are playouts, and its value is the expected result from -1 to 1.
pub(crate) struct Mcts<G: Game> {
    pub game: Arc<G>,
    pub exploration: f32,
    /// Picks the moves of a playout, where uniformly random ones would tell nothing.
    pub guide: Option<PickMove<G>>,
    pub rng: Rng,
}

type GameTree<G> = Tree<<G as Game>::Move, <G as Game>::State>;

impl<G: Game> Mcts<G> {
    /// Runs simulations until the root is decided or the `budget` is spent.
    ///
    /// Each step of a simulation waits on the one before, which leaves a processor mostly idle. So once the tree is
    /// large enough for it not to matter, simulations go in batches.
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, tree: &mut GameTree<G>, budget: &Budget) {
        vectorized!(simd, {
            let (mut watch, mut batch) = (budget.watch(), Batch::new(budget.past.drawing::<G>()));
            while tree.fate(ROOT) == Fate::Open {
                let wanted = (tree.visits(ROOT) as usize / VISITS_FOR_EACH).clamp(1, LARGEST_BATCH);
                // A power of two fills the lanes of a game that plays its playouts together.
                let count = (0..1 << wanted.ilog2()).take_while(|_| watch.tick().is_ok()).count();
                if count == 0 {
                    return;
                }
                self.descend(simd, tree, &mut batch, count as u32);
                self.play_out(simd, &mut batch);
                batch.back_up(tree);
            }
        })
    }

    fn report(&self, tree: &GameTree<G>, state: &G::State, playouts: u64) -> Report<G::Move> {
        let line = tree.best_line();
        let pv: Vec<G::Move> = line.iter().map(|&node| tree.mv(node)).collect();
        let proven = match tree.fate(ROOT) {
            Fate::Open => None,
            Fate::Draw => Some(Proven::Draw),
            Fate::Win(winner) if winner == mover(&*self.game, state) => Some(Proven::Win),
            Fate::Win(_) => Some(Proven::Loss),
        };
        let value = match proven {
            Some(Proven::Win) => 1.0,
            Some(Proven::Draw) => 0.0,
            Some(Proven::Loss) => -1.0,
            None => (f64::from(tree.mean(line[0])) * 2000.0 - 1000.0).round() / 1000.0,
        };
        Report {
            value: Some(value),
            proven,
            depth: pv.len(),
            nodes: playouts,
            pv: pv.clone(),
            ..Report::new(pv[0])
        }
    }
}

impl<G: Game> Searcher<G> for Mcts<G> {
    fn search(
        &mut self,
        state: &G::State,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, Error> {
        let budget = Budget::new(limits);
        let unlimited = budget.time().is_none() && limits.nodes.is_none();
        let mut moves = outlined::moves(&*self.game, state);
        self.rng.shuffle(&mut moves);
        let mut tree = Tree::new(state.clone(), self.game.turn(state), &moves);
        // Visits are counted in 32 bits.
        let most = if unlimited { DEFAULT_PLAYOUTS } else { u32::MAX.into() };
        budget.part(budget.planned(), Some(most), |budget| {
            while tree.fate(ROOT) == Fate::Open && !budget.is_over() {
                let stage = Some((budget.spent() / 2).max(FIRST_STAGE));
                budget.part(None, stage, |stage| with_simd!(simd => self.run(simd, &mut tree, stage)));
                progress(&self.report(&tree, state, budget.spent()));
            }
        });
        Ok(self.report(&tree, state, budget.spent()))
    }

    fn uses_chance(&self) -> bool {
        true
    }
}
