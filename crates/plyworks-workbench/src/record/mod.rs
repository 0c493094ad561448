//! Game records: our own format for every game, and Gomoku's customary ones.

mod file;
mod list;
mod movetext;
mod native;
pub mod points;
mod psq;
mod renlib;
mod requests;
mod rif;
mod sgf;
mod sheet;
#[cfg(test)]
mod tests;
mod variations;
mod yixin;

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use plyworks::{Error, LiveGame, Outcome, Player, Registry};
use serde_json::{Value, json};

pub(crate) use file::formats;
pub use file::{Listed, Reading, Written, each_game};
pub use requests::{Export, Import};
pub use variations::{Node, Variations};

use crate::json::outcomes_json;
use crate::open_game;

/// What a record can say about its occasion.
const TAGS: [&str; 6] = ["title", "event", "site", "date", "round", "rules"];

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
    /// The players called it a draw.
    Agreed,
}

impl Ending {
    const NAMES: [(&str, Self); 8] = [
        ("normal", Self::Normal),
        ("time", Self::Time),
        ("illegal", Self::Illegal),
        ("crash", Self::Crash),
        ("memory", Self::Memory),
        ("flood", Self::Flood),
        ("resign", Self::Resign),
        ("agreed", Self::Agreed),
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
    /// Any of its `title`, `event`, `site`, `date`, `round` and `rules`.
    pub tags: BTreeMap<String, String>,
    /// The illegal move that forfeited it, if that is known. It is not among the moves.
    pub foul: Option<String>,
    /// The whole tree if there are comments or variations, and otherwise only a root.
    #[doc(hidden)]
    pub variations: Variations,
    /// Whether the outcomes are a draw that the players agreed on.
    #[doc(hidden)]
    pub agreed: bool,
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

    /// Ends the record of `game` with a draw.
    fn agree(&mut self, game: &LiveGame) {
        let (worst, best) = game.catalogue().score_range;
        self.outcomes = Some(vec![Outcome { rank: 1, score: (worst + best) / 2.0 }; game.players()]);
        self.agreed = true;
    }

    /// Keeps the `tree` of the moves, if it says more than they do.
    fn keep(&mut self, tree: Variations) {
        self.variations =
            if tree.has_comments() || tree.has_branches() { tree } else { Variations::default() };
    }

    /// All moves, with their comments.
    #[doc(hidden)]
    pub fn tree(&self) -> Variations {
        self.variations.led_by(&self.moves)
    }

    /// Reads the first game of `text`, which errors call `name`, in any of the formats, and checks all moves. `game` is
    /// the spec to read Gomoku's formats under, where they do not give the size or the rule.
    pub fn parse(name: &str, text: &str, registry: &Registry, game: Option<&str>) -> Result<Self, Error> {
        // Our own text is taken as it is, without the tidying that a file gets.
        if file::is_native(text)
            && let Some(record) = native::read_all(name, text)?.into_iter().next()
        {
            return record.checked(registry).map_err(|error| error.within(name));
        }
        Ok(Reading::of((name, text.as_bytes()), 1, registry, game)?.0.record)
    }

    /// The record with its moves replayed, and with them and its position in their standard spelling.
    fn checked(mut self, registry: &Registry) -> Result<Self, Error> {
        if self.variations != Variations::default() {
            let (mut tree, mut start) =
                (self.tree(), open_game(registry, &self.game, self.position.as_deref(), "")?);
            if let Some(refusal) = tree.replay(&mut start).into_iter().next() {
                let line = plyworks_core::quote(&tree.path(refusal.node).join(" "));
                return Err(refusal.error.within(format_args!("in the line {line}")));
            }
            self.moves = tree.main_moves();
            self.keep(tree);
        }
        let game = self.open(registry)?;
        if std::mem::take(&mut self.agreed) && game.outcomes().is_none() {
            self.agree(&game);
        }
        let is_foul = |mv: &String| points::point(mv).is_some() && game.clone().play(mv).is_err();
        self.foul = self.foul.take().filter(is_foul).filter(|_| {
            self.forfeit.as_ref().is_some_and(|forfeit| forfeit.ending == Ending::Illegal)
                && game.outcomes().is_none()
        });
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
            None if self.agreed => self.outcomes.clone(),
            None => game.outcomes(),
        };
        let position = self.position.and(game.setup());
        Ok(Self { game: game.spec().into(), position, moves: game.history(), outcomes, ..self })
    }

    /// The game after all of the record's moves.
    pub fn open(&self, registry: &Registry) -> Result<LiveGame, Error> {
        open_game(registry, &self.game, self.position.as_deref(), &self.moves.join(" "))
    }

    /// The record in the format that goes with a file's `extension`: `sgf`, `psq`, `rec`, `sav`, `rif`, `pos` for a move
    /// string, and otherwise our own.
    pub fn text(&self, extension: &str) -> Result<String, Error> {
        String::from_utf8(Written::new(std::slice::from_ref(self), extension)?.bytes)
            .map_err(|_| Error::input(format!("a .{extension} file is not text")))
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        let unforced = if self.agreed { Ending::Agreed } else { Ending::Normal };
        self.outcomes.as_ref().map(|_| self.forfeit.as_ref().map_or(unforced, |forfeit| forfeit.ending))
    }

    /// As [`json`](Self::json), with the game, the tree, the tags and the foul.
    #[doc(hidden)]
    pub fn study_json(&self) -> Value {
        let mut object = self.json();
        (object["game"], object["nodes"]) = (json!(self.game), json!(self.tree().nodes()));
        (object["tags"], object["foul"]) = (json!(self.tags), json!(self.foul));
        object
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
