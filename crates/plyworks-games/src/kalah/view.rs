//! The Kalah board: player 1 along the bottom with the store on the right, so that sowing runs anticlockwise.

use plyworks_core::{Player, Scene, View};

use super::board::Board;
use super::rules::{Kalah, Pit, State};

const STORE_WIDTH: usize = 7;

impl<B: Board> View for Kalah<B> {
    fn scene(&self, state: &State<B>, last: Option<(&State<B>, Pit)>) -> Scene {
        let mut scene = Scene::default();
        // Twelve pits fit 80 columns only at the narrower width.
        let width = if self.pits <= 10 { 6 } else { 5 };
        let rule = |left: &str, joint: &str, right: &str| {
            format!("{left}{}{right}", vec!["─".repeat(width - 1); self.pits].join(joint))
        };
        let (edge, gap) = ("─".repeat(STORE_WIDTH - 1), " ".repeat(STORE_WIDTH - 1));
        let walls = format!("│{gap}│{}{gap}│", format!("{:>width$}", "│").repeat(self.pits));
        scene.label(0, 1, format!("╭{edge}{}{edge}╮", rule("┬", "┬", "┬")));
        scene.label(0, 2, &walls);
        scene.label(0, 3, format!("│{gap}{}{gap}│", rule("├", "┼", "┤")));
        scene.label(0, 4, &walls);
        scene.label(0, 5, format!("╰{edge}{}{edge}╯", rule("┴", "┴", "┴")));

        let right_store = STORE_WIDTH + self.pits * width;
        for (player, row, number_row, store_column) in
            [(Player::FIRST, 4, 6, right_store), (Player::SECOND, 2, 0, 0)]
        {
            // Counts end in the same column, whatever their length.
            let column = |end: usize, text: &str| end + 1 - text.len();
            for pit in 0..self.pits {
                let place = if player == Player::FIRST { pit } else { self.pits - 1 - pit };
                let end = STORE_WIDTH + place * width + 3;
                let (count, number) = (state.board.pit(player, pit).to_string(), (pit + 1).to_string());
                let sown =
                    last.is_some_and(|(before, last)| before.mover() == player && usize::from(last) == pit);
                scene
                    .cell(column(end, &count), row, format!("{player}:{number}"), count)
                    .owned_by(player)
                    .mark(sown);
                scene.label(column(end, &number), number_row, number);
            }
            let count = state.board.store(player).to_string();
            scene
                .cell(column(store_column + 4, &count), 3, format!("{player}:store"), count)
                .owned_by(player);
        }
        scene.label(1, 0, "◂ P2").owned_by(Player::SECOND);
        scene.label(right_store + 3, 6, "P1 ▸").owned_by(Player::FIRST);
        scene
    }
}
