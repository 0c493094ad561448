//! The features of every point as one player sees them, kept up to date from one position to the next.
//!
//! All sums wrap, so taking a stone away undoes adding it exactly. The accumulator therefore needs no stack: it moves
//! to any position by the stones in which that differs from the last, and positions that are never judged cost nothing.

use std::mem::replace;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i16x32};

use super::lines::{Cell, Lines, NUMBERING, Numbering, OTHER, OWN, SIGHT, first_row};
use super::weights::{Aligned, CHANNELS, FEATURES, MIXED, Weights};
use crate::gomoku::board::{MAX_SIZE, POINTS, Point, Points, REACH, STRIDE};
use crate::gomoku::patterns::slot;

/// A point's channels are held from 0 to this before they are mixed or pooled.
pub const LARGEST_CHANNEL: i16 = 127;
/// Brings a mix to the scale of a channel.
pub const MIX_SHIFT: u32 = 6;

/// The board with a margin of one point, which takes what the points at its edge give to their neighbours.
pub const WIDTH: usize = MAX_SIZE + 2;
pub const SQUARES: usize = WIDTH * WIDTH;
const STEPS: [usize; 4] = [1, WIDTH, WIDTH + 1, WIDTH - 1];
const LANES: usize = 32;

#[inline(always)]
pub fn square(point: Point) -> usize {
    (point.index() / STRIDE + 1 - REACH) * WIDTH + point.index() % STRIDE + 1 - REACH
}

/// One line of a square gets another row of the codebook.
#[derive(Clone, Copy, Default)]
struct Change {
    square: u16,
    old: u16,
    new: u16,
}

#[derive(Clone)]
struct Squares {
    sums: [Aligned<[i16; CHANNELS]>; SQUARES],
    mixes: [Aligned<[i16; MIXED]>; SQUARES],
    /// By direction and [`slot`], the row of the codebook. Off the board it is the direction's first, and never changes.
    rows: [[u16; POINTS + 2 * SIGHT]; 4],
}

#[derive(Clone)]
pub struct Accumulator {
    pub weights: Arc<Weights>,
    numbering: &'static Numbering,
    columns: usize,
    rows: usize,
    /// The viewer's stones and the opponent's.
    stones: [Points; 2],
    lines: Lines,
    squares: Box<Squares>,
    /// What the board's channels have gained since it was empty; then minus the empty board's rectified mixes.
    pool: [i16; FEATURES],
}

impl Accumulator {
    /// The empty `board`.
    pub fn new(weights: Arc<Weights>, board: &Points) -> Self {
        let last = board.iter().last().expect("a board has points");
        let (columns, rows, lines) = (last.column() + 1, last.row() + 1, Lines::new(board));
        let mut squares = Box::new(Squares {
            sums: [Aligned(weights.bias); SQUARES],
            mixes: [Aligned(weights.kernel_bias); SQUARES],
            rows: [0, 1, 2, 3].map(|direction| [first_row(direction); _]),
        });
        for point in board.iter() {
            let (square, patterns) = (square(point), lines.patterns(&NUMBERING, point));
            for (direction, pattern) in patterns.into_iter().enumerate() {
                squares.rows[direction][slot(point, direction)] += pattern;
                let row = &weights.codebook[usize::from(first_row(direction) + pattern)].0;
                for (sum, &code) in squares.sums[square].0.iter_mut().zip(row) {
                    *sum = sum.wrapping_add(code.into());
                }
            }
            let own = squares.sums[square].0.map(|sum| sum.clamp(0, LARGEST_CHANNEL));
            for (offset, ring) in NEIGHBOURS {
                for (channel, mix) in squares.mixes[square - WIDTH - 1 + offset].0.iter_mut().enumerate() {
                    *mix = mix.wrapping_add(own[channel].wrapping_mul(weights.kernel[ring][channel]));
                }
            }
        }
        let mut pool = [0i16; FEATURES];
        for point in board.iter() {
            for (total, mix) in pool[CHANNELS..].iter_mut().zip(squares.mixes[square(point)].0) {
                *total = total.wrapping_sub(mix.max(0) >> MIX_SHIFT);
            }
        }
        let (numbering, stones) = (&**NUMBERING, Default::default());
        Self { weights, numbering, columns, rows, stones, lines, squares, pool }
    }

    /// Moves to the position with these stones of the viewer's and of the opponent's.
    #[inline(always)]
    pub fn follow<S: Simd>(&mut self, simd: S, own: &Points, other: &Points) {
        let [old_own, old_other] = &self.stones;
        let (own_changes, other_changes) = (own.differences(old_own), other.differences(old_other));
        let changed = own_changes.or(&other_changes);
        self.stones = [*own, *other];
        // All lines come first, so that a point in sight of several of the stones changes only once.
        for point in changed.iter() {
            let cell =
                Cell::from(own_changes.has(point)) * OWN + Cell::from(other_changes.has(point)) * OTHER;
            self.lines.toggle(point, cell);
        }
        for point in changed.iter() {
            self.refresh_around(simd, point);
        }
    }

    /// Brings the points in sight of `point` up to date with their lines through it.
    #[inline(always)]
    fn refresh_around<S: Simd>(&mut self, simd: S, point: Point) {
        let centre = square(point);
        let (mut own, mut others, mut count) = ([Change::default(); 4], [Change::default(); 8 * SIGHT], 0);
        let cells = [0, 1, 2, 3].map(|direction| self.lines.around(point, direction));
        let starts = [0, 1, 2, 3].map(|direction| slot(point, direction).wrapping_sub(SIGHT) % POINTS);
        // The loops are written out, so that every offset is a constant. Directions take turns, since changes to
        // neighbours would wait for each other's stores.
        macro_rules! each_place {
            ($($place:literal)+) => { $(each_place!($place; 0 2 1 3);)+ };
            ($place:literal; $($direction:literal)+) => {$(
                let new = first_row($direction) + self.numbering.pattern(cells[$direction] >> (2 * $place));
                let old = replace(&mut self.squares.rows[$direction][starts[$direction] + $place], new);
                let square = (centre + $place * STEPS[$direction]).wrapping_sub(SIGHT * STEPS[$direction]) as u16;
                if $place == SIGHT {
                    own[$direction] = Change { square, old, new };
                } else {
                    others[count % (8 * SIGHT)] = Change { square, old, new };
                    count += usize::from(old != new);
                }
            )+};
        }
        each_place!(0 5 1 6 2 7 3 8 4);
        let mut pool = [i16x32::splat(simd, 0); CHANNELS / LANES];
        self.apply(simd, &own, &mut pool);
        for change in &others[..count] {
            self.apply(simd, std::array::from_ref(change), &mut pool);
        }
        for (total, gain) in self.pool.as_chunks_mut().0.iter_mut().zip(pool) {
            (i16x32::load_array_ref(simd, total) + gain).store_array(total);
        }
    }

    /// Applies changes to one square, and adds to `pool` what its channels have gained.
    #[inline(always)]
    fn apply<S: Simd, const COUNT: usize>(
        &mut self,
        simd: S,
        changes: &[Change; COUNT],
        pool: &mut [i16x32<S>; CHANNELS / LANES],
    ) {
        let square = usize::from(changes[0].square).clamp(WIDTH + 1, SQUARES - WIDTH - 2);
        let (zero, largest) = (i16x32::splat(simd, 0), i16x32::splat(simd, LARGEST_CHANNEL));
        let mut gains = [zero; CHANNELS / LANES];
        for change in changes {
            let codebook = &self.weights.codebook;
            let (old, new) = (&codebook[usize::from(change.old)].0, &codebook[usize::from(change.new)].0);
            for ((gains, old), new) in
                gains.as_chunks_mut::<2>().0.iter_mut().zip(old.as_chunks().0).zip(new.as_chunks().0)
            {
                let (old, new) =
                    (i8x64::load_array_ref(simd, old).widen(), i8x64::load_array_ref(simd, new).widen());
                *gains = [gains[0] + new.0 - old.0, gains[1] + new.1 - old.1];
            }
        }
        for ((gain, sums), pool) in
            gains.iter_mut().zip(self.squares.sums[square].0.as_chunks_mut().0).zip(pool)
        {
            let old = i16x32::load_array_ref(simd, sums);
            let new = old + *gain;
            new.store_array(sums);
            *gain = new.max(zero).min(largest) - old.max(zero).min(largest);
            *pool += *gain;
        }
        let mut shares = [[zero; MIXED / LANES]; 3];
        for (shares, kernel) in shares.iter_mut().zip(&self.weights.kernel) {
            for ((share, weights), &gain) in shares.iter_mut().zip(kernel.as_chunks().0).zip(&gains) {
                *share = gain * i16x32::load_array_ref(simd, weights);
            }
        }
        for (offset, ring) in NEIGHBOURS {
            let mixes = self.squares.mixes[square - WIDTH - 1 + offset].0.as_chunks_mut().0;
            for (mix, share) in mixes.iter_mut().zip(shares[ring]) {
                (i16x32::load_array_ref(simd, mix) + share).store_array(mix);
            }
        }
    }

    /// The channels and the rectified mixes, summed over the board, less those of the empty board.
    #[inline(always)]
    pub fn pooled<S: Simd>(&self, simd: S) -> [i16; FEATURES] {
        let zero = i16x32::splat(simd, 0);
        let mut totals = [zero; MIXED / LANES];
        for column in self.squares.mixes.as_chunks::<WIDTH>().0[1..].iter().take(self.columns) {
            for mixes in &column[1..=self.rows] {
                for (total, mix) in totals.iter_mut().zip(mixes.0.as_chunks().0) {
                    *total += i16x32::load_array_ref(simd, mix).max(zero) >> MIX_SHIFT;
                }
            }
        }
        let mut pooled = self.pool;
        for (pooled, total) in pooled[CHANNELS..].as_chunks_mut().0.iter_mut().zip(totals) {
            (i16x32::load_array_ref(simd, pooled) + total).store_array(pooled);
        }
        pooled
    }

    /// The sums and the mixes of one point.
    #[inline(always)]
    pub fn features(&self, point: Point) -> (&[i16; CHANNELS], &[i16; MIXED]) {
        let square = square(point);
        (&self.squares.sums[square].0, &self.squares.mixes[square].0)
    }

    /// The points along a side.
    pub fn size(&self) -> usize {
        (self.columns + self.rows) / 2
    }
}

/// The nine squares around one, from the first of them, each with its row of the kernel.
const NEIGHBOURS: [(usize, usize); 9] = [
    (0, 2),
    (1, 1),
    (2, 2),
    (WIDTH, 1),
    (WIDTH + 1, 0),
    (WIDTH + 2, 1),
    (2 * WIDTH, 2),
    (2 * WIDTH + 1, 1),
    (2 * WIDTH + 2, 2),
];
