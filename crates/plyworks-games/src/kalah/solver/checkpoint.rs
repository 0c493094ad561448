//! A long solve's progress on disk: the table entries that took the most work.
//!
//! Entries are true of their positions whatever was being solved, so a checkpoint serves any position of the
//! same board and capture rule, and a table of any size. The data of the sealed file is a list of 11-byte
//! records: the key (little-endian), the stones secured by the mover and by the opponent, and the binary
//! logarithm of the nodes that they took.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use plyworks_core::Error;
use plyworks_search::{read_sealed, write_sealed};

use super::table::{KEY_BITS, Key, MOST_STONES, Secured, Table};
use crate::kalah::sowing::Capture;

const RECORD: usize = 11;
/// At most this many entries are kept (46 MB). The cheaper ones that are dropped are soon proven again.
const MOST_RECORDS: u64 = 1 << 22;
const PERIOD: Duration = Duration::from_secs(60);

pub(super) struct Checkpoint {
    path: PathBuf,
    label: String,
    saved: Instant,
    /// Whether it held any entries when it was opened.
    pub is_resumed: bool,
}

impl Checkpoint {
    /// Loads `path` into `table` if it exists, and makes sure that it can be written. A file that is not a
    /// checkpoint of this game is an error, and is left as it is.
    pub fn open(path: PathBuf, pits: usize, capture: Capture, table: &mut Table) -> Result<Self, Error> {
        let label = format!("checkpoint 1 of kalah:pits={pits},capture={}", capture.name());
        let mut data = Vec::new();
        let found = read_sealed(&path, &label, |length| {
            data.resize(length, 0);
            &mut data
        });
        let mut checkpoint = Self { path, label, saved: Instant::now(), is_resumed: !data.is_empty() };
        match found {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                checkpoint.save(table).map_err(Error::Input)?
            }
            Err(error) => {
                return Err(Error::input(format!("cannot resume from {:?}: {error}", checkpoint.path)));
            }
            Ok(()) => {}
        }
        table.grow(4 * (data.len() / RECORD) as u64);
        for &[key @ .., own, other, work] in data.as_chunks::<RECORD>().0 {
            let count = |byte: u8| (u32::from(byte) & MOST_STONES) as i32;
            let key = Key(u64::from_le_bytes(key) % (1 << KEY_BITS));
            table.store(key, Secured { own: count(own), other: count(other) }, 1 << (work % 64));
        }
        Ok(checkpoint)
    }

    pub fn is_due(&self) -> bool {
        self.saved.elapsed() >= PERIOD
    }

    /// The error is a sentence for the user.
    pub fn save(&mut self, table: &Table) -> Result<(), String> {
        let mut counts = [0; 64];
        table.entries().for_each(|(_, _, nodes)| counts[nodes.ilog2() as usize] += 1);
        let least = (0..64).find(|&work| counts[work..].iter().sum::<u64>() <= MOST_RECORDS).unwrap_or(0);
        let mut data = Vec::new();
        for (key, secured, nodes) in table.entries().filter(|&(_, _, nodes)| nodes >> least > 0) {
            data.extend(key.0.to_le_bytes());
            data.extend([secured.own as u8, secured.other as u8, nodes.ilog2() as u8]);
        }
        self.saved = Instant::now();
        write_sealed(&self.path, &self.label, &data)
            .map_err(|error| format!("cannot write the checkpoint {:?}: {error}", self.path))
    }
}
