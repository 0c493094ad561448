//! How much of a proof is left, judged from where in its tree the search stands.
//!
//! At a node that must try every move, each move has a share that follows its forecast cost. The shares of the moves
//! that are done, multiplied down the path, give the share of the whole proof.

use super::network::{Forecast, ONE};

/// Forecasts of large trees are far apart from each other, and real proofs less so.
const TRUST: f64 = 0.8;
/// Later moves are cheaper than their forecasts, since they transpose into the earlier ones; and a search is most often
/// found in a move that is dearer than its forecast. These factors are fitted to real proofs.
const DONE_WEIGHT: f64 = 3.0;
const UNDER_WAY_WEIGHT: f64 = 4.0;

/// How far the search of a move has come.
#[derive(Clone, Copy)]
pub(super) enum Standing {
    Waiting,
    /// With the share of it that is done.
    UnderWay(f64),
    Done,
}

/// The share of a node that is done, from the forecast and the standing of each move.
pub(super) fn share_done(moves: impl Iterator<Item = (Forecast, Standing)>) -> f64 {
    let (mut done, mut whole) = (0.0, 0.0);
    for (forecast, standing) in moves {
        let (factor, share) = match standing {
            Standing::Waiting => (1.0, 0.0),
            Standing::UnderWay(share) => (UNDER_WAY_WEIGHT, share),
            Standing::Done => (DONE_WEIGHT, 1.0),
        };
        let weight = factor * (TRUST * f64::from(forecast.cost) / f64::from(ONE)).exp();
        (done, whole) = (done + weight * share, whole + weight);
    }
    done / whole
}

/// The pace of one proof.
pub(super) struct Pace {
    /// The nodes and the share done from which it is measured. A resumed proof learns these from its first stage.
    origin: Option<(u64, f64)>,
}

impl Pace {
    pub fn new(nodes: u64, is_resumed: bool) -> Self {
        Self { origin: (!is_resumed).then_some((nodes, 0.0)) }
    }

    /// The nodes still to come, now that `nodes` have been searched and the share `done` is.
    pub fn left(&mut self, nodes: u64, done: f64) -> Option<u64> {
        let (first_nodes, first_done) = *self.origin.get_or_insert((nodes, done));
        (done > first_done)
            .then(|| ((nodes - first_nodes) as f64 * (1.0 - done) / (done - first_done)) as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_checkpoint_held_does_not_count_towards_the_pace() {
        assert_eq!(Pace::new(100, false).left(200, 0.25), Some(300));
        let mut resumed = Pace::new(0, true);
        assert_eq!((resumed.left(100, 0.5), resumed.left(200, 0.75)), (None, Some(100)));
    }
}
