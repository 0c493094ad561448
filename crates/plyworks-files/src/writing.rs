//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use plyworks_core::Error;

use crate::{folder_of, shown};

/// Gives `write` a draft beside `path`, which takes the place of the old file only if all went well.
pub fn replace_file(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let old = path.metadata().ok();
    // A device or a pipe must be written into, not replaced; and a link, followed.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return write(&mut File::create(path)?);
    }
    let path = path.canonicalize().unwrap_or(path.into());
    let mut draft = tempfile::Builder::new().make_in(folder_of(&path), |draft| File::create_new(draft))?;
    // A private file stays private, where the file system has such a thing.
    let _ = old.map(|old| draft.as_file().set_permissions(old.permissions()));
    write(draft.as_file_mut())?;
    Ok(draft.persist(&path).map(drop)?)
}

/// Writes a file whole or not at all.
pub fn write_file(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Error> {
    crate::outputs::spare_database(path)?;
    replace_file(path, |file| file.write_all(content.as_ref())).map_err(|error| write_error(path, &error))
}

/// Makes a folder and those above it, unless they are there.
pub fn create_folder(path: &Path) -> Result<(), Error> {
    fs::create_dir_all(path).map_err(|error| write_error(path, &error))
}

fn write_error(path: &Path, error: &io::Error) -> Error {
    use io::ErrorKind::{AlreadyExists, IsADirectory, NotADirectory, NotFound, PermissionDenied};
    let message = format!("cannot write {}: {error}", shown(path));
    match error.kind() {
        NotFound | PermissionDenied | IsADirectory | NotADirectory | AlreadyExists => Error::Input(message),
        _ => Error::Failed(message),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write_file(&path, "old").unwrap();
        let half = |file: &mut File| file.write_all(b"ne").and(Err(io::ErrorKind::StorageFull.into()));
        assert!(replace_file(&path, half).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    #[cfg(unix)]
    fn a_link_stays_a_link_and_a_private_file_private() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [path, link] = ["file", "link"].map(|name| folder.path().join(name));
        write_file(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(&path, &link).unwrap();
        write_file(&link, "new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
