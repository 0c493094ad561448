//! Slides made step by step on axial coordinates, straight from the rules, and the test that holds the tracks to them.

use std::collections::BTreeMap;

use plyworks_core::{Game, Player, Rng, Turn};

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

#[test]
fn the_tracks_agree_with_the_twin() {
    let (game, mut rng) = (Knockabout::new(), Rng::new(6));
    for _ in 0..400 {
        let mut state = game.start();
        while game.turn(&state) != Turn::Over {
            let (mv, mut expected) = (game.random_move(&state, &mut rng, &mut Vec::new()), dice(&state));
            game.play(&mut state, mv);
            let Move::Slide { cell, direction } = mv else { continue };
            let hit = slide(&mut expected, axial(cell.into()), direction.into());
            if let Some(die) =
                hit.filter(|_| game.turn(&state) != Turn::Over).and_then(|at| expected.get_mut(&at))
            {
                *die = Die::new(die.owner(), die.sides(), 0);
            }
            assert_eq!(dice(&state), expected);
        }
    }
}
