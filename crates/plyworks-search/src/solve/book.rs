//! Makes an opening book: the best line from each position that a perfect player can meet early in the game.

use std::collections::HashMap;

use plyworks_core::{Error, Notation, Player, Turn};

use super::{Bounds, Solver};
use crate::agents::mover;
use crate::{Budget, outlined};

/// The plies of a best line. Both bounds' proofs pass through it, so it costs almost nothing.
const LINE_PLIES: usize = 12;

/// An entry of an opening book.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookLine {
    /// The moves that lead to its position.
    pub moves: Vec<String>,
    /// The exact value for the player to move there.
    pub value: i32,
    /// Perfect play from there by both sides.
    pub line: Vec<String>,
}

/// Writes `3 6: +8 4 1 2`: the moves, the value and the line.
impl std::fmt::Display for BookLine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {:+} {}", self.moves.join(" "), self.value, self.line.join(" "))
    }
}

pub(super) struct Author<'a, G: Notation> {
    pub game: &'a G,
    pub solver: &'a mut dyn Solver<G>,
    pub budget: &'a Budget,
    /// The opponent may play anything for this many plies of the game.
    pub plies: usize,
    /// Gets the lines so far.
    pub progress: &'a mut dyn FnMut(&[BookLine]),
    /// By position, the move of the first line that passes through it.
    pub chosen: HashMap<String, G::Move>,
    pub lines: Vec<BookLine>,
}

impl<G: Notation> Author<'_, G> {
    /// Covers what `reader` can meet from `state`, to which `path` leads. It gives false if the budget ran out.
    pub fn cover(&mut self, reader: Player, state: &G::State, path: &[G::Move]) -> Result<bool, Error> {
        let Turn::Player(player) = self.game.turn(state) else { return Ok(true) };
        let moves = if player != reader && path.len() < self.plies {
            outlined::moves(self.game, state)
        } else {
            let Some(best) = self.best(state, path)? else { return Ok(false) };
            if path.len() < self.plies { vec![best] } else { Vec::new() }
        };
        for mv in moves {
            if !self.cover(reader, &outlined::after(self.game, state, mv), &[path, &[mv]].concat())? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The book's move in `state`, for which it adds a line if there is none.
    fn best(&mut self, state: &G::State, path: &[G::Move]) -> Result<Option<G::Move>, Error> {
        let game = self.game;
        if let Some(&best) = self.chosen.get(&game.position_text(state)) {
            return Ok(Some(best));
        }
        let mut progress = |_: &_| (self.progress)(&self.lines);
        let proof = self.solver.prove(state, Bounds::ALL, self.budget, &mut progress)?;
        let Some(value) = proof.bounds.value() else { return Ok(None) };
        let (mut line, mut next) = (Vec::new(), state.clone());
        while let (Turn::Player(player), true) = (game.turn(&next), line.len() < LINE_PLIES) {
            let value = if player == mover(game, state) { value } else { -value };
            let window = Bounds { lower: value - 1, upper: value };
            let proof = self.solver.prove(&next, window, self.budget, &mut progress)?;
            if proof.bounds.lower < value {
                return Ok(None);
            }
            let best = *self.chosen.entry(game.position_text(&next)).or_insert(proof.best);
            line.push(best);
            outlined::play(game, &mut next, best);
        }
        self.lines.push(BookLine {
            moves: outlined::texts(game, path),
            value,
            line: outlined::texts(game, &line),
        });
        Ok(line.first().copied())
    }
}
