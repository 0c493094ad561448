//! A tree of moves as text, in the manner of chess: `h8 {A comment} i9 ( h9 i8 ) g7`. Round brackets hold another
//! choice than the move before them. Within a comment, a backslash goes before a `}` or a backslash.

use plyworks::Error;

use super::variations::{ROOT, Variations};

const COLUMNS: usize = 78;

/// Reads `text`, in which `moves` gives the moves of each word that is no bracket.
pub(super) fn read(
    text: &str,
    moves: impl Fn(&str) -> Result<Vec<String>, Error>,
) -> Result<Variations, Error> {
    let (mut tree, mut at, mut outer, mut rest) =
        (Variations::default(), ROOT, Vec::new(), text.trim_start());
    // A comment at the start of a variation waits for its first move.
    let (mut opened, mut waiting) = (false, Vec::new());
    while !rest.is_empty() {
        if let Some(inside) = rest.strip_prefix('{') {
            let end = closing(inside, b'}').ok_or_else(|| Error::input("a comment has no closing }"))?;
            waiting.push(unescape(&inside[..end]));
            rest = inside[end + 1..].trim_start();
        } else {
            let (word, after) =
                rest.split_at(rest.find(|c: char| c.is_whitespace() || c == '{').unwrap_or(rest.len()));
            match word {
                "(" => {
                    outer.push(at);
                    at = tree.nodes()[at]
                        .parent
                        .ok_or_else(|| Error::input("a variation must follow a move"))?;
                    opened = true;
                }
                ")" => {
                    at = outer.pop().ok_or_else(|| Error::input("a ) closes no variation"))?;
                    opened = false;
                }
                _ => {
                    for mv in moves(word)? {
                        (at, opened) = (tree.add(at, mv)?, false);
                    }
                }
            }
            rest = after.trim_start();
        }
        if !opened {
            waiting.drain(..).for_each(|comment| tree.annotate(at, &comment));
        }
    }
    if outer.is_empty() { Ok(tree) } else { Err(Error::input("a variation has no closing )")) }
}

/// Where the first `mark` is that no backslash escapes.
pub(super) fn closing(text: &str, mark: u8) -> Option<usize> {
    let mut escaped = false;
    text.bytes().position(|byte| {
        let closes = byte == mark && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    })
}

pub(super) fn unescape(text: &str) -> String {
    let mut characters = text.chars();
    std::iter::from_fn(|| characters.next().and_then(|c| if c == '\\' { characters.next() } else { Some(c) }))
        .collect()
}

pub(super) fn write(tree: &Variations) -> String {
    enum Part {
        Word(&'static str),
        Node(usize),
        /// All that follows a node.
        After(usize),
    }
    let (children, mut text, mut column) = (tree.children(), String::new(), 0);
    let mut put = |word: &str| {
        if !text.is_empty() {
            let fits = column + 1 + word.len() <= COLUMNS;
            text.push(if fits { ' ' } else { '\n' });
            column = if fits { column + 1 } else { 0 };
        }
        text.push_str(word);
        column += word.len();
    };
    let mut parts = vec![Part::After(ROOT), Part::Node(ROOT)];
    while let Some(part) = parts.pop() {
        match part {
            Part::Word(word) => put(word),
            Part::Node(node) => {
                let node = &tree.nodes()[node];
                node.parent.into_iter().for_each(|_| put(&node.mv));
                if !node.comment.is_empty() {
                    put(&format!("{{{}}}", node.comment.replace('\\', "\\\\").replace('}', "\\}")));
                }
            }
            Part::After(node) => {
                let Some((&main, others)) = children[node].split_first() else { continue };
                parts.push(Part::After(main));
                for &other in others.iter().rev() {
                    parts.extend([Part::Word(")"), Part::After(other), Part::Node(other), Part::Word("(")]);
                }
                parts.push(Part::Node(main));
            }
        }
    }
    text
}
