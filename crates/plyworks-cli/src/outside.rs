//! What the other commands borrow from the arena: other programs as players, and games from a database. A program
//! that is built without the arena does without them.

#[cfg(feature = "arena")]
pub use with_arena::*;
#[cfg(not(feature = "arena"))]
pub use without_arena::*;

#[cfg(feature = "arena")]
mod with_arena {
    use std::path::Path;

    use plyworks::Error;
    pub use plyworks_arena::any_agent;
    use plyworks_arena::{Protocol, Record, Results};

    pub fn names_a_program(spec: &str) -> bool {
        spec.split(':').next().is_some_and(|name| name.trim().parse::<Protocol>().is_ok())
    }

    pub fn stored_game(database: &Path, number: usize) -> Result<Record, Error> {
        Results::open(database)?.record(number)
    }
}

#[cfg(not(feature = "arena"))]
mod without_arena {
    use std::path::Path;

    use plyworks::{Agent, Error, LiveGame};
    use plyworks_workbench::Record;

    pub fn any_agent(game: &LiveGame, spec: &str, seed: u64) -> Result<Box<dyn Agent>, Error> {
        game.agent(spec, seed)
    }

    pub fn names_a_program(_: &str) -> bool {
        false
    }

    pub fn stored_game(_: &Path, _: usize) -> Result<Record, Error> {
        Err(Error::input(
            "this program reads no database: it was built without the feature 'arena' of plyworks-cli",
        ))
    }
}
