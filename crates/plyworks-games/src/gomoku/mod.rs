//! Gomoku on boards of 5 to 22, under the freestyle, standard, renju and caro rules, with or without swap2.

mod board;
mod caro;
mod eval;
mod fours;
mod guide;
mod layout;
mod network;
mod notation;
mod opener;
mod patterns;
mod playout;
mod renju;
mod rules;
mod shapes;
mod solver;
mod swap2;
mod tactics;
mod threats;
#[cfg(any(test, feature = "training"))]
#[cfg_attr(not(feature = "training"), allow(dead_code))]
mod training;
#[cfg(test)]
mod twin;
#[cfg(test)]
mod variants;
mod view;
mod winning;

use plyworks_core::{Error, OptionDef, Options};
use plyworks_search::{Entry, Filter, Kit, LiveGame};

use rules::{Gomoku, Rule};
#[cfg(feature = "training")]
pub use training::Run;

const OPTIONS: &[OptionDef] = &[
    OptionDef::count("size", 5, board::MAX_SIZE as u64, "Points along each side").or("15"),
    OptionDef::choice("rule", &Rule::NAMES, "Five or more wins; exactly five; black has forbidden points; or no five between two opposing stones, without or with six")
        .or("freestyle"),
    OptionDef::count("rows", 5, board::MAX_SIZE as u64, "Rows, if they are not as many as the columns"),
    OptionDef::choice("opening", &["free", "swap2"], "Black simply begins; or one player places three stones and the other chooses").or_tacitly("free"),
    OptionDef::switch("pass", "A player may place no stone").or_tacitly("false"),
];

const RULES: &str = "A point is written as its column and row, such as h8. Black, player 1, moves first. Five in a row \
    wins, across, down or diagonally. Under the standard rule it must be exactly five. Under renju that holds for \
    black only, who also may not make six in a row, two fours or two open threes with one stone. Under caro it must be \
    exactly five and not have opposing stones at both ends; caro6 lets six or more win too. A full board is a draw. \
    Under swap2, player 1 places a black, a white and a black stone. Player 2 says black or white to take that colour, \
    or says two, places a white and a black stone, and lets player 1 choose. White then moves.";

pub(crate) const ENTRY: Entry = Entry::new("gomoku", "Be the first with five stones in a row", open)
    .with_options(OPTIONS)
    .with_rules(RULES)
    .with_bench_depth(10);

fn open(options: &Options) -> Result<LiveGame, Error> {
    let size = options.require("size")?;
    let mut game = Gomoku::rectangular(size, options.get("rows").unwrap_or(size), options.require("rule")?);
    (game.swap2, game.passes) = (options.has("opening", "swap2"), options.require("pass")?);
    let adjacent = Filter::new(
        "adjacent",
        "Only the points next to a stone, or the centre of an empty board",
        eval::is_adjacent,
    );
    let kit = Kit::new(game, eval::features(), eval::HEURISTICS)?.tactics(patterns::Patterns::new);
    let kit = kit.around_engine(opener::around);
    Ok(kit.depth(2).filter(adjacent).start(options))
}
