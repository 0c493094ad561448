//! Minimax; with dice, expectiminimax.

use plyworks_core::{Evaluator, Game, Score};

use super::observer::Observer;
use super::walk::{Node, Walk};
use crate::Stopped;

/// The value to MAX of the walk's position, looking `depth` plies ahead. The first of equal moves is kept.
pub(super) fn minimax<G: Game, E: Evaluator<G>, O: Observer<G>>(
    walk: &mut Walk<G, E, O>,
    depth: usize,
    ply: usize,
) -> Result<Score, Stopped> {
    let value = match walk.enter(depth, ply, None)? {
        Node::Leaf => walk.evaluate(walk.max, ply),
        Node::Max => {
            let mut best = -Score::INFINITY;
            let moves = walk.moves();
            for &mv in moves.iter() {
                let value = walk.after(mv, |walk| minimax(walk, depth - 1, ply + 1))?;
                if value > best {
                    best = value;
                    walk.prefer(ply, mv, value);
                }
            }
            walk.recycle(moves);
            best
        }
        Node::Min(_) => {
            let mut best = Score::INFINITY;
            let moves = walk.moves();
            for &mv in moves.iter() {
                let value = walk.after(mv, |walk| minimax(walk, depth - 1, ply + 1))?;
                if value < best {
                    best = value;
                    walk.prefer(ply, mv, value);
                }
            }
            walk.recycle(moves);
            best
        }
        Node::Chance if !G::CHANCE => unreachable!("a game without dice has no chance node"),
        Node::Chance => {
            walk.average(ply, (-Score::INFINITY, Score::INFINITY), |walk, _, _| minimax(walk, depth, ply))?
        }
    };
    Ok(walk.leave(value))
}
