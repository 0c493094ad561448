//! SPSA (Spall, 1992): all parameters are nudged at once, up or down by lot; the two opposite nudges play each
//! other, and the parameters move towards the winner.

use plyworks_core::{Rng, Tuning};
use serde::{Deserialize, Serialize};

/// A nudge multiplies or divides a parameter by e to this power.
const NUDGE: f64 = 0.3;
/// The part of a nudge that each net win moves the parameters by: at first, and in the end.
const RATES: (f64, f64) = (0.03, 0.008);
/// Smaller parameters are off, or too coarse to nudge.
const SMALLEST: i32 = 4;

#[derive(Serialize, Deserialize)]
pub(crate) struct Spsa {
    pub steps: usize,
    /// Each parameter's name, value and largest value.
    values: Vec<(String, f64, f64)>,
}

impl Spsa {
    pub fn new(mut tuning: Tuning) -> Self {
        // The grain is the unit of the levels and of a mistake, and is not for tuning.
        let free = tuning
            .parameters()
            .into_iter()
            .filter(|(name, _, value)| *name != "grain" && **value >= SMALLEST);
        Self {
            steps: 0,
            values: free
                .map(|(name, range, value)| (name.into(), (*value).into(), *range.end() as f64))
                .collect(),
        }
    }

    /// The values, each moved by `nudges` in the direction that `seed` draws for it.
    fn moved(&self, seed: u64, nudges: f64) -> Vec<(String, f64, f64)> {
        let mut rng = Rng::new(seed);
        let mut factor = || (nudges * NUDGE * [-1.0, 1.0][rng.below(2)]).exp();
        self.values
            .iter()
            .map(|(name, value, most)| (name.clone(), (value * factor()).min(*most), *most))
            .collect()
    }

    /// Those values as `Tuning::with` reads them.
    pub fn text(&self, seed: u64, nudges: f64) -> String {
        let changes: Vec<_> =
            self.moved(seed, nudges).iter().map(|(name, value, _)| format!("{name}*{value:.0}")).collect();
        changes.join("+")
    }

    /// Takes one of `steps`, in which the upward nudges of `seed` won `lead` more games than they lost.
    pub fn learn(&mut self, seed: u64, lead: i32, steps: usize) {
        let rate = RATES.0 + (RATES.1 - RATES.0) * self.steps as f64 / steps as f64;
        (self.values, self.steps) = (self.moved(seed, rate * f64::from(lead)), self.steps + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_climbs_towards_the_best_value() {
        let mut spsa = Spsa::new(Tuning::CAUTIOUS);
        let error =
            |text: String| (f64::from(Tuning::CAUTIOUS.with(&text).unwrap().killer) / 1000.0).ln().abs();
        for seed in 0..300 {
            let lead = if error(spsa.text(seed, 1.0)) < error(spsa.text(seed, -1.0)) { 2 } else { -2 };
            spsa.learn(seed, lead, 300);
        }
        assert!(error(spsa.text(0, 0.0)) < 0.1, "{}", spsa.text(0, 0.0));
    }
}
