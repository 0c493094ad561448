//! The guard on outputs: none may replace an input, a database or another output, however its path is spelled.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use plyworks_core::Error;

use crate::{folder_of, shown, write_file};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The one spelling of `path`, which need not be there yet. A link leads to its target even if that is not there.
fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| {
        let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
        let last = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last();
        let last = last.unwrap_or_default();
        match (folder_of(&last).canonicalize(), last.file_name()) {
            (Ok(folder), Some(name)) => folder.join(name),
            _ => last,
        }
    })
}

/// The length of `path`, if it is a plain file.
fn length(path: &Path) -> Option<u64> {
    path.metadata().ok().filter(|found| found.is_file()).map(|found| found.len())
}

fn refusal(output: &Path, cause: impl std::fmt::Display) -> Error {
    Error::input(format!("cannot write {}: {cause}", shown(output)))
}

/// Refuses to write over an SQLite file.
pub(crate) fn spare_database(path: &Path) -> Result<(), Error> {
    let mut start = [0; 16];
    let is_read =
        length(path).is_some() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    match is_read && start == *b"SQLite format 3\0" {
        true => Err(refusal(path, "it is a database; choose another name")),
        false => Ok(()),
    }
}

/// Refuses, before any work is done for them, `outputs` that could not be written or whose writing would lose
/// something. An input may be a file that is still to be made, or a folder, which stands for the files in it.
pub fn check_outputs(
    outputs: impl IntoIterator<Item = impl AsRef<Path>>,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), Error> {
    let inputs: Vec<_> =
        inputs.into_iter().map(|input| (resolved(input.as_ref()), length(input.as_ref()), input)).collect();
    let mut taken = HashSet::new();
    for output in outputs {
        let output = output.as_ref();
        let (place, bytes) = (resolved(output), length(output));
        if !folder_of(output).is_dir() {
            return Err(refusal(output, "its folder is not there"));
        } else if output.is_dir() {
            return Err(refusal(output, "it is a folder"));
        } else if bytes.is_none() && output.exists() {
            // A device or a pipe holds nothing to lose.
            continue;
        }
        spare_database(output)?;
        let replaced = inputs.iter().find(|(input, input_bytes, _)| match bytes {
            None => place == *input,
            Some(_) => {
                place.starts_with(input)
                    || bytes == *input_bytes && same_file::is_same_file(&place, input).unwrap_or(false)
            }
        });
        if let Some((.., input)) = replaced {
            let part = if input.as_ref().is_dir() { "a part of " } else { "" };
            let cause = format!(
                "it is {part}{}, which this command reads; choose another name",
                shown(input.as_ref())
            );
            return Err(refusal(output, cause));
        } else if !taken.insert(place) {
            return Err(refusal(output, "two outputs have this name"));
        }
    }
    Ok(())
}

/// The files that an agent's `spec` names, as words of a command or as values of options, from `folder`.
pub fn files_named(spec: &str, folder: &Path) -> Vec<PathBuf> {
    let command = spec.split_once(':').and_then(|(_, command)| shlex::split(command)).unwrap_or_default();
    let words = command.iter().map(String::as_str).chain(spec.split([',', '=']));
    words.map(|word| folder.join(word.trim())).filter(|path| path.is_file()).collect()
}

/// What a CSV file that holds `text` starts with. Excel reads UTF-8 only after a byte-order mark; ASCII needs none,
/// and is easier on scripts without it.
pub fn csv_mark(text: &str) -> &'static str {
    if text.is_ascii() { "" } else { "\u{feff}" }
}

/// As [`write_file`], for CSV.
pub fn write_csv(path: &Path, text: &str) -> Result<(), Error> {
    write_file(path, [csv_mark(text), text].concat())
}
