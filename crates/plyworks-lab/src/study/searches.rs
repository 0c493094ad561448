//! Several agents search the same positions, perhaps at several depths.

use plyworks::{AgentSetup, Error, Limits, LiveGame, Report, derive_seed};
use plyworks_arena::{Interval, any_agent};
use plyworks_search::in_parallel;

use super::chart::{self, Scale};
use super::file::with_options;
use super::findings::Finding;
use super::table::{Cell, Table};
use super::{Bench, Contender};
use crate::Positions;

pub(super) struct Searches {
    pub contenders: Vec<Contender>,
    /// With none, each agent's own.
    pub depths: Vec<usize>,
    pub count: usize,
    pub positions: Positions,
}

/// The mean of something that cannot be negative and spreads over orders of magnitude. Its interval is worked out
/// on a logarithmic scale, so that it stays above zero.
fn mean(samples: impl Iterator<Item = f64>) -> Interval {
    let mean = Interval::mean(&samples.collect::<Vec<_>>());
    let centre = mean.value;
    if centre > 0.0 { mean.map(|end| centre * (end / centre - 1.0).exp()) } else { mean }
}

/// The total nodes of `first` over those of `own`, with the interval of a ratio of paired samples.
fn saving(first: &[Report], own: &[Report]) -> Interval {
    let total = |reports: &[Report]| reports.iter().map(|report| report.nodes as f64).sum::<f64>().max(1.0);
    let ([above, below], count) = ([first, own].map(total), own.len() as f64);
    let residues: Vec<f64> = first
        .iter()
        .zip(own)
        .map(|(first, own)| count * (first.nodes as f64 / above - own.nodes as f64 / below))
        .collect();
    Interval::mean(&residues).map(|residue| above / below * residue.exp())
}

impl Searches {
    fn depths(&self) -> Vec<Option<usize>> {
        if self.depths.is_empty() { vec![None] } else { self.depths.iter().copied().map(Some).collect() }
    }

    pub fn steps(&self) -> usize {
        self.contenders.len() * self.depths().len() * self.count
    }

    pub fn run(&self, start: &LiveGame, seed: u64, bench: &mut Bench<'_>) -> Result<Finding, Error> {
        let Bench { folder, jobs, signal, .. } = *bench;
        let seeds: Vec<u64> = (0..self.count as u32).map(|number| derive_seed(seed, number)).collect();
        let positions = in_parallel(
            &seeds,
            jobs,
            |&seed| self.positions.draw(start, seed, signal),
            |_, game| signal.check().map(|()| game),
        )?;
        let rows: Vec<_> = self
            .depths()
            .into_iter()
            .flat_map(|depth| self.contenders.iter().map(move |agent| (depth, agent)))
            .collect();
        let tasks: Vec<_> =
            rows.iter().flat_map(|row| (0..self.count).map(move |place| (row, place))).collect();
        let search = |&(&(depth, agent), place): &(&(Option<usize>, &Contender), usize)| {
            let (mut setup, mut limits) = (AgentSetup::new(seeds[place]), Limits::default());
            (setup.folder, limits.signal) = (Some(folder.into()), signal.clone());
            if agent.is_guest {
                // A program can only be asked for a depth: that of the first agent, unless the part has its own.
                let first = || {
                    self.contenders[0]
                        .spec
                        .split([':', ','])
                        .find_map(|option| option.trim().strip_prefix("depth=")?.parse().ok())
                };
                limits.depth = depth.or_else(first);
                return any_agent(start, &agent.spec, seeds[place])?.choose(
                    &positions[place],
                    &limits,
                    &mut |_| {},
                );
            }
            let spec =
                with_options(&agent.spec, &depth.map_or(String::new(), |depth| format!("depth={depth}")));
            start.agent_with(&spec, &setup)?.choose(&positions[place], &limits, &mut |_| {})
        };
        let reports = in_parallel(&tasks, jobs, search, |_, report| {
            (bench.step)();
            signal.check().map(|()| report)
        })?;

        let mut samples = Table::new([
            "Agent",
            "Depth",
            "Position",
            "Move",
            "Value",
            "Nodes",
            "Ordering nodes",
            "Leaves",
            "Cut-offs",
            "Seconds",
        ]);
        for (((_, agent), place), report) in tasks.into_iter().zip(&reports) {
            let stats = report.stats.clone().unwrap_or_default();
            let texts = [
                agent.spec.clone(),
                report.depth.to_string(),
                positions[place].position(),
                report.best.clone(),
                report.value.map_or(String::new(), |value| value.to_string()),
            ];
            let counts =
                [report.nodes, report.ordering_nodes, stats.leaves, stats.cutoffs].map(|count| count as f64);
            samples.add(
                texts
                    .map(Cell::Text)
                    .into_iter()
                    .chain(counts.into_iter().chain([report.elapsed.as_secs_f64()]).map(Cell::Number)),
            );
        }
        let (table, nodes) = self.summarise(&rows, &reports);
        let (fewest, most) = self.positions.moves;
        let method = match (self.count, most) {
            (1, 0) => "The starting position.".into(),
            _ => format!(
                "Means over {} positions after {fewest} to {most} moves by {}.",
                self.count, self.positions.played_by
            ),
        };
        let notes = "Saving is the first agent's nodes over this one's; same value is the share of positions in which the two agree.";
        Ok(Finding {
            method: format!("{}. {method} {notes}", start.spec()),
            chart: Some(self.chart(&nodes)?),
            samples: Some(samples),
            ..Finding::of(table)
        })
    }

    /// The table, and the nodes of each of its rows.
    fn summarise(&self, rows: &[(Option<usize>, &Contender)], reports: &[Report]) -> (Table, Vec<Interval>) {
        let mut table = Table::new(["Depth", "Agent", "Nodes", "Saving", "Branching", "ms", "Same value %"]);
        let by_row: Vec<&[Report]> = reports.chunks(self.count).collect();
        let mut nodes = Vec::new();
        for (row, (&(depth, agent), own)) in rows.iter().zip(&by_row).enumerate() {
            let first = by_row[row - row % self.contenders.len()];
            let average = |figure: fn(&Report) -> f64| mean(own.iter().map(figure));
            let same = first.iter().zip(*own).filter(|(first, own)| first.value == own.value).count();
            nodes.push(average(|report| report.nodes as f64));
            table.add([
                Cell::Number(depth.map_or(average(|report| report.depth as f64).value, |depth| depth as f64)),
                Cell::Text(agent.name.clone()),
                Cell::Range(nodes[row]),
                Cell::Range(saving(first, own)),
                Cell::Number(average(|report| report.branching().unwrap_or(0.0)).value),
                Cell::Number(average(|report| report.elapsed.as_secs_f64() * 1e3).value),
                Cell::Number(100.0 * same as f64 / self.count as f64),
            ]);
        }
        (table, nodes)
    }

    fn chart(&self, nodes: &[Interval]) -> Result<String, Error> {
        let names = self.contenders.iter().map(|agent| agent.name.clone());
        if self.depths.len() < 2 {
            return chart::dots(
                &names.zip(nodes.iter().copied()).collect::<Vec<_>>(),
                "Nodes for each search (log scale)",
                Scale::Log,
            );
        }
        let points = |first: usize| {
            self.depths
                .iter()
                .copied()
                .zip(nodes[first..].iter().copied().step_by(self.contenders.len()))
                .collect()
        };
        chart::lines(&names.enumerate().map(|(place, name)| (name, points(place))).collect::<Vec<_>>())
    }
}
