//! The arena of Plyworks: matches and ladders, other programs as players, and game records.
//!
//! ```
//! use plyworks_arena::{Entrant, Format, Plan, Tournament};
//!
//! let entrants = vec![Entrant::agent("alphabeta:depth=4"), Entrant::agent("random")];
//! let mut plan = Plan::new("kalah", entrants, Format::Match { games: 10, sprt: None });
//! plan.seed = Some(1);
//! let mut tournament = Tournament::open(&plyworks::registry(), plan, None)?;
//! tournament.run(2, &Default::default(), &mut |_| {})?;
//! assert!(tournament.results()?.duel()?.wins >= 9);
//! # Ok::<(), plyworks::Error>(())
//! ```

mod bot;
#[doc(hidden)]
pub mod class;
mod conditions;
mod courses;
mod entrant;
mod export;
mod ladder_file;
mod openings;
mod outside;
#[cfg(test)]
mod properties;
mod referee;
mod results;
mod schedule;
mod starter;
mod statistics;
mod store;
mod tally;
mod tournament;

pub use bot::{Protocol, serve_bot};
pub use class::{Person, Rejection};
pub use conditions::Conditions;
pub use entrant::{Entrant, MakeAgent, any_agent};
pub use export::{games_csv, standings_csv, write_site};
pub use ladder_file::read_ladder;
pub use openings::{Opening, Openings};
pub use outside::{Lobby, Sandboxing, connect};
pub use plyworks_workbench::{
    Assessment, Ending, Forfeit, Record, Reviewer, Search, Usage, Verdict, draw_seed, searches_csv,
};
pub use results::{Award, Duel, Results, Standing, Standings};
pub use schedule::{Format, Ranking, Shard};
pub use starter::{LANGUAGES, STARTER_LANGUAGES, write_starter, write_starter_with_rules};
pub use statistics::{Interval, Sprt, SprtState};
pub use store::merge;
pub use tournament::{Batch, Finished, Plan, Progress, Tournament};

#[doc(hidden)]
pub use export::{check_private, check_site, page, write_private};
#[doc(hidden)]
pub use plyworks_workbench::{number, position_json, report_json, solution_json, term_json};
#[doc(hidden)]
pub use store::database_files;
#[doc(hidden)]
pub use tally::Tally;
#[doc(hidden)]
pub use tournament::Rehearsal;
