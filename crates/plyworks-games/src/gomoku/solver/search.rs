//! Depth-first proof-number search (df-pn) over the graph of threats and defences.

use plyworks_core::{Evaluator, Game, Player};

use super::chain::Chains;
use super::expand::{Breadth, Expansion};
use super::graph::{Graph, INFINITE, Node};
use super::sketch::stone_key;
use crate::gomoku::board::Point;
use crate::gomoku::patterns::Patterns;
use crate::gomoku::rules::{Gomoku, State};

/// So many fours of a chain take as long as one node of the engine, and count as one.
const FOURS_PER_NODE: usize = 4;

/// The numbers of a position that is not yet opened, after a move of the attacker and after one of the defender.
const AFTER_ATTACK: Numbers = Numbers { proof: 30, disproof: 12 };
const AFTER_DEFENCE: Numbers = Numbers { proof: 9, disproof: 21 };
/// So many unopened attacks add one to the disproof number, since most of them threaten nothing.
const ATTACKS_PER_DISPROOF: u32 = 4;
/// Lines share much of their work, so in a sum all terms but the largest count only so many sixteenths.
const LESSER_TERMS: u64 = 10;
/// An undecided position's numbers stay below this.
const LARGEST: u32 = INFINITE / 2;

/// Why a search was broken off.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Halt {
    Stopped,
    Full,
}

pub struct Search<'a> {
    pub game: &'a Gomoku,
    pub patterns: &'a mut Patterns,
    pub graph: &'a mut Graph,
    pub chains: &'a mut Chains,
    pub proceed: &'a mut dyn FnMut() -> bool,
    pub state: State,
    pub key: u64,
    pub attacker: Player,
    pub breadth: Breadth,
    pub ply: usize,
    /// By ply, the attacker's move that last won there.
    pub killers: Vec<Point>,
    /// Room for the moves of a position, and for the same with their ranks.
    pub moves: Vec<Point>,
    pub ranked: Vec<(i32, Point)>,
    /// The fours that have been tried and not yet counted as nodes.
    pub fours: usize,
    /// The positions entered.
    pub work: u32,
}

/// A proof number and a disproof number, or limits on them.
#[derive(Clone, Copy)]
struct Numbers {
    proof: u32,
    disproof: u32,
}

impl Numbers {
    /// The number of the mover's aim, and that of the other player's.
    fn for_mover(self, attacks: bool) -> (u32, u32) {
        if attacks { (self.proof, self.disproof) } else { (self.disproof, self.proof) }
    }

    fn of_mover(own: u32, other: u32, attacks: bool) -> Self {
        if attacks { Self { proof: own, disproof: other } } else { Self { proof: other, disproof: own } }
    }
}

/// The edge to follow next, and the limits within which it stays the best.
struct Choice {
    edge: usize,
    limits: Numbers,
}

impl Search<'_> {
    pub fn play(&mut self, point: Point) {
        self.key ^= stone_key(point, self.state.mover());
        self.game.play(&mut self.state, point);
        self.patterns.push(self.game, &self.state, point, &());
        self.ply += 1;
    }

    pub fn take_back(&mut self, point: Point) {
        self.ply -= 1;
        self.patterns.pop(self.game, &self.state, point, &());
        self.game.undo(&mut self.state, point, ());
        self.key ^= stone_key(point, self.state.mover());
    }

    /// Searches the current position until it is decided or `proceed` says no, and gives its node.
    pub fn solve(&mut self) -> Node {
        loop {
            if self.graph.is_full() {
                self.graph.collect();
            }
            let id = self.graph.find(self.key) as usize;
            if self.visit(id, Numbers { proof: INFINITE, disproof: INFINITE }) != Err(Halt::Full) {
                return self.graph.nodes[id];
            }
        }
    }

    fn tick(&mut self) -> Result<(), Halt> {
        let nodes = 1 + self.fours / FOURS_PER_NODE;
        self.fours %= FOURS_PER_NODE;
        self.work = self.work.wrapping_add(1);
        if (0..nodes).all(|_| (self.proceed)()) { Ok(()) } else { Err(Halt::Stopped) }
    }

    /// Searches the current position, whose node is `id`, until one of its numbers reaches its limit.
    fn visit(&mut self, id: usize, limits: Numbers) -> Result<(), Halt> {
        let work = self.work;
        self.tick()?;
        if self.graph.nodes[id].count == 0 && !self.graph.nodes[id].is_decided() {
            self.open(id)?;
        }
        let mut result = Ok(());
        while let Some(Choice { edge, limits }) = self.update(id, limits).filter(|_| result.is_ok()) {
            result = self.follow(id, edge, limits);
        }
        let node = &mut self.graph.nodes[id];
        node.work = node.work.saturating_add(self.work.wrapping_sub(work));
        result
    }

    fn open(&mut self, id: usize) -> Result<(), Halt> {
        if self.graph.is_full() {
            return Err(Halt::Full);
        }
        let first = self.graph.edges.len();
        let expansion = self.expand();
        let node = &mut self.graph.nodes[id];
        match expansion {
            Expansion::Won(plies) => (node.proof, node.disproof, node.plies) = (0, INFINITE, plies as u16),
            Expansion::Failed => (node.proof, node.disproof) = (INFINITE, 0),
            Expansion::Open(plies) => {
                (node.first, node.count, node.plies) =
                    (first as u32, (self.graph.edges.len() - first) as u16, plies as u16);
            }
        }
        Ok(())
    }

    fn follow(&mut self, id: usize, edge: usize, limits: Numbers) -> Result<(), Halt> {
        let (node, point) = (self.graph.nodes[id], self.graph.edges[edge].point);
        if edge == node.edges().start + usize::from(node.opened) {
            let known = self.graph.nodes.len();
            let child = self.graph.find(self.key ^ stone_key(point, self.state.mover()));
            self.graph.edges[edge].child = child;
            self.graph.nodes[id].opened += 1;
            // A position that another order of moves has reached brings its numbers along.
            if (child as usize) < known {
                return Ok(());
            }
        }
        self.play(point);
        let result = self.visit(self.graph.edges[edge].child as usize, limits);
        self.take_back(point);
        result
    }

    /// Works out the numbers of a node from those of its children, and picks one unless a limit is reached.
    fn update(&mut self, id: usize, limits: Numbers) -> Option<Choice> {
        let mut node = self.graph.nodes[id];
        if node.is_decided() {
            return None;
        }
        // The mover needs one child, so their own number is the least of the children's. The other is a sum.
        let (attacks, unopened) = (self.state.mover() == self.attacker, u32::from(node.count - node.opened));
        let (mut least, mut second, mut sum, mut largest) = (INFINITE, INFINITE, 0, 0);
        let (mut best, mut best_other) = (node.edges().start, 0);
        // The edges are in order of cost, so only the first two that are unopened can matter.
        for index in node.edges().take(usize::from(node.opened) + 2) {
            let edge = self.graph.edges[index];
            let child = self.graph.nodes.get(edge.child as usize);
            let fresh = if attacks { AFTER_ATTACK } else { AFTER_DEFENCE };
            let numbers =
                child.map_or(fresh, |child| Numbers { proof: child.proof, disproof: child.disproof });
            let (own, other) = numbers.for_mover(attacks);
            let own = if own == 0 { 0 } else { own + u32::from(edge.cost) };
            if child.is_some() {
                (sum, largest) = (sum + u64::from(other), largest.max(other.into()));
            }
            second = second.min(least.max(own));
            if own < least {
                (least, best, best_other) = (own, index, other);
            }
        }
        let rest =
            if attacks { unopened.div_ceil(ATTACKS_PER_DISPROOF) } else { unopened * AFTER_DEFENCE.proof };
        let (own, other) = match (least, largest + (sum - largest) * LESSER_TERMS / 16 + u64::from(rest)) {
            (0, _) => (0, INFINITE),
            (_, 0) => (INFINITE, 0),
            (own, other) => (own.min(LARGEST), other.min(LARGEST.into()) as u32),
        };
        Numbers { proof: node.proof, disproof: node.disproof } = Numbers::of_mover(own, other, attacks);
        if node.is_won() {
            self.record_win(&mut node, attacks);
        }
        self.graph.nodes[id] = node;
        let (own_limit, other_limit) = limits.for_mover(attacks);
        (own < own_limit && other < other_limit).then(|| {
            // Staying with a child somewhat longer than it is the best saves going back and forth.
            let own =
                own_limit.min(second + second / 2 + 1).saturating_sub(self.graph.edges[best].cost.into());
            let other = INFINITE.min(other_limit - other + best_other);
            Choice { edge: best, limits: Numbers::of_mover(own, other, attacks) }
        })
    }

    fn record_win(&mut self, node: &mut Node, attacks: bool) {
        let edges = self.graph.edges[node.edges()].iter().take(node.opened.into());
        let wins = edges.filter_map(|edge| {
            let child = &self.graph.nodes[edge.child as usize];
            child.is_won().then_some((child.plies + 1, edge.point))
        });
        let (plies, best) =
            if attacks { wins.min() } else { wins.max() }.expect("a won node has a won child");
        (node.plies, node.best) = (node.plies.max(plies), best);
        if attacks {
            self.killers[self.ply] = best;
        }
    }
}
