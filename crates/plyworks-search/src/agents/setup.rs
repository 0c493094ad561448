//! What an agent is made from besides its spec.

use std::path::PathBuf;
use std::sync::Arc;

use plyworks_core::{Evaluator, Player, Score};

use crate::{Model, Playable};

/// A position at which a heuristic is asked.
pub trait Leaf {
    /// The position, in the game's notation.
    fn position(&self) -> String;

    /// Adds the board to `out` as [one number for each cell](plyworks_core::View::numbers).
    fn numbers(&self, out: &mut Vec<i32>);
}

/// A heuristic written as a function: the worth of a leaf to a player. It is kept to three decimal places and
/// within ±500,000, below any win.
pub type Estimate = Arc<dyn Fn(&dyn Leaf, Player) -> f64 + Send + Sync>;

/// What [`LiveGame::agent_with`](crate::LiveGame::agent_with) needs besides a spec.
#[derive(Clone)]
#[non_exhaustive]
pub struct AgentSetup {
    /// Drives whatever the agent leaves to chance.
    pub seed: u64,
    /// Where `eval=` and `weights=` look for a file; at first, the current folder. With `None`, no file is read.
    pub folder: Option<PathBuf>,
    /// The heuristic of `minimax` or `alphabeta`, in place of `eval=`.
    pub estimate: Option<Estimate>,
    /// The engine's weights, in place of `weights=`.
    #[doc(hidden)]
    pub model: Option<Arc<Model>>,
}

impl AgentSetup {
    /// The usual setup, with this seed.
    pub fn new(seed: u64) -> Self {
        Self { seed, folder: Some(".".into()), estimate: None, model: None }
    }
}

struct Position<'a, G: Playable>(&'a G, &'a G::State);

impl<G: Playable> Leaf for Position<'_, G> {
    fn position(&self) -> String {
        self.0.position_text(self.1)
    }

    fn numbers(&self, out: &mut Vec<i32>) {
        self.0.numbers(self.1, out);
    }
}

/// An [`Estimate`] as an evaluator.
pub(super) struct Function(pub Estimate);

impl<G: Playable> Evaluator<G> for Function {
    fn score(&mut self, game: &G, state: &G::State, player: Player) -> Score {
        Score::estimate((self.0(&Position(game, state), player) * f64::from(Score::UNIT)).round() as i64)
    }
}
