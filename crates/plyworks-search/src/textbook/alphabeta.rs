//! Minimax with alpha-beta pruning; with dice, Star1.

use plyworks_core::{Evaluator, Game, Player, Score};

use super::observer::Observer;
use super::walk::{Node, Walk};
use crate::Stopped;

/// The value to MAX of the walk's position, if it lies strictly between `alpha` and `beta`. Otherwise a
/// bound on it: an upper bound at or below `alpha`, or a lower bound at or above `beta`.
#[inline(always)]
pub(super) fn alphabeta<G: Game, E: Evaluator<G>, O: Observer<G>>(
    walk: &mut Walk<G, E, O>,
    depth: usize,
    ply: usize,
    alpha: Score,
    beta: Score,
) -> Result<Score, Stopped> {
    let node = walk.enter(depth, ply, Some((alpha, beta)))?;
    if let Node::Leaf = node {
        let value = walk.evaluate(walk.max, ply);
        return Ok(walk.leave(value));
    }
    if walk.switches.table
        && let Some(value) = walk.table.look_up(walk.game, &walk.state, depth, alpha, beta)
    {
        return Ok(walk.leave_by_table(value));
    }
    let value = match node {
        Node::Max => max_value(walk, depth, ply, alpha, beta)?,
        Node::Min(player) => min_value(walk, player, depth, ply, alpha, beta)?,
        _ if G::CHANCE => chance_value(walk, depth, ply, alpha, beta)?,
        _ => unreachable!("a game without dice has no chance node"),
    };
    if walk.switches.table {
        walk.table.store(walk.game, &walk.state, depth, (alpha, beta), value);
    }
    Ok(walk.leave(value))
}

fn max_value<G: Game, E: Evaluator<G>, O: Observer<G>>(
    walk: &mut Walk<G, E, O>,
    depth: usize,
    ply: usize,
    mut alpha: Score,
    beta: Score,
) -> Result<Score, Stopped> {
    let mut best = -Score::INFINITY;
    let moves = walk.ordered_moves(walk.max, depth, ply);
    for &mv in moves.iter() {
        let value = walk.after(mv, |walk| alphabeta(walk, depth - 1, ply + 1, alpha, beta))?;
        best = best.max(value);
        if value >= beta {
            walk.cut_off(walk.max, &moves, mv, depth, ply);
            break;
        }
        if value > alpha {
            alpha = value;
            walk.prefer(ply, mv, value);
        }
    }
    walk.recycle(moves);
    Ok(best)
}

fn min_value<G: Game, E: Evaluator<G>, O: Observer<G>>(
    walk: &mut Walk<G, E, O>,
    player: Player,
    depth: usize,
    ply: usize,
    alpha: Score,
    mut beta: Score,
) -> Result<Score, Stopped> {
    let mut best = Score::INFINITY;
    let moves = walk.ordered_moves(player, depth, ply);
    for &mv in moves.iter() {
        let value = walk.after(mv, |walk| alphabeta(walk, depth - 1, ply + 1, alpha, beta))?;
        best = best.min(value);
        if value <= alpha {
            walk.cut_off(player, &moves, mv, depth, ply);
            break;
        }
        if value < beta {
            beta = value;
            walk.prefer(ply, mv, value);
        }
    }
    walk.recycle(moves);
    Ok(best)
}

/// Star1: the faces still to come can at best all win and at worst all lose, which bounds the average.
fn chance_value<G: Game, E: Evaluator<G>, O: Observer<G>>(
    walk: &mut Walk<G, E, O>,
    depth: usize,
    ply: usize,
    alpha: Score,
    beta: Score,
) -> Result<Score, Stopped> {
    // The leaves of a hand-made tree have no known bounds, so every face is searched in full.
    let window = if G::GIVEN { (-Score::INFINITY, Score::INFINITY) } else { (alpha, beta) };
    walk.average(ply, window, |walk, alpha, beta| alphabeta(walk, depth, ply, alpha, beta))
}
