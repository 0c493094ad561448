//! Files of game records, for `plyworks replay`.

use std::io::Read;
use std::path::Path;

use plyworks::{Error, Registry};
use plyworks_files::{printable, read_bytes, shown};
use plyworks_workbench::{Reading, Record, Written, each_game};
use serde_json::{Value, json};

use crate::output::{Failure, field, note, say};
use crate::outside::stored_game;

/// The most variations that are printed.
const MOST_VARIATIONS: usize = 50;

fn is_database(file: &Path) -> bool {
    let mut start = [0; 15];
    file.is_file()
        && std::fs::File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"SQLite format 3"
}

/// The game with this `number` in a file or a database, or else the first. Whatever was not kept is said.
pub fn read(
    file: &Path,
    number: Option<usize>,
    registry: &Registry,
    game: Option<&str>,
) -> Result<Record, Error> {
    if is_database(file) {
        let number = number.ok_or_else(|| {
            Error::input(format!("{} is a database: choose a game with --number", shown(file)))
        })?;
        return stored_game(file, number - 1);
    }
    let (reading, count) =
        Reading::of((&shown(file), &read_bytes(file)?), number.unwrap_or(1), registry, game)?;
    if count > 1 && number.is_none() {
        note(&format!("This is the first of {count} games. --list shows them, and --number chooses one."));
    }
    reading.notes.iter().for_each(|text| note(&printable(text)));
    Ok(reading.record)
}

pub fn save(records: &[Record], file: &Path) -> Result<(), Error> {
    Written::save(records, file)?.iter().for_each(|text| note(text));
    Ok(())
}

/// Prints a line for each game of `file`, and writes them all to `out`. Every game is checked.
pub fn list(
    file: &Path,
    out: Option<&Path>,
    as_json: bool,
    registry: &Registry,
    game: Option<&str>,
) -> Result<(), Failure> {
    if is_database(file) {
        return Err(
            Error::input("--list is for files of records; report lists the games of a database").into()
        );
    }
    let (mut entries, mut records, mut faults) = (Vec::new(), Vec::new(), 0);
    each_game(&shown(file), &read_bytes(file)?, &mut |number, listed| {
        let mut entry = listed.summary(number);
        match listed.read(registry, game) {
            Ok(Reading { record, notes }) => {
                let whole = record.json();
                ["seats", "ranks", "ending"].iter().for_each(|&key| entry[key] = whole[key].clone());
                entry["result"] = match whole["ranks"].to_string().as_str() {
                    "[1,2]" => "1-0",
                    "[2,1]" => "0-1",
                    "[1,1]" => "draw",
                    _ => "",
                }
                .into();
                (entry["game"], entry["plies"], entry["notes"]) =
                    (json!(record.game), json!(record.moves.len()), json!(notes));
                records.extend(out.map(|_| record));
            }
            Err(error) => (entry["error"], faults) = (error.to_string().into(), faults + 1),
        }
        entries.push(entry);
    })?;
    if as_json {
        say!("{}", json!({ "games": entries }))?;
    } else {
        entries.iter().try_for_each(|entry| say!("{}", printable(&line(entry))))?;
    }
    if faults > 0 {
        let unwritten = if out.is_some() { ", so nothing was written" } else { "" };
        return Err(Error::input(format!(
            "{faults} of the {} games cannot be read{unwritten}",
            entries.len()
        ))
        .into());
    }
    Ok(out.map_or(Ok(()), |out| save(&records, out))?)
}

fn line(entry: &Value) -> String {
    let texts =
        |key: &str| Vec::from_iter(entry[key].as_array().into_iter().flatten().filter_map(Value::as_str));
    let text = |key: &str| entry[key].as_str().unwrap_or_default().to_owned();
    let parts = match entry["error"].as_str() {
        Some(error) => vec![error.into()],
        None => {
            let plies = format!("{} plies", entry["plies"]);
            vec![texts("seats").join(" - "), text("result"), plies, text("title"), texts("notes").join(" ")]
        }
    };
    let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    format!("{:>4}. {}", entry["number"].to_string(), parts.join("; "))
}

/// The comment on each position of the main line, from the start.
pub fn comments(record: &Record) -> Vec<String> {
    let tree = record.tree();
    [0].into_iter()
        .chain(tree.main_line())
        .map(|node| printable(&tree.nodes()[node].comment.replace('\n', " ")))
        .collect()
}

/// Prints the tags, the comments on the main line, and the variations.
pub fn print_study(record: &Record) -> std::io::Result<()> {
    record.tags.iter().try_for_each(|(key, value)| field(key, printable(value)))?;
    for (ply, comment) in comments(record).into_iter().enumerate().filter(|(_, comment)| !comment.is_empty())
    {
        let place = ply.checked_sub(1).map(|last| format!("{ply}. {}: ", record.moves[last]));
        field("comment", place.unwrap_or_default() + &comment)?;
    }
    let tree = record.tree();
    let (nodes, children) = (tree.nodes(), tree.children());
    let starts: Vec<usize> = children.iter().flat_map(|children| children.iter().skip(1).copied()).collect();
    for &start in starts.iter().take(MOST_VARIATIONS) {
        let mut words = vec![tree.path(start).join(" ")];
        for node in std::iter::successors(Some(start), |&node| children[node].first().copied()) {
            words.extend((node != start).then(|| nodes[node].mv.clone()));
            words.extend(
                Some(&nodes[node].comment).filter(|text| !text.is_empty()).map(|text| format!("{{{text}}}")),
            );
        }
        field("variation", printable(&words.join(" ").replace('\n', " ")))?;
    }
    match starts.len().saturating_sub(MOST_VARIATIONS) {
        0 => Ok(()),
        more => field("variation", format!("and {more} more, which --json gives")),
    }
}
