//! What a reader of records asks of a game.

use plyworks_core::Turn;

use super::LiveGame;

impl LiveGame {
    /// The last of the [history](Self::history).
    #[doc(hidden)]
    pub fn last_move(&self) -> Option<String> {
        self.inner.history(self.plies().saturating_sub(1)).pop()
    }

    /// Why a player may not make the move `text`, if one is to move and the game can say.
    #[doc(hidden)]
    pub fn refusal(&self, text: &str) -> Option<String> {
        matches!(self.turn(), Turn::Player(_)).then(|| self.inner.refusal(&text.to_ascii_lowercase()))?
    }
}
