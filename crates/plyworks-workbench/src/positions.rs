//! Seeded positions to search.

use plyworks::{Agent, Dice, Error, Limits, LiveGame, Signal, Turn, derive_seed};
use plyworks_core::Rng;

/// One move in this many is random even where an agent plays, so that no two games are alike.
const RANDOM_ODDS: usize = 5;
/// A game that ends too soon is played again, up to this many times.
const ATTEMPTS: u32 = 200;

/// How positions are reached.
#[derive(Clone, Debug)]
pub struct Positions {
    /// The fewest and the most moves from the start.
    pub moves: (usize, usize),
    /// The agent that makes most of those moves.
    pub played_by: String,
}

impl Positions {
    /// Positions after random moves: at most `most`, and at least a quarter as many.
    pub fn random(most: usize) -> Self {
        Self { moves: (most / 4, most), played_by: "random".into() }
    }

    /// The position of this `seed`, in which a player is to move.
    pub fn draw(&self, start: &LiveGame, seed: u64, signal: &Signal) -> Result<LiveGame, Error> {
        let (fewest, most) = self.moves;
        let mut limits = Limits::default();
        limits.signal = signal.clone();
        for seed in (0..ATTEMPTS).map(|attempt| derive_seed(seed, attempt)) {
            let (mut rng, mut dice) = (Rng::new(seed), Dice::new(seed));
            let moves = fewest + rng.below(most.saturating_sub(fewest) + 1);
            let game =
                play(start, moves, &mut *start.agent(&self.played_by, seed)?, &limits, &mut rng, &mut dice)?;
            if game.turn() != Turn::Over {
                return Ok(game);
            }
        }
        Err(Error::input(format!("no game of {} lasted {fewest} moves; ask for fewer", start.spec())))
    }
}

fn play(
    start: &LiveGame,
    moves: usize,
    agent: &mut dyn Agent,
    limits: &Limits,
    rng: &mut Rng,
    dice: &mut Dice,
) -> Result<LiveGame, Error> {
    let mut game = start.clone();
    for made in 0..=moves {
        while let Some(roll) = game.roll(dice) {
            game.play(&roll)?;
        }
        let mut legal = game.legal();
        if made == moves || legal.is_empty() {
            break;
        } else if rng.below(RANDOM_ODDS) == 0 {
            game.play(&legal.swap_remove(rng.below(legal.len())))?;
        } else {
            game.play(&agent.choose(&game, limits, &mut |_| {})?.best)?;
        }
    }
    Ok(game)
}
