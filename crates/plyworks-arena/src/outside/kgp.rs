//! The server's side of the Kalah Game Protocol. A bot sends moves until its time is up, and the last one counts.

use std::cell::RefCell;
use std::time::Duration;

use plyworks::{Error, LiveGame, Outcome, Report, Signal, Turn};
use plyworks_core::{Rng, quote};
use xxhash_rust::xxh3::xxh3_64;

use super::link::Link;
use crate::conditions::Request;
use crate::courses::{KgpLine, SWAP, kgp_board};
use crate::referee::{Contestant, Fault};
use crate::{Conditions, Ending};

/// The protocol has the server move at random for a bot that sends no move. One that does so this often running has
/// stopped playing, and forfeits.
const MOST_SILENCES: usize = 5;
/// The course's Java library has a race in which it drops its moves and yields. So a bot that yields with no move is asked
/// again while it has time, up to this often in all.
const MOST_ASKS: usize = 16;
/// A bot thinks until it is stopped, so it is given one part in this many of its clock for a move.
const CLOCK_SHARE: u32 = 20;
const USUAL_TIME: Duration = Duration::from_secs(1);

pub(super) fn is_answer(line: &str) -> bool {
    ["mode", "move", "yield", "ping"].contains(&KgpLine::new(line).name)
}

pub(super) struct Kgp {
    link: Link,
    /// The id of our last command. Ours are even, and the bot's odd.
    id: u64,
    silences: usize,
}

impl Kgp {
    pub fn new(link: Link) -> Self {
        Self { link, id: 0, silences: 0 }
    }

    fn next_id(&mut self) -> String {
        self.id += 2;
        self.id.to_string()
    }

    /// The last move that it sends within `time`, and the time that it took.
    fn listen(
        &mut self,
        board: &str,
        time: Duration,
        signal: &Signal,
    ) -> Result<(Option<String>, Duration), Fault> {
        let (id, last, pongs) = (self.next_id(), RefCell::new(None), RefCell::new(String::new()));
        let is_done = |line: &str| {
            let line = KgpLine::new(line);
            let is_current = line.reference == id || line.reference.is_empty();
            match line.name {
                "move" if is_current => *last.borrow_mut() = Some(line.argument.to_owned()),
                "ping" => *pongs.borrow_mut() = line.reply("pong") + "\n",
                _ => {}
            }
            is_current && line.name == "yield"
        };
        let took = match self.link.ask(format!("{id} state {board}\r\n"), ("a move", &is_done), time, signal)
        {
            Ok((_, took)) => took.min(time),
            Err(Fault::Forfeit(Ending::Time, _)) => time,
            Err(fault) => return Err(fault),
        };
        let stop = self.next_id();
        self.link.tell(format!("{stop}@{id} stop\r\n{}", pongs.take()));
        Ok((last.take(), took))
    }
}

impl Contestant for Kgp {
    fn start(&mut self, _: &LiveGame, conditions: &Conditions, signal: &Signal) -> Result<(), Fault> {
        let (greeting, is_mode) =
            (format!("{} kgp 1 0 1\r\n", self.next_id()), |line: &str| KgpLine::new(line).name == "mode");
        let wanted = "mode freeplay, by TCP to KGP_HOST and KGP_PORT,";
        let (line, _) = self.link.ask(greeting, (wanted, &is_mode), conditions.start_time, signal)?;
        let line = KgpLine::new(&line);
        if !["freeplay", "simple"].contains(&line.argument) {
            return Err(Fault::Forfeit(
                Ending::Crash,
                format!("it asked for the mode {}, not freeplay", quote(line.argument)),
            ));
        }
        let id = self.next_id();
        self.link.tell(format!("{id}{}{} ok\r\n", if line.id.is_empty() { "" } else { "@" }, line.id));
        Ok(())
    }

    fn choose(&mut self, game: &LiveGame, request: &Request) -> Result<Report, Fault> {
        let Turn::Player(mover) = game.turn() else {
            return Err(Error::input("no player is to move").into());
        };
        let (mut pits, board) = (game.legal(), kgp_board(game, mover));
        pits.retain(|pit| pit != SWAP);
        if pits.len() == 1 {
            return Ok(Report::new(pits.remove(0)));
        }
        let share = request
            .limits
            .clock
            .map(|clock| (clock.remaining / CLOCK_SHARE + clock.increment).min(clock.remaining));
        let time = share.into_iter().chain(request.limits.time).min().unwrap_or(USUAL_TIME);
        let (mut sent, mut took) = (None, Duration::ZERO);
        for _ in 0..MOST_ASKS {
            let (mv, more) = self.listen(&board, time - took, &request.limits.signal)?;
            (sent, took) = (mv, took + more);
            if sent.is_some() || took == time {
                break;
            }
        }
        self.silences = if sent.is_some() { 0 } else { self.silences + 1 };
        if self.silences == MOST_SILENCES {
            let cause =
                format!("it sent no move within {} ms, {MOST_SILENCES} times running", time.as_millis());
            return Err(Fault::Forfeit(Ending::Time, cause));
        }
        let any = || pits.swap_remove(Rng::new(xxh3_64(board.as_bytes())).below(pits.len()));
        let mut report = Report::new(sent.unwrap_or_else(any));
        report.elapsed = took;
        Ok(report)
    }

    fn finish(&mut self, _: &LiveGame, _: &[Outcome]) {
        self.link.part("goodbye\r\n");
    }

    fn output(&self) -> String {
        self.link.output()
    }
}
