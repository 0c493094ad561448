//! What the fuzz targets share.

use std::sync::LazyLock;

use plyworks::{Error, LiveGame, Registry};

pub static REGISTRY: LazyLock<Registry> = LazyLock::new(plyworks::registry);

const SPECS: [&str; 15] = [
    "kalah",
    "kalah:pits=2,stones=1,capture=empty",
    "kalah:pits=12,stones=12,capture=opposite",
    "cross-mancala",
    "cross-mancala:stones=1",
    "chinese-checkers",
    "chinese-checkers:players=3,rounds=2",
    "chinese-checkers:players=6",
    "knockabout",
    "gomoku",
    "gomoku:size=5,rule=standard",
    "gomoku:size=20,rule=renju",
    "gomoku:size=7,rule=caro,rows=5,opening=swap2,pass=true",
    "connect-four",
    "othello:size=6",
];

/// Every game at its start, under several of its options.
pub static GAMES: LazyLock<Vec<LiveGame>> =
    LazyLock::new(|| SPECS.iter().map(|spec| REGISTRY.open(spec).unwrap()).collect());

/// The value, if there is one. An error must blame the input and be safe to print.
pub fn accepted<T>(result: Result<T, Error>) -> Option<T> {
    let safe = |error: &Error| matches!(error, Error::Input(text) if !text.contains(char::is_control));
    result.inspect_err(|error| assert!(safe(error), "{error:?}")).ok()
}
