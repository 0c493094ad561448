//! `plyworks tune`.

use std::path::PathBuf;

use plyworks::{Error, Registry};
use plyworks_files::shown;
use plyworks_tune::{Event, Settings, Threads, tune};
use serde_json::json;

use crate::args::{Chance, Format, Jobs};
use crate::figures::grouped;
use crate::interrupt;
use crate::output::{Failure, field, note, say};
use crate::progress::Meter;

#[derive(clap::Args)]
pub struct Tune {
    /// The game; name it several times with different options to fit one set of weights to all
    #[arg(required = true, value_name = "GAME")]
    specs: Vec<String>,
    /// The folder that keeps the run; the same command resumes it
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The rounds of self-play, each followed by a fit
    #[arg(long, value_name = "N", default_value = "4", allow_negative_numbers = true)]
    rounds: usize,
    /// The games in each round
    #[arg(long, value_name = "N", default_value = "1000", allow_negative_numbers = true)]
    games: usize,
    /// The nodes for each move
    #[arg(long, value_name = "N", default_value = "2000", allow_negative_numbers = true)]
    nodes: u64,
    /// Then tune the search's parameters in so many steps of 16 games
    #[arg(long, value_name = "STEPS", default_value = "0", allow_negative_numbers = true)]
    spsa: usize,
    /// Also fit the weights of this heuristic, file or formula, for the textbook agents
    #[arg(long, value_name = "EVAL")]
    eval: Option<String>,
    #[command(flatten)]
    chance: Chance,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: &Tune, registry: &Registry) -> Result<(), Failure> {
    let settings = Settings {
        games: args.specs.clone(),
        folder: args.out.clone(),
        rounds: args.rounds,
        round_games: args.games,
        nodes: args.nodes,
        spsa: args.spsa,
        eval: args.eval.clone(),
        seed: args.chance.seed()?,
        seed_is_given: args.chance.seed.is_some(),
        threads: args.jobs.count(),
    };
    let (mut meter, mut summary, mut files) = (None, json!({ "fits": [], "tuning": null }), Vec::new());
    let mut fits = Vec::new();
    let mut tell = |event| match (event, &mut meter) {
        (Event::Started(seed, games), _) => {
            note(&format!("{} games to play. Seed: {seed}", grouped(games as u64)));
            (meter, summary["seed"]) = (Some(Meter::new(0, games)), seed.into());
        }
        (Event::Note(text), _) => note(&text),
        (Event::Played(games), Some(meter)) => meter.advance(games, String::new()),
        (Event::Fitted(fit), Some(meter)) => {
            meter.note(&format!(
                "Round {}: {} positions; loss {:.4}, from {:.4}; best move first in {:.1}%",
                fit.round,
                grouped(fit.positions as u64),
                fit.loss,
                fit.loss_before,
                100.0 * fit.agreement
            ));
            if fit.distinct < fit.games {
                meter.note(&format!(
                    "  Only {} of its {} games are distinct, and repeats are left out. A larger board gives more.",
                    grouped(fit.distinct as u64),
                    grouped(fit.games as u64)
                ));
            }
            fits.push(fit);
        }
        (Event::Tuned(tuning), _) => summary["tuning"] = tuning.into(),
        (Event::Wrote(path), _) => files.push(shown(&path)),
        (_, None) => {}
    };
    interrupt::stoppable(|signal| {
        match tune(&settings, registry, &mut Threads(settings.threads, registry, signal), signal, &mut tell) {
            Err(Error::Failed(cause)) => Err(Error::Failed(format!("{cause}; the same command resumes"))),
            result => result,
        }
    })?;
    drop(meter);
    if args.format.json {
        (summary["fits"], summary["files"]) = (json!(fits), json!(files));
        return Ok(say!("{summary}")?);
    }
    let tuning = summary["tuning"].as_str().filter(|tuning| !tuning.is_empty());
    tuning.map_or(Ok(()), |tuning| field("tuning", tuning.replace('+', " + ")))?;
    let uses =
        [("engine:weights", tuning.map(|tuning| format!(",tuning={tuning}"))), ("alphabeta:eval", None)];
    for (file, (option, more)) in files.iter().zip(uses) {
        field("play as", format!("{option}={file}{}", more.unwrap_or_default()))?;
    }
    Ok(())
}
