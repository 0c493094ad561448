//! The engine's side of the Gomocup protocol.

use std::time::Duration;

use plyworks::{Clock, Error, Limits, LiveGame};
use plyworks_core::quote;
use plyworks_workbench::points::{self, Point, RULES};

use super::{Bot, Interruption, millis};

const ABOUT: &str = concat!(
    "name=\"Plyworks\", version=\"",
    env!("CARGO_PKG_VERSION"),
    "\", author=\"the Plyworks authors\""
);
const USUAL_SIZE: usize = 15;

#[derive(Default)]
struct State {
    size: Option<usize>,
    /// The bits of `INFO rule`.
    rule: u32,
    /// Our stones, and the opponent's.
    stones: [Vec<Point>; 2],
    turn_time: Option<Duration>,
    /// Zero for no limit.
    match_time: Option<Duration>,
    time_left: Option<Duration>,
    depth: Option<usize>,
    nodes: Option<u64>,
}

pub(super) fn serve(bot: &mut Bot<'_>, game: Option<&str>) -> Result<(), Error> {
    let start = bot.registry.open(game.unwrap_or(&points::spec(USUAL_SIZE, RULES[0].0)))?;
    let (_, rule) = points::board(start.spec())?;
    bot.prepare(&start)?;
    let mut state = State {
        rule: RULES.iter().find(|known| known.0 == rule).map_or(0, |known| known.1),
        ..State::default()
    };
    while let Some(line) = bot.next_line() {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        match command.to_ascii_uppercase().as_str() {
            "END" => break,
            "INFO" => state.note(rest),
            command => match state.obey(bot, command, rest.trim()) {
                Ok(Some(answer)) => bot.say(&answer),
                Ok(None) => {}
                Err(error) => bot.say(&format!("ERROR {error}")),
            },
        }
    }
    Ok(())
}

impl State {
    fn note(&mut self, text: &str) {
        let mut words = text.split_whitespace();
        let (key, value) =
            (words.next().unwrap_or_default().to_ascii_lowercase(), words.next().unwrap_or_default());
        match key.as_str() {
            "timeout_turn" => self.turn_time = millis(value),
            "timeout_match" => self.match_time = millis(value),
            "time_left" => self.time_left = millis(value),
            "rule" => self.rule = value.parse().unwrap_or(u32::MAX),
            "max_depth" => self.depth = value.parse().ok().filter(|&depth| depth > 0),
            "max_node" => self.nodes = value.parse().ok().filter(|&nodes| nodes > 0),
            _ => {}
        }
    }

    fn obey(&mut self, bot: &mut Bot<'_>, command: &str, rest: &str) -> Result<Option<String>, Error> {
        let numbers = points::numbers(rest).unwrap_or_default();
        match (command, &numbers[..]) {
            ("ABOUT", _) => return Ok(Some(ABOUT.into())),
            ("YXSTOP", _) => return Ok(None),
            ("START", &[size]) => self.start(bot, size)?,
            ("RECTSTART", &[width, height]) if width == height => self.start(bot, width)?,
            ("RESTART", _) => self.start(bot, self.size()?)?,
            ("TAKEBACK", &[column, row]) if self.is_taken((column, row)) => {
                self.stones.iter_mut().for_each(|stones| stones.retain(|&stone| stone != (column, row)));
            }
            ("BEGIN", _) => return self.answer(bot).map(Some),
            ("TURN", &[column, row]) => {
                self.place(1, (column, row))?;
                return self.answer(bot).inspect_err(|_| _ = self.stones[1].pop()).map(Some);
            }
            ("BOARD" | "YXBOARD", _) => {
                let next = || bot.next_line().ok_or_else(|| Error::input("the input ended before DONE"));
                let lines: Vec<String> = std::iter::repeat_with(next)
                    .take_while(|line| !line.as_ref().is_ok_and(|line| line.eq_ignore_ascii_case("done")))
                    .collect::<Result<_, _>>()?;
                self.stones = Default::default();
                for line in lines {
                    match points::numbers(&line).as_deref() {
                        Some(&[column, row, side @ (1 | 2)]) => self.place(side - 1, (column, row))?,
                        _ => return Err(Error::input(format!("{} is not x,y,1 or x,y,2", quote(&line)))),
                    }
                }
                return (command == "BOARD").then(|| self.answer(bot)).transpose();
            }
            ("START" | "RECTSTART" | "TAKEBACK" | "TURN", _) => {
                return Err(Error::input(format!("{command} cannot take {}", quote(rest))));
            }
            _ => return Ok(Some(format!("UNKNOWN {}", quote(command)))),
        }
        Ok(Some("OK".into()))
    }

    fn start(&mut self, bot: &mut Bot<'_>, size: usize) -> Result<(), Error> {
        // A rule that is not known is only reported when a move is asked for.
        let game = bot.registry.open(&points::spec(size, self.rule().unwrap_or(RULES[0].0)))?;
        (self.size, self.stones, self.time_left, bot.agent) = (Some(size), Default::default(), None, None);
        bot.prepare(&game)
    }

    fn size(&self) -> Result<usize, Error> {
        self.size.ok_or_else(|| Error::input("START must come first"))
    }

    fn rule(&self) -> Result<&'static str, Error> {
        // Renju has exactly five in it already.
        let known = RULES.iter().find(|&&(_, number)| number == self.rule || (number, self.rule) == (4, 5));
        known.map(|&(name, _)| name).ok_or_else(|| Error::input("only the rules 0, 1 and 4 are played"))
    }

    fn is_taken(&self, point: Point) -> bool {
        self.stones.iter().any(|stones| stones.contains(&point))
    }

    fn place(&mut self, side: usize, point: Point) -> Result<(), Error> {
        if point.0.max(point.1) >= self.size()? || self.is_taken(point) {
            return Err(Error::input(format!("{},{} is taken or off the board", point.0, point.1)));
        }
        self.stones[side].push(point);
        Ok(())
    }

    fn game(&self, bot: &Bot<'_>) -> Result<LiveGame, Error> {
        let [own, other] = self.stones.clone();
        if !matches!(other.len().checked_sub(own.len()), Some(0 | 1)) {
            return Err(Error::input(format!(
                "it cannot be our turn with {} stones against {}",
                own.len(),
                other.len()
            )));
        }
        let mut game = bot.registry.open(&points::spec(self.size()?, self.rule()?))?;
        game.set_position(&points::position(&if own.len() == other.len() {
            [own, other]
        } else {
            [other, own]
        }))?;
        Ok(game)
    }

    fn answer(&mut self, bot: &mut Bot<'_>) -> Result<String, Error> {
        let unlimited = Duration::from_millis(i32::MAX as u64);
        let left = self
            .time_left
            .or(self.match_time)
            .filter(|&left| left < unlimited && self.match_time != Some(Duration::ZERO));
        let mut limits = Limits::default();
        (limits.time, limits.depth, limits.nodes) = (self.turn_time, self.depth, self.nodes);
        limits.clock = left.map(|remaining| Clock { remaining, increment: Duration::ZERO });
        let interruption = |line: &str| match line.to_ascii_uppercase().as_str() {
            "YXSTOP" => Interruption::Stop,
            "END" => Interruption::StopAndKeep,
            _ => Interruption::Keep,
        };
        let report = bot.think(&self.game(bot)?, (limits, false), interruption, |_| None)?;
        let (column, row) =
            points::point(&report.best).ok_or_else(|| Error::Failed("the agent chose no point".into()))?;
        self.stones[0].push((column, row));
        Ok(format!("{column},{row}"))
    }
}
