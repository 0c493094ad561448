//! Draws a [`Scene`] in the terminal's colours.

use anstyle::{Effects, Style};
use plyworks::Scene;
use plyworks_workbench::{Ink, grid};

use crate::output::{BOLD, FAINT, colour};

fn style(ink: Ink) -> Style {
    match ink {
        Ink::Blank => Style::new(),
        Ink::Board => FAINT,
        Ink::Cell(owner) => colour(owner),
        Ink::Label(owner) => colour(owner).effects(Effects::new()),
        Ink::Mark => BOLD,
    }
}

/// The lines of the picture, with no line feed after the last.
pub fn draw(scene: &Scene) -> String {
    let line = |line: &Vec<(char, Ink)>| -> String {
        let runs = line.chunk_by(|a, b| a.1 == b.1);
        runs.map(|run| {
            format!("{0}{1}{0:#}", style(run[0].1), run.iter().map(|cell| cell.0).collect::<String>())
        })
        .collect()
    };
    grid(scene).iter().map(line).collect::<Vec<_>>().join("\n")
}
