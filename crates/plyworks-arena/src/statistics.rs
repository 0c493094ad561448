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
    /// The mean of independent `samples`, by the normal approximation.
    pub fn mean(samples: &[f64]) -> Self {
        let count = samples.len().max(1) as f64;
        let value = samples.iter().sum::<f64>() / count;
        let reach = Z * samples.iter().map(|sample| (sample - value).powi(2)).sum::<f64>().sqrt() / count;
        Self { value, low: value - reach, high: value + reach }
    }

    /// As [`mean`](Self::mean), for scores from 0 to 1. Where all are alike, it is Wilson's interval.
    pub fn score(samples: &[f64]) -> Self {
        let (mean, count) = (Self::mean(samples), samples.len() as f64);
        if samples.iter().any(|&sample| sample != samples[0]) {
            return mean.map(|score| score.clamp(0.0, 1.0));
        }
        let value = samples.first().copied().unwrap_or(0.5);
        let (middle, reach) =
            (count * value + Z * Z / 2.0, Z * (count * value * (1.0 - value) + Z * Z / 4.0).sqrt());
        let end = |sign: f64| ((middle + sign * reach) / (count + Z * Z)).clamp(0.0, 1.0);
        Self { value, low: end(-1.0).min(value), high: end(1.0).max(value) }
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

/// Bradley-Terry ratings around a mean of 0, from each player's points and games against each other. Everyone also
/// gets one draw against a player of rating 0, which keeps a clean sweep finite.
pub(crate) fn ratings(table: &[Vec<(f64, u32)>]) -> Vec<Interval> {
    const MOST_PASSES: usize = 500;
    let mut strengths = vec![0.0_f64; table.len()];
    let slope_and_curvature = |player: usize, strengths: &[f64]| {
        let met = table[player]
            .iter()
            .zip(strengths)
            .filter(|((_, games), _)| *games > 0)
            .chain([(&(0.5, 1), &0.0)]);
        met.fold((0.0, 0.0), |(slope, curvature), (&(points, games), other)| {
            let expected = 1.0 / (1.0 + (other - strengths[player]).exp());
            (
                slope + points - f64::from(games) * expected,
                curvature + f64::from(games) * expected * (1.0 - expected),
            )
        })
    };
    for _ in 0..MOST_PASSES {
        let mut largest = 0.0_f64;
        for player in 0..table.len() {
            let (slope, curvature) = slope_and_curvature(player, &strengths);
            let step = (slope / curvature).clamp(-1.0, 1.0);
            strengths[player] += step;
            largest = largest.max(step.abs());
        }
        if largest < 1e-5 {
            break;
        }
    }
    let mean = strengths.iter().sum::<f64>() / table.len().max(1) as f64;
    let rating = |player: usize| {
        let (value, reach) = (strengths[player] - mean, Z / slope_and_curvature(player, &strengths).1.sqrt());
        Interval { value, low: value - reach, high: value + reach }
            .map(|odds| (odds * ELO_PER_LOG_ODDS * 10.0).round() / 10.0 + 0.0)
    };
    (0..table.len()).map(rating).collect()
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
mod tests {
    use super::*;

    /// The expected figures are those of fastchess for the same counts.
    #[test]
    fn the_arithmetic_is_that_of_fastchess() {
        for (bounds, pairs, llr) in [
            ("0.5,2.5", [223, 9863, 21279, 10037, 246], -3.07),
            ("0,2", [871, 26175, 55983, 26678, 821], -4.98),
        ] {
            assert!((bounds.parse::<Sprt>().unwrap().state(pairs).llr - llr).abs() < 0.01);
        }
        for (pairs, elo, error) in
            [([34, 54, 63, 64, 75], 55.58, 27.65), ([332, 433, 498, 333, 334], -8.64, 10.33)]
        {
            let samples: Vec<f64> = (0..5).flat_map(|half| vec![half as f64 / 4.0; pairs[half]]).collect();
            let found = Interval::score(&samples).elo();
            assert!(
                (found.value - elo).abs() < 0.01 && ((found.high - found.low) / 2.0 - error).abs() < 0.01,
                "{found:?}"
            );
        }
    }

    #[test]
    fn sweeps_draws_and_nothing_stay_finite() {
        for samples in [&[][..], &[1.0], &[0.5; 9], &[0.0; 1000], &[1.0, 0.0]] {
            let elo = Interval::score(samples).elo();
            assert!(
                elo.low <= elo.value
                    && elo.value <= elo.high
                    && (1.0..3000.0).contains(&(elo.high - elo.low)),
                "{elo:?}"
            );
        }
        for pairs in [[0; 5], [0, 0, 0, 0, 900_000], [0, 0, 50, 0, 0]] {
            assert!("-1000,1000".parse::<Sprt>().unwrap().state(pairs).llr.is_finite());
        }
        let sweep = ratings(&[vec![(0.0, 0), (50.0, 50)], vec![(0.0, 50), (0.0, 0)]]);
        assert!(sweep[0].value > 300.0 && sweep[0].high.is_finite() && sweep[1].value == -sweep[0].value);
    }

    #[test]
    fn ratings_recover_the_odds() {
        let table = [[0.0, 7597.0, 9091.0], [2403.0, 0.0, 7597.0], [909.0, 2403.0, 0.0]];
        let table =
            table.map(|row| row.map(|points| (points, if points > 0.0 { 10_000 } else { 0 })).to_vec());
        assert_eq!(
            ratings(&table).iter().map(|rating| rating.value.round()).collect::<Vec<_>>(),
            [200.0, 0.0, -200.0]
        );
    }
}
