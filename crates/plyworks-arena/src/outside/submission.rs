//! A student's files: the program found among them, and the copy in which it is built. They are never changed.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use plyworks::{Error, Signal};
use plyworks_core::quote;
use plyworks_files::shown;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

use super::archive::{self, Unpacker};
use super::link::Link;
use super::mending::mend;
use super::recipe::{self, Commands, Recipe};
use super::scratch::{Scratch, contents};
use super::{Program, Sandbox};
use crate::Conditions;

/// A folder may hold this much, before and after its build.
const MOST_MIB: u64 = 512;
const MOST_FILES: usize = 20_000;
/// How many archives may lie within one another.
const MOST_LAYERS: usize = 4;
const BUILD_TIME: Duration = Duration::from_secs(120);
/// A build may use this much, or what a game allows if that is more.
const BUILD_MEMORY_MIB: u64 = 2048;

/// A file or a folder that was handed in.
#[derive(Clone)]
pub(crate) struct Piece {
    pub path: PathBuf,
    /// What the student called it.
    pub name: String,
    /// The unpacked download that it lies in.
    pub download: Option<Arc<Scratch>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Submission {
    pub folder: PathBuf,
    /// Or else why it cannot be run, for its author.
    pub recipe: Result<Recipe, String>,
    /// The links that its archives held.
    pub links: Vec<String>,
    #[serde(skip)]
    _unpacked: Option<Arc<Scratch>>,
}

fn oversize(folder: &Path) -> Option<String> {
    let sizes = WalkDir::new(folder)
        .into_iter()
        .take(MOST_FILES + 1)
        .map(|entry| entry.and_then(|entry| entry.metadata()).map_or(0, |data| data.len()));
    let (files, bytes) =
        sizes.fold((0, 0_u64), |(files, bytes), size| (files + 1, bytes.saturating_add(size)));
    (files > MOST_FILES || bytes > MOST_MIB << 20)
        .then(|| format!("its folder holds more than {MOST_MIB} MiB or {MOST_FILES} files"))
}

/// Adds the content of `path` to `hash`, if it is a plain file.
pub(crate) fn hash_file(path: &Path, hash: &mut Xxh3) {
    if let Some(file) = Some(path).filter(|path| path.is_file()).and_then(|path| File::open(path).ok()) {
        let (mut file, mut chunk) = (file.take(MOST_MIB << 20), [0; 1 << 14]);
        while let Ok(count @ 1..) = file.read(&mut chunk) {
            hash.update(&chunk[..count]);
        }
    }
}

fn no_program(files: &[PathBuf]) -> Error {
    let names: Vec<String> =
        files.iter().take(4).map(|file| shown(file.file_name().unwrap_or_default().as_ref())).collect();
    let held = if files.is_empty() {
        "no files".into()
    } else {
        format!("no bot.toml and no program, only such files as {}", names.join(", "))
    };
    Error::input(format!(
        "it holds {held}; hand in the source in Python, Java, C, C++ or Rust, a jar, or a bot.toml"
    ))
}

impl Submission {
    /// Finds the program in `pieces`. What is wrong with them goes into its recipe; an error is the machine's.
    pub fn open(pieces: &[Piece], defaults: &Commands) -> Result<Self, Error> {
        let (folder, _unpacked) =
            pieces.first().map(|piece| (piece.path.clone(), piece.download.clone())).unwrap_or_default();
        let mut submission = Self { folder, recipe: Err(String::new()), links: Vec::new(), _unpacked };
        submission.recipe = match submission.search(pieces, defaults) {
            Ok(recipe) => Ok(recipe),
            Err(Error::Input(cause)) => Err(cause),
            Err(error) => return Err(error),
        };
        Ok(submission)
    }

    /// As [`open`](Self::open), for one folder or file. Even the machine's error only keeps it from being run.
    pub fn at(path: &Path, defaults: &Commands) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        Self::open(&[Piece { path: path.into(), name, download: None }], defaults).unwrap_or_else(|error| {
            Self { folder: path.into(), recipe: Err(error.to_string()), links: Vec::new(), _unpacked: None }
        })
    }

    /// Archives are opened only while no program shows, so a bot's own packed data stays packed.
    fn search(&mut self, pieces: &[Piece], defaults: &Commands) -> Result<Recipe, Error> {
        let (mut unpacker, mut is_copy) = (Unpacker::new(MOST_MIB, MOST_FILES), false);
        if pieces.len() > 1 || !self.folder.is_dir() {
            is_copy = self.assemble(pieces).map(|()| true)?;
        }
        for _ in 0..=MOST_LAYERS + 1 {
            if let Some((folder, recipe)) = Recipe::find(&self.folder, defaults)? {
                (self.folder, self.links) = (folder, unpacker.links);
                return oversize(&self.folder).map_or(Ok(recipe), |cause| Err(Error::Input(cause)));
            }
            let files = recipe::files(&self.folder);
            let archives: Vec<_> =
                files.iter().filter(|file| archive::stem(&file.to_string_lossy()).is_some()).collect();
            if archives.is_empty() {
                return Err(no_program(&files));
            } else if !std::mem::replace(&mut is_copy, true) {
                self.assemble(pieces)?;
                continue;
            }
            for file in archives.into_iter().map(|file| self.folder.join(file)) {
                // Its folder takes its very name, which nothing else can have.
                let packed = Scratch::new()?;
                let moved = packed.home().join(file.file_name().unwrap_or_default());
                fs::rename(&file, &moved)
                    .map_err(|error| Error::Failed(format!("cannot unpack {}: {error}", shown(&file))))?;
                unpacker.unpack(&moved, &file)?;
            }
        }
        Err(Error::input(format!(
            "its archives lie more than {MOST_LAYERS} within one another; hand in one zip"
        )))
    }

    /// Moves into a temporary folder that holds `pieces` under their own names.
    fn assemble(&mut self, pieces: &[Piece]) -> Result<(), Error> {
        let copy = Scratch::new()?;
        for piece in pieces {
            if let Some(cause) = oversize(&piece.path) {
                return Err(Error::input(format!("{}: {cause}", quote(&piece.name))));
            }
            copy.add(&piece.path, &piece.name)?;
        }
        (self.folder, self._unpacked) = (copy.home(), Some(Arc::new(copy)));
        Ok(())
    }

    /// Adds all that decides how it plays to `hash`: its files' names and contents, and commands that are not in them.
    pub fn hash(&self, hash: &mut Xxh3) {
        let folder = &self.folder;
        if let Some(recipe) = self.recipe.as_ref().ok().filter(|recipe| !recipe.is_stated) {
            hash.update(
                serde_json::json!([recipe.build, recipe.run, recipe.protocol]).to_string().as_bytes(),
            );
        }
        if oversize(folder).is_some() {
            return;
        }
        for entry in contents(folder).flatten() {
            hash.update(
                entry.path().strip_prefix(folder).unwrap_or(entry.path()).as_os_str().as_encoded_bytes(),
            );
            hash.update(&[0]);
            match fs::read_link(entry.path()) {
                Ok(target) => hash.update(target.as_os_str().as_encoded_bytes()),
                Err(_) => hash_file(entry.path(), hash),
            }
            // Making a program executable mends a submission too.
            #[cfg(unix)]
            hash.update(&[u8::from(
                entry.metadata().is_ok_and(|data| std::os::unix::fs::MetadataExt::mode(&data) & 0o100 != 0),
            )]);
        }
    }

    /// Copies and builds it. An error of input is the submission's fault.
    pub fn build(
        &self,
        sandbox: &Sandbox,
        (conditions, signal): (&Conditions, &Signal),
    ) -> Result<Program, Error> {
        let recipe = self.recipe.as_ref().map_err(Error::input)?;
        oversize(&self.folder).map_or(Ok(()), |cause| Err(Error::Input(cause)))?;
        let copy = Arc::new(Scratch::copy_of(&self.folder)?);
        let mended = |words| {
            mend(words, &copy.home()).map_err(|error| match error.kind() {
                std::io::ErrorKind::PermissionDenied => {
                    Error::input("its build left a file that cannot be read")
                }
                _ => Error::Failed(format!("cannot prepare a submission: {error}")),
            })
        };
        if let Some(words) = &recipe.build {
            let (memory, start) = (conditions.memory.max(BUILD_MEMORY_MIB), Instant::now());
            let process = sandbox.start(&mended(words)?, &copy, (memory, 2 * MOST_MIB), None)?;
            let mut link = Link::to_process(process, |_| false)?;
            let mut check = || {
                let late = start.elapsed() > BUILD_TIME || signal.is_stopped();
                late.then(|| format!("it did not end within {} s", BUILD_TIME.as_secs()))
                    .or_else(|| oversize(&copy.home()))
            };
            link.run_out(&mut check)
                .map_err(|cause| Error::input(format!("its build failed: {cause}\n{}", link.output())))?;
            drop(link);
            oversize(&copy.home()).map_or(Ok(()), |cause| Err(Error::Input(cause)))?;
        }
        let words = mended(&recipe.run)?;
        Ok(Program {
            protocol: recipe.protocol,
            words,
            folder: copy.home(),
            confined: Some((sandbox.clone(), copy)),
        })
    }
}
