//! Game records: saving, resuming, replaying and converting.

use plyworks::author::Rng;
use plyworks_arena::Record;
use serde_json::json;

use crate::run::{Program, pick};

#[test]
fn a_resumed_game_goes_on_with_the_same_dice() {
    let program = Program::new();
    program.run("play knockabout greedy greedy --seed 7 --save whole.toml");
    let whole = program.json("replay whole.toml");
    let moves: Vec<String> = serde_json::from_value(whole["moves"].clone()).unwrap();
    let part = moves[..moves.len() / 2].join(" ");
    assert!(part.contains('='));
    program.write(
        "part.toml",
        format!("game = 'knockabout'\nseats = ['greedy', 'greedy']\nseed = 7\nmoves = '{part}'"),
    );
    assert_eq!(program.run("play --resume part.toml").status, 0);
    assert_eq!(program.json("replay part.toml"), whole);
    program.refuses("play kalah --save whole.toml", "there already");
}

#[test]
fn a_record_starts_no_program() {
    let record = "game = 'kalah'\nseats = ['UGI:touch mark', 'random']\nseed = 1";
    Program::new().write("game.toml", record).refuses("play --resume game.toml", "starts no program");
}

#[test]
fn a_record_of_format_2_keeps_its_opening_which_is_nobodys_mistake() {
    let program = Program::new();
    program.write("a.toml", include_str!("../formats/record-2.toml")).json("replay a.toml --out b.toml");
    assert_eq!(program.read("b.toml"), program.read("a.toml"));
    let first_mistake = |file: &str| {
        program.json(&format!("replay {file} --analyse=engine:nodes=20000"))["mistakes"][0]["ply"].as_u64()
    };
    program.write("b.toml", program.read("a.toml").replace("opening = 4", ""));
    assert!(first_mistake("b.toml").unwrap() < 4 && first_mistake("a.toml").unwrap() >= 4);
}

#[test]
fn a_record_of_format_1_opens_whole() {
    let (program, sample) = (Program::new(), include_str!("../formats/record-1.toml"));
    let game = program.write("a.toml", sample.replace('\n', "\r\n")).json("replay a.toml --out b.toml");
    assert_eq!(
        pick(&game, "moves seats scores ending"),
        json!([["3", "6", "1"], ["Zoë", "engine"], [0, 48], "time"])
    );
    assert_eq!(program.read("b.toml"), sample);
    program.write("a.toml", sample.replace("format = 1", "format = 4")).refuses("replay a.toml", "newer");
}

#[test]
fn a_record_of_format_3_opens_whole() {
    let (program, sample) = (Program::new(), include_str!("../formats/record-3.toml"));
    let games = program.write("a.toml", sample).json("replay a.toml --list --out b.sgf");
    assert_eq!(pick(&games["games"][1], "result ending plies"), json!(["draw", "agreed", 5]));
    program.json("replay b.sgf --list --out b.toml");
    assert_eq!(program.read("b.toml"), sample);
    let shown = program.run("replay a.toml --out c.psq");
    for part in ["Club night", "1. h8: The {centre}", "h8 h9 {Direct} i9", "g8 is a foul"] {
        assert!(shown.out.contains(part), "{}", shown.out);
    }
    assert!(shown.err.contains("first of 2 games") && shown.err.contains("leaves out"), "{}", shown.err);
    assert_eq!(program.json("replay b.sgf --number 2")["seats"], json!(["Ann", "Bob"]));
    program.refuses("replay a.toml --number 3", "from 1 to 2");
}

#[test]
fn a_resumed_game_keeps_its_comments_and_variations() {
    let record =
        "game = 'kalah'\nseats = ['greedy', 'greedy']\nseed = 1\nmoves = '3 6'\ntree = '3 {Again} 6 ( 1 )'";
    let program = Program::new();
    assert_eq!(program.write("a.toml", record).run("play --resume a.toml").status, 0);
    assert!(
        program.read("a.toml").contains("3 {Again} 6 ( 1 ) ")
            && program.json("replay a.toml")["ending"] == "normal"
    );
}

#[test]
fn gomoku_files_read_alike() {
    for text in [
        "H8i9 g7\r\n",
        "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,9,120\r\n7,7\r\nAnn\r\nBob\r\n-1\r\n",
        "\u{feff}(;GM[1]SZ[15];B[hh]C[a \\] b](;W[ig];B[gi])(;W[aa]))",
    ] {
        assert_eq!(
            Program::new().write("game", text).json("replay game")["moves"],
            json!(["h8", "i9", "g7"])
        );
    }
    Program::new().write("game", "h8i9h8").refuses("replay game", "move 3");
}

#[test]
fn random_games_survive_every_format_and_damage_causes_no_panic() {
    let (registry, mut rng) = (plyworks::registry(), Rng::new(1));
    let specs = registry.entries().iter().map(|entry| entry.name).chain(["gomoku:size=20,rule=renju"]);
    for spec in specs.cycle().take(24) {
        let mut game = registry.open(spec).unwrap();
        for _ in 0..1 + rng.below(80) {
            let legal = game.legal();
            if let Some(text) = legal.get(rng.below(legal.len())) {
                game.play(text).unwrap();
            }
        }
        let record = Record::of(&game);
        for text in ["toml", "psq", "sgf", "pos"].iter().filter_map(|format| record.text(format).ok()) {
            let read = Record::parse("f", &text, &registry, Some(spec)).unwrap();
            assert_eq!(read.open(&registry).unwrap().position(), game.position(), "{text}");
            for _ in 0..10 {
                let mut bytes = text.clone().into_bytes();
                bytes[rng.below(text.len())] = b"0z9,;([]\"\n-\xff"[rng.below(12)];
                if let Ok(read) = Record::parse("f", &String::from_utf8_lossy(&bytes), &registry, None) {
                    read.open(&registry).unwrap();
                }
            }
        }
    }
}

#[test]
fn replay_steps_and_marks_a_mistake_with_the_better_move() {
    let program = Program::new();
    program.write("game", "h8g8i8a1j8a3k8a5l8");
    let mistakes = &program.json("replay game --analyse=alphabeta:depth=1")["mistakes"];
    let last = mistakes.as_array().unwrap().last().unwrap();
    assert_eq!(pick(last, "ply move better"), json!([7, "a5", "l8"]));
    let shown = program.feed("replay game --step", b"\n9\nb\nq\n").out;
    assert!(
        shown.contains("plays h8") && shown.contains("Player 1 wins") && shown.contains("8/9"),
        "{shown}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_game_is_stepped_through_in_little_memory() {
    let (mut game, mut rng) = (plyworks::open("chinese-checkers:rounds=2500").unwrap(), Rng::new(1));
    while let legal @ [_, ..] = &game.legal()[..] {
        game.play(&legal[rng.below(legal.len())]).unwrap();
    }
    let program = Program::new();
    program.write("long.toml", Record::of(&game).text("toml").unwrap());
    let script = r#"ulimit -d 262144; echo 4999 | "$0" replay long.toml --step"#;
    let mut shell = std::process::Command::new("sh");
    let ran = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_plyworks")])
        .current_dir(&program.folder)
        .output()
        .unwrap();
    assert!(ran.status.success() && String::from_utf8_lossy(&ran.stdout).contains("4999/5000"), "{ran:?}");
}
