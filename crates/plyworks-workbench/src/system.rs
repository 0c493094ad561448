//! All that needs an operating system. A browser has none, and the request handler calls none of it.

use std::path::Path;

use plyworks::{Error, Registry};
use plyworks_files::{read_bytes, shown, write_file};

use crate::{Reading, Record, Written};

/// A fresh seed, small enough for any JSON reader to keep exact.
pub fn draw_seed() -> Result<u64, Error> {
    let word = getrandom::u64().map_err(|error| Error::Failed(format!("cannot draw a seed: {error}")))?;
    Ok(word >> 11)
}

impl Record {
    /// Reads the first game of a file in any of the formats, which are told apart by their content. `game` is the spec to read
    /// Gomoku's formats under, where they do not give the size or the rule.
    pub fn read(path: &Path, registry: &Registry, game: Option<&str>) -> Result<Self, Error> {
        Ok(Reading::of((&shown(path), &read_bytes(path)?), 1, registry, game)?.0.record)
    }

    /// Writes the record whole or not at all, in the format of the file's extension.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        Written::save(std::slice::from_ref(self), path).map(drop)
    }
}

impl Written {
    /// As [`Record::save`], for any number of `records`. It gives the notes on what the file could not hold.
    pub fn save(records: &[Record], path: &Path) -> Result<Vec<String>, Error> {
        let written = Self::new(records, &path.extension().unwrap_or_default().to_string_lossy())?;
        write_file(path, written.bytes)?;
        Ok(written.notes)
    }
}
