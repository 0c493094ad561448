//! The ladder of opponents. A weaker level looks less far and misjudges positions, as a person does, and
//! plays the same on any machine.

/// The level with no handicap.
pub(crate) const FULL_STRENGTH: usize = 10;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Level {
    pub depth: Option<usize>,
    pub nodes: Option<u64>,
    /// The largest error added to an estimate, in tenths of the game's grain.
    pub error: i32,
    /// Whether it may use the game's tactical advice at all.
    pub tactical: bool,
}

/// Depth, nodes and error of levels 1 to 9.
type Handicaps = [(usize, u64, i32); FULL_STRENGTH - 1];

/// Depth is what mostly binds. The errors keep the levels apart where more search gains little, or where time is too
/// short for it.
const HANDICAPS: Handicaps = [
    (1, 2_000, 80),
    (2, 400, 60),
    (3, 800, 46),
    (4, 1_500, 35),
    (6, 3_000, 26),
    (8, 6_000, 19),
    (10, 12_000, 13),
    (13, 24_000, 9),
    (16, 50_000, 5),
];
/// With dice, nodes bind. Errors partly cancel in an average, and luck hides much of what a long search gains; so the
/// errors are larger, and the levels stop further below full strength.
const HANDICAPS_WITH_DICE: Handicaps = [
    (1, 2_000, 120),
    (2, 300, 112),
    (2, 550, 86),
    (3, 750, 74),
    (3, 1_100, 63),
    (4, 1_600, 52),
    (5, 2_600, 41),
    (7, 5_000, 30),
    (10, 11_000, 18),
];
const FIRST_TACTICAL: usize = 2;

impl Level {
    /// Level 1 is a beginner.
    pub fn new(number: usize, dice: bool) -> Self {
        let handicaps = if dice { &HANDICAPS_WITH_DICE } else { &HANDICAPS };
        let tactical = number >= FIRST_TACTICAL;
        match handicaps.get(number - 1) {
            Some(&(depth, nodes, error)) => Self { depth: Some(depth), nodes: Some(nodes), error, tactical },
            None => Self { depth: None, nodes: None, error: 0, tactical },
        }
    }

    /// The largest error on the scale of scores, in a game with this `grain`.
    #[inline]
    pub fn largest_error(&self, grain: i32) -> i64 {
        i64::from(grain) * i64::from(self.error) / 10
    }
}
