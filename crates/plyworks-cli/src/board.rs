//! Draws a [`Scene`] in characters. Colour only adds to the picture: the last move is also in brackets.

use anstyle::Style;
use plyworks::{Item, Scene};

use crate::output::{FAINT, colour};

fn style(item: &Item) -> Style {
    match (item.owner, &item.cell) {
        (Some(owner), Some(_)) => colour(owner),
        (Some(owner), None) => colour(owner).effects(anstyle::Effects::new()),

        (None, _) => FAINT,
    }
}

/// The lines of the picture, with no line feed after the last.
pub fn draw(scene: &Scene) -> String {
    let mut grid: Vec<Vec<(char, Style)>> = Vec::new();
    let mut put = |row: usize, column: usize, text: &str, style: Style| {
        grid.resize(grid.len().max(row + 1), Vec::new());
        let line = &mut grid[row];
        for (column, character) in (column..).zip(text.chars()) {
            line.resize(line.len().max(column + 1), (' ', Style::new()));
            line[column] = (character, style);
        }
    };
    scene.items().iter().for_each(|item| put(item.row, item.column, &item.text, style(item)));
    for item in scene.items().iter().filter(|item| item.marked) {
        let bold = Style::new().bold();
        put(item.row, item.column.saturating_sub(1), "(", bold);
        put(item.row, item.column + item.text.chars().count(), ")", bold);
    }
    let line = |line: &Vec<(char, Style)>| -> String {
        let runs = line.chunk_by(|a, b| a.1 == b.1);
        runs.map(|run| format!("{0}{1}{0:#}", run[0].1, run.iter().map(|cell| cell.0).collect::<String>()))
            .collect()
    };
    grid.iter().map(line).collect::<Vec<_>>().join("\n")
}
