//! `plyworks ladder`, `plyworks standings` and `plyworks merge`.

use std::path::PathBuf;

use plyworks::{Error, Registry};
use plyworks_arena::class::Grading;
use plyworks_arena::{Results, Shard, Tournament, database_files, merge, read_ladder};
use plyworks_files::{printable, shown, write_file};
use serde_json::json;

use super::Reschedule;
use super::report::Output;
use crate::args::{Format, Jobs};
use crate::output::{Failure, hanging, note, say};

#[derive(clap::Args)]
pub struct Ladder {
    /// The ladder's TOML file
    file: PathBuf,
    /// The SQLite file that keeps its games [default: the ladder's, ending in .db]
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    /// The seed, in place of the file's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    reschedule: Reschedule,
    #[command(flatten)]
    jobs: Jobs,
    /// Count the result towards the season, as the night of this name [default: today's date]
    #[arg(long, value_name = "NAME", conflicts_with = "shard")]
    night: Option<Option<String>>,
    /// Play only this part of the games, for plyworks merge
    #[arg(long, value_name = "I/N", requires = "db")]
    shard: Option<Shard>,
    /// Show who would enter, and build and start each, but play no game and write no file
    #[arg(long)]
    dry_run: bool,
    /// Write the gradebook to this file, filled in as the ladder's [grades] table says
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    grades: Option<PathBuf>,
    /// Run submissions with all of your own rights
    #[arg(long)]
    no_sandbox: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Standings {
    /// The SQLite file
    db: PathBuf,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Merge {
    /// The SQLite file to add the games to; it is made if need be
    db: PathBuf,
    /// The shards' files
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    format: Format,
}

impl Ladder {
    pub fn run(&self, registry: &Registry) -> Result<(), Failure> {
        let mut plan = read_ladder(&self.file, registry)?;
        (plan.seed, plan.shard, plan.sandboxing.off) = (self.seed.or(plan.seed), self.shard, self.no_sandbox);
        plan.reschedule = self.reschedule.reschedule;
        let database = self.db.clone().unwrap_or(self.file.with_extension("db"));
        let grading = self.grades.as_ref().map(|_| Grading::read(&self.file, &plan)).transpose()?;
        if self.dry_run {
            return super::class::dry_run(plan, registry, self.jobs.count(), self.output.format.json);
        }
        plan.sources.extend(grading.iter().map(|grading| grading.path.clone()));
        self.output
            .check(self.grades.as_ref(), &[plan.inputs(), database_files(&database).into()].concat())?;
        let mut tournament = Tournament::open(registry, plan, Some(&database))?;
        let kept = format!("the finished games are in {}, and the same command resumes", shown(&database));
        let played = super::play(&mut tournament, self.jobs.count(), &mut |_| {});
        let (results, object) = (tournament.results()?, json!({ "seed": tournament.seed() }));
        let counted = match played {
            Ok(true) => return Err(Error::Failed(format!("stopped; {kept}")).into()),
            Ok(false) => self.night.as_ref().map_or(Ok(()), |label| {
                let label = results.close_night(label.as_deref())?;
                note(&format!("Counted as the night {}.", printable(&label)));
                Ok(())
            }),
            Err(error) => {
                // The files of an earlier, whole run are worth more than those of a part of this one.
                let _ = self.output.print(&results, object, || Ok(()));
                return Err(Error::Failed(format!("{error}; {kept}")).into());
            }
        };
        let counted = counted.and_then(|()| {
            grading.zip(self.grades.as_ref()).map_or(Ok(()), |(grading, file)| {
                let (sheet, notes) = grading.fill(&results)?;
                write_file(file, sheet)?;
                notes.iter().for_each(|text| note(&hanging("", text)));
                note(&format!("The file to upload is {}", shown(file)));
                Ok(())
            })
        });
        let published = self.output.publish((&results, registry), object, || Ok(()));
        counted.map_or_else(|error: Error| Err(error.into()), |()| published)
    }
}

impl Standings {
    pub fn run(&self, registry: &Registry) -> Result<(), Failure> {
        let results = Results::open(&self.db)?;
        self.output.check(None, &database_files(&self.db))?;
        self.output.publish((&results, registry), json!({}), || Ok(()))
    }
}

impl Merge {
    pub fn run(&self) -> Result<(), Failure> {
        let added = merge(&self.db, &self.shards.iter().map(PathBuf::as_path).collect::<Vec<_>>())?;
        let results = Results::open(&self.db)?;
        let (played, scheduled) = (results.numbers(&[])?.len(), results.scheduled()?);
        if self.format.json {
            return Ok(say!("{}", json!({ "added": added, "played": played, "scheduled": scheduled }))?);
        }
        Ok(say!("Added {added} games; {} now has {played} of {scheduled}.", shown(&self.db))?)
    }
}
