//! The search for a win by continuous fours. Every reply is forced, so it sees far deeper than the engine's own.

use fearless_simd::Simd;
use plyworks_core::Player;
use plyworks_search::{vectorized, with_simd};

use super::sketch::{Sketch, completions, four_points, insert, stone_key};
use crate::gomoku::board::{DIRECTIONS, Point, Points};
use crate::gomoku::shapes::Shape;
use crate::gomoku::threats::Threat;

/// How far a search goes.
#[derive(Clone, Copy)]
pub struct Scope {
    /// The most fours in a chain.
    pub fours: u8,
    /// How many of them may be unrelated to the one before.
    pub jumps: u8,
}

impl Scope {
    /// No board has room for a longer chain.
    pub const ALL: Self = Self { fours: u8::MAX, jumps: u8::MAX };
}

/// What one search hands on to the next.
#[derive(Default)]
pub struct Chains {
    /// After a success, the moves up to the last four, which nothing stops.
    pub line: Vec<Point>,
    /// The points at which the attacker has been able to make a four at some time along the line.
    pool: Vec<Point>,
    /// The fours still to try at each position of the line, with their ranks.
    untried: Vec<(u8, Point)>,
    /// The keys of positions that have failed, with the most fours in the lowest byte. If it is empty, none is kept. A
    /// collision could only hide a win, not make one up.
    failed: Vec<u64>,
}

impl Chains {
    /// For searches of one position, which remember `failures` positions, a power of two.
    pub fn remembering(failures: usize) -> Self {
        Self { failed: vec![0; failures], ..Self::default() }
    }

    /// Whether `attacker` would win by fours if it were their move. They must have no five to make. `proceed` is asked
    /// before each four.
    #[inline(always)]
    pub fn wins(
        &mut self,
        sketch: &mut Sketch,
        attacker: Player,
        scope: Scope,
        proceed: impl FnMut() -> bool,
    ) -> bool {
        let (defender, pooled) = (attacker.other(), four_points(sketch.patterns, attacker));
        self.line.clear();
        self.pool.clear();
        self.pool.extend(pooled.iter());
        let block = match sketch.patterns.count(defender, Threat::Five) {
            _ if self.pool.is_empty() => return false,
            0 => None,
            1 => sketch.patterns.points(defender, Threat::Five).iter().next(),
            _ => return false,
        };
        let mut search = Search { chains: self, sketch, attacker, pooled, proceed, stopped: false };
        with_simd!(simd => search.wins(simd, Link { last: None, block, key: 0, scope }))
    }
}

/// A position of the chain, with the attacker to move.
#[derive(Clone, Copy)]
struct Link {
    /// The four that the next should build on.
    last: Option<Point>,
    /// The point that completes a four of the defender's.
    block: Option<Point>,
    key: u64,
    scope: Scope,
}

/// The ranks of fours, the highest of which are tried first.
const UNRELATED: u8 = 0;
const RELATED: u8 = 8;

struct Search<'a, 'b, F> {
    chains: &'a mut Chains,
    sketch: &'a mut Sketch<'b>,
    attacker: Player,
    /// The points of the pool.
    pooled: Points,
    proceed: F,
    stopped: bool,
}

impl<F: FnMut() -> bool> Search<'_, '_, F> {
    #[inline(always)]
    fn wins<S: Simd>(&mut self, simd: S, link: Link) -> bool {
        vectorized!(simd, {
            let slot = (link.key >> u8::BITS) as usize & self.chains.failed.len().wrapping_sub(1);
            let failure = link.key << u8::BITS | u64::from(link.scope.fours);
            let known = |&known: &u64| known >> u8::BITS == failure >> u8::BITS && known >= failure;
            if self.chains.failed.get(slot).is_some_and(known) {
                return false;
            }
            let first = self.chains.untried.len();
            let mut won = self.list_fours(link);
            while !won && !self.stopped && self.chains.untried.len() > first {
                let untried = &mut self.chains.untried;
                let best = (first..untried.len()).max_by_key(|&index| untried[index].0).unwrap_or(first);
                let (rank, four) = untried.swap_remove(best);
                let jumps = link.scope.jumps - u8::from(rank < RELATED);
                self.stopped = !(self.proceed)();
                won = !self.stopped && self.wins_with(simd, four, link.key, Scope { jumps, ..link.scope });
            }
            self.chains.untried.truncate(first);
            if let Some(known) = self.chains.failed.get_mut(slot).filter(|_| !won && !self.stopped) {
                *known = failure;
            }
            won
        })
    }

    /// Lists the fours to try, unless one of them has two completions, which wins.
    #[inline(always)]
    fn list_fours(&mut self, link: Link) -> bool {
        let Chains { pool, untried, line, .. } = &mut *self.chains;
        // A four of the defender's must be blocked by the very stone that makes the next one.
        for &point in if link.block.is_some() { link.block.as_slice() } else { pool } {
            let shared = link.last.filter(|last| last.is_in_line(point)).map(|last| direction(last, point));
            if !self.sketch.empty.has(point)
                || (link.last.is_some() && shared.is_none() && link.scope.jumps == 0)
            {
                continue;
            }
            let shapes = self.sketch.shapes(self.attacker, point);
            let related = link.last.is_none() || shared.is_some_and(|way| shapes[way] >= Shape::Three);
            let completions = completions(shapes);
            if completions == 0
                || (completions == 1 && !related && link.scope.jumps == 0)
                || !self.sketch.is_legal(self.attacker, point, shapes)
            {
                continue;
            } else if completions > 1 {
                line.push(point);
                return true;
            }
            let promise =
                |&shape: &Shape| u8::from(shape >= Shape::Three) + u8::from(shape >= Shape::OpenThree);
            let rank = shapes.iter().map(promise).sum::<u8>() - 2;
            untried.push((rank + if related { RELATED } else { UNRELATED }, point));
        }
        false
    }

    /// Whether the `four`, which has one completion, wins.
    #[inline(always)]
    fn wins_with<S: Simd>(&mut self, simd: S, four: Point, key: u64, scope: Scope) -> bool {
        let (attacker, defender, length) = (self.attacker, self.attacker.other(), self.chains.line.len());
        self.sketch.put(four, attacker);
        self.chains.line.push(four);
        let reply = self.sketch.completion(attacker, four);
        let shapes = self.sketch.shapes(defender, reply);
        let mut won = !self.sketch.is_legal(defender, reply, shapes);
        if !won && scope.fours > 1 && completions(shapes) < 2 {
            self.sketch.put(reply, defender);
            self.chains.line.push(reply);
            let size = self.chains.pool.len();
            let (pool, pooled) = (&mut self.chains.pool, &mut self.pooled);
            self.sketch.each_four(attacker, four, |next| pool.extend(insert(pooled, next).then_some(next)));
            let block = (completions(shapes) == 1).then(|| self.sketch.completion(defender, reply));
            // A four that blocks need not build on this one.
            let last = Some(four).filter(|_| block.is_none());
            let key = key ^ stone_key(four, attacker) ^ stone_key(reply, defender);
            won =
                self.wins(simd, Link { last, block, key, scope: Scope { fours: scope.fours - 1, ..scope } });
            self.chains.pool.drain(size..).for_each(|point| self.pooled.toggle(point));
            self.sketch.lift(reply, defender);
        }
        self.sketch.lift(four, attacker);
        if !won {
            self.chains.line.truncate(length);
        }
        won
    }
}

/// The direction of the line through two points that one five could hold.
#[inline(always)]
fn direction(from: Point, to: Point) -> usize {
    let distance = from.index().abs_diff(to.index());
    (1..4).find(|&direction| distance.is_multiple_of(DIRECTIONS[direction])).unwrap_or(0)
}
