//! Positions and records. The rules stay here: the page is told what can be clicked and what then moves.

use plyworks::{Dice, Error, Gesture, LiveGame, Motion, Registry, Turn};
use plyworks_core::{Branch, GivenTree};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::json::turn_json;
use crate::{Line, Record, Workbench, position_json};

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
    let (mut seats, mut remark) = (Vec::new(), None);
    while game.undo() {
        if seats.is_empty() {
            remark = game.remark(&moves[game.plies()]);
        }
        seats.push(if let Turn::Player(player) = game.turn() { Some(player.seat()) } else { None });
    }
    seats.reverse();
    (object["moves"], object["seats"], object["remark"]) = (moves.into(), seats.into(), remark.into());
    object
}

/// The text of a record, or bare moves or a bare position of `game`.
#[derive(Deserialize)]
pub struct Import {
    text: String,
    game: Option<String>,
}

impl Import {
    pub(crate) fn read(&self, registry: &Registry) -> Result<Value, Error> {
        let text = plyworks_files::decode(self.text.as_bytes());
        // Bare moves or a bare position belong to the game that is open.
        let bare = self.game.as_deref().filter(|_| !text.contains('=')).map(|spec| {
            let mut game = registry.open(spec)?;
            let read = match text.contains(['/', '[']) {
                true => game.set_position(&text),
                false => game.play_all(&text).or_else(|error| game.set_position(&text).map_err(|_| error)),
            };
            read.map(|()| Record::of(&game))
        });
        let record = match (bare, Record::parse("the record", &text, registry, None)) {
            (Some(Ok(record)), _) | (_, Ok(record)) => record,
            (Some(Err(error)), _) if !text.contains(['(', ':']) => return Err(error),
            (_, Err(error)) => return Err(error),
        };
        let mut object = record.json();
        object["game"] = record.game.into();
        Ok(object)
    }
}

/// A line, and the format to write it in.
#[derive(Deserialize)]
pub struct Export {
    #[serde(flatten)]
    line: Line,
    #[serde(default)]
    format: String,
}

impl Export {
    pub(crate) fn write(&self, workbench: &Workbench) -> Result<Value, Error> {
        Ok(json!({ "text": Record::of(&workbench.open(&self.line)?).text(&self.format)? }))
    }
}
