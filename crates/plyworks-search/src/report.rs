//! What an agent says about its move.

use std::cmp::Ordering;
use std::fmt;
use std::time::Duration;

use plyworks_core::{Game, Notation, Score};

use crate::outlined;
use crate::stats::{Stats, effective_branching};

/// A result that is certain, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proven {
    /// The mover can force a win.
    Win,
    /// The best that either side can force is a draw.
    Draw,
    /// The mover loses against the best play.
    Loss,
}

impl Proven {
    pub(crate) fn of_sign(value: i32) -> Self {
        match value.cmp(&0) {
            Ordering::Greater => Self::Win,
            Ordering::Equal => Self::Draw,
            Ordering::Less => Self::Loss,
        }
    }
}

/// Writes `win`, `draw` or `loss`.
impl fmt::Display for Proven {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
        })
    }
}

/// The value of a win in a game without margins: above every estimate.
pub const WIN_VALUE: f64 = 1_000_000.0;

/// `score` as reports give it.
pub(crate) fn value_of<G: Game>(score: Score) -> f64 {
    match score.margin() {
        Some(margin) if G::MARGINS => f64::from(margin),
        Some(_) => WIN_VALUE.copysign(f64::from(score.raw())),
        None => f64::from(score.raw()) / f64::from(Score::UNIT),
    }
}

/// A chosen move and what is known about it. `M` is the move's text, or inside a search the game's own type.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report<M = String> {
    /// The move to play.
    pub best: M,
    /// The worth of the position to the mover, in the heuristic's units. `None` if nothing was evaluated.
    ///
    /// For a proven win or loss it is a margin that the winner can force, whatever the dice show. The true margin may
    /// be wider, unless the value is [`exact`](Self::exact). In a game without margins it is ±1,000,000. Monte Carlo
    /// search knows no margins, and gives ±1.
    pub value: Option<f64>,
    /// The result, if it is certain.
    pub proven: Option<Proven>,
    /// Whether the value is that of perfect play to the end of the game.
    pub exact: bool,
    /// Whether the move and its value come from an opening book, with no search.
    pub book: bool,
    /// The plies to a proven win or loss, if known.
    pub plies: Option<usize>,
    /// The depth of the last search that was completed, in plies.
    pub depth: usize,
    /// The positions entered, root and leaves included, over all iterations and threads.
    pub nodes: u64,
    /// The children that a textbook search scored only to put them in order.
    pub ordering_nodes: u64,
    /// The shape of the tree, in the final report of a minimax search.
    pub stats: Option<Stats>,
    /// The time taken.
    pub elapsed: Duration,
    /// The line of play expected, from `best` up to the first roll of a die.
    pub pv: Vec<M>,
}

impl<M: Clone> Report<M> {
    /// A report that says nothing but the move.
    pub fn new(best: M) -> Self {
        Self {
            pv: vec![best.clone()],
            best,
            value: None,
            proven: None,
            exact: false,
            book: false,
            plies: None,
            depth: 0,
            nodes: 0,
            ordering_nodes: 0,
            stats: None,
            elapsed: Duration::ZERO,
        }
    }

    /// The effective branching factor of a minimax search: that of a uniform tree with the same depth and nodes.
    pub fn branching(&self) -> Option<f64> {
        (self.stats.is_some() && self.depth > 0).then(|| effective_branching(self.nodes, self.depth))
    }

    /// The report of a search that gave `score` to the non-empty line `pv`. It is `exhaustive` if the
    /// score rests on no estimate.
    pub(crate) fn of_line<G: Game>(game: &G, pv: &[M], score: Score, exhaustive: bool) -> Self {
        // Among several players, only a win against all of them together is certain; and over dice a value
        // of zero may be an even chance, not a draw.
        let duel = game.players() == 2;
        let exact = exhaustive && duel && (!G::CHANCE || G::GIVEN);
        let certain = score.is_win() || (duel && score.is_loss()) || (exact && !G::GIVEN);
        Self {
            value: Some(value_of::<G>(score)),
            proven: certain.then(|| Proven::of_sign(score.raw())),
            exact,
            plies: score.plies().filter(|&plies| certain && plies < Score::FAR && (!G::CHANCE || plies == 1)),
            pv: pv.to_vec(),
            ..Self::new(pv[0].clone())
        }
    }

    /// Withdraws the claim to a certain result.
    pub(crate) fn doubt(&mut self) {
        (self.proven, self.plies, self.exact) = (None, None, false);
    }

    /// The same report with its moves as text.
    pub(crate) fn spelled<G: Notation<Move = M>>(&self, game: &G) -> Report {
        Report {
            best: game.move_text(self.best.clone()),
            pv: outlined::texts(game, &self.pv),
            value: self.value,
            proven: self.proven,
            exact: self.exact,
            book: self.book,
            plies: self.plies,
            depth: self.depth,
            nodes: self.nodes,
            ordering_nodes: self.ordering_nodes,
            stats: self.stats.clone(),
            elapsed: self.elapsed,
        }
    }
}
