//! Two weeks of a whole class, from the download to the gradebook.

use std::collections::BTreeMap;

use serde_json::Value;

use super::download::{Student, System, bot, files};
use super::ids;
use crate::run::Program;

/// A round-robin of this class has over 11,000 games, which would take minutes.
const LADDER: &str = "game = 'kalah'\nschedule = 'gauntlet'\nseed = 1\nstart-time = '60s'\nsubmissions = 'download.zip'\nrun = 'sh bot.sh'\n";

fn by_id(rows: &Value) -> BTreeMap<&str, &Value> {
    rows.as_array().unwrap().iter().map(|row| (row["id"].as_str().unwrap(), row)).collect()
}

fn two_weeks(system: System, keys: &str, column: &str) {
    let (program, mut students) = (Program::new(), (0..120).map(Student::new).collect::<Vec<_>>());
    let grades = format!(
        "[grades]\ngradebook = 'book.csv'\n{column}\nformula = '50 + 10 * beat_random + 20 * season - late'\nmissing = 0"
    );
    program.write("l.toml", format!("{LADDER}{keys}\n[[player]]\nagent = 'random'\n{grades}"));
    program.write("book.csv", system.gradebook(&students, &|_| Default::default()));
    let week = |students: &[Student], week: usize| {
        program.write("download.zip", system.download(students, week));
        let ran = program.run(&format!("ladder l.toml --night {week} --grades up.csv --json"));
        assert_eq!(ran.status, 0, "{}", ran.err);
        let result: Value = serde_json::from_str(&ran.out).unwrap();
        let (playing, rejected) = (by_id(&result["standings"]), by_id(&result["rejected"]));
        for student in students {
            match (playing.get(&*student.id()), rejected.get(&*student.id()), student.reason) {
                (Some(row), None, None) => assert_eq!(row["forfeits"], 0, "{row} {}", ran.err),
                (None, Some(row), Some(reason)) => {
                    assert!(row["reason"].as_str().unwrap().contains(reason), "{row}")
                }
                found => panic!("student {}: {found:?}", student.number),
            }
        }
        assert_eq!(
            (playing.len(), rejected.len()),
            (ids(&result["standings"]).len(), ids(&result["rejected"]).len())
        );
        (result, ran.err)
    };
    let (first, _) = week(&students, 1);
    assert_eq!((ids(&first["standings"]).len(), ids(&first["rejected"]).len()), (109, 12));

    // One mends their work, one changes it and one leaves. The rest upload the same again.
    (students[0].files, students[0].reason) = (files([("bot.sh", bot(true).as_bytes())]), None);
    students[20].files = files([("bot.sh", bot(true).as_bytes())]);
    let gone = students.remove(119);
    let (second, told) = week(&students, 2);
    assert!(told.contains(" 4 of 216 games"), "{told}");
    assert!(!by_id(&second["standings"]).contains_key(&*gone.id()));

    students.push(gone);
    program.json("standings l.db --csv s.csv");
    let (sheet, rows, filled) = (program.read("s.csv"), by_id(&second["standings"]), program.read("up.csv"));
    let season = |id: &str| {
        sheet
            .lines()
            .find_map(|line| line.strip_suffix(&format!(",{id}"))?.rsplit(',').next()?.parse::<f64>().ok())
    };
    let points = |result: &Value| {
        result["awards"]
            .as_array()
            .unwrap()
            .iter()
            .map(|award| award["points"].as_f64().unwrap())
            .sum::<f64>()
    };
    assert!((points(&first) - 1.5).abs() < 1e-9 && (points(&second) - 3.0).abs() < 1e-9);
    assert!(
        rows.keys().filter_map(|id| season(id)).sum::<f64>() > 2.9,
        "the first week's points stay with their owners"
    );
    let cells = |student: &Student| {
        let line = filled.lines().find(|line| line.contains(&format!("u{}@", student.id()))).unwrap();
        let grade = line.split(',').nth(if system == System::Canvas { 7 } else { 4 }).unwrap();
        let expected = rows.get(&*student.id()).map_or(0.0, |row| {
            let place = |row: &Value| {
                second["standings"].as_array().unwrap().iter().position(|other| other == row).unwrap()
            };
            let beat = second["cross_table"][place(row)][place(rows["random"])][0].as_f64().unwrap() > 1.0;
            50.0 + 10.0 * f64::from(beat) + 20.0 * season(&student.id()).unwrap()
                - f64::from(system == System::Canvas && student.is_late())
        });
        assert!((grade.parse::<f64>().unwrap() - expected).abs() < 0.011, "{line}: {expected}");
        let feedback = line.split_once(",Yes,").map_or("", |(_, feedback)| feedback);
        assert!(
            system == System::Canvas
                || student.number == 119
                || feedback.contains(student.reason.unwrap_or("Place ")),
            "{line}"
        );
        [grade.into(), feedback.into()]
    };
    assert_eq!(filled, system.gradebook(&students, &cells));
}

#[test]
fn a_canvas_class() {
    two_weeks(System::Canvas, "roster = 'book.csv'", "column = 'Kalah bot'");
}

#[test]
fn a_moodle_class() {
    two_weeks(System::Moodle, "", "");
}
