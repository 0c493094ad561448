//! SPSA (Spall, 1992): all parameters are nudged at once, up or down by lot; the two opposite nudges play each
//! other, and the parameters move towards the winner. A kind of pruning that is off is tried in the same games: one of
//! the two has it, until the results say clearly whether it gains.

use plyworks_core::{Error, Rng, Tuning};
use serde::{Deserialize, Serialize};

/// A nudge multiplies or divides a parameter by e to this power.
const NUDGE: f64 = 0.3;
/// The part of a nudge that each net win moves the parameters by: at first, and in the end.
const RATES: (f64, f64) = (0.03, 0.008);
/// Smaller parameters are too coarse to nudge.
const SMALLEST: i32 = 4;
/// A trial ends once its lead is so many standard deviations.
const CLEAR: f64 = 3.0;
/// A trial that is still open in the end turns its pruning on if its lead is so many.
const LIKELY: f64 = 1.0;

/// The value at which to try a parameter that is 0, in a game whose layout has this `scale`.
fn first_try(name: &str, scale: i32) -> Option<i32> {
    Some(match name {
        "futility" => scale / 2,
        "razor" => 2 * scale,
        "singular" => scale / 8,
        "face_spread" | "probcut" => scale,
        "reduce_after" => 2,
        "skip_after" | "sampled_depth" => 4,
        "skip_lag" => 600,
        _ => return None,
    })
}

/// How the games have gone for a parameter that the game has at 0.
#[derive(Clone, Serialize, Deserialize)]
struct Trial {
    name: String,
    /// The wins less the losses of the side that had it, and the sum of the squares of that over the steps.
    lead: i64,
    squares: i64,
}

impl Trial {
    fn deviations(&self) -> f64 {
        self.lead as f64 / (self.squares.max(1) as f64).sqrt()
    }

    fn is_open(&self) -> bool {
        self.deviations().abs() < CLEAR
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Spsa {
    pub steps: usize,
    /// Each parameter's name, value and largest value.
    values: Vec<(String, f64, f64)>,
    #[serde(default)]
    trials: Vec<Trial>,
}

impl Spsa {
    /// The start from a game's `tuning` and the `scale` of its layout. `play` must give the same for two choices of
    /// parameters only if they search alike; a parameter that changes nothing is left out.
    pub fn new<T: PartialEq>(
        mut tuning: Tuning,
        scale: i32,
        play: impl Fn(&str) -> Result<T, Error>,
    ) -> Result<Self, Error> {
        let mut spsa = Self::default();
        // The grain is the unit of the levels and of a mistake, and is not for tuning.
        for (name, range, &mut value) in tuning.parameters().into_iter().filter(|(name, ..)| *name != "grain")
        {
            let tried = first_try(name, scale).filter(|_| value == 0);
            if tried.is_some() || value >= SMALLEST {
                let most = *range.end() as f64;
                spsa.values.push((name.into(), f64::from(tried.unwrap_or(value)).clamp(1.0, most), most));
                spsa.trials.extend(tried.map(|_| Trial { name: name.into(), lead: 0, squares: 0 }));
            }
        }
        let all = text(spsa.values.iter().map(|(name, value, _)| (name, *value)));
        let (usual, mut idle) = (play(&all)?, Vec::new());
        for (name, value, most) in &spsa.values {
            let with = |value: f64| play(&format!("{all}+{name}*{value:.0}"));
            if with(0.0)? == usual && with((4.0 * value).min(*most))? == usual {
                idle.push(name.clone());
            }
        }
        spsa.values.retain(|(name, ..)| !idle.contains(name));
        spsa.trials.retain(|trial| !idle.contains(&trial.name));
        Ok(spsa)
    }

    /// The directions that `seed` draws: for each value, and then for each trial.
    fn signs(&self, seed: u64) -> (Vec<f64>, Vec<f64>) {
        let mut rng = Rng::new(seed);
        let mut draw = |count| (0..count).map(|_| [-1.0, 1.0][rng.below(2)]).collect();
        (draw(self.values.len()), draw(self.trials.len()))
    }

    /// The values as `Tuning::with` reads them, for the rival whose `nudges` in the directions of `seed` are 1 or -1.
    /// With 0 they are the result.
    pub fn text(&self, seed: u64, nudges: f64) -> String {
        let (signs, sides) = self.signs(seed);
        let is_off = |name: &String| {
            self.trials.iter().zip(&sides).any(|(trial, side)| {
                let is_tried = trial.is_open() && nudges != 0.0;
                trial.name == *name
                    && if is_tried { side * nudges < 0.0 } else { trial.deviations() < LIKELY }
            })
        };
        let values = self.values.iter().zip(signs).filter(|((name, ..), _)| !is_off(name));
        text(values.map(|((name, value, most), sign)| (name, nudged(*value, *most, sign * nudges))))
    }

    /// Takes one of `steps`, in which the upward nudges of `seed` won `lead` more games than they lost.
    pub fn learn(&mut self, seed: u64, lead: i32, steps: usize) {
        let rate = RATES.0 + (RATES.1 - RATES.0) * self.steps as f64 / steps as f64;
        let (signs, sides) = self.signs(seed);
        for ((_, value, most), sign) in self.values.iter_mut().zip(signs) {
            *value = nudged(*value, *most, sign * rate * f64::from(lead));
        }
        for (trial, side) in self.trials.iter_mut().zip(sides).filter(|(trial, _)| trial.is_open()) {
            trial.lead += side as i64 * i64::from(lead);
            trial.squares += i64::from(lead).pow(2);
        }
        self.steps += 1;
    }
}

/// No nudge turns a parameter off.
fn nudged(value: f64, most: f64, nudges: f64) -> f64 {
    (value * (nudges * NUDGE).exp()).min(most).max(1.0)
}

fn text<'a>(values: impl Iterator<Item = (&'a String, f64)>) -> String {
    values.map(|(name, value)| format!("{name}*{value:.0}")).collect::<Vec<_>>().join("+")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tuning(text: &str) -> Tuning {
        Tuning::CAUTIOUS.with(text).unwrap()
    }

    #[test]
    fn it_climbs_to_the_best_value_and_turns_on_only_the_pruning_that_gains() {
        let used = |text: &str| Ok([tuning(text).killer, tuning(text).futility, tuning(text).razor]);
        let mut spsa = Spsa::new(Tuning::CAUTIOUS, 1000, used).unwrap();
        assert_eq!(
            Vec::from_iter(spsa.values.iter().map(|(name, ..)| name)),
            ["futility", "razor", "killer"]
        );
        let error = |text: String| {
            let Tuning { killer, futility, razor, .. } = tuning(&text);
            (f64::from(killer) / 1000.0).ln().abs() + f64::from(futility == 0) + f64::from(razor > 0)
        };
        for seed in 0..400 {
            let lead = if error(spsa.text(seed, 1.0)) < error(spsa.text(seed, -1.0)) { 2 } else { -2 };
            spsa.learn(seed, lead, 400);
        }
        assert!(error(spsa.text(0, 0.0)) < 0.1, "{}", spsa.text(0, 0.0));
    }

    #[test]
    fn a_file_from_before_the_trials_goes_on_as_it_would_have() {
        let file = r#"{"steps":2,"values":[["history",500.0,10000.0],["killer",400.0,10000.0]]}"#;
        let spsa: Spsa = serde_json::from_str(file).unwrap();
        assert_eq!((spsa.steps, spsa.text(0, 0.0)), (2, "history*500+killer*400".into()));
    }
}
