//! MTD(f) over proof searches, and the tables that they share.
//!
//! Both tables start at a size that suits the estimated effort, and grow whenever the search proves harder. They
//! reserve no more than they use. If the system refuses them more, the search goes on with what it has.

use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, OnceLock};

use plyworks_core::Error;
use plyworks_search::{Bounds, Budget, Proof, Resources, Solver, with_simd};

use super::checkpoint::Checkpoint;
use super::endgame::Endgame;
use super::index::Index;
use super::lookahead::Lookahead;
use super::network::{Forecast, Network};
use super::on_threads;
use super::order::{LARGE_NEAR_STORE, NEAR_STORE, Order};
use super::position::{Position, Rules};
use super::progress::Pace;
use super::recent::Recent;
use super::row::Row;
use super::search::{BUSY_SLOTS, Node, Search};
use super::table::{self, Key, Secured, Table};
use crate::kalah::MAX_PITS;
use crate::kalah::board::Board;
use crate::kalah::rules::{Kalah, Pit, State};

/// The nodes of a solve are about e to the power of this, by pits from 1, times the stones to the power of 3/4.
/// Fitted to random positions, most of which lie within a factor of 3 of it.
const GROWTH: [f64; MAX_PITS] = [0.1, 0.25, 0.5, 0.63, 0.79, 0.84, 0.92, 0.95, 1.2, 1.2, 1.2, 1.2];
/// The entries of the endgame table for each node expected by that fit, or else searched so far.
const ENDGAME_ENTRIES: (u64, u64) = (12, 40);
/// The entries of the transposition table for each node searched. It starts with one for so many nodes expected.
const TABLE_ENTRIES: u64 = 3;
const EXPECTED_FOR_EACH_ENTRY: u64 = 3;
/// It takes the largest power of two within one part in this many of the memory.
const TABLE_SHARE: usize = 3;
/// From this many pits on, transpositions are rare enough for a [`Recent`] table to take most nodes. The transposition
/// table is then this many times smaller.
const FEWEST_RECENT_PITS: usize = 6;
const RELIEF: usize = 4;
/// A [`Recent`] table reaches one stone beyond the endgame table for so many of its layers.
const LAYERS_FOR_EACH_RECENT: usize = 3;
/// A search runs in stages, between which the tables can grow. None is shorter than this many nodes.
const SHORTEST_STAGE: u64 = 1 << 11;
/// None is longer than this, so that progress is reported and saved on time.
const LONGEST_STAGE: u64 = 1 << 25;
/// Stages shorter than this run on one thread.
const THREADED_STAGE: u64 = 1 << 14;

pub(super) struct Prover<R> {
    pub rules: Rules<R>,
    pub index: Index<R>,
    order: Order,
    table: Table,
    /// One for each thread that has searched.
    recent: Mutex<Vec<Recent>>,
    pub endgame: Endgame<R>,
    threads: usize,
    checkpoint: Option<Checkpoint>,
    warnings: Vec<String>,
    /// The nodes searched so far, in all calls.
    nodes: u64,
}

fn relief(pits: usize) -> usize {
    if pits >= FEWEST_RECENT_PITS { RELIEF } else { 1 }
}

impl<R: Row> Prover<R> {
    pub fn new<B: Board>(game: &Kalah<B>, resources: &Resources) -> Result<Self, Error> {
        let index = Index::new(game.pits);
        let share = resources.memory / TABLE_SHARE / relief(game.pits);
        let table_bytes = (1 << share.max(1).ilog2()).max(table::SMALLEST_BYTES);
        let rest = resources.memory.saturating_sub(table_bytes);
        let mut table = Table::new(table_bytes)?;
        let checkpoint = resources
            .checkpoint
            .clone()
            .map(|path| Checkpoint::open(path, game.pits, game.capture, &mut table));
        Ok(Self {
            rules: Rules::new(game.pits, game.capture, game.total()),
            order: Order { network: Network::shipped(game.pits, game.capture), lean: NEAR_STORE },
            recent: Mutex::default(),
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
        let keys = (expected / EXPECTED_FOR_EACH_ENTRY).max(self.nodes.saturating_mul(TABLE_ENTRIES));
        self.table.grow(keys / relief(self.rules.pits) as u64);
        let before = self.endgame.layers().len();
        self.endgame.grow(&self.rules, &self.index, entries, self.threads, budget);
        let layers = self.endgame.layers().len();
        if layers > before
            && let large @ Some(_) = Network::large(self.rules.pits, self.rules.capture, layers)
        {
            self.order = Order { network: large, lean: LARGE_NEAR_STORE };
        }
        expected.max(self.nodes)
    }

    /// The stones that the mover is expected to win.
    fn guess(&mut self, position: Position<R>, budget: &Budget) -> i32 {
        self.grow(position, budget);
        let Some(network) = self.order.network.as_ref().filter(|_| !budget.is_over()) else {
            return position.stones() as i32 / 2 + 1;
        };
        let lookahead = Lookahead {
            rules: &self.rules,
            index: &self.index,
            network,
            lean: self.order.lean,
            endgame: self.endgame.layers(),
        };
        with_simd!(simd => lookahead.expected_gain(simd, position))
    }

    /// What the transposition table holds for `position`.
    fn known(&self, position: Position<R>) -> Secured {
        if position.stones() > self.index.most_stones() {
            return Secured::default();
        }
        self.table.probe(Key::new(self.index.number(position)))
    }

    fn root(&self, position: Position<R>, need: i32) -> Node<R> {
        let forecast = self.order.network.as_ref().map(|network| network.forecast(position, need));
        Node {
            position,
            address: Key::new(self.index.number(position)).0,
            stones: position.stones() as i32,
            need,
            // However hopeless it looks, its moves are worth putting in order.
            forecast: Forecast { odds: forecast.map_or(0, |forecast| forecast.odds.signum()), cost: 0 },
        }
    }

    /// The bound that answers whether the mover can win `need` stones, and the pit that does if it is yes.
    /// `None` if the budget ran out. It calls `progress` between stages.
    pub fn test(
        &mut self,
        position: Position<R>,
        need: i32,
        budget: &Budget,
        progress: &mut dyn FnMut(),
    ) -> Option<(i32, Pit)> {
        let mut pace = Pace::new(
            self.nodes,
            self.nodes == 0 && self.checkpoint.as_ref().is_some_and(|old| old.is_resumed),
        );
        while !budget.is_over() {
            let stage = (self.grow(position, budget) / 2).clamp(SHORTEST_STAGE, LONGEST_STAGE);
            let answer = self.run_stage(&self.root(position, need), stage, budget);
            if self.checkpoint.as_ref().is_some_and(Checkpoint::is_due) {
                self.save();
            }
            budget.expect(answer.err().and_then(|done| pace.left(self.nodes, done)));
            match answer {
                Ok(answer) => return Some(answer),
                Err(_) => progress(),
            }
        }
        None
    }

    /// Searches for up to so many `nodes`. Without an answer, it gives the share of the proof that is done.
    fn run_stage(&mut self, root: &Node<R>, nodes: u64, budget: &Budget) -> Result<(i32, Pit), f64> {
        let threads = if nodes < THREADED_STAGE { 1 } else { self.threads };
        let busy: Vec<AtomicU64> =
            (0..if threads > 1 { BUSY_SLOTS } else { 0 }).map(|_| AtomicU64::new(0)).collect();
        let layers = self.endgame.layers().len();
        let horizon =
            if self.rules.pits < FEWEST_RECENT_PITS { 0 } else { layers + layers / LAYERS_FOR_EACH_RECENT };
        let (answer, done, before) = (OnceLock::new(), OnceLock::new(), budget.spent());
        budget.part(None, Some(nodes), |budget| {
            on_threads(threads, &|| {
                let spare = self.recent.lock().ok().and_then(|mut spares| spares.pop());
                let mut recent = spare.unwrap_or_else(Recent::new);
                let mut search = Search {
                    rules: &self.rules,
                    index: &self.index,
                    order: &self.order,
                    table: &self.table,
                    recent: &mut recent,
                    horizon: (horizon as i32).min(self.index.most_stones() as i32),
                    endgame: self.endgame.layers(),
                    busy: &busy,
                    path: Vec::new(),
                    watch: budget.watch(),
                    nodes: 0,
                    last_cut: 0,
                    done: 0.0,
                };
                if let Ok(bound) = with_simd!(simd => search.prove(simd, root)) {
                    answer.get_or_init(|| (bound, search.last_cut));
                    budget.close();
                }
                done.get_or_init(|| search.done);
                drop(search);
                if let Ok(mut spares) = self.recent.lock() {
                    spares.push(recent);
                }
            });
        });
        self.nodes += budget.spent() - before;
        answer.into_inner().ok_or(done.into_inner().unwrap_or(0.0))
    }

    /// Forgets every proof, and goes on with one endgame layer fewer, half the transposition table and the opposite
    /// liking for pits. The checkpoint keeps what was known before.
    #[cfg(not(target_family = "wasm"))]
    pub fn start_afresh(&mut self) -> Result<(), Error> {
        self.save();
        (self.checkpoint, self.recent, self.order.lean) = (None, Mutex::default(), -self.order.lean);
        self.table = Table::new(self.table.bytes() / 2)?;
        self.endgame.drop_layer();
        Ok(())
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
        let known = self.known(position);
        let (mut least, mut most) = (0, stones - known.other);
        let mut best = position.own.occupied().ilog2() as Pit;
        // What was proven before needs only its move again, for which no table has to grow.
        if known.own > 0
            && let Ok(answer) = self.run_stage(&self.root(position, known.own), SHORTEST_STAGE, budget)
        {
            (least, best) = answer;
        }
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
            match self.test(position, need, budget, &mut || progress(&proof)) {
                Some((bound, pit)) if bound >= need => (least, best, guess) = (bound, pit, Some(bound + 1)),
                Some((bound, _)) => (most, guess) = (bound, Some(bound)),
                None => return Ok(proof),
            }
        }
    }

    fn can_check(&self, _: &State<B>) -> bool {
        cfg!(not(target_family = "wasm"))
    }

    #[cfg(not(target_family = "wasm"))]
    fn check(
        &mut self,
        state: &State<B>,
        proof: &Proof<Pit>,
        budget: &Budget,
    ) -> Result<Option<usize>, Error> {
        self.check_proof(&crate::kalah::twin::Twin::of(self.rules.pits, state), proof, budget)
    }

    fn finish(&mut self) -> Vec<String> {
        self.save();
        self.warnings.drain(..).chain(self.endgame.warning.take()).collect()
    }
}
