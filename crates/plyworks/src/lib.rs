//! A game-tree search engine and laboratory.
//!
//! ```
//! use plyworks::{Limits, SolveOptions};
//!
//! let mut game = plyworks::open("kalah")?;
//! let mut agent = game.agent("alphabeta:depth=6,eval=store", 0)?;
//! let report = agent.choose(&game, &Limits::default(), &mut |_| {})?;
//! assert_eq!((report.value, report.nodes), (Some(3.0), 3786));
//! game.play(&report.best)?;
//!
//! let mut options = SolveOptions::default();
//! options.cache = false;
//! let solution = plyworks::open("kalah:pits=4,stones=3")?.solve(&options, &mut |_| {})?;
//! assert_eq!(solution.bounds.value(), Some(6));
//! # Ok::<(), plyworks::Error>(())
//! ```
//!
//! [`open`] gives a [`LiveGame`], whose moves and positions are text. It makes [`Agent`]s from specs, and they
//! answer with a [`Report`]. To add a game of your own, see [`author`].

pub use plyworks_core::{
    Answer, Click, Dice, Error, Gesture, Item, Motion, OptionDef, Outcome, Picture, Player, Question, Scene,
    Turn, derive_seed, parse_duration,
};
#[cfg(feature = "games")]
pub use plyworks_games::registry;
pub use plyworks_search::{
    Agent, AgentDef, AgentSetup, BookLine, Bound, Bounds, Catalogue, Clock, Entry, Estimate, Leaf, Limits,
    LiveGame, Proven, Registry, Report, Role, Shortfall, Signal, Solution, SolveOptions, Stats, Term, Trace,
    Visit, Worth, instruction_set,
};

/// The built-in game that `spec` describes, such as `kalah:stones=6`, at its start.
#[cfg(feature = "games")]
pub fn open(spec: &str) -> Result<LiveGame, Error> {
    registry().open(spec)
}

/// What it takes to add a game.
///
/// Implement [`Game`](author::Game), [`Notation`](author::Notation) and [`View`](author::View), bundle them with a
/// heuristic in a [`Kit`](author::Kit), and add an [`Entry`] to a [`Registry`]. Every agent then plays the game,
/// and [`LiveGame::check`] tests it. [`Tactics`](author::Tactics) make the engine stronger, and a
/// [`Solver`](author::Solver) makes it perfect.
pub mod author {
    pub use plyworks_core::{
        Accumulator, Caption, Coverage, Evaluator, Feature, Game, Ground, Guide, Heuristic, Layout,
        MAX_PLAYERS, Network, Notation, Options, Piece, Place, Rng, Score, Spot, Sums, Tactics, Tuning, View,
        Weighted, mix, parse_count, parse_seat, quote,
    };
    pub use plyworks_search::{
        Budget, Filter, Kit, Playable, Proof, Resources, Searcher, Solver, Stopped, Watch,
    };
}
