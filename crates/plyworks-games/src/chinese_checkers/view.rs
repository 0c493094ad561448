//! The star. Empty holes show their numbers, and each player's marbles have a shape of their own.

use plyworks_core::{
    Caption, Game, Gesture, Ground, Guide, Motion, Picture, Piece, Player, Scene, Turn, View,
};

use super::rules::{ChineseCheckers, Goal, Move, PASS, State};
use crate::bits::cells;
use crate::text::{counted, counter_text, holders, join};

const SHAPES: [&str; 6] = ["●", "■", "▲", "◆", "★", "▼"];
const LEGEND_COLUMN: usize = 58;
/// The corners of the star's points, the tip first, clockwise from the north.
const POINTS: [[&str; 3]; 6] = [
    ["a1", "d1", "d4"],
    ["e13", "e10", "h10"],
    ["m13", "j10", "m10"],
    ["q1", "n1", "n4"],
    ["m1", "j1", "m4"],
    ["e1", "e4", "h1"],
];

impl View for ChineseCheckers {
    fn scene(&self, state: &State, last: Option<(&State, Move)>) -> Scene {
        let (grid, players) = (&self.star.grid, Player::all(self.players()));
        let path = self.last_path(last);
        let (mut scene, spots) = grid.layout();
        for (hole, (column, row)) in spots.into_iter().enumerate() {
            let owner = self.owner(state, hole);
            let text = owner.map_or(grid.number(hole), |owner| SHAPES[owner.index()]);
            scene.cell(column, row, grid.name(hole), text).owned_by(owner).mark(path.contains(&hole));
        }
        for player in players {
            let text =
                format!("{} P{player}: {} to go", SHAPES[player.index()], self.distance(state, player));
            scene.label(LEGEND_COLUMN, player.index(), text).owned_by(player);
        }
        scene.label(
            LEGEND_COLUMN,
            self.players() + 1,
            format!("Moves: {}/{}", state.played, self.most_moves),
        );
        scene
    }

    fn picture(&self, state: &State, last: Option<(&State, Move)>) -> Picture {
        let (grid, path) = (&self.star.grid, self.last_path(last));
        let (mut picture, places) = grid.canvas(1.45);
        picture.slab(grid.outline(&places, &POINTS.map(|corners| corners[0]), 1.15));
        let starts_on = |point: &[&str; 3]| {
            let tip = grid.find(point[0]).ok()?;
            Player::all(self.players()).find(|&player| self.course(player).home >> tip & 1 == 1)
        };
        // The points on which nobody starts take the colours that are left.
        let mut spare = (self.players()..POINTS.len()).map(Player::new);
        for point in &POINTS {
            picture.field(
                grid.outline(&places, point, 1.0),
                starts_on(point).or_else(|| spare.next()).unwrap_or_default(),
            );
        }
        grid.label_rows(&mut picture, &places, 0.8);
        picture.line(path.iter().map(|&hole| places[hole]));
        for hole in grid.cells() {
            let spot = picture.spot(grid.name(hole), places[hole], Ground::Hole);
            spot.holding(self.owner(state, hole).map(Piece::Marble))
                .mark([path.first(), path.last()].contains(&Some(&hole)));
        }
        picture
    }

    fn gesture(&self, state: &State, mv: Move) -> Gesture {
        let path: Vec<String> = self
            .last_path(Some((state, mv)))
            .into_iter()
            .map(|hole| self.star.grid.name(hole).into())
            .collect();
        let mut gesture = Gesture::on(path.first().into_iter().chain(path.last()));
        gesture.motions.extend((mv != PASS).then_some(Motion::Travel(path)));
        gesture
    }

    /// The seat of each hole's marble, or 0, in reading order.
    fn numbers(&self, state: &State, out: &mut Vec<i32>) {
        out.extend(
            self.star.grid.cells().map(|hole| self.owner(state, hole).map_or(0, |owner| owner.seat() as i32)),
        );
    }

    fn guide(&self) -> Option<Guide> {
        let marbles = match self.goal {
            Goal::Own => "with their own ten marbles",
            Goal::Filled => "with any marbles, at least one of them their own,",
        };
        let rules = format!(
            "Click one of your marbles, and then one of the green holes. A marble steps to a neighbouring empty hole, \
             or makes a chain of hops, each over one marble of any colour into the empty hole behind it. The first to \
             fill the opposite point of the star {marbles} wins. After {}, the player with the fewest steps to go does.",
            counted(self.rounds(), "round")
        );
        Some(Guide::new("Chinese Checkers", rules))
    }

    fn caption(&self, state: &State) -> Caption {
        let (mut caption, mut players) = (Caption::default(), Player::all(self.players()));
        let standing = |player| format!("{} to go", counted(self.distance(state, player), "step"));
        caption.standings = players.clone().map(standing).collect();
        caption.stage = Some(match players.find(|&player| self.has_won(state, player)) {
            Some(winner) => {
                caption.decisive =
                    cells(self.course(winner).goal).map(|hole| self.star.grid.name(hole).into()).collect();
                format!("Player {winner} has filled the goal")
            }
            None if self.turn(state) == Turn::Over => {
                "The rounds have run out, so the fewest steps to go win".into()
            }
            None => format!("Round {} of {}", state.played / self.players() as u32 + 1, self.rounds()),
        });
        caption
    }

    fn palette(&self) -> Vec<Piece> {
        Player::all(self.players()).map(Piece::Marble).collect()
    }

    fn arrange(&self, like: &State, pieces: &[(String, Piece)], mover: Player) -> Option<String> {
        let armies = Player::all(self.players()).map(|player| holders(pieces, &Piece::Marble(player)));
        Some(format!("{} {mover}{}", join(armies, "/"), counter_text(like.played % self.most_moves)))
    }
}

impl ChineseCheckers {
    fn rounds(&self) -> u32 {
        self.most_moves / self.players() as u32
    }

    fn owner(&self, state: &State, hole: usize) -> Option<Player> {
        Player::all(self.players()).find(|&player| state.marbles(player) >> hole & 1 == 1)
    }

    /// The holes that the last move went through.
    fn last_path(&self, last: Option<(&State, Move)>) -> Vec<usize> {
        let last = last.filter(|&(_, mv)| mv != PASS);
        last.map(|(before, mv)| self.star.path(mv.from.into(), mv.to.into(), before.occupied()))
            .unwrap_or_default()
    }
}
