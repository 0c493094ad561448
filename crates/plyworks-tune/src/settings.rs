//! What a run is asked to do, and whether its folder can take that.

use std::path::{Path, PathBuf};

use plyworks_core::Error;
use plyworks_files::{Section, check_outputs, create_folder, shown, toml_string, write_file};
use plyworks_search::{LiveGame, Registry};

const FORMAT: u64 = 1;
/// The files of the results.
pub(crate) const WEIGHTS: &str = "engine.weights";
pub(crate) const EVAL: &str = "eval.toml";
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

impl Settings {
    /// The first game.
    pub(crate) fn check(&self, registry: &Registry) -> Result<LiveGame, Error> {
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

    /// Makes the folder, and refuses it if a result would replace the heuristic that is read, or a database.
    pub(crate) fn check_results(&self) -> Result<(), Error> {
        create_folder(&self.folder)?;
        let results = [WEIGHTS].into_iter().chain(self.eval.as_ref().map(|_| EVAL));
        check_outputs(results.map(|name| self.folder.join(name)), self.eval.as_deref().map(Path::new))
    }

    /// Marks the folder as this game's, and gives its seed.
    pub(crate) fn claim_folder(&self, game: &str) -> Result<u64, Error> {
        let path = self.folder.join("run.toml");
        if !path.exists() {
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
