//! Our own format: TOML, with the moves as one string.

use plyworks::{Error, Outcome, parse_duration};
use plyworks_core::{MAX_PLAYERS, parse_count, parse_seat, quote};
use plyworks_files::{Section, toml_string};

use super::{Ending, Forfeit, Record, TAGS, Variations, movetext};

/// Version 2 adds `opening`, and version 3 the tags, `foul`, `tree`, an agreed draw and files of many games. A record
/// is written as the first version that can hold it, which the most programs can read.
const FORMAT: u64 = 3;
/// The tables of a file of many games.
const MANY: &str = "record";
const KEYS: [&str; 17] = [
    "format",
    "game",
    "position",
    "seats",
    "seed",
    "clocks",
    "increment",
    "opening",
    "moves",
    "ranks",
    "scores",
    "ending",
    "offender",
    "cause",
    "output",
    "foul",
    "tree",
];
const COLUMNS: usize = 78;

pub(super) fn read(name: &str, text: &str) -> Result<Record, Error> {
    let file = Section::parse(name, text)?;
    file.check_format(FORMAT)?;
    record(&file)
}

pub(super) fn read_all(name: &str, text: &str) -> Result<Vec<Record>, Error> {
    let file = Section::parse(name, text)?;
    file.check_format(FORMAT)?;
    if !file.has(MANY) {
        return Ok(vec![record(&file)?]);
    }
    file.allow("key", &["format", MANY])?;
    file.sections(MANY)?.iter().map(record).collect()
}

fn record(file: &Section) -> Result<Record, Error> {
    file.allow("key", &[&KEYS[..], &TAGS].concat())?;
    let ranks = file.list("ranks", |text| parse_count("a rank", text, 1..=MAX_PLAYERS as u64))?;
    let scores = file.list("scores", |text| {
        text.parse().map_err(|_| Error::input(format!("{} is no score", quote(text))))
    })?;
    let outcomes: Vec<Outcome> =
        ranks.into_iter().zip(scores).map(|(rank, score)| Outcome { rank: rank as u8, score }).collect();
    let ending = file.choice("ending", &Ending::NAMES)?;
    let forfeit = match ending {
        None | Some(Ending::Normal | Ending::Agreed) => None,
        Some(ending) => Some(Forfeit {
            offender: file.require("offender", |text| parse_seat(text, MAX_PLAYERS))?,
            ending,
            cause: file.text("cause")?.unwrap_or_default(),
            output: file.text("output")?.unwrap_or_default(),
        }),
    };
    let owned = |text: &str| Ok(text.to_owned());
    let moves = file.list("moves", owned)?;
    let moves: Vec<String> =
        moves.iter().flat_map(|moves| moves.split_whitespace()).map(String::from).collect();
    let mut tags = std::collections::BTreeMap::new();
    for key in TAGS {
        tags.extend(file.text(key)?.filter(|text| !text.is_empty()).map(|text| (key.into(), text)));
    }
    Ok(Record {
        tags,
        foul: file.text("foul")?,
        variations: file
            .get("tree", |text| movetext::read(text, |word| Ok(vec![word.into()])))?
            .unwrap_or_default(),
        agreed: ending == Some(Ending::Agreed),
        game: file.require("game", owned)?,
        position: file.text("position")?,
        seats: file.list("seats", owned)?,
        opening: file.count("opening", 0, moves.len() as u64)?.unwrap_or(0) as usize,
        moves,
        outcomes: Some(outcomes).filter(|outcomes| !outcomes.is_empty()),
        forfeit,
        seed: file.count("seed", 0, u64::MAX)?,
        clocks: file.list("clocks", parse_duration)?,
        increment: file.get("increment", parse_duration)?.unwrap_or_default(),
    })
}

/// The file, unless it would be too large to be read again.
pub(super) fn write_all(records: &[Record]) -> Result<String, Error> {
    let text = match records {
        [record] => write(record),
        _ => {
            let tables = records.iter().map(|record| format!("\n[[{MANY}]]\n{}", keys(record)));
            format!("format = {FORMAT}\n{}", tables.collect::<String>())
        }
    };
    Section::check_size("the record", &text)?;
    Ok(text)
}

pub(super) fn write(record: &Record) -> String {
    let is_plain =
        record.variations == Variations::default() && record.tags.is_empty() && record.foul.is_none();
    let format = if !is_plain || record.agreed { FORMAT } else { 1 + u64::from(record.opening > 0) };
    format!("format = {format}\n{}", keys(record))
}

fn keys(record: &Record) -> String {
    let list = |items: Vec<String>| (!items.is_empty()).then(|| format!("[{}]", items.join(", ")));
    let time = |time: &std::time::Duration| format!("\"{}ms\"", time.as_millis());
    let (outcomes, forfeit) = (record.outcomes.as_deref().unwrap_or_default(), record.forfeit.as_ref());
    let options = textwrap::Options::new(COLUMNS)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    let values: [Option<String>; KEYS.len()] = [
        None,
        Some(toml_string(&record.game)),
        record.position.as_deref().map(toml_string),
        list(record.seats.iter().map(|name| toml_string(name)).collect()),
        // A string, since TOML's integers have only 63 bits.
        record.seed.map(|seed| format!("\"{seed}\"")),
        list(record.clocks.iter().map(time).collect()),
        (!record.increment.is_zero()).then(|| time(&record.increment)),
        (record.opening > 0).then(|| record.opening.to_string()),
        Some(toml_string(&textwrap::fill(&record.moves.join(" "), options))),
        list(outcomes.iter().map(|outcome| outcome.rank.to_string()).collect()),
        list(outcomes.iter().map(|outcome| outcome.score.to_string()).collect()),
        record.ending().map(|ending| format!("\"{ending}\"")),
        forfeit.map(|forfeit| forfeit.offender.to_string()),
        forfeit.map(|forfeit| toml_string(&forfeit.cause)),
        forfeit.filter(|forfeit| !forfeit.output.is_empty()).map(|forfeit| toml_string(&forfeit.output)),
        record.foul.as_deref().map(toml_string),
        (record.variations != Variations::default()).then(|| toml_string(&movetext::write(&record.tree()))),
    ];
    let tags = TAGS.map(|key| record.tags.get(key).map(|text| toml_string(text)));
    let mut lines: Vec<_> = KEYS.iter().zip(values).collect();
    // The tags go after the players.
    lines.splice(4..4, TAGS.iter().zip(tags));
    lines.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
}
