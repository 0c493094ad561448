//! SGF: the main line of a file's first game.

use plyworks::{Error, Player};
use plyworks_core::quote;
use plyworks_files::printable;
use sgf_parse::{GameTree, SgfNode, SgfProp};

use super::points::{Point, Sheet, board, stones};
use super::{Ending, Record};

const DEFAULT_SIZE: usize = 15;
/// The tree is taken apart by recursion, which needs this much stack for this many nodes in a line.
const MOST_NODES: usize = 200_000;
const STACK_BYTES: usize = 256 << 20;

/// Each property of the main line, with its values still in their brackets.
fn main_line(text: &str) -> Result<Vec<(String, String)>, Error> {
    fn properties<P: SgfProp>(root: &SgfNode<P>) -> Vec<(String, String)> {
        let all = root.main_variation().flat_map(SgfNode::properties);
        all.map(|property| {
            (property.identifier(), property.to_string()[property.identifier().len()..].into())
        })
        .collect()
    }
    if text.matches([';', '(']).count() > MOST_NODES {
        return Err(Error::input(format!("the SGF has more than {MOST_NODES} nodes")));
    }
    let parse = || match sgf_parse::parse(text).as_deref() {
        Ok([GameTree::GoGame(root), ..]) => Ok(properties(root)),
        Ok([GameTree::Unknown(root), ..]) => Ok(properties(root)),
        Ok([]) => Err(Error::input("the SGF holds no game")),
        Err(error) => Err(Error::input(format!("it is not valid SGF: {}", printable(&error.to_string())))),
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, parse);
        let thread = thread.map_err(|error| Error::Failed(format!("cannot start a thread: {error}")))?;
        thread.join().unwrap_or_else(|_| Err(Error::input("it is not valid SGF")))
    })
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
    for (key, values) in main_line(text)? {
        let value =
            values.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or_default().trim();
        let side = usize::from(key.ends_with('W'));
        match key.as_str() {
            "SZ" => {
                let (width, height) = value.split_once(':').unwrap_or((value, value));
                let size = width.parse().ok().filter(|_| width == height);
                sheet.size = Some(size.ok_or_else(|| {
                    Error::input(format!("{} is not the size of a square board", quote(value)))
                })?);
            }
            "RU" => sheet.rule = value.into(),
            "PB" | "PW" => sheet.names[side] = unescape(value),
            "RE" => {
                let result = value.to_ascii_uppercase();
                let ending = [("+T", Ending::Time), ("+F", Ending::Illegal)]
                    .into_iter()
                    .find(|(code, _)| result.contains(code));
                let loser = ["W+", "B+"].iter().position(|winner| result.starts_with(winner));
                sheet.loser = loser
                    .map(|loser| (Player::new(loser), ending.map_or(Ending::Resign, |(_, ending)| ending)));
            }
            "AB" | "AW" if sheet.moves.is_empty() => {
                sheet.set_up[side].extend(value.split("][").map(point).collect::<Result<Vec<_>, _>>()?);
            }
            "AB" | "AW" | "AE" => {
                return Err(Error::input("stones are set up or removed in the middle of the game"));
            }
            // A pass. Should play go on after it, the next move is out of turn.
            "B" | "W" if value.is_empty() || (value == "tt" && sheet.size < Some(20)) => {}
            "B" | "W" if (sheet.set_up[0].len() + sheet.set_up[1].len() + sheet.moves.len()) % 2 != side => {
                return Err(Error::input(format!(
                    "move {} is out of turn; there is no pass in this game",
                    sheet.moves.len() + 1
                )));
            }
            "B" | "W" => sheet.moves.push(point(value)?),
            _ => {}
        }
    }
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
