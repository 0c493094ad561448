//! The solver for any two-player game without dice.
//!
//! For each player in turn it asks what they can force within some depth, counting an unfinished line as
//! their worst result. Each answer is a true bound, and the depth grows until the two meet. So a short win
//! is found in a long game, and a draw is proven once no line reaches the horizon. Its table compares whole
//! positions: no proof of its own rests on a hash. A game's [`Prover`] takes turns with it.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;

use plyworks_core::{
    Attack, Attacker, Coverage, Error, Game, Notation, Player, Prover, Score, Tactics, Turn,
};

use super::driver::final_value;
use super::{Bounds, Proof, Resources, Solver};
use crate::agents::mover;
use crate::sorter::Sorter;
use crate::{Budget, Stopped, Watch, outlined};

/// Lines are followed for at most this many plies, on a stack that has room for them.
const MAX_DEPTH: u32 = 20_000;
const STACK_BYTES: usize = 256 << 20;
/// Entries are allocated this many at a time, so that the table never has to be copied.
const BLOCK: usize = 1 << 10;
/// What the index spends on an entry, with its spare room and its growth.
const INDEX_BYTES: usize = 56;
/// A prover gets one part in this many of the memory.
const MEMORY_SHARE: usize = 4;
/// Before each depth, it gets for each player this many nodes, and this many for each node of the depth before.
const PROVER_NODES: (u64, u64) = (50_000, 8);
/// Once the table is full, it has a last turn, with a node for so many bytes of its memory.
const BYTES_PER_LAST_NODE: usize = 4;

/// Keys are already well mixed.
#[derive(Default)]
struct Unhashed(u64);

impl Hasher for Unhashed {
    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    #[inline]
    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

/// Bounds on what one player, the attacker, can force from a position.
#[derive(Clone, Copy)]
struct ForcedBounds<M> {
    /// At least this, at any depth.
    secured: i32,
    /// No more than this within `depth` plies.
    limit: i32,
    depth: u32,
    best: Option<M>,
}

struct Entry<G: Game> {
    state: G::State,
    bounds: [ForcedBounds<G::Move>; 2],
}

struct Table<G: Game> {
    index: HashMap<u64, usize, BuildHasherDefault<Unhashed>>,
    blocks: Vec<Vec<Entry<G>>>,
    capacity: usize,
}

impl<G: Game> Table<G> {
    /// The place of the position's entry, made if need be. Positions that share a key take the next free one.
    fn find(&mut self, mut key: u64, state: &G::State, worst: i32) -> Result<usize, Stopped> {
        while let Some(&place) = self.index.get(&key) {
            if self.entry(place).state == *state {
                return Ok(place);
            }
            key = key.wrapping_add(1);
        }
        let place = self.index.len();
        if place == self.capacity {
            return Err(Stopped);
        }
        if place.is_multiple_of(BLOCK) {
            self.blocks.push(Vec::with_capacity(BLOCK));
        }
        let bounds = [ForcedBounds { secured: worst, limit: -worst, depth: 0, best: None }; 2];
        self.blocks[place / BLOCK].push(Entry { state: state.clone(), bounds });
        self.index.insert(key, place);
        Ok(place)
    }

    fn entry(&mut self, place: usize) -> &mut Entry<G> {
        &mut self.blocks[place / BLOCK][place % BLOCK]
    }
}

/// A value that the attacker can force, and the mover's best move.
type Forced<G> = (i32, Option<<G as Game>::Move>);

pub(crate) struct GenericSolver<G: Game, T> {
    game: Arc<G>,
    tactics: T,
    table: Table<G>,
    sorter: Sorter<G::Move>,
    prover: Option<Box<dyn Prover<G>>>,
    prover_bytes: usize,
    /// The line with which the prover has settled the last position, if it has.
    line: Vec<G::Move>,
}

impl<G: Notation, T: Tactics<G>> GenericSolver<G, T> {
    /// Below every value.
    const WORST: i32 = if G::MARGINS { Bounds::ALL.lower } else { -1 };

    pub fn new(game: Arc<G>, tactics: T, resources: &Resources) -> Result<Self, Error> {
        if resources.checkpoint.is_some() {
            return Err(Error::input("the solver of this game keeps no checkpoint"));
        }
        let prover = tactics.prover(&game, resources.memory / MEMORY_SHARE);
        let prover_bytes = prover.as_ref().map_or(0, |_| resources.memory / MEMORY_SHARE);
        let capacity = (resources.memory - prover_bytes) / (size_of::<Entry<G>>() + INDEX_BYTES);
        Ok(Self {
            prover,
            prover_bytes,
            line: Vec::new(),
            game,
            tactics,
            sorter: Sorter::new(),
            table: Table { index: HashMap::default(), blocks: Vec::new(), capacity },
        })
    }

    /// The result, if the prover finds a win for either player in so many `nodes` each.
    fn attack(&mut self, state: &G::State, nodes: u64, budget: &Budget) -> Option<Proof<G::Move>> {
        let prover = self.prover.as_mut()?;
        let (value, line) =
            [(Attacker::Mover, 1), (Attacker::Opponent, -1)].into_iter().find_map(|(attacker, value)| {
                budget.part(None, Some(nodes), |part| {
                    let mut watch = part.watch();
                    match prover.attack(&self.game, state, attacker, &mut || watch.tick().is_ok()) {
                        Attack::Won { line, .. } => Some((value, line)),
                        Attack::Failed | Attack::Open { .. } => None,
                    }
                })
            })?;
        self.line = line;
        Some(Proof { bounds: Bounds::exactly(value), best: self.line[0] })
    }

    /// What `attacker` can force from `state` within `depth`, sought above `known` and up to `enough`.
    /// `None` if the budget or the memory ran out.
    fn force(
        &mut self,
        state: &G::State,
        attacker: Player,
        (known, enough): (i32, i32),
        depth: u32,
        budget: &Budget,
    ) -> Result<Option<Forced<G>>, Error> {
        self.tactics.reset(&self.game, state);
        let mut search =
            Search { solver: self, state: state.clone(), attacker, watch: budget.watch(), best: None };
        let mut value = None;
        on_deep_stack(&mut || value = search.value(known, enough, depth, true).ok())?;
        Ok(value.map(|value| (value, search.best)))
    }
}

/// Runs `work` on a stack with room for [`MAX_DEPTH`] plies. WebAssembly has only its one stack.
fn on_deep_stack(work: &mut (dyn FnMut() + Send)) -> Result<(), Error> {
    if cfg!(target_family = "wasm") {
        work();
        return Ok(());
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let thread = thread.map_err(|error| Error::Failed(format!("cannot start the solver: {error}")))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Ok(())
    })
}

impl<G: Notation, T: Tactics<G>> Solver<G> for GenericSolver<G, T> {
    fn effort(&self, _state: &G::State) -> f64 {
        f64::INFINITY
    }

    fn prove(
        &mut self,
        state: &G::State,
        window: Bounds,
        budget: &Budget,
        progress: &mut dyn FnMut(&Proof<G::Move>),
    ) -> Result<Proof<G::Move>, Error> {
        let own = mover(&*self.game, state);
        let legal = outlined::moves(&*self.game, state);
        let mut proof = Proof { bounds: Bounds { lower: Self::WORST, upper: -Self::WORST }, best: legal[0] };
        let (mut depth, mut spent) = (1, budget.spent());
        self.line.clear();
        while depth <= MAX_DEPTH {
            let nodes = PROVER_NODES.0 + PROVER_NODES.1 * (budget.spent() - spent);
            if let Some(proof) = self.attack(state, nodes, budget) {
                return Ok(proof);
            }
            spent = budget.spent();
            for attacker in [own, own.other()] {
                let (bounds, goal) =
                    if attacker == own { (proof.bounds, window) } else { (-proof.bounds, -window) };
                let sought = (bounds.lower.max(goal.lower), bounds.upper.min(goal.upper));
                let Some((value, best)) = self.force(state, attacker, sought, depth, budget)? else {
                    let nodes = (self.prover_bytes / BYTES_PER_LAST_NODE) as u64;
                    return Ok(self.attack(state, nodes, budget).unwrap_or(proof));
                };
                if value > sought.0 && attacker == own {
                    (proof.bounds.lower, proof.best) = (value, best.unwrap_or(proof.best));
                } else if value > sought.0 {
                    proof.bounds.upper = -value;
                    // In a lost position, the most stubborn move serves better than the first.
                    proof.best = best.filter(|_| value == -Self::WORST).unwrap_or(proof.best);
                }
                progress(&proof);
                if proof.bounds.settle(window) {
                    return Ok(proof);
                }
            }
            depth += 1 + depth / 8;
        }
        Err(Error::Failed(format!("the game can last longer than the solver's limit of {MAX_DEPTH} plies")))
    }

    fn line(&mut self, state: &G::State, budget: &Budget) -> Result<Vec<G::Move>, Error> {
        let (mut state, mut line) = (state.clone(), Vec::new());
        while self.prover.is_some() && self.game.turn(&state) != Turn::Over {
            // The position that was last proven is the first of the line.
            if !line.is_empty() || self.line.is_empty() {
                let proof = self.prove(&state, Bounds::ALL, budget, &mut |_| {})?;
                if proof.bounds.value().is_none() {
                    break;
                } else if self.line.is_empty() {
                    self.line.push(proof.best);
                }
            }
            self.line.iter().for_each(|&mv| _ = outlined::play(&*self.game, &mut state, mv));
            line.append(&mut self.line);
        }
        Ok(line)
    }
}

/// One fail-soft alpha-beta search, with all values for the attacker.
struct Search<'a, G: Game, T> {
    solver: &'a mut GenericSolver<G, T>,
    state: G::State,
    attacker: Player,
    watch: Watch<'a>,
    best: Option<G::Move>,
}

impl<G: Notation, T: Tactics<G>> Search<'_, G, T> {
    const WORST: i32 = GenericSolver::<G, T>::WORST;

    fn value(&mut self, alpha: i32, beta: i32, depth: u32, root: bool) -> Result<i32, Stopped> {
        self.watch.tick()?;
        let GenericSolver { game, tactics, table, .. } = &mut *self.solver;
        let Turn::Player(player) = game.turn(&self.state) else {
            return Ok(final_value::<G>(Score::of_ending(&**game, &self.state, self.attacker, 0)));
        };
        let sign = if player == self.attacker { 1 } else { -1 };
        if let Some(score) = tactics.proven(game, &self.state).filter(|_| !root && !G::MARGINS) {
            return Ok(sign * final_value::<G>(score));
        }
        if depth == 0 {
            return Ok(Self::WORST);
        }
        let place = table.find(game.key(&self.state), &self.state, Self::WORST)?;
        let bounds = table.entry(place).bounds;
        let (own, rival) = (bounds[self.attacker.index()], bounds[self.attacker.other().index()]);
        let limit = if own.depth >= depth { own.limit.min(-rival.secured) } else { -rival.secured };
        if !root && own.secured >= beta {
            return Ok(own.secured);
        }
        if !root && limit <= alpha {
            return Ok(limit);
        }

        let (mut low, mut high) = (alpha, beta);
        let mut best: Option<(i32, G::Move)> = None;
        for mv in self.moves(own.best.or(rival.best)) {
            let undo = self.solver.game.play(&mut self.state, mv);
            self.solver.tactics.push(&self.solver.game, &self.state, mv, &undo);
            let value = self.value(low, high, depth - 1, false)?;
            self.solver.tactics.pop(&self.solver.game, &self.state, mv, &undo);
            self.solver.game.undo(&mut self.state, mv, undo);
            if best.is_none_or(|(best, _)| sign * value > sign * best) {
                best = Some((value, mv));
            }
            (low, high) = if sign == 1 { (low.max(value), high) } else { (low, high.min(value)) };
            if low >= high {
                break;
            }
        }

        let (value, mv) = best.expect("an unfinished game has a move");
        let own = &mut self.solver.table.entry(place).bounds[self.attacker.index()];
        if value > alpha {
            own.secured = own.secured.max(value);
        }
        if value < beta {
            (own.limit, own.depth) = (value, depth);
        }
        if (sign == 1 && value > alpha) || (sign == -1 && value < beta) {
            own.best = Some(mv);
        }
        self.best = own.best.or(Some(mv));
        Ok(value)
    }

    /// Every move that could matter, the likeliest first.
    fn moves(&mut self, hint: Option<G::Move>) -> Vec<G::Move> {
        let GenericSolver { game, tactics, sorter, .. } = &mut *self.solver;
        if let Some(mv) = tactics.forced(game, &self.state) {
            return vec![mv];
        }
        let mut moves = match outlined::candidates(&**game, &self.state, tactics) {
            (moves, Coverage::Complete) => moves,
            (_, Coverage::Partial) => outlined::moves(&**game, &self.state),
        };
        for &mv in &moves {
            let priority = i64::from(tactics.priority(game, &self.state, mv));
            sorter.push(mv, if Some(mv) == hint { i64::MIN } else { -priority });
        }
        sorter.sort_into(&mut moves);
        moves
    }
}
