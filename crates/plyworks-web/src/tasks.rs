//! What a search can be asked for. Agents are made with no folder, so none reads a file or starts a program.

use std::time::Duration;

use plyworks::{Agent, AgentSetup, Clock, Error, Limits, LiveGame, Player, Registry, Report, Signal, Turn};
use plyworks_arena::{Assessment, Reviewer, draw_seed, number, report_json};
use plyworks_core::{Options, Spec};
use plyworks_lab::Tree;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::App;
use crate::position::Line;

const MOST_HASH_MIB: u64 = 512;
const MOST_TREE_NODES: usize = 5000;
/// An analysis goes in rounds. The first has this many nodes, and each later one so many times more.
const FIRST_ROUND: u64 = 30_000;
const GROWTH: u64 = 4;
/// The best few moves of a round each get this share of its nodes in the next; the rest share as many between them.
const FAVOURITES: usize = 4;
const FEWEST_NODES: u64 = 300;
/// The nodes of each search in a review.
const REVIEW_NODES: u64 = 30_000;

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Kind {
    #[default]
    Move,
    Tree,
    Analyse,
    Review,
}

#[derive(Deserialize)]
pub(crate) struct Task {
    #[serde(default)]
    task: Kind,
    #[serde(flatten)]
    line: Line,
    agent: Option<String>,
    seed: Option<u64>,
    clock_ms: Option<u32>,
    #[serde(default)]
    increment_ms: u32,
    max_nodes: Option<usize>,
}

type Tell<'a> = &'a mut dyn FnMut(Value);

/// The spec of an agent, held to the server's share of threads and memory.
pub(crate) fn capped(spec: &str, cores: usize) -> Result<String, Error> {
    let parts = Spec::new(spec);
    let Some(engine) =
        Registry::AGENTS.iter().find(|agent| agent.name == "engine" && agent.name == parts.name())
    else {
        return Ok(spec.into());
    };
    let options = Options::read(engine.name, &parts, engine.options)?;
    match (options.require::<usize>("threads")?, options.get::<u64>("hash")) {
        (threads, hash) if threads > cores || hash > Some(MOST_HASH_MIB) => Err(Error::input(format!(
            "the engine here can have at most {cores} threads and {MOST_HASH_MIB} MiB of hash"
        ))),
        _ => Ok(spec.into()),
    }
}

pub(crate) fn confined(seed: u64) -> AgentSetup {
    let mut setup = AgentSetup::new(seed);
    setup.folder = None;
    setup
}

impl Task {
    pub fn is_long(&self) -> bool {
        matches!(self.task, Kind::Analyse | Kind::Review)
    }

    pub fn run(&self, app: &App, signal: &Signal, tell: Tell<'_>) -> Result<Value, Error> {
        let game = self.line.open(&app.registry)?;
        let setup = confined(self.seed.map_or_else(draw_seed, Ok)?);
        let mut limits = Limits::default();
        limits.signal = signal.clone();
        let usual = if self.task == Kind::Tree { "alphabeta:depth=2" } else { "engine" };
        let spec = capped(self.agent.as_deref().unwrap_or(usual), app.queue.cores)?;
        let agent = || game.agent_with(&spec, &setup);
        match self.task {
            Kind::Move => {
                let time = |ms: u32| Duration::from_millis(ms.into());
                limits.clock =
                    self.clock_ms.map(|ms| Clock { remaining: time(ms), increment: time(self.increment_ms) });
                Ok(report_json(&agent()?.choose(&game, &limits, &mut |report| tell(report_json(report)))?))
            }
            Kind::Tree => {
                let mut tree = Tree::search(
                    &game,
                    &spec,
                    &setup,
                    &limits,
                    self.max_nodes.unwrap_or(400).min(MOST_TREE_NODES),
                )?
                .json();
                tree["stopped"] = signal.is_stopped().into();
                Ok(tree)
            }
            Kind::Analyse => analyse(&game, agent()?, limits, tell),
            Kind::Review => review(game.clone(), agent()?, limits, tell),
        }
    }
}

fn analysis_json(report: &Report, moves: &[Assessment]) -> Value {
    let mut object = report_json(report);
    let entry = |own: &Assessment| json!({ "move": own.line[0], "value": number(own.value), "exact": own.exact, "pv": own.line });
    object["moves"] = moves.iter().map(entry).collect();
    object
}

/// Searches the position and then each of its moves, ever longer, until all is exact or it is stopped.
fn analyse(game: &LiveGame, agent: Box<dyn Agent>, limits: Limits, tell: Tell<'_>) -> Result<Value, Error> {
    let (signal, mut reviewer) = (limits.signal.clone(), Reviewer::new(agent, limits));
    let (mut moves, mut known): (Vec<Assessment>, Option<Report>) = (Vec::new(), None);
    for round in 0..16 {
        // With no limit, the engine solves what it can.
        let nodes = FIRST_ROUND * GROWTH.pow(round);
        reviewer.limits.nodes = (round != 1).then_some(nodes);
        let floor = known.as_ref().map_or(0, |report| report.depth);
        let report = reviewer.search(game, &mut |report| {
            if report.depth > floor {
                tell(analysis_json(report, &moves));
            }
        })?;
        let report =
            known.take().filter(|known| known.depth > report.depth && !report.exact).unwrap_or(report);
        let (legal, mut fresh) = (game.legal(), Vec::new());
        for mv in legal.iter().take_while(|_| !signal.is_stopped()) {
            let favourite = *mv == report.best || moves.iter().take(FAVOURITES).any(|own| own.line[0] == *mv);
            let share = nodes / if favourite { FAVOURITES } else { legal.len() } as u64;
            reviewer.limits.nodes = (!report.exact || round != 1).then_some(share.max(FEWEST_NODES));
            fresh.push(reviewer.assess(game, mv)?);
        }
        if !signal.is_stopped() {
            fresh.sort_by(|a, b| b.value.total_cmp(&a.value));
            moves = fresh;
            tell(analysis_json(&report, &moves));
        }
        known = Some(report);
        if signal.is_stopped() || moves.iter().all(|own| own.exact) {
            break;
        }
    }
    Ok(known.map_or(Value::Null, |report| analysis_json(&report, &moves)))
}

/// Judges each move that led to `game`, from the last back, so that the table knows what was to come.
fn review(mut game: LiveGame, agent: Box<dyn Agent>, limits: Limits, tell: Tell<'_>) -> Result<Value, Error> {
    let (signal, mut reviewer, mut verdicts) =
        (limits.signal.clone(), Reviewer::new(agent, limits), Vec::new());
    reviewer.limits.nodes = Some(REVIEW_NODES);
    for (ply, played) in game.history().into_iter().enumerate().rev() {
        game.undo();
        let Turn::Player(mover) = game.turn() else { continue };
        let verdict = reviewer.judge(&game, &played)?;
        if signal.is_stopped() {
            break;
        }
        let value = verdict.report.value.unwrap_or(0.0) * if mover == Player::FIRST { 1.0 } else { -1.0 };
        let entry = json!({ "ply": ply, "value": number(value), "best": verdict.report.best, "loss": number(verdict.loss), "mistake": verdict.mistake });
        tell(entry.clone());
        verdicts.insert(0, entry);
    }
    Ok(json!({ "verdicts": verdicts }))
}
