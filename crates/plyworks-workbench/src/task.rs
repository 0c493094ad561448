//! The requests that take a search.

use std::time::Duration;

use plyworks::{Clock, Dice, Error, Limits, LiveGame, Signal, Turn};
use plyworks_core::{Spec, parse_seat};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::analysis::{Scope, analyse};
use crate::forced::Demonstration;
use crate::puzzles::{PUZZLE_NODES, Setter};
use crate::review::{REVIEW_NODES, review};
use crate::{Brief, Conventions, Exercises, Line, Recipe, Reviewer, Tree, Workbench, report_json};

/// The most nodes of a tree that a page is sent, and the number unless it asks.
const MOST_TREE_NODES: usize = 5000;
const USUAL_TREE_NODES: usize = 400;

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
    /// A forced win, played to the end of the game.
    Win,
    /// Puzzles from the line, or from self-play.
    Puzzles,
}

impl Kind {
    /// Whether it runs for as long as a person cares to wait. A page may then ask for more than the time limit.
    pub fn is_long(self) -> bool {
        matches!(self, Self::Analyse | Self::Review | Self::Win | Self::Puzzles)
    }

    /// The longest that it may run for a page.
    pub fn time_limit(self) -> Duration {
        Duration::from_secs(match self {
            Self::Move | Self::Tree | Self::Exercises | Self::Questions => 10,
            Self::Analyse | Self::Win | Self::Puzzles => 120,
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
    /// For an analysis: how many of the best moves get a deep search.
    pub lines: Option<usize>,
    /// For an analysis: a move to judge as a review would.
    pub played: Option<String>,
    /// For a review: the first ply to judge.
    #[serde(default)]
    pub from: usize,
    /// For a win: the seat that has it, unless that is the one to move.
    pub winner: Option<usize>,
    /// For a tree: the most nodes to show.
    pub max_nodes: Option<usize>,
    /// For questions: what their trees must be like.
    #[serde(default)]
    pub recipe: Recipe,
    /// For exercises and questions: how many. For puzzles: how many to find in self-play.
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
        let unbound = self.task.is_long() && self.time_ms.is_some();
        let allowed = (workbench.is_confined() && !unbound).then(|| self.task.time_limit());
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
            (None, Kind::Puzzles) if self.count.is_none() => 0,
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
        let reviewer = |limits| {
            let reviewer = Reviewer::new(agent()?, limits);
            Ok::<_, Error>(if Spec::new(spec).name() == "engine" {
                reviewer.with_chances(&game)
            } else {
                reviewer
            })
        };
        match self.task {
            Kind::Move => {
                let time = |ms: u32| Duration::from_millis(ms.into());
                limits.clock =
                    self.clock_ms.map(|ms| Clock { remaining: time(ms), increment: time(self.increment_ms) });
                let report = agent()?.choose(&game, &limits, &mut |report| progress(report_json(report)))?;
                let mut object = report_json(&report);
                object["stopped"] = limits.signal.is_stopped().into();
                Ok(object)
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
            Kind::Analyse => {
                let (lines, played) = (self.lines.unwrap_or(Scope::USUAL_LINES), self.played(&game)?);
                if lines == 0 {
                    return Err(Error::input("lines must be at least 1"));
                }
                let scope = Scope { lines, played: played.as_deref(), nodes: self.nodes };
                analyse(&game, reviewer(limits)?, &scope, progress)
            }
            Kind::Review => {
                limits.nodes = self.nodes.or(self.agent.is_none().then_some(REVIEW_NODES));
                let solving = self.nodes.is_none() && self.agent.is_none() && game.catalogue().solver;
                review(game.clone(), reviewer(limits)?, self.from, solving, progress)
            }
            Kind::Win => self.demonstrate(game.clone(), reviewer(limits)?, seed, progress),
            Kind::Puzzles => {
                let setter =
                    Setter { reviewer: reviewer(limits)?, nodes: self.nodes.unwrap_or(PUZZLE_NODES), seed };
                setter.set(&game, self.count.map(usize::from), progress)
            }
        }
    }

    /// The move to judge, in its standard spelling.
    fn played(&self, game: &LiveGame) -> Result<Option<String>, Error> {
        let (Some(mv), mut after) = (&self.played, game.clone()) else { return Ok(None) };
        after.play(mv)?;
        Ok(after.history().pop())
    }

    fn demonstrate(
        &self,
        mut game: LiveGame,
        mut reviewer: Reviewer,
        seed: u64,
        progress: &mut dyn FnMut(Value),
    ) -> Result<Value, Error> {
        let winner = match (self.winner, game.turn()) {
            (Some(seat), _) => parse_seat(&seat.to_string(), game.players())?,
            (None, Turn::Player(mover)) => mover,
            (None, _) => return Err(Error::input("no player is to move, so name the winner")),
        };
        let (most, mut moves) = (self.nodes.unwrap_or(u64::MAX), Vec::new());
        let (nodes, dice) = ((REVIEW_NODES.min(most), most), Dice::new(seed));
        let mut demonstration = Demonstration { reviewer: &mut reviewer, winner, nodes, dice };
        while let Some(mv) = demonstration.next(&game)? {
            game.play(&mv)?;
            progress(json!({ "move": mv }));
            moves.push(mv);
        }
        Ok(json!({ "moves": moves, "won": demonstration.is_won(&game) }))
    }
}
