//! The moves of a node: all that could defend, and those that are likely to attack.

use std::cmp::Reverse;

use plyworks_core::{Game, Player, Turn};

use super::chain::Scope;
use super::costs::{Situation, defence_rank};
use super::graph::Edge;
use super::search::Search;
use super::sketch::{Sketch, four_points};
use super::zone::zone;
use crate::gomoku::board::{Point, Points};
use crate::gomoku::threats::Threat;

/// How hard the search looks for threats.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breadth {
    /// It tries the stones that make an open two or more, and short chains whose fours build on each other.
    Narrow,
    /// It tries every stone near the attacker's, and chains of all kinds.
    Wide,
}

impl Breadth {
    /// The most fours that the search for one chain tries, and its jumps. One that ends at a forbidden point need not
    /// build on the four before, so against black there is one jump more.
    fn chain(self, against_black: bool) -> (usize, Scope) {
        let (tries, jumps) = if self == Self::Narrow { (25, 0) } else { (300, 2) };
        (tries, Scope { jumps: jumps + u8::from(against_black), ..Scope::ALL })
    }
}

/// What a look at a position shows.
pub enum Expansion {
    /// The attacker wins in at most so many plies.
    Won(usize),
    /// The attacker has run out of threats.
    Failed,
    /// Its edges have been added. After any other move, the attacker wins in at most so many plies from here.
    Open(usize),
}

impl Search<'_> {
    #[inline(never)]
    pub fn expand(&mut self) -> Expansion {
        let mover = self.state.mover();
        let win_for =
            |player, plies| if player == self.attacker { Expansion::Won(plies) } else { Expansion::Failed };
        if self.game.turn(&self.state) == Turn::Over {
            let won = self.game.outcome(&self.state, mover) != self.game.outcome(&self.state, mover.other());
            return if won { win_for(mover.other(), 0) } else { Expansion::Failed };
        }
        if self.patterns.count(mover, Threat::Five) > 0 {
            return win_for(mover, 1);
        }
        let block = self.patterns.points(mover.other(), Threat::Five).iter().next();
        if let Some(block) = block {
            if self.patterns.count(mover.other(), Threat::Five) > 1 || !self.is_legal(block) {
                return win_for(mover.other(), 2);
            }
            self.graph.edges.push(Edge::new(block, 0));
            return Expansion::Open(0);
        }
        if mover == self.attacker { self.add_attacks() } else { self.add_defences() }
    }

    pub fn is_legal(&self, point: Point) -> bool {
        self.patterns.is_legal(self.game, &self.state, self.state.mover(), point)
    }

    /// Whether a short search finds that `player` would win by fours, were it their move.
    pub fn has_chain(&mut self, player: Player) -> bool {
        let ((most, scope), mut tried) = (self.breadth.chain(self.game.rule.restricts(player.other())), 0);
        let sketch = &mut Sketch::new(self.game, &self.state, self.patterns);
        let won = self.chains.wins(sketch, player, scope, || {
            tried += 1;
            tried <= most
        });
        self.fours += tried;
        won
    }

    /// The points at which a stone could stop the threat of `attacker` that [`has_chain`](Self::has_chain) has found.
    fn zone(&mut self, attacker: Player) -> Points {
        let targets = *self.patterns.points(attacker, Threat::Winning);
        let sketch = &mut Sketch::new(self.game, &self.state, self.patterns);
        let mut points = zone(sketch, attacker, &self.chains.line);
        // An open three may threaten at both ends, and a defence must stop both.
        for target in targets.iter().filter(|&target| target != self.chains.line[0]) {
            if sketch.is_legal(attacker, target, sketch.shapes(attacker, target)) {
                points = points.and(&zone(sketch, attacker, &[target]));
            }
        }
        points
    }

    /// Fills [`ranked`](Self::ranked) with those of `points` that the mover may take and that make the `least` threat.
    /// A network ranks them and gives its value. Without one, every rank is 0.
    fn rank(&mut self, points: &Points, least: Threat) -> Option<i16> {
        let (mover, sketch) = (self.state.mover(), &Sketch::new(self.game, &self.state, self.patterns));
        self.moves.clear();
        points.list(&mut self.moves);
        self.moves.retain(|&point| {
            sketch.patterns.pattern(mover, point).reaches(least)
                && sketch.is_legal(mover, point, sketch.shapes(mover, point))
        });
        self.ranked.clear();
        let Some(network) = self.patterns.network.as_mut().filter(|_| !self.moves.is_empty()) else {
            self.ranked.extend(self.moves.iter().map(|&point| (0, point)));
            return None;
        };
        Some(network.rank(self.game, &self.state, &self.moves, &mut self.ranked))
    }

    fn add_defences(&mut self) -> Expansion {
        let defender = self.state.mover();
        if !self.has_chain(self.attacker) {
            return Expansion::Failed;
        }
        // A move that is no defence comes before the line, and a block and the five after it.
        let (plies, zone) = (self.chains.line.len() + 3, self.zone(self.attacker));
        if self.has_chain(defender) {
            return Expansion::Failed;
        }
        self.rank(&zone.or(&four_points(self.patterns, defender)), Threat::None);
        let (first, sketch) = (self.graph.edges.len(), &Sketch::new(self.game, &self.state, self.patterns));
        for (rank, point) in &mut self.ranked {
            *rank = defence_rank(sketch, defender, (*rank, *point), zone.has(*point));
        }
        self.ranked.sort_unstable_by_key(|&(rank, point)| (Reverse(rank), point));
        self.graph.edges.extend(self.ranked.iter().map(|&(_, point)| Edge::new(point, 0)));
        if self.graph.edges.len() == first { Expansion::Won(plies) } else { Expansion::Open(plies) }
    }

    /// Whether a stone threatens anything is found out only when it is tried.
    fn add_attacks(&mut self) -> Expansion {
        let (attacker, defender) = (self.attacker, self.attacker.other());
        if self.has_chain(attacker) {
            return Expansion::Won(self.chains.line.len() + 2);
        }
        let pressed = self.has_chain(defender);
        let points = if pressed {
            self.zone(defender).or(&four_points(self.patterns, attacker))
        } else {
            self.state.stones(attacker).spread().spread().spread().and(&self.game.empty(&self.state))
        };
        let situation = Situation {
            attacker,
            pressed,
            attacks: self.ply / 2,
            counter_fours: four_points(self.patterns, defender).count(),
            last: self.patterns.recent(1),
            killers: [self.ply, self.ply.saturating_sub(2)].map(|ply| self.killers[ply]),
            value: self.rank(&points, if self.breadth == Breadth::Wide { Threat::None } else { Threat::Two }),
        };
        let (first, sketch) = (self.graph.edges.len(), &Sketch::new(self.game, &self.state, self.patterns));
        let edge =
            |&(rank, point): &(i32, Point)| Edge::new(point, situation.attack_cost(sketch, point, rank));
        self.graph.edges.extend(self.ranked.iter().map(edge));
        self.graph.edges[first..]
            .sort_unstable_by_key(|edge| u32::from(edge.cost) << u16::BITS | u32::from(edge.point.0));
        if self.graph.edges.len() == first { Expansion::Failed } else { Expansion::Open(0) }
    }
}
