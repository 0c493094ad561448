//! The textbook transposition table. It compares whole positions and answers only at the same depth, so it
//! can never change a value.

use std::collections::HashMap;

use plyworks_core::{Game, Score};

/// No more positions are added once the entries take this much.
const MOST_BYTES: usize = 256 << 20;

struct Entry<S> {
    state: S,
    lower: Score,
    upper: Score,
}

/// It lives for one iteration, in which equal depth also means equal distance from the root.
pub(super) struct Table<G: Game>(HashMap<(u64, usize), Entry<G::State>>);

impl<G: Game> Default for Table<G> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<G: Game> Table<G> {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// What an earlier visit found, if it is the value or a bound outside the window.
    pub fn look_up(
        &self,
        game: &G,
        state: &G::State,
        depth: usize,
        alpha: Score,
        beta: Score,
    ) -> Option<Score> {
        let entry = self.0.get(&(game.key(state), depth)).filter(|entry| entry.state == *state)?;
        if entry.lower >= beta || entry.lower == entry.upper {
            Some(entry.lower)
        } else {
            (entry.upper <= alpha).then_some(entry.upper)
        }
    }

    /// Keeps the `value` that a search with the window `alpha`, `beta` returned.
    pub fn store(
        &mut self,
        game: &G,
        state: &G::State,
        depth: usize,
        (alpha, beta): (Score, Score),
        value: Score,
    ) {
        let key = (game.key(state), depth);
        if self.0.len() >= MOST_BYTES / size_of::<((u64, usize), Entry<G::State>)>() {
            return;
        }
        let unknown = || Entry { state: state.clone(), lower: -Score::INFINITY, upper: Score::INFINITY };
        let entry = self.0.entry(key).or_insert_with(unknown);
        if entry.state != *state {
            *entry = unknown();
        }
        if value > alpha {
            entry.lower = value;
        }
        if value < beta {
            entry.upper = value;
        }
    }
}
