//! The workbench's requests to read and to write records.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use plyworks::{Error, Player};
use plyworks_core::{parse_count, unknown};
use plyworks_files::{decode, printable};
use serde::Deserialize;
use serde_json::{Value, json};

use super::file::{Written, pick, placed};
use super::variations::{Node, Variations};
use super::{Ending, Reading, Record, TAGS};
use crate::{Line, Workbench};

/// The limits on what a page sends and gets.
const MOST_NODES: usize = 200_000;
const MOST_LISTED: usize = 5000;

/// A file or a text with records, or bare moves or a bare position of `game`.
#[derive(Deserialize)]
pub struct Import {
    text: Option<String>,
    base64: Option<String>,
    name: Option<String>,
    game: Option<String>,
    number: Option<usize>,
}

impl Import {
    pub(crate) fn read(&self, workbench: &Workbench) -> Result<Value, Error> {
        let bytes = match (&self.text, &self.base64) {
            (Some(text), None) => text.clone().into_bytes(),
            (None, Some(code)) => {
                STANDARD.decode(code).map_err(|_| Error::input("bad request: base64 is not valid"))?
            }
            _ => return Err(Error::input("bad request: give either text or base64")),
        };
        let (text, number, mut games) = (decode(&bytes), self.number.unwrap_or(1), Vec::new());
        // Bare moves or a bare position belong to the game that is open.
        let bare = self.game.as_deref().filter(|_| !text.contains('=') && number == 1).map(|spec| {
            let mut game = workbench.registry.open(spec)?;
            let read = match text.contains(['/', '[']) {
                true => game.set_position(&text),
                false => game.play_all(&text).or_else(|error| game.set_position(&text).map_err(|_| error)),
            };
            read.map(|()| Reading { record: Record::of(&game), notes: Vec::new() })
        });
        let (reading, count) = match bare {
            Some(Ok(reading)) => (reading, 1),
            bare => self.recorded(workbench, &bytes, &mut games).map_err(|error| match bare {
                Some(Err(error)) if !text.contains(['(', ':', '<']) && self.base64.is_none() => error,
                _ => error,
            })?,
        };
        if workbench.is_confined() && reading.record.variations.nodes().len() > MOST_NODES {
            return Err(too_large());
        }
        let mut object = reading.record.study_json();
        (object["notes"], object["number"], object["count"]) =
            (reading.notes.into(), number.into(), count.into());
        if count > 1 {
            object["games"] = games.into();
        }
        Ok(object)
    }

    /// The game that was asked for, and how many there are. The first of them are listed in `games`.
    fn recorded(
        &self,
        workbench: &Workbench,
        bytes: &[u8],
        games: &mut Vec<Value>,
    ) -> Result<(Reading, usize), Error> {
        let (name, number) =
            (printable(self.name.as_deref().unwrap_or("the record")), self.number.unwrap_or(1));
        let (mut picked, count) = pick((&name, bytes), number, &mut |number, game| {
            games.extend((number <= MOST_LISTED).then(|| game.summary(number)));
        })?;
        let registry = &workbench.registry;
        if workbench.is_confined() {
            picked.shorten(MOST_NODES);
        }
        // A list of moves is first tried on the board that is open.
        if let Some(spec) = self.game.as_deref().filter(|_| picked.is_bare())
            && let Ok(found) = Reading::of((&name, bytes), number, registry, Some(spec))
        {
            return Ok(found);
        }
        Ok((picked.read(registry, None).map_err(|error| placed(error, &name, number, count))?, count))
    }
}

fn too_large() -> Error {
    Error::input(format!("a record here can have at most {MOST_NODES} moves in all its variations"))
}

/// A record as a request gives it.
#[derive(Deserialize)]
struct Given {
    game: Option<String>,
    position: Option<String>,
    moves: Option<Vec<String>>,
    nodes: Option<Vec<Node>>,
    seats: Option<Vec<String>>,
    tags: Option<BTreeMap<String, String>>,
    opening: Option<usize>,
    ending: Option<String>,
    offender: Option<usize>,
    cause: Option<String>,
    foul: Option<String>,
}

impl Given {
    fn record(&self, workbench: &Workbench) -> Result<Record, Error> {
        let nodes = self.nodes.as_deref().unwrap_or_default();
        if workbench.is_confined() && nodes.len() > MOST_NODES {
            return Err(too_large());
        }
        let variations = Variations::new(nodes)?;
        let game = workbench.open(&Line {
            game: self.game.clone().ok_or_else(|| Error::input("bad request: missing field `game`"))?,
            position: self.position.clone(),
            moves: if nodes.is_empty() {
                self.moves.clone().unwrap_or_default()
            } else {
                variations.main_moves()
            },
        })?;
        let mut record = Record { variations, foul: self.foul.clone(), ..Record::of(&game) };
        record.opening = self.opening.unwrap_or(0).min(record.moves.len());
        record.seats = self.seats.clone().filter(|seats| !seats.concat().is_empty()).unwrap_or_default();
        for (key, value) in self.tags.iter().flatten().filter(|(_, value)| !value.trim().is_empty()) {
            if !TAGS.contains(&key.as_str()) {
                return Err(unknown("tag", key, TAGS));
            }
            record.tags.insert(key.clone(), value.trim().into());
        }
        let name = self.ending.as_deref().filter(|_| record.outcomes.is_none()).unwrap_or(Ending::NAMES[0].0);
        match Ending::NAMES.iter().find(|ending| ending.0 == name).map(|ending| ending.1) {
            None => return Err(unknown("ending", name, Ending::NAMES.map(|ending| ending.0))),
            Some(Ending::Normal) => {}
            Some(Ending::Agreed) => record.agree(&game),
            Some(ending) => {
                let seat = parse_count(
                    "offender",
                    &self.offender.unwrap_or(0).to_string(),
                    1..=game.players() as u64,
                )?;
                record.forfeited(
                    &game,
                    Player::new(seat as usize - 1),
                    ending,
                    self.cause.clone().unwrap_or_default(),
                );
            }
        }
        record.checked(&workbench.registry)
    }
}

/// A record or several, and the format to write them in.
#[derive(Deserialize)]
pub struct Export {
    #[serde(flatten)]
    record: Given,
    #[serde(default)]
    records: Vec<Given>,
    #[serde(default)]
    format: String,
}

impl Export {
    pub(crate) fn write(&self, workbench: &Workbench) -> Result<Value, Error> {
        let given = if self.records.is_empty() { std::slice::from_ref(&self.record) } else { &self.records };
        let records: Vec<Record> =
            given.iter().map(|given| given.record(workbench)).collect::<Result<_, _>>()?;
        let Written { bytes, notes } = Written::new(&records, &self.format)?;
        Ok(match String::from_utf8(bytes) {
            Ok(text) => json!({ "text": text, "notes": notes }),
            Err(binary) => json!({ "base64": STANDARD.encode(binary.as_bytes()), "notes": notes }),
        })
    }
}
