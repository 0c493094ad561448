//! A class list, as a course system exports it or as a teacher types it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use plyworks::Error;
use plyworks_core::quote;
use plyworks_files::{Row, Sheet, printable, shown};

use super::Person;

const NAMES: &[&str] = &[
    "name",
    "display name",
    "player",
    "student",
    "full name",
    "student name",
    "nom complet",
    "nombre completo",
    "vollständiger name",
];
const IDS: &[&str] =
    &["id", "canvas user id", "identifier", "identifiant", "identificador", "student id", "sid", "id number"];
const OTHER_CODES: &[&str] = &[
    "sis user id",
    "sis login id",
    "user id",
    "login id",
    "login",
    "username",
    "github username",
    "github",
    "email",
    "email address",
    "e mail",
    "id number",
];
const TEAMS: &[&str] = &["team", "team name", "group name"];
const FIRST_NAMES: &[&str] = &["first name", "given name"];
const LAST_NAMES: &[&str] = &["last name", "surname", "family name"];

/// A row that names somebody.
pub(crate) struct Listed {
    /// Its place among the sheet's rows.
    pub row: usize,
    pub person: Person,
    pub team: String,
    pub agent: String,
    pub folder: String,
}

impl Listed {
    /// Canvas adds this student to every course, for the teacher to try things with.
    pub fn is_for_trials(&self) -> bool {
        ["Student, Test", "Test Student"].contains(&&*self.person.name)
    }
}

pub(crate) struct Roster {
    pub path: PathBuf,
    pub sheet: Sheet,
    pub listed: Vec<Listed>,
    /// Canvas's row of the points possible.
    pub possible: Option<usize>,
    /// Of the rows that name nobody.
    pub notes: Vec<String>,
}

/// Moodle writes an id as "Participant 4006831", in the site's language. pandas writes "4006831.0" if the column has a
/// gap, as Canvas's does.
fn id_in(cell: &str) -> &str {
    let cell = cell.strip_suffix(".0").filter(|whole| whole.parse::<u64>().is_ok()).unwrap_or(cell);
    let words = cell.trim_end_matches(|sign: char| sign.is_ascii_digit());
    let is_worded = words.ends_with(' ') && words.chars().count() > 2 || words.ends_with("/in");
    if is_worded && words.len() < cell.len() { &cell[words.len()..] } else { cell }
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let known =
            [&["name", "id", "agent", "folder"], NAMES, IDS, OTHER_CODES, TEAMS, FIRST_NAMES, LAST_NAMES]
                .concat();
        let sheet = Sheet::read(path, &known)?;
        let [name, id, team, first, last, agent, folder] =
            [NAMES, IDS, TEAMS, FIRST_NAMES, LAST_NAMES, &["agent"], &["folder"]]
                .map(|names| sheet.column(names));
        let others: Vec<usize> = OTHER_CODES.iter().filter_map(|name| sheet.column(&[name])).collect();
        let person = |row: &Row| Person {
            id: printable(id_in(row.cell(id))),
            name: match row.cell(name) {
                "" => printable(format!("{} {}", row.cell(first), row.cell(last)).trim()),
                name => printable(name),
            },
            also: others
                .iter()
                .map(|&column| row.cell(column).to_owned())
                .filter(|code| !code.is_empty())
                .collect(),
        };
        let (mut listed, mut possible, mut notes, mut lines) = (Vec::new(), None, Vec::new(), HashMap::new());
        for (place, row) in sheet.rows.iter().enumerate() {
            let (person, [team, agent, folder]) =
                (person(row), [team, agent, folder].map(|column| row.cell(column).to_owned()));
            if person.name.eq_ignore_ascii_case("Points Possible") && person.id.is_empty() {
                possible = Some(place);
            } else if person == Person::default()
                && [&team, &agent, &folder].iter().all(|cell| cell.is_empty())
            {
                notes.push(format!("{}, line {}, names nobody.", shown(path), row.line));
            } else if let Some(line) = lines
                .insert(person.id.clone(), row.line)
                .filter(|_| !person.id.is_empty() && agent.is_empty() && folder.is_empty())
            {
                let id = quote(&person.id);
                return Err(Error::input(format!(
                    "{}, line {}: the id {id} is also on line {line}",
                    shown(path),
                    row.line
                )));
            } else {
                listed.push(Listed { row: place, person, team: printable(&team), agent, folder });
            }
        }
        Ok(Self { path: path.into(), sheet, listed, possible, notes })
    }

    /// Whether a column of this `heading` tells who a student is.
    pub fn tells_who(heading: &str) -> bool {
        [NAMES, IDS, OTHER_CODES, &["section"]].concat().iter().any(|name| name.eq_ignore_ascii_case(heading))
    }

    /// Where `listed` stands, for a message.
    pub fn place(&self, listed: &Listed) -> String {
        format!(
            "{}, line {}",
            shown(self.path.file_name().unwrap_or_default().as_ref()),
            self.sheet.rows[listed.row].line
        )
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_id_loses_only_what_a_program_has_added() {
        let cells = ["Participant 41", "41.0", "041", "v1.0", "41.05"];
        assert_eq!(cells.map(super::id_in), ["41", "41", "041", "v1.0", "41.05"]);
    }
}
