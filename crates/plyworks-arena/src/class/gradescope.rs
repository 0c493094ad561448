//! Gradescope's autograder: the zip that it is set up from, and the results that it reads.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use plyworks::{Error, Registry, Signal};
use plyworks_core::quote;
use plyworks_files::shown;
use serde::Serialize;
use serde_json::{Value, json};
use walkdir::WalkDir;

use super::Student;
use crate::ladder_file::LadderFile;
use crate::outside::Commands;
use crate::{Ending, Entrant, Format, Plan, Progress, Record, Tournament};

const VISIBILITIES: [&str; 4] = ["visible", "hidden", "after_due_date", "after_published"];
const USUAL_POINTS: f64 = 10.0;
const SETUP: &str = "#!/bin/sh
set -e
export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install --yes --no-install-recommends bubblewrap python3 default-jdk-headless g++ make rustc
chmod +x /autograder/source/plyworks
/autograder/source/plyworks --version
";

/// One line of the results.
#[derive(Clone, Debug, Serialize)]
pub struct Test {
    /// Its heading.
    pub name: String,
    /// The points earned.
    pub score: f64,
    /// The points possible.
    pub max_score: f64,
    /// Plain text for the student.
    pub output: String,
    /// When the student sees it.
    pub visibility: &'static str,
}

/// The object of `results.json`.
pub fn results(tests: &[Test]) -> Value {
    json!({ "output_format": "text", "test_output_format": "text", "test_name_format": "text", "tests": tests })
}

/// An autograder that runs `plyworks ARGUMENTS` among `files`, each of which is given by its path in the zip and
/// its path here. `program` is a `plyworks` for Linux on x86-64.
pub fn pack(program: &Path, arguments: &str, files: &[(String, PathBuf)]) -> Result<Vec<u8>, Error> {
    let read = |path: &Path| {
        std::fs::read(path).map_err(|error| Error::input(format!("cannot read {}: {error}", shown(path))))
    };
    let executable = read(program)?;
    if !executable.starts_with(b"\x7fELF") || executable.get(18) != Some(&0x3e) {
        let cause = "is not a program for Linux on x86-64, which Gradescope runs; name one with --program";
        return Err(Error::input(format!("{} {cause}", shown(program))));
    }
    let run = format!(
        "#!/bin/sh\nroot=${{AUTOGRADER:-/autograder}}\ncd \"$root/source\" && exec ./plyworks {arguments}\n"
    );
    let mut entries =
        vec![("setup.sh", SETUP.into()), ("run_autograder", run.into_bytes()), ("plyworks", executable)];
    for (name, path) in files {
        entries.push((name, read(path)?));
    }
    let write = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, content) in &entries {
            zip.start_file(
                *name,
                zip::write::SimpleFileOptions::default().unix_permissions(0o755).compression_level(Some(1)),
            )?;
            zip.write_all(content)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().map_err(|error| Error::Failed(format!("cannot make the zip: {error}")))
}

/// The `[gradescope]` of a ladder file: one submission plays each of the file's own players.
pub struct Autograder {
    /// Its entrants are the opponents.
    plan: Plan,
    folder: PathBuf,
    commands: Commands,
    games: usize,
    /// For playing without a fault.
    plays: f64,
    /// For beating each opponent that is played.
    beats: Vec<(usize, f64)>,
    visibility: &'static str,
}

impl Autograder {
    /// Reads neither the file's submissions nor its roster.
    pub fn read(path: &Path, registry: &Registry) -> Result<Self, Error> {
        let ladder = LadderFile::read(path)?;
        let (mut plan, file) = (ladder.plan(registry)?, &ladder.file);
        if plan.entrants.is_empty() {
            return Err(file.at(
                "player",
                Error::input("an autograder needs a [[player]] for submissions to play against"),
            ));
        }
        let table =
            file.sections("gradescope")?.pop().map_or_else(|| plyworks_files::Section::parse("", ""), Ok)?;
        table.allow("key", &["games", "plays", "beats", "visibility", "sandbox"])?;
        let points = |text: &str| {
            let points = text.parse().ok().filter(|points| (0.0..=1e6).contains(points));
            points.ok_or_else(|| Error::input(format!("points must be a number from 0, not {}", quote(text))))
        };
        let mut beats: Vec<(usize, f64)> =
            (0..plan.entrants.len()).map(|place| (place, USUAL_POINTS)).collect();
        if let Some(named) = table.sections("beats")?.pop() {
            let opponents = super::grading::opponents(&plan.entrants);
            let keys: Vec<String> = opponents.keys().map(|word| word.replace('_', "-")).collect();
            named.allow("player", &keys.iter().map(String::as_str).collect::<Vec<_>>())?;
            let given = keys
                .iter()
                .zip(opponents.into_values())
                .map(|(key, place)| Ok(named.get(key, points)?.map(|points| (place, points))));
            beats = given.filter_map(Result::transpose).collect::<Result<_, Error>>()?;
            beats.sort_by_key(|&(place, _)| place);
        }
        if beats.is_empty() {
            return Err(table.at("beats", Error::input("beats names no player")));
        }
        plan.sandboxing.off = table.choice("sandbox", &[("true", false), ("false", true)])?.unwrap_or(false);
        // With a fresh seed each time, a student could hand in again until luck won.
        plan.seed.get_or_insert(1);
        Ok(Self {
            commands: Commands::read(file)?,
            games: table.count("games", 1, 10_000)?.unwrap_or(10) as usize,
            plays: table.get("plays", points)?.unwrap_or(USUAL_POINTS),
            visibility: table
                .choice("visibility", &VISIBILITIES.map(|word| (word, word)))?
                .unwrap_or(VISIBILITIES[0]),
            beats,
            plan,
            folder: ladder.folder,
        })
    }

    /// The ladder file, and the files of its players and openings.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.plan.inputs()
    }

    /// The zip to upload. It holds nothing of the class.
    pub fn pack(&self, program: &Path) -> Result<Vec<u8>, Error> {
        let (top, inputs) = (self.folder.canonicalize().unwrap_or(self.folder.clone()), self.inputs());
        let mut files = vec![("ladder/.ladder.toml".to_owned(), inputs[0].clone())];
        for entry in inputs[1..].iter().flat_map(|path| path.canonicalize()).flat_map(WalkDir::new) {
            let entry =
                entry.map_err(|error| Error::input(format!("cannot read a player's files: {error}")))?;
            let inner = entry.path().strip_prefix(&top).map_err(|_| {
                Error::input(format!(
                    "{} lies outside the ladder file's folder; move it there",
                    shown(entry.path())
                ))
            })?;
            let name = format!("ladder/{}", inner.to_string_lossy().replace('\\', "/"));
            if entry.path().is_file() && files.iter().all(|(other, _)| *other != name) {
                files.push((name, entry.into_path()));
            }
        }
        pack(
            program,
            r#"gradescope run ladder/.ladder.toml "$root/submission" --out "$root/results/results.json""#,
            &files,
        )
    }

    /// Plays the submission in `path`, and gives the results.
    pub fn run(&self, registry: &Registry, path: &Path, signal: &Signal) -> Result<Value, Error> {
        let student = Entrant::of(Student::with(path, &self.commands)).named("Your bot");
        let test = |name: &str, passed: bool, max_score: f64, output: String| Test {
            name: name.into(),
            score: if passed { max_score } else { 0.0 },
            max_score,
            output,
            visibility: self.visibility,
        };
        let (mut tests, mut fault, mut total) = (Vec::new(), None, 0.0);
        for &(place, points) in &self.beats {
            let (mut plan, opponent) = (self.plan.clone(), &self.plan.entrants[place]);
            (plan.entrants, plan.format) =
                (vec![student.clone(), opponent.clone()], Format::Match { games: self.games, sprt: None });
            let mut tournament = Tournament::open(registry, plan, None)?;
            tournament.run(1, signal, &mut |progress| {
                if let Progress::Game(game, _) = progress {
                    fault = fault.take().or_else(|| own_fault(&game.record, &game.entrants));
                }
            })?;
            signal.check()?;
            let standings = tournament.results()?.standings()?;
            let own = usize::from(standings.rows[0].entrant != 0);
            let (row, (won, games)) = (&standings.rows[own], standings.cross[own][1 - own]);
            let share = won / f64::from(games.max(1));
            let output = format!(
                "{} wins, {} draws and {} losses: {won} points of {games}. More than half are needed.",
                row.wins, row.draws, row.losses
            );
            total += share;
            tests.push(test(&format!("Beats {}", opponent.name), share > 0.5, points, output));
        }
        let passed = fault.is_none();
        tests.insert(
            0,
            test(
                "Plays without a fault",
                passed,
                self.plays,
                fault.unwrap_or("No game was forfeited.".into()),
            ),
        );
        let mut results = results(&tests);
        results["leaderboard"] = json!([{ "name": "Score %", "value": (1000.0 * total / self.beats.len() as f64).round() / 10.0 }]);
        Ok(results)
    }
}

/// What went wrong for the first of a match's `entrants`, if anything did.
fn own_fault(record: &Record, entrants: &[usize]) -> Option<String> {
    let forfeit = record
        .forfeit
        .as_ref()
        .filter(|forfeit| entrants[forfeit.offender.index()] == 0 && forfeit.ending != Ending::Resign)?;
    let mut text = format!("It forfeited a game ({}): {}", forfeit.ending, forfeit.cause);
    text.extend(
        (!record.moves.is_empty())
            .then(|| format!("\nIt was player {}, after: {}", forfeit.offender, record.moves.join(" "))),
    );
    text.extend((!forfeit.output.is_empty()).then(|| format!("\nIts last output:\n{}", forfeit.output)));
    Some(text)
}
