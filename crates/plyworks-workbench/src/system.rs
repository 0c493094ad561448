//! All that needs an operating system. A browser has none, and the request handler calls none of it.

use std::path::Path;

use plyworks::{Error, Registry};
use plyworks_files::{read_text, shown, write_file};

use crate::Record;

/// A fresh seed, small enough for any JSON reader to keep exact.
pub fn draw_seed() -> Result<u64, Error> {
    let word = getrandom::u64().map_err(|error| Error::Failed(format!("cannot draw a seed: {error}")))?;
    Ok(word >> 11)
}

impl Record {
    /// Reads a file in any of the formats, which are told apart by their content. `game` is the spec to read
    /// Gomoku's formats under, where they do not give the size or the rule.
    pub fn read(path: &Path, registry: &Registry, game: Option<&str>) -> Result<Self, Error> {
        Self::parse(&shown(path), &read_text(path)?, registry, game)
    }

    /// Writes the record whole or not at all, in the format of the file's extension.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        write_file(path, self.text(&path.extension().unwrap_or_default().to_string_lossy())?)
    }
}
