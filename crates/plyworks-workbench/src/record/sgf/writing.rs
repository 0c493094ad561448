//! A game as SGF.

use super::{CHOICE, POSITION, SPEC, TAGS};
use crate::record::Ending;
use crate::record::points::{Board, CHOICES, Point, Stones, point};
use crate::record::sheet::{Sheet, Verdict, rule_named};
use crate::record::variations::{ROOT, Step, Variations};

fn property(key: &str, text: &str) -> String {
    match text {
        "" => String::new(),
        _ => format!("{key}[{}]", text.replace('\\', "\\\\").replace(']', "\\]")),
    }
}

fn letters((column, row): Point, board: Board) -> String {
    [column, board.rows.saturating_sub(row + 1)].map(|place| char::from(b'a' + place as u8)).iter().collect()
}

fn root(sheet: &Sheet, board: Board, start: &Stones) -> String {
    let size = if board.columns == board.rows {
        board.rows.to_string()
    } else {
        format!("{}:{}", board.columns, board.rows)
    };
    let rules = sheet.tags.get("rules").map_or(board.rule, String::as_str);
    let mut text = format!("(;FF[4]GM[4]CA[UTF-8]AP[Plyworks:{}]SZ[{size}]", env!("CARGO_PKG_VERSION"));
    text += &property("RU", rules);
    if board.swap2 || board.passes || rule_named(rules) != Some(board.rule) {
        text += &property(SPEC, &board.to_string());
    }
    text.extend(["PB", "PW"].iter().zip(&sheet.names).map(|(key, name)| property(key, name)));
    text.extend(TAGS.iter().filter_map(|(key, tag)| Some(property(key, sheet.tags.get(*tag)?))));
    text += &match sheet.verdict {
        None => String::new(),
        Some(Verdict::Draw) => "RE[0]".into(),
        Some(Verdict::Loss(loser, ending)) => {
            let how = match ending {
                Ending::Normal => "",
                Ending::Time => "T",
                Ending::Resign => "R",
                _ => "F",
            };
            format!("RE[{}+{how}]", ["W", "B"][loser])
        }
    };
    if let Some(position) = &sheet.position {
        for (key, stones) in ["AB", "AW"].iter().zip(&start.placed).filter(|(_, stones)| !stones.is_empty()) {
            text += key;
            text.extend(stones.iter().map(|&stone| format!("[{}]", letters(stone, board))));
        }
        text += &property("PL", ["B", "W"][start.mover]);
        if board.swap2 || *position != start.to_string() {
            text += &property(POSITION, position);
        }
    }
    text
}

pub fn write(sheet: &Sheet, board: Board) -> String {
    let start = sheet.position.as_deref().map(Stones::of).unwrap_or_default();
    let (nodes, children) = (sheet.tree.nodes(), sheet.tree.children());
    let (mut text, mut mover) =
        (root(sheet, board, &start) + &property("C", &nodes[ROOT].comment), start.mover);
    for step in Variations::walk(&children) {
        let (Step::Enter(node) | Step::Leave(node)) = step;
        let node = &nodes[node];
        let (is_choice, forks) =
            (CHOICES.contains(&node.mv.as_str()), children[node.parent.unwrap_or(ROOT)].len() > 1);
        if let Step::Enter(_) = step {
            text += if forks { "\n(;" } else { ";" };
            text += &match point(&node.mv) {
                _ if is_choice => property(CHOICE, &node.mv),
                stone => format!(
                    "{}[{}]",
                    ["B", "W"][mover],
                    stone.map(|stone| letters(stone, board)).unwrap_or_default()
                ),
            };
            text += &property("C", &node.comment);
        } else if forks {
            text.push(')');
        }
        mover ^= usize::from(!is_choice);
    }
    text + ")\n"
}
