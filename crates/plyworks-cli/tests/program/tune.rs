//! Tuning, and the files of weights that it writes.

use std::fs;

use crate::run::{Program, each};

const RUN: &str = "tune gomoku:size=9 --games 100 --nodes 200 --seed 1";

#[test]
fn a_run_that_is_cut_short_resumes_to_the_same_weights() {
    let program = Program::new();
    let whole = program.json(&format!("{RUN} --rounds 2 --spsa 2 --out whole --jobs 1"));
    assert!(whole["fits"][1]["loss"].as_f64() < whole["fits"][1]["loss_before"].as_f64(), "{whole}");
    program.json(&format!("{RUN} --rounds 1 --out parts"));
    for lost in ["round-1.weights", "round-1/1.jsonl"] {
        fs::remove_file(program.path("parts").join(lost)).unwrap();
    }
    assert_eq!(program.json(&format!("{RUN} --rounds 2 --spsa 2 --out parts"))["tuning"], whole["tuning"]);
    let [whole, parts] =
        ["whole", "parts"].map(|name| fs::read(program.path(name).join("engine.weights")).unwrap());
    assert!(whole == parts);
    program.json("search gomoku:rule=renju engine:weights=whole/engine.weights,nodes=100");
    program.refuses("search kalah engine:weights=whole/engine.weights", "not a file of 'weights of kalah'");
    program.write("cut", &whole[..whole.len() - 1]).refuses("search gomoku engine:weights=cut", "cut short");
    program.refuses("tune kalah --out whole", "another game or seed");
}

#[test]
fn a_users_own_weights_are_fitted() {
    let program = Program::new();
    program.write("mine.toml", "store = -1\nside = 3");
    program.json("tune kalah --rounds 1 --games 60 --nodes 200 --seed 1 --eval mine.toml --out run");
    let weights = each(&program.json("explain kalah run/eval.toml")["features"], "weight");
    let [store, side, unused, _] = serde_json::from_value::<[f64; 4]>(weights).unwrap();
    assert!((0.8..1.2).contains(&store) && (0.05..0.5).contains(&side) && unused == 0.0, "{store} {side}");
}

#[test]
fn the_first_formats_still_open() {
    let program = Program::new();
    program.write("sample", include_bytes!("../formats/knockabout-1.weights"));
    // It was fitted to fewer inputs than Knockabout has now, and must still judge as it did then.
    let report = program.json("search knockabout engine:depth=1,selective=false,weights=sample");
    assert_eq!((&report["move"], &report["value"]), (&"f3:se".into(), &0.033.into()));
    // Gomoku's first weights take the place of its network.
    program.write("gomoku", include_bytes!("../formats/gomoku-1.weights"));
    let report = program.json("search gomoku engine:depth=1,selective=false,weights=gomoku --moves h8_i9_g7");
    assert_eq!((&report["move"], &report["value"]), (&"g9".into(), &(-0.884).into()));
    program.write("run/run.toml", include_str!("../formats/run-1.toml"));
    program.write("run/round-1/0.jsonl", include_str!("../formats/self-play-1.jsonl"));
    let run = program.json("tune knockabout --rounds 1 --games 1 --out run");
    assert!(run["seed"] == 1 && run["fits"][0]["positions"].as_u64() > Some(20));
}

#[test]
fn bad_settings_are_refused() {
    let program = Program::new();
    program.refuses("tune chinese-checkers:players=3 --out run", "two players");
    program.refuses("tune kalah gomoku --out run", "one game");
    program.refuses("tune kalah --out run --rounds 0", "rounds must be");
    program.refuses("search gomoku engine:tuning=futilty*1", "did you mean 'futility'?");
    assert!(!program.path("run").exists());
}

#[test]
fn changed_settings_are_refused_or_honoured_and_never_ignored() {
    let (program, run) = (Program::new(), "tune kalah:pits=3,stones=2 --out run");
    let first = program.json(&format!("{run} --rounds 1 --games 60 --nodes 50 --spsa 2 --seed 1"));
    assert!(first["fits"][0]["games"] == 60 && first["fits"][0]["distinct"].as_u64() < Some(60), "{first}");
    assert_eq!(
        program.read("run/round-1/settings.json"),
        include_str!("../formats/tune-settings-1.json").trim()
    );
    for changed in ["--games 60 --nodes 51", "--games 61 --nodes 50", "--games 60 --nodes 51 --spsa 3"] {
        program.refuses(&format!("{run} --rounds 1 {changed}"), "--games 60 --nodes 50");
    }
    program.refuses("tune kalah --out run --rounds 1 --games 60 --nodes 50", "pits=3");
    program.refuses(&format!("{run} --rounds 1 --games 60 --nodes 50 --spsa 1"), "2 steps");
    let ran = program.run(&format!("{run} --rounds 2 --games 10 --nodes 60"));
    assert!(ran.status == 0 && ran.err.contains("do not apply to round 1"), "{}", ran.err);
    assert_eq!(program.read("run/round-2/0.jsonl").lines().count(), 10);
    fs::remove_file(program.path("run/round-2.weights")).unwrap();
    program.refuses(&format!("{run} --rounds 3 --games 20 --nodes 60"), "round 2");
}
