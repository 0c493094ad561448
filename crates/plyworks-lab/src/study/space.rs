//! What can be said of a game without searching it: its size and its heuristics.

use plyworks::{Dice, Error, LiveGame, Turn, derive_seed};
use plyworks_arena::Interval;
use plyworks_search::in_parallel;

use super::Bench;
use super::findings::Finding;
use super::table::{Cell, Table};

pub(super) struct Space {
    /// The random games to play.
    pub games: usize,
    /// Whether the board's numbers are stones that are never lost, so that their arrangements can be counted.
    pub stones: bool,
}

/// The count of legal moves at each turn of a random game.
fn random_game(start: &LiveGame, seed: u64) -> Result<Vec<f64>, Error> {
    let (mut game, mut dice, mut choices) = (start.clone(), Dice::new(seed), Vec::new());
    while game.turn() != Turn::Over {
        let mut legal = game.legal();
        choices.push(legal.len() as f64);
        let mv = game.roll(&mut dice).unwrap_or_else(|| legal.swap_remove(dice.below(legal.len())));
        game.play(&mv)?;
    }
    Ok(choices)
}

impl Space {
    pub fn run(&self, start: &LiveGame, seed: u64, bench: &mut Bench<'_>) -> Result<Finding, Error> {
        let seeds: Vec<u64> = (0..self.games as u32).map(|number| derive_seed(seed, number)).collect();
        let measure = |&seed: &u64| {
            let choices = random_game(start, seed)?;
            let length = choices.len() as f64;
            Ok([
                length,
                choices.iter().sum::<f64>() / length.max(1.0),
                choices.iter().map(|count| count.log10()).sum(),
            ])
        };
        let games = in_parallel(&seeds, bench.jobs, measure, |_, game| {
            (bench.step)();
            bench.signal.check().map(|()| game)
        })?;
        let mut table = Table::new(["Figure", "Value"]);
        let mut method = format!(
            "{}. From {} random games. The product of the choices along one estimates the count of all games (Knuth, 1975); \
             the mean of its logarithm is given, which errs low.",
            start.spec(),
            self.games
        );
        if self.stones {
            let numbers = start.numbers();
            let (stones, cells) = (numbers.iter().sum::<i32>(), numbers.len() as i32);
            let ways: f64 = (1..cells).map(|bar| (f64::from(stones + bar) / f64::from(bar)).log10()).sum();
            let bound = ways + (start.players() as f64).log10();
            let value = Interval::mean(&[bound]);
            table.add([Cell::Text("Positions, at most (power of 10)".into()), Cell::Range(value)]);
            method += &format!(
                " The bound on positions is the C({}, {}) ways to put {stones} stones in {cells} cells, times the players to move.",
                stones + cells - 1,
                cells - 1
            );
        }
        for (place, name) in
            ["Plies in a game", "Moves in a position", "Games (power of 10)"].into_iter().enumerate()
        {
            table.add([
                Cell::Text(name.into()),
                Cell::Range(Interval::mean(&games.iter().map(|game| game[place]).collect::<Vec<_>>())),
            ]);
        }
        Ok(Finding { method, ..Finding::of(table) })
    }
}

/// Each feature with its weight in each heuristic.
pub(super) fn heuristics(start: &LiveGame) -> Finding {
    let catalogue = start.catalogue();
    let mut table = Table::new(
        ["Feature", "Counts"].into_iter().chain(catalogue.heuristics.iter().map(|heuristic| heuristic.name)),
    );
    for (feature, help) in catalogue.features {
        let weights = catalogue.heuristics.iter().map(|heuristic| {
            heuristic.weights.iter().find(|(name, _)| *name == feature).map_or(0.0, |&(_, weight)| weight)
        });
        table.add(
            [feature, help].map(|text| Cell::Text(text.into())).into_iter().chain(weights.map(Cell::Number)),
        );
    }
    Finding {
        method: "A heuristic is the sum of the features times their weights.".into(),
        ..Finding::of(table)
    }
}
