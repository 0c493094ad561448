//! Chinese Checkers' advice to the engine and to Monte Carlo playouts. Both rest on one cost for each hole.

use plyworks_core::{Coverage, Evaluator, Game, Layout, MAX_PLAYERS, Player, Rng, Score, Tactics, Tuning};

use super::rules::{ChineseCheckers, Move, State};
use super::star::{Course, MARBLES, STAR};
use crate::bits::{cells, set_of};

/// The cost of a step still to go, in thousandths.
const STEP: i32 = 1000;
/// The cost of the square of those steps, which makes a straggler dear.
const LAG: i32 = 35;
/// The cost of a half hole off the centre line, outside the goal.
const ASIDE: i32 = 140;
/// The cost of being outside the goal at all. A marble beside it is as near the tip as one inside.
const OUTSIDE: i32 = 400;
/// What having the move is worth.
const TEMPO: i32 = 2000;
/// Without fitted weights, the gain that raises a move's priority by one.
const GAIN_FOR_PRIORITY: i32 = 3;
/// A playout misjudges each move by up to this much.
const PLAYOUT_ERROR: usize = 1500;

#[inline(always)]
fn cost(course: &Course, hole: usize) -> i32 {
    let (steps, outside) = (course.steps[hole], (!course.goal >> hole & 1) as i32);
    steps * (STEP + LAG * steps) + outside * (OUTSIDE + ASIDE * course.aside[hole])
}

#[inline(always)]
fn gain(course: &Course, mv: Move) -> i32 {
    cost(course, usize::from(mv.from) % 128) - cost(course, usize::from(mv.to) % 128)
}

/// Uniformly random games almost never end, so a playout takes a move that gains much.
pub(super) fn guide(game: &ChineseCheckers, state: &State, moves: &[Move], rng: &mut Rng) -> Move {
    let course = game.course(state.mover);
    let judged = moves.iter().map(|&mv| (gain(course, mv) + rng.below(PLAYOUT_ERROR) as i32, mv));
    judged.max_by_key(|&(worth, _)| worth).map_or(moves[0], |(_, mv)| mv)
}

/// What fitted weights tell apart: holes, rows, the rows that a move gains, and a marble's place from the rear.
const HOLES: usize = 121;
const ROWS: usize = 17;
const LEAPS: usize = 16;
/// Moves that lose more rows than this count as losing this many.
const LONGEST_RETREAT: i32 = 2;
const REAR: usize = MARBLES;

/// `hole` as the mover in a game for two sees it, from their own end.
#[inline(always)]
fn seen(state: &State, hole: usize) -> usize {
    if state.mover == Player::FIRST { hole } else { HOLES - 1 - hole }
}

#[derive(Clone)]
pub(super) struct Advice {
    /// Each player's total cost.
    costs: [i32; MAX_PLAYERS],
    /// By player and hole, the holes worth moving to.
    useful: Vec<[u128; 128]>,
}

impl Advice {
    /// Moves that lose ground are left out, unless they enter a goal, which may win the game or be the only way.
    pub fn new(game: &ChineseCheckers) -> Self {
        let useful = |course: &&Course| {
            let keeps_ground = |from, to| cost(course, from) - cost(course, to) > -STEP;
            std::array::from_fn(|from| course.goal | set_of((0..128).filter(|&to| keeps_ground(from, to))))
        };
        Self { costs: [0; MAX_PLAYERS], useful: game.courses.iter().map(useful).collect() }
    }
}

impl Evaluator<ChineseCheckers> for Advice {
    #[inline(always)]
    fn score(&mut self, game: &ChineseCheckers, state: &State, player: Player) -> Score {
        let (own, others) = (self.costs[player.index()], game.players() as i32 - 1);
        let lead = self.costs.iter().sum::<i32>() - own - others * own;
        let tempo = if state.mover == player { TEMPO } else { -TEMPO };
        Score::estimate(i64::from(if others == 1 { lead } else { lead / others } + tempo))
    }

    fn reset(&mut self, game: &ChineseCheckers, state: &State) {
        for player in Player::all(game.players()) {
            self.costs[player.index()] =
                cells(state.marbles(player)).map(|hole| cost(game.course(player), hole)).sum();
        }
    }

    #[inline(always)]
    fn push(&mut self, game: &ChineseCheckers, state: &State, mv: Move, (): &()) {
        let mover = game.last_mover(state);
        self.costs[mover.index()] -= gain(game.course(mover), mv);
    }

    #[inline(always)]
    fn pop(&mut self, game: &ChineseCheckers, state: &State, mv: Move, (): &()) {
        let mover = game.last_mover(state);
        self.costs[mover.index()] += gain(game.course(mover), mv);
    }
}

impl Tactics<ChineseCheckers> for Advice {
    const SELDOM_SOLVED: bool = true;

    const TUNING: Tuning = {
        let mut tuning = Tuning::CAUTIOUS;
        tuning.grain = 1500;
        tuning.futility = 2200;
        tuning.razor = 4000;
        tuning.reduce_after = 2;
        tuning.reduction = 50;
        tuning.lag_reduction = 30;
        tuning.skip_after = 2;
        tuning.skip_growth = 35;
        tuning.skip_lag = 600;
        tuning.skip_lag_growth = 220;
        tuning.history = 600;
        tuning.killer = 200;
        tuning
    };

    const LAYOUT: Layout = {
        let mut layout = Layout::new(2 * HOLES, 2 * HOLES + ROWS * LEAPS + REAR * LEAPS, 8 * Score::UNIT);
        // A hole learns from those in its row, and from its mirror image.
        layout.input_groups = |input| {
            let (side, (across, down)) = (input / HOLES, STAR.grid.place(input % HOLES));
            let row = side * ROWS + (down + ROWS as i32 / 2) as usize;
            let mirrored = 2 * ROWS * (1 + across.unsigned_abs() as usize) + row;
            vec![row as u32, mirrored as u32]
        };
        layout
    };

    fn plan(
        &mut self,
        game: &ChineseCheckers,
        state: &State,
        proceed: &mut dyn FnMut() -> bool,
    ) -> Option<Move> {
        super::race::shortest_finish(game, state, proceed)?.first().copied()
    }

    /// The holes of the mover's marbles and of the opponent's.
    #[inline(always)]
    fn inputs(&self, game: &ChineseCheckers, state: &State, each: &mut impl FnMut(usize)) {
        for (side, player) in [(0, state.mover), (HOLES, game.last_mover(state))] {
            for hole in cells(state.marbles(player)) {
                each(side + seen(state, hole));
            }
        }
    }

    /// The two holes, and the rows gained: by the row left, and by how many of the mover's marbles are behind.
    #[inline(always)]
    fn traits(&self, game: &ChineseCheckers, state: &State, mv: Move) -> impl IntoIterator<Item = usize> {
        let (from, to, rows) =
            (usize::from(mv.from) % 128, usize::from(mv.to) % 128, &game.course(state.mover).rows);
        let leap = (rows[to] - rows[from] + LONGEST_RETREAT).clamp(0, LEAPS as i32 - 1) as usize;
        let earlier = (state.marbles(state.mover) & ((1 << from) - 1)).count_ones() as usize;
        let behind = if state.mover == Player::FIRST { earlier } else { (REAR - 1).saturating_sub(earlier) };
        [
            seen(state, from),
            HOLES + seen(state, to),
            2 * HOLES + rows[from] as usize * LEAPS + leap,
            2 * HOLES + (ROWS + behind.min(REAR - 1)) * LEAPS + leap,
        ]
    }

    #[inline(always)]
    fn candidates(&mut self, game: &ChineseCheckers, state: &State, out: &mut Vec<Move>) -> Coverage {
        for from in cells(state.marbles(state.mover)) {
            for to in cells(game.star.reach(from, state.occupied()) & self.useful[state.mover.index()][from])
            {
                out.push(Move { from: from as u8, to: to as u8 });
            }
        }
        if out.is_empty() {
            game.moves(state, out);
            return Coverage::Complete;
        }
        Coverage::Partial
    }

    #[inline(always)]
    fn priority(&self, game: &ChineseCheckers, state: &State, mv: Move) -> i32 {
        gain(game.course(state.mover), mv) / GAIN_FOR_PRIORITY
    }
}
