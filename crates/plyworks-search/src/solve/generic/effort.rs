//! How many nodes a solve is likely to take, and what is worth doing at a node of that size.

use plyworks_core::{Coverage, Game, Rng, Tactics, Turn};

use crate::outlined;
use crate::repetition::Past;

/// Random lines sampled for an estimate.
const SAMPLES: usize = 8;
/// A line with more plies or a tree with more leaves than these is beyond estimating.
const LONGEST_LINE: usize = 100;
const LARGEST_TREE: f64 = 1e40;

/// The likely nodes from which a position gets an entry in the table, is shared between threads, and has its moves
/// ordered by estimates.
const TABLE_NODES: f64 = 60.0;
const SHARING_NODES: f64 = 5000.0;
const ESTIMATE_NODES: f64 = 20_000.0;

/// The same as plies left.
#[derive(Clone, Copy)]
pub(super) struct Thresholds {
    pub table: usize,
    pub sharing: usize,
    pub estimate: usize,
}

impl Thresholds {
    pub fn new<G: Game, T: Tactics<G>>() -> Self {
        let plies = |nodes: f64| nodes.log(T::SOLVER_GROWTH).round() as usize;
        // Circles are found by their keys.
        let table = if G::REPETITIONS > 0 { 0 } else { plies(TABLE_NODES) };
        Self { table, sharing: plies(SHARING_NODES), estimate: plies(ESTIMATE_NODES) }
    }
}

/// The likely nodes: from the plies left if the game tells them. Otherwise random lines give the size of the whole tree
/// (Knuth, 1975), of which alpha-beta needs about the square root.
pub(super) fn effort<G: Game, T: Tactics<G>>(game: &G, state: &G::State, tactics: &T) -> f64 {
    let mut tactics = tactics.clone();
    tactics.reset(game, state);
    if let Some(plies) = tactics.plies_left(game, state) {
        return T::SOLVER_GROWTH.powf(plies as f64);
    }
    let (mut rng, mut total) = (Rng::new(0), 0.0);
    for _ in 0..SAMPLES {
        let (mut past, mut state, mut leaves) = (Past::of(game, state), state.clone(), 1.0);
        tactics.reset(game, &state);
        for ply in 0.. {
            if game.turn(&state) == Turn::Over || past.repeats_within::<G>(ply) {
                break;
            } else if ply == LONGEST_LINE || leaves > LARGEST_TREE {
                return f64::INFINITY;
            }
            let moves = match outlined::candidates(game, &state, &mut tactics) {
                (moves, Coverage::Complete) => moves,
                (_, Coverage::Partial) => outlined::moves(game, &state),
            };
            leaves *= moves.len() as f64;
            outlined::advance(game, &mut state, &mut tactics, moves[rng.below(moves.len())]);
            past.push(game, &state);
        }
        total += leaves;
    }
    (total / SAMPLES as f64).sqrt()
}
