//! What a game can offer to those who set it as an exercise.

use crate::LiveGame;

/// A game's help for teachers.
#[derive(Clone, Copy, Debug)]
pub struct Teaching {
    /// The rules and features in Python, for the starter of an exercise.
    pub python: &'static str,
    /// Whether all this holds for the game with a given spec, whose options may change its rules.
    pub covers: fn(&str) -> bool,
    /// Whether a legal move earns another turn, also where it ends the game.
    pub moves_again: fn(&LiveGame, &str) -> bool,
    /// The ways in which students get the rules wrong.
    pub misreadings: &'static [Misreading],
}

/// A wrong version of a game's rules.
#[derive(Clone, Copy, Debug)]
pub struct Misreading {
    /// The stable name of the mistake. Several versions may share one.
    pub name: &'static str,
    /// What the student is told.
    pub help: &'static str,
    /// What a legal move leads to by these rules, if that is not what it should.
    pub play: fn(&LiveGame, &str) -> Option<Misplay>,
}

/// The result of a move under a [`Misreading`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Misplay {
    /// Play goes on from this position.
    Position(String),
    /// The game ends with player 1 ahead by this much.
    Margin(i32),
}
