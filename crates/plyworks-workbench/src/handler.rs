//! The one request handler. A transport reads a request, calls it, and passes on the JSON that comes back.

use plyworks::{AgentSetup, Error, LiveGame, Registry, Signal};
use plyworks_core::{Options, Spec, unknown};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::catalogue::{self, Inquiry};
use crate::editor::Draft;
use crate::exercise::Answers;
use crate::position;
use crate::record::{Export, Import};
use crate::variations::Branches;
use crate::{Line, Task};

/// The limits on a request from a page.
const MOST_MOVES: usize = 5000;
pub(crate) const MOST_HASH_MIB: u64 = 512;

/// A question for a [`Workbench`]. The manual's page on the web API gives the keys of each and of its answer.
pub enum Request {
    /// The games, with their options.
    Games,
    /// One game's agents and heuristics.
    Game(Inquiry),
    /// A position, with its picture and the clicks of its moves.
    Position(Line),
    /// A position in the board editor.
    Edit(Draft),
    /// The check of a tree of variations.
    Variations(Branches),
    /// A record's text as a line.
    Import(Import),
    /// A line as a record's text.
    Export(Export),
    /// The marks of a student's answers to exercises.
    Mark(Answers),
    /// Anything that takes a search.
    Search(Task),
}

impl Request {
    /// The request called `name`, with the JSON `body`.
    pub fn parse(name: &str, body: &[u8]) -> Result<Self, Error> {
        fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Error> {
            serde_json::from_slice(body)
                .map_err(|error| Error::input(format!("bad request: {:.300}", error.to_string())))
        }
        match name {
            "games" => Ok(Self::Games),
            "game" => read(body).map(Self::Game),
            "position" => read(body).map(Self::Position),
            "edit" => read(body).map(Self::Edit),
            "variations" => read(body).map(Self::Variations),
            "import" => read(body).map(Self::Import),
            "export" => read(body).map(Self::Export),
            "mark" => read(body).map(Self::Mark),
            "search" => read(body).map(Self::Search),
            _ => Err(unknown(
                "request",
                name,
                ["games", "game", "position", "edit", "variations", "import", "export", "mark", "search"],
            )),
        }
    }
}

/// Answers requests about the games of a registry. It keeps nothing from one to the next.
pub struct Workbench {
    pub(crate) registry: Registry,
    pub(crate) draw_seed: fn() -> Result<u64, Error>,
    /// The most threads of a search, if requests come from a page and not from the user's own program.
    pub(crate) confinement: Option<usize>,
}

impl Workbench {
    /// A workbench for the user's own requests. `draw_seed` serves those that bring no seed.
    pub fn new(registry: Registry, draw_seed: fn() -> Result<u64, Error>) -> Self {
        Self { registry, draw_seed, confinement: None }
    }

    /// For requests from a page: none can name a file, and each is held to so many `threads` and to the page's limits
    /// on moves, memory and time.
    pub fn confined(self, threads: usize) -> Self {
        Self { confinement: Some(threads), ..self }
    }

    /// Answers `request`. A search tells `progress` what it knows as it goes, and gives its best so far when `signal`
    /// is stopped.
    pub fn handle(
        &self,
        request: &Request,
        signal: &Signal,
        progress: &mut dyn FnMut(Value),
    ) -> Result<Value, Error> {
        match request {
            Request::Games => Ok(catalogue::games(&self.registry)),
            Request::Game(inquiry) => catalogue::game(self, inquiry),
            Request::Position(line) => Ok(position::show(self.open(line)?, (self.draw_seed)()?)),
            Request::Edit(draft) => draft.show(self),
            Request::Variations(tree) => tree.check(self),
            Request::Import(import) => import.read(self),
            Request::Export(export) => export.write(self),
            Request::Mark(answers) => Ok(answers.mark(&self.registry)?.json()),
            Request::Search(task) => task.run(self, signal, progress),
        }
    }

    pub(crate) fn is_confined(&self) -> bool {
        self.confinement.is_some()
    }

    pub(crate) fn open(&self, line: &Line) -> Result<LiveGame, Error> {
        if self.is_confined() && line.moves.len() > MOST_MOVES {
            return Err(Error::input(format!("a game here can have at most {MOST_MOVES} moves")));
        }
        line.open(&self.registry)
    }

    /// The setup for the agent of `spec`, unless that asks for more than it may have.
    pub(crate) fn admit(&self, spec: &str, seed: u64) -> Result<AgentSetup, Error> {
        let (parts, mut setup) = (Spec::new(spec), AgentSetup::new(seed));
        let Some(most) = self.confinement else { return Ok(setup) };
        setup.folder = None;
        if let Some(engine) =
            Registry::AGENTS.iter().find(|agent| agent.name == "engine" && parts.name() == agent.name)
        {
            let options = Options::read(engine.name, &parts, engine.options)?;
            if options.require::<usize>("threads")? > most || options.get::<u64>("hash") > Some(MOST_HASH_MIB)
            {
                let threads = if most == 1 { "1 thread".into() } else { format!("{most} threads") };
                return Err(Error::input(format!(
                    "the engine here can have at most {threads} and {MOST_HASH_MIB} MiB of hash"
                )));
            }
        }
        Ok(setup)
    }
}
