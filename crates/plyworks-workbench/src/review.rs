//! Looking back over a game: each move beside the one that an agent prefers.

use plyworks::{Agent, Error, Limits, LiveGame, Player, Report, Turn};
use plyworks_search::WIN_VALUE;
use serde_json::{Value, json};

use crate::number;

/// A move is a mistake if it gives up this many of the game's small advantages, or anything that is exact.
const MISTAKE_IN_GRAINS: f64 = 2.0;
/// What a win counts for in an average over dice.
const WIN_AMONG_ROLLS: f64 = 10.0;

/// What a [`Reviewer`] thinks of one move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The search of the position before the move.
    pub report: Report,
    /// How much worse for the mover it is than the report's move; never negative.
    pub loss: f64,
    /// Whether that is enough to matter.
    pub mistake: bool,
}

/// What one move is worth to the player who makes it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assessment {
    /// Its value. Among three or more players it is minus the value to the next.
    pub value: f64,
    /// Whether that is exact.
    pub exact: bool,
    /// The move, and the play expected after it.
    pub line: Vec<String>,
}

fn loss(best: &Assessment, own: &Assessment) -> f64 {
    ((best.value - own.value).max(0.0) * 1000.0).round() / 1000.0
}

/// Judges moves with an agent.
pub struct Reviewer {
    agent: Box<dyn Agent>,
    /// The limits of each search.
    pub limits: Limits,
}

impl Reviewer {
    /// A reviewer whose every search is by `agent` under `limits`.
    pub fn new(agent: Box<dyn Agent>, limits: Limits) -> Self {
        Self { agent, limits }
    }

    /// Searches the position of `game`.
    pub fn search(&mut self, game: &LiveGame, progress: &mut dyn FnMut(&Report)) -> Result<Report, Error> {
        self.agent.choose(game, &self.limits, progress)
    }

    /// Judges `played` in the position of `game`.
    pub fn judge(&mut self, game: &LiveGame, played: &str) -> Result<Verdict, Error> {
        let report = self.search(game, &mut |_| {})?;
        let mut verdict = Verdict { report, loss: 0.0, mistake: false };
        if verdict.report.best != played {
            // Both moves get a search of their own, so that the two values see equally far.
            let (best, own) = (self.assess(game, &verdict.report.best)?, self.assess(game, played)?);
            verdict.loss = loss(&best, &own);
            verdict.mistake = Self::is_mistake(game, &best, &own);
        }
        Ok(verdict)
    }

    /// Whether the move `own` falls so far short of `best` that it matters.
    #[doc(hidden)]
    pub fn is_mistake(game: &LiveGame, best: &Assessment, own: &Assessment) -> bool {
        let loss = loss(best, own);
        loss >= MISTAKE_IN_GRAINS * game.catalogue().grain || (best.exact && own.exact && loss > 0.0)
    }

    /// Searches the position after the legal move `mv`.
    pub fn assess(&mut self, game: &LiveGame, mv: &str) -> Result<Assessment, Error> {
        let Turn::Player(mover) = game.turn() else { return Err(Error::input("no player is to move")) };
        let mut after = game.clone();
        after.play(mv)?;
        let mut line = vec![mv.into()];
        let (value, exact) = self.value(&mut after, mover, &mut line)?;
        Ok(Assessment { value, exact, line })
    }

    fn value(
        &mut self,
        game: &mut LiveGame,
        player: Player,
        line: &mut Vec<String>,
    ) -> Result<(f64, bool), Error> {
        match game.turn() {
            Turn::Player(mover) => {
                let report = self.search(game, &mut |_| {})?;
                let value =
                    report.value.ok_or_else(|| Error::input("this agent gives no values to judge moves by"));
                let value = if self.limits.signal.is_stopped() { value.unwrap_or(0.0) } else { value? };
                line.extend(report.pv);
                Ok((if mover == player { value } else { -value }, report.exact))
            }
            Turn::Chance => {
                let (rolls, mut sum) = (game.odds(), 0.0);
                for (roll, odds) in &rolls {
                    game.play(roll)?;
                    let (value, _) = self.value(game, player, &mut Vec::new())?;
                    sum +=
                        odds * if value.abs() >= WIN_VALUE { WIN_AMONG_ROLLS.copysign(value) } else { value };
                    game.undo();
                }
                Ok(((sum * 1000.0).round() / 1000.0, false))
            }
            Turn::Over => {
                let mut others = game.outcomes().unwrap_or_default();
                let own = others.remove(player.index());
                let rival = others.into_iter().min_by_key(|other| other.rank).unwrap_or(own);
                let sign = f64::from((i32::from(rival.rank) - i32::from(own.rank)).signum());
                Ok((
                    if game.catalogue().given {
                        (f64::from(own.score) * 1000.0).round() / 1000.0
                    } else if game.catalogue().margins {
                        f64::from(own.score - rival.score)
                    } else {
                        WIN_VALUE * sign
                    },
                    true,
                ))
            }
        }
    }
}

/// Judges each move that led to `game`, from the last back, so that the table knows what was to come.
pub(crate) fn review(
    mut game: LiveGame,
    mut reviewer: Reviewer,
    progress: &mut dyn FnMut(Value),
) -> Result<Value, Error> {
    let (mut verdicts, mut stopped) = (Vec::new(), false);
    for (ply, played) in game.history().into_iter().enumerate().rev() {
        game.undo();
        let Turn::Player(mover) = game.turn() else { continue };
        let verdict = reviewer.judge(&game, &played)?;
        stopped = reviewer.limits.signal.is_stopped();
        if stopped {
            break;
        }
        let value = verdict.report.value.unwrap_or(0.0) * if mover == Player::FIRST { 1.0 } else { -1.0 };
        let entry = json!({
            "ply": ply,
            "seat": mover.seat(),
            "move": played,
            "value": number(value),
            "best": verdict.report.best,
            "loss": number(verdict.loss),
            "mistake": verdict.mistake,
        });
        progress(entry.clone());
        verdicts.push(entry);
    }
    verdicts.reverse();
    Ok(json!({ "verdicts": verdicts, "stopped": stopped }))
}
