//! Connect Four's textbook heuristics. Each feature is a player's count minus the opponent's.

use plyworks_core::{Feature, Heuristic, Player};

use super::rules::{ConnectFour, DIRECTIONS, State, fours, whole};
use crate::bits::ones;

pub(super) const HEURISTICS: &[Heuristic] = &[
    Heuristic::new("cells", "Each disc counts for the fours that pass through its cell", &[("cells", 1.0)]),
    Heuristic::new(
        "windows",
        "Open lines with two and with three discs, and the centre column",
        &[("twos", 2.0), ("threes", 5.0), ("centre", 3.0)],
    ),
];

pub(super) fn features() -> Vec<Feature<ConnectFour>> {
    vec![
        Feature::new(
            "cells",
            "The fours that pass through each disc's cell",
            |game: &ConnectFour, state, player| {
                lead(state, player, |side| {
                    ones(state.discs[side]).map(|cell| u32::from(game.fours_through[cell])).sum()
                })
            },
        ),
        Feature::new(
            "centre",
            "Discs in the middle column, or the middle two",
            |game: &ConnectFour, state, player| {
                let middle = whole(game.columns as u8 / 2) | whole((game.columns as u8 - 1) / 2);
                lead(state, player, |side| (state.discs[side] & middle).count_ones())
            },
        ),
        Feature::new("twos", "Lines of four cells with two discs and two empty", |_, state, player| {
            lead(state, player, |side| windows(state, side)[0])
        }),
        Feature::new("threes", "Lines of four cells with three discs and one empty", |_, state, player| {
            lead(state, player, |side| windows(state, side)[1])
        }),
        Feature::new("threats", "Empty cells that would make four", |_, state: &State, player| {
            lead(state, player, |side| state.threats[side].count_ones())
        }),
    ]
}

fn lead(state: &State, player: Player, count: impl Fn(usize) -> u32) -> i32 {
    count(state.side(player)) as i32 - count(state.side(player.other())) as i32
}

/// The lines of four cells that hold exactly two discs of `side` and no other, and those with three.
pub(super) fn windows(state: &State, side: usize) -> [u32; 2] {
    let (discs, mut counts) = (state.discs[side], [0; 2]);
    for step in DIRECTIONS {
        let [a, b, c, d] = [0, 1, 2, 3].map(|place| discs >> (place * step));
        // The two lower bits of the sum of the four.
        let (odd, carry) = (a ^ b ^ c ^ d, (a & b) ^ (c & d) ^ ((a ^ b) & (c ^ d)));
        let open = fours(discs | state.empty, step) & carry;
        counts = [counts[0] + (open & !odd).count_ones(), counts[1] + (open & odd).count_ones()];
    }
    counts
}
