//! Kalah played stone by stone, straight from the rules, and the tests that hold the vector board to it.

use plyworks_core::{Game, Notation, Rng, Turn};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::board::{Board, Narrow, Wide};
use super::rules::Kalah;
use super::sowing::Capture;
use super::{MAX_PITS, MAX_STONES};
use crate::text::join;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Twin {
    pub rows: [Vec<u32>; 2],
    pub stores: [u32; 2],
    pub mover: usize,
}

impl Twin {
    /// `in_play` of the `total` stones scattered or heaped over both rows, the rest in the stores.
    pub fn random(pits: usize, in_play: u32, total: u32, rng: &mut Rng) -> Self {
        let mut rows = [vec![0; pits], vec![0; pits]];
        let heap = 1 + rng.below(in_play as usize).pow(2) as u32 / in_play;
        let mut left = in_play - 2;
        rows.iter_mut().for_each(|row| row[rng.below(pits)] = 1);
        while left > 0 {
            let stones = (1 + rng.below(heap as usize) as u32).min(left);
            rows[rng.below(2)][rng.below(pits)] += stones;
            left -= stones;
        }
        let first = rng.below((total - in_play + 1) as usize) as u32;
        Self { rows, stores: [first, total - in_play - first], mover: rng.below(2) }
    }

    pub fn moves(&self) -> Vec<usize> {
        (0..self.rows[0].len()).filter(|&pit| self.rows[self.mover][pit] > 0).collect()
    }

    pub fn play(&mut self, pit: usize, capture: Capture) {
        let (pits, own, other) = (self.rows[0].len(), self.mover, 1 - self.mover);
        let mut cell = pit;
        for _ in 0..std::mem::take(&mut self.rows[own][pit]) {
            cell = (cell + 1) % (2 * pits + 1);
            match cell {
                _ if cell < pits => self.rows[own][cell] += 1,
                _ if cell == pits => self.stores[own] += 1,
                _ => self.rows[other][cell - pits - 1] += 1,
            }
        }
        if cell < pits && self.rows[own][cell] == 1 {
            let opposite = std::mem::take(&mut self.rows[other][pits - 1 - cell]);
            self.stores[own] += opposite;
            if capture == Capture::Empty || (capture == Capture::Standard && opposite > 0) {
                self.stores[own] += std::mem::take(&mut self.rows[own][cell]);
            }
        }
        if cell != pits {
            self.mover = other;
        }
        if self.rows.iter().any(|row| row.iter().all(|&stones| stones == 0)) {
            for side in 0..2 {
                self.stores[side] += self.rows[side].iter_mut().map(std::mem::take).sum::<u32>();
            }
        }
    }

    pub fn text(&self) -> String {
        let [first, second] = self.rows.each_ref().map(|row| join(row, ","));
        format!("{first}/{second} {} {}", join(self.stores, "-"), self.mover + 1)
    }
}

/// Plays both to the end from the position of `twin`. `choose` picks one of so many moves.
fn agrees_to_the_end<B: Board>(game: &Kalah<B>, mut twin: Twin, mut choose: impl FnMut(usize) -> usize) {
    let mut state = game.parse_position(&twin.text()).unwrap();
    while game.turn(&state) != Turn::Over {
        let mut moves = Vec::new();
        game.moves(&state, &mut moves);
        assert_eq!(moves.iter().map(|&pit| usize::from(pit)).collect::<Vec<_>>(), twin.moves());
        let pit = moves[choose(moves.len())];
        let (mover, effect) = (twin.mover, game.effect(&state, state.mover(), pit));
        let expected_store = twin.stores[mover] + effect.stored + effect.captured;
        twin.play(pit.into(), game.capture);
        game.play(&mut state, pit);
        assert_eq!(game.position_text(&state), twin.text());
        assert_eq!(effect.again, twin.mover == mover);
        assert!(twin.moves().is_empty() || twin.stores[mover] == expected_store);
    }
    assert!(twin.moves().is_empty());
}

fn agrees_on_every_size<B: Board>() {
    let mut rng = Rng::new(1);
    for (pits, stones) in
        (1..=B::MOST_PITS.min(MAX_PITS)).flat_map(|pits| (1..=MAX_STONES).map(move |stones| (pits, stones)))
    {
        for capture in Capture::ALL {
            let game = Kalah::<B>::new(pits, stones, capture);
            for _ in 0..8 {
                let twin = Twin::random(pits, game.total(), game.total(), &mut rng);
                agrees_to_the_end(&game, twin, |count| rng.below(count));
            }
        }
    }
}

/// Any position with twelve stones for each pit, in which both rows hold some. Empty pits and heaps are both common.
fn positions() -> impl Strategy<Value = Twin> {
    let count = || prop_oneof![0..3_u32, 0..9_u32, 0..60_u32];
    (vec([count(), count()], 1..=MAX_PITS), any::<[Index; 3]>(), 0..2_usize).prop_map(
        |(pits, picks, mover)| {
            let mut left = (2 * MAX_STONES * pits.len() - 2) as u32;
            let rows = [0, 1].map(|side| {
                let mut take = |wanted: u32| {
                    let taken = wanted.min(left);
                    left -= taken;
                    taken
                };
                let mut row: Vec<u32> = pits.iter().map(|counts| take(counts[side])).collect();
                *picks[side].get_mut(&mut row) += 1;
                row
            });
            let first = picks[2].index(left as usize + 1) as u32;
            Twin { rows, stores: [first, left - first], mover }
        },
    )
}

proptest! {
    #![proptest_config(crate::seeded(128))]

    #[test]
    fn any_game_from_any_position_agrees_with_the_twin(
        twin in positions(),
        capture in select(&Capture::ALL),
        picks in vec(any::<Index>(), 1..30),
    ) {
        let (pits, mut picks) = (twin.rows[0].len(), picks.iter().cycle());
        let mut choose = |count| picks.next().unwrap().index(count);
        if pits <= Narrow::MOST_PITS {
            agrees_to_the_end(&Kalah::<Narrow>::new(pits, MAX_STONES, capture), twin.clone(), &mut choose);
        }
        agrees_to_the_end(&Kalah::<Wide>::new(pits, MAX_STONES, capture), twin, choose);
    }
}

#[test]
fn the_narrow_board_agrees_with_the_twin() {
    agrees_on_every_size::<Narrow>();
}

#[test]
fn the_wide_board_agrees_with_the_twin() {
    agrees_on_every_size::<Wide>();
}
