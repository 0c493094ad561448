//! Files as other programs write them.

use plyworks::registry;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::record::{Reading, movetext};

fn reading(name: &str, bytes: &[u8], number: usize) -> (Reading, usize) {
    Reading::of((name, bytes), number, &registry(), None).unwrap()
}

/// Checks the `expected` keys of the first game. `tree` is its text, and `count` the number of games.
#[track_caller]
fn check(bytes: impl AsRef<[u8]>, expected: Value) {
    let (Reading { record, notes }, count) = reading("f", bytes.as_ref(), 1);
    let mut found = record.study_json();
    (found["tree"], found["count"]) = (movetext::write(&record.tree()).into(), count.into());
    found["notes"] = notes.len().into();
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&found[key], value, "{key} of {}", String::from_utf8_lossy(bytes.as_ref()));
    }
}

#[test]
fn sgf_counts_rows_from_the_top_unless_the_first_release_wrote_it() {
    let root = "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[renju]";
    check(format!("{root};B[aa];W[bc])"), json!({ "tree": "a1 b3" }));
    check(format!("{root}PB[Ann]PW[Bob]RE[W+T];B[aa])\n"), json!({ "tree": "a1", "ending": "time" }));
    check(format!("{root}AP[Other:1];B[aa];W[bc])"), json!({ "tree": "a15 b13" }));
    check("(;FF[4]GM[4]SZ[15]RU[renju];B[aa])", json!({ "tree": "a15" }));
    check(
        "(;AB[aa]SZ[13:9];W[mi])",
        json!({ "game": "gomoku:size=13,rule=freestyle,rows=9", "position": "a9/- 2", "tree": "m1" }),
    );
}

#[test]
fn sgf_is_decoded_before_it_is_parsed() {
    // The second byte of each character is a backslash.
    for (label, bytes, comment) in [("Shift_JIS", b"\x95\x5c", "表"), ("Big5", b"\xb3\x5c", "許")] {
        let text = [b"(;GM[4]SZ[15]CA[", label.as_bytes(), b"];B[hh]C[", bytes, b"];W[ig];B[jj])"].concat();
        check(text, json!({ "tree": format!("h8 {{{comment}}} i9 j6") }));
    }
    check("(;CA[gb2312];B[hh]C[花月])", json!({ "tree": "h8 {花月}" }));
}

#[test]
fn sgf_sets_up_any_stones_and_any_mover() {
    check(
        "(;GM[4]SZ[15]AB[hh][ih][jh][kh]AW[gh][cc][cd][ce]PL[W])",
        json!({ "position": "h8,i8,j8,k8/c11,c12,c13,g8 2" }),
    );
    check("(;AB[aa:ac];B[hh])", json!({ "position": "a13,a14,a15/- 1", "tree": "h8" }));
    let book = "(;GN[Book](;AB[aa]C[One];W[bb])(;AB[cc]C[Two](;B[dd])(;B[ee])))";
    check(book, json!({ "count": 2, "position": "a15/- 2", "tree": "{One} b14" }));
    assert_eq!(movetext::write(&reading("f", book.as_bytes(), 2).0.record.tree()), "{Two} d12 ( e11 )");
    check("(;B[hh];AB[aa]AW[bb];B[cc];AE[hh];W[dd])", json!({ "tree": "h8 pass a15 b14 c13", "notes": 2 }));
}

#[test]
fn passes_fouls_and_renjus_opening_rules_are_read() {
    let passing = json!({ "game": "gomoku:size=15,rule=freestyle,pass=true", "tree": "h8 pass i9" });
    for text in ["(;B[hh];W[];B[ig])", "(;B[hh];W[tt];B[ig];W[];B[])", "(;B[hh]B[ig])", "h8passi9"] {
        check(text, passing.clone());
    }
    for rule in ["RU[Renju]", "RU[Soosyrv-8]", "RU[RIF]", "RU[Taraguchi-10]", "RU[Yamaguchi]", ""] {
        let text =
            format!("(;GM[4]SZ[15]{rule}RE[W+F];B[hh];W[aa];B[ih];W[ac];B[gf];W[ae];B[gg];W[ag];B[gh])");
        let cause = "g8 is a foul: renju forbids black to make two open threes";
        check(
            text,
            json!({ "game": "gomoku:size=15,rule=renju", "ranks": [2, 1], "foul": "g8", "cause": cause, "notes": 0 }),
        );
    }
    check("(;B[hh](;W[ig]LB[aa:A])(;W[hh];B[aa]))", json!({ "tree": "h8 i9 {Label on a15: A}", "notes": 1 }));
}

#[test]
fn piskvorks_files_give_their_result() {
    let psq =
        |header: &str, tail: &str| format!("Piskvorky 20x15, 11:11, {header}\n8,8,0\n20,15,3\n9,9,7\n{tail}");
    check(
        psq("0", "A\nB\n-1\n2,Freestyle1"),
        json!({ "tree": "h8 t15 i9", "ranks": [1, 2], "seats": ["A", "B"] }),
    );
    check(
        psq("0", "A\nB\n-1\n0,Caro"),
        json!({ "game": "gomoku:size=20,rule=caro,rows=15", "ending": "agreed" }),
    );
    check(psq("0", "8,8,1\nA\nB\n-1\n1,Standard"), json!({ "ranks": [1, 2], "foul": "h8", "notes": 0 }));
    check(psq("1", "A\nB\n15"), json!({ "ranks": [1, 2], "ending": "time", "seats": ["B", "A"] }));
    check(psq("0", "-2"), json!({ "ending": "crash", "seats": [] }));
    // As the first release wrote them.
    check(psq("0", "A\nB\n-1\n0,renju"), json!({ "ending": null }));
    check(psq("0", "A\nB\n-1\n2,renju"), json!({ "ranks": [2, 1] }));
    check(psq("0", "A\nB\n-1\n").repeat(3), json!({ "count": 3 }));
    check(
        "Ann\r\nBob\r\n9,9,0\r\n10,8,120\r\n",
        json!({ "game": "gomoku:size=20,rule=freestyle", "tree": "j10 k9", "seats": ["Ann", "Bob"] }),
    );
}

#[test]
fn lists_of_moves_read_as_people_write_them() {
    for text in
        ["1. h8 i9 2. g7", "1.H8 2.I9 3.G7", "1) h8\n2) i9\n3) g7!", "1 h8, 2 i9, 3 g7 *", "h8 i9\ng7"]
    {
        check(text, json!({ "tree": "h8 i9 g7", "count": 1 }));
    }
    check("h8i9g7\nh8h9g7\n", json!({ "tree": "h8 i9 g7", "count": 2 }));
    let pgn =
        "[Black \"Ann\"]\n[White \"Bob\"]\n[Date \"????.??.??\"]\n\n1. h8 {a = (b)} i9 (1... h9) 0-1\n\n"
            .repeat(2);
    check(
        pgn,
        json!({ "tree": "h8 {a = (b)} i9 ( h9 )", "seats": ["Ann", "Bob"], "ranks": [2, 1], "tags": {}, "count": 2 }),
    );
}

#[test]
fn yixins_files_count_rows_from_the_top() {
    check(
        "13\r\n15\r\n2\r\n0 1\r\n12 14\r\n",
        json!({ "game": "gomoku:size=15,rule=freestyle,rows=13", "tree": "b13 o1" }),
    );
    check([3, 112, 240, 113], json!({ "tree": "h8 pass i8" }));
    check([3, 112, 1, 224], json!({ "tree": "h8 b15 o1" }));
    check("\nh8i9g7f6e5", json!({ "tree": "h8 i9 g7 f6 e5" }));
}

/// A root with a comment, h8, a label, and two replies of which the second has a comment in GBK.
const LIBRARY: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\
    \x00\x08Top\x08Body\0\0\x78\x00\x11\xc3\x00\x01A\0\x68\x80\x69\x40\x69\x48\xbb\xa8\xd4\xc2\xbf\xaa\xbe\xd6\xba\xda\xb1\xd8\xca\xa4\0\0";

#[test]
fn renlibs_library_is_a_tree() {
    check(
        LIBRARY,
        json!({ "game": "gomoku:size=15,rule=renju", "tree": "{Top\nBody} h8 {Label on a14: A} h9 ( i9 {花月开局黑必胜} ) i9", "notes": 0 }),
    );
    assert_eq!(reading("old.LIB", b"\x78\x20Hi\xff\xff\x68\x40", 1).0.record.moves, ["h8", "h9"]);
}

#[test]
fn a_library_that_is_too_large_keeps_the_start_of_every_line() {
    let mut library = None;
    crate::each_game("f", LIBRARY, &mut |_, game| library = Some(game)).unwrap();
    let mut library = library.unwrap();
    library.shorten(4);
    let Reading { record, notes } = library.read(&registry(), None).unwrap();
    assert_eq!((record.moves.len(), record.tree().nodes().len()), (2, 4));
    assert!(notes[0].contains("cut after 2 moves"), "{notes:?}");
}

#[test]
fn the_name_of_a_tournaments_rec_file_tells_who_began() {
    let seats = |name| reading(name, b"Ann\nBob\n9,9,0\n", 1).0.record.seats.join(" ");
    assert_eq!(
        ["x/0102AnBo01.rec", "x/0102AnBo02.rec", "02.rec"].map(seats),
        ["Ann Bob", "Bob Ann", "Ann Bob"]
    );
}

#[test]
fn a_variation_that_ends_on_a_forbidden_point_becomes_a_comment() {
    let text = "(;RU[Renju]AB[hh][ih][gf][gg]PL[B](;B[aa])(;B[gh]C[Loses]))";
    check(text, json!({ "tree": "{g8 would be a foul.\nLoses} a15", "notes": 0 }));
}

const DATABASE: &str = r#"<?xml version="1.0"?><database><rules><rule id="7" name="Classic" category="1"><info>x</info></rule>
    <rule id="8" name="Gomoku - Swap 2" category="2"/></rules><players><player id="1" name="Zo&#235;" surname="A & B"/>
    </players><tournaments><tournament id="3" name="Cup" start="2020-01-02"/></tournaments><games>
    <game id="1" tournament="3" round="F1" rule="7" black="2" white="1" bresult="0" swap="-" alt="i8">
    <move>h8 h9</move><info>A &lt; B</info></game><game rule="8" bresult="0.5"><move></move></game></games></database>"#;

#[test]
fn renjunets_database_joins_its_tables() {
    let tags = json!({ "date": "2020-01-02", "event": "Cup", "round": "F1", "rules": "Classic" });
    let tree = "{A < B\nOther fifth moves on offer: i8} h8 h9";
    check(
        DATABASE,
        json!({ "game": "gomoku:size=15,rule=renju", "seats": ["", "Zoë A & B"], "tags": tags, "tree": tree, "ranks": [2, 1] }),
    );
    let second = reading("f", DATABASE.as_bytes(), 2).0.record;
    assert_eq!((second.game.as_str(), second.agreed), ("gomoku:size=15,rule=standard", true));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 256, ..crate::seeded() })]

    #[test]
    fn a_damaged_file_is_refused_safely_or_is_a_game(
        file in prop::sample::select(vec![LIBRARY, DATABASE.as_bytes(), b"15\n15\n2\n0 1\n7 7\n", b"A\nB\n1,2,0\n3,4\n15", b"[Black \"A\"] 1. h8 {c} i9 (h9) 1-0"]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<Option<u8>>()), 1..4),
    ) {
        let mut bytes = file.to_vec();
        for (place, byte) in edits {
            let place = place.index(bytes.len());
            bytes.splice(place..=place, byte);
        }
        match Reading::of(("f", &bytes), 1, &registry(), None) {
            Ok((Reading { record, .. }, _)) => prop_assert_eq!(record.open(&registry())?.history(), record.moves),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control), "{}", error),
        }
    }
}
