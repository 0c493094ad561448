//! Monte Carlo tree search: UCT, with proven results backed up the tree (MCTS-Solver, Winands and others).

mod playout;
mod tree;

use std::sync::Arc;

use fearless_simd::Simd;
use plyworks_core::{Error, Game, Rng, Turn};

use tree::{Fate, ROOT, Tree};

use crate::agents::mover;
use crate::kit::PickMove;
use crate::{Budget, Limits, Proven, Report, Searcher, Watch, outlined, vectorized, with_simd};

/// With no limit of any kind, this many playouts are run.
const DEFAULT_PLAYOUTS: u64 = 10_000;
/// The most simulations under way at once, and the visits that the root must have had for each.
const MOST_AT_ONCE: usize = 8;
const VISITS_FOR_EACH: usize = 512;

/// The `mcts` agent. Its nodes are playouts, and its value is the expected result from -1 to 1.
pub(crate) struct Mcts<G: Game> {
    pub game: Arc<G>,
    pub exploration: f32,
    /// Picks the moves of a playout, where uniformly random ones would tell nothing.
    pub guide: Option<PickMove<G>>,
    pub rng: Rng,
}

type GameTree<G> = Tree<<G as Game>::Move, <G as Game>::State>;

/// Where the way down the tree ends.
enum Leaf<S> {
    Decided(playout::Rewards),
    Open(S),
}

/// A simulation under way: its path in the tree, and its playout.
struct Simulation<S> {
    path: Vec<usize>,
    state: S,
}

impl<G: Game> Mcts<G> {
    /// Runs simulations until the root is decided or `watch` refuses another.
    ///
    /// Each move of a playout waits on the one before, which leaves a processor mostly idle. So once the tree is
    /// large enough for it not to matter, several simulations are under way at once and take turns to move.
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, tree: &mut GameTree<G>, watch: &mut Watch<'_>) {
        vectorized!(simd, {
            let (mut running, mut moves) = (Vec::new(), Vec::new());
            let wanted = (tree.visits(ROOT) as usize / VISITS_FOR_EACH).clamp(1, MOST_AT_ONCE);
            while running.len() < wanted {
                let Some(simulation) = self.begin(simd, tree, Vec::new(), &mut moves, watch) else { break };
                running.push(simulation);
            }
            let mut rng = Rng::new(self.rng.word());
            let (game, guide) = (self.game.clone(), self.guide);
            while !running.is_empty() {
                for (place, simulation) in running.iter_mut().enumerate() {
                    if let Some(rewards) =
                        playout::step(&*game, &mut simulation.state, guide, &mut rng, &mut moves)
                    {
                        tree.reward(&simulation.path, &rewards);
                        match self.begin(simd, tree, std::mem::take(&mut simulation.path), &mut moves, watch)
                        {
                            Some(next) => *simulation = next,
                            None => {
                                running.swap_remove(place);
                                break;
                            }
                        }
                    }
                }
            }
        })
    }

    /// Selects and expands until a leaf needs a playout. `None` when the search should end.
    #[inline(always)]
    fn begin<S: Simd>(
        &mut self,
        simd: S,
        tree: &mut GameTree<G>,
        mut path: Vec<usize>,
        moves: &mut Vec<G::Move>,
        watch: &mut Watch<'_>,
    ) -> Option<Simulation<G::State>> {
        vectorized!(simd, {
            let game = &*self.game;
            while tree.fate(ROOT) == Fate::Open && watch.tick().is_ok() {
                let mut node = ROOT;
                path.clear();
                path.push(node);
                let leaf = loop {
                    let parent = node;
                    node = if G::CHANCE && game.turn(tree.state(parent)) == Turn::Chance {
                        playout::draw(
                            tree.children(parent),
                            |face| game.weight(tree.state(parent), tree.mv(face)),
                            &mut self.rng,
                        )
                    } else {
                        tree.select(simd, parent, self.exploration)
                    };
                    path.push(node);
                    // A node is counted after it has chosen, so that the choice does not wait for the arithmetic.
                    tree.visit(parent);
                    if tree.is_expanded(node) && tree.fate(node) == Fate::Open {
                        continue;
                    }
                    if let Some(rewards) = tree.fate(node).rewards() {
                        break Leaf::Decided(rewards);
                    }
                    let mut state = tree.state(parent).clone();
                    game.play(&mut state, tree.mv(node));
                    let turn = game.turn(&state);
                    if turn == Turn::Over {
                        tree.settle(&path, Fate::of_ending(game, &state));
                        break Leaf::Decided(playout::rewards(game, &state));
                    }
                    // Most leaves are visited only once, so a node gets its children on its second visit.
                    if tree.visits(node) == 0 || tree.is_full() {
                        break Leaf::Open(state);
                    }
                    moves.clear();
                    game.moves(&state, moves);
                    self.rng.shuffle(moves);
                    tree.expand(node, state, turn, moves);
                };
                tree.visit(node);
                match leaf {
                    Leaf::Decided(rewards) => tree.reward(&path, &rewards),
                    Leaf::Open(state) => return Some(Simulation { path, state }),
                }
            }
            None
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
                let stage = Some((budget.spent() / 2).max(VISITS_FOR_EACH as u64));
                budget.part(
                    None,
                    stage,
                    |stage| with_simd!(simd => self.run(simd, &mut tree, &mut stage.watch())),
                );
                progress(&self.report(&tree, state, budget.spent()));
            }
        });
        Ok(self.report(&tree, state, budget.spent()))
    }

    fn uses_chance(&self) -> bool {
        true
    }
}
