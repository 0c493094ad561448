//! Move ordering for alpha-beta. It changes how many nodes are visited, never the value.

use std::collections::HashMap;

use plyworks_core::{Evaluator, Game, Player};

use super::observer::Observer;
use super::walk::{MoveList, Walk};
use crate::sorter::Sorter;

/// The orderings in use. Where they disagree, the one listed later here wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Order {
    /// Shuffle the moves.
    pub random: bool,
    /// Sort by how often, and how deep, each move has caused a cut-off anywhere.
    pub history: bool,
    /// Sort by the heuristic's value of each child.
    pub sort: bool,
    /// Put first the child that the heuristic likes best.
    pub best: bool,
    /// Put first the last two moves that caused a cut-off at this ply.
    pub killer: bool,
    /// Follow the principal variation of the iteration before.
    pub pv: bool,
}

/// What the orderings remember during one search.
pub(super) struct Memory<M> {
    active: bool,
    history: HashMap<(Player, u16), u64>,
    killers: Vec<[Option<(Player, M)>; 2]>,
    /// The last principal variation.
    pv: Vec<M>,
    /// The ply up to which it has been followed.
    pv_ply: usize,
    sorter: Sorter<M>,
}

impl<M: Copy> Memory<M> {
    pub fn new(order: Order, depth: usize) -> Self {
        let killers = vec![[None; 2]; depth + 1];
        let active = order != Order::default();
        Self { active, history: HashMap::new(), killers, pv: Vec::new(), pv_ply: 0, sorter: Sorter::new() }
    }

    pub fn begin_iteration(&mut self, last_pv: &[M]) {
        (self.pv, self.pv_ply) = (last_pv.to_vec(), 0);
    }
}

fn move_to_front<M: Eq>(moves: &mut [M], mv: M) {
    if let Some(index) = moves.iter().position(|other| *other == mv) {
        moves[..=index].rotate_right(1);
    }
}

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Walk<'_, G, E, O> {
    /// As [`moves`](Self::moves), in the order that the switches ask for.
    #[inline(always)]
    pub(super) fn ordered_moves(&mut self, mover: Player, depth: usize, ply: usize) -> MoveList<G> {
        let mut moves = self.moves();
        if self.memory.active {
            self.order(&mut moves, mover, depth, ply);
        }
        moves
    }

    #[inline(never)]
    fn order(&mut self, moves: &mut [G::Move], mover: Player, depth: usize, ply: usize) {
        let order = self.switches.order;
        if order.random {
            self.rng.shuffle(moves);
        }
        if order.history {
            for &mv in moves.iter() {
                let cutoffs = self.memory.history.get(&(mover, self.game.code(mv))).copied().unwrap_or(0);
                self.memory.sorter.push(mv, -(cutoffs as i64));
            }
            self.memory.sorter.sort_into(moves);
        }
        // Scoring the leaves in order to sort them would be the very work that sorting is meant to save.
        if (order.sort || order.best) && depth > 1 {
            self.order_by_heuristic(moves, mover, ply);
        }
        if order.killer {
            let [newer, older] = self.memory.killers[ply];
            for killer in [older, newer] {
                if let Some((_, mv)) = killer.filter(|&(player, _)| player == mover) {
                    move_to_front(moves, mv);
                }
            }
        }
        // Its moves go first, so the first node to be ordered at each ply is the one on the variation.
        if order.pv
            && ply == self.memory.pv_ply
            && let Some(&mv) = self.memory.pv.get(ply)
        {
            self.memory.pv_ply += 1;
            move_to_front(moves, mv);
        }
    }

    fn order_by_heuristic(&mut self, moves: &mut [G::Move], mover: Player, ply: usize) {
        let reached_horizon = self.reached_horizon;
        for &mv in moves.iter() {
            let value = self.after(mv, |walk| walk.evaluate(walk.max, ply + 1));
            self.memory.sorter.push(mv, if mover == self.max { -value } else { value }.raw().into());
        }
        if self.switches.order.sort {
            self.memory.sorter.sort_into(moves);
        } else if let Some(best) = self.memory.sorter.take_cheapest() {
            move_to_front(moves, best);
        }
        self.ordering_nodes += moves.len() as u64;
        self.reached_horizon = reached_horizon;
    }

    /// Notes that `mv` made the rest of its node's `moves` needless.
    #[inline(always)]
    pub(super) fn cut_off(
        &mut self,
        mover: Player,
        moves: &[G::Move],
        mv: G::Move,
        depth: usize,
        ply: usize,
    ) {
        self.tally.cutoffs += 1;
        self.observer.cut_off(moves, mv);
        if self.memory.active {
            self.remember(mover, mv, depth, ply);
        }
    }

    #[inline(never)]
    fn remember(&mut self, mover: Player, mv: G::Move, depth: usize, ply: usize) {
        let killers = &mut self.memory.killers[ply];
        if killers[0] != Some((mover, mv)) {
            *killers = [Some((mover, mv)), killers[0]];
        }
        if self.switches.order.history {
            *self.memory.history.entry((mover, self.game.code(mv))).or_default() += (depth * depth) as u64;
        }
    }
}
