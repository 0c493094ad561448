//! Pairs of agents play each other from every seat.

use std::path::{Path, PathBuf};

use plyworks::{Error, LiveGame};
use plyworks_arena::{Conditions, Entrant, Format, Openings, Plan, Progress, Tally, Tournament, Usage};

use super::chart::{self, Scale};
use super::findings::Finding;
use super::table::{Cell, Table};
use super::{Bench, Contender};

const REPEATS: &str = "Some games repeat others, and only the distinct ones count towards a score and its interval. \
                       For more, use drawn openings (the default), a longer file of them, or players who vary.";

pub(super) struct Matches {
    pub pairings: Vec<[Contender; 2]>,
    /// Those whom a guest meets.
    pub field: Vec<Contender>,
    pub games: usize,
    pub conditions: Conditions,
    pub openings: Openings,
    pub openings_file: Option<PathBuf>,
}

impl Matches {
    pub fn steps(&self) -> usize {
        self.pairings.len() * self.games
    }

    pub fn run(&self, start: &LiveGame, seed: u64, bench: &mut Bench<'_>) -> Result<Finding, Error> {
        let mut table = Table::new([
            "Agent",
            "Opponent",
            "Score %",
            "Verdict",
            "W/D/L",
            "Wins by seat",
            "Nodes",
            "ms",
            "Opponent's ms",
        ]);
        let mut samples =
            Table::new(["Agent", "Opponent", "Game", "Agent's seat", "Ranks", "Scores", "Moves"]);
        let (mut scores, mut distinct) = (Vec::new(), Vec::new());
        for pairing in &self.pairings {
            let folder = |agent: &Contender| if agent.is_guest { Path::new(".") } else { bench.folder };
            let entrants =
                pairing.iter().map(|agent| Entrant::agent_in(&agent.spec, folder(agent))).collect();
            let mut plan = Plan::new(start.spec(), entrants, Format::Match { games: self.games, sprt: None });
            (plan.seed, plan.conditions, plan.openings) =
                (Some(seed), self.conditions.clone(), self.openings.clone());
            let mut tournament = Tournament::open(bench.registry, plan, None)?;
            let (mut tally, mut by_seat, mut games) = (Tally::new(2), vec![0; start.players()], Vec::new());
            tournament.run(bench.jobs, bench.signal, &mut |progress| {
                let Progress::Game(game, _) = progress else { return };
                tally.add(game);
                let outcomes = game.record.outcomes.as_deref().unwrap_or_default();
                if let [winner] =
                    (0..outcomes.len()).filter(|&seat| outcomes[seat].rank == 1).collect::<Vec<_>>()[..]
                {
                    by_seat[winner] += 1;
                }
                let seat = game.entrants.iter().position(|&entrant| entrant == 0).unwrap_or(0) + 1;
                let [ranks, scores] = [
                    joined(outcomes.iter().map(|own| own.rank), " "),
                    joined(outcomes.iter().map(|own| own.score), " "),
                ];
                games.push((
                    game.number,
                    [
                        (game.number + 1).to_string(),
                        seat.to_string(),
                        ranks,
                        scores,
                        game.record.moves.join(" "),
                    ],
                ));
                (bench.step)();
            })?;
            bench.signal.check()?;
            games.sort();
            for (_, cells) in games {
                samples.add(pairing.iter().map(|agent| agent.spec.clone()).chain(cells).map(Cell::Text));
            }
            let results = tournament.results()?;
            let duel = results.duel()?;
            distinct.push(results.standings()?.distinct);
            let score = duel.score.map(|score| 100.0 * score);
            let verdict = if score.low > 50.0 {
                "stronger"
            } else if score.high < 50.0 {
                "weaker"
            } else {
                "unclear"
            };
            let usage = tally.into_usage();
            let ms = |usage: Usage| Cell::Number(usage.average_time().as_secs_f64() * 1e3);
            let [name, opponent] = pairing.clone().map(|agent| agent.name);
            scores.push((format!("{name} v {opponent}"), score));
            table.add([
                Cell::Text(name),
                Cell::Text(opponent),
                Cell::Range(score),
                Cell::Text(verdict.into()),
                Cell::Text(joined([duel.wins, duel.draws, duel.losses], "\u{a0}/\u{a0}")),
                Cell::Text(joined(by_seat, "\u{a0}/\u{a0}")),
                Cell::Number(usage[0].average_nodes()),
                ms(usage[0]),
                ms(usage[1]),
            ]);
        }
        let repeats = distinct.iter().any(|&count| count < self.games);
        if repeats {
            table.add_cells("Distinct", distinct.into_iter().map(|count| Cell::Number(count as f64)));
        }
        let from =
            if self.openings == Openings::none() { "from the start" } else { "each opening from every seat" };
        Ok(Finding {
            method: format!(
                "{}. {} games for each pair, {from}. A draw scores a half. Nodes and times are for each move.",
                start.spec(),
                self.games
            ),
            chart: Some(chart::dots(&scores, "Score of the first (%)", Scale::Percent)?),
            samples: Some(samples),
            caveat: repeats.then_some(REPEATS),
            ..Finding::of(table)
        })
    }
}

fn joined(items: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}
