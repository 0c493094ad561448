//! Looking back over a game: each move beside the one that an agent prefers.

use plyworks::{Error, LiveGame, Player, Turn};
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

/// What the position of `game` is worth to its mover, and the best move to set beside `played`.
fn compare(
    game: &LiveGame,
    reviewer: &mut Reviewer,
    played: &Assessment,
) -> Result<(Assessment, Assessment), Error> {
    let (mut root, nodes) = (reviewer.best(game)?, reviewer.limits.nodes);
    let is_played = |root: &Assessment| root.line[0] == played.line[0];
    if is_played(&root)
        && nodes.is_some_and(|nodes| nodes < SOLVING_NODES)
        && played.grade(game, &root).is_some()
    {
        reviewer.limits.nodes = nodes.map(|nodes| nodes * SECOND_LOOK);
        root = reviewer.best(game)?;
        reviewer.limits.nodes = nodes;
    }
    let best = if is_played(&root) {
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
    let won = best.proven == Some(plyworks::Proven::Win) && root.proven.is_none();
    // What the search of the position has overlooked must count against the move that allowed it.
    let overlooked = won || root.grade(game, &best).is_some();
    Ok((if overlooked { best.clone() } else { root }, best))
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
    // The position after the move in hand, if it has been searched: its mover, and its worth to them.
    let mut later: Option<(Player, Assessment)> = None;
    for mv in game.history().into_iter().skip(first).rev() {
        game.undo();
        let known = later.take().filter(|_| game.players() == 2);
        let Turn::Player(mover) = game.turn() else { continue };
        reviewer.limits.nodes = if solving { Some(SOLVING_NODES) } else { nodes };
        let played = match known {
            Some((next, worth)) => if next == mover { worth } else { worth.reversed() }.after(&mv),
            None => reviewer.assess(&game, &mv)?,
        };
        if solving && !played.exact {
            (solving, reviewer.limits.nodes) = (false, nodes);
        }
        let (worth, best) = compare(&game, &mut reviewer, &played)?;
        let value = match mover {
            Player::FIRST => worth.value,
            _ if game.players() == 2 => -worth.value,
            _ => reviewer.worth(&game, Player::FIRST)?.value,
        };
        stopped = reviewer.limits.signal.is_stopped();
        if stopped {
            break;
        }
        let mut verdict = verdict_json(&game, &played, &best);
        verdict["value"] = number(value);
        progress(verdict.clone());
        verdicts.push(verdict);
        later = Some((mover, worth));
    }
    verdicts.reverse();
    Ok(json!({ "verdicts": verdicts, "stopped": stopped }))
}
