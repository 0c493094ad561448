//! Computes one layer of the endgame table, all positions with the same number of stones, from the layers below.
//!
//! A move that scores or captures leads to a lower layer, and what it does to the mover's row hardly depends
//! on the other row. So each move of a row is worked out once and applied to a whole column of opposing rows.
//! A quiet move stays in the layer, but lowers the rank of the mover's row and swaps the row sums; so two blocks
//! depend only on each other, and are finished together in order of rank.

use super::endgame::Values;
use super::index::Index;
use super::position::{Position, Rules};
use super::row::Row;
use crate::bits::ones;
use crate::kalah::sowing::Capture;

/// All rows of one sum, by rank, with what the opponent's moves and their own quiet moves make of them.
pub(super) struct Rows<R> {
    rows: Vec<R>,
    /// For each length from 1, the rank of each row once that many of its first pits have gained a stone.
    sown: Vec<Vec<u32>>,
    /// For each pit, the rows that have stones in it: their rank, the stones, and their rank without them.
    raided: Vec<Vec<(u32, u32, u32)>>,
    /// For each pit, the ranks of the rows in which it is empty.
    bare: Vec<Vec<u32>>,
    /// Quiet moves as ranks before and after. The list of each pit has the moves that are quiet only if that
    /// pit of the opponent's is empty, and the last list has those that always are.
    quiet: Vec<Vec<(u32, u32)>>,
}

/// What a move does, as far as the mover's row alone can tell.
enum Kind<R> {
    /// It ends in a pit of the mover's that holds stones.
    Quiet(R),
    /// It ends in the empty pit `last` of the mover's.
    Threat { row: R, last: usize },
    /// It ends in the store, or that many pits beyond.
    Scoring { row: R, beyond: u32 },
    /// It comes round to the mover's side again.
    Lap,
}

fn kind<R: Row>(pits: usize, row: R, pit: usize) -> Kind<R> {
    let last = pit + row.get(pit) as usize;
    let sown = (pit + 1..=last.min(pits - 1))
        .fold(row - R::single(pit, row.get(pit)), |row, pit| row + R::single(pit, 1));
    match last {
        _ if last > 2 * pits => Kind::Lap,
        _ if last >= pits => Kind::Scoring { row: sown, beyond: (last - pits) as u32 },
        _ if row.get(last) == 0 => Kind::Threat { row: sown, last },
        _ => Kind::Quiet(sown),
    }
}

/// Adds to `out`, in order of rank, each way to put `sum` stones in the first `pits` of `row`.
fn list_rows<R: Row>(row: R, pits: usize, sum: u32, out: &mut Vec<R>) {
    match pits {
        1 => out.push(row + R::single(0, sum)),
        _ => (0..=sum).for_each(|rest| list_rows(row + R::single(pits - 1, sum - rest), pits - 1, rest, out)),
    }
}

impl<R: Row> Rows<R> {
    /// Roughly the memory that each row takes.
    pub fn bytes_each(pits: usize) -> u64 {
        (size_of::<R>() + 20 * pits) as u64
    }

    pub fn new(rules: &Rules<R>, index: &Index<R>, sum: u32) -> Self {
        let pits = rules.pits;
        let mut rows = Vec::with_capacity(index.rows(sum));
        list_rows(R::default(), pits, sum, &mut rows);
        let rank = |row| index.rank(row) as u32;
        let sown = (1..=pits).map(|length| {
            let gift = R::from_counts(std::iter::repeat_n(1, length));
            rows.iter().map(|&row| rank(row + gift)).collect()
        });
        let (mut raided, mut bare, mut quiet) =
            (vec![Vec::new(); pits], vec![Vec::new(); pits], vec![Vec::new(); pits + 1]);
        for pit in 0..pits {
            for (own, &row) in (0..).zip(&rows) {
                let stones = row.get(pit);
                if stones == 0 {
                    bare[pit].push(own);
                    continue;
                }
                raided[pit].push((own, stones, rank(row - R::single(pit, stones))));
                match kind(pits, row, pit) {
                    Kind::Quiet(after) => quiet[pits].push((own, rank(after))),
                    Kind::Threat { row, last } if rules.capture != Capture::Empty => {
                        quiet[pits - 1 - last].push((own, rank(row)))
                    }
                    _ => {}
                }
            }
        }
        Self { sown: sown.collect(), rows, raided, bare, quiet }
    }
}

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

/// Columns are gathered this many at a time, so that each write to a block fills part of a cache line.
const BAND: usize = 16;

impl<R: Row> Layer<'_, R> {
    /// Fills the block in which the mover has `small` stones and, unless it is the same block, the one in
    /// which the opponent has. It gives up, returning false, when `is_over` says so.
    pub fn fill_pair(
        &self,
        small: u32,
        first: &mut [u8],
        mut second: Option<&mut [u8]>,
        is_over: &dyn Fn() -> bool,
    ) -> bool {
        let large = self.stones - small;
        if small == 0 {
            // The game is over, and each player keeps their own row.
            first.fill(0);
            second.into_iter().for_each(|block| block.fill(large as u8));
            return true;
        }
        self.fill_with_scoring_moves(small, first, is_over)
            && second.as_deref_mut().is_none_or(|block| self.fill_with_scoring_moves(large, block, is_over))
            && self.add_quiet_moves(small, first, second, is_over)
    }

    /// The finished values of all positions in which the player who has just moved has the row `other`.
    fn replies(&self, own_sum: u32, other: R) -> &[u8] {
        let rows = self.index.rows(own_sum);
        let first = self.index.block(own_sum, other.sum()) + self.index.rank(other) * rows as u64;
        &self.below[(own_sum + other.sum()) as usize].from(first)[..rows]
    }

    fn fill_with_scoring_moves(&self, sum: u32, block: &mut [u8], is_over: &dyn Fn() -> bool) -> bool {
        let movers = &self.rows[sum as usize].rows;
        let height = self.index.rows(self.stones - sum);
        let mut columns = vec![0; BAND * height];
        for (band, rows) in movers.chunks(BAND).enumerate() {
            if is_over() {
                return false;
            }
            columns.fill(0);
            for (&row, column) in rows.iter().zip(columns.chunks_mut(height)) {
                ones(row.occupied().into()).for_each(|pit| self.apply_move(row, pit, column));
            }
            for (other, line) in block.chunks_mut(movers.len()).enumerate() {
                let values = line[band * BAND..].iter_mut().zip(columns.chunks_exact(height));
                values.for_each(|(value, column)| *value = column[other]);
            }
        }
        true
    }

    /// Raises `column`, the values of `row` against each opposing row, to what sowing `pit` gets if it scores.
    fn apply_move(&self, row: R, pit: usize, column: &mut [u8]) {
        let (stones, other_sum) = (self.stones as u8, self.stones - row.sum());
        let others = &self.rows[other_sum as usize];
        let raise = |value: &mut u8, gain: u8| *value = gain.max(*value);
        match kind(self.rules.pits, row, pit) {
            Kind::Quiet(_) => {}
            Kind::Scoring { row, beyond: 0 } => {
                let first = self.index.block(row.sum(), other_sum) + self.index.rank(row);
                let layer = &self.below[self.stones as usize - 1];
                let values = layer.from(first).iter().step_by(self.index.rows(row.sum()));
                column.iter_mut().zip(values).for_each(|(value, rest)| raise(value, 1 + rest));
            }
            Kind::Scoring { row, beyond } => {
                let (replies, ranks) =
                    (self.replies(other_sum + beyond, row), &others.sown[beyond as usize - 1]);
                column
                    .iter_mut()
                    .zip(ranks)
                    .for_each(|(value, &rank)| raise(value, stones - replies[rank as usize]));
            }
            Kind::Threat { row, last } => {
                let facing = self.rules.pits - 1 - last;
                let after = row - R::single(last, self.rules.capture.takes_last_stone(1).into());
                let replies: Vec<&[u8]> =
                    (0..other_sum).rev().map(|left| self.replies(left, after)).collect();
                for &(other, taken, rank) in &others.raided[facing] {
                    raise(&mut column[other as usize], stones - replies[taken as usize - 1][rank as usize]);
                }
                if self.rules.capture == Capture::Empty {
                    let replies = self.replies(other_sum, after);
                    others.bare[facing].iter().for_each(|&other| {
                        raise(&mut column[other as usize], stones - replies[other as usize])
                    });
                }
            }
            Kind::Lap => {
                for (value, &other) in column.iter_mut().zip(&others.rows) {
                    let (child, again) = self.rules.play(Position { own: row, other }, pit);
                    let rest = self.below[child.stones() as usize].at(self.index.number(child));
                    raise(value, if again { stones - child.stones() as u8 + rest } else { stones - rest });
                }
            }
        }
    }

    /// For each row of the smaller sum, from the lowest rank: first its own quiet moves, whose replies are
    /// finished, and then the opponent's quiet moves against it, whose replies have just been.
    fn add_quiet_moves(
        &self,
        small: u32,
        first: &mut [u8],
        mut second: Option<&mut [u8]>,
        is_over: &dyn Fn() -> bool,
    ) -> bool {
        let (pits, stones) = (self.rules.pits, self.stones as u8);
        let (movers, others) = (&self.rows[small as usize], &self.rows[(self.stones - small) as usize]);
        let (width, height) = (movers.rows.len(), others.rows.len());
        let mut column = vec![0; height];
        for (rank, &row) in movers.rows.iter().enumerate() {
            if is_over() {
                return false;
            }
            column.iter_mut().zip(first[rank..].iter().step_by(width)).for_each(|(value, &old)| *value = old);
            for pit in ones(row.occupied().into()) {
                let replies = |after| {
                    &second.as_deref().unwrap_or(first)[self.index.rank(after) as usize * height..][..height]
                };
                match kind(pits, row, pit) {
                    Kind::Quiet(after) => {
                        column
                            .iter_mut()
                            .zip(replies(after))
                            .for_each(|(value, reply)| *value = (stones - reply).max(*value));
                    }
                    Kind::Threat { row, last } if self.rules.capture != Capture::Empty => {
                        let (replies, bare) =
                            (replies(row), others.bare[pits - 1 - last].iter().map(|&other| other as usize));
                        bare.for_each(|other| column[other] = (stones - replies[other]).max(column[other]));
                    }
                    _ => {}
                }
            }
            first[rank..].iter_mut().step_by(width).zip(&column).for_each(|(value, &new)| *value = new);

            let line = &mut second.as_deref_mut().unwrap_or(first)[rank * height..][..height];
            for facing in (0..=pits).filter(|&facing| facing == pits || row.get(facing) == 0) {
                for &(before, after) in &others.quiet[facing] {
                    line[before as usize] = (stones - column[after as usize]).max(line[before as usize]);
                }
            }
        }
        true
    }
}
