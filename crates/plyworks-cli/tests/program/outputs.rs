//! Nothing is lost: not to an output, to another run, to SIGTERM or to a full disk.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::mock::signal;
use crate::run::{Program, eventually, pick};

const LADDER: &str = "game = 'kalah'\nseed = 1\nopenings = 'openings.txt'\nroster = 'games.csv'\n";
const STUDY: &str = "game = 'kalah'\n[[part]]\ntitle = 'a'\nagents = ['greedy', 'random']\ngames = 2\n";

/// The files in the working folder.
fn files(program: &Program) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(program.path("")).unwrap().map(|entry| entry.unwrap().path());
    paths.filter_map(|path| Some((path.clone(), fs::read(path).ok()?))).collect()
}

/// A folder with a ladder that has been played, and an input of every other kind.
fn class() -> Program {
    let program = Program::with_mock();
    program.write("l.toml", LADDER).write("openings.txt", "3\n1\n").write("eval.toml", "store = 1");
    program.write("games.csv", "name,agent\nAnn,greedy\nBen,random\n");
    program.write("x.sgf", "(;GM[4]SZ[15];B[hh](;W[ig])(;W[gg]))").write("sub/notes", "");
    program.json("ladder l.toml --night first");
    program
}

#[test]
fn no_output_replaces_an_input_or_a_database_by_any_spelling() {
    let program = class();
    let outputs = [
        ("l.db", "standings l.db --csv @"),
        ("l.db", "standings l.db --games-csv @"),
        ("l.db", "ladder l.toml --csv @"),
        ("l.db", "match kalah random random --stats @"),
        ("l.db", "host kalah --listen 0 --csv @"),
        ("l.db", "replay l.db --number 1 --out @"),
        ("l.db", "search kalah greedy --stats @"),
        ("l.db", "play kalah greedy greedy --stats @"),
        ("l.db", "show kalah --svg @"),
        ("l.db", "tree kalah --format txt --out @"),
        ("l.db", "exercise export kalah minimax --out e.json --answers @"),
        ("l.db", "solve kalah:stones=1 --checkpoint @"),
        ("l.toml", "ladder l.toml --games-csv @"),
        ("l.toml", "ladder l.toml --db @"),
        ("games.csv", "ladder l.toml --csv @"),
        ("openings.txt", "ladder l.toml --csv @"),
        ("openings.txt", "match kalah random random --openings openings.txt --stats @"),
        ("mock.sh", "match kalah ugi:sh_mock.sh random --csv @"),
        ("eval.toml", "search kalah alphabeta:eval=eval.toml --stats @"),
        ("eval.toml", "play kalah alphabeta:eval=eval.toml greedy --stats @"),
        ("eval.toml", "tree kalah alphabeta:eval=eval.toml --format txt --out @"),
        ("eval.toml", "exercise export kalah alphabeta:eval=eval.toml --out @"),
        ("x.sgf", "replay x.sgf --out @"),
        ("x.sgf", "play --resume x.sgf --save @"),
    ];
    for (file, line) in outputs {
        let [soft, hard] = ["soft", "hard"].map(|kind| format!("{kind}-{file}"));
        let _ = (symlink(file, program.path(&soft)), fs::hard_link(program.path(file), program.path(&hard)));
        let before = files(&program);
        for spelling in [file.into(), format!("sub/../{file}"), soft, hard] {
            let ran = program.run(&line.replace('@', &spelling));
            assert!(ran.status == 2 && ran.out.is_empty(), "{line} as {spelling}: {}", ran.err);
            assert!(ran.err.starts_with("error: ") && ran.err.contains(&spelling), "{line}: {}", ran.err);
        }
        assert!(files(&program) == before, "{line}");
    }
}

#[test]
fn nor_does_a_file_in_a_folder_of_outputs_or_one_still_to_be_made() {
    let program = class();
    program.write("s.toml", format!("{STUDY}openings = '1-a.csv'")).write("1-a.csv", "3\n");
    program
        .submit("team", "", "")
        .write("t.toml", "game = 'kalah'\nplayer = [{folder = 'team'}, {agent = 'random'}]");
    fs::create_dir_all(program.path("site/games")).unwrap();
    fs::copy(program.path("l.db"), program.path("site/games/1.html")).unwrap();
    symlink("new.db", program.path("dangling")).unwrap();
    let before = files(&program);
    for (line, cause) in [
        ("ladder l.toml --site .", "which this command reads"),
        ("standings l.db --site site", "it is a database"),
        ("study s.toml --out sub/..", "which this command reads"),
        ("tune kalah --eval eval.toml --out .", "which this command reads"),
        ("ladder t.toml --csv team/mock.sh", "a part of"),
        ("match kalah random random --db new.db --csv sub/../new.db", "which this command reads"),
        ("match kalah random random --db new.db --stats dangling", "which this command reads"),
        ("match kalah random random --csv a.csv --stats ./a.csv", "two outputs"),
    ] {
        program.refuses(line, cause);
    }
    assert!(files(&program) == before);
    program.json("standings l.db --csv /dev/null --games-csv /dev/null");
}

#[test]
fn another_tournament_takes_a_database_only_when_told_to() {
    let program = class();
    let standings = program.json("standings l.db");
    program.write("other.toml", "game = 'kalah'\nplayer = [{agent = 'greedy'}, {agent = 'random'}]");
    program.write("small.toml", LADDER.replace("kalah", "kalah:stones=3"));
    program.refuses("match kalah greedy random --db l.db", "holds a ladder;");
    program.refuses("ladder l.toml --seed 2", "of seed 1;");
    program.refuses("ladder other.toml --db l.db", "of other players");
    program.refuses("ladder small.toml --db l.db", "stones=4");
    program.json("match kalah greedy random --db m.db");
    program.refuses("match kalah greedy greedy --db m.db", "a match of other players");
    program.refuses("ladder l.toml --db m.db", "holds a match;");
    assert_eq!(program.json("standings l.db"), standings);
    let ran = program.run("ladder l.toml --seed 2 --reschedule");
    assert!(ran.status == 0 && ran.err.contains("2 played games no longer count"), "{}", ran.err);
    assert!(program.run("ladder l.toml --reschedule").err.contains(" 0 of 2 games"));
    assert_eq!(program.json("standings l.db"), standings);
}

#[test]
fn one_run_at_a_time_has_a_database_and_a_killed_one_holds_up_nobody() {
    let program = Program::with_mock();
    let line = "match kalah ugi:sh_mock.sh_script random --move-time 1h --jobs 1 --db";
    program.write("script", "touch begun; sleep 3600");
    let mut first = program.command(&format!("{line} m.db")).spawn().unwrap();
    eventually("the first run did not begin", || program.path("begun").exists());
    symlink("m.db", program.path("soft.db")).unwrap();
    fs::hard_link(program.path("m.db"), program.path("hard.db")).unwrap();
    fs::copy(program.path("m.db"), program.path("copy.db")).unwrap();
    let others = ["m.db", "soft.db", "hard.db"].map(|name| format!("match kalah greedy random --db {name}"));
    let refusals = others.into_iter().chain(["merge m.db copy.db".into()]).map(|line| program.run(&line));
    let (refusals, reader): (Vec<_>, _) = (refusals.collect(), program.run("standings m.db"));
    first.kill().and_then(|()| first.wait()).unwrap();
    refusals
        .iter()
        .for_each(|ran| assert!(ran.status == 2 && ran.err.contains("another run"), "{}", ran.err));
    assert_eq!(reader.status, 0);
    program.write("script", "").json(&format!("{line} m.db"));
    assert!(!program.path("m.db-lock").exists() && !program.path("m.db-journal").exists());
}

#[test]
fn a_study_keeps_its_finished_parts_however_it_is_ended() {
    for name in ["TERM", "KILL"] {
        let program = Program::new();
        program.write("s.toml", format!("{STUDY}[[part]]\nagents = ['minimax:depth=40']"));
        let child = program.command("study s.toml --out out --json").spawn().unwrap();
        eventually("the first part was not written", || program.path("out/report.html").exists());
        signal(name, child.id());
        let output = child.wait_with_output().unwrap();
        assert!(program.read("out/1-a.csv").contains("greedy"));
        assert!(program.read("out/report.html").contains("parts are missing"));
        if name == "TERM" {
            let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
            assert!(output.status.code() == Some(1) && printed["parts"].as_array().unwrap().len() == 1);
        }
    }
}

#[test]
fn results_are_printed_though_no_file_can_be_written() {
    let program = Program::new();
    program
        .write("s.toml", STUDY)
        .write("l.toml", "game = 'kalah'\nrounds = 200\nplayer = [{agent = 'random'}, {agent = 'greedy'}]");
    for (line, blocks, keys) in [
        ("match kalah greedy random --csv a.csv --games-csv b.csv --site site", 0, "wins score"),
        ("match kalah greedy random --stats a.json", 0, "wins score"),
        ("match kalah greedy random --games 400 --db m.db", 150, "wins score"),
        ("ladder l.toml", 150, "standings"),
        ("study s.toml --out out", 0, "parts"),
        ("search kalah greedy --stats a.csv", 0, "move"),
        ("tree kalah --out a.svg", 0, "move"),
    ] {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {line} --json");
        let mut limited = Command::new("sh");
        limited.args(["-c", &script, env!("CARGO_BIN_EXE_plyworks")]).current_dir(program.path(""));
        let output = limited.env("PLYWORKS_CACHE", program.cache.path()).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && errors.contains("error: cannot"), "{line}: {errors}");
        pick(&serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{line}: {errors}")), keys);
    }
}

#[test]
fn no_copy_of_a_submission_outlives_a_run() {
    for (name, flags) in [("TERM", ""), ("KILL", " --no-sandbox"), ("KILL", "")] {
        if flags.is_empty() && !cfg!(target_os = "linux") {
            continue;
        }
        let temporary = tempfile::tempdir().unwrap();
        let program = Program::new().with("TMPDIR", temporary.path().to_str().unwrap());
        program.submit("team", "", "script").write("team/script", "touch begun; sleep 3600");
        let mut child =
            program.command(&format!("check-bot kalah team --move-time 1h{flags}")).spawn().unwrap();
        let inside =
            |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        eventually("the bot did not start", || {
            inside(temporary.path().into()).flat_map(inside).any(|copy| copy.join("bot/begun").exists())
        });
        signal(name, child.id());
        child.wait().unwrap();
        eventually("a copy was left", || inside(temporary.path().into()).count() == 0);
    }
}

#[test]
fn statistics_are_written_while_the_match_goes_on() {
    let program = Program::new();
    let line = "match kalah random random --games 20000 --openings none --jobs 3 --stats s.json";
    let child = program.command(line).spawn().unwrap();
    eventually("nothing was written", || {
        fs::metadata(program.path("s.json")).is_ok_and(|file| file.len() > 1 << 17)
    });
    signal("TERM", child.id());
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1));
    let searches = &serde_json::from_str::<Value>(&program.read("s.json")).unwrap()["searches"];
    let order = searches
        .as_array()
        .unwrap()
        .iter()
        .map(|search| [&search["game"], &search["ply"]].map(Value::as_u64));
    assert!(order.is_sorted());
}
