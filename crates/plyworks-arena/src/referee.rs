//! One game. The referee alone owns the rules, the clocks and the dice.

use std::time::Instant;

use plyworks::{Agent, Dice, Error, LiveGame, Outcome, Player, Report, Signal, Turn};

use crate::conditions::{Clocks, Request};
use crate::{Conditions, Ending, Record, Search};

/// Why a player gave no move.
pub(crate) enum Fault {
    /// It is the player's doing, and loses the game.
    Forfeit(Ending, String),
    /// The run was stopped.
    Stopped,
    /// It is not the player's doing, and ends the run.
    Error(Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// A player in one game.
pub(crate) trait Contestant: Send {
    /// Gets ready for the game, off the clock.
    fn start(&mut self, _game: &LiveGame, _conditions: &Conditions, _signal: &Signal) -> Result<(), Fault> {
        Ok(())
    }

    /// A move, which need not be legal, and the time that it took.
    fn choose(&mut self, game: &LiveGame, request: &Request) -> Result<Report, Fault>;

    /// Hears how the game ended.
    fn finish(&mut self, _game: &LiveGame, _outcomes: &[Outcome]) {}

    /// The last of what it has written.
    fn output(&self) -> String {
        String::new()
    }
}

impl Contestant for Box<dyn Agent> {
    fn choose(&mut self, game: &LiveGame, request: &Request) -> Result<Report, Fault> {
        let start = Instant::now();
        let mut report = Agent::choose(&mut **self, game, &request.limits, &mut |_| {})?;
        report.elapsed = start.elapsed();
        Ok(report)
    }
}

/// Stands in a seat whose player could not be launched.
struct Absent;

impl Contestant for Absent {
    fn choose(&mut self, _: &LiveGame, _: &Request) -> Result<Report, Fault> {
        Err(Fault::Forfeit(Ending::Crash, "it did not start".into()))
    }
}

pub(crate) struct Referee<'a> {
    pub game: LiveGame,
    pub dice: Dice,
    pub conditions: &'a Conditions,
    pub signal: &'a Signal,
    pub seats: Vec<Box<dyn Contestant>>,
    pub searches: Vec<Search>,
}

impl Referee<'_> {
    /// Plays the game out with the contestants that `seat` makes. `None` if it was stopped.
    pub fn run(
        mut self,
        seat: &dyn Fn(Player) -> Result<Box<dyn Contestant>, Fault>,
    ) -> Result<Option<(Record, Vec<Search>)>, Error> {
        let mut faults = self.start(seat);
        if faults.is_empty() {
            faults.extend(self.play().err());
        }
        let mut record = Record::of(&self.game);
        for (offender, fault) in faults {
            let (ending, cause) = match fault {
                Fault::Stopped => return Ok(None),
                Fault::Error(error) => return Err(error),
                Fault::Forfeit(ending, cause) => (ending, cause),
            };
            // The record tells of the first offender, and all of them rank last.
            if let Some(outcomes) = record.outcomes.as_mut().filter(|_| record.forfeit.is_some()) {
                outcomes[offender.index()] = self.game.forfeit(offender)[offender.index()];
            } else {
                record.forfeited(&self.game, offender, ending, cause);
                record
                    .forfeit
                    .iter_mut()
                    .for_each(|forfeit| forfeit.output = self.seats[offender.index()].output());
            }
        }
        for seat in &mut self.seats {
            seat.finish(&self.game, record.outcomes.as_deref().unwrap_or_default());
        }
        Ok(Some((record, self.searches)))
    }

    /// Starts every seat, even after one has failed, so that nobody wins by failing later. Gives the faults.
    fn start(&mut self, seat: &dyn Fn(Player) -> Result<Box<dyn Contestant>, Fault>) -> Vec<(Player, Fault)> {
        let mut faults = Vec::new();
        for player in Player::all(self.game.players()) {
            let mut contestant: Box<dyn Contestant> = Box::new(Absent);
            let started = seat(player).and_then(|seated| {
                contestant = seated;
                contestant.start(&self.game, self.conditions, self.signal)
            });
            self.seats.push(contestant);
            match started {
                Ok(()) => {}
                Err(fault @ Fault::Forfeit(..)) => faults.push((player, fault)),
                Err(fault) => return vec![(player, fault)],
            }
        }
        faults
    }

    fn play(&mut self) -> Result<(), (Player, Fault)> {
        let mut clocks = Clocks::new(self.conditions, self.game.players());
        loop {
            while let Some(roll) = self.game.roll(&mut self.dice) {
                self.game.play(&roll).map_err(|error| (Player::FIRST, error.into()))?;
            }
            let Turn::Player(player) = self.game.turn() else { return Ok(()) };
            self.take_turn(player, &mut clocks).map_err(|fault| (player, fault))?;
        }
    }

    fn take_turn(&mut self, player: Player, clocks: &mut Clocks<'_>) -> Result<(), Fault> {
        let request = clocks.request(player, self.signal);
        let report = self.seats[player.index()].choose(&self.game, &request)?;
        if self.signal.is_stopped() {
            return Err(Fault::Stopped);
        } else if let Some(deadline) = request.deadline.filter(|&deadline| report.elapsed > deadline) {
            let (took, had) = (report.elapsed.as_millis(), deadline.as_millis());
            return Err(Fault::Forfeit(
                Ending::Time,
                format!("it took {took} ms to move, and had {had} with the margin"),
            ));
        } else if report.best.eq_ignore_ascii_case("resign") {
            return Err(Fault::Forfeit(Ending::Resign, "it resigned".into()));
        }
        let ply = self.game.plies();
        self.game.play(&report.best).map_err(|error| Fault::Forfeit(Ending::Illegal, error.to_string()))?;
        clocks.charge(player, report.elapsed);
        self.searches.push(Search::new(ply, player, report));
        Ok(())
    }
}
