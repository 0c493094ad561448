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

/// The answers of the engine under a limit of nodes, as one text.
fn gomocup(lines: &str) -> String {
    answers("engine:nodes=5000 --protocol gomocup --seed 1", lines).join("|")
}

#[test]
fn gomocup_has_caro_rectangles_and_boards_with_any_counts() {
    let four = "BOARD; 4,7,2; 5,7,2; 6,7,2; 7,7,2; 9,7,1; DONE";
    assert_eq!(
        gomocup(&format!("INFO rule 9; RECTSTART 12,9; {four}; TURN 3,9")),
        "OK|3,7|ERROR 3,9 is taken or off the board"
    );
    // The first stone is black's, for whom six do not win.
    let six = "0,0,1; 1,0,1; 2,0,1; 4,0,1; 5,0,1";
    assert_eq!(gomocup(&format!("START 15; INFO rule 4; BOARD; 9,9,2; {six}; DONE")), "OK|3,0");
    assert_ne!(gomocup(&format!("START 15; INFO rule 4; BOARD; {six}; 9,9,2; DONE")), "OK|3,0");
}

#[test]
fn black_answers_though_every_point_is_forbidden() {
    let rows = ["XXX.XX", "OOXXOO", "XXOOXX", "OOXXOO", "XXOOXX", "OOXOOO"];
    let stones = rows.iter().enumerate().flat_map(|(y, row)| {
        row.char_indices().filter_map(move |(x, sign)| Some(format!("{x},{y},{}; ", 1 + "XO".find(sign)?)))
    });
    let stones: String = stones.collect();
    assert_eq!(gomocup(&format!("START 6; INFO rule 4; BOARD; {stones}DONE")), "OK|3,0");
    assert_eq!(
        gomocup(&format!("START 6; INFO rule 4; YXBOARD; {stones}DONE; YXSHOWFORBID")),
        "OK|FORBID 0300."
    );
}

#[test]
fn swap2board_proposes_and_chooses() {
    let ask =
        |stones: &str| gomocup(&format!("START 15; SWAP2BOARD; {stones}DONE"))["OK|".len()..].to_owned();
    assert_eq!(ask("").split(' ').count(), 3);
    assert_eq!([ask("7,7; 0,0; 8,7; "), ask("7,7; 0,0; 8,7; 0,14; 8,8; ")], ["SWAP", "SWAP"]);
    let stone = ask("0,0; 7,7; 14,14; ");
    assert!(stone.split(',').all(|place| (5..=9).contains(&place.parse().unwrap())), "{stone}");
    assert!(ask("7,7; ").starts_with("ERROR"));
}

#[test]
fn yixin_board_gets_forbidden_points_thinking_and_several_lines() {
    let board =
        "INFO rule 2; start 15 13; yxboard; 7,7,1; 0,0,2; 7,8,1; 2,0,2; 5,6,1; 4,0,2; 6,6,1; 6,0,2; done";
    assert_eq!(
        gomocup(&format!("{board}; yxshowforbid; yxhashclear; yxblockpath; 1,1; done")),
        "OK|FORBID 0706.|UNKNOWN 'YXBLOCKPATH'"
    );
    let shown = gomocup(&format!("{board}; info max_node 9000; yxnbest 3"));
    let best = shown.rsplit('|').next().unwrap();
    assert!(
        shown.contains("multipv 3 ev") && shown.contains(&format!("|MESSAGE REALTIME BEST {best}|")),
        "{shown}"
    );
    let four = "start 15 15; yxboard; 0,1,1; 0,2,1; 0,3,1; 0,4,1; done";
    let shown = gomocup(&format!("{four}; yxblock; 0,0; done; turn 9,9"));
    assert!(shown.contains("ev +M1 ") && shown.contains("pv f15|") && shown.ends_with("|0,5"), "{shown}");
    let shown = gomocup(
        "start 15 15; info show_detail 0; yxboard; 7,7,2; 0,0,1; 7,8,2; done; yxswap2step2; yxswap2step1",
    );
    assert!(
        shown.starts_with("OK|MESSAGE SWAP2 SWAP1 YES|MESSAGE SWAP2 MOVE1 ") && shown.contains("MOVE3"),
        "{shown}"
    );
}

#[test]
fn under_the_name_that_yixin_board_starts_it_waits_for_commands() {
    let (program, own) = (Program::new(), env!("CARGO_BIN_EXE_plyworks"));
    let engine = program.path(&format!("engine{}", std::env::consts::EXE_SUFFIX));
    std::fs::hard_link(own, &engine).or_else(|_| std::fs::copy(own, &engine).map(drop)).unwrap();
    program.write("input", "start 15 15\nend\n");
    let input = std::fs::File::open(program.path("input")).unwrap();
    assert_eq!(std::process::Command::new(engine).stdin(input).output().unwrap().stdout, b"OK\n");
}

#[test]
fn a_search_ends_when_nobody_reads_its_thinking() {
    let (input, mut closed) =
        (&b"start 15 15\nINFO timeout_turn 100000000\nturn 7,7\n"[..], &mut [0_u8; 0][..]);
    let (games, protocol) = ((&plyworks::registry(), None), plyworks_arena::Protocol::Gomocup);
    assert_eq!(plyworks_arena::serve_bot(protocol, games, ("engine:hash=1", 0), input, &mut closed), Ok(()));
}

#[test]
fn stop_ends_a_search_that_has_no_other_end() {
    for lines in [
        "TURN 7,7; INFO thread_num 2; yxquerydatabaseall; 7,7; done; BEGIN; STOP",
        "YXBOARD; 7,7,2; DONE; YXBALANCEONE 0; yxstop",
    ] {
        let found = answers("--protocol gomocup", &format!("START 15; INFO timeout_turn 100000000; {lines}"));
        assert!(found.last().unwrap().split(',').all(|place| place.parse::<u8>().is_ok()), "{found:?}");
    }
}

#[test]
fn a_runner_that_knows_no_dice_reaches_the_end_of_a_game() {
    let mut game = plyworks::open("knockabout").unwrap();
    while game.turn() != plyworks::Turn::Chance {
        game.play(game.legal().last().unwrap()).unwrap();
    }
    let lines = format!("position startpos moves {}; go movetime 1", game.history().join(" "));
    game.play(&answers("greedy --game knockabout", &lines)[0]["bestmove ".len()..]).unwrap();
    let found =
        answers("greedy --game knockabout", "position startpos moves none; query gameover; query result");
    assert_eq!([&found[2], &found[4]], ["response true", "response none"]);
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
    for game in ["rule=renju", "rule=caro,rows=12,opening=swap2"] {
        let mut command = program.command(&format!("match gomoku:{game} gomocup:./pbrain-plyworks"));
        // In a cross build the path has no drive, and the working folder may be on another.
        command.arg(format!(
            "ugi:'{}' bot greedy",
            std::path::absolute(own).unwrap().display().to_string().replace('\\', "/")
        ));
        let output = command.args(["--nodes", "5000", "--seed", "1", "--json"]).output().unwrap();
        let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(each(&result["games"], "ending"), json!(["normal", "normal"]));
    }
}
