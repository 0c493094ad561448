//! Gomoku's moves and positions as text.

use plyworks_core::{Error, Notation, Player, parse_seat, quote};

use super::board::{Point, Points};
use super::rules::{BLACK, Gomoku, State};
use crate::text::join;

pub(super) const COLOURS: [&str; 2] = ["black", "white"];

pub(super) fn column_letter(column: usize) -> char {
    char::from(b'a' + column as u8)
}

impl Gomoku {
    fn parse_point(&self, text: &str) -> Result<Point, Error> {
        let found = self.board.iter().find(|&point| self.move_text(point).eq_ignore_ascii_case(text));
        found.ok_or_else(|| {
            let last = self.move_text(Point::new(self.size - 1, self.size - 1));
            Error::input(format!("{} is not a point from a1 to {last}", quote(text)))
        })
    }

    /// Refuses fives that no game can have made, given who moved `last`.
    fn check_fives(&self, stones: &[Points; 2], last: Player) -> Result<(), String> {
        let own = &stones[last.index()];
        let made_last = |point| {
            let mut before = *own;
            before.toggle(point);
            !self.has_five(&before, last)
        };
        match (self.has_five(own, last), self.has_five(&stones[last.other().index()], last.other())) {
            (true, true) => Err("both players have five in a row".into()),
            (false, true) => {
                Err(format!("{} has moved after the opponent's five in a row", COLOURS[last.index()]))
            }
            (true, false) if !own.iter().any(made_last) => {
                Err(format!("{} has fives that no one move made", COLOURS[last.index()]))
            }
            _ => Ok(()),
        }
    }
}

impl Notation for Gomoku {
    fn move_text(&self, point: Point) -> String {
        format!("{}{}", column_letter(point.column()), point.row() + 1)
    }

    fn position_text(&self, state: &State) -> String {
        let list = |player| match join(state.stones(player).iter().map(|point| self.move_text(point)), ",") {
            list if list.is_empty() => "-".into(),
            list => list,
        };
        format!("{} {}", join(Player::all(2).map(list), "/"), state.mover())
    }

    fn parse_position(&self, text: &str) -> Result<State, Error> {
        let parts = text.split_once(' ').and_then(|(stones, mover)| Some((stones.split_once('/')?, mover)));
        let ((black, white), mover) = parts.ok_or_else(|| {
            Error::input("write black's stones, white's and the player to move, as in h8,i9/g7 2 or -/- 1")
        })?;
        let mut stones = [Points::default(); 2];
        for (side, list) in [black, white].into_iter().enumerate().filter(|&(_, list)| list != "-") {
            for name in list.split(',') {
                let point = self.parse_point(name)?;
                if stones.iter().any(|stones| stones.has(point)) {
                    return Err(Error::input(format!("two stones are on {}", self.move_text(point))));
                }
                stones[side].toggle(point);
            }
        }
        let (mover, [black, white]) = (parse_seat(mover, 2)?, stones.map(|stones| stones.count()));
        if black - white != i32::from(mover != BLACK) {
            let (colour, needed) =
                (COLOURS[mover.index()], ["as many stones as", "one stone more than"][mover.index()]);
            return Err(Error::input(format!(
                "with {colour} to move, black must have {needed} white, not {black} against {white}"
            )));
        }
        self.check_fives(&stones, mover.other()).map_err(Error::Input)?;
        Ok(self.state(&stones))
    }

    fn refusal(&self, state: &State, text: &str) -> Option<String> {
        match self.parse_point(text) {
            Err(error) => Some(error.to_string()),
            Ok(point) if state.owner(point).is_some() => Some(format!("{text} is taken")),
            Ok(point) => self
                .foul(state, state.mover(), point)
                .map(|foul| format!("renju forbids black to make {foul}")),
        }
    }
}
