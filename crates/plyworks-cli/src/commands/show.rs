//! `plyworks show`.

use plyworks::{LiveGame, Outcome, Registry, Turn};
use serde_json::{Value, json};

use crate::args::Show;
use crate::output::{Failure, field, say};
use crate::{board, figures};

pub fn run(args: &Show, registry: &Registry) -> Result<(), Failure> {
    let game = args.setup.open(registry)?;
    if args.format.json {
        return Ok(say!("{}", position_json(&game))?);
    }
    say!("{}\n", board::draw(&game.scene()))?;
    field("game", game.spec())?;
    field("position", game.position())?;
    if let Some(outcomes) = game.outcomes() {
        return Ok(field("result", figures::result(&outcomes))?);
    }
    field(
        "turn",
        if let Turn::Player(player) = game.turn() {
            format!("player {player}")
        } else {
            "a die is rolled".into()
        },
    )?;
    Ok(field("legal", game.legal().join(" "))?)
}

fn position_json(game: &LiveGame) -> Value {
    let by_seat = |part: fn(&Outcome) -> Value| {
        game.outcomes().map(|outcomes| outcomes.iter().map(part).collect::<Value>())
    };
    json!({
        "game": game.spec(),
        "position": game.position(),
        "turn": match game.turn() {
            Turn::Player(player) => json!(player.seat()),
            Turn::Chance => json!("chance"),
            Turn::Over => Value::Null,
        },
        "legal": game.legal(),
        "ranks": by_seat(|outcome| outcome.rank.into()),
        "scores": by_seat(|outcome| figures::number(outcome.score.into())),
    })
}
