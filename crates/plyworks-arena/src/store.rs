//! The SQLite file of a tournament. A game is kept under a hash of all that decides it, so a changed player or
//! setting calls for new games and leaves the old ones in place.

use std::path::{Path, PathBuf};
use std::time::Duration;

use plyworks::Error;
use plyworks_files::{Lock, shown};
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, params};
use tempfile::TempPath;

use crate::Record;

/// "PLYW".
const APPLICATION: i32 = 0x504C_5957;
const FORMAT: i32 = 1;
const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS games (key BLOB PRIMARY KEY, outcomes TEXT NOT NULL, offender INTEGER, record TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS fixtures (number INTEGER PRIMARY KEY, key BLOB NOT NULL, seats TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS nights (number INTEGER PRIMARY KEY, label TEXT UNIQUE NOT NULL, places TEXT NOT NULL);";
const BUSY_TIME: Duration = Duration::from_secs(30);
/// A store without a file moves to a temporary one once its records are this large.
const MEMORY_BYTES: usize = 16 << 20;

pub(crate) type Key = [u8; 16];

pub(crate) struct Store {
    connection: Connection,
    pub name: String,
    /// The full path of its file.
    path: Option<PathBuf>,
    /// For a store that has none and is still in memory, the bytes of records that it may yet take.
    room: Option<usize>,
    /// The temporary file that it has moved to, where an open file cannot be removed.
    _moved: Option<TempPath>,
}

impl Store {
    /// Opens or creates the file, or without one, a store that lasts as long as the value.
    pub fn create(path: Option<&Path>) -> Result<Self, Error> {
        let store = Self::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
        let fresh = !store.is_ours()?;
        store.with(|connection| {
            if fresh {
                connection.execute_batch(&format!(
                    "BEGIN IMMEDIATE; {SCHEMA} PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {FORMAT}; COMMIT"
                ))?;
            }
            // A rollback journal, unlike a write-ahead log, works on the network drives of clusters.
            connection.execute_batch("PRAGMA journal_mode = TRUNCATE")
        })?;
        Ok(store)
    }

    /// Opens a file that is there already.
    pub fn open(path: &Path) -> Result<Self, Error> {
        // Read-only, it could not roll back the write of a run that was killed.
        let store = Self::connect(Some(path), OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        if store.is_ours()? {
            Ok(store)
        } else {
            Err(Error::input(format!("{} holds no tournament", store.name)))
        }
    }

    fn connect(path: Option<&Path>, flags: OpenFlags) -> Result<Self, Error> {
        let name = path.map_or("the temporary store of games".into(), shown);
        let connection = Connection::open_with_flags(
            path.map_or(":memory:".into(), |path| Path::new(".").join(path)),
            flags,
        );
        let connection = connection.map_err(|_| Error::input(format!("cannot open {name}")))?;
        let (room, path) =
            (path.is_none().then_some(MEMORY_BYTES), path.and_then(|path| path.canonicalize().ok()));
        let store = Self { connection, name, path, room, _moved: None };
        store.with(|connection| connection.busy_timeout(BUSY_TIME))?;
        Ok(store)
    }

    /// True for a store, false for an empty file, and an error for anything else.
    fn is_ours(&self) -> Result<bool, Error> {
        let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version";
        match self
            .with(|connection| connection.query_row(query, [], |row| <(i32, i32, i64)>::try_from(row)))?
        {
            (APPLICATION, ..=FORMAT, _) => Ok(true),
            (APPLICATION, format, _) => {
                Err(Error::input(format!("{} has format {format}, which needs a newer Plyworks", self.name)))
            }
            (0, 0, 0) => Ok(false),
            _ => Err(Error::input(format!("{} is another program's database", self.name))),
        }
    }

    /// The path of the file, for its lock to lie beside: the one that its last run used, if that is a hard link to it.
    fn home(&self) -> Result<Option<PathBuf>, Error> {
        let Some(path) = &self.path else { return Ok(None) };
        let last = self.setting("path")?.map(PathBuf::from);
        Ok(last.filter(|last| same_file::is_same_file(last, path).unwrap_or(false)).or(Some(path.clone())))
    }

    /// Keeps other runs from the file for as long as the value lasts. Readers are not held up. The lock is a file
    /// of its own because one on the database would, on some systems, also shut out SQLite.
    pub fn lock(&self) -> Result<Option<Lock>, Error> {
        self.home()?.map(|home| Lock::take(&beside(&home, "-lock"), &self.name)).transpose()
    }

    pub fn with<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Error> {
        work(&self.connection).map_err(|error| match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => {
                Error::input(format!("{} is not a database of games", self.name))
            }
            _ => Error::Failed(format!("cannot use {}: {error}", self.name)),
        })
    }

    pub fn setting(&self, name: &str) -> Result<Option<String>, Error> {
        self.with(|connection| {
            connection
                .query_row("SELECT value FROM settings WHERE name = ?", [name], |row| row.get(0))
                .optional()
        })
    }

    pub fn set(&self, name: &str, value: &str) -> Result<(), Error> {
        self.with(|connection| {
            connection.execute("REPLACE INTO settings VALUES (?, ?)", [name, value]).map(drop)
        })
    }

    /// The keys of the games of the stored schedule that have been played.
    pub fn played(&self) -> Result<Vec<Key>, Error> {
        let query = "SELECT key FROM fixtures JOIN games USING (key)";
        self.with(|connection| connection.prepare(query)?.query_map([], |row| row.get(0))?.collect())
    }

    /// Makes `header`, `seed` and these games, each with its entrants by seat, the current tournament.
    pub fn schedule<'a>(
        &self,
        (header, seed): (&str, u64),
        fixtures: impl Iterator<Item = (Key, &'a Vec<usize>)>,
    ) -> Result<(), Error> {
        let home = self.home()?.unwrap_or_default();
        self.with(|connection| {
            let transaction =
                rusqlite::Transaction::new_unchecked(connection, rusqlite::TransactionBehavior::Immediate)?;
            connection.execute(
                "REPLACE INTO settings VALUES ('tournament', ?), ('seed', ?), ('path', ?)",
                [header, &seed.to_string(), &home.to_string_lossy()],
            )?;
            connection.execute("DELETE FROM fixtures", [])?;
            let mut insert = connection.prepare("INSERT INTO fixtures VALUES (?, ?, ?)")?;
            for (number, (key, seats)) in (0_i64..).zip(fixtures) {
                insert.execute(params![number, key, serde_json::json!(seats).to_string()])?;
            }
            // From here on this connection reads its own copy, so its results stay true once the next run has begun.
            if self.path.is_some() {
                connection.execute_batch(
                    "CREATE TEMP TABLE fixtures (number INTEGER PRIMARY KEY, key BLOB, seats TEXT);
                     INSERT INTO temp.fixtures SELECT * FROM main.fixtures",
                )?;
            }
            transaction.commit()
        })
    }

    /// Moves the store out of memory, unless the disk has no room for it. SQLite's own temporary databases will not
    /// do: on a full disk, they lose all that they held.
    fn move_to_disk(&mut self) -> Option<()> {
        let file = tempfile::NamedTempFile::with_prefix("plyworks-").ok()?.into_temp_path();
        self.connection.execute("VACUUM INTO ?", [file.to_str()?]).ok()?;
        let connection = Connection::open(&file).ok()?;
        connection
            .execute_batch(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF",
            )
            .ok()?;
        // With its name gone, not even a kill leaves it behind.
        (self.connection, self._moved) = (connection, (!cfg!(unix)).then_some(file));
        Some(())
    }

    /// Keeps a finished game as `text`, unless its key has one already.
    pub fn save(&mut self, key: Key, record: &Record, text: &str) -> Result<(), Error> {
        if let Some(room) = self.room {
            self.room = room
                .checked_sub(text.len())
                .or_else(|| self.move_to_disk().map_or(Some(MEMORY_BYTES), |()| None));
        }
        let outcomes: Vec<(u8, f32)> =
            record.outcomes.iter().flatten().map(|outcome| (outcome.rank, outcome.score)).collect();
        let offender = record.forfeit.as_ref().map(|forfeit| forfeit.offender.seat() as u8);
        let row = params![key, serde_json::json!(outcomes).to_string(), offender, text];
        self.with(|connection| {
            connection
                .prepare_cached("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?)")?
                .execute(row)
                .map(drop)
        })
    }
}

impl Drop for Store {
    /// Removes the empty journal, unless another run is writing.
    fn drop(&mut self) {
        let _ = self.connection.busy_timeout(Duration::ZERO);
        let _ = self.connection.execute_batch("PRAGMA journal_mode = DELETE");
    }
}

fn beside(database: &Path, ending: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// The file `database`, and those that lie beside it during a run.
pub fn database_files(database: &Path) -> [PathBuf; 3] {
    ["", "-journal", "-lock"].map(|ending| beside(database, ending))
}

/// Adds the games of the files `shards` to the file `target`, which is made if need be, and tells how many were new.
/// All must be of one tournament.
pub fn merge(target: &Path, shards: &[&Path]) -> Result<usize, Error> {
    let schedule = |store: &Store| {
        let query = "SELECT group_concat(hex(key), '' ORDER BY number) FROM fixtures";
        store.with(|connection| connection.query_row(query, [], |row| row.get::<_, Option<String>>(0)))
    };
    let mut expected = None;
    for path in shards.iter().copied().chain(Some(target).filter(|target| target.exists())) {
        let found = schedule(&Store::open(path)?)?;
        if *expected.get_or_insert(found.clone()) != found {
            let cause = "its players, settings or seed differ";
            return Err(Error::input(format!(
                "{} is not of the same tournament as {}: {cause}",
                shown(path),
                shown(shards[0])
            )));
        }
    }
    let store = Store::create(Some(target))?;
    let _lock = store.lock()?;
    let add = |path: &&Path| {
        store.with(|connection| {
            connection.execute("ATTACH ? AS shard", [Path::new(".").join(path).to_string_lossy()])?;
            let transaction = connection.unchecked_transaction()?;
            connection.execute_batch("INSERT OR IGNORE INTO settings SELECT * FROM shard.settings; INSERT OR IGNORE INTO fixtures SELECT * FROM shard.fixtures")?;
            let added = connection.execute("INSERT OR IGNORE INTO games SELECT * FROM shard.games", [])?;
            transaction.commit()?;
            connection.execute("DETACH shard", []).map(|_| added)
        })
    };
    shards.iter().filter(|path| !same_file::is_same_file(path, target).unwrap_or(false)).map(add).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_temporary_store_moves_to_disk_and_a_full_disk_loses_none_of_it() {
        let (mut store, text) = (Store::create(None).unwrap(), "x".repeat(MEMORY_BYTES / 4));
        let count = |store: &Store, query| {
            store.with(|connection| connection.query_row(query, [], |row| row.get::<_, u32>(0)))
        };
        (0..6).for_each(|game| store.save([game; 16], &Record::default(), &text).unwrap());
        assert!(store.room.is_none() && store.connection.path().is_some_and(|path| !path.is_empty()));
        assert!(!cfg!(unix) || !Path::new(store.connection.path().unwrap()).exists());
        count(&store, "PRAGMA max_page_count = 1").unwrap();
        assert!(store.save([6; 16], &Record::default(), &text).unwrap_err().to_string().contains("full"));
        assert_eq!(count(&store, "SELECT count(*) FROM games"), Ok(6));
    }
}
