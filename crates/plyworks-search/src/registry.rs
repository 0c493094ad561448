//! The list of games that specs can name.

use plyworks_core::{Error, OptionDef, Options, Spec, unknown};

use crate::agents::BUILTIN;
use crate::{AgentDef, LiveGame, Teaching};

/// One game in a [`Registry`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The name in specs, in lower case.
    pub name: &'static str,
    /// One line about it.
    pub help: &'static str,
    /// Other names that are accepted.
    pub aliases: &'static [&'static str],
    /// Its options. Each needs a default.
    pub options: &'static [OptionDef],
    /// The rules and the notation of a move in a few sentences, for `help` during play.
    pub rules: &'static str,
    /// The depth of the engine's searches in `bench`.
    pub bench_depth: usize,
    /// Its help for those who set it as an exercise.
    #[doc(hidden)]
    pub teaching: Option<&'static Teaching>,
    open: fn(&Options) -> Result<LiveGame, Error>,
}

impl Entry {
    /// A game that `open` sets up from its checked options, usually with a [`Kit`](crate::Kit).
    pub const fn new(
        name: &'static str,
        help: &'static str,
        open: fn(&Options) -> Result<LiveGame, Error>,
    ) -> Self {
        Self { name, help, aliases: &[], options: &[], rules: "", bench_depth: 6, teaching: None, open }
    }

    /// Sets [`aliases`](Self::aliases).
    pub const fn with_aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// Sets [`options`](Self::options).
    pub const fn with_options(self, options: &'static [OptionDef]) -> Self {
        Self { options, ..self }
    }

    /// Sets [`rules`](Self::rules).
    pub const fn with_rules(self, rules: &'static str) -> Self {
        Self { rules, ..self }
    }

    /// Sets [`bench_depth`](Self::bench_depth).
    pub const fn with_bench_depth(self, bench_depth: usize) -> Self {
        Self { bench_depth, ..self }
    }

    /// Sets [`teaching`](Self::teaching).
    #[doc(hidden)]
    pub const fn with_teaching(self, teaching: &'static Teaching) -> Self {
        Self { teaching: Some(teaching), ..self }
    }
}

/// The games that a program knows.
#[derive(Clone, Debug, Default)]
pub struct Registry(Vec<Entry>);

impl Registry {
    /// The agents that every game has.
    pub const AGENTS: &[AgentDef] = BUILTIN;

    /// Adds a game, in place of any of the same name.
    pub fn with(mut self, entry: Entry) -> Self {
        self.0.retain(|other| other.name != entry.name);
        self.0.push(entry);
        self
    }

    /// The games, in the order in which they were added.
    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// The game that `spec` names. Its options are not looked at.
    pub fn entry(&self, spec: &str) -> Result<&Entry, Error> {
        let name = Spec::new(spec).name();
        let found = self.0.iter().find(|entry| entry.name == name || entry.aliases.contains(&name.as_str()));
        found.ok_or_else(|| unknown("game", &name, self.0.iter().map(|entry| entry.name)))
    }

    /// The game that `spec` describes, at its start.
    pub fn open(&self, spec: &str) -> Result<LiveGame, Error> {
        let entry = self.entry(spec)?;
        (entry.open)(&Options::read(entry.name, &Spec::new(spec), entry.options)?)
    }
}
