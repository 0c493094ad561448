//! What a page shows beside the board, and what its editor needs. [`View`](plyworks_core::View) describes each.

use plyworks_core::{Caption, Guide, Piece, Player};

use super::LiveGame;

impl LiveGame {
    /// How to play on the picture.
    #[doc(hidden)]
    pub fn guide(&self) -> Option<Guide> {
        self.inner.guide()
    }

    /// What to say beside the picture.
    #[doc(hidden)]
    pub fn caption(&self) -> Caption {
        self.inner.caption()
    }

    /// The pieces that a board editor offers.
    #[doc(hidden)]
    pub fn palette(&self) -> Vec<Piece> {
        self.inner.palette()
    }

    /// The text of this position with other `pieces` and `mover` to move.
    #[doc(hidden)]
    pub fn arrange(&self, pieces: &[(String, Piece)], mover: Player) -> Option<String> {
        self.inner.arrange(pieces, mover)
    }
}
