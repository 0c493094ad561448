//! A move is a square such as d3, or `pass`. A position is its rows from the top, and who is to move.

use plyworks_core::{Error, Notation, Player};

use super::rules::{Othello, PASS, Square, State, disc};
use crate::text::{counted, join, misshapen, square_name};

/// Black's and white's.
pub(super) const DISCS: [char; 2] = ['X', 'O'];
pub(super) const COLOURS: [&str; 2] = ["black", "white"];

impl Othello {
    /// The text of the position in which `owner` tells whose disc is on each square.
    pub(super) fn spell(&self, owner: impl Fn(Square) -> Option<Player>, mover: Player) -> String {
        let letter =
            |column, row| owner(self.square(column, row)).map_or('.', |owner| DISCS[owner.index() % 2]);
        let row = |row| (0..self.size).map(|column| letter(column, row)).collect::<String>();
        format!("{} {}", join((0..self.size).map(row), "/"), DISCS[mover.index() % 2])
    }
}

impl Notation for Othello {
    fn move_text(&self, square: Square) -> String {
        match usize::from(square - self.square(0, 0)) {
            _ if square == PASS => "pass".into(),
            place => square_name(place % 8, place / 8),
        }
    }

    fn position_text(&self, state: &State) -> String {
        self.spell(|square| state.owner(square), state.mover)
    }

    /// It also reads a line of the Othello Board File format, where remarks follow a semicolon.
    fn parse_position(&self, text: &str) -> Result<State, Error> {
        let text = text.split(';').next().unwrap_or_default().to_ascii_uppercase().replace(['/', ' '], "");
        let owner = |letter| match letter {
            'X' | '*' | 'B' => Some(Some(Player::FIRST)),
            'O' | 'W' => Some(Some(Player::SECOND)),
            '.' | '-' => Some(None),
            _ => None,
        };
        let owners: Vec<_> = text.chars().map(owner).collect::<Option<_>>().unwrap_or_default();
        let Some((&Some(mover), owners)) =
            owners.split_last().filter(|(_, board)| board.len() == self.size.pow(2))
        else {
            return Err(misshapen(
                self,
                &format!("{} rows of X, O and . from the top, and X or O to move", self.size),
            ));
        };
        let held = |player| {
            self.squares()
                .zip(owners)
                .filter(|&(_, &owner)| owner == Some(player))
                .map(|((.., square), _)| disc(square))
                .sum()
        };
        Ok(self.state([held(mover), held(mover.other())], mover))
    }

    fn refusal(&self, state: &State, text: &str) -> Option<String> {
        if text == "pass" {
            return Some("only a player who has no other move may pass".into());
        }
        let (.., square) = self.squares().find(|&(.., square)| self.move_text(square) == text)?;
        Some(
            if state.owner(square).is_some() { "that square is taken" } else { "it would turn no disc over" }
                .into(),
        )
    }

    fn remark(&self, state: &State, square: Square) -> Option<String> {
        let turned = (state.discs[1] ^ state.after(square)[1]).count_ones();
        (turned > 0).then(|| format!("turns {}", counted(turned, "disc")))
    }
}
