//! The rules that differ in what wins.

use std::str::FromStr;

use plyworks_core::Player;

use super::rules::BLACK;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    Freestyle,
    Standard,
    Renju,
    /// Exactly five, unless opposing stones close both ends.
    Caro,
    /// The same, and six or more always win.
    Caro6,
}

impl Rule {
    /// All rules but [`CAROS`](Self::CAROS): those under which a four can be stopped only where it would make five.
    pub const ALL: [Self; 3] = [Self::Freestyle, Self::Standard, Self::Renju];
    pub const CAROS: [Self; 2] = [Self::Caro, Self::Caro6];
    pub const NAMES: [&str; 5] = ["freestyle", "standard", "renju", "caro", "caro6"];

    #[inline(always)]
    pub fn is_caro(self) -> bool {
        matches!(self, Self::Caro | Self::Caro6)
    }

    /// Whether `player` needs exactly five.
    #[inline(always)]
    pub fn is_exact(self, player: Player) -> bool {
        self == Self::Standard || self == Self::Caro || self.restricts(player)
    }

    /// Whether `player` has forbidden points.
    #[inline(always)]
    pub fn restricts(self, player: Player) -> bool {
        self == Self::Renju && player == BLACK
    }
}

impl FromStr for Rule {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        Self::ALL.into_iter().chain(Self::CAROS).find(|&rule| Self::NAMES[rule as usize] == name).ok_or(())
    }
}
