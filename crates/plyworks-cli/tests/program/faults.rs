//! Bots that misbehave, and clocks.

use serde_json::{Value, json};

use crate::mock::signal;
use crate::run::{Program, each, eventually, pick};

/// Two games of the mock against `random`, from the start.
fn against(program: &Program, mode: &str, limits: &str) -> Value {
    program.json(&format!("match kalah ugi:sh_mock.sh_{mode} random --games 2 --openings none {limits}"))
}

#[test]
fn each_fault_loses_by_its_name_and_the_run_goes_on() {
    for (mode, limits, ending) in [
        ("crash", "--nodes 100", "crash"),
        ("illegal", "--nodes 100", "illegal"),
        ("resign", "--nodes 100", "resign"),
        ("flood", "--move-time 60s", "flood"),
        ("mute", "--start-time 100ms", "time"),
        ("hang", "--move-time 100ms", "time"),
        ("slow", "--clock 100ms", "time"),
        ("slow", "--move-time 250ms --margin 0", "time"),
    ] {
        let games = &against(&Program::with_mock(), mode, limits)["games"];
        assert_eq!(each(games, "ending"), json!([ending, ending]), "{mode}: {games}");
        assert_eq!(each(games, "ranks"), json!([[2, 1], [1, 2]]), "{mode}");
        assert_eq!(each(games, "scores"), json!([[0, 48], [48, 0]]), "{mode}");
        assert_eq!(games[0]["moves"], json!([]), "a late move must never be played");
    }
}

#[test]
fn a_crash_keeps_the_status_and_the_last_output() {
    let game = &against(&Program::with_mock(), "crash", "--nodes 1")["games"][0];
    assert!(game["cause"].as_str().unwrap().contains("status 3"), "{game}");
    assert!(game["output"].as_str().unwrap().ends_with("last words"), "{game}");
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_of_a_child_counts() {
    let games = &against(&Program::with_mock(), "memory", "--memory 100 --move-time 60s")["games"];
    assert_eq!(each(games, "ending"), json!(["memory", "memory"]));
}

#[test]
fn lateness_on_an_extra_turn_falls_on_the_same_bot() {
    let game = &against(&Program::with_mock(), "slow-twice", "--move-time 1s --margin 0")["games"][0];
    assert_eq!(pick(game, "moves ending offender"), json!([["3"], "time", 1]));
}

#[test]
fn the_margin_keeps_a_game_going_and_no_clock_is_negative() {
    let program = Program::with_mock();
    let result = against(&program, "slow-once", "--clock 100ms --margin 60s");
    assert_eq!(each(&result["games"], "ending"), json!(["normal", "normal"]));
    let asked = program.read("asked");
    assert!(asked.contains("p1time 0 ") && !asked.contains('-'), "{asked}");
}

#[test]
fn stray_output_does_no_harm() {
    assert_eq!(against(&Program::with_mock(), "chatter", "--nodes 1")["games"][1]["ending"], "normal");
}

#[test]
fn instant_bots_never_lose_on_time() {
    let line = "match kalah ugi:sh_mock.sh random --games 1000 --clock 1m --openings none";
    let games = each(&Program::with_mock().json(line)["games"], "ending");
    assert_eq!(games, json!(vec!["normal"; 1000]));
}

#[test]
fn among_three_the_offender_ranks_last_and_the_others_as_they_stand() {
    let line = "match chinese-checkers:players=3 ugi:sh_mock.sh_crash greedy --games 3 --openings none";
    let game = &Program::with_mock().json(line)["games"][1];
    assert_eq!(pick(game, "ending ranks"), json!(["crash", [1, 3, 2]]));
    assert_eq!(game["scores"][1], -140);
}

#[cfg(target_os = "linux")]
#[test]
fn a_process_that_leaves_its_group_is_still_ended() {
    let program = Program::with_mock();
    program.json("match kalah:pits=2,stones=1 ugi:sh_mock.sh_escape random --openings none");
    program.leaves_no_process();
}

#[test]
fn neither_an_interrupt_nor_a_kill_waits_for_a_move_or_leaves_a_child() {
    for name in ["INT", "KILL"] {
        let program = Program::with_mock();
        let line = "match kalah ugi:sh_mock.sh_hang random --move-time 1h --jobs 1";
        let mut child = program.command(line).spawn().unwrap();
        eventually("the bot did not start", || {
            program.path("pids").exists() && program.read("pids").lines().count() == 2
        });
        signal(name, child.id());
        assert!(!child.wait().unwrap().success());
        program.leaves_no_process();
    }
}

#[test]
fn a_gomocup_engine_may_do_all_that_the_protocol_allows() {
    // It fills the board's first column, so it makes five before `random` does.
    let engine = r#"row=0
        while read -r command rest; do case $command in
            START) printf "MESSAGE 1,1$3$1$3" ;;
            BEGIN|TURN|DONE) printf "DEBUG thinking$3$2 0,$row$3"; row=$((row + 1)) ;;
            PLAY) echo "$rest" >>played; printf "$rest$3" ;;
            END) exit ;;
        esac; done"#;
    for manner in [r"OK '' '\r'", r"'OK ready' '' '\r\n'", r"ok SUGGEST '\n'"] {
        let program = Program::new();
        program.write("engine.sh", engine).write("run.sh", format!("exec sh engine.sh {manner}"));
        let result = program
            .json("match gomoku gomocup:sh_run.sh random --games 1 --openings none --seed 1 --move-time 60s");
        assert_eq!(
            pick(&result["games"][0], "ending ranks"),
            json!(["normal", [1, 2]]),
            "{manner}: {result}"
        );
        assert!(!manner.contains("SUGGEST") || program.read("played") == "0,0\n0,1\n0,2\n0,3\n0,4\n");
    }
}
