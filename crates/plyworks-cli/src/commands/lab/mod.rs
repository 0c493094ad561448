//! The commands of the laboratory.

pub mod exercise;
pub mod explain;
pub mod questions;
#[cfg(feature = "arena")]
pub mod study;
pub mod tree;
