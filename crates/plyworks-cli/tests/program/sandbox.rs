//! Submissions in the sandbox. Each probe is aimed at a file, a process or a listener that the test made.

use std::net::TcpListener;
use std::process::Command;

use serde_json::json;

use crate::run::{Program, each};

#[test]
fn the_three_starters_play() {
    for (language, game) in [("python", "knockabout"), ("java", "kalah"), ("rust", "gomoku:size=7")] {
        let program = Program::new();
        program.json(&format!("new-bot team --language {language}"));
        let result =
            program.json(&format!("check-bot {game} team --games 2 --start-time 60s --move-time 60s"));
        assert_eq!(each(&result["matches"], "opponent"), json!(["random", "greedy"]));
        assert_eq!(std::fs::read_dir(program.path("team")).unwrap().count(), 2, "the folder was changed");
        program.refuses("new-bot team", "there already");
    }
}

#[test]
fn the_check_tells_an_author_what_is_wrong() {
    let program = Program::new();
    program.submit("illegal", "", "illegal").write("empty/notes.txt", "").write("typo/bot.toml", "rnu = 'x'");
    program.write("unbuilt/bot.toml", "build = \"sh -c 'echo syntax error; false'\"\nrun = 'x'");
    for (folder, words) in [
        ("illegal", "'7' is not a legal move"),
        ("empty", "no bot.toml"),
        ("typo", "did you mean 'run'"),
        ("unbuilt", "syntax error"),
    ] {
        let ran = program.run(&format!("check-bot kalah {folder}"));
        assert!(ran.status == 1 && ran.out.contains(words), "{}{}", ran.out, ran.err);
    }
}

#[test]
fn without_a_sandbox_submissions_are_refused() {
    let program = Program::new().with("PATH", "");
    let ran = program.submit("team", "", "").run("check-bot kalah team");
    assert!(ran.status == 1 && ran.err.contains("--no-sandbox"), "{}", ran.err);
}

/// Each probe also runs unconfined, which shows that it can succeed.
#[test]
fn neither_a_bot_nor_its_build_reaches_outside() {
    let program = Program::new().with("TEACHERS_NOTE", "x");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
    let (top, port) = (program.folder.path().display(), listener.local_addr().unwrap().port());
    let probes = [
        ("folder", format!("cat {top}/other/bot.toml")),
        ("link", "cat link".into()),
        ("results", format!("test -e {top}/l.db")),
        ("write", format!("echo > {top}/mark")),
        ("signal", format!("kill -CONT {}", bystander.id())),
        ("network", format!("python3 -c 'import socket; socket.create_connection((\"127.0.0.1\", {port}))'")),
        ("variables", "test -n \"$TEACHERS_NOTE\"".into()),
    ];
    let probe =
        |(name, command): &(&str, String)| format!("({command}) >/dev/null 2>&1 && echo \"$0-{name}\"\n");
    program
        .submit("other", "", "")
        .write("team/build", probes.iter().map(probe).collect::<String>() + "true");
    program.write("team/play", "cat found\n".to_owned() + &program.read("team/build") + "\necho end");
    program.write("team/bot.toml", "build = \"sh -c 'sh build > found'\"\nrun = 'sh play'");
    std::os::unix::fs::symlink(program.path("other/bot.toml"), program.path("team/link")).unwrap();
    program.write(
        "l.toml",
        "game = 'kalah'\nstart-time = '60s'\n[[player]]\nfolder = 'team'\n[[player]]\nfolder = 'other'",
    );
    let reached = |flags| {
        let _ = std::fs::remove_file(program.path("l.db"));
        program.json(&format!("ladder l.toml{flags}"))["games"][0]["output"].as_str().unwrap().lines().count()
            - 1
    };
    let counts = [reached(""), usize::from(program.path("mark").exists()), reached(" --no-sandbox")];
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
    assert_eq!(counts, [0, 0, 2 * probes.len()]);
}

#[test]
fn a_bot_keeps_nothing_between_games() {
    let program = Program::new();
    let script = "if [ -z \"$begun\" ] && [ -e note -o -e /tmp/note ]; then exit; fi\n\
                  begun=yes; touch note /tmp/note || exit";
    program.submit("team", "", "script").write("team/script", script);
    assert_eq!(program.json("check-bot kalah team --move-time 60s")["ok"], true);
}
