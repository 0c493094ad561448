//! The laboratory: pictures of a search, exercises to mark, and experiments with their reports.
//!
//! This crate is a part of `plyworks`, and has no supported API of its own.

mod exercise;
mod positions;
mod study;
mod tree;

pub use exercise::{Exercises, Mark};
pub use positions::Positions;
pub use study::{BUILT_IN, Findings, Study, Table};
pub use tree::{Style, Tree, grouped};
