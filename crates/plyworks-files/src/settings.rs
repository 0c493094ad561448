//! TOML files of settings. Keys are read in any letter case, and every error names its line.

use std::path::Path;

use plyworks_core::{Error, parse_count, quote, unknown};
use toml::de::{DeTable, DeValue};

use crate::{printable, read_text, shown};

/// `text` as a TOML string, in its quotes.
pub fn toml_string(text: &str) -> String {
    toml::Value::from(text).to_string()
}

#[derive(Clone, Debug)]
enum Value {
    /// A string, a number or a boolean, as text.
    Single(String),
    List(Vec<(usize, Value)>),
    Section(Section),
}

/// A whole file, or one table of it.
#[derive(Clone, Debug)]
pub struct Section {
    file: String,
    line: usize,
    /// Each key with its line, in the file's order.
    entries: Vec<(String, usize, Value)>,
}

struct Source<'a> {
    file: &'a str,
    /// The offset of each line feed.
    line_ends: Vec<usize>,
}

impl Source<'_> {
    fn line(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    fn section(&self, table: &DeTable<'_>, line: usize) -> Section {
        let entries = table.iter().map(|(key, value)| {
            let line = self.line(key.span().start);
            (key.get_ref().trim().to_lowercase().replace('_', "-"), line, self.value(value.get_ref(), line))
        });
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|&(_, line, _)| line);
        Section { file: self.file.into(), line, entries }
    }

    fn value(&self, value: &DeValue<'_>, line: usize) -> Value {
        Value::Single(match value {
            DeValue::String(text) => text.trim().into(),
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map_or(number.to_string(), |number| number.to_string()),
            DeValue::Float(number) => number.as_str().into(),
            DeValue::Boolean(switch) => switch.to_string(),
            DeValue::Datetime(time) => time.to_string(),
            DeValue::Table(table) => return Value::Section(self.section(table, line)),
            DeValue::Array(items) => {
                let lines = items.iter().map(|item| (self.line(item.span().start), item.get_ref()));
                return Value::List(lines.map(|(line, item)| (line, self.value(item, line))).collect());
            }
        })
    }
}

impl Section {
    /// Reads a file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::parse(&shown(path), &read_text(path)?)
    }

    /// Reads `text`; errors call it `file`.
    pub fn parse(file: &str, text: &str) -> Result<Self, Error> {
        let source = Source { file, line_ends: text.match_indices('\n').map(|(offset, _)| offset).collect() };
        let table = DeTable::parse(text).map_err(|error| {
            let line = source.line(error.span().map_or(0, |span| span.start));
            let written = text.lines().nth(line - 1).unwrap_or_default().trim();
            let advice = match written {
                _ if written.contains(['“', '”', '‘', '’']) => "; use straight quotes",
                _ if written.contains('\\') => "; write a path with / or within 'single quotes'",
                _ => "",
            };
            let cause = printable(error.message());
            Error::input(format!("{file}, line {line}: {cause}, in {}{advice}", quote(written)))
        })?;
        Ok(source.section(table.get_ref(), 1))
    }

    fn entry(&self, key: &str) -> Option<(usize, &Value)> {
        self.entries.iter().find(|(name, ..)| name == key).map(|(_, line, value)| (*line, value))
    }

    fn on_line(&self, line: usize, error: Error) -> Error {
        error.within(format_args!("{}, line {line}", self.file))
    }

    /// `error`, placed on the line of `key`, or on the section's first if it has no such key.
    pub fn at(&self, key: &str, error: Error) -> Error {
        self.on_line(self.entry(key).map_or(self.line, |(line, _)| line), error)
    }

    /// The keys, in the file's order.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(key, ..)| key.as_str())
    }

    /// Whether `key` is given.
    pub fn has(&self, key: &str) -> bool {
        self.entry(key).is_some()
    }

    /// Refuses any key that is not `valid`, or is given twice. `what` is the word for a key.
    pub fn allow(&self, what: &str, valid: &[&str]) -> Result<(), Error> {
        for (place, (key, line, _)) in self.entries.iter().enumerate() {
            if !valid.contains(&key.as_str()) {
                return Err(self.on_line(*line, unknown(what, key, valid.iter().copied())));
            } else if self.keys().take(place).any(|earlier| earlier == key) {
                return Err(self.on_line(*line, Error::input(format!("{key} is given twice"))));
            }
        }
        Ok(())
    }

    /// Refuses a file whose `format`, 1 unless given, is later than the `latest` known.
    pub fn check_format(&self, latest: u64) -> Result<(), Error> {
        match self.count("format", 1, u64::MAX)? {
            Some(format) if format > latest => Err(self.at(
                "format",
                Error::input(format!(
                    "format {format} needs a newer Plyworks; this one reads up to {latest}"
                )),
            )),
            _ => Ok(()),
        }
    }

    fn single<T>(
        &self,
        key: &str,
        (line, value): (usize, &Value),
        read: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        match value {
            Value::Single(text) => read(text),
            _ => Err(Error::input(format!("{key} must be a single value, not a list or a table"))),
        }
        .map_err(|error| self.on_line(line, error))
    }

    /// The value of `key`, if it is given, as `read` makes it from its text.
    pub fn get<T>(&self, key: &str, read: impl FnOnce(&str) -> Result<T, Error>) -> Result<Option<T>, Error> {
        self.entry(key).map(|entry| self.single(key, entry, read)).transpose()
    }

    /// As [`get`](Self::get), for a key that must be given.
    pub fn require<T>(&self, key: &str, read: impl FnOnce(&str) -> Result<T, Error>) -> Result<T, Error> {
        self.get(key, read)?.ok_or_else(|| self.at(key, Error::input(format!("the key {key} is missing"))))
    }

    /// The text of `key`.
    pub fn text(&self, key: &str) -> Result<Option<String>, Error> {
        self.get(key, |text| Ok(text.into()))
    }

    /// The whole number under `key`, from `low` to `high`.
    pub fn count(&self, key: &str, low: u64, high: u64) -> Result<Option<u64>, Error> {
        self.get(key, |text| parse_count(key, text, low..=high))
    }

    /// The word under `key`, in any letter case, as the value that goes with it.
    pub fn choice<T: Copy>(&self, key: &str, words: &[(&str, T)]) -> Result<Option<T>, Error> {
        self.get(key, |text| {
            let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
            found
                .map(|&(_, value)| value)
                .ok_or_else(|| unknown(key, text, words.iter().map(|&(word, _)| word)))
        })
    }

    /// The items under `key`: none if it is not given, and one if it is not a list.
    fn items(&self, key: &str) -> Vec<(usize, &Value)> {
        match self.entry(key) {
            Some((_, Value::List(items))) => items.iter().map(|(line, item)| (*line, item)).collect(),
            entry => entry.into_iter().collect(),
        }
    }

    /// The values listed under `key`.
    pub fn list<T>(
        &self,
        key: &str,
        mut read: impl FnMut(&str) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let what = format!("each of {key}");
        self.items(key).into_iter().map(|item| self.single(&what, item, &mut read)).collect()
    }

    /// The tables under `key`, whether written `[key]` or `[[key]]`.
    pub fn sections(&self, key: &str) -> Result<Vec<&Self>, Error> {
        let sections = self.items(key).into_iter().map(|(line, item)| match item {
            Value::Section(section) => Ok(section),
            _ => Err(self.on_line(line, Error::input(format!("{key} must be a table, headed [[{key}]]")))),
        });
        sections.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_name_the_line_and_the_nearest_key() {
        let file =
            Section::parse("f", "Move_Time = '1s'\n\n[[player]]\nnmae = 3\nlist = [\n1,\n'x']").unwrap();
        assert_eq!(file.text("move-time"), Ok(Some("1s".into())));
        let player = file.sections("player").unwrap()[0];
        for (error, expected) in [
            (
                player.allow("key", &["name", "list"]).err(),
                "f, line 4: unknown key 'nmae' (did you mean 'name'?)",
            ),
            (player.list("list", |text| parse_count("it", text, 0..=1)).err(), "f, line 7: it must be"),
            (player.require("run", |_| Ok(())).err(), "f, line 3: the key run is missing"),
            (player.text("list").err(), "f, line 5: list must be a single value"),
            (Section::parse("f", "a = 1\nb = “x”").err(), "f, line 2: "),
            (
                Section::parse("f", "format = 2").unwrap().check_format(1).err(),
                "f, line 1: format 2 needs a newer",
            ),
        ] {
            assert!(error.as_ref().unwrap().to_string().starts_with(expected), "{error:?}");
        }
    }

    #[test]
    fn deep_nesting_is_an_error() {
        assert!(Section::parse("f", &format!("a = {}", "[".repeat(100_000))).is_err());
        assert!(Section::parse("f", &format!("{}a = 1", "a.".repeat(100_000))).is_err());
    }

    #[test]
    fn any_text_survives_being_written() {
        let text = "a \"b\" \\ 'c'\n\x1b[d] = é";
        assert_eq!(
            Section::parse("f", &format!("a = {}", toml_string(text))).unwrap().text("a"),
            Ok(Some(text.into()))
        );
    }
}
