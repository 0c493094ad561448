//! The order in which the engine tries moves: the table's move, then the fitted policy or the game's priorities,
//! adjusted by killers and history.

use std::ops::Range;

use fearless_simd::Simd;
use plyworks_core::{Coverage, Game, Tactics, Tuning};

use super::worker::{Node, Side, Worker};
use crate::{Model, outlined, vectorized};

/// The rank of a move that must come first, and of the transposition table's move.
const FIRST: i32 = i32::MAX;
const TABLE_MOVE: i32 = FIRST - 1;
/// The rank of a move that the game did not offer.
const LAST: i32 = -40_000;
/// From this depth, a game's own network is asked for its unlikely moves too.
const ALL_MOVES_DEPTH: i32 = 12;
/// History values stay within ± this.
const HISTORY_LIMIT: i32 = 16_384;
/// A cut-off changes them by this times the square of the depth, up to the largest step.
const HISTORY_STEP: i32 = 16;
const LARGEST_HISTORY_STEP: i32 = 2000;
/// Move codes that differ by a multiple of this share their history.
const HISTORY_CODES: usize = 1 << 14;

/// For each side and move code, how well the move has done in recent cut-offs.
pub(super) struct History(Box<[[i16; HISTORY_CODES]; 2]>);

impl History {
    pub fn new() -> Self {
        Self(Box::new([[0; HISTORY_CODES]; 2]))
    }

    /// Halves what earlier searches learned.
    pub fn fade(&mut self) {
        self.0.iter_mut().flatten().for_each(|value| *value /= 2);
    }

    #[inline(always)]
    fn get(&self, side: Side, code: u16) -> i32 {
        i32::from(self.0[side as usize][usize::from(code) % HISTORY_CODES])
    }

    /// Moves a value towards one limit, by less the nearer it already is.
    #[inline(always)]
    fn adjust(&mut self, side: Side, code: u16, step: i32) {
        let old = self.get(side, code);
        self.0[side as usize][usize::from(code) % HISTORY_CODES] =
            (old + step - old * step.abs() / HISTORY_LIMIT) as i16;
    }
}

/// Hands out the moves of one node, best first. They lie with their ranks at the top of the worker's stack.
#[derive(Clone, Copy)]
pub(super) struct MovePicker {
    /// Where they start on the stack.
    pub first: usize,
    /// How many have been handed out.
    pub next: usize,
    pub coverage: Coverage,
    /// Whether the transposition table's move is among them.
    pub has_table_move: bool,
    /// The rank of the likeliest, without the promotion of the table's move.
    best_rank: i32,
    /// Whether the ranks are those of a fitted policy.
    fitted: bool,
    /// The lag that the node adds to every move.
    pub handicap: i32,
}

impl MovePicker {
    /// A picker of all moves but the first, which adds none to those that the game offered.
    pub fn without_first(self) -> Self {
        Self { next: 1, coverage: Coverage::Complete, ..self }
    }
}

/// A move with what pruning needs to know of it.
#[derive(Clone, Copy)]
pub(super) struct PickedMove<M> {
    pub mv: M,
    /// The moves picked before it.
    pub index: usize,
    /// How far the fitted policy ranks it behind the likeliest.
    pub lag: i32,
    /// Whether it may be reduced or left out.
    pub quiet: bool,
}

impl<G: Game, T: Tactics<G>> Worker<'_, G, T> {
    /// Puts the node's moves on the stack, ranked. `table_move` is the code of the table's move.
    #[inline(always)]
    pub(super) fn stack_candidates<S: Simd>(
        &mut self,
        simd: S,
        node: Node,
        table_move: Option<u16>,
    ) -> MovePicker {
        vectorized!(simd, {
            self.scratch.clear();
            let first = self.stack.len();
            let all = node.ply == 0 || node.depth >= ALL_MOVES_DEPTH;
            let ranked = match self.style.selective && (node.ply > 0 || self.planned.is_none()) {
                true => self.tactics.ranked(self.game, &self.state, all, &mut self.stack),
                false => None,
            };
            let coverage = if let Some(coverage) = ranked {
                coverage
            } else if let Some(mv) = self.planned.filter(|_| node.ply == 0) {
                self.scratch.push(mv);
                Coverage::Partial
            } else if self.style.selective {
                self.tactics.candidates(self.game, &self.state, &mut self.scratch)
            } else {
                self.game.moves(&self.state, &mut self.scratch);
                Coverage::Complete
            };
            // In a best-reply round, an opponent's first move is the one that needs no free choice, so it must
            // depend on the position alone.
            let by_history = !(self.style.best_reply && node.side == Side::Others);
            let killers = self.killers[node.ply];
            self.stack_scratch();
            let skip = if by_history { 0 } else { usize::from(self.pick(first).is_some()) };
            let Tuning { history, killer, .. } = self.style.tuning;
            let (mut best_rank, mut has_table_move) = (LAST, false);
            for (rank, mv) in &mut self.stack[first + skip..] {
                let code = self.game.code(*mv);
                *rank += self.history.get(node.side, code) * history / HISTORY_LIMIT
                    + i32::from(killers[0] == Some(*mv)) * killer
                    + i32::from(killers[1] == Some(*mv)) * (killer / 2);
                best_rank = best_rank.max(*rank);
                if table_move == Some(code) {
                    (*rank, has_table_move) = (TABLE_MOVE, by_history);
                }
            }
            if !by_history {
                self.stack[first].0 = FIRST;
            }
            if let Some(best) = self.root_move.filter(|_| node.ply == 0) {
                match self.stack[first..].iter_mut().find(|(_, mv)| *mv == best) {
                    Some((rank, _)) => *rank = FIRST,
                    None => self.stack.push((FIRST, best)),
                }
            }
            let fitted = self.model.is_some() || ranked.is_some();
            MovePicker { first, next: 0, coverage, has_table_move, best_rank, fitted, handicap: 0 }
        })
    }

    /// The move that `picker` has brought to `index`.
    #[inline(always)]
    pub(super) fn picked(&self, picker: &MovePicker, index: usize) -> PickedMove<G::Move> {
        let ((rank, mv), fitted) = (self.stack[picker.first + index], picker.fitted);
        let quiet = self.style.selective && index > 0 && (fitted || rank < Tuning::URGENT);
        let lag = if fitted { picker.best_rank - rank.min(picker.best_rank) + picker.handicap } else { 0 };
        PickedMove { mv, index, lag, quiet }
    }

    /// Whether all moves but the one that comes first have at least this `lag`.
    #[inline(always)]
    pub(super) fn is_lone(&self, picker: &MovePicker, lag: i32) -> bool {
        let rivals = self.stack[picker.first..].iter().filter(|&&(rank, _)| rank > picker.best_rank - lag);
        picker.fitted && rivals.count() == 1
    }

    /// Adds the legal moves that are not among those on the stack from `first` on.
    #[cold]
    pub(super) fn stack_remaining(&mut self, first: usize) {
        self.scratch.clear();
        outlined::add_moves(self.game, &self.state, &mut self.scratch);
        let end = self.stack.len();
        for &mv in &self.scratch {
            if self.stack[first..end].iter().all(|&(_, tried)| tried != mv) {
                self.stack.push((LAST, mv));
            }
        }
    }

    #[inline(always)]
    pub(super) fn stack_noisy(&mut self) {
        self.scratch.clear();
        self.tactics.noisy(self.game, &self.state, &mut self.scratch);
        self.stack_scratch();
    }

    /// Moves what the game has written in `scratch` to the stack, and ranks it.
    ///
    /// Ranking is a pass of its own. Within `extend` it would not be inlined, and so would be compiled for the oldest
    /// processors.
    #[inline(always)]
    fn stack_scratch(&mut self) {
        let (game, state, tactics) = (self.game, &self.state, &*self.tactics);
        let first = self.stack.len();
        self.stack.extend(self.scratch.iter().map(|&mv| (0, mv)));
        rank(game, state, tactics, self.model, &mut self.stack[first..]);
    }

    /// Brings the best of the untried moves to `index`. Most nodes cut off early, so a sort would be wasted.
    #[inline(always)]
    pub(super) fn pick(&mut self, index: usize) -> Option<G::Move> {
        let untried = &mut self.stack[index..];
        let (mut best, mut highest) = (0, untried.first()?.0);
        for (offset, &(rank, _)) in untried.iter().enumerate() {
            if rank > highest {
                (best, highest) = (offset, rank);
            }
        }
        untried.swap(0, best);
        Some(untried[0].1)
    }

    /// Credits the move that cut a node off, and debits those that `failed` before it.
    #[inline(always)]
    pub(super) fn reward(&mut self, node: Node, failed: Range<usize>, mv: G::Move) {
        self.tally.cutoffs += 1;
        let killers = &mut self.killers[node.ply];
        if killers[0] != Some(mv) {
            *killers = [Some(mv), killers[0]];
        }
        let step = (node.depth * node.depth * HISTORY_STEP).min(LARGEST_HISTORY_STEP);
        self.history.adjust(node.side, self.game.code(mv), step);
        for &(_, other) in &self.stack[failed] {
            self.history.adjust(node.side, self.game.code(other), -step);
        }
    }
}

/// Gives each move its rank, by the fitted policy if there is one and otherwise by the game's priority.
///
/// It is not a method, because the compiler knows that separate arguments do not overlap. It can then read what is the
/// same for all moves once, outside the loop.
#[inline(always)]
fn rank<G: Game, T: Tactics<G>>(
    game: &G,
    state: &G::State,
    tactics: &T,
    model: Option<&Model>,
    moves: &mut [(i32, G::Move)],
) {
    if let Some(model) = model {
        let policy = &model.policy[..T::LAYOUT.traits];
        for (rank, mv) in moves {
            let mut sum = 0;
            for index in tactics.traits(game, state, *mv) {
                sum += i32::from(policy[index]);
            }
            *rank = sum;
        }
    } else {
        for (rank, mv) in moves {
            *rank = tactics.priority(game, state, *mv);
        }
    }
}
