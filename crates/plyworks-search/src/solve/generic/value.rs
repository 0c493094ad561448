//! The solver's scale. With margins, a value is the final margin. Without, it is 0 for a draw, or [`WIN`] less the
//! plies to the end, negated for a loss. A search for "at least this value" then also limits its own depth.

use plyworks_core::{Game, Player, Score, Tactics};

use crate::Bounds;

/// Above every margin.
pub(super) const WIN: i32 = 100_000;
/// The distance of a win whose end is not in sight. No line is searched half as far.
const FAR: i32 = WIN / 2;

/// The same `value` seen from `plies` earlier; a negative number looks from later.
#[inline(always)]
pub(super) fn delayed<G: Game>(value: i32, plies: i32) -> i32 {
    if G::MARGINS { value } else { value - plies * value.signum() }
}

#[inline(always)]
pub(super) fn both_delayed<G: Game>(Bounds { lower, upper }: Bounds, plies: i32) -> Bounds {
    Bounds { lower: delayed::<G>(lower, plies), upper: delayed::<G>(upper, plies) }
}

/// `bounds` as callers know them, without distances.
pub(super) fn coarse<G: Game>(bounds: Bounds) -> Bounds {
    if G::MARGINS {
        let open = |bound: i32| if bound.abs() == WIN { bound.signum() * Bounds::ALL.upper } else { bound };
        Bounds { lower: open(bounds.lower), upper: open(bounds.upper) }
    } else {
        Bounds { lower: bounds.lower.signum(), upper: bounds.upper.signum() }
    }
}

/// The value to `player` of a finished game.
#[inline(always)]
pub(super) fn of_ending<G: Game>(game: &G, state: &G::State, player: Player) -> i32 {
    let score = Score::of_ending(game, state, player, 0);
    if G::MARGINS { score.margin().unwrap_or(0) } else { WIN * score.raw().signum() }
}

/// No unfinished position is worth more than this.
pub(super) fn largest<G: Game>(game: &G) -> i32 {
    match game.score_range() {
        _ if !G::MARGINS => WIN - 1,
        // The default says nothing of a game that counts points.
        (0.0, 1.0) => WIN,
        (worst, best) => ((best - worst) as i32).min(WIN),
    }
}

/// The least value of an unfinished position that is worth at least `score`.
#[inline(always)]
fn at_least<G: Game>(score: Score) -> i32 {
    if G::MARGINS {
        return if score <= -Score::INFINITY { -WIN } else { score.margin().unwrap_or(0) };
    }
    let plies = (Score::win(0, 0).raw() - score.raw().abs()).max(1);
    if score.is_win() {
        WIN - if plies < Score::FAR as i32 { plies } else { FAR }
    } else if score.is_loss() {
        plies - WIN
    } else {
        0
    }
}

/// What the game knows of the unfinished `state` without a search, for its mover.
#[inline(always)]
pub(super) fn known<G: Game>(game: &G, state: &G::State, tactics: &mut impl Tactics<G>) -> Bounds {
    let (mut lower, mut upper) = tactics.score_bounds(game, state);
    match tactics.proven(game, state) {
        Some(score) if score.is_win() => lower = lower.max(score),
        Some(score) if score.is_loss() => upper = upper.min(score),
        _ => {}
    }
    Bounds { lower: at_least::<G>(lower), upper: -at_least::<G>(-upper) }
}
