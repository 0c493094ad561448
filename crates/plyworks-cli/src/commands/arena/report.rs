//! The results of a tournament, on screen and in files.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use plyworks::{Error, Registry};
use plyworks_arena::{
    Results, Standings, check_private, check_site, games_csv, standings_csv, write_private, write_site,
};
use plyworks_files::{check_outputs, shown, write_csv};
use serde_json::{Value, json};

use crate::args::Format;
use crate::interrupt;
use crate::output::{Failure, hanging, note, say, table};

/// A cross-table of more players than this would not fit a terminal.
const MOST_CROSS_COLUMNS: usize = 12;
const LONGEST_NAME: usize = 32;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Write the standings to this CSV file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a row for each game to this CSV file
    #[arg(long, value_name = "FILE")]
    games_csv: Option<PathBuf>,
    /// Write a static site, with the standings, the season and the games, into this folder
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// Write a page for each student alone into this folder: results, forfeits and turning points
    #[arg(long, value_name = "DIR")]
    private: Option<PathBuf>,
    /// Call students by aliases on the site, and on each other's pages
    #[arg(long)]
    anonymous: bool,
    #[command(flatten)]
    pub format: Format,
}

impl Output {
    /// Fails now if its files or `more` could not be written, or would replace a database or one of `inputs`.
    pub fn check(&self, more: Option<&PathBuf>, inputs: &[PathBuf]) -> Result<(), Error> {
        if self.anonymous && self.site.is_none() && self.private.is_none() {
            return Err(Error::input("--anonymous applies to --site and --private, and neither is given"));
        }
        self.site.as_deref().map_or(Ok(()), |folder| check_site(folder, inputs))?;
        self.private
            .as_deref()
            .map_or(Ok(()), |folder| check_private(folder, self.site.as_deref(), inputs))?;
        check_outputs(self.csv.iter().chain(&self.games_csv).chain(more), inputs)
    }

    /// Writes the files, and prints the standings or else the JSON, which starts as `object`. `more` prints what
    /// follows the standings. Whichever of these fails, the others are still done.
    pub fn publish(
        &self,
        (results, registry): (&Results, &Registry),
        object: Value,
        more: impl FnOnce() -> std::io::Result<()>,
    ) -> Result<(), Failure> {
        let site = |folder: &std::path::Path| {
            let hidden = self.anonymous.then(|| results.anonymous()).transpose()?;
            write_site(hidden.as_ref().unwrap_or(results), registry, folder)
                .map(|()| note(&format!("The site is at {}", shown(&folder.join("index.html")))))
        };
        let private = |folder: &std::path::Path| {
            let jobs = std::thread::available_parallelism().map_or(1, usize::from);
            interrupt::stoppable(|signal| {
                write_private((results, registry), folder, self.anonymous, (jobs, signal))
            })
            .map(|pages| note(&format!("{pages} private pages are in {}", shown(folder))))
        };
        let written = [
            self.csv.as_deref().map(|file| write_csv(file, &standings_csv(results)?)),
            self.games_csv.as_deref().map(|file| write_csv(file, &games_csv(results)?)),
            self.site.as_deref().map(site),
            self.private.as_deref().map(private),
        ];
        let printed = self.print(results, object, more);
        written.into_iter().flatten().collect::<Result<(), _>>()?;
        printed
    }

    /// The printing alone.
    pub fn print(
        &self,
        results: &Results,
        mut object: Value,
        more: impl FnOnce() -> std::io::Result<()>,
    ) -> Result<(), Failure> {
        let (standings, (nights, awards)) = (results.standings()?, results.season()?);
        if !self.format.json {
            print_standings(&standings)?;
            if nights > 0 {
                say!("\nThe season after night {nights}:")?;
                table(
                    &["player", "points"],
                    &[0],
                    awards.iter().map(|award| vec![short(&award.name), format!("{:.2}", award.points)]),
                )?;
            }
            super::class::print_rejected(results.rejected())?;
            more()?;
            return Ok(standings
                .caveats()
                .iter()
                .try_for_each(|caveat| say!("\n{}", hanging("", caveat)))?);
        }
        standings.caveats().iter().for_each(|caveat| note(caveat));
        (object["distinct"], object["void"]) = (standings.distinct.into(), standings.void.into());
        (object["game"], object["scheduled"]) = (results.game().into(), results.scheduled()?.into());
        (object["standings"], object["cross_table"], object["awards"]) =
            (json!(standings.rows), json!(standings.cross), json!(awards));
        object["rejected"] = json!(results.rejected());
        // The games go out one by one, so that they are never all in memory.
        let (mut out, head) = (BufWriter::new(std::io::stdout().lock()), object.to_string());
        write!(out, "{},\"games\":[", &head[..head.len() - 1])?;
        for (place, number) in results.numbers(&[])?.into_iter().enumerate() {
            let mut game = results.record(number)?.json();
            game["number"] = (number + 1).into();
            write!(out, "{}{game}", if place == 0 { "" } else { "," })?;
        }
        writeln!(out, "]}}")?;
        Ok(out.flush()?)
    }
}

pub fn short(name: &str) -> String {
    plyworks_files::shortened(name, LONGEST_NAME)
}

fn print_standings(standings: &Standings) -> std::io::Result<()> {
    let rows = standings.rows.iter().map(|row| {
        let counts = [row.wins, row.draws, row.losses, row.forfeits].map(|count| count.to_string());
        let elo = format!("{:+.0} ± {:.0}", row.elo, row.elo_error);
        [row.place.to_string(), short(&row.name), format!("{:.2}", row.average_score)]
            .into_iter()
            .chain(counts)
            .chain([elo])
            .collect()
    });
    table(&["", "player", "average", "W", "D", "L", "forfeits", "Elo"], &[1], rows)?;
    if !(3..=MOST_CROSS_COLUMNS).contains(&standings.rows.len()) {
        return Ok(());
    }
    let numbers: Vec<String> = (1..=standings.rows.len()).map(|number| number.to_string()).collect();
    let rows = standings.rows.iter().zip(&standings.cross).zip(&numbers).map(|((row, cells), number)| {
        let cells =
            cells.iter().map(|&(points, games)| if games == 0 { "·".into() } else { points.to_string() });
        [number.clone(), short(&row.name)].into_iter().chain(cells).collect()
    });
    say!()?;
    table(
        &["", "points against"].into_iter().chain(numbers.iter().map(String::as_str)).collect::<Vec<_>>(),
        &[1],
        rows,
    )
}
