//! Matches between our own agents, here and over TCP.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::run::{Program, each, json, pick};

#[test]
fn each_player_starts_each_opening_once() {
    let program = Program::new();
    program.write("openings.txt", "\u{feff}# Two\r\n\r\n3 6\r\n\"1\";2;;\r\n");
    let games = &program.json("match kalah greedy random --games 4 --openings openings.txt")["games"];
    let starts: Vec<_> = (0..4).map(|n| json!([games[n]["seats"][0], games[n]["moves"][0]])).collect();
    assert_eq!(json!(starts), json!([["greedy", "3"], ["random", "3"], ["greedy", "1"], ["random", "1"]]));
    program
        .write("openings.txt", "3\n3 3\n")
        .refuses("match kalah greedy random --openings openings.txt", "line 2");
}

#[test]
fn every_game_is_played_from_its_seed_whatever_the_jobs() {
    for game in ["kalah", "cross-mancala", "chinese-checkers:players=3", "knockabout", "gomoku:size=9"] {
        let play =
            |more| json(&format!("match {game} engine:nodes=200,hash=1,level=9 greedy --games 6 {more}"));
        let games = play("--seed 5 --jobs 1")["games"].clone();
        assert_eq!(each(&games, "ending"), json!(vec!["normal"; 6]));
        assert_eq!(games, play("--seed 5 --jobs 3")["games"], "{game}");
        assert_ne!(games, play("--seed 6")["games"], "{game}");
    }
}

#[test]
fn node_counts_are_the_same_whatever_the_jobs() {
    for seed in 1..=8 {
        let counts = |jobs| {
            let line = format!("match kalah minimax:depth=6 random --games 8 --seed {seed} --jobs {jobs}");
            pick(&json(&line)["usage"][0], "moves total_nodes last_nodes")
        };
        let alone = counts(1);
        assert!(alone[2].is_u64());
        assert_eq!(alone, counts(8), "seed {seed}");
    }
}

#[test]
fn both_seats_get_the_same_dice() {
    let games = &json("match knockabout alphabeta:depth=1 alphabeta:depth=1 --games 2 --seed 3")["games"];
    assert!(games[0]["moves"].to_string().contains('='));
    assert_eq!(games[0]["moves"], games[1]["moves"]);
}

#[test]
fn no_result_prints_a_figure_that_is_not_a_number() {
    for (line, counts) in [
        ("kalah:pits=4,stones=3 engine engine", [1, 0, 1]),
        ("gomoku alphabeta:depth=2 random", [2, 0, 0]),
        ("kalah:pits=3,stones=1 engine engine", [0, 2, 0]),
    ] {
        let line = format!("match {line} --games 2 --openings none --seed 1 --sprt 0,10");
        let (result, text) = (json(&line), Program::new().run(&line).out);
        assert_eq!(pick(&result, "wins draws losses"), json!(counts));
        assert!(result["elo"]["low"].is_number() && result["sprt"]["llr"].is_number());
        assert!(text.contains("Elo") && !text.contains("NaN") && !text.contains("inf"), "{text}");
    }
}

#[test]
fn a_test_ends_at_the_same_pair_whatever_the_jobs() {
    let test = |agents, jobs| json(&format!("match kalah {agents} --sprt 0,30 --seed 2 --jobs {jobs}"));
    let passed = test("alphabeta:depth=4 greedy", 1);
    assert_eq!(passed["sprt"]["passed"], true);
    assert_eq!(pick(&passed, "games sprt"), pick(&test("alphabeta:depth=4 greedy", 4), "games sprt"));
    assert_eq!(test("greedy alphabeta:depth=4", 2)["sprt"]["passed"], false);
}

#[test]
fn shards_merge_into_the_whole() {
    let (program, line) = (Program::new(), "match knockabout greedy random --games 10 --seed 4");
    for shard in 1..=3 {
        program.json(&format!("{line} --shard {shard}/3 --db {shard}.db"));
    }
    assert_eq!(pick(&program.json("merge all.db 1.db 2.db 3.db 3.db"), "added played"), json!([10, 10]));
    assert_eq!(program.json("standings all.db")["games"], program.json(line)["games"]);
    program.json("match knockabout greedy random --games 10 --seed 5 --db other.db");
    program.refuses("merge all.db other.db", "not of the same tournament");
}

#[test]
fn the_statistics_of_every_search_are_recorded() {
    let program = Program::new();
    let result =
        program.json("match kalah alphabeta:depth=4,eval=store greedy --openings none --stats s.csv");
    let sheet = program.read("s.csv");
    assert!(sheet.lines().nth(1).unwrap().contains(",4,390,"), "{sheet}");
    let own = sheet.lines().filter(|line| line.contains("alphabeta")).count();
    assert_eq!(result["usage"][0]["moves"], own);
}

#[test]
fn a_match_that_cannot_be_played_is_refused_at_once() {
    for (line, cause) in [
        ("kalah random", "from 2 to 2 agents"),
        ("kalah random human", "a person"),
        ("kalah random ugi:no-such-program", "was not found"),
        ("kalah random gomocup:sh", "only for gomoku"),
        ("kalah random random --games 0", "from 1 to"),
        ("kalah random random --jobs 1000000", "--jobs"),
        ("kalah random random --clock 3", "not a duration"),
        ("kalah random random --csv nowhere/a.csv", "folder is not there"),
    ] {
        Program::new().refuses(&format!("match {line}"), cause);
    }
    Program::new()
        .write("huge", "1\n".repeat(1_000_001))
        .refuses("match kalah random random --openings huge", "1000000 lines");
}

/// A host on a free port, and its address.
fn host(program: &Program, line: &str) -> (Child, String) {
    let mut child = program.command(&format!("host {line} --listen 0 --json")).spawn().unwrap();
    let mut greeting = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut greeting).unwrap();
    (child, greeting.split_whitespace().last().unwrap().into())
}

fn result(host: Child) -> Value {
    serde_json::from_slice(&host.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn clients_with_the_token_play_a_hosted_match() {
    let program = Program::new();
    let (host, address) = host(&program, "knockabout --games 4 --token secret");
    let refused = program.run(&format!("bot random --connect {address} --token guess"));
    assert!(refused.status == 1 && refused.err.contains("token"), "{}", refused.err);
    let join = |agent| program.command(&format!("bot {agent} --connect {address} --token secret")).spawn();
    let clients = ["average", "random"].map(|agent| join(agent).unwrap());
    assert_eq!(each(&result(host)["games"], "ending"), json!(vec!["normal"; 4]));
    assert!(clients.map(|mut client| client.wait().unwrap().success()) == [true; 2]);
    program.refuses("host kalah --listen 0.0.0.0:0", "needs a token");
}

#[test]
fn a_dropped_client_forfeits() {
    let program = Program::new();
    let (host, address) = host(&program, "kalah remote random");
    let mut client = TcpStream::connect(address).unwrap();
    client.read_exact(&mut [0; 4]).unwrap();
    client.write_all(b"ugiok\n").unwrap();
    drop(client);
    let result = result(host);
    assert_eq!(json!([result["losses"], each(&result["games"], "ending")]), json!([2, ["crash", "crash"]]));
}
