//! The board, with row 1 at the top. Black is `X` and white is `O`.

use plyworks_core::{
    Caption, Game, Gesture, Ground, Guide, Notation, Picture, Piece, Player, Scene, Turn, View,
};

use super::notation::{COLOURS, DISCS};
use super::rules::{Othello, PASS, Square, State};
use crate::text::counted;

/// The wood outside the lines of the picture.
const MARGIN: f32 = 0.6;

fn letter(column: usize) -> char {
    (b'a' + column as u8).into()
}

fn discs(state: &State, player: Player) -> String {
    counted(state.discs[state.side(player)].count_ones(), "disc")
}

impl View for Othello {
    fn scene(&self, state: &State, last: Option<(&State, Square)>) -> Scene {
        let mut scene = Scene::default();
        for line in 0..self.size {
            scene.label(3 + 3 * line, 0, letter(line));
            scene.label(0, 1 + line, line + 1);
        }
        for (column, row, square) in self.squares() {
            let owner = state.owner(square);
            let text = owner.map_or('·', |owner| DISCS[owner.index()]);
            let cell = scene.cell(3 + 3 * column, 1 + row, self.move_text(square), text);
            cell.owned_by(owner).mark(last.is_some_and(|(_, last)| last == square));
        }
        for player in Player::all(2) {
            let (disc, colour) = (DISCS[player.index()], COLOURS[player.index()]);
            let text = format!("{disc} Player {player}, {colour}: {}", discs(state, player));
            scene.label(3 * self.size + 6, 1 + player.index(), text).owned_by(player);
        }
        scene
    }

    fn picture(&self, state: &State, last: Option<(&State, Square)>) -> Picture {
        let far = MARGIN + self.size as f32;
        let mut picture = Picture::new(far + MARGIN, far + MARGIN);
        picture.full_slab();
        for line in 0..=self.size {
            let at = MARGIN + line as f32;
            picture.line([(at, MARGIN), (at, far)]);
            picture.line([(MARGIN, at), (far, at)]);
            if line < self.size {
                picture.label((at + 0.5, 0.55 * MARGIN), letter(line), None);
                picture.label((0.55 * MARGIN, at + 0.5), line + 1, None);
            }
        }
        for (column, row, square) in self.squares() {
            picture
                .spot(
                    self.move_text(square),
                    (MARGIN + 0.5 + column as f32, MARGIN + 0.5 + row as f32),
                    Ground::Point,
                )
                .holding(state.owner(square).map(Piece::Stone))
                .mark(last.is_some_and(|(_, last)| last == square));
        }
        picture
    }

    fn gesture(&self, _: &State, square: Square) -> Gesture {
        Gesture::on((square != PASS).then(|| self.move_text(square)))
    }

    fn guide(&self) -> Option<Guide> {
        let rules = "Black begins. Click a square at which your disc encloses a straight run of the opponent's with \
                     another of yours. All such runs are turned over. With no such square you must pass. When neither \
                     player can move, more discs win, and the winner also gets the empty squares.";
        Some(Guide::new("Othello", rules))
    }

    fn caption(&self, state: &State) -> Caption {
        let (mut caption, over) = (Caption::default(), self.turn(state) == Turn::Over);
        caption.standings = Player::all(2).map(|player| discs(state, player)).collect();
        let end = if self.empty(state.discs) == 0 { "The board is full" } else { "Neither player can move" };
        caption.stage = over.then(|| end.into());
        caption.prompt = (!over && state.legal == 0).then(|| "No square would turn a disc over.".into());
        caption
    }

    fn palette(&self) -> Vec<Piece> {
        Player::all(2).map(Piece::Stone).collect()
    }

    fn arrange(&self, _: &State, pieces: &[(String, Piece)], mover: Player) -> Option<String> {
        let owner = |square| match pieces.iter().find(|(spot, _)| *spot == self.move_text(square))? {
            (_, Piece::Stone(owner)) => Some(*owner),
            _ => None,
        };
        Some(self.spell(owner, mover))
    }
}
