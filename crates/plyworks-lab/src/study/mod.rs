//! An experiment described in a TOML file.

mod chart;
mod file;
mod findings;
mod matches;
mod searches;
mod space;
mod table;

use std::path::{Path, PathBuf};

use plyworks::{Error, LiveGame, Registry, Signal, derive_seed};
use plyworks_arena::any_agent;
use plyworks_core::unknown;
use plyworks_files::{Section, check_outputs, create_folder, files_named, folder_of, printable};

use findings::Finding;
pub use findings::Findings;
pub use table::Table;

/// The name and the file of each study that comes with the program.
pub const BUILT_IN: [(&str, &str); 5] = [
    ("kalah", include_str!("../../studies/kalah.toml")),
    ("cross-mancala", include_str!("../../studies/cross-mancala.toml")),
    ("chinese-checkers", include_str!("../../studies/chinese-checkers.toml")),
    ("knockabout", include_str!("../../studies/knockabout.toml")),
    ("gomoku", include_str!("../../studies/gomoku.toml")),
];

/// An experiment, checked and ready to run.
pub struct Study {
    /// The seed in its file, if there is one.
    pub seed: Option<u64>,
    title: String,
    text: String,
    /// Whether the report is set in two columns.
    compact: bool,
    source: String,
    folder: PathBuf,
    /// The file that it was read from, unless it is built in.
    file: Option<PathBuf>,
    parts: Vec<Part>,
}

/// One table of a study.
struct Part {
    title: String,
    text: String,
    start: LiveGame,
    /// What others have reported, for each row.
    reported: Vec<String>,
    measure: Measure,
}

enum Measure {
    Searches(searches::Searches),
    Matches(matches::Matches),
    Space(space::Space),
    Heuristics,
}

/// An agent under the name that tables give it.
#[derive(Clone)]
struct Contender {
    name: String,
    spec: String,
    /// Whether the user has named it, and not the file. Only then may it be another program.
    is_guest: bool,
}

/// What the parts of one run share.
struct Bench<'a> {
    registry: &'a Registry,
    folder: &'a Path,
    jobs: usize,
    signal: &'a Signal,
    /// Told of each search or game that has ended.
    step: &'a mut dyn FnMut(),
}

impl Study {
    /// The built-in study of this name, or else the one in this file.
    pub fn open(name: &str, registry: &Registry) -> Result<Self, Error> {
        let path = Path::new(name);
        match BUILT_IN.iter().find(|(built_in, _)| built_in.eq_ignore_ascii_case(name)) {
            Some(&(name, text)) => file::read(&Section::parse(name, text)?, text, Path::new("."), registry),
            None if !name.contains(['.', '/', '\\']) && !path.is_file() => {
                Err(unknown("study", name, BUILT_IN.map(|(name, _)| name)))
            }
            None => {
                let text = plyworks_files::read_text(path)?;
                let section = Section::parse(&plyworks_files::shown(path), &text)?;
                Ok(Self {
                    file: Some(path.into()),
                    ..file::read(&section, &text, folder_of(path), registry)?
                })
            }
        }
    }

    /// Adds the agent or program `spec`, whose files are found from the current folder, to every part that searches or
    /// plays. It searches the same positions to the same depths, and meets the opponents or else every agent.
    pub fn add_agent(&mut self, spec: &str) -> Result<(), Error> {
        let (guest, before) =
            (Contender { name: printable(spec), spec: spec.into(), is_guest: true }, self.steps());
        for part in &mut self.parts {
            match &mut part.measure {
                Measure::Searches(searches) => {
                    let blank = |row: &[String]| [row, &[String::new()]].concat();
                    part.reported = part.reported.chunks(searches.contenders.len()).flat_map(blank).collect();
                    searches.contenders.push(guest.clone());
                }
                Measure::Matches(matches) => {
                    matches.pairings.extend(matches.field.iter().map(|other| [guest.clone(), other.clone()]))
                }
                Measure::Space(_) | Measure::Heuristics => continue,
            }
            any_agent(&part.start, spec, 0)?;
        }
        if self.steps() == before {
            Err(Error::input("no part of this study searches or plays"))
        } else {
            Ok(())
        }
    }

    /// The text of its file.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The searches and games that it takes.
    pub fn steps(&self) -> usize {
        let steps = |part: &Part| match &part.measure {
            Measure::Searches(searches) => searches.steps(),
            Measure::Matches(matches) => matches.steps(),
            Measure::Space(space) => space.games,
            Measure::Heuristics => 0,
        };
        self.parts.iter().map(steps).sum()
    }

    /// Its own file, and those that it names.
    fn inputs(&self) -> Vec<PathBuf> {
        let (mut files, mut specs): (Vec<PathBuf>, Vec<&String>) =
            (self.file.iter().cloned().collect(), Vec::new());
        for part in &self.parts {
            match &part.measure {
                Measure::Searches(searches) => {
                    specs.extend(searches.contenders.iter().map(|agent| &agent.spec));
                    specs.push(&searches.positions.played_by);
                }
                Measure::Matches(matches) => {
                    specs.extend(matches.pairings.iter().flatten().map(|agent| &agent.spec));
                    files.extend(matches.openings_file.clone());
                }
                Measure::Space(_) | Measure::Heuristics => {}
            }
        }
        let named =
            |spec: &String| [files_named(spec, &self.folder), files_named(spec, Path::new("."))].concat();
        files.into_iter().chain(specs.into_iter().flat_map(named)).collect()
    }

    /// Runs it with `seed`, `jobs` at a time, and calls `step` with a part's title after each of its steps. Each part
    /// is written into the folder `out` as it ends. If `signal` stops it or a part fails, the findings hold the parts
    /// that were finished; if they cannot be written, it goes on.
    pub fn run(
        &self,
        registry: &Registry,
        (seed, jobs): (u64, usize),
        out: Option<&Path>,
        signal: &Signal,
        step: &mut dyn FnMut(&str),
    ) -> Result<Findings, Error> {
        if let Some(folder) = out {
            create_folder(folder)?;
            let parts =
                self.parts.iter().enumerate().flat_map(|(place, part)| findings::names(place, &part.title));
            check_outputs(
                parts.chain([findings::REPORT.into()]).map(|name| folder.join(name)),
                self.inputs(),
            )?;
        }
        let mut findings = Findings::new(self, seed);
        for (place, part) in self.parts.iter().enumerate() {
            // Every part has the same seed, so parts that draw alike search the same positions.
            let (start, seed) = (&part.start, derive_seed(seed, 0));
            let bench =
                &mut Bench { registry, folder: &self.folder, jobs, signal, step: &mut || step(&part.title) };
            let finding = match &part.measure {
                Measure::Searches(searches) => searches.run(start, seed, bench),
                Measure::Matches(matches) => matches.run(start, seed, bench),
                Measure::Space(space) => space.run(start, seed, bench),
                Measure::Heuristics => Ok(space::heuristics(start)),
            };
            let mut finding = match finding {
                _ if signal.is_stopped() => break,
                Ok(finding) => Finding { title: part.title.clone(), text: part.text.clone(), ..finding },
                Err(error) if place == 0 => return Err(error),
                Err(error) => {
                    findings.failure = Some(error);
                    break;
                }
            };
            finding.table.add_column("Reported", &part.reported);
            findings.complete = place + 1 == self.parts.len();
            findings.add(finding, out);
        }
        Ok(findings)
    }
}
