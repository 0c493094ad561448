//! A class of model-written programs, marked; and the tutorials.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::run::{Program, each, pick};

const SEARCH: &str = "kalah alphabeta:depth=4,eval=store";
const BOOK: &str = include_str!("../students/starter/right.book.py");
const SHALLOW: &str = include_str!("../students/own/too-shallow.levels.py");

/// The starter in `file`, with `search` as the student's part.
fn completed(program: &Program, file: &str, search: &str) -> String {
    let starter = program.read(file);
    format!(
        "from __future__ import annotations\n{search}\n{}",
        &starter[starter.find("# ---- Nothing").unwrap()..]
    )
}

#[test]
fn no_right_program_loses_a_point_no_wrong_one_gets_all_and_nine_in_ten_are_told_the_true_cause() {
    let program = Program::new();
    program.json(&format!("exercise export {SEARCH} --seed 1 --out set.json --starter s.py"));
    for kind in ["own", "starter"] {
        for file in
            fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/students").join(kind)).unwrap()
        {
            let path = file.unwrap().path();
            let (name, source) =
                (path.file_stem().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
            // The endless loop has a class of its own, so that only it is held to a short time.
            let folder = format!("{}/{name}", if name.starts_with("timeout") { "slow" } else { "class" });
            match path.extension().unwrap().to_str().unwrap() {
                "java" => program.write(&format!("{folder}/Main.java"), source),
                "js" => program
                    .write(&format!("{folder}/a.js"), source)
                    .write(&format!("{folder}/bot.toml"), "run = 'node a.js'"),
                _ if kind == "own" => program.write(&format!("{folder}/search.py"), source),
                _ => program.write(&format!("{folder}/search.py"), completed(&program, "s.py", &source)),
            };
        }
    }
    let classes = ["class --time 5m", "slow --time 300ms"]
        .map(|class| program.json(&format!("exercise mark set.json {class}")));
    let (mut right, mut wrong, mut misnamed) = (0, 0, Vec::new());
    for student in classes.iter().flat_map(|class| class["students"].as_array().unwrap()) {
        let truth = student["name"].as_str().unwrap().split('.').next().unwrap();
        assert_eq!(student["score"] == 1, truth == "right", "{student}");
        assert_eq!(student["causes"] == json!([]), truth == "right", "{student}");
        *if truth == "right" { &mut right } else { &mut wrong } += 1;
        misnamed.extend(
            (truth != "right" && student["causes"][0] != truth).then(|| pick(student, "name causes")),
        );
    }
    assert!(right >= 9 && wrong >= 27 && 10 * misnamed.len() <= wrong, "{right}, {wrong}: {misnamed:?}");
}

#[test]
fn a_missing_end_test_is_not_taken_for_infinite_wins_nor_hidden_by_a_last_extra_turn() {
    let program = Program::new();
    let source = include_str!("../students/starter/no-end-test.depth-only.py");
    for search in ["--seed 10", "--seed 23", "--seed 77 --count 20"] {
        program.json(&format!("exercise export {SEARCH} {search} --out set.json --starter s.py"));
        program.write("class/ann/search.py", completed(&program, "s.py", source));
        fs::remove_file(program.path("s.py")).unwrap();
        let marks = program.json("exercise mark set.json class --time 5m");
        assert_eq!(marks["students"][0]["causes"][0], "no-end-test", "{search}");
    }
}

#[test]
fn a_starter_has_the_rules_of_each_game_that_offers_one() {
    let program = Program::new();
    for (place, search) in [
        "given alphabeta --cut ge --ties first --order listed",
        "given alphabeta:depth=2",
        "tic-tac-toe alphabeta:depth=3 --win 50",
        "kalah:pits=4,capture=empty alphabeta:depth=3,eval=balanced --win 100+margin",
        "kalah:capture=opposite alphabeta:depth=2 --win margin --trace",
    ]
    .into_iter()
    .enumerate()
    {
        program.json(&format!(
            "exercise export {search} --seed 2 --out set.json --self-check own.json --starter {place}.py"
        ));
        program.write("mine.py", completed(&program, &format!("{place}.py"), BOOK));
        assert_eq!(program.json("exercise check own.json --program mine.py")["wrong"], 0, "{search}");
        assert_ne!(
            program.run("exercise positions own.json").out,
            program.run("exercise positions set.json").out
        );
    }
    let blank = program.run("exercise check own.json --program 4.py");
    assert!(
        blank.status == 1
            && blank.out.contains("Likely cause: crash")
            && blank.out.contains("write your search here")
    );
    program
        .refuses("exercise export kalah minimax:depth=1 --out set.json --starter mine.py", "may hold work");
    program.refuses(
        "exercise export gomoku:size=5 minimax:depth=1 --out set.json --starter g.py",
        "starters are for",
    );
    program.refuses("exercise export knockabout alphabeta:depth=1 --out set.json --cut gt", "without chance");
    program.refuses("exercise export kalah alphabeta --out set.json --win lots", "such as 1000+margin");
}

#[test]
fn a_stored_set_of_the_second_format_is_still_read() {
    let program = Program::new();
    program.write("e.json", include_str!("../formats/exercises-2.json"));
    let cause = |(value, nodes)| {
        let answer = format!("move 1\nvalue {value}\nnodes {nodes}");
        let checked = program.feed("exercise check e.json - --json", answer.as_bytes());
        serde_json::from_str::<Value>(&checked.out).unwrap()["causes"][0].clone()
    };
    // The last count is one that a wrong comparison can give, but that could not change the value.
    assert_eq!(
        [(-2, 19), (-2, 26), (3, 11)].map(cause),
        [json!(null), json!("never-prunes"), json!("wrong-value")]
    );
}

#[test]
fn grades_go_into_a_gradebook_and_names_stay_text() {
    let program = Program::new();
    program.json(&format!("exercise export {SEARCH} --seed 1 --count 4 --out set.json --starter s.py"));
    program.write("work/leeann_11_1_search.py", completed(&program, "s.py", BOOK));
    program.write("work/kimbo_LATE_12_2_search.py", SHALLOW).write("work/raycy_13_3_essay.pdf", "no program");
    let head = "Student,ID,SIS User ID,SIS Login ID,Section,Search (7)\n    Points Possible,,,,,20\n";
    program.write(
        "book.csv",
        format!("{head}\"Lee, Ann\",11,,,A,\n\"<b>Kim, Bo\",12,,,A,\n\"Ray, Cy\",13,,,A,\n"),
    );
    let line =
        "exercise mark set.json work --gradebook book.csv --column Search --grades out.csv --reports pages";
    let students = program.json(&format!("{line} --rubric search=1"))["students"].clone();
    assert_eq!(
        (each(&students, "id"), each(&students, "late")),
        (json!(["12", "11", "13"]), json!([true, false, false]))
    );
    assert_eq!([0, 2].map(|place| students[place]["causes"][0].clone()), ["too-shallow", "no-program"]);
    let filled = program.read("out.csv");
    assert!(
        filled.starts_with(head) && filled.contains("11,,,A,20\n") && filled.contains("13,,,A,0\n"),
        "{filled}"
    );
    let page = program.read(students[0]["report"].as_str().unwrap());
    assert!(page.contains("too-shallow") && page.contains("<svg") && !page.contains("<b>"));
    program.refuses(
        "exercise mark set.json work --gradebook book.csv --column Search --grades book.csv",
        "which this command reads",
    );
    program.refuses("exercise mark set.json work --rubric style=1", "valid: move, value, search");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn an_autograder_marks_one_student() {
    let program = Program::new();
    program.json(&format!("exercise export {SEARCH} --seed 1 --count 4 --out set.json"));
    // The zip only has to take it for a program; the real one is linked in below.
    program.write("small", b"\x7fELF..............\x3e").write("top/submission/it's mine.py", SHALLOW);
    let mut pack =
        program.command("exercise pack set.json --program small --points 8 --rubric value=1,search=3 --run");
    assert!(pack.arg("python3 \"it's mine.py\"").output().unwrap().status.success());
    let script = "python3 -m zipfile -e autograder.zip top/source && mkdir top/results && \
                  ln -sf \"$0\" top/source/plyworks && AUTOGRADER=\"$PWD/top\" sh top/source/run_autograder";
    assert!(shell(&program, script).status.success());
    let results: Value = serde_json::from_str(&program.read("top/results/results.json")).unwrap();
    assert_eq!(each(&results["tests"], "max_score"), json!([2.0, 6.0]));
    assert!(
        results["tests"][1]["score"].as_f64() < Some(6.0)
            && results["output"].as_str().unwrap().contains("too-shallow")
    );
}

/// Runs `script` in the working folder, with the program as `$0` and on the path.
fn shell(program: &Program, script: &str) -> std::process::Output {
    let own = Path::new(env!("CARGO_BIN_EXE_plyworks"));
    let path = format!("{}:{}", own.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-ec", script])
        .arg(own)
        .env("PATH", path)
        .current_dir(program.folder.path())
        .output()
        .unwrap()
}

/// Does what a tutorial says. Each block of Python becomes the search, each block of shell is run, and a block of
/// text must be a part of what the commands before it printed. Only commands that such a block follows may fail.
fn follow(program: &Program, tutorial: &str) {
    let blocks =
        Vec::from_iter(tutorial.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()));
    let mut printed = String::new();
    for (place, &(kind, block)) in blocks.iter().enumerate() {
        match kind {
            "python" => _ = program.write("search.py", completed(program, "search.py", block)),
            "text" => assert!(printed.contains(block.trim()), "{printed}"),
            _ => {
                let ran = shell(program, block);
                let is_shown = blocks.get(place + 1).is_some_and(|&(kind, _)| kind == "text");
                assert!(ran.status.success() || is_shown, "{block}{}", String::from_utf8_lossy(&ran.stderr));
                printed = String::from_utf8(ran.stdout).unwrap();
            }
        }
    }
    assert!(blocks.len() > 3);
}

#[test]
fn the_tutorial_for_students_can_be_followed() {
    follow(&Program::new(), include_str!("../../../../docs/first-alpha-beta.md"));
}

#[test]
fn the_tutorial_for_teachers_can_be_followed() {
    let program = Program::new();
    program.write("hand-ins/leeann_11_1_search.py", include_str!("../students/own/right.margin-totals.py"));
    program.write("hand-ins/kimbo_12_2_search.py", include_str!("../students/own/no-final-sweep.dicts.py"));
    let book = "Student,ID,SIS User ID,SIS Login ID,Section,Search (7)\n    Points Possible,,,,,20\n";
    program.write("gradebook.csv", format!("{book}\"Lee, Ann\",11,,,A,\n\"Kim, Bo\",12,,,A,\n"));
    assert!(shell(&program, "cd hand-ins && python3 -m zipfile -c ../submissions.zip *").status.success());
    follow(&program, include_str!("../../../../docs/assignment.md"));
}
