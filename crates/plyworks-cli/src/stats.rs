//! The statistics of searches, on screen and in a file.

use std::io;
use std::path::PathBuf;

use plyworks::Error;
use plyworks_arena::{Search, Usage, searches_csv};
use plyworks_files::{folder_of, shown, write_file};
use serde_json::{Value, json};

use crate::figures::{duration, grouped};
use crate::output::table;

#[derive(clap::Args)]
pub struct StatsFile {
    /// Record the statistics of every search in this file, as JSON if it ends in .json and otherwise as CSV
    #[arg(long, value_name = "FILE")]
    stats: Option<PathBuf>,
}

impl StatsFile {
    /// Fails now if the file could not be written at the end.
    pub fn check(&self) -> Result<(), Error> {
        self.stats.as_deref().map_or(Ok(()), check_writable)
    }

    pub fn log(&self) -> Log {
        Log { file: self.stats.clone(), searches: Vec::new() }
    }
}

/// Refuses a file in a folder that is not there, before any work is done for it.
pub fn check_writable(path: &std::path::Path) -> Result<(), Error> {
    match (folder_of(path).is_dir(), path.is_dir()) {
        (true, false) => Ok(()),
        (false, _) => Err(Error::input(format!("cannot write {}: its folder is not there", shown(path)))),
        (_, true) => Err(Error::input(format!("cannot write {}: it is a folder", shown(path)))),
    }
}

pub struct Log {
    file: Option<PathBuf>,
    searches: Vec<Value>,
}

impl Log {
    pub fn add(&mut self, game: usize, agent: &str, search: &Search) {
        if self.file.is_some() {
            let mut object = search.json();
            (object["game"], object["agent"]) = (game.into(), agent.into());
            self.searches.push(object);
        }
    }

    pub fn save(&mut self) -> Result<(), Error> {
        self.searches.sort_by_key(|search| search["game"].as_u64());
        match &self.file {
            None => Ok(()),
            Some(file)
                if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) =>
            {
                write_file(file, json!({ "searches": self.searches }).to_string())
            }
            Some(file) => write_file(file, searches_csv(&self.searches)),
        }
    }
}

/// Prints a column for each player who has searched.
pub fn print_usage(players: impl Iterator<Item = (String, Usage)>) -> io::Result<()> {
    type Figure = fn(&Usage) -> String;
    let figures: [(&str, Figure); 8] = [
        ("nodes, last move", |usage| grouped(usage.last_nodes)),
        ("nodes, total", |usage| grouped(usage.nodes)),
        ("nodes, average", |usage| grouped(usage.average_nodes().round() as u64)),
        ("time, last move", |usage| duration(usage.last_time)),
        ("time, total", |usage| duration(usage.time)),
        ("time, average", |usage| duration(usage.average_time())),
        ("leaves", |usage| grouped(usage.leaves)),
        ("cut-offs", |usage| grouped(usage.cutoffs)),
    ];
    let players: Vec<_> = players.filter(|(_, usage)| usage.moves > 0).collect();
    let header: Vec<&str> = [""].into_iter().chain(players.iter().map(|(name, _)| name.as_str())).collect();
    let row = |(name, figure): (&str, Figure)| {
        [name.into()].into_iter().chain(players.iter().map(|(_, usage)| figure(usage))).collect()
    };
    table(&header, &[0], figures.map(row))
}
