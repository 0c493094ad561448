//! Text files, whatever editor saved them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use plyworks_core::Error;

/// The largest text file that is read.
const LARGEST_MIB: u64 = 64;
/// The detector is slow, so it sees only this much from the first byte beyond ASCII.
const SAMPLE_BYTES: usize = 1 << 16;
/// A Western domain, as the detector's hint. Without one, a lone `Hélène` is taken for Czech.
const REGION: &[u8] = b"uk";
/// The votes on the encoding of many texts, and the texts that make one.
const VOTES: usize = 16;
const TEXTS_TO_A_VOTE: usize = 4;
/// What editors leave in a text, and what it stands for.
const TIDYING: [(&str, &str); 6] =
    [("\u{feff}", ""), ("\u{200b}", ""), ("\u{a0}", " "), ("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n")];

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
    read_bytes(path).map(|bytes| decode(&bytes))
}

/// The bytes of a file, within the same limit.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let name = shown(path);
    take_all(&name, File::open(path).map_err(|error| Error::input(format!("cannot read {name}: {error}")))?)
}

/// As [`read_text`], from any `source`, which errors call `name`.
pub fn read_all(name: &str, source: impl Read) -> Result<String, Error> {
    take_all(name, source).map(|bytes| decode(&bytes))
}

fn take_all(name: &str, source: impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    source
        .take((LARGEST_MIB << 20) + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Error::input(format!("cannot read {name}: {error}")))?;
    if bytes.len() as u64 > LARGEST_MIB << 20 {
        return Err(Error::input(format!("{name} is larger than the limit of {LARGEST_MIB} MiB")));
    }
    Ok(bytes)
}

pub(crate) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let guess = || match bytes {
        // The detector knows no UTF-16.
        [1..=255, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => {
            let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes[..end], end == bytes.len());
            detector.guess(Some(REGION), Utf8Detection::Deny)
        }
    };
    Encoding::for_bom(bytes).map_or_else(guess, |(marked, _)| marked)
}

/// UTF-8, UTF-16 or a code page, as text with no byte order mark, plain spaces and lines that end in LF.
pub fn decode(bytes: &[u8]) -> String {
    tidy(&encoding_of(bytes).decode(bytes).0)
}

/// As [`decode`], for a file that names its encoding by `label`. Files are often converted and keep their label, or get
/// Latin-1 as a program's default, so the label counts only where it names another code page and fits the bytes.
pub fn decode_as(bytes: &[u8], label: &[u8]) -> String {
    let named = Encoding::for_label(label).filter(|&named| {
        named.is_ascii_compatible() && named != WINDOWS_1252 && str::from_utf8(bytes).is_err()
    });
    match named.map(|named| named.decode(bytes)) {
        Some((text, _, false)) => tidy(&text),
        _ => decode(bytes),
    }
}

/// As [`decode`], for the many short `texts` of one binary file. A guess from one short text is often wrong, and one
/// broken character would spoil a guess from all together. So the longest ones vote.
pub fn decode_many(texts: &[&[u8]]) -> Vec<String> {
    let weight = |text: &[u8]| text.iter().filter(|byte| !byte.is_ascii()).count();
    let mut voters: Vec<&[u8]> = texts.iter().copied().filter(|text| !text.is_ascii()).collect();
    voters.sort_by_cached_key(|text| std::cmp::Reverse(weight(text)));
    let groups: Vec<Vec<u8>> =
        voters.chunks(TEXTS_TO_A_VOTE).take(VOTES).map(|group| group.join(&b'\n')).collect();
    let votes: Vec<&Encoding> = groups.iter().map(|group| encoding_of(group)).collect();
    // Any bytes pass for a single-byte code page, so a vote for one says little.
    let support = |encoding: &&'static Encoding| {
        votes.iter().filter(|vote| *vote == encoding).count()
            * if encoding.is_single_byte() { 1 } else { VOTES / 4 }
    };
    let encoding = votes.iter().copied().rev().max_by_key(support).unwrap_or(UTF_8);
    texts.iter().map(|text| tidy(&encoding.decode(text).0)).collect()
}

pub(crate) fn tidy(text: &str) -> String {
    let text = text.trim_end_matches(['\x1a', '\0']).to_owned();
    TIDYING
        .iter()
        .fold(text, |text, (from, to)| if text.contains(from) { text.replace(from, to) } else { text })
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
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251};
    use proptest::prelude::*;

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

    #[test]
    fn names_survive_their_code_pages() {
        let western = "Zoë|José|Müller|Søren|Åsa|François|João|Þór|Hélène|Œuvre|O’Neil|D’Arcy’s bot|Ann “Ace” Lee|5 €|\
                       a – b|Weiß|Çelik|Šimon|Päivi Määttä|Guðrún|½";
        let others = [(WINDOWS_1251, "Иван Петров"), (GBK, "张伟 李娜"), (SHIFT_JIS, "山田たろう")];
        for (page, name) in western.split('|').map(|name| (WINDOWS_1252, name)).chain(others) {
            for text in [format!("name,agent\n{name},greedy\n"), format!("seats = [\"{name}\", \"{name}\"]")]
            {
                assert_eq!(decode(&page.encode(&text).0), text);
            }
        }
    }

    #[test]
    fn one_broken_text_does_not_spoil_the_others() {
        let text = GBK.encode("黑棋在这里有多种胜法").0;
        let broken = [&text, &text, &b"\xba"[..], b"\r\n"].concat();
        let texts = [&[&broken[..]][..], &[&text[..]; 8]].concat();
        assert_eq!(decode_many(&texts)[1], "黑棋在这里有多种胜法");
    }

    #[test]
    fn a_source_without_end_is_refused() {
        let error = read_all("it", std::io::repeat(b' ')).unwrap_err();
        assert_eq!(error.to_string(), "it is larger than the limit of 64 MiB");
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn unicode_reads_back(
            lines in prop::collection::vec("[a-zé Ж张😀=,]{1,9}", 1..5),
            end in prop::sample::select(&["\n", "\r\n", "\r"]),
        ) {
            let saved = format!("\u{feff}{}", lines.join(end));
            let utf_16 = |order: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(order).collect();
            for bytes in [lines.join(end).into(), saved.clone().into(), utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes)] {
                let bytes: Vec<u8> = bytes;
                prop_assert_eq!(decode(&bytes), lines.join("\n"));
            }
        }

        #[test]
        fn any_bytes_give_tidy_text(bytes: Vec<u8>) {
            let marks = ['\r', '\u{feff}', '\u{a0}'];
            prop_assert!(!decode(&bytes).contains(marks));
        }
    }
}
