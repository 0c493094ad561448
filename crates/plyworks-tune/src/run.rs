//! A run and its folder. Every batch of games, every round's weights and every step of SPSA is written as it ends,
//! and what is there is never made again; so the same command resumes, and one with more rounds goes on.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use plyworks_core::{Error, Layout, Player, Score, Spec, Turn, derive_seed};
use plyworks_files::{Lock, create_folder, read_text, shown, toml_string, write_file};
use plyworks_fit::{Sample, features, policy, value};
use plyworks_search::{LiveGame, Model, Registry, Signal, Term, TrainingExample, in_parallel};

use crate::record::Played;
use crate::selfplay::Table;
use crate::settings::{EVAL, WEIGHTS};
use crate::spsa::Spsa;
use crate::terms::{Stage, Terms};
use crate::{Job, Runner, Settings};

const GAMES_IN_A_BATCH: usize = 50;
/// One game in this many is kept out of the fit, to judge it by.
const HELD_OUT: usize = 20;
const PAIRS_IN_A_STEP: u32 = 8;

/// How well a round's weights do on the games that were kept out of their fit.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Fit {
    /// The round, from 1.
    pub round: usize,
    /// The games of the rounds that it learns from.
    pub games: usize,
    /// Those of them that repeat no earlier one. Only they are used.
    pub distinct: usize,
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
    /// The user should know this.
    Note(String),
    /// So many more have been played.
    Played(usize),
    /// A round has been fitted.
    Fitted(Fit),
    /// SPSA has ended with these parameters.
    Tuned(String),
    /// This file is a result.
    Wrote(PathBuf),
}

/// A game's identity and its samples.
type Game<T> = (u64, Vec<Sample<T>>);

struct Run<'a> {
    settings: &'a Settings,
    registry: &'a Registry,
    signal: &'a Signal,
    start: LiveGame,
    layout: Layout,
    seed: u64,
    terms: Terms,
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
    let features = settings
        .eval
        .as_deref()
        .map(|eval| start.explain(Some(eval), Some(Path::new(".")), Player::FIRST))
        .transpose()?;
    settings.check_results()?;
    let _lock = Lock::take(&settings.folder.join("run.lock"), &shown(&settings.folder))?;
    let seed = settings.claim_folder(&Spec::new(start.spec()).name())?;
    let specs = settings.games.iter().map(|spec| Ok(registry.open(spec)?.spec().into()));
    let terms = Terms::new(specs.collect::<Result<_, Error>>()?, settings.round_games, settings.nodes);
    let mut run =
        Run { settings, registry, signal, layout: start.layout().0, start, seed, terms, runner, tell };
    let mut spsa = run.stored_spsa()?;
    run.check_stages(&spsa)?;
    let unfitted: Vec<usize> =
        (1..=settings.rounds).filter(|&round| !run.weights_path(round).exists()).collect();
    let games: usize =
        unfitted.iter().flat_map(|&round| run.batches_to_play(round)).map(|(_, job)| job.games.len()).sum();
    (run.tell)(Event::Started(
        seed,
        games + 2 * PAIRS_IN_A_STEP as usize * settings.spsa.saturating_sub(spsa.steps),
    ));

    let mut examples = std::collections::BTreeMap::new();
    for round in unfitted {
        run.play(round)?;
        examples.retain(|earlier, _| window(round).contains(earlier));
        for earlier in window(round) {
            if let std::collections::btree_map::Entry::Vacant(entry) = examples.entry(earlier) {
                entry.insert(run.read(earlier, LiveGame::training_example)?);
            }
        }
        run.fit(round, &examples.values().flatten().collect::<Vec<_>>())?;
    }
    drop(examples);

    let mut model = Model::read(&run.weights_path(settings.rounds), run.start.spec(), &run.layout)?;
    if settings.spsa > 0 {
        run.spsa(&mut spsa, &model)?;
        model.tuning = spsa.text(0, 0.0);
        (run.tell)(Event::Tuned(model.tuning.clone()));
    }
    run.write_result(WEIGHTS, model.to_bytes(run.start.spec()))?;
    features.map_or(Ok(()), |features| run.fit_features(&features))
}

/// The rounds that a fit learns from. The first third are too weak to be of use.
fn window(round: usize) -> std::ops::RangeInclusive<usize> {
    1 + round / 3..=round
}

/// The samples of each of `games`, but for those that repeat an earlier one. A repeat would be learned twice, or be
/// kept out to judge a fit that has seen it.
fn distinct<'g, T>(games: impl IntoIterator<Item = &'g Game<T>>) -> Vec<&'g Vec<Sample<T>>> {
    let mut seen = HashSet::new();
    games.into_iter().filter(|(identity, _)| seen.insert(*identity)).map(|(_, samples)| samples).collect()
}

impl Run<'_> {
    fn weights_path(&self, round: usize) -> PathBuf {
        self.settings.folder.join(format!("round-{round}.weights"))
    }

    fn batch_path(&self, round: usize, batch: usize) -> PathBuf {
        self.settings.folder.join(format!("round-{round}/{batch}.jsonl"))
    }

    fn terms_path(&self, round: usize) -> PathBuf {
        self.settings.folder.join(format!("round-{round}/settings.json"))
    }

    fn spsa_terms_path(&self) -> PathBuf {
        self.spsa_path().with_extension("settings.json")
    }

    /// Refuses settings that what is in the folder would leave without effect.
    fn check_stages(&mut self, spsa: &Spsa) -> Result<(), Error> {
        let Settings { rounds, spsa: steps, .. } = *self.settings;
        let round = |round: usize| {
            let (path, is_fitted) = (self.terms_path(round), self.weights_path(round).exists());
            let is_begun = is_fitted || self.has_batches(round);
            Stage {
                name: format!("round {round}"),
                path,
                is_begun,
                is_past: is_fitted && (round < rounds || steps > 0),
            }
        };
        let is_begun = spsa.steps > 0 && steps > 0;
        let last = Stage { name: "SPSA".into(), path: self.spsa_terms_path(), is_begun, is_past: false };
        if is_begun && steps < spsa.steps {
            return Err(Error::input(format!(
                "this folder has had {} steps of SPSA; ask for at least as many",
                spsa.steps
            )));
        }
        let notes = (1..=rounds).map(round).chain([last]).map(|stage| self.terms.check(&stage));
        let notes: Vec<_> = notes.collect::<Result<_, _>>()?;
        notes.into_iter().flatten().for_each(|note| (self.tell)(Event::Note(note)));
        Ok(())
    }

    fn has_batches(&self, round: usize) -> bool {
        let entries =
            std::fs::read_dir(self.settings.folder.join(format!("round-{round}"))).into_iter().flatten();
        entries.flatten().any(|entry| entry.path().extension().is_some_and(|ending| ending == "jsonl"))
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
        self.terms.save(&self.terms_path(round))?;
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
    ) -> Result<Vec<Game<T>>, Error> {
        let paths: Vec<PathBuf> =
            (0..).map(|batch| self.batch_path(round, batch)).take_while(|path| path.exists()).collect();
        let (registry, signal) = (self.registry, self.signal);
        let read = |path: &PathBuf| {
            signal.check()?;
            let game = |line| {
                let played: Played =
                    serde_json::from_str(line).map_err(|error| Error::input(error.to_string()))?;
                Ok::<_, Error>((played.identity(), played.samples(registry, &observe)?))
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

    fn fit(&mut self, round: usize, played: &[&Game<TrainingExample>]) -> Result<(), Error> {
        let games = distinct(played.iter().copied());
        let (mut values, mut choices) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
        for (number, game) in (1..).zip(&games) {
            let held = usize::from(number % HELD_OUT == 0);
            values[held].extend(game.iter().filter(|(example, _)| example.estimate.is_some()));
            choices[held]
                .extend(game.iter().map(|(example, _)| example).filter(|example| example.stride > 0));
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
            games: played.len(),
            distinct: games.len(),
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
            return Ok(Spsa::default());
        }
        serde_json::from_str(&read_text(&path)?)
            .map_err(|error| Error::input(format!("{} is damaged: {error}", shown(&path))))
    }

    fn spsa(&mut self, spsa: &mut Spsa, model: &Model) -> Result<(), Error> {
        let weights = Some(model.to_bytes(self.start.spec()).into());
        self.terms.save(&self.spsa_terms_path())?;
        if spsa.steps == 0 {
            let (model, nodes, signal) = (Some(Arc::new(model.clone())), self.settings.nodes, self.signal);
            let table = Table { start: &self.start, model, nodes, signal };
            *spsa = Spsa::new(self.start.layout().1, self.layout.scale, |tuning| {
                table.searches(tuning, self.seed)
            })?;
        }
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
        let (weights, loss) = features::fit(
            &distinct(rounds.iter().flatten()).into_iter().flatten().collect::<Vec<_>>(),
            names.len(),
        );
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
        self.write_result(EVAL, text.into())
    }

    fn write_result(&mut self, name: &str, content: Vec<u8>) -> Result<(), Error> {
        let path = self.settings.folder.join(name);
        write_file(&path, content).map(|()| (self.tell)(Event::Wrote(path)))
    }
}
