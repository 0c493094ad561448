//! Values computed by independent programs. The few that take long run with `--ignored`.

use std::collections::BTreeSet;

use plyworks::{LiveGame, Signal};
use serde_json::Value;

use crate::setup::*;

fn rows(file: &str) -> Vec<(LiveGame, Value)> {
    let text = std::fs::read_to_string(format!("{}/tests/vectors/{file}.jsonl", env!("CARGO_MANIFEST_DIR")))
        .unwrap();
    let row = |line| {
        let row: Value = serde_json::from_str(line).unwrap();
        let mut game = plyworks::open(row["game"].as_str().unwrap()).unwrap();
        if let Some(position) = row["position"].as_str() {
            game.set_position(position).unwrap();
            assert_eq!(game.position(), position);
        }
        game.play_all(row["moves"].as_str().unwrap_or_default()).unwrap();
        (game, row)
    };
    let rows: Vec<_> = text.lines().map(row).collect();
    assert!(rows.len() > 40);
    rows
}

fn texts(list: &Value) -> BTreeSet<String> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap().into()).collect()
}

#[test]
fn every_perft_count_holds() {
    for (game, row) in GAMES[..4].iter().flat_map(|name| rows(&format!("{name}-perft"))) {
        let nodes = game.perft(row["depth"].as_u64().unwrap() as usize, &Signal::default()).unwrap();
        assert_eq!(nodes, row["nodes"].as_u64(), "{row}");
    }
}

#[test]
fn renju_forbids_exactly_the_listed_points() {
    for (game, row) in rows("renju-forbidden") {
        let mut open: BTreeSet<String> = after("gomoku:rule=renju", "").legal().into_iter().collect();
        game.history().iter().chain(&game.legal()).for_each(|point| assert!(open.remove(point)));
        assert_eq!(open, texts(&row["forbidden"]), "{row}");
    }
}

/// Solves the rows whose stones in play are in `stones`, under each setting of threads and memory.
fn check_solved(stones: std::ops::Range<u32>, settings: &[(usize, u64)], all_moves: bool) {
    let in_play = |game: &LiveGame| {
        game.position()
            .split(' ')
            .next()
            .unwrap()
            .split([',', '/'])
            .map(|count| count.parse::<u32>().unwrap())
            .sum::<u32>()
    };
    for (game, row) in rows("kalah-solved").into_iter().filter(|(game, _)| stones.contains(&in_play(game))) {
        for &(threads, hash) in settings {
            let solution = solve(&game, |options| {
                (options.threads, options.hash, options.all_moves) = (Some(threads), Some(hash), all_moves)
            });
            assert_eq!(solution.bounds.value().map(i64::from), row["value"].as_i64(), "{row}");
            assert!(texts(&row["best"]).contains(&solution.best), "{row}");
            let best = solution
                .moves
                .iter()
                .filter(|(_, bounds)| *bounds == solution.bounds)
                .map(|(text, _)| text.clone());
            assert!(!all_moves || best.collect::<BTreeSet<_>>() == texts(&row["best"]), "{row}");
        }
    }
}

#[test]
fn solved_positions_hold_on_one_thread_and_two_and_in_a_tiny_table() {
    check_solved(0..37, &[(1, 512), (2, 512), (1, 1), (2, 1)], true);
}

#[test]
fn the_largest_solved_positions_hold() {
    check_solved(37..u32::MAX, &[(2, 512)], false);
}

#[test]
#[ignore = "takes minutes"]
fn the_largest_solved_positions_hold_for_every_move_and_in_a_tiny_table() {
    check_solved(37..u32::MAX, &[(1, 512), (2, 512)], true);
    check_solved(37..u32::MAX, &[(1, 1), (2, 1)], false);
}

pub fn shortest_game() -> Vec<&'static str> {
    include_str!("../vectors/chinese-checkers-shortest-game.txt").lines().last().unwrap().split(' ').collect()
}

#[test]
fn the_shortest_game_of_chinese_checkers_is_won_on_its_last_move() {
    for spec in ["chinese-checkers", "chinese-checkers:goal=own"] {
        let game = after(spec, &shortest_game().join(" "));
        assert_eq!((game.history().len(), ranks(&game), scores(&game)[1]), (30, vec![2, 1], 0.0));
    }
}
