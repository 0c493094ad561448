//! Monte Carlo tree search.

use plyworks::Proven;

use crate::setup::*;

#[test]
fn it_beats_random_play_in_every_game() {
    for spec in ["kalah", "cross-mancala", "chinese-checkers:rounds=40", "knockabout", "gomoku:size=9"] {
        assert!(wins(spec, "mcts:playouts=400", "random", 6) >= 5, "{spec}");
    }
}

#[test]
fn its_proofs_agree_with_the_solver() {
    let mut proofs = 0;
    for game in random_positions("kalah:pits=3,stones=2", 100) {
        let (report, truth) =
            (search(&game, "mcts:playouts=20000"), solve(&game, |options| options.all_moves = true));
        if report.proven.is_some() {
            let (_, chosen) = truth.moves.iter().find(|(text, _)| *text == report.best).unwrap();
            assert_eq!(
                (report.proven, chosen.proven()),
                (truth.bounds.proven(), truth.bounds.proven()),
                "{game:?}"
            );
            proofs += 1;
        }
    }
    assert!(proofs > 50, "{proofs}");
}

#[test]
fn it_stops_at_a_proof_and_otherwise_runs_every_playout() {
    let report = search(&after("gomoku", "h8 a1 i8 a3 j8 a5 k8 a7"), "mcts:playouts=5000");
    assert!(
        report.proven == Some(Proven::Win)
            && report.nodes < 300
            && ["g8", "l8"].contains(&report.best.as_str())
    );
    assert_eq!(search(&after("chinese-checkers:players=6", ""), "mcts:playouts=123").nodes, 123);
}

#[test]
fn guided_playouts_beat_random_ones_in_chinese_checkers() {
    let won = wins("chinese-checkers:rounds=60", "mcts:playouts=150", "mcts:playouts=150,guided=false", 12);
    assert!(won >= 9, "{won}");
}
