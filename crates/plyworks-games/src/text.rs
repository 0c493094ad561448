//! Pieces of notation that several games share.

use plyworks_core::{Error, parse_count};

pub(crate) fn join(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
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
