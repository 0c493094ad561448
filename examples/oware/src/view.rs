//! The board, with player 1's row at the bottom.

use plyworks::author::{Ground, Piece, View};
use plyworks::{Gesture, Picture, Player, Scene};

use crate::rules::{HOUSES, Oware, State};

fn name(player: Player, house: usize) -> String {
    format!("{player}:{}", house + 1)
}

/// Each house with its owner, its name, its column and row, and its seeds.
fn houses(state: &State) -> impl Iterator<Item = (Player, String, (usize, usize), u8)> {
    Player::all(2).flat_map(move |player| {
        state.row(player).iter().enumerate().map(move |(house, &seeds)| {
            let place = if player == Player::FIRST { (house, 1) } else { (HOUSES - 1 - house, 0) };
            (player, name(player, house), place, seeds)
        })
    })
}

impl View for Oware {
    fn scene(&self, state: &State, _: Option<(&State, usize)>) -> Scene {
        let mut scene = Scene::default();
        for (player, name, (column, row), seeds) in houses(state) {
            scene.label(1 + 4 * column, 3 * row, format!("({})", &name[2..]));
            scene.cell(1 + 4 * column, 1 + row, name, format!("{seeds:>2}")).owned_by(player);
        }
        for player in Player::all(2) {
            let text = format!("Player {player}: {}", state.captured[player.index()]);
            scene.label(4 * HOUSES + 4, 2 - player.index(), text).owned_by(player);
        }
        scene
    }

    fn picture(&self, state: &State, _: Option<(&State, usize)>) -> Picture {
        let mut picture = Picture::new(8.4, 4.0);
        picture.full_slab();
        for (player, name, (column, row), seeds) in houses(state) {
            let place = (0.95 + 1.3 * column as f32, 1.3 + 1.35 * row as f32);
            picture
                .spot(name, place, Ground::Pit(1.15, 1.15))
                .holding(Piece::Heap(seeds.into()))
                .owned_by(player);
        }
        for (player, down) in Player::all(2).zip([3.62, 0.4]) {
            picture.label((4.2, down), format!("Captured: {}", state.captured[player.index()]), player);
        }
        picture
    }

    fn gesture(&self, state: &State, house: usize) -> Gesture {
        Gesture::on([name(state.mover, house)])
    }

    /// The seeds of each house, player 1's first.
    fn numbers(&self, state: &State, out: &mut Vec<i32>) {
        out.extend(houses(state).map(|(.., seeds)| i32::from(seeds)));
    }
}
