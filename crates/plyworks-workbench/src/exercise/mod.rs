//! Exercises in writing a search: a set of positions, and the marking of what a program prints for them.
//!
//! A plain minimax or alpha-beta is marked by a [model](model) that can search in every sound manner and with every
//! [known mistake](mistakes). Any other search, and any set of the first format, is [followed](follower) node by node.

mod answers;
mod case;
mod choice;
mod conventions;
mod course;
mod diagnosis;
mod example;
mod feedback;
mod field;
mod follower;
mod marker;
mod mistakes;
mod model;
mod reference;
mod sketch;
mod starter;
#[cfg(test)]
mod tests;

use plyworks::{AgentSetup, Error, LiveGame, Player, Registry, Signal, derive_seed};
use plyworks_core::GivenTree;
use plyworks_files::printable;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use conventions::{Conventions, Order, Ties, Win};
pub use feedback::{Cause, Feedback, Mark, Rubric};
pub use marker::Marker;

use course::{Course, textbook};
use reference::{Exercise, Step};

use crate::Positions;

const FORMAT: u64 = 2;
/// The most nodes of all exercises together.
const MOST_NODES: u64 = 250_000;
const MOST_EXERCISES: usize = 10_000;
/// The most that their JSON may take: what `read_text` reads, less room for the line breaks and the head.
const LARGEST_MIB: usize = 63;
/// How the root's path is written.
const ROOT: &str = "-";

fn too_many() -> Error {
    Error::input(format!("the searches pass {MOST_NODES} nodes in all; lower the depth or the count"))
}

/// What a teacher asks for.
#[derive(Clone, Debug)]
pub struct Brief {
    /// The spec of the textbook agent.
    pub agent: String,
    /// What the course states.
    pub conventions: Conventions,
    /// The number of positions.
    pub count: usize,
    /// The most random moves before each. Without it, positions also come from the ends of games.
    pub after: Option<usize>,
}

/// A set of exercises, as it is stored.
#[derive(Serialize, Deserialize)]
pub struct Exercises {
    format: u64,
    game: String,
    agent: String,
    /// The agent's heuristic as a formula, so that the set needs no file of weights.
    #[serde(default)]
    eval: String,
    #[serde(default)]
    conventions: Conventions,
    #[serde(default)]
    seed: u64,
    exercises: Vec<Exercise>,
    /// In a new set, the known mistakes that make no difference on its positions.
    #[serde(skip)]
    pub untold: Vec<&'static str>,
}

fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("exercises have only strings as keys")
}

/// A student's answers, with the exercises that they answer.
#[derive(Deserialize)]
pub struct Answers {
    exercises: Value,
    answers: String,
    /// What the program said as it crashed.
    crash: Option<String>,
}

impl Answers {
    pub(crate) fn mark(&self, registry: &Registry) -> Result<Feedback, Error> {
        let (set, answers) =
            (Exercises::parse("exercises", &self.exercises.to_string())?, self.answers.as_bytes());
        let crash =
            self.crash.as_ref().map(|text| Cause::new("crash", format!("The program crashed:\n{text}")));
        Marker::new(&set, registry)?.mark(&plyworks_files::decode(answers), crash)
    }
}

impl Exercises {
    /// The number of exercises in a set, unless the user says otherwise.
    pub const USUAL_COUNT: u16 = 10;
    /// Likewise, the most moves before an ordinary position.
    pub const USUAL_MOVES: u16 = 12;

    /// A set that goes on from the position `start`, with the seed of `setup`.
    pub fn new(
        registry: &Registry,
        start: &LiveGame,
        (brief, setup): (&Brief, &AgentSetup),
        signal: &Signal,
    ) -> Result<Self, Error> {
        let Brief { agent, conventions, count, after } = brief.clone();
        if !(1..=MOST_EXERCISES).contains(&count) {
            return Err(Error::input(format!("a set can have from 1 to {MOST_EXERCISES} positions")));
        }
        let (options, prunes) = textbook(&agent)?;
        let terms = start.explain(options.text("eval"), setup.folder.as_deref(), Player::FIRST)?;
        let eval =
            Vec::from_iter(terms.iter().map(|term| format!("{}*{}", term.feature, term.weight))).join("+");
        let first = Exercise { position: start.position(), ..Exercise::default() };
        let (game, seed) = (start.spec().into(), setup.seed);
        let mut set = Self {
            format: FORMAT,
            game,
            agent,
            eval,
            conventions,
            seed,
            exercises: vec![first],
            untold: Vec::new(),
        };
        let course = set.course(registry, start)?;
        set.exercises.clear();
        if conventions.cut.is_some() && !prunes {
            return Err(Error::input("minimax cuts nothing off, so it has no rule for that"));
        } else if conventions.win.is_some() && start.catalogue().given {
            return Err(Error::input("a hand-made tree has no wins: its leaves are worth their numbers"));
        } else if let Some(course) = course {
            let (cases, untold) = choice::choose(&course, start, (brief, seed), signal)?;
            set.exercises.extend(
                (1..).zip(cases).map(|(number, mut case)| Exercise::by_model(number, &course, &mut case)),
            );
            set.untold = untold;
        } else if (Conventions { trace: false, ..conventions }) != Conventions::default() {
            return Err(Error::input(
                "conventions can be stated only for two players without chance, and for an agent with no order, table, \
                 deepening or filter; any other search is followed node by node",
            ));
        } else {
            let usual = if start.catalogue().given { 0 } else { Self::USUAL_MOVES.into() };
            let (positions, mut left) = (Positions::random(after.unwrap_or(usual)), MOST_NODES);
            for number in 1..=count {
                let game = positions.draw(start, derive_seed(seed, number as u32), signal)?;
                set.exercises.push(Exercise::by_agent(
                    (number, &game),
                    (&set.agent, setup),
                    &mut left,
                    signal,
                )?);
            }
        }
        if set.exercises.iter().map(|exercise| compact(exercise).len()).sum::<usize>() > LARGEST_MIB << 20 {
            return Err(Error::input(format!(
                "the exercises pass {LARGEST_MIB} MiB; lower the depth or the count"
            )));
        }
        Ok(set)
    }

    /// What the set asks for, if the model can mark it.
    fn course(&self, registry: &Registry, game: &LiveGame) -> Result<Option<Course>, Error> {
        let is_plain = |exercise: &Exercise| {
            GivenTree::parse(&exercise.position, 2).is_ok_and(|tree| field::is_plain(&tree))
        };
        if self.format < 2 || game.catalogue().given && !self.exercises.iter().all(is_plain) {
            return Ok(None);
        }
        Course::of(registry, game, (&self.agent, &self.eval), self.conventions)
    }

    /// The exercises, each with the agent's search if the set does not hold that.
    fn with_answers(&self, start: &LiveGame) -> Result<Vec<Exercise>, Error> {
        let (name, options) = self.agent.split_once(':').unwrap_or((&self.agent, ""));
        let others = options.split(',').filter(|option| !option.trim().to_lowercase().starts_with("eval"));
        let agent = format!("{name}:{},eval={}", Vec::from_iter(others).join(","), self.eval);
        let (mut game, mut setup, mut left) = (start.clone(), AgentSetup::new(self.seed), MOST_NODES);
        setup.folder = None;
        let complete = |exercise: &Exercise| {
            if self.format < 2 || !exercise.visits.is_empty() {
                return Ok(exercise.clone());
            }
            game.set_position(&exercise.position)?;
            Exercise::by_agent((exercise.number, &game), (&agent, &setup), &mut left, &Signal::default())
        };
        self.exercises.iter().map(complete).collect()
    }

    /// Reads what [`json`](Self::json) gave, from `text` that errors call `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }
        let refuse =
            |cause: &str| Error::input(format!("{name} is not a file of exercises: {}", printable(cause)));
        let set: Self =
            match serde_json::from_str::<Version>(text).map_err(|error| refuse(&error.to_string()))?.format {
                ..=FORMAT => serde_json::from_str(text).map_err(|error| refuse(&error.to_string()))?,
                format => {
                    return Err(Error::input(format!(
                        "{name} has format {format}, which needs a newer Plyworks"
                    )));
                }
            };
        match set.exercises.len() {
            1..=MOST_EXERCISES => Ok(set),
            _ => Err(refuse(&format!("it must have from 1 to {MOST_EXERCISES} positions"))),
        }
    }

    /// The file, with a line for each node.
    pub fn json(&self) -> String {
        // Within a string these quotes would be escaped, so only real objects are matched.
        compact(self).replace("{\"path\"", "\n  {\"path\"").replace("{\"number\"", "\n{\"number\"") + "\n"
    }

    /// The set with neither its answers nor its seed.
    pub fn without_answers(&self) -> Value {
        let Self { format, game, agent, eval, conventions, .. } = self;
        let bare = |exercise: &Exercise| json!({ "number": exercise.number, "position": exercise.position });
        let exercises: Value = self.exercises.iter().map(bare).collect();
        json!({ "format": format, "game": game, "agent": agent, "eval": eval, "conventions": conventions, "exercises": exercises })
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
}
