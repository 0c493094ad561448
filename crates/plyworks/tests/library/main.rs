//! The library as its users see it. One program, since each would be linked apart.

mod bad_input;
mod claims;
mod conformance;
mod endings;
mod engine;
mod given;
mod known_faults;
mod mcts;
mod notation;
mod proofs;
mod random_trees;
mod rules;
mod setup;
mod solve;
mod strength;
mod textbook;
mod vectors;
