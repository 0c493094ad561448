//! The tournaments that were named when the server was started. A request picks one by its number, never by a path.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, Query, State};
use plyworks::Error;
use plyworks_arena::Results;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::App;
use crate::reply::{Reply, blocking};

/// The games in one answer.
const PAGE: usize = 50;

fn open(app: &App, ladder: usize) -> Result<Option<Results>, Error> {
    let file = app.ladders.get(ladder).ok_or_else(|| Error::input(format!("there is no ladder {ladder}")))?;
    file.exists().then(|| Results::open(file)).transpose()
}

pub(crate) async fn list(State(app): State<Arc<App>>) -> Json<Value> {
    let names = app.ladders.iter().map(|file| file.file_name().unwrap_or_default().to_string_lossy());
    Json(json!({ "ladders": names.collect::<Value>() }))
}

pub(crate) async fn standings(State(app): State<Arc<App>>, Path(ladder): Path<usize>) -> Reply {
    blocking(move || {
        let Some(results) = open(&app, ladder)? else { return Ok(Value::Null) };
        let (standings, (nights, awards)) = (results.standings()?, results.season()?);
        Ok(json!({
            "title": results.title(),
            "game": results.game(),
            "played": standings.games,
            "scheduled": results.scheduled()?,
            "standings": standings.rows,
            "cross_table": standings.cross,
            "nights": nights,
            "awards": awards,
            "rejected": results.rejected(),
        }))
    })
    .await
}

#[derive(Deserialize)]
pub(crate) struct Selection {
    against: Option<usize>,
    #[serde(default)]
    skip: usize,
}

pub(crate) async fn games(
    State(app): State<Arc<App>>,
    Path((ladder, player)): Path<(usize, usize)>,
    Query(selection): Query<Selection>,
) -> Reply {
    blocking(move || {
        let results = open(&app, ladder)?.ok_or_else(|| Error::input("the ladder has not begun"))?;
        let numbers = results.numbers(&[player, selection.against.unwrap_or(player)])?;
        let games = numbers.iter().skip(selection.skip).take(PAGE).map(|&number| {
            let mut game = results.record(number)?.json();
            game["number"] = (number + 1).into();
            Ok(game)
        });
        Ok(json!({ "total": numbers.len(), "games": games.collect::<Result<Value, Error>>()? }))
    })
    .await
}
