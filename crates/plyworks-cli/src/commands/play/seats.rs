//! Who sits where, and with how much time.

use std::time::Duration;

use plyworks::author::{Rng, parse_count};
use plyworks::{Agent, Clock, Error, LiveGame, derive_seed};

use crate::args::Play;

pub struct Seat {
    /// The agent's spec as it was given.
    pub name: String,
    /// `None` for a person.
    pub agent: Option<Box<dyn Agent>>,
    pub clock: Option<Clock>,
}

impl Seat {
    /// Takes `time` off the clock. False if there was not that much.
    pub fn charge(&mut self, time: Duration) -> bool {
        self.clock.as_mut().is_none_or(|clock| {
            clock.remaining.checked_sub(time).map(|left| clock.remaining = left).is_some()
        })
    }
}

/// The seats in order of play.
pub fn fill(args: &Play, game: &LiveGame, seed: u64) -> Result<Vec<Seat>, Error> {
    let players = game.players();
    if args.agents.len() > players {
        return Err(Error::input(format!(
            "{} agents were given, but the game has {players} players",
            args.agents.len()
        )));
    }
    let mut specs = if args.agents.is_empty() { vec!["human".into()] } else { args.agents.clone() };
    specs.resize(players, "engine".into());
    let first = if args.first.eq_ignore_ascii_case("random") {
        Rng::new(derive_seed(seed, 0)).below(players)
    } else {
        parse_count("--first, unless it is 'random',", &args.first, 1..=players as u64)? as usize - 1
    };
    specs.rotate_left(first);
    let seat = |(number, spec): (u32, String)| {
        let person = spec.trim().eq_ignore_ascii_case("human");
        let agent = if person { None } else { Some(game.agent(&spec, derive_seed(seed, number))?) };
        Ok(Seat { name: spec.trim().escape_debug().to_string(), agent, clock: args.clock })
    };
    (1..).zip(specs).map(seat).collect()
}
