//! The grid, with row 1 at the bottom. Black is `X` and white is `O`, which read the same on any background.

use plyworks_core::{
    Caption, Game, Gesture, Ground, Guide, Notation, Picture, Piece, Player, Scene, Turn, View,
};

use super::board::Point;
use super::guide::{caption, guide};
use super::notation::{COLOURS, column_letter};
use super::rules::{Gomoku, State};
use super::swap2::Stage;
use crate::text::join;

const STONES: [&str; 2] = ["X", "O"];
const FORBIDDEN: &str = "#";
/// The wood outside the lines of the picture.
const MARGIN: f32 = 1.1;

impl View for Gomoku {
    fn scene(&self, state: &State, last: Option<(&State, Point)>) -> Scene {
        let mut scene = Scene::default();
        let right = 2 * self.columns + 4;
        // The seat of a colour, and the colour of a seat.
        let holder = |player: Player| if state.is_swapped() { player.other() } else { player };
        for column in 0..self.columns {
            scene.label(4 + 2 * column, 0, column_letter(column));
            scene.label(4 + 2 * column, self.rows + 1, column_letter(column));
        }
        for row in 0..self.rows {
            scene.label(0, self.rows - row, format!("{:>2}", row + 1));
            scene.label(right + 1, self.rows - row, row + 1);
        }
        let mut any_forbidden = false;
        for point in self.board.iter() {
            let owner = state.owner(point);
            let forbidden = self.is_forbidden(state, point);
            let text = owner.map_or(if forbidden { FORBIDDEN } else { "·" }, |owner| STONES[owner.index()]);
            let cell =
                scene.cell(4 + 2 * point.column(), self.rows - point.row(), self.move_text(point), text);
            cell.owned_by(owner.map(holder)).mark(last.is_some_and(|(_, last)| last == point));
            any_forbidden |= forbidden;
        }
        for player in Player::all(2) {
            let (stone, colour) = (STONES[holder(player).index()], COLOURS[holder(player).index()]);
            let settled = state.stage() == Stage::Play;
            let text = if settled {
                format!("{stone} Player {player}, {colour}")
            } else {
                format!("{stone} {colour}")
            };
            scene.label(right + 7, 1 + player.index(), text).owned_by(player);
        }
        if any_forbidden {
            scene.label(right + 7, 3, format!("{FORBIDDEN} forbidden to black"));
        }
        scene
    }

    fn picture(&self, state: &State, last: Option<(&State, Point)>) -> Picture {
        let (near, right, far) =
            (MARGIN, MARGIN + (self.columns - 1) as f32, MARGIN + (self.rows - 1) as f32);
        let mut picture = Picture::new(right + MARGIN, far + MARGIN);
        picture.full_slab();
        for line in 0..self.size {
            let (across, down) = (near + line as f32, far - line as f32);
            if line < self.columns {
                picture.line([(across, near), (across, far)]);
                picture.label((across, far + 0.68), column_letter(line), None);
            }
            if line < self.rows {
                picture.line([(near, down), (right, down)]);
                picture.label((near - 0.7, down), line + 1, None);
            }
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
        Gesture::on(point.is_stone().then(|| self.move_text(point)))
    }

    /// The seat of each point's stone, or 0: a1, a2 and on up each column.
    fn numbers(&self, state: &State, out: &mut Vec<i32>) {
        let seat = |owner: Player| if state.is_swapped() { owner.other() } else { owner }.seat() as i32;
        out.extend(self.board.iter().map(|point| state.owner(point).map_or(0, seat)));
    }

    fn guide(&self) -> Option<Guide> {
        Some(guide(self))
    }

    fn caption(&self, state: &State) -> Caption {
        caption(self, state)
    }

    fn palette(&self) -> Vec<Piece> {
        Player::all(2).map(Piece::Stone).collect()
    }

    /// The colours are then settled, as they were in `like` or else as in the plain game.
    fn arrange(&self, like: &State, pieces: &[(String, Piece)], mover: Player) -> Option<String> {
        let list = |colour| {
            let stones = pieces.iter().filter(|(_, piece)| *piece == Piece::Stone(colour));
            Some(join(stones.map(|(name, _)| name), ","))
                .filter(|list| !list.is_empty())
                .unwrap_or("-".into())
        };
        let swapped = if like.is_swapped() { " swapped" } else { "" };
        Some(format!("{} {mover}{swapped}", join(Player::all(2).map(list), "/")))
    }
}

impl Gomoku {
    fn is_forbidden(&self, state: &State, point: Point) -> bool {
        state.owner(point).is_none()
            && self.turn(state) != Turn::Over
            && self.foul(state, state.mover(), point).is_some()
    }
}
