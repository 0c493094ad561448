//! The features of every point as one player sees them, kept up to date from one position to the next.
//!
//! All sums wrap, so taking a stone away undoes adding it exactly. The accumulator therefore needs no stack: it moves
//! to any position by the stones in which that differs from the last, and positions that are never judged cost nothing.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i16x16};

use super::lines::{Cell, Lines, NUMBERING, Numbering, OTHER, OWN, SIGHT, WALL, first_row};
use super::weights::{Aligned, CHANNELS, FEATURES, MIXED, Weights};
use crate::gomoku::board::{MAX_SIZE, Point, Points, REACH, STRIDE};

/// A point's channels are held from 0 to this before they are mixed or pooled.
pub const LARGEST_CHANNEL: i16 = 127;
/// Brings a mix to the scale of a channel.
pub const MIX_SHIFT: u32 = 6;

/// The board with a margin of one point, which takes what the points at its edge give to their neighbours.
pub const WIDTH: usize = MAX_SIZE + 2;
pub const SQUARES: usize = WIDTH * WIDTH;
const STEPS: [usize; 4] = [1, WIDTH, WIDTH + 1, WIDTH - 1];
const LANES: usize = 16;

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
    /// By direction. There is room for the squares in sight beyond the board, which never change.
    patterns: [[u16; 4]; SQUARES + 2 * Squares::BEYOND],
}

impl Squares {
    const BEYOND: usize = SIGHT * (WIDTH + 1);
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
            patterns: [[0; 4]; SQUARES + 2 * Squares::BEYOND],
        });
        for point in board.iter() {
            let (square, patterns) = (square(point), lines.patterns(&NUMBERING, point));
            squares.patterns[Squares::BEYOND + square] = patterns;
            for (direction, pattern) in patterns.into_iter().enumerate() {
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
        let (numbering, stones) = (&*NUMBERING, Default::default());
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
        // The limit changes nothing, but shows the compiler that no index can be out of bounds.
        let centre = square(point).min(SQUARES - 1);
        let (mut own, mut others, mut count) = ([Change::default(); 4], [Change::default(); 8 * SIGHT], 0);
        for direction in 0..4 {
            let cells = self.lines.around(point, direction);
            for place in 0..=2 * SIGHT {
                let beyond = Squares::BEYOND + centre + place * STEPS[direction] - SIGHT * STEPS[direction];
                let on_board = cells >> (2 * (place + SIGHT)) & WALL != WALL;
                let old = self.squares.patterns[beyond][direction];
                let new = std::hint::select_unpredictable(
                    on_board,
                    self.numbering.pattern(cells >> (2 * place)),
                    old,
                );
                self.squares.patterns[beyond][direction] = new;
                let square = beyond.wrapping_sub(Squares::BEYOND) as u16;
                let change =
                    Change { square, old: first_row(direction) + old, new: first_row(direction) + new };
                if place == SIGHT {
                    own[direction] = change;
                } else {
                    others[count % (8 * SIGHT)] = change;
                    count += usize::from(old != new);
                }
            }
        }
        let mut pool = [i16x16::splat(simd, 0); CHANNELS / LANES];
        self.apply(simd, &own, &mut pool);
        for change in &others[..count] {
            self.apply(simd, std::array::from_ref(change), &mut pool);
        }
        for (total, gain) in self.pool.as_chunks_mut().0.iter_mut().zip(pool) {
            (i16x16::load_array_ref(simd, total) + gain).store_array(total);
        }
    }

    /// Applies changes to one square, and adds to `pool` what its channels have gained.
    #[inline(always)]
    fn apply<S: Simd, const COUNT: usize>(
        &mut self,
        simd: S,
        changes: &[Change; COUNT],
        pool: &mut [i16x16<S>; CHANNELS / LANES],
    ) {
        let square = usize::from(changes[0].square).clamp(WIDTH + 1, SQUARES - WIDTH - 2);
        let (zero, largest) = (i16x16::splat(simd, 0), i16x16::splat(simd, LARGEST_CHANNEL));
        let mut gains = [zero; CHANNELS / LANES];
        for change in changes {
            let codebook = &self.weights.codebook;
            let (old, new) = (&codebook[usize::from(change.old)].0, &codebook[usize::from(change.new)].0);
            for ((gains, old), new) in
                gains.as_chunks_mut::<2>().0.iter_mut().zip(old.as_chunks().0).zip(new.as_chunks().0)
            {
                let (old, new) =
                    (i8x32::load_array_ref(simd, old).widen(), i8x32::load_array_ref(simd, new).widen());
                *gains = [gains[0] + new.0 - old.0, gains[1] + new.1 - old.1];
            }
        }
        for ((gain, sums), pool) in
            gains.iter_mut().zip(self.squares.sums[square].0.as_chunks_mut().0).zip(pool)
        {
            let old = i16x16::load_array_ref(simd, sums);
            let new = old + *gain;
            new.store_array(sums);
            *gain = new.max(zero).min(largest) - old.max(zero).min(largest);
            *pool += *gain;
        }
        let mut shares = [[zero; MIXED / LANES]; 3];
        for (shares, kernel) in shares.iter_mut().zip(&self.weights.kernel) {
            for ((share, weights), &gain) in shares.iter_mut().zip(kernel.as_chunks().0).zip(&gains) {
                *share = gain * i16x16::load_array_ref(simd, weights);
            }
        }
        for (offset, ring) in NEIGHBOURS {
            let mixes = self.squares.mixes[square - WIDTH - 1 + offset].0.as_chunks_mut().0;
            for (mix, share) in mixes.iter_mut().zip(shares[ring]) {
                (i16x16::load_array_ref(simd, mix) + share).store_array(mix);
            }
        }
    }

    /// The channels and the rectified mixes, summed over the board, less those of the empty board.
    #[inline(always)]
    pub fn pooled<S: Simd>(&self, simd: S) -> [i16; FEATURES] {
        let zero = i16x16::splat(simd, 0);
        let mut totals = [zero; MIXED / LANES];
        for column in self.squares.mixes.as_chunks::<WIDTH>().0[1..].iter().take(self.columns) {
            for mixes in &column[1..=self.rows] {
                for (total, mix) in totals.iter_mut().zip(mixes.0.as_chunks().0) {
                    *total += i16x16::load_array_ref(simd, mix).max(zero) >> MIX_SHIFT;
                }
            }
        }
        let mut pooled = self.pool;
        for (pooled, total) in pooled[CHANNELS..].as_chunks_mut().0.iter_mut().zip(totals) {
            (i16x16::load_array_ref(simd, pooled) + total).store_array(pooled);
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
