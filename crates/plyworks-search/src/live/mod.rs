//! A game in progress, with its types erased: moves and positions are text. Types are erased once for each
//! search, never for each node.

mod page;
mod records;
mod typed;

use std::fmt;
use std::path::Path;

use plyworks_core::{
    Dice, Error, Game, Gesture, Heuristic, Layout, Outcome, Picture, Player, Question, Scene, Tactics,
    Tuning, Turn, quote,
};

use typed::{Dynamic, Typed};

use crate::repetition::Past;
use crate::{
    Agent, AgentDef, AgentSetup, Kit, Limits, Playable, Signal, Solution, SolveOptions, Trace,
    TrainingExample,
};

/// The greatest depth of a perft.
const MAX_PERFT_DEPTH: usize = 1000;
/// The longest text of a position, in bytes.
const MAX_POSITION_BYTES: usize = 1 << 16;
/// An error lists at most this many of the legal moves.
const MOVES_IN_ERRORS: usize = 12;

/// What a game offers beyond its rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Catalogue {
    /// The values of `eval=`. The last is the default.
    pub heuristics: &'static [Heuristic],
    /// The name and the meaning of each feature that heuristics weigh.
    pub features: Vec<(&'static str, &'static str)>,
    /// The name and the meaning of each value of `moves=` other than `all`.
    pub filters: Vec<(&'static str, &'static str)>,
    /// The agents that only this game has.
    pub agents: Vec<AgentDef>,
    /// The default depth of the textbook agents.
    pub depth: usize,
    /// Whether it has dice.
    pub chance: bool,
    /// Whether a win by more is a better win.
    pub margins: bool,
    /// The worst and the best score.
    pub score_range: (f32, f32),
    /// A small but real advantage, in the engine's units.
    pub grain: f64,
    /// Whether its positions are hand-made trees.
    #[doc(hidden)]
    pub given: bool,
    /// Whether it has an exact solver of its own, which the engine asks.
    #[doc(hidden)]
    pub solver: bool,
}

/// One feature's part in a heuristic's value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Term {
    /// The feature's name.
    pub feature: &'static str,
    /// What it counts.
    pub help: &'static str,
    /// Its count in the position.
    pub count: i32,
    /// Its weight; 0 if the heuristic does not use it.
    pub weight: f64,
}

impl Term {
    /// The count times the weight.
    pub fn value(&self) -> f64 {
        (f64::from(self.count) * self.weight * 1000.0).round() / 1000.0
    }
}

/// A game in progress: the rules, a position and the moves that led to it. A call that fails changes nothing.
pub struct LiveGame {
    inner: Box<dyn Dynamic>,
}

impl LiveGame {
    pub(crate) fn new<G: Playable, T: Tactics<G>>(kit: Kit<G, T>) -> Self {
        Self { inner: Box::new(Typed::new(kit)) }
    }

    /// The game's spec with every option spelled out.
    pub fn spec(&self) -> &str {
        self.inner.spec()
    }

    /// The number of players.
    pub fn players(&self) -> usize {
        self.inner.players()
    }

    /// Who acts next.
    pub fn turn(&self) -> Turn {
        self.inner.turn()
    }

    /// The position, in the game's notation.
    pub fn position(&self) -> String {
        self.inner.position()
    }

    /// Sets up a position and forgets the moves played so far.
    pub fn set_position(&mut self, text: &str) -> Result<(), Error> {
        let set = if text.len() > MAX_POSITION_BYTES {
            Err(Error::input(format!("it is longer than {MAX_POSITION_BYTES} bytes")))
        } else {
            self.inner.set_position(&tidy(text))
        };
        set.map_err(|error| error.within(format_args!("bad position {}", quote(text))))
    }

    /// The legal moves in the game's order: at a chance node the rolls, and at the end none.
    pub fn legal(&self) -> Vec<String> {
        self.inner.legal().into_iter().map(|(text, _)| text).collect()
    }

    /// The moves and rolls played since the position was set up.
    pub fn history(&self) -> Vec<String> {
        self.inner.history(0)
    }

    /// The length of the [history](Self::history).
    pub fn plies(&self) -> usize {
        self.inner.plies()
    }

    /// The position that the history starts from, unless that is the game's start.
    pub fn setup(&self) -> Option<String> {
        self.inner.setup()
    }

    /// At a chance node, each roll with its probability.
    pub fn odds(&self) -> Vec<(String, f64)> {
        let rolls = if self.turn() == Turn::Chance { self.inner.legal() } else { Vec::new() };
        let total: f64 = rolls.iter().map(|&(_, weight)| f64::from(weight)).sum();
        rolls.into_iter().map(|(roll, weight)| (roll, f64::from(weight) / total)).collect()
    }

    /// Plays a move or a roll, written in any letter case.
    pub fn play(&mut self, text: &str) -> Result<(), Error> {
        let text = text.trim_matches(is_blank);
        if self.inner.play(text) { Ok(()) } else { Err(self.refuse(text)) }
    }

    /// Plays moves separated by spaces or commas: all of them, or none if one is illegal.
    pub fn play_all(&mut self, moves: &str) -> Result<(), Error> {
        let moves = moves.split(|c| is_blank(c) || c == ',').filter(|text| !text.is_empty());
        for (played, text) in moves.enumerate() {
            if let Err(error) = self.play(text) {
                (0..played).for_each(|_| _ = self.undo());
                return Err(error.within(format_args!("move {}", played + 1)));
            }
        }
        Ok(())
    }

    fn refuse(&self, text: &str) -> Error {
        let legal = self.legal();
        let mut listed = legal[..legal.len().min(MOVES_IN_ERRORS)].join(" ");
        if legal.len() > MOVES_IN_ERRORS {
            listed += &format!(" and {} more", legal.len() - MOVES_IN_ERRORS);
        }
        let cause = match self.turn() {
            Turn::Over => "the game is over".into(),
            Turn::Chance => format!("a die must be rolled first: {listed}"),
            Turn::Player(_) => match self.inner.refusal(&text.to_ascii_lowercase()) {
                Some(cause) => format!("{cause}; legal: {listed}"),
                None => format!("legal: {listed}"),
            },
        };
        Error::input(format!("{} is not a legal move ({cause})", quote(text)))
    }

    /// Takes back the last move or roll. False if there is none.
    pub fn undo(&mut self) -> bool {
        self.inner.undo()
    }

    /// At a chance node, the face that `dice` show; it is not yet played.
    pub fn roll(&self, dice: &mut Dice) -> Option<String> {
        (self.turn() == Turn::Chance).then(|| {
            let mut faces = self.inner.legal();
            let weights = faces.iter().map(|&(_, weight)| weight);
            let ticket = dice.below(weights.clone().map(usize::from).sum());
            faces.swap_remove(crate::chance::face_at(weights, ticket)).0
        })
    }

    /// The result by seat, once the game is over.
    pub fn outcomes(&self) -> Option<Vec<Outcome>> {
        (self.turn() == Turn::Over).then(|| self.inner.outcomes())
    }

    /// The picture of the position, with the last move marked.
    pub fn scene(&self) -> Scene {
        self.inner.scene()
    }

    /// As [`scene`](Self::scene), drawn in shapes.
    pub fn picture(&self) -> Picture {
        self.inner.picture()
    }

    /// Each legal move with how it is made on the [picture](Self::picture).
    pub fn gestures(&self) -> Vec<(String, Gesture)> {
        self.inner.gestures()
    }

    /// The board as [one number for each cell](plyworks_core::View::numbers) of the scene.
    pub fn numbers(&self) -> Vec<i32> {
        self.inner.numbers()
    }

    /// The result by seat if `offender` forfeits here. The offender ranks last with the worst score, and a single
    /// opponent gets the best; several rank and score as the position stands.
    pub fn forfeit(&self, offender: Player) -> Vec<Outcome> {
        let (players, (worst, best)) = (self.players(), self.catalogue().score_range);
        let standing =
            if players == 2 { vec![Outcome { rank: 1, score: best }; 2] } else { self.inner.outcomes() };
        let others =
            Player::all(players).filter(|&player| player != offender).map(|player| standing[player.index()]);
        let outcome = |player: Player| match standing[player.index()] {
            _ if player == offender => Outcome { rank: players as u8, score: worst },
            own => Outcome {
                rank: 1 + others.clone().filter(|other| other.rank < own.rank).count() as u8,
                ..own
            },
        };
        Player::all(players).map(outcome).collect()
    }

    /// What the legal move `text` does, if that is worth telling: "captures 5".
    pub fn remark(&self, text: &str) -> Option<String> {
        self.inner.remark(text.trim_matches(is_blank))
    }

    /// The next choice to put to a person who has typed only the `start` of a move.
    pub fn question(&self, start: &str) -> Option<Question> {
        self.require_choice().ok()?;
        self.inner.question(&start.trim_matches(is_blank).to_ascii_lowercase())
    }

    /// The game's heuristics, filters and agents.
    pub fn catalogue(&self) -> Catalogue {
        self.inner.catalogue()
    }

    /// The agent that `spec` describes, such as `alphabeta:depth=6`. `seed` drives whatever it leaves to chance.
    pub fn agent(&self, spec: &str, seed: u64) -> Result<Box<dyn Agent>, Error> {
        self.agent_with(spec, &AgentSetup::new(seed))
    }

    /// As [`agent`](Self::agent), with more choices.
    pub fn agent_with(&self, spec: &str, setup: &AgentSetup) -> Result<Box<dyn Agent>, Error> {
        self.inner.agent(spec, setup)
    }

    /// Runs the `minimax` or `alphabeta` agent that `spec` describes, and records its tree: as many whole levels as
    /// fit in `most` nodes.
    pub fn trace(
        &self,
        spec: &str,
        setup: &AgentSetup,
        limits: &Limits,
        most: usize,
    ) -> Result<Trace, Error> {
        self.require_choice()?;
        self.inner.trace((spec, setup), limits, most)
    }

    /// Every feature with its count for `player` and its weight in `eval`, or in the default heuristic. The value
    /// is the sum of the products. A file of weights is looked for from `folder`, and refused without one.
    pub fn explain(
        &self,
        eval: Option<&str>,
        folder: Option<&Path>,
        player: Player,
    ) -> Result<Vec<Term>, Error> {
        if player.index() >= self.players() {
            return Err(Error::input(format!("the game has no player {player}")));
        }
        self.inner.explain(eval, folder, player)
    }

    /// The number of sequences of exactly `depth` plies from here, or `None` if `signal` stopped the count.
    pub fn perft(&self, depth: usize, signal: &Signal) -> Result<Option<u64>, Error> {
        if depth > MAX_PERFT_DEPTH {
            return Err(Error::input(format!("depth must be from 0 to {MAX_PERFT_DEPTH}, not {depth}")));
        }
        Ok(self.inner.perft(depth, signal))
    }

    /// Finds the exact value of the position, in a two-player game without dice. `progress` is called
    /// whenever more is known.
    pub fn solve(
        &self,
        options: &SolveOptions,
        progress: &mut dyn FnMut(&Solution),
    ) -> Result<Solution, Error> {
        if self.catalogue().given {
            return Err(Error::input(
                "a hand-made tree needs no solver: search it with minimax or alphabeta",
            ));
        } else if self.players() != 2 || self.catalogue().chance {
            return Err(Error::input(format!(
                "only games for two players without dice can be solved, not {}",
                self.spec()
            )));
        }
        self.require_choice()?;
        self.inner.solve(options, progress)
    }

    /// Runs the conformance suite on `games` random games from this position. It checks the promises of
    /// [`Game`], [`Notation`](plyworks_core::Notation) and [`Tactics`], and that all searches agree. The error
    /// names the first broken promise and its position.
    ///
    /// It needs the feature `check`, which is on by default.
    #[cfg(feature = "check")]
    pub fn check(&self, games: usize, seed: u64) -> Result<(), Error> {
        self.inner.check(games, seed).map_err(|fault| Error::Failed(format!("{}: {fault}", self.spec())))
    }

    /// What the game shows to fitted weights, and the parameters of its search.
    #[doc(hidden)]
    pub fn layout(&self) -> (Layout, Tuning) {
        self.inner.layout()
    }

    /// The moves that the engine would consider.
    #[doc(hidden)]
    pub fn candidates(&self) -> Vec<String> {
        self.require_choice().map_or(Vec::new(), |()| self.inner.candidates())
    }

    /// What fitted weights can learn from this position, in which `best` is the move.
    #[doc(hidden)]
    pub fn training_example(&self, best: &str) -> Option<TrainingExample> {
        self.require_choice().ok().and_then(|()| self.inner.training_example(best))
    }

    pub(crate) fn state<G: Game>(&self) -> Option<&G::State> {
        self.inner.state().downcast_ref()
    }

    pub(crate) fn past(&self) -> &Past {
        self.inner.past()
    }

    /// Fails unless a player is to move.
    pub(crate) fn require_choice(&self) -> Result<(), Error> {
        match self.turn() {
            Turn::Player(_) => Ok(()),
            Turn::Chance => {
                Err(Error::input(format!("a die must be rolled first: {}", self.legal().join(" "))))
            }
            Turn::Over => Err(Error::input("the game is over, so there is no move to choose")),
        }
    }
}

impl Clone for LiveGame {
    fn clone(&self) -> Self {
        Self { inner: self.inner.fork() }
    }
}

impl fmt::Debug for LiveGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LiveGame").field("spec", &self.spec()).field("position", &self.position()).finish()
    }
}

/// White space, or the byte order mark that comes with text pasted from a file.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// The text with single spaces, and none at its ends or beside a comma or a slash.
fn tidy(text: &str) -> String {
    let mut tidy = String::new();
    for word in text.split(is_blank).filter(|word| !word.is_empty()) {
        if !tidy.is_empty() && !tidy.ends_with([',', '/']) && !word.starts_with([',', '/']) {
            tidy.push(' ');
        }
        tidy.push_str(word);
    }
    tidy
}
