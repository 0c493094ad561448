//! The program, run as a user or a script runs it.

mod cache;
mod commands;
#[cfg(unix)]
mod interrupt;
mod play;
mod run;
