//! The program, run as a user or a script runs it.

mod bot;
mod cache;
mod commands;
#[cfg(unix)]
mod faults;
#[cfg(unix)]
mod interrupt;
#[cfg(unix)]
mod ladder;
mod lab;
mod matches;
mod tune;
#[cfg(unix)]
mod mock;
mod play;
mod records;
mod run;
#[cfg(target_os = "linux")]
mod sandbox;
