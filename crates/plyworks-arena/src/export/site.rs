//! The static site: the standings, a page for each player, and one for each game with its record.

use std::path::{Path, PathBuf};

use maud::{Markup, PreEscaped, html};
use plyworks::{Error, Registry};
use plyworks_files::{check_outputs, create_folder, printable, write_csv, write_file};

use super::{games_csv, page, standings_csv};
use crate::{Record, Results, Standings};

const STYLE: &str = "
.text { min-width: 10em; }
.board svg { max-height: 30rem; display: block; }
.cross td { text-align: center; padding: .15rem .35rem; font-size: .85rem; }
.cross .text { text-align: left; white-space: nowrap; }
.ahead { background: #d9efdd; } .behind { background: #f9dedb; }";

const PARTS: [&str; 2] = ["games", "players"];

/// Makes the site's folder, and refuses it if a file of the site would replace a database or one of `inputs`.
pub fn check_site(folder: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
    create_folder(folder)?;
    let is_numbered = |file: &PathBuf| {
        file.file_stem().is_some_and(|stem| stem.to_string_lossy().parse::<usize>().is_ok())
            && file.extension().is_some_and(|extension| extension == "html" || extension == "toml")
    };
    let entries = PARTS.iter().flat_map(|part| std::fs::read_dir(folder.join(part))).flatten().flatten();
    let named = ["index.html", "standings.csv", "games.csv"].map(|name| folder.join(name));
    check_outputs(named.into_iter().chain(entries.map(|entry| entry.path()).filter(is_numbered)), inputs)
}

/// Writes the site into `folder`, with `index.html` as its first page.
pub fn write_site(results: &Results, registry: &Registry, folder: &Path) -> Result<(), Error> {
    PARTS.iter().try_for_each(|part| create_folder(&folder.join(part)))?;
    let standings = results.standings()?;
    let mut lines = vec![String::new(); standings.rows.len()];
    for summary in results.summaries()? {
        let (record, number) = (results.record(summary.number)?, summary.number + 1);
        let title = format!("Game {number}");
        write_file(
            &folder.join(format!("games/{number}.html")),
            page(&title, STYLE, &game(results, registry, &record, number)?),
        )?;
        write_file(&folder.join(format!("games/{number}.toml")), record.native())?;
        for (seat, &entrant) in summary.entrants.iter().enumerate() {
            lines[entrant] += &game_line(&record, number, seat, summary.offends(seat)).into_string();
        }
    }
    for row in &standings.rows {
        let body = html! {
            p { a href="../index.html" { (results.title()) } }
            h1 { (row.name) }
            p { "Place " (row.place) ", with " (row.wins) " wins, " (row.draws) " draws and " (row.losses) " losses." }
            table {
                tr { th { "Game" } th { "Seat" } th.text { "Against" } th { "Rank" } th { "Score" } th.text { "Forfeit" } }
                (PreEscaped(&lines[row.entrant]))
            }
        };
        write_file(&folder.join(format!("players/{}.html", row.entrant + 1)), page(&row.name, STYLE, &body))?;
    }
    write_csv(&folder.join("standings.csv"), &standings_csv(results)?)?;
    write_csv(&folder.join("games.csv"), &games_csv(results)?)?;
    write_file(&folder.join("index.html"), page(results.title(), STYLE, &index(results, &standings)?))
}

fn index(results: &Results, standings: &Standings) -> Result<Markup, Error> {
    let (nights, awards) = results.season()?;
    let link =
        |row: &crate::Standing| html! { a href={ "players/" (row.entrant + 1) ".html" } { (row.name) } };
    Ok(html! {
        h1 { (results.title()) }
        p.note {
            (results.game()) ", " (standings.games) " of " (results.scheduled()?) " games. As CSV: "
            a href="standings.csv" { "standings" } ", " a href="games.csv" { "games" } "."
        }
        .scroll { table {
            tr { th { "Place" } th.text { "Player" } @for name in ["Average score", "Wins", "Draws", "Losses", "Forfeits", "Elo"] { th { (name) } } }
            @for row in &standings.rows { tr {
                td { (row.place) } td.text { (link(row)) } td { (format!("{:.2}", row.average_score)) }
                @for count in [row.wins, row.draws, row.losses, row.forfeits] { td { (count) } }
                td { (format!("{:+.0}\u{a0}±\u{a0}{:.0}", row.elo, row.elo_error)) }
            } }
        } }
        @for caveat in standings.caveats() { p.note { (caveat) } }
        @if nights > 0 {
            h2 { "Season" }
            p.note { "Nights so far: " (nights) ". First place earns 1 point and second a half, up to 5 a player." }
            table {
                tr { th.text { "Player" } th { "Points" } }
                @for award in &awards { tr { td.text { (award.name) } td { (format!("{:.2}", award.points)) } } }
            }
        }
        h2 { "Cross-table" }
        p.note { "The points of each row's player against each column's: 1 for finishing ahead, a half for a tie." }
        .scroll { table.cross {
            tr { th {} th {} @for column in 1..=standings.rows.len() { th { (column) } } }
            @for (index, (row, cells)) in standings.rows.iter().zip(&standings.cross).enumerate() { tr {
                th { (index + 1) } td.text { (link(row)) }
                @for &(points, games) in cells {
                    td.ahead[2.0 * points > games.into()].behind[2.0 * points < games.into()] { @if games > 0 { (points) } }
                }
            } }
        } }
    })
}

fn game_line(record: &Record, number: usize, seat: usize, offends: bool) -> Markup {
    let others: Vec<&str> = record
        .seats
        .iter()
        .enumerate()
        .filter(|&(other, _)| other != seat)
        .map(|(_, name)| name.as_str())
        .collect();
    html! { tr {
        td { a href={ "../games/" (number) ".html" } { (number) } } td { (seat + 1) } td.text { (others.join(", ")) }
        @if let Some(outcome) = record.outcomes.iter().flatten().nth(seat) { td { (outcome.rank) } td { (outcome.score) } }
        td.text { @if let Some(forfeit) = &record.forfeit {
            (forfeit.ending) @if !offends { " (opponent)" }
        } }
    } }
}

fn game(results: &Results, registry: &Registry, record: &Record, number: usize) -> Result<Markup, Error> {
    let lines = |text: &str| text.lines().map(printable).collect::<Vec<_>>().join("\n");
    Ok(html! {
        p { a href="../index.html" { (results.title()) } }
        h1 { "Game " (number) }
        table {
            tr { th { "Seat" } th.text { "Player" } th { "Rank" } th { "Score" } }
            @for (seat, (name, outcome)) in (1..).zip(record.seats.iter().zip(record.outcomes.iter().flatten())) {
                tr { td { (seat) } td.text { (name) } td { (outcome.rank) } td { (outcome.score) } }
            }
        }
        @if let Some(forfeit) = &record.forfeit {
            p { "Player " (forfeit.offender) " forfeits (" (forfeit.ending) ")." }
            pre { (lines(&forfeit.cause)) }
            @if !forfeit.output.is_empty() { p { "Its last output:" } pre { (lines(&forfeit.output)) } }
        }
        .board { (PreEscaped(record.open(registry)?.picture().svg())) }
        @if let Some(position) = &record.position { p { "From " code { (position) } } }
        pre { (record.moves.join(" ")) }
        p.note { "Step through " a href={ (number) ".toml" } { "its record" } " with " code { "plyworks replay" } "." }
    })
}
