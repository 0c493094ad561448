//! Computes one layer of the endgame table, all positions with the same number of stones, from the layers below.
//!
//! What a move does to the mover's row hardly depends on the other row, and what it does to the other row is one of a
//! few [mappings](super::rows) that keep long runs of neighbours together. So each move of a row is applied to all
//! opposing rows at once, a vector at a time.
//!
//! A move that scores or captures leads to a lower layer. A quiet move stays in the layer, but raises the place of the
//! mover's row and swaps the row sums; so two blocks depend only on each other, and are finished together.

use fearless_simd::Simd;
use plyworks_search::vectorized;

use super::Values;
use super::gather::{LANES, transpose};
use super::rows::{Rows, moves_of};
use crate::kalah::solver::index::Index;
use crate::kalah::solver::position::{Position, Rules};
use crate::kalah::solver::row::Row;
use crate::kalah::sowing::Capture;

/// What is needed to fill the blocks of one layer.
pub(super) struct Layer<'a, R> {
    pub rules: &'a Rules<R>,
    pub index: &'a Index<R>,
    /// By sum, for every sum below `stones`.
    pub rows: &'a [Rows<R>],
    /// The finished layers, by their stones.
    pub below: &'a [Values],
    pub stones: u32,
}

/// A block has a line for each opposing row, and moves are applied to its columns. These are turned into lines and back
/// this many at a time, so that each visit to the block uses whole lines of the processor's cache.
const BAND: usize = 128;

/// Columns of a block, each laid out as a line with padding on both sides.
struct Band {
    bytes: Vec<u8>,
    stride: usize,
}

impl Band {
    fn new(columns: usize, height: usize) -> Self {
        // An odd number of vectors keeps the columns from competing for the same sets of the cache.
        let stride = (height.div_ceil(LANES) | 1) * LANES;
        Self { bytes: vec![0; columns.min(BAND) * stride + 2 * LANES], stride }
    }

    fn column(&mut self, index: usize) -> &mut [u8] {
        &mut self.bytes[LANES + index * self.stride..][..self.stride]
    }

    fn padded(&self, index: usize) -> &[u8] {
        &self.bytes[index * self.stride..]
    }
}

impl<R: Row> Layer<'_, R> {
    /// Fills the block in which the mover has `small` stones and the one in which the opponent has. It gives up,
    /// returning false, when `is_over` says so.
    #[inline(always)]
    pub fn fill_pair<S: Simd>(
        &self,
        simd: S,
        small: u32,
        (first, second): (&mut [u8], &mut [u8]),
        is_over: &dyn Fn() -> bool,
    ) -> bool {
        let large = self.stones - small;
        if small == 0 {
            // The game is over, and each player keeps their own row.
            first.fill(0);
            second.fill(large as u8);
            return true;
        }
        let (movers, others) = (&self.rows[small as usize].rows, &self.rows[large as usize].rows);
        let (width, height) = (movers.len(), others.len());

        // 1. The second block gets the moves that pass the turn into a lower layer, and the first its extra turns.
        let (mut band, mut line) = (Band::new(height, width), Band::new(1, width));
        for (start, rows) in (0..).step_by(BAND).zip(others.chunks(BAND)) {
            if is_over() {
                return false;
            }
            band.bytes.fill(0);
            for (index, &row) in rows.iter().enumerate() {
                self.add_scoring_moves(simd, row, band.column(index));
                line.bytes.fill(0);
                self.add_extra_turns(simd, row, line.column(0));
                first[(start + index) * width..][..width].copy_from_slice(&line.column(0)[..width]);
            }
            turn(
                simd,
                (rows.len(), width),
                (&band.bytes[LANES..], band.stride),
                (&mut second[start..], height),
            );
        }

        // 2. For each row of the smaller sum, from the last: first its own moves, whose replies are finished, and then
        //    the opponent's quiet moves against it, whose replies have just been.
        let (mut band, mut line) = (Band::new(width, height), Band::new(1, height));
        for (start, rows) in movers.chunks(BAND).enumerate().map(|(band, rows)| (band * BAND, rows)).rev() {
            turn(
                simd,
                (height, rows.len()),
                (&first[start..], width),
                (&mut band.bytes[LANES..], band.stride),
            );
            for (index, &row) in rows.iter().enumerate().rev() {
                if index % 16 == 0 && is_over() {
                    return false;
                }
                self.add_scoring_moves(simd, row, band.column(index));
                self.add_quiet_moves(simd, row, second, band.column(index), &mut line);
                let finished = &mut second[(start + index) * height..][..height];
                line.column(0)[..height].copy_from_slice(finished);
                self.add_extra_turns(simd, row, line.column(0));
                self.add_quiet_replies(simd, row, band.padded(index), line.column(0));
                finished.copy_from_slice(&line.column(0)[..height]);
            }
            turn(
                simd,
                (rows.len(), height),
                (&band.bytes[LANES..], band.stride),
                (&mut first[start..], width),
            );
        }
        true
    }

    /// The finished values, with padding, of the positions in which the mover has `sum` stones against the row `other`.
    #[inline(always)]
    fn line(&self, sum: u32, other: R) -> &[u8] {
        let first =
            self.index.block(sum, other.sum()) + (self.index.place(other) * self.index.rows(sum)) as u64;
        self.below[(sum + other.sum()) as usize].padded_from(first)
    }

    /// Raises `column`, the values of `row` against each opposing row, to what its moves into lower layers get. Extra
    /// turns are left out, unless they come after a whole lap.
    #[inline(always)]
    fn add_scoring_moves<S: Simd>(&self, simd: S, row: R, column: &mut [u8]) {
        vectorized!(simd, {
            let (pits, capture, stones) = (self.rules.pits, self.rules.capture, self.stones as u8);
            let sum = self.stones - row.sum();
            let others = &self.rows[sum as usize];
            for (pit, sown) in moves_of(self.rules, row) {
                if let Some(last) = sown.lone {
                    let after = sown.row - R::single(last, capture.takes_last_stone(1).into());
                    let raid = others.raid(pits, self.index, sown.gift / pits as u32, pits - 1 - last);
                    // The last of the raid takes nothing, which only one rule calls a capture.
                    for (left, gather) in
                        (0..).zip(&raid[..raid.len() - usize::from(capture != Capture::Empty)])
                    {
                        gather.raise::<S, true>(simd, column, stones, self.line(left, after));
                    }
                } else if sown.again && sown.gift > 0 {
                    for (value, &other) in column.iter_mut().zip(&others.rows) {
                        let (child, _) = self.rules.play(Position { own: row, other }, pit);
                        let rest = self.below[child.stones() as usize].at(self.index.address(child));
                        *value = (stones - child.stones() as u8 + rest).max(*value);
                    }
                } else if sown.gift > 0 {
                    let replies = self.line(sum + sown.gift, sown.row);
                    others.gift(pits, self.index, sown.gift).raise::<S, true>(simd, column, stones, replies);
                }
            }
        })
    }

    /// Raises `line`, the values of each row against `other`, to what their other extra turns get.
    #[inline(always)]
    fn add_extra_turns<S: Simd>(&self, simd: S, other: R, line: &mut [u8]) {
        vectorized!(simd, {
            let sum = self.stones - other.sum();
            let again = &self.rows[sum as usize].moves(self.rules, self.index).again;
            again.raise::<S, false>(simd, line, 1, self.line(sum - 1, other));
        })
    }

    /// Raises the `column` of `row` to what its quiet moves get, whose `replies` are lines of the other block.
    #[inline(always)]
    fn add_quiet_moves<S: Simd>(&self, simd: S, row: R, replies: &[u8], column: &mut [u8], spare: &mut Band) {
        vectorized!(simd, {
            let (pits, stones, sum) = (self.rules.pits, self.stones as u8, self.stones - row.sum());
            let height = self.index.rows(sum);
            for (_, sown) in moves_of(self.rules, row).filter(|(_, sown)| sown.is_quiet) {
                let replies = &replies[self.index.place(sown.row) * height..][..height];
                match sown.lone {
                    None => {
                        for (value, reply) in column.iter_mut().zip(replies) {
                            *value = (stones - reply).max(*value);
                        }
                    }
                    Some(last) if self.rules.capture != Capture::Empty => {
                        let raid = self.rows[sum as usize].raid(pits, self.index, 0, pits - 1 - last);
                        spare.column(0)[..height].copy_from_slice(replies);
                        raid[sum as usize].raise::<S, true>(simd, column, stones, spare.padded(0));
                    }
                    Some(_) => {}
                }
            }
        })
    }

    /// Raises `line`, the values of each row against `other`, to what their quiet moves get. The finished `column` of
    /// `other` holds the replies.
    #[inline(always)]
    fn add_quiet_replies<S: Simd>(&self, simd: S, other: R, column: &[u8], line: &mut [u8]) {
        vectorized!(simd, {
            let moves = self.rows[(self.stones - other.sum()) as usize].moves(self.rules, self.index);
            for (facing, gather) in moves.quiet.iter().enumerate() {
                if facing == self.rules.pits || other.get(facing) == 0 {
                    gather.raise::<S, true>(simd, line, self.stones as u8, column);
                }
            }
        })
    }
}

/// One copy of [`transpose`] for each instruction set.
#[inline(always)]
fn turn<S: Simd>(simd: S, shape: (usize, usize), source: (&[u8], usize), target: (&mut [u8], usize)) {
    vectorized!(simd, { transpose(simd, shape, source, target) })
}
