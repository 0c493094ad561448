//! One run at a time on a database or a folder.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use plyworks_core::Error;
use same_file::Handle;

use crate::shown;

/// The system's lock on an empty file, which is removed afterwards. The lock ends with its process, so a run that was
/// killed holds up nobody.
pub struct Lock {
    file: Handle,
    path: PathBuf,
}

impl Lock {
    /// Takes the lock `path`, which stands for what errors call `name`, or fails at once.
    pub fn take(path: &Path, name: &str) -> Result<Self, Error> {
        let failed = |error: std::io::Error| Error::Failed(format!("cannot lock {}: {error}", shown(path)));
        loop {
            let file = File::options()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(path)
                .map_err(failed)?;
            file.try_lock().map_err(|error| match error {
                TryLockError::WouldBlock => Error::input(format!(
                    "another run is using {name}; wait until it has ended, or choose another name"
                )),
                TryLockError::Error(error) => failed(error),
            })?;
            // Its last holder may have removed it between our opening and our locking.
            let file = Handle::from_file(file).map_err(failed)?;
            if Handle::from_path(path).is_ok_and(|present| present == file) {
                return Ok(Self { file, path: std::path::absolute(path).map_err(failed)? });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        // Closing it would not be enough while a process that we forked has it open.
        let _ = self.file.as_file().unlock();
    }
}
