//! The referee's side of our UGI superset.

use plyworks::{LiveGame, Outcome, Report, Signal};

use super::link::Link;
use crate::Conditions;
use crate::conditions::Request;
use crate::referee::{Contestant, Fault};

fn first_word_is(line: &str, word: &str) -> bool {
    line.split_whitespace().next().is_some_and(|first| first.eq_ignore_ascii_case(word))
}

pub(super) fn is_answer(line: &str) -> bool {
    ["bestmove", "readyok", "ugiok"].iter().any(|word| first_word_is(line, word))
}

pub(super) struct Ugi {
    pub link: Link,
    greeted: bool,
}

impl Ugi {
    pub fn new(link: Link) -> Self {
        Self { link, greeted: false }
    }

    /// Tells the result, and leaves the program running.
    pub fn announce(&self, game: &LiveGame, outcomes: &[Outcome]) {
        let list = |part: fn(&Outcome) -> String| outcomes.iter().map(part).collect::<Vec<_>>().join(",");
        let (ranks, scores) =
            (list(|outcome| outcome.rank.to_string()), list(|outcome| outcome.score.to_string()));
        self.link.tell(format!("{}gameover {ranks} {scores}\n", position(game)));
    }
}

fn position(game: &LiveGame) -> String {
    let (start, moves) =
        (game.setup().map_or("startpos".into(), |position| format!("fen {position}")), game.history());
    format!("position {start}{}{}\n", if moves.is_empty() { "" } else { " moves " }, moves.join(" "))
}

fn go(request: &Request) -> String {
    let mut go = String::from("go");
    for (seat, clock) in (1..).zip(&request.clocks) {
        go += &format!(" p{seat}time {}", clock.remaining.as_millis());
    }
    for (seat, clock) in (1..).zip(&request.clocks) {
        go += &format!(" p{seat}inc {}", clock.increment.as_millis());
    }
    go.extend(request.move_time().map(|time| format!(" movetime {}", time.as_millis())));
    go.extend(request.limits.depth.map(|depth| format!(" depth {depth}")));
    go.extend(request.limits.nodes.map(|nodes| format!(" nodes {nodes}")));
    go + "\n"
}

impl Contestant for Ugi {
    fn start(&mut self, game: &LiveGame, conditions: &Conditions, signal: &Signal) -> Result<(), Fault> {
        let mut left = conditions.start_time;
        let mut ask = |text: String, word: &str| {
            let (_, time) = self.link.ask(text, (word, &|line| first_word_is(line, word)), left, signal)?;
            left = left.saturating_sub(time);
            Ok::<(), Fault>(())
        };
        if !self.greeted {
            ask("ugi\n".into(), "ugiok")?;
            ask(format!("setoption name Game value {}\nisready\n", game.spec()), "readyok")?;
            self.greeted = true;
        }
        // From a client that stays connected, this also flushes out a late move of the game before.
        ask("uginewgame\nisready\n".into(), "readyok")
    }

    fn choose(&mut self, game: &LiveGame, request: &Request) -> Result<Report, Fault> {
        let text = format!(
            "{}state {}\nlegal {}\n{}",
            position(game),
            game.position(),
            game.legal().join(" "),
            go(request)
        );
        let wanted = |line: &str| first_word_is(line, "bestmove");
        let (line, time) =
            self.link.ask(text, ("bestmove", &wanted), request.patience(), &request.limits.signal)?;
        let mut report = Report::new(line.split_whitespace().nth(1).unwrap_or_default().to_owned());
        let info = self.link.info();
        let word = |name| info.split_whitespace().skip_while(|&word| word != name).nth(1);
        let figure = |name| word(name)?.parse::<u64>().ok();
        (report.nodes, report.depth, report.elapsed) =
            (figure("nodes").unwrap_or(0), figure("depth").unwrap_or(0) as usize, time);
        report.value =
            word("cp").and_then(|value| value.parse::<i64>().ok()).map(|value| value as f64 / 100.0);
        Ok(report)
    }

    fn finish(&mut self, game: &LiveGame, outcomes: &[Outcome]) {
        self.announce(game, outcomes);
        self.link.part("quit\n");
    }

    fn output(&self) -> String {
        self.link.output()
    }
}
