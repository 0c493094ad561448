//! Heuristics as weighted sums of named features.

use crate::{Error, Evaluator, Game, Player, Score, Tactics, unknown};

type Measure<G> = fn(&G, &<G as Game>::State, Player) -> i32;

/// One thing that can be counted in a position, from one player's side.
pub struct Feature<G: Game> {
    name: &'static str,
    help: &'static str,
    measure: Measure<G>,
    limit: i32,
}

impl<G: Game> Feature<G> {
    /// A feature that `measure` counts. Most are the player's own count minus the opponent's.
    pub const fn new(name: &'static str, help: &'static str, measure: Measure<G>) -> Self {
        Self { name, help, measure, limit: i32::MAX }
    }

    /// Promises that the count stays within `±limit`, which lets searches prune at chance nodes.
    pub const fn within(mut self, limit: i32) -> Self {
        self.limit = limit;
        self
    }

    /// The name that heuristics give it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its count in `state`, from the side of `player`.
    pub fn count(&self, game: &G, state: &G::State, player: Player) -> i32 {
        (self.measure)(game, state, player)
    }

    /// What it counts.
    pub fn help(&self) -> &'static str {
        self.help
    }
}

/// A named choice of weights for a game's features.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Heuristic {
    /// The value of `eval=`.
    pub name: &'static str,
    /// One line about it.
    pub help: &'static str,
    /// Feature names and their weights, which are rounded to three decimal places and must lie within ±100,000.
    pub weights: &'static [(&'static str, f64)],
}

impl Heuristic {
    /// A heuristic with these weights.
    pub const fn new(
        name: &'static str,
        help: &'static str,
        weights: &'static [(&'static str, f64)],
    ) -> Self {
        Self { name, help, weights }
    }
}

/// Within these limits, no sum of terms can overflow.
const LARGEST_WEIGHT: f64 = 100_000.0;
const MOST_TERMS: usize = 40;

fn thousandths(feature: &str, weight: f64) -> Result<i32, Error> {
    if !(-LARGEST_WEIGHT..=LARGEST_WEIGHT).contains(&weight) {
        return Err(Error::input(format!(
            "the weight of {feature} is {weight}, beyond the limit of {LARGEST_WEIGHT} either way; scale them all down"
        )));
    }
    Ok((weight * f64::from(Score::UNIT)).round() as i32)
}

/// The evaluator that adds up weighted features.
pub struct Weighted<G: Game> {
    terms: Vec<(Measure<G>, i32)>,
    bound: Score,
}

impl<G: Game> Weighted<G> {
    /// Looks up each weight's feature by name. A weight beyond ±100,000 is an error.
    pub fn new(features: &[Feature<G>], weights: &[(&str, f64)]) -> Result<Self, Error> {
        if weights.len() > MOST_TERMS {
            return Err(Error::input(format!("a heuristic can have at most {MOST_TERMS} weights")));
        }
        let mut terms = Vec::new();
        let mut largest: i64 = 0;
        for &(name, weight) in weights {
            let feature = features
                .iter()
                .find(|feature| feature.name == name)
                .ok_or_else(|| unknown("feature", name, features.iter().map(Feature::name)))?;
            let weight = thousandths(name, weight)?;
            largest += i64::from(weight).abs() * i64::from(feature.limit);
            terms.push((feature.measure, weight));
        }
        Ok(Self { terms, bound: Score::estimate(largest) + 1 })
    }
}

impl<G: Game> Clone for Weighted<G> {
    fn clone(&self) -> Self {
        Self { terms: self.terms.clone(), bound: self.bound }
    }
}

impl<G: Game> Evaluator<G> for Weighted<G> {
    #[inline(always)]
    fn score(&mut self, game: &G, state: &G::State, player: Player) -> Score {
        let term = |&(measure, weight): &(Measure<G>, i32)| {
            i64::from(measure(game, state, player)) * i64::from(weight)
        };
        Score::estimate(match &self.terms[..] {
            [only] => term(only),
            terms => terms.iter().map(term).sum(),
        })
    }

    fn bound(&self, _game: &G) -> Score {
        self.bound
    }
}

impl<G: Game> Tactics<G> for Weighted<G> {}
