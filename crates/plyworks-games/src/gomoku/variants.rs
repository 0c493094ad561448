//! Tests of what the plain game lacks: caro, swap2, passes, rectangles and positions that were set up.

use plyworks_core::{Coverage, Evaluator, Game, Notation, Player, Rng, Tactics, Turn};
use plyworks_search::{Limits, LiveGame, Proven, Report};

use super::board::Point;
use super::caro;
use super::patterns::Patterns;
use super::rules::{Gomoku, Rule, State};

fn at(spec: &str, position: &str, moves: &str) -> LiveGame {
    let mut game = crate::registry().open(spec).unwrap();
    if !position.is_empty() {
        game.set_position(position).unwrap();
    }
    game.play_all(moves).unwrap();
    game
}

fn winner(game: &LiveGame) -> Option<usize> {
    game.outcomes()?.iter().position(|outcome| outcome.score == 1.0).map(|index| index + 1)
}

fn search(game: &LiveGame, seed: u64) -> Report {
    game.agent("engine:nodes=20000,hash=1", seed)
        .unwrap()
        .choose(game, &Limits::default(), &mut |_| {})
        .unwrap()
}

fn legal(game: &Gomoku, state: &State) -> Vec<Point> {
    let mut moves = Vec::new();
    game.moves(state, &mut moves);
    moves
}

fn after(game: &Gomoku, state: &State, point: Point) -> State {
    let mut state = state.clone();
    game.play(&mut state, point);
    state
}

/// The unfinished positions of random games.
fn each_position(game: &Gomoku, games: usize, mut check: impl FnMut(&State)) {
    let mut rng = Rng::new(1);
    for _ in 0..games {
        let mut state = game.start();
        while game.turn(&state) != Turn::Over {
            check(&state);
            state = after(game, &state, game.random_move(&state, &mut rng, &mut Vec::new()));
        }
    }
}

/// The length of the run through `point` and the opposing stones at its ends, in each line, by counting.
fn runs(game: &Gomoku, state: &State, point: Point) -> [(usize, usize); 4] {
    [(0, 1), (1, 0), (1, 1), (1, -1)].map(|(right, up)| {
        let (mut length, mut closed) = (1, 0);
        for sign in [-1, 1] {
            let owners = (1..).map_while(|steps| {
                let column = point.column().checked_add_signed(sign * steps * right)?;
                let row = point.row().checked_add_signed(sign * steps * up)?;
                (column < game.columns && row < game.rows).then(|| state.owner(Point::new(column, row)))?
            });
            let owners: Vec<Player> = owners.collect();
            let own = owners.iter().take_while(|&&owner| owner == state.mover()).count();
            (length, closed) = (length + own, closed + usize::from(own < owners.len()));
        }
        (length, closed)
    })
}

#[test]
fn the_fives_of_caro_are_those_found_by_counting() {
    let (mut fives, mut closed) = (0, 0);
    for game in Rule::CAROS.map(|rule| Gomoku::rectangular(9, 8, rule)) {
        each_position(&game, 30, |state| {
            let found = caro::fives(&game, state, state.mover());
            for point in game.empty(state).iter() {
                let runs = runs(&game, state, point);
                let wins = runs
                    .iter()
                    .any(|&run| matches!(run, (5, 0 | 1)) || (run.0 > 5 && game.rule == Rule::Caro6));
                let won = game.outcome(&after(&game, state, point), state.mover()).score == 1.0;
                assert_eq!((found.has(point), won), (wins, wins), "{}", game.position_text(state));
                (fives, closed) = (fives + usize::from(wins), closed + usize::from(runs.contains(&(5, 2))));
            }
        });
    }
    assert!(fives > 100 && closed > 20, "{fives} {closed}");
}

/// Whether `player` can force a win within `plies`, by trying everything.
fn wins(game: &Gomoku, state: &State, player: Player, plies: usize) -> bool {
    let onward = |&point: &Point| wins(game, &after(game, state, point), player, plies - 1);
    match game.turn(state) {
        Turn::Over => game.outcome(state, player).score == 1.0,
        _ if plies == 0 => false,
        Turn::Player(mover) if mover == player => legal(game, state).iter().any(onward),
        _ => legal(game, state).iter().all(onward),
    }
}

#[test]
fn the_advice_holds_in_caro_after_a_swap_and_with_passes() {
    for (rule, unusual) in
        [(Rule::Caro, false), (Rule::Caro6, true), (Rule::Renju, true), (Rule::Standard, true)]
    {
        let (mut game, mut proofs, mut omissions) = (Gomoku::rectangular(8, 7, rule), 0, 0);
        (game.swap2, game.passes) = (unusual, unusual);
        each_position(&game, 20, |state| {
            let (mut patterns, seat, text) = (Patterns::new(&game), state.seat(), game.position_text(state));
            patterns.reset(&game, state);
            if let Some(score) = patterns.proven(&game, state) {
                let winner = if score.is_win() { seat } else { seat.other() };
                assert!(wins(&game, state, winner, score.plies().unwrap()), "{text}");
                proofs += 1;
                return;
            }
            let mut kept = Vec::from_iter(patterns.forced(&game, state));
            if !kept.is_empty() || patterns.candidates(&game, state, &mut kept) == Coverage::Complete {
                for point in legal(&game, state).into_iter().filter(|point| !kept.contains(point)) {
                    assert!(wins(&game, &after(&game, state, point), seat.other(), 3), "{text}");
                    omissions += 1;
                }
            }
        });
        assert!(proofs > 20 && omissions > 100, "{rule:?} {proofs} {omissions}");
    }
}

#[test]
fn one_stone_stops_both_fives_of_caro() {
    let position = "e8,f8,g8,h8/j8,a1,a3 2";
    assert_eq!(search(&at("gomoku:rule=standard", position, ""), 0).proven, Some(Proven::Loss));
    let report = search(&at("gomoku:rule=caro", position, ""), 0);
    assert_eq!((report.best.as_str(), report.proven), ("d8", None));
    assert_eq!(winner(&at("gomoku:rule=caro", position, "d8 i8")), None);
    assert_eq!(winner(&at("gomoku:rule=caro", "a8,b8,c8,d8/f8 1", "e8")), Some(1), "an edge closes nothing");
}

#[test]
fn swap2_gives_each_seat_the_colour_that_was_chosen() {
    let black_wins = "o1 j8 o3 k8 o5 l8";
    for (opening, seats, black) in [
        ("white", "1 1 1 2", 1),
        ("black", "1 1 1 2", 2),
        ("two a15 a13 black", "1 1 1 2 2 2 1", 1),
        ("two a15 a13 white", "1 1 1 2 2 2 1", 2),
    ] {
        let mut game = at("gomoku:opening=swap2", "", "");
        for (mv, seat) in format!("h8 a1 i8 {opening}").split(' ').zip(seats.split(' ')) {
            assert_eq!(game.turn(), Turn::Player(Player::new(usize::from(seat == "2"))), "{mv}");
            assert!(game.question("").is_some());
            game.play(mv).unwrap();
        }
        assert_eq!(game.question(""), None);
        game.play_all(black_wins).unwrap();
        assert_eq!(winner(&game), Some(black), "{opening}");
        let caption = game.caption();
        assert_eq!(
            (caption.standings[black - 1].as_str(), caption.decisive.join(" ")),
            ("Black", "h8 i8 j8 k8 l8".into())
        );
    }
}

#[test]
fn the_engine_takes_the_better_colour_and_proposes_even_openings() {
    let spec = "gomoku:opening=swap2";
    assert_eq!(search(&at(spec, "", "h8 a1 i8"), 0).best, "black");
    assert_eq!(search(&at(spec, "", "a1 h8 o15"), 0).best, "white");
    assert_eq!(search(&at(spec, "", "a1 h8 o15 two h9 a15"), 0).best, "white");
    let uneven = search(&at(spec, "", "h8 h9 i9"), 0).value.unwrap();
    let mut openings = std::collections::BTreeSet::new();
    for seed in 0..4 {
        let mut game = at(spec, "", "");
        (0..3).for_each(|_| game.play(&search(&game, seed).best).unwrap());
        assert!(search(&game, 0).value.unwrap() < uneven / 2.0, "{game:?}");
        openings.insert(game.position());
    }
    assert_eq!(openings.len(), 4);
}

#[test]
fn any_stones_can_be_set_up_with_either_side_to_move() {
    assert_eq!(winner(&at("gomoku", "h8,i8,j8,k8/- 1", "l8")), Some(1));
    assert_eq!(search(&at("gomoku", "-/h8,i8,j8 2", ""), 0).proven, Some(Proven::Win));
    for seat in [1, 2] {
        assert_eq!(winner(&at("gomoku", &format!("h8/a1,a2,a3,a4,a5 {seat}"), "")), Some(2));
    }
    let game = Gomoku::new(15, Rule::Freestyle);
    let key = |text| game.key(&game.parse_position(text).unwrap());
    assert_ne!(key("h8/- 1"), key("h8/- 2"));
}

#[test]
fn a_pass_needs_its_option_and_cannot_go_on_for_ever() {
    assert!(at("gomoku", "", "").play("pass").unwrap_err().to_string().contains("pass=true"));
    assert_eq!(at("gomoku:pass=true", "", "h8 pass i8").position(), "h8,i8/- 2 1");
    let error = at("gomoku:pass=true", "", &"pass ".repeat(100)).play("pass").unwrap_err();
    assert!(error.to_string().contains("at most 100 passes"), "{error}");
}
