//! The rules of Kalah.

use plyworks_core::{Game, Outcome, Player, Rng, Turn};

use super::board::Board;
use super::sowing::{Capture, Landing, Sowing};
use super::variants::{Pie, SWAP, Variants};
use crate::bits::{ones, places, random_of_six, random_one};

/// A pit of the mover's, from 0 (the farthest from the store), or else [`SWAP`].
pub(super) type Pit = u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State<B> {
    pub board: B,
    /// The index of the player to move, plus [`OVER`] at the end or else the stage of the [`Pie`] rule.
    status: u32,
    /// The empty lanes of the board. Moves, captures and the end all follow from them.
    empty: u32,
}

const OVER: u32 = 2;

impl<B: Board> State<B> {
    /// The position with these counts. If a row is empty, the game ends and the other row is swept.
    pub fn new(board: B, mover: Player) -> Self {
        let mut state = Self { board, status: mover.index() as u32, empty: board.empty_lanes() };
        state.check_end();
        state
    }

    #[inline(always)]
    fn check_end(&mut self) {
        if (self.occupied(Player::FIRST) == 0) | (self.occupied(Player::SECOND) == 0) {
            self.sweep();
        }
    }

    /// Kept out of line: its work on single lanes would make the compiler split the vector in every sowing.
    #[inline(never)]
    pub fn sweep(&mut self) {
        let total = |player| (self.board.store(player) + self.board.row_sum(player)) as i32;
        let totals = [total(Player::FIRST), total(Player::SECOND)];
        self.board =
            B::from_fn(|lane| if lane % B::HALF == B::HALF - 1 { totals[lane / B::HALF] } else { 0 });
        (self.status, self.empty) = (self.status + OVER, self.board.empty_lanes());
    }

    /// One bit for each pit of `player` that holds stones.
    #[inline(always)]
    fn occupied(&self, player: Player) -> u32 {
        !self.empty >> B::pit_lane(player, 0) & ((1 << B::MOST_PITS) - 1)
    }

    /// The pits of `player` that hold stones, from the first.
    #[inline(always)]
    pub fn playable(&self, player: Player) -> impl Iterator<Item = Pit> + use<B> {
        ones(self.occupied(player).into()).map(|pit| pit as Pit)
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        if B::VARIANTS { self.status & OVER != 0 } else { self.status >= OVER }
    }

    #[inline(always)]
    pub fn pie(&self) -> Option<Pie> {
        [Pie::Opening, Pie::Offer].into_iter().find(|&stage| B::VARIANTS && self.status & stage as u32 != 0)
    }

    /// The same position at this `stage`, unless the game is over.
    pub fn at(self, stage: Pie) -> Self {
        if self.is_over() {
            self
        } else {
            Self { status: stage as u32 | stage.mover().index() as u32, ..self }
        }
    }

    /// The player to move; at the end, the one who would have moved.
    #[inline(always)]
    pub fn mover(&self) -> Player {
        Player::new((self.status & 1) as usize)
    }
}

/// All that depends only on which pit is sown and how many stones it holds.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Step<B> {
    /// The change to every lane, the emptying of the pit included.
    change: B,
    /// The sowing captures if, of the `watched` lanes, exactly the `empty` ones are empty before it.
    watched: u32,
    empty: u32,
    /// The lane of the last stone, and the lane that faces it.
    last: u8,
    facing: u8,
    /// The stones dropped in `facing`.
    facing_gain: u8,
    next: Player,
    /// The stones dropped in the store.
    stored: u8,
}

impl<B: Board> Step<B> {
    #[inline(always)]
    fn captures(&self, state: &State<B>) -> bool {
        state.empty & self.watched == self.empty
    }
}

/// What a move does, known without playing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Effect {
    /// The stones sown into the store.
    pub stored: u32,
    pub captured: u32,
    pub again: bool,
}

#[derive(Clone)]
pub(super) struct Kalah<B> {
    pub pits: usize,
    pub stones: usize,
    pub capture: Capture,
    pub variants: Variants,
    /// Half of all the stones.
    half: u32,
    /// By count, then by lane.
    steps: Vec<Step<B>>,
    /// For each pit's lane, the change that moves one of its stones to its owner's store, and to the other's.
    transfers: Vec<[B; 2]>,
}

impl<B: Board> Kalah<B> {
    pub fn new(pits: usize, stones: usize, capture: Capture) -> Self {
        let lanes = 2 * B::HALF;
        let owner = |lane| Player::new(lane / B::HALF);
        let steps = (0..(2 * pits * stones + 1) * lanes).map(|index| {
            let (count, lane) = (index / lanes, index % lanes);
            Self::step(pits, capture, owner(lane), (lane % B::HALF).min(pits - 1), count)
        });
        let transfer =
            |from, to| B::from_fn(|lane| i32::from(lane == B::store_lane(to)) - i32::from(lane == from));
        let transfers =
            (0..lanes).map(|lane| [transfer(lane, owner(lane)), transfer(lane, owner(lane).other())]);
        Self {
            pits,
            stones,
            capture,
            variants: Variants::default(),
            half: (pits * stones) as u32,
            steps: steps.collect(),
            transfers: transfers.collect(),
        }
    }

    fn step(pits: usize, capture: Capture, mover: Player, pit: usize, count: usize) -> Step<B> {
        let sowing = Sowing::new(pits, pit, count);
        let change = B::from_fn(|lane| match (lane / B::HALF == mover.index(), lane % B::HALF) {
            (true, index) if index == pit => sowing.own[index] as i32 - count as i32,
            (true, index) if index < pits => sowing.own[index] as i32,
            (false, index) if index < pits => sowing.other[index] as i32,
            _ if lane == B::store_lane(mover) => sowing.store as i32,
            _ => 0,
        });
        let (last, facing) = match sowing.landing {
            Landing::Own(last) => {
                (B::pit_lane(mover, last.into()), B::pit_lane(mover.other(), pits - 1 - usize::from(last)))
            }
            Landing::Store => (B::store_lane(mover), 0),
            Landing::Other(last) => (B::pit_lane(mover.other(), last.into()), 0),
        };
        let can_capture = matches!(sowing.landing, Landing::Own(last) if sowing.own[usize::from(last)] == 1);
        // A full lap ends in the pit that it has emptied, and any lap puts a stone in the facing pit.
        let empty = u32::from(last != B::pit_lane(mover, pit)) << last;
        let full = u32::from(change.get(facing) == 0 && !capture.takes_last_stone(0)) << facing;
        let (watched, empty) = if can_capture { (empty | full, empty) } else { (0, u32::MAX) };
        Step {
            change,
            last: last as u8,
            facing: facing as u8,
            watched,
            empty,
            facing_gain: change.get(facing) as u8,
            next: if sowing.landing == Landing::Store { mover } else { mover.other() },
            stored: sowing.store as u8,
        }
    }

    /// All the stones in the game.
    #[inline(always)]
    pub fn total(&self) -> u32 {
        2 * self.half
    }

    #[inline(always)]
    fn step_from(&self, board: &B, player: Player, pit: Pit) -> &Step<B> {
        let lane = B::pit_lane(player, pit.into());
        &self.steps[board.get(lane) as usize * 2 * B::HALF + lane]
    }

    /// The stones that `step` takes on `board` if it captures: those opposite, and the last stone itself.
    #[inline(always)]
    fn booty(&self, board: &B, step: &Step<B>) -> (u32, u32) {
        (
            board.get(step.facing.into()) + u32::from(step.facing_gain),
            u32::from(self.capture != Capture::Opposite),
        )
    }

    /// Sows the mover's non-empty `pit` by the usual rules.
    #[inline(always)]
    pub fn sow(&self, state: &mut State<B>, pit: Pit) {
        let step = self.step_from(&state.board, state.mover(), pit);
        let mut board = state.board.plus(&step.change);
        if step.captures(state) {
            let (opposite, own) = self.booty(&state.board, step);
            board = board.plus_times(&self.transfers[usize::from(step.facing)][1], opposite);
            board = board.plus_times(&self.transfers[usize::from(step.last)][0], own);
        }
        *state = State { board, status: step.next.index() as u32, empty: board.empty_lanes() };
        state.check_end();
    }

    /// The player whose store holds more than half of the stones.
    #[inline(always)]
    pub fn majority(&self, state: &State<B>) -> Option<Player> {
        let (first, second) = (state.board.store(Player::FIRST), state.board.store(Player::SECOND));
        (first.max(second) > self.half).then_some(Player::new(usize::from(second > first)))
    }

    /// What would happen if `player` sowed the non-empty `pit`.
    #[inline(always)]
    pub fn effect(&self, state: &State<B>, player: Player, pit: Pit) -> Effect {
        if B::VARIANTS && pit == SWAP {
            return Effect { stored: 0, captured: 0, again: false };
        }
        let board = &state.board;
        let step = self.step_from(board, player, pit);
        let (opposite, own) = self.booty(board, step);
        let captured = (opposite + own) * u32::from(step.captures(state));
        Effect {
            stored: step.stored.into(),
            captured,
            again: step.next == player && state.pie() != Some(Pie::Opening),
        }
    }
}

impl<B: Board> Game for Kalah<B> {
    type State = State<B>;
    type Move = Pit;
    type Undo = State<B>;

    const MARGINS: bool = true;

    fn score_range(&self) -> (f32, f32) {
        (0.0, self.total() as f32)
    }

    fn start(&self) -> State<B> {
        let board = B::from_fn(|lane| if lane % B::HALF < self.pits { self.stones as i32 } else { 0 });
        let state = State::new(board, Player::FIRST);
        if self.variants.swap { state.at(Pie::Opening) } else { state }
    }

    #[inline(always)]
    fn turn(&self, state: &State<B>) -> Turn {
        if state.is_over() { Turn::Over } else { Turn::Player(state.mover()) }
    }

    #[inline(always)]
    fn moves(&self, state: &State<B>, out: &mut Vec<Pit>) {
        // Every pit is written and the list is then cut to length, which leaves no branch to be mispredicted.
        let occupied = state.occupied(state.mover());
        if B::MOST_PITS < 8 {
            out.extend_from_slice(places(occupied as u8));
            out.truncate(occupied.count_ones() as usize);
        } else {
            out.extend(state.playable(state.mover()));
        }
        if state.pie() == Some(Pie::Offer) {
            out.push(SWAP);
        }
    }

    #[inline(always)]
    fn play(&self, state: &mut State<B>, pit: Pit) -> State<B> {
        let before = *state;
        if B::VARIANTS && self.variants != Variants::default() {
            self.play_variant(state, pit);
        } else {
            self.sow(state, pit);
        }
        before
    }

    #[inline(always)]
    fn undo(&self, state: &mut State<B>, _: Pit, before: State<B>) {
        *state = before;
    }

    #[inline(always)]
    fn outcome(&self, state: &State<B>, player: Player) -> Outcome {
        Outcome::from_counts(state.board.store(player) as i32, state.board.store(player.other()) as i32)
    }

    #[inline(always)]
    fn key(&self, state: &State<B>) -> u64 {
        state.board.hash(state.status.into())
    }

    #[inline(always)]
    fn code(&self, pit: Pit) -> u16 {
        pit.into()
    }

    #[inline(always)]
    fn random_move(&self, state: &State<B>, rng: &mut Rng, _: &mut Vec<Pit>) -> Pit {
        let choices = state.occupied(state.mover()) | u32::from(state.pie() == Some(Pie::Offer)) << SWAP;
        let is_short = self.pits <= 6 && !B::VARIANTS;
        (if is_short { random_of_six(choices as u8, rng) } else { random_one(choices as u16, rng) }) as Pit
    }

    #[inline(always)]
    fn playouts(&self, states: &[State<B>], rng: &mut Rng, winners: &mut [Option<Player>]) -> bool {
        self.play_together(states, rng, winners)
    }

    #[inline(always)]
    fn certain_winner(&self, state: &State<B>) -> Option<Player> {
        self.majority(state).filter(|_| state.pie().is_none())
    }
}
