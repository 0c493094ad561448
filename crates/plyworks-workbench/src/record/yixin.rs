//! The two files that Yixin-Board opens besides `.psq`. Both count rows from the top.
//!
//! A `.sav` is text: the numbers of rows, of columns and of stones, and then each stone's row and column. The binary
//! `.pos` of older renju programs is a byte with the number of stones, and then a byte for each on a board of 15.

use std::collections::HashSet;

use plyworks::Error;

use super::points::{Board, PASS, name};
use super::sheet::Sheet;
use super::variations::ROOT;

const POS_SIZE: usize = 15;
/// The byte that RenLib writes for a pass.
const POS_PASS: usize = 240;

/// Whether `text` begins with three lines of one number each.
pub(super) fn is_sav(text: &str) -> bool {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.take(3).filter(|line| line.parse::<usize>().is_ok()).count() == 3
}

pub(super) fn read_sav(text: &str) -> Result<Sheet, Error> {
    let numbers: Option<Vec<usize>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
    let Some(&[rows, columns, count, ref rest @ ..]) = numbers.as_deref() else {
        return Err(Error::input("a .sav file holds nothing but numbers"));
    };
    let (stones, odd) = rest.as_chunks();
    if stones.len() != count || !odd.is_empty() {
        return Err(Error::input(format!(
            "it announces {count} stones, and has {} numbers for them",
            rest.len()
        )));
    } else if let Some([row, column]) = stones.iter().find(|&&[row, column]| row >= rows || column >= columns)
    {
        return Err(Error::input(format!("{row} {column} is not on the board")));
    }
    let mut sheet = Sheet { size: Some((columns, rows)), ..Sheet::default() };
    sheet.extend(ROOT, stones.iter().map(|&[row, column]| (column, rows - 1 - row)))?;
    Ok(sheet)
}

pub(super) fn write_sav(sheet: &Sheet, board: Board) -> Result<String, Error> {
    let stones = sheet.by_turns()?;
    let lines = stones.iter().map(|(column, row)| format!("{} {column}\n", board.rows - 1 - row));
    Ok(format!("{}\n{}\n{}\n{}", board.rows, board.columns, stones.len(), lines.collect::<String>()))
}

/// The game, if `bytes` have the form of a binary `.pos`.
pub(super) fn read_pos(bytes: &[u8]) -> Option<Sheet> {
    let (&count, stones) = bytes.split_first()?;
    let (mut sheet, mut seen) =
        (Sheet { size: Some((POS_SIZE, POS_SIZE)), ..Sheet::default() }, HashSet::new());
    let mv = |&byte: &u8| match usize::from(byte) {
        POS_PASS => Some(PASS.into()),
        stone => (stone < POS_SIZE * POS_SIZE && seen.insert(stone))
            .then(|| name((stone % POS_SIZE, POS_SIZE - 1 - stone / POS_SIZE))),
    };
    let moves: Vec<String> =
        (stones.len() == usize::from(count)).then(|| stones.iter().map(mv).collect::<Option<_>>())??;
    moves.into_iter().try_fold(ROOT, |node, mv| sheet.tree.add(node, mv)).ok()?;
    Some(sheet)
}
