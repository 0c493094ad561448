//! Ctrl-C.

use std::io::{BufRead, BufReader};
use std::process::Command;

use serde_json::Value;

use crate::run::Program;

/// Interrupts the command once it has shown progress, and gives its status and output.
fn interrupted(line: &str) -> (i32, String) {
    let program = Program::new();
    let mut child = program.command(line).spawn().unwrap();
    let (mut errors, mut progress) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    errors.read_line(&mut progress).unwrap();
    assert!(progress.contains("nodes"), "{progress}");
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    let output = child.wait_with_output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn a_search_gives_its_best_move_so_far() {
    for line in
        ["search kalah:stones=9 engine:time=1h,threads=2 --json", "search kalah minimax:depth=40 --json"]
    {
        let (status, out) = interrupted(line);
        let report: Value = serde_json::from_str(&out).unwrap();
        assert!(status == 0 && report["move"].is_string() && report["nodes"].as_u64().unwrap() > 0, "{out}");
    }
}

#[test]
fn a_solve_gives_its_bounds_and_a_perft_no_count() {
    let (status, out) = interrupted("solve kalah:stones=9 --hash 64");
    assert!(status == 1 && out.contains("from "), "{out}");
    assert_eq!(interrupted("perft gomoku --depth 9"), (1, String::new()));
}

#[test]
fn a_game_between_computers_ends_with_its_moves() {
    let (status, out) = interrupted("play gomoku engine:time=1h engine:time=1h");
    assert!(status == 0 && out.contains("unfinished") && out.contains("Moves: "), "{out}");
}

#[test]
fn a_tree_gives_what_was_searched() {
    let (status, out) = interrupted("tree kalah minimax:depth=40");
    assert!(status == 0 && out.contains("stopped") && out.contains("folded"), "{out}");
}
