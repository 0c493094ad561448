//! Exact values: the generic solver, and the options of any solve.

use std::time::Duration;

use plyworks::{Bounds, Error, LiveGame, Proven, Shortfall, SolveOptions, Turn};

use crate::setup::*;

/// The exact value for the mover, by trying everything.
fn brute_force(game: &LiveGame) -> i32 {
    let Turn::Player(mover) = game.turn() else { unreachable!() };
    let value = |mv: &String| {
        let mut child = game.clone();
        child.play(mv).unwrap();
        match child.outcomes() {
            None => brute_force(&child) * if child.turn() == game.turn() { 1 } else { -1 },
            Some(ends) if game.catalogue().margins => {
                (ends[mover.index()].score - ends[mover.other().index()].score) as i32
            }
            Some(ends) => i32::from(ends[mover.other().index()].rank) - i32::from(ends[mover.index()].rank),
        }
    };
    game.legal().iter().map(value).max().unwrap()
}

#[test]
fn the_generic_solver_agrees_with_brute_force() {
    let mut games: Vec<_> =
        random_positions("gomoku:size=5", 300).into_iter().filter(|game| game.legal().len() <= 7).collect();
    games.extend(
        random_positions("chinese-checkers:rounds=2", 12)
            .into_iter()
            .filter(|game| !game.history().is_empty()),
    );
    assert!(games.len() > 40);
    for game in games {
        let solution = solve(&game, |options| options.all_moves = true);
        assert_eq!(solution.bounds.value(), Some(brute_force(&game)), "{game:?}");
        assert_eq!(solution.moves.iter().map(|(_, bounds)| bounds.lower).max(), solution.bounds.value());
        assert!(solution.moves.contains(&(solution.best, solution.bounds)), "{game:?}");
    }
}

/// Cross Mancala can wander for a hundred moves, too long for brute force; but a value must equal the best of its
/// moves' values, each solved afresh, and following the best moves must end by that margin.
#[test]
fn solved_cross_mancala_endings_play_out_to_their_value() {
    for position in [
        "0,0,1,0,0/0,0,2,0,0/0,0,0,0,0/0,0,0,0,0 6,3,4,4 1",
        "0,1,0,0,0/0,0,1,0,0/0,0,0,1,0/1,0,0,0,0 3,5,4,4 1 90",
    ] {
        let mut game = at("cross-mancala:stones=1", position);
        let value = solve(&game, |_| {}).bounds.value().unwrap();
        while let Turn::Player(mover) = game.turn() {
            let solution = solve(&game, |options| options.all_moves = true);
            assert_eq!(
                solution.bounds.value(),
                Some(if mover.index() == 0 { value } else { -value }),
                "{game:?}"
            );
            assert_eq!(solution.moves.iter().map(|(_, bounds)| bounds.lower).max(), solution.bounds.value());
            game.play(&solution.best).unwrap();
        }
        assert_eq!(scores(&game)[0] - scores(&game)[1], value as f32);
    }
}

#[test]
fn a_short_win_is_found_in_a_long_game() {
    let solution = solve(&after("gomoku", "h8 a1 i8 a3 g7 a15 g6 o1"), |_| {});
    assert_eq!(solution.bounds, Bounds::exactly(1));
    let solution =
        solve(&after("chinese-checkers", &crate::vectors::shortest_game()[..29].join(" ")), |_| {});
    assert_eq!(solution.bounds.proven(), Some(Proven::Win));
}

#[test]
fn a_won_or_lost_game_of_gomoku_comes_with_its_line() {
    let threats =
        ["h8 a1 i8 a15 h9 o1", "h8 a1 i8 a15 h9 o1 j8"].map(|moves| after("gomoku:rule=renju", moves));
    let late = random_positions("gomoku:size=5", 300).into_iter().filter(|game| game.legal().len() <= 9);
    let mut values = Vec::new();
    for mut game in threats.into_iter().chain(late) {
        let (solution, Turn::Player(mover)) = (solve(&game, |_| {}), game.turn()) else { unreachable!() };
        let value = solution.bounds.value().unwrap();
        assert_eq!(solution.line.first(), (value != 0).then_some(&solution.best), "{game:?}");
        solution.line.iter().for_each(|mv| game.play(mv).unwrap());
        assert!(value == 0 || scores(&game)[mover.index()] == f32::from(value == 1), "{game:?}");
        values.push(value);
    }
    assert!(values.starts_with(&[1, -1]) && values.contains(&0), "{values:?}");
}

#[test]
fn a_solve_says_what_it_ran_out_of() {
    assert_eq!(
        solve(&after("gomoku", ""), |options| options.hash = Some(1)).shortfall,
        Some(Shortfall::Memory(1))
    );
    for game in [after("gomoku", ""), after("kalah:pits=12,stones=12", "")] {
        assert_eq!(
            solve(&game, |options| options.time = Some(Duration::from_millis(30))).shortfall,
            Some(Shortfall::Time)
        );
        let stopped = solve(&game, |options| options.signal.stop());
        assert!(
            stopped.shortfall == Some(Shortfall::Stopped)
                && stopped.bounds.value().is_none()
                && game.legal().contains(&stopped.best)
        );
    }
}

#[test]
fn dice_and_more_than_two_players_cannot_be_solved() {
    for spec in ["knockabout", "chinese-checkers:players=3"] {
        let error = after(spec, "").solve(&SolveOptions::default(), &mut |_| {}).unwrap_err();
        assert!(matches!(error, Error::Input(message) if message.contains("two players without dice")));
    }
}

#[test]
fn the_outcome_alone_agrees_with_the_value_and_costs_less() {
    let mut nodes = [0, 0];
    for game in random_positions("kalah:stones=3,capture=empty", 80) {
        let [full, outcome] = [false, true]
            .map(|only| solve(&game, |options| (options.outcome_only, options.all_moves) = (only, true)));
        let results = |solution: &plyworks::Solution| {
            solution.moves.iter().map(|(_, bounds)| bounds.proven().unwrap()).collect::<Vec<_>>()
        };
        assert_eq!(
            (outcome.bounds.proven(), results(&outcome)),
            (full.bounds.proven(), results(&full)),
            "{game:?}"
        );
        assert!(
            full.moves
                .iter()
                .any(|(text, bounds)| *text == outcome.best && bounds.proven() == full.bounds.proven())
        );
        nodes = [nodes[0] + full.nodes, nodes[1] + outcome.nodes];
    }
    assert!(nodes[1] < nodes[0]);
}

#[test]
fn a_stopped_solve_resumes_from_its_checkpoint() {
    let (folder, game) = (tempfile::tempdir().unwrap(), after("kalah:pits=5,stones=4", ""));
    let whole = solve(&game, |_| {});
    let mut options = SolveOptions::default();
    (options.cache, options.threads, options.checkpoint) =
        (false, Some(1), Some(folder.path().join("progress")));
    let first =
        game.solve(&options, &mut |so_far| _ = (so_far.nodes > 0).then(|| options.signal.stop())).unwrap();
    assert_eq!(first.shortfall, Some(Shortfall::Stopped));
    let resumed = solve(&game, |fresh| fresh.checkpoint = options.checkpoint.clone());
    assert!(resumed.bounds == whole.bounds && resumed.nodes < whole.nodes);
    assert!(
        solve(&game, |fresh| (fresh.checkpoint, fresh.hash) = (options.checkpoint.clone(), Some(1))).nodes
            < whole.nodes / 10
    );
}

#[test]
fn a_checkpoint_of_format_1_still_opens() {
    let (folder, game) = (tempfile::tempdir().unwrap(), after("kalah:pits=4,stones=3", ""));
    let path = folder.path().join("progress");
    std::fs::write(&path, include_bytes!("../formats/kalah-4-3.checkpoint-1")).unwrap();
    let resumed = solve(&game, |options| options.checkpoint = Some(path));
    assert_eq!(resumed.bounds.value(), Some(6));
    assert!(resumed.nodes < solve(&game, |_| {}).nodes / 4);
}

#[test]
fn a_file_that_is_not_this_games_checkpoint_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let sample = include_bytes!("../formats/kalah-4-3.checkpoint-1");
    for (spec, bytes) in [
        ("kalah:pits=4", &b"my thesis"[..]),
        ("kalah:pits=4,capture=empty", sample),
        ("kalah:pits=4", &sample[..200]),
    ] {
        let (path, mut options) = (folder.path().join("file"), SolveOptions::default());
        std::fs::write(&path, bytes).unwrap();
        (options.cache, options.checkpoint) = (false, Some(path.clone()));
        assert!(matches!(after(spec, "").solve(&options, &mut |_| {}), Err(Error::Input(_))));
        assert_eq!(std::fs::read(path).unwrap(), bytes);
    }
}

#[test]
fn the_courses_variants_of_kalah_are_solved_by_their_own_rules() {
    let sizes =
        ["pits=1,stones=2", "pits=2,stones=1", "pits=2,stones=3", "pits=3,stones=1", "pits=3,stones=2"];
    for (size, variant) in
        sizes.iter().flat_map(|size| ["swap=true", "end=majority"].map(|rule| (size, rule)))
    {
        let game = after(&format!("kalah:{size},{variant}"), "");
        let value = brute_force(&game);
        assert_eq!(solve(&game, |_| {}).bounds, Bounds::exactly(value), "{}", game.spec());
        let outcome = solve(&game, |options| options.outcome_only = true).bounds;
        assert!(outcome.proven().is_some() && (outcome.lower..=outcome.upper).contains(&value));
    }
}

#[test]
fn the_pie_rule_agrees_with_the_values_of_the_usual_game() {
    for size in ["pits=3,stones=4", "pits=4,stones=2", "pits=4,stones=3,capture=empty", "pits=4,stones=4"] {
        let game = after(&format!("kalah:{size},swap=true"), "");
        let solution = solve(&game, |options| options.all_moves = true);
        for (pit, bounds) in &solution.moves {
            let offer = after(game.spec(), pit);
            let usual = at(&format!("kalah:{size}"), offer.position().trim_end_matches(" swap"));
            let value = solve(&usual, |_| {}).bounds.lower;
            assert_eq!(*bounds, Bounds::exactly(-value.abs()), "{offer:?}");
            assert_eq!(solve(&offer, |_| {}).best == "swap", value < 0, "{offer:?}");
        }
        assert_eq!(solution.moves.iter().map(|(_, bounds)| bounds.lower).max(), solution.bounds.value());
    }
}

#[test]
fn a_single_bound_is_settled_on_either_side_of_the_value() {
    let gomoku = random_positions("gomoku:size=5", 100).into_iter().filter(|game| game.legal().len() <= 7);
    for game in random_positions("kalah:pits=4,stones=3", 10).into_iter().chain(gomoku) {
        let value = solve(&game, |_| {}).bounds.lower;
        let [met, missed] =
            [value, value + 1].map(|least| solve(&game, |options| options.at_least = Some(least)));
        assert_eq!((met.bounds.lower, missed.bounds.upper), (value, value), "{game:?}");
        assert_eq!((met.shortfall, missed.shortfall), (None, None));
    }
}

#[test]
fn every_line_of_a_book_is_perfect_play() {
    for spec in
        ["kalah:pits=3,stones=3", "kalah:pits=3,stones=2,swap=true", "kalah:pits=3,stones=2,end=majority"]
    {
        let book = solve(&after(spec, ""), |options| options.book = Some(3)).book;
        assert!(book.len() > 3 && book[0].moves.is_empty());
        for entry in book {
            let mut game = after(spec, &entry.moves.join(" "));
            let owner = game.turn();
            for mv in &entry.line {
                let value = Bounds::exactly(if game.turn() == owner { entry.value } else { -entry.value });
                let solution = solve(&game, |options| options.all_moves = true);
                assert!(solution.bounds == value && solution.moves.contains(&(mv.clone(), value)), "{entry}");
                game.play(mv).unwrap();
            }
        }
    }
}
