//! The commands that run tournaments, and what they share.

pub mod class;
pub mod ladder;
mod report;
pub mod series;
pub mod starter;
pub mod submission;

use std::collections::HashSet;
use std::time::Duration;

use plyworks::{Clock, Error, parse_duration};
use plyworks_arena::{Conditions, Finished, Progress, Tournament};

use crate::figures::{duration, grouped};
use crate::interrupt;
use crate::output::{note, quoted};
use crate::progress::Meter;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Each player's time for the game, with any increment: 3m or 3m+1s
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    clock: Option<Clock>,
    /// The time for each move
    #[arg(long, value_name = "TIME", value_parser = parse_duration, allow_hyphen_values = true)]
    move_time: Option<Duration>,
    /// The nodes for each move
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    nodes: Option<u64>,
    /// The depth of each search
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    depth: Option<usize>,
    /// How late a move may be, or how far a clock may run over in the whole game [default: 100ms]
    #[arg(long, value_name = "TIME", value_parser = parse_duration, allow_hyphen_values = true)]
    margin: Option<Duration>,
    /// The time that another program has to start [default: 5s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration, allow_hyphen_values = true)]
    start_time: Option<Duration>,
    /// The memory that another program may use [default: 1024]
    #[arg(long, value_name = "MiB", allow_negative_numbers = true)]
    memory: Option<u64>,
}

impl Limits {
    fn conditions(&self) -> Conditions {
        let mut conditions = Conditions::default();
        conditions.clock = self.clock.map(|clock| (clock.remaining, clock.increment));
        (conditions.move_time, conditions.nodes, conditions.depth) = (self.move_time, self.nodes, self.depth);
        conditions.margin = self.margin.unwrap_or(conditions.margin);
        conditions.start_time = self.start_time.unwrap_or(conditions.start_time);
        conditions.memory = self.memory.unwrap_or(conditions.memory);
        conditions
    }
}

#[derive(clap::Args)]
pub struct Reschedule {
    /// Put this run in the place of a tournament of another kind, game, seed or players in the database
    #[arg(long)]
    reschedule: bool,
}

/// Plays the pending games in sight of the user, and tells whether Ctrl-C cut them short.
fn play(tournament: &mut Tournament, jobs: usize, each: &mut dyn FnMut(&Finished)) -> Result<bool, Error> {
    let (games, pending) = (tournament.games(), tournament.pending().len());
    let count = |games: usize| grouped(games as u64);
    note(&format!(
        "{}: {} of {} games to play, {jobs} at a time. Seed: {}",
        tournament.plan().game,
        count(pending),
        count(games),
        tournament.seed()
    ));
    if pending > 0 {
        let longest = tournament
            .longest_run(jobs)
            .map(|time| format!("Longest possible run: {}, if no game has over 300 moves.", duration(time)));
        note(
            &longest.unwrap_or("Longest possible run: unknown, since there is no clock or move time.".into()),
        );
    }
    tournament.plan().notes.iter().chain(&tournament.change()).for_each(|change| note(change));
    tournament.sandbox().into_iter().for_each(|level| note(&format!("Sandbox: {level}")));
    let (meter, mut told) = (Meter::new(games - pending, games), HashSet::new());
    interrupt::stoppable(|signal| {
        tournament.run(jobs, signal, &mut |progress| match progress {
            Progress::Broken(name, cause) => {
                told.insert(name.to_owned());
                meter.note(&format!("{name} loses all of its games:\n{}", quoted(cause)));
            }
            Progress::Game(finished, test) => {
                // Each player's first forfeit is told at once; the rest are in the results.
                if let Some(forfeit) = &finished.record.forfeit
                    && let name = &finished.record.seats[forfeit.offender.index()]
                    && told.insert(name.clone())
                {
                    meter.note(&format!(
                        "{name} forfeits game {} ({}):\n{}",
                        finished.number + 1,
                        forfeit.ending,
                        quoted(&forfeit.cause)
                    ));
                }
                meter.advance(1, test.map_or(String::new(), |test| format!("LLR {:+.2}", test.llr)));
                each(finished);
            }
            _ => {}
        })?;
        Ok(signal.is_stopped())
    })
}
