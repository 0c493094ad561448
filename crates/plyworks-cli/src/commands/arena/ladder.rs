//! `plyworks ladder`, `plyworks standings` and `plyworks merge`.

use std::path::PathBuf;

use plyworks::{Error, Registry};
use plyworks_arena::{Results, Shard, Tournament, merge, read_ladder};
use plyworks_files::{printable, shown};
use serde_json::json;

use super::report::Output;
use crate::args::{Format, Jobs};
use crate::output::{Failure, note, say};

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
    jobs: Jobs,
    /// Count the result towards the season, as the night of this name [default: today's date]
    #[arg(long, value_name = "NAME", conflicts_with = "shard")]
    night: Option<Option<String>>,
    /// Play only this part of the games, for plyworks merge
    #[arg(long, value_name = "I/N", requires = "db")]
    shard: Option<Shard>,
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
        self.output.check()?;
        let database = self.db.clone().unwrap_or(self.file.with_extension("db"));
        let mut tournament = Tournament::open(registry, plan, Some(&database))?;
        let kept = format!("the finished games are in {}, and the same command resumes", shown(&database));
        let stopped = super::play(&mut tournament, self.jobs.count(), &mut |_| {})
            .map_err(|error| Error::Failed(format!("{error}; {kept}")))?;
        if stopped {
            return Err(Error::Failed(format!("stopped; {kept}")).into());
        }
        let results = tournament.results()?;
        if let Some(label) = &self.night {
            note(&format!("Counted as the night {}.", printable(&results.close_night(label.as_deref())?)));
        }
        self.output.publish(&results, registry, json!({ "seed": tournament.seed() }))
    }
}

impl Standings {
    pub fn run(&self, registry: &Registry) -> Result<(), Failure> {
        self.output.publish(&Results::open(&self.db)?, registry, json!({}))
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
