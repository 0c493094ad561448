//! The temporary copies in which submissions are built and play. None outlives the process, however that ends.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use plyworks::Error;
use plyworks_files::shown;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::process;

/// Removes the folder `$1` once its input ends: when we say so, or when we are killed. A program may have locked
/// parts of it, and may write for a moment longer.
const SWEEP: &str = r#"trap '' HUP INT TERM; read line
    for try in 1 2 3 4 5; do chmod -R u+rwx "$1"; rm -rf "$1" && exit; sleep 1; done"#;
/// What an entry takes on the disk, however small it is.
const BLOCK: u64 = 4096;

/// A shell that will remove `folder`.
fn sweeper(folder: &Path) -> Option<Child> {
    let mut shell = Command::new("/bin/sh");
    shell
        .args(["-c", SWEEP, "sh"])
        .arg(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    cfg!(unix).then(|| process::spawn(process::apart(&mut shell)).ok()).flatten()
}

/// The folder that holds all of this process's copies, for as long as there are any.
struct Root(TempDir, Option<Child>);

impl Root {
    fn get() -> io::Result<Arc<Self>> {
        static ROOT: Mutex<Weak<Root>> = Mutex::new(Weak::new());
        let mut slot = ROOT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(root) = slot.upgrade() {
            return Ok(root);
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("plyworks-").tempdir()?;
        let sweeper = sweeper(folder.path());
        let root = Arc::new(Self(folder, sweeper));
        *slot = Arc::downgrade(&root);
        Ok(root)
    }
}

impl Drop for Root {
    fn drop(&mut self) {
        self.1.iter_mut().for_each(process::dismiss);
    }
}

/// A folder for a program, and one for its temporary files.
pub(crate) struct Scratch {
    folder: TempDir,
    _root: Arc<Root>,
}

/// All that is in `folder`, in a fixed order, without following links, and without what tools leave behind.
pub(super) fn contents(folder: &Path) -> impl Iterator<Item = walkdir::Result<walkdir::DirEntry>> {
    let litter = |entry: &walkdir::DirEntry| {
        [".git", "__pycache__", ".DS_Store"].iter().any(|&name| entry.file_name() == name)
    };
    WalkDir::new(folder)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(move |entry| !litter(entry))
}

/// Gives the owner of `file` these `rights` too, and takes any special ones away.
pub(super) fn permit(file: &Path, rights: u32) -> io::Result<()> {
    let mut permissions = file.metadata()?.permissions();
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        permissions.set_mode(permissions.mode() & 0o777 | rights);
    }
    #[cfg(not(unix))]
    permissions.set_readonly(rights & 0o200 == 0);
    fs::set_permissions(file, permissions)
}

impl Scratch {
    pub fn new() -> Result<Self, Error> {
        let make = || -> io::Result<Self> {
            let root = Root::get()?;
            let scratch = Self { folder: TempDir::with_prefix_in("copy-", root.0.path())?, _root: root };
            [scratch.home(), scratch.temporary()].iter().try_for_each(fs::create_dir).map(|()| scratch)
        };
        make().map_err(|error| Error::Failed(format!("cannot make a temporary folder: {error}")))
    }

    /// A copy of `folder`, all of which can be written. Links stay links, and pipes and devices are left out.
    pub fn copy_of(folder: &Path) -> Result<Self, Error> {
        let copy = Self::new()?;
        copy.add(folder, "").map(|()| copy)
    }

    /// Adds a copy of the file or folder `path` under the new `name`, or with none, of what the folder holds.
    pub fn add(&self, path: &Path, name: &str) -> Result<(), Error> {
        let (path, top) = (path.canonicalize().unwrap_or(path.into()), self.home().join(name));
        let itself = WalkDir::new(&path).into_iter().take(usize::from(!name.is_empty()));
        for entry in itself.chain(contents(&path)) {
            let entry = entry.map_err(|_| Error::input("a part of its folder cannot be read"))?;
            let target: PathBuf =
                top.components().chain(entry.path().components().skip(path.components().count())).collect();
            let copied = match entry.file_type() {
                kind if kind.is_dir() => fs::create_dir(target),
                kind if kind.is_file() => {
                    fs::copy(entry.path(), &target).and_then(|_| permit(&target, 0o600))
                }
                #[cfg(unix)]
                kind if kind.is_symlink() => {
                    fs::read_link(entry.path()).and_then(|link| std::os::unix::fs::symlink(link, target))
                }
                _ => Ok(()),
            };
            copied.map_err(|error| {
                let cause = format!("{} cannot be copied: {error}", shown(entry.file_name().as_ref()));
                // Any other error is the machine's, and must cost no student a game.
                match error.kind() {
                    io::ErrorKind::PermissionDenied | io::ErrorKind::InvalidFilename => Error::Input(cause),
                    _ => Error::Failed(format!("in the temporary folder, {cause}")),
                }
            })?;
        }
        process::await_spawns();
        Ok(())
    }

    pub fn home(&self) -> PathBuf {
        self.folder.path().join("bot")
    }

    pub fn temporary(&self) -> PathBuf {
        self.folder.path().join("tmp")
    }

    /// Makes every file a program, for a sandbox in which `chmod` does nothing.
    #[cfg(target_os = "linux")]
    pub fn allow_running(&self) -> io::Result<()> {
        let mut files = contents(&self.home())
            .collect::<Vec<_>>()
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        files.try_for_each(|file| permit(file.path(), 0o700))
    }

    /// The room that it takes, counted until it is over `most`. What cannot be measured is taken to be too large.
    pub fn bytes(&self, most: u64) -> u64 {
        let mut total = 0_u64;
        for entry in WalkDir::new(self.folder.path()) {
            total = total.saturating_add(match entry.and_then(|entry| entry.metadata()) {
                Ok(found) => found.len().max(BLOCK),
                Err(error)
                    if error.io_error().is_some_and(|error| error.kind() == io::ErrorKind::NotFound) =>
                {
                    0
                }
                Err(_) => u64::MAX,
            });
            if total > most {
                break;
            }
        }
        total
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if fs::remove_dir_all(self.folder.path()).is_err() {
            sweeper(self.folder.path()).iter_mut().for_each(process::dismiss);
        }
    }
}
