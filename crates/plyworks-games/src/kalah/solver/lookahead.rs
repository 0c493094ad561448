//! Better forecasts where much is at stake. Before a large proof, the network's forecasts are backed up through a small
//! tree of the likeliest lines. A wrong first move there would cost far more than that tree does.
//!
//! Budgets, like forecasts, are natural logarithms in parts of [`ONE`].

use fearless_simd::Simd;
use plyworks_search::vectorized;

use super::endgame::Values;
use super::index::Index;
use super::network::{Forecast, MOST_PITS, Network, ONE};
use super::order::{log_chance, promise};
use super::position::{Position, Rules};
use super::row::Row;
use crate::bits::ones;

/// The nodes of a proof, by a fit to real ones: these sixteenths of the network's cost, which knows nothing of the
/// tables, and this much for each stone beyond the endgame table.
const COST_SHARE: i32 = 8;
const STONE_COST: i32 = 51;
/// A proof gets a lookahead from this size on, whose budget then grows by these sixteenths of the rest, up to a limit.
const SMALLEST_PROOF: i32 = 500;
const BUDGET_GROWTH: i32 = 13;
const LARGEST_BUDGET: i32 = 12 * ONE;
/// A move's share of the budget falls with these sixteenths of its lag behind the most promising.
const FOCUS: i32 = 8;
/// What each ply takes from the budget besides.
const PLY_COST: i32 = 64;
/// The odds of what is certain.
const CERTAIN: i32 = 12 * ONE;

/// The logarithm of a sum, from those of its terms.
#[inline(always)]
fn log_sum(a: i32, b: i32) -> i32 {
    a - log_chance(a - b)
}

/// A move whose result is not known.
#[derive(Clone, Copy, Default)]
pub(super) struct Line<R> {
    pub position: Position<R>,
    pub need: i32,
    pub again: bool,
    pub pit: u8,
    /// For the mover in `position`.
    pub forecast: Forecast,
    pub rank: i32,
}

pub(super) struct Lookahead<'a, R> {
    pub rules: &'a Rules<R>,
    pub index: &'a Index<R>,
    pub network: &'a Network,
    /// As in [`Order`](super::order::Order).
    pub lean: i32,
    pub endgame: &'a [Values],
}

/// The budget for a position with this forecast `cost` and so many stones `beyond` the endgame table. It buys nothing
/// unless it is positive.
#[inline(always)]
pub(super) fn budget(cost: i32, beyond: i32) -> i32 {
    ((cost * COST_SHARE / 16 + beyond * STONE_COST - SMALLEST_PROOF) * BUDGET_GROWTH / 16).min(LARGEST_BUDGET)
}

impl<R: Row> Lookahead<'_, R> {
    /// The stones that the mover is expected to win. Every stone by which this is off costs a proof.
    #[inline(always)]
    pub fn expected_gain<S: Simd>(&self, simd: S, position: Position<R>) -> i32 {
        let (stones, mut gain) = (position.stones() as i32, self.network.expected_gain(position));
        let budget = budget(
            self.network.forecast(position, gain).cost + self.network.saving,
            stones - self.endgame.len() as i32,
        );
        let is_met = |need| self.forecast(simd, position, need, budget).odds > 0;
        if is_met(gain) {
            while gain < stones && is_met(gain + 1) {
                gain += 1;
            }
        } else {
            gain = (0..gain).rfind(|&need| is_met(need)).unwrap_or(0);
        }
        gain
    }

    /// Shares `budget` among the moves of one position, and improves the forecasts and ranks of those that get some.
    #[inline(always)]
    pub fn refine<S: Simd>(&self, simd: S, lines: &mut [Line<R>], budget: i32) {
        let Some(total) = lines.iter().map(|line| line.rank * FOCUS / 16).reduce(log_sum) else { return };
        let (mut waiting, mut best) = ((1u64 << lines.len()) - 1, i32::MIN);
        while let Some(place) = ones(waiting).max_by_key(|&place| lines[place].rank) {
            waiting ^= 1 << place;
            let line = &mut lines[place];
            // A move that has kept its promise makes the later ones matter less.
            let share = budget + line.rank * FOCUS / 16 - total.max(best / 16 * FOCUS);
            if share <= 0 {
                break;
            }
            line.forecast = self.forecast(simd, line.position, line.need, share - PLY_COST);
            line.rank = promise(line.forecast, line.again, i32::from(line.pit) * self.lean);
            best = best.max(line.rank);
        }
    }

    /// What the moves of the unfinished `position` imply for its mover's `need`.
    #[inline(always)]
    pub fn forecast<S: Simd>(&self, simd: S, position: Position<R>, need: i32, budget: i32) -> Forecast {
        vectorized!(simd, {
            let stones = position.stones() as i32;
            let (mut lines, mut count) = ([Line::default(); MOST_PITS], 0);
            for pit in ones(position.own.occupied().into()) {
                let (child, again) = self.rules.play(position, pit);
                let left = child.stones() as i32;
                let need = std::hint::select_unpredictable(again, need - (stones - left), stones - need + 1);
                let known = if child.is_over() | (need <= 0) | (need > left) {
                    // With a need outside the stones in play, any gain gives the same answer.
                    Some(child.own.sum() as i32)
                } else {
                    self.endgame
                        .get(left as usize)
                        .map(|layer| i32::from(*layer.at(self.index.address(child))))
                };
                match known {
                    Some(gain) if (gain >= need) == again => return Forecast { odds: CERTAIN, cost: 0 },
                    Some(_) => {}
                    None => {
                        let forecast = self.network.forecast(child, need);
                        let rank = promise(forecast, again, pit as i32 * self.lean);
                        lines[count % MOST_PITS] =
                            Line { position: child, need, again, pit: pit as u8, forecast, rank };
                        count += 1;
                    }
                }
            }
            let lines = &mut lines[..count];
            if budget > 0 {
                self.refine(simd, lines, budget);
            }
            // The search would try the moves by rank, and reach each only if those before it had failed.
            let (mut waiting, mut reach, mut whole) =
                ((1u64 << count) - 1, 0, Forecast { odds: -CERTAIN, cost: 0 });
            while let Some(place) = ones(waiting).max_by_key(|&place| lines[place].rank) {
                waiting ^= 1 << place;
                let Line { forecast, again, .. } = lines[place];
                let odds = if again { forecast.odds } else { -forecast.odds };
                whole = Forecast {
                    odds: whole.odds.max(odds),
                    cost: log_sum(whole.cost, reach + forecast.cost.max(0)),
                };
                reach += log_chance(-odds);
            }
            whole
        })
    }
}
