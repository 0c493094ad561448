//! A game of self-play as it is stored, and the positions that it teaches. It holds moves and not inputs, so it
//! stays of use when a game's inputs change.

use std::hash::{DefaultHasher, Hash, Hasher};

use plyworks_core::{Error, Player, Score, Turn};
use plyworks_fit::{Sample, sigmoid};
use plyworks_search::{LiveGame, Registry};
use serde::{Deserialize, Serialize};

/// The share of a position's target that comes from later in the game, and not from its own search (TD(λ)).
const LAMBDA: f32 = 0.7;

/// The move that a search chose, and its value to the mover.
#[derive(Serialize, Deserialize)]
pub(crate) struct Judgement(pub String, pub f32);

/// A move that was played, the rolls after it, and perhaps other moves that were tried first, with their search.
#[derive(Serialize, Deserialize)]
pub(crate) struct Step(pub Judgement, pub String, pub Option<(String, Judgement)>);

#[derive(Serialize, Deserialize)]
pub(crate) struct Played {
    pub game: String,
    pub opening: String,
    pub steps: Vec<Step>,
}

/// The chance of winning that goes with a search's `value`.
pub(crate) fn chance(game: &LiveGame, value: f32) -> f32 {
    sigmoid(value * Score::UNIT as f32 / game.layout().0.scale as f32)
}

impl Played {
    /// The same for games with the same moves and rolls, wherever their openings ended.
    pub fn identity(&self) -> u64 {
        let steps = self.steps.iter().flat_map(|Step(Judgement(best, _), rolls, _)| [best, rolls]);
        let mut hasher = DefaultHasher::new();
        let texts = [&self.game, &self.opening].into_iter().chain(steps);
        texts.flat_map(|text| text.split_whitespace()).for_each(|word| word.hash(&mut hasher));
        hasher.finish()
    }

    /// Replays the game. `observe` gets each position that was searched, with its best move.
    pub fn samples<T>(
        &self,
        registry: &Registry,
        observe: impl Fn(&LiveGame, &str) -> Option<T>,
    ) -> Result<Vec<Sample<T>>, Error> {
        let mut game = registry.open(&self.game)?;
        game.play_all(&self.opening)?;
        let (mut samples, mut line) = (Vec::new(), Vec::new());
        for Step(Judgement(best, value), rolls, detour) in &self.steps {
            if let Some((moves, Judgement(best, value))) = detour {
                let plies = game.plies();
                game.play_all(moves)?;
                samples.extend(observe(&game, best).map(|seen| (seen, chance(&game, *value))));
                (plies..game.plies()).for_each(|_| _ = game.undo());
            }
            line.push((
                observe(&game, best),
                chance(&game, *value),
                game.turn() == Turn::Player(Player::FIRST),
            ));
            game.play(best)?;
            game.play_all(rolls)?;
        }
        let Some(&[first, second]) = game.outcomes().as_deref() else {
            return Err(Error::input("a game is not finished"));
        };
        let mut later = match game.catalogue().margins {
            true => chance(&game, first.score - second.score),
            false => (1.0 + f32::from(second.rank) - f32::from(first.rank)) / 2.0,
        };
        for (seen, own, is_first) in line.into_iter().rev() {
            let turned = |chance: f32| if is_first { chance } else { 1.0 - chance };
            // A proof needs no second opinion.
            let target = if own == 0.0 || own == 1.0 { own } else { own + LAMBDA * (turned(later) - own) };
            later = turned(target);
            samples.extend(seen.map(|seen| (seen, target)));
        }
        Ok(samples)
    }
}
