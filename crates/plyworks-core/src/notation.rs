//! Moves and positions as text.

use std::ops::RangeInclusive;

use crate::{Error, Game, Player, quote};

/// How a game's moves and positions are written and read.
pub trait Notation: Game {
    /// The one spelling of a move, with no spaces or commas. Moves are read by comparing with the
    /// spellings of the legal ones, in any letter case.
    fn move_text(&self, mv: Self::Move) -> String;

    /// The one spelling of a position.
    fn position_text(&self, state: &Self::State) -> String;

    /// Reads a position, and refuses an impossible one with its cause. The text comes trimmed, with
    /// single spaces and none beside a comma or a slash.
    fn parse_position(&self, text: &str) -> Result<Self::State, Error>;

    /// Why `text`, in lower case, is not a legal move, if the game can say more than that it is not.
    fn refusal(&self, _state: &Self::State, _text: &str) -> Option<String> {
        None
    }

    /// What the legal move `mv` does, if that is worth telling: "captures 5".
    fn remark(&self, _state: &Self::State, _mv: Self::Move) -> Option<String> {
        None
    }

    /// The next choice to put to a person who has typed only the start of a move, in lower case.
    fn question(&self, _state: &Self::State, _start: &str) -> Option<Question> {
        None
    }
}

/// A choice that arises part of the way through a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// What is asked.
    pub prompt: String,
    /// What can be answered.
    pub answers: Vec<Answer>,
}

/// One answer to a [`Question`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// What the person types.
    pub word: String,
    /// What it means.
    pub help: String,
    /// The move, or its longer start, once this is chosen.
    pub leads_to: String,
}

/// Reads a whole number within `range`; `what` names it in the error.
pub fn parse_count(what: &str, text: &str, range: RangeInclusive<u64>) -> Result<u64, Error> {
    text.parse().ok().filter(|count| range.contains(count)).ok_or_else(|| {
        let (low, high) = range.into_inner();
        Error::input(format!("{what} must be a whole number from {low} to {high}, not {}", quote(text)))
    })
}

/// Reads the seat of the player to move, among `players`.
pub fn parse_seat(text: &str, players: usize) -> Result<Player, Error> {
    Ok(Player::new(parse_count("the player to move", text, 1..=players as u64)? as usize - 1))
}
