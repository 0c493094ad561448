//! The referee's side of Manchester's Kalah protocol. A bot is told every move from the start, and never a position.

use std::time::Duration;

use plyworks::{Error, LiveGame, Outcome, Player, Report, Signal, Turn};

use super::link::Link;
use crate::Conditions;
use crate::conditions::Request;
use crate::courses::{SWAP, manchester_board};
use crate::referee::{Contestant, Fault};

fn chosen(line: &str) -> Option<&str> {
    let pit =
        line.split_once(';').filter(|(word, _)| word.eq_ignore_ascii_case("move")).map(|(_, pit)| pit.trim());
    pit.or(line.eq_ignore_ascii_case(SWAP).then_some(SWAP))
}

pub(super) fn is_answer(line: &str) -> bool {
    chosen(line).is_some()
}

pub(super) struct Mkagent {
    link: Link,
    /// There is no greeting, so the time to start is added to that of the first move.
    start_time: Duration,
    /// Its seat, and the game as far as it has been told.
    told: Option<(Player, LiveGame)>,
    /// Its own last move, if it has not yet been told of that.
    last: Option<String>,
}

impl Mkagent {
    pub fn new(link: Link) -> Self {
        Self { link, start_time: Duration::ZERO, told: None, last: None }
    }

    /// The messages that bring it up to `game`.
    fn news(&mut self, game: &LiveGame) -> Result<String, Error> {
        let lost =
            || Error::input("a bot of Manchester's protocol must play its own side of a game from the start");
        let (seat, told) = self.told.as_mut().ok_or_else(lost)?;
        let (history, mut text) = (game.history(), String::new());
        for played in
            history.strip_prefix(&told.history()[..]).filter(|_| game.setup().is_none()).ok_or_else(lost)?
        {
            let is_own = told.turn() == Turn::Player(*seat);
            if is_own && self.last.take().is_none() {
                return Err(lost());
            }
            told.play(played)?;
            let turn = match told.turn() {
                Turn::Player(next) if next == *seat => "YOU",
                Turn::Player(_) => "OPP",
                _ => "END",
            };
            if !is_own || played != SWAP {
                text += &format!("CHANGE;{};{};{turn}\n", played.to_uppercase(), manchester_board(told));
            }
        }
        Ok(text)
    }
}

impl Contestant for Mkagent {
    fn start(&mut self, _: &LiveGame, conditions: &Conditions, _: &Signal) -> Result<(), Fault> {
        self.start_time = conditions.start_time;
        self.link.pause();
        Ok(())
    }

    fn choose(&mut self, game: &LiveGame, request: &Request) -> Result<Report, Fault> {
        let mut text = String::new();
        if let (None, Turn::Player(seat)) = (&self.told, game.turn()) {
            let mut start = game.clone();
            while start.undo() {}
            self.told = Some((seat, start));
            text += if seat == Player::FIRST { "START;South\n" } else { "START;North\n" };
        }
        text += &self.news(game)?;
        let (grace, signal) = (std::mem::take(&mut self.start_time), &request.limits.signal);
        let (line, time) =
            self.link.ask(text, ("MOVE or SWAP", &is_answer), request.patience() + grace, signal)?;
        let mut report = Report::new(chosen(&line).unwrap_or_default().to_owned());
        (report.elapsed, self.last) = (time.saturating_sub(grace), Some(report.best.clone()));
        Ok(report)
    }

    fn finish(&mut self, game: &LiveGame, _: &[Outcome]) {
        let news =
            if game.turn() == Turn::Over { self.news(game).unwrap_or_default() } else { String::new() };
        self.link.part(&(news + "END\n"));
    }

    fn output(&self) -> String {
        self.link.output()
    }
}
