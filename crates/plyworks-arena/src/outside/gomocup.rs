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

fn is_error(line: &str) -> bool {
    line.get(..5).is_some_and(|word| word.eq_ignore_ascii_case("error"))
}

pub(super) fn is_answer(line: &str) -> bool {
    line.eq_ignore_ascii_case("ok") || is_move(line) || is_error(line)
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
            ("OK", &|line| !is_move(line)),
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
            std::thread::sleep(BREATH.saturating_sub(moved.elapsed()));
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
        let (line, time) =
            self.link.ask(text, ("a move", &is_move), request.patience(), &request.limits.signal)?;
        let point = points::numbers(&line).map(|pair| (pair[0], pair[1]));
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
