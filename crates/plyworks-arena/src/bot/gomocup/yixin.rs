//! The commands that Yixin-Board adds to the protocol.

use std::time::{Duration, Instant};

use plyworks::{Error, LiveGame};
use plyworks_search::MAX_THREADS;
use plyworks_workbench::points::{self, CHOICES, Point};

use super::ranking::Ranking;
use super::settings::LARGEST_HASH_MIB;
use super::{Bot, Side, State, interruption, listed, pair, spelled};

/// The most moves that are shown as defences.
const MOST_DEFENCES: usize = 32;

impl State {
    /// The lines that answer a `command` of the dialect, or `None` if it has no such command.
    pub(super) fn extension(
        &mut self,
        bot: &mut Bot<'_>,
        command: &str,
        rest: &str,
    ) -> Result<Option<Vec<String>>, Error> {
        let aim = rest.parse::<i32>().map_or(0.0, |hundredths| f64::from(hundredths) / 100.0);
        let mut lines = Vec::new();
        match command {
            "YXBOARD" => self.set_board(bot)?,
            "YXSHOWFORBID" => lines.push(self.forbidden(bot)?),
            "YXSHOWINFO" => lines.extend([
                format!("MESSAGE INFO MAX_THREAD_NUM {MAX_THREADS}"),
                format!("MESSAGE INFO MAX_HASH_SIZE {}", (LARGEST_HASH_MIB << 10).ilog2()),
            ]),
            "YXHASHCLEAR" => bot.agent = None,
            "YXBLOCK" | "YXBLOCKUNDO" => {
                let points = listed(bot)?.iter().map(|line| pair(line)).collect::<Result<Vec<_>, _>>()?;
                self.blocked.retain(|point| !points.contains(point));
                self.blocked.extend(points.into_iter().filter(|_| command == "YXBLOCK"));
            }
            "YXBLOCKRESET" => self.blocked.clear(),
            // Yixin-Board sends these unasked. We have no blocked paths, and nothing in a database.
            "YXBLOCKPATHRESET" => {}
            "YXQUERYDATABASEALL" => _ = listed(bot)?,
            "YXNBEST" => lines.push(spelled(self.rank(bot, rest.parse().unwrap_or(1), None, 1)?)),
            "YXSEARCHDEFEND" => lines.push(spelled(self.rank(bot, MOST_DEFENCES, None, 1)?)),
            "YXBALANCEONE" => lines.push(spelled(self.rank(bot, 1, Some(aim), 1)?)),
            "YXBALANCETWO" => {
                let first = self.rank(bot, 1, Some(aim), 2)?;
                self.change_sides();
                let second = self.rank(bot, 1, Some(-aim), 2);
                self.change_sides();
                lines.push(format!("{} {}", spelled(first), spelled(second?)));
            }
            "YXSWAP2STEP1" | "YXSWAP2STEP2" | "YXSWAP2STEP3" => {
                let stones =
                    self.stones.iter().map(|&(point, _)| point).filter(|_| command != "YXSWAP2STEP1");
                let stones: Vec<Point> = stones.collect();
                let moves = self.open(bot, &stones, false)?;
                let round = 1 + usize::from(stones.len() > 3);
                let placed = (stones.len() + 1..).zip(moves.iter().filter_map(|mv| points::point(mv)));
                lines.extend(placed.map(|(number, (x, y))| format!("MESSAGE SWAP2 MOVE{number} {x} {y}")));
                let answer = CHOICES.iter().zip(["YES", "NO"]).find(|(choice, _)| moves[0] == **choice);
                lines.extend(answer.map(|(_, word)| format!("MESSAGE SWAP2 SWAP{round} {word}")));
            }
            _ => return Ok(None),
        }
        Ok(Some(lines))
    }

    fn change_sides(&mut self) {
        self.stones
            .iter_mut()
            .for_each(|(_, side)| *side = if *side == Side::Own { Side::Other } else { Side::Own });
    }

    /// The points that are forbidden to the side to move.
    fn forbidden(&self, bot: &Bot<'_>) -> Result<String, Error> {
        let game = self.game(bot)?;
        let (legal, is_open) = (game.legal(), game.outcomes().is_none() || is_stuck(&game));
        let forbidden =
            self.empty()?.into_iter().filter(|&point| is_open && !legal.contains(&points::name(point)));
        Ok(format!("FORBID {}.", forbidden.map(|(x, y)| format!("{x:02}{y:02}")).collect::<String>()))
    }

    /// Shows the `keep` best moves that are not blocked, or those nearest to the value `aim`, and plays the first. It
    /// is one of so many `parts` of an answer.
    pub(super) fn rank(
        &mut self,
        bot: &mut Bot<'_>,
        keep: usize,
        aim: Option<f64>,
        parts: u32,
    ) -> Result<Point, Error> {
        let (start, game, audience) = (Instant::now(), self.game(bot)?, self.audience());
        if game.outcomes().is_some() {
            return self.search(bot);
        }
        let is_free = |mv: &String| points::point(mv).is_some_and(|point| !self.blocked.contains(&point));
        let legal: Vec<String> = game.legal().into_iter().filter(is_free).collect();
        let mut limits = self.settings.limits(Duration::ZERO);
        (limits.time, limits.nodes) =
            (limits.time.map(|time| time / parts), limits.nodes.map(|nodes| nodes / u64::from(parts)));
        let best = bot.work(&game, (limits, false), interruption, |agent, limits, say| {
            // The candidates leave out a move that wins outright, which the shortest of searches finds.
            let mut glance = limits.clone();
            glance.depth = Some(1);
            let mut moves = vec![agent.choose(&game, &glance, &mut |_| {})?.best];
            moves.extend(game.candidates().into_iter().filter(|mv| *mv != moves[0]).collect::<Vec<_>>());
            moves.retain(|mv| legal.contains(mv));
            if moves.len() < keep.max(1) || aim.is_some() {
                moves.extend(legal.iter().filter(|mv| !moves.contains(mv)).cloned().collect::<Vec<_>>());
            }
            if moves.is_empty() {
                return Err(Error::input("every point is blocked"));
            }
            Ranking { moves, keep, aim }.run(agent, &game, limits, &|reports| {
                (1..)
                    .zip(reports)
                    .flat_map(|(rank, report)| audience.lines(report, Some(rank)))
                    .for_each(say);
            })
        })?;
        self.settings.charge(start.elapsed());
        self.adopt(&best[0].best)
    }
}

/// Whether the game has ended only because black has no point but forbidden ones.
pub(super) fn is_stuck(game: &LiveGame) -> bool {
    game.outcomes().is_some_and(|outcomes| outcomes[0].rank != outcomes[1].rank)
        && game.caption().decisive.is_empty()
}
