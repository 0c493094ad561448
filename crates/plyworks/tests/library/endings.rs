//! The generic solver on Connect Four and Othello, and the engine's use of it.

use std::collections::HashMap;

use plyworks::{LiveGame, Proven, Signal, Turn};

use crate::setup::*;

/// 1000 less the plies to a win, negated for a loss, or 0; in a game with margins, the margin.
fn minimax(game: &mut LiveGame, margins: bool, known: &mut HashMap<String, i32>) -> i32 {
    let Turn::Player(mover) = game.turn() else { unreachable!() };
    if let Some(&value) = known.get(&game.position()) {
        return value;
    }
    let mut best = i32::MIN;
    for mv in game.legal() {
        game.play(&mv).unwrap();
        let value = match game.outcomes() {
            Some(ends) if margins => (ends[mover.index()].score - ends[mover.other().index()].score) as i32,
            Some(ends) => {
                1000 * (i32::from(ends[mover.other().index()].rank) - i32::from(ends[mover.index()].rank))
            }
            None => -minimax(game, margins, known),
        };
        game.undo();
        best = best.max(if margins { value } else { value - value.signum() });
    }
    known.insert(game.position(), best);
    best
}

#[test]
fn values_distances_and_moves_agree_with_minimax() {
    for (spec, fewest_plies) in [("connect-four:columns=5,rows=4", 8), ("othello:size=4", 2), ("othello", 53)]
    {
        let games = random_positions(spec, 1500).into_iter().filter(|game| game.plies() >= fewest_plies);
        let (mut known, mut count) = (HashMap::new(), 0);
        for mut game in games.step_by(3).take(40) {
            let (margins, solution) = (game.catalogue().margins, solve(&game, |_| {}));
            let (value, truth) = (solution.bounds.value().unwrap(), minimax(&mut game, margins, &mut known));
            assert_eq!(
                solution.plies.map_or(value, |plies| value * (1000 - plies as i32)),
                truth,
                "{game:?}"
            );
            game.play(&solution.best).unwrap();
            if game.turn() != Turn::Over {
                let delay = if margins { 0 } else { truth.signum() };
                assert_eq!(-minimax(&mut game, margins, &mut known), truth + delay, "{game:?}");
            }
            count += 1;
        }
        assert!(count >= 20, "{spec}: {count}");
    }
}

#[test]
fn small_boards_have_their_known_values() {
    for (size, value) in
        [("columns=4,rows=4", 0), ("columns=5,rows=5", 0), ("columns=6,rows=4", -1), ("columns=6,rows=5", 0)]
    {
        assert_eq!(
            solve(&after(&format!("connect-four:{size}"), ""), |_| {}).bounds.value(),
            Some(value),
            "{size}"
        );
    }
}

#[test]
fn threads_and_a_full_table_change_no_answer() {
    let othello = random_positions("othello", 60).into_iter().find(|game| game.plies() == 44).unwrap();
    for game in [at("connect-four", "4455413"), at("connect-four", "32751571231"), othello] {
        let [usual, crowded, shared] = [(1, 64), (1, 1), (4, 2)].map(|(threads, hash)| {
            let solution =
                solve(&game, |options| (options.threads, options.hash) = (Some(threads), Some(hash)));
            (solution.bounds.value().unwrap(), solution.plies)
        });
        assert_eq!([crowded, shared], [usual; 2], "{game:?}");
    }
}

#[test]
fn the_engine_proves_a_draw_with_its_solver_and_without() {
    let game = at("connect-four", "52677675164321472411331752454");
    for agent in ["engine:nodes=100000", "engine:depth=20,weights=none"] {
        let report = search(&game, agent);
        assert_eq!((report.proven, report.exact), (Some(Proven::Draw), true), "{agent}");
    }
}

#[test]
fn near_the_end_the_engine_plays_perfectly() {
    let game = at("connect-four", "32751571231557");
    let (report, solution) = (search(&game, "engine:nodes=3000000"), solve(&game, |_| {}));
    assert_eq!((report.exact, report.value, report.plies), (true, Some(-1e6), solution.plies));
    let game = random_positions("othello", 60).into_iter().find(|game| game.plies() == 46).unwrap();
    let report = search(&game, "engine:nodes=1000000");
    assert_eq!((report.exact, report.value), (true, solve(&game, |_| {}).bounds.value().map(f64::from)));
}

#[test]
fn both_games_have_their_known_trees() {
    let perft = |spec, depth| after(spec, "").perft(depth, &Signal::default()).unwrap().unwrap();
    assert_eq!([7, 8].map(|depth| perft("connect-four", depth)), [823_536, 5_673_234]);
    assert_eq!([8, 9, 10].map(|depth| perft("othello", depth)), [390_216, 3_005_288, 24_571_056]);
}
