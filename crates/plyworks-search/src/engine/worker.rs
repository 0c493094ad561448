//! One thread of the engine: its position, its buffers, and the step from a node to a child.

use fearless_simd::Simd;
use plyworks_core::{Game, Network, Player, Score, Tactics, Turn, mix};

use super::marks::Marks;
use super::ordering::History;
use super::table::Table;
use super::{Pruning, Style};
use crate::agents::mover;
use crate::lines::Lines;
use crate::repetition::Past;
use crate::stats::Tally;
use crate::{Budget, Model, Stopped, Watch, vectorized};

/// No line is followed further than this, extensions and quiescence included.
pub(super) const MAX_PLY: usize = 200;
/// As a fraction of 2^64. Multiplying by it spreads a small number over all bits of a key.
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// The root player stands alone against all the others. Scores are for one side, and change sign only
/// when the side does: an extra turn, or a turn passing between two opponents, leaves them as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Root,
    Others,
}

/// A node of the search: its window, its depth and its kind. Its position is that of the [`Worker`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub alpha: Score,
    pub beta: Score,
    /// At 0 and below, quiescence.
    pub depth: i32,
    pub ply: usize,
    /// Whose scores `alpha`, `beta` and the answer are.
    pub side: Side,
    /// Whether the node is expected to lie on the principal variation.
    pub pv: bool,
    /// In a best-reply search, whether an opponent has already made a free choice in this round.
    pub replied: bool,
}

/// What a thread keeps from one part of a search to the next. No two share a cache line.
#[repr(align(128))]
pub(super) struct ThreadData<T> {
    tactics: T,
    history: History,
    pub tally: Tally,
}

impl<T> ThreadData<T> {
    pub fn new(tactics: T) -> Self {
        Self { tactics, history: History::new(), tally: Tally::ZERO }
    }

    /// Begins a new search.
    pub fn renew(&mut self) {
        self.history.fade();
        self.tally = Tally::ZERO;
    }
}

/// What all threads use.
pub(super) struct Shared<'a, G> {
    pub game: &'a G,
    pub model: Option<&'a Model>,
    pub table: &'a Table,
    pub marks: Option<&'a Marks>,
}

pub(super) struct Worker<'a, G: Game, T> {
    pub game: &'a G,
    pub model: Option<&'a Model>,
    pub tactics: &'a mut T,
    pub history: &'a mut History,
    pub tally: &'a mut Tally,
    pub table: &'a Table,
    pub marks: Option<&'a Marks>,
    pub style: Style,
    pub watch: Watch<'a>,
    pub state: G::State,
    past: Past,
    /// The [salt](Past::salt) of the root.
    salt: u64,
    pub root_player: Player,
    /// The depth of this iteration.
    pub root_depth: usize,
    /// The only root move to search, if the game has a plan.
    pub planned: Option<G::Move>,
    /// The root moves that the game's prover has shown to lose, with their scores.
    pub refuted: Vec<(G::Move, Score)>,
    /// The best root move so far, which is always searched first.
    pub root_move: Option<G::Move>,
    /// The root's score, once a move has beaten alpha in this pass.
    pub root_score: Option<Score>,
    pub lines: Lines<G::Move>,
    /// The moves of all nodes on the path with their ranks, each node's after its parent's.
    pub stack: Vec<(i32, G::Move)>,
    /// Where the game writes moves before they go on the stack.
    pub scratch: Vec<G::Move>,
    pub killers: Vec<[Option<G::Move>; 2]>,
    /// Counts the times that a score has rested on an estimate or on pruning. If the search of a node leaves this
    /// unchanged, it has reached the end of the game in every line that matters.
    pub guesses: u64,
}

impl<'a, G: Game, T: Tactics<G>> Worker<'a, G, T> {
    pub fn new(
        &Shared { game, model, table, marks }: &Shared<'a, G>,
        ThreadData { tactics, history, tally }: &'a mut ThreadData<T>,
        style: Style,
        state: &G::State,
        budget: &'a Budget,
    ) -> Self {
        tactics.reset(game, state);
        Self {
            game,
            model,
            root_depth: 0,
            planned: None,
            refuted: Vec::new(),
            tactics,
            history,
            tally,
            table,
            marks,
            style,
            watch: budget.watch(),
            state: state.clone(),
            past: budget.past.clone(),
            salt: budget.past.salt::<G>(),
            root_player: mover(game, state),
            root_move: None,
            root_score: None,
            lines: Lines::new(MAX_PLY),
            stack: Vec::new(),
            scratch: Vec::new(),
            killers: vec![[None; 2]; MAX_PLY + 1],
            guesses: 0,
        }
    }

    /// The table's key. Scores depend on who the root player is, and on the state of a best-reply round.
    #[inline(always)]
    pub fn key(&self, replied: bool) -> u64 {
        let context = 2 * self.root_player.index() as u64 + u64::from(replied);
        let salt = if G::REPETITIONS > 0 { self.salt } else { 0 };
        self.game.key(&self.state) ^ context.wrapping_mul(GOLDEN_RATIO) ^ salt
    }

    /// The static evaluation for `side`, which is to move: the sum of the evaluator and the network. The weaker levels
    /// add an error.
    #[inline(always)]
    pub fn estimate<S: Simd>(&mut self, simd: S, side: Side) -> Score {
        vectorized!(simd, {
            let score = self.tactics.score(self.game, &self.state, self.root_player);
            let score = if side == Side::Root { score } else { -score };
            if score.is_decisive() {
                return score;
            }
            let mut estimate = i64::from(score.raw());
            if let Some(Model { network, .. }) = self.model {
                let value = network.value(&self.tactics.sums(self.game, &self.state, network));
                estimate += i64::from(value) * i64::from(T::LAYOUT.scale) / i64::from(Network::ONE);
            }
            if self.style.level.error > 0 {
                let reach = self.style.level.largest_error(self.style.tuning.grain);
                estimate += (mix(self.game.key(&self.state) ^ self.style.seed) % (2 * reach as u64 + 1))
                    as i64
                    - reach;
            }
            let most = self.tactics.bound(self.game) - 1;
            Score::estimate(estimate).clamp(-most, most)
        })
    }

    /// A result that the game knows. It is only a bound, since the winner may do better. So it counts as a guess, unless
    /// the search aims at an exact value and the bound answers `node`.
    #[inline(always)]
    pub fn proven(&mut self, node: Node) -> Option<Score> {
        let score = self.tactics.proven(self.game, &self.state)?.delayed(node.ply as i32);
        let answers = (score.is_win() && score >= node.beta) || (score.is_loss() && score <= node.alpha);
        self.guesses += u64::from(!(answers && self.style.pruning == Pruning::Cautious));
        Some(score)
    }

    /// A win for the mover that the game sees at little cost.
    #[inline(always)]
    pub fn quick_win(&mut self, node: Node) -> Option<Score> {
        let score = self.tactics.quick_win(self.game, &self.state, &mut || self.watch.tick().is_ok())?;
        self.guesses += 1;
        Some(score.delayed(node.ply as i32))
    }

    /// As [`estimate`](Self::estimate), for a score that will stand in for a search.
    #[inline(always)]
    pub fn guess<S: Simd>(&mut self, simd: S, node: Node) -> Score {
        self.guesses += 1;
        self.tally.leaves += 1;
        self.estimate(simd, node.side).delayed(node.ply as i32)
    }

    #[inline(always)]
    pub fn play(&mut self, mv: G::Move, node: Node) -> G::Undo {
        let undo = self.game.play(&mut self.state, mv);
        if node.depth > 0 {
            self.table.prefetch(self.key(node.replied));
        }
        self.tactics.push(self.game, &self.state, mv, &undo);
        self.past.push(self.game, &self.state);
        undo
    }

    #[inline(always)]
    pub fn take_back(&mut self, mv: G::Move, undo: G::Undo) {
        self.past.pop::<G>();
        self.tactics.pop(self.game, &self.state, mv, &undo);
        self.game.undo(&mut self.state, mv, undo);
    }

    /// The score of the current position for `node.side`, whoever acts in it.
    #[inline(always)]
    pub fn visit<S: Simd>(&mut self, simd: S, node: Node) -> Result<Score, Stopped> {
        self.watch.tick()?;
        self.tally.enter(node.ply);
        // The root keeps its line until a better one is found, so that a stop always finds one.
        if node.pv && node.ply > 0 {
            self.lines.clear(node.ply);
        }
        // Whoever can make a line repeat once can do so again, so a selective search calls that a draw at once.
        if self.past.is_drawn::<G>() || (self.style.selective && self.past.repeats_within::<G>(node.ply)) {
            self.guesses += 1;
            self.tally.leaves += 1;
            return Ok(Score::ZERO);
        }
        let player = match self.game.turn(&self.state) {
            Turn::Player(player) => player,
            Turn::Chance if G::CHANCE => return self.roll(simd, node),
            _ => {
                self.tally.leaves += 1;
                let score = Score::of_ending(self.game, &self.state, self.root_player, node.ply);
                return Ok(if node.side == Side::Root { score } else { -score });
            }
        };
        let side = if player == self.root_player { Side::Root } else { Side::Others };
        let (alpha, beta) =
            if side == node.side { (node.alpha, node.beta) } else { (-node.beta, -node.alpha) };
        let own = Node { alpha, beta, side, replied: node.replied && side == Side::Others, ..node };
        let score = if own.depth > 0 && own.ply < MAX_PLY {
            self.search(simd, own)?
        } else {
            self.quiesce(simd, own)?
        };
        Ok(if side == node.side { score } else { -score })
    }

    /// Plays `mv`, visits the position after it and takes it back.
    #[inline(always)]
    pub fn visit_after<S: Simd>(&mut self, simd: S, mv: G::Move, node: Node) -> Result<Score, Stopped> {
        vectorized!(simd, {
            let undo = self.play(mv, node);
            let score = self.visit(simd, node)?;
            self.take_back(mv, undo);
            Ok(score)
        })
    }
}
