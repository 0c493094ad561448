//! `plyworks match` and `plyworks host`.

use std::path::{Path, PathBuf};

use plyworks::{Error, Registry};
use plyworks_arena::{
    Duel, Entrant, Format, Lobby, Openings, Plan, Search, Shard, Sprt, Tally, Tournament, Usage,
    database_files,
};
use serde_json::json;

use super::report::{Output, short};
use super::{Limits, Reschedule};
use crate::args::{Chance, Jobs};
use crate::interrupt;
use crate::output::{BOLD, Failure, field, hanging, note, say};
use crate::stats::{StatsFile, print_usage};

/// The most games of a match that a test is to end.
const TEST_GAMES: usize = 100_000;
const SO_FAR: &str = "these are the games that were finished";
const REMOTE: &str = "remote";

#[derive(clap::Args)]
pub struct Series {
    /// The game, such as kalah or gomoku:size=13
    game: String,
    /// Who plays: our agents, ugi:COMMAND or gomocup:COMMAND. The last fills any empty seats
    #[arg(value_name = "AGENT")]
    agents: Vec<String>,
    /// The number of games [default: one from each seat; with --sprt, up to 100000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    games: Option<usize>,
    /// A file with one opening a line, or none to play from the start [default: drawn from the seed]
    #[arg(long, value_name = "FILE|none")]
    openings: Option<String>,
    /// Stop once it is clear whether the first agent leads by the first Elo difference or by the second
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    chance: Chance,
    #[command(flatten)]
    stats: StatsFile,
}

#[derive(clap::Args)]
pub struct Match {
    #[command(flatten)]
    series: Series,
    #[command(flatten)]
    jobs: Jobs,
    /// Save each game in this SQLite file, and resume from it
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    #[command(flatten)]
    reschedule: Reschedule,
    /// Play only this part of the games, for plyworks merge
    #[arg(long, value_name = "I/N", requires_all = ["db", "seed"])]
    shard: Option<Shard>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
#[command(mut_arg("agents", |agents| agents.help("Who plays; remote stands for a client [default: remote in every seat]")))]
pub struct Host {
    #[command(flatten)]
    series: Series,
    /// A port of the loopback address, or an address and a port
    #[arg(long, value_name = "ADDRESS", default_value = "7070")]
    listen: String,
    /// What a client must know to join; needed on any address but loopback
    #[arg(long, env = "PLYWORKS_TOKEN", hide_env_values = true)]
    token: Option<String>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    output: Output,
}

impl Match {
    pub fn run(&self, registry: &Registry) -> Result<(), Failure> {
        let mut plan = self.series.plan(registry, &self.series.agents, &self.limits)?;
        (plan.shard, plan.reschedule) = (self.shard, self.reschedule.reschedule);
        let inputs: Vec<_> = self.db.iter().flat_map(|db| database_files(db)).chain(plan.inputs()).collect();
        self.output.check(self.series.stats.path(), &inputs)?;
        self.series.run(
            Tournament::open(registry, plan, self.db.as_deref())?,
            self.jobs.count(),
            registry,
            &self.output,
        )
    }
}

impl Host {
    pub fn run(&self, registry: &Registry) -> Result<(), Failure> {
        let mut specs = self.series.agents.clone();
        specs.resize(specs.len().max(registry.open(&self.series.game)?.players()), REMOTE.into());
        let is_remote = |spec: &String| spec.trim().eq_ignore_ascii_case(REMOTE);
        // The match is checked with stand-ins, so that nobody joins one that cannot be played.
        let stand_ins: Vec<String> =
            specs.iter().map(|spec| if is_remote(spec) { "random".into() } else { spec.clone() }).collect();
        let mut plan = self.series.plan(registry, &stand_ins, &self.limits)?;
        self.output.check(self.series.stats.path(), &plan.inputs())?;
        Tournament::open(registry, plan.clone(), None)?;
        let lobby = Lobby::open(&self.listen, self.token.as_deref())?;
        note(&format!("Listening at {0}. Join with: plyworks bot --connect {0}", lobby.address()));
        let seats = plan.entrants.iter_mut().zip(&specs).filter(|(_, spec)| is_remote(spec));
        for (number, (entrant, _)) in (1..).zip(seats) {
            *entrant = interrupt::stoppable(|signal| lobby.admit(&format!("{REMOTE} {number}"), signal))?;
            note(&format!("Client {number} has joined."));
        }
        drop(lobby);
        self.series.run(Tournament::open(registry, plan, None)?, 1, registry, &self.output)
    }
}

impl Series {
    fn plan(&self, registry: &Registry, specs: &[String], limits: &Limits) -> Result<Plan, Error> {
        let start = registry.open(&self.game)?;
        let games = self.games.unwrap_or(if self.sprt.is_some() { TEST_GAMES } else { start.players() });
        let entrants = specs.iter().map(|spec| Entrant::agent(spec)).collect();
        let mut plan = Plan::new(&self.game, entrants, Format::Match { games, sprt: self.sprt });
        (plan.conditions, plan.seed) = (limits.conditions(), self.chance.seed);
        plan.openings = self
            .openings
            .as_deref()
            .map_or(Ok(Openings::Drawn), |name| Openings::read(name, Path::new("."), &start))?;
        plan.sources.extend(self.openings.iter().map(PathBuf::from));
        Ok(plan)
    }

    fn run(
        &self,
        mut tournament: Tournament,
        jobs: usize,
        registry: &Registry,
        output: &Output,
    ) -> Result<(), Failure> {
        let names: Vec<String> = tournament.plan().names().into_iter().map(String::from).collect();
        let (mut tally, mut log) = (Tally::new(names.len()), self.stats.log(&names));
        log.expect(tournament.pending().into_iter().map(|number| number + 1));
        let played = super::play(&mut tournament, jobs, &mut |game| {
            let entrant = |search: &Search| game.entrants[search.player.index()];
            tally.add(game);
            log.add_game(
                game.number + 1,
                game.searches.iter().map(|search| (&*names[entrant(search)], search)),
            );
        });
        let (usage, saved, results) = (tally.into_usage(), log.save(), tournament.results()?);
        if played.is_err() && tournament.pending().len() == tournament.games() {
            return Ok(played.map(drop)?);
        }
        let duel = results.duel()?;
        let mut object = json!(duel);
        (object["seed"], object["usage"]) =
            (tournament.seed().into(), usage.iter().map(Usage::json).collect());
        let published = output.publish((&results, registry), object, || {
            if usage.iter().any(|usage| usage.nodes > usage.moves) {
                say!()?;
                print_usage(names.iter().map(|name| short(name)).zip(usage))?;
            }
            print_duel(&names[0], &duel)
        });
        match played {
            Ok(false) => saved.map_or_else(|error| Err(error.into()), |()| published),
            Ok(true) => Err(Error::Failed(format!("stopped; {SO_FAR}")).into()),
            Err(error) => Err(Error::Failed(format!("{error}; {SO_FAR}")).into()),
        }
    }
}

fn print_duel(name: &str, Duel { wins, draws, losses, score, elo, sprt, .. }: &Duel) -> std::io::Result<()> {
    say!("\n{}", hanging("", &format!("{BOLD}{name}{BOLD:#}: {wins} wins, {draws} draws, {losses} losses")))?;
    field(
        "score",
        format!("{:.1}% (95%: {:.1} to {:.1})", 100.0 * score.value, 100.0 * score.low, 100.0 * score.high),
    )?;
    field("Elo", format!("{:+.0} (95%: {:+.0} to {:+.0})", elo.value, elo.low, elo.high))?;
    sprt.map_or(Ok(()), |test| {
        let verdict = test
            .passed
            .map_or("undecided", |passed| if passed { "passed: H1 accepted" } else { "failed: H0 accepted" });
        field("SPRT", format!("{verdict}, LLR {:+.2} (bounds ±{:.2})", test.llr, test.bound))
    })
}
