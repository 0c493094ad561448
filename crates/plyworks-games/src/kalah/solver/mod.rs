//! Kalah's exact solver: MTD(f) over proof searches, with an endgame table that it builds itself.
//!
//! Both tables start at a size that suits the estimated effort, and grow whenever the search proves harder. They
//! reserve no more than they use. If the system refuses them more, the search goes on with what it has.

mod checkpoint;
mod endgame;
mod index;
mod lookahead;
mod network;
mod order;
mod pie;
mod position;
mod row;
mod search;
mod table;
#[cfg(test)]
mod tests;
#[cfg(feature = "training")]
mod training;

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;

use plyworks_core::Error;
use plyworks_search::{Bounds, Budget, Proof, Resources, Solver, with_simd};

use checkpoint::Checkpoint;
use endgame::Endgame;
use index::Index;
use lookahead::Lookahead;
use order::Order;
use position::{Position, Rules};
use row::{Bytes, Long, Row};
use search::{BUSY_SLOTS, Node, Search};
use table::{Key, Table};
#[cfg(feature = "training")]
pub use training::train;

use super::MAX_PITS;
use super::board::Board;
use super::rules::{Kalah, Pit, State};

/// The nodes of a solve are about e to the power of this, by pits from 1, times the stones to the power of 3/4.
/// Fitted to random positions, most of which lie within a factor of 3 of it.
const GROWTH: [f64; MAX_PITS] = [0.1, 0.25, 0.5, 0.63, 0.79, 0.84, 0.92, 0.95, 1.2, 1.2, 1.2, 1.2];
/// The entries of the endgame table for each node expected by that fit, or else searched so far.
const ENDGAME_ENTRIES: (u64, u64) = (12, 40);
/// The entries of the transposition table for each node searched. It starts with one for so many nodes expected.
const TABLE_ENTRIES: u64 = 3;
const EXPECTED_FOR_EACH_ENTRY: u64 = 3;
/// A search runs in stages, between which the tables can grow. None is shorter than this many nodes.
const SHORTEST_STAGE: u64 = 1 << 11;
/// With a checkpoint, none is longer than this, so that it is saved on time.
const LONGEST_STAGE: u64 = 1 << 26;
/// Stages shorter than this run on one thread.
const THREADED_STAGE: u64 = 1 << 14;
/// A search recurses once for each ply, and the longest games on the largest boards last some thousands.
const STACK_BYTES: usize = 64 << 20;

/// The solver for `game`, on the narrowest rows that hold its pits.
pub(super) fn new<B: Board>(
    game: &Kalah<B>,
    resources: &Resources,
) -> Result<Box<dyn Solver<Kalah<B>>>, Error> {
    let prover: Box<dyn Solver<Kalah<B>>> = match game.pits {
        ..=6 => Box::new(Prover::<Bytes<6>>::new(game, resources)?),
        7 | 8 => Box::new(Prover::<Bytes<8>>::new(game, resources)?),
        _ => Box::new(Prover::<Long>::new(game, resources)?),
    };
    Ok(if B::VARIANTS && game.variants.swap {
        Box::new(pie::PieSolver { game: game.clone(), prover })
    } else {
        prover
    })
}

/// Runs `work` on this thread and on up to `threads - 1` others: as many as the system grants.
fn on_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        for _ in 1..threads {
            let _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        }
        work();
    });
}

struct Prover<R> {
    rules: Rules<R>,
    index: Index<R>,
    order: Order,
    table: Table,
    endgame: Endgame<R>,
    threads: usize,
    checkpoint: Option<Checkpoint>,
    warnings: Vec<String>,
    /// The nodes searched so far, in all calls.
    nodes: u64,
}

impl<R: Row> Prover<R> {
    fn new<B: Board>(game: &Kalah<B>, resources: &Resources) -> Result<Self, Error> {
        let index = Index::new(game.pits);
        // The transposition table takes the largest power of two within a third of the memory.
        let table_bytes = (1 << (resources.memory / 3).max(1).ilog2()).max(table::SMALLEST_BYTES);
        let rest = resources.memory.saturating_sub(table_bytes);
        let mut table = Table::new(table_bytes)?;
        let checkpoint = resources
            .checkpoint
            .clone()
            .map(|path| Checkpoint::open(path, game.pits, game.capture, &mut table));
        Ok(Self {
            rules: Rules::new(game.pits, game.capture, game.total()),
            order: Order::new(game.pits, game.capture),
            endgame: Endgame::new(game.pits, &index, game.total(), rest, resources.cache.clone()),
            checkpoint: checkpoint.transpose()?,
            index,
            table,
            threads: resources.threads,
            warnings: Vec::new(),
            nodes: 0,
        })
    }

    fn position<B: Board>(&self, state: &State<B>) -> Position<R> {
        let row = |player| R::from_counts((0..self.rules.pits).map(|pit| state.board.pit(player, pit)));
        Position { own: row(state.mover()), other: row(state.mover().other()) }
    }

    fn expected_nodes(&self, position: Position<R>) -> f64 {
        (GROWTH[self.rules.pits - 1] * f64::from(position.stones()).powf(0.75)).exp()
    }

    /// Lets the tables grow to suit the nodes that the solve is now expected to take, and tells those.
    fn grow(&mut self, position: Position<R>, budget: &Budget) -> u64 {
        let expected = self.expected_nodes(position) as u64;
        let entries =
            expected.saturating_mul(ENDGAME_ENTRIES.0).max(self.nodes.saturating_mul(ENDGAME_ENTRIES.1));
        let entries = entries.min(self.index.below(position.stones()));
        // The transposition table grows first, so that its old copy lies in memory that the endgame has yet to take.
        self.table.grow((expected / EXPECTED_FOR_EACH_ENTRY).max(self.nodes.saturating_mul(TABLE_ENTRIES)));
        self.endgame.grow(&self.rules, &self.index, entries, self.threads, budget);
        expected.max(self.nodes)
    }

    /// The stones that the mover is expected to win.
    fn guess(&mut self, position: Position<R>, budget: &Budget) -> i32 {
        self.grow(position, budget);
        let Some(network) = self.order.0.as_ref().filter(|_| !budget.is_over()) else {
            return position.stones() as i32 / 2 + 1;
        };
        let lookahead =
            Lookahead { rules: &self.rules, index: &self.index, network, endgame: self.endgame.layers() };
        with_simd!(simd => lookahead.expected_gain(simd, position))
    }

    /// The bound that answers whether the mover can win `need` stones, and the pit that does if it is yes.
    /// `None` if the budget ran out.
    fn test(&mut self, position: Position<R>, need: i32, budget: &Budget) -> Option<(i32, Pit)> {
        let root = Node {
            position,
            address: Key::new(self.index.number(position)).0,
            stones: position.stones() as i32,
            need,
            forecast: Default::default(),
        };
        while !budget.is_over() {
            let expected = self.grow(position, budget);
            let longest = if self.checkpoint.is_some() { LONGEST_STAGE } else { u64::MAX };
            let stage = (expected / 2).clamp(SHORTEST_STAGE, longest);
            let before = budget.spent();
            let answer = budget.part(None, Some(stage), |part| self.run_stage(&root, stage, part));
            self.nodes += budget.spent() - before;
            if self.checkpoint.as_ref().is_some_and(Checkpoint::is_due) {
                self.save();
            }
            if answer.is_some() {
                return answer;
            }
        }
        None
    }

    fn run_stage(&self, root: &Node<R>, nodes: u64, budget: &Budget) -> Option<(i32, Pit)> {
        let threads = if nodes < THREADED_STAGE { 1 } else { self.threads };
        let busy: Vec<AtomicU64> =
            (0..if threads > 1 { BUSY_SLOTS } else { 0 }).map(|_| AtomicU64::new(0)).collect();
        let answer = OnceLock::new();
        on_threads(threads, &|| {
            let mut search = Search {
                rules: &self.rules,
                index: &self.index,
                order: &self.order,
                table: &self.table,
                endgame: self.endgame.layers(),
                busy: &busy,
                path: Vec::new(),
                watch: budget.watch(),
                nodes: 0,
                last_cut: 0,
            };
            if let Ok(bound) = with_simd!(simd => search.prove(simd, root)) {
                answer.get_or_init(|| (bound, search.last_cut));
                budget.close();
            }
        });
        answer.into_inner()
    }

    fn save(&mut self) {
        if let Some(Err(warning)) = self.checkpoint.as_mut().map(|checkpoint| checkpoint.save(&self.table))
            && !self.warnings.contains(&warning)
        {
            self.warnings.push(warning);
        }
    }
}

impl<B: Board, R: Row> Solver<Kalah<B>> for Prover<R> {
    fn effort(&self, state: &State<B>) -> f64 {
        self.expected_nodes(self.position(state))
    }

    fn prove(
        &mut self,
        state: &State<B>,
        window: Bounds,
        budget: &Budget,
        progress: &mut dyn FnMut(&Proof<Pit>),
    ) -> Result<Proof<Pit>, Error> {
        let (position, mover) = (self.position(state), state.mover());
        let stones = position.stones() as i32;
        // The final margin if the mover wins none of the stones in play; each one won adds two.
        let floor = state.board.store(mover) as i32 - state.board.store(mover.other()) as i32 - stones;
        let (lowest_need, highest_need) =
            ((window.lower - floor).div_euclid(2) + 1, (window.upper - floor + 1).div_euclid(2));
        let (mut least, mut most) = (0, stones);
        let mut best = position.own.occupied().ilog2() as Pit;
        let mut guess = None;
        loop {
            let proof = Proof { bounds: Bounds { lower: floor + 2 * least, upper: floor + 2 * most }, best };
            progress(&proof);
            if proof.bounds.settle(window) {
                return Ok(proof);
            }
            let need = guess
                .unwrap_or_else(|| self.guess(position, budget))
                .min(highest_need)
                .max(lowest_need)
                .clamp(least + 1, most);
            match self.test(position, need, budget) {
                Some((bound, pit)) if bound >= need => (least, best, guess) = (bound, pit, Some(bound + 1)),
                Some((bound, _)) => (most, guess) = (bound, Some(bound)),
                None => return Ok(proof),
            }
        }
    }

    fn finish(&mut self) -> Vec<String> {
        self.save();
        self.warnings.drain(..).chain(self.endgame.warning.take()).collect()
    }
}
