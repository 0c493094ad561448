//! Several moves in order of merit, for a manager that asks for the best few or for the most even one.

use std::time::Duration;

use plyworks::{Agent, Error, Limits, LiveGame, Proven, Report};
use plyworks_search::{Instant, WIN_VALUE, shortlist};

/// The nodes of the first pass. Each has this many times those of the one before, so a stop finds a recent result.
const FIRST_NODES: u64 = 20_000;
const GROWTH: u64 = 3;
/// With no limit of any kind, it takes this long; under a clock, this part of what is left.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
const CLOCK_SHARE: u32 = 20;

/// What is asked for.
pub(super) struct Ranking {
    /// The moves to choose among.
    pub moves: Vec<String>,
    pub keep: usize,
    /// The value to come nearest to, if not the highest.
    pub aim: Option<f64>,
}

/// The search of `mv` in `game`, as the one who plays it sees it.
fn examine(agent: &mut dyn Agent, game: &LiveGame, mv: &str, limits: &Limits) -> Result<Report, Error> {
    let (mut after, mut report) = (game.clone(), Report::new(mv.to_owned()));
    after.play(mv)?;
    if let Some(outcomes) = after.outcomes() {
        let won = outcomes[0].rank != outcomes[1].rank;
        (report.value, report.plies) = (Some(if won { WIN_VALUE } else { 0.0 }), won.then_some(1));
        report.proven = Some(if won { Proven::Win } else { Proven::Draw });
        return Ok(report);
    }
    let reply = agent.choose(&after, limits, &mut |_| {})?;
    (report.depth, report.nodes, report.plies) =
        (reply.depth + 1, reply.nodes, reply.plies.map(|plies| plies + 1));
    // A sooner win is better, and so is a later loss.
    let delay = |value: f64| {
        if value.abs() == WIN_VALUE { report.plies.unwrap_or(0) as f64 * value.signum() } else { 0.0 }
    };
    report.value = reply.value.map(|value| delay(value) - value);
    report.proven = reply.proven.map(|proven| match proven {
        Proven::Win => Proven::Loss,
        Proven::Draw => Proven::Draw,
        Proven::Loss => Proven::Win,
    });
    report.pv.extend(reply.pv);
    Ok(report)
}

impl Ranking {
    /// The best moves, the best first: at least one. `progress` gets them after each pass.
    pub fn run(
        &self,
        agent: &mut dyn Agent,
        game: &LiveGame,
        limits: &Limits,
        progress: &dyn Fn(&[Report]),
    ) -> Result<Vec<Report>, Error> {
        let time =
            limits.time.into_iter().chain(limits.clock.map(|clock| clock.remaining / CLOCK_SHARE)).min();
        let time = time.or((limits.nodes.is_none() && limits.depth.is_none()).then_some(DEFAULT_TIME));
        let (start, mut pass) = (Instant::now(), Limits::default());
        (pass.signal, pass.depth) = (limits.signal.expiring(time.unwrap_or(Duration::MAX)), limits.depth);
        let merit = |value: f64| self.aim.map_or(value, |aim| -(value - aim).abs());
        let (mut best, mut spent, mut nodes) = (Vec::new(), 0, FIRST_NODES);
        loop {
            let left = limits.nodes.unwrap_or(u64::MAX).saturating_sub(spent);
            // A pass that the next could not better takes all that is left.
            let is_last = left / (1 + GROWTH) < nodes;
            pass.nodes = Some(if is_last { left } else { nodes });
            let mut search = |mv: &String, share: &Limits| examine(agent, game, mv, share);
            let (list, used) = shortlist(self.moves.clone(), self.keep, &pass, &mut search, &merit)?;
            spent += used;
            if best.is_empty() || !pass.signal.is_stopped() {
                best = list.into_iter().map(|(mv, report)| report.unwrap_or(Report::new(mv))).collect();
                best.iter_mut().for_each(|report| (report.nodes, report.elapsed) = (spent, start.elapsed()));
                progress(&best);
            }
            if is_last || pass.signal.is_stopped() || used < nodes / GROWTH {
                return Ok(best);
            }
            nodes = nodes.saturating_mul(GROWTH);
        }
    }
}
