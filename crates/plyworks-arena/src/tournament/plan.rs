//! What a tournament is to be.

use std::collections::HashSet;
use std::path::PathBuf;

use plyworks::{Error, LiveGame};
use plyworks_files::printable;

use crate::outside::Sandbox;
use crate::results::Header;
use crate::schedule::Fixture;
use crate::{Conditions, Entrant, Format, Opening, Openings, Rejection, Sandboxing, Shard};

pub(super) const MOST_JOBS: usize = 256;
const MOST_MEMORY_MIB: u64 = 1 << 20;

/// A match or a ladder, before it is played.
#[derive(Clone)]
#[non_exhaustive]
pub struct Plan {
    /// What its pages call it.
    pub title: String,
    /// The game's spec.
    pub game: String,
    /// Who takes part.
    pub entrants: Vec<Entrant>,
    /// Who meets whom, and how often.
    pub format: Format,
    /// What each may use.
    pub conditions: Conditions,
    /// What the games start from.
    pub openings: Openings,
    /// The seed of the openings, the dice and the agents.
    pub seed: Option<u64>,
    /// How submissions are confined.
    pub sandboxing: Sandboxing,
    /// The only part to play here, if any.
    pub shard: Option<Shard>,
    /// Whether it may take the place of another tournament in its database: one of another kind, game or seed, or
    /// of other players.
    pub reschedule: bool,
    /// The files that it was read from, which no output may replace.
    pub sources: Vec<PathBuf>,
    /// The work that could not enter.
    pub rejected: Vec<Rejection>,
    /// What else its reading found that the user should be told.
    pub notes: Vec<String>,
    /// Whether only the games of those whom the ladder file itself lists are played.
    pub(crate) is_gauntlet: bool,
}

/// `plain`, with a number after it if it is `taken`. It is taken from then on.
pub(crate) fn unique(plain: &str, taken: &mut HashSet<String>) -> String {
    let mut names =
        std::iter::once(plain.to_owned()).chain((2..).map(|number| format!("{plain} ({number})")));
    names.find(|name| taken.insert(name.clone())).unwrap_or_default()
}

impl Plan {
    /// A plan with no limits, drawn openings and no seed yet.
    pub fn new(game: &str, entrants: Vec<Entrant>, format: Format) -> Self {
        Self {
            title: if matches!(format, Format::Match { .. }) { "Match" } else { "Ladder" }.into(),
            game: game.into(),
            entrants,
            format,
            conditions: Conditions::default(),
            openings: Openings::Drawn,
            seed: None,
            sandboxing: Sandboxing::default(),
            shard: None,
            reschedule: false,
            sources: Vec::new(),
            rejected: Vec::new(),
            notes: Vec::new(),
            is_gauntlet: false,
        }
    }

    /// The entrants' names.
    pub fn names(&self) -> Vec<&str> {
        self.entrants.iter().map(|entrant| entrant.name.as_str()).collect()
    }

    /// Its sources, with its entrants' files and folders.
    #[doc(hidden)]
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.sources.iter().cloned().chain(self.entrants.iter().flat_map(Entrant::inputs)).collect()
    }

    /// What makes the `stored` tournament another one, if anything does. A ladder goes on from night to night while
    /// its players come and go.
    pub(super) fn differs_from(&self, stored: &Header, seed: Option<u64>) -> Option<String> {
        let mut ids = stored.players.iter().map(|player| &player.id);
        let own: Vec<&String> = self.entrants.iter().map(|entrant| &entrant.id).collect();
        Some(match (stored.format, self.format) {
            (Format::Ladder { .. }, Format::Match { .. }) => "a ladder".into(),
            (Format::Match { .. }, Format::Ladder { .. }) => "a match".into(),
            _ if stored.game != self.game => format!("a tournament of {}", printable(&stored.game)),
            (Format::Match { .. }, _) if !ids.clone().eq(own.iter().copied()) => {
                "a match of other players".into()
            }
            _ if !ids.any(|id| own.contains(&id)) => "a ladder of other players".into(),
            _ => format!(
                "a tournament of seed {}",
                seed.filter(|&seed| self.seed.is_some_and(|own| own != seed))?
            ),
        })
    }

    /// Its games at a table of `seats`. An error lists the first rejections, which may be why there are too few players.
    pub(super) fn fixtures(&self, seats: usize) -> Result<Vec<Fixture>, Error> {
        let mut fixtures = self.format.fixtures(self.entrants.len(), seats).map_err(|error| {
            let line =
                |rejection: &Rejection| format!("\n{} is rejected: {}", rejection.source, rejection.reason);
            Error::input(error.to_string() + &self.rejected.iter().take(10).map(line).collect::<String>())
        })?;
        fixtures.retain(|fixture| {
            !self.is_gauntlet || fixture.seats.iter().any(|&place| self.entrants[place].is_fixed)
        });
        Ok(fixtures)
    }

    pub(super) fn listed_opening(&self, round: usize) -> Option<&Opening> {
        match &self.openings {
            Openings::Listed(openings) => openings.get(round % openings.len().max(1)),
            Openings::Drawn => None,
        }
    }

    /// Refuses what cannot be played, and tells namesakes apart: a submission by its id, others by a number.
    pub(super) fn check(&mut self, start: &LiveGame) -> Result<(), Error> {
        if !(1..=MOST_MEMORY_MIB).contains(&self.conditions.memory) {
            return Err(Error::input(format!("memory must be from 1 to {MOST_MEMORY_MIB} MiB")));
        } else if self.shard.is_some() && self.seed.is_none() {
            return Err(Error::input("shards need a seed, so that all play the same tournament"));
        }
        let names: Vec<String> = self.names().into_iter().map(String::from).collect();
        let (mut taken_names, mut taken_ids) = (HashSet::new(), HashSet::new());
        for entrant in &mut self.entrants {
            entrant.check(start)?;
            if entrant.is_submission() && names.iter().filter(|&name| *name == entrant.name).count() > 1 {
                entrant.name = format!("{} ({})", entrant.name, entrant.public_id());
            }
            (entrant.name, entrant.id) =
                (unique(&entrant.name, &mut taken_names), unique(&entrant.id, &mut taken_ids));
        }
        Ok(())
    }

    pub(super) fn sandbox(&mut self) -> Result<Sandbox, Error> {
        let folders: Vec<_> =
            self.entrants.iter().filter_map(|entrant| Some(entrant.folder()?.to_owned())).collect();
        if folders.is_empty() {
            return Ok(Sandbox::default());
        }
        self.sandboxing.hide.extend(folders);
        Sandbox::new(&self.sandboxing)
    }

    /// The conditions as a part of each game's key. Stored games are found by it, so its form must never change.
    pub(super) fn terms(&self) -> String {
        let Conditions { clock, move_time, nodes, depth, margin, start_time, memory } = self.conditions;
        let times = [
            clock.map(|clock| clock.0),
            clock.map(|clock| clock.1),
            move_time,
            Some(margin),
            Some(start_time),
        ];
        serde_json::json!([times.map(|time| time.map(|time| time.as_micros() as u64)), nodes, depth, memory])
            .to_string()
    }
}
