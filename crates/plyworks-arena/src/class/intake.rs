//! Sorts a download, or a folder of work, into what each student handed in.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use plyworks::Error;
use plyworks_files::{printable, shown};

use super::labels::{Label, System};
use super::{Person, Rejection};
use crate::outside::archive::{self, Unpacker};
use crate::outside::{Piece, Scratch};

/// A whole download may hold this much.
const MOST_MIB: u64 = 4096;
const MOST_FILES: usize = 500_000;
/// The files that can be a whole submission.
const PROGRAMS: [&str; 7] = ["py", "java", "jar", "cpp", "cc", "c", "rs"];

/// One student's files.
pub(super) struct HandIn {
    pub person: Person,
    /// The name of its newest entry.
    pub source: String,
    pub label: Option<Label>,
    pub pieces: Vec<Piece>,
}

#[derive(Default)]
pub(super) struct Intake {
    pub hand_ins: Vec<HandIn>,
    pub rejected: Vec<Rejection>,
    /// The teacher's files and folders that all this was read from.
    pub sources: Vec<PathBuf>,
}

struct Entry {
    path: PathBuf,
    name: String,
    is_folder: bool,
    label: Option<Label>,
}

fn entries(folder: &Path) -> Result<Vec<Entry>, Error> {
    let listed = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let listed = listed.map_err(|error| Error::input(format!("cannot read {}: {error}", shown(folder))))?;
    let entry = |found: fs::DirEntry| {
        let (path, name) = (found.path(), found.file_name().to_string_lossy().into_owned());
        let (is_folder, is_hidden) = (path.is_dir(), name.starts_with('.') || name.starts_with("__"));
        (!is_hidden && !archive::is_litter(&name)).then(|| Entry {
            label: Label::read(&name, is_folder),
            path,
            name,
            is_folder,
        })
    };
    let mut entries: Vec<Entry> = listed.into_iter().filter_map(entry).collect();
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    // Names such as ann_2026_12_1.zip and bo_2026_12_1.zip only look like Canvas's: one id has two students.
    let mut names = HashMap::<String, HashSet<String>>::new();
    for label in entries.iter().flat_map(|entry| &entry.label).filter(|label| label.system == System::Canvas)
    {
        names.entry(label.id.clone()).or_default().insert(label.name.clone());
    }
    for entry in &mut entries {
        entry.label.take_if(|label| names.get(&label.id).is_some_and(|names| names.len() > 1));
    }
    Ok(entries)
}

impl Entry {
    fn is_download(&self) -> bool {
        let is_labelled =
            |path: &String| path.split('/').take(2).any(|part| Label::read(part, false).is_some());
        let paths =
            if self.label.is_none() && !self.is_folder { archive::listing(&self.path) } else { Vec::new() };
        2 * paths.iter().filter(|path| is_labelled(path)).count() > paths.len()
    }

    /// Whether it is only a folder around the class's work.
    fn is_wrapper(&self, is_unpacked: bool) -> bool {
        let within = if self.is_folder && self.label.is_none() {
            entries(&self.path).unwrap_or_default()
        } else {
            Vec::new()
        };
        let is_work = |entry: &&Entry| entry.is_folder || archive::stem(&entry.name).is_some();
        within.iter().any(|entry| entry.label.is_some())
            || within.iter().filter(is_work).count() > 1
                && (is_unpacked || self.name.ends_with("-submissions"))
    }

    /// What a student is called whose work it is, where no system has labelled it.
    fn owner(&self) -> Option<&str> {
        let program =
            self.name.rsplit_once('.').filter(|(_, ending)| PROGRAMS.contains(&&*ending.to_lowercase()));
        if self.is_folder {
            Some(&self.name)
        } else {
            archive::stem(&self.name).or(program.map(|(stem, _)| stem))
        }
    }
}

impl Intake {
    /// Adds the work in the folder or archive `path`. It replaces what the same students have in earlier ones.
    pub fn add(&mut self, path: &Path) -> Result<(), Error> {
        if !path.is_file() {
            return self.sort(path, None);
        } else if archive::stem(&path.to_string_lossy()).is_none() {
            return Err(Error::input(format!("{} is neither a folder nor an archive", shown(path))));
        }
        let download = Arc::new(Scratch::new()?);
        let folder = download.home().join("download");
        let mut unpacker = Unpacker::new(MOST_MIB, MOST_FILES);
        unpacker.unpack(path, &folder)?;
        self.sources.push(path.into());
        let reason = "it is a link, which is left out; hand in the file itself";
        self.rejected.extend(unpacker.links.iter().map(|link| Rejection::of_file(link, reason)));
        self.sort(&folder, Some(download))
    }

    fn sort(&mut self, folder: &Path, download: Option<Arc<Scratch>>) -> Result<(), Error> {
        let mut entries = entries(folder)?;
        if let [only] = &entries[..]
            && only.is_wrapper(download.is_some())
        {
            return self.sort(&only.path, download);
        }
        let downloads: Vec<Entry> =
            entries.extract_if(.., |entry| download.is_none() && entry.is_download()).collect();
        downloads.iter().try_for_each(|entry| self.add(&entry.path))?;
        if download.is_none() {
            let is_work = |entry: &&Entry| entry.label.is_some() || entry.owner().is_some();
            self.sources.extend(entries.iter().filter(is_work).map(|entry| entry.path.clone()));
        }
        let piece = |entry: &Entry, name: &str| Piece {
            path: entry.path.canonicalize().unwrap_or(entry.path.clone()),
            name: name.into(),
            download: download.clone(),
        };
        let (labelled, plain): (Vec<Entry>, _) = entries.into_iter().partition(|entry| entry.label.is_some());
        for hand_in in by_label(&labelled, &piece).into_iter().chain(self.by_name(&plain, folder, &piece)) {
            let key = |hand_in: &HandIn| {
                (hand_in.person.id.clone(), hand_in.label.as_ref().map(|label| label.upload))
            };
            let (id, upload) = key(&hand_in);
            match self.hand_ins.iter_mut().find(|earlier| earlier.person.id == id) {
                Some(earlier) if key(earlier).1 > upload => {}
                Some(earlier) => *earlier = hand_in,
                None => self.hand_ins.push(hand_in),
            }
        }
        Ok(())
    }

    /// Each entry is one student's.
    fn by_name(
        &mut self,
        entries: &[Entry],
        folder: &Path,
        piece: &dyn Fn(&Entry, &str) -> Piece,
    ) -> Vec<HandIn> {
        let owners: Vec<&str> = entries.iter().filter_map(Entry::owner).collect();
        // GitHub Classroom clones into ASSIGNMENT-submissions/ASSIGNMENT-LOGIN.
        let assignment = folder
            .file_name()
            .and_then(|name| name.to_str()?.strip_suffix("submissions"))
            .filter(|name| name.ends_with('-'));
        let prefixes = owners
            .first()
            .into_iter()
            .flat_map(|first| first.rmatch_indices('-').map(|(end, _)| &first[..=end]));
        let shared = prefixes.into_iter().find(|prefix| owners.iter().all(|owner| owner.starts_with(prefix)));
        let mut hand_ins = Vec::<HandIn>::new();
        for entry in entries {
            let Some(owner) = entry.owner() else {
                let reason = "it is not a folder, an archive or a program; hand in a zip of the bot's files";
                self.rejected.push(Rejection::of_file(&entry.name, reason));
                continue;
            };
            let id = printable(assignment.and_then(|prefix| owner.strip_prefix(prefix)).unwrap_or(owner));
            if let Some(first) = hand_ins.iter().find(|first| first.person.id == id) {
                let reason = format!(
                    "{} has the same name and is used in its place; remove one of them",
                    first.source
                );
                self.rejected.push(Rejection::of_file(&entry.name, &reason));
                continue;
            }
            let also = [owner]
                .into_iter()
                .chain(shared.and_then(|prefix| owner.strip_prefix(prefix)))
                .map(String::from)
                .collect();
            let person = Person { name: id.clone(), id, also };
            hand_ins.push(HandIn {
                person,
                source: printable(&entry.name),
                label: None,
                pieces: vec![piece(entry, &entry.name)],
            });
        }
        hand_ins
    }
}

/// Of two uploads of one file, the later counts.
fn by_label(entries: &[Entry], piece: &dyn Fn(&Entry, &str) -> Piece) -> Vec<HandIn> {
    let mut students = BTreeMap::<&str, Vec<(&Label, &Entry)>>::new();
    for (label, entry) in entries.iter().filter_map(|entry| Some((entry.label.as_ref()?, entry))) {
        students.entry(&label.id).or_default().push((label, entry));
    }
    let hand_in = |mut uploads: Vec<(&Label, &Entry)>| {
        uploads.sort_by_key(|(label, entry)| (std::cmp::Reverse(label.upload), !entry.is_folder));
        let ((label, newest), mut taken) = (uploads[0], HashSet::new());
        let pieces = uploads.iter().filter_map(|&(label, entry)| {
            // Moodle's own folders differ only in what follows the student's name and id.
            let kind = entry.name.rsplit("_assignsubmission_").next().unwrap_or_default();
            let name =
                if label.file.trim_matches('.').is_empty() { format!("_{kind}") } else { label.file.clone() };
            taken.insert(archive::stem(&name).unwrap_or(&name).to_lowercase()).then(|| piece(entry, &name))
        });
        let person = Person { id: label.id.clone(), name: printable(&label.name), also: Vec::new() };
        HandIn {
            person,
            source: printable(&newest.name),
            label: Some(label.clone()),
            pieces: pieces.collect(),
        }
    };
    students.into_values().map(hand_in).collect()
}
