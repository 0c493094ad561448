//! The games that come with Plyworks, one module each.
//!
//! This crate is a part of `plyworks`, whose re-exports are the supported API.

/// The bytes of a file under `src`. The static site keeps these apart from its module, and `./site` finds them by this
/// macro's name. What the first game of Kalah needs is included in the usual way.
macro_rules! shipped {
    ($path:literal) => {{
        #[cfg(not(target_family = "wasm"))]
        let file: &'static [u8] = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/", $path));
        #[cfg(target_family = "wasm")]
        let file = plyworks_search::hosted($path);
        file
    }};
}

mod bits;
mod chinese_checkers;
mod connect_four;
mod cross_mancala;
mod given;
mod gomoku;
mod hex;
mod kalah;
mod knockabout;
mod othello;
mod teaching;
mod text;
mod tic_tac_toe;

use plyworks_search::Registry;

/// The built-in games. Being listed here also enrols a game in the conformance tests.
pub fn registry() -> Registry {
    [
        kalah::ENTRY.with_teaching(&teaching::KALAH),
        cross_mancala::ENTRY,
        chinese_checkers::ENTRY,
        knockabout::ENTRY,
        gomoku::ENTRY,
        connect_four::ENTRY,
        othello::ENTRY,
        tic_tac_toe::ENTRY.with_teaching(&teaching::TIC_TAC_TOE),
        given::ENTRY.with_teaching(&teaching::GIVEN),
    ]
    .into_iter()
    .fold(Registry::default(), Registry::with)
}

/// The same `cases` in every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[cfg(feature = "training")]
#[doc(hidden)]
pub use kalah::{train as train_kalah, train_large as train_large_kalah};

#[cfg(feature = "training")]
#[doc(hidden)]
pub use gomoku::Run as GomokuRun;
