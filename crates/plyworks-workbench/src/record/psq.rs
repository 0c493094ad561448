//! Piskvork's `.psq`: a header, a line `x,y,ms` for each stone, from 1, and then perhaps names and codes.

use plyworks::{Error, Player};
use plyworks_files::printable;

use super::points::{Sheet, board, numbers, stones};
use super::{Ending, Record};

pub(super) fn read(text: &str) -> Result<Sheet, Error> {
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()).peekable();
    let header = lines.next().map_or(String::new(), |(_, line)| line.to_lowercase());
    let size = header.split([' ', '\t', ',']).find_map(|word| word.split_once('x'));
    let size = size.filter(|(width, height)| width == height).and_then(|(width, _)| width.parse().ok());
    let size =
        size.ok_or_else(|| Error::input("the first line must give a square board, as in Piskvorky 15x15"))?;
    let mut sheet = Sheet { size: Some(size), ..Sheet::default() };
    let stone = |line: &str| {
        numbers(&line.split([',', ';']).take(2).collect::<Vec<_>>().join(",")).filter(|pair| pair.len() == 2)
    };
    while let Some((number, pair)) = lines.peek().and_then(|&(number, line)| Some((number, stone(line)?))) {
        if pair.iter().any(|place| !(1..=size).contains(place)) {
            return Err(Error::input(format!("line {number}: {},{} is not on the board", pair[0], pair[1])));
        }
        sheet.moves.push((pair[0] - 1, pair[1] - 1));
        lines.next();
    }
    let tail: Vec<(usize, &str)> = lines.collect();
    if let Some(&(number, _)) =
        tail.first().filter(|_| tail.iter().any(|(_, line)| numbers(line).is_some_and(|all| all.len() > 1)))
    {
        return Err(Error::input(format!(
            "line {number} is not a move of the form x,y,ms, yet moves follow it"
        )));
    }
    if let [(_, first), (_, second), ..] = tail[..] {
        sheet.names = vec![first.into(), second.into()];
    }
    let to_move = Player::new(sheet.moves.len() % 2);
    sheet.loser = match tail.get(2).map(|&(_, code)| code) {
        Some("15") => Some((to_move, Ending::Time)),
        Some("-2") => Some((to_move, Ending::Crash)),
        _ => None,
    };
    // The judge's last line names the tournament, which names the rule.
    sheet.rule = tail.get(3).and_then(|(_, line)| line.split_once(',')).unwrap_or_default().1.into();
    Ok(sheet)
}

pub(super) fn write(record: &Record) -> Result<String, Error> {
    let (size, rule) = board(&record.game)?;
    let mut lines = vec![format!("Piskvorky {size}x{size}, 11:11, 0")];
    lines.extend(stones(record).iter().map(|(column, row)| format!("{},{},0", column + 1, row + 1)));
    // A name must not read as a move.
    let name = |seat: usize| {
        record
            .seats
            .get(seat)
            .map(|name| printable(name).replace([',', ';'], " "))
            .filter(|name| !name.trim().is_empty())
    };
    lines.extend([name(0).unwrap_or("Black".into()), name(1).unwrap_or("White".into())]);
    lines.push(
        match record.ending() {
            Some(Ending::Time) => "15",
            Some(Ending::Crash) => "-2",
            _ => "-1",
        }
        .into(),
    );
    let winner =
        record.outcomes.iter().flatten().position(|outcome| outcome.rank == 2).map_or(0, |loser| 2 - loser);
    lines.push(format!("{winner},{rule}"));
    Ok(lines.join("\r\n") + "\r\n")
}
