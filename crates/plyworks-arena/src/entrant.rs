//! Who can take part: one of our agents, another program, a submission, or a client on the network.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use plyworks::{Agent, AgentSetup, Error, Limits, LiveGame, Report};
use plyworks_core::{Spec, quote};
use plyworks_files::{files_named, printable};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::class::{Enrolment, Student};
use crate::conditions::Request;
use crate::outside::{Client, Commands, Program, Sandbox, Submission, hash_file};
use crate::referee::{Contestant, Fault};
use crate::{Conditions, Ending};

const LONGEST_NAME: usize = 100;

/// Makes an agent for one game, from the game and a seed.
pub type MakeAgent = Arc<dyn Fn(&LiveGame, u64) -> Result<Box<dyn Agent>, Error> + Send + Sync>;

#[derive(Clone, Serialize, Deserialize)]
enum Source {
    /// A spec, and the folder that its files are found from.
    Agent(String, PathBuf),
    /// What was found, and the folder or file that it was found in.
    Submission(Submission, PathBuf),
    #[serde(skip)]
    Made(MakeAgent),
    #[serde(skip)]
    Client(Client),
}

/// A player in a tournament.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entrant {
    pub(crate) name: String,
    /// What it is known by from one night to the next, and told apart from a namesake by.
    pub(crate) id: String,
    /// Whose it is, if it is a student's.
    pub(crate) enrolment: Option<Enrolment>,
    /// Whether the ladder file itself lists it.
    pub(crate) is_fixed: bool,
    source: Source,
}

/// An entrant that can be seated.
pub(crate) enum Ready {
    Agent(MakeAgent),
    Program(Program),
    Client(Client),
    /// It loses every game, for this reason.
    Broken(String),
}

impl Entrant {
    fn new(name: &str, source: Source) -> Self {
        Self { name: String::new(), id: String::new(), enrolment: None, is_fixed: false, source }.named(name)
    }

    /// One of our agents, or the user's own program after its protocol, as in `ugi:COMMAND`.
    pub fn agent(spec: &str) -> Self {
        Self::agent_in(spec, Path::new("."))
    }

    /// As [`agent`](Self::agent), with its files and its program in `folder`.
    pub fn agent_in(spec: &str, folder: &Path) -> Self {
        Self::new(spec, Source::Agent(spec.into(), std::path::absolute(folder).unwrap_or(folder.into())))
    }

    /// Someone else's program, in a folder or an archive, with or without a `bot.toml`. It runs in the sandbox.
    pub fn submission(folder: &Path) -> Self {
        Self::of(Student::with(folder, &Commands::default()))
    }

    /// It goes by the roster's name for it, or else by its own, or else by its owner's.
    pub(crate) fn of(Student { enrolment, is_listed, origin, submission }: Student) -> Self {
        let own =
            submission.recipe.as_ref().ok().and_then(|recipe| recipe.name.clone()).filter(|_| !is_listed);
        let entrant = Self::new(&enrolment.owner.id, Source::Submission(submission, origin));
        let entrant = entrant.named(own.as_ref().unwrap_or(&enrolment.owner.name));
        Self { enrolment: Some(enrolment), ..entrant }
    }

    /// An agent that `make` builds for each game. Stored games count as its own as long as the name is the same.
    pub fn made(name: &str, make: MakeAgent) -> Self {
        Self::new(name, Source::Made(make))
    }

    pub(crate) fn client(name: &str, client: Client) -> Self {
        Self::new(name, Source::Client(client))
    }

    /// The same entrant under another name, of which 100 characters are kept.
    pub fn named(mut self, name: &str) -> Self {
        self.name = printable(name.trim()).chars().take(LONGEST_NAME).collect::<String>().trim().into();
        if self.id.is_empty() || !self.is_submission() {
            self.id = self.name.clone();
        }
        self
    }

    pub(crate) fn is_submission(&self) -> bool {
        matches!(self.source, Source::Submission(..))
    }

    pub(crate) fn is_client(&self) -> bool {
        matches!(self.source, Source::Client(_))
    }

    /// The name of its kind of agent, if it has a spec.
    pub(crate) fn kind(&self) -> Option<String> {
        if let Source::Agent(spec, _) = &self.source { Some(Spec::new(spec).name()) } else { None }
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        if let Source::Submission(submission, _) = &self.source { Some(&submission.folder) } else { None }
    }

    pub(crate) fn origin(&self) -> Option<&Path> {
        if let Source::Submission(_, origin) = &self.source { Some(origin) } else { None }
    }

    /// The id that its results show.
    pub(crate) fn public_id(&self) -> &str {
        Enrolment::id_or(self.enrolment.as_ref(), &self.id)
    }

    /// What builds it and what runs it, for a person to read.
    pub(crate) fn commands(&self) -> (Option<String>, Option<String>) {
        let line = |words: &Vec<String>| {
            printable(&shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default())
        };
        match &self.source {
            Source::Agent(spec, _) => (None, Some(printable(spec))),
            Source::Submission(Submission { recipe: Ok(recipe), .. }, _) => {
                (recipe.build.as_ref().map(line), Some(line(&recipe.run)))
            }
            _ => (None, None),
        }
    }

    /// Its folder, or the files that its spec names.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        match &self.source {
            Source::Agent(spec, folder) => files_named(spec, folder),
            _ => self.origin().map(PathBuf::from).into_iter().collect(),
        }
    }

    /// Changes whenever the entrant may play differently: with its spec, a file that the spec names, or its folder.
    pub(crate) fn fingerprint(&self) -> u128 {
        self.digest(&self.id)
    }

    /// As [`fingerprint`](Self::fingerprint), whoever it is.
    pub(crate) fn program(&self) -> u128 {
        self.digest("")
    }

    fn digest(&self, id: &str) -> u128 {
        let mut hash = Xxh3::new();
        hash.update(id.as_bytes());
        match &self.source {
            Source::Agent(spec, folder) => {
                hash.update(spec.as_bytes());
                files_named(spec, folder).iter().for_each(|file| hash_file(file, &mut hash));
            }
            Source::Submission(submission, _) => submission.hash(&mut hash),
            Source::Made(_) | Source::Client(_) => {}
        }
        hash.digest128()
    }

    /// Refuses a wrong spec, and a program of the user's own that is not there.
    pub(crate) fn check(&self, game: &LiveGame) -> Result<(), Error> {
        match &self.source {
            Source::Agent(spec, folder) => agent_in(game, spec, folder, 0).map(drop),
            _ => Ok(()),
        }
    }

    /// Builds a submission. Whatever is wrong with one is its own loss, and no error.
    pub(crate) fn ready(
        &self,
        game: &LiveGame,
        sandbox: &Sandbox,
        limits: (&Conditions, &plyworks::Signal),
    ) -> Result<Ready, Error> {
        Ok(match self.source.clone() {
            Source::Agent(spec, folder) => match Program::of_spec(&spec, &folder, game)? {
                Some(program) => Ready::Program(program),
                None => Ready::Agent(Arc::new(move |game, seed| agent_in(game, &spec, &folder, seed))),
            },
            Source::Submission(submission, _) => match submission
                .recipe
                .as_ref()
                .map_or(Ok(()), |recipe| recipe.protocol.check(game))
                .and_then(|()| submission.build(sandbox, limits))
            {
                Ok(program) => Ready::Program(program),
                Err(Error::Input(cause)) => Ready::Broken(cause),
                Err(error) => return Err(error),
            },
            Source::Made(make) => Ready::Agent(make),
            Source::Client(client) => Ready::Client(client),
        })
    }
}

impl Ready {
    /// Whether it can play only from the start of a game.
    pub fn needs_start(&self) -> bool {
        matches!(self, Self::Program(program) if program.needs_start())
    }

    pub fn seat(
        &self,
        game: &LiveGame,
        conditions: &Conditions,
        seed: u64,
    ) -> Result<Box<dyn Contestant>, Fault> {
        match self {
            Self::Agent(make) => Ok(Box::new(make(game, seed)?)),
            Self::Program(program) => program.launch(conditions),
            Self::Client(client) => Ok(client.seat()),
            Self::Broken(cause) => Err(Fault::Forfeit(Ending::Crash, cause.clone())),
        }
    }
}

/// As [`LiveGame::agent`], but `spec` may also name another program, as in `ugi:COMMAND`.
pub fn any_agent(game: &LiveGame, spec: &str, seed: u64) -> Result<Box<dyn Agent>, Error> {
    agent_in(game, spec, Path::new("."), seed)
}

fn agent_in(game: &LiveGame, spec: &str, folder: &Path, seed: u64) -> Result<Box<dyn Agent>, Error> {
    if let Some(program) = Program::of_spec(spec, folder, game)? {
        return Ok(Box::new(Unrefereed { spec: spec.into(), program, running: None }));
    }
    let mut setup = AgentSetup::new(seed);
    setup.folder = Some(folder.into());
    game.agent_with(spec, &setup)
}

/// Another program as an agent. Its faults are errors.
struct Unrefereed {
    spec: String,
    program: Program,
    running: Option<Box<dyn Contestant>>,
}

impl Unrefereed {
    fn ask(&mut self, game: &LiveGame, limits: &Limits) -> Result<Report, Fault> {
        let running = match &mut self.running {
            Some(running) => running,
            none => {
                let conditions = Conditions { memory: u64::MAX >> 20, ..Conditions::default() };
                let running = none.insert(self.program.launch(&conditions)?);
                running.start(game, &conditions, &limits.signal)?;
                running
            }
        };
        let mut report = running.choose(game, &Request::unrefereed(limits, game.players()))?;
        let mut after = game.clone();
        after.play(&report.best).map_err(|error| Fault::Forfeit(Ending::Illegal, error.to_string()))?;
        report.best = after.history().pop().unwrap_or_default();
        report.pv = vec![report.best.clone()];
        Ok(report)
    }
}

impl Agent for Unrefereed {
    fn choose(
        &mut self,
        game: &LiveGame,
        limits: &Limits,
        _: &mut dyn FnMut(&Report),
    ) -> Result<Report, Error> {
        self.ask(game, limits).map_err(|fault| {
            self.running = None;
            match fault {
                Fault::Forfeit(_, cause) => {
                    Error::Failed(format!("{} gave no move: {cause}", quote(&self.spec)))
                }
                Fault::Stopped => {
                    Error::Failed(format!("{} was stopped before it gave a move", quote(&self.spec)))
                }
                Fault::Error(error) => error,
            }
        })
    }
}
