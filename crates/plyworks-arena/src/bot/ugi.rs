//! The engine's side of our UGI superset.

use plyworks::{Clock, Dice, Error, Limits, LiveGame, Player, Report, Turn};
use plyworks_core::quote;

use super::{Bot, Interruption, millis};

pub(super) fn serve(bot: &mut Bot<'_>, game: Option<&str>) -> Result<(), Error> {
    let first = bot.registry.entries().first().map_or("", |entry| entry.name);
    let start = bot.registry.open(game.unwrap_or(first))?;
    // With no game named yet, the agent may be one that only the referee's game has.
    let mut others = bot
        .registry
        .entries()
        .iter()
        .filter(|_| game.is_none())
        .filter_map(|entry| bot.registry.open(entry.name).ok());
    bot.prepare(&start).or_else(|error| others.find_map(|other| bot.prepare(&other).ok()).ok_or(error))?;
    let mut state = State { game: Ok(start.clone()), start: Ok(start), dice: Dice::new(bot.seed) };
    while let Some(line) = bot.next_line() {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[0].to_ascii_lowercase().as_str() {
            "quit" => break,
            "error" => {
                return Err(Error::Failed(format!("the host refused us: {}", quote(&words[1..].join(" ")))));
            }
            command => state.obey(bot, command, &words[1..]).unwrap_or_else(|error| {
                bot.say(&format!("info string error: {error}"));
                // A referee must never be left waiting.
                match command {
                    "go" => bot.say("bestmove none"),
                    // Nor may it play on for ever in a game that we cannot follow.
                    "query" if words.get(1) == Some(&"gameover") => bot.say("response true"),
                    "query" => bot.say("response none"),
                    _ => {}
                }
            }),
        }
    }
    Ok(())
}

/// A game or a position that could not be set stays an error, so that no move is given for another one.
struct State {
    start: Result<LiveGame, Error>,
    game: Result<LiveGame, Error>,
    dice: Dice,
}

impl State {
    fn obey(&mut self, bot: &mut Bot<'_>, command: &str, words: &[&str]) -> Result<(), Error> {
        match command {
            "ugi" => {
                bot.say(concat!(
                    "id name Plyworks ",
                    env!("CARGO_PKG_VERSION"),
                    "\nid author the Plyworks authors"
                ));
                bot.say(&format!(
                    "option name Game type string default {}",
                    self.start.as_ref().map_or("", LiveGame::spec)
                ));
                bot.say(&format!("option name Agent type string default {}\nugiok", bot.spec));
            }
            "isready" => {
                let prepared = self.start.as_ref().map_or(Ok(()), |start| bot.prepare(start));
                bot.say("readyok");
                prepared?;
            }
            "setoption" => {
                let value = words.get(3..).unwrap_or_default().join(" ");
                match words.get(1).map(|name| name.to_ascii_lowercase()).as_deref() {
                    Some("game") => self.start = bot.registry.open(&value),
                    Some("agent") => (bot.spec, bot.agent) = (value, None),
                    _ => return Ok(()),
                }
                self.game = self.start.clone();
                self.start.as_ref().map_err(Error::clone)?;
            }
            "uginewgame" => (bot.agent, self.game) = (None, self.start.clone()),
            "position" => {
                self.game = self.position(words);
                self.game.as_ref().map_err(Error::clone)?;
            }
            "query" => {
                bot.say(&format!("response {}", query(self.game.as_ref().map_err(Error::clone)?, words)?))
            }
            "go" => {
                let game = self.game.as_ref().map_err(Error::clone)?;
                // A runner that knows no dice asks for a roll as for any move.
                if let Some(roll) = game.roll(&mut self.dice) {
                    bot.say(&format!("bestmove {roll}"));
                    return Ok(());
                }
                let report = bot.think(game, limits(game, words), interruption, info)?;
                info(&report).into_iter().for_each(|line| bot.say(&line));
                bot.say(&format!("bestmove {}", report.best));
            }
            _ => {}
        }
        Ok(())
    }

    /// Referees send the whole game before every move, so only what is new is played.
    fn position(&mut self, words: &[&str]) -> Result<LiveGame, Error> {
        let (setup, moves) =
            words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
        let (mut game, moves) = (self.start.clone()?, moves.get(1..).unwrap_or_default());
        match setup {
            ["startpos"] | ["fen", "startpos"] => {}
            ["fen", text @ ..] => game.set_position(&text.join(" "))?,
            _ => return Err(Error::input("a position starts with startpos or fen")),
        }
        let leads_here = |last: &LiveGame| {
            last.setup() == game.setup()
                && moves.get(..last.plies()).is_some_and(|same| last.history() == same)
        };
        let mut game = self.game.clone().ok().filter(leads_here).unwrap_or(game);
        moves[game.plies()..].iter().try_for_each(|text| game.play(text))?;
        Ok(game)
    }
}

fn query(game: &LiveGame, words: &[&str]) -> Result<String, Error> {
    let outcomes = game.outcomes();
    Ok(match words.first().copied().unwrap_or_default() {
        "p1turn" => (game.turn() == Turn::Player(Player::FIRST)).to_string(),
        "gameover" => outcomes.is_some().to_string(),
        "result" => match outcomes
            .map(|all| (1..).zip(all).filter(|(_, outcome)| outcome.rank == 1).collect::<Vec<(u8, _)>>())
            .as_deref()
        {
            None => "none".into(),
            Some([(seat, _)]) => format!("p{seat}win"),
            Some(_) => "draw".into(),
        },
        "turn" => match game.turn() {
            Turn::Player(player) => player.to_string(),
            Turn::Chance => "chance".into(),
            Turn::Over => "none".into(),
        },
        "moves" => game.legal().join(" "),
        "scores" => outcomes.map_or("none".into(), |all| {
            all.iter().map(|outcome| outcome.score.to_string()).collect::<Vec<_>>().join(",")
        }),
        other => return Err(Error::input(format!("unknown query {}", quote(other)))),
    })
}

/// The limits of a `go`, and whether it is endless.
fn limits(game: &LiveGame, words: &[&str]) -> (Limits, bool) {
    let after = |name: &str| words.iter().skip_while(|&&word| word != name).nth(1).copied();
    let (mut limits, endless) = (Limits::default(), words.contains(&"infinite"));
    limits.time = after("movetime").and_then(millis);
    limits.depth = after("depth").and_then(|depth| depth.parse().ok());
    limits.nodes = after("nodes").and_then(|nodes| nodes.parse().ok()).or(endless.then_some(u64::MAX));
    if let Turn::Player(player) = game.turn() {
        let increment = after(&format!("p{player}inc")).and_then(millis).unwrap_or_default();
        limits.clock =
            after(&format!("p{player}time")).and_then(millis).map(|remaining| Clock { remaining, increment });
    }
    (limits, endless)
}

fn interruption(line: &str) -> Interruption {
    match line {
        "stop" => Interruption::Stop,
        "quit" => Interruption::StopAndKeep,
        "isready" => Interruption::Answer("readyok".into()),
        _ => Interruption::Keep,
    }
}

fn info(report: &Report) -> Option<String> {
    let (hundredths, time) = ((report.value? * 100.0).round(), report.elapsed.as_millis());
    Some(format!(
        "info depth {} score cp {} time {time} nodes {} pv {}",
        report.depth,
        hundredths as i64,
        report.nodes,
        report.pv.join(" ")
    ))
}
