//! How a submission is built and run: by its `bot.toml`, by the teacher's commands, or by convention.

use std::path::{Path, PathBuf};

use plyworks::Error;
use plyworks_files::{Section, read_text, shown};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::{archive, convention, split};
use crate::Protocol;

/// Notepad adds its own ending.
const MANIFESTS: [&str; 2] = ["bot.toml", "bot.toml.txt"];
const FORMAT: u64 = 1;
const LARGEST_MANIFEST: u64 = 1 << 16;
/// How far down a program is looked for, and among how many entries.
const DEEPEST: usize = 12;
const MOST_ENTRIES: usize = 20_000;
const SOURCES: [&str; 10] = ["py", "java", "jar", "cpp", "cc", "c", "rs", "js", "go", "sh"];

/// What a `bot.toml` states, or a ladder file for all submissions.
#[derive(Clone, Default)]
pub(crate) struct Commands {
    pub build: Option<Vec<String>>,
    pub run: Option<Vec<String>>,
    pub protocol: Option<Protocol>,
}

impl Commands {
    pub fn read(file: &Section) -> Result<Self, Error> {
        Ok(Self {
            build: file
                .get("build", |command| (!command.is_empty()).then(|| split(command)).transpose())?
                .flatten(),
            run: file.get("run", split)?,
            protocol: file.get("protocol", str::parse)?,
        })
    }

    /// The shallowest folder that holds a file which these commands name. If they name no source file, as `make` does
    /// not, it is the first that holds more than one folder.
    fn folder(&self, files: &[PathBuf]) -> Option<PathBuf> {
        let words = || self.build.iter().chain(&self.run).flatten().map(|word| word.trim_start_matches("./"));
        let holder = |file: &PathBuf| {
            let depth = |word: &str| match word.strip_prefix("*.") {
                Some(ending) => file.extension().is_some_and(|own| own == ending).then_some(1),
                None if word == "make" => {
                    file.file_name().is_some_and(|name| name.eq_ignore_ascii_case("makefile")).then_some(1)
                }
                None => {
                    (!word.is_empty() && file.ends_with(word)).then(|| Path::new(word).components().count())
                }
            };
            Some(file.ancestors().nth(words().find_map(depth)?)?.to_owned())
        };
        let names_source =
            words().any(|word| word.rsplit_once('.').is_some_and(|(_, ending)| SOURCES.contains(&ending)));
        let common =
            || files.first()?.ancestors().skip(1).find(|top| files.iter().all(|file| file.starts_with(top)));
        let is_packed = files.iter().any(|file| archive::stem(&file.to_string_lossy()).is_some());
        files
            .iter()
            .find_map(holder)
            .or_else(|| common().filter(|_| !names_source && !is_packed).map(PathBuf::from))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Recipe {
    pub name: Option<String>,
    pub build: Option<Vec<String>>,
    pub run: Vec<String>,
    pub protocol: Protocol,
    /// Whether all of it stands in the submission's own files.
    pub is_stated: bool,
}

/// The plain files in `folder`, by their paths from it, the shallowest first.
pub(super) fn files(folder: &Path) -> Vec<PathBuf> {
    let is_own = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !archive::is_litter(&name)
            && !name.starts_with('.')
            && !["node_modules", "site-packages"].contains(&&*name)
    };
    let walk = WalkDir::new(folder)
        .min_depth(1)
        .max_depth(DEEPEST)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_own);
    let plain = walk.take(MOST_ENTRIES).flatten().filter(|entry| entry.file_type().is_file());
    let mut files: Vec<PathBuf> =
        plain.filter_map(|entry| Some(entry.path().strip_prefix(folder).ok()?.into())).collect();
    files.sort_by_key(|file| file.components().count());
    files
}

pub(super) fn ambiguity<'a>(what: &str, files: impl Iterator<Item = &'a PathBuf>, advice: &str) -> Error {
    let names: Vec<String> = files.take(4).map(|file| shown(file)).collect();
    Error::input(format!("it holds several {what} ({}); {advice}", names.join(", ")))
}

/// Errors name no folder, since they are published with the games.
fn read_manifest(path: &Path) -> Result<Section, Error> {
    let name = MANIFESTS[0];
    if !path.metadata().is_ok_and(|data| data.len() <= LARGEST_MANIFEST) {
        return Err(Error::input(format!("{name} must be a plain file of at most {LARGEST_MANIFEST} bytes")));
    }
    let file =
        Section::parse(name, &read_text(path).map_err(|_| Error::input(format!("{name} cannot be read")))?)?;
    file.check_format(FORMAT)?;
    file.allow("key", &["format", "name", "build", "run", "protocol"]).map(|()| file)
}

impl Recipe {
    /// The folder of the program that lies somewhere in `top`, and its recipe. `None` if there is no sign of one.
    pub fn find(top: &Path, defaults: &Commands) -> Result<Option<(PathBuf, Self)>, Error> {
        let all = files(top);
        let is_manifest = |file: &&PathBuf| {
            MANIFESTS.iter().any(|name| file.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)))
        };
        let mut manifests: Vec<&PathBuf> = all.iter().filter(is_manifest).collect();
        manifests.dedup_by_key(|file| file.parent());
        let Some(&manifest) = manifests.first() else { return Self::guess(top, &all, defaults) };
        manifests.retain(|other| other.components().count() == manifest.components().count());
        if manifests.len() > 1 {
            return Err(ambiguity("bots", manifests.into_iter(), "hand in only one"));
        }
        let (file, folder) = (read_manifest(&top.join(manifest))?, inner(top, manifest.parent()));
        let (own, name) = (Commands::read(&file)?, file.text("name")?.filter(|name| !name.is_empty()));
        let protocol = own.protocol.or(defaults.protocol);
        let Some(run) = own.run else {
            let (folder, guessed) =
                Self::guess(&folder, &files(&folder), &Commands { protocol, ..defaults.clone() })?
                    .ok_or_else(|| file.at("run", Error::input("the key run is missing")))?;
            return Ok(Some((folder, Self { name, build: own.build.or(guessed.build), ..guessed })));
        };
        let is_stated = protocol == own.protocol;
        Ok(Some((
            folder,
            Self { name, build: own.build, run, protocol: protocol.unwrap_or(Protocol::Ugi), is_stated },
        )))
    }

    fn guess(top: &Path, files: &[PathBuf], defaults: &Commands) -> Result<Option<(PathBuf, Self)>, Error> {
        let found = match defaults.run.clone().and_then(|run| Some((defaults.folder(files)?, run))) {
            Some((folder, run)) => Some((folder, defaults.build.clone(), run)),
            None => convention::find(top, files)?,
        };
        let protocol = defaults.protocol.unwrap_or(Protocol::Ugi);
        Ok(found.map(|(folder, build, run)| {
            (inner(top, Some(&folder)), Self { name: None, build, run, protocol, is_stated: false })
        }))
    }
}

fn inner(top: &Path, folder: Option<&Path>) -> PathBuf {
    top.components().chain(folder.into_iter().flat_map(Path::components)).collect()
}
