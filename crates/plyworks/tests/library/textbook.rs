//! The textbook agents: their node counts are a promise, and no switch may change a value.

use plyworks::{Limits, Proven, Turn};

use crate::setup::*;

#[test]
fn node_counts_from_the_start_of_kalah() {
    let game = after("kalah", "");
    for (depth, minimax, alphabeta) in [(2, 42, 24), (4, 1169, 390), (6, 29_092, 3786), (8, 706_577, 30_823)]
    {
        let nodes = |agent| search(&game, &format!("{agent}:depth={depth},eval=store")).nodes;
        assert_eq!((nodes("minimax"), nodes("alphabeta")), (minimax, alphabeta));
    }
}

#[test]
fn deepening_adds_up_its_iterations_and_ordering_is_counted_apart() {
    let game = after("kalah", "");
    let each: u64 = (1..=6).map(|depth| search(&game, &format!("alphabeta:depth={depth}")).nodes).sum();
    assert_eq!(search(&game, "alphabeta:depth=6,deepen=true").nodes, each);
    let sorted = search(&game, "alphabeta:depth=2,order=sort");
    assert_eq!((sorted.ordering_nodes, search(&game, "alphabeta:depth=2").ordering_nodes), (6, 0));
}

const SWITCHES: [&str; 9] = [
    "order=none",
    "order=random",
    "order=best",
    "order=sort",
    "order=killer",
    "order=history",
    "order=pv,deepen=true",
    "table=true",
    "order=random+best+sort+pv+killer+history,deepen=true,table=true",
];

#[test]
fn no_switch_changes_the_value_in_any_game() {
    for (spec, options, count) in [
        ("kalah", "depth=6", 60),
        ("kalah:pits=3,stones=3", "depth=9,shortest=false", 60),
        ("cross-mancala", "depth=3,eval=store", 30),
        ("cross-mancala:stones=1", "depth=3", 30),
        ("chinese-checkers", "depth=3,moves=forward", 10),
        ("chinese-checkers:players=3,rounds=4", "depth=3", 10),
        ("knockabout", "depth=2,eval=distance", 60),
        ("knockabout", "depth=3,eval=material", 8),
        ("gomoku:size=6", "depth=3,eval=neighbours", 20),
        ("gomoku:size=7,rule=renju", "depth=2", 20),
    ] {
        for game in random_positions(spec, count) {
            let plain = search(&game, &format!("minimax:{options}"));
            assert_eq!(search(&game, &format!("alphabeta:{options}")).best, plain.best, "{game:?}");
            for switches in SWITCHES {
                let pruned = search(&game, &format!("alphabeta:{options},{switches}"));
                assert_eq!(pruned.value, plain.value, "{game:?} {switches}");
                assert!(pruned.nodes <= plain.nodes || switches.contains("deepen"));
            }
        }
    }
}

#[test]
fn each_aid_saves_nodes() {
    let nodes = |switches: &str| -> u64 {
        random_positions("cross-mancala", 12)
            .iter()
            .map(|game| search(game, &format!("alphabeta:depth=5,eval=store,deepen=true,{switches}")).nodes)
            .sum()
    };
    let plain = nodes("order=none");
    for switches in ["order=best", "order=sort", "order=killer", "order=history", "order=pv", "table=true"] {
        assert!(nodes(switches) < plain, "{switches}");
    }
}

#[test]
fn a_roll_is_averaged_and_costs_no_depth() {
    // Only the hit changes any face: the d8 showing 8 is rolled again, and shows 4.5 on average.
    let game = at("knockabout", "1:g7=d4/1 2:g8=d8/8 1");
    let report = search(&game, "minimax:depth=1,eval=material");
    assert_eq!((report.best.as_str(), report.value, report.nodes), ("g7:e", Some(-3.5), 1 + 6 + 8));
}

#[test]
fn with_dice_a_win_in_one_is_proven_and_nothing_else_is() {
    for game in random_positions("knockabout", 400) {
        let report = search(&game, "alphabeta:depth=1");
        let wins_at_once = game.legal().iter().any(|mv| {
            let mut child = game.clone();
            child.play(mv).unwrap();
            matches!(game.turn(), Turn::Player(mover) if child.outcomes().is_some_and(|outcomes| outcomes[mover.index()].score == 1.0))
        });
        assert_eq!(report.proven == Some(Proven::Win), wins_at_once, "{game:?}");
    }
}

#[test]
fn the_shortest_win_is_a_switch() {
    // Any quiet move, such as a1, keeps the win in hand.
    let game = at("gomoku:size=7", "b4,c4,d4,e4/a7,c7,e7,g1 1");
    let shortest = search(&game, "alphabeta:depth=3");
    assert_eq!((shortest.best.as_str(), shortest.plies), ("a4", Some(1)));
    assert_eq!(search(&game, "alphabeta:depth=3,shortest=false").best, "a1");
}

#[test]
fn a_filter_drops_moves_and_with_them_the_proof() {
    assert_eq!(search(&after("gomoku:size=13", ""), "minimax:depth=2,moves=adjacent").nodes, 1 + 1 + 8);
    let game = after("gomoku:size=9", "d5 a1 e5 a9 f5 i1");
    assert_eq!(search(&game, "alphabeta:depth=3").proven, Some(Proven::Win));
    let filtered = search(&game, "alphabeta:depth=3,moves=adjacent");
    assert_eq!((filtered.value, filtered.proven), (Some(1e6), None));
}

#[test]
fn max_n_lets_each_player_serve_themselves() {
    let (mut differ, positions) = (0, random_positions("chinese-checkers:players=3", 20));
    for game in &positions {
        let (maxn, paranoid) = (
            search(game, "minimax:depth=3,multi=maxn,moves=forward"),
            search(game, "minimax:depth=3,moves=forward"),
        );
        assert!(maxn.value >= paranoid.value && maxn.nodes == paranoid.nodes, "{game:?}");
        // Each later move of the line is what its own mover would choose with the depth that is left.
        let mut next = game.clone();
        next.play(&maxn.best).unwrap();
        assert_eq!(search(&next, "minimax:depth=2,multi=maxn,moves=forward").pv, maxn.pv[1..]);
        differ += usize::from(maxn.value != paranoid.value);
    }
    assert!(differ > 0);
}

#[test]
fn a_search_cut_short_keeps_its_best_finished_move() {
    let game = after("kalah", "");
    let mut limits = Limits::default();
    limits.nodes = Some(600_000);
    let report =
        game.agent("minimax:depth=8,eval=store", 0).unwrap().choose(&game, &limits, &mut |_| {}).unwrap();
    assert_eq!(
        (report.best.as_str(), report.value, report.depth, report.nodes),
        ("3", Some(4.0), 0, 600_000)
    );
}

#[test]
fn kalahs_greedy_player_keeps_its_order_of_wishes() {
    for (position, best) in [
        ("1,0,9,3,0,0/4,4,4,4,4,4 5-6 1", "4"),
        ("1,0,9,4,0,0/4,4,4,4,4,4 4-6 1", "1"),
        ("1,1,1,0,0,3/4,4,0,4,4,4 11-11 1", "6"),
    ] {
        assert_eq!(search(&at("kalah", position), "greedy").best, best, "{position}");
    }
}

#[test]
fn elsewhere_greedy_is_one_ply_of_the_default_heuristic() {
    for game in GAMES[1..].iter().flat_map(|spec| random_positions(spec, 5)) {
        assert_eq!(search(&game, "greedy").best, search(&game, "minimax:depth=1").best);
    }
}

#[test]
fn heuristics_count_what_they_say() {
    let value = |game, eval: &str| search(&game, &format!("minimax:depth=1,eval={eval}")).value.unwrap();
    // The best first move hops two rows.
    assert_eq!(value(after("chinese-checkers", ""), "vertical"), 2.0);
    // Two touching stones are each other's friend; white's stone is too far to matter.
    assert_eq!(value(after("gomoku", "h8 a1"), "neighbours"), 2.0);
    assert_eq!(value(after("gomoku", "h8 a1 i8 a15"), "lines"), 100.0);
    // From ring 1 into the centre, against a die in the gutter.
    assert_eq!(value(at("knockabout", "1:g6=d4/1 2:a1=d4/1 1"), "distance"), 1000.0);
}

#[test]
fn the_averaging_player_averages_over_all_replies() {
    // After g6:e player 1 is at 0. Player 2's die in ring 5 then has three moves into the gutter, two along its
    // ring and one inward.
    let game = at("knockabout", "1:g6=d4/1 2:g12=d4/1 1");
    let report = search(&game, "average");
    assert_eq!((report.best.as_str(), report.value, report.nodes), ("g6:e", Some(502.333), 1 + 6 + 36));
    assert_eq!(search(&game, "average:aggression=0").value, Some(0.0));
    assert!(wins("knockabout", "average", "random", 10) >= 9);
}
