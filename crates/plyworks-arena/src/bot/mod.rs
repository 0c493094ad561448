//! One of our agents as an engine for another referee.

mod gomocup;
mod kgp;
mod mkagent;
mod ugi;

use std::collections::VecDeque;
use std::io::{BufReader, Read, Write};
use std::str::FromStr;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use plyworks::{Agent, Error, Limits, LiveGame, Registry, Report};
use plyworks_core::{Spec, unknown};
use plyworks_workbench::points;
use serde::{Deserialize, Serialize};

use crate::courses;
use crate::outside::read_line;

const LONGEST_LINE: u64 = 1 << 20;
/// A move time is cut by this much, or by a tenth if that is less, for the way to the referee.
const OVERHEAD: Duration = Duration::from_millis(20);

/// How engines and referees talk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Protocol {
    /// Our superset of the Universal Game Interface.
    Ugi,
    /// The protocol of Gomocup and Piskvork.
    Gomocup,
    /// The Kalah protocol of the University of Manchester.
    Mkagent,
    /// The Kalah Game Protocol of FAU Erlangen.
    Kgp,
}

impl Protocol {
    const NAMES: [(&str, Self); 4] =
        [("ugi", Self::Ugi), ("gomocup", Self::Gomocup), ("mkagent", Self::Mkagent), ("kgp", Self::Kgp)];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::NAMES.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, protocol)| protocol)
    }

    /// Refuses a game that it cannot describe.
    pub(crate) fn check(self, game: &LiveGame) -> Result<(), Error> {
        match self {
            Self::Ugi => Ok(()),
            Self::Gomocup => points::Board::of(game.spec()).map(drop),
            Self::Mkagent | Self::Kgp if Spec::new(game.spec()).name() == courses::GAME => Ok(()),
            Self::Mkagent | Self::Kgp => {
                Err(Error::input("the protocols mkagent and kgp are for Kalah only"))
            }
        }
    }
}

impl FromStr for Protocol {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::named(name).ok_or_else(|| unknown("protocol", name, Self::NAMES.map(|(name, _)| name)))
    }
}

/// Answers a referee's `input` on `output` with the moves of the agent `spec`, until it is told to quit or the input
/// ends. `game` is the game to play unless the referee names one.
pub fn serve_bot(
    protocol: Protocol,
    (registry, game): (&Registry, Option<&str>),
    (spec, seed): (&str, u64),
    input: impl Read + Send + 'static,
    output: &mut dyn Write,
) -> Result<(), Error> {
    let (sender, events) = mpsc::channel();
    let (reader, mut input) = (sender.clone(), BufReader::new(input));
    std::thread::spawn(move || {
        let lines =
            std::iter::from_fn(|| read_line(&mut input, LONGEST_LINE)).filter(|line| !line.is_empty());
        lines.map(Event::Line).chain([Event::End]).try_for_each(|event| reader.send(event).ok())
    });
    let mut bot = Bot {
        registry,
        spec: spec.into(),
        seed,
        agent: None,
        sender,
        events,
        backlog: VecDeque::new(),
        ended: false,
        output,
    };
    match protocol {
        Protocol::Ugi => ugi::serve(&mut bot, game),
        Protocol::Gomocup => gomocup::serve(&mut bot, game),
        Protocol::Mkagent => mkagent::serve(&mut bot, game),
        Protocol::Kgp => kgp::serve(&mut bot, game),
    }
}

enum Event {
    Line(String),
    End,
    /// The search has a line to say.
    Progress(String),
    Done,
}

/// What to do about a line that comes during a search.
enum Interruption {
    Stop,
    /// Stop, and then deal with it.
    StopAndKeep,
    Answer(String),
    Keep,
    /// Stop even if earlier lines wait, and then stop any search that they ask for.
    StopAll,
    Ignore,
}

struct Bot<'a> {
    registry: &'a Registry,
    spec: String,
    seed: u64,
    /// The agent, and the spec of the game that it was made for.
    agent: Option<(String, Box<dyn Agent>)>,
    sender: Sender<Event>,
    events: Receiver<Event>,
    backlog: VecDeque<String>,
    ended: bool,
    output: &'a mut dyn Write,
}

impl Bot<'_> {
    fn next_line(&mut self) -> Option<String> {
        self.backlog.pop_front().or_else(|| match (!self.ended).then(|| self.events.recv()) {
            Some(Ok(Event::Line(line))) => Some(line),
            _ => {
                self.ended = true;
                None
            }
        })
    }

    /// A referee that has gone also ends the input, so a failed write needs no handling.
    fn say(&mut self, line: &str) {
        self.is_heard(line);
    }

    /// Says `line`, and tells whether the referee is still there.
    fn is_heard(&mut self, line: &str) -> bool {
        self.output.write_all(format!("{line}\n").as_bytes()).and_then(|()| self.output.flush()).is_ok()
    }

    /// Has an agent for `game` at hand.
    fn prepare(&mut self, game: &LiveGame) -> Result<(), Error> {
        if self.agent.as_ref().is_none_or(|(spec, _)| spec != game.spec()) {
            self.agent = None;
            self.agent = Some((game.spec().into(), game.agent(&self.spec, self.seed)?));
            self.seed = self.seed.wrapping_add(1);
        }
        Ok(())
    }

    /// Searches while listening. An `endless` search answers only once it is stopped.
    fn think<Lines: IntoIterator<Item = String>>(
        &mut self,
        game: &LiveGame,
        limits: (Limits, bool),
        judge: impl Fn(&str) -> Interruption,
        tell: impl Fn(&Report) -> Lines + Send,
    ) -> Result<Report, Error> {
        self.work(game, limits, judge, move |agent, limits, say| {
            agent.choose(game, limits, &mut |report| tell(report).into_iter().for_each(say))
        })
    }

    /// As [`think`](Self::think), for any `job` of the agent. It gets the limits, and a way to say a line.
    fn work<T: Send>(
        &mut self,
        game: &LiveGame,
        (mut limits, endless): (Limits, bool),
        judge: impl Fn(&str) -> Interruption,
        job: impl FnOnce(&mut dyn Agent, &Limits, &dyn Fn(String)) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        self.prepare(game)?;
        limits.time = limits.time.map(|time| time - OVERHEAD.min(time / 10));
        let (mut held, sender, limits) = (self.agent.take(), self.sender.clone(), &limits);
        // Lines that came during an earlier search may be meant for this one.
        let mut early: VecDeque<Event> =
            self.backlog.drain(..).map(Event::Line).chain(self.ended.then_some(Event::End)).collect();
        let result = std::thread::scope(|scope| {
            let (_, agent) = held.as_mut().expect("the agent was just prepared");
            let search = scope.spawn(move || {
                let result = job(&mut **agent, limits, &|line| _ = sender.send(Event::Progress(line)));
                let _ = sender.send(Event::Done);
                result
            });
            let mut is_done = false;
            loop {
                if is_done && (!endless || limits.signal.is_stopped()) {
                    return search.join().expect("the search has sent word that it is done");
                }
                match early.pop_front().unwrap_or_else(|| self.events.recv().unwrap_or(Event::End)) {
                    Event::Done => is_done = true,
                    Event::Progress(line) if self.is_heard(&line) => {}
                    // A board that has crashed must not leave the engine thinking for as long as it allowed.
                    Event::Progress(_) => limits.signal.stop(),
                    Event::End => {
                        self.ended = true;
                        endless.then(|| limits.signal.stop());
                    }
                    // Once a line has to wait, so do all after it: they may be about the next search.
                    Event::Line(line) => match judge(&line) {
                        Interruption::StopAll => {
                            limits.signal.stop();
                            self.backlog.push_back(line);
                        }
                        _ if !self.backlog.is_empty() && !endless => self.backlog.push_back(line),
                        Interruption::Stop => limits.signal.stop(),
                        Interruption::Answer(answer) => self.say(&answer),
                        Interruption::Ignore => {}
                        Interruption::Keep => self.backlog.push_back(line),
                        Interruption::StopAndKeep => {
                            limits.signal.stop();
                            self.backlog.push_back(line);
                        }
                    },
                }
            }
        });
        self.agent = held;
        result
    }
}

/// A time in milliseconds, of which a negative one is none at all.
fn millis(text: &str) -> Option<Duration> {
    text.parse::<i64>().ok().map(|millis| Duration::from_millis(millis.clamp(0, 1 << 40) as u64))
}
