//! `play`, through a pipe.

use crate::run::{self, Program};

fn transcript(line: &str, input: &[u8]) -> String {
    let ran = Program::new().feed(&format!("play {line}"), input);
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out
}

fn moves(transcript: &str) -> &str {
    transcript.lines().last().unwrap().strip_prefix("Moves: ").unwrap()
}

#[test]
fn two_people_play_to_the_end() {
    let out = transcript("kalah human human", b"6\n4\n1\n3\n5\n1\n4\n5\n1\n4\n5\n1\n4\n3\n6\n");
    assert!(out.contains("Player 2 wins. Scores: 20 to 28."), "{out}");
}

#[test]
fn slips_are_asked_again_and_the_commands_work() {
    let mut input =
        b"\xef\xbb\xbfundo\r\n9\r\n\r\nthree\n\xff\xfe\n\x1b[2J\nHELP\nhint\n2\n2\n1\nundo\n".to_vec();
    input.extend([b'x'; 100_000]);
    input.extend(b"\nquit\n4\n");
    let out = transcript("kalah:pits=4,stones=3", &input);
    for expected in [
        "no move of yours",
        "from 1 to 4",
        "'three' is not",
        "captures the stones",
        "Hint: 2",
        "pit 2 is empty",
        "moves again",
        "Taken back: 1",
    ] {
        assert!(out.replace('\n', " ").contains(expected), "{expected}: {out}");
    }
    assert!(out.contains("  value ") && out.contains(" nodes, ") && !out.contains('\x1b'));
    assert_eq!(moves(&out), "2");
}

#[test]
fn the_engine_ponders_on_the_move_that_it_expects() {
    let search = "gomoku engine:nodes=20000,hash=1";
    let (line, expected) =
        (format!("{search} human"), run::json(&format!("search {search}"))["pv"][1].clone());
    let input = format!("{}\n", expected.as_str().unwrap());
    assert!(!transcript(&line, input.as_bytes()).contains("pondering"));
    let line = format!("{line} --ponder");
    assert_eq!(transcript(&line, input.as_bytes()).matches("after pondering").count(), 1);
    let other = transcript(&line, b"o15\nundo\no14\n");
    assert!(!other.contains("pondering") && moves(&other).contains("o14"), "{other}");
    Program::new().refuses("play kalah human mcts --ponder", "needs a person and an engine");
}

#[test]
fn input_in_utf_16_is_understood() {
    let input: Vec<u8> = "\u{feff}3\r\n6\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(moves(&transcript("kalah human human", &input)), "3 6");
}

#[test]
fn computers_finish_every_game_and_a_seed_repeats_it() {
    for spec in ["kalah", "cross-mancala", "chinese-checkers:players=3", "knockabout", "gomoku:size=9"] {
        let line = format!(
            "{spec} engine:level=2 mcts:playouts=20 {} --first random --seed 5",
            if spec.contains("players") { "greedy" } else { "--clock=1h" }
        );
        let out = transcript(&line, b"");
        assert_eq!(moves(&out), moves(&transcript(&line, b"")));
        assert!(out.contains("Seed: 5") && out.contains("depth "));
        assert!(
            run::json(&format!("show {spec} --moves {}", moves(&out).replace(' ', "_")))["ranks"].is_array()
        );
    }
}

#[test]
fn lots_give_either_agent_the_first_seat() {
    let starts = |seed| {
        transcript(&format!("kalah:pits=1 greedy random --first random --seed {seed}"), b"")
            .contains("Player 1: greedy")
    };
    assert!((2..=10).contains(&(0..12).filter(|&seed| starts(seed)).count()));
    assert!(transcript("kalah:pits=1 greedy random --first 2", b"").contains("Player 1: random"));
}

#[test]
fn a_player_whose_clock_runs_out_loses() {
    assert!(transcript("kalah human human --clock 0.000001ms", b"3\n").contains("Player 1 loses on time."));
}

#[test]
fn cross_mancala_asks_each_choice_or_takes_the_whole_move() {
    let line =
        "cross-mancala:stones=1 human human --position 0,0,0,0,5/1,1,1,1,1/2,0,0,0,0/1,1,1,1,1_0,3,0,0_1";
    let out = transcript(line, b"11\nback\n5\nup\nccw\nr\n");
    assert!(
        out.contains("Which way")
            && out.contains("'up' is not one of")
            && out.contains("opposing Mancala W")
            && out.contains("raids 2")
    );
    assert_eq!((moves(&out), moves(&transcript(line, b"5:CCW:r\n"))), ("5:ccw:r", "5:ccw:r"));
    let line =
        "cross-mancala:stones=1 human human --position 0,1,0,0,0/3,0,0,0,0/2,0,0,0,0/5,1,0,0,0_2,2,2,2_1";
    assert_eq!(moves(&transcript(line, b"2:cw\n16\n")), "2:cw:x16");
}

#[test]
fn undo_takes_back_rolls_and_replies_too() {
    let out = transcript("knockabout human random --seed 1", b"d5:e\nundo\nj5:w\n");
    assert!(
        out.contains("The die is rolled: =")
            && out.contains("Taken back: d5:e =")
            && moves(&out).starts_with("j5:w"),
        "{out}"
    );
}

#[test]
fn a_person_is_told_what_swap2_asks_of_them() {
    let shown = Program::new().feed("play gomoku:opening=swap2 random human --seed 1", b"two\n").out;
    for part in [
        "Choose your colour, or place two more",
        "black takes the black stones",
        "Place stone 4 of 5, a white one",
    ] {
        assert!(shown.contains(part), "{shown}");
    }
}
