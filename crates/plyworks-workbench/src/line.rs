//! A line of play: how every front end names a position.

use plyworks::{Error, LiveGame, Registry};
use serde::Deserialize;

/// The game of `spec`, from `position` if there is one, after `moves`, which spaces or commas separate.
pub fn open_game(
    registry: &Registry,
    spec: &str,
    position: Option<&str>,
    moves: &str,
) -> Result<LiveGame, Error> {
    let mut game = registry.open(spec)?;
    if let Some(position) = position {
        game.set_position(position)?;
    }
    game.play_all(moves)?;
    Ok(game)
}

/// A game, perhaps a position to start from, and moves.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Line {
    /// The game's spec.
    pub game: String,
    /// The position before the moves, unless that is the start.
    pub position: Option<String>,
    /// The moves and rolls.
    #[serde(default)]
    pub moves: Vec<String>,
}

impl Line {
    /// The line that led to the position of `game`.
    pub fn of(game: &LiveGame) -> Self {
        Self { game: game.spec().into(), position: game.setup(), moves: game.history() }
    }

    /// The game at the end of the line.
    pub fn open(&self, registry: &Registry) -> Result<LiveGame, Error> {
        let game = open_game(registry, &self.game, self.position.as_deref(), &self.moves.join(" "))?;
        if game.plies() != self.moves.len() {
            return Err(Error::input("each item of moves must be exactly one move"));
        }
        Ok(game)
    }
}
