//! Random playouts of many games at once. Each pit is a vector with a lane for each game, and a move has no branch.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;
use plyworks_core::{Player, Rng};
use plyworks_search::{vectorized, with_simd};

use super::board::Board;
use super::rules::{Kalah, State};
use super::sowing::Capture;

const PITS: usize = 6;
/// The pits and the store that a lap of sowing passes.
const LAP: u8 = 2 * PITS as u8 + 1;
const LANES: usize = 32;
/// Fewer games than this are faster one by one.
const FEWEST: usize = 4;

type Lanes = [u8; LANES];
/// A row of pits, and its store.
type Side<V> = [V; PITS + 1];

/// Plays in each game the pit with stones that its draw, as a share of 65,536, picks. `own` is the mover's side. It
/// gives the cell of the last stone, counted from the mover's first pit. A game that is over goes on with nonsense.
#[inline(always)]
fn sow<S: Simd>(
    simd: S,
    [own, other]: &mut [Side<u8x32<S>>; 2],
    draws: [u16; LANES],
    capture: Capture,
) -> u8x32<S> {
    let (zero, one, lap) = (u8x32::splat(simd, 0), u8x32::splat(simd, 1), u8x32::splat(simd, LAP));

    // 1. Pick a pit.
    let mut choices = zero;
    for stones in &own[..PITS] {
        choices += stones.min(one);
    }
    let mut skip: Lanes = choices.into();
    for (skip, draw) in skip.iter_mut().zip(draws) {
        *skip = ((u32::from(*skip) * u32::from(draw)) >> 16) as u8;
    }
    let (mut skip, mut from, mut hand) = (u8x32::load_array(simd, skip), zero, zero);
    for (pit, stones) in own[..PITS].iter_mut().enumerate() {
        // An empty pit may be chosen too, but gives nothing and is overruled by the next.
        let chosen = skip.simd_eq(zero);
        skip -= stones.min(one);
        (from, hand) = (chosen.select(u8x32::splat(simd, pit as u8), from), chosen.select(*stones, hand));
        *stones = chosen.select(zero, *stones);
    }

    // 2. Sow its stones.
    let mut laps = zero;
    while hand.simd_ge(lap).any_true() {
        laps += hand.simd_ge(lap).select(one, zero);
        hand = hand.min(hand - lap);
    }
    for (cell, stones) in own.iter_mut().chain(&mut other[..PITS]).enumerate() {
        let ahead = u8x32::splat(simd, cell as u8) - from - one;
        let passed = ahead.min(ahead + lap);
        *stones += laps + (hand.max(passed) - passed).min(one);
    }
    let last = (from + hand).min(from + hand - lap);

    // 3. Capture.
    let least_facing = u8x32::splat(simd, u8::from(!capture.takes_last_stone(0)));
    let takes_last = u8x32::splat(simd, capture.takes_last_stone(1).into());
    for pit in 0..PITS {
        let hit = last.simd_eq(pit as u8) & own[pit].simd_eq(one);
        let facing = hit.select(other[PITS - 1 - pit], zero);
        let taken = hit.select((facing.min(one) | least_facing ^ one) & takes_last, zero);
        other[PITS - 1 - pit] -= facing;
        own[pit] -= taken;
        own[PITS] += facing + taken;
    }
    last
}

/// For each of the games with these `sides`, the stones of its first mover once an empty row or a store with more than
/// `half` has decided it. Lanes that are not `open` hold no game.
#[inline(always)]
fn play<S: Simd>(
    simd: S,
    sides: &[Side<Lanes>; 2],
    open: Lanes,
    (capture, half): (Capture, u8),
    rng: &mut Rng,
) -> Lanes {
    vectorized!(simd, {
        let zero = u8x32::splat(simd, 0);
        let mut vectors = [[zero; PITS + 1]; 2];
        for (vector, lanes) in vectors.as_flattened_mut().iter_mut().zip(sides.as_flattened()) {
            *vector = u8x32::load_array_ref(simd, lanes);
        }
        let (mut open, mut same, mut totals) =
            (u8x32::load_array(simd, open).simd_gt(zero), zero.simd_eq(zero), zero);
        while open.any_true() {
            let again = sow(simd, &mut vectors, draws(rng), capture).simd_eq(PITS as u8);
            let ([own, other], mut rows) = (&mut vectors, [zero; 2]);
            for pit in 0..PITS {
                rows = [rows[0] + own[pit], rows[1] + other[pit]];
            }
            totals = open.select(same.select(rows[0] + own[PITS], rows[1] + other[PITS]), totals);
            open = open & rows[0].min(rows[1]).simd_gt(zero) & own[PITS].max(other[PITS]).simd_le(half);
            for (own, other) in own.iter_mut().zip(other) {
                (*own, *other) = (again.select(*own, *other), again.select(*other, *own));
            }
            same ^= !again;
        }
        totals.into()
    })
}

impl<B: Board> Kalah<B> {
    /// As [`Game::playouts`](plyworks_core::Game::playouts), on the usual board.
    #[inline(always)]
    pub(super) fn play_together(
        &self,
        states: &[State<B>],
        rng: &mut Rng,
        winners: &mut [Option<Player>],
    ) -> bool {
        let is_suited = !B::VARIANTS && self.pits == PITS && states.len() >= FEWEST;
        let half = (self.total() / 2) as u8;
        for (states, winners) in states.chunks(LANES).zip(winners.chunks_mut(LANES)).filter(|_| is_suited) {
            let (mut sides, mut open) = ([[[0; LANES]; PITS + 1]; 2], [0; LANES]);
            for (lane, state) in states.iter().enumerate() {
                for (side, player) in sides.iter_mut().zip([state.mover(), state.mover().other()]) {
                    (0..PITS).for_each(|pit| side[pit][lane] = state.board.pit(player, pit) as u8);
                    side[PITS][lane] = state.board.store(player) as u8;
                }
                open[lane] = 1;
            }
            let totals = with_simd!(simd => play(simd, &sides, open, (self.capture, half), rng));
            for ((winner, total), state) in winners.iter_mut().zip(totals).zip(states) {
                *winner =
                    (total != half).then_some(Player::new(state.mover().index() ^ usize::from(total < half)));
            }
        }
        is_suited
    }
}

#[inline(always)]
fn draws(rng: &mut Rng) -> [u16; LANES] {
    let mut draws = [0; LANES];
    for four in draws.as_chunks_mut().0 {
        let word = rng.word();
        *four = [word as u16, (word >> 16) as u16, (word >> 32) as u16, (word >> 48) as u16];
    }
    draws
}

#[cfg(test)]
mod tests {
    use plyworks_core::{Game, Turn};

    use super::*;
    use crate::kalah::board::Narrow;

    #[test]
    fn each_lane_ends_as_the_same_draws_would_a_move_at_a_time() {
        for (seed, capture) in (0..36).zip(Capture::ALL.into_iter().cycle()) {
            let (game, mut rng) =
                (Kalah::<Narrow>::new(PITS, 1 + seed as usize / 3, capture), Rng::new(seed));
            let mut states = vec![game.start(); LANES - seed as usize % 5];
            for state in &mut states[1..] {
                let pit = game.random_move(state, &mut rng, &mut Vec::new());
                game.play(state, pit);
            }
            let mut winners = vec![None; states.len()];
            assert!(game.playouts(&states, &mut rng.clone(), &mut winners));
            while states.iter().any(|state| game.turn(state) != Turn::Over) {
                for (state, draw) in
                    states.iter_mut().zip(draws(&mut rng)).filter(|(state, _)| !state.is_over())
                {
                    let pits: Vec<_> = state.playable(state.mover()).collect();
                    game.play(state, pits[(usize::from(draw) * pits.len()) >> 16]);
                }
            }
            let winner = |state| Player::all(2).find(|player| game.outcome(state, player.other()).rank == 2);
            assert_eq!(winners, states.iter().map(winner).collect::<Vec<_>>(), "seed {seed}");
        }
    }
}
