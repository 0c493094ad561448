//! What a move is worth to the player who makes it, and when it is a mistake.

use plyworks::{Agent, Error, Limits, LiveGame, Player, Proven, Report, Turn};
use plyworks_core::Score;
use plyworks_search::WIN_VALUE;
use serde_json::{Value, json};

use crate::number;

/// A move is a mistake if it gives up this many of the game's small advantages, or anything that is exact.
const MISTAKE_IN_GRAINS: f64 = 2.0;
/// Where chances are known, it must also cost this much of them, unless a certain result is at stake.
const NOTICEABLE: f64 = 0.03;
/// Below the first of these losses of chance a mistake is called an inaccuracy, and from the second a blunder.
const GRADES: [f64; 2] = [0.1, 0.3];
/// A search to a depth that was chosen for some nodes may take so many times as many.
const SLACK: u64 = 8;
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
    /// Its value.
    pub value: f64,
    /// Whether that is exact.
    pub exact: bool,
    /// The move, and the play expected after it.
    pub line: Vec<String>,
    pub(crate) proven: Option<Proven>,
    /// The plies to a proven win or loss, if known.
    pub(crate) plies: Option<usize>,
    /// The share of the point that the mover can expect, from 0 to 1, if that is known.
    pub(crate) chance: Option<f64>,
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

fn share_of(result: Proven) -> f64 {
    match result {
        Proven::Win => 1.0,
        Proven::Draw => 0.5,
        Proven::Loss => 0.0,
    }
}

impl Assessment {
    /// The same for the opponent, in a game for two.
    pub(crate) fn reversed(self) -> Self {
        let proven = self.proven.map(|proven| match proven {
            Proven::Win => Proven::Loss,
            Proven::Draw => Proven::Draw,
            Proven::Loss => Proven::Win,
        });
        Self { value: -self.value, proven, chance: self.chance.map(|chance| rounded(1.0 - chance)), ..self }
    }

    /// The same one ply earlier, before `mv`.
    pub(crate) fn after(mut self, mv: &str) -> Self {
        self.line.insert(0, mv.into());
        Self { plies: self.plies.map(|plies| plies + 1), ..self }
    }

    /// Better moves have greater ranks: by certain result, then value, and then the quicker win or the slower loss.
    pub(crate) fn rank(&self) -> [f64; 3] {
        let result = self.proven.map_or(0.5, share_of);
        let plies = self.plies.unwrap_or(Score::FAR) as f64;
        [result, self.value, plies * (0.5 - result)]
    }

    /// How much worse this is than `best`.
    pub(crate) fn loss(&self, best: &Self) -> f64 {
        rounded((best.value - self.value).max(0.0))
    }

    /// What to call this move beside `best`, if it is a mistake.
    pub(crate) fn grade(&self, game: &LiveGame, best: &Self) -> Option<&'static str> {
        let lost = best.chance.zip(self.chance).map(|(best, own)| best - own);
        Reviewer::is_mistake(game, best, self).then_some(match lost {
            Some(lost) if lost < GRADES[0] => "inaccuracy",
            Some(lost) if lost >= GRADES[1] => "blunder",
            _ => "mistake",
        })
    }

    pub(crate) fn json(&self) -> Value {
        json!({
            "move": self.line[0],
            "value": number(self.value),
            "exact": self.exact,
            "proven": self.proven.map(|proven| proven.to_string()),
            "plies": self.plies,
            "chance": self.chance.map(number),
            "pv": self.line,
        })
    }
}

/// Judges moves with an agent.
pub struct Reviewer {
    agent: Box<dyn Agent>,
    /// The limits of each search.
    pub limits: Limits,
    /// The value at which the odds of winning are e to 1, if the agent's values are fitted to results.
    scale: Option<f64>,
    /// The engine gives no value only where any move will do, as for the first stones of an opening. That counts as even.
    is_engine: bool,
    /// Among three or more players: a position, and the depth that its search has reached with each number of nodes.
    reach: (String, Vec<(u64, usize)>),
}

impl Reviewer {
    /// A reviewer whose every search is by `agent` under `limits`.
    pub fn new(agent: Box<dyn Agent>, limits: Limits) -> Self {
        Self { agent, limits, scale: None, is_engine: false, reach: Default::default() }
    }

    /// For the engine, whose values tell the chances of winning in a `game` for two that has a network.
    pub(crate) fn with_chances(self, game: &LiveGame) -> Self {
        let layout = game.layout().0;
        let scale = f64::from(layout.scale) / f64::from(Score::UNIT);
        Self { scale: (game.players() == 2 && layout.inputs > 0).then_some(scale), is_engine: true, ..self }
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
            verdict.loss = own.loss(&best);
            verdict.mistake = Self::is_mistake(game, &best, &own);
        }
        Ok(verdict)
    }

    /// Whether the move `own` falls so far short of `best` that it matters.
    #[doc(hidden)]
    pub fn is_mistake(game: &LiveGame, best: &Assessment, own: &Assessment) -> bool {
        let (loss, lost) = (own.loss(best), best.chance.zip(own.chance).map(|(best, own)| best - own));
        let large = loss >= MISTAKE_IN_GRAINS * game.catalogue().grain;
        (large && (lost.is_none_or(|lost| lost >= NOTICEABLE) || best.proven != own.proven))
            || lost.is_some_and(|lost| lost >= GRADES[1])
            || (best.exact && own.exact && loss > 0.0)
    }

    /// Searches the position after the legal move `mv`.
    pub fn assess(&mut self, game: &LiveGame, mv: &str) -> Result<Assessment, Error> {
        let Turn::Player(mover) = game.turn() else { return Err(Error::input("no player is to move")) };
        let mut after = game.clone();
        after.play(mv)?;
        if let (Turn::Player(_), true) = (after.turn(), game.players() > 2)
            && let Some(own) = self.search_only(game, mv)?
        {
            return Ok(own);
        }
        Ok(self.worth(&after, mover)?.after(mv))
    }

    /// The mover's own search of `mv` alone, if the agent can make one.
    fn search_only(&mut self, game: &LiveGame, mv: &str) -> Result<Option<Assessment>, Error> {
        let limits = self.limits.clone();
        if let Some(nodes) = limits.nodes {
            // A ply more or less shifts these values by more than moves differ, so all moves get the same depth.
            self.limits.depth = Some(self.depth_for(game, nodes)?);
            self.limits.nodes = Some(nodes.saturating_mul(SLACK));
        }
        self.limits.only = game.legal().iter().position(|legal| legal.eq_ignore_ascii_case(mv));
        let own = self.best(game);
        self.limits = limits;
        Ok(Some(own?).filter(|own| own.line[0].eq_ignore_ascii_case(mv)))
    }

    /// The depth that a search of this position reaches with so many `nodes`, in whole rounds of two plies.
    fn depth_for(&mut self, game: &LiveGame, nodes: u64) -> Result<usize, Error> {
        if self.reach.0 != game.position() {
            self.reach = (game.position(), Vec::new());
        }
        if let Some(&(_, depth)) = self.reach.1.iter().find(|(known, _)| *known == nodes) {
            return Ok(depth);
        }
        let depth = (self.search(game, &mut |_| {})?.depth / 2).max(1) * 2;
        self.reach.1.push((nodes, depth));
        Ok(depth)
    }

    /// What turns a search's report into the assessment of its move.
    pub(crate) fn reader(&self) -> impl Fn(&Report) -> Assessment + use<> {
        let scale = self.scale;
        move |report| {
            let value = report.value.unwrap_or(0.0);
            let estimate = scale.map(|scale| rounded(1.0 / (1.0 + (-value / scale).exp())));
            let (exact, proven, plies) = (report.exact, report.proven, report.plies);
            let chance = proven.map(share_of).or(estimate);
            Assessment { value, exact, line: report.pv.clone(), proven, plies, chance }
        }
    }

    /// Searches the position of `game`, and assesses the best move.
    pub(crate) fn best(&mut self, game: &LiveGame) -> Result<Assessment, Error> {
        let report = self.search(game, &mut |_| {})?;
        self.read(&report)
    }

    /// The assessment of a finished search's move, unless the agent has no values.
    pub(crate) fn read(&self, report: &Report) -> Result<Assessment, Error> {
        if report.value.is_none() && !self.is_engine && !self.limits.signal.is_stopped() {
            return Err(Error::input("this agent gives no values to judge moves by"));
        }
        Ok(self.reader()(report))
    }

    /// What the position of `game` is worth to `player`.
    pub(crate) fn worth(&mut self, game: &LiveGame, player: Player) -> Result<Assessment, Error> {
        match game.turn() {
            Turn::Player(mover) if mover == player => self.best(game),
            Turn::Player(_) if game.players() == 2 => Ok(self.best(game)?.reversed()),
            // One player's value says nothing of another's, so play goes on until it is this player's turn.
            Turn::Player(_) => {
                let (reply, mut after) = (self.best(game)?.line.swap_remove(0), game.clone());
                after.play(&reply)?;
                let worth = self.worth(&after, player)?.after(&reply);
                Ok(Assessment { exact: false, proven: None, plies: None, chance: None, ..worth })
            }
            Turn::Chance => self.average(game, player),
            Turn::Over => Ok(ending(game, player)),
        }
    }

    fn average(&mut self, game: &LiveGame, player: Player) -> Result<Assessment, Error> {
        let (mut value, mut chance, mut results) = (0.0, Some(0.0), Vec::new());
        for (roll, odds) in game.odds() {
            let mut after = game.clone();
            after.play(&roll)?;
            let own = self.worth(&after, player)?;
            value += odds
                * if own.value.abs() >= WIN_VALUE { WIN_AMONG_ROLLS.copysign(own.value) } else { own.value };
            chance = chance.zip(own.chance).map(|(sum, own)| sum + odds * own);
            results.push((own.proven, own.value));
        }
        results.dedup();
        let (proven, value) = match results[..] {
            [(Some(proven), value)] => (Some(proven), value),
            _ => (None, rounded(value)),
        };
        Ok(Assessment {
            value,
            exact: false,
            line: Vec::new(),
            proven,
            plies: None,
            chance: chance.map(rounded),
        })
    }
}

/// What a finished game is worth to `player`.
fn ending(game: &LiveGame, player: Player) -> Assessment {
    let (mut others, catalogue) = (game.outcomes().unwrap_or_default(), game.catalogue());
    let own = others.remove(player.index());
    let rival = others.into_iter().min_by_key(|other| other.rank).unwrap_or(own);
    let (result, sign) = match own.rank.cmp(&rival.rank) {
        std::cmp::Ordering::Less => (Proven::Win, 1.0),
        std::cmp::Ordering::Equal => (Proven::Draw, 0.0),
        std::cmp::Ordering::Greater => (Proven::Loss, -1.0),
    };
    let value = if catalogue.given {
        rounded(own.score.into())
    } else if catalogue.margins {
        f64::from(own.score - rival.score)
    } else {
        WIN_VALUE * sign
    };
    let proven = (!catalogue.given).then_some(result);
    let plies = proven.filter(|&result| result != Proven::Draw).map(|_| 0);
    Assessment { value, exact: true, line: Vec::new(), proven, plies, chance: proven.map(share_of) }
}
