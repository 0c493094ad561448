//! A game's rules, bundled with all else that it offers the searches.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use plyworks_core::{
    Error, Feature, Game, Heuristic, Notation, Options, Rng, Tactics, View, Weighted, unknown,
};

use crate::weights::{Vocabulary, Weights};
use crate::{AgentDef, LiveGame, Model, Resources, Searcher, Solver};

/// A game with rules, notation and a picture: all that the front ends need. Implemented automatically.
pub trait Playable: Game + Notation + View {}

impl<G: Game + Notation + View> Playable for G {}

pub(crate) type KeepMove<G> = fn(&G, &<G as Game>::State, <G as Game>::Move) -> bool;
pub(crate) type PickMove<G> =
    fn(&G, &<G as Game>::State, &[<G as Game>::Move], &mut Rng) -> <G as Game>::Move;
type MakeSolver<G> = fn(&G, &Resources) -> Result<Box<dyn Solver<G>>, Error>;
type MakeSearcher<G> = fn(Arc<G>, &Options, u64) -> Result<Box<dyn Searcher<G>>, Error>;
type Fitted = dyn Fn() -> &'static [u8] + Send + Sync + UnwindSafe + RefUnwindSafe;
type Surround<G> = fn(Arc<G>, Box<dyn Searcher<G>>, u64) -> Box<dyn Searcher<G>>;

/// A lossy move filter that the textbook agents offer as `moves=NAME`.
pub struct Filter<G: Game> {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    keep: KeepMove<G>,
}

impl<G: Game> Filter<G> {
    /// A filter that searches only the moves that `keep` accepts, or all of them if it accepts none.
    pub const fn new(name: &'static str, help: &'static str, keep: KeepMove<G>) -> Self {
        Self { name, help, keep }
    }
}

/// Builds a [`LiveGame`] from a game's parts. Only the rules and one heuristic are needed.
pub struct Kit<G: Game, T = Weighted<G>> {
    pub(crate) game: Arc<G>,
    /// The full spec, once the game has started.
    pub(crate) spec: String,
    pub(crate) features: Vec<Feature<G>>,
    pub(crate) heuristics: &'static [Heuristic],
    pub(crate) tactics: T,
    pub(crate) depth: usize,
    pub(crate) filters: Vec<Filter<G>>,
    pub(crate) greedy: Option<PickMove<G>>,
    pub(crate) guide: Option<PickMove<G>>,
    pub(crate) solver: Option<MakeSolver<G>>,
    pub(crate) around_engine: Surround<G>,
    /// The game's own agents, and at the same places what makes them.
    pub(crate) agent_defs: Vec<AgentDef>,
    pub(crate) agents: Vec<MakeSearcher<G>>,
    fitted: Option<Box<Fitted>>,
    model: OnceLock<Result<Option<Arc<Model>>, Error>>,
}

const DEFAULT_DEPTH: usize = 4;

impl<G: Playable> Kit<G> {
    /// A game with `heuristics` over its `features`. List them from the simplest to the best: the last is the
    /// default, and the engine uses it unless it is given [`tactics`](Self::tactics).
    pub fn new(game: G, features: Vec<Feature<G>>, heuristics: &'static [Heuristic]) -> Result<Self, Error> {
        if G::REPETITIONS == 1 || (G::REPETITIONS > 1 && (G::CHANCE || game.players() > 2)) {
            return Err(Error::input("REPETITIONS must be 0, or at least 2 in a game for two without dice"));
        }
        let tactics = Weighted::new(&features, heuristics.last().map_or(&[], |best| best.weights))?;
        Ok(Self {
            game: Arc::new(game),
            spec: String::new(),
            features,
            heuristics,
            tactics,
            depth: DEFAULT_DEPTH,
            filters: Vec::new(),
            greedy: None,
            guide: None,
            solver: None,
            around_engine: |_, engine, _| engine,
            agent_defs: Vec::new(),
            agents: Vec::new(),
            fitted: None,
            model: OnceLock::new(),
        })
    }

    /// Gives the engine its own evaluator and advice.
    pub fn tactics<T: Tactics<G>>(self, make: impl FnOnce(&G) -> T) -> Kit<G, T> {
        let Self {
            game,
            spec,
            features,
            heuristics,
            depth,
            filters,
            greedy,
            guide,
            solver,
            around_engine,
            agent_defs,
            agents,
            fitted,
            model,
            ..
        } = self;
        Kit {
            tactics: make(&game),
            game,
            spec,
            features,
            heuristics,
            depth,
            filters,
            greedy,
            guide,
            solver,
            around_engine,
            agent_defs,
            agents,
            fitted,
            model,
        }
    }
}

impl<G: Playable, T> Kit<G, T> {
    /// Sets the default depth of the textbook agents, 4 unless set. Choose one at which minimax answers at once.
    pub fn depth(mut self, plies: usize) -> Self {
        self.depth = plies.clamp(1, crate::textbook::MAX_DEPTH);
        self
    }

    /// Adds a move filter.
    pub fn filter(mut self, filter: Filter<G>) -> Self {
        self.filters.push(filter);
        self
    }

    /// Makes `greedy` pick among the legal moves by this rule, not by the default heuristic.
    pub fn greedy(mut self, pick: PickMove<G>) -> Self {
        self.greedy = Some(pick);
        self
    }

    /// Makes `mcts` pick the moves of its playouts by this rule, not uniformly.
    pub fn guide(mut self, pick: PickMove<G>) -> Self {
        self.guide = Some(pick);
        self
    }

    /// Gives the game an exact solver of its own, which `solve` and the engine then use.
    pub fn solver(mut self, make: MakeSolver<G>) -> Self {
        self.solver = Some(make);
        self
    }

    /// Puts a searcher of the game's own in front of the engine, for a stage such as an opening rule that takes more
    /// than one search. `make` gets the rules, the engine and a seed.
    #[doc(hidden)]
    pub fn around_engine(mut self, make: Surround<G>) -> Self {
        self.around_engine = make;
        self
    }

    /// Adds an agent that only this game has. `make` gets the rules, the checked options and a seed.
    pub fn agent(mut self, def: AgentDef, make: MakeSearcher<G>) -> Self {
        self.agent_defs.push(def);
        self.agents.push(make);
        self
    }

    /// Gives the engine the weights in this file from `plyworks tune`, in a game for two.
    pub fn fitted(self, file: &'static [u8]) -> Self {
        self.fitted_by(move || file)
    }

    /// The same, for a file that is got only when it is needed.
    #[doc(hidden)]
    pub fn fitted_by(
        mut self,
        file: impl Fn() -> &'static [u8] + Send + Sync + UnwindSafe + RefUnwindSafe + 'static,
    ) -> Self {
        self.fitted = (self.game.players() == 2).then(|| Box::new(file) as _);
        self
    }

    /// Those weights, which are read when they are first needed.
    pub(crate) fn model(&self) -> Result<Option<Arc<Model>>, Error>
    where
        T: Tactics<G>,
    {
        let read = |file| Model::from_bytes(file, &self.spec, &T::LAYOUT).map(Arc::new);
        self.model.get_or_init(|| self.fitted.as_ref().map(|file| read(file())).transpose()).clone()
    }

    /// The game at its start. `options` are those that it was opened with.
    pub fn start(self, options: &Options) -> LiveGame
    where
        T: Tactics<G>,
    {
        LiveGame::new(Self { spec: options.to_string(), ..self })
    }

    /// The weights that `eval` names, or the default ones. A file is looked for from `folder`.
    pub(crate) fn weights(&self, eval: Option<&str>, folder: Option<&Path>) -> Result<Weights, Error> {
        let features = self.features.iter().map(Feature::name).collect();
        Vocabulary { game: &self.spec, features, heuristics: self.heuristics }.weights(eval, folder)
    }

    pub(crate) fn evaluator(&self, eval: Option<&str>, folder: Option<&Path>) -> Result<Weighted<G>, Error> {
        Weighted::new(&self.features, &self.weights(eval, folder)?)
    }

    pub(crate) fn filter_named(&self, name: &str) -> Result<Option<KeepMove<G>>, Error> {
        match self.filters.iter().find(|filter| filter.name.eq_ignore_ascii_case(name)) {
            Some(filter) => Ok(Some(filter.keep)),
            None if name.eq_ignore_ascii_case("all") => Ok(None),
            None => Err(unknown(
                "moves",
                name,
                ["all"].into_iter().chain(self.filters.iter().map(|filter| filter.name)),
            )),
        }
    }
}
