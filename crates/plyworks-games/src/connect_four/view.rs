//! The board, upright. A cell is named by its column's letter and its row, from a1 at the bottom left.

use plyworks_core::{Caption, Game, Gesture, Ground, Guide, Picture, Piece, Player, Scene, Turn, View};

use super::notation::DISCS;
use super::rules::{Column, ConnectFour, DIRECTIONS, State, cell, fours, whole};
use crate::bits::ones;
use crate::text::{join, square_name};

/// The wood outside the middles of the outer cells.
const MARGIN: f32 = 0.75;

fn name(cell: u64) -> String {
    square_name(cell.trailing_zeros() as usize / 8, cell.trailing_zeros() as usize % 8)
}

fn landing(state: &State, column: Column) -> u64 {
    state.playable() & whole(column)
}

impl ConnectFour {
    /// Each column and row, by rows from the top.
    fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.rows).rev().flat_map(|row| (0..self.columns).map(move |column| (column, row)))
    }
}

impl View for ConnectFour {
    fn scene(&self, state: &State, last: Option<(&State, Column)>) -> Scene {
        let (mut scene, last) = (Scene::default(), last.map(|(before, column)| landing(before, column)));
        for (column, row) in self.cells() {
            let (cell, owner) = (cell(column, row), state.owner(cell(column, row)));
            let text = owner.map_or('·', |owner| DISCS[owner.index()]);
            scene
                .cell(1 + 3 * column, self.rows - 1 - row, name(cell), text)
                .owned_by(owner)
                .mark(last == Some(cell));
        }
        (0..self.columns).for_each(|column| _ = scene.label(1 + 3 * column, self.rows, column + 1));
        for player in Player::all(2) {
            let text = format!("{} Player {player}", DISCS[player.index()]);
            scene.label(3 * self.columns + 4, player.index(), text).owned_by(player);
        }
        scene
    }

    fn picture(&self, state: &State, last: Option<(&State, Column)>) -> Picture {
        let place =
            |column: usize, row: usize| (MARGIN + column as f32, MARGIN + (self.rows - 1 - row) as f32);
        let (right, bottom) = place(self.columns - 1, 0);
        let mut picture = Picture::new(right + MARGIN, bottom + MARGIN + 0.35);
        picture.full_slab();
        (0..self.columns)
            .for_each(|column| picture.label((place(column, 0).0, bottom + 0.72), column + 1, None));
        for (column, row) in self.cells() {
            let (cell, landing) = (cell(column, row), landing(state, column as Column));
            picture
                .spot(name(cell), place(column, row), Ground::Pit(0.88, 0.88))
                .holding(state.owner(cell).map(Piece::Marble))
                .mark(last.is_some_and(|(before, column)| self::landing(before, column) == cell))
                .standing_for((landing != 0).then(|| name(landing)));
        }
        picture
    }

    fn gesture(&self, state: &State, column: Column) -> Gesture {
        Gesture::on([name(landing(state, column))])
    }

    fn guide(&self) -> Option<Guide> {
        let rules = "Click a column, and your disc falls to its lowest empty cell. Four in a row wins, across, down or \
                     diagonally. A full board without that is a draw.";
        Some(Guide::new("Connect Four", rules))
    }

    fn caption(&self, state: &State) -> Caption {
        let line = |step| (0..4).fold(0, |line, place| line | fours(state.discs[1], step) << (place * step));
        let mut caption = Caption::default();
        caption.decisive = ones(DIRECTIONS.into_iter().map(line).fold(0, |all, line| all | line))
            .map(|place| name(1 << place))
            .collect();
        caption.stage = (self.turn(state) == Turn::Over)
            .then(|| if state.lost { "Four in a row" } else { "The board is full" }.into());
        caption
    }

    fn palette(&self) -> Vec<Piece> {
        Player::all(2).map(Piece::Marble).collect()
    }

    /// The discs decide who is to move.
    fn arrange(&self, _: &State, pieces: &[(String, Piece)], _: Player) -> Option<String> {
        let letter = |column, row| match pieces.iter().find(|(spot, _)| *spot == square_name(column, row)) {
            Some((_, Piece::Marble(owner))) => DISCS[owner.index() % 2],
            _ => '.',
        };
        let row = |row| (0..self.columns).map(|column| letter(column, row)).collect::<String>();
        Some(join((0..self.rows).rev().map(row), "/"))
    }
}
