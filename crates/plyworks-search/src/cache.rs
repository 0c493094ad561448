//! Files of computed tables: written whole or not at all, and checked when read.
//!
//! A sealed file is the magic `PLYWORKS`, the format version (32 bits), the length of a label (32 bits), the
//! label, the length of the data (64 bits), its XXH3 hash (64 bits) and the data. Numbers are little-endian.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use plyworks_files::replace_file;
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: &[u8] = b"PLYWORKS";
const VERSION: u32 = 1;

fn preamble(label: &str) -> Vec<u8> {
    [MAGIC, &VERSION.to_le_bytes(), &(label.len() as u32).to_le_bytes(), label.as_bytes()].concat()
}

/// Writes `data` under `label`. A crash, a power cut or a full disk leaves the old file, if any, as it was.
pub fn write_sealed(path: &Path, label: &str, data: &[u8]) -> io::Result<()> {
    replace_file(path, |file| write_to(file, label, data).and_then(|()| file.sync_data()))
}

fn write_to(file: &mut File, label: &str, data: &[u8]) -> io::Result<()> {
    [&header(label, data), data].into_iter().try_for_each(|part| file.write_all(part))
}

fn header(label: &str, data: &[u8]) -> Vec<u8> {
    [&preamble(label)[..], &(data.len() as u64).to_le_bytes(), &xxh3_64(data).to_le_bytes()].concat()
}

/// The bytes of a sealed file.
pub(crate) fn seal(label: &str, data: &[u8]) -> Vec<u8> {
    [&header(label, data), data].concat()
}

/// Whether these bytes start as those of a sealed file with this `label`.
pub fn is_sealed_as(bytes: &[u8], label: &str) -> bool {
    bytes.starts_with(&preamble(label))
}

/// The data in the bytes of a sealed file.
pub fn unseal(bytes: &[u8], label: &str) -> io::Result<Vec<u8>> {
    let mut data = Vec::new();
    read_from(bytes, bytes.len() as u64, label, |length| {
        data.resize(length, 0);
        &mut data
    })?;
    Ok(data)
}

/// Reads the data of a sealed file into the buffer that `room` gives for its length.
pub fn read_sealed<'a>(path: &Path, label: &str, room: impl FnOnce(usize) -> &'a mut [u8]) -> io::Result<()> {
    let file = File::open(path)?;
    read_from(&file, file.metadata()?.len(), label, room)
}

fn read_from<'a>(
    mut file: impl Read,
    size: u64,
    label: &str,
    room: impl FnOnce(usize) -> &'a mut [u8],
) -> io::Result<()> {
    let invalid = |cause: &str| io::Error::new(io::ErrorKind::InvalidData, cause);
    let expected = preamble(label);
    let mut found = vec![0; expected.len()];
    if file.read_exact(&mut found).is_err() || found != expected {
        let later = found.starts_with(MAGIC) && found[MAGIC.len()] > VERSION as u8;
        return Err(invalid(&if later {
            "it needs a newer Plyworks".into()
        } else {
            format!("it is not a file of '{label}'")
        }));
    }
    let mut word = || {
        let mut bytes = [0; 8];
        file.read_exact(&mut bytes)
            .map(|()| u64::from_le_bytes(bytes))
            .map_err(|_| invalid("it is cut short"))
    };
    let (length, hash) = (word()?, word()?);
    if Some(length) != size.checked_sub(expected.len() as u64 + 16) {
        return Err(invalid("it is cut short or has grown"));
    }
    let data = room(length as usize);
    file.read_exact(data)?;
    if data.len() as u64 == length && xxh3_64(data) == hash { Ok(()) } else { Err(invalid("it is damaged")) }
}

/// The folder in which tables are kept between runs. Anything in it can be deleted at any time.
#[derive(Clone, Debug)]
pub struct Cache(PathBuf);

impl Cache {
    /// The folder named by `PLYWORKS_CACHE`, or else `plyworks` in the user's cache folder.
    pub fn of_user() -> Option<Self> {
        let chosen = std::env::var_os("PLYWORKS_CACHE").filter(|folder| !folder.is_empty());
        chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("plyworks"))).map(Self)
    }

    /// Fills `data` from the table called `name`. If this fails, `data` holds nothing of use.
    pub fn load(&self, name: &str, data: &mut [u8]) -> io::Result<()> {
        read_sealed(&self.0.join(name), name, |_| data)
    }

    /// Keeps `data` as the table called `name`. The error is a sentence for the user.
    pub fn save(&self, name: &str, data: &[u8]) -> Result<(), String> {
        // The engine's clock is running, so there is no wait for the disk: a table lost in a power cut is rebuilt.
        fs::create_dir_all(&self.0)
            .and_then(|()| replace_file(&self.0.join(name), |file| write_to(file, name, data)))
            .map_err(|error| format!("tables could not be kept in {:?}: {error}", self.0))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn every_kind_of_damage_is_noticed() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache(folder.path().join("new"));
        cache.save("table", b"stones").unwrap();
        let mut data = [0; 6];
        cache.load("table", &mut data).unwrap();
        assert_eq!(&data, b"stones");
        assert!(cache.load("table", &mut [0; 5]).is_err());

        let path = cache.0.join("table");
        let whole = fs::read(&path).unwrap();
        for index in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[index] ^= 1;
            for damaged in [&flipped, &whole[..index]] {
                fs::write(&path, damaged).unwrap();
                assert!(cache.load("table", &mut data).is_err(), "byte {index}");
            }
        }
        fs::write(cache.0.join("other"), whole).unwrap();
        assert!(cache.load("other", &mut data).is_err());
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn sealed_bytes_open_only_whole_and_under_their_label(
            (label, data, place) in (".{0,9}", any::<Vec<u8>>(), any::<prop::sample::Index>()),
            change in 1..=u8::MAX,
        ) {
            let mut bytes = seal(&label, &data);
            prop_assert_eq!(unseal(&bytes, &label)?, data);
            prop_assert!(unseal(&bytes, &(label.clone() + "x")).is_err());
            prop_assert!(unseal(&bytes[..place.index(bytes.len())], &label).is_err());
            *place.get_mut(&mut bytes) ^= change;
            prop_assert!(unseal(&bytes, &label).is_err());
        }
    }
}
