//! `plyworks exercise mark`.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use plyworks::{Error, Registry};
use plyworks_arena::Sandboxing;
use plyworks_arena::class::{Class, Grade, Gradebook, Person, Runner, Student};
use plyworks_files::{
    check_outputs, create_folder, printable, shortened, shown, write_csv, write_file, write_sheet,
};
use plyworks_search::in_parallel;
use plyworks_workbench::{Feedback, Marker, Rubric, number};
use serde_json::{Value, json};

use super::gradescope;
use super::read_set;
use super::running::{Attempt, Running};
use crate::args::{Format, Jobs};
use crate::interrupt;
use crate::output::{Failure, hanging, note, say, table};
use crate::progress::Meter;

const USUAL_POINTS: f64 = 10.0;

/// What an autograder shares with a run at the teacher's desk.
#[derive(clap::Args)]
pub struct Terms {
    #[command(flatten)]
    pub running: Running,
    /// The weights of each answer's parts; the search is the trace or the count of nodes
    #[arg(long, value_name = "WEIGHTS", default_value = "move=1,value=1,search=2")]
    pub rubric: Rubric,
    /// The points for a faultless program [default: the gradebook's, or 10]
    #[arg(long, value_name = "N", value_parser = points, allow_negative_numbers = true)]
    pub points: Option<f64>,
    /// Run submissions with all of your own rights
    #[arg(long)]
    pub no_sandbox: bool,
}

fn points(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|points| (0.01..=1e6).contains(points)).ok_or("it must be from 0.01 to 1000000")
}

#[derive(clap::Args)]
pub struct Mark {
    /// The file that export wrote
    exercises: PathBuf,
    /// A download from Canvas or Moodle, or a folder with each student's work
    submissions: PathBuf,
    #[command(flatten)]
    terms: Terms,
    /// A CSV file of the students' names, ids and teams [default: the gradebook]
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// The gradebook of Canvas, or the worksheet of Moodle
    #[arg(long, value_name = "FILE", requires = "grades")]
    gradebook: Option<PathBuf>,
    /// The heading of its column to fill [default: Moodle's column of grades]
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// Write the gradebook to this file, filled in; without a gradebook, a plain table
    #[arg(long, value_name = "FILE")]
    grades: Option<PathBuf>,
    /// Write a page for each student into this folder
    #[arg(long, value_name = "DIR")]
    reports: Option<PathBuf>,
    /// Take SUBMISSIONS for one student's work, and write Gradescope's results.json
    #[arg(long, value_name = "FILE", conflicts_with_all = ["roster", "gradebook"])]
    gradescope: Option<PathBuf>,
    /// A further folder that submissions may read, such as an interpreter's
    #[arg(long, value_name = "DIR")]
    expose: Vec<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    format: Format,
}

/// A student or a team, marked.
struct Row {
    id: String,
    name: String,
    students: Vec<Person>,
    late: bool,
    feedback: Feedback,
}

/// Rounded down to hundredths, so that only a faultless program gets all points.
pub fn earned(share: f64, possible: f64) -> f64 {
    if share == 1.0 { possible } else { (share * possible * 100.0 + 1e-6).floor() / 100.0 }
}

/// A name for a student's page that is safe on any system. The number keeps it apart from the others.
fn page_name(place: usize, name: &str) -> String {
    let plain = name.chars().map(|letter| if letter.is_alphanumeric() { letter } else { '-' });
    format!("{:03}-{}.html", place + 1, String::from_iter(plain.take(40)))
}

impl Mark {
    fn class(&self) -> Result<Class, Error> {
        let (run, mut class) = (self.terms.running.run.as_deref(), Class::default());
        if !self.submissions.exists() {
            return Err(Error::input(format!("there is no folder or file {}", shown(&self.submissions))));
        } else if self.gradescope.is_some() {
            class.students.push(Student::at(&self.submissions, run)?);
        } else {
            class =
                Class::read(&self.submissions, self.roster.as_deref().or(self.gradebook.as_deref()), run)?;
        }
        if class.students.is_empty() && class.rejected.is_empty() {
            return Err(Error::input(format!("{} holds no submissions", shown(&self.submissions))));
        }
        Ok(class)
    }

    fn rows(&self, class: &Class, marker: Marker, input: &str) -> Result<Vec<Row>, Error> {
        let mut sandboxing = Sandboxing::default();
        (sandboxing.off, sandboxing.expose) = (self.terms.no_sandbox, self.expose.clone());
        let runner = Runner::new(sandboxing, class)?;
        note(&format!("Sandbox: {}", runner.level()));
        let (marker, meter) = (Mutex::new(marker), Meter::new(0, class.students.len()));
        // A thread marks its own output before it takes the next program, so outputs do not pile up.
        let mark =
            |attempt: Attempt| attempt.mark(&mut marker.lock().unwrap_or_else(PoisonError::into_inner));
        let mut rows = interrupt::stoppable(|signal| {
            let work = |student: &Student| mark(self.terms.running.attempt(&runner, student, input, signal)?);
            in_parallel(&class.students, self.jobs.count(), work, |place, feedback| {
                let enrolment = &class.students[place].enrolment;
                let (Person { id, name, .. }, students) =
                    (enrolment.owner.clone(), enrolment.students().to_vec());
                meter.advance(1, String::new());
                Ok(Row { id, name, students, late: enrolment.late, feedback })
            })
        })?;
        for rejection in class.rejected.iter().filter(|rejection| !rejection.id.is_empty()) {
            let (id, name) = (rejection.id.clone(), rejection.name.clone());
            let feedback = mark(Attempt::failed("no-program", &rejection.reason))?;
            rows.push(Row { id, name, students: rejection.students(), late: false, feedback });
        }
        rows.sort_by_cached_key(|row| (row.name.to_lowercase(), row.id.clone()));
        Ok(rows)
    }

    fn write_grades(
        &self,
        file: &Path,
        gradebook: Option<&Gradebook>,
        rows: &[Row],
        possible: f64,
    ) -> Result<(), Error> {
        let points = |row: &Row| earned(row.feedback.score(&self.terms.rubric), possible);
        let Some(gradebook) = gradebook else {
            let cells = |row: &Row| {
                let (points, causes) = (points(row).to_string(), row.feedback.names().join(" "));
                vec![row.id.clone(), row.name.clone(), points, causes, row.feedback.summary()]
            };
            let header = ["id", "name", "points", "causes", "feedback"].map(String::from).to_vec();
            return write_csv(file, &write_sheet([header].into_iter().chain(rows.iter().map(cells))));
        };
        let grade = |row: &Row| Grade {
            students: row.students.clone(),
            points: Some(points(row)),
            feedback: row.feedback.summary(),
        };
        let (filled, notes) = gradebook.fill(&Vec::from_iter(rows.iter().map(grade)), None);
        notes.iter().for_each(|text| note(text));
        write_file(file, filled)
    }

    pub fn run(&self, registry: &Registry) -> Result<(), Failure> {
        let (set, rubric) = (read_set(&self.exercises)?, &self.terms.rubric);
        let gradebook = self
            .gradebook
            .as_deref()
            .map(|file| Gradebook::read(file, self.column.as_deref()))
            .transpose()?;
        let (marker, class) = (Marker::new(&set, registry)?, self.class()?);
        let inputs =
            [&self.exercises, &self.submissions].into_iter().chain(&self.gradebook).chain(&class.sources);
        check_outputs(self.grades.iter().chain(&self.gradescope), inputs)?;
        self.reports.as_deref().map_or(Ok(()), create_folder)?;
        class.notes.iter().for_each(|text| note(text));
        let possible =
            self.terms.points.or(gradebook.as_ref().and_then(Gradebook::possible)).unwrap_or(USUAL_POINTS);
        let rows = self.rows(&class, marker, &set.positions())?;
        self.grades
            .as_deref()
            .map_or(Ok(()), |file| self.write_grades(file, gradebook.as_ref(), &rows, possible))?;
        if let Some((file, row)) = self.gradescope.as_deref().zip(rows.first()) {
            write_file(file, format!("{:#}\n", gradescope::results(&row.feedback, rubric, possible)))?;
        }
        let mut students = Vec::new();
        for (place, Row { id, name, late, feedback, .. }) in rows.iter().enumerate() {
            let (score, page) = (
                feedback.score(rubric),
                self.reports.as_ref().map(|folder| folder.join(page_name(place, name))),
            );
            let title = format!("{name}: {} of {possible} points", earned(score, possible));
            page.as_deref().map_or(Ok(()), |file| write_file(file, feedback.html(&title)))?;
            students.push(json!({
                "name": name,
                "id": id,
                "score": number(score),
                "points": number(earned(score, possible)),
                "right": feedback.right(),
                "causes": feedback.names(),
                "feedback": feedback.summary(),
                "late": late,
                "report": page.map(|file| file.to_string_lossy().into_owned()),
            }));
        }
        if self.format.json {
            return Ok(say!(
                "{}",
                json!({ "students": students, "rejected": class.rejected, "points": number(possible) })
            )?);
        }
        let cells = |(row, student): (&Row, &Value)| {
            let name = shortened(&printable(&row.name), 30) + if row.late { " (late)" } else { "" };
            vec![
                name,
                student["points"].to_string(),
                student["right"].to_string(),
                row.feedback.names().join(", "),
            ]
        };
        table(&["student", "points", "right", "causes"], &[0, 3], rows.iter().zip(&students).map(cells))?;
        for stray in class.rejected.iter().filter(|rejection| rejection.id.is_empty()) {
            say!("{}", hanging("Not marked: ", &format!("{}: {}", stray.source, stray.reason)))?;
        }
        let full = rows.iter().filter(|row| row.feedback.score(rubric) == 1.0).count();
        Ok(say!("\n{full} of {} have all {possible} points.", rows.len())?)
    }
}
