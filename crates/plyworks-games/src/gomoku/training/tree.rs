//! The tree of a Monte Carlo search whose leaves the network judges. Values run from -1 to 1, for the mover.

use crate::gomoku::board::Point;

/// PUCT's constant, and how far below its parent an unvisited move is taken to be.
const EXPLORATION: f32 = 1.1;
const FIRST_PLAY_REDUCTION: f32 = 0.15;

pub(super) struct Edge {
    pub point: Point,
    pub prior: f32,
    pub child: Option<Box<Node>>,
}

impl Edge {
    pub fn visits(&self) -> f32 {
        self.child.as_ref().map_or(0.0, |child| child.visits)
    }

    /// The value of the move to its mover, once it has been visited.
    pub fn value(&self) -> Option<f32> {
        self.child.as_ref().filter(|child| child.visits > 0.0).map(|child| -child.value)
    }

    pub fn is_proven(&self, value: f32) -> bool {
        self.child.as_ref().is_some_and(|child| child.proven && -child.value == value)
    }
}

#[derive(Default)]
pub(super) struct Node {
    /// What the network made of it. It is not asked where the move is forced or the result is plain.
    pub estimate: Option<f32>,
    pub value: f32,
    pub visits: f32,
    pub proven: bool,
    pub edges: Vec<Edge>,
}

impl Node {
    pub fn proven(value: f32) -> Self {
        Self { value, visits: 1.0, proven: true, ..Self::default() }
    }

    pub fn forced(point: Point) -> Self {
        Self { edges: vec![Edge { point, prior: 1.0, child: None }], ..Self::default() }
    }

    pub fn judged(value: f32, edges: Vec<Edge>) -> Self {
        Self { estimate: Some(value), value, visits: 1.0, proven: false, edges }
    }

    /// The index of the edge to follow, by PUCT.
    pub fn select(&self) -> usize {
        let (bonus, unvisited) = (EXPLORATION * self.visits.sqrt(), self.value - FIRST_PLAY_REDUCTION);
        let promise = |edge: &Edge| match edge.is_proven(-1.0) {
            true => f32::MIN,
            false => edge.value().unwrap_or(unvisited) + bonus * edge.prior / (1.0 + edge.visits()),
        };
        best(self.edges.iter().map(promise))
    }

    /// Takes in a playout that went down the edge `index`.
    pub fn back_up(&mut self, index: usize) {
        self.visits += 1.0;
        if self.edges[index].is_proven(1.0) {
            (self.value, self.proven) = (1.0, true);
        } else if self.edges.iter().all(|edge| edge.is_proven(-1.0)) {
            (self.value, self.proven) = (-1.0, true);
        } else {
            self.value = self.mean();
        }
    }

    /// The mean over the visits. Moves that are proven to lose count only while no other has been tried.
    fn mean(&self) -> f32 {
        let (mut total, mut weight) = self.estimate.map_or((0.0, 0.0), |estimate| (estimate, 1.0));
        let (mut lost, mut alive) = (0.0, false);
        for edge in &self.edges {
            match edge.value() {
                Some(_) if edge.is_proven(-1.0) => lost += edge.prior,
                Some(value) => {
                    (total, weight, alive) = (total + value * edge.visits(), weight + edge.visits(), true)
                }
                None => {}
            }
        }
        if alive { total / weight } else { (total - lost) / (weight + lost) }
    }
}

/// The index of the largest.
pub(super) fn best(scores: impl Iterator<Item = f32>) -> usize {
    scores.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
}
