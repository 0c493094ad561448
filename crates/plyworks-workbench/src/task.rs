//! The requests that take a search.

use std::time::Duration;

use plyworks::{Clock, Error, Limits, Signal};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::analysis::analyse;
use crate::review::review;
use crate::{Brief, Conventions, Exercises, Line, Recipe, Reviewer, Tree, Workbench, report_json};

/// The most nodes of a tree that a page is sent, and the number unless it asks.
const MOST_TREE_NODES: usize = 5000;
const USUAL_TREE_NODES: usize = 400;
/// The nodes of each search in a review, unless the request names an agent or a number.
const REVIEW_NODES: u64 = 100_000;

/// What a [`Task`] asks for.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// An agent's move.
    #[default]
    Move,
    /// The tree of a textbook search.
    Tree,
    /// Exercises in writing a textbook search.
    Exercises,
    /// Trees to search by hand.
    Questions,
    /// The value of every move.
    Analyse,
    /// A verdict on every move of the line.
    Review,
}

impl Kind {
    /// The longest that it may run for a page.
    pub fn time_limit(self) -> Duration {
        Duration::from_secs(match self {
            Self::Move | Self::Tree | Self::Exercises | Self::Questions => 10,
            Self::Analyse => 120,
            Self::Review => 600,
        })
    }
}

/// A search of the position at the end of a line.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Task {
    /// What is asked for.
    #[serde(default)]
    pub task: Kind,
    /// The position.
    #[serde(flatten)]
    pub line: Line,
    /// The spec of the agent that searches.
    pub agent: Option<String>,
    /// The seed of all that is left to chance.
    pub seed: Option<u64>,
    /// The most nodes of any one search.
    pub nodes: Option<u64>,
    /// The time after which the whole task gives what it has.
    pub time_ms: Option<u64>,
    /// For a move: the time left on the mover's clock.
    pub clock_ms: Option<u32>,
    /// For a move: the time added after it.
    #[serde(default)]
    pub increment_ms: u32,
    /// For a tree: the most nodes to show.
    pub max_nodes: Option<usize>,
    /// For questions: what their trees must be like.
    #[serde(default)]
    pub recipe: Recipe,
    /// For exercises and questions: how many.
    pub count: Option<u16>,
    /// For exercises: the most random moves before each.
    pub after: Option<u16>,
    /// For exercises: what the course states.
    #[serde(default)]
    pub conventions: Conventions,
    /// For exercises: whether they are for a student, with a starter and without their answers.
    #[serde(default)]
    pub starter: bool,
}

impl Task {
    fn limits(&self, workbench: &Workbench, signal: &Signal) -> Result<Limits, Error> {
        if self.nodes == Some(0) {
            return Err(Error::input("nodes must be at least 1"));
        }
        let allowed = workbench.is_confined().then(|| self.task.time_limit());
        let time = self.time_ms.map(Duration::from_millis).into_iter().chain(allowed).min();
        let mut limits = Limits::default();
        (limits.signal, limits.nodes) =
            (time.map_or(signal.clone(), |time| signal.expiring(time)), self.nodes);
        Ok(limits)
    }

    pub(crate) fn run(
        &self,
        workbench: &Workbench,
        signal: &Signal,
        progress: &mut dyn FnMut(Value),
    ) -> Result<Value, Error> {
        let (game, mut limits) = (workbench.open(&self.line)?, self.limits(workbench, signal)?);
        let seed = match (self.seed, self.task) {
            (Some(seed), _) => seed,
            // Whoever asks about a game again must get the same opinion of it.
            (None, Kind::Analyse | Kind::Review) => 0,
            (None, _) => (workbench.draw_seed)()?,
        };
        let usual = if matches!(self.task, Kind::Tree | Kind::Exercises) {
            Tree::usual_agent(&game)
        } else {
            "engine"
        };
        let spec = self.agent.as_deref().unwrap_or(usual);
        let setup = workbench.admit(spec, seed)?;
        let agent = || game.agent_with(spec, &setup);
        match self.task {
            Kind::Move => {
                let time = |ms: u32| Duration::from_millis(ms.into());
                limits.clock =
                    self.clock_ms.map(|ms| Clock { remaining: time(ms), increment: time(self.increment_ms) });
                Ok(report_json(
                    &agent()?.choose(&game, &limits, &mut |report| progress(report_json(report)))?,
                ))
            }
            Kind::Tree => {
                let most = if workbench.is_confined() { MOST_TREE_NODES } else { usize::MAX };
                let shown = self.max_nodes.unwrap_or(USUAL_TREE_NODES).min(most);
                let mut tree = Tree::search(&game, spec, &setup, &limits, shown)?.json();
                tree["stopped"] = limits.signal.is_stopped().into();
                Ok(tree)
            }
            Kind::Exercises => {
                let (count, after) =
                    (self.count.unwrap_or(Exercises::USUAL_COUNT).into(), self.after.map(usize::from));
                let brief = Brief { agent: spec.into(), conventions: self.conventions, count, after };
                let set = Exercises::new(&workbench.registry, &game, (&brief, &setup), &limits.signal)?;
                if !self.starter {
                    return Ok(json!(set));
                }
                Ok(json!({ "set": set.without_answers(), "starter": set.starter(&workbench.registry)? }))
            }
            Kind::Questions => {
                Ok(self.recipe.draw(self.count.unwrap_or(1).into(), seed, &limits.signal)?.json())
            }
            Kind::Analyse => analyse(&game, Reviewer::new(agent()?, limits), self.nodes, progress),
            Kind::Review => {
                limits.nodes = self.nodes.or(self.agent.is_none().then_some(REVIEW_NODES));
                review(game.clone(), Reviewer::new(agent()?, limits), progress)
            }
        }
    }
}
