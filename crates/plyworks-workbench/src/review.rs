//! Looking back over a game: each move beside the one that an agent prefers.

use plyworks::{Error, LiveGame, Player, Proven, Turn};
use plyworks_search::WIN_VALUE;
use serde_json::{Value, json};

use crate::{Assessment, Reviewer, number};

/// The nodes of each search, unless the request names an agent or a number.
pub(crate) const REVIEW_NODES: u64 = 100_000;
/// With these, the engine asks a game's solver about the same positions as it does in an analysis.
const SOLVING_NODES: u64 = 30_000_000;
/// A move that looked best and turned out badly is searched again with so many times the nodes.
const SECOND_LOOK: u64 = 8;

/// The verdict on the move `played` beside `best`, in the position of `game`.
pub(crate) fn verdict_json(game: &LiveGame, played: &Assessment, best: &Assessment) -> Value {
    let grade = played.grade(game, best);
    json!({
        "ply": game.plies(),
        "seat": crate::json::turn_json(game.turn()),
        "move": played.line[0],
        "best": best.line[0],
        "loss": number(played.loss(best)),
        "mistake": grade.is_some(),
        "grade": grade,
        "played": played.json(),
        "better": best.json(),
    })
}

/// A move beside the best one, in the position of `game`.
struct Comparison {
    game: LiveGame,
    played: Assessment,
    best: Assessment,
    /// What the position is worth to its mover.
    worth: Assessment,
}

impl Comparison {
    fn new(game: &LiveGame, reviewer: &mut Reviewer, mut played: Assessment) -> Result<Self, Error> {
        let (mut root, nodes, mv) = (reviewer.best(game)?, reviewer.limits.nodes, played.line[0].clone());
        let is_surprise = |root: &Assessment| root.line[0] == mv && played.grade(game, root).is_some();
        if is_surprise(&root) && root.proven.is_none() && nodes.is_some_and(|nodes| nodes < SOLVING_NODES) {
            reviewer.limits.nodes = nodes.map(|nodes| nodes * SECOND_LOOK);
            root = reviewer.best(game)?;
            reviewer.limits.nodes = nodes;
        }
        // Two searches of one move must not leave a fall in the graph that no mark explains. A proof decides between
        // them, or else the search that began later in the game.
        if is_surprise(&root) && game.players() == 2 {
            if root.proven.is_some() { played = root.clone() } else { root = played.clone() }
        }
        let best = if root.line[0] == mv {
            played.clone()
        } else if root.exact || (root.proven.is_some() && !game.catalogue().margins) {
            root.clone()
        } else {
            // The best move gets a search like that of the move played, so that the two values see equally far. It is
            // still no better than the position, or a mistake could be marked where the graph shows no fall.
            let deeper = reviewer.assess(game, &root.line[0])?;
            let trusted = deeper.proven.is_some() || game.players() > 2 || deeper.rank() < root.rank();
            if trusted { deeper } else { root.clone() }
        };
        let best = if played.rank() > best.rank() { played.clone() } else { best };
        // What the search of the position has overlooked, either way, must show in the value of the move before.
        let won = best.proven == Some(Proven::Win) && root.proven.is_none();
        let overlooked = won || root.grade(game, &best).is_some() || best.grade(game, &root).is_some();
        Ok(Self { game: game.clone(), worth: if overlooked { best.clone() } else { root }, played, best })
    }

    /// What the position is worth to `player`, in a game for two.
    fn worth_to(&self, player: Player) -> Assessment {
        if self.game.turn() == Turn::Player(player) {
            self.worth.clone()
        } else {
            self.worth.clone().reversed()
        }
    }

    /// Takes in a proof that the mover has lost whatever they play.
    fn doom(&mut self) {
        if self.played.proven != Some(Proven::Loss) {
            let (proven, value) = (Some(Proven::Loss), -WIN_VALUE);
            self.played = Assessment { value, proven, chance: Some(0.0), ..self.played.clone() };
        }
        (self.best, self.worth) = (self.played.clone(), self.played.clone());
    }
}

/// Judges each move that led to `game` from ply `first` on. It goes from the last back, so that the table knows what
/// was to come. With `solving`, the searches may use the game's solver, for as long as that gives exact values.
pub(crate) fn review(
    mut game: LiveGame,
    mut reviewer: Reviewer,
    first: usize,
    mut solving: bool,
    progress: &mut dyn FnMut(Value),
) -> Result<Value, Error> {
    let (mut verdicts, mut stopped, nodes) = (Vec::new(), false, reviewer.limits.nodes);
    let mut tell = |(own, value): (Comparison, f64)| {
        let mut verdict = verdict_json(&own.game, &own.played, &own.best);
        verdict["value"] = number(value);
        progress(verdict.clone());
        verdicts.push(verdict);
    };
    // The last move judged, with the value for seat 1. It is told only once the move before it cannot change it.
    let mut later: Option<(Comparison, f64)> = None;
    let duel = game.players() == 2;
    for mv in game.history().into_iter().skip(first).rev() {
        game.undo();
        let Turn::Player(mover) = game.turn() else { continue };
        reviewer.limits.nodes = if solving { Some(SOLVING_NODES) } else { nodes };
        let next = later.as_mut().filter(|(next, _)| duel && next.game.plies() == game.plies() + 1);
        let played = match &next {
            Some((next, _)) => next.worth_to(mover).after(&mv),
            None => reviewer.assess(&game, &mv)?,
        };
        if solving && !played.exact {
            (solving, reviewer.limits.nodes) = (false, nodes);
        }
        let was_open = played.proven.is_none();
        let own = Comparison::new(&game, &mut reviewer, played)?;
        let value = match duel || mover == Player::FIRST {
            true => own.worth_to(Player::FIRST).value,
            false => reviewer.worth(&game, Player::FIRST)?.value,
        };
        stopped = reviewer.limits.signal.is_stopped();
        if stopped {
            break;
        }
        let is_won = was_open && own.played.proven == Some(Proven::Win) && !game.catalogue().margins;
        if let Some((next, value)) = next.filter(|(next, _)| is_won && next.game.turn() != game.turn()) {
            next.doom();
            *value = next.worth_to(Player::FIRST).value;
        }
        later.replace((own, value)).into_iter().for_each(&mut tell);
    }
    later.into_iter().for_each(tell);
    verdicts.reverse();
    Ok(json!({ "verdicts": verdicts, "stopped": stopped }))
}
