//! The rules of a game, as every search sees them.

use std::fmt::Debug;

use crate::{Player, Rng, Score};

/// Who acts next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// This player chooses a move. The same player may move many times running.
    Player(Player),
    /// A die is rolled; the moves are its faces.
    Chance,
    /// The game has ended.
    Over,
}

/// How a finished game went for one player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    /// 1 plus the number of players who did better, so ties read 1, 1, 3.
    pub rank: u8,
    /// The game's own measure, such as stones won. More is better.
    pub score: f32,
}

impl Outcome {
    /// The outcome for `player` of a two-player game that scores 1 for a win and 0.5 for a draw.
    #[inline]
    pub fn from_winner(winner: Option<Player>, player: Player) -> Self {
        match winner {
            None => Self { rank: 1, score: 0.5 },
            Some(winner) if winner == player => Self { rank: 1, score: 1.0 },
            Some(_) => Self { rank: 2, score: 0.0 },
        }
    }

    /// The outcome of a two-player game that the larger count wins.
    #[inline]
    pub fn from_counts(own: i32, other: i32) -> Self {
        let rank = if own < other { 2 } else { 1 };
        Self { rank, score: own as f32 }
    }
}

/// The rules of a game. `self` holds what never changes, such as the size and look-up tables.
///
/// Every game must end. Where moves could repeat for ever, either the state carries the counter that stops
/// them, or the game is drawn by [`REPETITIONS`](Self::REPETITIONS).
///
/// Mark the methods that searches call at every node `#[inline(always)]`. They are then compiled into
/// each search once for every instruction set, and the best is chosen at run time.
pub trait Game: Send + Sync + Sized + 'static {
    /// A position, without its history. It should own no heap memory.
    type State: Clone + Eq + Debug + Send + Sync + 'static;
    /// One whole decision, or one face of a die.
    type Move: Copy + Eq + Debug + Send + Sync;
    /// What [`undo`](Self::undo) needs. For a small state, simply the state before the move.
    type Undo;

    /// Whether the turn can ever be [`Turn::Chance`].
    const CHANCE: bool = false;
    /// Whether a win by more is a better win. The margin is the difference of the two scores, which
    /// must be whole numbers that differ by less than 65,536.
    const MARGINS: bool = false;
    /// The game is drawn when one position has occurred this many times, 3 in chess; or 0 for no such rule. It is for
    /// games of two players without dice. [`turn`](Self::turn) and [`outcome`](Self::outcome) need know nothing of it.
    const REPETITIONS: usize = 0;
    /// Whether a position is a [hand-made tree](crate::GivenTree). Its ends are then worth their
    /// [`payoff`](Self::payoff), and the engine, which has nothing to add there, is not compiled for it.
    #[doc(hidden)]
    const GIVEN: bool = false;

    /// The number of players, from 2 to [`MAX_PLAYERS`](crate::MAX_PLAYERS).
    #[inline(always)]
    fn players(&self) -> usize {
        2
    }

    /// The starting position.
    fn start(&self) -> Self::State;

    /// Who acts next. This is the only source of that fact, so it must be cheap.
    fn turn(&self, state: &Self::State) -> Turn;

    /// Adds every legal move to the empty list `out`: at least one. Not called once the game is over.
    fn moves(&self, state: &Self::State, out: &mut Vec<Self::Move>);

    /// The odds of `roll` against the other faces at a chance node; at least 1.
    #[inline(always)]
    fn weight(&self, _state: &Self::State, _roll: Self::Move) -> u16 {
        1
    }

    /// Plays a legal move.
    fn play(&self, state: &mut Self::State, mv: Self::Move) -> Self::Undo;

    /// Takes back the move that was played last.
    fn undo(&self, state: &mut Self::State, mv: Self::Move, undo: Self::Undo);

    /// The worst and the best [score](Outcome::score), which a forfeit hands out. If a game with
    /// [margins](Self::MARGINS) overrides it, the solver seeks no margin beyond their difference.
    fn score_range(&self) -> (f32, f32) {
        (0.0, 1.0)
    }

    /// The result for `player` of a finished game. A game for three or more is also asked after a forfeit, when it
    /// should answer as the position stands.
    fn outcome(&self, state: &Self::State, player: Player) -> Outcome;

    /// The worth to `player` of a leaf of a hand-made tree. It is a plain number, and neither a win nor a loss.
    #[doc(hidden)]
    fn payoff(&self, _state: &Self::State, _player: Player) -> Score {
        Score::ZERO
    }

    /// No line of play from `state` has more plies than this.
    #[doc(hidden)]
    fn height(&self, _state: &Self::State) -> usize {
        usize::MAX
    }

    /// A well-mixed hash of all that matters to the rest of the game, the turn included.
    /// [`mix`](crate::mix) makes one from any word.
    fn key(&self, state: &Self::State) -> u64;

    /// A key that a position shares with its mirror images, so that the solver solves only one of them. The moves of
    /// two positions that share it must lead to positions that share it again, and so to the same ends for the mover.
    #[inline(always)]
    fn canonical_key(&self, state: &Self::State) -> u64 {
        self.key(state)
    }

    /// A number under which tables remember a move. Different moves may share one, at a cost in speed.
    fn code(&self, mv: Self::Move) -> u16;

    /// One of a player's legal moves, each as likely as any other. Override it where that can be done
    /// without listing them.
    #[inline(always)]
    fn random_move(&self, state: &Self::State, rng: &mut Rng, scratch: &mut Vec<Self::Move>) -> Self::Move {
        scratch.clear();
        self.moves(state, scratch);
        scratch[rng.below(scratch.len())]
    }

    /// Plays each of the unfinished `states` of a game for two to its end by random moves, faster than a move at a time,
    /// and sets its place in `winners`. False, with nothing done, if the game has no such way.
    #[doc(hidden)]
    #[inline(always)]
    fn playouts(&self, _states: &[Self::State], _rng: &mut Rng, _winners: &mut [Option<Player>]) -> bool {
        false
    }

    /// The player who will win however badly the rest is played, if there is one. Playouts stop there.
    #[inline(always)]
    fn certain_winner(&self, _state: &Self::State) -> Option<Player> {
        None
    }
}
