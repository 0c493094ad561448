//! How the solver's threads share one tree: ABDADA (Weill, 1996).
//!
//! All threads take a node's first move together. After that, each puts off the moves that another is searching. A thread
//! also looks now and then whether another has answered a node on its own path, and if so leaves that node at once.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plyworks_core::Game;

use super::search::{Halt, Node, stored};
use super::table::Table;

/// Only the nodes on the threads' paths are marked.
pub(super) const BUSY_SLOTS: usize = 1 << 12;
/// A thread looks at its path once in so many nodes.
const OVERTAKE_PERIOD: u64 = 256;
/// A move that has been put off ranks below this, and so below all others.
const DEFERRED: i32 = i32::MIN / 2;

/// One thread's part in that. With a single thread it does nothing.
pub(super) struct Sharing<'a> {
    /// The keys of the nodes that threads are searching.
    busy: &'a [AtomicU64],
    /// Those that this thread has announced, from the root down.
    path: Vec<(u64, Node)>,
    /// The answer that another thread has found, while this one unwinds to its node.
    answer: i32,
}

impl<'a> Sharing<'a> {
    /// `busy` is empty for a single thread.
    pub fn new(busy: &'a [AtomicU64]) -> Self {
        Self { busy, path: Vec::new(), answer: 0 }
    }

    #[inline(always)]
    pub fn is_on(&self) -> bool {
        !self.busy.is_empty()
    }

    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.busy[key as usize % BUSY_SLOTS]
    }

    /// Whether to put off the move of this `rank` that leads to `key`. None is put off twice.
    pub fn defers(&self, key: u64, rank: i32) -> bool {
        rank > DEFERRED && self.slot(key).load(Relaxed) == key
    }

    /// The rank of a move that is put off.
    pub fn deferred(rank: i32) -> i32 {
        DEFERRED + DEFERRED / 2 + rank / 8
    }

    pub fn announce(&mut self, key: u64, node: Node) {
        self.slot(key).store(key, Relaxed);
        self.path.push((key, node));
    }

    /// Takes back the last announcement, and gives the answer of its node: the `result` of its search, or another's.
    pub fn withdraw(&mut self, result: Result<i32, Halt>) -> Result<i32, Halt> {
        let (key, node) = self.path.pop().expect("the node was announced");
        if self.slot(key).load(Relaxed) == key {
            self.slot(key).store(0, Relaxed);
        }
        if result == Err(Halt::Overtaken(node.ply)) { Ok(self.answer) } else { result }
    }

    /// Fails if it is time to look, after so many `nodes`, and the table answers a node on the path.
    #[inline(always)]
    pub fn check_path<G: Game>(&mut self, nodes: u64, table: &Table) -> Result<(), Halt> {
        if nodes.is_multiple_of(OVERTAKE_PERIOD) { self.find_answer::<G>(table) } else { Ok(()) }
    }

    #[cold]
    fn find_answer<G: Game>(&mut self, table: &Table) -> Result<(), Halt> {
        for &(key, node) in &self.path {
            if let Some(answer) = stored::<G>(table.probe(key), node) {
                self.answer = answer;
                return Err(Halt::Overtaken(node.ply));
            }
        }
        Ok(())
    }
}
