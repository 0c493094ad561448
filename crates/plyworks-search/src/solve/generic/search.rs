//! One thread's null-window search: is the position worth at least beta to its mover?
//!
//! A node judges all its children, and asks the memory for each, before it enters any. So the waits overlap, and a child
//! that the game or the table decides costs no node. Distances count from the root, except in the table.

use std::hint::select_unpredictable;

use fearless_simd::Simd;
use plyworks_core::{Coverage, Game, Player, Score, Tactics, Turn};

use super::doubts::Doubts;
use super::effort::Thresholds;
use super::outlook;
use super::sharing::Sharing;
use super::table::{Entry, Table};
use super::value::{self, WIN, both_delayed, delayed};
use crate::{Bounds, Model, Watch, outlined, vectorized};

/// A node with more moves than this does not judge its children ahead, since the first few would mostly do.
const WIDEST_LOOKAHEAD: usize = 32;

/// Why a search was abandoned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Budget,
    /// Another thread has answered the node at this ply of the path.
    Overtaken(u16),
}

/// The question that is asked of the search's position.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub beta: i32,
    pub ply: u16,
    pub mover: Player,
}

impl Node {
    /// The question for the position after a move, in which `mover` is to move.
    #[inline(always)]
    fn child(self, mover: Player) -> Self {
        Self { beta: if mover == self.mover { self.beta } else { 1 - self.beta }, ply: self.ply + 1, mover }
    }

    /// The bound that answers the question, if `bounds` do.
    #[inline(always)]
    pub fn answer(self, bounds: Bounds) -> Option<i32> {
        let reached = bounds.lower >= self.beta;
        (reached | (bounds.upper < self.beta)).then_some(select_unpredictable(
            reached,
            bounds.lower,
            bounds.upper,
        ))
    }
}

/// A move that is still to be searched.
#[derive(Clone, Copy)]
pub(super) struct Child<M> {
    /// The key and the mover of the position after it, if the node has looked ahead.
    pub key: u64,
    pub mover: Player,
    pub rank: i32,
    pub mv: M,
}

pub(super) struct Search<'a, G: Game, T> {
    pub game: &'a G,
    pub tactics: T,
    pub model: Option<&'a Model>,
    pub table: &'a Table,
    pub thresholds: Thresholds,
    /// No position is worth more than this.
    pub largest: i32,
    /// The keys of the positions that are drawn by repetition when reached, and their [salt](crate::repetition::Past::salt).
    pub drawing: (&'a [u64], u64),
    pub state: G::State,
    pub watch: Watch<'a>,
    pub nodes: u64,
    pub doubts: Doubts,
    pub sharing: Sharing<'a>,
    /// The children of all nodes on the path, each node's after its parent's.
    pub children: Vec<Child<G::Move>>,
    /// Where the game writes moves, for this search and for the [outlook](Self::outlook).
    pub scratch: Vec<G::Move>,
    pub spare: Vec<G::Move>,
    /// The best move of the node that was finished last.
    pub best: G::Move,
}

/// Code that calls the game. It is compiled into the search, unless the game is seldom solved: then there is one copy.
macro_rules! in_game {
    ($body:block) => {
        if T::SELDOM_SOLVED { outlined::call(|| $body) } else { $body }
    };
}

impl<G: Game, T: Tactics<G>> Search<'_, G, T> {
    /// A lower bound of at least beta, or an upper bound below it (fail-soft). A player is to move.
    #[inline(always)]
    pub fn search<S: Simd>(&mut self, simd: S, node: Node) -> Result<i32, Halt> {
        vectorized!(simd, {
            self.watch.tick().map_err(|_| Halt::Budget)?;
            let (nodes, doubts) = (self.nodes, self.doubts.count());
            self.nodes += 1;
            self.sharing.check_path::<G>(nodes, self.table)?;

            // 1. The table may know the answer. The root must find its move too.
            let left = self.tactics.plies_left(self.game, &self.state).unwrap_or(usize::MAX);
            let key = (left >= self.thresholds.table).then(|| self.key());
            let entry = key.map_or(Entry::NONE, |key| self.table.probe(key));
            if let Some(value) = stored::<G>(entry, node).filter(|_| node.ply > 0) {
                return Ok(value);
            }

            // 2. The line may be too long, or go round in a circle.
            let mut hint = entry.best();
            if let Some(value) = self.doubts.enter::<G>(node, key, self.table, &mut hint) {
                return Ok(value);
            }

            // 3. Search the moves.
            let first = self.children.len();
            let value = self.try_moves(simd, node, left, hint);
            self.children.truncate(first);
            let value = value?;

            // 4. Remember the answer.
            let reached = value >= node.beta;
            let (best, work) = (reached.then(|| self.game.code(self.best)), self.nodes - nodes);
            if self.doubts.leave::<G>(node, (key, best, work), doubts, self.table)
                && let Some(key) = key
            {
                let value = delayed::<G>(value, -i32::from(node.ply));
                let (lower, upper) = select_unpredictable(reached, (value, WIN), (-WIN, value));
                self.table.store(key, Bounds { lower, upper }, best, work);
            }
            Ok(value)
        })
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        match self.drawing {
            // A mirror image has another past.
            ([_, ..], salt) if G::REPETITIONS > 0 => self.game.key(&self.state) ^ salt,
            _ => self.game.canonical_key(&self.state),
        }
    }

    /// The value to the mover of `parent` of the position that a move has led to, if the game's own knowledge answers
    /// that node's question; or else who is to move.
    #[inline(always)]
    fn glance(&mut self, parent: Node) -> Result<i32, Player> {
        in_game!({
            let plies = i32::from(parent.ply) + 1;
            let Turn::Player(mover) = self.game.turn(&self.state) else {
                return Ok(delayed::<G>(value::of_ending(self.game, &self.state, parent.mover), plies));
            };
            if G::REPETITIONS > 0 && self.drawing.0.contains(&self.game.key(&self.state)) {
                return Ok(0);
            }
            let mut bounds =
                both_delayed::<G>(value::known(self.game, &self.state, &mut self.tactics), plies);
            if G::MARGINS {
                bounds =
                    Bounds { lower: bounds.lower.max(-self.largest), upper: bounds.upper.min(self.largest) };
            }
            parent.answer(if mover == parent.mover { bounds } else { -bounds }).ok_or(mover)
        })
    }

    #[inline(always)]
    pub fn play(&mut self, mv: G::Move) -> G::Undo {
        in_game!({
            let undo = self.game.play(&mut self.state, mv);
            self.tactics.push(self.game, &self.state, mv, &undo);
            undo
        })
    }

    #[inline(always)]
    pub fn take_back(&mut self, mv: G::Move, undo: G::Undo) {
        in_game!({
            self.tactics.pop(self.game, &self.state, mv, &undo);
            self.game.undo(&mut self.state, mv, undo);
        })
    }

    #[inline(always)]
    fn priority(&self, mv: G::Move) -> i32 {
        in_game!({ self.tactics.priority(self.game, &self.state, mv) })
    }

    /// Lists in `scratch` every move that could matter.
    #[inline(always)]
    pub fn list_moves(&mut self) {
        in_game!({
            self.scratch.clear();
            if let Some(mv) = self.tactics.forced(self.game, &self.state) {
                self.scratch.push(mv);
            } else if self.tactics.candidates(self.game, &self.state, &mut self.scratch) == Coverage::Partial
            {
                self.scratch.clear();
                outlined::add_moves(self.game, &self.state, &mut self.scratch);
            }
        })
    }

    /// The answer to `node`, which has about `left` plies to go. `hint` is the code of the move to try first.
    #[inline(always)]
    fn try_moves<S: Simd>(
        &mut self,
        simd: S,
        node: Node,
        left: usize,
        hint: Option<u16>,
    ) -> Result<i32, Halt> {
        self.list_moves();
        let (first, count) = (self.children.len(), self.scratch.len());
        let ahead = left > self.thresholds.table && (2..=WIDEST_LOOKAHEAD).contains(&count);
        let depth = outlook::depth(left, self.thresholds.estimate);
        let mut likeliest = -Score::INFINITY;
        let mut best = (i32::MIN, self.scratch[0]);
        /// Takes the value of a move into `best`, and returns if it is enough.
        macro_rules! consider {
            ($value:expr, $mv:expr) => {
                if $value >= node.beta {
                    self.best = $mv;
                    return Ok($value);
                }
                best = select_unpredictable($value > best.0, ($value, $mv), best);
            };
        }

        // 1. Rank the moves, and judge the children.
        for place in 0..count {
            let mv = self.scratch[place];
            let rank = if count > 1 { self.priority(mv) } else { 0 };
            let mut child = Child { key: 0, mover: node.mover, rank, mv };
            if ahead {
                let undo = self.play(mv);
                let glance = self.glance(node);
                if let Err(mover) = glance {
                    (child.key, child.mover) = (self.key(), mover);
                    self.table.prefetch(child.key);
                    if let Some(depth) = depth.filter(|_| T::SOLVER_ESTIMATES) {
                        child.rank += self.outlook(simd, node.mover, depth, &mut likeliest);
                    }
                }
                self.take_back(mv, undo);
                if let Ok(value) = glance {
                    consider!(value, mv);
                    continue;
                }
            }
            child.rank = select_unpredictable(hint == Some(self.game.code(mv)), i32::MAX, child.rank);
            self.children.push(child);
        }

        // 2. Read the table for each (enhanced transposition cut-offs).
        for place in (first..if ahead { self.children.len() } else { first }).rev() {
            let Child { key, mover, mv, .. } = self.children[place];
            if let Some(value) = stored::<G>(self.table.probe(key), node.child(mover)) {
                let value = if mover == node.mover { value } else { -value };
                consider!(value, mv);
                self.children.swap_remove(place);
            }
        }

        // 3. Search the rest, the likeliest first.
        let (shared, mut is_first) = (self.sharing.is_on() && left >= self.thresholds.sharing, true);
        while let Some(Child { mv, rank, .. }) = pick(&mut self.children, first) {
            let undo = self.play(mv);
            let value = match self.glance(node) {
                Ok(value) => Ok(Some(value)),
                Err(mover) => {
                    let child = node.child(mover);
                    let key = shared.then(|| self.key());
                    if key.is_some_and(|key| !is_first && self.sharing.defers(key, rank)) {
                        self.children.push(Child { key: 0, mover, rank: Sharing::deferred(rank), mv });
                        Ok(None)
                    } else {
                        key.inspect(|&key| self.sharing.announce(key, child));
                        let mut value = self.search(simd, child);
                        if key.is_some() {
                            value = self.sharing.withdraw(value);
                        }
                        value.map(|value| Some(if mover == node.mover { value } else { -value }))
                    }
                }
            };
            self.take_back(mv, undo);
            if let Some(value) = value? {
                consider!(value, mv);
            }
            is_first = false;
        }
        self.best = best.1;
        Ok(best.0)
    }
}

/// The answer to `node` that its `entry` in the table gives.
#[inline(always)]
pub(super) fn stored<G: Game>(entry: Entry, node: Node) -> Option<i32> {
    node.answer(both_delayed::<G>(entry.bounds(), node.ply.into()))
}

/// Takes out the highest ranked of the children from `first` on. Most nodes cut off early, so a sort would be wasted.
#[inline(always)]
pub(super) fn pick<M: Copy>(children: &mut Vec<Child<M>>, first: usize) -> Option<Child<M>> {
    let (mut best, mut highest) = (0, children.get(first)?.rank);
    for (place, child) in children[first..].iter().enumerate().skip(1) {
        best = select_unpredictable(child.rank > highest, place, best);
        highest = highest.max(child.rank);
    }
    Some(children.swap_remove(first + best))
}
