//! The hexagon. A die is a letter for its owner and its sides, then its face; empty field cells show their numbers.

use plyworks_core::{
    Caption, Game, Gesture, Ground, Guide, Motion, Picture, Piece, Player, Scene, Turn, View,
};

use super::notation::face_text;
use super::rules::{ARMY, Die, Knockabout, LOSING_DICE, Move, QUIET_LIMIT, State};
use crate::text::{counter_text, join};

/// By player, the letters of a d4, a d6 and a d8.
const LETTERS: [[char; 3]; 2] = [['A', 'B', 'C'], ['x', 'y', 'z']];
const LEGEND_COLUMN: usize = 58;

impl View for Knockabout {
    fn scene(&self, state: &State, last: Option<(&State, Move)>) -> Scene {
        let grid = &self.board.grid;
        let touched = self.touched(last);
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

    fn picture(&self, state: &State, last: Option<(&State, Move)>) -> Picture {
        let (grid, touched) = (&self.board.grid, self.touched(last));
        let (mut picture, places) = grid.canvas(1.25);
        picture.slab(grid.outline(&places, &["a1", "a7", "g13", "m7", "m1", "g1"], 1.15));
        grid.label_rows(&mut picture, &places, 0.82);
        for cell in grid.cells() {
            let ground = if self.board.in_gutter(cell) { Ground::Gutter } else { Ground::Tile };
            let die = state
                .die(cell)
                .map(|die| Piece::Die(die.owner(), die.sides(), Some(die.face()).filter(|&face| face > 0)));
            picture.spot(grid.name(cell), places[cell], ground).holding(die).mark(touched.contains(&cell));
        }
        picture
    }

    fn gesture(&self, state: &State, mv: Move) -> Gesture {
        let (name, mut gesture) = (|cell: usize| self.board.grid.name(cell).to_owned(), Gesture::default());
        let Move::Slide { cell, direction } = mv else {
            let rolling =
                Player::all(2).flat_map(|player| state.dice(player)).find(|(_, die)| die.face() == 0);
            gesture.motions.extend(rolling.map(|(cell, _)| Motion::Roll(name(cell))));
            return gesture;
        };
        let ahead = self.board.track(cell.into(), direction.into()).iter();
        let track: Vec<usize> = [&cell].into_iter().chain(ahead).map(|&cell| cell.into()).collect();
        gesture = Gesture::on([name(track[0]), name(track[1])]);
        let along = |cell| track.iter().position(|&other| other == cell).unwrap_or(0);
        self.follow(state, cell, direction, |from, to| {
            gesture.motions.push(Motion::Travel(
                track[along(from)..=along(to)].iter().map(|&cell| name(cell)).collect(),
            ));
        });
        gesture
    }

    /// For each cell in reading order, 0 or three digits: the die's seat, its sides and its face.
    fn numbers(&self, state: &State, out: &mut Vec<i32>) {
        let digits = |die: Die| 100 * die.owner().seat() as i32 + i32::from(10 * die.sides() + die.face());
        out.extend(self.board.grid.cells().map(|cell| state.die(cell).map_or(0, digits)));
    }

    fn guide(&self) -> Option<Guide> {
        let rules = format!(
            "Click one of your dice, and then the neighbouring cell in the direction that it is to go. It slides as \
             many steps as it shows. If it meets another die it stops, and that one travels on with the steps that \
             are left. The last die hit is rolled again. A triangle has four sides, a square six and a diamond eight. \
             The dark ring is the gutter, and a die in it can only move along it. Whoever has {LOSING_DICE} dice in \
             the gutter loses; {QUIET_LIMIT} moves with no die going in are a draw."
        );
        Some(Guide::new("Knockabout", rules))
    }

    fn caption(&self, state: &State) -> Caption {
        let (mut caption, lost) = (Caption::default(), |player| self.lost_dice(state, player));
        caption.standings =
            Player::all(2).map(|player| format!("{} of {LOSING_DICE} dice lost", lost(player))).collect();
        if let Some(loser) = Player::all(2).find(|&player| lost(player) >= LOSING_DICE) {
            let fallen = state.dice(loser).map(|(cell, _)| cell).filter(|&cell| self.board.in_gutter(cell));
            caption.decisive = fallen.map(|cell| self.board.grid.name(cell).into()).collect();
            caption.stage = Some(format!("Player {loser} has {LOSING_DICE} dice in the gutter"));
        } else if self.turn(state) == Turn::Over {
            caption.stage = Some(format!("No die has entered the gutter for {QUIET_LIMIT} moves"));
        }
        caption
    }

    fn palette(&self) -> Vec<Piece> {
        let faces = |player, sides| (1..=sides).map(move |face| Piece::Die(player, sides, Some(face)));
        Player::all(2).flat_map(|player| ARMY.iter().flat_map(move |kind| faces(player, kind.0))).collect()
    }

    fn arrange(&self, like: &State, pieces: &[(String, Piece)], mover: Player) -> Option<String> {
        let army = |player| {
            let dice = pieces.iter().filter_map(|(cell, piece)| match *piece {
                Piece::Die(owner, sides, Some(face)) if owner == player => {
                    Some(format!("{cell}=d{sides}/{face}"))
                }
                _ => None,
            });
            format!("{player}:{}", join(dice, ","))
        };
        let quiet = counter_text((like.quiet % QUIET_LIMIT).into());
        Some(format!("{} {mover}{quiet}", join(Player::all(2).map(army), " ")))
    }
}

impl Knockabout {
    /// The first and the last cell of each die that took part in the last move.
    fn touched(&self, last: Option<(&State, Move)>) -> Vec<usize> {
        let mut touched = Vec::new();
        if let Some((before, Move::Slide { cell, direction })) = last {
            self.follow(before, cell, direction, |from, to| touched.extend([from, to]));
        }
        touched
    }
}
