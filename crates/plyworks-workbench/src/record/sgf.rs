//! SGF: the main line of a file's first game.

use std::collections::BTreeSet;

use plyworks::{Error, Player};
use plyworks_core::quote;

use super::points::{Point, Sheet, board, stones};
use super::{Ending, Record};

const DEFAULT_SIZE: usize = 15;
/// More than any board has points, even if each is listed twice.
const MOST_STONES: usize = 2000;

fn invalid(cause: impl std::fmt::Display) -> Error {
    Error::input(format!("it is not valid SGF: {cause}"))
}

/// The text in the brackets at the start of `rest`, if there are any, which it then moves past.
fn next_value<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let (inside, mut escaped) = (rest.trim_start().strip_prefix('[')?, false);
    let end = inside.bytes().position(|byte| {
        let closes = byte == b']' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    })?;
    *rest = &inside[end + 1..];
    Some(&inside[..end])
}

/// Gives `visit` each property of the main line, with its values still in their brackets. The main line ends at the
/// first `)`, so no tree is built: it would cost far more than the text, and its depth would be the stack's.
fn main_line<'a>(
    text: &'a str,
    mut visit: impl FnMut(&str, &'a str) -> Result<(), Error>,
) -> Result<(), Error> {
    let (mut rest, mut depth, mut on_main_line, mut in_node) = (text, 0_usize, true, false);
    loop {
        rest = rest.trim_start();
        match rest.chars().next() {
            None => return Err(invalid("it is cut short")),
            Some(')') if depth == 1 && in_node | !on_main_line => return Ok(()),
            Some(')') if depth > 1 => (depth, on_main_line, in_node) = (depth - 1, false, false),
            Some('(') => (depth, in_node) = (depth + 1, false),
            Some(';') => in_node = true,
            Some(_) => {
                let (name, values) = rest.split_at(rest.find(['[', '(', ')', ';']).unwrap_or(rest.len()));
                let mut after = values;
                while next_value(&mut after).is_some() {}
                if !in_node || after.len() == values.len() {
                    return Err(invalid(format_args!("{} is not a property such as ;B[hh]", quote(rest))));
                } else if on_main_line {
                    visit(&key(name), &values[..values.len() - after.len()])?;
                }
                rest = after;
                continue;
            }
        }
        rest = &rest[1..];
    }
}

/// Old files write `AddBlack` for `AB`.
fn key(name: &str) -> String {
    let capitals: String = name.matches(|c: char| c.is_ascii_uppercase()).collect();
    if capitals.is_empty() { name.trim().to_ascii_uppercase() } else { capitals }
}

/// The points in a list of `values`, of which `aa:cc` is a rectangle.
fn listed(mut values: &str) -> Result<BTreeSet<Point>, Error> {
    let (mut points, mut count) = (BTreeSet::new(), 0);
    while let Some(value) = next_value(&mut values).map(str::trim) {
        let (first, last) = value.split_once(':').unwrap_or((value, value));
        let ((left, top), (right, bottom)) = (point(first)?, point(last)?);
        if left > right || top > bottom {
            return Err(Error::input(format!("{} is not a rectangle such as aa:cc", quote(value))));
        }
        count += (right + 1 - left) * (bottom + 1 - top);
        check_count(count)?;
        points.extend((left..=right).flat_map(|column| (top..=bottom).map(move |row| (column, row))));
    }
    Ok(points)
}

fn check_count(stones: usize) -> Result<(), Error> {
    match stones {
        ..=MOST_STONES => Ok(()),
        _ => Err(Error::input(format!("the game has more than {MOST_STONES} stones"))),
    }
}

fn point(value: &str) -> Result<Point, Error> {
    match value.to_ascii_lowercase().as_bytes() {
        &[column @ b'a'..=b'z', row @ b'a'..=b'z'] => Ok(((column - b'a').into(), (row - b'a').into())),
        _ => Err(Error::input(format!("{} is not a point such as hh", quote(value)))),
    }
}

fn unescape(value: &str) -> String {
    let mut characters = value.chars();
    std::iter::from_fn(|| characters.next().and_then(|c| if c == '\\' { characters.next() } else { Some(c) }))
        .collect()
}

pub(super) fn read(text: &str) -> Result<Sheet, Error> {
    let mut sheet = Sheet { size: Some(DEFAULT_SIZE), names: vec![String::new(); 2], ..Sheet::default() };
    main_line(text, |key, values| {
        let value = values[1..values.len() - 1].trim();
        let side = usize::from(key.ends_with('W'));
        match key {
            "SZ" => {
                let (width, height) = value.split_once(':').unwrap_or((value, value));
                let size = width.parse().ok().filter(|_| width == height);
                sheet.size = Some(size.ok_or_else(|| {
                    Error::input(format!("{} is not the size of a square board", quote(value)))
                })?);
            }
            "RU" => sheet.rule = value.into(),
            "PB" | "PW" => sheet.names[side] = unescape(&values[1..values.len() - 1]).trim().into(),
            "RE" => {
                let result = value.to_ascii_uppercase();
                let ending = [("+T", Ending::Time), ("+F", Ending::Illegal)]
                    .into_iter()
                    .find(|(code, _)| result.contains(code));
                let loser = ["W+", "B+"].iter().position(|winner| result.starts_with(winner));
                sheet.loser = loser
                    .map(|loser| (Player::new(loser), ending.map_or(Ending::Resign, |(_, ending)| ending)));
            }
            "AB" | "AW" if sheet.moves.is_empty() => sheet.set_up[side].extend(listed(values)?),
            "AB" | "AW" | "AE" => {
                return Err(Error::input("stones are set up or removed in the middle of the game"));
            }
            // A pass. Should play go on after it, the next move is out of turn.
            "B" | "W" if value.is_empty() || (value == "tt" && sheet.size < Some(20)) => {}
            "B" | "W" if sheet.stones() % 2 != side => {
                return Err(Error::input(format!(
                    "move {} is out of turn; there is no pass in this game",
                    sheet.moves.len() + 1
                )));
            }
            "B" | "W" => sheet.moves.push(point(value)?),
            _ => {}
        }
        check_count(sheet.stones())
    })?;
    Ok(sheet)
}

pub(super) fn write(record: &Record) -> Result<String, Error> {
    let (size, rule) = board(&record.game)?;
    let mut text = format!("(;FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{rule}]");
    for (key, name) in ["PB", "PW"].iter().zip(&record.seats) {
        text += &format!("{key}[{}]", name.replace('\\', "\\\\").replace(']', "\\]"));
    }
    if let (Some(outcomes), Some(ending)) = (&record.outcomes, record.ending()) {
        let how = match ending {
            Ending::Normal => "",
            Ending::Time => "T",
            Ending::Resign => "R",
            _ => "F",
        };
        let loser = outcomes.iter().position(|outcome| outcome.rank == 2);
        text += &loser.map_or("RE[0]".into(), |loser| format!("RE[{}+{how}]", ["W", "B"][loser]));
    }
    for (turn, (column, row)) in stones(record).into_iter().enumerate() {
        let [column, row] = [column, row].map(|place| char::from(b'a' + place as u8));
        text += &format!(";{}[{column}{row}]", ["B", "W"][turn % 2]);
    }
    Ok(text + ")\n")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use sgf_parse::SgfNode;

    use super::*;

    /// A sequence of nodes, and its variations.
    fn tree() -> impl Strategy<Value = String> {
        let nodes = || r"( ?;\n?((C|N|PB|GameComment) ?\[([a-c();\[é\n]|\\\]|\\\\){0,5}\] ?){0,2}){1,3}";
        nodes().prop_map(|nodes| format!("({nodes})")).prop_recursive(4, 12, 3, move |inner| {
            (nodes(), prop::collection::vec(inner, 1..3))
                .prop_map(|(nodes, trees)| format!("({nodes}{})", trees.join("\n")))
        })
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_main_line_is_that_of_a_whole_tree(first in tree(), second in tree(), cut: prop::sample::Index) {
            let (text, mut found) = (format!("{first}\n{second}"), String::new());
            main_line(&text, |key, values| {
                found += &format!("{key}{values}");
                Ok(())
            })?;
            let games = sgf_parse::go::parse(&text)?;
            let properties = games[0].main_variation().flat_map(SgfNode::properties);
            prop_assert_eq!(found, properties.map(ToString::to_string).collect::<String>());
            let part: String = first.chars().take(cut.index(first.chars().count())).collect();
            prop_assert!(main_line(&part, |_, _| Ok(())).is_err());
        }
    }
}
