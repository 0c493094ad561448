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

/// Depth, nodes and error of levels 1 to 9. Depth is what binds in most games, and nodes where there are dice. The
/// errors keep the levels apart where more search gains little, or where time is too short for it.
const HANDICAPS: [(usize, u64, i32); FULL_STRENGTH - 1] = [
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
const FIRST_TACTICAL: usize = 2;

impl Level {
    /// Level 1 is a beginner.
    pub fn new(number: usize) -> Self {
        let tactical = number >= FIRST_TACTICAL;
        match HANDICAPS.get(number - 1) {
            Some(&(depth, nodes, error)) => Self { depth: Some(depth), nodes: Some(nodes), error, tactical },
            None => Self { depth: None, nodes: None, error: 0, tactical },
        }
    }
}
