//! The handler, asked as a transport asks it.

use plyworks::{Error, Signal};
use serde_json::{Value, json};

use crate::{Request, Workbench};

fn ask_until(signal: &Signal, name: &str, body: Value) -> Result<Value, Error> {
    let workbench = Workbench::new(plyworks::registry(), || Ok(1)).confined(1);
    workbench.handle(&Request::parse(name, body.to_string().as_bytes())?, signal, &mut |_| {})
}

fn ask(name: &str, body: Value) -> Value {
    ask_until(&Signal::default(), name, body).unwrap()
}

#[test]
fn a_position_names_the_seat_of_each_move_and_what_the_last_did() {
    let position = ask("position", json!({ "game": "kalah", "moves": ["3", "6", "2", "1"] }));
    assert_eq!(position["seats"], json!([1, 1, 2, 2]));
    assert!(ask("position", json!({ "game": "kalah", "moves": ["3"] }))["remark"].is_string());
}

#[test]
fn an_analysis_gives_each_move_the_value_that_the_solver_does() {
    let game = "kalah:pits=4,stones=3";
    let analysis = ask("search", json!({ "task": "analyse", "game": game, "agent": "engine:cache=false" }));
    let mut options = plyworks::SolveOptions::default();
    (options.all_moves, options.cache) = (true, false);
    let solved = plyworks::open(game).unwrap().solve(&options, &mut |_| {}).unwrap().moves;
    let moves = analysis["moves"].as_array().unwrap();
    assert_eq!((moves.len(), solved.len()), (4, 4));
    for (mv, bounds) in solved {
        let entry = moves.iter().find(|entry| entry["move"] == mv).unwrap();
        assert_eq!((&entry["value"], &entry["exact"]), (&json!(bounds.value()), &json!(true)));
    }
}

#[test]
fn a_review_says_when_it_was_cut_short() {
    let task = json!({ "task": "review", "game": "kalah", "moves": ["1", "2"], "nodes": 500 });
    let whole = ask("search", task.clone());
    assert_eq!((whole["verdicts"].as_array().unwrap().len(), &whole["stopped"]), (2, &json!(false)));
    let signal = Signal::default();
    signal.stop();
    assert_eq!(ask_until(&signal, "search", task), Ok(json!({ "verdicts": [], "stopped": true })));
}

#[test]
fn an_endless_search_ends_with_its_time() {
    let task = json!({ "task": "tree", "game": "kalah", "agent": "minimax:depth=40", "time_ms": 1 });
    assert_eq!(ask("search", task)["stopped"], true);
}

#[test]
fn exercises_are_set_and_marked() {
    let set = ask(
        "search",
        json!({ "task": "exercises", "game": "kalah", "agent": "minimax:depth=2", "count": 2 }),
    );
    let [first, second] = [0, 1].map(|place| &set["exercises"][place]);
    let wrong = second["value"].as_f64().unwrap() + 1.0;
    let answers = format!("position 1\nvalue {}\nposition 2\nvalue {wrong}\n", first["value"]);
    let marks = ask("mark", json!({ "exercises": set, "answers": answers }));
    assert_eq!((&marks["right"], &marks["wrong"]), (&json!(1), &json!(1)), "{marks}");
}

#[test]
fn a_page_is_refused_files_threads_and_nonsense() {
    for (name, body, cause) in [
        (
            "search",
            json!({ "task": "exercises", "game": "kalah", "agent": "minimax:eval=a.toml" }),
            "cannot name a file",
        ),
        ("search", json!({ "game": "kalah", "agent": "engine:threads=2" }), "at most 1 thread and"),
        ("search", json!({ "game": "kalah", "task": "analyse", "nodes": 0 }), "at least 1"),
        ("position", json!({ "game": "kalah", "moves": ["3 6"] }), "exactly one move"),
        ("solve", json!({}), "unknown request"),
    ] {
        let error = ask_until(&Signal::default(), name, body).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
