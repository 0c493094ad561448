//! Piskvork's files. A `.psq` has a header, a line `x,y,ms` for each stone, from 1, and then perhaps names and codes.
//! The older `.rec` has two names, and then such lines from 0.

use plyworks::Error;
use plyworks_files::printable;

use super::Ending;
use super::points::{Board, Point, RULES, numbers};
use super::sheet::{Sheet, Verdict, rule_named};
use super::variations::ROOT;

const HEADER: &str = "piskvorky";
/// The board of a `.rec`, unless a stone lies beyond it.
const REC_SIZE: usize = 20;
/// What follows the rule in our own last line, where 0 alone means that there is no result.
const DRAWN: &str = " draw";

/// A line that is not blank, with its number.
type Line<'a> = (usize, &'a str);

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

fn pair(line: &str) -> Option<Point> {
    let mut parts = line.split([',', ';']).map(|part| part.trim().parse().ok());
    Some((parts.next()??, parts.next()??))
}

pub(super) fn is_psq(text: &str) -> bool {
    text.trim_start().get(..HEADER.len()).is_some_and(|start| start.eq_ignore_ascii_case(HEADER))
}

pub(super) fn is_rec(text: &str) -> bool {
    let start: Vec<bool> =
        lines(text).take(3).map(|(_, line)| numbers(line).is_some() && pair(line).is_some()).collect();
    start == [false, false, true]
}

/// The games of a file, which may be several that were joined.
pub(super) fn read(text: &str) -> Vec<Result<Sheet, Error>> {
    let lines: Vec<Line> = lines(text).collect();
    lines.chunk_by(|_, (_, next)| !is_psq(next) || size(next).is_none()).map(game).collect()
}

fn size(header: &str) -> Option<(usize, usize)> {
    let (columns, rows) = header.split([' ', '\t', ',']).find_map(|word| word.split_once(['x', 'X']))?;
    columns.parse().ok().zip(rows.parse().ok())
}

/// Reads the stones at the start of `lines`, whose numbers start at `first`, and gives the lines after them.
fn stones<'a>(sheet: &mut Sheet, lines: &'a [Line<'a>], first: usize) -> Result<&'a [Line<'a>], Error> {
    let (mut node, (columns, rows)) = (ROOT, sheet.size.unwrap_or_default());
    for (number, (x, y)) in lines.iter().map_while(|&(number, line)| Some((number, pair(line)?))) {
        let point = x.checked_sub(first).zip(y.checked_sub(first)).filter(|&(x, y)| x < columns && y < rows);
        let point =
            point.ok_or_else(|| Error::input(format!("line {number}: {x},{y} is not on the board")))?;
        node = sheet.extend(node, [point])?;
    }
    let tail = &lines[node..];
    match tail.first() {
        Some((number, _)) if tail.iter().any(|(_, line)| numbers(line).is_some_and(|all| all.len() > 1)) => {
            Err(Error::input(format!("line {number} is not a move of the form x,y,ms, yet moves follow it")))
        }
        _ => Ok(tail),
    }
}

/// The loss that Piskvork's `code` stands for, with `mover` to move.
fn coded(code: Option<&Line>, mover: usize) -> Option<Verdict> {
    match code?.1 {
        "15" => Some(Verdict::Loss(mover, Ending::Time)),
        "-2" => Some(Verdict::Loss(mover, Ending::Crash)),
        _ => None,
    }
}

fn game(lines: &[Line]) -> Result<Sheet, Error> {
    let header = lines[0].1;
    let size = size(header)
        .ok_or_else(|| Error::input("the first line must give the board, as in Piskvorky 15x15"))?;
    let mut sheet = Sheet { size: Some(size), ..Sheet::default() };
    let mut tail = stones(&mut sheet, &lines[1..], 1)?;
    if let [(_, first), (_, second), rest @ ..] = tail {
        // The header ends with the one of them who began.
        let began = header.ends_with('1') && header.matches(',').count() == 2;
        sheet.names = if began { [second, first] } else { [first, second] }.map(|&name| name.into());
        tail = rest;
    }
    let mover = (sheet.tree.nodes().len() - 1) % 2;
    sheet.verdict = coded(tail.first(), mover);
    let Some((winner, event)) = tail.get(1).and_then(|(_, line)| line.split_once(',')) else {
        return Ok(sheet);
    };
    let ending = match sheet.verdict {
        Some(Verdict::Loss(_, ending)) => ending,
        _ => Ending::Resign,
    };
    let is_ours = RULES.iter().any(|rule| rule.0 == event.trim_end_matches(DRAWN));
    sheet.rule = rule_named(event);
    sheet.tag("event", if is_ours { "" } else { event });
    sheet.verdict = match winner.trim() {
        "1" if is_ours => Some(Verdict::Loss(1, ending)),
        "2" if is_ours => Some(Verdict::Loss(0, ending)),
        "0" if !is_ours || event.ends_with(DRAWN) => Some(Verdict::Draw),
        // The judge counts from whoever moved first after an opening, whose length it does not give. But a game that
        // has a winner is lost by the one who did not make the last move, unless that is on a taken point.
        "1" | "2" => {
            let moves = sheet.tree.main_moves();
            let taken = moves.split_last().is_some_and(|(last, before)| before.contains(last));
            Some(Verdict::Loss(mover ^ usize::from(taken), ending))
        }
        _ => sheet.verdict,
    };
    Ok(sheet)
}

/// Whether the second player began. A tournament's files are called such as `0102AnBo04.rec`, and list the players in
/// one order, though the second begins the games with an even number.
fn second_began(file: &str) -> bool {
    let name = file.rsplit(['/', '\\']).next().unwrap_or_default().as_bytes();
    matches!(name, [a, b, c, d, _, _, _, _, tens, units, b'.', ..]
        if [a, b, c, d, tens, units].iter().all(|digit| digit.is_ascii_digit()) && units % 2 == 0)
}

pub(super) fn read_rec(file: &str, text: &str) -> Result<Sheet, Error> {
    let lines: Vec<Line> = lines(text).collect();
    let furthest =
        lines[2..].iter().map_while(|(_, line)| pair(line)).map(|(x, y)| x.max(y)).max().unwrap_or(0);
    let size = REC_SIZE.max(furthest.saturating_add(1));
    let names = [0, 1].map(|colour| lines[colour ^ usize::from(second_began(file))].1.into());
    let mut sheet = Sheet { size: Some((size, size)), names, ..Sheet::default() };
    let tail = stones(&mut sheet, &lines[2..], 0)?;
    sheet.verdict = coded(tail.first(), (sheet.tree.nodes().len() - 1) % 2);
    Ok(sheet)
}

/// Names that can be taken for no other line.
fn names(sheet: &Sheet) -> [String; 2] {
    [0, 1].map(|colour| match printable(&sheet.names[colour]).replace([',', ';'], " ") {
        name if name.trim().is_empty() || is_psq(&name) => ["Black", "White"][colour].into(),
        name => name,
    })
}

fn code(sheet: &Sheet) -> String {
    match sheet.verdict {
        Some(Verdict::Loss(_, Ending::Time)) => "15",
        Some(Verdict::Loss(_, Ending::Crash)) => "-2",
        _ => "-1",
    }
    .into()
}

pub(super) fn write(sheet: &Sheet, board: Board) -> Result<String, Error> {
    let mut lines = vec![format!("Piskvorky {}x{}, 11:11, 0", board.columns, board.rows)];
    lines.extend(sheet.by_turns()?.iter().map(|(column, row)| format!("{},{},0", column + 1, row + 1)));
    lines.extend(names(sheet));
    lines.push(code(sheet));
    lines.push(match sheet.verdict {
        Some(Verdict::Loss(loser, _)) => format!("{},{}", 2 - loser, board.rule),
        Some(Verdict::Draw) => format!("0,{}{DRAWN}", board.rule),
        None => format!("0,{}", board.rule),
    });
    Ok(lines.join("\r\n") + "\r\n")
}

pub(super) fn write_rec(sheet: &Sheet, board: Board) -> Result<String, Error> {
    let stones = sheet.by_turns()?;
    if (board.columns, board.rows) != (REC_SIZE, REC_SIZE) || stones.is_empty() {
        return Err(Error::input("a .rec file holds only moves on a board of 20 by 20; .psq holds any"));
    }
    let stones = stones.iter().map(|(column, row)| format!("{column},{row},0"));
    let names = names(sheet).map(|name| name.replace(['(', '=', '<'], " "));
    Ok(names.into_iter().chain(stones).chain([code(sheet)]).map(|line| line + "\r\n").collect())
}
