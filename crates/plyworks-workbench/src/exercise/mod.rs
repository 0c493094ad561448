//! Exercises: seeded positions with the reference search of each, against which a student's own is marked.

mod answers;
mod marking;
#[cfg(test)]
mod tests;

use plyworks::{AgentSetup, Error, Limits, LiveGame, Registry, Signal, derive_seed};
use plyworks_files::printable;
use serde::{Deserialize, Serialize};

pub use marking::Mark;

use crate::Positions;
use crate::tree::visit_json;

const FORMAT: u64 = 1;
/// The most nodes of all exercises together.
const MOST_NODES: u64 = 250_000;
/// The most that their JSON may take: what `read_text` reads, less room for the line breaks and the head.
const LARGEST_MIB: usize = 63;
/// How the root's path is written.
const ROOT: &str = "-";

/// A set of exercises, as it is stored.
#[derive(Serialize, Deserialize)]
pub struct Exercises {
    format: u64,
    game: String,
    agent: String,
    seed: u64,
    exercises: Vec<Exercise>,
}

#[derive(Serialize, Deserialize)]
struct Exercise {
    number: usize,
    position: String,
    #[serde(rename = "move")]
    best: String,
    value: f64,
    nodes: u64,
    visits: Vec<Step>,
}

/// A node of the reference search.
#[derive(Serialize, Deserialize)]
struct Step {
    /// The moves from the root.
    #[serde(default)]
    path: String,
    kind: String,
    alpha: Option<f64>,
    beta: Option<f64>,
    value: f64,
    bound: String,
    #[serde(default, skip_serializing_if = "Moves::is_empty")]
    pruned: Moves,
}

/// A list of moves, held as one string because a set may have millions of them.
#[derive(Default, Deserialize)]
#[serde(from = "Vec<Box<str>>")]
struct Moves(String);

impl Moves {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn iter(&self) -> impl Iterator<Item = &str> {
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

fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("exercises have only strings as keys")
}

/// A student's answers, with the exercises that they answer.
#[derive(Deserialize)]
pub struct Answers {
    exercises: serde_json::Value,
    answers: String,
}

impl Answers {
    pub(crate) fn mark(&self, registry: &Registry) -> Result<Vec<Mark>, Error> {
        let answers = plyworks_files::decode(self.answers.as_bytes());
        Exercises::parse("exercises", &self.exercises.to_string())?.mark("answers", &answers, registry)
    }
}

impl Exercises {
    /// The number of exercises in a set, unless the user says otherwise.
    pub const USUAL_COUNT: u16 = 10;
    /// Likewise, the most moves before each.
    pub const USUAL_MOVES: u16 = 12;

    /// Searches `count` positions with the textbook `agent`.
    pub fn new(
        start: &LiveGame,
        (agent, setup): (&str, &AgentSetup),
        (positions, count): (&Positions, usize),
        signal: &Signal,
    ) -> Result<Self, Error> {
        let seed = setup.seed;
        let (mut exercises, mut limits, mut left) = (Vec::new(), Limits::default(), MOST_NODES);
        let mut bytes = 0;
        limits.signal = signal.clone();
        for number in 1..=count {
            let game = positions.draw(start, derive_seed(seed, number as u32), signal)?;
            limits.nodes = Some(left + 1);
            let trace = game.trace(agent, setup, &limits, usize::MAX)?;
            let too_many = || {
                Error::input(format!(
                    "the searches pass {MOST_NODES} nodes in all; lower the depth or the count"
                ))
            };
            left = left.checked_sub(trace.report.nodes).ok_or_else(too_many)?;
            let mut path = Vec::new();
            let visits = trace.visits.iter().map(|visit| {
                path.truncate(visit.level.saturating_sub(1));
                path.extend(visit.mv.as_deref());
                let step: Step = serde_json::from_value(visit_json(visit)).ok()?;
                Some(Step { path: if path.is_empty() { ROOT.into() } else { path.join(" ") }, ..step })
            });
            let (Some(visits), Some(value), false) =
                (visits.collect(), trace.report.value, signal.is_stopped())
            else {
                return Err(Error::Failed("a search was stopped before its end".into()));
            };
            exercises.push(Exercise {
                number,
                position: game.position(),
                best: trace.report.best,
                value,
                nodes: trace.report.nodes,
                visits,
            });
            bytes += compact(&exercises.last()).len();
            if bytes > LARGEST_MIB << 20 {
                let advice = "lower the depth or the count";
                return Err(Error::input(format!("the exercises pass {LARGEST_MIB} MiB; {advice}")));
            }
        }
        Ok(Self { format: FORMAT, game: start.spec().into(), agent: agent.into(), seed, exercises })
    }

    /// Reads what [`json`](Self::json) gave, from `text` that errors call `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }
        let refuse = |error: serde_json::Error| {
            Error::input(format!("{name} is not a file of exercises: {}", printable(&error.to_string())))
        };
        match serde_json::from_str::<Version>(text).map_err(refuse)?.format {
            ..=FORMAT => serde_json::from_str(text).map_err(refuse),
            format => Err(Error::input(format!("{name} has format {format}, which needs a newer Plyworks"))),
        }
    }

    /// The file, with a line for each node.
    pub fn json(&self) -> String {
        // Within a string these quotes would be escaped, so only real objects are matched.
        compact(self).replace("{\"path\"", "\n  {\"path\"").replace("{\"number\"", "\n{\"number\"") + "\n"
    }

    /// The positions alone, one a line.
    pub fn positions(&self) -> String {
        self.exercises.iter().map(|exercise| format!("{}\n", exercise.position)).collect()
    }

    /// What a right program would print.
    pub fn model_answers(&self) -> String {
        let answer = |Exercise { number, best, value, nodes, visits, .. }: &Exercise| {
            let lines: String =
                visits.iter().map(|step| format!("{} = {}\n", step.path, step.value)).collect();
            format!("position {number}\n{lines}move {best}\nvalue {value}\nnodes {nodes}\n\n")
        };
        self.exercises.iter().map(answer).collect()
    }

    /// Marks the output of a student's program, which errors call `name`.
    pub fn mark(&self, name: &str, output: &str, registry: &Registry) -> Result<Vec<Mark>, Error> {
        let answers = answers::read(output, self.exercises.len()).map_err(|error| error.within(name))?;
        let mut game = registry.open(&self.game)?;
        let marks = self.exercises.iter().zip(answers).map(|(exercise, lines)| {
            game.set_position(&exercise.position)?;
            Ok(marking::mark(exercise, &game, &lines))
        });
        marks.collect()
    }
}
