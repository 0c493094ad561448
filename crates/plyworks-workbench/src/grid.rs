//! Lays a [`Scene`] out in characters. Colour only adds to the picture: the last move is also in brackets.

use plyworks::{Player, Scene};

/// What a character is a part of, for a front end that has colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// The space between things.
    Blank,
    /// The board itself.
    Board,
    /// A cell that a player owns.
    Cell(Player),
    /// A label on a player's side.
    Label(Player),
    /// The brackets around the last move.
    Mark,
}

/// The rows of the picture.
pub fn grid(scene: &Scene) -> Vec<Vec<(char, Ink)>> {
    let mut grid: Vec<Vec<(char, Ink)>> = Vec::new();
    let mut put = |row: usize, column: usize, text: &str, ink: Ink| {
        grid.resize(grid.len().max(row + 1), Vec::new());
        let line = &mut grid[row];
        for (column, character) in (column..).zip(text.chars()) {
            line.resize(line.len().max(column + 1), (' ', Ink::Blank));
            line[column] = (character, ink);
        }
    };
    for item in scene.items() {
        let ink = item.owner.map_or(Ink::Board, if item.cell.is_some() { Ink::Cell } else { Ink::Label });
        put(item.row, item.column, &item.text, ink);
    }
    for item in scene.items().iter().filter(|item| item.marked) {
        put(item.row, item.column.saturating_sub(1), "(", Ink::Mark);
        put(item.row, item.column + item.text.chars().count(), ")", Ink::Mark);
    }
    grid
}

/// The picture without colour, and with no line feed after its last line.
pub fn board_text(scene: &Scene) -> String {
    let lines: Vec<String> =
        grid(scene).iter().map(|line| line.iter().map(|cell| cell.0).collect()).collect();
    lines.join("\n")
}
