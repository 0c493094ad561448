//! Oware, in which seeds can go round for ever. Here a position that comes for the third time is a draw.
//! `docs/new-game.md` walks through this crate.

mod rules;
mod tactics;
#[cfg(test)]
mod tests;
mod view;

use plyworks::author::{Feature, Heuristic, Kit, Options};
use plyworks::{Entry, Error, LiveGame, Player};

use rules::{Oware, State};

const RULES: &str = "Choose one of your houses, by its number. Its seeds are sown one by one anticlockwise, but never \
    into that house. If the last makes two or three in a house of your opponent's, you capture them, and those of each \
    such house just before it, unless that would take all their seeds. You must give seeds to an opponent who has none; \
    if you cannot, you keep yours and the game ends. 25 seeds win. A position that comes for the third time is a draw.";

/// The game, for a registry.
pub const ENTRY: Entry = Entry::new("oware", "Sow seeds and capture twos and threes", open).with_rules(RULES);

fn open(options: &Options) -> Result<LiveGame, Error> {
    const HEURISTICS: &[Heuristic] =
        &[Heuristic::new("captured", "The lead in captured seeds", &[("captured", 1.0)])];
    let lead = |_: &Oware, state: &State, player: Player| state.lead(player);
    let features = vec![Feature::new("captured", "Captured seeds, minus the opponent's", lead)];
    Ok(Kit::new(Oware, features, HEURISTICS)?.tactics(|_| tactics::Advice).depth(6).start(options))
}
