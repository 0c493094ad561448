//! Playing scheduled games on this machine.

use std::collections::{BTreeSet, HashMap};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use plyworks::{Dice, Error, LiveGame, Signal, derive_seed};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Finished;
use crate::entrant::Ready;
use crate::outside::{Cores, Sandbox};
use crate::referee::Referee;
use crate::schedule::Fixture;
use crate::{Conditions, Entrant, Opening};

const POLL: Duration = Duration::from_millis(20);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Game {
    pub number: usize,
    pub fixture: Fixture,
    pub opening: Opening,
}

/// The game at its start, the entrants, the conditions and the seed.
type Terms<'a> = (&'a LiveGame, &'a [Entrant], &'a Conditions, u64);

/// Entrants that are built and ready to play.
pub(super) struct Venue<'a> {
    pub terms: Terms<'a>,
    pub ready: HashMap<usize, Arc<Ready>>,
}

impl<'a> Venue<'a> {
    /// Builds those who will be `seated`, `jobs` at a time.
    pub fn prepare(
        terms: Terms<'a>,
        sandbox: &Sandbox,
        seated: impl Iterator<Item = usize>,
        jobs: usize,
        signal: &Signal,
    ) -> Result<Self, Error> {
        let (start, entrants, conditions, _) = terms;
        let waiting = Mutex::new(seated.collect::<BTreeSet<_>>());
        let next = || {
            waiting
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .pop_first()
                .filter(|_| !signal.is_stopped())
        };
        let build = || {
            let built = std::iter::from_fn(next).map(|place| {
                Ok((place, Arc::new(entrants[place].ready(start, sandbox, (conditions, signal))?)))
            });
            built.collect::<Vec<Result<_, Error>>>()
        };
        let ready = std::thread::scope(|scope| {
            let builders: Vec<_> = (0..jobs).map(|_| scope.spawn(build)).collect();
            builders
                .into_iter()
                .flat_map(|builder| builder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect::<Result<_, _>>()
        })?;
        Ok(Self { terms, ready })
    }

    /// The names of those who cannot play, with the reasons.
    pub fn broken(&self) -> impl Iterator<Item = (&str, &str)> {
        self.terms.1.iter().enumerate().filter_map(|(place, entrant)| match &**self.ready.get(&place)? {
            Ready::Broken(cause) => Some((entrant.name.as_str(), cause.as_str())),
            _ => None,
        })
    }

    /// `None` if it was stopped.
    pub fn play(
        &self,
        Game { number, fixture, opening }: Game,
        signal: &Signal,
    ) -> Result<Option<Finished>, Error> {
        let (start, entrants, conditions, seed) = self.terms;
        // Nothing depends on the game's place in the schedule, so a new entrant changes nobody else's games.
        let round_seed = derive_seed(seed, fixture.round as u32);
        let needs_start = fixture.seats.iter().any(|place| self.ready[place].needs_start());
        let game = if needs_start { start.clone() } else { opening.apply(start)? };
        let opening = game.history().len();
        let table = xxh3_64(
            fixture
                .seats
                .iter()
                .map(|&place| entrants[place].id.as_str())
                .collect::<Vec<_>>()
                .join("\n")
                .as_bytes(),
        );
        let referee = Referee {
            game,
            dice: Dice::new(round_seed),
            conditions,
            signal,
            seats: Vec::new(),
            searches: Vec::new(),
        };
        let played = referee.run(&|player| {
            let own_seed = derive_seed(round_seed, player.seat() as u32) ^ table;
            self.ready[&fixture.seats[player.index()]].seat(start, conditions, own_seed)
        })?;
        Ok(played.map(|(mut record, searches)| {
            record.opening = opening;
            record.seats = fixture.seats.iter().map(|&place| entrants[place].name.clone()).collect();
            Finished { number, entrants: fixture.seats, record, searches }
        }))
    }

    /// Plays the games that `next` gives, `jobs` at a time, until `done` says that it is enough. Both are called on this thread.
    pub fn play_all(
        &self,
        jobs: usize,
        signal: &Signal,
        next: &mut dyn FnMut() -> Result<Option<Game>, Error>,
        done: &mut dyn FnMut(Finished) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let ((offer, offered), (report, reports)) = (mpsc::channel(), mpsc::channel());
        let (offered, halt) = (&Mutex::new(offered), &Signal::default());
        let has_submissions = self.terms.1.iter().any(Entrant::is_submission);
        let shares = if has_submissions { Cores::shares(jobs) } else { vec![Cores::default(); jobs] };
        std::thread::scope(|scope| {
            for (report, cores) in vec![report; jobs].into_iter().zip(shares) {
                let take = || {
                    offered
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .recv()
                        .ok()
                        .filter(|_| !halt.is_stopped())
                };
                scope.spawn(move || {
                    cores.occupy();
                    std::iter::from_fn(take).try_for_each(|game| report.send(self.play(game, halt)).ok())
                });
            }
            let mut direct = || {
                let mut under_way = 0;
                loop {
                    // One game is kept waiting, so that no thread idles while a result is saved.
                    while under_way <= jobs
                        && let Some(game) = next()?
                    {
                        under_way += usize::from(offer.send(game).is_ok());
                    }
                    if under_way == 0 || signal.is_stopped() {
                        return Ok(());
                    }
                    match reports.recv_timeout(POLL) {
                        Ok(finished) => {
                            under_way -= 1;
                            if finished?.map(&mut *done).transpose()? == Some(false) {
                                return Ok(());
                            }
                        }
                        Err(RecvTimeoutError::Timeout) => {}
                        Err(RecvTimeoutError::Disconnected) => return Ok(()),
                    }
                }
            };
            let result = direct();
            halt.stop();
            drop(offer);
            // Games that ended just before the halt are still kept.
            let late = reports.iter().flatten().flatten().try_for_each(|finished| done(finished).map(drop));
            result.and(late)
        })
    }
}
