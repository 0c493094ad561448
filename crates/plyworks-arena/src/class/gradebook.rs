//! A Canvas gradebook or a Moodle worksheet, filled in so that the system takes it back.

use std::path::Path;

use plyworks::Error;
use plyworks_core::{quote, unknown};
use plyworks_files::shown;

use super::person::pair;
use super::{Person, Rejection, Roster};

const GRADES: &[&str] = &["grade", "note", "calificación", "bewertung"];
const FEEDBACK: &[&str] =
    &["feedback comments", "feedback", "feedback par commentaires", "feedback als kommentar"];
const MAXIMA: &[&str] = &["maximum grade", "note maximale", "calificación máxima", "bestwertung"];

/// What one student or team has earned.
pub struct Grade {
    /// Those who get it.
    pub students: Vec<Person>,
    /// With none, the cell stays as it is.
    pub points: Option<f64>,
    /// For the column of feedback, if there is one.
    pub feedback: String,
}

impl Rejection {
    /// Those whose work it is.
    pub fn students(&self) -> Vec<Person> {
        let owner = Person { id: self.id.clone(), name: self.name.clone(), also: Vec::new() };
        if self.members.is_empty() && !self.id.is_empty() { vec![owner] } else { self.members.clone() }
    }
}

/// A sheet with a row for each student, and the column to fill.
pub struct Gradebook {
    roster: Roster,
    column: usize,
    feedback: Option<usize>,
}

impl Gradebook {
    /// `column` is a heading, with or without the number that Canvas adds; by default, Moodle's column of grades.
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self, Error> {
        let roster = Roster::read(path)?;
        let header = &roster.sheet.header;
        let title =
            |heading: &String| heading.rsplit_once(" (").map(|(title, _)| title.trim().to_lowercase());
        let titled = |name: &str| {
            (0..header.len()).filter(|&place| title(&header[place]) == Some(name.to_lowercase())).collect()
        };
        let exact = roster.sheet.column(column.as_ref().map_or(GRADES, std::slice::from_ref));
        let found: Vec<usize> = exact.map_or_else(|| column.map_or(Vec::new(), titled), |place| vec![place]);
        let column = match (&found[..], column) {
            (&[place], _) if !Roster::tells_who(&header[place]) => Ok(place),
            ([_], Some(name)) => {
                Err(Error::input(format!("the column {} tells who a student is", quote(name))))
            }
            ([], Some(name)) => Err(unknown("column", name, header.iter().map(String::as_str))),
            (_, Some(name)) => {
                Err(Error::input(format!("several columns are called {}; add its number", quote(name))))
            }
            (_, None) => Err(Error::input("it has no column called Grade; name the column to fill")),
        };
        let column = column.map_err(|error| error.within(shown(path)))?;
        Ok(Self { feedback: roster.sheet.column(FEEDBACK).filter(|&place| place != column), roster, column })
    }

    /// The points that the sheet says are possible.
    pub fn possible(&self) -> Option<f64> {
        let rows = &self.roster.sheet.rows;
        let cell = match self.roster.possible {
            Some(row) => rows[row].cell(self.column),
            None => rows.first()?.cell(self.roster.sheet.column(MAXIMA)),
        };
        cell.replace(',', ".").parse().ok()
    }

    /// The file with `grades` in it and every other byte as it was, and what the teacher should know. `rest` is for
    /// those who have none.
    pub fn fill(&self, grades: &[Grade], rest: Option<f64>) -> (Vec<u8>, Vec<String>) {
        let graded: Vec<(&Person, &Grade)> = grades
            .iter()
            .flat_map(|grade| grade.students.iter().map(move |student| (student, grade)))
            .collect();
        let (rows, students): (Vec<_>, Vec<_>) = (
            self.roster.listed.iter().map(|listed| &listed.person).collect(),
            graded.iter().map(|pair| pair.0).collect(),
        );
        let (pairs, possible) = (pair(&rows, &students), self.possible().unwrap_or(f64::INFINITY));
        let mark = if self.roster.sheet.has_decimal_commas() { "," } else { "." };
        let called = |person: &Person| format!("{} ({})", person.name, person.id).replace(" ()", "");
        let (mut cells, mut count, mut left, mut outside) = (Vec::new(), 0, Vec::new(), Vec::new());
        for (listed, grade) in
            self.roster.listed.iter().zip(pairs.iter().map(|pair| pair.map(|place| graded[place].1)))
        {
            match grade
                .map_or(rest, |grade| grade.points)
                .map(|points| (points * 100.0).round() / 100.0 + 0.0)
            {
                _ if grade.is_none() && listed.is_for_trials() => {}
                Some(points) => {
                    count += 1;
                    outside.extend((!(0.0..=possible).contains(&points)).then(|| called(&listed.person)));
                    cells.push((listed.row, self.column, points.to_string().replace('.', mark)));
                }
                None => left.push(called(&listed.person)),
            }
            cells.extend(
                self.feedback.zip(grade).map(|(column, grade)| (listed.row, column, grade.feedback.clone())),
            );
        }
        let rowless = (0..students.len())
            .filter(|&place| !pairs.contains(&Some(place)))
            .map(|place| called(students[place]));
        let lists = [
            ("These have no grade, and their cells are as they were", left),
            ("These have no row in the gradebook", rowless.collect()),
            ("These grades are below 0 or above the points possible", outside),
        ];
        let lists = lists
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(what, names)| format!("{what}: {}.", names.join("; ")));
        let done =
            format!("Filled in {count} grades under {}.", quote(&self.roster.sheet.header[self.column]));
        (self.roster.sheet.filled(cells), [done].into_iter().chain(lists).collect())
    }
}
