//! Cross Mancala sown stone by stone, straight from the rules, and the test that holds the fast rules to it.

use plyworks_core::{Game, Notation, Player, Rng, Turn};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::board::*;
use super::rules::{CrossMancala, QUIET_LIMIT, State};
use crate::bits::ones;

/// A sowing under way.
#[derive(Clone)]
struct Hand {
    text: String,
    cells: [u8; CELLS],
    at: usize,
    stones: u8,
    scored: bool,
}

/// Every move's text with the position after it.
fn successors(state: &State) -> Vec<(String, State)> {
    let mut out = Vec::new();
    for at in
        (0..CELLS).filter(|&cell| owner(cell) == state.mover && !is_mancala(cell) && state.cells[cell] > 0)
    {
        for direction in Direction::BOTH {
            let mut cells = state.cells;
            let stones = std::mem::take(&mut cells[at]);
            let text = format!("{}:{}:", hole_of(at), direction.name());
            sow(state, direction, Hand { text, cells, at, stones, scored: false }, &mut out);
        }
    }
    out
}

fn sow(state: &State, direction: Direction, mut hand: Hand, out: &mut Vec<(String, State)>) {
    while hand.stones > 0 {
        hand.at = (hand.at + if direction == Direction::Counter { 1 } else { CELLS - 1 }) % CELLS;
        let opposing = is_mancala(hand.at) && owner(hand.at) != state.mover;
        if opposing {
            sow(state, direction, Hand { text: hand.text.clone() + "s", ..hand.clone() }, out);
        }
        hand.stones -= 1;
        hand.cells[hand.at] += 1;
        hand.scored |= is_mancala(hand.at);
        if opposing {
            let taken = hand.cells[hand.at].min(2);
            hand.text += "r";
            hand.cells[hand.at] -= taken;
            hand.cells[(hand.at + CELLS - ARM) % CELLS] += taken;
        }
    }
    let (text, own) = (hand.text.trim_end_matches(':'), owner(hand.at) == state.mover);
    let next = if own && is_mancala(hand.at) { state.mover } else { state.mover.other() };
    let targets = ones(NEIGHBOURS[hand.at].into())
        .filter(|&cell| own && hand.cells[hand.at] == 1 && hand.cells[cell] > 0);
    let before = out.len();
    for target in targets {
        let mut cells = hand.cells;
        cells[arm_mancala(hand.at)] += std::mem::take(&mut cells[target]);
        out.push((format!("{text}:x{}", hole_of(target)), State::new(cells, next, 0)));
    }
    if out.len() == before {
        out.push((text.into(), State::new(hand.cells, next, if hand.scored { 0 } else { state.quiet + 1 })));
    }
}

/// The positions after each move, once the fast rules and the twin have agreed on them.
fn agreed_successors(game: &CrossMancala, state: &State) -> Vec<State> {
    let mut moves = Vec::new();
    game.moves(state, &mut moves);
    let after = |&mv: &_| {
        let mut after = *state;
        game.play(&mut after, mv);
        (game.move_text(mv), after)
    };
    let fast: Vec<_> = moves.iter().map(after).collect();
    assert_eq!(fast, successors(state), "{}", game.position_text(state));
    fast.into_iter().map(|(_, after)| after).collect()
}

#[test]
fn the_fast_rules_agree_with_the_twin_even_on_huge_piles() {
    let (game, mut rng) = (CrossMancala::new(6), Rng::new(3));
    for round in 0..60 {
        let mut cells = [0; CELLS];
        let pile = [1, 4, 20, 40, 60][round % 5];
        (0..120 / pile).for_each(|_| cells[cell_of(1 + rng.below(HOLES))] += pile);
        let mut state = State::new(cells, Player::new(rng.below(2)), 0);
        while game.turn(&state) != Turn::Over {
            let next = agreed_successors(&game, &state);
            state = next[rng.below(next.len())];
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    /// At most 120 stones are dropped on the holes and the Mancalas.
    #[test]
    fn any_moves_from_any_position_agree_with_the_twin(
        piles in vec((0..CELLS, prop_oneof![1..3_u8, 1..=8_u8]), 2..=15),
        (mover, quiet) in (0..2_usize, 0..QUIET_LIMIT),
        picks in vec(any::<Index>(), 1..12),
    ) {
        let (game, mut cells) = (CrossMancala::new(6), [0; CELLS]);
        piles.into_iter().for_each(|(cell, stones)| cells[cell] += stones);
        let mut state = State::new(cells, Player::new(mover), quiet);
        for pick in picks {
            if game.turn(&state) != Turn::Over {
                state = *pick.get(&agreed_successors(&game, &state));
                prop_assert_eq!(state.cells.iter().sum::<u8>(), cells.iter().sum::<u8>());
            }
        }
    }
}
