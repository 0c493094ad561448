//! A dry run: every entrant is built and started, and no game is played.

use plyworks::{Error, Registry, Signal};
use plyworks_search::in_parallel;
use serde::Serialize;

use super::Plan;
use crate::referee::Fault;
use crate::{Entrant, Person};

/// How one entrant fared.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rehearsal {
    /// As in the standings.
    pub id: String,
    /// Likewise.
    pub name: String,
    /// The students of a team.
    pub members: Vec<Person>,
    /// Whether it was handed in late.
    pub late: bool,
    /// A submission's file or folder.
    pub source: Option<String>,
    /// The command that builds it.
    pub build: Option<String>,
    /// The command that runs it, or an agent's spec.
    pub run: Option<String>,
    /// Why it would lose all of its games, with its last output.
    pub fault: Option<String>,
}

impl Plan {
    /// Builds and starts each entrant, `jobs` at a time, and calls `step` after each. Also gives the sandbox's level.
    #[doc(hidden)]
    pub fn rehearse(
        mut self,
        registry: &Registry,
        (jobs, signal): (usize, &Signal),
        step: &mut dyn FnMut(),
    ) -> Result<(Vec<Rehearsal>, Option<&'static str>), Error> {
        let start = registry.open(&self.game)?;
        self.check(&start)?;
        let (sandbox, conditions) = (self.sandbox()?, &self.conditions);
        let rehearse = |entrant: &Entrant| {
            let mut output = String::new();
            let started =
                entrant.ready(&start, &sandbox, (conditions, signal))?.seat(&start, conditions, 0).and_then(
                    |mut seat| seat.start(&start, conditions, signal).inspect_err(|_| output = seat.output()),
                );
            let fault = match started {
                Err(Fault::Error(error)) => return Err(error),
                Err(Fault::Forfeit(_, cause)) => Some(format!("{cause}\n{output}").trim().into()),
                Ok(()) | Err(Fault::Stopped) => None,
            };
            let ((build, run), enrolment) =
                (entrant.commands(), entrant.enrolment.clone().unwrap_or_default());
            let source = entrant.is_submission().then_some(enrolment.source);
            let (id, name) = (entrant.public_id().into(), entrant.name.clone());
            Ok(Rehearsal {
                id,
                name,
                members: enrolment.members,
                late: enrolment.late,
                source,
                build,
                run,
                fault,
            })
        };
        let rehearsals = in_parallel(&self.entrants, jobs, rehearse, |_, rehearsal| {
            step();
            signal.check().map(|()| rehearsal)
        })?;
        Ok((rehearsals, self.entrants.iter().any(Entrant::is_submission).then(|| sandbox.level())))
    }
}
