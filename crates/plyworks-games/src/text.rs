//! Pieces of notation that several games share.

use std::fmt::{Display, Write};

use plyworks_core::{Error, Notation, Piece, parse_count};

pub(crate) fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    /// Not generic, so that each use of `join` compiles only its loop.
    #[inline(never)]
    fn append(text: &mut String, separator: &str, item: &dyn Display) {
        write!(text, "{separator}{item}").expect("a string takes any text");
    }
    let (mut text, mut before) = (String::new(), "");
    for item in items {
        append(&mut text, before, &item);
        before = separator;
    }
    text
}

/// The spots among `pieces` that hold `piece`, with commas between.
pub(crate) fn holders(pieces: &[(String, Piece)], piece: &Piece) -> String {
    join(pieces.iter().filter(|(_, own)| own == piece).map(|(spot, _)| spot), ",")
}

/// The stones that `pieces` have on `spot`.
pub(crate) fn heap_on(pieces: &[(String, Piece)], spot: &str) -> u32 {
    match pieces.iter().find(|(name, _)| name == spot) {
        Some((_, Piece::Heap(count))) => *count,
        _ => 0,
    }
}

/// "a1" for the first column and row.
pub(crate) fn square_name(column: usize, row: usize) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

/// "1 stone" or "2 stones".
pub(crate) fn counted(count: impl Into<i64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The remarks that apply, as one.
pub(crate) fn remarks(remarks: impl IntoIterator<Item = Option<String>>) -> Option<String> {
    Some(join(remarks.into_iter().flatten(), ", ")).filter(|text| !text.is_empty())
}

/// Reads exactly `expected` comma-separated counts of at most `most`; `what` names the list in errors.
pub(crate) fn counts(what: &str, text: &str, expected: usize, most: u32) -> Result<Vec<u32>, Error> {
    let found = text.split(',').count();
    if found != expected {
        return Err(Error::input(format!("{what} needs {expected} counts, not {found}")));
    }
    let count =
        |text| parse_count(&format!("a count in {what}"), text, 0..=most.into()).map(|count| count as u32);
    text.split(',').map(count).collect()
}

/// The error for a position of the wrong shape: its `parts`, with the start as an example.
pub(crate) fn misshapen<G: Notation>(game: &G, parts: &str) -> Error {
    Error::input(format!("write {parts}, as in {}", game.position_text(&game.start())))
}

/// A counter at the end of a position, which is left out when 0.
pub(crate) fn counter_text(count: u32) -> String {
    if count == 0 { String::new() } else { format!(" {count}") }
}

/// Splits a position into its `N` words and the counter, of at most `most`, that may follow them. `None` if it
/// has too few words or too many.
pub(crate) fn with_counter<'a, const N: usize>(
    text: &'a str,
    what: &str,
    most: u32,
) -> Option<([&'a str; N], Result<u32, Error>)> {
    let words: Vec<&str> = text.split(' ').collect();
    let counter = match words.get(N..)? {
        [] => Ok(0),
        [counter] => parse_count(what, counter, 0..=most.into()).map(|count| count as u32),
        _ => return None,
    };
    Some((*words.first_chunk()?, counter))
}
