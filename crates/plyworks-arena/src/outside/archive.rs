//! Archives that others have made, unpacked within limits and never outside their folder.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Component, Path};

use plyworks::Error;
use plyworks_core::quote;

use super::scratch::permit;

const READABLE: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];
const UNREADABLE: [&str; 4] = [".7z", ".rar", ".tar.xz", ".tar.bz2"];
/// What systems and tools leave beside a student's work.
const LITTER: [&str; 10] = [
    "__MACOSX",
    "__pycache__",
    ".DS_Store",
    ".git",
    ".idea",
    ".vscode",
    ".venv",
    "venv",
    "Thumbs.db",
    "desktop.ini",
];

pub(crate) fn is_litter(name: &str) -> bool {
    LITTER.contains(&name) || name.starts_with("._")
}

fn ends_with(name: &str, ending: &str) -> bool {
    name.to_ascii_lowercase().ends_with(ending)
}

/// `name` without its ending, if that is an archive's.
pub(crate) fn stem(name: &str) -> Option<&str> {
    let ending = READABLE.iter().chain(&UNREADABLE).find(|ending| ends_with(name, ending))?;
    Some(&name[..name.len() - ending.len()])
}

/// Macs write names in UTF-8 without saying so.
fn decoded(raw: &[u8]) -> String {
    String::from_utf8(raw.into()).unwrap_or_else(|_| plyworks_files::decode(raw))
}

/// The paths in a zip file, or none if it is no such thing.
pub(crate) fn listing(path: &Path) -> Vec<String> {
    let zip = File::open(path).ok().and_then(|file| zip::ZipArchive::new(BufReader::new(file)).ok());
    zip.map_or(Vec::new(), |mut zip| {
        (0..zip.len()).filter_map(|index| Some(decoded(zip.by_index_raw(index).ok()?.name_raw()))).collect()
    })
}

/// Unpacks archives that together may hold so many MiB and files.
pub(crate) struct Unpacker {
    limits: (u64, usize),
    used: (u64, usize),
    /// The links that were left out.
    pub links: Vec<String>,
}

impl Unpacker {
    pub fn new(mib: u64, files: usize) -> Self {
        Self { limits: (mib, files), used: (0, 0), links: Vec::new() }
    }

    /// Unpacks the file `path` into `folder`, which must be new. An error of input is the archive's fault.
    pub fn unpack(&mut self, path: &Path, folder: &Path) -> Result<(), Error> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if UNREADABLE.iter().any(|ending| ends_with(&name, ending)) {
            return Err(Error::input(format!("{} is not a zip or tar file; hand in a zip", quote(&name))));
        }
        let mut unpack = || {
            fs::create_dir(folder)?;
            let file = BufReader::new(File::open(path)?);
            match () {
                _ if ends_with(&name, ".tar") => self.tar(file, folder),
                _ if ends_with(&name, "gz") => self.tar(flate2::read::MultiGzDecoder::new(file), folder),
                _ => self.zip(file, folder),
            }
        };
        unpack().map_err(|error| {
            let cause = format!(
                "{} cannot be unpacked: {}",
                quote(&name),
                plyworks_files::printable(&error.to_string())
            );
            match error.kind() {
                // These are the machine's faults, and must cost no student a place.
                ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::ReadOnlyFilesystem => {
                    Error::Failed(cause)
                }
                _ => Error::Input(cause),
            }
        })
    }

    fn zip(&mut self, file: BufReader<File>, folder: &Path) -> io::Result<()> {
        let damaged = |error| {
            io::Error::other(format!("it is damaged, locked or not a zip ({error}); zip the files again"))
        };
        let mut zip = zip::ZipArchive::new(file).map_err(damaged)?;
        for index in 0..zip.len() {
            let entry = zip.by_index(index).map_err(damaged)?;
            let name = decoded(entry.name_raw());
            self.place((&name, entry.size(), entry.is_symlink()), entry, folder)?;
        }
        Ok(())
    }

    fn tar(&mut self, stream: impl Read, folder: &Path) -> io::Result<()> {
        for entry in tar::Archive::new(stream.take((2 * self.limits.0) << 20)).entries()? {
            let entry = entry?;
            let (name, kind) = (decoded(&entry.path_bytes()), entry.header().entry_type());
            if !kind.is_dir() && !kind.is_pax_global_extensions() {
                self.place((&name, entry.size(), !kind.is_file()), entry, folder)?;
            }
        }
        Ok(())
    }

    /// Writes one entry. No link is ever made, so a path of plain names cannot lead out of `folder`.
    fn place(
        &mut self,
        (name, size, is_link): (&str, u64, bool),
        content: impl Read,
        folder: &Path,
    ) -> io::Result<()> {
        let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
        let is_plain =
            |part: &&str| Path::new(part).components().all(|part| matches!(part, Component::Normal(_)));
        if !parts.iter().all(is_plain) {
            return Err(io::Error::other(format!("the path {} leads out of its folder", quote(name))));
        } else if parts.is_empty() || parts.iter().any(|part| is_litter(part)) {
            return Ok(());
        }
        let (mib, files) = self.limits;
        self.used = (self.used.0.saturating_add(size), self.used.1 + 1);
        if self.used.0 > mib << 20 || self.used.1 > files {
            return Err(io::Error::other(format!("it holds more than {mib} MiB or {files} files")));
        }
        let path = folder.join(parts.join("/"));
        if is_link {
            self.links.push(name.into());
            return Ok(());
        } else if name.ends_with(['/', '\\']) {
            return fs::create_dir_all(path);
        }
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        if io::copy(&mut content.take(size + 1), &mut File::create(&path)?)? != size {
            return Err(io::Error::other(format!("{} is not of the size that it states", quote(name))));
        }
        // Zips from Windows keep no run bit, so every file gets one. The same files are then the same program.
        permit(&path, 0o700)
    }
}
