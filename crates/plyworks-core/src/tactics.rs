//! What a game can tell the engine beyond its rules.

use crate::{Accumulator, Error, Evaluator, Game, Layout, Network, Prover, Score, Tuning};

/// By default, moves are told apart by this many of their codes.
const CODES: usize = 4096;

/// Whether a list of candidate moves is enough for a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// Any move that was left out is certainly no better than the best of those listed.
    Complete,
    /// Unpromising moves were left out. The engine tries them before it calls the position lost.
    Partial,
}

/// A game's advice to the engine. All of it is optional, and all but [`is_minor_roll`](Self::is_minor_roll) is
/// about a position in which a player is to move.
pub trait Tactics<G: Game>: Evaluator<G> + Clone + Send + Sync + 'static {
    /// How boldly the engine may prune in this game.
    const TUNING: Tuning = Tuning::CAUTIOUS;

    /// The range of its [inputs](Self::inputs) and [traits](Self::traits), of which there can be 65,536 each.
    const LAYOUT: Layout = Layout::new(0, CODES, 4 * Score::UNIT);

    /// How many times more nodes a solve takes for each more of the [plies left](Self::plies_left).
    const SOLVER_GROWTH: f64 = 2.0;

    /// Whether the solver, far from the end, adds to a move's [priority](Self::priority) what a shallow search makes of
    /// it: 256 for each [scale](Layout::scale). That pays where estimates are good and quiet moves matter.
    const SOLVER_ESTIMATES: bool = false;

    /// Whether the generic solver has so little to do in this game that its size matters more than its speed.
    #[doc(hidden)]
    const SELDOM_SOLVED: bool = false;

    /// The move to play in a position that the game handles better than a search does. The engine asks once for
    /// each move. Call `proceed` for each position visited, and give up when it says no.
    fn plan(&mut self, _game: &G, _state: &G::State, _proceed: &mut dyn FnMut() -> bool) -> Option<G::Move> {
        None
    }

    /// As [`combination`](Self::combination), but cheap enough to be asked at every node whose move is not forced.
    /// The win need not be the shortest.
    #[inline(always)]
    fn quick_win(
        &mut self,
        _game: &G,
        _state: &G::State,
        _proceed: &mut impl FnMut() -> bool,
    ) -> Option<Score> {
        None
    }

    /// Gives `each` fact about the position, from the mover's side, that fitted weights may value. One may come
    /// many times.
    #[inline(always)]
    fn inputs(&self, _game: &G, _state: &G::State, _each: &mut impl FnMut(usize)) {}

    /// The sums of `network` over the [inputs](Self::inputs). Override it to keep them from move to move; the
    /// network stays the same from one reset to the next.
    #[inline(always)]
    fn sums(&mut self, game: &G, state: &G::State, network: &Network) -> Accumulator {
        let mut sums = network.blank();
        // Unless it is inlined, the closure is compiled for the oldest processors. Only an argument can be marked so.
        let mut add = std::convert::identity(
            #[inline(always)]
            |input| network.add(&mut sums, input),
        );
        self.inputs(game, state, &mut add);
        sums
    }

    /// The facts about a move, always equally many, whose fitted weights replace its [priority](Self::priority).
    #[inline(always)]
    fn traits(&self, game: &G, _state: &G::State, mv: G::Move) -> impl IntoIterator<Item = usize> {
        [usize::from(game.code(mv)) % CODES]
    }

    /// Makes [`score`](Evaluator::score) and [`ranked`](Self::ranked) use a network of the game's own: the one in `file`,
    /// or else the one that comes with the game. It gives that network's changes to the [parameters](Self::TUNING), or
    /// `None` if the game has no network or the file is of another kind.
    #[doc(hidden)]
    fn load_network(&mut self, _game: &G, _file: Option<&[u8]>) -> Result<Option<&'static str>, Error> {
        Ok(None)
    }

    /// With a network of the game's own, adds the [candidates](Self::candidates) to `out`, each after its logit in parts
    /// of 256. Unless `all` are wanted, it may leave out the unlikely ones.
    #[doc(hidden)]
    #[inline(always)]
    fn ranked(
        &mut self,
        _game: &G,
        _state: &G::State,
        _all: bool,
        _out: &mut Vec<(i32, G::Move)>,
    ) -> Option<Coverage> {
        None
    }

    /// A forced win for the mover and the start of its line, found by a search of the game's own. The engine asks
    /// once for each move. Call `proceed` for each position visited, and give up when it says no.
    fn combination(
        &mut self,
        _game: &G,
        _state: &G::State,
        _proceed: &mut dyn FnMut() -> bool,
    ) -> Option<(Score, Vec<G::Move>)> {
        None
    }

    /// A deeper search for forced wins, in at most `memory` bytes. The engine and the solver run it by turns with their own.
    #[doc(hidden)]
    fn prover(&self, _game: &G, _memory: usize) -> Option<Box<dyn Prover<G>>> {
        None
    }

    /// A win or loss for the mover that is certain without search. The winner must be able to force at least its
    /// margin, or in a game without margins to win within its distance, which may be [`Score::FAR`].
    #[inline(always)]
    fn proven(&mut self, _game: &G, _state: &G::State) -> Option<Score> {
        None
    }

    /// The least and the most that the position is worth to the mover, as far as that is certain without search. The
    /// solver skips every position that they settle. Each is a win, a loss, zero or infinite: `Score::win(0, 3)` as the
    /// most says that no win comes sooner than in three plies. With margins, distances do not count.
    #[inline(always)]
    fn score_bounds(&mut self, _game: &G, _state: &G::State) -> (Score, Score) {
        (-Score::INFINITY, Score::INFINITY)
    }

    /// About how many plies the game can still last, such as its empty cells. It changes no value. The solver spares its
    /// table near the end by it, and the engine judges by it when to hand over.
    #[inline(always)]
    fn plies_left(&self, _game: &G, _state: &G::State) -> Option<usize> {
        None
    }

    /// A move that is certainly the best, such as the only answer to a threat. It costs no depth.
    #[inline(always)]
    fn forced(&mut self, _game: &G, _state: &G::State) -> Option<G::Move> {
        None
    }

    /// Adds the moves worth searching to the empty list `out`: at least one.
    #[inline(always)]
    fn candidates(&mut self, game: &G, state: &G::State, out: &mut Vec<G::Move>) -> Coverage {
        game.moves(state, out);
        Coverage::Complete
    }

    /// Adds the moves that must be played out before an estimate can be trusted, such as captures.
    #[inline(always)]
    fn noisy(&mut self, _game: &G, _state: &G::State, _out: &mut Vec<G::Move>) {}

    /// Whether the roll that is due matters so little that one face can stand for all.
    #[inline(always)]
    fn is_minor_roll(&self, _game: &G, _state: &G::State) -> bool {
        false
    }

    /// How promising a move looks. The engine adds or takes away up to [`Tuning::history`] for how the move has done
    /// elsewhere, and adds [`Tuning::killer`] for a killer move. A move that then ranks at or above [`Tuning::URGENT`]
    /// is not reduced or left out for coming late, though the whole of its node may still be pruned.
    ///
    /// With fitted weights the engine does not use priorities at all. Their policy ranks the moves, and any move but
    /// the first may be reduced or left out. To have a move searched in every case, make it [`forced`](Self::forced).
    ///
    /// The solver always tries moves in the order of their priorities.
    #[inline(always)]
    fn priority(&self, _game: &G, _state: &G::State, _mv: G::Move) -> i32 {
        0
    }
}
