//! Plays one agent against others and prints its score: `duel GAME GAMES AGENT OPPONENT [CLOCK]`.
//!
//! The opponent fills all other seats. Each random opening is played from every seat, with the same dice.

use std::time::Instant;

use plyworks::{Clock, Dice, Error, Limits, LiveGame, Outcome, Turn, derive_seed, parse_duration};

/// Each player makes this many weak moves before the agents take over.
const OPENING_MOVES: usize = 2;
const OPENER: &str = "engine:level=1,hash=1";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [spec, games, agent, opponent, clock @ ..] = &args[..] else {
        return Err("usage: duel GAME GAMES AGENT OPPONENT [CLOCK]".into());
    };
    let clock = clock.first().map(|time| parse_duration(time)).transpose()?;
    let clock = clock.map(|remaining| Clock { remaining, increment: Default::default() });
    let start = plyworks::open(spec)?;
    let (games, players): (usize, usize) = (games.parse()?, start.players());
    let (mut points, mut squares) = (0.0, 0.0);
    for number in 0..games {
        let seat = number % players;
        let specs: Vec<&str> =
            (0..players).map(|other| if other == seat { agent } else { opponent }.as_str()).collect();
        let outcomes = play(start.clone(), &specs, clock, (number / players) as u64)?;
        let sharing = outcomes.iter().filter(|outcome| outcome.rank == 1).count();
        let point = f64::from(outcomes[seat].rank == 1) / sharing as f64;
        (points, squares) = (points + point, squares + point * point);
    }
    let (games, mean) = (games as f64, points / games as f64);
    let margin = 1.96 * ((squares / games - mean * mean) / games).sqrt();
    println!(
        "{spec}: {agent} scores {:.1}% ± {:.1} against {opponent} in {games} games",
        100.0 * mean,
        100.0 * margin
    );
    Ok(())
}

fn play(mut game: LiveGame, specs: &[&str], clock: Option<Clock>, seed: u64) -> Result<Vec<Outcome>, Error> {
    let (mut dice, mut opener) = (Dice::new(seed), game.agent(OPENER, derive_seed(seed, 0))?);
    let seats = (1..).zip(specs).map(|(seat, spec)| Ok((game.agent(spec, derive_seed(seed, seat))?, clock)));
    let mut seats = seats.collect::<Result<Vec<_>, Error>>()?;
    let mut moves = 0;
    while let Turn::Player(player) = game.turn() {
        let (agent, clock) = &mut seats[player.index()];
        let agent = if moves < OPENING_MOVES * specs.len() { &mut opener } else { agent };
        let (mut limits, start) = (Limits::default(), Instant::now());
        limits.clock = *clock;
        game.play(&agent.choose(&game, &limits, &mut |_| {})?.best)?;
        if let Some(clock) = clock {
            let late = || Error::Failed(format!("{} overran its clock", specs[player.index()]));
            clock.remaining = clock.remaining.checked_sub(start.elapsed()).ok_or_else(late)?;
        }
        while let Some(roll) = game.roll(&mut dice) {
            game.play(&roll)?;
        }
        moves += 1;
    }
    Ok(game.outcomes().unwrap_or_default())
}
