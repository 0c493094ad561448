//! The grid, with row 1 at the bottom. Black is `X` and white is `O`, which read the same on any background.

use plyworks_core::{Game, Gesture, Ground, Notation, Picture, Piece, Player, Scene, Turn, View};

use super::board::Point;
use super::notation::{COLOURS, column_letter};
use super::rules::{Gomoku, State};

const STONES: [&str; 2] = ["X", "O"];
const FORBIDDEN: &str = "#";
/// The wood outside the lines of the picture.
const MARGIN: f32 = 1.1;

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
            let forbidden = self.is_forbidden(state, point);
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

    fn picture(&self, state: &State, last: Option<(&State, Point)>) -> Picture {
        let (near, far) = (MARGIN, MARGIN + (self.size - 1) as f32);
        let mut picture = Picture::new(far + MARGIN, far + MARGIN);
        picture.full_slab();
        for line in 0..self.size {
            let (across, down) = (near + line as f32, far - line as f32);
            picture.line([(across, near), (across, far)]);
            picture.line([(near, down), (far, down)]);
            picture.label((across, far + 0.68), column_letter(line), None);
            picture.label((near - 0.7, down), line + 1, None);
        }
        for point in self.board.iter() {
            let piece = state
                .owner(point)
                .map(Piece::Stone)
                .or(self.is_forbidden(state, point).then_some(Piece::Ban));
            let place = (near + point.column() as f32, far - point.row() as f32);
            picture
                .spot(self.move_text(point), place, Ground::Point)
                .holding(piece)
                .mark(last.is_some_and(|(_, last)| last == point));
        }
        picture
    }

    fn gesture(&self, _: &State, point: Point) -> Gesture {
        Gesture::on([self.move_text(point)])
    }

    /// The seat of each point's stone, or 0: a1, a2 and on up each column.
    fn numbers(&self, state: &State, out: &mut Vec<i32>) {
        out.extend(self.board.iter().map(|point| state.owner(point).map_or(0, |owner| owner.seat() as i32)));
    }
}

impl Gomoku {
    fn is_forbidden(&self, state: &State, point: Point) -> bool {
        state.owner(point).is_none()
            && self.turn(state) != Turn::Over
            && self.foul(state, state.mover(), point).is_some()
    }
}
