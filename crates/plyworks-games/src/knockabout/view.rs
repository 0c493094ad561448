//! The hexagon. A die is a letter for its owner and its sides, then its face; empty field cells show their numbers.

use plyworks_core::{Player, Scene, View};

use super::notation::face_text;
use super::rules::{Knockabout, LOSING_DICE, Move, State};

/// By player, the letters of a d4, a d6 and a d8.
const LETTERS: [[char; 3]; 2] = [['A', 'B', 'C'], ['x', 'y', 'z']];
const LEGEND_COLUMN: usize = 58;

impl View for Knockabout {
    fn scene(&self, state: &State, last: Option<(&State, Move)>) -> Scene {
        let grid = &self.board.grid;
        let mut touched = Vec::new();
        if let Some((before, Move::Slide { cell, direction })) = last {
            self.follow(before, cell, direction, |from, to| touched.extend([from, to]));
        }
        let (mut scene, spots) = grid.layout();
        for (cell, (column, row)) in spots.into_iter().enumerate() {
            let text = match state.die(cell) {
                Some(die) => format!(
                    "{}{}",
                    LETTERS[die.owner().index()][usize::from(die.sides() / 2 - 2)],
                    face_text(die)
                ),
                None if self.board.in_gutter(cell) => "░░".into(),
                None => grid.number(cell).into(),
            };
            let owner = state.die(cell).map(|die| die.owner());
            scene.cell(column, row, grid.name(cell), text).owned_by(owner).mark(touched.contains(&cell));
        }
        for player in Player::all(2) {
            let ([d4, d6, d8], row) = (LETTERS[player.index()], 3 * player.index());
            scene.label(LEGEND_COLUMN, row, format!("P{player}: {d4} d4, {d6} d6, {d8} d8")).owned_by(player);
            scene
                .label(
                    LEGEND_COLUMN + 4,
                    row + 1,
                    format!("{} of {LOSING_DICE} lost", self.lost_dice(state, player)),
                )
                .owned_by(player);
        }
        for (row, line) in (9..).zip([" nw  ne", "w  **  e", " sw  se"]) {
            scene.label(LEGEND_COLUMN + 4, row, line);
        }
        scene
    }
}
