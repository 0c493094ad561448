//! The commands of the laboratory.

pub mod exercise;
pub mod explain;
pub mod study;
pub mod tree;
