//! Draws by repetition. In a game without that rule, all of this compiles to nothing.

use plyworks_core::{Game, mix};

/// The keys of the positions of a game or of a line, up to the current one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Past(Vec<u64>);

impl Past {
    /// A game that has so far had only `state`.
    pub fn of<G: Game>(game: &G, state: &G::State) -> Self {
        let mut past = Self::default();
        past.push(game, state);
        past
    }

    #[inline(always)]
    pub fn push<G: Game>(&mut self, game: &G, state: &G::State) {
        if G::REPETITIONS > 0 {
            self.0.push(game.key(state));
        }
    }

    #[inline(always)]
    pub fn pop<G: Game>(&mut self) {
        if G::REPETITIONS > 0 {
            self.0.pop();
        }
    }

    fn count(&self, key: u64) -> usize {
        self.0.iter().filter(|&&other| other == key).count()
    }

    /// Whether the current position has occurred often enough to end the game.
    #[inline(always)]
    pub fn is_drawn<G: Game>(&self) -> bool {
        G::REPETITIONS > 0 && self.0.last().is_some_and(|&key| self.count(key) >= G::REPETITIONS)
    }

    /// Whether the current position has also occurred within the last `plies`.
    #[inline(always)]
    pub fn repeats_within<G: Game>(&self, plies: usize) -> bool {
        G::REPETITIONS > 0
            && self
                .0
                .split_last()
                .is_some_and(|(key, rest)| rest.iter().rev().take(plies).any(|other| other == key))
    }

    /// Whether the position with this `key` is another than the current one, and would end the game if it came next.
    pub fn would_draw<G: Game>(&self, key: u64) -> bool {
        G::REPETITIONS > 0 && self.0.last() != Some(&key) && self.count(key) + 1 >= G::REPETITIONS
    }

    /// The keys of the positions that end the game if they occur once more, in order.
    pub fn drawing<G: Game>(&self) -> Vec<u64> {
        let mut keys: Vec<u64> =
            self.0.iter().copied().filter(|&key| self.count(key) + 1 >= G::REPETITIONS).collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    /// A word that differs whenever those do. Tables mix it into their keys, since it changes what positions are worth.
    pub fn salt<G: Game>(&self) -> u64 {
        if G::REPETITIONS == 0 {
            0
        } else {
            self.drawing::<G>().into_iter().fold(0, |salt, key| mix(salt ^ key))
        }
    }
}
