//! What the properties of an SGF game mean.

use std::collections::BTreeSet;

use plyworks::Error;
use plyworks_core::quote;

use super::syntax::{self, Property, Token};
use super::{CHOICE, POSITION, SPEC, TAGS};
use crate::record::Ending;
use crate::record::movetext::unescape;
use crate::record::points::{Board, PASS, Point, RULES, Stones, name};
use crate::record::sheet::{Sheet, Verdict, label, rule_named};
use crate::record::variations::{ROOT, Variations};

const DEFAULT_SIZE: usize = 15;
/// The columns and rows that a letter can name.
const LETTERS: usize = 26;
/// More stones than any board has points, even if each is listed twice.
const MOST_SET_UP: usize = 2000;
/// The limit on the stones that all nodes of a game set up.
const MOST_SET_UP_IN_ALL: usize = 100_000;
const MARKS: [&str; 9] = ["TR", "CR", "SQ", "MA", "AR", "LN", "SL", "DD", "M"];

/// The stones before the first move: by colour and column, a bit for each row.
type SetUp = [[u32; LETTERS]; 2];

/// Where a sequence of nodes has got to.
#[derive(Clone, Copy, Default)]
struct Cursor {
    node: usize,
    /// The colour whose turn it is, once a move or `PL` has said so.
    mover: Option<usize>,
    set_up: SetUp,
    /// Whether the rest of the sequence is left out.
    is_lost: bool,
}

/// Reads one game. Where its variations set up different stones, as in books of problems, each is a game.
struct Reader<'v> {
    sheet: Sheet,
    /// What the sheet starts from.
    set_up: SetUp,
    first_mover: Option<usize>,
    cursor: Cursor,
    outer: Vec<Cursor>,
    stones_set_up: usize,
    has_root: bool,
    has_closed: bool,
    /// Whether Plyworks 0.1 wrote it, which counted rows from the bottom.
    is_upside_down: bool,
    visit: &'v mut dyn FnMut(Result<Sheet, Error>),
}

/// Gives `visit` each game of `text`.
pub fn read(text: &str, visit: &mut dyn FnMut(Result<Sheet, Error>)) -> Result<(), Error> {
    let mut next = Some(text);
    while let Some(text) = next {
        let mut reader = Reader::new(visit);
        let mut read = Ok(());
        let rest = syntax::game(text, &mut |token| {
            if read.is_ok() {
                read = reader.take(token);
            }
        })?;
        match read {
            Ok(()) => reader.finish(),
            Err(error) => visit(Err(error)),
        }
        next = syntax::next_game(rest);
    }
    Ok(())
}

fn verdict(value: &str) -> Option<Verdict> {
    let result = value.to_ascii_uppercase();
    let ending =
        [("+T", Ending::Time), ("+F", Ending::Illegal)].into_iter().find(|(code, _)| result.contains(code));
    match ["W+", "B+"].iter().position(|winner| result.starts_with(winner)) {
        Some(loser) => Some(Verdict::Loss(loser, ending.map_or(Ending::Resign, |(_, ending)| ending))),
        None => ["0", "D", "DRAW", "JIGO"].contains(&result.as_str()).then_some(Verdict::Draw),
    }
}

/// Whether `root` is exactly what Plyworks 0.1 wrote.
fn is_of_first_release(root: &[Property]) -> bool {
    let keys: String = root.iter().map(|property| format!("{} ", property.key)).collect();
    let rest = keys.strip_prefix("FF GM CA SZ RU ");
    rest.is_some_and(|rest| ["", "RE ", "PB PW ", "PB PW RE "].contains(&rest))
        && root.iter().zip(["4", "4", "UTF-8"]).all(|(property, value)| property.value() == value)
        && RULES[..3].iter().any(|rule| rule.0 == root[4].value())
}

impl<'v> Reader<'v> {
    fn new(visit: &'v mut dyn FnMut(Result<Sheet, Error>)) -> Self {
        Self {
            sheet: Sheet { size: Some((DEFAULT_SIZE, DEFAULT_SIZE)), ..Sheet::default() },
            set_up: SetUp::default(),
            first_mover: None,
            cursor: Cursor::default(),
            outer: Vec::new(),
            stones_set_up: 0,
            has_root: false,
            has_closed: false,
            is_upside_down: false,
            visit,
        }
    }

    fn take(&mut self, token: Token) -> Result<(), Error> {
        match token {
            Token::Open => self.outer.push(self.cursor),
            Token::Close => (self.cursor, self.has_closed) = (self.outer.pop().unwrap_or_default(), true),
            Token::Node(_) if self.cursor.is_lost => {}
            Token::Node(properties) => {
                if !std::mem::replace(&mut self.has_root, true) {
                    self.is_upside_down = is_of_first_release(&properties);
                }
                // A point means nothing until the size is known, and a comment may stand before its move.
                properties.iter().try_for_each(|property| self.describe(property))?;
                self.arrange(&properties)?;
                if !self.cursor.is_lost {
                    properties.iter().try_for_each(|property| self.play(property))?;
                    properties.iter().for_each(|property| self.annotate(property));
                }
            }
        }
        Ok(())
    }

    /// Hands on the sheet, and leaves one with the same players and tags.
    fn finish(&mut self) {
        let (tree, notes) = (std::mem::take(&mut self.sheet.tree), std::mem::take(&mut self.sheet.notes));
        let mut sheet = Sheet { tree, notes, ..self.sheet.clone() };
        let placed = self.set_up.map(|columns| {
            let points = (0..LETTERS).flat_map(|column| (0..LETTERS).map(move |row| (column, row)));
            points.filter(|&(column, row)| columns[column] >> row & 1 == 1).collect::<Vec<_>>()
        });
        let mover = self.first_mover.take().unwrap_or(usize::from(placed[0].len() > placed[1].len()));
        let stones = Some(Stones { placed, mover }).filter(|stones| *stones != Stones::default());
        sheet.position = sheet.position.or(stones.map(|stones| stones.to_string()));
        (self.visit)(Ok(sheet));
        (self.sheet.tree, self.has_closed) = (Variations::default(), false);
    }

    /// Takes in a property of the whole game.
    fn describe(&mut self, property: &Property) -> Result<(), Error> {
        let (sheet, value) = (&mut self.sheet, property.value());
        match property.key.as_str() {
            "SZ" => {
                let (columns, rows) = value.split_once(':').unwrap_or((value, value));
                let side = |text: &str| text.trim().parse().ok().filter(|&side| side <= LETTERS);
                let size = side(columns).zip(side(rows));
                sheet.size =
                    Some(size.ok_or_else(|| {
                        Error::input(format!("{} is not the size of a board", quote(value)))
                    })?);
            }
            "RU" => {
                sheet.rule = rule_named(value);
                if sheet.rule != Some(value) {
                    sheet.tag("rules", &property.text());
                }
            }
            "PB" => sheet.names[0] = property.text(),
            "PW" => sheet.names[1] = property.text(),
            "RE" => sheet.verdict = verdict(value),
            SPEC => sheet.board = Board::of(value).ok(),
            POSITION => sheet.position = Some(value.into()),
            key => TAGS.iter().filter(|tag| tag.0 == key).for_each(|tag| sheet.tag(tag.1, &property.text())),
        }
        Ok(())
    }

    /// The column and the row from the top.
    fn letters(value: &str) -> Result<Point, Error> {
        match value.trim().to_ascii_lowercase().as_bytes() {
            &[column @ b'a'..=b'z', row @ b'a'..=b'z'] => Ok(((column - b'a').into(), (row - b'a').into())),
            _ => Err(Error::input(format!("{} is not a point such as hh", quote(value)))),
        }
    }

    fn point(&self, (column, row): Point) -> Result<Point, Error> {
        let (columns, rows) = self.sheet.size.unwrap_or_default();
        if column >= columns || row >= rows {
            let letters = [column, row].map(|place| char::from(b'a' + place as u8));
            return Err(Error::input(format!("{} is not on the board", String::from_iter(letters))));
        }
        Ok((column, if self.is_upside_down { row } else { rows - 1 - row }))
    }

    /// The points of a list, in which `aa:cc` is a rectangle.
    fn listed(&self, property: &Property) -> Result<BTreeSet<Point>, Error> {
        let (mut points, mut count) = (BTreeSet::new(), 0);
        for value in property.values().filter(|value| !value.trim().is_empty()) {
            let (first, last) = value.split_once(':').unwrap_or((value, value));
            let ((left, top), (right, bottom)) = (Self::letters(first)?, Self::letters(last)?);
            if left > right || top > bottom {
                return Err(Error::input(format!("{} is not a rectangle such as aa:cc", quote(value))));
            }
            count += (right + 1 - left) * (bottom + 1 - top);
            if count > MOST_SET_UP {
                return Err(Error::input(format!("a node sets up more than {MOST_SET_UP} stones")));
            }
            for letters in (left..=right).flat_map(|column| (top..=bottom).map(move |row| (column, row))) {
                points.insert(self.point(letters)?);
            }
        }
        Ok(points)
    }

    /// Takes in the stones that a node sets up or removes, and the turn that it gives.
    fn arrange(&mut self, properties: &[Property]) -> Result<(), Error> {
        let is_start = self.cursor.node == ROOT;
        for property in properties {
            let colour = ["AB", "AW", "AE"].iter().position(|&key| key == property.key);
            let Some(colour) = colour else { continue };
            let points = self.listed(property)?;
            self.stones_set_up += points.len();
            if self.stones_set_up > MOST_SET_UP_IN_ALL {
                return Err(Error::input(format!("the game sets up more than {MOST_SET_UP_IN_ALL} stones")));
            }
            for (column, row) in points {
                if is_start {
                    self.cursor.set_up.iter_mut().for_each(|stones| stones[column] &= !(1 << row));
                    self.cursor
                        .set_up
                        .get_mut(colour)
                        .into_iter()
                        .for_each(|stones| stones[column] |= 1 << row);
                } else if property.key == "AE" {
                    self.sheet.note("A line that takes stones off the board is left out from there on.");
                    self.cursor.is_lost = true;
                    return Ok(());
                } else {
                    self.sheet.note(
                        "Stones that are set up during play have become moves, with passes between them.",
                    );
                    self.add(colour, name((column, row)))?;
                }
            }
        }
        if is_start && !properties.is_empty() {
            if self.cursor.set_up != self.set_up && self.has_closed {
                self.finish();
            }
            self.set_up = self.cursor.set_up;
            if let Some(turn) =
                properties.iter().find(|property| property.key == "PL" && self.sheet.tree.nodes().len() == 1)
            {
                self.first_mover = Some(usize::from(turn.value().starts_with(['W', 'w', '2'])));
            }
        }
        Ok(())
    }

    /// Adds a move of `colour`, after a pass if it is out of turn.
    fn add(&mut self, colour: usize, mv: String) -> Result<(), Error> {
        if self.sheet.tree.nodes().len() == 1 {
            self.first_mover = Some(colour);
        }
        if self.cursor.mover.or(self.first_mover) != Some(colour) {
            self.cursor.node = self.sheet.tree.add(self.cursor.node, PASS)?;
        }
        (self.cursor.node, self.cursor.mover) =
            (self.sheet.tree.add(self.cursor.node, mv)?, Some(1 - colour));
        Ok(())
    }

    fn play(&mut self, property: &Property) -> Result<(), Error> {
        let (value, (columns, rows)) = (property.value(), self.sheet.size.unwrap_or_default());
        match ["B", "W"].iter().position(|&key| key == property.key) {
            Some(colour) if value.is_empty() || (value == "tt" && columns.min(rows) < 20) => {
                self.add(colour, PASS.into())
            }
            Some(colour) => self.add(colour, name(self.point(Self::letters(value)?)?)),
            None if property.key == CHOICE => {
                // White places the next stone after any choice.
                self.add(1, value.to_ascii_lowercase())?;
                self.cursor.mover = Some(1);
                Ok(())
            }
            None => Ok(()),
        }
    }

    fn annotate(&mut self, property: &Property) {
        match property.key.as_str() {
            "C" | "N" | "GC" => self.sheet.tree.annotate(self.cursor.node, &property.text()),
            "LB" => {
                for (letters, text) in property.values().filter_map(|value| value.split_once(':')) {
                    let place = Self::letters(letters).and_then(|letters| self.point(letters));
                    let line = label(&place.map_or(letters.into(), name), &unescape(text));
                    self.sheet.tree.annotate(self.cursor.node, &line);
                }
            }
            key if MARKS.contains(&key) => {
                self.sheet.note("Marks on the board, such as triangles, are left out.")
            }
            _ => {}
        }
    }
}
