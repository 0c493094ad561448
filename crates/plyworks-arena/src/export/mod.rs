//! Results for publishing: CSV, and a site of plain pages.

mod site;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use plyworks::Error;
use plyworks_files::write_sheet;

pub use site::{check_site, write_site};

use crate::Results;

/// A whole page that needs no other file and can run no script.
pub fn page(title: &str, style: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(style)) }
            }
            body { (body) }
        }
    };
    page.into_string()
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
        ];
        cells.extend(rest.map(|(column, cell)| (column.into(), cell.unwrap_or_default())));
        let (header, row): (Vec<String>, Vec<String>) = cells.into_iter().unzip();
        text += &write_sheet(text.is_empty().then_some(header).into_iter().chain([row]));
    }
    Ok(text)
}
