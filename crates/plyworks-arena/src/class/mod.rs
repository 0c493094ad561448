//! A class: what its students handed in, who they are, and the way back for their grades.

mod gradebook;
pub mod gradescope;
mod grading;
mod intake;
mod labels;
mod person;
mod roster;
mod runner;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use plyworks::Error;
use plyworks_core::quote;
use plyworks_files::printable;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

pub use gradebook::{Grade, Gradebook};
pub use grading::Grading;
use intake::{HandIn, Intake};
pub(crate) use labels::{Label, System};
pub use person::Person;
pub(crate) use roster::{Listed, Roster};
pub use runner::{Built, Runner};

pub use crate::outside::Run;
use crate::outside::{Commands, Submission, split};

/// Work that cannot enter, or a student who has handed in none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rejection {
    /// The name of its file or folder, or the student's line in the roster.
    pub source: String,
    /// Why, and what its author can do.
    pub reason: String,
    /// The student's or the team's id; empty for a file that is nobody's.
    pub id: String,
    /// Their name.
    pub name: String,
    /// The students of a team.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Person>,
}

impl Rejection {
    fn of_file(source: &str, reason: &str) -> Self {
        Self { source: printable(source), reason: reason.into(), ..Self::default() }
    }
}

/// Whose a program is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Enrolment {
    /// The student, or the team with its name for an id.
    pub owner: Person,
    /// The students of a team.
    pub members: Vec<Person>,
    /// Whether the course system marked it as late.
    pub late: bool,
    /// The name of the file or folder.
    pub source: String,
    /// What a later night may know the same owner by. See `tournament::identity`.
    #[serde(skip)]
    pub(crate) signs: Vec<String>,
}

impl Enrolment {
    /// Those whose grade it is.
    pub fn students(&self) -> &[Person] {
        if self.members.is_empty() { std::slice::from_ref(&self.owner) } else { &self.members }
    }

    /// The id of the owner, or where there is none, `key`.
    pub(crate) fn id_or<'a>(enrolment: Option<&'a Self>, key: &'a str) -> &'a str {
        enrolment.map(|enrolment| &*enrolment.owner.id).filter(|id| !id.is_empty()).unwrap_or(key)
    }

    /// Takes what the `rows` of a roster, which are one student's or one team's, say of its owner.
    pub(crate) fn enrol(&mut self, rows: &[&Listed]) {
        for person in rows.iter().map(|listed| &listed.person) {
            self.signs.extend((!person.id.is_empty()).then(|| format!("id:{}", person.id)));
            self.signs.extend(person.also.iter().map(|code| format!("code:{}", code.to_lowercase())));
        }
        match rows {
            [] => {}
            [only] if only.team.is_empty() || !only.agent.is_empty() || !only.folder.is_empty() => {
                let (Person { id, name, also }, owner) = (only.person.clone(), &mut self.owner);
                let is_numbered = Label::read(&self.source, false).is_some();
                let other =
                    if id.is_empty() || is_numbered { id } else { std::mem::replace(&mut owner.id, id) };
                owner.also.extend(also.into_iter().chain([other]));
                owner.name = if name.is_empty() { owner.name.clone() } else { name };
            }
            [first, ..] => {
                self.members = rows.iter().map(|listed| listed.person.clone()).collect();
                self.members.retain(|member| *member != Person::default());
                if !first.team.is_empty() {
                    self.owner =
                        Person { id: first.team.clone(), name: first.team.clone(), also: Vec::new() };
                    self.signs.push(format!("team:{}", first.team));
                }
            }
        }
    }

    fn rejected(&self, reason: impl Into<String>) -> Rejection {
        let Self { owner: Person { id, name, .. }, members, source, .. } = self.clone();
        Rejection { source, reason: reason.into(), id, name, members }
    }
}

/// A student or a team whose program has been found.
#[derive(Clone)]
pub struct Student {
    /// Whose it is.
    pub enrolment: Enrolment,
    /// Whether a roster names them.
    pub(crate) is_listed: bool,
    /// The folder or file that it was found in.
    pub(crate) origin: PathBuf,
    pub(crate) submission: Submission,
}

/// What decides who enters.
#[derive(Default)]
pub(crate) struct Admission {
    pub commands: Commands,
    pub refuses_late: bool,
    /// The ids, names or files that stay out.
    pub excluded: Vec<String>,
}

/// All that was handed in. Each student is once among the students or the rejected.
#[derive(Default)]
#[non_exhaustive]
pub struct Class {
    /// Those whose program has been found.
    pub students: Vec<Student>,
    /// The rest.
    pub rejected: Vec<Rejection>,
    /// What else the teacher should know.
    pub notes: Vec<String>,
    /// The files and folders that it was read from.
    pub sources: Vec<PathBuf>,
}

fn digest(submission: &Submission) -> u128 {
    let mut hash = Xxh3::new();
    submission.hash(&mut hash);
    hash.digest128()
}

impl Class {
    /// Reads a download or a folder of work. `run` is the command for those that state none.
    pub fn read(submissions: &Path, roster: Option<&Path>, run: Option<&str>) -> Result<Self, Error> {
        let commands = Commands { run: run.map(split).transpose()?, ..Commands::default() };
        let roster = roster.map(Roster::read).transpose()?;
        Self::admit(&[submissions.into()], roster.as_ref(), &Admission { commands, ..Admission::default() })
    }

    /// Rows of the roster that name an agent or a folder are left to the caller.
    pub(crate) fn admit(
        paths: &[PathBuf],
        roster: Option<&Roster>,
        admission: &Admission,
    ) -> Result<Self, Error> {
        let mut intake = Intake::default();
        paths.iter().try_for_each(|path| intake.add(path))?;
        let mut class = Self { rejected: intake.rejected, sources: intake.sources, ..Self::default() };
        class.sources.extend(roster.map(|roster| roster.path.clone()));
        class.notes.extend(roster.iter().flat_map(|roster| roster.notes.clone()));
        let listed = roster.iter().flat_map(|roster| &roster.listed);
        let rows: Vec<&Listed> =
            listed.filter(|listed| listed.agent.is_empty() && listed.folder.is_empty()).collect();
        let mut unused: Vec<&String> = admission.excluded.iter().collect();
        for (own_rows, hand_ins) in groups(&rows, intake.hand_ins) {
            let enrolment = enrolment(&own_rows, &hand_ins, roster);
            let people = enrolment.students().iter().chain([&enrolment.owner]);
            let names: Vec<&String> =
                people.flat_map(|person| [&person.id, &person.name]).chain([&enrolment.source]).collect();
            unused.retain(|name| !names.contains(name));
            if admission.excluded.iter().any(|name| names.contains(&name)) {
                class.rejected.push(enrolment.rejected("the teacher has left it out of the ladder"));
            } else if hand_ins.is_empty() && own_rows.iter().all(|listed| listed.is_for_trials()) {
                class.notes.push(format!("{}, is Canvas's test student, who is left out.", enrolment.source));
            } else if hand_ins.is_empty() {
                class.rejected.push(enrolment.rejected("nothing was handed in under this name or id"));
            } else if enrolment.late && admission.refuses_late {
                class
                    .rejected
                    .push(enrolment.rejected("it was handed in late, and this ladder takes no late work"));
            } else {
                if own_rows.is_empty() && !rows.is_empty() {
                    class.notes.push(format!("{} is on no row of the roster.", enrolment.source));
                }
                class.enter(enrolment, &hand_ins, !own_rows.is_empty(), &admission.commands)?;
            }
        }
        class.rejected.retain(|rejection| {
            !rejection.id.is_empty() || !admission.excluded.contains(&rejection.source) || {
                unused.retain(|name| **name != rejection.source);
                false
            }
        });
        class.notes.extend(
            unused.iter().map(|name| format!("Nobody is called {}, which exclude names.", quote(name))),
        );
        Ok(class)
    }

    /// Enters the first of `hand_ins`.
    fn enter(
        &mut self,
        enrolment: Enrolment,
        hand_ins: &[HandIn],
        is_listed: bool,
        commands: &Commands,
    ) -> Result<(), Error> {
        let submission = Submission::open(&hand_ins[0].pieces, commands)?;
        for other in &hand_ins[1..] {
            if digest(&Submission::open(&other.pieces, commands)?) != digest(&submission) {
                let reason = format!("a team has one bot, and {} is used in its place", enrolment.source);
                self.rejected.push(Rejection::of_file(&other.source, &reason));
            }
        }
        let links = submission.links.iter().take(3).map(|link| quote(link));
        self.notes.extend(links.map(|link| format!("In {}, the link {link} is left out.", enrolment.source)));
        match &submission.recipe {
            Ok(_) => {
                let origin = hand_ins[0].pieces[0].path.clone();
                self.students.push(Student { enrolment, is_listed, origin, submission });
            }
            Err(reason) => self.rejected.push(enrolment.rejected(reason)),
        }
        Ok(())
    }
}

/// The rows of each student or team with their work, the newest first. Either may be empty.
fn groups<'a>(rows: &[&'a Listed], hand_ins: Vec<HandIn>) -> Vec<(Vec<&'a Listed>, Vec<HandIn>)> {
    let (mut groups, mut teams) = (Vec::<(Vec<&Listed>, Vec<HandIn>)>::new(), BTreeMap::new());
    // Each row stands for its student, and the first of a team's also for the team.
    let mut claimants = Vec::<(usize, Person)>::new();
    for &listed in rows {
        let team = listed.team.to_lowercase();
        let group = if team.is_empty() { groups.len() } else { *teams.entry(team).or_insert(groups.len()) };
        if group == groups.len() {
            groups.push(Default::default());
            let team =
                Person { name: listed.team.clone(), also: vec![listed.team.clone()], id: String::new() };
            claimants.push((group, team));
        }
        groups[group].0.push(listed);
        claimants.push((group, listed.person.clone()));
    }
    let owners: Vec<&Person> = hand_ins.iter().map(|hand_in| &hand_in.person).collect();
    let pairs = person::pair(&owners, &claimants.iter().map(|(_, person)| person).collect::<Vec<_>>());
    for (hand_in, pair) in hand_ins.into_iter().zip(pairs) {
        match pair {
            Some(place) => groups[claimants[place].0].1.push(hand_in),
            None => groups.push((Vec::new(), vec![hand_in])),
        }
    }
    for (_, hand_ins) in &mut groups {
        hand_ins.sort_by_key(|hand_in| std::cmp::Reverse(hand_in.label.as_ref().map(|label| label.upload)));
    }
    groups
}

fn enrolment(rows: &[&Listed], hand_ins: &[HandIn], roster: Option<&Roster>) -> Enrolment {
    let mut enrolment = Enrolment::default();
    if let Some(HandIn { person, source, label, .. }) = hand_ins.first() {
        (enrolment.owner, enrolment.source) = (person.clone(), source.clone());
        enrolment.late = label.as_ref().is_some_and(|label| label.late);
    } else if let Some((roster, listed)) = roster.zip(rows.first()) {
        enrolment.source = roster.place(listed);
    }
    enrolment.enrol(rows);
    let Person { id, name, .. } = &mut enrolment.owner;
    if id.is_empty() {
        id.clone_from(name);
    } else if name.is_empty() {
        name.clone_from(id);
    }
    enrolment
}
