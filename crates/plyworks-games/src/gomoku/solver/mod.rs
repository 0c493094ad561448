//! The threat solver. It proves wins in which every move of the attacker is a four, or threatens a win by fours.
//!
//! The attacker's moves are only a selection, but the defender's are complete: a threat is answered by every four of
//! the defender's own, and by every stone in the threat's [`zone`]. So a win is certain, and a failure shows nothing.

mod chain;
mod costs;
mod expand;
mod graph;
mod search;
mod sketch;
#[cfg(test)]
mod tests;
mod zone;

use plyworks_core::{Attack, Attacker, Evaluator, Game, Player, Prover, Turn, mix};

use chain::{Chains, Scope};
use expand::Breadth;
use graph::Graph;
use search::Search;
use sketch::{Sketch, stone_key};

use super::board::{MAX_SIZE, Point};
use super::network::Network;
use super::patterns::Patterns;
use super::rules::{Gomoku, State};
use super::threats::Threat;

/// Once a win is proven, its line may take this many nodes more than the caller allows.
const LINE_NODES: usize = 1000;
/// An attack is promising if, after this many positions, its proof number is less than so many times its disproof
/// number. That holds in most problems, and in few positions of even games.
const TELLING_WORK: u32 = 1000;
const PROMISING_RATIO: u32 = 4;

/// The size of the table of a search for the shortest win by fours.
const REMEMBERED_FAILURES: usize = 1 << 14;

pub(super) struct ThreatSolver {
    patterns: Patterns,
    graph: Graph,
    chains: Chains,
}

impl ThreatSolver {
    /// Its graph takes at most `memory` bytes.
    pub fn new(game: &Gomoku, memory: usize) -> Self {
        Self { patterns: Patterns::new(game), graph: Graph::new(memory), chains: Chains::default() }
    }

    /// With a `network`, it tries the moves first that the policy favours.
    pub fn guided_by(mut self, network: Option<Box<Network>>) -> Self {
        self.patterns.network = network;
        self
    }

    fn search<'a>(
        &'a mut self,
        game: &'a Gomoku,
        state: &State,
        (attacker, breadth): (Player, Breadth),
        proceed: &'a mut dyn FnMut() -> bool,
    ) -> Search<'a> {
        let Self { patterns, graph, chains } = self;
        patterns.reset(game, state);
        let stones = |player| state.stones(player).iter().map(move |point| stone_key(point, player));
        // This is the same all through a game, and with the stones it tells who is to move.
        let parity = (state.occupied().count() as usize + state.mover().index()) % 2;
        let question = mix((4 * breadth as usize + 2 * parity + attacker.index()) as u64);
        let key = Player::all(2).flat_map(stones).fold(question, |key, stone| key ^ stone);
        let killers = vec![Point(0); MAX_SIZE * MAX_SIZE + 1];
        Search {
            game,
            patterns,
            graph,
            chains,
            proceed,
            state: state.clone(),
            key,
            attacker,
            breadth,
            ply: 0,
            killers,
            moves: Vec::new(),
            ranked: Vec::new(),
            fours: 0,
            work: 0,
        }
    }
}

/// The shortest win by fours for the mover, who has no five to make, with its line up to the last four. If `proceed`
/// says no after a win is found, it may be a longer one.
pub(super) fn shortest_chain(
    patterns: &mut Patterns,
    game: &Gomoku,
    state: &State,
    proceed: &mut dyn FnMut() -> bool,
) -> Option<Vec<Point>> {
    let sketch = &mut Sketch::new(game, state, patterns);
    let mut find = |chains: &mut Chains, scope| {
        chains.wins(sketch, state.mover(), scope, &mut *proceed).then(|| chains.line.clone())
    };
    // Most wins need no unrelated four, and a search without them cannot get lost among their orders.
    let likely = find(&mut Chains::default(), Scope { jumps: 0, ..Scope::ALL });
    let chains = &mut Chains::remembering(REMEMBERED_FAILURES);
    let any = likely.or_else(|| find(chains, Scope::ALL))?;
    let shorter =
        (1..=any.len() / 2).find_map(|fours| find(chains, Scope { fours: fours as u8, ..Scope::ALL }));
    Some(shorter.unwrap_or(any))
}

impl Prover<Gomoku> for ThreatSolver {
    fn attack(
        &mut self,
        game: &Gomoku,
        state: &State,
        attacker: Attacker,
        proceed: &mut dyn FnMut() -> bool,
    ) -> Attack<Point> {
        // In caro a four may have several blocks, and in an opening the colours are not yet settled.
        if !game.is_plain(state) {
            return Attack::Failed;
        }
        let attacker = if attacker == Attacker::Mover { state.mover() } else { state.mover().other() };
        for breadth in [Breadth::Narrow, Breadth::Wide] {
            let root = self.search(game, state, (attacker, breadth), proceed).solve();
            if root.is_won() {
                let mut spare = 0..LINE_NODES;
                let mut proceed = || spare.next().is_some() || proceed();
                let line = self.search(game, state, (attacker, breadth), &mut proceed).line();
                return if line.is_empty() {
                    Attack::Open { promising: false }
                } else {
                    Attack::Won { plies: root.plies.into(), line }
                };
            } else if !root.is_decided() {
                let promising = breadth == Breadth::Narrow
                    && root.work >= TELLING_WORK
                    && root.proof / PROMISING_RATIO < root.disproof;
                return Attack::Open { promising };
            }
        }
        Attack::Failed
    }
}

impl Search<'_> {
    /// Plays out a won position, to the end of the game unless a part that was forgotten cannot be proven again.
    fn line(&mut self) -> Vec<Point> {
        let mut line = Vec::new();
        while self.game.turn(&self.state) != Turn::Over {
            let Some(moves) = self.continuation() else { break };
            moves.iter().for_each(|&point| self.play(point));
            line.extend(moves);
        }
        line
    }

    fn continuation(&mut self) -> Option<Vec<Point>> {
        let mover = self.state.mover();
        let five = |player| self.patterns.points(player, Threat::Five).iter();
        if let Some(point) = five(mover).chain(five(mover.other())).find(|&point| self.is_legal(point)) {
            return Some(vec![point]);
        }
        let node =
            self.graph.get(self.key).copied().filter(|node| node.is_won()).unwrap_or_else(|| self.solve());
        if !node.is_won() {
            None
        } else if self.game.board.has(node.best) {
            Some(vec![node.best])
        } else if mover == self.attacker {
            self.has_chain(mover).then(|| self.chains.line.clone())
        } else {
            // Nothing defends, so any move will do.
            let (near, empty) = (self.state.occupied().spread(), self.game.empty(&self.state));
            near.and(&empty)
                .iter()
                .chain(empty.iter())
                .find(|&point| self.is_legal(point))
                .map(|point| vec![point])
        }
    }
}
