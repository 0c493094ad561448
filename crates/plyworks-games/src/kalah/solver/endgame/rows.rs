//! What moves do to all the rows of one sum, as mappings between their places. Each is worked out when first needed.

use std::sync::OnceLock;

use super::gather::Gather;
use crate::bits::ones;
use crate::kalah::MAX_PITS;
use crate::kalah::solver::index::Index;
use crate::kalah::solver::position::Rules;
use crate::kalah::solver::row::Row;
use crate::kalah::sowing::Capture;

/// What a move does, as far as the mover's row alone can tell.
pub(super) struct Sown<R> {
    /// The mover's row after the sowing, before any capture.
    pub row: R,
    /// The stones that fall on the other side.
    pub gift: u32,
    pub again: bool,
    /// The pit of the last stone, if that lies alone on the mover's side.
    pub lone: Option<usize>,
    /// Whether every stone stays in the mover's row.
    pub is_quiet: bool,
}

impl<R: Row> Sown<R> {
    #[inline(always)]
    pub fn new(rules: &Rules<R>, row: R, pit: usize) -> Self {
        let step = rules.step(row, pit);
        let (after, last) = (row + step.own, usize::from(step.last));
        let lone = (after.get(last) == u32::from(step.captures_at)).then_some(last);
        Self {
            row: after,
            gift: step.other.sum(),
            again: step.again,
            lone,
            is_quiet: after.sum() == row.sum(),
        }
    }
}

/// A row's own moves.
pub(super) struct Moves {
    /// Those that end in the store without going round, into the rows of one stone fewer.
    pub again: Gather,
    /// Those that keep all stones in play. The list of each pit has the moves that do so only if that pit of the
    /// opponent's is empty, and the last list has those that always do.
    pub quiet: Vec<Gather>,
}

/// By the stones that they leave, the rows after a capture.
pub(super) type Raid = Vec<Gather>;

pub(super) struct Rows<R> {
    /// By place.
    pub rows: Vec<R>,
    sum: u32,
    moves: OnceLock<Moves>,
    /// By the stones that the opponent sows into the row.
    gifts: Vec<OnceLock<Gather>>,
    /// By the laps of that sowing, which are at most one since the last stone must lie alone, and by the pit that it then raids.
    raids: [[OnceLock<Raid>; MAX_PITS]; 2],
}

/// Adds to `out`, in order of place, each way to put `sum` stones in the pits of `row` from `pit` on.
fn list_rows<R: Row>(row: R, (pit, pits): (usize, usize), sum: u32, out: &mut Vec<R>) {
    match pits - pit {
        1 => out.push(row + R::single(pit, sum)),
        _ => {
            (0..=sum).for_each(|rest| list_rows(row + R::single(pit, sum - rest), (pit + 1, pits), rest, out))
        }
    }
}

impl<R: Row> Rows<R> {
    /// Roughly the memory that each row takes.
    pub fn bytes_each(pits: usize) -> u64 {
        (size_of::<R>() + 20 * pits) as u64
    }

    /// The rows of `sum` stones, in a table of positions with up to `most`.
    pub fn new(rules: &Rules<R>, index: &Index<R>, sum: u32, most: u32) -> Self {
        let mut rows = Vec::with_capacity(index.rows(sum));
        list_rows(R::default(), (0, rules.pits), sum, &mut rows);
        let gifts = (sum..=most).map(|_| OnceLock::new()).collect();
        Self { rows, sum, moves: OnceLock::new(), gifts, raids: Default::default() }
    }

    pub fn moves(&self, rules: &Rules<R>, index: &Index<R>) -> &Moves {
        self.moves.get_or_init(|| {
            let quiet = (0..=rules.pits).map(|_| Gather::default()).collect();
            let mut moves = Moves { again: Gather::default(), quiet };
            // A pit at a time, since only one pit's moves keep neighbours together.
            for pit in 0..rules.pits {
                for (place, &row) in self.rows.iter().enumerate().filter(|(_, row)| row.get(pit) > 0) {
                    let sown = Sown::new(rules, row, pit);
                    let gather = match sown.lone {
                        _ if sown.again && sown.gift == 0 => &mut moves.again,
                        None if sown.is_quiet => &mut moves.quiet[rules.pits],
                        Some(last) if sown.is_quiet && rules.capture != Capture::Empty => {
                            &mut moves.quiet[rules.pits - 1 - last]
                        }
                        _ => continue,
                    };
                    gather.push(place, index.place(sown.row));
                }
            }
            moves
        })
    }

    /// The rows once the opponent has sown so many `stones` into them.
    pub fn gift(&self, pits: usize, index: &Index<R>, stones: u32) -> &Gather {
        self.gifts[stones as usize].get_or_init(|| {
            let gift =
                R::from_counts((0..pits as u32).map(|pit| (stones + pits as u32 - 1 - pit) / pits as u32));
            let mut gather = Gather::default();
            self.rows
                .iter()
                .enumerate()
                .for_each(|(place, &row)| gather.push(place, index.place(row + gift)));
            gather
        })
    }

    /// The rows once the opponent has sown so many `laps` of them and then taken what lies in `pit`. Those in which
    /// nothing does stay as they are.
    pub fn raid(&self, pits: usize, index: &Index<R>, laps: u32, pit: usize) -> &Raid {
        self.raids[laps as usize][pit].get_or_init(|| {
            let gift = R::from_counts(std::iter::repeat_n(laps, pits));
            let mut raid: Raid = (0..=self.sum + gift.sum()).map(|_| Gather::default()).collect();
            for (place, row) in self.rows.iter().map(|&row| row + gift).enumerate() {
                let left = row - R::single(pit, row.get(pit));
                raid[left.sum() as usize].push(place, index.place(left));
            }
            raid
        })
    }
}

/// The moves of `row`, each with its pit.
#[inline(always)]
pub(super) fn moves_of<R: Row>(rules: &Rules<R>, row: R) -> impl Iterator<Item = (usize, Sown<R>)> {
    ones(row.occupied().into()).map(move |pit| (pit, Sown::new(rules, row, pit)))
}
