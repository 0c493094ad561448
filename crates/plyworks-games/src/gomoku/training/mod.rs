//! Trains Gomoku's network by self-play. docs/tuning.md has the commands.
//!
//! Any number of processes play, and each adds shards of samples to a folder. One process fits the network to the
//! latest shards, and writes it there for the players. Any of them can be stopped and started at any time.

mod board;
mod episode;
mod loss;
mod model;
mod parameters;
mod playout;
mod samples;
#[cfg(test)]
mod tests;
mod trainer;
mod tree;

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};
use std::{fs, io};

use plyworks_core::{Rng, Tactics};
use plyworks_search::{unseal, write_sealed};

use loss::Loss;
use trainer::{BATCH, Trainer};

use super::board::MAX_SIZE;
use super::network::weights::LABEL;
use super::patterns::Patterns;
use super::rules::{Gomoku, Rule};

const NETWORK: &str = "gomoku.network";
const CHECKPOINT: &str = "checkpoint";
const SHARD: &str = "samples 1 of gomoku";

/// The games of a shard: a rule, the board's size unless that is random, and how many.
const SETTINGS: [(Rule, Option<usize>, usize); 7] = [
    (Rule::Freestyle, Some(15), 42),
    (Rule::Freestyle, Some(20), 24),
    (Rule::Standard, Some(15), 36),
    (Rule::Renju, Some(15), 48),
    (Rule::Freestyle, None, 4),
    (Rule::Standard, None, 3),
    (Rule::Renju, None, 3),
];
const SMALLEST_SIZE: usize = 6;

/// Samples are drawn from this share of the shards, the latest, but from no fewer than so many.
const WINDOW: f32 = 0.8;
const NARROWEST_WINDOW: usize = 12;
/// A round of training reads so many shards, and draws so many samples from them.
const ROUND_SHARDS: usize = 48;
const ROUND: usize = 64 * BATCH;
const REPORT_ROUNDS: usize = 32;

/// Between 0 and 1, and neither.
fn uniform(rng: &mut Rng) -> f32 {
    (rng.below(1 << 23) as f32 + 0.5) / (1 << 23) as f32
}

fn nanoseconds() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64
}

/// `count` of the `items` in random order, or all if they are fewer.
fn draw<'a, T>(items: &'a mut [T], count: usize, rng: &mut Rng) -> &'a [T] {
    rng.shuffle(items);
    &items[..count.min(items.len())]
}

fn not_a_network() -> io::Error {
    io::Error::other(format!("{NETWORK} is not a file of '{LABEL}'"))
}

fn read_shard(path: &PathBuf) -> io::Result<Vec<u8>> {
    unseal(&fs::read(path)?, SHARD).map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
}

fn records(shard: &[u8]) -> io::Result<Vec<&[u8]>> {
    samples::records(shard).ok_or_else(|| io::Error::other("a shard holds a record that is no sample"))
}

/// A training run, which is kept in this folder.
pub struct Run(pub PathBuf);

impl Run {
    /// Adds a shard of games, which the latest network plays with so many `playouts` for each move. They are of all
    /// rules, or `only` of the one that is named.
    pub fn play(&self, playouts: usize, only: Option<&str>) -> io::Result<()> {
        let wanted = |(rule, ..): &(Rule, _, _)| only.is_none_or(|name| name.parse() == Ok(*rule));
        if !SETTINGS.iter().any(wanted) {
            return Err(io::Error::other("the rule must be freestyle, standard or renju"));
        }
        let (network, mut rng) = (fs::read(self.0.join(NETWORK))?, Rng::new(nanoseconds()));
        let (mut samples, mut shard) = (Vec::new(), Vec::new());
        for (rule, size, games) in SETTINGS.into_iter().filter(wanted).cycle().take(SETTINGS.len()) {
            let game =
                Gomoku::new(size.unwrap_or(SMALLEST_SIZE + rng.below(MAX_SIZE + 1 - SMALLEST_SIZE)), rule);
            let mut patterns = Patterns::new(&game);
            let loaded = patterns.load_network(&game, Some(&network)).map_err(io::Error::other)?;
            loaded.ok_or_else(not_a_network)?;
            (0..games).for_each(|_| episode::play(&game, &mut patterns, playouts, &mut rng, &mut samples));
        }
        samples.into_iter().for_each(|sample| sample.write(&mut shard));
        write_sealed(&self.0.join(format!("{:020}.samples", nanoseconds())), SHARD, &shard)
    }

    /// Trains on `reuse` samples for each new one, for ever. It reports the loss on samples before it has seen them.
    pub fn fit(&self, rate: f32, reuse: usize, report: &mut dyn FnMut(String)) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        let mut rng = Rng::new(nanoseconds());
        let mut trainer = self.trainer(&mut rng)?;
        let mut seen: HashSet<PathBuf> = self.shards()?.into_iter().collect();
        let (mut owed, mut played) = (0, 0);
        loop {
            let mut fresh = Loss::default();
            for _ in 0..REPORT_ROUNDS {
                write_sealed(&self.0.join(NETWORK), LABEL, &trainer.model().export())?;
                while owed < ROUND {
                    std::thread::sleep(Duration::from_millis(100));
                    for path in self.shards()?.iter().filter(|&path| seen.insert(path.clone())) {
                        let shard = read_shard(path)?;
                        let mut records = records(&shard)?;
                        (owed, played) = (owed + reuse * records.len(), played + records.len());
                        trainer.test(draw(&mut records, BATCH, &mut rng), &mut fresh);
                    }
                }
                self.round(&mut trainer, rate, &mut rng)?;
                owed -= ROUND;
            }
            trainer.save(&self.0.join(CHECKPOINT))?;
            let trained = std::mem::take(&mut trainer.loss);
            report(format!(
                "{} shards, {played} new samples; fresh: {fresh}; trained: {trained}",
                seen.len()
            ));
        }
    }

    /// Trains on so many `samples` while the rate falls to nothing, which gives the network to ship.
    pub fn anneal(&self, rate: f32, samples: usize, report: &mut dyn FnMut(String)) -> io::Result<()> {
        let (mut rng, rounds) = (Rng::new(nanoseconds()), samples.div_ceil(ROUND));
        let mut trainer = self.trainer(&mut rng)?;
        for left in (0..rounds).rev() {
            self.round(&mut trainer, rate * (left + 1) as f32 / rounds as f32, &mut rng)?;
            if left % REPORT_ROUNDS == 0 {
                report(format!(
                    "{} samples to go; trained: {}",
                    left * ROUND,
                    std::mem::take(&mut trainer.loss)
                ));
            }
        }
        trainer.save(&self.0.join(CHECKPOINT))?;
        write_sealed(&self.0.join(NETWORK), LABEL, &trainer.model().export())
    }

    fn trainer(&self, rng: &mut Rng) -> io::Result<Trainer> {
        Trainer::open(&self.0.join(CHECKPOINT), &self.0.join(NETWORK), rng)
    }

    /// From the oldest.
    fn shards(&self) -> io::Result<Vec<PathBuf>> {
        let mut paths =
            fs::read_dir(&self.0)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "samples"));
        paths.sort();
        Ok(paths)
    }

    fn round(&self, trainer: &mut Trainer, rate: f32, rng: &mut Rng) -> io::Result<()> {
        let mut paths = self.shards()?;
        let window = NARROWEST_WINDOW.max((WINDOW * paths.len() as f32) as usize);
        let oldest = paths.len().saturating_sub(window);
        let shards = draw(&mut paths[oldest..], ROUND_SHARDS, rng).iter().map(read_shard);
        let shards = shards.collect::<io::Result<Vec<_>>>()?;
        let mut records = shards.iter().map(|shard| records(shard)).collect::<io::Result<Vec<_>>>()?.concat();
        if records.is_empty() {
            return Err(io::Error::other("the folder holds no samples"));
        }
        trainer.train(draw(&mut records, ROUND, rng), rate);
        Ok(())
    }
}
