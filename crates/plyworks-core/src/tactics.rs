//! What a game can tell the engine beyond its rules.

use crate::{Evaluator, Game, Score};

/// Whether a list of candidate moves is enough for a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// Any move that was left out is certainly no better than the best of those listed.
    Complete,
    /// Unpromising moves were left out. The engine tries them before it calls the position lost.
    Partial,
}

/// A game's advice to the engine. All of it is optional, and all of it is about a position in which a
/// player is to move.
pub trait Tactics<G: Game>: Evaluator<G> + Clone + Send + Sync + 'static {
    /// How boldly the engine may prune in this game.
    const TUNING: Tuning = Tuning::CAUTIOUS;

    /// A forced win for the mover and the start of its line, found by a search of the game's own. The engine asks
    /// once for each move. Call `proceed` for each position visited, and give up when it says no.
    fn combination(
        &mut self,
        _game: &G,
        _state: &G::State,
        _proceed: &mut dyn FnMut() -> bool,
    ) -> Option<(Score, Vec<G::Move>)> {
        None
    }

    /// A win or loss for the mover that is certain without search, with its distance from here.
    #[inline(always)]
    fn proven(&mut self, _game: &G, _state: &G::State) -> Option<Score> {
        None
    }

    /// A move that is certainly the best, such as the only answer to a threat. It costs no depth.
    #[inline(always)]
    fn forced(&mut self, _game: &G, _state: &G::State) -> Option<G::Move> {
        None
    }

    /// Adds the moves worth searching to the empty list `out`: at least one.
    #[inline(always)]
    fn candidates(&mut self, game: &G, state: &G::State, out: &mut Vec<G::Move>) -> Coverage {
        game.moves(state, out);
        Coverage::Complete
    }

    /// Adds the moves that must be played out before an estimate can be trusted, such as captures.
    #[inline(always)]
    fn noisy(&mut self, _game: &G, _state: &G::State, _out: &mut Vec<G::Move>) {}

    /// How promising a move looks. The engine adds up to about 1,000 for a move that has done well
    /// elsewhere, and never prunes or reduces one at or above [`Tuning::URGENT`].
    #[inline(always)]
    fn priority(&self, _game: &G, _state: &G::State, _mv: G::Move) -> i32 {
        0
    }
}

/// The engine's parameters for one game. Scores are in thousandths of the evaluator's unit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tuning {
    /// A small but real advantage. It sizes the aspiration window and the errors of the weaker levels.
    pub grain: i32,
    /// Near the horizon, a position this far above beta for each ply left is cut off. `None`: never.
    pub futility: Option<i32>,
    /// Moves after this many are first searched less deeply. `None`: never.
    pub reduce_after: Option<usize>,
    /// Moves after this many, plus the square of the depth, are skipped. `None`: never.
    pub skip_after: Option<usize>,
    /// The most noisy moves played out beyond the horizon.
    pub quiescence_plies: i32,
    /// With this depth left or less, a roll is judged by a few evenly spread faces, one more than half of the
    /// depth, instead of by all. Beyond the horizon it always is.
    pub sampled_depth: i32,
}

impl Tuning {
    /// The [priority](Tactics::priority) from which a move counts as tactical.
    pub const URGENT: i32 = 10_000;

    /// Prunes nothing by guesswork. Start from this and set fields.
    pub const CAUTIOUS: Self = Self {
        grain: Score::UNIT,
        futility: None,
        reduce_after: None,
        skip_after: None,
        quiescence_plies: 8,
        sampled_depth: 0,
    };
}
