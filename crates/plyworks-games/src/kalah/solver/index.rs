//! A numbering of all positions with no gaps and no repeats, in order of the stones in play.
//!
//! Positions with the same two row sums form a block, in which the mover's row runs fastest. Rows of one sum are
//! ordered in two ways, both by the combinatorial number system:
//!
//! - Their *rank* makes a position's number, the key of the transposition table and of checkpoints. That is why no proof
//!   rests on a hash.
//! - Their *place* makes its address in the endgame table. The pits nearest the store run fastest, since a move seldom
//!   treats them unalike; and moving stones towards the store always raises the place.

use std::marker::PhantomData;

use super::position::Position;
use super::row::Row;
use super::table::{KEY_BITS, MOST_STONES};

const SUMS: usize = MOST_STONES as usize + 1;

pub(super) struct Index<R> {
    /// What each running total adds to a row's rank: by pit, then by total.
    terms: Box<[[u64; SUMS]; 12]>,
    /// What the stones after each pit add to a row's place: by pit, then by those stones.
    places: Box<[[u32; SUMS]; 12]>,
    /// The number of rows with each sum.
    rows: [u64; SUMS],
    /// The first number of each block: by the stones in play, then by the mover's sum.
    blocks: Box<[[u64; SUMS]; SUMS]>,
    /// The number of positions with fewer than each number of stones.
    below: Vec<u64>,
    row: PhantomData<R>,
}

/// The binomial coefficient, or `u64::MAX` if it is larger.
fn choose(n: usize, k: usize) -> u64 {
    let exact =
        (0..k as u128).fold(1, |product, index| product * (n as u128).saturating_sub(index) / (index + 1));
    u64::try_from(exact).unwrap_or(u64::MAX)
}

impl<R: Row> Index<R> {
    pub fn new(pits: usize) -> Self {
        let term = |pit, total| if pit + 1 < pits { choose(total + pit, pit + 1) } else { 0 };
        let terms = Box::new(std::array::from_fn(|pit| std::array::from_fn(|total| term(pit, total))));
        let place = |pit, rest| if pit + 1 < pits { term(pits - 2 - pit, rest) as u32 } else { 0 };
        let places = Box::new(std::array::from_fn(|pit| std::array::from_fn(|rest| place(pit, rest))));
        let rows: [u64; SUMS] = std::array::from_fn(|sum| choose(sum + pits - 1, pits - 1));
        let mut blocks: Box<[[u64; SUMS]; SUMS]> =
            vec![[0; SUMS]; SUMS].try_into().expect("the length is right");
        let mut below = vec![0];
        for stones in (0..SUMS).take_while(|stones| choose(stones + 2 * pits, 2 * pits) <= 1 << KEY_BITS) {
            let mut next = below[stones];
            for own in 0..=stones {
                blocks[stones][own] = next;
                next += rows[own] * rows[stones - own];
            }
            below.push(next);
        }
        Self { terms, places, rows, blocks, below, row: PhantomData }
    }

    /// Positions of up to this many stones have a number. Larger ones, which only the first plies of a huge
    /// game can be, are searched without the table.
    #[inline(always)]
    pub fn most_stones(&self) -> u32 {
        self.below.len() as u32 - 2
    }

    /// The number of positions with fewer than `stones`.
    pub fn below(&self, stones: u32) -> u64 {
        self.below.get(stones as usize).copied().unwrap_or(u64::MAX)
    }

    /// The number of rows that hold `sum` stones.
    #[inline(always)]
    pub fn rows(&self, sum: u32) -> usize {
        self.rows[sum as usize % SUMS] as usize
    }

    /// The first number of the block with these row sums.
    #[inline(always)]
    pub fn block(&self, own: u32, other: u32) -> u64 {
        self.blocks[(own + other) as usize % SUMS][own as usize % SUMS]
    }

    /// The place of `row` among those of its sum, which an endgame table can hold.
    #[inline(always)]
    pub fn place(&self, row: R) -> usize {
        let (totals, sum) = (row.running_totals(), row.sum());
        (0..R::LANES - 1).map(|pit| self.places[pit][(sum - totals.get(pit)) as usize % SUMS] as usize).sum()
    }

    /// The address of `position` in an endgame table that holds it.
    #[inline(always)]
    pub fn address(&self, Position { own, other }: Position<R>) -> u64 {
        self.block(own.sum(), other.sum())
            + (self.place(other) * self.rows(own.sum()) + self.place(own)) as u64
    }

    #[inline(always)]
    fn rank(&self, row: R) -> u64 {
        let totals = row.running_totals();
        (0..R::LANES - 1)
            .fold(0, |rank: u64, pit| rank.wrapping_add(self.terms[pit][totals.get(pit) as usize % SUMS]))
    }

    /// The number of `position`; meaningless beyond [`most_stones`](Self::most_stones).
    #[inline(always)]
    pub fn number(&self, position: Position<R>) -> u64 {
        let own = position.own.sum();
        let within = self
            .rank(position.other)
            .wrapping_mul(self.rows[own as usize % SUMS])
            .wrapping_add(self.rank(position.own));
        self.block(own, position.other.sum()).wrapping_add(within)
    }
}
