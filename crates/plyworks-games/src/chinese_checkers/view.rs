//! The star. Empty holes show their numbers, and each player's marbles have a shape of their own.

use plyworks_core::{Game, Player, Scene, View};

use super::rules::{ChineseCheckers, Move, PASS, State};

const SHAPES: [&str; 6] = ["●", "■", "▲", "◆", "★", "▼"];
const LEGEND_COLUMN: usize = 58;

impl View for ChineseCheckers {
    fn scene(&self, state: &State, last: Option<(&State, Move)>) -> Scene {
        let (grid, players) = (&self.star.grid, Player::all(self.players()));
        let last = last.filter(|&(_, mv)| mv != PASS);
        let path = last
            .map(|(before, mv)| self.star.path(mv.from.into(), mv.to.into(), before.occupied()))
            .unwrap_or_default();
        let (mut scene, spots) = grid.layout();
        for (hole, (column, row)) in spots.into_iter().enumerate() {
            let owner = players.clone().find(|&player| state.marbles(player) >> hole & 1 == 1);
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
}
