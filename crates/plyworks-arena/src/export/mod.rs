//! Results for publishing: CSV, and a site of plain pages.

mod private;
mod site;

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use maud::{DOCTYPE, Markup, PreEscaped, html};
use plyworks::Error;
use plyworks_files::{printable, shown, write_sheet};

pub use private::{check_private, write_private};
pub use site::{check_site, write_site};

use crate::{Record, Results};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// A whole page that needs no other file and can run no script.
pub fn page(title: &str, style: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(style)) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

/// Whether `file` is a page that [`page`] wrote.
fn is_page(file: &Path) -> bool {
    let mut head = Vec::new();
    let is_read = File::open(file).and_then(|file| file.take(400).read_to_end(&mut head)).is_ok();
    is_read && String::from_utf8_lossy(&head).contains(POLICY)
}

/// Removes the pages of an earlier export from `folder`, but those that are `current`. Gives their paths.
fn remove_stale(folder: &Path, current: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>, Error> {
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_stale = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.strip_suffix(".html").is_some_and(|stem| !current(stem)) && is_page(file)
    };
    files.filter(is_stale).map(|file| remove(&file).map(|()| file)).collect()
}

fn remove(file: &Path) -> Result<(), Error> {
    match std::fs::remove_file(file) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(Error::Failed(format!("cannot remove {}: {error}", shown(file))))
        }
        _ => Ok(()),
    }
}

/// A bot's words, line by line.
fn plain_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// The moves of a game, with the referee's set apart.
fn moves(record: &Record) -> Markup {
    let (opening, played) = record.moves.split_at(record.opening.min(record.moves.len()));
    html! {
        @if let Some(position) = &record.position { p { "From " code { (position) } } }
        @if !opening.is_empty() { p.note { "The referee played the opening: " code { (opening.join(" ")) } } }
        @if !played.is_empty() { pre { (played.join(" ")) } }
    }
}

/// The standings, with the season's points.
pub fn standings_csv(results: &Results) -> Result<String, Error> {
    let header = [
        "place",
        "name",
        "average_score",
        "wins",
        "draws",
        "losses",
        "forfeits",
        "elo",
        "elo_error",
        "award_points",
        "id",
    ];
    let (_, awards) = results.season()?;
    let rows = results.standings()?.rows.into_iter().map(|row| {
        let points = results.season_points(&awards, row.entrant);
        let figures = [
            row.average_score,
            row.wins as f64,
            row.draws as f64,
            row.losses as f64,
            row.forfeits as f64,
            row.elo,
            row.elo_error,
            points,
        ];
        [row.place.to_string(), row.name]
            .into_iter()
            .chain(figures.map(|figure| ((figure * 1e4).round() / 1e4).to_string()))
            .chain([row.id])
            .collect()
    });
    Ok(write_sheet([header.map(String::from).to_vec()].into_iter().chain(rows)))
}

/// One row for each game.
pub fn games_csv(results: &Results) -> Result<String, Error> {
    let mut text = String::new();
    for number in results.numbers(&[])? {
        let record = results.record(number)?;
        let mut cells = vec![("game".to_owned(), (number + 1).to_string())];
        for (seat, (name, outcome)) in (1..).zip(record.seats.iter().zip(record.outcomes.iter().flatten())) {
            let own = [
                ("name", name.clone()),
                ("rank", outcome.rank.to_string()),
                ("score", outcome.score.to_string()),
            ];
            cells.extend(own.map(|(column, cell)| (format!("{column}_{seat}"), cell)));
        }
        let forfeit = record.forfeit.as_ref();
        let rest = [
            ("ending", record.ending().map(|ending| ending.to_string())),
            ("offender", forfeit.map(|forfeit| forfeit.offender.to_string())),
            ("cause", forfeit.map(|forfeit| forfeit.cause.clone())),
            ("position", record.position.clone()),
            ("moves", Some(record.moves.join(" "))),
            ("opening", Some(record.opening.to_string())),
        ];
        cells.extend(rest.map(|(column, cell)| (column.into(), cell.unwrap_or_default())));
        let (header, row): (Vec<String>, Vec<String>) = cells.into_iter().unzip();
        text += &write_sheet(text.is_empty().then_some(header).into_iter().chain([row]));
    }
    Ok(text)
}
