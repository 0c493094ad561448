//! Gomoku on boards of 5 to 22, under the freestyle, standard and renju rules.

mod board;
mod eval;
mod fours;
mod layout;
mod notation;
mod patterns;
mod renju;
mod rules;
mod shapes;
mod solver;
mod tactics;
mod threats;
#[cfg(test)]
mod twin;
mod view;

use plyworks_core::{Error, OptionDef, Options};
use plyworks_search::{Entry, Filter, Kit, LiveGame};

use rules::{Gomoku, Rule};

const OPTIONS: &[OptionDef] = &[
    OptionDef::count("size", 5, board::MAX_SIZE as u64, "Points along each side").or("15"),
    OptionDef::choice("rule", &Rule::NAMES, "Five or more wins; exactly five; or black has forbidden points")
        .or("freestyle"),
];

const RULES: &str = "A point is written as its column and row, such as h8. Black, player 1, moves first. Five in a row \
    wins, across, down or diagonally. Under the standard rule it must be exactly five. Under renju that holds for \
    black only, who also may not make six in a row, two fours or two open threes with one stone. A full board is a draw.";

pub(crate) const ENTRY: Entry = Entry::new("gomoku", "Be the first with five stones in a row", open)
    .with_options(OPTIONS)
    .with_rules(RULES)
    .with_bench_depth(10);

fn open(options: &Options) -> Result<LiveGame, Error> {
    let game = Gomoku::new(options.require("size")?, options.require("rule")?);
    let adjacent = Filter::new(
        "adjacent",
        "Only the points next to a stone, or the centre of an empty board",
        eval::is_adjacent,
    );
    let kit = Kit::new(game, eval::features(), eval::HEURISTICS)?.tactics(patterns::Patterns::new);
    Ok(kit.depth(2).filter(adjacent).fitted(include_bytes!("engine.weights")).start(options))
}
