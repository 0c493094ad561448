//! Our own format: TOML, with the moves as one string.

use plyworks::{Error, Outcome, parse_duration};
use plyworks_core::{MAX_PLAYERS, parse_count, parse_seat, quote};
use plyworks_files::{Section, toml_string};

use super::{Ending, Forfeit, Record};

/// Version 2 adds `opening`. A record that has none is written as version 1, which more programs can read.
const FORMAT: u64 = 2;
const KEYS: [&str; 15] = [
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
];
const COLUMNS: usize = 78;

pub(super) fn read(name: &str, text: &str) -> Result<Record, Error> {
    let file = Section::parse(name, text)?;
    file.check_format(FORMAT)?;
    file.allow("key", &KEYS)?;
    let ranks = file.list("ranks", |text| parse_count("a rank", text, 1..=MAX_PLAYERS as u64))?;
    let scores = file.list("scores", |text| {
        text.parse().map_err(|_| Error::input(format!("{} is no score", quote(text))))
    })?;
    let outcomes: Vec<Outcome> =
        ranks.into_iter().zip(scores).map(|(rank, score)| Outcome { rank: rank as u8, score }).collect();
    let forfeit = match file.choice("ending", &Ending::NAMES)? {
        None | Some(Ending::Normal) => None,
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
    Ok(Record {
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

pub(super) fn write(record: &Record) -> String {
    let list = |items: Vec<String>| (!items.is_empty()).then(|| format!("[{}]", items.join(", ")));
    let time = |time: &std::time::Duration| format!("\"{}ms\"", time.as_millis());
    let (outcomes, forfeit) = (record.outcomes.as_deref().unwrap_or_default(), record.forfeit.as_ref());
    let options = textwrap::Options::new(COLUMNS)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    let values: [Option<String>; KEYS.len()] = [
        Some(if record.opening > 0 { FORMAT } else { 1 }.to_string()),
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
    ];
    KEYS.iter().zip(values).filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
}
