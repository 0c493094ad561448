//! Positions and records. The rules stay here: the page is told what can be clicked and what then moves.

use std::sync::Arc;

use axum::extract::State;
use plyworks::{Dice, Error, Gesture, LiveGame, Motion, Registry, Turn};
use plyworks_arena::{Record, draw_seed, position_json};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::App;
use crate::reply::{Body, Reply, blocking};

const MOST_MOVES: usize = 5000;

/// A game, perhaps a position to start from, and moves.
#[derive(Deserialize)]
pub(crate) struct Line {
    game: String,
    position: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
}

impl Line {
    pub fn open(&self, registry: &Registry) -> Result<LiveGame, Error> {
        self.replay(registry, |_, _| {})
    }

    /// Shows `each` position to it with the move that is about to be played.
    fn replay(&self, registry: &Registry, mut each: impl FnMut(&LiveGame, &str)) -> Result<LiveGame, Error> {
        if self.moves.len() > MOST_MOVES {
            return Err(Error::input(format!("a game here can have at most {MOST_MOVES} moves")));
        }
        let mut game = registry.open(&self.game)?;
        self.position.as_deref().map_or(Ok(()), |position| game.set_position(position))?;
        for (number, mv) in (1..).zip(&self.moves) {
            each(&game, mv);
            game.play(mv).map_err(|error| error.within(format_args!("move {number}")))?;
        }
        Ok(game)
    }
}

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

pub(crate) async fn show(State(app): State<Arc<App>>, Body(line): Body<Line>) -> Reply {
    blocking(move || {
        let (mut seats, mut remark) = (Vec::new(), None);
        let game = line.replay(&app.registry, |game, mv| {
            seats.push(if let Turn::Player(player) = game.turn() { Some(player.seat()) } else { None });
            if seats.len() == line.moves.len() {
                remark = game.remark(mv);
            }
        })?;
        let mut object = position_json(&game);
        (object["moves"], object["seats"], object["remark"]) =
            (json!(game.history()), json!(seats), json!(remark));
        (object["svg"], object["roll"]) =
            (game.picture().interactive_svg().into(), game.roll(&mut Dice::new(draw_seed()?)).into());
        object["gestures"] = game.gestures().into_iter().map(gesture_json).collect();
        Ok(object)
    })
    .await
}

#[derive(Deserialize)]
pub(crate) struct Import {
    text: String,
    game: Option<String>,
}

pub(crate) async fn import(State(app): State<Arc<App>>, Body(Import { text, game }): Body<Import>) -> Reply {
    blocking(move || {
        let (text, registry) = (plyworks_files::decode(text.as_bytes()), &app.registry);
        // Bare moves or a bare position belong to the game that is open.
        let bare = game.as_deref().filter(|_| !text.contains('=')).map(|spec| {
            let mut game = registry.open(spec)?;
            let read = if text.contains('/') { game.set_position(&text) } else { game.play_all(&text) };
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
    })
    .await
}

#[derive(Deserialize)]
pub(crate) struct Export {
    #[serde(flatten)]
    line: Line,
    #[serde(default)]
    format: String,
}

pub(crate) async fn export(
    State(app): State<Arc<App>>,
    Body(Export { line, format }): Body<Export>,
) -> Reply {
    blocking(move || Ok(json!({ "text": Record::of(&line.open(&app.registry)?).text(&format)? }))).await
}
