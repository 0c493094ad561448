//! Connect Four played cell by cell, straight from the rules, and the tests that hold the bitboards to it.

use std::collections::HashMap;

use plyworks_core::{Game, Notation, Player, Rng, Tactics, Turn};
use proptest::prelude::*;

use super::eval::windows;
use super::rules::{ConnectFour, State};
use super::tactics::Advice;
use super::zugzwang::{Prospect, prospect};

/// The owners of each column's discs, from the bottom.
struct Twin(Vec<Vec<usize>>, usize);

impl Twin {
    /// The contents of every line of four cells.
    fn lines(&self) -> Vec<[Option<usize>; 4]> {
        let (columns, rows, mut lines) = (self.0.len() as i32, self.1 as i32, Vec::new());
        for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
            for (right, up) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
                if column + 3 * right < columns && (0..rows).contains(&(row + 3 * up)) {
                    let at =
                        |step: i32| self.0[(column + step * right) as usize].get((row + step * up) as usize);
                    lines.push([0, 1, 2, 3].map(|step| at(step).copied()));
                }
            }
        }
        lines
    }

    /// The lines with so many `discs` of `player` and no other.
    fn count(&self, player: usize, discs: usize) -> u32 {
        let holds = |line: &[Option<usize>; 4], owner| line.iter().filter(|&&cell| cell == owner).count();
        self.lines()
            .iter()
            .filter(|line| holds(line, Some(player)) == discs && holds(line, None) == 4 - discs)
            .count() as u32
    }
}

/// 100 less the plies to a win, negated for a loss, or 0.
fn value(game: &ConnectFour, state: &State, known: &mut HashMap<[u64; 2], i32>) -> i32 {
    if game.turn(state) == Turn::Over {
        return -100 * i32::from(state.lost);
    } else if let Some(&value) = known.get(&state.discs) {
        return value;
    }
    let mut moves = Vec::new();
    game.moves(state, &mut moves);
    let after = |column| {
        let mut child = *state;
        game.play(&mut child, column);
        let value = -value(game, &child, known);
        value - value.signum()
    };
    let best = moves.into_iter().map(after).max().unwrap();
    known.insert(state.discs, best);
    best
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn the_bitboards_follow_the_rules(columns in 4..=8usize, rows in 4..=7usize, seed: u64) {
        let (game, mut twin, mut rng) = (ConnectFour::new(columns, rows), Twin(vec![vec![]; columns], rows), Rng::new(seed));
        let (mut state, mut mirror) = (game.start(), game.start());
        while let Turn::Player(mover) = game.turn(&state) {
            let mut moves = Vec::new();
            game.moves(&state, &mut moves);
            prop_assert_eq!(&moves, &(0..columns as u8).filter(|&column| twin.0[column as usize].len() < rows).collect::<Vec<_>>());
            let column = moves[rng.below(moves.len())];
            twin.0[column as usize].push(mover.index());
            game.play(&mut state, column);
            game.play(&mut mirror, columns as u8 - 1 - column);
            prop_assert_eq!(state.lost, twin.count(mover.index(), 4) > 0);
            prop_assert_eq!(game.canonical_key(&state), game.canonical_key(&mirror));
            for player in Player::all(2) {
                prop_assert_eq!(windows(&state, state.side(player)), [2, 3].map(|discs| twin.count(player.index(), discs)));
            }
        }
    }

    #[test]
    fn no_text_panics(text in "[0-9XOxo./ é-]{0,50}") {
        let game = ConnectFour::new(4, 4);
        if let Ok(state) = game.parse_position(&text) {
            prop_assert_eq!(game.parse_position(&game.position_text(&state)).unwrap(), state);
        }
    }
}

#[test]
fn following_up_forces_what_it_promises() {
    let (mut rng, mut seen) = (Rng::new(1), [0; 3]);
    for (columns, rows) in [(7, 6), (5, 5), (6, 5), (7, 4), (4, 7), (8, 7)].into_iter().cycle().take(240) {
        let (game, mut known) = (ConnectFour::new(columns, rows), HashMap::new());
        let mut state = game.start();
        while game.turn(&state) != Turn::Over && state.empty.count_ones() > 12 {
            // No move wins if another is left, so that the board fills up.
            let mut moves = Vec::new();
            Advice.candidates(&game, &state, &mut moves);
            rng.shuffle(&mut moves);
            let wins = |&column: &u8| state.playable() & state.threats[0] & super::rules::whole(column) != 0;
            let column = moves.iter().copied().find(|column| !wins(column)).unwrap_or(moves[0]);
            game.play(&mut state, column);
        }
        value(&game, &state, &mut known);
        for (discs, value) in known {
            let state = game.state(discs);
            match prospect(&game, &state) {
                Prospect::Open => continue,
                Prospect::Draw => assert!(value <= 0, "{}", game.position_text(&state)),
                Prospect::Loss(plies) => {
                    assert!(value <= plies as i32 - 100, "{}", game.position_text(&state))
                }
            }
            seen[usize::from(value < 0) + state.empty.count_ones() as usize % 2] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 500), "{seen:?}");
}

#[test]
fn bad_positions_are_refused_with_their_cause() {
    let game = ConnectFour::new(4, 4);
    for (text, cause) in [
        ("11111", "move 5: column 1 is full"),
        ("15", "the columns are 1 to 4"),
        ("12121212", "move 8: the game is over"),
        ("..../..../X.../....", "column 1 has nothing under it"),
        ("..../..../..../OO..", "as many discs"),
        ("X.../XO../XO../XOO.", "after a four"),
        ("..../....", "4 rows"),
    ] {
        assert!(game.parse_position(text).unwrap_err().to_string().contains(cause), "{text}");
    }
    assert_eq!(game.parse_position("221").unwrap(), game.parse_position("---- ---- -o-- xx--").unwrap());
}
