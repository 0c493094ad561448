//! The board editor. Its draft is a set of pieces, which need not be a possible position.

use std::collections::BTreeMap;

use plyworks::{Error, LiveGame, Player, Turn};
use plyworks_core::{Piece, quote};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::{Line, Workbench};

/// A heap as its number of stones, and any other piece in words.
fn piece_json(piece: &Piece) -> Value {
    if let Piece::Heap(count) = piece { (*count).into() } else { piece.words().into() }
}

/// The piece of the `palette` that `value` stands for.
fn read_piece(palette: &[Piece], value: &Value) -> Option<Piece> {
    palette.iter().find_map(|piece| match piece {
        Piece::Heap(_) => u16::try_from(value.as_u64()?).ok().map(|count| Piece::Heap(count.into())),
        _ => (piece_json(piece) == *value).then(|| piece.clone()),
    })
}

/// The pieces on the board, without signs that follow from them.
fn pieces_of(game: &LiveGame) -> Vec<(String, Piece)> {
    let (palette, mut pieces) = (game.palette(), game.picture().pieces());
    pieces.retain(|(_, piece)| read_piece(&palette, &piece_json(piece)).is_some());
    pieces
}

/// The position of `game` with the next player to move instead, where that is possible. What they would do is the threat.
pub(crate) fn passed(game: &LiveGame) -> Option<String> {
    let (Turn::Player(mover), None) = (game.turn(), game.caption().prompt) else { return None };
    let (next, mut passed) = (Player::new((mover.index() + 1) % game.players()), game.clone());
    passed.set_position(&game.arrange(&pieces_of(game), next)?).ok()?;
    (passed.turn() == Turn::Player(next)).then(|| passed.position())
}

/// The position at the end of a line, perhaps with other pieces or another seat to move.
#[derive(Deserialize)]
pub struct Draft {
    #[serde(flatten)]
    line: Line,
    pieces: Option<BTreeMap<String, Value>>,
    turn: Option<usize>,
}

impl Draft {
    pub(crate) fn show(&self, workbench: &Workbench) -> Result<Value, Error> {
        let mut game = workbench.open(&self.line)?;
        let (palette, mut picture) = (game.palette(), game.picture());
        let read = |(spot, value): (&String, &Value)| {
            let piece = read_piece(&palette, value).filter(|_| picture.has_spot(spot));
            let refusal = || format!("{} cannot stand on {}", quote(&value.to_string()), quote(spot));
            Ok((spot.clone(), piece.ok_or_else(|| Error::input(refusal()))?))
        };
        let pieces: Vec<(String, Piece)> = match &self.pieces {
            Some(pieces) => pieces.iter().map(read).collect::<Result<_, Error>>()?,
            None => pieces_of(&game),
        };
        let mut mover = match (self.turn, game.turn()) {
            (Some(seat), _) => plyworks_core::parse_seat(&seat.to_string(), game.players())?,
            (None, Turn::Player(player)) => player,
            (None, _) => Player::FIRST,
        };
        let changed = self.pieces.is_some() || self.turn.is_some();
        let text = game.arrange(&pieces, mover).filter(|_| changed).unwrap_or_else(|| game.position());
        let problem = game.set_position(&text).err().map(|error| error.to_string());
        // The cause is enough, as the text is shown beside it.
        let prefix = format!("bad position {}: ", quote(&text));
        let problem = problem.as_deref().map(|problem| problem.strip_prefix(&prefix).unwrap_or(problem));
        if problem.is_some() {
            picture.rearrange(&pieces);
        } else {
            picture = game.picture();
            mover = if let Turn::Player(player) = game.turn() { player } else { mover };
        }
        let tools = palette.iter().map(|piece| json!({ "piece": piece_json(piece), "svg": piece.token() }));
        Ok(json!({
            "svg": picture.interactive_svg(),
            "palette": tools.collect::<Value>(),
            "pieces": pieces.iter().map(|(spot, piece)| (spot.clone(), piece_json(piece))).collect::<Map<_, _>>(),
            "turn": mover.seat(),
            "position": if problem.is_some() { text.clone() } else { game.position() },
            "problem": problem,
        }))
    }
}
