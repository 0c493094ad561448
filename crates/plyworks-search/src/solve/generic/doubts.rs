//! Lines that a search does not follow to their end: those that reach its horizon, and those that go round in a circle.
//!
//! One player is the attacker, and every such line counts as a failure of theirs. A success of the attacker is therefore
//! always a proof. A failure that rests on such a line is in doubt, and is kept in the table under another key.
//!
//! Circles leave no doubt at the root if every position that was taken to fail, because the line had returned to it, did
//! fail in the end. The defender can then stay among the failed positions for ever, which is a draw by repetition.

use std::collections::HashMap;

use plyworks_core::{Game, Player};

use super::search::Node;
use super::table::Table;
use super::value::WIN;
use crate::Bounds;

/// What a search is asked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    /// The question for the root's mover.
    pub beta: i32,
    pub attacker: Player,
    /// The ply of the horizon.
    pub depth: u16,
    /// Whether to look out for circles.
    pub cyclic: bool,
}

/// How far the answer of a search can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trust {
    Proven,
    /// The attacker has failed, but only by the horizon.
    Horizon,
    /// The attacker has failed, but a position that was taken to fail has not. Another pass will know more.
    Mistaken,
}

pub(super) struct Doubts {
    probe: Probe,
    /// Turns a position's key into that of its doubtful failure.
    salt: u64,
    /// The lines cut short on which the answers so far rest.
    count: u64,
    has_doubted: bool,
    reached_horizon: bool,
    mistaken: bool,
    /// In a cyclic search, the positions on the path, and whether a line has returned to each.
    path: HashMap<u64, bool>,
}

impl Doubts {
    pub fn new(probe: Probe, salt: u64) -> Self {
        let path = HashMap::new();
        Self { probe, salt, count: 0, has_doubted: false, reached_horizon: false, mistaken: false, path }
    }

    #[inline(always)]
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The attacker's failure as the answer to `node`, if it is not to be searched. A failure from a shallower search
    /// may instead give a `hint`.
    #[inline(always)]
    pub fn enter<G: Game>(
        &mut self,
        node: Node,
        key: Option<u64>,
        table: &Table,
        hint: &mut Option<u16>,
    ) -> Option<i32> {
        let is_usual =
            node.ply < self.probe.depth && !self.has_doubted && !(G::REPETITIONS > 0 && self.probe.cyclic);
        if is_usual || !self.is_cut_short(node, key, table, hint) {
            return None;
        }
        (self.count, self.has_doubted) = (self.count + 1, true);
        Some(node.beta - i32::from(node.mover == self.probe.attacker))
    }

    fn is_cut_short(&mut self, node: Node, key: Option<u64>, table: &Table, hint: &mut Option<u16>) -> bool {
        if node.ply >= self.probe.depth {
            self.reached_horizon = true;
            return true;
        }
        let Some(key) = key else { return false };
        if let Some(returned) = self.path.get_mut(&key) {
            *returned = true;
            return true;
        }
        // Its lower bound is the depth to which the attacker has failed.
        let failure = table.probe(key ^ self.salt);
        let needed = if self.probe.cyclic && !self.reached_horizon { 0 } else { self.probe.depth - node.ply };
        *hint = failure.best().or(*hint);
        if node.ply > 0 && failure.bounds().lower >= needed.into() {
            return true;
        } else if self.probe.cyclic {
            self.path.insert(key, false);
        }
        false
    }

    /// Whether the answer to `node` is a proof. It has this key, the code of the move that reached beta, and this work.
    /// `before` is the [count](Self::count) from when it was entered.
    #[inline(always)]
    pub fn leave<G: Game>(
        &mut self,
        node: Node,
        (key, best, work): (Option<u64>, Option<u16>, u64),
        before: u64,
        table: &Table,
    ) -> bool {
        let succeeded = best.is_some() == (node.mover == self.probe.attacker);
        if G::REPETITIONS > 0 && self.probe.cyclic {
            self.mistaken |= key.and_then(|key| self.path.remove(&key)) == Some(true) && succeeded;
        }
        if self.count == before || succeeded {
            self.count = before;
            return true;
        }
        key.inspect(|&key| self.store_failure(node, key, best, work, table));
        false
    }

    fn store_failure(&self, node: Node, key: u64, best: Option<u16>, work: u64, table: &Table) {
        let depth = Bounds { lower: (self.probe.depth - node.ply).into(), upper: WIN };
        // It will soon be outdated, so it must not crowd out proofs.
        table.store(key ^ self.salt, depth, best, work.isqrt());
    }

    /// The standing of the root's answer.
    pub fn trust(&self) -> Trust {
        if self.count == 0 {
            Trust::Proven
        } else if self.reached_horizon || !self.probe.cyclic {
            Trust::Horizon
        } else if self.mistaken {
            Trust::Mistaken
        } else {
            Trust::Proven
        }
    }
}
