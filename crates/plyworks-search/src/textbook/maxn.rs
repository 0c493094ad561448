//! Max-n (Luckhardt and Irani): every player maximises their own entry of a vector of values.

use plyworks_core::{Evaluator, Game, MAX_PLAYERS, Player, Score};

use super::observer::Observer;
use super::walk::{Node, Walk};
use crate::Stopped;

type Values = [Score; MAX_PLAYERS];

/// The value to each player of the walk's position. The first of equal moves is kept, and nothing is
/// pruned: that would need the values to have a fixed sum.
pub(super) fn maxn<G: Game, E: Evaluator<G>, O: Observer<G>>(
    walk: &mut Walk<G, E, O>,
    depth: usize,
    ply: usize,
) -> Result<Values, Stopped> {
    let players = Player::all(walk.game.players());
    let mut values = [-Score::INFINITY; MAX_PLAYERS];
    let mover = match walk.enter(depth, ply, None)? {
        Node::Max => walk.max,
        Node::Min(player) => player,
        Node::Leaf => {
            players.for_each(|player| values[player.index()] = walk.evaluate(player, ply));
            walk.leave_with_all(&values);
            return Ok(values);
        }
        Node::Chance if !G::CHANCE => unreachable!("a game without dice has no chance node"),
        Node::Chance => {
            let rolls = walk.moves();
            let mut averages = values.map(|_| walk.new_average(&rolls, (-Score::INFINITY, Score::INFINITY)));
            for &roll in rolls.iter() {
                let weight = walk.game.weight(&walk.state, roll);
                let face = walk.after(roll, |walk| maxn(walk, depth, ply))?;
                for index in players.clone().map(Player::index) {
                    values[index] = averages[index].add(weight, face[index]).unwrap_or_default();
                }
            }
            walk.end_line(ply);
            walk.recycle(rolls);
            walk.leave_with_all(&values);
            return Ok(values);
        }
    };
    let moves = walk.moves();
    for &mv in moves.iter() {
        let child = walk.after(mv, |walk| maxn(walk, depth - 1, ply + 1))?;
        if child[mover.index()] > values[mover.index()] {
            values = child;
            walk.prefer(ply, mv, child[mover.index()]);
        }
    }
    walk.recycle(moves);
    walk.leave_with_all(&values);
    Ok(values)
}
