//! What a stone on an empty point would make: along each line a [`Shape`], and with all four a [`Threat`].
//! Both come from tables that are derived from the definition of a five.

use std::sync::LazyLock;

use super::board::{Line, REACH, is_five};

/// Each shape is one stone short of the one two places above it; a four is one short of a five.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    /// No five can pass through the point.
    Dead,
    One,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    /// One point completes a five.
    Four,
    /// Two points do.
    OpenFour,
    Five,
}

const SHAPES: [Shape; 9] = {
    use Shape::*;
    [Dead, One, Two, OpenTwo, Three, OpenThree, Four, OpenFour, Five]
};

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
        [LazyLock::new(|| derive(false)), LazyLock::new(|| derive(true))];
    &TABLES[usize::from(exact)]
}

fn derive(exact: bool) -> Box<ShapeTable> {
    let mut table: Box<ShapeTable> =
        vec![Shape::Dead; 1 << Code::BITS].try_into().expect("the length is right");
    // Adding a stone raises the code, so every successor is known by the time that it is needed.
    for code in (0..CODES).rev() {
        let (mut own, mut best, mut fives): (Line, _, _) = (0, Shape::Dead, 0);
        for (place, digit) in DIGITS.map(usize::from).into_iter().enumerate().filter(|&(_, digit)| digit > 0)
        {
            own |= Line::from(code / digit % 3 == usize::from(OWN)) << place;
            if code / digit % 3 == 0 {
                best = best.max(table[code + digit]);
                fives += usize::from(table[code + digit] == Shape::Five);
            }
        }
        table[code] = match best {
            _ if is_five(own, exact) => Shape::Five,
            Shape::Five if fives > 1 => Shape::OpenFour,
            Shape::Five => Shape::Four,
            Shape::Dead => Shape::Dead,
            _ => SHAPES[(best as usize).saturating_sub(2).max(1)],
        };
    }
    table
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Threat {
    #[default]
    None,
    /// A four that leads nowhere by itself.
    Four,
    /// A four that also builds in another line, and so may be the start of a win by fours.
    StrongFour,
    /// Two ways to make five next move: an open four, or two fours.
    Winning,
    Five,
}

pub(super) const THREATS: usize = 5;

/// What a point is to one player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Prospect {
    pub threat: Threat,
    pub worth: i16,
}

/// The worth of being able to make each shape.
const WORTH: [i16; 9] = [0, 1, 4, 12, 14, 42, 40, 90, 60];
/// What is added when one stone makes two things at once.
const TWO_TWOS: i16 = 10;
const THREE_AND_MORE: i16 = 30;
const TWO_THREES: i16 = 110;
const FOUR_AND_MORE: i16 = 35;
const FOUR_AND_THREE: i16 = 220;

/// Four shapes, four bits each.
pub(super) type Cross = u16;

pub(super) static PROSPECTS: LazyLock<Box<[Prospect; 1 << Cross::BITS]>> = LazyLock::new(|| {
    let prospect = |cross: usize| {
        let mut shapes = [0, 4, 8, 12].map(|shift| *SHAPES.get(cross >> shift & 15).unwrap_or(&Shape::Dead));
        shapes.sort_unstable();
        let (threat, bonus) = match (shapes[3], shapes[2]) {
            (Shape::Five, _) => (Threat::Five, 0),
            (Shape::OpenFour, _) => (Threat::Winning, 0),
            (Shape::Four, Shape::Four) => (Threat::Winning, FOUR_AND_THREE),
            (Shape::Four, Shape::OpenThree) => (Threat::StrongFour, FOUR_AND_THREE),
            (Shape::Four, Shape::Three | Shape::OpenTwo) => (Threat::StrongFour, FOUR_AND_MORE),
            (Shape::Four, _) => (Threat::Four, 0),
            (Shape::OpenThree, Shape::OpenThree) => (Threat::None, TWO_THREES),
            (Shape::OpenThree, Shape::Three | Shape::OpenTwo) => (Threat::None, THREE_AND_MORE),
            (_, Shape::Three | Shape::OpenTwo) => (Threat::None, TWO_TWOS),
            _ => (Threat::None, 0),
        };
        Prospect { threat, worth: bonus + shapes.iter().map(|&shape| WORTH[shape as usize]).sum::<i16>() }
    };
    (0..1 << Cross::BITS).map(prospect).collect::<Vec<_>>().try_into().expect("the length is right")
});
