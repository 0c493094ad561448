//! Errors, and the wording that they share.

/// Why a request failed. The message names the cause and is safe to print on a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A spec, position, move or limit is wrong.
    #[error("{0}")]
    Input(String),
    /// The input was right, but the work could not be done.
    #[error("{0}")]
    Failed(String),
}

impl Error {
    /// An [`Error::Input`].
    pub fn input(message: impl Into<String>) -> Self {
        Self::Input(message.into())
    }

    /// The same error, saying first where it arose.
    pub fn within(self, context: impl std::fmt::Display) -> Self {
        match self {
            Self::Input(message) => Self::Input(format!("{context}: {message}")),
            Self::Failed(message) => Self::Failed(format!("{context}: {message}")),
        }
    }
}

const LONGEST_QUOTE: usize = 60;

/// A user's text for a message: in quotes, shortened, and with control characters escaped.
pub fn quote(text: &str) -> String {
    let shown: String = text.chars().take(LONGEST_QUOTE).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("'{}{more}'", shown.escape_debug())
}

/// The error for a name that is not among the `valid` ones; it lists them and suggests the nearest.
pub fn unknown<'a>(what: &str, given: &str, valid: impl IntoIterator<Item = &'a str>) -> Error {
    unknown_among(what, given, &mut valid.into_iter())
}

/// The body of [`unknown`], which is not generic and so is compiled only once.
fn unknown_among(what: &str, given: &str, valid: &mut dyn Iterator<Item = &str>) -> Error {
    let valid: Vec<&str> = valid.collect();
    let start: String = given.chars().take(LONGEST_QUOTE).collect();
    let nearest = valid
        .iter()
        .map(|name| (strsim::damerau_levenshtein(&start, name), name))
        .filter(|(edits, name)| *edits <= name.len().div_ceil(4))
        .min();
    let hint = nearest.map_or(String::new(), |(_, name)| format!(" (did you mean '{name}'?)"));
    let choices =
        if valid.is_empty() { "there are none".into() } else { format!("valid: {}", valid.join(", ")) };
    Error::input(format!("unknown {what} {}{hint}; {choices}", quote(given)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_cannot_drive_a_terminal_or_flood_it() {
        assert_eq!(quote("a\x1b[2J\n"), r"'a\u{1b}[2J\n'");
        assert_eq!(quote(&"é".repeat(1000)).chars().count(), 65);
    }

    #[test]
    fn a_near_miss_gets_a_suggestion() {
        let message = |given| unknown("key", given, ["depth", "eval"]).to_string();
        assert_eq!(message("dpeth"), "unknown key 'dpeth' (did you mean 'depth'?); valid: depth, eval");
        assert_eq!(message("colour"), "unknown key 'colour'; valid: depth, eval");
    }
}
