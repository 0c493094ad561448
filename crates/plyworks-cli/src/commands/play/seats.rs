//! Who sits where, and with how much time.

use std::time::Duration;

use plyworks::author::{Rng, parse_count, quote};
use plyworks::{Agent, Clock, Error, LiveGame, derive_seed};
use plyworks_workbench::{Record, Usage};

use super::Play;
use crate::outside::{any_agent, names_a_program};

pub struct Seat {
    /// The agent's spec as it was given.
    pub spec: String,
    pub usage: Usage,
    /// `None` for a person.
    pub agent: Option<Box<dyn Agent>>,
    pub clock: Option<Clock>,
}

impl Seat {
    pub fn is_engine(&self) -> bool {
        self.spec.split(':').next().is_some_and(|name| name.trim().eq_ignore_ascii_case("engine"))
    }

    /// Takes `time` off the clock. False if there was not that much.
    pub fn charge(&mut self, time: Duration) -> bool {
        self.clock.as_mut().is_none_or(|clock| {
            clock.remaining.checked_sub(time).map(|left| clock.remaining = left).is_some()
        })
    }
}

/// The seats in order of play.
pub fn fill(args: &Play, game: &LiveGame, seed: u64, saved: Option<&Record>) -> Result<Vec<Seat>, Error> {
    let players = game.players();
    let mut specs = [&args.agents[..], &args.successors].concat();
    if let Some(record) = saved.filter(|record| specs.is_empty() && record.seed.is_some()) {
        specs.clone_from(&record.seats);
        // A file may come from anyone, so it cannot name a program to run.
        if let Some(spec) = specs.iter().find(|spec| names_a_program(spec)) {
            return Err(Error::input(format!(
                "a saved game starts no program; name the players with --agent to play {}",
                quote(spec)
            )));
        }
    }
    if specs.len() > players {
        return Err(Error::input(format!(
            "{} agents were given, but the game has {players} players",
            specs.len()
        )));
    }
    if specs.is_empty() {
        specs.push("human".into());
    }
    specs.resize(players, "engine".into());
    let first = if args.first.eq_ignore_ascii_case("random") {
        Rng::new(derive_seed(seed, 0)).below(players)
    } else {
        parse_count("--first, unless it is 'random',", &args.first, 1..=players as u64)? as usize - 1
    };
    specs.rotate_left(first);
    let seat = |(number, spec): (u32, String)| {
        let person = spec.trim().eq_ignore_ascii_case("human");
        let agent = if person { None } else { Some(any_agent(game, &spec, derive_seed(seed, number))?) };
        let kept = saved.and_then(|record| {
            Some(Clock { remaining: *record.clocks.get(number as usize - 1)?, increment: record.increment })
        });
        Ok(Seat { spec: spec.trim().into(), usage: Usage::default(), agent, clock: args.clock.or(kept) })
    };
    (1..).zip(specs).map(seat).collect()
}
