//! Estimates of unfinished positions.

use crate::{Game, Player, Score};

/// Estimates unfinished positions. Each thread has its own, which may keep incremental state: searches
/// call [`reset`](Self::reset) at the root, then [`push`](Self::push) and [`pop`](Self::pop) around every move.
pub trait Evaluator<G: Game> {
    /// The worth of `state` to `player`, who need not be the one to move.
    ///
    /// Searches take a [win](Score::win) or a loss as proven. Return one only if the winner can force at least its
    /// margin.
    fn score(&mut self, game: &G, state: &G::State, player: Player) -> Score;

    /// A score that no estimate reaches. An average over dice counts a win as this much, and the tighter
    /// it is, the more Star1 can prune.
    fn bound(&self, _game: &G) -> Score {
        Score::BEYOND_ESTIMATES
    }

    /// Starts afresh from `state`.
    fn reset(&mut self, _game: &G, _state: &G::State) {}

    /// Called just after `mv` has led to `state`.
    #[inline(always)]
    fn push(&mut self, _game: &G, _state: &G::State, _mv: G::Move, _undo: &G::Undo) {}

    /// Called just before `mv`, which led to `state`, is taken back.
    #[inline(always)]
    fn pop(&mut self, _game: &G, _state: &G::State, _mv: G::Move, _undo: &G::Undo) {}
}

impl<G: Game, E: Evaluator<G> + ?Sized> Evaluator<G> for Box<E> {
    fn score(&mut self, game: &G, state: &G::State, player: Player) -> Score {
        (**self).score(game, state, player)
    }

    fn bound(&self, game: &G) -> Score {
        (**self).bound(game)
    }

    fn reset(&mut self, game: &G, state: &G::State) {
        (**self).reset(game, state);
    }

    fn push(&mut self, game: &G, state: &G::State, mv: G::Move, undo: &G::Undo) {
        (**self).push(game, state, mv, undo);
    }

    fn pop(&mut self, game: &G, state: &G::State, mv: G::Move, undo: &G::Undo) {
        (**self).pop(game, state, mv, undo);
    }
}
