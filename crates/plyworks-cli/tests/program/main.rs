//! The program, run as a user or a script runs it.

mod bot;
mod cache;
#[cfg(target_os = "linux")]
mod class;
mod commands;
#[cfg(target_os = "linux")]
mod courses;
mod evidence;
#[cfg(unix)]
mod faults;
#[cfg(unix)]
mod interrupt;
mod lab;
#[cfg(unix)]
mod ladder;
#[cfg(target_os = "linux")]
mod marking;
mod matches;
#[cfg(unix)]
mod mock;
#[cfg(unix)]
mod outputs;
mod play;
mod records;
mod run;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(target_os = "linux")]
mod starters;
mod trees;
mod tune;
