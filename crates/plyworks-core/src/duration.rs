//! Durations as specs write them.

use std::time::Duration;

use fundu::DurationParser;
use fundu::TimeUnit::{Hour, MilliSecond, Minute, Second};

use crate::{Error, quote};

const PARSER: DurationParser = DurationParser::builder()
    .time_units(&[MilliSecond, Second, Minute, Hour])
    .allow_time_unit_delimiter()
    .disable_infinity()
    .build();
const LONGEST: Duration = Duration::from_secs(10_000 * 3600);

/// Reads `100ms`, `1.5s`, `3m` or `2h`, up to 10,000 hours.
pub fn parse_duration(text: &str) -> Result<Duration, Error> {
    let plain = text.trim().to_ascii_lowercase().replace(char::is_whitespace, " ");
    // A bare number could be meant as seconds or as milliseconds.
    let has_unit = plain.ends_with(char::is_alphabetic) || plain == "0";
    let parsed = PARSER.parse(&plain).ok().filter(|_| has_unit && !plain.starts_with('-'));
    match parsed.and_then(|parsed| Duration::try_from(parsed).ok()) {
        Some(duration) if duration <= LONGEST => Ok(duration),
        Some(_) => Err(Error::input(format!("the duration {} is above the limit of 10000h", quote(text)))),
        None => Err(Error::input(format!("{} is not a duration; write 100ms, 1.5s, 3m or 2h", quote(text)))),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn reads_each_unit() {
        for (text, millis) in [("100ms", 100), ("1.5s", 1500), (" 3M", 180_000), ("2 h", 7_200_000), ("0", 0)]
        {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(millis)), "{text}");
        }
    }

    #[test]
    fn refuses_the_rest() {
        for text in ["", "5", "s", "-1s", "-0s", "nans", "infs", "1e300h", "1,5s", "3 days"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }

    /// The same by floating-point arithmetic, in seconds.
    fn twin(text: &str) -> Option<f64> {
        let lower = text.trim().to_ascii_lowercase();
        let read = |(unit, scale)| Some(lower.strip_suffix(unit)?.trim_end().parse::<f64>().ok()? * scale);
        let seconds = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0)].into_iter().find_map(read);
        seconds
            .or((lower == "0").then_some(0.0))
            .filter(|seconds| seconds.is_sign_positive() && *seconds <= 3.6e7)
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn agrees_with_plain_arithmetic(
            texts in prop::collection::vec(r" ?[+-]?[0-9]{0,5}(\.[0-9]{0,12})?([eE][+-]?[0-9]{1,2})?[ \t\xa0]{0,2}(ms|MS|s|m|H|d)? ?", 20),
        ) {
            for text in texts {
                match (parse_duration(&text), twin(&text)) {
                    (Ok(found), Some(seconds)) => prop_assert!((found.as_secs_f64() - seconds).abs() < 2e-9 + seconds * 1e-15, "{}", text),
                    (found, seconds) => prop_assert!(found.is_err() && seconds.is_none(), "{:?}: {:?}", text, found),
                }
            }
        }

        #[test]
        fn whole_milliseconds_are_exact(millis in 0..=36_000_000_000_u64) {
            prop_assert_eq!(parse_duration(&format!("{millis}ms"))?, Duration::from_millis(millis));
        }
    }
}
