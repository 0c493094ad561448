//! A file of games in any format: telling the formats apart, and what each can hold.

use plyworks::{Error, Registry};
use plyworks_files::decode;
use serde_json::{Value, json};

use super::points::{Board, CHOICES};
use super::sheet::{Sheet, Verdict};
use super::{Ending, Record, list, native, psq, renlib, rif, sgf, yixin};

/// The limit on a file that is a list of stones. A full board takes a thousandth of it.
const LARGEST_LIST_MIB: usize = 4;

/// A game that was read, and whatever could not be kept as it was.
pub struct Reading {
    /// The game, with all its moves checked.
    pub record: Record,
    /// Sentences for the user.
    pub notes: Vec<String>,
}

/// One game of a file. Its moves have not been checked yet.
pub struct Listed(Result<Source, Error>);

enum Source {
    Native(Record),
    Foreign(Sheet),
}

impl Listed {
    /// Checks the game. `game` is the spec to read Gomoku's formats under: it gives the rule, and the size where the
    /// file has none.
    pub fn read(self, registry: &Registry, game: Option<&str>) -> Result<Reading, Error> {
        match self.0? {
            Source::Native(record) => Ok(Reading { record: record.checked(registry)?, notes: Vec::new() }),
            Source::Foreign(sheet) => sheet.read(registry, game),
        }
    }

    /// Shortens the lines of a library until it has at most `most` nodes.
    pub(super) fn shorten(&mut self, most: usize) {
        if let Ok(Source::Foreign(sheet)) = &mut self.0 {
            sheet.shorten(most);
        }
    }

    /// Whether it is a list of Gomoku's moves that says nothing of its board or its rule.
    pub(super) fn is_bare(&self) -> bool {
        matches!(&self.0, Ok(Source::Foreign(sheet)) if sheet.size.is_none() && sheet.rule.is_none())
    }

    /// Its entry in a list of games, in which it has this `number`.
    pub fn summary(&self, number: usize) -> Value {
        let (seats, tags, plies, loser) = match &self.0 {
            Err(error) => {
                return json!({ "number": number, "seats": [], "title": error.to_string(), "result": "", "plies": 0 });
            }
            Ok(Source::Native(record)) => {
                let outcomes = record.outcomes.as_ref().filter(|outcomes| outcomes.len() == 2);
                let loser = outcomes.map(|outcomes| outcomes.iter().position(|outcome| outcome.rank == 2));
                (&record.seats[..], &record.tags, record.moves.len(), loser)
            }
            Ok(Source::Foreign(sheet)) => {
                let loser = |verdict| if let Verdict::Loss(loser, _) = verdict { Some(loser) } else { None };
                let names = if sheet.names.concat().is_empty() { &[] } else { &sheet.names[..] };
                (names, &sheet.tags, sheet.tree.main_line().len(), sheet.verdict.map(loser))
            }
        };
        let title: Vec<&str> =
            ["title", "event", "date"].iter().filter_map(|&key| Some(tags.get(key)?.as_str())).collect();
        let result = loser.map_or("", |loser| loser.map_or("draw", |loser| ["0-1", "1-0"][loser]));
        json!({ "number": number, "seats": seats, "title": title.join(", "), "result": result, "plies": plies })
    }
}

/// Gives `visit` each game of the file `name` with its number from 1, and then tells how many there are: at least one.
/// The content decides the format.
pub fn each_game(name: &str, bytes: &[u8], visit: &mut dyn FnMut(usize, Listed)) -> Result<usize, Error> {
    let mut count = 0;
    let mut found = |source| {
        count += 1;
        visit(count, Listed(source));
    };
    if renlib::is_library(name, bytes) {
        found(renlib::read(bytes).map(Source::Foreign));
    } else if let Some(sheet) = yixin::read_pos(bytes).filter(|_| list::read(&decode(bytes))[0].is_err()) {
        found(Ok(Source::Foreign(sheet)));
    } else {
        let text = decode(bytes);
        if is_native(&text) {
            native::read_all(name, &text)?.into_iter().for_each(|record| found(Ok(Source::Native(record))));
        } else {
            let read = foreign((name, bytes), &text, &mut |sheet| found(sheet.map(Source::Foreign)));
            read.map_err(|error| error.within(name))?;
        }
    }
    if count == 0 { Err(Error::input(format!("{name} holds no game"))) } else { Ok(count) }
}

pub(super) fn is_native(text: &str) -> bool {
    let is_foreign = psq::is_psq(text) || sgf::start(text).is_some() || text.trim_start().starts_with('<');
    text.contains('=') && !is_foreign && !list::is_annotated(text)
}

fn foreign(
    (name, bytes): (&str, &[u8]),
    text: &str,
    visit: &mut dyn FnMut(Result<Sheet, Error>),
) -> Result<(), Error> {
    if text.trim_start().starts_with('<') {
        return rif::read(text, visit);
    } else if sgf::start(text).is_some() && !psq::is_psq(text) {
        let text = sgf::decode(bytes);
        return sgf::read(sgf::start(&text).unwrap_or(&text), visit);
    } else if text.len() > LARGEST_LIST_MIB << 20 {
        return Err(Error::input(format!(
            "it is larger than the limit of {LARGEST_LIST_MIB} MiB for a list of stones"
        )));
    }
    match text {
        _ if psq::is_psq(text) => psq::read(text).into_iter().for_each(visit),
        _ if psq::is_rec(text) => visit(psq::read_rec(name, text)),
        _ if yixin::is_sav(text) => visit(yixin::read_sav(text)),
        _ => list::read(text).into_iter().for_each(visit),
    }
    Ok(())
}

/// The game with this `number` in a file, unchecked, and how many there are. `visit` sees them all.
pub(super) fn pick(
    (name, bytes): (&str, &[u8]),
    number: usize,
    visit: &mut dyn FnMut(usize, &Listed),
) -> Result<(Listed, usize), Error> {
    let mut picked = None;
    let count = each_game(name, bytes, &mut |place, game| {
        visit(place, &game);
        if place == number {
            picked = Some(game);
        }
    })?;
    let picked = picked
        .ok_or_else(|| Error::input(format!("{name} has no game {number}: they run from 1 to {count}")))?;
    Ok((picked, count))
}

impl Reading {
    /// The game with this `number` in the file `name`, and how many games there are.
    pub fn of(
        (name, bytes): (&str, &[u8]),
        number: usize,
        registry: &Registry,
        game: Option<&str>,
    ) -> Result<(Self, usize), Error> {
        let (picked, count) = pick((name, bytes), number, &mut |_, _| {})?;
        Ok((picked.read(registry, game).map_err(|error| placed(error, name, number, count))?, count))
    }
}

pub(super) fn placed(error: Error, name: &str, number: usize, count: usize) -> Error {
    if count == 1 { error.within(name) } else { error.within(format_args!("{name}, game {number}")) }
}

/// A part of a record that a format may lack.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Players,
    Result,
    Rule,
    Tags,
    Comments,
    Variations,
    Choices,
}

impl Part {
    fn name(self) -> &'static str {
        ["players", "result", "rule", "tags", "comments", "variations", "choices of swap2"][self as usize]
    }

    fn is_in(self, record: &Record) -> bool {
        match self {
            Self::Players => !record.seats.is_empty(),
            Self::Result => record.ending().is_some_and(|ending| ending != Ending::Normal),
            Self::Rule => Board::of(&record.game).is_ok_and(|board| board.rule_number() != 0),
            Self::Tags => !record.tags.is_empty(),
            Self::Comments => record.variations.has_comments(),
            Self::Variations => record.variations.has_branches(),
            Self::Choices => record.moves.iter().any(|mv| CHOICES.contains(&mv.as_str())),
        }
    }
}

/// Each of Gomoku's formats, with what it is and what it lacks.
const FORMATS: [(&str, &str, &[Part]); 7] = {
    use Part::*;
    [
        ("sgf", "SGF, with everything", &[]),
        ("psq", "Piskvork", &[Tags, Comments, Variations, Choices]),
        ("pos", "A move string", &[Players, Result, Rule, Tags, Comments, Variations, Choices]),
        ("lib", "RenLib", &[Players, Result, Tags]),
        ("sav", "Yixin-Board", &[Players, Result, Rule, Tags, Comments, Variations, Choices]),
        ("rif", "RenjuNet", &[Comments, Variations, Choices]),
        ("rec", "Gomocup's older archives", &[Result, Rule, Tags, Comments, Variations, Choices]),
    ]
};

/// The name and the meaning of each format that a game of the full `spec` can be written in.
pub(crate) fn formats(spec: &str) -> Vec<(&'static str, &'static str)> {
    let sample = [Record { game: spec.into(), moves: vec!["a1".into()], ..Record::default() }];
    let foreign = FORMATS.iter().filter(|format| Written::new(&sample, format.0).is_ok());
    [("toml", "Plyworks, with everything")]
        .into_iter()
        .chain(foreign.map(|format| (format.0, format.1)))
        .collect()
}

/// The content of a file, and what it could not hold.
pub struct Written {
    /// Text in UTF-8, except in a `.lib`.
    pub bytes: Vec<u8>,
    /// Sentences for the user.
    pub notes: Vec<String>,
}

impl Written {
    /// `records` in the format that goes with a file's `extension`, or else in our own.
    pub fn new(records: &[Record], extension: &str) -> Result<Self, Error> {
        let Some(&(name, _, lacks)) = FORMATS.iter().find(|format| format.0.eq_ignore_ascii_case(extension))
        else {
            return Ok(Self { bytes: native::write_all(records)?.into(), notes: Vec::new() });
        };
        let sheet = |record: &Record| {
            let (mut sheet, board) = Sheet::of(record)?;
            // These formats can tell a foul from a move, since they name the rule.
            if let Some(foul) = record.foul.as_ref().filter(|_| ["sgf", "psq", "rif"].contains(&name)) {
                sheet.tree = sheet.tree.led_by(&[&record.moves[..], std::slice::from_ref(foul)].concat());
            }
            Ok((sheet, board))
        };
        let sheets: Vec<(Sheet, Board)> = records.iter().map(sheet).collect::<Result<_, Error>>()?;
        let bytes = match (name, &sheets[..]) {
            ("sgf", _) => {
                sheets.iter().map(|(sheet, board)| sgf::write(sheet, *board)).collect::<String>().into()
            }
            ("rif", _) => rif::write(&sheets)?.into(),
            ("psq", [(sheet, board)]) => psq::write(sheet, *board)?.into(),
            ("rec", [(sheet, board)]) => psq::write_rec(sheet, *board)?.into(),
            ("sav", [(sheet, board)]) => yixin::write_sav(sheet, *board)?.into(),
            ("lib", [(sheet, board)]) => renlib::write(sheet, *board)?,
            ("pos", [(sheet, _)]) => list::write(sheet)?.into(),
            _ => {
                return Err(Error::input(format!(
                    "a .{name} file holds one game; .toml, .sgf and .rif hold many"
                )));
            }
        };
        let lost = lacks.iter().filter(|part| records.iter().any(|record| part.is_in(record)));
        let lost: Vec<String> = lost.map(|part| format!("the {}", part.name())).collect();
        let mut notes = Vec::from_iter(match lost.split_last() {
            None => None,
            Some((only, [])) => Some(format!("A .{name} file leaves out {only}.")),
            Some((last, others)) => {
                Some(format!("A .{name} file leaves out {} and {last}.", others.join(", ")))
            }
        });
        if name != "sgf" && records.iter().any(|record| record.position.is_some()) {
            notes.push(format!("In a .{name} file, the stones that were set up become moves."));
        }
        Ok(Self { bytes, notes })
    }
}
