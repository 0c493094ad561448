//! The manager's side of the Gomocup protocol.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use plyworks::{Error, LiveGame, Outcome, Report, Signal};
use plyworks_core::quote;
use plyworks_workbench::points::{self, Board, CHOICES, PASS, Point, Stones};

use super::link::Link;
use crate::conditions::Request;
use crate::referee::{Contestant, Fault};
use crate::{Conditions, Ending};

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

/// The points of an answer to `SWAP2BOARD`, of which `SWAP` has none.
fn swap2_points(line: &str) -> Option<Vec<Point>> {
    match after("swap", line) {
        Some("") => Some(Vec::new()),
        _ => line
            .replace(", ", ",")
            .split_whitespace()
            .map(point)
            .collect::<Option<Vec<_>>>()
            .filter(|all| !all.is_empty()),
    }
}

fn answers_swap2(line: &str) -> bool {
    swap2_points(line).is_some() || is_move(line)
}

pub(super) fn is_answer(line: &str) -> bool {
    answers_start(line) || answers_turn(line) || answers_swap2(line)
}

/// A point, and the colour on it.
type Stone = (Point, usize);

/// The stones of `game` in an order of play, and the colour to move.
fn stones(game: &LiveGame) -> (Vec<Stone>, usize) {
    let Stones { placed, mut mover } = game.setup().as_deref().map(Stones::of).unwrap_or_default();
    let turns = (0..placed[0].len().max(placed[1].len())).flat_map(|turn| [(turn, 0), (turn, 1)]);
    let mut stones: Vec<Stone> =
        turns.filter_map(|(turn, colour)| Some((*placed[colour].get(turn)?, colour))).collect();
    for mv in game.history() {
        let point = points::point(&mv);
        stones.extend(point.map(|point| (point, mover)));
        mover ^= usize::from(point.is_some() || mv == PASS);
    }
    (stones, mover)
}

pub(super) struct Gomocup {
    link: Link,
    conditions: Conditions,
    /// The stones that the engine knows of, and when it last moved.
    known: Option<(Vec<Stone>, Instant)>,
    /// The rest of its answer in swap2, which is several moves, and the game's moves that the next of them follows.
    pending: (VecDeque<String>, Vec<String>),
}

impl Gomocup {
    pub fn new(link: Link) -> Self {
        Self { link, conditions: Conditions::default(), known: None, pending: Default::default() }
    }

    /// The lines about the time, and at `first` about the other limits.
    fn limits(request: &Request, first: bool) -> String {
        let left = request.limits.clock.map(|clock| clock.remaining.as_millis());
        let turn = request
            .move_time()
            .map(|time| time.as_millis())
            .or(left)
            .unwrap_or(request.patience().as_millis() / 2);
        let mut text = format!("INFO timeout_turn {turn}\n");
        if first {
            text += &format!("INFO timeout_match {}\n", left.unwrap_or(0));
            text.extend(request.limits.nodes.map(|nodes| format!("INFO max_node {nodes}\n")));
            text.extend(request.limits.depth.map(|depth| format!("INFO max_depth {depth}\n")));
        }
        text + &format!("INFO time_left {}\n", left.unwrap_or(UNLIMITED))
    }

    /// The next move of an answer that has been given, if `game` has gone as that expects.
    fn next_pending(&mut self, game: &LiveGame) -> Option<Report> {
        let (moves, history) = &mut self.pending;
        let next = moves.pop_front().filter(|_| *history == game.history())?;
        history.push(next.clone());
        Some(Report::new(next))
    }

    /// Asks for the engine's part in swap2, and gives the first move of it.
    fn open(&mut self, game: &LiveGame, stones: &[Stone], request: &Request) -> Result<Report, Fault> {
        if !stones.is_empty() && !game.legal().iter().any(|mv| mv == CHOICES[0]) {
            let cause =
                "the Gomocup protocol can take up swap2 only at its start or where a colour is to be chosen";
            return Err(Error::input(cause).into());
        }
        let listed: String = stones.iter().map(|((x, y), _)| format!("{x},{y}\n")).collect();
        let text = format!("{}SWAP2BOARD\n{listed}DONE\n", Self::limits(request, true));
        let awaited = ("its answer to SWAP2BOARD", &answers_swap2 as _);
        let (line, time) = self.link.ask(text, awaited, request.patience(), &request.limits.signal)?;
        let placed = swap2_points(&line);
        let choice = match (stones.len(), placed.as_ref().map(Vec::len)) {
            (0, Some(3)) => None,
            (3, Some(count @ ..=2)) | (5, Some(count @ ..=1)) => Some(CHOICES[count].to_owned()),
            _ => {
                return Err(Fault::Forfeit(
                    Ending::Illegal,
                    format!("{} is no answer to SWAP2BOARD", quote(&line)),
                ));
            }
        };
        let moves = choice.into_iter().chain(placed.into_iter().flatten().map(points::name));
        (self.pending, self.known) = ((moves.collect(), game.history()), None);
        let mut report = self.next_pending(game).expect("every answer has a move");
        report.elapsed = time;
        Ok(report)
    }
}

impl Contestant for Gomocup {
    fn start(&mut self, game: &LiveGame, conditions: &Conditions, signal: &Signal) -> Result<(), Fault> {
        let board @ Board { columns, rows, .. } = Board::of(game.spec())?;
        let (line, _) = self.link.ask(
            if columns == rows {
                format!("START {columns}\n")
            } else {
                format!("RECTSTART {columns},{rows}\n")
            },
            ("OK", &answers_start),
            conditions.start_time,
            signal,
        )?;
        if is_error(&line) {
            return Err(Fault::Forfeit(Ending::Crash, format!("it refused the board: {}", quote(&line))));
        }
        let rule = board.rule_number();
        // Engines give all that they are told to their table, and then need more for the rest.
        let memory = (conditions.memory << 19).min(i32::MAX as u64);
        self.link.tell(format!("INFO rule {rule}\nINFO game_type 2\nINFO max_memory {memory}\n"));
        (self.conditions, self.known, self.pending) = (conditions.clone(), None, Default::default());
        Ok(())
    }

    fn choose(&mut self, game: &LiveGame, request: &Request) -> Result<Report, Fault> {
        if let Some(report) = self.next_pending(game) {
            return Ok(report);
        }
        let (mut stones, mover) = stones(game);
        if game.caption().prompt.is_some() {
            return self.open(game, &stones, request);
        }
        let follows = |(known, _): &(Vec<Stone>, _)| {
            stones.split_last().is_some_and(|(last, before)| before == known && last.1 != mover)
        };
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
        let mut text = Self::limits(request, self.known.is_none());
        text += &match (&self.known, stones.last()) {
            (_, None) => "BEGIN\n".into(),
            (Some(_), Some(((x, y), _))) => format!("TURN {x},{y}\n"),
            (None, Some(_)) => {
                let line = |&((x, y), colour): &Stone| format!("{x},{y},{}\n", 1 + (colour ^ mover));
                format!("BOARD\n{}DONE\n", stones.iter().map(line).collect::<String>())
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
        stones.extend(point.map(|point| (point, mover)));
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
