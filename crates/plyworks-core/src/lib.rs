//! The vocabulary that games and searches share. It does no I/O.
//!
//! This crate is a part of `plyworks`, whose re-exports are the supported API.

mod caption;
mod duration;
mod error;
mod evaluator;
mod game;
mod given;
mod heuristic;
mod network;
mod notation;
mod options;
mod picture;
mod player;
mod prover;
mod random;
mod scene;
mod score;
mod spec;
mod tactics;
mod tuning;

pub use caption::{Caption, Guide};
pub use duration::parse_duration;
pub use error::{Error, quote, unknown};
pub use evaluator::Evaluator;
pub use game::{Game, Outcome, Turn};
pub use given::{Branch, GivenTree};
pub use heuristic::{Feature, Heuristic, Weighted};
/// The former name of [`Accumulator`].
pub use network::Accumulator as Sums;
pub use network::{Accumulator, HIDDEN, Layout, Network, WIDTH, dot};
pub use notation::{Answer, Notation, Question, parse_count, parse_seat};
pub use options::{OptionDef, Options};
pub use picture::{Click, Gesture, Ground, Motion, Picture, Piece, Place, Spot, escape};
pub use player::{MAX_PLAYERS, Player};
#[doc(hidden)]
pub use prover::{Attack, Attacker, Prover};
pub use random::{Dice, Rng, derive_seed, mix};
pub use scene::{Item, Scene, View};
pub use score::Score;
pub use spec::Spec;
pub use tactics::{Coverage, Tactics};
pub use tuning::Tuning;

/// The same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
