//! RenLib's `.lib`: a header, and then the nodes of a tree on a board of 15, depth first.
//!
//! A node is a byte for its point and a byte of flags. Two more bytes of flags, a comment and a label may follow. A
//! text ends with a zero, and is padded to an even length.

use std::collections::HashMap;

use plyworks::Error;
use plyworks_files::decode_many;

use super::points::{Board, PASS, Point, name, point};
use super::sheet::{Sheet, label};
use super::variations::{MOST_NODES, ROOT, Step, Variations, deepest};

const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER: usize = 20;
const VERSION: [u8; 2] = [3, 4];
const SIZE: usize = 15;
/// More than the points and the passes of any game.
const LONGEST_LINE: usize = 1000;
/// The oldest files have no header, and begin with the centre.
const CENTRE: u8 = 0x78;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
/// A comment of the oldest kind, which ends at the first byte beyond ASCII.
const OLD_COMMENT: u8 = 0x20;
const MARK: u8 = 0x10;
const COMMENT: u8 = 0x08;
/// The node only carries a label.
const NO_MOVE: u8 = 0x02;
const EXTENDED: u8 = 0x01;
/// In the second of the further bytes.
const LABEL: u8 = 0x01;
/// This parts the title of a comment from its body.
const TITLE_END: u8 = 0x08;

pub(super) fn is_library(name: &str, bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
        || (bytes.first() == Some(&CENTRE) && name.to_ascii_lowercase().ends_with(".lib"))
}

fn cut_short() -> Error {
    Error::input("the library is cut short")
}

/// The text at the start of `rest`, which `ends` at some byte. `rest` moves past it.
fn text<'a>(rest: &mut &'a [u8], ends: fn(&u8) -> bool) -> Result<&'a [u8], Error> {
    let length = rest.iter().position(ends).ok_or_else(cut_short)?;
    let text = &rest[..length];
    *rest = rest.get((length + 1).next_multiple_of(2)..).unwrap_or_default();
    Ok(text)
}

fn pair(rest: &mut &[u8]) -> Result<[u8; 2], Error> {
    let (&pair, after) = rest.split_first_chunk().ok_or_else(cut_short)?;
    *rest = after;
    Ok(pair)
}

fn move_of(byte: u8) -> Result<String, Error> {
    match (usize::from(byte % 16), usize::from(byte / 16)) {
        (0, 0) => Ok(PASS.into()),
        (column @ 1.., row @ ..SIZE) => Ok(name((column - 1, SIZE - 1 - row))),
        _ => Err(Error::input(format!(
            "the library has the byte {byte} for a point, which is not on the board"
        ))),
    }
}

/// A node as the file has it.
struct Entry<'a> {
    byte: u8,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
    /// The moves that lead to its parent.
    depth: usize,
    /// Whether it is a move, and not the root or a point with only a label.
    is_move: bool,
}

/// Gives `visit` each node in `rest`, and tells whether they complete the tree.
fn entries<'a>(
    mut rest: &'a [u8],
    visit: &mut dyn FnMut(Entry<'a>) -> Result<(), Error>,
) -> Result<bool, Error> {
    let (mut depth, mut forks, mut is_first) = (0, Vec::new(), true);
    // An editor may have added the end of a line.
    while !matches!(rest, [] | b"\n") {
        let [byte, flags] = pair(&mut rest)?;
        let further = if flags & EXTENDED != 0 { pair(&mut rest)?[1] } else { 0 };
        let comment = match flags {
            _ if flags & OLD_COMMENT != 0 => text(&mut rest, |byte| !byte.is_ascii())?,
            _ if flags & COMMENT != 0 => text(&mut rest, |&byte| byte == 0)?,
            _ => &[],
        };
        let label = if further & LABEL != 0 { text(&mut rest, |&byte| byte == 0)? } else { &[] };
        let is_root = std::mem::take(&mut is_first) && byte == 0;
        let is_move = !is_root && (flags & NO_MOVE == 0 || flags & IS_LEAF == 0);
        visit(Entry { byte, flags, comment, label, depth, is_move })?;
        forks.extend((flags & HAS_SIBLING != 0).then_some(depth));
        depth += usize::from(is_move);
        if flags & IS_LEAF != 0 {
            depth = forks.pop().unwrap_or(depth);
        }
        if depth > LONGEST_LINE {
            return Err(Error::input(format!("the library has a line of more than {LONGEST_LINE} moves")));
        }
    }
    Ok(forks.is_empty())
}

pub(super) fn read(bytes: &[u8]) -> Result<Sheet, Error> {
    let body = if bytes.starts_with(MAGIC) { bytes.get(HEADER..).ok_or_else(cut_short)? } else { bytes };
    if bytes.starts_with(MAGIC) && bytes[MAGIC.len()..][..2] > VERSION[..] {
        return Err(Error::input("the library is of a later version than RenLib's 3.4"));
    }
    let mut sheet = Sheet { size: Some((SIZE, SIZE)), is_library: true, ..Sheet::default() };
    let mut depths = Vec::new();
    let is_whole = entries(body, &mut |entry| {
        depths.extend(entry.is_move.then_some(entry.depth as u16 + 1));
        Ok(())
    })?;
    if !is_whole {
        sheet.note("The library ends before all its variations do, so it may have been cut short.");
    }
    sheet.cut_at = deepest(depths.into_iter().map(usize::from), MOST_NODES);
    let (mut places, mut texts, mut path, mut known) = (Vec::new(), Vec::new(), vec![ROOT], HashMap::new());
    entries(body, &mut |entry| {
        if sheet.cut_at.is_some_and(|deepest| entry.depth >= deepest) {
            return Ok(());
        }
        path.truncate(entry.depth + 1);
        let (mv, parent) = (move_of(entry.byte)?, path[entry.depth]);
        if entry.is_move {
            let node = known
                .get(&(parent, entry.byte))
                .map_or_else(|| sheet.tree.add(parent, &mv), |&node| Ok(node))?;
            known.insert((parent, entry.byte), node);
            path.push(node);
        }
        for (place, text) in
            [((parent, Some(mv)), entry.label), ((path[path.len() - 1], None), entry.comment)]
        {
            if !text.is_empty() {
                places.push(place);
                texts.push(text);
            }
        }
        if entry.flags & MARK != 0 {
            sheet.note("RenLib's marks are left out.");
        }
        Ok(())
    })?;
    for ((node, point), text) in places.into_iter().zip(decode_many(&texts)) {
        let text = text.replace(char::from(TITLE_END), "\n");
        sheet.tree.annotate(node, &point.map(|point| label(&point, &text)).unwrap_or(text));
    }
    Ok(sheet)
}

fn put(bytes: &mut Vec<u8>, stone: Option<Point>, flags: u8, comment: &str) {
    let byte = stone.map_or(0, |(column, row)| (16 * (SIZE - 1 - row) + column + 1) as u8);
    bytes.extend([byte, flags | if comment.is_empty() { 0 } else { COMMENT }]);
    if !comment.is_empty() {
        bytes.push(TITLE_END);
        bytes.extend(comment.replace('\0', " ").replace('\n', "\r\n").bytes().chain([0]));
        bytes.resize(bytes.len().next_multiple_of(2), 0);
    }
}

pub(super) fn write(sheet: &Sheet, board: Board) -> Result<Vec<u8>, Error> {
    if (board.columns, board.rows) != (SIZE, SIZE) || board.swap2 {
        return Err(Error::input("a .lib file holds only a board of 15 by 15, and no swap2; SGF holds any"));
    }
    let (nodes, children) = (sheet.tree.nodes(), sheet.tree.children());
    let mut bytes = [MAGIC, &VERSION].concat();
    bytes.resize(HEADER, 0xff);
    let leaf = |node: usize| if children[node].is_empty() { IS_LEAF } else { 0 };
    let start: Vec<Option<Point>> =
        [None].into_iter().chain(sheet.set_up_by_turns()?.into_iter().map(Some)).collect();
    start[..start.len() - 1].iter().for_each(|&stone| put(&mut bytes, stone, 0, ""));
    put(&mut bytes, start[start.len() - 1], leaf(ROOT), &nodes[ROOT].comment);
    for step in Variations::walk(&children) {
        let Step::Enter(index) = step else { continue };
        let node = &nodes[index];
        let is_last = node.parent.is_none_or(|parent| children[parent].last() == Some(&index));
        put(&mut bytes, point(&node.mv), leaf(index) | if is_last { 0 } else { HAS_SIBLING }, &node.comment);
    }
    Ok(bytes)
}
