//! Option tables. One table drives validation, defaults and help.

use std::fmt;
use std::time::Duration;

use crate::{Error, Spec, parse_count, parse_duration, quote, unknown};

/// One option of a game or an agent.
#[derive(Clone, Copy, Debug)]
pub struct OptionDef {
    name: &'static str,
    help: &'static str,
    kind: Kind,
    default: Option<&'static str>,
    /// Whether the full spec leaves it out while it has its default.
    tacit: bool,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Count(u64, u64),
    Number(f64, f64),
    Choice(&'static [&'static str]),
    Choices(&'static [&'static str]),
    Duration,
    Name,
}

impl OptionDef {
    const fn new(name: &'static str, help: &'static str, kind: Kind) -> Self {
        Self { name, help, kind, default: None, tacit: false }
    }

    /// A whole number from `low` to `high`.
    pub const fn count(name: &'static str, low: u64, high: u64, help: &'static str) -> Self {
        Self::new(name, help, Kind::Count(low, high))
    }

    /// A decimal number from `low` to `high`.
    pub const fn number(name: &'static str, low: f64, high: f64, help: &'static str) -> Self {
        Self::new(name, help, Kind::Number(low, high))
    }

    /// One of some lower-case words.
    pub const fn choice(name: &'static str, words: &'static [&'static str], help: &'static str) -> Self {
        Self::new(name, help, Kind::Choice(words))
    }

    /// Any of some lower-case words, joined by `+`.
    pub const fn choices(name: &'static str, words: &'static [&'static str], help: &'static str) -> Self {
        Self::new(name, help, Kind::Choices(words))
    }

    /// `true` or `false`.
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Self::choice(name, &["true", "false"], help)
    }

    /// A duration.
    pub const fn duration(name: &'static str, help: &'static str) -> Self {
        Self::new(name, help, Kind::Duration)
    }

    /// A name whose valid values depend on the game, so that its reader checks it.
    pub const fn named(name: &'static str, help: &'static str) -> Self {
        Self::new(name, help, Kind::Name)
    }

    /// Gives the option a default, written as a user would.
    pub const fn or(mut self, default: &'static str) -> Self {
        self.default = Some(default);
        self
    }

    /// As [`or`](Self::or), but the full spec leaves this value out. Stored games are found by their full spec, so an
    /// option that is added to a released game must not change it.
    #[doc(hidden)]
    pub const fn or_tacitly(mut self, default: &'static str) -> Self {
        self.tacit = true;
        self.or(default)
    }

    /// The key.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does.
    pub fn help(&self) -> &'static str {
        self.help
    }

    /// The value that it has unless one is given.
    pub fn default(&self) -> Option<&'static str> {
        self.default
    }

    /// The valid values, in brief: `1..12`, `true|false`, `DURATION`.
    pub fn values(&self) -> String {
        match self.kind {
            Kind::Count(low, high) if high > u64::from(u32::MAX) => format!("{low}.."),
            Kind::Count(low, high) => format!("{low}..{high}"),
            Kind::Number(low, high) => format!("{low:?}..{high:?}"),
            Kind::Choice(words) | Kind::Choices(words) => words.join("|"),
            Kind::Duration => "DURATION".into(),
            Kind::Name => "NAME".into(),
        }
    }

    /// The words that it can be, if it is a choice, and whether several can be joined.
    #[doc(hidden)]
    pub fn words(&self) -> (&'static [&'static str], bool) {
        match self.kind {
            Kind::Choice(words) => (words, false),
            Kind::Choices(words) => (words, true),
            _ => (&[], false),
        }
    }

    /// The standard spelling of a valid value.
    fn check(&self, value: &str) -> Result<String, Error> {
        let name = self.name;
        let lower = value.to_ascii_lowercase();
        let among = |words: &[&'static str], word: &str| {
            let found = words.iter().copied().find(|&valid| valid == word);
            found.ok_or_else(|| unknown(name, word, words.iter().copied()))
        };
        match self.kind {
            Kind::Count(low, high) => Ok(parse_count(name, value, low..=high)?.to_string()),
            Kind::Number(low, high) => match value.parse::<f64>() {
                Ok(number) if (low..=high).contains(&number) => Ok(number.to_string()),
                _ => Err(Error::input(format!(
                    "{name} must be a number from {low} to {high}, not {}",
                    quote(value)
                ))),
            },
            Kind::Choice(words) => Ok(among(words, &lower)?.into()),
            Kind::Choices(words) => {
                let chosen: Result<Vec<_>, _> =
                    lower.split('+').map(|word| among(words, word.trim())).collect();
                Ok(chosen?.join("+"))
            }
            Kind::Duration => parse_duration(value).map(|_| lower).map_err(|error| error.within(name)),
            Kind::Name => Ok(value.into()),
        }
    }
}

/// The checked options of a spec, with defaults filled in. It displays as the full spec.
///
/// A getter gives `None` for an option that has neither a value nor a default.
#[derive(Clone, Debug)]
pub struct Options {
    name: &'static str,
    values: Vec<(OptionDef, Option<String>)>,
}

impl Options {
    /// Checks `spec` against the option `table` of the game or agent called `name`.
    #[doc(hidden)]
    pub fn read(name: &'static str, spec: &Spec, table: &[OptionDef]) -> Result<Self, Error> {
        let mut given = vec![None; table.len()];
        let mut take = |setting: Result<(String, &str), Error>| {
            let (key, value) = setting?;
            let index = table
                .iter()
                .position(|option| option.name == key)
                .ok_or_else(|| unknown("option", &key, table.iter().map(OptionDef::name)))?;
            match given[index].replace(table[index].check(value)?) {
                Some(_) => Err(Error::input(format!("the option {key} is given twice"))),
                None => Ok(()),
            }
        };
        spec.settings().try_for_each(&mut take).map_err(|error| error.within(name))?;
        let values =
            table.iter().zip(given).map(|(&def, value)| (def, value.or(def.default.map(String::from))));
        Ok(Self { name, values: values.collect() })
    }

    /// The value of any option, as text.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.values.iter().find(|(def, _)| def.name == key)?.1.as_deref()
    }

    /// The value of a number or a switch.
    pub fn get<T: std::str::FromStr>(&self, key: &str) -> Option<T> {
        self.text(key)?.parse().ok()
    }

    /// As [`get`](Self::get), for an option that must have a value.
    pub fn require<T: std::str::FromStr>(&self, key: &str) -> Result<T, Error> {
        self.get(key).ok_or_else(|| Error::input(format!("{}: the option {key} needs a value", self.name)))
    }

    /// The value of a duration.
    pub fn duration(&self, key: &str) -> Option<Duration> {
        parse_duration(self.text(key)?).ok()
    }

    /// Whether `word` is the choice, or among the choices.
    pub fn has(&self, key: &str, word: &str) -> bool {
        self.text(key).is_some_and(|words| words.split('+').any(|chosen| chosen == word))
    }
}

impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        let stated = self.values.iter().filter(|(def, value)| !def.tacit || value.as_deref() != def.default);
        let set = stated.filter_map(|(def, value)| Some((def.name, value.as_ref()?)));
        for (index, (key, value)) in set.enumerate() {
            write!(f, "{}{key}={value}", if index == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const TABLE: &[OptionDef] = &[
        OptionDef::count("size", 1, 9, "").or("3"),
        OptionDef::choices("order", &["pv", "killer"], ""),
        OptionDef::duration("time", ""),
        OptionDef::number("weight", 0.0, 2.0, ""),
    ];

    fn read(text: &str) -> Result<Options, Error> {
        Options::read("toy", &Spec::new(text), TABLE)
    }

    #[test]
    fn fills_defaults_and_tidies_spelling() {
        assert_eq!(read("toy").unwrap().to_string(), "toy:size=3");
        let options = read("Toy: TIME = 2S, order=PV+killer, size=04,").unwrap();
        assert_eq!(options.to_string(), "toy:size=4,order=pv+killer,time=2s");
        assert!(options.has("order", "killer"));
        assert_eq!(options.duration("time"), Some(Duration::from_secs(2)));
    }

    #[test]
    fn errors_name_the_cause() {
        for (text, cause) in [
            ("toy:size=10", "from 1 to 9"),
            ("toy:size", "key=value"),
            ("toy:size=1,size=2", "twice"),
            ("toy:colour=red", "valid: size, order, time, weight"),
            ("toy:order=pv+best", "valid: pv, killer"),
            ("toy:time=3", "not a duration"),
            ("toy:weight=NaN", "from 0 to 2"),
        ] {
            let message = read(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn order_case_and_spaces_make_no_difference(
            (size, millis, weight) in (1..=9_u64, 0..10_000_u64, 0.0..2.0_f64),
            order in Just([0, 1, 2]).prop_shuffle(),
            gap in "[ \t]{0,2}",
        ) {
            let settings = [format!("Size{gap}={size}"), format!("time={gap}{millis}MS"), format!("{gap}WEIGHT={weight}")];
            let options = read(&format!("{gap}Toy:{}", order.map(|place| settings[place].as_str()).join(",")))?;
            prop_assert_eq!(options.to_string(), format!("toy:size={size},time={millis}ms,weight={weight}"));
            prop_assert_eq!(options.get("weight"), Some(weight));
        }

        #[test]
        fn a_spec_is_refused_safely_or_reads_back_from_its_display(
            text in r"toy:((size|order|time|weight|.)=(pv|killer|\+|[0-9]|\.|s|\x1b|.){0,3},?){0,3}",
        ) {
            match read(&text).map(|options| options.to_string()) {
                Ok(full) => prop_assert_eq!(read(&full)?.to_string(), full),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control), "{}", error),
            }
        }
    }
}
