//! A page for each student alone: results, forfeits with the bot's own output, and where lost games turned.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use maud::{Markup, PreEscaped, html};
use plyworks::{Error, Limits, LiveGame, Player, Registry, Signal, Turn};
use plyworks_files::{check_outputs, create_folder, shown, write_file};
use plyworks_search::{WIN_VALUE, in_parallel};

use super::{is_page, moves, page, plain_lines, remove_stale};
use crate::results::Summary;
use crate::{Award, Record, Results, Reviewer, Standings};

const STYLE: &str =
    ".board svg { max-height: 20rem; max-width: 30rem; display: block; } table { break-inside: auto; }";
/// So many of a student's forfeits are shown, each for another cause, and so many lost games.
const FORFEITS: usize = 5;
const LOSSES: usize = 3;
/// For each search of the review.
const NODES: u64 = 10_000;
/// Its presence tells that the pages in a folder are these, and may be removed when their students have gone.
const LIST: &str = "pages.csv";

/// Makes the folder of the private pages, and refuses it if they would be published with the `site`, or could replace
/// one of `inputs` or a page of another kind.
pub fn check_private(folder: &Path, site: Option<&Path>, inputs: &[PathBuf]) -> Result<(), Error> {
    create_folder(folder)?;
    let is_public = |site: &Path| {
        folder.canonicalize().is_ok_and(|own| site.canonicalize().is_ok_and(|site| own.starts_with(site)))
    };
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut pages = files.filter(|file| file.extension().is_some_and(|ending| ending == "html"));
    if site.is_some_and(is_public) {
        return Err(Error::input(format!(
            "{} lies within the site; choose a folder that is not published",
            shown(folder)
        )));
    } else if let Some(other) = pages.find(|file| !folder.join(LIST).exists() || !is_page(file)) {
        return Err(Error::input(format!(
            "{} is not a student's page; choose a folder for those alone",
            shown(&other)
        )));
    }
    check_outputs([folder.join(LIST)], inputs)
}

/// The student's move that lost most.
struct TurningPoint {
    before: LiveGame,
    played: String,
    better: String,
    /// The values of the better move and of the played one.
    values: [f64; 2],
    exact: bool,
}

/// The first move that gave up a win or a draw, or else the costliest mistake. The opening is not the player's.
fn turning_point(
    mut game: LiveGame,
    player: Player,
    opening: usize,
    signal: &Signal,
) -> Result<Option<TurningPoint>, Error> {
    let mut limits = Limits::default();
    (limits.nodes, limits.signal) = (Some(NODES), signal.clone());
    let (mut reviewer, mut worst) =
        (Reviewer::new(game.agent("engine", 0)?, limits), None::<((bool, f64), TurningPoint)>);
    for played in game.history().into_iter().skip(opening).rev() {
        game.undo();
        if game.turn() != Turn::Player(player) {
            continue;
        }
        let better = reviewer.search(&game, &mut |_| {})?.best;
        signal.check()?;
        if better == played {
            continue;
        }
        let (best, own) = (reviewer.assess(&game, &better)?, reviewer.assess(&game, &played)?);
        let (loss, exact) = (best.value - own.value, best.exact && own.exact);
        let weight = (best.value >= 0.0 && own.value < 0.0, loss);
        if Reviewer::is_mistake(&game, &best, &own) && worst.as_ref().is_none_or(|(most, _)| weight >= *most)
        {
            worst = Some((
                weight,
                TurningPoint { before: game.clone(), played, better, values: [best.value, own.value], exact },
            ));
        }
    }
    Ok(worst.map(|(_, point)| point))
}

fn worth(value: f64) -> String {
    match value {
        _ if value >= WIN_VALUE => "a win".into(),
        _ if value <= -WIN_VALUE => "a loss".into(),
        _ => format!("{:+}", (value * 10.0).round() / 10.0 + 0.0).replace('-', "−"),
    }
}

struct Writer<'a> {
    results: &'a Results,
    registry: &'a Registry,
    signal: &'a Signal,
    standings: Standings,
    /// By entrant: its row of the standings, its games, and what others' pages call it.
    rows: BTreeMap<usize, usize>,
    games: Vec<Vec<(&'a Summary, usize)>>,
    names: Vec<String>,
    season: (usize, Vec<Award>),
}

impl Writer<'_> {
    fn heading(&self, summary: &Summary, seat: usize) -> Markup {
        let others = summary.entrants.iter().enumerate().filter(|&(other, _)| other != seat);
        let names: Vec<&str> = others.map(|(_, &entrant)| &*self.names[entrant]).collect();
        html! { h3 { "As player " (seat + 1) " against " (names.join(", ")) } }
    }

    fn forfeits(&self, entrant: usize) -> Result<Markup, Error> {
        let (mut causes, mut shown) = (HashSet::new(), Vec::new());
        for &(summary, seat) in self.games[entrant].iter().filter(|(summary, seat)| summary.offends(*seat)) {
            let record = self.results.record(summary.number)?;
            // Where several fail to start, the record holds the words of only one.
            let Some(forfeit) = record.forfeit.as_ref().filter(|forfeit| forfeit.offender.index() == seat)
            else {
                continue;
            };
            if causes.len() < FORFEITS && causes.insert(forfeit.cause.replace(char::is_numeric, "")) {
                shown.push(html! {
                    (self.heading(summary, seat))
                    p { "Forfeited (" (forfeit.ending) "):" } pre { (plain_lines(&forfeit.cause)) }
                    @if !forfeit.output.is_empty() { p { "Your bot's last output:" } pre { (plain_lines(&forfeit.output)) } }
                    (moves(&record))
                });
            }
        }
        Ok(
            html! { @if !shown.is_empty() { h2 { "Forfeits" } p.note { "One game for each cause." } @for game in shown { (game) } } },
        )
    }

    fn loss(&self, summary: &Summary, seat: usize, record: &Record) -> Result<Markup, Error> {
        let point =
            turning_point(record.open(self.registry)?, Player::new(seat), record.opening, self.signal)?;
        Ok(html! {
            (self.heading(summary, seat))
            @if let Some(TurningPoint { before, played, better, values, exact }) = point {
                .board { (PreEscaped(before.picture().svg())) }
                p {
                    "Here, at move " (before.history().len() + 1) ", your bot played " b { (played) } ". "
                    (if exact { "With perfect play, " } else { "By the engine's estimate, " })
                    "that is worth " (worth(values[1])) " to you, and " b { (better) } " is worth " (worth(values[0])) "."
                }
                p.note { "The position: " code { (before.position()) } }
            } @else { p { "A short search finds no one move of yours that lost it." } }
            (moves(record))
        })
    }

    /// Losses to the weakest players teach most.
    fn losses(&self, entrant: usize) -> Result<Markup, Error> {
        let mut lost: Vec<_> = self.games[entrant]
            .iter()
            .filter(|(summary, seat)| !summary.forfeited && summary.verdict(*seat) == 2)
            .collect();
        let winner = |summary: &Summary| {
            summary
                .outcomes
                .iter()
                .position(|outcome| outcome.rank == 1)
                .map(|seat| self.rows[&summary.entrants[seat]])
        };
        lost.sort_by_key(|(summary, _)| (std::cmp::Reverse(winner(summary)), summary.identity));
        lost.dedup_by_key(|(summary, _)| summary.identity);
        let games = lost
            .iter()
            .take(LOSSES)
            .map(|&&(summary, seat)| self.loss(summary, seat, &self.results.record(summary.number)?));
        let games = games.collect::<Result<Vec<_>, _>>()?;
        Ok(html! { @if !games.is_empty() {
            h2 { "Turning points" }
            p.note { "From your losses to the lowest-placed players. An estimate comes from a short search, and can be wrong." }
            @for game in games { (game) }
        } })
    }

    fn student(&self, entrant: usize) -> Result<Markup, Error> {
        let (rows, place) = (&self.standings.rows, self.rows[&entrant]);
        let (row, (nights, awards)) = (&rows[place], &self.season);
        Ok(html! {
            p {
                "Place " (row.place) " of " (rows.len()) ", with " (row.wins) " wins, " (row.draws) " draws and " (row.losses)
                " losses, of which " (row.forfeits) " were forfeits."
                @if *nights > 0 { " Season points: " (format!("{:.2}", self.results.season_points(awards, entrant))) "." }
                @if row.late { " It was handed in late." }
            }
            @if self.names[entrant] != row.name { p { "On the site you are " b { (self.names[entrant]) } "." } }
            (self.forfeits(entrant)?) (self.losses(entrant)?)
            h2 { "Results" }
            table {
                thead { tr { th { "Place" } th.text { "Against" } th { "Your points" } th { "Games" } } }
                @for (other, &(points, games)) in rows.iter().zip(&self.standings.cross[place]).filter(|(_, cell)| cell.1 > 0) {
                    tr { td { (other.place) } td.text { (self.names[other.entrant]) } td { (points) } td { (games) } }
                }
            }
        })
    }
}

/// Writes a page into `folder` for each student or team, named by their id, and a list of them. If `anonymous`, the
/// others go by their aliases. Gives the number of pages.
pub fn write_private(
    (results, registry): (&Results, &Registry),
    folder: &Path,
    anonymous: bool,
    (jobs, signal): (usize, &Signal),
) -> Result<usize, Error> {
    let (standings, summaries) = (results.standings()?, results.summaries()?);
    let rows: BTreeMap<usize, usize> =
        standings.rows.iter().enumerate().map(|(place, row)| (row.entrant, place)).collect();
    let aliases = if anonymous { results.aliases()? } else { BTreeMap::new() };
    let names = rows.iter().map(|(&entrant, &place)| {
        aliases.get(results.key(entrant)).unwrap_or(&standings.rows[place].name).clone()
    });
    let mut games = vec![Vec::new(); rows.len()];
    for summary in &summaries {
        summary.entrants.iter().enumerate().for_each(|(seat, &entrant)| games[entrant].push((summary, seat)));
    }
    let writer = Writer {
        results,
        registry,
        signal,
        names: names.collect(),
        standings,
        rows,
        games,
        season: results.season()?,
    };
    let students: Vec<_> =
        writer.standings.rows.iter().filter(|row| results.is_student(row.entrant)).collect();
    let played = in_parallel(&students, jobs, |row| writer.student(row.entrant), |_, body| Ok(body))?;
    let played = students
        .iter()
        .zip(played)
        .map(|(row, body)| (&row.id, &row.name, &*writer.names[row.entrant], body));
    let rejected = results.rejected().iter().filter(|rejection| !rejection.id.is_empty()).map(|rejection| {
        (
            &rejection.id,
            &rejection.name,
            "",
            html! { p { "Your work did not enter:" } pre { (plain_lines(&rejection.reason)) } },
        )
    });
    let (mut stems, mut list) =
        (HashSet::new(), vec![["id", "name", "shown_as", "page"].map(String::from).to_vec()]);
    let mut pages = Vec::new();
    for (id, name, shown_as, body) in played.chain(rejected) {
        let plain: String =
            id.to_lowercase().replace(|sign: char| !sign.is_alphanumeric(), "-").chars().take(50).collect();
        let file = format!("{}.html", crate::tournament::unique(&plain, &mut stems));
        pages.push((
            folder.join(&file),
            page(
                name,
                STYLE,
                &html! { p.note { (results.title()) ", " (results.game()) } h1 { (name) } (body) },
            ),
        ));
        list.push(vec![id.clone(), name.clone(), shown_as.into(), file]);
    }
    create_folder(folder)?;
    plyworks_files::write_csv(&folder.join(LIST), &plyworks_files::write_sheet(list))?;
    pages.iter().try_for_each(|(file, text)| write_file(file, text))?;
    remove_stale(folder, |stem| stems.contains(stem)).map(|_| stems.len())
}
