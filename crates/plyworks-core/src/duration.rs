//! Durations as specs write them.

use std::time::Duration;

use crate::{Error, quote};

const UNITS: [(&str, f64); 4] = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0)];
const LONGEST_SECONDS: f64 = 10_000.0 * 3600.0;

/// Reads `100ms`, `1.5s`, `3m` or `2h`, up to 10,000 hours.
pub fn parse_duration(text: &str) -> Result<Duration, Error> {
    let lower = text.trim().to_ascii_lowercase();
    let seconds = UNITS
        .iter()
        .find_map(|(unit, scale)| Some(lower.strip_suffix(unit)?.trim_end().parse::<f64>().ok()? * scale))
        .or((lower == "0").then_some(0.0))
        .filter(|seconds| seconds.is_sign_positive() && !seconds.is_nan())
        .ok_or_else(|| {
            Error::input(format!("{} is not a duration; write 100ms, 1.5s, 3m or 2h", quote(text)))
        })?;
    if seconds > LONGEST_SECONDS {
        return Err(Error::input(format!("the duration {} is above the limit of 10000h", quote(text))));
    }
    Ok(Duration::from_secs_f64(seconds))
}

#[cfg(test)]
mod tests {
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
}
