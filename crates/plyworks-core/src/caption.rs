//! What a page says beside a board.

use crate::Piece;

/// How to play a game by pointing at its picture, under the options that it has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guide {
    /// What players call the game under these options, such as "Renju".
    pub title: String,
    /// The rules, with what each sign on the board means.
    pub rules: String,
}

impl Guide {
    /// A guide with this title and these rules.
    pub fn new(title: impl ToString, rules: impl ToString) -> Self {
        Self { title: title.to_string(), rules: rules.to_string() }
    }
}

/// How a game stands, as far as its picture does not show it. Any part may be left empty.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Caption {
    /// A few words by seat: "2 of 5 dice lost".
    pub standings: Vec<String>,
    /// How far the game has come, "Round 3 of 150", or at its end why it is over.
    pub stage: Option<String>,
    /// The spots that have decided the game, such as five in a row.
    pub decisive: Vec<String>,
    /// The piece of each seat, where sides can be exchanged.
    pub pieces: Vec<Piece>,
    /// What the mover is asked to do, if that is not an ordinary move.
    pub prompt: Option<String>,
}
