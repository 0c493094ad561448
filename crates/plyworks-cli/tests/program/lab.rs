//! Trees, heuristics from files, exercises and studies.

use serde_json::{Value, json};

use crate::run::{Program, each, pick};

#[test]
fn a_tree_accounts_for_every_node_in_every_format() {
    let program = Program::new();
    for search in [
        "kalah alphabeta:depth=4,eval=store",
        "kalah alphabeta:depth=5,deepen=true,table=true,order=pv+sort",
        "knockabout alphabeta:depth=2",
        "chinese-checkers:players=3 minimax:depth=2,multi=maxn",
        "gomoku minimax:depth=2",
        "kalah minimax:depth=8",
    ] {
        let (report, tree) =
            (program.json(&format!("search {search}")), program.json(&format!("tree {search} --out t.svg")));
        let nodes = tree["tree"].as_array().unwrap();
        let folded: u64 = nodes.iter().map(|node| node["folded"].as_u64().unwrap()).sum();
        assert_eq!(pick(&tree, "nodes move value"), pick(&report, "nodes move value"));
        assert_eq!(nodes.len() as u64 + folded, report["nodes"], "{search}");
        assert!(nodes.len() <= 400 && (folded == 0 || report["nodes"].as_u64() > Some(400)));
        assert_eq!(program.read("t.svg").matches(r#"class="node""#).count(), nodes.len());
        let line: Value =
            nodes.iter().filter(|node| node["pv"] == true).skip(1).map(|node| node["move"].clone()).collect();
        assert!(folded > 0 || line == report["pv"]);
    }
    let text = program.run("tree kalah alphabeta:depth=2,eval=store").out;
    assert!(
        text.contains("2: MIN ≤-1  [-1, ∞]") && text.contains("(pruned: 4 5 6)") && text.contains("24 nodes")
    );
    let dot = program.run("tree kalah alphabeta:depth=2,eval=store --format dot").out;
    assert_eq!(dot.matches("-> n").count(), 23);
    program.refuses("tree kalah engine", "only minimax and alphabeta");
    program.refuses("tree kalah minimax --out t.png", "valid: txt, svg, dot, json");
}

#[test]
fn a_file_of_weights_is_written_edited_explained_and_searched() {
    let program = Program::new();
    let explained = program.json("explain kalah balanced --moves 3_6 --out w.toml");
    assert_eq!(
        (&explained["value"], each(&explained["features"], "count")),
        (&json!(-2), json!([-2, 10, 1, -6]))
    );
    let search =
        |eval: &str| pick(&program.json(&format!("search kalah alphabeta:eval={eval}")), "value nodes");
    program.write(
        "saved.toml",
        "\u{feff}[Weights]\r\n\r\nSTORE = 1\r\nside = '0.25'\r\nextra_turns = 0.5\r\ncapture = 0.5",
    );
    program.write("sample.toml", include_str!("../formats/weights-1.toml"));
    for eval in ["w.toml", "saved.toml", "sample.toml", "store+side*0.25+capture*0.5+extra-turns*0.5"] {
        assert_eq!(search(eval), search("balanced"), "{eval}");
    }
    program.refuses("explain kalah --out w.toml", "is there already");
    program.write("w.toml", "[weights]\nstore = 1\nsdie = 2");
    program
        .refuses("search kalah minimax:eval=w.toml", "line 3: unknown feature 'sdie' (did you mean 'side'?)");
    program
        .write("w.toml", "store = nan")
        .refuses("explain kalah w.toml", "line 1: the weight of store must be a number");
}

#[test]
fn the_model_answers_pass_however_they_are_saved() {
    let program = Program::new();
    for search in [
        "kalah alphabeta:depth=4,deepen=true",
        "knockabout alphabeta:depth=2",
        "gomoku:size=5 minimax:depth=2",
    ] {
        program.json(&format!("exercise export {search} --count 3 --seed 1 --out e.json --answers a.txt"));
        let answers = program.read("a.txt");
        let lines = |keep: &dyn Fn(&str) -> Option<&str>| {
            answers.lines().filter_map(keep).collect::<Vec<_>>().join("\n")
        };
        let (paths, totals) = (
            lines(&|line| line.split(" = ").next()),
            lines(&|line| Some(line).filter(|line| !line.contains(" = "))),
        );
        for text in [
            format!("\u{feff}{}", answers.to_uppercase().replace('\n', "\r\n\r\n")),
            answers.replace(' ', "\t"),
            paths,
            totals,
        ] {
            assert_eq!(
                program.write("mine.txt", text).json("exercise check e.json mine.txt")["right"],
                3,
                "{search}"
            );
        }
    }
}

#[test]
fn a_search_that_goes_astray_is_shown_where() {
    let program = Program::new();
    program.write("e.json", include_str!("../formats/exercises-1.json"));
    program.json("exercise export kalah alphabeta:depth=2,eval=store --count 1 --after 0 --out new.json --answers a.txt");
    let right = program.read("a.txt");
    for (from, to, node, cause) in [
        ("2 3 = -1\n", "2 3 = -1\n2 4 = -1\n", json!("2"), "its parent has been cut off"),
        ("1 6 = -1\n", "", json!("1"), "the node '1 6' is left out"),
        ("1 1 = 0\n1 2 = 0\n", "1 2 = 0\n1 1 = 0\n", json!("1"), "the next move in order"),
        ("1 1 = 0\n", "1 1 = 0\n1 1 2\n", json!("1 1"), "the depth is used up"),
        ("\n3 = 2\n", "\n3 = 1\n", json!("3"), "its value to MAX is 2, not 1"),
        ("1 1 = 0\n", "1 9 = 0\n", json!("1"), "not legal"),
        ("nodes 24", "nodes 23", json!(null), "is 24, not 23"),
        (&right, "", json!(null), "there is no answer"),
    ] {
        let ran = program.feed("exercise check e.json - --json", right.replacen(from, to, 1).as_bytes());
        let mark = &serde_json::from_str::<Value>(&ran.out).unwrap()["marks"][0];
        assert!(
            ran.status == 1 && mark["node"] == node && mark["fault"].as_str().unwrap().contains(cause),
            "{mark}"
        );
    }
    // A fail-hard search returns alpha where ours returns less; values may also come as nodes are left.
    let fail_hard =
        right.replace("\n4 = 1\n", "\n4 = 2\n").replace("- = 2", "-").replace("move", "- = 2\nmove");
    assert_eq!(program.write("a.txt", fail_hard).json("exercise check e.json a.txt")["right"], 1);
    program.refuses("exercise export kalah minimax:depth=40 --out e.json", "lower the depth");
}

#[test]
fn a_study_is_the_same_on_any_number_of_cores_and_keeps_text_as_text() {
    let program = Program::new();
    program.write("s.toml", include_str!("../formats/study-1.toml"));
    let [one, three] = [1, 3].map(|jobs| program.json(&format!("study s.toml --jobs {jobs} --out {jobs}")));
    for (part, key) in [(0, "nodes"), (0, "saving_low"), (1, "score_percent"), (2, "value")] {
        assert_eq!(each(&one["parts"][part]["rows"], key), each(&three["parts"][part]["rows"], key));
    }
    let rows = &one["parts"][0]["rows"];
    assert_eq!(each(rows, "same_value_percent"), json!([100, 100, 100, 100]));
    assert!(rows[3]["saving_low"].as_f64() > Some(1.0));
    assert_eq!(program.read("1/2-games-samples.csv"), program.read("3/2-games-samples.csv"));
    assert!(
        !program.read("1/report.html").contains("<script")
            && !program.read("1/1-pruning.svg").contains("<script")
    );
    assert!(program.read("1/1-pruning.csv").contains(",'=1+1,"));
}

#[test]
fn a_wrong_study_gets_its_line_and_the_nearest_name() {
    let program = Program::new();
    for (rest, cause) in [
        ("agnets = ['minimax']", "line 2: unknown key 'agnets' (did you mean 'agents'?)"),
        (
            "agents = [\n'minimax',\n'alphabta']",
            "line 4: unknown agent 'alphabta' (did you mean 'alphabeta'?)",
        ),
        ("agents = 'alphabeta'\nswitches = ['order=kiler']", "line 3: alphabeta: unknown order 'kiler'"),
        ("agents = 'random'\ndepths = [2]", "line 3: random: unknown option 'depth'"),
        ("agents = 'ugi:touch started'", "unknown agent 'ugi'"),
        ("agents = 'random'\ngames = 2", "line 2: matches need two agents"),
    ] {
        program.write("s.toml", format!("game = 'kalah'\n{rest}")).refuses("study s.toml", cause);
    }
    let opponents =
        format!("agents = [{}]\nopponents = [{}]", "'random',".repeat(50), "'random',".repeat(20_001));
    program
        .write("s.toml", format!("game = 'kalah'\n{opponents}"))
        .refuses("study s.toml", "line 3: a part can have");
    program.refuses("study kalha", "did you mean 'kalah'?");
    for name in ["kalah", "cross-mancala", "chinese-checkers", "knockabout", "gomoku"] {
        assert_eq!(program.run(&format!("study {name} --source")).status, 0);
    }
}

#[test]
fn each_improvement_of_the_delhi_report_saves_a_third_of_the_nodes() {
    let program = Program::new();
    program.write(
        "s.toml",
        "game = 'chinese-checkers'\nagents = 'alphabeta:depth=3'\nafter = [20, 50]\nplayed-by = 'greedy'\n\
         switches = ['', 'moves=forward', 'order=best', 'order=sort']",
    );
    let savings = each(&program.json("study s.toml --seed 7")["parts"][0]["rows"], "saving");
    assert!(savings.as_array().unwrap()[1..].iter().all(|saving| saving.as_f64() >= Some(1.5)), "{savings}");
}
