//! Tuning by self-play: rounds of games, a fit of the engine's weights after each, and SPSA for its parameters.
//!
//! This crate is a part of `plyworks`, and has no supported API of its own.

mod job;
mod record;
mod run;
mod selfplay;
mod settings;
mod spsa;
mod terms;

pub use job::{Job, Runner, Threads};
pub use run::{Event, Fit, tune};
pub use settings::Settings;
