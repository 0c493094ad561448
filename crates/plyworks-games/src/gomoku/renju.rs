//! Renju's forbidden points.

use std::fmt;

use super::board::{Line, MIDDLE, Point, Points, REACH, WHOLE_LINE, is_five, run};
use crate::bits::ones;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["six or more in a row", "two fours", "two open threes"][*self as usize])
    }
}

/// Why black may not take `point`, one of the `empty` points, if it may not. A five is always allowed.
pub(super) fn foul(black: &Points, empty: &Points, point: Point) -> Option<Foul> {
    let lines: [Line; 4] = std::array::from_fn(|direction| black.line(point, direction) | MIDDLE);
    let stones = lines.map(|line| line.count_ones());
    // The least that a foul takes is three stones in each of two lines, or five in one.
    if stones.iter().map(|&stones| stones.saturating_sub(1) / 2).sum::<u32>() < 2
        || lines.iter().any(|&line| is_five(line, true))
    {
        return None;
    }
    if lines.iter().any(|&line| is_five(line, false)) {
        return Some(Foul::Overline);
    }
    let gaps: [Line; 4] = std::array::from_fn(|direction| empty.line(point, direction) & !MIDDLE);
    if (0..4).map(|direction| fours(lines[direction], gaps[direction])).sum::<usize>() >= 2 {
        return Some(Foul::DoubleFour);
    }
    let openings: [Line; 4] = std::array::from_fn(|direction| openings(lines[direction], gaps[direction]));
    if openings.iter().filter(|&&points| points != 0).count() < 2 {
        return None;
    }
    // A three is real only if black could go on to make the open four, which is the same question one stone later.
    let (mut black, mut empty) = (*black, *empty);
    black.toggle(point);
    empty.toggle(point);
    let is_real = |&direction: &usize| {
        ones(openings[direction].into()).map(|place| point.along(direction, place)).any(|next| {
            (0..4).all(|direction| !is_five(black.line(next, direction), true))
                && foul(&black, &empty, next).is_none()
        })
    };
    ((0..4).filter(is_real).count() >= 2).then_some(Foul::DoubleThree)
}

/// The different sets of four stones, the middle among them, that one more turns into exactly five.
fn fours(line: Line, gaps: Line) -> usize {
    let completing = ones(gaps.into()).map(|place| line | 1 << place).filter(|&line| is_five(line, true));
    let mut sets = completing.map(|five| run(five) & line);
    // A line has at most one completing point on each side of the middle.
    sets.next().map_or(0, |first| 1 + usize::from(sets.any(|second| second != first)))
}

/// The gaps that would make four in a row through the middle, which either end would turn into exactly five.
fn openings(line: Line, gaps: Line) -> Line {
    let opens = |&place: &usize| {
        let four = run(line | 1 << place);
        let (ends, beyond) =
            ((four << 1 | four >> 1) & !four, (four << 2 | four >> 2) & !(four << 1 | four >> 1));
        four.count_ones() == 4
            && four >> place & 1 == 1
            && ends & !gaps == 0
            && beyond & line & WHOLE_LINE == 0
    };
    ones(gaps.into())
        .filter(|place| place.abs_diff(REACH) < 4)
        .filter(opens)
        .fold(0, |points, place| points | 1 << place)
}
