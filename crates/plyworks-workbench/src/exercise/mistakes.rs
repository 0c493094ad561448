//! The catalogue of wrong searches. Each is one change to the model search, under a name that is part of the API.

use super::conventions::Conventions;
use super::course::Course;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Slip {
    None,
    NeverPrunes,
    Prunes,
    /// These bounds are never updated: alpha below the root, beta, and alpha at the root.
    Stale {
        alpha: bool,
        beta: bool,
        root: bool,
    },
    /// A child gets only the bound that its parent moves: as far as the parent has moved it, or with what it inherited.
    OwnBound {
        inherited: bool,
    },
    /// The search is cut while the window is open, at the root too or not.
    ReversedTest {
        root: bool,
    },
    /// A value is tested against the bound that its own node moves.
    TestsOwnBound,
    MovesOtherBound,
    SwapsBounds,
    SharesBounds,
    /// The root takes a move whose value only equals the best.
    TakesEqual,
    /// A cut-off returns the best of the earlier moves.
    DropsValue,
    Depth(i32),
    DepthInRounds,
    FreeExtraTurn,
    /// The sides take turns whoever is to move. A negamax then also values leaves for the wrong one.
    Alternates {
        negamax: bool,
    },
    /// Estimates, and perhaps results too, are for this side.
    View {
        side: Side,
        ends: bool,
    },
    ReportsForFirst,
    AlwaysMax,
    Inverted {
        root: bool,
    },
    StartsAtZero,
    /// A finished game is worth infinity against whoever would move next. With `passes`, that is never the last mover.
    NoEndTest {
        passes: bool,
    },
    IgnoresResult,
    SmallWin,
    Skips {
        last: bool,
    },
    /// One of the game's own misreadings.
    Rules(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Side {
    Mover,
    Waiting,
    Min,
    First,
}

/// A way to be wrong: by a slip, or by a convention other than the stated one.
#[derive(Clone, Copy)]
pub(super) struct Suspect {
    pub name: &'static str,
    pub help: &'static str,
    pub slip: Slip,
    pub conventions: Conventions,
}

type Entry = (&'static str, &'static str, &'static [Slip]);

const fn stale(alpha: bool, beta: bool, root: bool) -> Slip {
    Slip::Stale { alpha, beta, root }
}

const fn views(side: Side) -> [Slip; 2] {
    [Slip::View { side, ends: true }, Slip::View { side, ends: false }]
}

/// In each list the commoner mistakes come first, and so are named first where the answers fit several.
const OF_PRUNING: &[Entry] = &[
    (
        "never-prunes",
        "Your search enters every node, as minimax does. Update alpha and beta, hand them to each child, and leave the \
         loop when the window closes. If your test compares alpha with beta, one stale bound is enough to keep it open.",
        &[Slip::NeverPrunes],
    ),
    (
        "bound-not-updated",
        "The root does not raise alpha after each of its moves, so every move is searched with an open window.",
        &[stale(false, false, true)],
    ),
    (
        "bound-not-updated",
        "MAX never raises alpha, or MIN never tests it. MIN's nodes are searched in full when they could be cut off.",
        &[stale(true, false, true), stale(true, false, false)],
    ),
    (
        "bound-not-updated",
        "MIN never lowers beta, or MAX never tests it. MAX's nodes are searched in full when they could be cut off.",
        &[stale(false, true, false), stale(false, true, true)],
    ),
    (
        "bound-not-updated",
        "Below the root, neither alpha nor beta is ever updated.",
        &[stale(true, true, false)],
    ),
    (
        "bound-not-passed-down",
        "A child gets only the bound that its parent moves. Hand down both alpha and beta: a bound from far above can \
         cut a node off too.",
        &[Slip::OwnBound { inherited: false }, Slip::OwnBound { inherited: true }],
    ),
    (
        "wrong-comparison",
        "The test for a cut-off is the wrong way round: your search leaves a node while its window is still open.",
        &[Slip::ReversedTest { root: true }, Slip::ReversedTest { root: false }],
    ),
    (
        "wrong-comparison",
        "A value is tested against the wrong bound. MAX is cut off by beta, and MIN by alpha.",
        &[Slip::TestsOwnBound],
    ),
    (
        "bound-taken-for-value",
        "The root takes a later move whose value only equals the best. After a cut-off that value is a bound, and the \
         move may be far worse. Compare with >.",
        &[Slip::TakesEqual],
    ),
    (
        "wrong-bound-updated",
        "The wrong bound is updated. MAX raises alpha, and MIN lowers beta.",
        &[Slip::MovesOtherBound],
    ),
    ("bounds-swapped", "Alpha and beta change places on their way to a child.", &[Slip::SwapsBounds]),
    (
        "bounds-shared",
        "All nodes share one alpha and one beta, so what a child learns leaks to its parent and its siblings. Make them \
         parameters.",
        &[Slip::SharesBounds],
    ),
    (
        "cut-off-drops-value",
        "A node that is cut off returns its best value from before the move that caused the cut-off.",
        &[Slip::DropsValue],
    ),
];

const OF_MINIMAX: &[Entry] = &[(
    "prunes",
    "Your search cuts nodes off. This exercise asks for minimax, which enters them all.",
    &[Slip::Prunes],
)];

const OF_BOTH: &[Entry] = &[
    (
        "too-shallow",
        "Your search stops one ply early. At depth 1, the root's children are the leaves.",
        &[Slip::Depth(-1)],
    ),
    (
        "too-deep",
        "Your search goes one ply too far. The root's own move uses up a ply too.",
        &[Slip::Depth(1)],
    ),
    (
        "sides-alternate",
        "Your search changes sides at every ply, but a player can move twice in a row. Ask the position who is to move.",
        &[Slip::Alternates { negamax: false }, Slip::Alternates { negamax: true }],
    ),
    (
        "wrong-side",
        "Leaves are valued for the player who is to move there. Value them all for MAX, who moves at the root.",
        &views(Side::Mover),
    ),
    (
        "wrong-side",
        "Leaves are valued for MIN. Value them for MAX, who moves at the root.",
        &views(Side::Min),
    ),
    (
        "wrong-side",
        "Leaves are valued for player 1, even when player 2 moves at the root and so is MAX.",
        &views(Side::First),
    ),
    (
        "wrong-side",
        "Leaves are valued for the player who is not to move there. Value them all for MAX, who moves at the root.",
        &views(Side::Waiting),
    ),
    (
        "value-for-wrong-side",
        "The value is printed for player 1. Print it for the player who moves at the root.",
        &[Slip::ReportsForFirst],
    ),
    (
        "extra-turn-costs-no-depth",
        "A move that earns another is not counted. Every move is a ply.",
        &[Slip::FreeExtraTurn],
    ),
    (
        "min-maximises",
        "MIN takes its largest child, as MAX does. It must take the smallest.",
        &[Slip::AlwaysMax],
    ),
    (
        "min-and-max-swapped",
        "MAX takes its smallest child, and MIN its largest.",
        &[Slip::Inverted { root: true }, Slip::Inverted { root: false }],
    ),
    (
        "best-starts-at-zero",
        "A node's best value starts at 0, so it wins over children that are all worse. Start at minus or plus infinity.",
        &[Slip::StartsAtZero],
    ),
    (
        "no-end-test",
        "A finished game is searched like any other node, and with no moves it returns infinity. Test for the end first.",
        &[Slip::NoEndTest { passes: true }, Slip::NoEndTest { passes: false }],
    ),
    (
        "ignores-result",
        "A finished game gets the heuristic's estimate. It is worth its result.",
        &[Slip::IgnoresResult],
    ),
    (
        "win-too-small",
        "A win is worth 1, which is less than a good estimate. It must outrank them all.",
        &[Slip::SmallWin],
    ),
    ("move-skipped", "The last move of each node is never tried.", &[Slip::Skips { last: true }]),
    ("move-skipped", "The first move of each node is never tried.", &[Slip::Skips { last: false }]),
    (
        "depth-in-rounds",
        "Your search goes twice as deep as it should. Depth counts single moves.",
        &[Slip::DepthInRounds],
    ),
];

/// All the ways to be wrong in a course.
pub(super) fn suspects(course: &Course) -> Vec<Suspect> {
    let stated = course.conventions;
    let relaxed = [
        (
            "wrong-comparison",
            "Your search cuts by the other rule, > or >=.",
            Conventions { cut: None, ..stated },
        ),
        (
            "wrong-tie",
            "Of equally good moves, you choose another than the stated one.",
            Conventions { ties: None, ..stated },
        ),
        (
            "wrong-order",
            "Your search tries the moves in another order than the stated one.",
            Conventions { order: None, ..stated },
        ),
        (
            "wrong-win-value",
            "A finished game is not given the stated value.",
            Conventions { win: None, ..stated },
        ),
    ];
    let relaxed = relaxed.into_iter().filter(|&(.., conventions)| conventions != stated);
    let mut all = Vec::from_iter(relaxed.map(|(name, help, conventions)| Suspect {
        name,
        help,
        slip: Slip::None,
        conventions,
    }));
    for &(name, help, slips) in if course.prunes { OF_PRUNING } else { OF_MINIMAX }.iter().chain(OF_BOTH) {
        all.extend(slips.iter().map(|&slip| Suspect { name, help, slip, conventions: stated }));
    }
    // With margins, a win that is worth just its margin is a sound convention.
    all.retain(|suspect| suspect.slip != Slip::SmallWin || course.margins.is_none() && !course.given);
    all.extend(course.misreadings().iter().enumerate().map(|(place, rules)| Suspect {
        name: rules.name,
        help: rules.help,
        slip: Slip::Rules(place),
        conventions: stated,
    }));
    all
}
