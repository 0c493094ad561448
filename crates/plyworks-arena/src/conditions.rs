//! The limits under which games are played, and the clocks that enforce them.

use std::time::Duration;

use plyworks::{Clock, Limits, Player, Signal};
use serde::{Deserialize, Serialize};

/// With no limit of any kind, another program is asked to move in the first of these times. With no limit on
/// time, it loses after the second.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);
const PATIENCE: Duration = Duration::from_secs(10);

/// What each player may use. Start from the default and set fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conditions {
    /// The time for the game, and the increment after each move.
    pub clock: Option<(Duration, Duration)>,
    /// The time for each move.
    pub move_time: Option<Duration>,
    /// The nodes for each move. Another program is asked to keep to it, but cannot be made to.
    pub nodes: Option<u64>,
    /// The depth of each search; likewise.
    pub depth: Option<usize>,
    /// How late a move may be, or how far a clock may run over in the whole game; by default 100 ms.
    pub margin: Duration,
    /// The time that another program has to start, off its clock; by default 5 s.
    pub start_time: Duration,
    /// The memory that another program may use with its children, in MiB; by default 1,024.
    pub memory: u64,
}

impl Default for Conditions {
    fn default() -> Self {
        let (margin, start_time) = (Duration::from_millis(100), Duration::from_secs(5));
        Self { clock: None, move_time: None, nodes: None, depth: None, margin, start_time, memory: 1024 }
    }
}

impl Conditions {
    /// The longest that a game of `moves` moves can take, if time is limited.
    pub(crate) fn longest_game(&self, players: usize, moves: u32) -> Option<Duration> {
        let by_clock =
            self.clock.map(|(time, increment)| (time + self.margin) * players as u32 + increment * moves);
        by_clock.into_iter().chain(self.move_time.map(|time| (time + self.margin) * moves)).min()
    }
}

/// What a player is told when it is their turn.
pub(crate) struct Request {
    pub limits: Limits,
    /// By seat; empty if there are none.
    pub clocks: Vec<Clock>,
    /// A move that takes longer than this loses.
    pub deadline: Option<Duration>,
}

impl Request {
    /// The request that stands for `limits`, where there is no referee.
    pub fn unrefereed(limits: &Limits, players: usize) -> Self {
        let most = limits.time.into_iter().chain(limits.clock.map(|clock| clock.remaining)).min();
        let clocks = limits.clock.map_or(Vec::new(), |clock| vec![clock; players]);
        Self { limits: limits.clone(), clocks, deadline: most.map(|time| time + DEFAULT_MOVE_TIME) }
    }

    /// The move time to give another program.
    pub fn move_time(&self) -> Option<Duration> {
        let unlimited = self.clocks.is_empty() && self.limits.nodes.is_none() && self.limits.depth.is_none();
        self.limits.time.or(unlimited.then_some(DEFAULT_MOVE_TIME))
    }

    /// How long to wait for another program.
    pub fn patience(&self) -> Duration {
        self.deadline.unwrap_or(PATIENCE)
    }
}

/// The clocks of one game.
pub(crate) struct Clocks<'a> {
    conditions: &'a Conditions,
    /// By seat, the time left with the margin included, so that it is never negative.
    left: Vec<Duration>,
}

impl<'a> Clocks<'a> {
    pub fn new(conditions: &'a Conditions, players: usize) -> Self {
        Self {
            conditions,
            left: conditions.clock.map_or(Vec::new(), |(time, _)| vec![time + conditions.margin; players]),
        }
    }

    pub fn request(&self, player: Player, signal: &Signal) -> Request {
        let Conditions { clock, move_time, nodes, depth, margin, .. } = *self.conditions;
        let increment = clock.unwrap_or_default().1;
        let clocks: Vec<Clock> = self
            .left
            .iter()
            .map(|left| Clock { remaining: left.saturating_sub(margin), increment })
            .collect();
        let mut limits = Limits::default();
        (limits.time, limits.nodes, limits.depth) = (move_time, nodes, depth);
        (limits.clock, limits.signal) = (clocks.get(player.index()).copied(), signal.clone());
        let deadline = move_time
            .map(|time| time + margin)
            .into_iter()
            .chain(self.left.get(player.index()).copied())
            .min();
        Request { limits, clocks, deadline }
    }

    /// Charges a move that came in time.
    pub fn charge(&mut self, player: Player, time: Duration) {
        if let (Some(left), Some((_, increment))) = (self.left.get_mut(player.index()), self.conditions.clock)
        {
            *left = left.saturating_sub(time) + increment;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_is_lent_once_and_never_shows() {
        let ms = Duration::from_millis;
        let conditions =
            Conditions { clock: Some((ms(100), ms(0))), margin: ms(200), ..Conditions::default() };
        let mut clocks = Clocks::new(&conditions, 2);
        clocks.charge(Player::FIRST, ms(150));
        let request = clocks.request(Player::FIRST, &Signal::default());
        assert_eq!(request.clocks.iter().map(|clock| clock.remaining).collect::<Vec<_>>(), [ms(0), ms(100)]);
        assert_eq!(request.deadline, Some(ms(150)));
    }
}
