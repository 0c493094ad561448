//! Trees of variations, through the requests and every format that holds them.

use plyworks::registry;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::{Request, Workbench};

fn ask(name: &str, body: &Value) -> Result<Value, plyworks::Error> {
    let request = Request::parse(name, body.to_string().as_bytes())?;
    Workbench::new(registry(), || Ok(1)).confined(1).handle(&request, &Default::default(), &mut |_| {})
}

/// What `import` makes of the file that `export` writes.
fn through(format: &str, record: &Value) -> Value {
    let mut request = record.clone();
    request["format"] = format.into();
    ask("import", &ask("export", &request).unwrap()).unwrap()
}

/// A random tree of legal moves in one of the `games`, each a spec and a position.
fn record(games: &'static [(&'static str, Option<&'static str>)]) -> impl Strategy<Value = Value> {
    let comment = || prop_oneof![Just(String::new()), r"[a-z表][ a-z=:;(){}\[\]\\\n'é]{0,8}[a-z\\\]}表]"];
    let steps = prop::collection::vec(
        (prop::option::weighted(0.3, any::<Index>()), any::<Index>(), comment()),
        0..16,
    );
    (select(games), comment(), steps).prop_map(|((spec, position), first, steps)| {
        let mut games = vec![crate::open_game(&registry(), spec, position, "").unwrap()];
        let mut nodes = vec![json!({ "comment": first })];
        for (fork, choice, comment) in steps {
            let parent = fork.map_or(games.len() - 1, |fork| fork.index(games.len()));
            let mut game = games[parent].clone();
            // The last few moves have the passes among them.
            let legal = game.legal();
            let Some(mv) = legal.iter().rev().nth(choice.index(6.min(legal.len()).max(1))) else { continue };
            if !nodes.iter().any(|node| node["parent"] == parent && node["move"] == **mv) {
                game.play(mv).unwrap();
                games.push(game);
                nodes.push(json!({ "parent": parent, "move": mv, "comment": comment }));
            }
        }
        json!({ "game": spec, "position": position, "nodes": nodes })
    })
}

/// The comment on each line of the tree, in an order that shows which lines are the main ones.
fn lines(record: &Value) -> Vec<(String, String)> {
    let nodes = record["nodes"].as_array().unwrap();
    let (mut lines, mut stack) = (Vec::new(), vec![(0, String::new())]);
    while let Some((at, line)) = stack.pop() {
        let children = nodes.iter().enumerate().filter(|(_, node)| node["parent"] == at);
        stack.extend(children.map(|(index, node)| (index, format!("{line} {}", node["move"]))));
        lines.push((line, nodes[at]["comment"].as_str().unwrap_or_default().into()));
    }
    lines
}

const BOARDS: &[(&str, Option<&str>)] = &[
    ("gomoku", None),
    ("gomoku:size=9,rows=6,rule=caro,pass=true", Some("a1,a2,a3/- 1 2")),
    ("gomoku:opening=swap2,rule=renju", None),
    ("gomoku:opening=swap2", Some("a1,b5/c3 2 adding")),
    ("gomoku:opening=swap2", Some("-/- 1 swapped")),
    ("gomoku:size=20", Some("-/h8,h9 2")),
];

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn our_format_keeps_the_tree_of_any_game(
        record in record(&[("kalah", None), ("knockabout", None), ("chinese-checkers:players=3", None), ("gomoku", None)]),
    ) {
        prop_assert_eq!(lines(&through("toml", &record)), lines(&record));
    }

    #[test]
    fn sgf_keeps_all_that_our_format_does(
        mut record in record(BOARDS),
        (ending, offender) in (select(&["normal", "agreed", "resign", "time"]), 1..=2_u8),
    ) {
        (record["seats"], record["tags"]) = (json!(["A]nn", "B\\ob"]), json!({ "event": "Cup", "rules": "Ours" }));
        (record["ending"], record["offender"]) = (ending.into(), offender.into());
        record["cause"] = "the file gives this result".into();
        let read = through("sgf", &record);
        prop_assert_eq!((lines(&read), &read["seats"]), (lines(&record), &record["seats"]));
        prop_assert_eq!(read, through("toml", &record));
    }

    #[test]
    fn a_library_keeps_the_tree(record in record(&[("gomoku:rule=renju", None)])) {
        prop_assert_eq!(lines(&through("lib", &record)), lines(&record));
    }
}

#[test]
fn every_format_that_is_offered_keeps_the_moves_and_says_what_it_leaves_out() {
    let mut offered = std::collections::BTreeSet::new();
    for spec in ["gomoku", "gomoku:size=20", "gomoku:rows=11", "kalah"] {
        let moves = if spec == "kalah" { ["3", "6"] } else { ["h8", "c2"] };
        let nodes = json!([{}, { "parent": 0, "move": moves[0], "comment": "Good" }, { "parent": 1, "move": moves[1] }]);
        for format in ask("game", &json!({ "game": spec })).unwrap()["formats"].as_array().unwrap() {
            let record = json!({ "game": spec, "nodes": nodes, "format": format["name"] });
            let written = ask("export", &record).unwrap();
            let read = ask("import", &written).unwrap();
            assert_eq!(read["moves"], json!(moves), "{record}");
            assert_ne!(read["nodes"] == nodes, written["notes"].to_string().contains("comments"), "{record}");
            offered.insert(format["name"].to_string());
        }
    }
    assert_eq!(offered.len(), 8);
}

#[test]
fn a_file_of_many_games_is_listed_and_one_is_chosen() {
    let game = |name: &str, mv: &str| json!({ "game": "gomoku", "moves": [mv], "seats": [name, "<Bob & Co>"], "ending": "resign", "offender": 2 });
    for format in ["toml", "sgf", "rif"] {
        let mut file =
            ask("export", &json!({ "format": format, "records": [game("Ann", "h8"), game("Cy", "a1")] }))
                .unwrap();
        file["number"] = 2.into();
        let read = ask("import", &file).unwrap();
        assert_eq!((&read["moves"], &read["count"]), (&json!(["a1"]), &json!(2)));
        assert_eq!(
            read["games"][0],
            json!({ "number": 1, "seats": ["Ann", "<Bob & Co>"], "title": "", "result": "1-0", "plies": 1 })
        );
    }
}

#[test]
fn a_bad_tree_is_refused_with_its_cause() {
    for (nodes, cause) in [
        (json!([{}, { "parent": 1, "move": "h8" }]), "node 1"),
        (json!([{ "move": "h8" }]), "node 0"),
        (json!([{}, { "parent": 0, "move": "h8" }, { "parent": 0, "move": "z9" }]), "in the line 'z9'"),
    ] {
        let error = ask("export", &json!({ "game": "gomoku", "nodes": nodes })).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
