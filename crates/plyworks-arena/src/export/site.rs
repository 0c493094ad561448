//! The static site: the standings, a page for each player, and unless there are too many, one for each game.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use maud::{Markup, PreEscaped, html};
use plyworks::{Error, Registry};
use plyworks_files::{check_outputs, create_folder, csv_mark, write_csv, write_file};

use super::{games_csv, moves, page, plain_lines, remove, remove_stale, standings_csv};
use crate::{Record, Results, Standing, Standings};

const STYLE: &str = "
.text { min-width: 10em; }
.board svg { max-height: 30rem; display: block; }
.cross td { text-align: center; padding: .15rem .35rem; font-size: .85rem; }
.cross .text { text-align: left; max-width: 12em; }
.cross th { padding: .15rem .35rem; font-size: .85rem; }
table { break-inside: auto; } tr { break-inside: avoid; }
thead th { position: sticky; top: 0; background: #fff; }
@media (min-width: 56rem) { .scroll { overflow: visible; } }
.ahead { background: #d9efdd; } .behind { background: #f9dedb; }";

const PARTS: [&str; 2] = ["games", "players"];
/// A larger tournament has no pages for its games, and a larger file of them is zipped.
const MOST_GAME_PAGES: usize = 2000;
const MOST_CSV_BYTES: usize = 40 << 20;
/// So many columns of the cross-table fit on paper, and so many rows on the first page.
const CROSS_COLUMNS: usize = 20;
const CROSS_ROWS: usize = 60;

/// Makes the site's folder, and refuses it if a file of the site would replace a database or one of `inputs`.
pub fn check_site(folder: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
    create_folder(folder)?;
    let is_numbered = |file: &PathBuf| {
        file.file_stem().is_some_and(|stem| stem.to_string_lossy().parse::<usize>().is_ok())
            && file.extension().is_some_and(|extension| extension == "html" || extension == "toml")
    };
    let entries = PARTS.iter().flat_map(|part| std::fs::read_dir(folder.join(part))).flatten().flatten();
    let named =
        ["index.html", "cross.html", "standings.csv", "games.csv", "games.zip"].map(|name| folder.join(name));
    check_outputs(named.into_iter().chain(entries.map(|entry| entry.path()).filter(is_numbered)), inputs)
}

/// Writes the site into `folder`, with `index.html` as its first page. The pages of players and games that are no
/// longer in the tournament are removed.
pub fn write_site(results: &Results, registry: &Registry, folder: &Path) -> Result<(), Error> {
    PARTS.iter().try_for_each(|part| create_folder(&folder.join(part)))?;
    let (standings, mut summaries) = (results.standings()?, results.summaries()?);
    if summaries.len() > MOST_GAME_PAGES {
        summaries.clear();
    }
    let mut lines = vec![String::new(); standings.rows.len()];
    for summary in &summaries {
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
    for (place, row) in standings.rows.iter().enumerate() {
        let body = player(results, &standings, place, &lines[row.entrant]);
        write_file(&folder.join(format!("players/{}.html", row.entrant + 1)), page(&row.name, STYLE, &body))?;
    }
    let is_gone =
        |stem: &str, is_current: &dyn Fn(usize) -> bool| stem.parse().is_ok_and(|number| !is_current(number));
    remove_stale(&folder.join("players"), |stem| !is_gone(stem, &|number| number <= standings.rows.len()))?;
    let is_played = |number| summaries.binary_search_by_key(&number, |summary| summary.number + 1).is_ok();
    for file in remove_stale(&folder.join("games"), |stem| !is_gone(stem, &is_played))? {
        remove(&file.with_extension("toml"))?;
    }
    remove_stale(folder, |stem| stem != "cross")?;
    if standings.rows.len() > CROSS_ROWS {
        let body = html! { p { a href="index.html" { (results.title()) } } h1 { "Cross-table" } (cross_table(&standings)) };
        write_file(&folder.join("cross.html"), page(results.title(), STYLE, &body))?;
    }
    write_csv(&folder.join("standings.csv"), &standings_csv(results)?)?;
    let games = write_games(folder, &games_csv(results)?)?;
    write_file(&folder.join("index.html"), page(results.title(), STYLE, &index(results, &standings, games)?))
}

/// Gives the name of the file.
fn write_games(folder: &Path, csv: &str) -> Result<&'static str, Error> {
    let [plain, packed] = ["games.csv", "games.zip"];
    if csv.len() <= MOST_CSV_BYTES {
        if crate::outside::archive::listing(&folder.join(packed)) == [plain] {
            remove(&folder.join(packed))?;
        }
        return write_csv(&folder.join(plain), csv).map(|()| plain);
    }
    let pack = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(plain, zip::write::SimpleFileOptions::default().large_file(true))?;
        [csv_mark(csv), csv].iter().try_for_each(|text| zip.write_all(text.as_bytes()))?;
        Ok(zip.finish()?.into_inner())
    };
    write_file(
        &folder.join(packed),
        pack().map_err(|error| Error::Failed(format!("cannot make {packed}: {error}")))?,
    )?;
    remove(&folder.join(plain)).map(|()| packed)
}

fn link(row: &Standing) -> Markup {
    html! { a href={ "players/" (row.entrant + 1) ".html" } { (row.name) } }
}

/// The page of the player on the row `place`, whose games are `lines`, if they have pages.
fn player(results: &Results, standings: &Standings, place: usize, lines: &str) -> Markup {
    let row = &standings.rows[place];
    html! {
        p { a href="../index.html" { (results.title()) } }
        h1 { (row.name) }
        p { "Place " (row.place) ", with " (row.wins) " wins, " (row.draws) " draws and " (row.losses) " losses." }
        @if lines.is_empty() {
            table {
                thead { tr { th.text { "Against" } th { "Points" } th { "Games" } } }
                @for (other, &(points, games)) in standings.rows.iter().zip(&standings.cross[place]).filter(|(_, cell)| cell.1 > 0) {
                    tr { td.text { a href={ (other.entrant + 1) ".html" } { (other.name) } } td { (points) } td { (games) } }
                }
            }
        } @else {
            table {
                thead { tr { th { "Game" } th { "Seat" } th.text { "Against" } th { "Rank" } th { "Score" } th.text { "Forfeit" } } }
                (PreEscaped(lines))
            }
        }
    }
}

/// In blocks of columns, each of which fits a sheet of paper.
fn cross_table(standings: &Standings) -> Markup {
    let players = standings.rows.len();
    let width = players.div_ceil(players.div_ceil(CROSS_COLUMNS).max(1)).max(1);
    html! {
        p.note { "The points of each row's player against each column's: 1 for finishing ahead, a half for a tie." }
        @for first in (0..players).step_by(width) {
            @let columns = first..players.min(first + width);
            @if width < players { h3 { "Against " (first + 1) " to " (columns.end) } }
            .scroll { table.cross {
                thead { tr { th {} th {} @for column in columns.clone() { th { (column + 1) } } } }
                @for (index, (row, cells)) in standings.rows.iter().zip(&standings.cross).enumerate() { tr {
                    th { (index + 1) } td.text { (link(row)) }
                    @for &(points, games) in &cells[columns.clone()] {
                        td.ahead[2.0 * points > games.into()].behind[2.0 * points < games.into()] { @if games > 0 { (points) } }
                    }
                } }
            } }
        }
    }
}

fn index(results: &Results, standings: &Standings, games: &str) -> Result<Markup, Error> {
    let (nights, awards) = results.season()?;
    Ok(html! {
        h1 { (results.title()) }
        p.note {
            (results.game()) ", " (standings.games) " of " (results.scheduled()?) " games. As CSV: "
            a href="standings.csv" { "standings" } ", " a href=(games) { "games" } "."
            @if nights > 0 { " See also " a href="#season" { "the season" } "." }
        }
        .scroll { table {
            thead { tr {
                th { "Place" } th.text { "Player" }
                @for name in ["Average score", "Wins", "Draws", "Losses", "Forfeits", "Elo"] { th { (name) } }
            } }
            @for row in &standings.rows { tr {
                td { (row.place) } td.text { (link(row)) } td { (format!("{:.2}", row.average_score)) }
                @for count in [row.wins, row.draws, row.losses, row.forfeits] { td { (count) } }
                td { (format!("{:+.0}\u{a0}±\u{a0}{:.0}", row.elo, row.elo_error)) }
            } }
        } }
        @for caveat in standings.caveats() { p.note { (caveat) } }
        @if nights > 0 {
            h2 id="season" { "Season" }
            p.note { "Nights so far: " (nights) ". First place earns 1 point and second a half, up to 5 a player." }
            table {
                tr { th.text { "Player" } th { "Points" } }
                @for award in &awards { tr { td.text { (award.name) } td { (format!("{:.2}", award.points)) } } }
            }
        }
        h2 { "Cross-table" }
        @if standings.rows.len() > CROSS_ROWS { p { a href="cross.html" { "Everyone against everyone" } } } @else { (cross_table(standings)) }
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
            p { (record.seats.get(forfeit.offender.index()).map_or("", String::as_str)) ", player " (forfeit.offender) ", forfeits (" (forfeit.ending) ")." }
            @if !forfeit.cause.is_empty() { pre { (plain_lines(&forfeit.cause)) } }
            @if !forfeit.output.is_empty() { p { "Its last output:" } pre { (plain_lines(&forfeit.output)) } }
        }
        .board { (PreEscaped(record.open(registry)?.picture().svg())) }
        (moves(record))
        p.note { "Step through " a href={ (number) ".toml" } { "its record" } " with " code { "plyworks replay" } "." }
    })
}
