//! Which move to try first. The aim is the smallest proof, which is seldom behind the best move: any move that
//! is good enough will do, so each is ranked by its chance of being so for each node that it would cost.

use super::knob;
use super::network::{Forecast, Network, ONE};
use super::position::Position;
use super::row::Row;
use super::search::Node;
use crate::kalah::sowing::Capture;

pub(super) struct Order {
    network: Option<Network>,
    k: [i32; 12],
}

/// The logarithm of the chance that goes with `odds`, to within 0.04.
#[inline(always)]
fn log_chance(odds: i32) -> i32 {
    let nearness = (ONE * 10 / 3 - odds.abs()).max(0);
    odds.min(0) - nearness * nearness / (16 * ONE)
}

/// The rank of a move whose position has this `forecast`. Higher is tried sooner.
#[inline(always)]
pub(super) fn promise(forecast: Forecast, again: bool, beta: i32) -> i32 {
    log_chance(if again { forecast.odds } else { -forecast.odds }) - forecast.cost * beta / 16
}

impl Order {
    pub fn new(pits: usize, capture: Capture) -> Self {
        Self {
            network: Network::shipped(pits, capture),
            k: std::array::from_fn(|i| knob(&format!("K{i}"), [8., 0.][i.min(1)]) as i32),
        }
    }

    /// The stones that the mover is expected to win.
    pub fn guess<R: Row>(&self, position: Position<R>) -> i32 {
        let stones = position.stones() as i32;
        match &self.network {
            Some(network) => {
                (1..=stones).filter(|&need| network.forecast(position, need).odds > 0).count() as i32
            }
            None => stones / 2 + 1,
        }
    }

    #[inline(always)]
    pub fn rank<R: Row>(&self, parent: &Node<R>, child: &Node<R>, again: bool, pit: u8) -> i32 {
        let won = parent.stones - child.stones;
        if let Some(network) = &self.network {
            let k = &self.k;
            return promise(network.forecast(child.position, child.need), again, k[0])
                + i32::from(again) * k[1]
                + i32::from(pit) * k[2]
                + won * k[3];
        }
        let kept = if again { child.position.own } else { child.position.other }.sum() as i32;
        i32::from(again) * 1000 + won * 16 + kept * 4 + i32::from(pit)
    }
}
