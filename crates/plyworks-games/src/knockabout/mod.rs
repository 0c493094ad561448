//! Knockabout (Greg Lam, 2001): dice slide across a hexagon and knock each other into its gutter.

mod average;
mod board;
mod eval;
mod layout;
mod notation;
mod rules;
mod tactics;
mod threats;
#[cfg(test)]
mod twin;
mod view;

use plyworks_core::{Error, Options};
use plyworks_search::{Entry, Kit, LiveGame};

const RULES: &str = "A move is written cell:direction, such as d5:e; the directions are e, ne, nw, w, sw and se. A cell \
    is named by its row's letter and its number in the row. The die slides as many steps as \
    it shows. If it meets another die it stops, and that one travels on with the steps that are left. The last die \
    hit is rolled again. A die in the gutter, the outer ring, can only move along it. Whoever has five dice in the \
    gutter loses; 200 moves with no die going in are a draw.";

pub(crate) const ENTRY: Entry =
    Entry::new("knockabout", "Slide dice into each other and knock five into the gutter", open)
        .with_rules(RULES)
        .with_bench_depth(6);

fn open(options: &Options) -> Result<LiveGame, Error> {
    let kit = Kit::new(rules::Knockabout::new(), eval::features(), eval::HEURISTICS)?
        .tactics(|_| tactics::Advice::NEW);
    Ok(kit
        .depth(3)
        .agent(average::AGENT, average::new)
        .fitted_by(|| shipped!("knockabout/engine.weights"))
        .start(options))
}
