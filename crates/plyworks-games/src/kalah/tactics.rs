//! Kalah's advice to the engine.

use plyworks_core::{Evaluator, Game, Layout, Player, Score, Tactics, Tuning};

use super::board::Board;
use super::rules::{Kalah, Pit, State};
use super::variants::{Pie, SWAP};

/// What a stone in one's own row is worth, in thousandths of one in the store.
const SIDE: i64 = 250;
/// What having the move is worth.
const TEMPO: i64 = 1500;

/// Priorities without fitted weights. An extra turn ranks above any capture.
const EXTRA_TURN: i32 = 100 * Tuning::URGENT;
/// For each pit nearer the store or each stone captured. History and killers cannot outweigh it.
const TACTICAL_STEP: i32 = 2000;
/// For each pit nearer the store, in a quiet move.
const QUIET_STEP: i32 = 30;

/// Fitted weights tell this many counts of stones apart.
const COUNTS: usize = 40;
const LARGE_CAPTURE: usize = 8;
const PIT_KINDS: usize = super::MAX_PITS * COUNTS;

#[inline(always)]
fn capped(stones: u32) -> usize {
    (stones as usize).min(COUNTS - 1)
}

/// A pit's distance from the store, with its stones.
#[inline(always)]
fn pit_kind<B: Board>(game: &Kalah<B>, state: &State<B>, player: Player, pit: Pit) -> usize {
    (game.pits - 1 - usize::from(pit)) * COUNTS + capped(state.board.pit(player, pit.into()))
}

#[derive(Clone)]
pub(super) struct Advice;

impl Advice {
    pub fn new<B: Board>(_: &Kalah<B>) -> Self {
        Self
    }
}

impl<B: Board> Evaluator<Kalah<B>> for Advice {
    #[inline(always)]
    fn score(&mut self, game: &Kalah<B>, state: &State<B>, player: Player) -> Score {
        let (board, mover) = (&state.board, state.mover());
        let score = match game.certain_winner(state) {
            None => {
                let stores = i64::from(board.store(mover)) - i64::from(board.store(mover.other()));
                let sides = i64::from(board.row_sum(mover)) - i64::from(board.row_sum(mover.other()));
                Score::estimate(stores * i64::from(Score::UNIT) + sides * SIDE + TEMPO)
            }
            // A store with more than half of the stones has won. The margin is what remains if the loser gets all the
            // other stones: a win is reported as a proof, so its margin cannot be an estimate.
            Some(winner) => {
                let secured = 2 * board.store(winner) as i32 - game.total() as i32;
                Score::by_margin(if winner == mover { secured } else { -secured }, Score::FAR)
            }
        };
        if player == mover { score } else { -score }
    }
}

impl<B: Board> Tactics<Kalah<B>> for Advice {
    const SELDOM_SOLVED: bool = true;

    const TUNING: Tuning = {
        let mut tuning = Tuning::CAUTIOUS;
        tuning.futility = 2500;
        tuning.razor = 6000;
        tuning.skip_lag = 650;
        tuning.reduce_after = 1;
        tuning.reduction = 75;
        tuning.lag_reduction = 80;
        tuning.history = 300;
        tuning.killer = 400;
        tuning.quiescence_plies = 4;
        tuning
    };

    const LAYOUT: Layout = {
        let mut layout = Layout::new(2 * PIT_KINDS + 2 * COUNTS, PIT_KINDS + 3 * COUNTS, 12 * Score::UNIT);
        layout.input_groups = |input| {
            if input < 2 * PIT_KINDS {
                vec![(input % COUNTS + input / PIT_KINDS * COUNTS) as u32]
            } else {
                Vec::new()
            }
        };
        layout
    };

    /// For each player: the stones in each pit, and in the largest capture on offer.
    #[inline(always)]
    fn inputs(&self, game: &Kalah<B>, state: &State<B>, each: &mut impl FnMut(usize)) {
        for (side, player) in [state.mover(), state.mover().other()].into_iter().enumerate() {
            let mut capture = 0;
            for pit in state.playable(player) {
                each(side * PIT_KINDS + pit_kind(game, state, player, pit));
                capture = capture.max(game.effect(state, player, pit).captured);
            }
            each(2 * PIT_KINDS + side * COUNTS + capped(capture));
        }
    }

    /// The pit with its stones, what it captures, and whether it faces an empty pit.
    #[inline(always)]
    fn traits(&self, game: &Kalah<B>, state: &State<B>, pit: Pit) -> impl IntoIterator<Item = usize> {
        let (mover, board) = (state.mover(), &state.board);
        // No weight was fitted for a swap. It borrows that of a large capture, so that it is tried early.
        if B::VARIANTS && pit == SWAP {
            return [PIT_KINDS + LARGE_CAPTURE; 3];
        }
        let exposed = board.pit(mover.other(), game.pits - 1 - usize::from(pit)) == 0;
        [
            pit_kind(game, state, mover, pit),
            PIT_KINDS + capped(game.effect(state, mover, pit).captured),
            PIT_KINDS + (1 + usize::from(exposed)) * COUNTS + capped(board.pit(mover, pit.into())),
        ]
    }

    #[inline(always)]
    fn noisy(&mut self, game: &Kalah<B>, state: &State<B>, out: &mut Vec<Pit>) {
        for pit in state.playable(state.mover()) {
            let effect = game.effect(state, state.mover(), pit);
            if effect.again || effect.captured > 1 {
                out.push(pit);
            }
        }
        if state.pie() == Some(Pie::Offer) {
            out.push(SWAP);
        }
    }

    /// Extra turns first, nearest the store first since those spoil no other; then captures by size.
    #[inline(always)]
    fn priority(&self, game: &Kalah<B>, state: &State<B>, pit: Pit) -> i32 {
        let effect = game.effect(state, state.mover(), pit);
        match (effect.again, effect.captured as i32) {
            (true, _) => EXTRA_TURN + TACTICAL_STEP * i32::from(pit),
            (false, 0 | 1) => QUIET_STEP * i32::from(pit),
            (false, captured) => Tuning::URGENT + TACTICAL_STEP * captured,
        }
    }
}
