//! Text files, whatever editor saved them.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use plyworks_core::Error;

/// The largest text file that is read.
const LARGEST_MIB: u64 = 64;

/// `text` with its control characters, and those that reverse the writing, spelled out.
pub fn printable(text: &str) -> String {
    let harmful = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if harmful(c) { c.escape_default().to_string() } else { c.into() }).collect()
}

/// A path for a message.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The folder that holds `file`.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The text of a file, as [`decode`] gives it.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take((LARGEST_MIB << 20) + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::input(format!("cannot read {}: {error}", shown(path))))?;
    if bytes.len() as u64 > LARGEST_MIB << 20 {
        return Err(Error::input(format!("{} is larger than the limit of {LARGEST_MIB} MiB", shown(path))));
    }
    Ok(decode(&bytes))
}

/// UTF-8, UTF-16 or else Windows-1252, as text with no byte order mark, plain spaces and lines that end in LF.
pub fn decode(bytes: &[u8]) -> String {
    let encoding: &'static Encoding = match bytes {
        [1..=255, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte order mark overrules the guess.
    let (text, ..) = encoding.decode(bytes);
    let text =
        text.trim_end_matches(['\x1a', '\0']).replace(['\u{feff}', '\u{200b}'], "").replace('\u{a0}', " ");
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// Writes a file whole or not at all.
pub fn write_file(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Error> {
    let write = || -> io::Result<()> {
        // A device or a pipe must be written into, not replaced; and a link, followed.
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return fs::write(path, &content);
        }
        let path = path.canonicalize().unwrap_or(path.into());
        let create = |draft: &Path| File::create_new(draft);
        let mut draft = tempfile::Builder::new().make_in(folder_of(&path), create)?;
        draft.as_file_mut().write_all(content.as_ref())?;
        Ok(draft.persist(&path).map(drop)?)
    };
    write().map_err(|error| write_error(path, &error))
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

/// `name` in at most `longest` letters. Specs of one agent differ at the end, so both ends are kept.
pub fn shortened(name: &str, longest: usize) -> String {
    let (letters, head): (Vec<char>, _) = (name.chars().collect(), longest / 3);
    match letters.len().checked_sub(longest) {
        None | Some(0) => name.into(),
        Some(surplus) => letters[..head].iter().chain(&['…']).chain(&letters[head + 1 + surplus..]).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let utf_16 =
            |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        for bytes in [
            "Zoë a\nb\n".into(),
            "\u{feff}Zoë\u{a0}a\r\nb\r\n\x1a".into(),
            b"Zo\xeb a\rb\r".to_vec(),
            utf_16("\u{feff}Zoë a\r\nb\r\n", u16::to_le_bytes),
            utf_16("\u{feff}Zoë a\nb\n", u16::to_be_bytes),
            utf_16("Zoë a\nb\n", u16::to_le_bytes),
        ] {
            assert_eq!(decode(&bytes), "Zoë a\nb\n", "{bytes:?}");
        }
    }

    #[test]
    fn text_cannot_drive_a_terminal() {
        assert_eq!(printable("Zoë's \x1b[2J\n\u{202e}"), r"Zoë's \u{1b}[2J\n\u{202e}");
    }
}
