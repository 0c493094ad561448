//! The engine's side of the Gomocup protocol, and of Yixin-Board's dialect of it.

mod ranking;
mod settings;
mod thinking;
mod yixin;

use std::time::{Duration, Instant};

use plyworks::{Error, LiveGame};
use plyworks_core::quote;
use plyworks_workbench::points::{self, Board, CHOICES, Point, RULES, Stones};

use super::{Bot, Interruption};
use settings::Settings;
use thinking::Audience;

const ABOUT: &str = concat!(
    "name=\"Plyworks\", version=\"",
    env!("CARGO_PKG_VERSION"),
    "\", author=\"the Plyworks authors\""
);
const USUAL_SIZE: usize = 15;
/// More lines than any board has points.
const LONGEST_LIST: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Own,
    Other,
}

#[derive(Default)]
struct State {
    /// The agent as the user gave it.
    agent: String,
    settings: Settings,
    /// How far x and y run.
    size: Option<(usize, usize)>,
    /// In the order in which they came.
    stones: Vec<(Point, Side)>,
    /// The points that the user does not want played.
    blocked: Vec<Point>,
    /// Whether a command of Yixin's has come, and whether the manager is Yixin-Board itself.
    knows_yixin: bool,
    is_yixin_board: bool,
}

pub(super) fn serve(bot: &mut Bot<'_>, game: Option<&str>) -> Result<(), Error> {
    let usual = Board::new((USUAL_SIZE, USUAL_SIZE), RULES[0].0).to_string();
    let start = bot.registry.open(game.unwrap_or(&usual))?;
    let settings = Settings::with_rule(Board::of(start.spec())?.rule_number());
    bot.prepare(&start)?;
    let (mut state, mut skipping) = (State { agent: bot.spec.clone(), settings, ..State::default() }, false);
    while let Some(line) = bot.next_line() {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        let command = command.to_ascii_uppercase();
        // The points that follow a command of Yixin's that we lack are no commands.
        if std::mem::take(&mut skipping) && (command == "DONE" || points::numbers(&line).is_some()) {
            skipping = command != "DONE";
            continue;
        }
        state.knows_yixin |= command.starts_with("YX") && command != "YXSTOP";
        match command.as_str() {
            "END" => break,
            "INFO" => {
                state.settings.note(rest);
                let spec = state.settings.agent(&state.agent);
                if spec != bot.spec {
                    (bot.spec, bot.agent) = (spec, None);
                }
            }
            command => match state.obey(bot, command, rest.trim()) {
                Ok(Some(lines)) => lines.iter().for_each(|line| bot.say(line)),
                Ok(None) => {
                    skipping = command.starts_with("YX");
                    bot.say(&format!("UNKNOWN {}", quote(command)));
                }
                Err(error) => bot.say(&format!("ERROR {error}")),
            },
        }
    }
    Ok(())
}

fn interruption(line: &str) -> Interruption {
    match line.split_whitespace().next().unwrap_or_default().to_ascii_uppercase().as_str() {
        "STOP" | "YXSTOP" => Interruption::StopAll,
        "END" => Interruption::StopAndKeep,
        _ => Interruption::Keep,
    }
}

/// The lines up to `DONE`.
fn listed(bot: &mut Bot<'_>) -> Result<Vec<String>, Error> {
    let mut lines = Vec::new();
    loop {
        let line = bot.next_line().ok_or_else(|| Error::input("the input ended before DONE"))?;
        if !line.eq_ignore_ascii_case("done") {
            lines.extend((lines.len() <= LONGEST_LIST).then_some(line));
        } else if lines.len() > LONGEST_LIST {
            return Err(Error::input(format!("the list has more than {LONGEST_LIST} points")));
        } else {
            return Ok(lines);
        }
    }
}

fn pair(line: &str) -> Result<Point, Error> {
    match points::numbers(line).as_deref() {
        Some(&[x, y]) => Ok((x, y)),
        _ => Err(Error::input(format!("{} is not x,y", quote(line)))),
    }
}

fn spelled((x, y): Point) -> String {
    format!("{x},{y}")
}

impl State {
    /// The lines that answer `command`, or `None` if it is unknown.
    fn obey(&mut self, bot: &mut Bot<'_>, command: &str, rest: &str) -> Result<Option<Vec<String>>, Error> {
        let numbers = points::numbers(rest).unwrap_or_default();
        let words: Vec<usize> = rest.split_whitespace().map_while(|word| word.parse().ok()).collect();
        let answer = match (command, &numbers[..], &words[..]) {
            ("ABOUT", ..) => ABOUT.into(),
            ("STOP" | "YXSTOP", ..) => return Ok(Some(Vec::new())),
            ("START", &[size], _) => self.start(bot, (size, size))?,
            // Yixin-Board gives the width and the height, and then each point with its row first.
            ("START", _, &[width, height]) => {
                self.is_yixin_board = true;
                self.start(bot, (height, width))?
            }
            ("RECTSTART", &[width, height], _) => self.start(bot, (width, height))?,
            ("RESTART", ..) => self.start(bot, self.size()?)?,
            ("TAKEBACK", &[x, y], _) if self.is_taken((x, y)) => {
                self.stones.retain(|&(stone, _)| stone != (x, y));
                "OK".into()
            }
            ("BEGIN", ..) => self.answer(bot)?,
            ("TURN", &[x, y], _) => {
                self.place((x, y), Side::Other)?;
                self.answer(bot).inspect_err(|_| _ = self.stones.pop())?
            }
            ("PLAY", &[x, y], _) => self.place((x, y), Side::Own).map(|()| spelled((x, y)))?,
            ("BOARD", ..) => {
                self.set_board(bot)?;
                self.answer(bot)?
            }
            ("SWAP2BOARD", ..) => {
                let stones = listed(bot)?.iter().map(|line| pair(line)).collect::<Result<Vec<_>, _>>()?;
                let moves = self.open(bot, &stones, true)?;
                let placed: Vec<String> =
                    moves.iter().filter_map(|mv| points::point(mv)).map(spelled).collect();
                if placed.is_empty() { "SWAP".into() } else { placed.join(" ") }
            }
            ("START" | "RECTSTART" | "TAKEBACK" | "TURN" | "PLAY", ..) => {
                return Err(Error::input(format!("{command} cannot take {}", quote(rest))));
            }
            _ => return self.extension(bot, command, rest),
        };
        Ok(Some(vec![answer]))
    }

    fn start(&mut self, bot: &mut Bot<'_>, size: (usize, usize)) -> Result<String, Error> {
        // A rule that is not known is only reported when a move is asked for.
        let game =
            bot.registry.open(&Board::new(size, self.settings.rule().unwrap_or(RULES[0].0)).to_string())?;
        (self.size, self.stones) = (Some(size), Vec::new());
        self.settings.restart();
        // Yixin-Board starts again before every position, and says when it wants the table cleared.
        if !self.is_yixin_board {
            (bot.agent, self.blocked) = (None, Vec::new());
        }
        bot.prepare(&game).map(|()| "OK".into())
    }

    fn size(&self) -> Result<(usize, usize), Error> {
        self.size.ok_or_else(|| Error::input("START must come first"))
    }

    fn board(&self) -> Result<Board, Error> {
        Ok(Board::new(self.size()?, self.settings.rule()?))
    }

    fn audience(&self) -> Audience {
        match self.size {
            _ if !self.settings.detail.unwrap_or(self.knows_yixin || self.is_yixin_board) => Audience::Nobody,
            Some((rows, _)) if self.is_yixin_board => Audience::Yixin(rows),
            _ => Audience::Manager,
        }
    }

    fn is_taken(&self, point: Point) -> bool {
        self.stones.iter().any(|&(stone, _)| stone == point)
    }

    fn empty(&self) -> Result<Vec<Point>, Error> {
        let (columns, rows) = self.size()?;
        let points = (0..columns).flat_map(|x| (0..rows).map(move |y| (x, y)));
        Ok(points.filter(|&point| !self.is_taken(point)).collect())
    }

    fn place(&mut self, point: Point, side: Side) -> Result<(), Error> {
        let (columns, rows) = self.size()?;
        if point.0 >= columns || point.1 >= rows || self.is_taken(point) {
            return Err(Error::input(format!("{} is taken or off the board", spelled(point))));
        }
        self.stones.push((point, side));
        Ok(())
    }

    fn set_board(&mut self, bot: &mut Bot<'_>) -> Result<(), Error> {
        let lines = listed(bot)?;
        self.stones.clear();
        lines.iter().try_for_each(|line| match points::numbers(line).as_deref() {
            Some(&[x, y, 1]) => self.place((x, y), Side::Own),
            Some(&[x, y, 2]) => self.place((x, y), Side::Other),
            _ => Err(Error::input(format!("{} is not x,y,1 or x,y,2", quote(line)))),
        })
    }

    /// The position with us to move. The counts tell our colour; where they fit no game, the first stone is black.
    fn game(&self, bot: &Bot<'_>) -> Result<LiveGame, Error> {
        let [own, other] = [Side::Own, Side::Other].map(|side| {
            Vec::from_iter(self.stones.iter().filter(|stone| stone.1 == side).map(|stone| stone.0))
        });
        let is_black = match other.len().checked_sub(own.len()) {
            Some(lead @ (0 | 1)) => lead == 0,
            _ => self.stones[0].1 == Side::Own,
        };
        let placed = if is_black { [own, other] } else { [other, own] };
        let mut game = bot.registry.open(&self.board()?.to_string())?;
        game.set_position(&Stones { placed, mover: usize::from(!is_black) }.to_string())?;
        Ok(game)
    }

    /// Plays our move `mv`.
    fn adopt(&mut self, mv: &str) -> Result<Point, Error> {
        let point = points::point(mv).ok_or_else(|| Error::Failed("the agent chose no point".into()))?;
        self.stones.push((point, Side::Own));
        Ok(point)
    }

    fn answer(&mut self, bot: &mut Bot<'_>) -> Result<String, Error> {
        if self.blocked.is_empty() { self.search(bot) } else { self.rank(bot, 1, None, 1) }.map(spelled)
    }

    fn search(&mut self, bot: &mut Bot<'_>) -> Result<Point, Error> {
        let (start, game, audience) = (Instant::now(), self.game(bot)?, self.audience());
        if let (true, Some(&point)) = (yixin::is_stuck(&game), self.empty()?.first()) {
            // The protocol has no pass and no resignation, and a manager must not be left waiting.
            return self.adopt(&points::name(point));
        }
        let limits = (self.settings.limits(Duration::ZERO), false);
        let report = bot.think(&game, limits, interruption, |report| audience.lines(report, None))?;
        audience.lines(&report, None).iter().for_each(|line| bot.say(line));
        self.settings.charge(start.elapsed());
        self.adopt(&report.best)
    }

    /// Our moves in swap2 after `stones`, up to the opponent's turn. White's first stone is among them if it `goes_on`.
    fn open(&mut self, bot: &mut Bot<'_>, stones: &[Point], goes_on: bool) -> Result<Vec<String>, Error> {
        if ![0, 3, 5].contains(&stones.len()) {
            return Err(Error::input(format!(
                "swap2 has a choice after 0, 3 or 5 stones, not {}",
                stones.len()
            )));
        }
        self.stones.clear();
        stones.iter().try_for_each(|&stone| self.place(stone, Side::Own))?;
        let mut game = bot.registry.open(&Board { swap2: true, ..self.board()? }.to_string())?;
        for (placed, &stone) in stones.iter().enumerate() {
            game.play_all(&format!("{} {}", if placed == 3 { CHOICES[2] } else { "" }, points::name(stone)))?;
        }
        let (start, seat, before, audience) = (Instant::now(), game.turn(), game.plies(), self.audience());
        while game.turn() == seat && (goes_on || game.caption().prompt.is_some()) {
            let report =
                bot.think(&game, (self.settings.limits(start.elapsed()), false), interruption, |_| None)?;
            audience.lines(&report, None).iter().for_each(|line| bot.say(line));
            game.play(&report.best)?;
            // The search that chose white has found white's move too.
            if let Some(next) = report.pv.get(1).filter(|_| goes_on && report.best == CHOICES[1]) {
                game.play(next)?;
            }
        }
        self.settings.charge(start.elapsed());
        let moves = game.history().split_off(before);
        let all = stones.iter().copied().chain(moves.iter().filter_map(|mv| points::point(mv)));
        let own = usize::from(moves[0] == CHOICES[1]);
        let side = |placed: usize| if placed % 2 == own { Side::Own } else { Side::Other };
        self.stones = all.enumerate().map(|(placed, stone)| (stone, side(placed))).collect();
        Ok(moves)
    }
}
