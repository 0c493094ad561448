//! The one scale on which all searches compare positions.

use std::ops::{Add, Neg, Sub};

use crate::{Game, Player};

/// The worth of a position to one player.
///
/// Estimates lie in a band around zero, in thousandths of the heuristic's unit. Every win lies above
/// that band and every loss below it, so no heuristic can make a player refuse a win. Wins are ordered by
/// margin first, then by how soon they come. A draw is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

/// Estimates are cut off here: half a million units.
const LARGEST_ESTIMATE: i32 = 500_000_000;
const SMALLEST_WIN: i32 = 1 << 29;
/// Each margin has a band this wide, in which distances are counted down from the top.
const DISTANCES: i32 = 4096;
const LARGEST_MARGIN: u32 = 65_535;

impl Score {
    /// Steps of the scale in one unit of a heuristic.
    pub const UNIT: i32 = 1000;
    /// A draw, or an even position.
    pub const ZERO: Self = Self(0);
    /// Above every other score.
    pub const INFINITY: Self = Self(1 << 30);
    /// Above every estimate and below every win.
    pub const BEYOND_ESTIMATES: Self = Self(LARGEST_ESTIMATE + 1);

    /// The distance to give a result that is certain, but whose end is not in sight.
    pub const FAR: usize = 1000;

    /// An estimate in thousandths of a unit, held to ±500,000 units.
    #[inline(always)]
    pub fn estimate(thousandths: i64) -> Self {
        #[cold]
        fn extreme(thousandths: i64) -> i32 {
            LARGEST_ESTIMATE * thousandths.signum() as i32
        }
        let largest = i64::from(LARGEST_ESTIMATE);
        Self(if (-largest..=largest).contains(&thousandths) {
            thousandths as i32
        } else {
            extreme(thousandths)
        })
    }

    /// A win by `margin` (0 in games without margins), `plies` from now. Negate it for a loss.
    #[inline(always)]
    pub fn win(margin: u32, plies: usize) -> Self {
        // Half of the band is kept free, so that moving a score away from the root cannot leave it.
        let plies = plies.min(DISTANCES as usize / 2) as i32;
        Self(SMALLEST_WIN + (margin.min(LARGEST_MARGIN) as i32 + 1) * DISTANCES - 1 - plies)
    }

    /// The end of a game by a signed `margin`, `plies` from now.
    #[inline(always)]
    pub fn by_margin(margin: i32, plies: usize) -> Self {
        Self(Self::win(margin.unsigned_abs(), plies).0 * margin.signum())
    }

    /// The worth to `player` of a finished game that lies `plies` from the root. Sharing first place is
    /// a draw; among several players, a lower place is a worse loss.
    #[inline(always)]
    pub fn of_ending<G: Game>(game: &G, state: &G::State, player: Player, plies: usize) -> Self {
        if G::GIVEN {
            return game.payoff(state, player);
        }
        let own = game.outcome(state, player);
        if G::MARGINS && game.players() == 2 {
            return Self::by_margin((own.score - game.outcome(state, player.other()).score) as i32, plies);
        }
        if own.rank > 1 {
            return -Self::win(u32::from(own.rank) - 2, plies);
        }
        let shared = Player::all(game.players()).any(|p| p != player && game.outcome(state, p).rank == 1);
        if shared { Self::ZERO } else { Self::win(0, plies) }
    }

    /// Whether this is a win.
    #[inline(always)]
    pub fn is_win(self) -> bool {
        self.0 >= SMALLEST_WIN
    }

    /// Whether this is a loss.
    #[inline(always)]
    pub fn is_loss(self) -> bool {
        self.0 <= -SMALLEST_WIN
    }

    /// Whether this is a win or a loss.
    #[inline(always)]
    pub fn is_decisive(self) -> bool {
        self.0.abs() >= SMALLEST_WIN
    }

    /// The signed margin of a win or a loss.
    pub fn margin(self) -> Option<i32> {
        self.is_decisive().then(|| (self.0.abs() - SMALLEST_WIN) / DISTANCES * self.0.signum())
    }

    /// The distance to a win or a loss.
    pub fn plies(self) -> Option<usize> {
        self.is_decisive().then(|| (DISTANCES - 1 - (self.0.abs() - SMALLEST_WIN) % DISTANCES) as usize)
    }

    /// The same result seen from `plies` earlier; a negative number looks from later. Estimates stay.
    #[inline(always)]
    pub fn delayed(self, plies: i32) -> Self {
        if self.is_decisive() { Self(self.0 - plies * self.0.signum()) } else { self }
    }

    /// The place on the scale, for storing; for an estimate, its thousandths.
    #[inline(always)]
    pub const fn raw(self) -> i32 {
        self.0
    }

    /// The inverse of [`raw`](Self::raw).
    #[inline(always)]
    pub const fn from_raw(raw: i32) -> Self {
        Self(raw)
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, steps: i32) -> Self {
        Self(self.0 + steps)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, steps: i32) -> Self {
        Self(self.0 - steps)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wins_are_ordered_by_margin_then_distance_above_every_estimate() {
        let rising = [
            Score::ZERO,
            Score::estimate(i64::MAX),
            Score::BEYOND_ESTIMATES,
            Score::win(0, 100_000),
            Score::win(0, 1),
            Score::win(1, 500),
            Score::win(u32::MAX, 0),
            Score::INFINITY,
        ];
        assert!(rising.windows(2).all(|pair| pair[0] < pair[1] && -pair[1] < -pair[0]));
        assert!(!Score::BEYOND_ESTIMATES.is_decisive());
    }

    #[test]
    fn margin_and_distance_survive_a_change_of_root() {
        for margin in [-288, -1, 1, 288] {
            let score = Score::by_margin(margin, 7).delayed(30).delayed(-2);
            assert_eq!((score.margin(), score.plies()), (Some(margin), Some(35)));
        }
        assert_eq!(Score::by_margin(0, 7), Score::ZERO);
        assert_eq!(Score::estimate(5).delayed(3), Score::estimate(5));
    }
}
