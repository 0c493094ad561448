//! One playout of the tree: down to a new position, which the network or the threats on the board then judge.

use plyworks_core::{Evaluator, Game, Score, Tactics, Turn};
use plyworks_search::Model;

use super::tree::{Edge, Node};
use crate::gomoku::board::Point;
use crate::gomoku::network::cache::MOST_MOVES;
use crate::gomoku::patterns::Patterns;
use crate::gomoku::rules::{Gomoku, State};

/// A position, with patterns that have a network. The stones are moved only when they are looked at, since one playout
/// mostly retraces the last.
pub(super) struct Position<'a> {
    pub game: &'a Gomoku,
    state: State,
    patterns: &'a mut Patterns,
    /// The moves from the start to this position, and those that lead to `state`.
    line: Vec<Point>,
    played: Vec<Point>,
}

impl<'a> Position<'a> {
    pub fn new(game: &'a Gomoku, state: State, patterns: &'a mut Patterns) -> Self {
        patterns.reset(game, &state);
        Self { game, state, patterns, line: Vec::new(), played: Vec::new() }
    }

    pub fn restart(&mut self, state: State) {
        self.patterns.reset(self.game, &state);
        (self.state, self.line, self.played) = (state, Vec::new(), Vec::new());
    }

    pub fn play(&mut self, point: Point) {
        self.line.push(point);
    }

    pub fn state(&mut self) -> &State {
        self.catch_up();
        &self.state
    }

    fn catch_up(&mut self) {
        let common = self.line.iter().zip(&self.played).take_while(|(a, b)| a == b).count();
        for point in self.played.drain(common..).rev() {
            self.patterns.pop(self.game, &self.state, point, &());
            self.game.undo(&mut self.state, point, ());
        }
        for &point in &self.line[common..] {
            self.game.play(&mut self.state, point);
            self.patterns.push(self.game, &self.state, point, &());
            self.played.push(point);
        }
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
        self.line.pop();
        node.back_up(index);
    }

    /// The network is asked only where the engine too would ask it.
    fn expand(&mut self) -> Node {
        self.catch_up();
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
        self.catch_up();
        let mut ranked = Vec::with_capacity(MOST_MOVES);
        self.patterns.ranked(self.game, &self.state, all, &mut ranked);
        let edge = |(rank, point)| Edge {
            point,
            prior: (rank as f32 / Model::NAT as f32).max(-30.0).exp(),
            child: None,
        };
        let mut edges: Vec<Edge> = ranked.into_iter().map(edge).collect();
        let total: f32 = edges.iter().map(|edge| edge.prior).sum();
        edges.iter_mut().for_each(|edge| edge.prior /= total);
        edges
    }
}
