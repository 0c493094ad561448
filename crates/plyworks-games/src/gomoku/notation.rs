//! Gomoku's moves and positions as text.

use plyworks_core::{Answer, Error, Notation, Player, Question, parse_count, parse_seat, quote};

use super::board::{Point, Points};
use super::rules::{Gomoku, MOST_PASSES, State};
use super::swap2::{PROPOSED, Stage};
use crate::text::join;

pub(super) const COLOURS: [&str; 2] = ["black", "white"];

/// The moves that place no stone, with their names and what they do.
const WORDS: [(Point, &str, &str); 4] = [
    (Point::PASS, "pass", "places no stone"),
    (Point::BLACK, "black", "takes the black stones"),
    (Point::WHITE, "white", "takes the white stones, and moves next"),
    (Point::TWO, "two", "places two more stones, and leaves the choice of colour to the opponent"),
];

pub(super) fn column_letter(column: usize) -> char {
    char::from(b'a' + column as u8)
}

fn word(mv: Point) -> Option<(&'static str, &'static str)> {
    WORDS.iter().find(|word| word.0 == mv).map(|&(_, name, help)| (name, help))
}

impl Gomoku {
    fn parse_point(&self, text: &str) -> Result<Point, Error> {
        let found = self.board.iter().find(|&point| self.move_text(point).eq_ignore_ascii_case(text));
        found.ok_or_else(|| {
            let last = self.move_text(Point::new(self.columns - 1, self.rows - 1));
            Error::input(format!("{} is not a point from a1 to {last}", quote(text)))
        })
    }

    fn parse_stones(&self, lists: [&str; 2]) -> Result<[Points; 2], Error> {
        let mut stones = [Points::default(); 2];
        for (side, list) in lists.into_iter().enumerate().filter(|&(_, list)| list != "-") {
            for name in list.split(',') {
                let point = self.parse_point(name)?;
                if stones.iter().any(|stones| stones.has(point)) {
                    return Err(Error::input(format!("two stones are on {}", self.move_text(point))));
                }
                stones[side].toggle(point);
            }
        }
        if Player::all(2).all(|player| self.has_won(&stones, player)) {
            return Err(Error::input("both players have five in a row"));
        }
        Ok(stones)
    }

    /// The position during swap2 that has these `stones`, if `seat` is to act in it.
    fn parse_opening(&self, stones: &[Points; 2], stage: Stage, seat: Player) -> Result<State, Error> {
        let [black, white] = stones.map(|stones| stones.count() as u16);
        if !matches!(black.checked_sub(white), Some(0 | 1)) || stage.seat(black + white) != Some(seat) {
            return Err(Error::input(format!(
                "swap2 has no such stage with {black} black stones, {white} white ones and player {seat} to move"
            )));
        }
        Ok(self.arranged(stones, Player::new(usize::from(black - white)), seat, stage, 0))
    }
}

impl Notation for Gomoku {
    /// Reading a move spells every legal one, so this does without the machinery of formatting.
    fn move_text(&self, point: Point) -> String {
        if !point.is_stone() {
            return word(point).unwrap_or_default().0.into();
        }
        let (mut text, row) = (String::with_capacity(3), point.row() as u8 + 1);
        text.push(column_letter(point.column()));
        text.extend((row >= 10).then_some(char::from(b'0' + row / 10)));
        text.push(char::from(b'0' + row % 10));
        text
    }

    fn position_text(&self, state: &State) -> String {
        let list = |player| match join(state.stones(player).iter().map(|point| self.move_text(point)), ",") {
            list if list.is_empty() => "-".into(),
            list => list,
        };
        let stage = match state.stage() {
            Stage::Opening => " opening",
            Stage::Adding => " adding",
            Stage::Play if state.is_swapped() => " swapped",
            Stage::Play => "",
        };
        let passes = crate::text::counter_text(state.passes().into());
        format!("{} {}{stage}{passes}", join(Player::all(2).map(list), "/"), state.seat())
    }

    fn parse_position(&self, text: &str) -> Result<State, Error> {
        let mut words = text.split(' ').peekable();
        let parts = words.next().and_then(|stones| stones.split_once('/')).zip(words.next());
        let ((black, white), seat) = parts.ok_or_else(|| {
            Error::input("write black's stones, white's and the player to move, as in h8,i9/g7 2 or -/- 1")
        })?;
        let (stones, seat) = (self.parse_stones([black, white])?, parse_seat(seat, 2)?);
        let mut has =
            |wanted| words.next_if(|word| self.swap2 && word.eq_ignore_ascii_case(wanted)).is_some();
        let state = if has("opening") {
            self.parse_opening(&stones, Stage::Opening, seat)?
        } else if has("adding") {
            self.parse_opening(&stones, Stage::Adding, seat)?
        } else {
            let mover = if has("swapped") { seat.other() } else { seat };
            let count = |text| parse_count("the number of passes", text, 0..=MOST_PASSES.into());
            let passes = words.next_if(|_| self.passes).map_or(Ok(0), count)?;
            self.arranged(&stones, mover, seat, Stage::Play, passes as u8)
        };
        match words.next() {
            None => Ok(state),
            Some(word) => Err(Error::input(format!(
                "{} cannot follow the player to move; opening, adding and swapped need opening=swap2, and a number \
                 of passes needs pass=true",
                quote(word)
            ))),
        }
    }

    fn refusal(&self, state: &State, text: &str) -> Option<String> {
        match self.parse_point(text) {
            _ if !state.choices().is_empty() => Some("a colour must be chosen".into()),
            _ if text == "pass" && !self.passes => Some("a pass needs the option pass=true".into()),
            _ if text == "pass" && state.stage() == Stage::Play => {
                Some(format!("a game has at most {MOST_PASSES} passes"))
            }
            Err(error) => Some(error.to_string()),
            Ok(point) if state.owner(point).is_some() => Some(format!("{text} is taken")),
            Ok(point) => self
                .foul(state, state.mover(), point)
                .map(|foul| format!("renju forbids black to make {foul}")),
        }
    }

    fn remark(&self, state: &State, mv: Point) -> Option<String> {
        match word(mv) {
            Some((_, help)) => Some(help.into()),
            None => {
                (state.stage() != Stage::Play).then(|| format!("a {} stone", COLOURS[state.mover().index()]))
            }
        }
    }

    /// During swap2, what is due before anything has been typed.
    fn question(&self, state: &State, start: &str) -> Option<Question> {
        if state.stage() == Stage::Play || !start.is_empty() {
            return None;
        }
        let answers = state.choices().iter().filter_map(|&choice| word(choice));
        let answers: Vec<Answer> = answers
            .map(|(word, help)| Answer { word: word.into(), help: help.into(), leads_to: word.into() })
            .collect();
        let (colour, next) = (COLOURS[state.mover().index()], state.filled() + 1);
        let prompt = match state.stage() {
            Stage::Adding => {
                format!("Place stone {next} of 5, a {colour} one. Your opponent will choose a colour.")
            }
            _ if answers.is_empty() => {
                format!("Place stone {next} of 3, a {colour} one. Your opponent will choose a colour.")
            }
            _ if state.filled() == PROPOSED => "Choose your colour, or place two more stones.".into(),
            _ => "Choose your colour.".into(),
        };
        Some(Question { prompt, answers })
    }
}
