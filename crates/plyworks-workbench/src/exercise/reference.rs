//! The reference search of each exercise, as a set stores it.

use plyworks::{AgentSetup, Error, Limits, LiveGame, Signal};
use serde::{Deserialize, Serialize};

use super::case::Case;
use super::course::Course;
use super::mistakes::Slip;
use super::model::Seen;
use super::{ROOT, too_many};
use crate::tree::visit_json;

/// In a set for students, it has only its number and its position.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Exercise {
    pub number: usize,
    pub position: String,
    #[serde(default, rename = "move")]
    pub best: String,
    #[serde(default)]
    pub value: f64,
    #[serde(default)]
    pub nodes: u64,
    #[serde(default)]
    pub visits: Vec<Step>,
}

/// A node of the reference search.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Step {
    /// The moves from the root.
    #[serde(default)]
    pub path: String,
    pub kind: String,
    pub alpha: Option<f64>,
    pub beta: Option<f64>,
    pub value: f64,
    pub bound: String,
    #[serde(default, skip_serializing_if = "Moves::is_empty")]
    pub pruned: Moves,
}

/// A list of moves, held as one string because a set may have millions of them.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Vec<Box<str>>")]
pub(super) struct Moves(String);

impl Moves {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_whitespace()
    }
}

impl From<Vec<Box<str>>> for Moves {
    fn from(moves: Vec<Box<str>>) -> Self {
        Self(moves.join(" "))
    }
}

impl Serialize for Moves {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl Exercise {
    /// The model's search, under the conventions of the course.
    pub fn by_model(number: usize, course: &Course, case: &mut Case) -> Self {
        let (manner, scale) = (course.reference(), course.scales[0]);
        let (seen, best) = (case.record(course, manner), case.choice(course, manner));
        let (position, run) = (case.game.position(), case.reference);
        let field = case.field(Slip::None);
        let step = |Seen { id, window: (alpha, beta), value, is_leaf, pruned }: Seen| {
            let (facts, end) = (field.facts(id), |end: f64| end.is_finite().then(|| scale.shown(end)));
            let (kind, bound) = match facts.lead {
                Some(_) => ("end", "exact"),
                None if is_leaf => ("leaf", "exact"),
                None => {
                    let bound = if value >= beta {
                        "lower"
                    } else if value <= alpha {
                        "upper"
                    } else {
                        "exact"
                    };
                    (if facts.is_max { "max" } else { "min" }, bound)
                }
            };
            let pruned = Moves(Vec::from_iter(pruned.iter().map(|&id| field.mv(id))).join(" "));
            let (path, value) = (field.path(id), scale.shown(value));
            Step {
                path,
                kind: kind.into(),
                alpha: end(alpha),
                beta: end(beta),
                value,
                bound: bound.into(),
                pruned,
            }
        };
        let visits = seen.into_iter().map(step).collect();
        Self {
            number,
            position,
            best: field.mv(best).into(),
            value: scale.shown(run.value),
            nodes: run.nodes,
            visits,
        }
    }

    /// The search of a textbook agent, whose nodes are taken from those that are `left`.
    pub fn by_agent(
        (number, game): (usize, &LiveGame),
        (agent, setup): (&str, &AgentSetup),
        left: &mut u64,
        signal: &Signal,
    ) -> Result<Self, Error> {
        let mut limits = Limits::default();
        (limits.signal, limits.nodes) = (signal.clone(), Some(*left + 1));
        let trace = game.trace(agent, setup, &limits, usize::MAX)?;
        *left = left.checked_sub(trace.report.nodes).ok_or_else(too_many)?;
        let mut path = Vec::new();
        let visits = trace.visits.iter().map(|visit| {
            path.truncate(visit.level.saturating_sub(1));
            path.extend(visit.mv.as_deref());
            let step: Step = serde_json::from_value(visit_json(visit)).ok()?;
            Some(Step { path: if path.is_empty() { ROOT.into() } else { path.join(" ") }, ..step })
        });
        let (Some(visits), Some(value), false) = (visits.collect(), trace.report.value, signal.is_stopped())
        else {
            return Err(Error::Failed("a search was stopped before its end".into()));
        };
        Ok(Self {
            number,
            position: game.position(),
            best: trace.report.best,
            value,
            nodes: trace.report.nodes,
            visits,
        })
    }
}
