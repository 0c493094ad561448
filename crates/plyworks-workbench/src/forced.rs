//! A forced win, played out to the end of the game.

use plyworks::{Dice, Error, LiveGame, Player, Proven, Turn};

use crate::Reviewer;

/// A search that proves no win is repeated with so many times the nodes.
const GROWTH: u64 = 4;

/// Plays a game on, with the engine on all sides, and with a proof for each move of the winner.
pub(crate) struct Demonstration<'a> {
    pub reviewer: &'a mut Reviewer,
    pub winner: Player,
    /// The nodes of a search at first, and the most that a proof may take.
    pub nodes: (u64, u64),
    pub dice: Dice,
}

impl Demonstration<'_> {
    /// The next move or roll, unless the game is over, the win cannot be proven, or the search is stopped.
    pub fn next(&mut self, game: &LiveGame) -> Result<Option<String>, Error> {
        let Turn::Player(mover) = game.turn() else { return Ok(game.roll(&mut self.dice)) };
        let (mut nodes, most) = self.nodes;
        loop {
            self.reviewer.limits.nodes = Some(nodes);
            let mut best = self.reviewer.best(game)?;
            if self.reviewer.limits.signal.is_stopped() {
                return Ok(None);
            } else if mover != self.winner || best.proven == Some(Proven::Win) {
                return Ok(Some(best.line.swap_remove(0)));
            } else if nodes >= most || best.exact || best.proven.is_some() {
                return Ok(None);
            }
            nodes = nodes.saturating_mul(GROWTH).min(most);
        }
    }

    /// Whether `game` has ended with the winner alone in first place.
    pub fn is_won(&self, game: &LiveGame) -> bool {
        game.outcomes().is_some_and(|outcomes| {
            Player::all(game.players())
                .all(|player| (outcomes[player.index()].rank == 1) == (player == self.winner))
        })
    }
}
