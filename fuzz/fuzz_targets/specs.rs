//! Specs of games and agents, formulas, durations, clocks, shards and SPRT bounds. Agents are made, and never run.
#![no_main]

use plyworks::{AgentSetup, Clock, parse_duration};
use plyworks_arena::{Protocol, Shard, Sprt};
use plyworks_fuzz::{GAMES, REGISTRY, accepted};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(game) = accepted(REGISTRY.open(text)) {
        assert_eq!(REGISTRY.open(game.spec()).unwrap().spec(), game.spec());
        game.clone().set_position(&game.position()).unwrap();
    }
    let mut setup = AgentSetup::new(0);
    setup.folder = None;
    accepted(GAMES[text.len() % GAMES.len()].agent_with(text, &setup));
    if let Some(duration) = accepted(parse_duration(text)) {
        assert_eq!(
            parse_duration(&format!("{}.{:09}s", duration.as_secs(), duration.subsec_nanos())),
            Ok(duration)
        );
    }
    accepted(text.parse::<Clock>());
    accepted(text.parse::<Shard>());
    accepted(text.parse::<Sprt>());
    accepted(text.parse::<Protocol>());
});
