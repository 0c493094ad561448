//! The output of a student's search, as lines of text.

use plyworks::Error;
use plyworks_core::{parse_count, quote};

use super::ROOT;

/// Eight times what a right program prints for the largest set, with a line on entering each node and one on leaving.
const MOST_CLAIMS: usize = 4_000_000;
const LONGEST_LINE: usize = 1 << 20;

pub(super) enum Claim {
    /// The node at this path is entered, or has this value, or both.
    Node(String, Option<f64>),
    Move(String),
    Value(f64),
    Nodes(u64),
}

/// For each of so many exercises, the claims about it with their lines.
pub(super) fn read(text: &str, exercises: usize) -> Result<Vec<Vec<(usize, Claim)>>, Error> {
    let (mut answers, mut current): (Vec<Vec<_>>, _) =
        ((0..exercises.max(1)).map(|_| Vec::new()).collect(), 0);
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default());
    if lines.clone().filter(|line| !line.is_empty()).nth(MOST_CLAIMS).is_some() {
        return Err(Error::input(format!("there are more than {MOST_CLAIMS} lines of answers")));
    }
    for (number, line) in (1..).zip(lines) {
        if line.len() > LONGEST_LINE {
            return Err(Error::input(format!("line {number} is longer than {LONGEST_LINE} bytes")));
        }
        let line = line.to_lowercase().replace('"', "");
        // A roll is written =3, so a sign that starts a word is no sign of a value.
        let is_sign = |&place: &usize| {
            line[place + 1..].starts_with([' ', '\t'])
                || line[..place].ends_with(|c: char| c.is_alphanumeric() || c == '-')
        };
        let sign = line.rfind('=').filter(is_sign);
        let (words, value) =
            sign.map_or((line.as_str(), None), |place| (&line[..place], Some(&line[place + 1..])));
        let mut words: Vec<&str> = words
            .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
            .filter(|word| !word.is_empty())
            .collect();
        let value = value.map(|value| value.trim_matches([' ', '\t', ',', ';']));
        let keyword = words.first().map_or("", |word| word.trim_end_matches(':'));
        let argument = value.or(words.get(1).copied()).unwrap_or_default();
        let claim = match keyword {
            "" if value.is_none() => continue,
            "position" => parse_count("the position", argument, 1..=exercises as u64).map(|number| {
                current = number as usize - 1;
                None
            }),
            "move" => Ok(Some(Claim::Move(argument.into()))),
            "value" => decimal(argument).map(|value| Some(Claim::Value(value))),
            "nodes" => parse_count("nodes", argument, 0..=u64::MAX).map(|nodes| Some(Claim::Nodes(nodes))),
            _ => {
                words.retain(|word| ![ROOT, "root"].contains(word));
                let path = if words.is_empty() { ROOT.into() } else { words.join(" ") };
                value.map(decimal).transpose().map(|value| Some(Claim::Node(path, value)))
            }
        };
        let claim = claim.map_err(|error| error.within(format_args!("line {number}")))?;
        answers[current].extend(claim.map(|claim| (number, claim)));
    }
    Ok(answers)
}

fn decimal(text: &str) -> Result<f64, Error> {
    let number = text.replace(',', ".").parse().ok().filter(|number: &f64| !number.is_nan());
    number.ok_or_else(|| Error::input(format!("{} is not a number", quote(text))))
}
