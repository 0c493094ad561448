//! The vector board against the twin.

use plyworks_core::{Game, Notation, Rng, Turn};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::Twin;
use crate::kalah::board::{Board, Narrow, Wide};
use crate::kalah::rules::Kalah;
use crate::kalah::sowing::Capture;
use crate::kalah::{MAX_PITS, MAX_STONES};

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
