//! The positions that the proof-number search has met, and the moves between them, in bounded memory.

use crate::gomoku::board::{POINTS, Point};

/// The proof number of a position that is not won, and the disproof number of one that is.
pub const INFINITE: u32 = 1 << 30;

#[derive(Clone, Copy)]
pub struct Node {
    key: u64,
    /// The estimated effort to show that the attacker wins; 0 once it is shown.
    pub proof: u32,
    /// The same to show that the threats run out.
    pub disproof: u32,
    /// Where its edges begin, and how many there are. It has none until it is expanded.
    pub first: u32,
    pub count: u16,
    /// How many of them lead to a node. They come first.
    pub opened: u16,
    /// The positions that have been entered below it.
    pub work: u32,
    /// In a won position, the most plies that the win takes. Before that, the most after a move that has no edge.
    pub plies: u16,
    /// In a won position, the winning move or the most stubborn defence.
    pub best: Point,
}

impl Node {
    pub fn is_won(&self) -> bool {
        self.proof == 0
    }

    pub fn is_decided(&self) -> bool {
        self.proof == 0 || self.disproof == 0
    }

    pub fn edges(&self) -> std::ops::Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.count)
    }
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub point: Point,
    /// What the move adds to the proof number, for being unlikely.
    pub cost: u16,
    /// Its node, once it is opened.
    pub child: u32,
}

impl Edge {
    pub fn new(point: Point, cost: u16) -> Self {
        Self { point, cost, child: VACANT }
    }
}

/// There is room for so many edges for each node.
const EDGES_PER_NODE: usize = 8;
/// The index has at most so many slots for each node.
const SLOTS_PER_NODE: usize = 4;
const FEWEST_NODES: usize = 4 * POINTS;
const MOST_NODES: usize = u32::MAX as usize / EDGES_PER_NODE / 2;
const VACANT: u32 = u32::MAX;

pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The nodes by their keys, with linear probing. It is at most half full.
    index: Vec<u32>,
    capacity: usize,
}

impl Graph {
    /// It grows as needed, up to `memory` bytes.
    pub fn new(memory: usize) -> Self {
        let bytes =
            size_of::<Node>() + EDGES_PER_NODE * size_of::<Edge>() + SLOTS_PER_NODE * size_of::<u32>();
        let capacity = (memory / bytes).clamp(FEWEST_NODES, MOST_NODES);
        Self { nodes: Vec::new(), edges: Vec::new(), index: vec![VACANT; POINTS], capacity }
    }

    /// Whether another node and its edges might not fit.
    pub fn is_full(&self) -> bool {
        self.nodes.len() >= self.capacity || self.edges.len() + POINTS > self.capacity * EDGES_PER_NODE
    }

    /// The slot that holds `key`, or the vacant one where it belongs.
    fn slot(&self, key: u64) -> usize {
        let mask = self.index.len() - 1;
        let mut slot = key as usize & mask;
        while self.nodes.get(self.index[slot] as usize).is_some_and(|node| node.key != key) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    pub fn get(&self, key: u64) -> Option<&Node> {
        self.nodes.get(self.index[self.slot(key)] as usize)
    }

    /// The node of `key`, made if need be.
    pub fn find(&mut self, key: u64) -> u32 {
        if 2 * self.nodes.len() >= self.index.len() {
            self.reindex(2 * self.index.len());
        }
        let slot = self.slot(key);
        if self.index[slot] == VACANT {
            self.index[slot] = self.nodes.len() as u32;
            let (first, count, opened, work, plies) = Default::default();
            self.nodes.push(Node {
                key,
                proof: 1,
                disproof: 1,
                first,
                count,
                opened,
                work,
                plies,
                best: Point(0),
            });
        }
        self.index[slot]
    }

    fn reindex(&mut self, slots: usize) {
        self.index.clear();
        self.index.resize(slots, VACANT);
        for id in 0..self.nodes.len() {
            let slot = self.slot(self.nodes[id].key);
            self.index[slot] = id as u32;
        }
    }

    /// Keeps the quarter of the nodes that took the most work, and none of the edges. Their numbers change.
    pub fn collect(&mut self) {
        let kept = self.nodes.len() / 4;
        self.nodes.select_nth_unstable_by_key(kept, |node| std::cmp::Reverse(node.work));
        self.nodes.truncate(kept);
        for node in &mut self.nodes {
            // Halving lets the work of earlier positions of the game fade.
            (node.count, node.opened, node.work) = (0, 0, node.work / 2);
        }
        self.edges.clear();
        self.reindex(self.index.len());
    }
}
