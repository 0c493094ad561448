use std::time::Duration;

use plyworks::{Error, LiveGame, Player, registry};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{Ending, Record};

mod foreign;
mod trees;

const BOARDS: &[&str] = &["gomoku", "gomoku:size=20,rule=renju", "gomoku:size=9,rule=standard"];
const OTHERS: &[&str] =
    &["kalah:pits=3,stones=2", "cross-mancala", "chinese-checkers:players=3", "knockabout"];

fn parse(text: &str) -> Result<Record, Error> {
    Record::parse("f", text, &registry(), None)
}

/// A random game, of which the first `set_up` plies are given as a position.
fn game(specs: &'static [&'static str], set_up: std::ops::Range<usize>) -> impl Strategy<Value = LiveGame> {
    (select(specs), set_up, prop::collection::vec(any::<Index>(), 1..25)).prop_map(
        |(spec, set_up, choices)| {
            let mut game = registry().open(spec).unwrap();
            for (ply, choice) in choices.iter().enumerate() {
                if ply == set_up {
                    game.set_position(&game.position()).unwrap();
                }
                if game.outcomes().is_none() {
                    game.play(choice.get::<String>(&game.legal())).unwrap();
                }
            }
            game
        },
    )
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn our_format_keeps_everything(
        game in prop_oneof![game(BOARDS, 0..4), game(OTHERS, 0..4)],
        text in r"(?s)\w.{0,9}\w",
        (seed, millis) in (any::<Option<u64>>(), 0..10_000_000_u64),
        forfeit in prop::option::of((any::<Index>(), select(&Ending::NAMES[1..7]))),
    ) {
        let (mut record, time) = (Record::of(&game), Duration::from_millis(millis));
        (record.seats, record.clocks) = (vec![text.clone(); game.players()], vec![time; game.players()]);
        (record.seed, record.increment) = (seed, time);
        if let Some((seat, (_, ending))) = forfeit {
            record.forfeited(&game, Player::new(seat.index(game.players())), ending, text);
        }
        prop_assert_eq!(parse(&record.text("toml")?)?, record);
    }

    #[test]
    fn sgf_and_psq_keep_the_board_the_names_and_a_loss_on_time(
        game in game(BOARDS, 0..1),
        seats in prop::collection::vec(r"[0-9A-Zé][a-z =:()\[\]\\]{0,6}[a-z\\]", 2),
        late: bool,
    ) {
        let mut record = Record { seats, ..Record::of(&game) };
        if late && game.outcomes().is_none() {
            record.forfeited(&game, Player::new(game.plies() % 2), Ending::Time, "the file gives this result".into());
        }
        for format in ["sgf", "psq"] {
            prop_assert_eq!(&parse(&record.text(format)?)?, &record, "{}", format);
        }
    }

    #[test]
    fn every_format_keeps_the_stones_that_were_set_up(game in game(BOARDS, 0..6)) {
        for format in ["sgf", "psq", "pos"] {
            let read = Record::parse("f", &Record::of(&game).text(format)?, &registry(), Some(game.spec()))?;
            prop_assert_eq!(read.open(&registry())?.position(), game.position());
        }
    }

    #[test]
    fn a_damaged_record_is_refused_safely_or_is_a_game(
        game in game(BOARDS, 0..3),
        edits in prop::collection::vec((any::<Index>(), 0..3_usize, r#"[0-9az,;:=()\[\]"\\\n\x1bé-]{0,2}"#), 4),
    ) {
        for (format, (place, length, scrap)) in ["toml", "sgf", "psq", "pos"].into_iter().zip(edits) {
            let mut text = Record::of(&game).text(format)?;
            let start = place.index(text.len());
            text.replace_range(start..text.len().min(start + length), &scrap);
            match parse(&text) {
                Ok(record) => prop_assert_eq!(record.open(&registry())?.history(), record.moves),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control), "{}", error),
            }
        }
    }
}

#[test]
fn sgf_reads_as_old_and_lax_programs_write_it() {
    for text in [
        "(;SZ[15]AB[aa:ab]AW[ba] [bb];B[hh])",
        "(;GM[4]SiZe[15:15]AddBlack[aa][AB]AddWhite[ba:bb]\n;Black [hh];W[])\n-- \nsent from a club",
        "(;sz[15];ab[aa][ab][aa]aw[ba][bb](;b[hh])(;b[ii]))(;SZ[9])",
    ] {
        let record = parse(text).unwrap();
        assert_eq!(
            (record.position.unwrap(), record.moves),
            ("a14,a15/b14,b15 1".into(), vec!["h8".into()]),
            "{text}"
        );
    }
}

#[test]
fn a_loosely_written_position_reaches_the_other_formats() {
    let record = parse("game = 'gomoku'\nposition = 'H8, i9 / g7 2'\nmoves = 'a1'").unwrap();
    assert_eq!(record.text("pos").unwrap(), "h8g7i9a1\n");
}

#[test]
fn huge_records_are_refused_by_a_limit() {
    for (text, cause) in [
        (format!("(;SZ[15]AB{})", "[aa:OO]".repeat(36_000)), "more than 2000 stones"),
        (format!("(;SZ[15]{})", ";AB[aa:OO]".repeat(36_000)), "more than 100000 stones"),
        (format!("(;SZ[15]{})", ";B[aa];W[bb]".repeat(2000)), "move 3"),
        ("(;".repeat(200_000), "cut short"),
        ("(;".repeat(300_000), "brackets deep"),
        ("a1".repeat(3 << 20), "limit of 4 MiB"),
        (format!("Piskvorky 15x15\n{}", "1,1\n".repeat(1 << 20)), "limit of 4 MiB"),
    ] {
        let error = parse(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn marks_and_deep_variations_cost_nothing() {
    let text = format!(
        "(;B[hh]TR{}(;W[ig]){}{})",
        "[aa:ZZ]".repeat(36_000),
        "(;".repeat(200_000),
        ")".repeat(200_000)
    );
    assert_eq!(parse(&text).unwrap().moves, ["h8", "i9"]);
}
