//! The Monte Carlo tree: one array, with each node's children side by side.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};
use plyworks_core::{Game, Player, Turn};

use super::playout::{DRAW, Rewards, win_for};
use crate::prefetch;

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
            Self::Draw => Some(DRAW),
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
    /// Once it has children, the place of its position among those kept.
    state: u32,
    visits: u32,
}

/// The figures that selection reads have arrays of their own, so that it takes in [`LANES`] children at once.
/// Those arrays run on past the last node.
pub(super) struct Tree<M, S> {
    nodes: Vec<Node<M>>,
    /// The positions of the nodes that have children, so that the way down the tree plays no moves.
    states: Vec<S>,
    /// The chooser's mean reward, or minus infinity once the move is known to lose.
    means: Vec<f32>,
    /// One over the root of the visits, kept so that selection needs no root or division for each child.
    doubts: Vec<f32>,
}

const LANES: usize = 8;
/// The figures are filled in for this many nodes ahead.
const BATCH: usize = 1024;
const UNKNOWN_MEAN: f32 = 0.5;
/// The doubt of a node never visited: so large that it is chosen before any other.
const UNTRIED: f32 = 1e9;

impl<M: Copy> Node<M> {
    fn new(mv: M, chooser: Option<Player>) -> Self {
        Self { mv, chooser, fate: Fate::Open, first_child: 0, children: 0, state: 0, visits: 0 }
    }
}

impl<M: Copy, S> Tree<M, S> {
    /// A root with its `moves`.
    pub fn new(state: S, turn: Turn, moves: &[M]) -> Self {
        let mut tree = Self {
            nodes: vec![Node::new(moves[0], None)],
            states: Vec::new(),
            means: Vec::new(),
            doubts: Vec::new(),
        };
        tree.expand(ROOT, state, turn, moves);
        tree
    }

    #[inline(always)]
    pub fn mv(&self, node: usize) -> M {
        self.nodes[node].mv
    }

    #[inline(always)]
    pub fn fate(&self, node: usize) -> Fate {
        self.nodes[node].fate
    }

    #[inline(always)]
    pub fn visits(&self, node: usize) -> u32 {
        self.nodes[node].visits
    }

    pub fn mean(&self, node: usize) -> f32 {
        self.means[node].max(0.0)
    }

    #[inline(always)]
    pub fn children(&self, node: usize) -> Range<usize> {
        let Node { first_child, children, .. } = self.nodes[node];
        first_child as usize..(first_child + children) as usize
    }

    #[inline(always)]
    pub fn is_expanded(&self, node: usize) -> bool {
        self.nodes[node].children > 0
    }

    /// The position of a node that has children.
    #[inline(always)]
    pub fn state(&self, node: usize) -> &S {
        &self.states[self.nodes[node].state as usize]
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.nodes.len() * (size_of::<Node<M>>() + 2 * size_of::<f32>()) + self.states.len() * size_of::<S>()
            >= MOST_BYTES
    }

    #[inline(always)]
    pub fn expand(&mut self, node: usize, state: S, turn: Turn, moves: &[M]) {
        self.nodes[node].state = self.states.len() as u32;
        self.states.push(state);
        let chooser = if let Turn::Player(player) = turn { Some(player) } else { None };
        (self.nodes[node].first_child, self.nodes[node].children) =
            (self.nodes.len() as u32, moves.len() as u32);
        self.nodes.extend(moves.iter().map(|&mv| Node::new(mv, chooser)));
        if self.means.len() < self.nodes.len() + LANES {
            self.means.resize(self.nodes.len() + BATCH, UNKNOWN_MEAN);
            self.doubts.resize(self.nodes.len() + BATCH, UNTRIED);
        }
    }

    /// Starts to load what going on from `node` will read.
    #[inline(always)]
    pub fn prefetch_children(&self, node: usize) {
        let first = self.children(node).start;
        for ahead in [0, 3] {
            self.nodes.get(first + ahead).into_iter().for_each(prefetch);
        }
        prefetch(&self.states[self.nodes[node].state as usize]);
        prefetch(&self.means[first]);
        prefetch(&self.doubts[first]);
    }

    /// The root of the logarithm of the visits, which scales the doubts of the children.
    #[inline(always)]
    pub fn spread(&self, node: usize) -> f32 {
        rough_ln(self.visits(node).max(2)).sqrt()
    }

    /// The child with the highest upper confidence bound (UCB1), where doubts count `spread` times.
    #[inline(always)]
    pub fn select<V: Simd>(&self, simd: V, node: usize, spread: f32) -> usize {
        let children = self.children(node);
        let lanes = i32x8::from_fn(simd, |lane| lane as i32);
        let (mut best, mut highest) = (children.start, i32::MIN);
        for first in children.clone().step_by(LANES) {
            let load = |figures: &[f32]| f32x8::from_slice(simd, &figures[first..first + LANES]);
            // Positive floats are ordered as their bits are. The lowest bits give way to the lane, so that one
            // maximum finds both the bound and its child.
            let bounds: i32x8<V> = (load(&self.means) + load(&self.doubts) * spread).bitcast();
            let keys = (bounds | (LANES as i32 - 1)) - lanes;
            let key = lanes
                .simd_lt((children.end - first) as i32)
                .select(keys, i32x8::splat(simd, i32::MIN))
                .reduce_max();
            best = std::hint::select_unpredictable(key > highest, first + !key as usize % LANES, best);
            highest = highest.max(key);
        }
        best
    }

    /// Counts so many visits, as losses until their rewards come in.
    #[inline(always)]
    pub fn visit(&mut self, node: usize, count: u32) {
        self.nodes[node].visits += count;
        let share = 1.0 / self.nodes[node].visits as f32;
        self.doubts[node] = share.sqrt();
        self.means[node] -= self.means[node].max(0.0) * count as f32 * share;
    }

    /// Takes in the sum of the `rewards` of some of those visits.
    #[inline(always)]
    pub fn reward(&mut self, node: usize, rewards: &Rewards) {
        let chooser = self.nodes[node].chooser.unwrap_or_default();
        self.means[node] += rewards[chooser.index()] * self.doubts[node] * self.doubts[node];
    }

    /// Gives the first node of `path` its `ending`, and each one above it the fate that follows.
    pub fn settle(&mut self, path: impl Iterator<Item = usize>, ending: Fate) {
        for (height, node) in path.enumerate() {
            let fate = if height == 0 { ending } else { self.fate_from_children(node) };
            if fate == Fate::Open {
                return;
            }
            self.nodes[node].fate = fate;
            if matches!((fate, self.nodes[node].chooser), (Fate::Win(winner), Some(chooser)) if winner != chooser)
            {
                self.means[node] = f32::NEG_INFINITY;
            }
        }
    }

    fn fate_from_children(&self, node: usize) -> Fate {
        let children = &self.nodes[self.children(node)];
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
        let (mut line, mut node) = (Vec::new(), ROOT);
        while let Some(child) = self.best_child(node).filter(|&child| node == ROOT || self.visits(child) > 0)
        {
            line.push(child);
            node = child;
        }
        line
    }

    /// The first of the best moves at `node`, if a player is to move there.
    fn best_child(&self, node: usize) -> Option<usize> {
        let mut best = None;
        for child in self.children(node) {
            let Node { fate, chooser, visits, .. } = self.nodes[child];
            let merit = (fate == Fate::Win(chooser?), self.means[child].is_finite(), visits);
            if best.is_none_or(|(_, best)| merit > best) {
                best = Some((child, merit));
            }
        }
        best.map(|(child, _)| child)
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
    fn vector_selection_picks_a_child_with_the_highest_bound() {
        let mut rng = plyworks_core::Rng::new(1);
        for children in (1..40).cycle().take(400) {
            let mut tree = Tree::new((), Turn::Player(Player::FIRST), &vec![(); children]);
            for _ in 0..rng.below(300) {
                let (child, rewards) = (1 + rng.below(children), win_for(Player::new(rng.below(2))));
                [ROOT, child].into_iter().for_each(|node| tree.visit(node, 1));
                tree.reward(child, &rewards);
            }
            tree.means[1 + rng.below(children)] = f32::NEG_INFINITY;
            let spread = 0.7 * tree.spread(ROOT);
            let bound = |child: usize| tree.means[child] + spread * tree.doubts[child];
            let chosen = crate::with_simd!(simd => tree.select(simd, ROOT, spread));
            assert!(tree.children(ROOT).contains(&chosen));
            assert!(tree.children(ROOT).all(|child| bound(child) <= bound(chosen) * 1.00001));
        }
    }

    #[test]
    fn the_rough_logarithm_follows_the_true_one() {
        for count in (1..5000).chain([1 << 20, u32::MAX]) {
            assert!((rough_ln(count) - (count as f32).ln()).abs() < 0.06, "{count}");
        }
    }
}
