//! Kalah played stone by stone, straight from the rules: what the tests and a solve's check hold the fast code to.

#[cfg(test)]
mod tests;

use plyworks_core::{Player, Rng};

use super::board::Board;
use super::rules::State;
use super::sowing::Capture;
use crate::text::join;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Twin {
    pub rows: [Vec<u32>; 2],
    pub stores: [u32; 2],
    pub mover: usize,
}

impl Twin {
    pub fn of<B: Board>(pits: usize, state: &State<B>) -> Self {
        let players = [Player::FIRST, Player::SECOND];
        Self {
            rows: players.map(|player| (0..pits).map(|pit| state.board.pit(player, pit)).collect()),
            stores: players.map(|player| state.board.store(player)),
            mover: state.mover().index(),
        }
    }

    /// `in_play` of the `total` stones scattered or heaped over both rows, the rest in the stores.
    pub fn random(pits: usize, in_play: u32, total: u32, rng: &mut Rng) -> Self {
        let mut rows = [vec![0; pits], vec![0; pits]];
        let heap = 1 + rng.below(in_play as usize).pow(2) as u32 / in_play;
        let mut left = in_play - 2;
        rows.iter_mut().for_each(|row| row[rng.below(pits)] = 1);
        while left > 0 {
            let stones = (1 + rng.below(heap as usize) as u32).min(left);
            rows[rng.below(2)][rng.below(pits)] += stones;
            left -= stones;
        }
        let first = rng.below((total - in_play + 1) as usize) as u32;
        Self { rows, stores: [first, total - in_play - first], mover: rng.below(2) }
    }

    pub fn moves(&self) -> Vec<usize> {
        (0..self.rows[0].len()).filter(|&pit| self.rows[self.mover][pit] > 0).collect()
    }

    pub fn play(&mut self, pit: usize, capture: Capture) {
        let (pits, own, other) = (self.rows[0].len(), self.mover, 1 - self.mover);
        let mut cell = pit;
        for _ in 0..std::mem::take(&mut self.rows[own][pit]) {
            cell = (cell + 1) % (2 * pits + 1);
            match cell {
                _ if cell < pits => self.rows[own][cell] += 1,
                _ if cell == pits => self.stores[own] += 1,
                _ => self.rows[other][cell - pits - 1] += 1,
            }
        }
        if cell < pits && self.rows[own][cell] == 1 {
            let opposite = std::mem::take(&mut self.rows[other][pits - 1 - cell]);
            self.stores[own] += opposite;
            if capture == Capture::Empty || (capture == Capture::Standard && opposite > 0) {
                self.stores[own] += std::mem::take(&mut self.rows[own][cell]);
            }
        }
        if cell != pits {
            self.mover = other;
        }
        if self.rows.iter().any(|row| row.iter().all(|&stones| stones == 0)) {
            for side in 0..2 {
                self.stores[side] += self.rows[side].iter_mut().map(std::mem::take).sum::<u32>();
            }
        }
    }

    pub fn text(&self) -> String {
        let [first, second] = self.rows.each_ref().map(|row| join(row, ","));
        format!("{first}/{second} {} {}", join(self.stores, "-"), self.mover + 1)
    }
}
