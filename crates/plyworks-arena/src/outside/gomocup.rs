//! The manager's side of the Gomocup protocol.

use std::time::{Duration, Instant};

use plyworks::{LiveGame, Outcome, Report, Signal};
use plyworks_core::quote;
use plyworks_workbench::points::{self, Point, RULES};

use super::link::Link;
use crate::conditions::Request;
use crate::referee::{Contestant, Fault};
use crate::{Conditions, Ending, Record};

/// Some engines drop what they are sent just after they have moved, so they get this long, off the clock.
const BREATH: Duration = Duration::from_millis(10);
const UNLIMITED: u128 = i32::MAX as u128;

fn is_move(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit() || c == '-') && line.matches(',').count() == 1
}

fn point(text: &str) -> Option<Point> {
    <[usize; 2]>::try_from(points::numbers(text)?).ok().map(Point::from)
}

/// What follows `word`, if that is the first on the line.
fn after<'a>(word: &str, line: &'a str) -> Option<&'a str> {
    let (first, rest) = line.split_at_checked(word.len())?;
    (first.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphanumeric)).then(|| rest.trim())
}

fn is_error(line: &str) -> bool {
    line.get(..5).is_some_and(|word| word.eq_ignore_ascii_case("error"))
}

fn answers_start(line: &str) -> bool {
    after("ok", line).is_some() || is_error(line)
}

/// The move of an engine that leaves the playing of it to the manager.
fn suggestion(line: &str) -> Option<&str> {
    after("suggest", line).filter(|rest| is_move(rest))
}

fn answers_turn(line: &str) -> bool {
    is_move(line) || suggestion(line).is_some()
}

pub(super) fn is_answer(line: &str) -> bool {
    answers_start(line) || answers_turn(line)
}

pub(super) struct Gomocup {
    link: Link,
    conditions: Conditions,
    /// The stones that the engine knows of, and when it last moved.
    known: Option<(Vec<Point>, Instant)>,
}

impl Gomocup {
    pub fn new(link: Link) -> Self {
        Self { link, conditions: Conditions::default(), known: None }
    }
}

impl Contestant for Gomocup {
    fn start(&mut self, game: &LiveGame, conditions: &Conditions, signal: &Signal) -> Result<(), Fault> {
        let (size, rule) = points::board(game.spec())?;
        let (line, _) = self.link.ask(
            format!("START {size}\n"),
            ("OK", &answers_start),
            conditions.start_time,
            signal,
        )?;
        if is_error(&line) {
            return Err(Fault::Forfeit(Ending::Crash, format!("it refused the board: {}", quote(&line))));
        }
        let rule = RULES.iter().find(|(name, _)| *name == rule).map_or(0, |&(_, number)| number);
        // Engines give all that they are told to their table, and then need more for the rest.
        let memory = (conditions.memory << 19).min(i32::MAX as u64);
        self.link.tell(format!("INFO rule {rule}\nINFO game_type 2\nINFO max_memory {memory}\n"));
        (self.conditions, self.known) = (conditions.clone(), None);
        Ok(())
    }

    fn choose(&mut self, game: &LiveGame, request: &Request) -> Result<Report, Fault> {
        let mut stones = points::stones(&Record::of(game));
        let follows =
            |(known, _): &(Vec<Point>, _)| stones.split_last().is_some_and(|(_, before)| before == known);
        if let Some((_, moved)) = self.known {
            std::thread::sleep(if self.link.resume() {
                BREATH
            } else {
                BREATH.saturating_sub(moved.elapsed())
            });
        }
        // Not every engine clears its board on BOARD.
        if self.known.as_ref().is_some_and(|known| !follows(known)) {
            self.start(game, &self.conditions.clone(), &request.limits.signal)?;
        }
        let left = request.limits.clock.map(|clock| clock.remaining.as_millis());
        let turn = request
            .move_time()
            .map(|time| time.as_millis())
            .or(left)
            .unwrap_or(request.patience().as_millis() / 2);
        let mut text = format!("INFO timeout_turn {turn}\n");
        if self.known.is_none() {
            text += &format!("INFO timeout_match {}\n", left.unwrap_or(0));
            text.extend(request.limits.nodes.map(|nodes| format!("INFO max_node {nodes}\n")));
            text.extend(request.limits.depth.map(|depth| format!("INFO max_depth {depth}\n")));
        }
        text += &format!("INFO time_left {}\n", left.unwrap_or(UNLIMITED));
        text += &match (&self.known, stones.last()) {
            (_, None) => "BEGIN\n".into(),
            (Some(_), Some((column, row))) => format!("TURN {column},{row}\n"),
            (None, Some(_)) => {
                let line = |(turn, (column, row)): (usize, &Point)| {
                    format!("{column},{row},{}\n", 1 + (stones.len() - turn) % 2)
                };
                format!("BOARD\n{}DONE\n", stones.iter().enumerate().map(line).collect::<String>())
            }
        };
        let (patience, signal) = (request.patience(), &request.limits.signal);
        let (mut line, mut time) = self.link.ask(text, ("a move", &answers_turn), patience, signal)?;
        if let Some((column, row)) = suggestion(&line).and_then(point) {
            let (order, left) = (format!("PLAY {column},{row}\n"), patience.saturating_sub(time));
            let (played, more) = self.link.ask(order, ("its answer to PLAY", &is_move), left, signal)?;
            (line, time) = (played, time + more);
        }
        let point = point(&line);
        stones.extend(point);
        self.known = Some((stones, Instant::now()));
        let mut report = Report::new(point.map_or(line, points::name));
        report.elapsed = time;
        Ok(report)
    }

    fn finish(&mut self, _: &LiveGame, _: &[Outcome]) {
        self.link.part("END\n");
    }

    fn output(&self) -> String {
        self.link.output()
    }
}
