//! Counting move sequences, the standard check of a game's rules.

use fearless_simd::Simd;
use plyworks_core::{Game, Turn};

use crate::repetition::Past;
use crate::{Budget, Limits, Signal, Stopped, Watch, vectorized, with_simd};

/// The number of sequences of exactly `depth` plies from `state`. A roll of a die is a ply.
pub(crate) fn perft<G: Game>(
    game: &G,
    (state, past): (&G::State, &Past),
    depth: usize,
    signal: &Signal,
) -> Result<u64, Stopped> {
    let budget = Budget::new(&Limits { signal: signal.clone(), ..Limits::default() });
    let mut counter = Counter { game, state: state.clone(), past: past.clone(), watch: budget.watch() };
    let mut lists = vec![Vec::new(); depth];
    with_simd!(simd => counter.count(simd, &mut lists))
}

struct Counter<'a, G: Game> {
    game: &'a G,
    state: G::State,
    past: Past,
    watch: Watch<'a>,
}

impl<G: Game> Counter<'_, G> {
    /// `lists` has one move list for each ply still to play.
    #[inline(always)]
    fn count<S: Simd>(&mut self, simd: S, lists: &mut [Vec<G::Move>]) -> Result<u64, Stopped> {
        vectorized!(simd, {
            let game = self.game;
            let Some((moves, deeper)) = lists.split_first_mut() else { return Ok(1) };
            self.watch.tick()?;
            if game.turn(&self.state) == Turn::Over || self.past.is_drawn::<G>() {
                return Ok(0);
            }
            moves.clear();
            game.moves(&self.state, moves);
            if deeper.is_empty() {
                return Ok(moves.len() as u64);
            }
            let mut total = 0;
            for &mv in moves.iter() {
                let undo = game.play(&mut self.state, mv);
                self.past.push(game, &self.state);
                total += self.count(simd, deeper)?;
                self.past.pop::<G>();
                game.undo(&mut self.state, mv, undo);
            }
            Ok(total)
        })
    }
}
