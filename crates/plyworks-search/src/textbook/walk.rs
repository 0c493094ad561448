//! The bookkeeping that the textbook algorithms share, so that each can read like the book.

use plyworks_core::{Evaluator, Game, Player, Rng, Score, Turn};

use super::observer::Observer;
use super::ordering::Memory;
use super::table::Table;
use super::{Algorithm, Switches, Textbook};
use crate::chance::Average;
use crate::kit::KeepMove;
use crate::lines::Lines;
use crate::repetition::Past;
use crate::stats::Tally;
use crate::{Budget, Report, Role, Stats, Stopped, Watch, outlined};

/// Boxed, so that lending a list to a node moves one word.
pub(super) type MoveList<G> = Box<Vec<<G as Game>::Move>>;

/// The kind of the node that a walk stands on.
pub(super) enum Node {
    /// The game is over or the depth is used up.
    Leaf,
    Max,
    /// Any other player is to move.
    Min(Player),
    Chance,
}

/// A position that moves up and down the tree, with all that is counted on the way.
pub(super) struct Walk<'a, G: Game, E, O> {
    pub game: &'a G,
    pub state: G::State,
    pub evaluator: &'a mut E,
    pub switches: &'a Switches<G>,
    pub rng: &'a mut Rng,
    pub watch: Watch<'a>,
    /// The player to move at the root.
    pub max: Player,
    pub table: Table<G>,
    pub memory: Memory<G::Move>,
    pub ordering_nodes: u64,
    pub observer: &'a mut O,
    pub tally: Tally,
    /// The nodes that were not leaves, which are fewer to count.
    inner_nodes: u64,
    /// The value of the best root move so far in this iteration.
    pub root_value: Option<Score>,
    /// Whether this iteration has used an estimate.
    pub reached_horizon: bool,
    /// Whether the filter has dropped a move of MAX, and of MIN.
    filtered: [bool; 2],
    past: Past,
    depth: usize,
    lines: Lines<G::Move>,
    spare_lists: Vec<MoveList<G>>,
}

impl<'a, G: Game, E: Evaluator<G>, O: Observer<G>> Walk<'a, G, E, O> {
    pub fn new(search: &'a mut Textbook<G, E, O>, state: &G::State, budget: &'a Budget) -> Self {
        let Textbook { game, evaluator, switches, rng, observer } = search;
        let game = &**game;
        evaluator.reset(game, state);
        Self {
            game,
            state: state.clone(),
            evaluator,
            switches,
            rng,
            watch: budget.watch(),
            max: crate::agents::mover(game, state),
            table: Table::default(),
            memory: Memory::new(switches.order, switches.depth),
            ordering_nodes: 0,
            observer,
            tally: Tally::ZERO,
            inner_nodes: 0,
            root_value: None,
            reached_horizon: false,
            filtered: [false; 2],
            past: budget.past.clone(),
            depth: 0,
            lines: Lines::new(switches.depth),
            spare_lists: Vec::new(),
        }
    }

    /// A move to fall back on if the search is stopped at once.
    pub fn first_move(&mut self) -> G::Move {
        let mut moves = outlined::moves(self.game, &self.state);
        if let Some(keep) = self.switches.filter {
            self.filter(&mut moves, keep);
        }
        moves[0]
    }

    pub fn begin_iteration(&mut self, depth: usize) {
        self.memory.begin_iteration(self.lines.root());
        self.table.clear();
        (self.depth, self.root_value, self.reached_horizon, self.filtered) = (depth, None, false, [false; 2]);
    }

    /// Counts the node and tells its kind. A roll costs no depth, so it is averaged even at the horizon.
    #[inline(always)]
    pub fn enter(
        &mut self,
        depth: usize,
        ply: usize,
        window: Option<(Score, Score)>,
    ) -> Result<Node, Stopped> {
        self.watch.tick()?;
        self.tally.enter(ply);
        let node = self.classify(depth, ply);
        let role = || match node {
            Node::Max => Role::Max,
            Node::Min(player) => Role::Min(player),
            Node::Chance => Role::Chance,
            Node::Leaf if self.game.turn(&self.state) == Turn::Over || self.past.is_drawn::<G>() => Role::End,
            Node::Leaf => Role::Horizon,
        };
        self.observer.enter(role, depth, window);
        Ok(node)
    }

    #[inline(always)]
    fn classify(&mut self, depth: usize, ply: usize) -> Node {
        // Most nodes lie on the horizon, where no line is ever kept.
        if depth == 0 && !G::CHANCE {
            return Node::Leaf;
        }
        self.lines.clear(ply);
        let node = match self.game.turn(&self.state) {
            _ if self.past.is_drawn::<G>() => return Node::Leaf,
            Turn::Chance if G::CHANCE => Node::Chance,
            Turn::Player(player) if depth > 0 && player == self.max => Node::Max,
            Turn::Player(player) if depth > 0 => Node::Min(player),
            _ => return Node::Leaf,
        };
        self.inner_nodes += 1;
        node
    }

    /// Leaves the node with its `value` to MAX.
    #[inline(always)]
    pub fn leave(&mut self, value: Score) -> Score {
        self.observer.leave(value, false);
        value
    }

    /// As [`leave`](Self::leave), with the value to each player.
    pub fn leave_with_all(&mut self, values: &[Score]) {
        self.observer.value_to_each(&values[..self.game.players()]);
        self.leave(values[self.max.index()]);
    }

    /// As [`leave`](Self::leave), for a value that the table gave.
    pub fn leave_by_table(&mut self, value: Score) -> Score {
        self.tally.table_hits += 1;
        self.observer.leave(value, true);
        value
    }

    pub fn stats(&self) -> Stats {
        Stats { leaves: self.watch.nodes() - self.inner_nodes, ..Tally::total(&[&self.tally]) }
    }

    /// The worth of a leaf to `player`: the result if the game is over, or else the heuristic's estimate.
    #[inline(always)]
    pub fn evaluate(&mut self, player: Player, ply: usize) -> Score {
        if self.game.turn(&self.state) == Turn::Over {
            return self.result(player, ply);
        } else if self.past.is_drawn::<G>() {
            return Score::ZERO;
        }
        self.reached_horizon = true;
        self.evaluator.score(self.game, &self.state, player)
    }

    #[cold]
    fn result(&self, player: Player, ply: usize) -> Score {
        Score::of_ending(self.game, &self.state, player, self.distance(ply))
    }

    fn distance(&self, ply: usize) -> usize {
        if self.switches.shortest { ply } else { 0 }
    }

    /// The moves to search, in the game's order. Hand the list back with [`recycle`](Self::recycle).
    #[inline(always)]
    pub fn moves(&mut self) -> MoveList<G> {
        let mut moves = self.spare_lists.pop().unwrap_or_default();
        moves.clear();
        if O::IS_HOT {
            self.game.moves(&self.state, &mut moves);
        } else {
            outlined::add_moves(self.game, &self.state, &mut moves);
        }
        if let Some(keep) = self.switches.filter {
            self.filter(&mut moves, keep);
        }
        moves
    }

    #[inline(never)]
    fn filter(&mut self, moves: &mut Vec<G::Move>, keep: KeepMove<G>) {
        let Turn::Player(mover) = self.game.turn(&self.state) else { return };
        let all = moves.len();
        moves.retain(|&mv| keep(self.game, &self.state, mv));
        if moves.is_empty() {
            outlined::add_moves(self.game, &self.state, moves);
        }
        self.filtered[usize::from(mover != self.max)] |= moves.len() < all;
    }

    #[inline(always)]
    pub fn recycle(&mut self, moves: MoveList<G>) {
        self.spare_lists.push(moves);
    }

    /// Runs `visit` on the position after `mv`.
    #[inline(always)]
    pub fn after<T>(&mut self, mv: G::Move, visit: impl FnOnce(&mut Self) -> T) -> T {
        let undo = if O::IS_HOT {
            self.game.play(&mut self.state, mv)
        } else {
            outlined::play(self.game, &mut self.state, mv)
        };
        self.evaluator.push(self.game, &self.state, mv, &undo);
        self.observer.play(mv);
        self.past.push(self.game, &self.state);
        let result = visit(self);
        self.past.pop::<G>();
        self.evaluator.pop(self.game, &self.state, mv, &undo);
        self.game.undo(&mut self.state, mv, undo);
        result
    }

    /// Notes that `mv`, just searched, is the best so far at its node.
    #[inline(never)]
    pub fn prefer(&mut self, ply: usize, mv: G::Move, value: Score) {
        self.lines.extend(ply, mv);
        if ply == 0 {
            self.root_value = Some(value);
        }
    }

    /// The value of a chance node: `value_of` each face, within the window that it is given, averaged.
    pub fn average(
        &mut self,
        ply: usize,
        window: (Score, Score),
        mut value_of: impl FnMut(&mut Self, Score, Score) -> Result<Score, Stopped>,
    ) -> Result<Score, Stopped> {
        let rolls = self.moves();
        let mut average = self.new_average(&rolls, window);
        let mut result = None;
        for &roll in rolls.iter() {
            let weight = self.game.weight(&self.state, roll);
            let (alpha, beta) = average.window(weight);
            result = average.add(weight, self.after(roll, |walk| value_of(walk, alpha, beta))?);
            if result.is_some() {
                self.tally.cutoffs += u64::from(rolls.last() != Some(&roll));
                self.observer.cut_off(&rolls, roll);
                break;
            }
        }
        self.end_line(ply);
        self.recycle(rolls);
        Ok(result.unwrap_or_default())
    }

    pub fn new_average(&self, rolls: &[G::Move], window: (Score, Score)) -> Average {
        // A win on every face comes by the horizon at the latest.
        let plies = self.distance(self.depth + 1);
        let weights = rolls.iter().map(|&roll| self.game.weight(&self.state, roll));
        let bound = if G::GIVEN { Score::BEYOND_ESTIMATES } else { self.evaluator.bound(self.game) };
        Average::new(weights, bound, window, plies)
    }

    /// Ends the principal variation at this node.
    pub fn end_line(&mut self, ply: usize) {
        self.lines.clear(ply);
    }

    /// What this iteration has found, given the root's value.
    pub fn report(&self, value: Score) -> Report<G::Move> {
        let pv = self.lines.root();
        let exhaustive = !self.reached_horizon && self.filtered == [false; 2];
        let mut report = Report::of_line(self.game, pv, value, exhaustive);
        // A result is not certain if the loser was denied a move, or if max-n counted on the others' choices.
        let assumed =
            self.switches.algorithm == Algorithm::MaxN || self.filtered[usize::from(value.is_win())];
        let wins_at_once =
            value.is_win() && self.game.turn(&outlined::after(self.game, &self.state, pv[0])) == Turn::Over;
        if assumed && !wins_at_once {
            report.doubt();
        }
        report.plies = report.plies.filter(|_| self.switches.shortest);
        Report { nodes: self.watch.nodes(), ordering_nodes: self.ordering_nodes, ..report }
    }
}
