//! The statistics of searches, on screen and in a file.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use plyworks::Error;
use plyworks_files::{check_outputs, csv_mark, files_named, shown};
use plyworks_workbench::{Search, Usage, searches_csv};
use serde_json::Value;

use crate::figures::{duration, grouped};
use crate::output::table;

/// Games are written in the schedule's order, unless this many have ended while an earlier one goes on.
const MOST_WAITING: usize = 4096;

#[derive(clap::Args)]
pub struct StatsFile {
    /// Record the statistics of every search in this file, as JSON if it ends in .json and otherwise as CSV
    #[arg(long, value_name = "FILE")]
    stats: Option<PathBuf>,
}

impl StatsFile {
    pub fn path(&self) -> Option<&PathBuf> {
        self.stats.as_ref()
    }

    /// A log for the searches of `agents`. It makes no file until it has something to write.
    pub fn log(&self, agents: &[impl AsRef<str>]) -> Log {
        let is_json =
            |file: &PathBuf| file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        let (json, names) = (self.stats.as_ref().is_some_and(is_json), agents.iter().map(AsRef::as_ref));
        let head = match json {
            true => r#"{"searches":["#.into(),
            false => [csv_mark(&names.collect::<String>()), &searches_csv(&[])].concat(),
        };
        Log { file: self.stats.clone(), json, head, ..Log::default() }
    }
}

/// The guard on `outputs`, for a command that reads `files` and whatever the specs of its `agents` name.
pub fn guard<'a>(
    outputs: impl IntoIterator<Item = &'a PathBuf>,
    files: impl IntoIterator<Item = &'a PathBuf>,
    agents: &[impl AsRef<str>],
) -> Result<(), Error> {
    let named = agents.iter().flat_map(|spec| files_named(spec.as_ref(), Path::new("")));
    check_outputs(outputs, files.into_iter().cloned().chain(named))
}

/// Writes searches as they come. After an error the work goes on, and `save` tells of it.
#[derive(Default)]
pub struct Log {
    file: Option<PathBuf>,
    json: bool,
    head: String,
    out: Option<io::Result<BufWriter<File>>>,
    has_rows: bool,
    /// The games still to come, and the text of those that wait for an earlier one.
    due: BTreeSet<usize>,
    waiting: BTreeMap<usize, String>,
}

impl Log {
    /// Names the games that will come, so that they can be put in order.
    pub fn expect(&mut self, games: impl Iterator<Item = usize>) {
        self.due.extend(games.filter(|_| self.file.is_some()));
    }

    pub fn add(&mut self, game: usize, agent: &str, search: &Search) {
        self.add_game(game, [(agent, search)]);
    }

    /// Adds the searches of `game`, each with its agent.
    pub fn add_game<'a>(&mut self, game: usize, searches: impl IntoIterator<Item = (&'a str, &'a Search)>) {
        if self.file.is_none() {
            return;
        }
        let object = |(agent, search): (&str, &Search)| {
            let mut object = search.json();
            (object["game"], object["agent"]) = (game.into(), agent.into());
            object
        };
        let objects: Vec<Value> = searches.into_iter().map(object).collect();
        let rows = match self.json {
            true => objects.iter().map(Value::to_string).collect::<Vec<_>>().join(","),
            false => searches_csv(&objects).split_once('\n').unwrap_or_default().1.into(),
        };
        self.due.remove(&game);
        self.waiting.insert(game, rows);
        self.write_ready();
    }

    fn write_ready(&mut self) {
        while let Some(&game) = self.waiting.keys().next()
            && (self.due.first().is_none_or(|&due| game < due) || self.waiting.len() > MOST_WAITING)
        {
            let Some(rows) = self.waiting.remove(&game).filter(|rows| !rows.is_empty()) else { continue };
            if std::mem::replace(&mut self.has_rows, true) && self.json {
                self.write(|out| out.write_all(b","));
            }
            self.write(|out| out.write_all(rows.as_bytes()));
        }
    }

    fn write(&mut self, work: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) {
        let Some(file) = &self.file else { return };
        let open = || {
            // Where names ignore case, it may have turned out to be this run's new database.
            check_outputs([file], None::<PathBuf>).map_err(io::Error::other)?;
            let mut out = BufWriter::with_capacity(1 << 16, File::create(file)?);
            out.write_all(self.head.as_bytes()).map(|()| out)
        };
        self.out =
            Some(self.out.take().unwrap_or_else(open).and_then(|mut out| work(&mut out).map(|()| out)));
    }

    /// Ends the file.
    pub fn save(&mut self) -> Result<(), Error> {
        self.due.clear();
        self.write_ready();
        let end: &[u8] = if self.json { b"]}" } else { b"" };
        self.write(|out| out.write_all(end).and_then(|()| out.flush()));
        match (self.file.take(), self.out.take()) {
            (Some(file), Some(Err(error))) => {
                Err(Error::Failed(format!("cannot write {}: {error}", shown(&file))))
            }
            _ => Ok(()),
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
