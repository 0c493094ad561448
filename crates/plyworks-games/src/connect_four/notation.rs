//! A move is a column's number. A position is its rows from the top, or else the columns that were played.

use plyworks_core::{Error, Game, Notation, Player, Turn};

use super::rules::{BOTTOM, Column, ConnectFour, State, cell, has_four, whole};
use crate::text::{join, misshapen};

pub(super) const DISCS: [char; 2] = ['X', 'O'];

impl ConnectFour {
    /// The position after a run of digits, such as 4453.
    fn after_digits(&self, text: &str) -> Result<State, Error> {
        let mut state = self.start();
        for (number, digit) in (1..).zip(text.bytes()) {
            let column = digit.wrapping_sub(b'1');
            let fault = match self.turn(&state) {
                Turn::Over => Some("the game is over".into()),
                _ => self.fault(&state, column.into()),
            };
            if let Some(fault) = fault {
                return Err(Error::input(format!("move {number}: {fault}")));
            }
            self.play(&mut state, column);
        }
        Ok(state)
    }

    fn fault(&self, state: &State, column: usize) -> Option<String> {
        if column >= self.columns {
            Some(format!("the columns are 1 to {}", self.columns))
        } else {
            (state.empty & whole(column as Column) == 0).then(|| format!("column {} is full", column + 1))
        }
    }
}

impl Notation for ConnectFour {
    fn move_text(&self, column: Column) -> String {
        (column + 1).to_string()
    }

    fn position_text(&self, state: &State) -> String {
        let letter = |column, row| state.owner(cell(column, row)).map_or('.', |owner| DISCS[owner.index()]);
        let row = |row| (0..self.columns).map(|column| letter(column, row)).collect::<String>();
        join((0..self.rows).rev().map(row), "/")
    }

    fn parse_position(&self, text: &str) -> Result<State, Error> {
        if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
            return self.after_digits(text);
        }
        let text = text.to_ascii_uppercase();
        let rows: Vec<&str> = text.rsplit(['/', ' ']).collect();
        let is_row =
            |row: &&str| row.len() == self.columns && row.chars().all(|letter| "XO.-".contains(letter));
        if rows.len() != self.rows || !rows.iter().all(is_row) {
            let parts =
                format!("the columns played, as in 4453, or {} rows of X, O and . from the top", self.rows);
            return Err(misshapen(self, &parts));
        }
        let discs = DISCS.map(|disc| {
            let cells = |(row, text): (usize, &&str)| {
                text.match_indices(disc).map(|(column, _)| cell(column, row)).sum::<u64>()
            };
            rows.iter().enumerate().map(cells).sum::<u64>()
        });
        let taken = discs[0] | discs[1];
        let mover = match discs[0].count_ones().checked_sub(discs[1].count_ones()) {
            Some(lead @ (0 | 1)) => Player::new(lead as usize),
            _ => return Err(Error::input("X must have as many discs as O, or one more")),
        };
        let (floating, own, other) =
            (taken & !(taken << 1 | BOTTOM), discs[mover.index()], discs[mover.other().index()]);
        if floating != 0 {
            Err(Error::input(format!(
                "a disc in column {} has nothing under it",
                floating.trailing_zeros() / 8 + 1
            )))
        } else if has_four(own) {
            Err(Error::input("a move was made after a four was complete"))
        } else {
            Ok(self.state([own, other]))
        }
    }

    fn refusal(&self, state: &State, text: &str) -> Option<String> {
        self.fault(state, text.parse::<usize>().ok()?.wrapping_sub(1))
    }
}
