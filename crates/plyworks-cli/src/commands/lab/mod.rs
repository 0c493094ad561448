//! The commands of the laboratory.

pub mod exercise;
pub mod explain;
#[cfg(feature = "arena")]
pub mod study;
pub mod tree;
