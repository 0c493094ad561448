//! A game's hot methods as plain functions, for code that is not hot.
//!
//! Games mark these methods `#[inline(always)]`, so every direct call compiles them again. Code outside the inner
//! loops calls them through here, and shares one copy for each game.

use plyworks_core::{Coverage, Evaluator, Game, Notation, Player, Score, Tactics};

#[inline(never)]
pub(crate) fn call<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline(never)]
pub(crate) fn add_moves<G: Game>(game: &G, state: &G::State, out: &mut Vec<G::Move>) {
    game.moves(state, out);
}

/// The legal moves of an unfinished game.
pub(crate) fn moves<G: Game>(game: &G, state: &G::State) -> Vec<G::Move> {
    let mut moves = Vec::new();
    add_moves(game, state, &mut moves);
    moves
}

#[inline(never)]
pub(crate) fn play<G: Game>(game: &G, state: &mut G::State, mv: G::Move) -> G::Undo {
    game.play(state, mv)
}

/// The spellings of `moves`.
#[inline(never)]
pub(crate) fn texts<G: Notation>(game: &G, moves: &[G::Move]) -> Vec<String> {
    moves.iter().map(|&mv| game.move_text(mv)).collect()
}

/// The position after `mv`.
pub(crate) fn after<G: Game>(game: &G, state: &G::State, mv: G::Move) -> G::State {
    let mut state = state.clone();
    play(game, &mut state, mv);
    state
}

/// Plays `mv` and tells the evaluator.
#[inline(never)]
pub(crate) fn advance<G: Game>(
    game: &G,
    state: &mut G::State,
    evaluator: &mut impl Evaluator<G>,
    mv: G::Move,
) -> G::Undo {
    let undo = play(game, state, mv);
    evaluator.push(game, state, mv, &undo);
    undo
}

#[inline(never)]
pub(crate) fn score<G: Game>(
    game: &G,
    state: &G::State,
    evaluator: &mut impl Evaluator<G>,
    player: Player,
) -> Score {
    evaluator.score(game, state, player)
}

#[inline(never)]
pub(crate) fn candidates<G: Game>(
    game: &G,
    state: &G::State,
    tactics: &mut impl Tactics<G>,
) -> (Vec<G::Move>, Coverage) {
    let mut moves = Vec::new();
    let coverage = tactics.candidates(game, state, &mut moves);
    (moves, coverage)
}

#[inline(never)]
pub(crate) fn forced<G: Game>(game: &G, state: &G::State, tactics: &mut impl Tactics<G>) -> Option<G::Move> {
    tactics.forced(game, state)
}

#[inline(never)]
pub(crate) fn proven<G: Game>(game: &G, state: &G::State, tactics: &mut impl Tactics<G>) -> Option<Score> {
    tactics.proven(game, state)
}

#[cfg(feature = "check")]
#[inline(never)]
pub(crate) fn priority<G: Game>(game: &G, state: &G::State, tactics: &impl Tactics<G>, mv: G::Move) -> i32 {
    tactics.priority(game, state, mv)
}

/// The inputs of the position, in the game's order.
#[inline(never)]
pub(crate) fn inputs<G: Game>(game: &G, state: &G::State, tactics: &impl Tactics<G>) -> Vec<usize> {
    let mut inputs = Vec::new();
    tactics.inputs(game, state, &mut |input| inputs.push(input));
    inputs
}

/// The traits of all of `moves`, one move after another.
#[inline(never)]
pub(crate) fn traits<G: Game>(
    game: &G,
    state: &G::State,
    tactics: &impl Tactics<G>,
    moves: &[G::Move],
) -> Vec<usize> {
    let mut traits = Vec::new();
    for &mv in moves {
        traits.extend(tactics.traits(game, state, mv));
    }
    traits
}
