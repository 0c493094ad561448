//! A batch of simulations: down the tree together, then their playouts, and then all their rewards back up at once.

use fearless_simd::Simd;
use plyworks_core::{Game, MAX_PLAYERS, Turn};

use super::playout::{self, Rewards};
use super::tree::{Fate, ROOT};
use super::{GameTree, Mcts};
use crate::vectorized;

pub(super) const LARGEST_BATCH: usize = 64;
/// One choice of a child serves one simulation for each so many of its visits, since they hardly change its bound.
const VISITS_FOR_EACH: u32 = 8;
/// Where positions can repeat, a playout marks its position once in so many plies. It counts as a draw if it comes back
/// to its mark, or lasts for so many plies.
const MARK_PERIOD: usize = 32;
const LONGEST_PLAYOUT: usize = 1000;

/// Some simulations that have come to one node by one choice.
#[derive(Clone, Copy)]
struct Group {
    node: u32,
    count: u32,
    /// The place of the group that they came from.
    parent: u32,
    /// The sum of their rewards.
    rewards: Rewards,
}

pub(super) struct Batch<G: Game> {
    /// By level, from the root's.
    groups: Vec<Group>,
    /// The groups that need a playout, and at the same places their positions.
    playing: Vec<usize>,
    states: Vec<G::State>,
    moves: Vec<G::Move>,
    /// The keys of the positions that are drawn by repetition when reached.
    drawing: Vec<u64>,
}

impl<G: Game> Batch<G> {
    pub fn new(drawing: Vec<u64>) -> Self {
        Self { groups: Vec::new(), playing: Vec::new(), states: Vec::new(), moves: Vec::new(), drawing }
    }

    #[inline(always)]
    fn add(&mut self, tree: &mut GameTree<G>, node: usize, count: u32, parent: usize) {
        tree.visit(node, count);
        let rewards = [0.0; MAX_PLAYERS];
        self.groups.push(Group { node: node as u32, count, parent: parent as u32, rewards });
    }

    /// The nodes from that of the group at `place` up to the root.
    fn path(&self, place: usize) -> impl Iterator<Item = usize> {
        let parent = |&place: &usize| (place > 0).then(|| self.groups[place].parent as usize);
        std::iter::successors(Some(place), parent).map(|place| self.groups[place].node as usize)
    }

    #[inline(always)]
    pub fn back_up(&mut self, tree: &mut GameTree<G>) {
        while let Some(Group { node, parent, rewards, .. }) = self.groups.pop() {
            tree.reward(node as usize, &rewards);
            if let Some(parent) = self.groups.get_mut(parent as usize) {
                parent.rewards.iter_mut().zip(rewards).for_each(|(sum, reward)| *sum += reward);
            }
        }
    }
}

impl<G: Game> Mcts<G> {
    /// Selects and expands, a level at a time, until each of `count` simulations has its reward or needs a playout.
    #[inline(always)]
    pub(super) fn descend<S: Simd>(
        &mut self,
        simd: S,
        tree: &mut GameTree<G>,
        batch: &mut Batch<G>,
        count: u32,
    ) {
        let (game, mut place) = (&*self.game, 0);
        batch.add(tree, ROOT, count, 0);
        while let Some(&Group { node, count, parent, .. }) = batch.groups.get(place) {
            let node = node as usize;
            let mut rewards = tree.fate(node).rewards();
            if rewards.is_none() && !tree.is_expanded(node) {
                let mut state = tree.state(batch.groups[parent as usize].node as usize).clone();
                game.play(&mut state, tree.mv(node));
                let turn = game.turn(&state);
                if turn == Turn::Over {
                    tree.settle(batch.path(place), Fate::of_ending(game, &state));
                    rewards = Some(playout::rewards(game, &state));
                } else if G::REPETITIONS > 0 && batch.drawing.contains(&game.key(&state)) {
                    tree.settle(batch.path(place), Fate::Draw);
                    rewards = Some(playout::DRAW);
                } else if tree.visits(node) == 1 || tree.is_full() {
                    // Most leaves are visited only once, so a node gets its children on its second visit.
                    for _ in 0..count {
                        batch.playing.push(place);
                        batch.states.push(state.clone());
                    }
                    place += 1;
                    continue;
                } else {
                    batch.moves.clear();
                    game.moves(&state, &mut batch.moves);
                    self.rng.shuffle(&mut batch.moves);
                    tree.expand(node, state, turn, &batch.moves);
                }
            }
            if let Some(rewards) = rewards {
                batch.groups[place].rewards = rewards.map(|reward| reward * count as f32);
            } else {
                let (mut left, spread) = (count, self.exploration * tree.spread(node));
                // A lone simulation has a way of its own, on which no branch waits for the choice.
                if count == 1 && !G::CHANCE {
                    let child = tree.select(simd, node, spread);
                    batch.add(tree, child, 1, place);
                    tree.prefetch_children(child);
                    left = 0;
                }
                while left > 0 {
                    let (child, share) = if G::CHANCE && game.turn(tree.state(node)) == Turn::Chance {
                        let weight = |face| game.weight(tree.state(node), tree.mv(face));
                        (playout::draw(tree.children(node), weight, &mut self.rng), 1)
                    } else {
                        let child = tree.select(simd, node, spread);
                        (child, (tree.visits(child) / VISITS_FOR_EACH).max(1).min(left))
                    };
                    batch.add(tree, child, share, place);
                    tree.prefetch_children(child);
                    left -= share;
                }
            }
            place += 1;
        }
    }

    /// Plays the batch's playouts, and gives each group its rewards.
    #[inline(always)]
    pub(super) fn play_out<S: Simd>(&mut self, simd: S, batch: &mut Batch<G>) {
        vectorized!(simd, {
            let Batch { groups, playing, states, moves, .. } = batch;
            let (game, mut rng, mut winners) = (&*self.game, self.rng.clone(), [None; LARGEST_BATCH]);
            let mut reward = |place: usize, rewards: Rewards| {
                groups[place].rewards.iter_mut().zip(rewards).for_each(|(sum, reward)| *sum += reward);
            };
            if self.guide.is_none() && game.playouts(states, &mut rng, &mut winners[..states.len()]) {
                for (place, winner) in playing.drain(..).zip(winners) {
                    reward(place, winner.map_or(playout::DRAW, playout::win_for));
                }
                states.clear();
            }
            let (mut plies, mut marks) = (0, [None; LARGEST_BATCH]);
            while !states.is_empty() {
                for turn in (0..states.len()).rev() {
                    let key = (G::REPETITIONS > 0).then(|| game.key(&states[turn]));
                    let is_endless = key.is_some() && (key == marks[turn] || plies == LONGEST_PLAYOUT);
                    if key.is_some() && plies % MARK_PERIOD == 0 {
                        marks[turn] = key;
                    }
                    let ending = playout::step(game, &mut states[turn], self.guide, &mut rng, moves);
                    if let Some(rewards) = ending.or(is_endless.then_some(playout::DRAW)) {
                        reward(playing.swap_remove(turn), rewards);
                        states.swap_remove(turn);
                        marks[turn] = marks[states.len()];
                    }
                }
                plies += 1;
            }
            self.rng = rng;
        })
    }
}
