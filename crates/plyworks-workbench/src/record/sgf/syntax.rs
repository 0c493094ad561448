//! SGF's brackets and properties, without their meaning. Nothing recurses, so no depth can fill the stack.

use plyworks::Error;
use plyworks_core::quote;

use crate::record::movetext::{closing, unescape};

const DEEPEST: usize = 250_000;

/// A key, and its values still in their brackets.
#[derive(Debug)]
pub(super) struct Property<'a> {
    pub key: String,
    written: &'a str,
}

impl<'a> Property<'a> {
    /// The values, with their backslashes.
    pub fn values(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let mut rest = self.written;
        std::iter::from_fn(move || next_value(&mut rest))
    }

    pub fn value(&self) -> &'a str {
        self.values().next().unwrap_or_default().trim()
    }

    /// The value as text. A backslash before the end of a line joins two lines.
    pub fn text(&self) -> String {
        let lines = self.values().map(|value| {
            let parts: Vec<String> =
                value.split("\\\\").map(|part| unescape(&part.replace("\\\n", ""))).collect();
            parts.join("\\")
        });
        lines.collect::<Vec<_>>().join("\n").trim().into()
    }
}

pub(super) enum Token<'a> {
    Open,
    Node(Vec<Property<'a>>),
    Close,
}

fn invalid(cause: impl std::fmt::Display) -> Error {
    Error::input(format!("it is not valid SGF: {cause}"))
}

/// The text in the brackets at the start of `rest`, if there are any, which it then moves past.
fn next_value<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let inside = rest.trim_start().strip_prefix('[')?;
    let end = closing(inside, b']')?;
    *rest = &inside[end + 1..];
    Some(&inside[..end])
}

/// Old files write `AddBlack` for `AB`.
fn key(name: &str) -> String {
    let capitals: String = name.matches(|c: char| c.is_ascii_uppercase()).collect();
    if capitals.is_empty() { name.trim().to_ascii_uppercase() } else { capitals }
}

/// Where the next game begins in `text`. Mail and web pages put words between games.
pub(super) fn next_game(text: &str) -> Option<&str> {
    text.match_indices('(')
        .map(|(start, _)| &text[start..])
        .find(|game| game[1..].trim_start().starts_with(';'))
}

/// Gives `visit` the tokens of the game at the start of `text`, and then gives the text after it.
pub(super) fn game<'a>(text: &'a str, visit: &mut dyn FnMut(Token<'a>)) -> Result<&'a str, Error> {
    let (mut rest, mut depth, mut node) = (text, 0_usize, None);
    loop {
        rest = rest.trim_start();
        let sign = rest.chars().next().ok_or_else(|| invalid("it is cut short"))?;
        if !"(;)".contains(sign) {
            let (name, values) = rest.split_at(rest.find(['[', '(', ')', ';']).unwrap_or(rest.len()));
            let mut after = values;
            while next_value(&mut after).is_some() {}
            if after.len() == values.len() || depth == 0 {
                return Err(invalid(format_args!("{} is not a property such as ;B[hh]", quote(rest))));
            }
            let written = &values[..values.len() - after.len()];
            // Some programs leave out the semicolon at the start of a variation.
            node.get_or_insert_with(Vec::new).push(Property { key: key(name), written });
            rest = after;
            continue;
        }
        node.take().into_iter().for_each(|properties| visit(Token::Node(properties)));
        rest = &rest[1..];
        match sign {
            ';' => node = Some(Vec::new()),
            '(' if depth == DEEPEST => {
                return Err(invalid(format_args!("it is over {DEEPEST} brackets deep")));
            }
            '(' => {
                depth += 1;
                visit(Token::Open);
            }
            _ => {
                depth = depth.saturating_sub(1);
                visit(Token::Close);
                if depth == 0 {
                    return Ok(rest);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use sgf_parse::SgfNode;
    use sgf_parse::go::Prop;

    use super::*;

    /// A sequence of nodes, and its variations.
    fn tree() -> impl Strategy<Value = String> {
        let nodes = || r"( ?;\n?((C|N|PB|GameComment) ?\[([a-c();\[é\n]|\\\]|\\\\){0,5}\] ?){0,2}){1,3}";
        nodes().prop_map(|nodes| format!("({nodes})")).prop_recursive(4, 12, 3, move |inner| {
            (nodes(), prop::collection::vec(inner, 1..3))
                .prop_map(|(nodes, trees)| format!("({nodes}{})", trees.join("\n")))
        })
    }

    /// Each node's depth and properties, depth first.
    fn listed(node: &SgfNode<Prop>, depth: usize, list: &mut Vec<(usize, String)>) {
        list.push((depth, node.properties().map(ToString::to_string).collect()));
        node.children().for_each(|child| listed(child, depth + 1, list));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_nodes_are_those_that_another_parser_finds(first in tree(), second in tree(), cut: prop::sample::Index) {
            let (text, mut found, mut depths, mut expected) = (format!("{first}\n{second}"), Vec::new(), vec![0], Vec::new());
            let rest = game(&text, &mut |token| match token {
                Token::Open => depths.push(depths[depths.len() - 1]),
                Token::Close => _ = depths.pop(),
                Token::Node(properties) => {
                    let depth = depths.last_mut().unwrap();
                    found.push((*depth, properties.iter().map(|it| format!("{}{}", it.key, it.written)).collect()));
                    *depth += 1;
                }
            })?;
            listed(&sgf_parse::go::parse(&text)?[0], 0, &mut expected);
            prop_assert_eq!((found, next_game(rest)), (expected, Some(second.as_str())));
            let part: String = first.chars().take(cut.index(first.chars().count())).collect();
            prop_assert!(game(&part, &mut drop).is_err());
        }
    }
}
