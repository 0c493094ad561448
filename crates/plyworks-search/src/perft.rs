//! Counting move sequences, the standard check of a game's rules.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use plyworks_core::{Game, Turn};

use crate::{Budget, Limits, Signal, Stopped, Watch, with_simd};

/// The number of sequences of exactly `depth` plies from `state`. A roll of a die is a ply.
pub(crate) fn perft<G: Game>(
    game: &G,
    state: &G::State,
    depth: usize,
    signal: &Signal,
) -> Result<u64, Stopped> {
    let budget = Budget::new(&Limits { signal: signal.clone(), ..Limits::default() });
    let mut lists = vec![Vec::new(); depth];
    with_simd!(simd => count(simd, game, &mut state.clone(), &mut lists, &mut budget.watch()))
}

/// `lists` has one move list for each ply still to play.
#[simd]
fn count<S: Simd, G: Game>(
    simd: S,
    game: &G,
    state: &mut G::State,
    lists: &mut [Vec<G::Move>],
    watch: &mut Watch<'_>,
) -> Result<u64, Stopped> {
    let Some((moves, deeper)) = lists.split_first_mut() else { return Ok(1) };
    watch.tick()?;
    if game.turn(state) == Turn::Over {
        return Ok(0);
    }
    moves.clear();
    game.moves(state, moves);
    if deeper.is_empty() {
        return Ok(moves.len() as u64);
    }
    let mut total = 0;
    for &mv in moves.iter() {
        let undo = game.play(state, mv);
        total += count(simd, game, state, deeper, watch)?;
        game.undo(state, mv, undo);
    }
    Ok(total)
}
