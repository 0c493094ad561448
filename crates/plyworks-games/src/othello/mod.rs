//! Othello, on boards of 4, 6 or 8 squares a side.

mod board;
mod eval;
mod layout;
mod notation;
mod rules;
mod tactics;
#[cfg(test)]
mod twin;
mod view;

use plyworks_core::{Error, OptionDef, Options};
use plyworks_search::{Entry, Kit, LiveGame};

use rules::Othello;

const OPTIONS: &[OptionDef] =
    &[OptionDef::choice("size", &["4", "6", "8"], "Squares along each side").or("8")];

const RULES: &str = "A square is written as its column and row, such as d3, from a1 at the top left. Black, player 1, \
    moves first. A disc must enclose a straight run of the opponent's between itself and another of yours, and all such \
    runs are turned over. A player with no such move must pass. When neither can move, more discs win, and the winner \
    also gets the empty squares.";

pub(crate) const ENTRY: Entry =
    Entry::new("othello", "Enclose your opponent's discs and turn them over", open)
        .with_aliases(&["reversi"])
        .with_options(OPTIONS)
        .with_rules(RULES)
        .with_bench_depth(10);

fn open(options: &Options) -> Result<LiveGame, Error> {
    let size = options.require("size")?;
    let kit = Kit::new(Othello::new(size), eval::features(), eval::HEURISTICS)?.tactics(|_| tactics::Advice);
    Ok(if size == 8 { kit.fitted_by(|| shipped!("othello/engine.weights")) } else { kit }.start(options))
}
