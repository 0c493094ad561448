//! `plyworks study`.

use std::path::PathBuf;

use plyworks::{Error, Registry};
use plyworks_files::shown;
use plyworks_lab::{Study, Table};

use crate::args::{Chance, Format, Jobs};
use crate::interrupt;
use crate::output::{BOLD, Failure, hanging, note, say, table};
use crate::progress::Meter;

#[derive(clap::Args)]
pub struct Run {
    /// A TOML file, or a built-in study: kalah, cross-mancala, chinese-checkers, knockabout or gomoku
    #[arg(value_name = "NAME|FILE")]
    study: String,
    /// Write the report, the CSV files and the charts into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also measure this agent or program of your own, such as "ugi:python3 bot.py"; repeat it for several
    #[arg(long = "agent", value_name = "SPEC")]
    agents: Vec<String>,
    /// Print the study's file instead of running it, as a start for your own
    #[arg(long, conflicts_with_all = ["out", "json"])]
    source: bool,
    #[command(flatten)]
    chance: Chance,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    format: Format,
}

impl Run {
    pub fn run(&self, registry: &Registry) -> Result<(), Failure> {
        let mut study = Study::open(&self.study, registry)?;
        self.agents.iter().try_for_each(|spec| study.add_agent(spec))?;
        if self.source {
            return Ok(study
                .source()
                .lines()
                .try_for_each(|line| say!("{}", plyworks_files::printable(&line.replace('\t', " "))))?);
        }
        let seed = self.chance.seed.or(study.seed).map_or_else(|| self.chance.seed(), Ok)?;
        note(&format!("{} searches and games, {} at a time. Seed: {seed}", study.steps(), self.jobs.count()));
        let findings = interrupt::stoppable(|signal| {
            let meter = Meter::new(0, study.steps());
            meter.while_counting(signal, || {
                let step = &mut |part: &str| meter.advance(1, part.into());
                study.run(registry, (seed, self.jobs.count()), self.out.as_deref(), signal, step)
            })
        })?;
        if self.format.json {
            say!("{}", findings.json())?;
        } else {
            findings
                .tables()
                .try_for_each(|(title, rows)| say!("\n{BOLD}{title}{BOLD:#}").and_then(|()| print(rows)))?;
        }
        findings.caveats().for_each(|caveat| note(&format!("\n{}", hanging("", &caveat))));
        findings.report.iter().for_each(|report| note(&format!("\nThe report is at {}", shown(report))));
        if let Some(error) = findings.failure {
            Err(error.into())
        } else if findings.complete {
            Ok(())
        } else {
            Err(Error::Failed("stopped; these are the parts that were finished".into()).into())
        }
    }
}

fn print(rows: &Table) -> std::io::Result<()> {
    let cell = |(value, interval): (String, Option<String>)| {
        interval.map_or(value.clone(), |interval| format!("{value} ({interval})"))
    };
    let header: Vec<&str> = rows.columns.iter().map(String::as_str).collect();
    table(&header, &rows.text_columns(), rows.readable().map(|row| row.into_iter().map(cell).collect()))
}
