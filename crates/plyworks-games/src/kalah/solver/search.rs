//! The proof search: can the mover win at least so many of the stones in play?
//!
//! A node makes all its children and asks the memory for each before it reads any answer, so the waits overlap
//! with each other and with the ordering. A child that the tables decide is never entered.
//!
//! Threads share the tree as in ABDADA (Weill, 1996): all take a node's first move together, and after that
//! each puts off the moves that another is already searching.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::Simd;
use plyworks_search::{Watch, prefetch, vectorized};

use super::endgame::Values;
use super::index::Index;
use super::lookahead::{self, Line, Lookahead};
use super::network::{Forecast, MOST_PITS};
use super::order::Order;
use super::position::{Position, Rules};
use super::progress::{Standing, share_done};
use super::recent::Recent;
use super::row::Row;
use super::table::{Key, Secured, Table};
use crate::bits::ones;
use crate::kalah::MAX_PITS;

/// Only nodes with at least this many stones more than the endgame table holds can be worth a lookahead.
const LOOKAHEAD_MARGIN: i32 = 4;
/// Threads announce only nodes of the shared table with at least this many stones more than the endgame table holds.
const SHARED_MARGIN: i32 = 4;
pub(super) const BUSY_SLOTS: usize = 1 << 12;
/// A thread looks this often, in nodes, whether another has finished a node on its path.
const OVERTAKE_PERIOD: u64 = 512;
/// A child's place is kept in this many bits below its rank, so that one maximum finds both.
const PLACE_BITS: u32 = 4;
/// Taken from the rank of a move that is put off, which puts it behind all others.
const DEFERRAL: i32 = 1 << 24;

/// Why a search was abandoned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Budget,
    /// Another thread has found this bound for the node at this place of the path.
    Overtaken {
        place: u16,
        bound: i16,
    },
}

/// A position with the question asked of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Node<R> {
    pub position: Position<R>,
    /// The position's address in the endgame table, or else its key.
    pub address: u64,
    pub stones: i32,
    /// The stones that the mover is to win.
    pub need: i32,
    pub forecast: Forecast,
}

#[derive(Clone, Copy, Default)]
struct Child<R> {
    node: Node<R>,
    again: bool,
    pit: u8,
}

impl<R> Child<R> {
    /// The parent's gain, out of its `stones`, if the child's mover wins `gain`.
    #[inline(always)]
    fn for_parent(&self, stones: i32, gain: i32) -> i32 {
        stones - std::hint::select_unpredictable(self.again, self.node.stones - gain, gain)
    }

    /// The least and the most that the parent gains.
    #[inline(always)]
    fn bounds(&self, stones: i32, secured: Secured) -> (i32, i32) {
        let (own, other) = std::hint::select_unpredictable(
            self.again,
            (secured.own, secured.other),
            (secured.other, secured.own),
        );
        (stones - self.node.stones + own, stones - other)
    }
}

/// One thread's search.
pub(super) struct Search<'a, R> {
    pub rules: &'a Rules<R>,
    pub index: &'a Index<R>,
    pub order: &'a Order,
    pub table: &'a Table,
    /// It takes the place of `table` for positions with fewer stones than `horizon`.
    pub recent: &'a mut Recent,
    pub horizon: i32,
    /// The layers of the endgame table, by their stones.
    pub endgame: &'a [Values],
    /// The keys of nodes being searched; empty on one thread.
    pub busy: &'a [AtomicU64],
    /// The announced nodes from the root down.
    pub path: Vec<Node<R>>,
    pub watch: Watch<'a>,
    pub nodes: u64,
    /// The pit that met the need at the last node where one did.
    pub last_cut: u8,
    /// Once the budget has ended the search, the share of its proof that is done.
    pub done: f64,
}

impl<R: Row> Search<'_, R> {
    /// A lower bound on the mover's gain that meets the need, or else an upper bound below it.
    #[inline(always)]
    pub fn prove<S: Simd>(&mut self, simd: S, node: &Node<R>) -> Result<i32, Halt> {
        vectorized!(simd, {
            self.watch.tick().map_err(|_| Halt::Budget)?;
            let before = self.nodes;
            self.nodes += 1;
            if !self.busy.is_empty() && self.nodes.is_multiple_of(OVERTAKE_PERIOD) {
                self.check_path()?;
            }
            let bound = self.try_moves(simd, node)?;
            let secured = std::hint::select_unpredictable(
                bound >= node.need,
                Secured { own: bound, other: 0 },
                Secured { own: 0, other: node.stones - bound },
            );
            if node.stones < self.horizon {
                self.recent.store(Key(node.address), secured);
            } else if self.has_key(node) {
                self.table.store(Key(node.address), secured, self.nodes - before);
            }
            Ok(bound)
        })
    }

    #[inline(always)]
    fn has_key(&self, node: &Node<R>) -> bool {
        node.stones <= self.index.most_stones() as i32
    }

    #[inline(always)]
    fn known(&self, node: &Node<R>) -> Secured {
        if node.stones < self.horizon {
            self.recent.probe(Key(node.address))
        } else if self.has_key(node) {
            self.table.probe(Key(node.address))
        } else {
            Secured::default()
        }
    }

    #[inline(always)]
    fn try_moves<S: Simd>(&mut self, simd: S, node: &Node<R>) -> Result<i32, Halt> {
        let Node { position, stones, need, .. } = *node;
        let layers = self.endgame.len() as i32;
        let mut best = 0;

        // 1. Make the children. The stones just won, or the end of the game, may already be enough.
        let mut children = [Child::default(); MAX_PITS];
        let children = &mut children[..R::LANES];
        let mut count = 0;
        let (mut values, mut homes) = ([&0; MAX_PITS], [self.table.home(Key(0)); MAX_PITS]);
        for pit in ones(position.own.occupied().into()) {
            let (after, again) = self.rules.play(position, pit);
            let left = after.stones() as i32;
            let child_need =
                std::hint::select_unpredictable(again, need - (stones - left), stones - need + 1);
            let mut child = Child {
                node: Node {
                    position: after,
                    address: 0,
                    stones: left,
                    need: child_need,
                    forecast: Forecast::default(),
                },
                again,
                pit: pit as u8,
            };
            let (over, won) = (after.is_over(), stones - left);
            if over | (won >= need) {
                let gain = if over { child.for_parent(stones, after.own.sum() as i32) } else { won };
                if gain >= need {
                    return Ok(self.cut(&child, gain));
                }
                best = best.max(gain);
                continue;
            }
            if let Some(layer) = self.endgame.get(left as usize) {
                child.node.address = self.index.address(after);
                values[count] = layer.at(child.node.address);
            } else {
                child.node.address = Key::new(self.index.number(after)).0;
                if left < self.horizon {
                    self.recent.prefetch(Key(child.node.address));
                } else {
                    homes[count] = self.table.home(Key(child.node.address));
                }
            }
            children[count] = child;
            count += 1;
        }
        let children = &mut children[..count];
        // A prefetch holds the processor up until its page is found. Only side by side do those waits overlap.
        for place in 0..R::LANES {
            prefetch(values[place]);
            prefetch(homes[place]);
        }

        // 2. Judge them while the memory answers.
        let mut ranks = [0; MAX_PITS];
        for (rank, child) in ranks.iter_mut().zip(&mut *children) {
            if child.node.stones >= layers {
                *rank = self.order.rank(node, &mut child.node, child.again, child.pit.into());
            }
        }

        // 3. Read the tables (enhanced transposition cut-offs).
        let mut open: u32 = 0;
        for (place, child) in children.iter().enumerate() {
            let secured = if let Some(layer) = self.endgame.get(child.node.stones as usize) {
                let own = i32::from(*layer.at(child.node.address));
                Secured { own, other: child.node.stones - own }
            } else {
                self.known(&child.node)
            };
            let (least, most) = child.bounds(stones, secured);
            if least >= need {
                return Ok(self.cut(child, least));
            }
            best = best.max(std::hint::select_unpredictable(most < need, most, 0));
            open |= u32::from(most >= need) << place;
        }

        // 4. If the proof will be large, look further ahead before choosing.
        if stones - layers >= LOOKAHEAD_MARGIN && !node.is_hopeless() && open.count_ones() > 1 {
            self.look_ahead(simd, stones - layers, children, open, &mut ranks);
        }

        // 5. Search the rest, the likeliest first.
        let (mut first, mut put_off) = (true, 0);
        while open != 0 {
            let keys = ones(open.into()).map(|place| ranks[place] << PLACE_BITS | place as i32);
            let place = keys.max().unwrap_or(0) as usize % (1 << PLACE_BITS);
            let child = &children[place];
            let shared =
                !self.busy.is_empty() && child.node.stones >= self.horizon.max(layers + SHARED_MARGIN);
            if shared && !first && put_off >> place & 1 == 0 && self.is_busy(&child.node) {
                put_off |= 1 << place;
                ranks[place] -= DEFERRAL;
                continue;
            }
            open &= !(1 << place);
            let bound =
                if shared { self.prove_shared(simd, &child.node) } else { self.prove(simd, &child.node) };
            if bound == Err(Halt::Budget) && node.forecast.odds < 0 {
                self.note_progress(children, place, open);
            }
            let gain = child.for_parent(stones, bound?);
            if gain >= need {
                return Ok(self.cut(child, gain));
            }
            (best, first) = (best.max(gain), false);
        }
        Ok(best)
    }

    /// Improves the `ranks` of the `open` children of a node that is so many stones `beyond` the endgame table.
    #[inline(always)]
    fn look_ahead<S: Simd>(
        &self,
        simd: S,
        beyond: i32,
        children: &mut [Child<R>],
        open: u32,
        ranks: &mut [i32],
    ) {
        let Some(network) = &self.order.network else { return };
        let first = ones(open.into()).max_by_key(|&place| ranks[place]).unwrap_or(0);
        let budget = lookahead::budget(children[first].node.forecast.cost + network.saving, beyond);
        if budget <= 0 {
            return;
        }
        let mut lines = [Line::default(); MOST_PITS];
        for (line, place) in lines.iter_mut().zip(ones(open.into())) {
            let Child { node: Node { position, need, forecast, .. }, again, pit } = children[place];
            *line = Line { position, need, again, pit, forecast, rank: ranks[place] };
        }
        let lookahead = Lookahead {
            rules: self.rules,
            index: self.index,
            network,
            lean: self.order.lean,
            endgame: self.endgame,
        };
        lookahead.refine(simd, &mut lines[..open.count_ones() as usize], budget);
        for (line, place) in lines.iter().zip(ones(open.into())) {
            (children[place].node.forecast, ranks[place]) = (line.forecast, line.rank);
        }
    }

    /// Turns the share done of the child at `place` into that of its parent, which has yet to try the `open` ones.
    #[cold]
    fn note_progress(&mut self, children: &[Child<R>], place: usize, open: u32) {
        let network = self.order.network.as_ref();
        self.done = share_done(children.iter().enumerate().map(|(other, Child { node, .. })| {
            let standing = match open >> other & 1 {
                _ if other == place => Standing::UnderWay(self.done),
                0 => Standing::Done,
                _ => Standing::Waiting,
            };
            (network.map(|network| network.forecast(node.position, node.need)).unwrap_or_default(), standing)
        }));
    }

    #[inline(always)]
    fn cut(&mut self, child: &Child<R>, gain: i32) -> i32 {
        self.last_cut = child.pit;
        gain
    }

    #[inline(always)]
    fn slot(&self, node: &Node<R>) -> &AtomicU64 {
        &self.busy[node.address as usize % BUSY_SLOTS]
    }

    #[inline(always)]
    fn is_busy(&self, node: &Node<R>) -> bool {
        self.slot(node).load(Relaxed) == node.address
    }

    /// The bound that the table holds for `node`, if it answers the question.
    #[inline(always)]
    fn answer(&self, node: &Node<R>) -> Option<i32> {
        let known = self.known(node);
        (known.own >= node.need)
            .then_some(known.own)
            .or((node.stones - known.other < node.need).then_some(node.stones - known.other))
    }

    /// As [`prove`](Self::prove), telling other threads meanwhile.
    #[inline(always)]
    fn prove_shared<S: Simd>(&mut self, simd: S, node: &Node<R>) -> Result<i32, Halt> {
        if let Some(bound) = self.answer(node) {
            return Ok(bound);
        }
        self.slot(node).store(node.address, Relaxed);
        self.path.push(*node);
        let result = self.prove(simd, node);
        self.path.pop();
        if self.is_busy(node) {
            self.slot(node).store(0, Relaxed);
        }
        match result {
            Err(Halt::Overtaken { place, bound }) if usize::from(place) == self.path.len() => {
                Ok(bound.into())
            }
            result => result,
        }
    }

    #[cold]
    fn check_path(&self) -> Result<(), Halt> {
        let finished = (0..)
            .zip(&self.path)
            .find_map(|(place, node)| Some(Halt::Overtaken { place, bound: self.answer(node)? as i16 }));
        finished.map_or(Ok(()), Err)
    }
}
