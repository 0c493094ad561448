//! A student's folder: its manifest, and its copy in which it is built. The folder itself is never changed.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use plyworks::{Error, LiveGame, Signal};
use plyworks_files::{Section, read_text};
use plyworks_workbench::points;
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

use super::link::Link;
use super::scratch::{Scratch, contents};
use super::{Program, Sandbox, split};
use crate::{Conditions, Protocol};

const MANIFEST: &str = "bot.toml";
const FORMAT: u64 = 1;
const LARGEST_MANIFEST: u64 = 1 << 16;
/// A folder may hold this much, before and after its build.
const MOST_MIB: u64 = 512;
const MOST_FILES: usize = 20_000;
const BUILD_TIME: Duration = Duration::from_secs(120);
/// A build may use this much, or what a game allows if that is more.
const BUILD_MEMORY_MIB: u64 = 2048;

pub(crate) struct Submission {
    pub name: Option<String>,
    folder: PathBuf,
    build: Option<Vec<String>>,
    pub run: Vec<String>,
    protocol: Protocol,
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

impl Submission {
    /// Reads the manifest. Errors name no folder, since they are published with the games.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let manifest = entries.find(|entry| entry.file_name().eq_ignore_ascii_case(MANIFEST));
        let manifest = manifest.ok_or_else(|| Error::input(format!("its folder has no {MANIFEST}")))?;
        // A link could show the author a line of any file, in an error.
        if !manifest.metadata().is_ok_and(|data| data.is_file() && data.len() <= LARGEST_MANIFEST) {
            return Err(Error::input(format!(
                "{MANIFEST} must be a plain file of at most {LARGEST_MANIFEST} bytes"
            )));
        }
        let text =
            read_text(&manifest.path()).map_err(|_| Error::input(format!("{MANIFEST} cannot be read")))?;
        let file = Section::parse(MANIFEST, &text)?;
        file.check_format(FORMAT)?;
        file.allow("key", &["format", "name", "build", "run", "protocol"])?;
        Ok(Self {
            name: file.text("name")?.filter(|name| !name.is_empty()),
            folder: folder.into(),
            build: file
                .get("build", |command| (!command.is_empty()).then(|| split(command)).transpose())?
                .flatten(),
            run: file.require("run", split)?,
            protocol: file.get("protocol", str::parse)?.unwrap_or(Protocol::Ugi),
        })
    }

    /// Adds the names and contents of all that is in `folder` to `hash`.
    pub fn hash(folder: &Path, hash: &mut Xxh3) {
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
        self,
        game: &LiveGame,
        sandbox: &Sandbox,
        (conditions, signal): (&Conditions, &Signal),
    ) -> Result<Program, Error> {
        if self.protocol == Protocol::Gomocup {
            points::board(game.spec())?;
        }
        oversize(&self.folder).map_or(Ok(()), |cause| Err(Error::Input(cause)))?;
        let copy = Arc::new(Scratch::copy_of(&self.folder)?);
        if let Some(words) = &self.build {
            let (memory, start) = (conditions.memory.max(BUILD_MEMORY_MIB), Instant::now());
            let process = sandbox.start(words, &copy, memory, 2 * MOST_MIB)?;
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
        Ok(Program {
            protocol: self.protocol,
            words: self.run,
            folder: copy.home(),
            confined: Some((sandbox.clone(), copy)),
        })
    }
}
