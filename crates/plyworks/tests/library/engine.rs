//! The engine: repeatable, sound in its proofs, perfect where it has a solver, and graded in strength.

use plyworks::{Limits, Proven, Report};

use crate::setup::*;

fn without_time(mut report: Report) -> Report {
    report.elapsed = Default::default();
    report
}

#[test]
fn one_thread_repeats_itself_and_keeps_to_any_node_limit() {
    for game in
        GAMES.into_iter().chain(["chinese-checkers:players=4"]).flat_map(|spec| random_positions(spec, 3))
    {
        for nodes in [1, 2, 17, 300, 5000, 60_000] {
            let agent = format!("engine:nodes={nodes}");
            let report = without_time(search(&game, &agent));
            assert!(report.nodes <= nodes, "{game:?}");
            assert_eq!(report, without_time(search(&game, &agent)));
        }
    }
}

#[test]
fn its_line_is_legal_on_any_number_of_threads() {
    for game in
        GAMES.into_iter().chain(["chinese-checkers:players=3"]).flat_map(|spec| random_positions(spec, 12))
    {
        for threads in [1, 3] {
            let report = search(&game, &format!("engine:nodes=20000,threads={threads},hash=1"));
            assert_eq!(report.pv[0], report.best);
            game.clone().play_all(&report.pv.join(" ")).unwrap();
        }
    }
}

#[test]
fn what_its_search_calls_proven_is_what_the_solver_finds() {
    let mut proofs = 0;
    let late = random_positions("gomoku:size=6,rule=renju", 150)
        .into_iter()
        .filter(|game| game.history().len() > 21);
    for game in random_positions("kalah:pits=5,stones=3", 150).into_iter().chain(late) {
        let truth = solve(&game, |_| {}).bounds;
        for threads in [1, 3] {
            let report = search(&game, &format!("engine:depth=14,hash=1,threads={threads}"));
            assert!(report.proven.is_none() || report.proven == truth.proven(), "{game:?}");
            assert!(
                !report.exact || !game.catalogue().margins || report.value == Some(truth.lower.into()),
                "{game:?}"
            );
            proofs += usize::from(report.proven.is_some());
        }
    }
    assert!(proofs > 200, "{proofs}");
}

#[test]
fn it_plays_a_best_move_of_kalah_and_knows_the_value() {
    for game in random_positions("kalah:stones=3", 60) {
        let (report, truth) =
            (search(&game, "engine:time=1000h"), solve(&game, |options| options.all_moves = true));
        assert_eq!((report.value, report.exact), (Some(truth.bounds.lower.into()), true), "{game:?}");
        assert!(truth.moves.contains(&(report.best, truth.bounds)), "{game:?}");
    }
}

#[test]
fn moving_first_it_ends_at_least_eight_ahead() {
    for (opponent, seed) in
        [("random", 1), ("greedy", 2), ("alphabeta:depth=10", 3), ("engine:time=1000h", 4)]
    {
        let game = played_out(after("kalah", ""), &["engine:time=1000h", opponent], seed);
        assert!(scores(&game)[0] - scores(&game)[1] >= 8.0, "{opponent}: {:?}", game.history());
    }
}

#[test]
fn it_takes_the_shortest_win() {
    let mut long = 0;
    for game in random_positions("gomoku:size=7", 120) {
        let reference = search(&game, "alphabeta:depth=3,eval=neighbours");
        if reference.proven == Some(Proven::Win) {
            assert_eq!(search(&game, "engine:depth=8,hash=1").plies, reference.plies, "{game:?}");
            long += usize::from(reference.plies == Some(3));
        }
    }
    assert!(long > 3);
}

#[test]
fn higher_levels_beat_lower_ones() {
    for (spec, games, least) in [
        ("kalah", 100, 70),
        ("cross-mancala", 10, 8),
        ("chinese-checkers", 6, 5),
        ("knockabout", 10, 7),
        ("gomoku", 10, 8),
    ] {
        assert!(wins(spec, "engine:level=1,hash=1", "random", games) > games as usize / 2, "{spec}");
        assert!(wins(spec, "engine:level=6,hash=1", "engine:level=2,hash=1", games) >= least, "{spec}");
    }
}

#[test]
fn an_agent_refuses_another_game_and_a_position_with_no_choice() {
    let choose = |game, other| {
        plyworks::LiveGame::agent(&game, "random", 0).unwrap().choose(&other, &Limits::default(), &mut |_| {})
    };
    let message = |game, other| choose(game, other).unwrap_err().to_string();
    assert!(message(after("kalah", ""), after("kalah:stones=3", "")).contains("was made for"));
    assert!(
        message(after("kalah:pits=1,stones=1", ""), after("kalah:pits=1,stones=1", "1")).contains("over")
    );
    assert!(message(after("knockabout", ""), after("knockabout", "d5:e")).contains("rolled"));
}
