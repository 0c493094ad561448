//! The cross, with each hole's number beside its stones.

use plyworks_core::{Player, Scene, View};

use super::board::{ARM, MANCALA_NAMES, PLACES, hole_of, is_mancala, owner};
use super::rules::{CrossMancala, Move, State};

impl View for CrossMancala {
    fn scene(&self, state: &State, last: Option<(&State, Move)>) -> Scene {
        let mut scene = Scene::default();
        for (cell, (across, down)) in PLACES.into_iter().enumerate() {
            let (column, row) = (((across + 7) * 9 / 2) as usize, (down + 7) as usize);
            let name =
                if is_mancala(cell) { MANCALA_NAMES[cell / ARM].into() } else { hole_of(cell).to_string() };
            // The brackets show the owner where there is no colour.
            let (open, close) = if owner(cell) == Player::FIRST { ('[', ']') } else { ('<', '>') };
            let sown = last.is_some_and(|(_, mv)| usize::from(mv.from) == cell);
            scene.label(column, row, format!("{name:>2}"));
            scene
                .cell(column + 3, row, name, format!("{open}{:>2}{close}", state.cells[cell]))
                .owned_by(owner(cell))
                .mark(sown);
        }
        for (player, sample) in Player::all(2).zip(["[ ]", "< >"]) {
            let text = format!("{sample} Player {player} has {}", state.in_mancalas(player));
            scene.label(0, player.index(), text).owned_by(player);
        }
        scene.label(50, 0, "ccw: numbers rise");
        scene.label(50, 1, " cw: numbers fall");
        scene
    }
}
