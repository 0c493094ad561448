//! The SQLite file of a tournament. A game is kept under a hash of all that decides it, so a changed player or
//! setting calls for new games and leaves the old ones in place.

use std::path::Path;
use std::time::Duration;

use plyworks::Error;
use plyworks_files::shown;
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, params};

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

pub(crate) type Key = [u8; 16];

pub(crate) struct Store {
    connection: Connection,
    name: String,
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
        // The empty name is a private file that spills to disk only once it is large.
        let connection = Connection::open_with_flags(
            path.map_or(Default::default(), |path| Path::new(".").join(path)),
            flags,
        );
        let store =
            Self { connection: connection.map_err(|_| Error::input(format!("cannot open {name}")))?, name };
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

    /// Makes `header` and these games, each with its entrants by seat, the current tournament.
    pub fn schedule<'a>(
        &self,
        header: &str,
        fixtures: impl Iterator<Item = (Key, &'a Vec<usize>)>,
    ) -> Result<(), Error> {
        self.with(|connection| {
            let transaction =
                rusqlite::Transaction::new_unchecked(connection, rusqlite::TransactionBehavior::Immediate)?;
            connection.execute("REPLACE INTO settings VALUES ('tournament', ?)", [header])?;
            connection.execute("DELETE FROM fixtures", [])?;
            let mut insert = connection.prepare("INSERT INTO fixtures VALUES (?, ?, ?)")?;
            for (number, (key, seats)) in (0_i64..).zip(fixtures) {
                insert.execute(params![number, key, serde_json::json!(seats).to_string()])?;
            }
            transaction.commit()
        })
    }

    /// Keeps a finished game, unless its key has one already.
    pub fn save(&self, key: Key, record: &Record) -> Result<(), Error> {
        let outcomes: Vec<(u8, f32)> =
            record.outcomes.iter().flatten().map(|outcome| (outcome.rank, outcome.score)).collect();
        let offender = record.forfeit.as_ref().map(|forfeit| forfeit.offender.seat() as u8);
        let row = params![key, serde_json::json!(outcomes).to_string(), offender, record.native()];
        self.with(|connection| {
            connection
                .prepare_cached("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?)")?
                .execute(row)
                .map(drop)
        })
    }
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
    shards.iter().filter(|path| path.canonicalize().ok() != target.canonicalize().ok()).map(add).sum()
}
