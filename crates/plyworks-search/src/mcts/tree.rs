//! The Monte Carlo tree: one array, with each node's children side by side.

use std::ops::Range;

use plyworks_core::{Game, MAX_PLAYERS, Player, Turn};

use super::playout::{Rewards, win_for};

pub(super) const ROOT: usize = 0;
/// The tree stops growing at this size; playouts then start from its leaves.
const MOST_BYTES: usize = 512 << 20;

/// What is certain about a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Open,
    Win(Player),
    Draw,
}

impl Fate {
    /// The fate of a finished game. A tie among several players stays open, and is scored by its ranks.
    pub fn of_ending<G: Game>(game: &G, state: &G::State) -> Self {
        let mut first = Player::all(game.players()).filter(|&player| game.outcome(state, player).rank == 1);
        match (first.next(), first.next()) {
            (Some(winner), None) => Self::Win(winner),
            _ if game.players() == 2 => Self::Draw,
            _ => Self::Open,
        }
    }

    #[inline(always)]
    pub fn rewards(self) -> Option<Rewards> {
        match self {
            Self::Open => None,
            Self::Win(winner) => Some(win_for(winner)),
            Self::Draw => Some([0.5; MAX_PLAYERS]),
        }
    }
}

#[derive(Clone, Copy)]
struct Node<M> {
    /// The move that leads here.
    mv: M,
    /// Who made that move; `None` for a roll.
    chooser: Option<Player>,
    fate: Fate,
    first_child: u32,
    children: u32,
    visits: u32,
    /// The chooser's mean reward, or minus infinity once the move is known to lose.
    mean: f32,
    /// One over the root of `visits`, kept so that selection needs no root or division for each child.
    doubt: f32,
}

pub(super) struct Tree<M>(Vec<Node<M>>);

/// The doubt of a node never visited: so large that it is chosen before any other.
const UNTRIED: f32 = 1e9;

impl<M: Copy> Node<M> {
    fn new(mv: M, chooser: Option<Player>) -> Self {
        Self {
            mv,
            chooser,
            fate: Fate::Open,
            first_child: 0,
            children: 0,
            visits: 0,
            mean: 0.5,
            doubt: UNTRIED,
        }
    }
}

impl<M: Copy> Tree<M> {
    /// A root with its `moves`.
    pub fn new(turn: Turn, moves: &[M]) -> Self {
        let mut tree = Self(vec![Node::new(moves[0], None)]);
        tree.expand(ROOT, turn, moves);
        tree
    }

    #[inline(always)]
    pub fn mv(&self, node: usize) -> M {
        self.0[node].mv
    }

    #[inline(always)]
    pub fn fate(&self, node: usize) -> Fate {
        self.0[node].fate
    }

    #[inline(always)]
    pub fn visits(&self, node: usize) -> u32 {
        self.0[node].visits
    }

    pub fn mean(&self, node: usize) -> f32 {
        self.0[node].mean.max(0.0)
    }

    #[inline(always)]
    pub fn children(&self, node: usize) -> Range<usize> {
        let Node { first_child, children, .. } = self.0[node];
        first_child as usize..(first_child + children) as usize
    }

    #[inline(always)]
    pub fn is_expanded(&self, node: usize) -> bool {
        self.0[node].children > 0
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.0.len() >= MOST_BYTES / size_of::<Node<M>>()
    }

    #[inline(always)]
    pub fn expand(&mut self, node: usize, turn: Turn, moves: &[M]) {
        let chooser = if let Turn::Player(player) = turn { Some(player) } else { None };
        (self.0[node].first_child, self.0[node].children) = (self.0.len() as u32, moves.len() as u32);
        self.0.extend(moves.iter().map(|&mv| Node::new(mv, chooser)));
    }

    /// The child with the highest upper confidence bound (UCB1).
    #[inline(always)]
    pub fn select(&self, node: usize, exploration: f32) -> usize {
        let children = self.children(node);
        let spread = exploration * rough_ln(self.0[node].visits.max(2)).sqrt();
        let (mut best, mut highest) = (0, f32::NEG_INFINITY);
        for (offset, child) in self.0[children.clone()].iter().enumerate() {
            let bound = child.mean + spread * child.doubt;
            best = std::hint::select_unpredictable(bound > highest, offset, best);
            highest = if bound > highest { bound } else { highest };
        }
        children.start + best
    }

    #[inline(always)]
    pub fn back_up(&mut self, path: &[usize], rewards: &Rewards) {
        for &node in path {
            let node = &mut self.0[node];
            node.visits += 1;
            let share = 1.0 / node.visits as f32;
            node.doubt = share.sqrt();
            if let Some(chooser) = node.chooser.filter(|_| node.mean.is_finite()) {
                node.mean += (rewards[chooser.index()] - node.mean) * share;
            }
        }
    }

    /// Gives the last node of `path` its `fate`, and each one above it the fate that follows.
    pub fn settle(&mut self, path: &[usize], mut fate: Fate) {
        for (depth, &node) in path.iter().enumerate().rev() {
            if fate == Fate::Open {
                return;
            }
            let node = &mut self.0[node];
            node.fate = fate;
            if matches!((fate, node.chooser), (Fate::Win(winner), Some(chooser)) if winner != chooser) {
                node.mean = f32::NEG_INFINITY;
            }
            if depth > 0 {
                fate = self.fate_from_children(path[depth - 1]);
            }
        }
    }

    fn fate_from_children(&self, node: usize) -> Fate {
        let children = &self.0[self.children(node)];
        let any = |fate| children.iter().any(|child| child.fate == fate);
        match children[0].chooser {
            Some(chooser) if any(Fate::Win(chooser)) => Fate::Win(chooser),
            _ if children.iter().all(|child| child.fate == children[0].fate) => children[0].fate,
            Some(_) if any(Fate::Draw) && !any(Fate::Open) => Fate::Draw,
            _ => Fate::Open,
        }
    }

    /// The nodes of the expected line, up to the first roll: at each step a certain win, or else the most
    /// visited move not known to lose.
    pub fn best_line(&self) -> Vec<usize> {
        let best_child = |&node: &usize| {
            let choices = self.children(node).filter(|&child| self.0[child].chooser.is_some());
            choices.rev().max_by_key(|&child| {
                let Node { fate, chooser, visits, mean, .. } = self.0[child];
                let wins = chooser.is_some_and(|chooser| fate == Fate::Win(chooser));
                (wins, mean.is_finite(), visits)
            })
        };
        let visited = |node: &usize| best_child(node).filter(|&child| self.visits(child) > 0);
        std::iter::successors(best_child(&ROOT), visited).collect()
    }
}

/// The natural logarithm to within 0.06, read off the bits of a float: the same on every platform, and fast.
#[inline(always)]
fn rough_ln(count: u32) -> f32 {
    const ONE: u32 = 1.0_f32.to_bits();
    ((count as f32).to_bits() - ONE) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rough_logarithm_follows_the_true_one() {
        for count in (1..5000).chain([1 << 20, u32::MAX]) {
            assert!((rough_ln(count) - (count as f32).ln()).abs() < 0.06, "{count}");
        }
    }
}
