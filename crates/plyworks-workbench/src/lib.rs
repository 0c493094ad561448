//! What every front end offers, behind one request handler: positions, records, searches, analysis, review,
//! puzzles, trees and exercises. It does no I/O, so it runs in a browser too.
//!
//! ```
//! use plyworks_workbench::{Request, Workbench};
//!
//! let workbench = Workbench::new(plyworks::registry(), || Ok(1));
//! let request = Request::parse("search", br#"{"game": "kalah", "agent": "alphabeta:depth=6,eval=store"}"#)?;
//! let report = workbench.handle(&request, &Default::default(), &mut |_| {})?;
//! assert_eq!(report["nodes"], 3786);
//! # Ok::<(), plyworks::Error>(())
//! ```
//!
//! This crate is a part of `plyworks`, and has no supported API of its own.

mod analysis;
mod catalogue;
mod cut;
mod editor;
mod exercise;
mod figure;
mod forced;
mod grid;
mod handler;
mod json;
mod line;
mod position;
mod positions;
mod puzzles;
mod questions;
mod record;
mod review;
mod reviewer;
mod searches;
#[cfg(test)]
mod study_tests;
#[cfg(feature = "system")]
mod system;
mod task;
#[cfg(test)]
mod tests;
mod tree;
mod variations;

pub use cut::Cut;
pub use exercise::{Brief, Cause, Conventions, Exercises, Feedback, Mark, Marker, Order, Rubric, Ties, Win};
pub use grid::{Ink, board_text, grid};
pub use handler::{Request, Workbench};
pub use json::{number, position_json, report_json, solution_json, term_json};
pub use line::{Line, open_game};
pub use positions::Positions;
pub use questions::{Questions, Recipe};
pub use record::{Ending, Forfeit, Listed, Node, Reading, Record, Variations, Written, each_game, points};
pub use reviewer::{Assessment, Reviewer, Verdict};
pub use searches::{Search, Usage, searches_csv};
#[cfg(feature = "system")]
pub use system::draw_seed;
pub use task::{Kind, Task};
pub use tree::{Style, Tree, grouped};

/// The same few cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
