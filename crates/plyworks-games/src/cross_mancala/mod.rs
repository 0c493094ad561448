//! Cross Mancala: twenty holes round a cross, sown in either direction, with raids on the opponent's Mancalas.

mod board;
mod eval;
mod notation;
mod rules;
mod tactics;
#[cfg(test)]
mod twin;
mod view;

use plyworks_core::{Error, OptionDef, Options};
use plyworks_search::{Entry, Kit, LiveGame};

const RULES: &str = "Choose one of your holes, and you will be asked the rest. A whole move is written \
    as 3:cw, 5:ccw:r or 2:cw:x16. The stones are sown round the cross, clockwise (cw) or counter-clockwise \
    (ccw). At each opposing Mancala you skip it (s), or raid it (r): drop a stone and take two. A last stone in your \
    Mancala earns another move. A last stone in an empty hole of yours captures one neighbouring hole (x). The game \
    ends when either player's holes are empty, or after 100 moves with no stone put in a Mancala. You score your \
    Mancalas and your holes.";

pub(crate) const ENTRY: Entry =
    Entry::new("cross-mancala", "Sow either way round a cross, and raid the opponent's stores", open)
        .with_options(&[OptionDef::count("stones", 1, 6, "Stones in each hole at the start").or("4")])
        .with_rules(RULES)
        .with_bench_depth(12);

fn open(options: &Options) -> Result<LiveGame, Error> {
    let game = rules::CrossMancala::new(options.require("stones")?);
    Ok(Kit::new(game, eval::features(), eval::HEURISTICS)?
        .tactics(|_| tactics::Advice)
        .depth(4)
        .fitted_by(|| shipped!("cross_mancala/engine.weights"))
        .start(options))
}
