//! `plyworks check-bot`.

use std::path::PathBuf;

use plyworks::{Error, Registry};
use plyworks_arena::{Ending, Entrant, Forfeit, Format, Plan, Record, Tournament};
use plyworks_files::shown;
use serde_json::json;

use super::Limits;
use crate::args::{self, Chance};
use crate::interrupt;
use crate::output::{BOLD, Failure, field, hanging, note, quoted, say};

const PARTNERS: [&str; 2] = ["random", "greedy"];

#[derive(clap::Args)]
pub struct CheckBot {
    /// The game, such as kalah
    game: String,
    /// The submission's folder, archive or single file
    folder: PathBuf,
    /// The games against each of the two
    #[arg(long, value_name = "N", default_value_t = 4, allow_negative_numbers = true)]
    games: usize,
    /// Run it with all of your own rights
    #[arg(long)]
    no_sandbox: bool,
    #[command(flatten)]
    chance: Chance,
    #[command(flatten)]
    format: args::Format,
    #[command(flatten)]
    limits: Limits,
}

impl CheckBot {
    pub fn run(&self, registry: &Registry) -> Result<(), Failure> {
        if !self.folder.exists() {
            return Err(Error::input(format!("there is no folder {}", shown(&self.folder))).into());
        }
        let (seed, mut matches, mut fault) = (self.chance.seed()?, Vec::new(), None);
        for partner in PARTNERS {
            let entrants = vec![Entrant::submission(&self.folder), Entrant::agent(partner)];
            let mut plan = Plan::new(&self.game, entrants, Format::Match { games: self.games, sprt: None });
            (plan.conditions, plan.seed, plan.sandboxing.off) =
                (self.limits.conditions(), Some(seed), self.no_sandbox);
            let mut tournament = Tournament::open(registry, plan, None)?;
            if matches.is_empty() {
                note(&format!(
                    "Checking {}. Seed: {seed}\nSandbox: {}",
                    tournament.plan().names()[0],
                    tournament.sandbox().unwrap_or_default()
                ));
            }
            // The first fault ends the check: a bot that hangs would otherwise keep its author waiting game after game.
            let stopped = interrupt::stoppable(|signal| {
                tournament.run(1, signal, &mut |progress| {
                    if let plyworks_arena::Progress::Game(game, _) = progress
                        && game
                            .record
                            .ending()
                            .is_some_and(|ending| ending != Ending::Normal && ending != Ending::Resign)
                    {
                        fault.get_or_insert(game.record.clone());
                        signal.stop();
                    }
                })?;
                Ok::<_, Error>(signal.is_stopped())
            })?;
            if stopped && fault.is_none() {
                return Err(Error::Failed("stopped before the check was complete".into()).into());
            }
            let duel = tournament.results()?.duel()?;
            matches.push(
                json!({ "opponent": partner, "wins": duel.wins, "draws": duel.draws, "losses": duel.losses }),
            );
            if fault.is_some() {
                break;
            } else if !self.format.json {
                field(partner, format!("{} wins, {} draws, {} losses", duel.wins, duel.draws, duel.losses))?;
            }
        }
        match (&fault, self.format.json) {
            (_, true) => say!(
                "{}",
                json!({ "ok": fault.is_none(), "seed": seed, "matches": matches, "fault": fault.as_ref().map(Record::json) })
            )?,
            (None, false) => say!("It played every game without a fault, and is ready to hand in.")?,
            (Some(record), false) => {
                record.forfeit.as_ref().map_or(Ok(()), |forfeit| explain(record, forfeit))?
            }
        }
        fault.map_or(Ok(()), |_| Err(Error::Failed("the submission is not ready".into()).into()))
    }
}

fn explain(record: &Record, forfeit: &Forfeit) -> std::io::Result<()> {
    let advice = match forfeit.ending {
        Ending::Time => {
            "Answer ugi with ugiok, isready with readyok and go with bestmove, each on a line of its own, and flush the output."
        }
        Ending::Illegal => {
            "Choose one of the moves on the line that starts with legal. The same player may move twice running."
        }
        Ending::Crash => {
            "Check bot.toml, and read input until quit. The bot sees only its own folder, has no network, and keeps nothing from game to game."
        }
        Ending::Memory => "Use less memory and fewer threads, and write less to files.",
        _ => "Print less: leave out the debugging output.",
    };
    say!("{BOLD}It lost a game by forfeit ({}):{BOLD:#}\n{}", forfeit.ending, quoted(&forfeit.cause))?;
    if !forfeit.output.is_empty() {
        say!("Its last output:\n{}", quoted(&forfeit.output))?;
    }
    say!(
        "{}",
        hanging(
            "",
            &format!("It was player {}, after the moves: {}", forfeit.offender, record.moves.join(" "))
        )
    )?;
    say!("{}", hanging("", advice))
}
