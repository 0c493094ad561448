//! Each entrant's use of nodes and time over many games.

use plyworks_workbench::Usage;

use crate::Finished;

/// Adds up the searches of games, which may end in any order. The last move is the last in the schedule.
#[derive(Clone, Debug)]
pub struct Tally {
    usage: Vec<Usage>,
    /// The number of the game that holds each entrant's last move.
    latest: Vec<usize>,
}

impl Tally {
    /// An empty tally for this many entrants.
    pub fn new(entrants: usize) -> Self {
        Self { usage: vec![Usage::default(); entrants], latest: vec![0; entrants] }
    }

    /// Counts the searches of one game.
    pub fn add(&mut self, game: &Finished) {
        for search in &game.searches {
            let entrant = game.entrants[search.player.index()];
            let (usage, latest) = (&mut self.usage[entrant], &mut self.latest[entrant]);
            let last = (usage.last_nodes, usage.last_time);
            usage.add(&search.report);
            if game.number < *latest {
                (usage.last_nodes, usage.last_time) = last;
            } else {
                *latest = game.number;
            }
        }
    }

    /// The totals, by the entrants' places in the plan.
    pub fn into_usage(self) -> Vec<Usage> {
        self.usage
    }
}
