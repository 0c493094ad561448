//! The course report's player: it takes the move with the best average over all of the opponent's replies.

use std::sync::Arc;

use plyworks_core::{Error, Game, OptionDef, Options, Player, Score, Turn};
use plyworks_search::{AgentDef, Limits, Proven, Report, Searcher};

use super::eval::distance;
use super::rules::{Knockabout, Move, State};

pub(super) const AGENT: AgentDef = AgentDef::new(
    "average",
    "Averages the distance heuristic over all of the opponent's replies and all rolls",
    &[OptionDef::number("aggression", 0.0, 100.0, "The weight of the opponent's total against one's own")
        .or("1")],
);

/// The value of a move that wins at once: above any average.
const WIN: f64 = 1e6;

pub(super) fn new(
    game: Arc<Knockabout>,
    options: &Options,
    _seed: u64,
) -> Result<Box<dyn Searcher<Knockabout>>, Error> {
    Ok(Box::new(Average { game, aggression: options.require("aggression")?, nodes: 0 }))
}

struct Average {
    game: Arc<Knockabout>,
    aggression: f64,
    nodes: u64,
}

impl Average {
    /// The mean value to `player` of `state`, once any roll and `replies` more moves are made.
    fn mean(&mut self, state: &mut State, player: Player, replies: usize) -> f64 {
        self.nodes += 1;
        let replies = match self.game.turn(state) {
            Turn::Chance => replies,
            Turn::Player(_) if replies > 0 => replies - 1,
            // One's own move has ended the game. A reply that ends it is just averaged like any other.
            Turn::Over if replies > 0 => {
                return WIN * f64::from(Score::of_ending(&*self.game, state, player, 0).raw().signum());
            }
            _ => {
                let total = |player| f64::from(distance(&self.game, state, player));
                return self.aggression * total(player.other()) - total(player);
            }
        };
        let values = self.values(state, player, replies);
        values.iter().map(|&(_, value)| value).sum::<f64>() / values.len() as f64
    }

    /// Each move or roll with the mean after it.
    fn values(&mut self, state: &mut State, player: Player, replies: usize) -> Vec<(Move, f64)> {
        let mut moves = Vec::new();
        self.game.moves(state, &mut moves);
        let value = |mv| {
            let undo = self.game.play(state, mv);
            let value = self.mean(state, player, replies);
            self.game.undo(state, mv, undo);
            (mv, value)
        };
        moves.into_iter().map(value).collect()
    }
}

impl Searcher<Knockabout> for Average {
    fn search(
        &mut self,
        state: &State,
        _: &Limits,
        _: &mut dyn FnMut(&Report<Move>),
    ) -> Result<Report<Move>, Error> {
        self.nodes = 1;
        let values = self.values(&mut state.clone(), state.mover, 1);
        // Rounded first, so that the first of equal moves is kept whatever the order of the additions.
        let rounded = values.into_iter().map(|(mv, value)| (mv, (value * 1e6).round() / 1e6));
        let (best, value) = rounded
            .reduce(|best, next| if next.1 > best.1 { next } else { best })
            .expect("a player always has a move");
        let mut report = Report::new(best);
        (report.value, report.depth, report.nodes) = (Some((value * 1e3).round() / 1e3), 2, self.nodes);
        report.proven = (value == WIN).then_some(Proven::Win);
        Ok(report)
    }
}
