//! Which move to try first. The aim is the smallest proof, which is seldom behind the best move: any move that
//! is good enough will do, so each is ranked by its chance of being so against the nodes that it would cost.

use super::network::{Forecast, Network, ONE};
use super::row::Row;
use super::search::Node;

/// The weight of the cost against the chance, in sixteenths. It is well below 1 since the network foresees the
/// size of a tree, and transpositions make large trees far cheaper than that.
const COST_WEIGHT: i32 = 5;
/// A steady liking for pits near the store makes lines transpose more often.
pub(super) const NEAR_STORE: i32 = 8;
/// Beyond a large endgame table few lines transpose, and less of it serves better.
pub(super) const LARGE_NEAR_STORE: i32 = 4;
/// Below these odds a node will almost surely have to try every move, so that ordering them is wasted.
const HOPELESS_ODDS: i32 = -2 * ONE;

pub(super) struct Order {
    pub network: Option<Network>,
    /// What a move's rank gains for each pit that it lies nearer to the store.
    pub lean: i32,
}

/// The logarithm of the chance that goes with `odds`, to within 0.05.
#[inline(always)]
pub(super) fn log_chance(odds: i32) -> i32 {
    let nearness = (ONE * 10 / 3 - odds.abs()).max(0);
    odds.min(0) - nearness * nearness / (16 * ONE)
}

/// The rank of a move with this `bonus` that leads to a position with this `forecast`. Higher is tried sooner.
#[inline(always)]
pub(super) fn promise(forecast: Forecast, again: bool, bonus: i32) -> i32 {
    log_chance(if again { forecast.odds } else { -forecast.odds }) - forecast.cost * COST_WEIGHT / 16 + bonus
}

impl Order {
    /// The rank of the move from `parent` to `child`, whose forecast it sets.
    #[inline(always)]
    pub fn rank<R: Row>(&self, parent: &Node<R>, child: &mut Node<R>, again: bool, pit: usize) -> i32 {
        match &self.network {
            Some(network) if !parent.is_hopeless() => {
                child.forecast = network.forecast(child.position, child.need);
                promise(child.forecast, again, pit as i32 * self.lean)
            }
            // Extra turns first, the nearest to the store before the others since it spoils none; then by gain.
            _ => {
                child.forecast = Forecast { odds: if again { parent.forecast.odds } else { 0 }, cost: 0 };
                pit as i32 * self.lean.signum()
                    + if again { 1 << 16 } else { 16 * (parent.stones - child.stones) }
            }
        }
    }
}

impl<R> Node<R> {
    /// Whether the mover is expected to fall short whatever they play.
    #[inline(always)]
    pub fn is_hopeless(&self) -> bool {
        self.forecast.odds < HOPELESS_ODDS
    }
}
