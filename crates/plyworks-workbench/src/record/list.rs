//! Moves as people write them down: `h8i9g7`, or `1. h8 i9 2. g7 1-0`, perhaps with the tags, comments and variations of
//! chess's PGN.

use std::collections::HashSet;

use plyworks::Error;
use plyworks_core::quote;

use super::movetext::{self, closing, unescape};
use super::points::{CHOICES, PASS, name, point, split};
use super::sheet::{Sheet, Verdict, rule_named};
use super::variations::ROOT;
use super::{Ending, TAGS};

/// Whether `text` has a tag or a comment before anything that could be a key of TOML.
pub(super) fn is_annotated(text: &str) -> bool {
    let start = text.split('=').next().unwrap_or_default();
    tag(text.trim_start()).is_some() || (start.contains('{') && !start.contains('#'))
}

/// The key and the value of `[Black "Ann"]` at the start of `text`, and the rest.
fn tag(text: &str) -> Option<(&str, String, &str)> {
    let inside = text.strip_prefix('[')?;
    let (key, rest) = inside.split_at(inside.find(|c: char| !c.is_ascii_alphanumeric())?);
    let rest = rest.trim_start().strip_prefix('"')?;
    let end = closing(rest, b'"')?;
    Some((key, unescape(&rest[..end]), rest[end + 1..].trim_start().strip_prefix(']')?.trim_start()))
}

fn verdict(word: &str) -> Option<Verdict> {
    match word {
        "1-0" | "1:0" => Some(Verdict::Loss(1, Ending::Resign)),
        "0-1" | "0:1" => Some(Verdict::Loss(0, Ending::Resign)),
        "1/2-1/2" | "½-½" | "0.5-0.5" => Some(Verdict::Draw),
        _ => None,
    }
}

/// The moves of a word such as `12.h8`, `h8i9pass` or `h8!`.
fn moves(word: &str) -> Option<Vec<String>> {
    let (word, mut moves) = (word.to_ascii_lowercase(), Vec::new());
    let mut rest = word.trim_start_matches(|c: char| c.is_ascii_digit() || ".:)、".contains(c));
    while let Some(start) = rest.find(|c| !",;.!?".contains(c)) {
        rest = &rest[start..];
        let length = match CHOICES.into_iter().chain([PASS]).find(|word| rest.starts_with(word)) {
            Some(word) => word.len(),
            None => 1 + rest.get(1..)?.bytes().take_while(u8::is_ascii_digit).count(),
        };
        moves.push(match &rest[..length] {
            word if word == PASS || CHOICES.contains(&word) => word.into(),
            word => name(point(word)?),
        });
        rest = &rest[length..];
    }
    Some(moves)
}

/// `text` with spaces round the brackets of its variations. A bracket that closes none ends a number, as in `1) h8`.
fn spaced(text: &str) -> String {
    let (mut spaced, mut rest, mut depth) = (String::new(), text, 0_usize);
    while let Some(place) = rest.find(['{', '(', ')']) {
        spaced += &rest[..place];
        rest = &rest[place..];
        let length =
            if rest.starts_with('{') { closing(rest, b'}').map_or(rest.len(), |end| end + 1) } else { 1 };
        match &rest[..length] {
            "(" => (depth, spaced) = (depth + 1, spaced + " ( "),
            ")" if depth > 0 => (depth, spaced) = (depth - 1, spaced + " ) "),
            other => spaced += other,
        }
        rest = &rest[length..];
    }
    spaced + rest
}

fn game(text: &str) -> Result<Sheet, Error> {
    let (mut sheet, mut rest) = (Sheet::default(), text.trim());
    while let Some((key, value, after)) = tag(rest) {
        match key.to_ascii_lowercase().as_str() {
            _ if value.trim_matches(['?', '.', '-', '*']).is_empty() => {}
            "black" => sheet.names[0] = value,
            "white" => sheet.names[1] = value,
            "result" => sheet.verdict = verdict(&value),
            "rule" | "rules" | "variant" => {
                sheet.rule = rule_named(&value);
                sheet.tag("rules", &value);
            }
            known if TAGS.contains(&known) => sheet.tag(known, &value),
            _ => sheet.note(
                "Tags other than the players, the result, the rules, the event and its date are left out.",
            ),
        }
        rest = after;
    }
    let unknown = |word: &str| {
        Error::input(format!(
            "{} is not a Plyworks record, a file in one of Gomoku's formats or a list of moves such as h8i9g7",
            quote(word)
        ))
    };
    if let Some(points) =
        split(rest).filter(|points| points.iter().all(|&(_, row)| row < 26) && !points.is_empty())
    {
        sheet.extend(ROOT, points)?;
        return Ok(sheet);
    }
    let (before, last) = rest.rsplit_once(char::is_whitespace).unwrap_or(("", rest));
    if last == "*" || verdict(last).is_some() {
        (sheet.verdict, rest) = (verdict(last).or(sheet.verdict), before);
    }
    sheet.tree = movetext::read(&spaced(rest), |word| moves(word).ok_or_else(|| unknown(word)))?;
    if sheet.tree.nodes().len() == 1 && !text.starts_with('[') { Err(unknown(text)) } else { Ok(sheet) }
}

/// The games of `text`. One begins at each block of tags. Without tags, each line is a game if the lines cannot be one.
pub(super) fn read(text: &str) -> Vec<Result<Sheet, Error>> {
    let lines: Vec<&str> = text.trim().lines().map(str::trim).collect();
    if lines.first().is_some_and(|first| tag(first).is_some()) {
        let games = lines.chunk_by(|line, next| tag(line).is_some() || tag(next).is_none());
        return games.map(|lines| game(&lines.join("\n"))).collect();
    }
    let (whole, mut seen) = (game(&lines.join("\n")), HashSet::new());
    let repeats =
        |sheet: &Sheet| sheet.tree.main_moves().into_iter().any(|mv| mv != PASS && !seen.insert(mv));
    if whole.as_ref().map_or(true, repeats) {
        let each = lines.iter().filter(|line| !line.is_empty()).map(|line| game(line));
        // A line of one or two moves belongs to a longer list.
        let games: Option<Vec<Sheet>> =
            each.map(|game| game.ok().filter(|game| game.tree.nodes().len() > 3)).collect();
        if let Some(games) = games.filter(|games| games.len() > 1) {
            return games.into_iter().map(Ok).collect();
        }
    }
    vec![whole]
}

pub(super) fn write(sheet: &Sheet) -> Result<String, Error> {
    let moves = sheet.tree.main_moves().into_iter().filter(|mv| !CHOICES.contains(&mv.as_str()));
    Ok(sheet.set_up_by_turns()?.into_iter().map(name).chain(moves).collect::<String>() + "\n")
}
