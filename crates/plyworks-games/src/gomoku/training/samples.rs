//! Positions with what the search made of them, and the shards in which they are kept on disk.
//!
//! A shard is a run of records. Each has a byte for the board's size, for the role and for the number of likely moves,
//! and 16 bits for the value. Two bits for each point, in order, say whether it is empty, the mover's, the opponent's or
//! a candidate. Each likely move then has 16 bits for its place among the candidates and 16 for its probability.

use crate::gomoku::board::{MAX_SIZE, Point, Points};
use crate::gomoku::network::weights::ROLES;

const HEADER: usize = 5;
const CANDIDATE: u8 = 3;
/// A move that is less likely than this is kept as having no chance.
pub(super) const LEAST_PROBABILITY: f32 = 0.002;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Sample {
    pub size: usize,
    pub role: usize,
    /// The mover's and the opponent's.
    pub stones: [Points; 2],
    /// Every candidate, with its probability.
    pub policy: Vec<(Point, f32)>,
    /// From -1 to 1, for the mover.
    pub value: f32,
}

fn points(size: usize) -> impl Iterator<Item = Point> {
    (0..size).flat_map(move |column| (0..size).map(move |row| Point::new(column, row)))
}

/// The records of a shard, unless it is damaged.
pub(super) fn records(mut shard: &[u8]) -> Option<Vec<&[u8]>> {
    let mut records = Vec::new();
    while let [size, role, likely, ..] = *shard {
        let (size, role, likely) = (usize::from(size), usize::from(role), usize::from(likely));
        let record = shard.split_off(..HEADER + (size * size).div_ceil(4) + 4 * likely)?;
        records.push(((1..=MAX_SIZE).contains(&size) && role < ROLES).then_some(record)?);
    }
    shard.is_empty().then_some(records)
}

impl Sample {
    pub fn write(mut self, out: &mut Vec<u8>) {
        self.policy.sort_by_key(|&(point, _)| point);
        let is_likely = |&(_, &(_, probability)): &(usize, &(Point, f32))| probability >= LEAST_PROBABILITY;
        let likely: Vec<_> = self.policy.iter().enumerate().filter(is_likely).take(u8::MAX.into()).collect();
        out.extend([self.size, self.role, likely.len()].map(|number| number as u8));
        out.extend(((self.value * f32::from(i16::MAX)) as i16).to_le_bytes());
        let mut candidates = Points::default();
        self.policy.iter().for_each(|&(point, _)| candidates.toggle(point));
        let sets = [(1, &self.stones[0]), (2, &self.stones[1]), (CANDIDATE, &candidates)];
        let cell = |point| sets.iter().find(|(_, set)| set.has(point)).map_or(0, |&(cell, _)| cell);
        let cells: Vec<u8> = points(self.size).map(cell).collect();
        out.extend(cells.chunks(4).map(|cells| cells.iter().rfold(0, |byte, cell| byte << 2 | cell)));
        let total: f32 = likely.iter().map(|(_, (_, probability))| probability).sum();
        for (place, (_, probability)) in likely {
            out.extend((place as u16).to_le_bytes());
            out.extend(((probability / total * f32::from(u16::MAX)) as u16).to_le_bytes());
        }
    }

    /// One of the [`records`].
    pub fn read(record: &[u8]) -> Self {
        let (size, role) = (usize::from(record[0]), usize::from(record[1]));
        let value = f32::from(i16::from_le_bytes([record[3], record[4]])) / f32::from(i16::MAX);
        let (cells, likely) = record[HEADER..].split_at((size * size).div_ceil(4));
        let mut sets = [Points::default(); 4];
        for (index, point) in points(size).enumerate() {
            sets[usize::from(cells[index / 4] >> (index % 4 * 2) & 3)].toggle(point);
        }
        let [_, own, other, candidates] = sets;
        let mut policy = Vec::with_capacity(size * size);
        candidates.iter().for_each(|point| policy.push((point, 0.0)));
        let total: f32 =
            likely.as_chunks().0.iter().map(|&[_, _, c, d]| f32::from(u16::from_le_bytes([c, d]))).sum();
        for &[a, b, c, d] in likely.as_chunks().0 {
            if let Some((_, probability)) = policy.get_mut(usize::from(u16::from_le_bytes([a, b]))) {
                *probability = f32::from(u16::from_le_bytes([c, d])) / total;
            }
        }
        Self { size, role, stones: [own, other], policy, value }
    }
}
