//! Othello played square by square, straight from the rules, and the tests that hold the bitboards to it.

use plyworks_core::{Game, Notation, Player, Rng, Turn};
use proptest::prelude::*;

use super::board::{stable, transposed};
use super::layout::inputs;
use super::rules::{Othello, PASS, Square, State, disc};

/// The discs that `player` would turn over by taking this column and row.
fn turned(game: &Othello, state: &State, player: Player, column: usize, row: usize) -> u64 {
    let mut all = 0;
    for (right, down) in (0..9).map(|way| (way % 3 - 1, way / 3 - 1)) {
        let along = |from: usize, step: isize| from.checked_add_signed(step).filter(|&to| to < game.size);
        let line = (1..8)
            .map_while(|step| Some(game.square(along(column, right * step)?, along(row, down * step)?)));
        let line: Vec<Square> = line.collect();
        let run = line.iter().take_while(|&&square| state.owner(square) == Some(player.other())).count();
        if line.get(run).is_some_and(|&end| state.owner(end) == Some(player)) {
            all |= line[..run].iter().map(|&square| disc(square)).sum::<u64>();
        }
    }
    all * u64::from(state.owner(game.square(column, row)).is_none())
}

fn sorted_inputs(game: &Othello, state: &State) -> Vec<usize> {
    let mut all = Vec::new();
    inputs(game, state, &mut |input| all.push(input));
    all.sort();
    all
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn the_bitboards_follow_the_rules(half in 2..=4usize, seed: u64) {
        let (game, mut rng) = (Othello::new(2 * half), Rng::new(seed));
        let (mut state, mut kept) = (game.start(), [0; 2]);
        loop {
            let options = |player| {
                let all = game.squares().map(|(column, row, square)| (square, turned(&game, &state, player, column, row)));
                all.filter(|&(_, turned)| turned != 0).collect::<Vec<_>>()
            };
            let mut options = match [state.mover, state.mover.other()].map(options) {
                [own, other] if own.is_empty() && other.is_empty() => break,
                [own, _] if own.is_empty() => vec![(PASS, 0)],
                [own, _] => own,
            };
            let mut moves = Vec::new();
            game.moves(&state, &mut moves);
            prop_assert_eq!(game.turn(&state), Turn::Player(state.mover));
            prop_assert_eq!(moves, options.iter().map(|&(square, _)| square).collect::<Vec<_>>());
            let ((square, turned), [own, other]) = (options.swap_remove(rng.below(options.len())), state.discs);
            game.play(&mut state, square);
            prop_assert_eq!(state.discs, [other ^ turned, own | turned | disc(square)]);
            for player in Player::all(2) {
                let discs = state.discs[state.side(player)];
                kept[player.index()] |= stable(discs, game.empty(state.discs));
                prop_assert_eq!(kept[player.index()] & !discs, 0, "a stable disc was turned over");
            }
            for turn in [transposed, u64::swap_bytes] {
                prop_assert_eq!(sorted_inputs(&game, &game.state(state.discs.map(turn), state.mover)), sorted_inputs(&game, &state));
            }
        }
        prop_assert_eq!(game.turn(&state), Turn::Over);
        prop_assert!(game.empty(state.discs) != 0 || kept[0] | kept[1] == game.board);
        prop_assert_eq!(Player::all(2).map(|player| game.outcome(&state, player).score).sum::<f32>(), game.score_range().1);
    }

    #[test]
    fn no_text_panics(text in "[XOxo*.-]{14,18}[ ;/éX]{0,4}") {
        let game = Othello::new(4);
        if let Ok(state) = game.parse_position(&text) {
            prop_assert_eq!(game.parse_position(&game.position_text(&state)).unwrap(), state);
        }
    }
}

#[test]
fn a_board_file_reads_like_our_own_text() {
    let game = Othello::new(8);
    let line = format!("{}o*------*O{} x; d3:+0;", "-".repeat(27), "-".repeat(27));
    assert_eq!(game.parse_position(&line).unwrap(), game.start());
    assert!(game.parse_position(&line.replace(" x", "")).unwrap_err().to_string().contains("X or O to move"));
}
