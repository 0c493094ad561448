//! Agents: what chooses moves, typed inside a game and erased outside it.

mod builtin;
mod setup;
mod simple;

use std::sync::Arc;

use plyworks_core::{Error, Game, Notation, OptionDef, Player, Turn};

pub(crate) use builtin::{BUILTIN, build, trace};
pub use setup::{AgentSetup, Estimate, Leaf};

use crate::{Limits, LiveGame, Report};

/// Chooses moves in one game. It may keep tables from move to move. [`LiveGame::agent`] makes one from a spec.
pub trait Agent: Send {
    /// Chooses a move for the player whose turn it is. A search that deepens calls `progress` after each step.
    /// However tight the limits, the move is legal.
    fn choose(
        &mut self,
        game: &LiveGame,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, Error>;

    /// Whether its seed affects its moves.
    fn uses_chance(&self) -> bool {
        false
    }
}

/// An agent written against one game's own types. [`Kit::agent`](crate::Kit::agent) offers it by name.
pub trait Searcher<G: Game>: Send {
    /// As [`Agent::choose`]. A player is to move in `state`; the time taken is filled in by the caller.
    fn search(
        &mut self,
        state: &G::State,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, Error>;

    /// As [`Agent::uses_chance`].
    fn uses_chance(&self) -> bool {
        false
    }
}

/// The name and the options of a kind of agent.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AgentDef {
    /// The name in specs.
    pub name: &'static str,
    /// One line about it.
    pub help: &'static str,
    /// Its options.
    pub options: &'static [OptionDef],
}

impl AgentDef {
    /// A kind of agent.
    pub const fn new(name: &'static str, help: &'static str, options: &'static [OptionDef]) -> Self {
        Self { name, help, options }
    }
}

/// The player to move, in a position where there is one.
pub(crate) fn mover<G: Game>(game: &G, state: &G::State) -> Player {
    match game.turn(state) {
        Turn::Player(player) => player,
        turn => unreachable!("a search was started on a position whose turn is {turn:?}"),
    }
}

/// A [`Searcher`] as an [`Agent`].
pub(crate) struct Erased<G: Game> {
    pub game: Arc<G>,
    /// The full spec of the game that it was made for.
    pub game_spec: String,
    pub searcher: Box<dyn Searcher<G>>,
    /// The limits in the agent's own spec.
    pub own: Limits,
}

impl<G: Notation> Agent for Erased<G> {
    fn choose(
        &mut self,
        game: &LiveGame,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, Error> {
        let start = crate::Instant::now();
        let state = game.state::<G>().filter(|_| game.spec() == self.game_spec).ok_or_else(|| {
            Error::input(format!("this agent was made for {}, not for {}", self.game_spec, game.spec()))
        })?;
        game.require_choice()?;
        let limits = Limits { past: game.past().clone(), ..limits.within(&self.own) };
        let rules = &*self.game;
        let erase = |report: &Report<G::Move>| Report { elapsed: start.elapsed(), ..report.spelled(rules) };
        let report = self.searcher.search(state, &limits, &mut |report| progress(&erase(report)))?;
        Ok(erase(&report))
    }

    fn uses_chance(&self) -> bool {
        self.searcher.uses_chance()
    }
}
