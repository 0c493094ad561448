//! The grid, with row 1 at the bottom. Black is `X` and white is `O`, which read the same on any background.

use plyworks_core::{Game, Notation, Player, Scene, Turn, View};

use super::board::Point;
use super::notation::{COLOURS, column_letter};
use super::rules::{Gomoku, State};

const STONES: [&str; 2] = ["X", "O"];
const FORBIDDEN: &str = "#";

impl View for Gomoku {
    fn scene(&self, state: &State, last: Option<(&State, Point)>) -> Scene {
        let mut scene = Scene::default();
        let right = 2 * self.size + 4;
        for line in 0..self.size {
            scene.label(4 + 2 * line, 0, column_letter(line));
            scene.label(4 + 2 * line, self.size + 1, column_letter(line));
            scene.label(0, self.size - line, format!("{:>2}", line + 1));
            scene.label(right + 1, self.size - line, line + 1);
        }
        let mut any_forbidden = false;
        for point in self.board.iter() {
            let owner = state.owner(point);
            let forbidden = owner.is_none()
                && self.turn(state) != Turn::Over
                && self.foul(state, state.mover(), point).is_some();
            let text = owner.map_or(if forbidden { FORBIDDEN } else { "·" }, |owner| STONES[owner.index()]);
            let cell =
                scene.cell(4 + 2 * point.column(), self.size - point.row(), self.move_text(point), text);
            cell.owned_by(owner).mark(last.is_some_and(|(_, last)| last == point));
            any_forbidden |= forbidden;
        }
        for player in Player::all(2) {
            let text = format!("{} Player {player}, {}", STONES[player.index()], COLOURS[player.index()]);
            scene.label(right + 7, 1 + player.index(), text).owned_by(player);
        }
        if any_forbidden {
            scene.label(right + 7, 3, format!("{FORBIDDEN} forbidden to black"));
        }
        scene
    }
}
