//! TOML files of settings. Keys are read in any letter case, and every error names its line.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use plyworks_core::{Error, parse_count, quote, unknown};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_writer::ToTomlValue;

use crate::{printable, read_text, shown};

/// The longest game makes a record of about a twentieth of this.
const LARGEST_MIB: usize = 8;
/// A token can cost the parser half a kilobyte. A ladder has about 20 for each player.
const MOST_TOKENS: usize = 500_000;

/// `text` as a TOML string, in its quotes.
pub fn toml_string(text: &str) -> String {
    text.to_toml_value()
}

struct Source {
    name: String,
    text: String,
}

impl Source {
    fn line(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    fn parse(&self) -> Result<DeTable<'_>, Error> {
        DeTable::parse(&self.text).map(Spanned::into_inner).map_err(|error| {
            let line = self.line(error.span().map_or(0, |span| span.start));
            let written = self.text.lines().nth(line - 1).unwrap_or_default().trim();
            let advice = match written {
                _ if written.contains(['“', '”', '‘', '’']) => "; use straight quotes",
                _ if written.contains('\\') => "; write a path with / or within 'single quotes'",
                _ => "",
            };
            let cause = printable(error.message());
            Error::input(format!("{}, line {line}: {cause}, in {}{advice}", self.name, quote(written)))
        })
    }
}

self_cell::self_cell! {
    /// A text, and the parser's tree, which borrows from it.
    struct Document {
        owner: Source,
        #[covariant]
        dependent: DeTable,
    }
}

/// A key as it is written, and its value.
type Entry<'a> = (&'a Spanned<Cow<'a, str>>, &'a Spanned<DeValue<'a>>);

/// A whole file, or one table of it.
#[derive(Clone)]
pub struct Section {
    document: Arc<Document>,
    /// The way here from the top: each key as it is written, and the place among its [`items`].
    path: Vec<(String, usize)>,
    /// Where it starts in the text.
    offset: usize,
}

fn standard(key: &str) -> String {
    key.trim().to_lowercase().replace('_', "-")
}

/// The items of a list, or else the one value.
fn items<'a>(value: &'a Spanned<DeValue<'a>>) -> &'a [Spanned<DeValue<'a>>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items)
}

/// A string, a number, a boolean or a time, as text.
fn single<'a>(value: &'a DeValue<'_>) -> Option<Cow<'a, str>> {
    Some(match value {
        DeValue::String(text) => text.trim().into(),
        DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
            .map_or(number.to_string(), |number| number.to_string())
            .into(),
        DeValue::Float(number) => number.as_str().into(),
        DeValue::Boolean(switch) => switch.to_string().into(),
        DeValue::Datetime(time) => time.to_string().into(),
        DeValue::Table(_) | DeValue::Array(_) => return None,
    })
}

impl Section {
    /// Reads a file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::parse(&shown(path), &read_text(path)?)
    }

    /// Refuses a `text` that is beyond the limits; the error calls it `file`.
    pub fn check_size(file: &str, text: &str) -> Result<(), Error> {
        if text.len() > LARGEST_MIB << 20 {
            return Err(Error::input(format!(
                "{file} is larger than the limit of {LARGEST_MIB} MiB for TOML"
            )));
        } else if toml_parser::Source::new(text).lex().nth(MOST_TOKENS).is_some() {
            return Err(Error::input(format!("{file} has more than {MOST_TOKENS} keys, values and signs")));
        }
        Ok(())
    }

    /// Reads `text`; errors call it `file`.
    pub fn parse(file: &str, text: &str) -> Result<Self, Error> {
        Self::check_size(file, text)?;
        let document = Document::try_new(Source { name: file.into(), text: text.into() }, Source::parse)?;
        Ok(Self { document: Arc::new(document), path: Vec::new(), offset: 0 })
    }

    fn table(&self) -> &DeTable<'_> {
        self.path.iter().fold(self.document.borrow_dependent(), |table, (key, place)| {
            items(&table[key.as_str()])[*place].get_ref().as_table().expect("a section is made of a table")
        })
    }

    fn entry(&self, key: &str) -> Option<Entry<'_>> {
        let spellings = self.table().iter().filter(|(written, _)| standard(written.get_ref()) == key);
        spellings.min_by_key(|(written, _)| written.span().start)
    }

    fn placed(&self, offset: usize, error: Error) -> Error {
        let source = self.document.borrow_owner();
        error.within(format_args!("{}, line {}", source.name, source.line(offset)))
    }

    /// `error`, placed on the line of `key`, or on the section's first if it has no such key.
    pub fn at(&self, key: &str, error: Error) -> Error {
        self.placed(self.entry(key).map_or(self.offset, |(written, _)| written.span().start), error)
    }

    /// Whether `key` is given.
    pub fn has(&self, key: &str) -> bool {
        self.entry(key).is_some()
    }

    /// Refuses any key that is not `valid`, or is given twice. `what` is the word for a key.
    pub fn allow(&self, what: &str, valid: &[&str]) -> Result<(), Error> {
        let (mut keys, mut seen): (Vec<_>, _) = (self.table().keys().collect(), Vec::new());
        keys.sort_by_key(|written| written.span().start);
        for written in keys {
            let (key, offset) = (standard(written.get_ref()), written.span().start);
            if !valid.contains(&key.as_str()) {
                return Err(self.placed(offset, unknown(what, &key, valid.iter().copied())));
            } else if seen.contains(&key) {
                return Err(self.placed(offset, Error::input(format!("{key} is given twice"))));
            }
            seen.push(key);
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

    fn value<T>(
        &self,
        what: &str,
        value: &Spanned<DeValue<'_>>,
        read: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        match single(value.get_ref()) {
            Some(text) => read(&text),
            None => Err(Error::input(format!("{what} must be a single value, not a list or a table"))),
        }
        .map_err(|error| self.placed(value.span().start, error))
    }

    /// The value of `key`, if it is given, as `read` makes it from its text.
    pub fn get<T>(&self, key: &str, read: impl FnOnce(&str) -> Result<T, Error>) -> Result<Option<T>, Error> {
        self.entry(key).map(|(_, value)| self.value(key, value, read)).transpose()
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

    /// The values listed under `key`: none if it is not given, and one if it is not a list.
    pub fn list<T>(
        &self,
        key: &str,
        mut read: impl FnMut(&str) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let (what, listed) =
            (format!("each of {key}"), self.entry(key).map_or(&[][..], |(_, value)| items(value)));
        listed.iter().map(|item| self.value(&what, item, &mut read)).collect()
    }

    /// The tables under `key`, whether written `[key]` or `[[key]]`.
    pub fn sections(&self, key: &str) -> Result<Vec<Self>, Error> {
        let Some((written, value)) = self.entry(key) else { return Ok(Vec::new()) };
        let section = |(place, item): (usize, &Spanned<DeValue<'_>>)| {
            let offset = item.span().start;
            if !item.get_ref().is_table() {
                return Err(
                    self.placed(offset, Error::input(format!("{key} must be a table, headed [[{key}]]")))
                );
            }
            let path = [&self.path[..], &[(written.get_ref().to_string(), place)]].concat();
            Ok(Self { document: self.document.clone(), path, offset })
        };
        items(value).iter().enumerate().map(section).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn errors_name_the_line_and_the_nearest_key() {
        let file =
            Section::parse("f", "Move_Time = '1s'\n\n[[player]]\nnmae = 3\nlist = [\n1,\n'x']").unwrap();
        assert_eq!(file.text("move-time"), Ok(Some("1s".into())));
        let player = &file.sections("player").unwrap()[0];
        for (error, expected) in [
            (
                player.allow("key", &["name", "list"]).err(),
                "f, line 4: unknown key 'nmae' (did you mean 'name'?)",
            ),
            (player.list("list", |text| parse_count("it", text, 0..=1)).err(), "f, line 7: it must be"),
            (player.require("run", |_| Ok(())).err(), "f, line 3: the key run is missing"),
            (player.text("list").err(), "f, line 5: list must be a single value"),
            (Section::parse("f", "\n[a]").unwrap().text("a").err(), "f, line 2: a must be a single value"),
            (
                Section::parse("f", "\na.b = 1").unwrap().text("a").err(),
                "f, line 2: a must be a single value",
            ),
            (Section::parse("f", "\n[a.b]").unwrap().text("a").err(), "f, line 2: a must be a single value"),
            (
                Section::parse("f", "a = 1\nA = 2").unwrap().allow("key", &["a"]).err(),
                "f, line 2: a is given twice",
            ),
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

    #[test]
    fn sizes_that_would_fill_the_memory_are_refused_and_a_large_ladder_is_not() {
        let refusal = |text: String| Section::parse("f", &text).err().unwrap().to_string();
        assert!(refusal(format!("a = [{}]", "1,".repeat(300_000))).contains("more than 500000"));
        assert!(refusal(format!("a = '{}'", " ".repeat(8 << 20))).contains("limit of 8 MiB"));
        let ladder = Section::parse("f", &"[[player]]\nname = 'Ann'\nagent = 'greedy'\n\n".repeat(10_000));
        assert_eq!(ladder.unwrap().sections("player").unwrap().len(), 10_000);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn values_read_back_under_any_spelling_of_their_keys(
            key in "[mM][oO]ve[-_][tT]ime",
            parts in prop::collection::vec((prop::collection::vec("(?s).{0,9}", 0..3), any::<u64>()), 0..4),
        ) {
            let part = |(texts, count): &(Vec<String>, u64)| {
                let texts: Vec<String> = texts.iter().map(|text| toml_string(text)).collect();
                format!("[[Part]]\n{key} = [{}]\n[Part.inner]\ncount = {count:#x}\n", texts.join(",\n"))
            };
            let sections = Section::parse("f", &parts.iter().map(part).collect::<String>())?.sections("part")?;
            prop_assert_eq!(sections.len(), parts.len());
            for (section, (texts, count)) in sections.iter().zip(&parts) {
                let trimmed: Vec<&str> = texts.iter().map(|text| text.trim()).collect();
                prop_assert_eq!(section.list("move-time", |text| Ok(text.to_owned()))?, trimmed);
                prop_assert_eq!(section.sections("inner")?[0].count("count", 0, u64::MAX)?, Some(*count));
            }
        }

        #[test]
        fn every_error_names_a_line_and_is_safe_to_print(text in r"(a|A|a = |\[|\]|\[\[a\]\]|\{|\}|[1.,'\\\n\x1bé]){0,12}") {
            let read = Section::parse("f", &text).and_then(|file| {
                file.allow("key", &["a"])?;
                file.sections("a")?.iter().try_for_each(|section| section.require("a", |_| Ok(())))
            });
            if let Err(error) = read.map_err(|error| error.to_string()) {
                prop_assert!(error.starts_with("f, line ") && !error.contains(char::is_control), "{}", error);
            }
        }
    }
}
