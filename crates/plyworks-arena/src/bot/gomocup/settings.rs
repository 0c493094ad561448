//! What a manager has said in `INFO` lines.

use std::time::Duration;

use plyworks::{Clock, Error, Limits};
use plyworks_core::Spec;
use plyworks_search::MAX_THREADS;
use plyworks_workbench::points::RULES;

use crate::bot::millis;

/// The agent that has a table and threads.
const ENGINE: &str = "engine";
/// Of `max_memory`, so much is set aside for the program with its network's cache, and for each thread. The table gets
/// half of the rest.
const RESERVE_MIB: u64 = 32;
const THREAD_MIB: u64 = 2;
/// A larger table would take longer to fill than a game lasts.
pub(super) const LARGEST_HASH_MIB: u64 = 4096;
/// Until a turn may take this long, `max_memory` does not enlarge the engine's usual table: first touching a large one
/// would cost more than it gains.
const LONG_TURN: Duration = Duration::from_secs(2);
const USUAL_HASH_MIB: u64 = 32;
const UNLIMITED: Duration = Duration::from_millis(i32::MAX as u64);

#[derive(Default)]
pub(super) struct Settings {
    /// The bits of `INFO rule`.
    pub rule: u32,
    /// Whether to show the engine's thinking, if the manager has said.
    pub detail: Option<bool>,
    turn_time: Option<Duration>,
    has_long_turns: bool,
    /// Zero for no limit.
    match_time: Option<Duration>,
    increment: Duration,
    /// What the manager has said is left, until the next move.
    time_left: Option<Duration>,
    /// What is left by our own count, once we have moved.
    counted: Option<Duration>,
    depth: Option<usize>,
    nodes: Option<u64>,
    threads: Option<u64>,
    memory_mib: Option<u64>,
    hash_mib: Option<u64>,
}

impl Settings {
    pub fn with_rule(rule: u32) -> Self {
        Self { rule, ..Self::default() }
    }

    pub fn note(&mut self, text: &str) {
        let mut words = text.split_whitespace();
        let (key, value) =
            (words.next().unwrap_or_default().to_ascii_lowercase(), words.next().unwrap_or_default());
        let positive = value.parse::<u64>().ok().filter(|&number| number > 0);
        match key.as_str() {
            "timeout_turn" => {
                self.turn_time = millis(value);
                self.has_long_turns |= self.turn_time >= Some(LONG_TURN);
            }
            "timeout_match" => self.match_time = millis(value),
            "time_left" => self.time_left = millis(value),
            "time_increment" => self.increment = millis(value).unwrap_or_default(),
            "rule" => self.rule = value.parse().unwrap_or(u32::MAX),
            "max_depth" => self.depth = positive.map(|depth| depth as usize),
            "max_node" => self.nodes = positive,
            "thread_num" => self.threads = positive.map(|threads| threads.min(MAX_THREADS as u64)),
            "max_memory" => self.memory_mib = positive.map(|bytes| bytes >> 20),
            "hash_size" => self.hash_mib = positive.map(|kib| kib >> 10),
            "show_detail" => self.detail = Some(positive.is_some()),
            // A person is playing.
            "game_type" if value == "0" => self.detail = self.detail.or(Some(true)),
            _ => {}
        }
    }

    pub fn rule(&self) -> Result<&'static str, Error> {
        // Yixin-Board calls renju 2, and renju has exactly five in it already.
        let number = if matches!(self.rule, 2 | 5) { 4 } else { self.rule };
        let known = RULES.iter().find(|rule| rule.1 == number);
        known.map(|rule| rule.0).ok_or_else(|| Error::input("only the rules 0, 1, 4, 8 and 9 are played"))
    }

    /// The `agent` with the threads and the table that the manager allows. Its own options stand, except against a
    /// limit on memory.
    pub fn agent(&self, agent: &str) -> String {
        let spec = Spec::new(agent);
        let Ok(mut options) = spec.settings().collect::<Result<Vec<_>, _>>() else { return agent.into() };
        if spec.name() != ENGINE || (self.threads, self.memory_mib, self.hash_mib) == (None, None, None) {
            return agent.into();
        }
        let mut take =
            |wanted| options.extract_if(.., |(key, _)| key == wanted).last()?.1.parse::<u64>().ok();
        let (threads, hash) = (take("threads").or(self.threads).unwrap_or(1), take("hash").or(self.hash_mib));
        let spare = self.memory_mib.map(|memory| memory.saturating_sub(RESERVE_MIB));
        let threads = spare.map_or(threads, |spare| threads.min(spare / THREAD_MIB).max(1));
        let largest = if self.has_long_turns || hash.is_some() { LARGEST_HASH_MIB } else { USUAL_HASH_MIB };
        let most = spare.map(|spare| (spare.saturating_sub(threads * THREAD_MIB) / 2).min(largest));
        let hash = hash.into_iter().chain(most).min().map(|hash| format!(",hash={}", hash.max(1)));
        let others: String = options.iter().map(|(key, value)| format!(",{key}={value}")).collect();
        format!("{ENGINE}:threads={threads}{}{others}", hash.unwrap_or_default())
    }

    fn left(&self) -> Option<Duration> {
        let left = self.time_left.or(self.counted).or(self.match_time);
        left.filter(|&left| left < UNLIMITED && self.match_time != Some(Duration::ZERO))
    }

    /// The limits on an answer that has taken `used` so far.
    pub fn limits(&self, used: Duration) -> Limits {
        let mut limits = Limits::default();
        limits.time = self.turn_time.map(|time| time.saturating_sub(used));
        (limits.depth, limits.nodes) = (self.depth, self.nodes);
        limits.clock =
            self.left().map(|left| Clock { remaining: left.saturating_sub(used), increment: self.increment });
        limits
    }

    /// Takes the time that an answer has `used` off the clock, since a manager need not say what is left.
    pub fn charge(&mut self, used: Duration) {
        self.counted = self.left().map(|left| left.saturating_sub(used).saturating_add(self.increment));
        self.time_left = None;
    }

    pub fn restart(&mut self) {
        self.counted = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(lines: &str) -> Settings {
        let mut settings = Settings::default();
        lines.split(';').for_each(|line| settings.note(line));
        settings
    }

    #[test]
    fn the_engine_gets_the_threads_and_the_table_that_fit() {
        for (lines, agent, expected) in [
            ("max_memory 0", "engine", "engine"),
            ("max_memory 70000000", "engine", "engine:threads=1,hash=16"),
            (
                "max_memory 70000000;THREAD_NUM 4",
                "Engine:level=9,hash=512",
                "engine:threads=4,hash=13,level=9",
            ),
            ("max_memory 367001600;timeout_turn 200", "engine", "engine:threads=1,hash=32"),
            ("max_memory 367001600;timeout_turn 30000;timeout_turn 1", "engine", "engine:threads=1,hash=158"),
            ("max_memory 1;thread_num 8", "engine", "engine:threads=1,hash=1"),
            ("hash_size 65536;thread_num 4", "engine:threads=2", "engine:threads=2,hash=64"),
            ("max_memory 70000000", "mcts", "mcts"),
        ] {
            assert_eq!(told(lines).agent(agent), expected);
        }
    }

    #[test]
    fn the_clock_runs_down_though_the_manager_never_says_what_is_left() {
        let (mut settings, second) = (told("timeout_match 10000"), Duration::from_secs(1));
        let left = |settings: &Settings| settings.limits(Duration::ZERO).clock.unwrap().remaining.as_secs();
        (0..3).for_each(|_| settings.charge(second));
        assert_eq!(left(&settings), 7);
        settings.note("time_left 5000");
        settings.charge(second);
        assert_eq!(left(&settings), 4);
        settings.restart();
        assert_eq!(left(&settings), 10);
    }
}
