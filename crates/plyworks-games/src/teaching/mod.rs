//! What the games offer to those who set them as exercises.

mod kalah;

use plyworks_search::Teaching;

pub(crate) const KALAH: Teaching = Teaching {
    python: include_str!("kalah_rules.py"),
    covers: kalah::covers,
    moves_again: kalah::moves_again,
    misreadings: kalah::MISREADINGS,
};
pub(crate) const TIC_TAC_TOE: Teaching = Teaching {
    python: include_str!("tic_tac_toe.py"),
    covers: |_| true,
    moves_again: |_, _| false,
    misreadings: &[],
};
pub(crate) const GIVEN: Teaching = Teaching {
    python: include_str!("given.py"),
    covers: |spec| spec.ends_with("players=2"),
    moves_again: |_, _| false,
    misreadings: &[],
};
