//! The tree that a textbook search really visited.

use plyworks_core::Player;

use crate::Report;

/// A record of a search, from [`LiveGame::trace`](crate::LiveGame::trace).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// What the search answered.
    pub report: Report,
    /// The nodes in the order in which they were entered. Each iteration has a root of its own. If there were too
    /// many, the deepest levels are left out; the [sizes](Visit::size) of the roots always add up to the node count.
    pub visits: Vec<Visit>,
}

/// What happens at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The player who moves at the root chooses.
    Max,
    /// Another player chooses.
    Min(Player),
    /// A die is rolled.
    Chance,
    /// The depth is used up, and the heuristic gives the value.
    Horizon,
    /// The game is over.
    End,
}

/// What a node's value says of its true minimax value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// They are equal.
    Exact,
    /// The true value is at least this.
    Lower,
    /// The true value is at most this.
    Upper,
}

/// A value to MAX.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Worth {
    /// As [`Report::value`]; infinite at an open end of a window.
    pub value: f64,
    /// Whether it is a win or a loss, which outranks any estimate.
    pub decisive: bool,
}

/// One node of a [`Trace`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Visit {
    /// The moves and rolls between the root and here.
    pub level: usize,
    /// The move or roll that led here; `None` at a root.
    pub mv: Option<String>,
    /// What happens here.
    pub role: Role,
    /// The plies that were left to search.
    pub depth: usize,
    /// Alpha and beta on entry, in a search that prunes.
    pub window: Option<[Worth; 2]>,
    /// The value returned; `None` if the search was stopped first.
    pub value: Option<Worth>,
    /// In max-n, the value to each player, by seat; otherwise empty.
    pub values: Vec<Worth>,
    /// What that value says.
    pub bound: Bound,
    /// Whether the transposition table gave it.
    pub from_table: bool,
    /// The moves that a cut-off left unsearched.
    pub pruned: Vec<String>,
    /// The nodes entered here and below, whether or not they are listed.
    pub size: u64,
}
