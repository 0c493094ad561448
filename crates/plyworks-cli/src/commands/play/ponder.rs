//! Pondering: an engine searches the position that it expects, while a person thinks.

use std::time::Duration;

use plyworks::{Agent, Limits, LiveGame, Report, Signal, Turn};

use super::seats::Seat;

/// An engine ponders for at most this long, in case the person has gone away.
const LONGEST: Duration = Duration::from_secs(600);

#[derive(Default)]
pub struct Pondering {
    /// The moves of the game so far and those that the engine last expected to follow them.
    expected: Vec<String>,
    /// The history of the position that was last pondered, and the deepest report on it.
    found: Option<(Vec<String>, Report)>,
}

impl Pondering {
    /// Runs `wait`. If `game` is as expected, the engine that moves next meanwhile searches the position that it will get.
    pub fn during<T>(&mut self, game: &LiveGame, seats: &mut [Seat], wait: impl FnOnce() -> T) -> T {
        let Some((game, agent)) = self.foresee(game, seats) else { return wait() };
        let (result, report) = beside(agent, &game, wait);
        self.found = report.map(|report| (game.history(), report));
        result
    }

    fn foresee<'a>(&self, game: &LiveGame, seats: &'a mut [Seat]) -> Option<(LiveGame, &'a mut dyn Agent)> {
        let mut game = game.clone();
        for text in self.expected.strip_prefix(&game.history()[..])? {
            game.play(text).ok()?;
            if let Turn::Player(player) = game.turn()
                && seats[player.index()].is_engine()
            {
                return Some((game, seats[player.index()].agent.as_deref_mut()?));
            }
        }
        None
    }

    /// Takes in an engine's `report` on `game`, and tells whether that was pondered. If so, and the pondering got
    /// further, its findings replace the report's.
    pub fn conclude(&mut self, game: &LiveGame, report: &mut Report) -> bool {
        let found = self.found.take().filter(|(history, _)| *history == game.history());
        let foreseen = found.is_some();
        if let Some((_, mut pondered)) = found.filter(|(_, pondered)| is_better(pondered, report)) {
            (pondered.nodes, pondered.elapsed) = (report.nodes, report.elapsed);
            *report = pondered;
        }
        self.expected = [game.history(), report.pv.clone()].concat();
        foreseen
    }
}

/// Runs `wait` while `agent` searches `game`, and gives its result with the deepest report.
fn beside<T>(agent: &mut dyn Agent, game: &LiveGame, wait: impl FnOnce() -> T) -> (T, Option<Report>) {
    /// Stops the search even if `wait` panics.
    struct Stop(Signal);

    impl Drop for Stop {
        fn drop(&mut self) {
            self.0.stop();
        }
    }

    let mut limits = Limits::default();
    limits.time = Some(LONGEST);
    let stop = Stop(limits.signal.clone());
    std::thread::scope(|scope| {
        let search = scope.spawn(move || ponder(agent, game, &limits));
        let result = wait();
        drop(stop);
        (result, search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// An agent whose spec limits each search is started again. Its table carries it further, until that stops helping.
fn ponder(agent: &mut dyn Agent, game: &LiveGame, limits: &Limits) -> Option<Report> {
    /// So many searches in a row may get no deeper.
    const PATIENCE: usize = 3;
    let (mut deepest, mut idle, mut spent): (Option<Report>, _, _) = (None, 0, Duration::ZERO);
    while idle < PATIENCE && spent < LONGEST {
        // An error will come again when the agent is asked for its move, and is reported then.
        let Ok(report) = agent.choose(game, limits, &mut |_| {}) else { break };
        (idle, spent) = (idle + 1, spent + report.elapsed);
        if deepest.as_ref().is_none_or(|deepest| is_better(&report, deepest)) {
            (deepest, idle) = (Some(report), 0);
        }
        if limits.signal.is_stopped() {
            break;
        }
    }
    deepest
}

/// Whether `report` says more than `other` about the same position.
fn is_better(report: &Report, other: &Report) -> bool {
    let rank = |report: &Report| (report.exact, report.proven.is_some(), report.depth);
    rank(report) > rank(other)
}
