//! Submissions in the sandbox. Each probe is aimed at a file, a process or a listener that the test made.

use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use serde_json::{Value, json};

use crate::run::{Program, each};

/// Stands in for bubblewrap 0.6, which lacks two options, and for one that may make no namespace.
const OLD: &str =
    r#"case " $* " in *" --size "* | *" --disable-userns "*) echo Unknown option >&2; exit 1 ;; esac"#;
pub const FORBIDDEN: &str = "echo setting up uid map: Permission denied >&2; exit 1";
const LEVELS: [(&str, &str); 3] = [("", "bubblewrap"), (OLD, "bubblewrap"), (FORBIDDEN, "Landlock")];

impl Program {
    /// A program that finds a `bwrap` which runs `prelude` first.
    pub fn under(prelude: &str) -> Self {
        let (program, path) = (Self::with_mock(), std::env::var("PATH").unwrap());
        let real =
            std::env::split_paths(&path).map(|folder| folder.join("bwrap")).find(|file| file.is_file());
        // Another process writes it, since a file that a thread of ours has open for writing may not run.
        let script = format!("#!/bin/sh\n{prelude}\nexec {} \"$@\"", real.unwrap().display());
        program.write("tools/script", script).shell("cp tools/script tools/bwrap; chmod +x tools/bwrap");
        let path = format!("{}:{path}", program.path("tools").display());
        program.with("PATH", &path)
    }

    /// Runs `script`, in which `$0` is our program, and gives its output.
    fn shell(&self, script: &str) -> String {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_plyworks")]).envs(self.env.clone());
        let output = shell.current_dir(self.path("")).output().unwrap();
        assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Writes a ladder of the submission `team` and `agent`, on a small board.
    fn ladder_against(&self, agent: &str) -> &Self {
        let head = "game = 'kalah:pits=3,stones=2'\nopenings = 'none'\nmove-time = '60s'\nstart-time = '60s'";
        self.write("l.toml", format!("{head}\nplayer = [{{folder = 'team'}}, {{agent = '{agent}'}}]"))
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
    // Runs its arguments as on a kernel without Landlock, under a filter that fails call 444.
    let script = "import ctypes, os, struct, sys
steps = [(0x20, 0, 0, 0), (0x15, 0, 1, 444), (6, 0, 0, 0x50026), (6, 0, 0, 0x7FFF0000)]
code = ctypes.create_string_buffer(b''.join(struct.pack('HBBI', *step) for step in steps))
prctl, word = ctypes.CDLL(None).prctl, ctypes.c_ulong
assert prctl(38, word(1), word(0), word(0), word(0)) == 0
assert prctl(22, word(2), struct.pack('HP', len(steps), ctypes.addressof(code))) == 0
os.execv(sys.argv[1], sys.argv[1:])";
    let program = Program::under(FORBIDDEN);
    program.submit("team", "", "").write("old.py", script);
    let said = program.shell("python3 old.py \"$0\" check-bot kalah team 2>&1; echo status $?");
    assert!(
        ["uid map", "Landlock", "--no-sandbox", "status 1"].iter().all(|words| said.contains(words)),
        "{said}"
    );
}

/// Each probe also runs unconfined, which shows that it can succeed.
#[test]
fn neither_a_bot_nor_its_build_reaches_outside() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    for (prelude, level) in LEVELS.into_iter().chain([("", "none")]) {
        let program = Program::under(prelude).with("TEACHERS_NOTE", "x");
        let _socket = std::os::unix::net::UnixListener::bind(program.path("socket")).unwrap();
        let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
        let (top, port) = (program.folder.path().display(), listener.local_addr().unwrap().port());
        let (id, python) = (bystander.id(), |code: &str| format!("python3 -Sc 'import os, socket; {code}'"));
        let mut probes = vec![
            ("folder", format!("cat {top}/other/bot.toml")),
            ("list", format!("ls {top}/other")),
            ("link", "cat link".into()),
            ("results", format!("cat {top}/l.db")),
            ("write", format!("echo > {top}/mark")),
            ("mode", format!("chmod 600 {top}/marks; test $(stat -c %a {top}/marks) = 600")),
            ("time", format!("touch -c -d @1 {top}/marks; test $(stat -c %Y {top}/marks) = 1")),
            ("length", python(&format!("os.truncate(\"{top}/marks\", 1)"))),
            ("inherited", "echo x >&7".into()),
            ("signal", format!("kill -WINCH {id}")),
            ("limits", format!("prlimit --pid {id} --cpu=100")),
            ("arguments", format!("grep sleep /proc/{id}/cmdline")),
            ("network", python(&format!("socket.create_connection((\"127.0.0.1\", {port}))"))),
            ("socket", python(&format!("socket.socket(socket.AF_UNIX).connect(\"{top}/socket\")"))),
            ("variables", "test -n \"$TEACHERS_NOTE\"".into()),
        ];
        probes.extend((level != "Landlock").then(|| ("names", format!("test -e {top}/l.db"))));
        let probe =
            |(name, command): &(&str, String)| format!("({command}) >/dev/null 2>&1 && echo \"$0-{name}\"\n");
        program.submit("other", "", "").write("marks", "Ann 90");
        program.write("team/build", probes.iter().map(probe).collect::<String>() + "true");
        program.write("team/play", "cat found\n".to_owned() + &program.read("team/build") + "\necho end");
        program.write("team/bot.toml", "build = \"sh -c 'sh build > found'\"\nrun = 'sh play'");
        symlink(program.path("other/bot.toml"), program.path("team/link")).unwrap();
        program.write(
            "l.toml",
            "game = 'kalah'\nstart-time = '60s'\nplayer = [{folder = 'team'}, {folder = 'other'}]",
        );
        let flags = if level == "none" { "--no-sandbox" } else { "" };
        let result = program.shell(&format!("\"$0\" ladder l.toml --json {flags} 7>>open 2>errors"));
        bystander.kill().and_then(|()| bystander.wait()).unwrap();
        let reached = serde_json::from_str::<Value>(&result).unwrap()["games"][0]["output"].clone();
        let expected = if level == "none" { 2 * probes.len() } else { 0 };
        assert_eq!(reached.as_str().unwrap().lines().count(), expected + 1, "{level}: {reached}");
        assert!(reached.as_str().unwrap().ends_with("end"), "{level}: {reached}");
        assert_eq!(program.path("mark").exists() || !program.read("open").is_empty(), level == "none");
        assert!(program.read("errors").contains(&format!("Sandbox: {level}")));
    }
}

#[test]
fn a_class_within_an_exposed_folder_stays_hidden() {
    for (prelude, level) in LEVELS {
        let program = Program::under(prelude);
        let top = program.folder.path().display();
        program.write("shared/book", "book\n").write("shared/class/secret", "secret\n");
        program.write(
            "shared/class/team/bot.toml",
            format!("run = \"sh -c 'cat {top}/shared/book {top}/shared/class/secret 2>/dev/null'\""),
        );
        program.write(
            "shared/class/l.toml",
            "game = 'kalah'\nexpose = ['..']\nplayer = [{folder = 'team'}, {agent = 'random'}]",
        );
        assert_eq!(program.json("ladder shared/class/l.toml")["games"][0]["output"], "book", "{level}");
    }
}

#[test]
fn a_bot_writes_anywhere_in_its_copy_and_keeps_nothing_between_games() {
    let script = r#"if [ -z "$begun" ]; then
        [ -e note -o -e "$TMPDIR/note" -o "$(cat data/book.txt)" != shipped ] && exit
        begun=yes; touch note "$TMPDIR/note" && echo more >>data/book.txt && rm 1 && mv 2 data && chmod 500 data || exit
    fi"#;
    for (prelude, _) in LEVELS {
        let program = Program::under(prelude);
        program
            .submit("team", "", "script")
            .write("team/script", script)
            .write("team/data/book.txt", "shipped");
        fs::set_permissions(program.path("team/data/book.txt"), Permissions::from_mode(0o444)).unwrap();
        (0..65).for_each(|file| _ = program.write(&format!("team/{file}"), ""));
        assert_eq!(program.json("check-bot kalah team --games 2 --move-time 60s")["ok"], true);
        assert_eq!(program.read("team/data/book.txt"), "shipped");
    }
}

#[test]
fn a_bot_that_would_fill_the_disk_forfeits() {
    let program = Program::new();
    program.submit("team", "", "script").write("team/script", "truncate -s 200M a b; sleep 3600");
    let games = &program.ladder_against("random").json("ladder l.toml")["games"];
    assert_eq!(each(games, "ending"), json!(["memory", "memory"]));
}

#[test]
fn a_virtual_environment_works_whose_python_is_a_chain_of_links() {
    for (prelude, _) in [LEVELS[0], LEVELS[2]] {
        let mut program = Program::under(prelude);
        program.shell(
            r#"mkdir links; ln -s "$(python3 -c 'import sys; print(sys.executable)')" links/python3; ln -s links near
            python3 -m venv --without-pip venv; rm venv/bin/python*; ln -s "$PWD/near/python3" venv/bin/python3
            cd venv/lib/python3*/site-packages; touch course.py"#,
        );
        program.env[0].1 = format!("{}:{}", program.path("venv/bin").display(), program.env[0].1);
        program.json("new-bot team");
        program.write("team/bot.toml", "run = \"python3 -c 'import course, runpy; runpy.run_path(\\\"bot.py\\\", run_name=\\\"__main__\\\")'\"");
        assert_eq!(
            program.json("check-bot kalah team --games 1 --start-time 60s --move-time 60s")["ok"],
            true
        );
    }
}

/// The opponent watches a file to which the bot's children add a byte at a time.
#[test]
fn no_child_of_a_bot_runs_on_its_opponents_time() {
    let spin = r#"if [ -z "$begun" ]; then
        begun=yes; loop='while :; do sh -c "echo >>ticks"; kill -CONT $0; done'
        sh -c "$loop" $$ 2>/dev/null &
        ($apart sh -c "$loop" $$ 2>/dev/null &)
    fi
    before=$(cat ticks 2>/dev/null | wc -c); while [ "$(cat ticks 2>/dev/null | wc -c)" -le "$before" ]; do sleep 0.01; done"#;
    let watch = r#"count() { cat "$TMPDIR"/plyworks-*/*/bot/ticks 2>/dev/null | wc -c; }
    before=$(count); sleep 0.15; echo "$before $(count)" >>seen"#;
    for (prelude, flags) in [("", ""), (FORBIDDEN, ""), ("", " --no-sandbox")] {
        let temporary = tempfile::tempdir().unwrap();
        let program = Program::under(prelude).with("TMPDIR", temporary.path().to_str().unwrap());
        // Only a sandbox can keep a process from leaving its group, or from waking the others.
        let spin = if flags.is_empty() {
            spin.replace("$apart", "setsid")
        } else {
            spin.replace("kill -CONT $0", ":")
        };
        program.submit("team", "", "script").write("team/script", spin).write("script", watch);
        let result =
            program.ladder_against("ugi:sh mock.sh script").json(&format!("ladder l.toml --jobs 1{flags}"));
        assert_eq!(each(&result["games"], "ending"), json!(["normal", "normal"]));
        let seen: Vec<usize> =
            program.read("seen").split_whitespace().map(|count| count.parse().unwrap()).collect();
        // Each of the two may have been in the middle of a write.
        assert!(
            seen.chunks(2).all(|look| look[1] <= look[0] + 2) && seen.iter().any(|&count| count > 0),
            "{seen:?}"
        );
    }
}

#[test]
fn a_bot_keeps_to_the_cores_of_its_own_game() {
    let program = Program::new();
    program.write("team/bot.toml", "run = \"sh -c 'taskset -p ffff $$ >/dev/null; nproc'\"");
    assert_eq!(program.ladder_against("random").json("ladder l.toml --jobs 256")["games"][0]["output"], "1");
}
