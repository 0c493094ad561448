//! The JSON keys, exit statuses and signatures that scripts rely on.

use serde_json::json;

use crate::run::{self, Program, pick};

const GAMES: [&str; 9] = [
    "kalah",
    "cross-mancala",
    "chinese-checkers",
    "knockabout",
    "gomoku",
    "connect-four",
    "othello",
    "tic-tac-toe",
    "given",
];

#[test]
fn games_lists_each_game_with_its_options_and_heuristics() {
    let games = &run::json("games")["games"];
    assert_eq!(
        games.as_array().unwrap().iter().map(|game| game["name"].as_str().unwrap()).collect::<Vec<_>>(),
        GAMES
    );
    assert_eq!(pick(&games[0]["options"][0], "name values default"), json!(["pits", "1..12", "6"]));
    let text = Program::new().run("games").out;
    assert!(
        ["eval=balanced", "moves=adjacent", "aggression=1", "playouts="]
            .iter()
            .all(|word| text.contains(word))
    );
    assert!(text.lines().all(|line| line.chars().count() <= 80));
}

#[test]
fn show_gives_the_turn_the_moves_and_the_result() {
    let keys = "game position turn legal ranks scores";
    assert_eq!(
        pick(&run::json("show mancala:pits=2,stones=1 --moves 2"), keys),
        json!(["kalah:pits=2,stones=1,capture=standard", "1,0/1,1 1-0 1", 1, ["1"], null, null])
    );
    let over = run::json("show kalah --moves 6_4_1_3_5_1_4_5_1_4_5_1_4_3_6");
    assert_eq!(pick(&over, "turn legal ranks scores"), json!([null, [], [2, 1], [20, 28]]));
    assert_eq!(
        pick(&run::json("show knockabout --moves d5:e"), "turn legal"),
        json!(["chance", ["=1", "=2", "=3", "=4"]])
    );
    assert_eq!(run::json("show gomoku --position -/-_1 --moves H8_g7_i9")["position"], "h8,i9/g7 2");
}

#[test]
fn every_board_fits_80_columns_and_marks_the_last_move() {
    // A hand-made tree shows only what is left of it, so it has no last move.
    for spec in GAMES.into_iter().filter(|&name| name != "given").chain([
        "kalah:pits=12,stones=12",
        "kalah:pits=10",
        "gomoku:size=22",
        "chinese-checkers:players=6",
    ]) {
        let first = run::json(&format!("show {spec}"))["legal"][0].as_str().unwrap().to_owned();
        let [before, after] =
            ["", &first].map(|moves| Program::new().run(&format!("show {spec} --moves={moves}")).out);
        let board = |text: &str| text.split("\ngame ").next().unwrap().to_owned();
        assert!(board(&after).lines().all(|line| line.chars().count() <= 80), "{after}");
        assert!(!board(&before).contains('(') && board(&after).contains('('), "{after}");
    }
}

#[test]
fn colour_is_only_added_to_the_plain_picture() {
    let coloured = Program::new().with("CLICOLOR_FORCE", "1");
    let (plain, painted) = (Program::new().run("show kalah").out, coloured.run("show kalah").out);
    assert!(painted.contains('\x1b') && !plain.contains('\x1b'));
    assert_eq!(anstream::adapter::strip_str(&painted).to_string(), plain);
    assert_eq!(coloured.with("NO_COLOR", "1").run("show kalah").out, plain);
}

#[test]
fn a_solve_checks_its_result_and_writes_a_book() {
    let program = Program::new();
    let solved = program.json("solve kalah:pits=4,stones=3 --check --book b.txt --book-plies 2");
    assert!(solved["value"] == 6 && solved["checked"].as_u64() > Some(1));
    let book = program.read("b.txt");
    assert!(
        book.starts_with("book 1 of kalah:pits=4,stones=3,") && book.contains("plies: 2\n: +6 2 "),
        "{book}"
    );
    assert_eq!(program.json("solve kalah:pits=4,stones=3 --at-least 5")["lower"], 6);
}

#[test]
fn the_engine_says_when_its_move_comes_from_the_book() {
    assert_eq!(pick(&run::json("search kalah:stones=6"), "value exact book"), json!([4, true, true]));
    assert!(Program::new().run("search kalah").out.contains("the opening book"));
    assert_eq!(run::json("search kalah engine:depth=4")["book"], false);
}

#[test]
fn perft_search_and_solve_answer_in_json() {
    assert_eq!(run::json("perft knockabout --depth 3")["nodes"], 116_316);
    assert_eq!(run::json("perft gomoku --depth 0")["nodes"], 1);
    let report = run::json("search kalah alphabeta:depth=2,eval=store");
    assert_eq!(pick(&report, "move value proven depth nodes pv"), json!(["3", 2, null, 2, 24, ["3", "4"]]));
    assert!(report["seconds"].is_f64());
    assert_eq!(
        pick(&run::json("search kalah:pits=4,stones=3"), "move value proven exact"),
        json!(["2", 6, "win", true])
    );
    let solved = run::json("solve kalah:pits=2,stones=2 --all-moves --threads 2 --hash 1");
    assert_eq!(pick(&solved, "value proven"), json!([-2, "loss"]));
    assert!(
        solved["moves"][solved["move"].as_str().unwrap()] == -2
            && solved["nodes"].is_u64()
            && solved["seconds"].is_f64()
    );
    assert_eq!(run::json("solve kalah:pits=4,stones=3 --outcome --all-moves")["moves"]["2"], "win");
}

#[test]
fn a_drawn_seed_is_reported_and_repeats_the_search() {
    let first = run::json("search gomoku mcts:playouts=300");
    let again = run::json(&format!("search gomoku mcts:playouts=300 --seed {}", first["seed"]));
    assert_eq!(pick(&first, "move value pv"), pick(&again, "move value pv"));
    assert!(Program::new().run("search kalah random").out.contains("seed"));
}

#[test]
fn an_unfinished_solve_exits_1_with_its_bounds_and_the_limit_that_it_met() {
    for (line, cause) in [
        ("solve gomoku --hash 1 --json", "memory limit of 1 MiB"),
        ("solve kalah:stones=9 --time 50ms --json", "time limit"),
    ] {
        let ran = Program::new().run(line);
        let object: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
        assert!(
            ran.status == 1
                && ran.err.contains(cause)
                && object["value"].is_null()
                && object["lower"].is_i64(),
            "{}",
            ran.err
        );
    }
}

#[test]
fn a_file_of_positions_is_checked_whole_and_then_solved() {
    let program = Program::new();
    program.write("set.txt", "\u{feff}# Wins\r\n445566\r\n\r\n 4455 \r\n");
    let ran = program.run("solve connect-four --positions set.txt --json");
    let answers =
        ran.out.lines().map(|line| pick(&serde_json::from_str(line).unwrap(), "number value plies"));
    assert_eq!(Vec::from_iter(answers), [json!([2, 1, 1]), json!([4, 1, 3])]);
    program.write("bad.txt", "4455\n48").refuses("solve connect-four --positions bad.txt", "line 2");
    program.write("over.txt", "4455667").refuses("solve connect-four --positions over.txt", "game is over");
    program.write("none.txt", "\n").refuses("solve connect-four --positions none.txt", "no position");
}

#[test]
fn bad_input_exits_2_and_names_the_cause() {
    for (line, cause) in [
        ("show chess", "valid: kalah"),
        ("show kalah:pits=0", "from 1 to 12"),
        ("show kalah --moves 3_3", "pit 3 is empty"),
        ("show kalah --position 4,4/4,4_0-0_1", "needs 6 counts"),
        ("show kalah --moves \x1b[2J", r"\u{1b}"),
        ("perft kalah --depth 1000000", "from 0 to 1000"),
        ("perft kalah --depth -1", "--depth"),
        ("search kalah engine:hash=1073741824", "hash must be"),
        ("search kalah engine:threads=1000000", "threads must be"),
        ("search kalah human", "a person"),
        ("search kalah:pits=1,stones=1 --moves 1", "game is over"),
        ("search knockabout --moves d5:e", "must be rolled"),
        ("solve kalah --hash 1073741824", "hash must be"),
        ("solve kalah --hash 0", "hash must be"),
        ("solve kalah --threads 1000000", "threads must be"),
        ("solve kalah --checkpoint no/such/folder/file", "cannot write"),
        ("solve knockabout", "without dice"),
        ("solve gomoku --check", "no independent check"),
        ("solve kalah:swap=true --check", "no independent check"),
        ("solve kalah --at-least 2000000", "a bound must be"),
        ("solve kalah --book no/such/folder/file", "cannot write"),
        ("solve kalah --book b.txt --book-plies 33", "at most 32 plies"),
        ("play kalah human human human", "has 2 players"),
        ("play kalah --first 3", "from 1 to 2"),
        ("play kalah --clock 3", "not a duration"),
        ("play kalah --clock 0s", "some time"),
        ("play kalah human engine:level=11", "from 1 to 10"),
        ("bench go", "unknown game"),
    ] {
        let ran = Program::new().run(line);
        assert!(
            ran.status == 2 && ran.err.contains(cause) && ran.out.is_empty() && !ran.err.contains('\x1b'),
            "{line}: {}",
            ran.err
        );
    }
}

#[test]
fn completions_know_the_commands_and_the_games() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Program::new().run(&format!("completions {shell}")).out.contains("all-moves"), "{shell}");
    }
    assert!(Program::new().run("completions bash").out.contains("cross-mancala"));
}

/// Change these only with the search itself, and give the new figures in the commit.
#[test]
fn bench_signatures_hold_on_every_instruction_set() {
    for simd in ["best", "baseline"] {
        let bench = Program::new().with("PLYWORKS_SIMD", simd).json("bench");
        let rows: Vec<_> =
            bench["games"].as_array().unwrap().iter().map(|row| row["nodes"].as_u64().unwrap()).collect();
        assert_eq!(rows, [90_652, 130_742, 48_038, 60_188, 32_085, 146_255, 24_193, 6_733, 11], "{simd}");
        assert!(simd == "best" || bench["instruction_set"] != "avx2");
    }
}

#[test]
fn the_solver_searches_the_same_tree_on_every_instruction_set() {
    let [best, baseline] = ["best", "baseline"]
        .map(|simd| Program::new().with("PLYWORKS_SIMD", simd).json("solve kalah:stones=3 --threads 1"));
    assert_eq!(pick(&best, "value move nodes"), pick(&baseline, "value move nodes"));
    assert_eq!(best["value"], 2);
}

#[test]
fn analyse_lists_every_move_from_the_best_down() {
    let ran = Program::new().run("analyse kalah:pits=4,stones=3");
    let rows: Vec<Vec<&str>> =
        ran.out.lines().skip(1).map(|line| line.split_whitespace().collect()).collect();
    assert_eq!((rows.len(), &rows[0][1..3]), (4, &["+6", "exact"][..]), "{}", ran.out);
    Program::new().refuses("analyse kalah random", "gives no values");
}

#[test]
fn puzzles_come_from_self_play_or_from_a_record() {
    let program = Program::new();
    let shown = program.run("puzzles tic-tac-toe --count 1 --seed 1").out;
    assert!(shown.contains("wins in 2 moves") && shown.contains("answer 1"), "{shown}");
    program.write("game.toml", "format = 1\ngame = 'tic-tac-toe'\nmoves = '1 5 9 3'\n");
    assert_eq!(program.json("puzzles --record game.toml")["puzzles"][0]["solution"][0], "7");
    program.refuses("puzzles chinese-checkers:players=3", "for two players");
}
