//! Monte Carlo tree search: UCT, with proven results backed up the tree (MCTS-Solver, Winands and others).

mod playout;
mod tree;

use std::sync::Arc;

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use plyworks_core::{Error, Game, Rng, Turn};

use tree::{Fate, ROOT, Tree};

use crate::agents::mover;
use crate::kit::PickMove;
use crate::{Budget, Limits, Proven, Report, Searcher, with_simd};

/// With no limit of any kind, this many playouts are run.
const DEFAULT_PLAYOUTS: u64 = 10_000;
/// Progress is reported after this many playouts, and again each time that their number has doubled.
const FIRST_REPORT: u64 = 1 << 14;

/// The `mcts` agent. Its nodes are playouts, and its value is the expected result from -1 to 1.
pub(crate) struct Mcts<G: Game> {
    pub game: Arc<G>,
    pub exploration: f32,
    /// Picks the moves of a playout, where uniformly random ones would tell nothing.
    pub guide: Option<PickMove<G>>,
    pub rng: Rng,
}

/// Buffers that last from one simulation to the next.
struct Scratch<M> {
    path: Vec<usize>,
    moves: Vec<M>,
}

impl<G: Game> Mcts<G> {
    /// One simulation: select a leaf, expand it, play the game out and back the result up.
    #[simd]
    fn simulate<S: Simd>(
        &mut self,
        _: S,
        tree: &mut Tree<G::Move>,
        root: &G::State,
        scratch: &mut Scratch<G::Move>,
    ) {
        let game = &*self.game;
        let mut state = root.clone();
        let mut node = ROOT;
        scratch.path.clear();
        let rewards = loop {
            scratch.path.push(node);
            if let Some(rewards) = tree.fate(node).rewards() {
                break rewards;
            }
            let turn = game.turn(&state);
            if turn == Turn::Over {
                tree.settle(&scratch.path, Fate::of_ending(game, &state));
                break playout::rewards(game, &state);
            }
            if !tree.is_expanded(node) {
                // Most leaves are visited only once, so a node gets its children on its second visit.
                if (node != ROOT && tree.visits(node) == 0) || tree.is_full() {
                    break playout::play_out(game, &mut state, self.guide, &mut self.rng, &mut scratch.moves);
                }
                scratch.moves.clear();
                game.moves(&state, &mut scratch.moves);
                self.rng.shuffle(&mut scratch.moves);
                tree.expand(node, turn, &scratch.moves);
            }
            node = match turn {
                Turn::Chance if G::CHANCE => {
                    let faces = tree.children(node);
                    playout::draw(faces, |face| game.weight(&state, tree.mv(face)), &mut self.rng)
                }
                _ => tree.select(node, self.exploration),
            };
            game.play(&mut state, tree.mv(node));
        };
        tree.back_up(&scratch.path, &rewards);
    }

    fn report(&self, tree: &Tree<G::Move>, state: &G::State, playouts: u64) -> Report<G::Move> {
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
        let mut scratch = Scratch { path: Vec::new(), moves: Vec::new() };
        self.game.moves(state, &mut scratch.moves);
        self.rng.shuffle(&mut scratch.moves);
        let mut tree = Tree::new(self.game.turn(state), &scratch.moves);
        // Visits are counted in 32 bits.
        let most = if unlimited { DEFAULT_PLAYOUTS } else { u32::MAX.into() };
        budget.part(budget.planned(), Some(most), |part| {
            let mut watch = part.watch();
            let mut playouts: u64 = 0;
            while tree.fate(ROOT) == Fate::Open && watch.tick().is_ok() {
                with_simd!(simd => self.simulate(simd, &mut tree, state, &mut scratch));
                playouts += 1;
                if playouts >= FIRST_REPORT && playouts.is_power_of_two() {
                    progress(&self.report(&tree, state, playouts));
                }
            }
        });
        Ok(self.report(&tree, state, budget.spent()))
    }

    fn uses_chance(&self) -> bool {
        true
    }
}
