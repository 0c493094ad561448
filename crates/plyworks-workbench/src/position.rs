//! Positions. The rules stay here: the page is told what can be clicked and what then moves.

use plyworks::{Dice, Gesture, LiveGame, Motion, Turn};
use plyworks_core::{Branch, GivenTree, Piece};
use serde_json::{Value, json};

use crate::json::turn_json;
use crate::position_json;

fn gesture_json((mv, gesture): (String, Gesture)) -> Value {
    let clicks = gesture.clicks.iter().map(|click| match &click.offer {
        Some((question, answer)) => json!({ "spot": click.spot, "question": question, "answer": answer }),
        None => json!({ "spot": click.spot }),
    });
    let motions = gesture.motions.iter().filter_map(|motion| match motion {
        Motion::Stones(from, to, count) => {
            Some(json!({ "kind": "stones", "spots": [from, to], "count": count }))
        }
        Motion::Travel(spots) => Some(json!({ "kind": "travel", "spots": spots })),
        Motion::Roll(spot) => Some(json!({ "kind": "roll", "spots": [spot] })),
        _ => None,
    });
    json!({ "move": mv, "clicks": clicks.collect::<Value>(), "motions": motions.collect::<Value>() })
}

/// A hand-made tree for the page's editor, with its values and probabilities as they are written.
fn given_json(tree: &GivenTree) -> Value {
    let child = |branch: &Branch| {
        let mut child = given_json(&branch.tree);
        child["move"] = branch.label.as_str().into();
        child["probability"] = (tree.turn == Turn::Chance).then(|| tree.probability(branch)).into();
        child
    };
    let children: Value = tree.branches.iter().map(child).collect();
    json!({ "turn": turn_json(tree.turn), "value": tree.value_text(), "children": children })
}

/// The position of `game` with all that a page needs to show it. At a chance node, `seed` rolls the die.
pub(crate) fn show(mut game: LiveGame, seed: u64) -> Value {
    let (mut object, moves) = (position_json(&game), game.history());
    object["svg"] = game.picture().interactive_svg().into();
    object["roll"] = game.roll(&mut Dice::new(seed)).into();
    object["gestures"] = game.gestures().into_iter().map(gesture_json).collect();
    if let (true, Ok(tree)) = (game.catalogue().given, GivenTree::parse(&game.position(), game.players())) {
        object["given"] = given_json(&tree);
    }
    let caption = game.caption();
    object["pieces"] =
        json!((!caption.pieces.is_empty()).then(|| Vec::from_iter(caption.pieces.iter().map(Piece::token))));
    (object["standings"], object["stage"]) = (caption.standings.into(), caption.stage.into());
    (object["decisive"], object["prompt"]) = (caption.decisive.into(), caption.prompt.into());
    object["passed"] = crate::editor::passed(&game).into();
    let (mut seats, mut remarks) = (Vec::new(), Vec::new());
    while game.undo() {
        remarks.push(game.remark(&moves[game.plies()]));
        seats.push(if let Turn::Player(player) = game.turn() { Some(player.seat()) } else { None });
    }
    seats.reverse();
    remarks.reverse();
    object["remark"] = remarks.last().cloned().flatten().into();
    (object["moves"], object["seats"], object["remarks"]) = (moves.into(), seats.into(), remarks.into());
    object
}
