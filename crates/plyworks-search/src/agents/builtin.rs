//! The agents that every game gets: their option tables, and how options become a search.

use std::sync::Arc;

use plyworks_core::{Error, OptionDef, Options, Rng, Spec, Tactics, Tuning, unknown};

use super::setup::Function;
use super::simple::{Picker, any_move};
use super::{AgentDef, AgentSetup, Searcher};
use crate::engine::{self, Engine, FULL_STRENGTH, Level, Pruning, Style};
use crate::mcts::Mcts;
use crate::memory::{MAX_HASH_MIB, hash_bytes};
use crate::model::read_weights;
use crate::solve::GenericSolver;
use crate::textbook::{self, Algorithm, Order, Recorded, Recorder, Switches, Textbook};
use crate::{Cache, Kit, Limits, MAX_THREADS, Model, Playable, Report, Resources, Trace};

const DEPTH: OptionDef =
    OptionDef::count("depth", 1, textbook::MAX_DEPTH as u64, "Plies to look ahead; each game has a default");
const EVAL: OptionDef = OptionDef::named(
    "eval",
    "A heuristic, a TOML file of weights or a formula such as a*1+b*0.5; by default the game's best",
);
const MOVES: OptionDef = OptionDef::named("moves", "all, or one of the game's lossy move filters").or("all");
const SHORTEST: OptionDef =
    OptionDef::switch("shortest", "Prefer the shortest win and the longest loss").or("true");
const MULTI: OptionDef =
    OptionDef::choice("multi", &["paranoid", "maxn"], "The search for three or more players").or("paranoid");
const TIME: OptionDef = OptionDef::duration("time", "The time for each move");

const ALPHABETA: &[OptionDef] = &[
    DEPTH,
    EVAL,
    MOVES,
    SHORTEST,
    MULTI,
    OptionDef::choices(
        "order",
        &["none", "random", "best", "sort", "pv", "killer", "history"],
        "Move ordering; combine with +",
    )
    .or("none"),
    OptionDef::switch("deepen", "Iterative deepening; time turns it on").or("false"),
    OptionDef::switch("table", "Use a transposition table").or("false"),
    TIME,
];

const MCTS: &[OptionDef] = &[
    OptionDef::count(
        "playouts",
        0,
        u32::MAX as u64,
        "Playouts for each move; 10000 if there is no other limit",
    ),
    TIME,
    OptionDef::number("exploration", 0.01, 100.0, "The UCT constant, for rewards from 0 to 1").or("0.7"),
    OptionDef::switch("guided", "Guide playouts in games where random ones tell nothing").or("true"),
];

const ENGINE: &[OptionDef] = &[
    TIME,
    OptionDef::count("nodes", 0, u64::MAX, "The most nodes for each move"),
    OptionDef::count("depth", 1, engine::MAX_DEPTH as u64, "The greatest depth; turns the exact solver off"),
    OptionDef::count("threads", 1, MAX_THREADS as u64, "Threads to search on").or("1"),
    OptionDef::count(
        "hash",
        1,
        MAX_HASH_MIB,
        "MiB for tables; 32 and as much to solve endings, or 512 in a game with its own solver",
    ),
    OptionDef::count("level", 1, FULL_STRENGTH as u64, "Strength, from beginner to full").or("10"),
    OptionDef::switch("selective", "Prune, reduce and extend on the game's advice").or("true"),
    OptionDef::choice("multi", &["best-reply", "paranoid"], "The search for three or more players")
        .or("best-reply"),
    OptionDef::named(
        "weights",
        "A file from plyworks tune, or none; by default those that come with the game",
    ),
    OptionDef::named("tuning", "Changes to the parameters of the search, such as futility*900+razor*0"),
    OptionDef::switch("cache", "Keep endgame tables in the user's cache folder").or("true"),
];

/// The agents that every game has. `human` is listed here but played by a front end.
pub(crate) const BUILTIN: &[AgentDef] = &[
    AgentDef::new("human", "The person at the terminal", &[]),
    AgentDef::new("random", "Any legal move", &[]),
    AgentDef::new("greedy", "The move that looks best right now", &[]),
    AgentDef::new("minimax", "The textbook search with no pruning", &[DEPTH, EVAL, MOVES, SHORTEST, MULTI]),
    AgentDef::new("alphabeta", "The textbook search with pruning", ALPHABETA),
    AgentDef::new("mcts", "Monte Carlo tree search", MCTS),
    AgentDef::new(
        "engine",
        "The tuned engine; with no limit it manages the game clock, or thinks for 1s",
        ENGINE,
    ),
];

const DEFAULT_HASH_MIB: u64 = 32;
const DEFAULT_HASH_WITH_SOLVER_MIB: u64 = 512;
/// Where there is a solver, the engine's own table gets one part in this many.
const ENGINE_SHARE: usize = 16;

/// The kind of agent that `spec` names in a game with these agents of its `own`, its options, and the limits among them.
fn read(own: &[AgentDef], spec: &str) -> Result<(&'static str, Options, Limits), Error> {
    let spec = Spec::new(spec);
    let name = spec.name();
    let defs = own.iter().chain(BUILTIN);
    let def = defs
        .clone()
        .find(|def| def.name == name)
        .ok_or_else(|| unknown("agent", &name, defs.map(|def| def.name)))?;
    let options = Options::read(def.name, &spec, def.options)?;
    let limits = Limits {
        time: options.duration("time"),
        nodes: options.get("nodes").or(options.get("playouts")),
        depth: options.get("depth"),
        ..Limits::default()
    };
    Ok((def.name, options, limits))
}

/// The searcher that `spec` names, and the limits in that spec.
#[cold]
#[inline(never)]
pub(crate) fn build<G: Playable, T: Tactics<G>>(
    kit: &Kit<G, T>,
    spec: &str,
    setup: &AgentSetup,
) -> Result<(Box<dyn Searcher<G>>, Limits), Error> {
    let (name, options, limits) = read(&kit.agent_defs, spec)?;
    let searcher = match kit.agent_defs.iter().position(|own| own.name == name) {
        _ if setup.estimate.is_some() => {
            recorded(kit, name, &options, setup, 0).map(|search| Box::new(search) as _)
        }
        Some(own) => kit.agents[own](kit.game.clone(), &options, setup.seed),
        None => builtin(kit, name, &options, setup),
    };
    Ok((searcher.map_err(|error| error.within(name))?, limits))
}

/// Runs the textbook search that `spec` names, and keeps up to `most` of its nodes.
#[cold]
#[inline(never)]
pub(crate) fn trace<G: Playable, T>(
    kit: &Kit<G, T>,
    state: &G::State,
    (spec, setup): (&str, &AgentSetup),
    limits: &Limits,
    most: usize,
) -> Result<Trace, Error> {
    let (name, options, own) = read(&kit.agent_defs, spec)?;
    let mut search = recorded(kit, name, &options, setup, most).map_err(|error| error.within(name))?;
    let start = crate::Instant::now();
    let report = search.search(state, &limits.within(&own), &mut |_| {})?.spelled(&*kit.game);
    Ok(Trace {
        report: Report { elapsed: start.elapsed(), ..report },
        visits: search.observer.visits(&*kit.game),
    })
}

fn recorded<G: Playable, T>(
    kit: &Kit<G, T>,
    name: &str,
    options: &Options,
    setup: &AgentSetup,
    most: usize,
) -> Result<Recorded<G>, Error> {
    let algorithm = match name {
        "minimax" => Algorithm::Minimax,
        "alphabeta" => Algorithm::AlphaBeta,
        _ => {
            return Err(Error::input(
                "only minimax and alphabeta can show their tree or take a function as their heuristic",
            ));
        }
    };
    Ok(Recorded {
        game: kit.game.clone(),
        evaluator: match (&setup.estimate, options.text("eval")) {
            (Some(_), Some(_)) => return Err(Error::input("give eval or a function, not both")),
            (Some(estimate), None) => Box::new(Function(estimate.clone())),
            (None, eval) => Box::new(kit.evaluator(eval, setup.folder.as_deref())?),
        },
        switches: switches(kit, algorithm, options)?,
        rng: Rng::new(setup.seed),
        observer: Recorder::new(most),
    })
}

#[cold]
#[inline(never)]
fn builtin<G: Playable, T: Tactics<G>>(
    kit: &Kit<G, T>,
    name: &str,
    options: &Options,
    setup: &AgentSetup,
) -> Result<Box<dyn Searcher<G>>, Error> {
    let (game, rng) = (kit.game.clone(), Rng::new(setup.seed));
    let switches = match (name, kit.greedy) {
        ("random", _) => return Ok(Box::new(Picker { game, pick: any_move, rng })),
        ("greedy", Some(pick)) => return Ok(Box::new(Picker { game, pick, rng })),
        ("greedy", None) => Switches::plain(Algorithm::Minimax, 1),
        ("minimax", _) => switches(kit, Algorithm::Minimax, options)?,
        ("alphabeta", _) => switches(kit, Algorithm::AlphaBeta, options)?,
        ("mcts", _) => {
            let guide = kit.guide.filter(|_| options.has("guided", "true"));
            return Ok(Box::new(Mcts { game, exploration: options.require("exploration")?, guide, rng }));
        }
        // A whole hand-made tree is searched at once. The constant keeps the engine from being compiled for it.
        ("engine", _) => match G::GIVEN {
            true => Switches::plain(Algorithm::AlphaBeta, kit.depth),
            false => {
                return Ok((kit.around_engine)(game, Box::new(engine(kit, options, setup)?), setup.seed));
            }
        },
        _ => return Err(Error::input("a person can only take a seat in a game that is being played")),
    };
    let evaluator = kit.evaluator(options.text("eval"), setup.folder.as_deref())?;
    if G::GIVEN {
        // Nor is it worth a second, faster copy of the textbook search.
        let (evaluator, observer) = (Box::new(evaluator), Recorder::new(0));
        return Ok(Box::new(Recorded { game, evaluator, switches, rng, observer }));
    }
    Ok(Box::new(Textbook { game, evaluator, switches, rng, observer: () }))
}

fn switches<G: Playable, T>(
    kit: &Kit<G, T>,
    algorithm: Algorithm,
    options: &Options,
) -> Result<Switches<G>, Error> {
    if G::REPETITIONS > 0 && options.has("table", "true") {
        return Err(Error::input(
            "a table would change values in this game, where a repeated position is a draw",
        ));
    }
    let timed = options.text("time").is_some();
    let order = |word| options.has("order", word);
    Ok(Switches {
        algorithm: if options.has("multi", "maxn") && (kit.game.players() > 2 || G::GIVEN) {
            Algorithm::MaxN
        } else {
            algorithm
        },
        depth: options.get("depth").unwrap_or(if timed { textbook::MAX_DEPTH } else { kit.depth }),
        deepen: timed || options.has("deepen", "true"),
        shortest: options.require("shortest")?,
        table: options.has("table", "true"),
        order: Order {
            random: order("random"),
            history: order("history"),
            sort: order("sort"),
            best: order("best"),
            killer: order("killer"),
            pv: order("pv"),
        },
        filter: kit.filter_named(&options.require::<String>("moves")?)?,
    })
}

#[cold]
#[inline(never)]
fn engine<G: Playable, T: Tactics<G>>(
    kit: &Kit<G, T>,
    options: &Options,
    setup: &AgentSetup,
) -> Result<Engine<G, T>, Error> {
    let mut tactics = kit.tactics.clone();
    let (network, model) = match (options.text("weights"), &setup.folder) {
        _ if setup.model.is_some() => (None, setup.model.clone()),
        (None, _) => (tactics.load_network(&kit.game, None)?, kit.model()?),
        (Some(none), _) if none.eq_ignore_ascii_case("none") => (None, None),
        _ if kit.game.players() > 2 => return Err(Error::input("fitted weights serve only games for two")),
        (Some(file), Some(folder)) => read_weights(&folder.join(file), |bytes| {
            Ok(match tactics.load_network(&kit.game, Some(bytes))? {
                None => (None, Some(Arc::new(Model::from_bytes(bytes, &kit.spec, &T::LAYOUT)?))),
                network => (network, None),
            })
        })?,
        (Some(_), None) => return Err(Error::input("weights cannot name a file here")),
    };
    let tuning =
        T::TUNING.with(network.or(model.as_ref().map(|model| &*model.tuning)).unwrap_or_default())?;
    let level = options.require("level")?;
    let style = style(options, Level::new(level, G::CHANCE), kit.game.players(), tuning, setup.seed)?;
    let make_solver = kit.solver.filter(|_| level == FULL_STRENGTH);
    // A search to a depth never asks a solver, which can take longer to make than that search.
    let solves = level == FULL_STRENGTH && options.get::<usize>("depth").is_none();
    let is_duel = !G::CHANCE && kit.game.players() == 2;
    // A game with a prover has its own way to the end.
    let generic = solves && is_duel && make_solver.is_none() && kit.tactics.prover(&kit.game, 0).is_none();
    let (table_bytes, resources) = share_memory(options, style.threads, make_solver.is_some(), generic)?;
    let solver = match make_solver.filter(|_| solves) {
        Some(make) => Some(make(&kit.game, &resources)?),
        // The constant keeps the solver from being compiled for a game with dice.
        None if !G::CHANCE && generic => {
            Some(Box::new(GenericSolver::new(kit, model.clone(), &resources)?) as _)
        }
        None => None,
    };
    Engine::new(kit.game.clone(), (&tactics, model), style, table_bytes, solver)
}

fn style(options: &Options, level: Level, players: usize, tuning: Tuning, seed: u64) -> Result<Style, Error> {
    let selective = options.require("selective")?;
    let tuning = tuning.with(options.text("tuning").unwrap_or_default())?;
    Ok(Style {
        pruning: Pruning::of(&tuning),
        threads: options.require("threads")?,
        selective: selective && level.tactical,
        best_reply: selective && players > 2 && options.has("multi", "best-reply"),
        level,
        seed,
        tuning,
    })
}

/// The bytes of the engine's own table, and what is left for the game's `own` solver or for the `generic` one.
fn share_memory(
    options: &Options,
    threads: usize,
    own: bool,
    generic: bool,
) -> Result<(usize, Resources), Error> {
    let default = (if own { DEFAULT_HASH_WITH_SOLVER_MIB } else { DEFAULT_HASH_MIB } as usize) << 20;
    let (table_bytes, memory) = match options.get("hash").map(hash_bytes).transpose()? {
        None if generic => (default, 2 * default),
        Some(memory) if generic => (memory / 2, memory),
        memory => (memory.unwrap_or(default) / if own { ENGINE_SHARE } else { 1 }, memory.unwrap_or(default)),
    };
    let cache = if options.require("cache")? { Cache::of_user() } else { None };
    Ok((table_bytes, Resources { threads, memory: memory - table_bytes, cache, checkpoint: None }))
}
