//! The searches, and the boundary behind which a game's types are erased. Nothing here names a game.
//!
//! This crate is a part of `plyworks`, whose re-exports are the supported API.

mod agents;
mod budget;
mod cache;
mod chance;
mod clock;
#[cfg(feature = "check")]
mod conformance;
mod engine;
#[cfg(target_family = "wasm")]
mod hosted;
mod kit;
mod limits;
mod lines;
mod live;
mod mcts;
mod memory;
mod model;
mod outlined;
#[cfg(feature = "pool")]
mod parallel;
mod perft;
mod registry;
mod repetition;
mod report;
mod shortlist;
mod simd;
mod solve;
mod sorter;
mod stats;
mod teaching;
mod textbook;
mod trace;
mod weights;

pub use agents::{Agent, AgentDef, AgentSetup, Estimate, Leaf, Searcher};
pub use budget::{Budget, Stopped, Watch};
pub use cache::{Cache, read_sealed, write_sealed};
#[doc(hidden)]
pub use cache::{is_sealed_as, unseal};
pub use clock::Instant;
#[cfg(target_family = "wasm")]
pub use hosted::hosted;
pub use kit::{Filter, Kit, Playable};
pub use limits::{Clock, Limits, MAX_THREADS, Signal};
pub use live::{Catalogue, LiveGame, Term};
pub use memory::{Pages, Words, prefetch};
pub use model::{Model, TrainingExample};
#[cfg(feature = "pool")]
pub use parallel::in_parallel;
pub use registry::{Entry, Registry};
pub use report::{Proven, Report, WIN_VALUE};
pub use shortlist::shortlist;
pub use simd::{instruction_set, simd_level, vectorize};
pub use solve::{BookLine, Bounds, Proof, Resources, Shortfall, Solution, SolveOptions, Solver};
pub use stats::Stats;
pub use teaching::{Misplay, Misreading, Teaching};
pub use trace::{Bound, Role, Trace, Visit, Worth};

/// The same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
