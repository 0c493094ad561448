//! A run and its folder. Every batch of games, every round's weights and every step of SPSA is written as it ends,
//! and what is there is never made again; so the same command resumes, and one with more rounds goes on.

use std::path::{Path, PathBuf};

use plyworks_core::{Error, Layout, Player, Score, Spec, Turn, derive_seed};
use plyworks_files::{Section, create_folder, read_text, shown, toml_string, write_file};
use plyworks_search::{Lesson, LiveGame, Model, Registry, Signal, Term, in_parallel};

use crate::record::{Played, Sample};
use crate::spsa::Spsa;
use crate::{Job, Runner, features, policy, value};

const FORMAT: u64 = 1;
const GAMES_IN_A_BATCH: usize = 50;
/// One game in this many is kept out of the fit, to judge it by.
const HELD_OUT: usize = 20;
const PAIRS_IN_A_STEP: u32 = 8;
const MOST_ROUNDS: usize = 1000;
const MOST_GAMES: usize = 10_000_000;

/// What to tune, and for how long.
#[derive(Clone, Debug, serde::Deserialize)]
pub struct Settings {
    /// Specs of one game, which take turns.
    pub games: Vec<String>,
    /// Where the run is kept.
    pub folder: PathBuf,
    /// The rounds of self-play, each followed by a fit.
    pub rounds: usize,
    /// The games in each round.
    pub round_games: usize,
    /// The nodes for each move.
    pub nodes: u64,
    /// The steps of SPSA after the last round.
    pub spsa: usize,
    /// A heuristic whose named weights are also fitted.
    pub eval: Option<String>,
    /// The seed, unless the folder has one.
    pub seed: u64,
    /// Whether a folder with another seed is refused.
    pub seed_is_given: bool,
    /// The threads that read games.
    pub threads: usize,
}

/// How well a round's weights do on the games that were kept out of their fit.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Fit {
    /// The round, from 1.
    pub round: usize,
    /// The positions fitted to.
    pub positions: usize,
    /// The loss of the game's own estimate.
    pub loss_before: f32,
    /// The loss with the network.
    pub loss: f32,
    /// The share of positions in which the policy ranks the search's move first.
    pub agreement: f32,
}

/// What a run tells as it goes.
#[derive(Clone, Debug)]
pub enum Event {
    /// The run has this seed, and so many games are still to be played.
    Started(u64, usize),
    /// So many more have been.
    Played(usize),
    /// A round has been fitted.
    Fitted(Fit),
    /// SPSA has ended with these parameters.
    Tuned(String),
    /// This file is a result.
    Wrote(PathBuf),
}

struct Run<'a> {
    settings: &'a Settings,
    registry: &'a Registry,
    signal: &'a Signal,
    start: LiveGame,
    layout: Layout,
    seed: u64,
    runner: &'a mut dyn Runner,
    tell: &'a mut dyn FnMut(Event),
}

/// Runs or resumes a tuning. `runner` plays the games; the fits are made here.
pub fn tune(
    settings: &Settings,
    registry: &Registry,
    runner: &mut dyn Runner,
    signal: &Signal,
    tell: &mut dyn FnMut(Event),
) -> Result<(), Error> {
    let start = settings.check(registry)?;
    let terms = settings
        .eval
        .as_deref()
        .map(|eval| start.explain(Some(eval), Some(Path::new(".")), Player::FIRST))
        .transpose()?;
    let seed = settings.claim_folder(&Spec::new(start.spec()).name())?;
    let mut run = Run { settings, registry, signal, layout: start.layout().0, start, seed, runner, tell };
    let mut spsa = run.stored_spsa()?;
    let unfitted: Vec<usize> =
        (1..=settings.rounds).filter(|&round| !run.weights_path(round).exists()).collect();
    let games: usize =
        unfitted.iter().flat_map(|&round| run.batches_to_play(round)).map(|(_, job)| job.games.len()).sum();
    (run.tell)(Event::Started(
        seed,
        games + 2 * PAIRS_IN_A_STEP as usize * settings.spsa.saturating_sub(spsa.steps),
    ));

    let mut lessons = std::collections::BTreeMap::new();
    for round in unfitted {
        run.play(round)?;
        lessons.retain(|earlier, _| window(round).contains(earlier));
        for earlier in window(round) {
            if let std::collections::btree_map::Entry::Vacant(entry) = lessons.entry(earlier) {
                entry.insert(run.read(earlier, LiveGame::lesson)?);
            }
        }
        run.fit(round, lessons.values().flatten())?;
    }
    drop(lessons);

    let mut model = Model::read(&run.weights_path(settings.rounds), run.start.spec(), &run.layout)?;
    if settings.spsa > 0 {
        run.spsa(&mut spsa, &model)?;
        model.tuning = spsa.text(0, 0.0);
        (run.tell)(Event::Tuned(model.tuning.clone()));
    }
    run.write_result("engine.weights", model.to_bytes(run.start.spec()))?;
    terms.map_or(Ok(()), |terms| run.fit_features(&terms))
}

/// The rounds that a fit learns from. The first third are too weak to be of use.
fn window(round: usize) -> std::ops::RangeInclusive<usize> {
    1 + round / 3..=round
}

impl Settings {
    /// The first game.
    fn check(&self, registry: &Registry) -> Result<LiveGame, Error> {
        if !(1..=MOST_ROUNDS).contains(&self.rounds)
            || !(1..=MOST_GAMES).contains(&self.round_games)
            || self.spsa > MOST_GAMES
            || self.nodes == 0
        {
            return Err(Error::input(format!(
                "rounds must be from 1 to {MOST_ROUNDS}, games from 1 to {MOST_GAMES}, spsa at most as many, and nodes at least 1"
            )));
        }
        let first = self.games.first().ok_or_else(|| Error::input("name a game to tune"))?;
        for spec in &self.games {
            if registry.entry(spec)?.name != registry.entry(first)?.name {
                return Err(Error::input(
                    "one run tunes one game, though with several choices of its options",
                ));
            } else if registry.open(spec)?.players() != 2 {
                return Err(Error::input("only games for two players can be tuned"));
            }
        }
        registry.open(first)
    }

    /// Marks the folder as this game's, and gives its seed.
    fn claim_folder(&self, game: &str) -> Result<u64, Error> {
        let path = self.folder.join("run.toml");
        if !path.exists() {
            create_folder(&self.folder)?;
            write_file(
                &path,
                format!("format = {FORMAT}\ngame = {}\nseed = \"{}\"\n", toml_string(game), self.seed),
            )?;
        }
        let file = Section::read(&path)?;
        file.check_format(FORMAT)?;
        match file.count("seed", 0, u64::MAX)? {
            Some(seed)
                if file.text("game")?.as_deref() == Some(game)
                    && (seed == self.seed || !self.seed_is_given) =>
            {
                Ok(seed)
            }
            _ => Err(Error::input(format!("{} holds a run of another game or seed", shown(&self.folder)))),
        }
    }
}

impl Run<'_> {
    fn weights_path(&self, round: usize) -> PathBuf {
        self.settings.folder.join(format!("round-{round}.weights"))
    }

    fn batch_path(&self, round: usize, batch: usize) -> PathBuf {
        self.settings.folder.join(format!("round-{round}/{batch}.jsonl"))
    }

    fn job(&self, number: usize, seed: u64, games: std::ops::Range<u32>) -> Job {
        let game = self.settings.games[number % self.settings.games.len()].clone();
        Job { game, weights: None, nodes: self.settings.nodes, seed, games, rivals: None }
    }

    fn batches_to_play(&self, round: usize) -> Vec<(PathBuf, Job)> {
        let (games, seed) = (self.settings.round_games, derive_seed(self.seed, round as u32));
        let batches = (0..games).step_by(GAMES_IN_A_BATCH).enumerate().map(|(batch, first)| {
            (
                self.batch_path(round, batch),
                self.job(batch, seed, first as u32..games.min(first + GAMES_IN_A_BATCH) as u32),
            )
        });
        batches.filter(|(path, _)| !path.exists()).collect()
    }

    /// The first round is played with no weights, and each later one with those of the round before.
    fn play(&mut self, round: usize) -> Result<(), Error> {
        let model = (round > 1)
            .then(|| Model::read(&self.weights_path(round - 1), self.start.spec(), &self.layout))
            .transpose()?;
        let weights = model.map(|model| model.to_bytes(self.start.spec()).into());
        create_folder(&self.settings.folder.join(format!("round-{round}")))?;
        let (paths, mut jobs): (Vec<PathBuf>, Vec<Job>) = self.batches_to_play(round).into_iter().unzip();
        jobs.iter_mut().for_each(|job| job.weights = weights.clone());
        self.runner.run(&jobs, &mut |place, games| {
            (self.tell)(Event::Played(jobs[place].games.len()));
            write_file(&paths[place], games)
        })
    }

    /// The samples of each game of a round.
    fn read<T: Send>(
        &self,
        round: usize,
        observe: impl Fn(&LiveGame, &str) -> Option<T> + Sync,
    ) -> Result<Vec<Vec<Sample<T>>>, Error> {
        let paths: Vec<PathBuf> =
            (0..).map(|batch| self.batch_path(round, batch)).take_while(|path| path.exists()).collect();
        let (registry, signal) = (self.registry, self.signal);
        let read = |path: &PathBuf| {
            signal.check()?;
            let game = |line| {
                serde_json::from_str::<Played>(line)
                    .map_err(|error| Error::input(error.to_string()))?
                    .samples(registry, &observe)
            };
            let text = read_text(path)?;
            let games: Result<Vec<_>, _> =
                text.lines().filter(|line| !line.trim().is_empty()).map(game).collect();
            games.map_err(|error| {
                error.within(format_args!("{} is damaged; delete it to have it played again", shown(path)))
            })
        };
        let batches = in_parallel(&paths, self.settings.threads, read, |_, games| Ok(games))?;
        Ok(batches.into_iter().flatten().collect())
    }

    fn fit<'s>(
        &mut self,
        round: usize,
        games: impl Iterator<Item = &'s Vec<Sample<Lesson>>>,
    ) -> Result<(), Error> {
        let (mut values, mut choices) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
        for (number, game) in (1..).zip(games) {
            let held = usize::from(number % HELD_OUT == 0);
            values[held].extend(game.iter().filter(|(lesson, _)| lesson.estimate.is_some()));
            choices[held].extend(game.iter().map(|(lesson, _)| lesson).filter(|lesson| lesson.stride > 0));
        }
        let (layout, seed, signal) = (&self.layout, derive_seed(!self.seed, round as u32), self.signal);
        let mut policy = Vec::new();
        let network = std::thread::scope(|scope| {
            scope.spawn(|| policy = policy::fit(layout, &choices[0], seed, signal));
            value::fit(layout, &values[0], seed, signal)
        });
        signal.check()?;
        (self.tell)(Event::Fitted(Fit {
            round,
            positions: values[0].len(),
            loss_before: value::loss(None, &values[1]),
            loss: value::loss(Some(&network), &values[1]),
            agreement: policy::agreement(&policy, &choices[1]),
        }));
        write_file(
            &self.weights_path(round),
            Model { network, policy, tuning: String::new() }.to_bytes(self.start.spec()),
        )
    }

    fn spsa_path(&self) -> PathBuf {
        self.settings.folder.join(format!("spsa-{}.json", self.settings.rounds))
    }

    fn stored_spsa(&self) -> Result<Spsa, Error> {
        let path = self.spsa_path();
        if !path.exists() {
            return Ok(Spsa::new(self.start.layout().1));
        }
        serde_json::from_str(&read_text(&path)?)
            .map_err(|error| Error::input(format!("{} is damaged: {error}", shown(&path))))
    }

    fn spsa(&mut self, spsa: &mut Spsa, model: &Model) -> Result<(), Error> {
        let weights = Some(model.to_bytes(self.start.spec()).into());
        for step in spsa.steps..self.settings.spsa {
            let (seed, mut lead) = (derive_seed(derive_seed(self.seed, 0), step as u32), 0);
            let rivals = Some([1.0, -1.0].map(|nudges| spsa.text(seed, nudges)));
            let pair = |pair| Job {
                weights: weights.clone(),
                rivals: rivals.clone(),
                ..self.job(step, seed, pair..pair + 1)
            };
            let jobs: Vec<Job> = (0..PAIRS_IN_A_STEP).map(pair).collect();
            self.runner.run(&jobs, &mut |_, result| {
                lead += result
                    .trim()
                    .parse::<i32>()
                    .map_err(|_| Error::Failed("a worker's result is damaged".into()))?;
                (self.tell)(Event::Played(2));
                Ok(())
            })?;
            spsa.learn(seed, lead, self.settings.spsa);
            write_file(&self.spsa_path(), serde_json::json!(spsa).to_string())?;
        }
        Ok(())
    }

    /// Fits the features that have a weight in `terms`, in the engine's units.
    fn fit_features(&mut self, terms: &[Term]) -> Result<(), Error> {
        let used = |(_, term): &(usize, &Term)| term.weight != 0.0;
        let counts = |game: &LiveGame, _: &str| {
            let Turn::Player(mover) = game.turn() else { return None };
            let all = game.explain(None, None, mover).ok()?;
            Some(
                terms
                    .iter()
                    .enumerate()
                    .filter(used)
                    .map(|(place, _)| all[place].count as f32)
                    .collect::<Vec<_>>(),
            )
        };
        let rounds = window(self.settings.rounds)
            .map(|round| self.read(round, counts))
            .collect::<Result<Vec<_>, _>>()?;
        let names: Vec<&str> = terms.iter().enumerate().filter(used).map(|(_, term)| term.feature).collect();
        let (weights, loss) =
            features::fit(&rounds.iter().flatten().flatten().collect::<Vec<_>>(), names.len());
        let game = toml_string(&Spec::new(self.start.spec()).name());
        let mut text = format!(
            "# Fitted by plyworks tune, with a loss of {loss:.4}.\nformat = 1\ngame = {game}\n\n[weights]\n"
        );
        for (name, weight) in names.iter().zip(weights) {
            text += &format!(
                "{} = {:.3}\n",
                toml_string(name),
                weight * f64::from(self.layout.scale) / f64::from(Score::UNIT)
            );
        }
        self.write_result("eval.toml", text.into())
    }

    fn write_result(&mut self, name: &str, content: Vec<u8>) -> Result<(), Error> {
        let path = self.settings.folder.join(name);
        write_file(&path, content).map(|()| (self.tell)(Event::Wrote(path)))
    }
}
