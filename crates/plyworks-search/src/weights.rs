//! What `eval=` can name: one of a game's heuristics, a formula, or a TOML file of weights.

use std::path::Path;

use plyworks_core::{Error, Heuristic, Spec, quote, unknown};
use plyworks_files::Section;

const FORMAT: u64 = 1;
const SETTINGS: [&str; 4] = ["format", "game", "base", "weights"];
/// Weights are kept to thousandths, and within this.
const LARGEST: f64 = 100_000.0;

/// Each feature that counts, with its weight.
pub(crate) type Weights = Vec<(&'static str, f64)>;

/// The names that a game's weights are written in.
pub(crate) struct Vocabulary<'a> {
    /// The game's spec.
    pub game: &'a str,
    pub features: Vec<&'static str>,
    pub heuristics: &'static [Heuristic],
}

impl Vocabulary<'_> {
    /// The weights that `eval` names, or the default ones. A file is looked for from `folder`, if there is one.
    pub fn weights(&self, eval: Option<&str>, folder: Option<&Path>) -> Result<Weights, Error> {
        let Some(eval) = eval else {
            return Ok(self.heuristics.last().map_or(Vec::new(), |best| best.weights.to_vec()));
        };
        if eval.contains('*') {
            return self.formula(eval);
        }
        let is_path = eval.contains(['/', '\\', '.']);
        self.builtin(eval).or_else(|error| match folder.map(|folder| folder.join(eval)) {
            Some(path) if is_path || path.is_file() => {
                self.file(&Section::read(path.strip_prefix(".").unwrap_or(&path))?)
            }
            None if is_path => {
                Err(Error::input("eval cannot name a file here; write a formula such as a*1+b*0.5"))
            }
            _ => Err(error),
        })
    }

    fn builtin(&self, name: &str) -> Result<Weights, Error> {
        let found = self.heuristics.iter().find(|heuristic| heuristic.name.eq_ignore_ascii_case(name));
        let names = self.heuristics.iter().map(|heuristic| heuristic.name);
        Ok(found.ok_or_else(|| unknown("eval", name, names))?.weights.to_vec())
    }

    /// Reads `store*1+side*-0.25`.
    fn formula(&self, text: &str) -> Result<Weights, Error> {
        let mut weights = Weights::new();
        for term in text.split('+') {
            let (name, number) = term.split_once('*').unwrap_or((term, "1"));
            let found = self.features.iter().find(|feature| feature.eq_ignore_ascii_case(name.trim()));
            let &feature =
                found.ok_or_else(|| unknown("feature", name.trim(), self.features.iter().copied()))?;
            if weights.iter().any(|&(earlier, _)| earlier == feature) {
                return Err(Error::input(format!("the feature {feature} is given twice")));
            }
            weights.push((feature, weight(feature, number.trim())?));
        }
        Ok(weights)
    }

    fn file(&self, file: &Section) -> Result<Weights, Error> {
        file.check_format(FORMAT)?;
        let name = Spec::new(self.game).name();
        // Another name for the game is no fault, so the name is only brought up to explain a wrong feature.
        let meant = file.text("game")?.map(|game| Spec::new(&game).name()).filter(|meant| *meant != name);
        let explain = |error: Error| match &meant {
            Some(meant) => error.within(format_args!("the weights are for {}, not {name}", quote(meant))),
            None => error,
        };
        file.allow("feature or key", &[&self.features[..], &SETTINGS].concat()).map_err(explain)?;
        let mut weights = file.get("base", |base| self.builtin(base)).map_err(explain)?.unwrap_or_default();
        let tables = file.sections("weights")?;
        tables.iter().try_for_each(|table| table.allow("feature", &self.features)).map_err(explain)?;
        for section in [file].into_iter().chain(&tables) {
            for &feature in &self.features {
                if let Some(weight) = section.get(feature, |text| weight(feature, text))? {
                    weights.retain(|&(other, _)| other != feature);
                    weights.push((feature, weight));
                }
            }
        }
        if weights.is_empty() {
            let cause = format!("there are no weights; the features are {}", self.features.join(", "));
            return Err(file.at("weights", Error::input(cause)));
        }
        Ok(weights)
    }
}

fn weight(feature: &str, text: &str) -> Result<f64, Error> {
    let weight = text.parse().ok().filter(|weight: &f64| weight.is_finite());
    match weight.ok_or_else(|| {
        Error::input(format!("the weight of {feature} must be a number, not {}", quote(text)))
    })? {
        weight if weight != 0.0 && weight.abs() < 0.0005 => Err(Error::input(format!(
            "the weight of {feature} would round to 0, since weights are kept to 0.001; scale them all up"
        ))),
        weight if weight.abs() > LARGEST => Err(Error::input(format!(
            "the weight of {feature} is beyond the limit of {LARGEST} either way; scale them all down"
        ))),
        weight => Ok(weight),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const FEATURES: [&str; 3] = ["store", "side", "free-moves"];

    fn toy() -> Vocabulary<'static> {
        Vocabulary { game: "toy", features: FEATURES.into(), heuristics: &[] }
    }

    fn file(text: &str) -> Result<Weights, Error> {
        toy().file(&Section::parse("f", text)?)
    }

    #[test]
    fn a_weight_that_cannot_be_kept_is_refused() {
        for (weight, cause) in
            [("100001", "scale them all down"), ("-1e9", "scale them all down"), ("1e-4", "all up")]
        {
            for read in [toy().formula(&format!("side*{weight}")), file(&format!("side = {weight}"))] {
                assert!(read.unwrap_err().to_string().contains(cause), "{weight}");
            }
        }
        assert_eq!(file("side = -100_000"), Ok(vec![("side", -LARGEST)]));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_formula_and_a_file_give_the_same_weights(
            thousandths in prop::collection::vec(-100_000_000..=100_000_000, 1..=FEATURES.len()),
            head in r"(format = 1\n)?(\[[Ww]eights\]\n)?",
        ) {
            let weights: Weights = FEATURES.into_iter().zip(thousandths.iter().map(|&it| f64::from(it) / 1000.0)).collect();
            let terms = |sign: &str| weights.iter().map(|(name, weight)| format!("{name}{sign}{weight}")).collect::<Vec<_>>();
            prop_assert_eq!(&toy().formula(&terms("*").join("+"))?, &weights);
            prop_assert_eq!(&file(&(head + &terms(" = ").join("\n").to_uppercase()))?, &weights);
        }

        #[test]
        fn whatever_is_read_is_within_the_limits(number in r"[+-]?(nan|inf|[0-9]{1,7}(\.[0-9]{1,5})?(e-?[0-9]{1,3})?)") {
            for (_, weight) in [toy().formula(&format!("side*{number}")), file(&format!("side = {number}"))].into_iter().flatten().flatten() {
                prop_assert!(weight == 0.0 || (0.0005..=LARGEST).contains(&weight.abs()));
            }
        }
    }
}
