//! Bad text gets an error that names the cause, and never a panic.

use plyworks::Error;
use plyworks::author::Rng;

use crate::setup::*;

fn assert_refused<T>(result: Result<T, Error>, cause: &str) {
    match result {
        Err(Error::Input(message)) => assert!(message.contains(cause), "{message:?} lacks {cause:?}"),
        _ => panic!("accepted, although {cause}"),
    }
}

#[test]
fn impossible_positions_are_refused_with_their_cause() {
    let south = "n1,n2,n3,n4,o1,o2,o3,p1,p2,q1";
    let north = "a1,b1,b2,c1,c2,c3,d1,d2,d3,d4";
    let gutter = |row| format!("{row}1=d4/1,{row}2=d4/1,{row}3=d4/1,{row}4=d4/1,{row}5=d6/1");
    for (spec, position, cause) in [
        ("kalah", "4,4,4/4,4,4 0-0 1", "needs 6 counts"),
        ("kalah", "4,4,4,4,4,4/4,4,4,4,4,4 1-0 1", "49 stones"),
        ("kalah", "4,4,4,4,4,4/4,4,4,4,4,260 0-0 1", "from 0 to 48"),
        ("kalah", "4,4,4,4,4,4/4,4,4,4,4,4 0-0 3", "from 1 to 2"),
        ("kalah", "", "as in 4,4,4"),
        ("cross-mancala:stones=1", "1,1,1,1,1/1,1,1,1,1/1,1,1,1,1/1,1,1,1,1 1,0,0,0 1", "21 stones"),
        ("cross-mancala:stones=1", "1,1,1,1,1/1,1,1,1,1/1,1,1,1,1/1,1,1,1,1 0,0,0,0 1 101", "from 0 to 100"),
        ("chinese-checkers", &format!("{north}/{north} 1"), "two marbles are in a1"),
        ("chinese-checkers", &format!("a1/{south} 1"), "needs 10 marbles"),
        ("chinese-checkers", &format!("{south}/{north} 1"), "have both won"),
        ("chinese-checkers", &format!("{north}/{south} 1 301"), "from 0 to 300"),
        ("chinese-checkers:players=3", &format!("{north}/{south} 1"), "for 2 players"),
        ("knockabout", "1:g7=d4/1 2:g7=d4/1 1", "two dice are in g7"),
        ("knockabout", "1:z7=d4/1 2:g7=d4/1 1", "not on the board"),
        ("knockabout", "1:g6=d5/1 2:g7=d4/1 1", "4, 6 or 8"),
        ("knockabout", "1:g6=d4/5 2:g7=d4/1 1", "from 1 to 4"),
        ("knockabout", "1:g6=d4/? 2:g7=d4/? 1", "only one"),
        ("knockabout", "1: 2:g7=d4/1 1", "no dice"),
        ("knockabout", "1:g1=d8/1,g2=d8/1,g3=d8/1 2:g7=d4/1 1", "more than 2 d8"),
        ("knockabout", &format!("1:{} 2:{} 1", gutter('a'), gutter('m')), "both players have lost"),
        ("knockabout", &format!("1:{} 2:g7=d4/? 1", gutter('a')), "once the game is over"),
        ("gomoku", "h8/h8 1", "two stones are on h8"),
        ("gomoku", "h8/- 1 swapped", "need opening=swap2"),
        ("gomoku:opening=swap2", "h8/- 2 opening", "no such stage"),
        ("gomoku:pass=true", "h8/- 1 101", "from 0 to 100"),
        ("gomoku:rows=9", "a10/- 1", "from a1 to o9"),
        ("gomoku", "p1/- 2", "from a1 to o15"),
        ("gomoku", "a1,a2,a3,a4,a5/c1,c2,c3,c4,c5 1", "both players have five"),
    ] {
        let mut game = after(spec, "");
        assert_refused(game.set_position(position), cause);
        assert_eq!(game.position(), after(spec, "").position());
    }
}

#[test]
fn bad_specs_list_what_is_valid() {
    assert_refused(plyworks::open("kallah"), "did you mean 'kalah'");
    assert_refused(plyworks::open("kalah:pits=13"), "from 1 to 12");
    assert_refused(plyworks::open("kalah:capture=all"), "standard, empty, opposite");
    for (agent, cause) in [
        ("average", "valid: human, random"),
        ("human", "a person"),
        ("minimax:order=pv", "valid: depth, eval"),
        ("alphabeta:eval=lines", "valid: store, balanced"),
        ("alphabeta:moves=forward", "valid: all"),
        ("alphabeta:depth=0", "from 1 to 250"),
        ("engine:threads=1000000", "from 1 to 256"),
        ("engine:hash=1073741824", "hash must be"),
        ("engine:hash=1048576", "this machine's memory"),
        ("engine:time=soon", "not a duration"),
    ] {
        assert_refused(after("kalah", "").agent(agent, 0), cause);
    }
}

#[test]
fn text_as_people_paste_it_reads_like_clean_text() {
    for game in GAMES.iter().flat_map(|spec| random_positions(spec, 5)) {
        let messy = format!(
            "\u{feff} {}\r\n",
            game.position().to_uppercase().replace(',', " , ").replace(' ', " \t\u{a0}")
        );
        assert_eq!(at(&game.spec().to_uppercase(), &messy).position(), game.position());
        assert_eq!(
            after(game.spec(), &game.history().join(",\r\n").to_uppercase()).position(),
            game.position()
        );
    }
}

#[test]
fn mangled_text_is_refused_or_gives_a_playable_game() {
    let (mut rng, mut accepted) = (Rng::new(9), 0);
    let scraps = [
        "",
        " ",
        ",",
        "/",
        "-",
        ":",
        "=",
        "?",
        "0",
        "1",
        "2",
        "9",
        "255",
        "99999999999999999999",
        "a",
        "g7",
        "é",
        "\0",
        "\x1b",
    ];
    let mut mangle = |text: &str| {
        let start = rng.below(text.len() + 1);
        format!(
            "{}{}{}",
            &text[..start],
            scraps[rng.below(scraps.len())],
            &text[(start + rng.below(3)).min(text.len())..]
        )
    };
    for game in GAMES.iter().flat_map(|spec| random_positions(spec, 12)) {
        for _ in 0..60 {
            let mut copy = game.clone();
            let results = [
                copy.clone().play(&mangle(&game.legal()[0])),
                game.agent(&mangle("alphabeta:depth=2,order=pv+sort,time=1.5s"), 0).map(drop),
                plyworks::open(&mangle(game.spec())).map(drop),
                copy.set_position(&mangle(&game.position())),
            ];
            for error in results.iter().filter_map(|result| result.as_ref().err()) {
                assert!(
                    matches!(error, Error::Input(message) if !message.contains(char::is_control)),
                    "{error:?}"
                );
            }
            if results[3].is_ok() {
                accepted += 1;
                assert_eq!(at(game.spec(), &copy.position()).position(), copy.position());
                copy.perft(2, &Default::default()).unwrap();
            }
        }
    }
    assert!(accepted > 50, "{accepted}");
}
