//! The laboratory's experiments and their reports.
//!
//! This crate is a part of `plyworks`, and has no supported API of its own.

mod study;

pub use plyworks_workbench::{Exercises, Mark, Positions, Style, Tree, grouped};
pub use study::{BUILT_IN, Findings, Study, Table};
