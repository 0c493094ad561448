//! A game's own search for forced wins, which goes on where it left off.

use crate::Game;

/// Whose win a [`Prover`] looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attacker {
    /// The player to move.
    Mover,
    /// The other player.
    Opponent,
}

/// What a [`Prover`] has found so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Attack<M> {
    /// The attacker wins against every defence.
    Won {
        /// The most plies that it takes.
        plies: usize,
        /// The play against a stubborn defence: at least one move.
        line: Vec<M>,
    },
    /// It has nothing more to try. The attacker may still win in some other way.
    Failed,
    /// It was stopped.
    Open {
        /// Whether a win looks likely enough to be worth much of the engine's time.
        promising: bool,
    },
}

/// Proves wins in a game for two without dice or margins. It keeps what it learns from one call to the next.
pub trait Prover<G: Game>: Send {
    /// Searches the unfinished `state` for a win of `attacker`. It calls `proceed` for each position visited,
    /// and gives up when that says no.
    fn attack(
        &mut self,
        game: &G,
        state: &G::State,
        attacker: Attacker,
        proceed: &mut dyn FnMut() -> bool,
    ) -> Attack<G::Move>;
}
