//! What the fitted engine can do, under node limits so that it is the same on any machine.

use plyworks::{Limits, Proven, Turn};

use crate::setup::*;

#[test]
fn the_shipped_weights_beat_none() {
    for (spec, games, least) in [
        ("kalah:pits=8,stones=8", 10, 8),
        ("cross-mancala", 10, 8),
        ("chinese-checkers", 10, 8),
        ("knockabout", 20, 11),
        ("gomoku:size=11,rule=renju", 40, 28),
    ] {
        let engine = "engine:depth=99,nodes=1000,hash=1";
        let result =
            wins(spec, &format!("{engine},level=9"), &format!("{engine},level=9,weights=none"), games);
        assert!(result >= least, "{spec}: {result}");
    }
}

#[test]
fn it_proves_the_forced_wins_of_gomoku() {
    let rows = include_str!("../vectors/gomoku-forced-wins.jsonl").lines();
    let rows = rows.map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    for row in rows.filter(|row| row["peer_nodes"].as_u64() < Some(3000)) {
        let game = after(row["game"].as_str().unwrap(), row["moves"].as_str().unwrap());
        assert_eq!(search(&game, "engine:nodes=100000,hash=4").proven, Some(Proven::Win), "{row}");
    }
}

#[test]
fn a_win_is_reported_though_its_iteration_is_cut_short() {
    let mut cut_short = 0;
    for line in include_str!("../vectors/gomoku-forced-wins.jsonl").lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let game = after(row["game"].as_str().unwrap(), row["moves"].as_str().unwrap());
        for nodes in [1500, 2500, 4000, 6000] {
            let mut last = None;
            // At full strength, the threat solver would find these wins first.
            let mut engine = game.agent(&format!("engine:nodes={nodes},hash=1,level=9"), 0).unwrap();
            let report =
                engine.choose(&game, &Limits::default(), &mut |report| last = Some(report.clone())).unwrap();
            let unproven = last.is_some_and(|last| last.best == report.best && last.proven.is_none());
            cut_short += usize::from(unproven && report.proven == Some(Proven::Win));
        }
    }
    assert!(cut_short > 0);
}

#[test]
fn a_proven_win_is_won_against_every_defence_tried() {
    let mut proofs = 0;
    for spec in ["gomoku:size=9", "gomoku:size=9,rule=standard", "gomoku:size=9,rule=renju"] {
        for (seed, game) in (0..).zip(random_positions(spec, 100)) {
            let report = search(&game, "engine:nodes=3000,hash=1");
            if let (Some(Proven::Win), Some(5..), Turn::Player(mover)) =
                (report.proven, report.plies, game.turn())
            {
                let mut agents = ["engine:nodes=20000,hash=1,weights=none"; 2];
                agents[mover.index()] = "engine:nodes=20000,hash=1";
                assert_eq!(scores(&played_out(game.clone(), &agents, seed))[mover.index()], 1.0, "{game:?}");
                proofs += 1;
            }
        }
    }
    assert!(proofs > 5, "{proofs}");
}

#[test]
fn it_proves_a_win_that_every_roll_gives_and_no_other() {
    // Knocking out the fourth die takes a roll, and then either of two dice can take the fifth.
    let dice = "1:d4=d8/8,g9=d6/4,j4=d8/8 2:a1=d4/1,a2=d4/1,a3=d4/1,d7=d4/1,g11=d6/2,j7=d8/1 1";
    let game = at("knockabout", dice);
    assert_eq!(search(&game, "alphabeta:depth=3,eval=material").proven, Some(Proven::Win));
    assert_eq!(search(&game, "engine:depth=6,hash=1").proven, Some(Proven::Win));
    for game in random_positions("knockabout", 300) {
        let report = search(&game, "engine:depth=3,hash=1");
        if report.proven.is_some() && report.plies <= Some(3) {
            assert_eq!(search(&game, "alphabeta:depth=3,eval=material").proven, report.proven, "{game:?}");
        }
    }
}

#[test]
fn it_beats_an_opponent_who_stays_home_or_seals_the_tip() {
    // Player 1 makes these moves, and then shuffles one marble back and forth.
    for (spec, opening, idle) in
        [("chinese-checkers", &[][..], 4), ("chinese-checkers", &["c1-e5", "a1-c1"], 5)]
    {
        let mut game = after(spec, "");
        let (mut opening, mut own_positions) = (opening.iter(), std::collections::HashSet::new());
        while game.turn() != Turn::Over {
            let legal = game.legal();
            let is_idle =
                |mv: &&String| mv.split('-').all(|hole| (b'd'..=b'a' + idle).contains(&hole.as_bytes()[0]));
            let mv = opening.next().copied().unwrap_or(legal.iter().find(is_idle).unwrap_or(&legal[0]));
            game.play(mv).unwrap();
            if game.turn() != Turn::Over {
                game.play(&search(&game, "engine:nodes=3000,hash=1").best).unwrap();
                own_positions.insert(game.position().split(['/', ' ']).nth(1).unwrap().to_owned());
            }
        }
        assert_eq!(game.outcomes().unwrap()[1].rank, 1, "{game:?}");
        assert!(idle == 5 || (game.plies() < 160 && own_positions.len() + 4 > game.plies() / 2), "{game:?}");
    }
}
