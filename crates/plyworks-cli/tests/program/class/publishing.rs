//! The site, the private pages, Gradescope's autograder, and the tutorial.

use std::fs::{self, File};
use std::process::Command;

use serde_json::{Value, json};

use super::download::{Student, System, bot};
use crate::run::{Program, each};

const SPARRING: &str = "[[player]]\nagent = 'random'\n[[player]]\nagent = 'greedy'";

fn all_text(program: &Program, folder: &str) -> String {
    let read = |entry: std::io::Result<fs::DirEntry>| {
        let name = format!("{folder}/{}", entry.unwrap().file_name().to_str().unwrap());
        if program.path(&name).is_dir() { all_text(program, &name) } else { program.read(&name) }
    };
    fs::read_dir(program.path(folder)).unwrap().map(read).collect()
}

#[test]
fn an_anonymous_site_tells_nobody_and_a_private_page_tells_its_own_student() {
    let program = Program::class(SPARRING);
    program.hand_in(&["quillann_70001_10_bot.sh", "quillcy_70003_12_notes.pdf"]);
    program.write(
        "in/quillbo_70002_11_bot.sh",
        bot(true).replace("go) ", "go) echo quill was here >&2; exit; "),
    );
    program.json("ladder l.toml --no-sandbox --night 1 --site site --private own --anonymous");
    let (site, list) = (all_text(&program, "site"), program.read("own/pages.csv"));
    assert!(
        !site.contains("quill")
            && !site.contains("7000")
            && site.contains("Season")
            && site.contains("greedy")
    );
    let alias =
        list.lines().find_map(|line| line.strip_prefix("70001,quillann,")?.split(',').next()).unwrap();
    let [ann, bo, cy] = [1, 2, 3].map(|id| program.read(&format!("own/7000{id}.html")));
    assert!(
        site.contains(alias) && ann.contains(alias) && !ann.contains("quillbo") && !ann.contains("was here")
    );
    assert!(ann.contains("Turning points") && ann.contains("The referee played the opening"));
    assert!(bo.contains("quill was here") && cy.contains("no program"));
    let plies =
        ann.split("at move ").skip(1).map(|rest| rest.split(',').next().unwrap().parse::<u64>().unwrap());
    assert!(plies.min().unwrap() > program.json("replay site/games/1.toml")["opening"].as_u64().unwrap());
    program.json("standings l.db --private own --anonymous");
    assert_eq!(program.read("own/pages.csv"), list);
    program.refuses("standings l.db --site site --private site/own", "not published");
}

#[test]
fn a_later_export_removes_only_its_own_old_pages_and_a_large_one_stays_small() {
    let program = Program::new();
    let export = |players: usize| {
        let roster: String = (0..players).map(|number| format!("P{number},random\n")).collect();
        program
            .write("r.csv", format!("name,agent\n{roster}"))
            .write("l.toml", "game = 'kalah:pits=2'\nroster = 'r.csv'");
        program.json(&format!("ladder l.toml --db {players}.db --site site"));
        ["players", "games"].map(|part| fs::read_dir(program.path(&format!("site/{part}"))).unwrap().count())
    };
    program.write("site/games/99.html", "the teacher's own");
    assert_eq!([export(4), export(3), export(61)], [[4, 25], [3, 13], [61, 1]]);
    assert_eq!(program.read("site/cross.html").matches("<table").count(), 4);
    assert!(export(2) == [2, 5] && !program.path("site/cross.html").exists());
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_autograder_runs_from_its_zip_alone() {
    let program = Program::class(
        "roster = 'secret.csv'\n[[player]]\nagent = 'random'\n[[player]]\nname = 'Our bot'\nfolder = 'ours'\n\
                                  [gradescope]\ngames = 4\nplays = 5\nbeats = { random = 20, our_bot = 7.5 }",
    );
    program.write("ours/bot.sh", bot(false).replace("bestmove $move", "bestmove resign"));
    // The program itself would only make the test slow, so the zip gets its first bytes, and then a link to it.
    let own = env!("CARGO_BIN_EXE_plyworks");
    program
        .write("head", &fs::read(own).unwrap()[..64])
        .refuses("gradescope pack l.toml --program l.toml", "not a program for Linux");
    assert_eq!(program.run("gradescope pack l.toml --program head").status, 0);
    zip::ZipArchive::new(File::open(program.path("autograder.zip")).unwrap())
        .unwrap()
        .extract(program.path("root/source"))
        .unwrap();
    fs::remove_dir_all(program.path("ours"))
        .and_then(|()| fs::remove_file(program.path("root/source/plyworks")))
        .unwrap();
    std::os::unix::fs::symlink(own, program.path("root/source/plyworks")).unwrap();
    let grade = |bot: String| {
        program.write("root/submission/work/bot.sh", bot).write("root/results/results.json", "");
        assert!(
            Command::new(program.path("root/source/run_autograder"))
                .env("AUTOGRADER", program.path("root"))
                .status()
                .unwrap()
                .success()
        );
        serde_json::from_str::<Value>(&program.read("root/results/results.json")).unwrap()["tests"].clone()
    };
    let tests = grade(bot(true));
    assert_eq!(
        (each(&tests, "max_score"), &tests[0]["score"], &tests[2]["score"]),
        (json!([5.0, 20.0, 7.5]), &json!(5.0), &json!(7.5))
    );
    let tests = grade("echo no such luck >&2".into());
    assert!(
        each(&tests, "score") == json!([0.0, 0.0, 0.0])
            && tests[0]["output"].as_str().unwrap().contains("no such luck"),
        "{tests}"
    );
}

/// Each `toml` block adds to the ladder file, and each `sh` block is run.
#[test]
fn the_tutorial_runs() {
    let (program, mut ladder) = (Program::new(), String::new());
    let mut students = [1, 12, 13].map(Student::new);
    students[2].files = Student::new(12).files;
    program.write("submissions.zip", System::Canvas.download(&students, 1));
    program.write("gradebook.csv", System::Canvas.gradebook(&students, &|_| Default::default()));
    for block in include_str!("../../../../../docs/class.md").split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("toml", text) => {
                ladder += text;
                program.write("class.toml", &ladder);
            }
            ("sh", lines) => {
                for line in lines.lines().map(|line| line.strip_prefix("plyworks ").unwrap()) {
                    let ran = program.run(line);
                    assert_eq!(ran.status, 0, "{line}: {}", ran.err);
                }
            }
            _ => {}
        }
    }
    assert!(
        program.read("upload.csv").contains("AI 1,7.50,0,")
            && program.read("upload.csv") != program.read("gradebook.csv")
    );
    assert!(
        ["site/index.html", "private/4012.html", "autograder.zip"]
            .iter()
            .all(|file| program.path(file).is_file())
    );
}
