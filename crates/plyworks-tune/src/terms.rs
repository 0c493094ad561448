//! The settings that each stage of a run was begun with. A stage is a round, or the steps of SPSA after the last.

use std::path::{Path, PathBuf};

use plyworks_core::Error;
use plyworks_files::{printable, read_text, shown, write_file};
use serde::{Deserialize, Serialize};

const FORMAT: u64 = 1;

#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct Terms {
    format: u64,
    specs: Vec<String>,
    games: usize,
    nodes: u64,
}

pub(crate) struct Stage {
    pub name: String,
    /// The file of its terms.
    pub path: PathBuf,
    pub is_begun: bool,
    /// Whether this run may build on it whatever its terms, since it is finished and a later stage is asked for.
    pub is_past: bool,
}

impl Terms {
    pub fn new(specs: Vec<String>, games: usize, nodes: u64) -> Self {
        Self { format: FORMAT, specs, games, nodes }
    }

    pub fn save(&self, path: &Path) -> Result<(), Error> {
        write_file(path, serde_json::json!(self).to_string())
    }

    /// Refuses these terms if `stage` would have to ignore them. Gives what the user should know otherwise.
    pub fn check(&self, stage: &Stage) -> Result<Option<String>, Error> {
        let Stage { name, path, .. } = stage;
        if !stage.is_begun {
            return Ok(None);
        } else if !path.exists() {
            return Ok(Some(format!(
                "The folder has no record of the settings of {name}; what was played is kept."
            )));
        }
        let stored: Self = serde_json::from_str(&read_text(path)?)
            .map_err(|error| Error::input(format!("{} is damaged: {error}", shown(path))))?;
        let Self { format, specs, games, nodes } = &stored;
        let played = format!("{} --games {games} --nodes {nodes}", printable(&specs.join(" ")));
        if *format > FORMAT {
            Err(Error::input(format!("{} has format {format}, which needs a newer Plyworks", shown(path))))
        } else if stored == *self {
            Ok(None)
        } else if stage.is_past {
            Ok(Some(format!("The new settings do not apply to {name}, which was played with {played}.")))
        } else {
            Err(Error::input(format!(
                "{name} in this folder was played with {played}. Give those settings, or choose another folder; \
                 new ones can apply only to rounds that are added after finished ones"
            )))
        }
    }
}
