//! Kalah, with 1 to 12 pits a side and three capture rules.

mod board;
mod book;
mod eval;
mod notation;
mod playouts;
mod rules;
mod solver;
mod sowing;
mod tactics;
#[cfg(not(target_family = "wasm"))]
mod twin;
mod variants;
mod view;

use plyworks_core::{Error, OptionDef, Options};
use plyworks_search::{Entry, Kit, LiveGame};

use board::{Board, Narrow, Wide};
use rules::Kalah;
#[cfg(feature = "training")]
pub use solver::{train, train_large};
use sowing::Capture;
use variants::Variants;

const MAX_PITS: usize = 12;
const MAX_STONES: usize = 12;

const OPTIONS: &[OptionDef] = &[
    OptionDef::count("pits", 1, MAX_PITS as u64, "Pits on each side").or("6"),
    OptionDef::count("stones", 1, MAX_STONES as u64, "Stones in each pit at the start").or("4"),
    OptionDef::choice("capture", &Capture::NAMES, "What a last stone in an empty pit of one's own takes")
        .or("standard"),
    OptionDef::switch("swap", "The pie rule: player 2 may answer the first sowing by taking that side")
        .or_tacitly("false"),
    OptionDef::choice(
        "end",
        &["row", "majority"],
        "Only an empty row ends the game, or also a store with most stones",
    )
    .or_tacitly("row"),
];

const RULES: &str = "Choose one of your pits, by its number. Its stones are sown one by one towards and through your \
    store, then along your opponent's pits. A last stone in your store earns another move. A last stone in an empty \
    pit of yours captures the stones opposite. When either row is empty, each player keeps the stones left in their \
    own row, and the larger store wins.";

pub(crate) const ENTRY: Entry =
    Entry::new("kalah", "Sow stones round two rows of pits and fill your store", open)
        .with_aliases(&["mancala"])
        .with_options(OPTIONS)
        .with_rules(RULES)
        .with_bench_depth(20);

fn open(options: &Options) -> Result<LiveGame, Error> {
    let (pits, stones) = (options.require("pits")?, options.require("stones")?);
    let capture = options.require("capture")?;
    let variants = Variants { swap: options.require("swap")?, majority: options.has("end", "majority") };
    if pits <= Narrow::MOST_PITS && variants == Variants::default() {
        start(Kalah::<Narrow>::new(pits, stones, capture), options)
    } else {
        let mut game = Kalah::<Wide>::new(pits, stones, capture);
        game.variants = variants;
        start(game, options)
    }
}

fn start<B: Board>(game: Kalah<B>, options: &Options) -> Result<LiveGame, Error> {
    let (depth, ends_early) = (if game.pits <= 6 { 8 } else { 6 }, game.variants.majority);
    let kit = Kit::new(game, eval::features(), eval::HEURISTICS)?.tactics(tactics::Advice::new);
    let kit = kit.depth(depth).greedy(eval::greedy).fitted(include_bytes!("engine.weights"));
    // The solver leaves the stores out of a position, and the majority ending depends on them.
    Ok(if ends_early { kit } else { kit.solver(solver::new) }.start(options))
}
