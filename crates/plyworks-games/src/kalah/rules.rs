//! The rules of Kalah.

use plyworks_core::{Game, Outcome, Player, Rng, Turn};

use super::board::Board;
use super::sowing::{Capture, Landing, Sowing};

/// A pit of the mover's, from 0 (the farthest from the store).
pub(super) type Pit = u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State<B> {
    pub board: B,
    /// The index of the player to move, plus [`OVER`] at the end.
    status: u8,
}

const OVER: u8 = 2;

impl<B: Board> State<B> {
    /// The position with these counts. If a row is empty, the game ends and the other row is swept.
    #[inline(always)]
    pub fn new(board: B, mover: Player) -> Self {
        if board.row_is_empty(Player::FIRST) | board.row_is_empty(Player::SECOND) {
            return Self { board: swept(board), status: mover.index() as u8 + OVER };
        }
        Self { board, status: mover.index() as u8 }
    }

    /// The player to move; at the end, the one who would have moved.
    #[inline(always)]
    pub fn mover(&self) -> Player {
        Player::new(usize::from(self.status & 1))
    }
}

#[cold]
fn swept<B: Board>(board: B) -> B {
    let total = |player| (board.store(player) + board.row_sum(player)) as i32;
    let totals = [total(Player::FIRST), total(Player::SECOND)];
    B::from_fn(|lane| if lane % B::HALF == B::HALF - 1 { totals[lane / B::HALF] } else { 0 })
}

/// All that depends only on which pit is sown and how many stones it holds.
#[derive(Clone, Copy)]
struct Step<B> {
    /// The change to every lane, the emptying of the pit included.
    change: B,
    /// The lane of the last stone, and the lane that faces it.
    last: u8,
    facing: u8,
    /// The count in `last` after the sowing that makes it a capture: 1 on the mover's side, else impossible.
    captures_at: u8,
    next: Player,
    /// The stones dropped in the store.
    stored: u8,
}

/// What a move does, known without playing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Effect {
    /// The stones sown into the store.
    pub stored: u32,
    pub captured: u32,
    pub again: bool,
}

pub(super) struct Kalah<B> {
    pub pits: usize,
    pub stones: usize,
    pub capture: Capture,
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
            Self::step(pits, owner(lane), (lane % B::HALF).min(pits - 1), count)
        });
        let transfer =
            |from, to| B::from_fn(|lane| i32::from(lane == B::store_lane(to)) - i32::from(lane == from));
        let transfers =
            (0..lanes).map(|lane| [transfer(lane, owner(lane)), transfer(lane, owner(lane).other())]);
        Self { pits, stones, capture, steps: steps.collect(), transfers: transfers.collect() }
    }

    fn step(pits: usize, mover: Player, pit: usize, count: usize) -> Step<B> {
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
        Step {
            change,
            last: last as u8,
            facing: facing as u8,
            captures_at: matches!(sowing.landing, Landing::Own(_)).into(),
            next: if sowing.landing == Landing::Store { mover } else { mover.other() },
            stored: sowing.store as u8,
        }
    }

    /// All the stones in the game.
    #[inline(always)]
    pub fn total(&self) -> u32 {
        (2 * self.pits * self.stones) as u32
    }

    #[inline(always)]
    fn step_from(&self, board: &B, player: Player, pit: Pit) -> &Step<B> {
        let lane = B::pit_lane(player, pit.into());
        &self.steps[board.get(lane) as usize * 2 * B::HALF + lane]
    }

    /// The stones that `step` captures on `board`: those opposite, and the last stone itself.
    #[inline(always)]
    fn captures(&self, board: &B, step: &Step<B>) -> (u32, u32) {
        let after = |lane: u8| (board.get(lane.into()) + step.change.get(lane.into())) % (1 << B::HALF);
        let hit = after(step.last) == u32::from(step.captures_at);
        let opposite = after(step.facing);
        (opposite * u32::from(hit), u32::from(hit & self.capture.takes_last_stone(opposite)))
    }

    /// What would happen if `player` sowed the non-empty `pit`.
    #[inline(always)]
    pub fn effect(&self, board: &B, player: Player, pit: Pit) -> Effect {
        let step = self.step_from(board, player, pit);
        let (opposite, own) = self.captures(board, step);
        Effect { stored: step.stored.into(), captured: opposite + own, again: step.next == player }
    }

    /// The pits of `player` that hold stones, from the first.
    #[inline(always)]
    pub fn playable(board: &B, player: Player) -> impl Iterator<Item = Pit> + use<B> {
        crate::bits::ones(board.occupied(player).into()).map(|pit| pit as Pit)
    }
}

impl<B: Board> Game for Kalah<B> {
    type State = State<B>;
    type Move = Pit;
    type Undo = State<B>;

    const MARGINS: bool = true;

    fn start(&self) -> State<B> {
        State::new(
            B::from_fn(|lane| if lane % B::HALF < self.pits { self.stones as i32 } else { 0 }),
            Player::FIRST,
        )
    }

    #[inline(always)]
    fn turn(&self, state: &State<B>) -> Turn {
        if state.status < OVER { Turn::Player(state.mover()) } else { Turn::Over }
    }

    #[inline(always)]
    fn moves(&self, state: &State<B>, out: &mut Vec<Pit>) {
        Self::playable(&state.board, state.mover()).for_each(|pit| out.push(pit));
    }

    #[inline(always)]
    fn play(&self, state: &mut State<B>, pit: Pit) -> State<B> {
        let before = *state;
        let step = self.step_from(&state.board, state.mover(), pit);
        let (opposite, own) = self.captures(&state.board, step);
        let mut board = state.board.plus(&step.change);
        if opposite + own > 0 {
            board = board.plus_times(&self.transfers[usize::from(step.facing)][1], opposite);
            board = board.plus_times(&self.transfers[usize::from(step.last)][0], own);
        }
        *state = State::new(board, step.next);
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
        crate::bits::random_one(state.board.occupied(state.mover()) as u16, rng) as Pit
    }

    #[inline(always)]
    fn certain_winner(&self, state: &State<B>) -> Option<Player> {
        Player::all(2).find(|&player| 2 * state.board.store(player) > self.total())
    }
}
