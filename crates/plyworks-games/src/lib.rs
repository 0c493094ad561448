//! The games that come with Plyworks, one folder each.
//!
//! This crate is a part of `plyworks`, whose re-exports are the supported API.

mod bits;
mod kalah;
mod text;

use plyworks_search::Registry;

/// The built-in games. Being listed here also enrols a game in the conformance tests.
pub fn registry() -> Registry {
    [kalah::ENTRY].into_iter().fold(Registry::default(), Registry::with)
}

#[cfg(feature = "training")]
#[doc(hidden)]
pub use kalah::train as train_kalah;
