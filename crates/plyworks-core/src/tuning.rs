//! The named parameters of the engine's search.

use crate::{Error, Score, parse_count, unknown};

macro_rules! parameters {
    ($($(#[doc = $help:literal])+ $name:ident = $cautious:expr, $range:expr;)+) => {
        /// The engine's parameters for one game. Scores are in thousandths of the evaluator's unit. A value of 0
        /// turns a kind of pruning off. The *lag* of a move is how far the fitted policy ranks it behind the
        /// likeliest, where 256 means less likely by a factor of e; without a policy there is none.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Tuning {
            $($(#[doc = $help])+ pub $name: i32,)+
        }

        impl Tuning {
            /// Prunes nothing by guesswork. Start from this and set fields.
            pub const CAUTIOUS: Self = Self { $($name: $cautious,)+ };

            /// The name, the range and the place of each parameter.
            #[doc(hidden)]
            pub fn parameters(&mut self) -> Vec<(&'static str, std::ops::RangeInclusive<u64>, &mut i32)> {
                vec![$((stringify!($name), $range, &mut self.$name),)+]
            }
        }
    };
}

parameters! {
    /// A small but real advantage. It sizes the aspiration window and the errors of the weaker levels.
    grain = Score::UNIT, 1..=1_000_000;
    /// Near the horizon, a position this far above beta for each ply left is cut off.
    futility = 0, 0..=1_000_000;
    /// What is added to that margin at every depth.
    futility_base = 0, 0..=1_000_000;
    /// Far from the horizon, a position is cut off if a shallow search puts it this far above beta.
    probcut = 0, 0..=1_000_000;
    /// Near the horizon, a position this far below alpha for each ply left gets only quiescence.
    razor = 0, 0..=1_000_000;
    /// Moves after this many are first searched less deeply.
    reduce_after = 0, 0..=1000;
    /// The hundredths of a ply by which they are reduced, times the logarithms of the depth and of their place.
    reduction = 45, 0..=1000;
    /// The hundredths of a ply by which they are also reduced for each 256 of lag.
    lag_reduction = 40, 0..=1000;
    /// Moves after this many, plus `skip_growth`, are left out.
    skip_after = 0, 0..=1000;
    /// The hundredths of a move added to `skip_after`, times the square of the depth.
    skip_growth = 100, 0..=10_000;
    /// Moves with more lag than this, plus `skip_lag_growth`, are left out.
    skip_lag = 0, 0..=100_000;
    /// What is added to `skip_lag` for each ply left.
    skip_lag_growth = 200, 0..=100_000;
    /// The lag that every move but the first gains for each grain by which the estimate is below alpha.
    deficit_lag = 0, 0..=10_000;
    /// The lag that every move but the first gains where the table has no move.
    novelty_lag = 0, 0..=10_000;
    /// The first move is searched a ply deeper if all others have at least this lag.
    lone_lag = 0, 0..=100_000;
    /// The table's move is searched a ply deeper if all others fall short of it by this much for each ply left.
    singular = 0, 0..=1_000_000;
    /// It is searched two plies deeper if they fall short by this much more.
    doubly_singular = 0, 0..=1_000_000;
    /// An iteration starts with a window of so many hundredths of a grain to each side of the last score.
    aspiration = 50, 0..=10_000;
    /// The most that a move's record of cut-offs adds to its priority.
    history = 512, 0..=10_000;
    /// What is added to the priority of the last move that cut off at this ply; half for the one before.
    killer = 400, 0..=10_000;
    /// The most noisy moves played out beyond the horizon.
    quiescence_plies = 8, 0..=50;
    /// With this depth left or less, a roll is judged by a few evenly spread faces, one more than half of the
    /// depth, instead of by all. Beyond the horizon it always is. A win is proven over all faces.
    sampled_depth = 0, 0..=120;
    /// The faces of a die that are still to be searched are taken to lie within this of those that have been.
    face_spread = 0, 0..=1_000_000;
}

impl Tuning {
    /// The [priority](crate::Tactics::priority) from which a move counts as tactical, in an engine without fitted weights.
    pub const URGENT: i32 = 10_000;

    /// These parameters with the changes in `text`, such as `futility*900+razor*0`.
    #[doc(hidden)]
    pub fn with(mut self, text: &str) -> Result<Self, Error> {
        let mut parameters = self.parameters();
        for change in text.split('+').filter(|change| !change.trim().is_empty()) {
            let (name, value) = change.split_once('*').unwrap_or((change, ""));
            let name = name.trim().to_ascii_lowercase().replace('-', "_");
            let Some(index) = parameters.iter().position(|parameter| parameter.0 == name) else {
                return Err(unknown("parameter", &name, parameters.iter().map(|parameter| parameter.0)));
            };
            let (name, range, place) = &mut parameters[index];
            **place = parse_count(name, value.trim(), range.clone())? as i32;
        }
        Ok(self)
    }
}
