//! A class: its work as it is handed in, who its students are, and what goes back to them.

mod download;
mod publishing;
mod season;

use std::fs;

use serde_json::{Value, json};

use crate::run::{Program, each, pick};
use download::{PYTHON, bot, files, zip};

fn ids(rows: &Value) -> Vec<String> {
    let mut ids: Vec<String> = serde_json::from_value(each(rows, "id")).unwrap();
    ids.sort();
    ids
}

impl Program {
    /// A ladder of the work in `in`, with more `keys`.
    fn class(keys: &str) -> Self {
        let program = Self::new();
        program.ladder(keys);
        program
    }

    fn ladder(&self, keys: &str) -> &Self {
        let head = "game = 'kalah'\nseed = 1\nstart-time = '60s'\nsubmissions = 'in'\nrun = 'sh bot.sh'";
        self.write("l.toml", format!("{head}\n{keys}\n"))
    }

    fn hand_in(&self, names: &[&str]) -> &Self {
        names.iter().fold(self, |program, name| {
            program.write(&format!("in/{name}"), format!("# {name}\n{}", bot(true)))
        })
    }

    fn dry_run(&self) -> Value {
        self.json("ladder l.toml --dry-run --no-sandbox")
    }
}

#[test]
fn one_obvious_program_runs_by_convention_and_a_dry_run_shows_how() {
    let program = Program::new();
    for language in ["java", "cpp", "rust"] {
        program.json(&format!("new-bot in/{language}/project/src --language {language}"));
        fs::remove_file(program.path(&format!("in/{language}/project/src/bot.toml"))).unwrap();
    }
    let script = format!("#!/usr/bin/env python3\n{PYTHON}").replace('\n', "\r\n");
    program
        .write("in/team/team/bot.toml", "run = './bot.py'")
        .write("in/team/team/bot.py", script)
        .write("in/team/__MACOSX/bot.toml", "");
    program.write(
        "in/zipped.zip",
        zip(&files([
            ("agent.py", b"import rules"),
            ("rules.py", PYTHON.as_bytes()),
            ("test_rules.py", b"1"),
        ])),
    );
    program
        .write("in/loose.py", PYTHON)
        .write("in/typo/main.c", "int main() { return x; }")
        .write("in/grades.xlsx", "");
    program.write("l.toml", "game = 'kalah'\nstart-time = '60s'\nsubmissions = 'in'");
    let result = program.json("ladder l.toml --dry-run");
    for entrant in result["entrants"].as_array().unwrap() {
        let fault = entrant["fault"].as_str().unwrap_or_default();
        assert!(
            if entrant["id"] == "typo" { fault.contains("undeclared") } else { fault.is_empty() },
            "{entrant}"
        );
    }
    assert_eq!(ids(&result["entrants"]), ["cpp", "java", "loose", "rust", "team", "typo", "zipped"]);
    assert_eq!(
        pick(&result["entrants"][6], "source build run"),
        json!(["zipped.zip", null, "python3 ./agent.py"])
    );
    assert_eq!(each(&result["rejected"], "source"), json!(["grades.xlsx"]));
    assert!(!program.path("l.db").exists());
}

#[test]
fn a_student_keeps_their_season_and_their_games_under_any_new_name() {
    for [before, after] in [
        ["leeann_31_2077_bot", "leeann_LATE_31_2099_bot-1"],
        ["Ann Lee_31_assignsubmission_file_", "Ann Lee_77_assignsubmission_file"],
        ["ann", "ann (1)"],
    ] {
        let program = Program::class("[[player]]\nagent = 'ugi:true'");
        program.hand_in(&[&format!("{before}/bot.sh")]).json("ladder l.toml --no-sandbox --night 1");
        fs::rename(program.path(&format!("in/{before}")), program.path(&format!("in/{after}"))).unwrap();
        let ran = program.run("ladder l.toml --no-sandbox --night 2");
        assert!(ran.err.contains(" 0 of 2 games"), "{after}: {}", ran.err);
        assert_eq!(each(&program.json("standings l.db")["awards"], "points")[0], 2.0, "{after}");
    }
}

#[test]
fn another_id_is_another_student_whatever_the_files_and_the_name() {
    let program = Program::class("[[player]]\nagent = 'random'\n[[player]]\nagent = 'greedy'");
    program.write("in/leeann_31_2077_bot.sh", bot(true)).json("ladder l.toml --no-sandbox");
    fs::rename(program.path("in/leeann_31_2077_bot.sh"), program.path("in/leeann_32_2078_bot.sh")).unwrap();
    assert!(program.run("ladder l.toml --no-sandbox").err.contains(" 4 of 6 games"));
}

#[test]
fn teams_late_work_and_leavers_are_each_accounted_for() {
    let program = Program::class("roster = 'r.csv'\nlate = 'reject'\nexclude = ['Eve Gone', 'Nobody']");
    program.write("r.csv", "Week 3\nTeam;Name;ID\nRed;Ann Lee;1\nred;Bo Wu;2\n;Cy Ray;3\n;Di Fox;4\n;Eve Gone;5\nBlue;Fay;6\nBlue;Gus;7\n");
    program.hand_in(&[
        "leeann_1_10_bot.sh",
        "wubo_2_11_bot.sh",
        "raycy_LATE_3_12_bot.sh",
        "goneeve_5_13_bot.sh",
        "blue/bot.sh",
        "x_8_14_bot.sh",
    ]);
    let (result, told) = (program.dry_run(), program.run("ladder l.toml --dry-run --no-sandbox").err);
    assert_eq!(ids(&result["entrants"]), ["8", "Blue", "Red"]);
    assert_eq!(
        (&result["entrants"][0]["source"], ids(&result["entrants"][0]["members"])),
        (&json!("wubo_2_11_bot.sh"), vec!["1".into(), "2".into()])
    );
    assert_eq!(
        each(&result["rejected"], "source"),
        json!(["leeann_1_10_bot.sh", "raycy_LATE_3_12_bot.sh", "r.csv, line 6", "goneeve_5_13_bot.sh"])
    );
    assert!(
        told.contains("x_8_14_bot.sh is on no row") && told.contains("Nobody is called 'Nobody'"),
        "{told}"
    );
}

#[test]
fn github_classroom_clones_meet_their_roster_by_login() {
    let program = Program::class("roster = 'r.csv'");
    program.hand_in(&[
        "kalah-bot-submissions/kalah-bot-ann-lee/bot.sh",
        "kalah-bot-submissions/kalah-bot-Lee/src/bot.sh",
    ]);
    program.write("r.csv", "\"identifier\",\"github_username\",\"github_id\",\"name\"\n\"s1\",\"lee\",\"7\",\"Bo\"\n\"s2\",\"ann-lee\",\"8\",\"\"\n");
    let found = &program.dry_run()["entrants"];
    assert_eq!((each(found, "id"), each(found, "name")), (json!(["s1", "s2"]), json!(["Bo", "ann-lee"])));
}

#[test]
fn names_that_only_look_like_a_systems_stay_apart_and_a_download_may_lie_in_a_folder() {
    let program = Program::class("");
    let work = zip(&files([("bot.sh", bot(true).as_bytes())]));
    program.write("in/ann_2026_12_1.zip", &work).write("in/bo_2026_12_2.zip", &work);
    program.write("in/submissions.zip", zip(&files([("raycy_3_12_bot.zip", &work)])));
    assert_eq!(ids(&program.dry_run()["entrants"]), ["3", "ann_2026_12_1", "bo_2026_12_2"]);
}

#[test]
fn a_roster_is_read_whole_or_refused_with_its_line() {
    let program = Program::new();
    program.write("l.toml", "game = 'kalah'\nroster = 'r.csv'");
    program.write("r.csv", "Team,Name,Agent\nA,Ann,random\nA,Bo,greedy\n");
    assert_eq!(each(&program.dry_run()["entrants"], "name"), json!(["Ann", "Bo"]));
    program
        .write("r.csv", "name,agent\nAnn,random\n\"Bo,greedy\nCy,random\n")
        .refuses("ladder l.toml", "line 3 has a double quote");
    program
        .write("r.csv", "name,id\nAnn,1\nBo,1\n")
        .refuses("ladder l.toml", "line 3: the id '1' is also on line 2");
    program
        .write("r.csv", "name,id\nAnn,1\n")
        .refuses("ladder l.toml", "line 2: a player needs an agent or a folder");
}

#[test]
fn an_archive_that_swells_or_links_harms_nobody_else() {
    let program = Program::class("");
    let many = (0..20_001).map(|number| (format!("{number}/"), Vec::new())).collect();
    let mut linked = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    linked
        .add_symlink(
            "bot.sh",
            program.path("l.toml").to_str().unwrap(),
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
    program
        .hand_in(&["ann/bot.sh"])
        .write("in/many.zip", zip(&many))
        .write("in/link.zip", linked.finish().unwrap().into_inner());
    let rejected = &program.dry_run()["rejected"];
    assert_eq!(ids(rejected), ["link", "many"]);
    assert!(rejected[1]["reason"].as_str().unwrap().contains("20000 files"), "{rejected}");
    program.refuses("ladder l.toml --no-sandbox", "many.zip is rejected");
}

#[test]
fn a_mistake_in_the_grading_is_found_before_any_game() {
    let program = Program::class("");
    program.hand_in(&["ann/bot.sh"]).write("g.csv", "Student,ID,Bot (1),Bot (2)\nAnn,1,,\n");
    for (keys, file, cause) in [
        ("column = 'Bot (1)'\nformula = 'beat_randon'", "up.csv", "did you mean 'beat_random'"),
        ("column = 'Bot (1)'\nformula = '1 +'", "up.csv", "not a formula"),
        ("column = 'Bot'\nformula = '1'", "up.csv", "several columns"),
        ("column = 'ID'\nformula = '1'", "up.csv", "tells who"),
        ("column = 'Bot (1)'\nformula = '1'", "./g.csv", "which this command reads"),
    ] {
        program.ladder(&format!("[[player]]\nagent = 'random'\n[grades]\ngradebook = 'g.csv'\n{keys}"));
        program.refuses(&format!("ladder l.toml --no-sandbox --grades {file}"), cause);
    }
    assert!(!program.path("l.db").exists());
}
