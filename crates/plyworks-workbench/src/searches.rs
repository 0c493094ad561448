//! The searches of a game, and what they cost each player.

use std::time::Duration;

use plyworks::{Player, Report};
use plyworks_files::write_sheet;
use serde_json::{Value, json};

use crate::report_json;

/// One move chosen by a computer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    /// The moves and rolls before it.
    pub ply: usize,
    /// Who chose.
    pub player: Player,
    /// What the agent said.
    pub report: Report,
}

impl Search {
    /// The search of `player` after `ply` moves and rolls.
    pub fn new(ply: usize, player: Player, report: Report) -> Self {
        Self { ply, player, report }
    }

    /// The report's JSON, with `ply` and `seat`.
    pub fn json(&self) -> Value {
        let mut object = report_json(&self.report);
        (object["ply"], object["seat"]) = (self.ply.into(), self.player.seat().into());
        object
    }
}

const COLUMNS: [&str; 16] = [
    "game",
    "ply",
    "seat",
    "agent",
    "move",
    "value",
    "proven",
    "depth",
    "nodes",
    "ordering_nodes",
    "leaves",
    "cutoffs",
    "table_hits",
    "branching",
    "nodes_by_ply",
    "seconds",
];

/// CSV of searches, each given as its [JSON](Search::json) with `game` and `agent` added.
pub fn searches_csv(searches: &[Value]) -> String {
    let cell = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(Value::to_string).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    };
    let rows = searches.iter().map(|search| COLUMNS.map(|column| cell(&search[column])).to_vec());
    write_sheet([COLUMNS.map(String::from).to_vec()].into_iter().chain(rows))
}

/// The nodes and time of one player's searches: for the last move, in total and on average.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// The moves chosen.
    pub moves: u64,
    /// The nodes of the last of them.
    pub last_nodes: u64,
    /// The nodes of all.
    pub nodes: u64,
    /// The time of the last.
    pub last_time: Duration,
    /// The time of all.
    pub time: Duration,
    /// The leaves of all, where the agent counts them.
    pub leaves: u64,
    /// The cut-offs of all, where the agent counts them.
    pub cutoffs: u64,
}

impl Usage {
    /// Counts one more search.
    pub fn add(&mut self, report: &Report) {
        (self.last_nodes, self.last_time) = (report.nodes, report.elapsed);
        (self.moves, self.nodes, self.time) =
            (self.moves + 1, self.nodes.saturating_add(report.nodes), self.time + report.elapsed);
        if let Some(stats) = &report.stats {
            (self.leaves, self.cutoffs) = (self.leaves + stats.leaves, self.cutoffs + stats.cutoffs);
        }
    }

    /// The nodes for each move.
    pub fn average_nodes(&self) -> f64 {
        self.nodes as f64 / self.moves.max(1) as f64
    }

    /// The time for each move.
    pub fn average_time(&self) -> Duration {
        self.time.div_f64(self.moves.max(1) as f64)
    }

    /// All the figures.
    pub fn json(&self) -> Value {
        json!({
            "moves": self.moves,
            "last_nodes": self.last_nodes,
            "total_nodes": self.nodes,
            "average_nodes": self.average_nodes(),
            "last_seconds": self.last_time.as_secs_f64(),
            "total_seconds": self.time.as_secs_f64(),
            "average_seconds": self.average_time().as_secs_f64(),
            "leaves": self.leaves,
            "cutoffs": self.cutoffs,
        })
    }
}
