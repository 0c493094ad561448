//! What a stone on an empty point would make with all four of its lines.

use std::sync::LazyLock;

use super::shapes::{SHAPES, Shape};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Threat {
    #[default]
    None,
    /// An open two, or a three that is closed.
    Two,
    /// Two of those.
    Twos,
    /// An open three.
    Three,
    /// An open three that also builds in another line.
    StrongThree,
    /// Two open threes.
    Fork,
    /// A four that leads nowhere by itself.
    Four,
    /// A four with a three in another line, which may be the start of a win by fours.
    StrongFour,
    /// Two ways to make five next move: an open four, or two fours.
    Winning,
    Five,
}

pub(super) const THREATS: usize = Threat::Five as usize + 1;

/// Where the fields of a [`Pattern`] begin. Its cross takes the lowest bits.
const CLASS_SHIFT: u32 = Cross::BITS;
const THREAT_SHIFT: u32 = 28;

/// What a stone of one player would make on one point, packed in a word: its [`Cross`], the class of that, and its
/// [`Threat`]. A point that is not empty has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pattern(u32);

impl Pattern {
    #[inline(always)]
    pub fn cross(self) -> Cross {
        self.0 as Cross
    }

    /// Its shapes without their directions; 0 if no stone of the player's shares a line with it.
    #[inline(always)]
    pub fn class(self) -> usize {
        (self.0 >> CLASS_SHIFT) as usize % CLASS_SLOTS
    }

    /// Its [`Threat`], as a number.
    #[inline(always)]
    pub fn level(self) -> usize {
        (self.0 >> THREAT_SHIFT) as usize
    }

    #[inline(always)]
    pub fn reaches(self, threat: Threat) -> bool {
        self.0 >= (threat as u32) << THREAT_SHIFT
    }
}

/// The worth of being able to make each shape, and what each threat adds.
const SHAPE_WORTH: [u8; SHAPES.len()] = [0, 0, 0, 2, 5, 6, 7, 7, 8, 20, 22, 20, 40, 30];
const THREAT_WORTH: [u8; THREATS] = [0, 0, 5, 0, 15, 55, 0, 50, 50, 0];

/// The ways to choose four of the shapes below a five, and one class for all fives.
pub(super) const CLASSES: usize = 1821;
const CLASS_SLOTS: usize = CLASSES.next_power_of_two();

/// The class of four shapes in rising order, by the combinatorial number system.
fn class(shapes: [Shape; 4]) -> usize {
    let [a, b, c, d] = shapes.map(|shape| shape as usize);
    match shapes[3] {
        Shape::Five => CLASSES - 1,
        best if best <= Shape::OpenOne => 0,
        _ => a + b * (b + 1) / 2 + c * (c + 1) * (c + 2) / 6 + d * (d + 1) * (d + 2) * (d + 3) / 24,
    }
}

fn threat([.., second, best]: [Shape; 4]) -> Threat {
    match best {
        Shape::Five => Threat::Five,
        Shape::OpenFour => Threat::Winning,
        Shape::Four if second == Shape::Four => Threat::Winning,
        Shape::Four if second >= Shape::Three => Threat::StrongFour,
        Shape::Four => Threat::Four,
        _ if second >= Shape::OpenThree => Threat::Fork,
        _ if best >= Shape::OpenThree && second >= Shape::OpenTwo => Threat::StrongThree,
        _ if best >= Shape::OpenThree => Threat::Three,
        _ if second >= Shape::OpenTwo => Threat::Twos,
        _ if best >= Shape::OpenTwo => Threat::Two,
        _ => Threat::None,
    }
}

/// The shapes of the four lines through a point, by direction.
pub(super) type Cross = u16;
const SHAPE_BITS: usize = 4;
const SHAPE_MASK: Cross = (1 << SHAPE_BITS) - 1;

/// `cross` with another shape in one direction.
#[inline(always)]
pub(super) fn with_shape(cross: Cross, direction: usize, shape: Shape) -> Cross {
    let shift = SHAPE_BITS * direction;
    cross & !(SHAPE_MASK << shift) | (shape as Cross) << shift
}

fn sorted(cross: usize) -> [Shape; 4] {
    let number = |direction| cross >> (SHAPE_BITS * direction) & usize::from(SHAPE_MASK);
    let mut shapes = [0, 1, 2, 3].map(|direction| *SHAPES.get(number(direction)).unwrap_or(&Shape::Dead));
    shapes.sort_unstable();
    shapes
}

pub(super) struct Tables {
    /// By cross.
    pub patterns: Box<[Pattern; 1 << Cross::BITS]>,
    /// By class: the estimate that the fitted weights correct.
    pub worth: [u8; CLASS_SLOTS],
    /// By class: its shapes.
    members: [[Shape; 4]; CLASSES],
}

pub(super) static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let mut tables = Tables {
        patterns: vec![Pattern(0); 1 << Cross::BITS].try_into().expect("the length is right"),
        worth: [0; CLASS_SLOTS],
        members: [[Shape::Dead; 4]; CLASSES],
    };
    for cross in (0..1 << Cross::BITS).rev() {
        let shapes = sorted(cross);
        let (class, threat) = (class(shapes), threat(shapes) as usize);
        tables.patterns[cross] = Pattern((threat << THREAT_SHIFT | class << CLASS_SHIFT | cross) as u32);
        tables.worth[class] =
            THREAT_WORTH[threat] + shapes.iter().map(|&shape| SHAPE_WORTH[shape as usize]).sum::<u8>();
        tables.members[class] = shapes;
    }
    tables
});

/// Where each kind of group begins. A shape has 16 places, and so has a threat.
const PLACES: u32 = 1 << SHAPE_BITS;
const LESSER_SHAPE: u32 = 0;
const BEST_SHAPE: u32 = LESSER_SHAPE + PLACES;
const THREAT: u32 = BEST_SHAPE + PLACES;
const BEST_AND_SECOND: u32 = THREAT + PLACES;
const BEST_AND_THIRD: u32 = BEST_AND_SECOND + PLACES * PLACES;
/// Every group is below this.
pub(super) const GROUPS: u32 = BEST_AND_THIRD + PLACES * PLACES;

/// What a class has in common with others, so that a rare class learns from them: each of its shapes, its threat, and
/// its best shape together with each of the next two.
pub(super) fn groups(class: usize) -> Vec<u32> {
    let shapes = TABLES.members[class];
    let [fourth, third, second, best] = shapes.map(|shape| shape as u32);
    if shapes[3] <= Shape::OpenOne {
        return Vec::new();
    }
    vec![
        LESSER_SHAPE + fourth,
        LESSER_SHAPE + third,
        LESSER_SHAPE + second,
        BEST_SHAPE + best,
        THREAT + threat(shapes) as u32,
        BEST_AND_SECOND + PLACES * best + second,
        BEST_AND_THIRD + PLACES * best + third,
    ]
}
