//! Exact values: what a solver must do, and what callers get.

mod book;
mod driver;
mod generic;

use std::path::PathBuf;
use std::time::Duration;

use plyworks_core::{Error, Game};

pub use book::BookLine;
pub(crate) use driver::solve;
pub(crate) use generic::GenericSolver;

use crate::{Budget, Cache, Proven, Signal};

/// What is known of a value: the final margin for the mover, or 1, 0 or -1 in a game without margins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The value is at least this.
    pub lower: i32,
    /// The value is at most this.
    pub upper: i32,
}

impl Bounds {
    /// Wider than any value.
    pub const ALL: Self = Self { lower: -(1 << 20), upper: 1 << 20 };

    /// The bounds of a known value.
    pub const fn exactly(value: i32) -> Self {
        Self { lower: value, upper: value }
    }

    /// The value, if the bounds have met.
    pub fn value(self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// The result, if the bounds leave only one.
    pub fn proven(self) -> Option<Proven> {
        (self.lower.signum() == self.upper.signum()).then(|| Proven::of_sign(self.lower))
    }

    /// Whether these bounds give the value, or show that it is not strictly inside `window`.
    pub fn settle(self, window: Self) -> bool {
        self.lower == self.upper || self.lower >= window.upper || self.upper <= window.lower
    }
}

/// The same knowledge from the opponent's side.
impl std::ops::Neg for Bounds {
    type Output = Self;

    fn neg(self) -> Self {
        Self { lower: -self.upper, upper: -self.lower }
    }
}

/// What a [`Solver`] has shown about one position.
#[derive(Clone, Copy, Debug)]
pub struct Proof<M> {
    /// The bounds on its value.
    pub bounds: Bounds,
    /// A move that secures the lower bound.
    pub best: M,
}

/// What a [`Solver`] may use.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Resources {
    /// The most threads.
    pub threads: usize,
    /// The most memory for all its tables together, in bytes.
    pub memory: usize,
    /// Where to keep tables between runs, if anywhere.
    pub cache: Option<Cache>,
    /// The file to resume from and to save progress in, if any.
    pub checkpoint: Option<PathBuf>,
}

/// Finds exact values in a two-player game without dice. It keeps its tables from one call to the next.
pub trait Solver<G: Game>: Send {
    /// Roughly how many nodes it would take to solve `state`. The engine tries only what looks within reach.
    fn effort(&self, state: &G::State) -> f64;

    /// Narrows the bounds of the unfinished `state` until they [settle](Bounds::settle) `window`, and calls
    /// `progress` at each step. It returns what it has if the budget or the memory runs out first.
    fn prove(
        &mut self,
        state: &G::State,
        window: Bounds,
        budget: &Budget,
        progress: &mut dyn FnMut(&Proof<G::Move>),
    ) -> Result<Proof<G::Move>, Error>;

    /// Whether an engine that has no limit should think for longer than usual, so that this solver can finish.
    #[doc(hidden)]
    fn is_worth_a_wait(&self) -> bool {
        true
    }

    /// In a game without margins, the move that wins soonest or loses latest in the `state` of this `proof`, and the
    /// plies to the end. If it cannot tell those, it gives the best move that it knows.
    #[doc(hidden)]
    fn shortest(
        &mut self,
        _state: &G::State,
        proof: Proof<G::Move>,
        _budget: &Budget,
    ) -> Result<(G::Move, Option<usize>), Error> {
        Ok((proof.best, None))
    }

    /// The play to the end of a `state` that it has shown to be won or lost, if it gives such lines.
    #[doc(hidden)]
    fn line(&mut self, _state: &G::State, _budget: &Budget) -> Result<Vec<G::Move>, Error> {
        Ok(Vec::new())
    }

    /// Whether it can [`check`](Self::check) a proof of `state`.
    #[doc(hidden)]
    fn can_check(&self, _state: &G::State) -> bool {
        false
    }

    /// Establishes `proof` again by other means, and gives the number of positions that it proved for that; or `None`
    /// if the budget ran out. A proof that does not hold is an error.
    #[doc(hidden)]
    fn check(
        &mut self,
        _state: &G::State,
        _proof: &Proof<G::Move>,
        _budget: &Budget,
    ) -> Result<Option<usize>, Error> {
        Ok(None)
    }

    /// The exact value of `state` and a line of perfect play, if the game's opening book has them. Only the engine asks.
    #[doc(hidden)]
    fn book(&self, _state: &G::State) -> Option<(i32, Vec<G::Move>)> {
        None
    }

    /// Ends a solve: saves the checkpoint, if there is one, and gives what the user should know although it
    /// stopped nothing, such as a cache that could not be written.
    fn finish(&mut self) -> Vec<String> {
        Vec::new()
    }
}

/// How to solve a position. Start from the default and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The number of threads; by default, one for each core.
    pub threads: Option<usize>,
    /// The most memory for tables, in MiB; by default 4,096 or a third of the machine's, whichever is less.
    /// Easy positions use far less.
    pub hash: Option<u64>,
    /// Whether to read and write tables in the user's cache folder; by default, yes.
    pub cache: bool,
    /// Whether to find the value of every move too.
    pub all_moves: bool,
    /// Whether to settle only win, draw or loss, and skip the margin or the distance.
    pub outcome_only: bool,
    /// If set, it settles only whether the value is at least this. It takes the place of `outcome_only`.
    pub at_least: Option<i32>,
    /// Whether to check the result by other means afterwards, in a game whose solver can.
    pub check: bool,
    /// If set, it also makes an opening book that answers whatever the opponent plays in this many plies.
    pub book: Option<usize>,
    /// The time after which to give up.
    pub time: Option<Duration>,
    /// A file in which a long solve saves its progress, and from which it resumes.
    pub checkpoint: Option<PathBuf>,
    /// Stops the solve from another thread.
    pub signal: Signal,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self {
            threads: None,
            hash: None,
            cache: true,
            all_moves: false,
            outcome_only: false,
            at_least: None,
            check: false,
            book: None,
            time: None,
            checkpoint: None,
            signal: Signal::default(),
        }
    }
}

/// Why a solve ended without its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortfall {
    /// Its signal stopped it.
    Stopped,
    /// Its time ran out.
    Time,
    /// Its table filled the memory allowed, given here in MiB.
    Memory(u64),
}

/// The result of a solve, or what was known when it ended early.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The bounds on the value, which have met unless the solve ended early or skipped the margin.
    pub bounds: Bounds,
    /// A move that secures the lower bound.
    pub best: String,
    /// The plies to the end, if the winner hurries and the loser delays. It is found only for a win or a loss in a game
    /// without margins.
    pub plies: Option<usize>,
    /// The winning line from `best` on, against a stubborn defence. It is empty unless the position is won or lost, in a
    /// game whose solver gives lines.
    pub line: Vec<String>,
    /// If all moves were asked for: those reached so far in the game's order, with their bounds for the mover.
    pub moves: Vec<(String, Bounds)>,
    /// If a book was asked for: its lines so far.
    pub book: Vec<BookLine>,
    /// Once a check has upheld the bounds, the number of positions that it proved again.
    pub checked: Option<usize>,
    /// In a report of progress: about how many more nodes the proof under way will take, if the solver can tell.
    pub nodes_left: Option<u64>,
    /// The positions that were searched.
    pub nodes: u64,
    /// The time taken, with the building of tables.
    pub elapsed: Duration,
    /// Why it ended early, if it did.
    pub shortfall: Option<Shortfall>,
    /// Troubles that did not stop it.
    pub warnings: Vec<String>,
}
