//! Game records: our own format for every game, and Gomoku's customary ones.

mod native;
pub mod points;
mod psq;
mod sgf;
#[cfg(test)]
mod tests;

use std::fmt;
use std::time::Duration;

use plyworks::{Error, LiveGame, Outcome, Player, Registry};
use serde_json::{Value, json};

use crate::json::outcomes_json;
use crate::open_game;

/// The limit on a .psq file or a move string. A full board takes a hundredth of it.
const LARGEST_LIST_MIB: usize = 1;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// By its rules.
    Normal,
    /// A player was too slow.
    Time,
    /// A player chose an illegal move.
    Illegal,
    /// A player could not start, exited or hung up.
    Crash,
    /// A player used too much memory.
    Memory,
    /// A player wrote over 16 MiB for one move.
    Flood,
    /// A player gave up.
    Resign,
}

impl Ending {
    const NAMES: [(&str, Self); 7] = [
        ("normal", Self::Normal),
        ("time", Self::Time),
        ("illegal", Self::Illegal),
        ("crash", Self::Crash),
        ("memory", Self::Memory),
        ("flood", Self::Flood),
        ("resign", Self::Resign),
    ];
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize].0)
    }
}

/// An end that a player brought about outside the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forfeit {
    /// Who loses by it.
    pub offender: Player,
    /// Its kind.
    pub ending: Ending,
    /// What happened, in a sentence.
    pub cause: String,
    /// The last of what the offender's program wrote.
    pub output: String,
}

/// A game, finished or not. Its text comes from players and files, so escape it before showing it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// The game's full spec.
    pub game: String,
    /// The position that it began from, unless that is the start.
    pub position: Option<String>,
    /// The players' names by seat, if they are known.
    pub seats: Vec<String>,
    /// The moves and rolls, the opening included.
    pub moves: Vec<String>,
    /// How many of them a referee made as the opening, which are no player's doing.
    pub opening: usize,
    /// The result by seat, once there is one.
    pub outcomes: Option<Vec<Outcome>>,
    /// How it was cut short, if it was.
    pub forfeit: Option<Forfeit>,
    /// For taking a game up again: its seed.
    pub seed: Option<u64>,
    /// Likewise, the time left by seat.
    pub clocks: Vec<Duration>,
    /// Likewise, the time added after each move.
    pub increment: Duration,
}

impl Record {
    /// The record of `game` so far.
    pub fn of(game: &LiveGame) -> Self {
        let (position, moves, outcomes) = (game.setup(), game.history(), game.outcomes());
        Self { game: game.spec().into(), position, moves, outcomes, ..Self::default() }
    }

    /// Ends the record of `game` with a forfeit.
    pub fn forfeited(&mut self, game: &LiveGame, offender: Player, ending: Ending, cause: String) {
        self.outcomes = Some(game.forfeit(offender));
        self.forfeit = Some(Forfeit { offender, ending, cause, output: String::new() });
    }

    /// Reads `text`, which errors call `name`, in any of the formats, and checks all moves. `game` is the spec to read
    /// Gomoku's formats under, where they do not give the size or the rule.
    pub fn parse(name: &str, text: &str, registry: &Registry, game: Option<&str>) -> Result<Self, Error> {
        let start = text.trim_start().get(..9).unwrap_or_default();
        let list = || match text.len() > LARGEST_LIST_MIB << 20 {
            true => Err(Error::input(format!(
                "it is larger than the limit of {LARGEST_LIST_MIB} MiB for a list of stones"
            ))),
            false => Ok(text),
        };
        let foreign = if start.eq_ignore_ascii_case("piskvorky") {
            list().and_then(psq::read)
        } else if text.trim_start().starts_with('(') {
            sgf::read(text)
        } else if text.contains('=') {
            let record = native::read(name, text)?;
            return record.checked(registry).map_err(|error| error.within(name));
        } else {
            list().and_then(points::read)
        };
        foreign.and_then(|sheet| sheet.record(registry, game)).map_err(|error| error.within(name))
    }

    /// The record with its moves replayed, and with them and its position in their standard spelling.
    fn checked(self, registry: &Registry) -> Result<Self, Error> {
        let game = self.open(registry)?;
        let fits = |count: usize| count == 0 || count == game.players();
        if !fits(self.seats.len()) || !fits(self.clocks.len()) {
            return Err(Error::input(format!("seats and clocks must list {} players", game.players())));
        }
        let outcomes = match &self.forfeit {
            Some(forfeit) if forfeit.offender.index() >= game.players() => {
                return Err(Error::input(format!("the game has no seat {}", forfeit.offender)));
            }
            Some(forfeit) => {
                // Others who rank last forfeited too, as all do who fail to start.
                let mut outcomes = game.forfeit(forfeit.offender);
                let last = outcomes[forfeit.offender.index()];
                let pairs = outcomes.iter_mut().zip(self.outcomes.iter().flatten());
                pairs.filter(|(_, stated)| **stated == last).for_each(|(outcome, _)| *outcome = last);
                Some(outcomes)
            }
            None => game.outcomes(),
        };
        let position = self.position.and(game.setup());
        Ok(Self { game: game.spec().into(), position, moves: game.history(), outcomes, ..self })
    }

    /// The game after all of the record's moves.
    pub fn open(&self, registry: &Registry) -> Result<LiveGame, Error> {
        open_game(registry, &self.game, self.position.as_deref(), &self.moves.join(" "))
    }

    /// The record in the format that goes with a file's `extension`: `psq`, `sgf`, `pos` for a move string,
    /// and otherwise our own.
    pub fn text(&self, extension: &str) -> Result<String, Error> {
        match extension.to_ascii_lowercase().as_str() {
            "psq" => psq::write(self),
            "sgf" => sgf::write(self),
            "pos" => points::write(self),
            _ => Ok(native::write(self)),
        }
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.outcomes.as_ref().map(|_| self.forfeit.as_ref().map_or(Ending::Normal, |forfeit| forfeit.ending))
    }

    /// The record as an entry of `games`.
    pub fn json(&self) -> Value {
        let [ranks, scores] = outcomes_json(self.outcomes.as_deref());
        let forfeit = self.forfeit.as_ref();
        json!({
            "seats": self.seats,
            "position": self.position,
            "moves": self.moves,
            "opening": self.opening,
            "ranks": ranks,
            "scores": scores,
            "ending": self.ending().map(|ending| ending.to_string()),
            "offender": forfeit.map(|forfeit| forfeit.offender.seat()),
            "cause": forfeit.map(|forfeit| &forfeit.cause),
            "output": forfeit.map(|forfeit| &forfeit.output),
        })
    }

    /// A record that we wrote ourselves, taken on trust.
    #[doc(hidden)]
    pub fn stored(text: &str) -> Result<Self, Error> {
        native::read("a stored game", text)
    }

    /// The record in our own format.
    #[doc(hidden)]
    pub fn native(&self) -> String {
        native::write(self)
    }
}
