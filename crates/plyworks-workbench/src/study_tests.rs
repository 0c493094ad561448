//! Analysis, review, forced wins, puzzles and the board editor, asked as a page asks.

use plyworks::{LiveGame, Signal, SolveOptions, Turn};
use serde_json::{Value, json};

use crate::{Positions, Request, Workbench, open_game};

const SMALL_KALAH: &str = "kalah:pits=4,stones=3";
const GAMES: [&str; 8] = [
    "kalah",
    "cross-mancala",
    "chinese-checkers:players=3",
    "knockabout",
    "gomoku",
    "gomoku:rule=renju",
    "tic-tac-toe",
    "gomoku:size=9,rule=caro,opening=swap2",
];

fn try_ask(name: &str, body: Value) -> Result<Value, plyworks::Error> {
    let workbench = Workbench::new(plyworks::registry(), || Ok(1)).confined(1);
    workbench.handle(&Request::parse(name, body.to_string().as_bytes())?, &Signal::default(), &mut |_| {})
}

fn ask(name: &str, body: Value) -> Value {
    try_ask(name, body).unwrap()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn moves(text: &str) -> Vec<&str> {
    text.split(' ').collect()
}

/// A position after up to `most` random moves.
fn random(spec: &str, most: usize, seed: u64) -> LiveGame {
    Positions::random(most).draw(&plyworks::open(spec).unwrap(), seed, &Signal::default()).unwrap()
}

/// The exact value of each move.
fn solved(game: &LiveGame) -> Vec<(String, i32)> {
    let mut options = SolveOptions::default();
    (options.all_moves, options.cache, options.hash, options.threads) = (true, false, Some(8), Some(1));
    let moves = game.solve(&options, &mut |_| {}).unwrap().moves;
    moves.into_iter().map(|(mv, bounds)| (mv, bounds.value().unwrap())).collect()
}

#[test]
fn an_analysis_leads_with_its_own_move_and_lists_the_rest_in_order() {
    for (seed, spec) in (0..).zip(GAMES) {
        let game = random(spec, 4, seed);
        let analysis =
            ask("search", json!({ "task": "analyse", "game": spec, "moves": game.history(), "nodes": 2000 }));
        let all = items(&analysis["moves"]);
        assert_eq!(all.len(), game.legal().len(), "{spec}");
        assert_eq!((&analysis["move"], &analysis["value"]), (&all[0]["move"], &all[0]["value"]), "{spec}");
        assert!(all.iter().all(|own| own["chance"].is_null() == (game.players() > 2)), "{spec}");
        assert!(all.windows(2).all(|pair| pair[0]["value"].as_f64() >= pair[1]["value"].as_f64()), "{spec}");
    }
}

#[test]
fn one_line_looks_at_no_other_move_than_the_one_played() {
    let task = json!({ "task": "analyse", "game": "gomoku", "moves": moves("h8 g8 i8 a1 j8 a3 k8"), "lines": 1, "played": "A5", "nodes": 2000 });
    let analysis = ask("search", task);
    assert_eq!(Vec::from_iter(items(&analysis["moves"]).iter().map(|own| &own["move"])), ["l8", "a5"]);
    let verdict = &analysis["verdict"];
    assert_eq!((&verdict["best"], &verdict["played"]["plies"]), (&json!("l8"), &json!(2)));
    assert_eq!((&verdict["mistake"], &verdict["played"]["proven"]), (&json!(true), &json!("loss")));
}

#[test]
fn among_three_a_move_has_its_value_to_its_own_mover() {
    let position = "c2,f6,i6,l7,m6,n3,n4,o1,o3,p1/g9,h1,h7,i5,j1,j7,j10,k2,k4,l4/e10,f8,f11,f12,g10,h10,j8,k6,k7,m9 1 99";
    let game = "chinese-checkers:players=3";
    let review =
        ask("search", json!({ "task": "review", "game": game, "position": position, "moves": ["o3-g1"] }));
    let verdict = &review["verdicts"][0];
    assert_eq!(verdict["grade"], "mistake", "{verdict}");
    assert!(verdict["played"]["value"].as_f64() < verdict["better"]["value"].as_f64());
}

#[test]
fn a_review_of_a_solved_game_marks_just_the_moves_that_the_solver_does() {
    for seed in 0..3 {
        let mut game = random(SMALL_KALAH, 10, seed);
        let review = ask("search", json!({ "task": "review", "game": SMALL_KALAH, "moves": game.history() }));
        for verdict in items(&review["verdicts"]).iter().rev() {
            game.undo();
            let values = solved(&game);
            let best = values.iter().map(|(_, value)| *value).max().unwrap();
            let own = values.iter().find(|(mv, _)| verdict["move"] == *mv).unwrap().1;
            let found = [&verdict["played"]["value"], &verdict["better"]["value"], &verdict["mistake"]];
            assert_eq!(found, [&json!(own), &json!(best), &json!(own < best)], "{verdict}");
        }
    }
}

#[test]
fn every_verdict_follows_from_the_two_values_that_it_shows() {
    for (seed, spec) in (0..).zip(GAMES) {
        let task = json!({ "task": "review", "game": spec, "moves": random(spec, 8, seed).history(), "nodes": 1000, "from": 1 });
        for verdict in items(&ask("search", task)["verdicts"]) {
            let [own, best] = ["played", "better"].map(|key| verdict[key]["value"].as_f64().unwrap());
            assert!((verdict["loss"].as_f64().unwrap() - (best - own).max(0.0)).abs() < 0.001, "{verdict}");
            assert!(
                verdict["mistake"] == false || (own < best && verdict["best"] != verdict["move"]),
                "{verdict}"
            );
            assert!(verdict["ply"] != 0 && verdict["mistake"] == verdict["grade"].is_string());
        }
    }
}

#[test]
fn no_large_fall_in_the_graph_goes_unmarked() {
    let line = moves("h8 i9 i7 g9 h9 h10 j8 i11 f8 i8 g8 e8 h7 h6");
    let review = ask("search", json!({ "task": "review", "game": "gomoku", "moves": line, "nodes": 5000 }));
    let chance = |verdict: &Value| verdict["played"]["chance"].as_f64().unwrap();
    for pair in items(&review["verdicts"]).windows(2) {
        let fall = 1.0 - chance(&pair[0]) - chance(&pair[1]);
        assert!(fall < 0.4 || pair[1]["mistake"] == true, "{pair:?}");
        assert!(fall > 0.0 || pair[1]["mistake"] == false, "{pair:?}");
    }
}

#[test]
fn a_forced_win_is_played_to_the_end_and_no_other() {
    let line = "h8 a1 i8 a3 j9 a5 j10 o1";
    let win = ask("search", json!({ "task": "win", "game": "gomoku", "moves": moves(line) }));
    let mut game = open_game(&plyworks::registry(), "gomoku", None, line).unwrap();
    items(&win["moves"]).iter().for_each(|mv| game.play(mv.as_str().unwrap()).unwrap());
    assert_eq!((&win["won"], game.outcomes().unwrap()[0].rank), (&json!(true), 1));
    assert_eq!(
        ask("search", json!({ "task": "win", "game": "tic-tac-toe" })),
        json!({ "moves": [], "won": false })
    );
}

#[test]
fn the_solver_finds_one_winning_move_in_a_puzzle_and_it_is_the_solution() {
    for spec in [SMALL_KALAH, "tic-tac-toe"] {
        let task = json!({ "task": "puzzles", "game": spec, "count": 3, "seed": 1, "agent": "engine:hash=8,cache=false" });
        let found = ask("search", task);
        assert_eq!(items(&found["puzzles"]).len(), 3);
        for puzzle in items(&found["puzzles"]) {
            let mut game = open_game(&plyworks::registry(), spec, puzzle["position"].as_str(), "").unwrap();
            let winning: Vec<String> =
                solved(&game).into_iter().filter(|own| own.1 > 0).map(|own| own.0).collect();
            assert_eq!(winning, [puzzle["solution"][0].as_str().unwrap()], "{puzzle}");
            items(&puzzle["solution"]).iter().for_each(|mv| game.play(mv.as_str().unwrap()).unwrap());
            assert_eq!(game.turn(), Turn::Over);
        }
    }
    let own = ask("search", json!({ "task": "puzzles", "game": "tic-tac-toe", "moves": moves("1 5 9 3") }));
    assert_eq!(own["puzzles"][0]["solution"][0], "7");
}

#[test]
fn the_editor_gives_back_any_position_from_its_pieces() {
    for (seed, spec) in (0..).zip(GAMES.repeat(3)) {
        let game = random(spec, 6, seed);
        // A position that is set up is past any opening.
        if game.caption().prompt.is_some() {
            continue;
        }
        let line = json!({ "game": spec, "moves": game.history() });
        let (mut request, draft) = (line.clone(), ask("edit", line));
        (request["pieces"], request["turn"]) = (draft["pieces"].clone(), draft["turn"].clone());
        let again = ask("edit", request);
        assert_eq!(
            (&again["position"], &again["problem"]),
            (&json!(game.position()), &Value::Null),
            "{spec}"
        );
    }
}

#[test]
fn a_draft_may_be_impossible_and_says_why() {
    let draft = ask("edit", json!({ "game": "kalah", "pieces": { "1:1": 47 } }));
    assert_eq!(draft["problem"], "it has 47 stones, but a game with pits=6,stones=4 has 48");
    assert!(draft["svg"].as_str().unwrap().contains("1:1: 47 stones"));
    for pieces in [json!({ "9:9": 1 }), json!({ "1:1": "black" }), json!({ "1:1": -1 })] {
        let error = try_ask("edit", json!({ "game": "kalah", "pieces": pieces })).unwrap_err();
        assert!(error.to_string().contains("cannot stand on"), "{error}");
    }
}

#[test]
fn a_position_has_its_twin_with_the_turn_passed() {
    let passed = |game: &str| ask("position", json!({ "game": game }))["passed"].clone();
    assert_eq!(passed("kalah:pits=2"), "4,4/4,4 0-0 2");
    assert_eq!(passed("tic-tac-toe"), Value::Null);
}

#[test]
fn variations_are_checked_and_given_their_seats() {
    let tree = |last: &str, parent: usize| {
        let nodes = json!([{}, { "parent": 0, "move": "3" }, { "parent": 0, "move": "1" }, { "parent": 2, "move": "1" }, { "parent": parent, "move": last }]);
        try_ask("variations", json!({ "game": "kalah", "nodes": nodes }))
    };
    assert_eq!(tree("6", 1).unwrap()["seats"], json!([null, 1, 1, 2, 1]));
    assert!(tree("3", 1).unwrap_err().to_string().contains("pit 3 is empty"));
    assert!(tree("6", 4).unwrap_err().to_string().contains("after its parent"));
}
