//! The starters that `new-bot` writes: they build, pass `check-bot`, and their rules agree with ours.

mod games;

use std::fs::{self, File};
use std::process::Command;

use plyworks_arena::write_starter_with_rules;
use serde_json::{Value, json};

use crate::run::{Program, each};
use crate::sandbox::FORBIDDEN;
use games::{REPLAYS, SPECS};

/// These have only the starter without rules.
const WITHOUT_RULES: [&str; 2] = ["given", "tic-tac-toe"];

/// The game in which the bot's comment on looking ahead is made code. One move of it is sure to beat `random`.
const LOOKS_AHEAD: &str = "chinese-checkers";

impl Program {
    /// Checks the submission `team`, and gives its matches.
    fn check_bot(&self, game: &str) -> Value {
        let result = self.json(&format!("check-bot {game} team --games 2 --start-time 60s --move-time 60s"));
        assert_eq!(each(&result["matches"], "opponent"), json!(["random", "greedy"]));
        result["matches"].clone()
    }

    /// Runs a command in `team`, on the lines of `input`, and gives its output.
    fn in_team(&self, command: &str, input: &str) -> String {
        let (name, arguments) = command.split_once(' ').unwrap();
        let input = File::open(self.write("input", input).path("input")).unwrap();
        let mut process = Command::new(name);
        process.args(arguments.split(' ')).current_dir(self.path("team")).stdin(input);
        let output = process.output().unwrap();
        assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Runs the build of `team`, if it has one, with `flags` and no optimisation. It is taken out of the manifest, so
    /// that `check-bot` does not repeat it.
    fn build_once(&self, flags: &str) {
        let manifest = self.read("team/bot.toml");
        if let Some(line) = manifest.lines().find(|line| line.starts_with("build")) {
            let words = line.split('"').nth(1).unwrap().split(' ').filter(|word| !word.starts_with("-O"));
            self.in_team(&words.chain([flags]).collect::<Vec<_>>().join(" "), "");
            self.write("team/bot.toml", manifest.replace(line, ""));
        }
    }
}

/// The bot with the comments that follow its hint turned into code.
fn looking_ahead(bot: &str) -> String {
    let (head, rest) = bot.split_at(bot.find("To look one move ahead").unwrap());
    let (hint, rest) = rest.split_once('\n').unwrap();
    let mark = head.lines().last().unwrap().trim_start();
    let lines = rest.lines().take_while(|line| line.trim_start().starts_with(mark)).count();
    format!("{head}{hint}\n{}", rest.replacen(mark, "", lines))
}

/// How to test the starters of one language.
struct Language {
    name: &'static str,
    /// Added to the build, to make it strict.
    flags: &'static str,
    /// The program that replays games, and its file. With none, it is added to the bot's, whose `main` is renamed.
    replay: (&'static str, Option<&'static str>),
    run_replay: &'static str,
}

impl Language {
    fn check_all_games(&self) {
        for entry in
            plyworks::registry().entries().iter().filter(|entry| !WITHOUT_RULES.contains(&entry.name))
        {
            let program = Program::new();
            self.build(&program, entry.name);
            self.compare_rules(&program, entry.name);
            let (spec, _) = SPECS.iter().find(|(spec, _)| spec.starts_with(entry.name)).unwrap();
            let matches = program.check_bot(spec);
            assert!(entry.name != LOOKS_AHEAD || matches[0]["wins"] == 2, "{matches}");
        }
    }

    fn build(&self, program: &Program, game: &str) {
        let files = program.json(&format!("new-bot team --language {} --game {game}", self.name));
        assert!(program.path(files["rules"].as_str().unwrap()).is_file());
        let source = files["source"].as_str().unwrap();
        let bot =
            if game == LOOKS_AHEAD { looking_ahead(&program.read(source)) } else { program.read(source) };
        match self.replay {
            (replay, Some(file)) => {
                program.write(source, bot).write(file, replay.replace("kalah", &game.replace('-', "_")))
            }
            (replay, None) => program.write(source, bot.replace(" main()", " bot_main()") + replay),
        };
        program.build_once(self.flags);
    }

    fn compare_rules(&self, program: &Program, game: &str) {
        let replays: Vec<_> = REPLAYS.iter().filter(|replay| replay.line.starts_with(game)).collect();
        assert!(!replays.is_empty(), "no games of {game}");
        let input: String = replays.iter().map(|replay| replay.line.clone() + "\n").collect();
        let output = program.in_team(self.run_replay, &input);
        let mut lines = output.lines().map(str::trim_end);
        for replay in replays {
            for (ply, expected) in replay.expected.iter().enumerate() {
                for how in ["played", "parsed"] {
                    assert_eq!(
                        lines.next(),
                        Some(expected.as_str()),
                        "ply {ply}, as {how}, of {}",
                        replay.line
                    );
                }
            }
        }
        assert_eq!(lines.next(), None);
    }
}

#[test]
fn the_python_starters_know_the_rules() {
    let replay = (include_str!("replay.py"), Some("team/replay.py"));
    Language { name: "python", flags: "", replay, run_replay: "python3 replay.py" }.check_all_games();
}

#[test]
fn the_java_starters_know_the_rules() {
    let flags = "Replay.java --release 11 -Xlint:all -Werror -J-XX:TieredStopAtLevel=1";
    let replay = (include_str!("Replay.java"), Some("team/Replay.java"));
    Language { name: "java", flags, replay, run_replay: "java -XX:TieredStopAtLevel=1 Replay" }
        .check_all_games();
}

#[test]
fn the_rust_starters_know_the_rules() {
    let (flags, replay) = ("--deny warnings --allow unreachable-code", (include_str!("replay.rs"), None));
    Language { name: "rust", flags, replay, run_replay: "./bot replay" }.check_all_games();
}

#[test]
fn the_cpp_starters_know_the_rules() {
    let flags = "-Wall -Wextra -Wpedantic -Werror -D_GLIBCXX_ASSERTIONS";
    let replay = (include_str!("replay.cpp"), None);
    Language { name: "cpp", flags, replay, run_replay: "./bot replay" }.check_all_games();
}

#[test]
fn the_starters_without_rules_build_and_play_in_both_sandboxes() {
    for (language, game) in
        [("python", "knockabout"), ("java", "kalah"), ("rust", "gomoku:size=7"), ("cpp", "cross-mancala")]
    {
        for prelude in ["", FORBIDDEN] {
            let program = Program::under(prelude);
            assert_eq!(program.json(&format!("new-bot team --language {language}")).get("rules"), None);
            program.check_bot(game);
            assert_eq!(fs::read_dir(program.path("team")).unwrap().count(), 2, "the folder was changed");
            program.refuses("new-bot team", "there already");
        }
    }
}

#[test]
fn a_starter_takes_any_spec_of_its_game_and_says_when_it_is_given_another() {
    let program = Program::new();
    let ran = program.run("new-bot team --game Mancala:pits=3");
    assert!(
        ran.out.contains("team/kalah.py") && ran.out.contains("check-bot Mancala:pits=3 team"),
        "{}",
        ran.out
    );
    let ran = program.run("check-bot gomoku team --start-time 60s");
    assert!(ran.status == 1 && ran.out.contains("This bot plays kalah, not gomoku"), "{}", ran.out);
}

#[test]
fn a_refused_starter_writes_nothing() {
    let program = Program::new();
    program.write("team/kalah.py", "mine");
    program.refuses("new-bot team --game kalah", "kalah.py is there already");
    program.refuses("new-bot team --game gomoko", "did you mean 'gomoku'");
    program.refuses("new-bot team --game gomoku:size=99", "size");
    program.refuses("new-bot team --game gomoku:opening=swap2", "rules lack caro, swap2");
    let error = write_starter_with_rules(&program.path("team"), "cpp", "nim").unwrap_err();
    assert!(error.to_string().contains("no starter has the rules of 'nim'"), "{error}");
    assert_eq!(fs::read_dir(program.path("team")).unwrap().count(), 1);
    assert_eq!(program.read("team/kalah.py"), "mine");
}
