use plyworks::{Limits, Proven, Signal, SolveOptions};

use super::*;

fn game() -> LiveGame {
    Registry::default().with(ENTRY).open("tic-tac-toe").unwrap()
}

#[test]
fn it_conforms() {
    game().check(200, 1).unwrap();
}

#[test]
fn it_has_the_known_tree_and_every_search_proves_the_draw() {
    let search =
        |agent| game().agent(agent, 0).unwrap().choose(&game(), &Limits::default(), &mut |_| {}).unwrap();
    assert_eq!(game().perft(9, &Signal::default()), Ok(Some(127_872)));
    assert_eq!(search("minimax").nodes, 549_946);
    for agent in ["minimax", "alphabeta", "engine:time=1h"] {
        assert_eq!(search(agent).proven, Some(Proven::Draw), "{agent}");
    }
    // Monte Carlo search proves a draw only once it has refuted every bad move, which it hardly visits.
    let mut late = game();
    late.play_all("5 1 9 3").unwrap();
    let report =
        late.agent("mcts:playouts=100000", 0).unwrap().choose(&late, &Limits::default(), &mut |_| {});
    assert_eq!(report.map(|report| (report.best, report.proven)), Ok(("2".into(), Some(Proven::Draw))));
    assert_eq!(game().solve(&SolveOptions::default(), &mut |_| {}).unwrap().bounds.value(), Some(0));
}

#[test]
fn the_tutorial_stays_short() {
    assert!(include_str!("main.rs").lines().count() < 120);
}
