//! What a stone on an empty point would make along one line. The table is derived from the definition of a five.

use std::sync::LazyLock;

use plyworks_core::Player;

use super::board::{Line, REACH, is_five};
use super::caro;
use super::rules::Rule;

/// A shape is named for the best that one more stone makes of it, and graded by how many points make that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    /// No five can pass through the point.
    Dead,
    One,
    OpenOne,
    Two,
    OpenTwo,
    WideTwo,
    WidestTwo,
    Three,
    WideThree,
    OpenThree,
    WideOpenThree,
    /// One point completes a five.
    Four,
    /// Two points do.
    OpenFour,
    Five,
}

pub(super) const SHAPES: [Shape; 14] = {
    use Shape::*;
    [
        Dead,
        One,
        OpenOne,
        Two,
        OpenTwo,
        WideTwo,
        WidestTwo,
        Three,
        WideThree,
        OpenThree,
        WideOpenThree,
        Four,
        OpenFour,
        Five,
    ]
};

impl Shape {
    /// The shape without its grade.
    fn plain(self) -> Self {
        match self {
            Self::WideTwo | Self::WidestTwo => Self::OpenTwo,
            Self::WideThree => Self::Three,
            Self::WideOpenThree => Self::OpenThree,
            shape => shape,
        }
    }

    /// The shape that a stone on any of so many `points` turns into this plain one.
    fn before(self, points: usize) -> Self {
        match (self, points) {
            (Self::Five, 1) => Self::Four,
            (Self::Five, _) => Self::OpenFour,
            (Self::OpenFour, 1) => Self::OpenThree,
            (Self::OpenFour, _) => Self::WideOpenThree,
            (Self::Four, ..=2) => Self::Three,
            (Self::Four, _) => Self::WideThree,
            (Self::OpenThree, ..=2) => Self::OpenTwo,
            (Self::OpenThree, 3) => Self::WideTwo,
            (Self::OpenThree, _) => Self::WidestTwo,
            (Self::Three, _) => Self::Two,
            (Self::OpenTwo, _) => Self::OpenOne,
            (Self::Dead, _) => Self::Dead,
            _ => Self::One,
        }
    }
}

/// A line without its middle, in base 3: a digit is 0 for an empty point, [`OWN`] or [`BLOCKED`].
pub(super) type Code = u16;
pub(super) const OWN: Code = 1;
/// An opposing stone, or off the board.
pub(super) const BLOCKED: Code = 2;
/// The value of the digit of each place in a line.
pub(super) const DIGITS: [Code; 2 * REACH + 1] = [1, 3, 9, 27, 81, 0, 243, 729, 2187, 6561, 19683];
const CODES: usize = 3 * 19683;

/// As long as a code can be, so that a look-up needs no check.
pub(super) type ShapeTable = [Shape; 1 << Code::BITS];

/// The shape of every line, for a player who needs `exact`ly five or not.
pub(super) fn shapes(exact: bool) -> &'static ShapeTable {
    static TABLES: [LazyLock<Box<ShapeTable>>; 2] =
        [LazyLock::new(|| derive(Rule::Freestyle)), LazyLock::new(|| derive(Rule::Standard))];
    &TABLES[usize::from(exact)]
}

/// The shape of every line for `player`, under any rule.
pub(super) fn shapes_under(rule: Rule, player: Player) -> &'static ShapeTable {
    static CAROS: [LazyLock<Box<ShapeTable>>; 2] =
        [LazyLock::new(|| derive(Rule::Caro)), LazyLock::new(|| derive(Rule::Caro6))];
    if rule.is_caro() { &CAROS[usize::from(rule == Rule::Caro6)] } else { shapes(rule.is_exact(player)) }
}

fn derive(rule: Rule) -> Box<ShapeTable> {
    let mut table: Box<ShapeTable> =
        vec![Shape::Dead; 1 << Code::BITS].try_into().expect("the length is right");
    // Adding a stone raises the code, so every successor is known by the time that it is needed.
    for code in (0..CODES).rev() {
        let (mut own, mut best, mut points): (Line, _, _) = (0, Shape::Dead, 0);
        let (mut blocked, mut stoppable): (Line, _) = (0, false);
        for (place, digit) in DIGITS.map(usize::from).into_iter().enumerate().filter(|&(_, digit)| digit > 0)
        {
            own |= Line::from(code / digit % 3 == usize::from(OWN)) << place;
            blocked |= Line::from(code / digit % 3 == usize::from(BLOCKED)) << place;
            if code / digit % 3 == 0 {
                stoppable |= rule.is_caro() && table[code + usize::from(BLOCKED) * digit] < Shape::Four;
                let next = table[code + digit].plain();
                points = usize::from(next >= best) + if next > best { 0 } else { points };
                best = best.max(next);
            }
        }
        let five = if rule.is_caro() {
            caro::is_five(own, blocked, rule)
        } else {
            is_five(own, rule == Rule::Standard)
        };
        table[code] = match best.before(points) {
            _ if five => Shape::Five,
            // In caro, one stone may stop both fives.
            Shape::OpenFour if stoppable => Shape::Four,
            shape => shape,
        };
    }
    table
}
