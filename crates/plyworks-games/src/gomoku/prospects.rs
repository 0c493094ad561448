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

/// What a point is to one player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Prospect {
    /// Its shapes without their directions; 0 if no stone of the player's shares a line with it.
    pub class: u16,
    pub threat: Threat,
    /// The estimate that the fitted weights correct.
    pub worth: u8,
}

/// The worth of being able to make each shape, and what each threat adds.
const SHAPE_WORTH: [u8; SHAPES.len()] = [0, 0, 0, 2, 5, 6, 7, 7, 8, 20, 22, 20, 40, 30];
const THREAT_WORTH: [u8; THREATS] = [0, 0, 5, 0, 15, 55, 0, 50, 50, 0];

/// The ways to choose four of the shapes below a five, and one class for all fives.
pub(super) const CLASSES: usize = 1821;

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

/// Four shapes, four bits each.
pub(super) type Cross = u16;

fn sorted(cross: usize) -> [Shape; 4] {
    let mut shapes = [0, 4, 8, 12].map(|shift| *SHAPES.get(cross >> shift & 15).unwrap_or(&Shape::Dead));
    shapes.sort_unstable();
    shapes
}

pub(super) static PROSPECTS: LazyLock<Box<[Prospect; 1 << Cross::BITS]>> = LazyLock::new(|| {
    let prospect = |shapes: [Shape; 4]| {
        let threat = threat(shapes);
        let worth = THREAT_WORTH[threat as usize]
            + shapes.iter().map(|&shape| SHAPE_WORTH[shape as usize]).sum::<u8>();
        Prospect { class: class(shapes) as u16, threat, worth }
    };
    (0..1 << Cross::BITS)
        .map(sorted)
        .map(prospect)
        .collect::<Vec<_>>()
        .try_into()
        .expect("the length is right")
});

/// What a class shares with others: each shape, each with the best, and the threat. All are below 1,000.
pub(super) fn groups(of: usize) -> Vec<u32> {
    static MEMBERS: LazyLock<Vec<[Shape; 4]>> = LazyLock::new(|| {
        let mut members = vec![[Shape::Dead; 4]; CLASSES];
        (0..1 << Cross::BITS).rev().map(sorted).for_each(|shapes| members[class(shapes)] = shapes);
        members
    });
    let shapes = MEMBERS[of];
    let [a, b, c, d] = shapes.map(|shape| shape as u32);
    if shapes[3] <= Shape::OpenOne {
        return Vec::new();
    }
    vec![a, b, c, 16 + d, 32 + threat(shapes) as u32, 64 + 16 * d + c, 320 + 16 * d + b]
}
