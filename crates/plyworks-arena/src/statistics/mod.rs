//! Intervals, Elo and the sequential probability ratio test. No input makes any of them NaN.

use std::str::FromStr;

use plyworks::Error;
use plyworks_core::quote;
use serde::{Deserialize, Serialize};

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_963_984_540_054;
/// A score of all or nothing is taken to be this near to it, which is 1,200 Elo.
const SWEEP: f64 = 0.001;
const ELO_PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;

/// An estimate with its 95% confidence interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Interval {
    /// The estimate.
    pub value: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// The mean of independent `samples`, with Student's interval. One sample is taken to be exact.
    pub fn mean(samples: &[f64]) -> Self {
        let count = samples.len().max(1) as f64;
        let value = samples.iter().sum::<f64>() / count;
        let squares: f64 = samples.iter().map(|sample| (sample - value).powi(2)).sum();
        let freedom = samples.len().max(2) - 1;
        let reach = student(freedom) * (squares / freedom as f64 / count).sqrt();
        Self { value, low: value - reach, high: value + reach }
    }

    /// The mean of independent scores from 0 to 1. The interval is Agresti and Coull's: the normal one, after about
    /// two more samples of 0 and two of 1 have stood in for the results that a short run has not yet seen.
    pub fn score(samples: &[f64]) -> Self {
        Self::weighted_score(&samples.iter().map(|&score| (1.0, score)).collect::<Vec<_>>())
    }

    /// As [`score`](Self::score), with a weight before each. Unequal weights count as fewer samples (Kish, 1965).
    pub(crate) fn weighted_score(samples: &[(f64, f64)]) -> Self {
        if samples.is_empty() {
            return Self { value: 0.5, low: 0.0, high: 1.0 };
        }
        let sum = |term: &dyn Fn(f64, f64) -> f64| {
            samples.iter().map(|&(weight, score)| term(weight, score)).sum::<f64>()
        };
        let (weights, squared_weights) = (sum(&|weight, _| weight), sum(&|weight, _| weight * weight));
        let (value, count) =
            (sum(&|weight, score| weight * score) / weights, weights * weights / squared_weights);
        let variance = sum(&|weight, score| (weight * (score - value)).powi(2)) / squared_weights;
        let (added, all) = (Z * Z / 2.0, count + Z * Z);
        let middle = (count * value + added) / all;
        let squares =
            count * (variance + (value - middle).powi(2)) + added * (middle.powi(2) + (1.0 - middle).powi(2));
        let reach = Z * (squares / (all - 1.0) / all).sqrt();
        Self { value, low: (middle - reach).min(value).max(0.0), high: (middle + reach).max(value).min(1.0) }
    }

    /// The interval under a rising function.
    pub fn map(self, function: impl Fn(f64) -> f64) -> Self {
        Self { value: function(self.value), low: function(self.low), high: function(self.high) }
    }

    /// A score as a difference in Elo.
    pub fn elo(self) -> Self {
        self.map(|score| {
            let score = score.clamp(SWEEP, 1.0 - SWEEP);
            ELO_PER_LOG_ODDS * (score / (1.0 - score)).ln()
        })
    }
}

/// The 97.5% quantile of Student's distribution: from a table, and then by Cornish and Fisher's series.
fn student(freedom: usize) -> f64 {
    let terms = [Z, (Z.powi(3) + Z) / 4.0, (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / 96.0];
    let series = || terms.iter().rev().fold(0.0, |later, term| term + later / freedom as f64);
    [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306].get(freedom - 1).copied().unwrap_or_else(series)
}

/// For each player against each other, the points and the games. Either may be weighted.
pub(crate) type Table = Vec<Vec<(f64, f64)>>;

/// Bradley-Terry ratings around a mean of 0. Everyone also gets one draw against a player of rating 0, which keeps
/// a clean sweep finite. The games in `forfeits` move only the player whose row they are in.
pub(crate) fn ratings(table: &Table, forfeits: &Table) -> Vec<Interval> {
    let mut strengths = vec![0.0_f64; table.len()];
    settle(|| {
        let mut improve = |player: usize| {
            let (step, _) = newton(strengths[player], table[player].iter().zip(&strengths));
            strengths[player] += step;
            step.abs()
        };
        (0..table.len()).map(&mut improve).fold(0.0, f64::max)
    });
    // Those without a game are still at 0, and must not draw the mean towards it.
    let rated = table.iter().filter(|row| row.iter().any(|&(_, games)| games > 0.0)).count();
    let mean = strengths.iter().sum::<f64>() / rated.max(1) as f64;
    let rating = |player: usize| {
        let met = || [table, forfeits].into_iter().flat_map(|table| table[player].iter().zip(&strengths));
        let mut own = strengths[player];
        settle(|| {
            let (step, _) = newton(own, met());
            own += step;
            step.abs()
        });
        let reach = Z / newton(own, met()).1.sqrt();
        Interval { value: own - mean, low: own - mean - reach, high: own - mean + reach }
            .map(|odds| (odds * ELO_PER_LOG_ODDS * 10.0).round() / 10.0 + 0.0)
    };
    (0..table.len()).map(rating).collect()
}

/// Repeats `pass` until the largest step that it takes is too small to show.
fn settle(pass: impl FnMut() -> f64) {
    const MOST_PASSES: usize = 500;
    std::iter::repeat_with(pass).take(MOST_PASSES).find(|&step| step < 1e-5);
}

/// Newton's step for the strength `own`, and the curvature there, from the results against each other strength.
fn newton<'a>(own: f64, met: impl Iterator<Item = (&'a (f64, f64), &'a f64)>) -> (f64, f64) {
    let met = met.filter(|((_, games), _)| *games > 0.0).chain([(&(0.5, 1.0), &0.0)]);
    let (slope, curvature) = met.fold((0.0, 0.0), |(slope, curvature), (&(points, games), other)| {
        let expected = 1.0 / (1.0 + (other - own).exp());
        (slope + points - games * expected, curvature + games * expected * (1.0 - expected))
    });
    ((slope / curvature).clamp(-1.0, 1.0), curvature)
}

/// What each comparison of two players at a table of `seats` counts for. One player's comparisons in a game rise and
/// fall together: the variance of a rank is (seats + 1) / 3 times that of as many separate games.
pub(crate) fn comparison_weight(seats: usize) -> f64 {
    3.0 / (seats + 1) as f64
}

/// A test of whether the first player is stronger by `elo1` or only by `elo0`, in logistic Elo, with 5% for both errors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sprt {
    /// The difference under the null hypothesis.
    pub elo0: f64,
    /// The difference under the alternative.
    pub elo1: f64,
}

/// Where an [`Sprt`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SprtState {
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The test ends once the ratio is this far from zero.
    pub bound: f64,
    /// Whether the alternative was accepted, once the test has ended.
    pub passed: Option<bool>,
}

/// Reads `0,10`.
impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
        let sprt =
            text.split_once(',').and_then(|(low, high)| Some(Self { elo0: elo(low)?, elo1: elo(high)? }));
        sprt.filter(|sprt| sprt.elo0 < sprt.elo1).ok_or_else(|| {
            Error::input(format!(
                "an SPRT needs two rising Elo differences within ±1000, such as 0,10, not {}",
                quote(text)
            ))
        })
    }
}

impl Sprt {
    /// The test after these counts of game pairs in which the first player took 0, ½, 1, 1½ and 2 points. It is the
    /// generalised test: each hypothesis gets the likeliest distribution that has its mean.
    pub fn state(&self, pairs: [u64; 5]) -> SprtState {
        const UNSEEN: f64 = 1e-3;
        let likelihood = |elo: f64| {
            let mean = 1.0 / (1.0 + (-elo / ELO_PER_LOG_ODDS).exp());
            let terms = || {
                (0..)
                    .zip(pairs)
                    .map(|(half, count): (u8, _)| ((count as f64).max(UNSEEN), f64::from(half) / 4.0 - mean))
            };
            // The Lagrange multiplier of the constraint on the mean, by bisection.
            let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
            for _ in 0..50 {
                let middle = (low + high) / 2.0;
                let excess: f64 =
                    terms().map(|(count, offset)| count * offset / (1.0 + middle * offset)).sum();
                if excess > 0.0 { low = middle } else { high = middle }
            }
            -terms().map(|(count, offset)| count * (1.0 + (low + high) / 2.0 * offset).ln()).sum::<f64>()
        };
        let (llr, bound) = (likelihood(self.elo1) - likelihood(self.elo0), (0.95_f64 / 0.05).ln());
        SprtState { llr, bound, passed: (llr.abs() >= bound).then_some(llr > 0.0) }
    }
}

#[cfg(test)]
mod tests;
