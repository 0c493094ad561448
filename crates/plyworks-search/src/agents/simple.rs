//! Agents that follow a rule of thumb instead of searching.

use std::sync::Arc;

use plyworks_core::{Error, Game, Rng};

use crate::kit::PickMove;
use crate::{Limits, Report, Searcher, outlined};

/// The `random` agent, and `greedy` in a game that defines its own.
pub(super) struct Picker<G: Game> {
    pub game: Arc<G>,
    pub pick: PickMove<G>,
    pub rng: Rng,
}

pub(super) fn any_move<G: Game>(_: &G, _: &G::State, moves: &[G::Move], rng: &mut Rng) -> G::Move {
    moves[rng.below(moves.len())]
}

impl<G: Game> Searcher<G> for Picker<G> {
    fn search(
        &mut self,
        state: &G::State,
        _: &Limits,
        _: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, Error> {
        let moves = outlined::moves(&*self.game, state);
        Ok(Report { nodes: 1, ..Report::new((self.pick)(&self.game, state, &moves, &mut self.rng)) })
    }

    fn uses_chance(&self) -> bool {
        true
    }
}
