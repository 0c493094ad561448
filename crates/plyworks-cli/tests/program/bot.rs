//! Our engine under another referee.

use serde_json::json;

use crate::run::{Program, each};

/// The answers to `lines`, which are separated by semicolons, without the chatter.
fn answers(bot: &str, lines: &str) -> Vec<String> {
    let ran = Program::new().feed(&format!("bot {bot}"), (lines.replace("; ", "\r\n") + "\r\n").as_bytes());
    assert_eq!(ran.status, 0, "{}", ran.err);
    let chatter = |line: &&str| ["id ", "option ", "info depth"].iter().any(|start| line.starts_with(start));
    ran.out.lines().filter(|line| !chatter(line)).map(String::from).collect()
}

#[test]
fn ugi_knows_extra_turns_dice_and_results() {
    let lines = "ugi; isready; position startpos moves 3; query p1turn; query moves; query gameover; \
                 position startpos moves 6 4 1 3 5 1 4 5 1 4 5 1 4 3 6; query result; query scores; \
                 position startpos; go depth 2; setoption name Agent value engine; \
                 setoption name Game value gomoku; \
                 position fen h8,i8,j8,k8/g8,a1,a3,a5 1; go depth 1";
    let expected = "ugiok|readyok|response true|response 1 2 4 5 6|response false|response p2win|\
                    response 20,28|bestmove 3|bestmove l8";
    assert_eq!(answers("alphabeta:eval=store --game kalah", lines).join("|"), expected);
}

#[test]
fn a_lost_position_is_left_on_stop() {
    let lines = "position startpos moves h8 a1 i8 a3 j8 a5 k8; go infinite; stop";
    let answer = answers("--game gomoku", lines).pop().unwrap();
    Program::new()
        .json(&format!("show gomoku --moves h8_a1_i8_a3_j8_a5_k8_{}", &answer["bestmove ".len()..]));
}

#[test]
fn a_bad_position_gets_no_move_and_the_next_one_does() {
    let found = answers("greedy", "position startpos moves 3 3; go; nonsense; position startpos; go");
    assert!(found[0].contains("not a legal move") && found.contains(&"bestmove none".into()), "{found:?}");
    assert_eq!(found.last().unwrap(), "bestmove 3");
}

#[test]
fn gomocup_is_answered_in_any_case_and_order() {
    let board = "BOARD; 7,7,1; 6,7,2; 8,7,1; 0,0,2; 9,7,1; 0,2,2; 10,7,1; 0,4,2; DONE";
    let lines = format!(
        "info timeout_turn 0; START 3; start 20; INFO what ever; {board}; TAKEBACK 11,7; TURN 7,7; HELLO; RESTART; END"
    );
    let found = answers("--protocol gomocup", &lines);
    let firsts: Vec<_> = found.iter().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(firsts, ["ERROR", "OK", "11,7", "OK", "ERROR", "UNKNOWN", "OK"]);
}

#[test]
fn a_board_that_is_cut_short_gets_no_move_and_the_bot_ends() {
    for command in ["BOARD", "YXBOARD"] {
        let ran = Program::new()
            .feed("bot random --protocol gomocup", format!("START 9\n{command}\n1,1,2\n").as_bytes());
        assert_eq!((ran.status, ran.out.as_str()), (0, "OK\nERROR the input ended before DONE\n"));
    }
}

#[test]
fn the_referee_plays_our_engine_through_both_protocols() {
    let program = Program::new();
    let engine = program.path(&format!("pbrain-plyworks{}", std::env::consts::EXE_SUFFIX));
    let own = env!("CARGO_BIN_EXE_plyworks");
    std::fs::hard_link(own, &engine).or_else(|_| std::fs::copy(own, &engine).map(drop)).unwrap();
    let mut command = program.command("match gomoku:rule=renju gomocup:./pbrain-plyworks");
    // In a cross build the path has no drive, and the working folder may be on another.
    command.arg(format!(
        "ugi:'{}' bot greedy",
        std::path::absolute(own).unwrap().display().to_string().replace('\\', "/")
    ));
    let output = command.args(["--nodes", "5000", "--seed", "1", "--json"]).output().unwrap();
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(each(&result["games"], "ending"), json!(["normal", "normal"]));
}
