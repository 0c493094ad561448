//! Faults that users of similar programs have reported, each ruled out.

use plyworks::{Limits, Proven, Turn};

use crate::setup::*;

#[test]
fn an_illegal_move_is_refused_by_name_and_changes_nothing() {
    for (spec, moves, named) in
        [("kalah", "3 3", "'3'"), ("gomoku", "h8 h8", "'h8'"), ("chinese-checkers", "n1-m5", "'n1-m5'")]
    {
        let mut game = after(spec, "");
        let before = game.position();
        assert!(game.play_all(moves).unwrap_err().to_string().contains(named));
        assert_eq!((game.position(), game.history().len()), (before, 0));
    }
}

#[test]
fn leftover_stones_count_before_the_winner_is_chosen() {
    let game = after("kalah", "6 4 1 3 5 1 4 5 1 4 5 1 4 3 6");
    assert_eq!((scores(&game), ranks(&game)), (vec![20.0, 28.0], vec![2, 1]));
}

#[test]
fn an_empty_facing_pit_is_no_capture() {
    let position = after("kalah", "6 1 2").position();
    assert!(position.starts_with("4,0,5,5,5,1/") && position.contains(" 1-"), "{position}");
}

#[test]
fn a_long_sowing_skips_the_opponents_store() {
    assert_eq!(after("kalah", "5 5 3 2 5 6").position(), "6,0,1,6,0,0/6,6,5,5,1,6 5-1 2");
}

#[test]
fn six_in_a_row_wins_only_freestyle() {
    let moves = "a1 a3 b1 c3 c1 e3 e1 g3 f1 i3 d1";
    assert_eq!(ranks(&after("gomoku", moves)), [1, 2]);
    assert_ne!(after("gomoku:rule=standard", moves).turn(), Turn::Over);
}

#[test]
fn goals_lie_opposite_and_a_parked_marble_denies_no_win() {
    let moves = "c1-e7 o3-m7 d3-f6 m7-l6 c2-g6 l6-k6 d2-h5 k6-j6 e7-k7 j6-i6 f6-l7 i6-h7 k7-o3";
    assert_eq!(ranks(&after("chinese-checkers", moves)), [1, 2]);
    let goals = [
        "n1,n2,n3,n4,o1,o2,o3,p1,p2,q1",
        "e1,e2,e3,e4,f1,f2,f3,g1,g2,h1",
        "e10,e11,e12,e13,f10,f11,f12,g10,g11,h10",
    ];
    let elsewhere =
        ["i1,i2,i3,i4,i5,i6,i7,i8,i9,h5", "j1,j2,j3,j4,j5,j6,j7,j8,j9,j10", "k1,k2,k3,k4,k5,k6,k7,k8,k9,k10"];
    for seat in 0..3 {
        let mut armies = elsewhere;
        armies[seat] = goals[seat];
        let game = at("chinese-checkers:players=3", &format!("{} 1", armies.join("/")));
        assert_eq!((ranks(&game)[seat], scores(&game)[seat]), (1, 0.0));
    }
}

#[test]
fn extra_turns_keep_the_side() {
    for (depth, value) in [(2, 2.0), (4, 1.0), (6, 3.0), (8, 4.0)] {
        assert_eq!(
            search(&after("kalah", ""), &format!("alphabeta:depth={depth},eval=store")).value,
            Some(value)
        );
    }
}

#[test]
fn a_heuristic_scores_for_the_mover_from_either_seat() {
    for game in random_positions("kalah", 100) {
        let text = game.position();
        let parts: Vec<&str> = text.split(['/', ' ', '-']).collect();
        let mover = if parts[4] == "1" { 2 } else { 1 };
        let mirror = at("kalah", &format!("{}/{} {}-{} {mover}", parts[1], parts[0], parts[3], parts[2]));
        for agent in [
            "alphabeta:depth=4,eval=store",
            "alphabeta:depth=3,eval=balanced",
            "engine:depth=4,hash=1,selective=false",
        ] {
            let (one, other) = (search(&game, agent), search(&mirror, agent));
            assert_eq!((one.value, one.best), (other.value, other.best), "{text} {agent}");
        }
    }
}

#[test]
fn a_win_in_one_is_blocked_even_in_a_lost_position() {
    let game = after("gomoku", "h8 g8 i8 a1 j8 a3 k8");
    for depth in 2..=4 {
        for agent in
            ["alphabeta:moves=adjacent,eval=neighbours,", "alphabeta:moves=adjacent,order=sort,", "engine:"]
        {
            assert_eq!(search(&game, &format!("{agent}depth={depth}")).best, "l8", "{agent} {depth}");
        }
    }
    assert_eq!(search(&game, "minimax:depth=2").best, "l8");
    // Black also has an open three, so the block only puts the loss off.
    let lost = after("gomoku", "h8 g8 i8 a1 j8 a3 d12 a7 e12 o1 f12 o5 k8");
    for agent in ["engine:depth=8", "alphabeta:depth=4,moves=adjacent,order=sort"] {
        let report = search(&lost, agent);
        assert_eq!((report.best.as_str(), report.value), ("l8", Some(-1e6)), "{agent}");
    }
}

#[test]
fn a_warm_table_does_not_put_off_a_win() {
    let moves = crate::vectors::shortest_game();
    for depth in 1..=5 {
        let mut game = after("chinese-checkers", "");
        let mut engine = game.agent(&format!("engine:depth={depth}"), 0).unwrap();
        for mv in &moves[..29] {
            engine.choose(&game, &Limits::default(), &mut |_| {}).unwrap();
            game.play(mv).unwrap();
        }
        for _ in 0..2 {
            let report = engine.choose(&game, &Limits::default(), &mut |_| {}).unwrap();
            assert_eq!(
                (report.best.as_str(), report.proven, report.plies),
                ("p1-d2", Some(Proven::Win), Some(1))
            );
        }
    }
}

#[test]
fn the_chosen_move_has_the_reported_value() {
    for game in random_positions("kalah", 1000) {
        for agent in [
            "minimax:depth=4",
            "alphabeta:depth=4",
            "alphabeta:depth=4,order=random+sort+pv+killer+history,deepen=true,table=true",
        ] {
            let (report, mut child) = (search(&game, agent), game.clone());
            child.play(&report.best).unwrap();
            let Turn::Player(mover) = game.turn() else { unreachable!() };
            let value = match child.turn() {
                Turn::Over => {
                    f64::from(scores(&child)[mover.index()] - scores(&child)[mover.other().index()])
                }
                turn => {
                    search(&child, "minimax:depth=3").value.unwrap()
                        * if turn == game.turn() { 1.0 } else { -1.0 }
                }
            };
            assert_eq!(report.value, Some(value), "{game:?} {agent}");
        }
    }
}

#[test]
fn pruning_never_skips_the_quiet_defence() {
    let game = after("gomoku", "h8 a1 i8 a15 j8");
    let engines = (4..=10).map(|depth| format!("engine:depth={depth}"));
    let others = [
        "engine:depth=4,selective=false",
        "alphabeta:depth=4,moves=adjacent",
        "alphabeta:depth=4,order=sort+killer,table=true",
    ];
    for agent in engines.chain(others.map(String::from)) {
        assert!(["g8", "k8"].contains(&search(&game, &agent).best.as_str()), "{agent}");
    }
}

#[test]
fn a_stop_is_obeyed_in_a_lost_position() {
    for spec in ["gomoku", "gomoku:rule=renju"] {
        let game = after(spec, "h8 a1 i8 a3 j8 a5 k8");
        for agent in [
            "engine:time=1000h",
            "engine:time=1000h,selective=false,threads=2",
            "minimax:depth=40",
            "mcts:time=1000h",
        ] {
            let limits = Limits::default();
            let report = std::thread::scope(|scope| {
                let search = scope
                    .spawn(|| game.agent(agent, 0).unwrap().choose(&game, &limits, &mut |_| {}).unwrap());
                while limits.signal.nodes() < 1000 && !search.is_finished() {
                    std::thread::yield_now();
                }
                limits.signal.stop();
                search.join().unwrap()
            });
            assert!(game.legal().contains(&report.best), "{agent}");
        }
    }
}

#[test]
fn the_smallest_budgets_still_give_a_legal_move() {
    let agents = [
        "mcts:playouts=0",
        "mcts:playouts=1",
        "mcts:time=0ms",
        "engine:nodes=0",
        "engine:nodes=1",
        "engine:time=0ms",
        "alphabeta:time=0ms",
    ];
    for game in
        GAMES.into_iter().chain(["chinese-checkers:players=6"]).flat_map(|spec| random_positions(spec, 5))
    {
        for agent in agents {
            assert!(game.legal().contains(&search(&game, agent).best), "{game:?} {agent}");
        }
    }
}

#[test]
fn pruning_does_not_hide_a_win_that_begins_quietly() {
    for (moves, first) in [("h8 j7 i6 g10 i10 j6 i9 g7 h9", "j4"), ("h8 j8 j10 i8 g10 i9 i7 g9 k7", "j9")] {
        let report = search(&after("gomoku:rule=renju", moves), "engine:nodes=30000,hash=1");
        assert_eq!((report.proven, report.best.as_str()), (Some(Proven::Win), first));
    }
}
