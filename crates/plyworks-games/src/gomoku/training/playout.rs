//! One playout of the tree: down to a new position, which the network or the threats on the board then judge.

use plyworks_core::{Evaluator, Game, Score, Tactics, Turn};

use super::tree::{Edge, Node};
use crate::gomoku::board::Point;
use crate::gomoku::patterns::Patterns;
use crate::gomoku::rules::{Gomoku, State};

/// A rank is a logit in parts of this.
const RANK_ONE: f32 = 256.0;

/// A position, with patterns that have a network.
pub(super) struct Position<'a> {
    pub game: &'a Gomoku,
    pub state: State,
    pub patterns: &'a mut Patterns,
}

impl Position<'_> {
    pub fn play(&mut self, point: Point) {
        self.game.play(&mut self.state, point);
        self.patterns.push(self.game, &self.state, point, &());
    }

    /// Goes down from `node`, which is this position's, by the edge `first` if it is given.
    pub fn play_out(&mut self, node: &mut Node, first: Option<usize>) {
        if node.proven {
            return node.visits += 1.0;
        } else if node.edges.is_empty() {
            *node = self.expand();
            if node.visits > 0.0 {
                return;
            }
        }
        let index = first.unwrap_or_else(|| node.select());
        let Edge { point, child, .. } = &mut node.edges[index];
        self.play(*point);
        self.play_out(child.get_or_insert_default(), None);
        self.patterns.pop(self.game, &self.state, *point, &());
        self.game.undo(&mut self.state, *point, ());
        node.back_up(index);
    }

    /// The network is asked only where the engine too would ask it.
    fn expand(&mut self) -> Node {
        let (game, state) = (self.game, &self.state);
        let result = |score: Score| Node::proven(score.raw().signum() as f32);
        if game.turn(state) == Turn::Over {
            result(Score::of_ending(game, state, state.mover(), 0))
        } else if let Some(score) = self.patterns.proven(game, state) {
            result(score)
        } else if let Some(point) = self.patterns.forced(game, state) {
            Node::forced(point)
        } else if let Some(score) = self.patterns.quick_win(game, state, &mut || true) {
            result(score)
        } else {
            let edges = self.edges(false);
            let logit = self.patterns.score(game, &self.state, self.state.mover()).raw() as f32;
            Node::judged((logit / Score::UNIT as f32 / 2.0).tanh(), edges)
        }
    }

    /// An edge for `all` candidates, or for the likeliest.
    pub fn edges(&mut self, all: bool) -> Vec<Edge> {
        let mut ranked = Vec::new();
        self.patterns.ranked(self.game, &self.state, all, &mut ranked);
        let edge =
            |(rank, point)| Edge { point, prior: (rank as f32 / RANK_ONE).max(-30.0).exp(), child: None };
        let mut edges: Vec<Edge> = ranked.into_iter().map(edge).collect();
        let total: f32 = edges.iter().map(|edge| edge.prior).sum();
        edges.iter_mut().for_each(|edge| edge.prior /= total);
        edges
    }
}
