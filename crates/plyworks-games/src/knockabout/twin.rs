//! Slides made step by step on axial coordinates, straight from the rules, and the test that holds the tracks to them.

use std::collections::BTreeMap;

use plyworks_core::{Game, Player, Rng, Turn};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::board::BOARD;
use super::rules::{Die, Knockabout, Move, State};

type Axial = (i32, i32);

const STEPS: [Axial; 6] = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)];

fn ring((q, r): Axial) -> i32 {
    q.abs().max(r.abs()).max((q + r).abs())
}

fn axial(cell: usize) -> Axial {
    let (across, down) = BOARD.grid.place(cell);
    ((across - down) / 2, down)
}

fn dice(state: &State) -> BTreeMap<Axial, Die> {
    Player::all(2).flat_map(|player| state.dice(player)).map(|(cell, die)| (axial(cell), die)).collect()
}

/// Moves the dice, and gives the place of the last one hit.
fn slide(dice: &mut BTreeMap<Axial, Die>, mut at: Axial, mut direction: usize) -> Option<Axial> {
    let (in_gutter, mut steps, mut hit) = (ring(at) == 6, dice[&at].face(), false);
    while steps > 0 && (in_gutter || ring(at) < 6) {
        let ahead = |direction: usize| (at.0 + STEPS[direction].0, at.1 + STEPS[direction].1);
        if in_gutter {
            direction = [0, 1, 5]
                .map(|turn| (direction + turn) % 6)
                .into_iter()
                .find(|&way| ring(ahead(way)) == 6)
                .unwrap();
        }
        let next = ahead(direction);
        if dice.contains_key(&next) {
            hit = true;
        } else {
            let die = dice.remove(&at).unwrap();
            dice.insert(next, die);
            steps -= 1;
        }
        at = next;
    }
    hit.then_some(at)
}

/// Plays `mv` on the tracks and, if it is a slide, checks the dice against the twin's.
fn play_and_compare(game: &Knockabout, state: &mut State, mv: Move) {
    let mut expected = dice(state);
    game.play(state, mv);
    let Move::Slide { cell, direction } = mv else { return };
    let hit = slide(&mut expected, axial(cell.into()), direction.into());
    if let Some(die) = hit.filter(|_| game.turn(state) != Turn::Over).and_then(|at| expected.get_mut(&at)) {
        *die = Die::new(die.owner(), die.sides(), 0);
    }
    assert_eq!(dice(state), expected);
}

#[test]
fn the_tracks_agree_with_the_twin() {
    let (game, mut rng) = (Knockabout::new(), Rng::new(6));
    for _ in 0..400 {
        let mut state = game.start();
        while game.turn(&state) != Turn::Over {
            let mv = game.random_move(&state, &mut rng, &mut Vec::new());
            play_and_compare(&game, &mut state, mv);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn every_slide_from_any_position_agrees_with_the_twin(
        cells in Just(Vec::from_iter(BOARD.grid.cells())).prop_shuffle(),
        kinds in vec((select(&[4_u8, 6, 8]), any::<Index>()), 2..=18),
        mover in 0..2_usize,
    ) {
        let game = Knockabout::new();
        let die = |(place, &(sides, face)): (usize, &(u8, Index))| {
            (cells[place], Die::new(Player::new(place % 2), sides, 1 + face.index(sides.into()) as u8))
        };
        let state = game.state(kinds.iter().enumerate().map(die), Player::new(mover), 0);
        prop_assume!(game.turn(&state) != Turn::Over);

        // A die in the gutter can only move along it.
        let (mut moves, mut expected) = (Vec::new(), Vec::new());
        game.moves(&state, &mut moves);
        for (cell, _) in state.dice(state.mover) {
            let (q, r) = axial(cell);
            let open = |&way: &usize| ring((q, r)) < 6 || ring((q + STEPS[way].0, r + STEPS[way].1)) == 6;
            expected.extend((0..6).filter(open).map(|way| Move::Slide { cell: cell as u8, direction: way as u8 }));
        }
        prop_assert_eq!(&moves, &expected);
        for mv in moves {
            let mut next = state.clone();
            play_and_compare(&game, &mut next, mv);
            let lost = |player| next.dice(player).filter(|&(cell, _)| ring(axial(cell)) == 6).count();
            prop_assert_eq!(game.turn(&next) == Turn::Over, Player::all(2).any(|player| lost(player) == 5));
        }
    }
}
