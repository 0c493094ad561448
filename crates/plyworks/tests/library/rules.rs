//! Worked examples and endings of each game.

use plyworks::{Dice, Turn};

use crate::setup::*;

/// Each line is `position | move | position`.
fn check_examples(spec: &str, lines: &str) {
    for line in lines.trim().lines() {
        let [before, mv, expected] = line.trim().split(" | ").collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let mut game = at(spec, before);
        game.play(mv).unwrap();
        assert_eq!(game.position(), expected);
    }
}

#[test]
fn kalah_captures_by_its_rule() {
    for (rule, full, bare) in [
        ("standard", "0,0,1/1,0,1 5-4 2", "0,1,1/4,0,1 1-4 2"),
        ("empty", "0,0,1/1,0,1 5-4 2", "0,0,1/4,0,1 2-4 2"),
        ("opposite", "0,1,1/1,0,1 4-4 2", "0,1,1/4,0,1 1-4 2"),
    ] {
        let examples = format!("1,0,1/1,3,1 1-4 1 | 1 | {full}\n1,0,1/4,0,1 1-4 1 | 1 | {bare}");
        check_examples(&format!("kalah:pits=3,stones=2,capture={rule}"), &examples);
    }
}

#[test]
fn a_finished_kalah_position_is_swept_and_names_the_next_player() {
    check_examples("mancala:pits=2,stones=1", "0,1/2,0 1-0 1 | 2 | 0,0/0,0 2-2 1");
    let game = at("kalah:pits=2,stones=1", "0,0/2,1 1-0 2");
    assert_eq!(
        (game.position().as_str(), ranks(&game), game.legal().len()),
        ("0,0/0,0 1-3 2", vec![2, 1], 0)
    );
}

#[test]
fn under_the_pie_rule_the_first_sowing_earns_no_turn_and_can_be_taken_over() {
    let spec = "kalah:pits=3,stones=2,swap=true";
    check_examples(
        spec,
        "2,2,2/2,2,2 0-0 1 | 2 | 2,0,3/2,2,2 1-0 2 swap
         2,0,3/2,2,2 1-0 2 swap | SWAP | 2,2,2/2,0,3 0-1 1
         2,0,3/2,2,2 1-0 2 swap | 2 | 2,0,3/2,0,3 1-1 2",
    );
    assert_eq!(after(spec, "2").legal(), ["1", "2", "3", "swap"]);
    assert!(["", "2 2", "2 swap"].iter().all(|moves| after(spec, moves).play("swap").is_err()));
}

#[test]
fn a_majority_ends_kalah_only_where_that_is_the_rule() {
    check_examples("kalah:pits=3,stones=2,end=majority", "1,0,1/1,1,1 6-1 1 | 3 | 0,0,0/0,0,0 8-4 1");
    check_examples("kalah:pits=3,stones=2,end=row", "1,0,1/1,1,1 6-1 1 | 3 | 1,0,0/1,1,1 7-1 1");
    assert_eq!(after("kalah:swap=false,end=row", "").spec(), "kalah:pits=6,stones=4,capture=standard");
}

#[test]
fn cross_mancala_examples() {
    check_examples(
        "cross-mancala:stones=3",
        "3,3,3,3,3/3,3,3,3,3/3,3,3,3,3/3,3,3,3,3 0,0,0,0 1 | 1:ccw | 0,4,4,3,3/3,3,3,3,3/3,3,3,3,3/3,3,3,3,3 1,0,0,0 1",
    );
    check_examples(
        "cross-mancala:stones=1",
        "0,0,0,0,5/1,1,1,1,1/2,0,0,0,0/1,1,1,1,1 0,3,0,0 1 | 5:ccw:s | 0,0,0,0,0/2,2,2,2,2/2,0,0,0,0/1,1,1,1,1 0,3,0,0 2 1
         0,0,0,0,5/1,1,1,1,1/2,0,0,0,0/1,1,1,1,1 0,3,0,0 1 | 5:CCW:R | 0,0,0,0,0/2,2,2,2,1/2,0,0,0,0/1,1,1,1,1 2,2,0,0 2
         0,1,0,0,0/3,0,0,0,0/2,0,0,0,0/5,1,0,0,0 2,2,2,2 1 | 2:cw:x16 | 1,0,0,0,0/3,0,0,0,0/2,0,0,0,0/0,1,0,0,0 7,2,2,2 2
         0,0,1,0,0/0,0,2,0,0/0,0,0,0,0/0,1,0,0,0 5,3,4,4 1 | 3:ccw | 0,0,0,0,0/0,0,2,0,0/0,0,0,0,0/0,1,0,0,0 6,3,4,4 1",
    );
    let capture = at("cross-mancala:stones=1", "0,1,0,0,0/3,0,0,0,0/2,0,0,0,0/5,1,0,0,0 2,2,2,2 1");
    assert_eq!(capture.legal()[..3], ["2:cw:x6", "2:cw:x16", "2:ccw"]);
    let end = at("cross-mancala:stones=1", "0,0,0,0,0/0,0,2,0,0/0,0,0,0,0/0,1,0,0,0 6,3,4,4 1");
    assert_eq!((scores(&end), ranks(&end)), (vec![10.0, 10.0], vec![1, 1]));
}

#[test]
fn answering_cross_mancalas_questions_reaches_exactly_the_legal_moves() {
    fn reach(game: &plyworks::LiveGame, start: String) -> Vec<String> {
        match game.question(&start) {
            Some(question) => {
                question.answers.into_iter().flat_map(|answer| reach(game, answer.leads_to)).collect()
            }
            None => vec![start],
        }
    }
    for game in random_positions("cross-mancala:stones=6", 60) {
        let reached: Vec<_> = (1..=20)
            .flat_map(|hole| reach(&game, hole.to_string()))
            .filter(|text| text.contains(':'))
            .collect();
        assert_eq!(reached, game.legal());
    }
}

#[test]
fn knockabout_examples() {
    let lost = "2:a1=d4/1,a2=d4/1,a3=d4/1,a4=d4/1";
    check_examples(
        "knockabout",
        &format!(
            "1:g3=d8/5,g7=d4/1 2:g6=d6/2,g9=d6/4 1 | g3:e | 1:g5=d8/5,g8=d4/1 2:g6=d6/2,g11=d6/? 2 1
             1:g5=d8/5,g8=d4/1 2:g6=d6/2,g11=d6/? 2 1 | =5 | 1:g5=d8/5,g8=d4/1 2:g6=d6/2,g11=d6/5 2 1
             1:g9=d6/4 2:g11=d4/2 1 | g9:e | 1:g10=d6/4 2:g13=d4/? 2
             1:g9=d6/4 2:g11=d4/2,g13=d8/7 1 | g9:e | 1:g10=d6/4 2:g12=d4/2,g13=d8/? 2 1
             1:a5=d6/5,g7=d4/1 2:c9=d8/2,g3=d4/1 1 | a5:e | 1:b8=d6/5,g7=d4/1 2:e11=d8/?,g3=d4/1 2 1
             1:g10=d6/2 {lost},g12=d8/3 1 | g10:e | 1:g11=d6/2 {lost},g13=d8/3 2
             1:g10=d6/1 {lost},g12=d8/3 1 | g10:e | 1:g11=d6/1 {lost},g12=d8/3 2 1
             1:g7=d4/1 2:g8=d4/1 1 199 | g7:e | 1:g7=d4/1 2:g9=d4/1 2 200"
        ),
    );
    assert_eq!(scores(&at("knockabout", &format!("1:g11=d6/2 {lost},g13=d8/3 2"))), [1.0, 0.0]);
    assert_eq!(scores(&at("knockabout", "1:g7=d4/1 2:g9=d4/1 2 200")), [0.5, 0.5]);
}

#[test]
fn dice_show_every_face_and_follow_their_seed() {
    let game = at("knockabout", "1:g7=d6/? 2:g9=d4/1 2");
    let rolls = |seed| {
        let mut dice = Dice::new(seed);
        (0..60).map(|_| game.roll(&mut dice).unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(game.turn(), Turn::Chance);
    assert!(game.legal().iter().all(|face| rolls(1).contains(face)));
    assert!(rolls(1) == rolls(1) && rolls(1) != rolls(2));
    assert_eq!(after("knockabout", "").roll(&mut Dice::new(1)), None);
}

#[test]
fn chinese_checkers_ranks_by_distance_when_the_rounds_run_out() {
    let game = after("chinese-checkers:players=3,rounds=1", "c1-e5 j10-j9 j1-j2");
    assert_eq!((ranks(&game), scores(&game)), (vec![1, 2, 2], vec![-118.0, -119.0, -119.0]));
}

#[test]
fn a_move_can_fill_someone_elses_goal() {
    let position = "i1,i2,i3,i4,i5,i6,i7,i8,i9,q1/m5,n2,n3,n4,o1,o2,o3,p1,p2,h1 2";
    for (spec, over) in [("chinese-checkers", true), ("chinese-checkers:goal=own", false)] {
        let mut game = at(spec, position);
        game.play("m5-n1").unwrap();
        assert_eq!(game.outcomes().map(|outcomes| outcomes[0].rank), over.then_some(1));
    }
}

#[test]
fn a_chain_of_hops_is_shown_hole_by_hole() {
    assert_eq!(after("chinese-checkers", "d1-e6 n1-m5").remark("b1-f6").unwrap(), "hops b1 > d1 > f6");
}

#[test]
fn a_full_gomoku_board_is_a_draw() {
    let game =
        at("gomoku:size=5", "a1,a2,a5,b3,b4,c1,c2,c5,d3,d4,e1,e2,e5/a3,a4,b1,b2,b5,c3,c4,d1,d2,d5,e3,e4 2");
    assert_eq!((scores(&game), ranks(&game)), (vec![0.5, 0.5], vec![1, 1]));
}
