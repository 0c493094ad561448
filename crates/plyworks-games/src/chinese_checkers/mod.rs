//! Chinese Checkers for two to six players, on the 121-hole star.

mod eval;
mod notation;
mod race;
mod rules;
mod star;
mod tactics;
#[cfg(test)]
mod twin;
mod view;

use plyworks_core::{Error, OptionDef, Options};
use plyworks_search::{Entry, Filter, Kit, LiveGame};

use rules::{ChineseCheckers, Goal};

const OPTIONS: &[OptionDef] = &[
    OptionDef::count("players", 2, 6, "The number of players").or("2"),
    OptionDef::choice(
        "goal",
        &["filled", "own"],
        "A goal wins once full with at least one own marble, or with ten",
    )
    .or("filled"),
    OptionDef::count("rounds", 1, 10_000, "The game ends after this many moves by each player").or("150"),
];

const RULES: &str = "A move is written from-to, such as d1-e5. A hole is named by its row's letter and its number in \
    the row. A marble steps to a neighbouring empty hole, or makes a chain of hops, each over \
    one marble of any colour into the empty hole behind it. The first to fill the opposite point of the star wins. If \
    the rounds run out, the player with the least distance to go does.";

pub(crate) const ENTRY: Entry =
    Entry::new("chinese-checkers", "Race ten marbles across the star by steps and chains of hops", open)
        .with_options(OPTIONS)
        .with_rules(RULES)
        .with_bench_depth(11);

fn open(options: &Options) -> Result<LiveGame, Error> {
    let goal = if options.has("goal", "own") { Goal::Own } else { Goal::Filled };
    let game = ChineseCheckers::new(options.require("players")?, goal, options.require("rounds")?);
    let forward = Filter::new("forward", "No move that loses ground, unless all do", eval::keeps_ground);
    let kit = Kit::new(game, eval::features(), eval::HEURISTICS)?.tactics(tactics::Advice::new);
    Ok(kit
        .depth(3)
        .filter(forward)
        .guide(tactics::guide)
        .fitted_by(|| shipped!("chinese_checkers/engine.weights"))
        .start(options))
}
