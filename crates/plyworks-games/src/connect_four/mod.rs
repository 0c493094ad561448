//! Connect Four, on boards of up to 8 columns and 7 rows.

mod eval;
mod notation;
mod rules;
mod tactics;
#[cfg(test)]
mod twin;
mod view;
mod zugzwang;

use plyworks_core::{Error, OptionDef, Options};
use plyworks_search::{Entry, Kit, LiveGame};

use rules::{ConnectFour, MOST_COLUMNS, MOST_ROWS};

const OPTIONS: &[OptionDef] = &[
    OptionDef::count("columns", 4, MOST_COLUMNS as u64, "Columns of the board").or("7"),
    OptionDef::count("rows", 4, MOST_ROWS as u64, "Rows of the board").or("6"),
];

const RULES: &str = "Choose a column by its number, from 1 on the left. Your disc falls to its lowest empty cell. Four in \
    a row wins, across, down or diagonally. A full board without that is a draw.";

pub(crate) const ENTRY: Entry =
    Entry::new("connect-four", "Drop discs into columns to make four in a row", open)
        .with_aliases(&["connect4", "four-in-a-row"])
        .with_options(OPTIONS)
        .with_rules(RULES)
        .with_bench_depth(16);

fn open(options: &Options) -> Result<LiveGame, Error> {
    let game = ConnectFour::new(options.require("columns")?, options.require("rows")?);
    let is_usual = (game.columns, game.rows) == (7, 6);
    let kit = Kit::new(game, eval::features(), eval::HEURISTICS)?.tactics(|_| tactics::Advice).depth(6);
    Ok(if is_usual { kit.fitted_by(|| shipped!("connect_four/engine.weights")) } else { kit }.start(options))
}
