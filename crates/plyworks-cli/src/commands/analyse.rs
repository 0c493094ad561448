//! `plyworks analyse`.

use std::time::Duration;

use plyworks::{Registry, parse_duration};
use plyworks_search::WIN_VALUE;
use plyworks_workbench::{Kind, Line, Request, Task, Workbench, draw_seed};
use serde_json::Value;

use crate::args::{Format, Setup};
use crate::output::{Failure, say, table};
use crate::progress::watching;

const USUAL_TIME: Duration = Duration::from_secs(10);
/// The moves shown of each line.
const LINE_PLIES: usize = 8;

#[derive(clap::Args)]
pub struct Analyse {
    #[command(flatten)]
    setup: Setup,
    /// Who searches, such as engine:threads=4
    agent: Option<String>,
    /// Stop after this long, unless every value is exact before [default: 10s, or no limit with --nodes]
    #[arg(long, value_parser = parse_duration, allow_hyphen_values = true)]
    time: Option<Duration>,
    /// Stop after a search of this many nodes, which gives the same values on every machine
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    nodes: Option<u64>,
    /// Search this many of the best moves deeply; with 1, look at no other move [default: 4]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    lines: Option<usize>,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: &Analyse, registry: &Registry) -> Result<(), Failure> {
    let game = args.setup.open(registry)?;
    let time = args.time.or(args.nodes.is_none().then_some(USUAL_TIME));
    let request = Request::Search(Task {
        task: Kind::Analyse,
        line: Line::of(&game),
        agent: args.agent.clone(),
        nodes: args.nodes,
        lines: args.lines,
        time_ms: time.map(|time| time.as_millis() as u64),
        ..Task::default()
    });
    let workbench = Workbench::new(registry.clone(), draw_seed);
    let analysis = watching(|signal, _| workbench.handle(&request, signal, &mut |_| {}))?;
    if args.format.json {
        return Ok(say!("{analysis}")?);
    }
    // An analysis that ends in its first round has only the main search to show.
    let moves = analysis["moves"].as_array().filter(|moves| !moves.is_empty());
    let rows = moves.map_or(std::slice::from_ref(&analysis), Vec::as_slice).iter().map(row);
    Ok(table(&["Move", "Value", "Chance", "", "Line"], &[0, 3, 4], rows)?)
}

fn row(entry: &Value) -> Vec<String> {
    let value = match entry["value"].as_f64() {
        Some(value) if value.abs() >= WIN_VALUE => if value > 0.0 { "win" } else { "loss" }.into(),
        Some(value) if value != 0.0 => format!("{value:+}"),
        Some(_) => "0".into(),
        None => "?".into(),
    };
    let line: Vec<&str> =
        entry["pv"].as_array().into_iter().flatten().filter_map(Value::as_str).take(LINE_PLIES).collect();
    let exact = if entry["exact"] == true { "exact" } else { "" };
    let chance = entry["chance"].as_f64().filter(|_| entry["proven"].is_null());
    let chance = chance.map_or(String::new(), |chance| format!("{:.0}%", (100.0 * chance).clamp(1.0, 99.0)));
    vec![entry["move"].as_str().unwrap_or_default().into(), value, chance, exact.into(), line.join(" ")]
}
