//! Properties of every game's notation for positions and moves.

use plyworks::{Error, LiveGame};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::setup::*;

const SPECS: &[&str] = &[
    "kalah",
    "kalah:pits=1,stones=1",
    "kalah:pits=12,stones=12,capture=opposite",
    "cross-mancala",
    "cross-mancala:stones=1",
    "chinese-checkers",
    "chinese-checkers:players=6,rounds=5",
    "knockabout",
    "gomoku:size=5",
    "gomoku:size=5,rows=7,opening=swap2,pass=true",
    "gomoku:size=22,rule=renju",
];
/// Pieces of the games' notations, and some that belong to none.
const SCRAP: &str =
    r"([ ,/:=?x-]|[0-9]{1,3}|[a-w][0-9]{1,2}|d[468]|c?cw|[rs]|[ns]?[ew]|9{20}|\PC|\x00|\x1b){0,3}";

/// A game after some legal moves and rolls. It shrinks towards the start.
fn games() -> impl Strategy<Value = LiveGame> {
    (select(SPECS), prop::collection::vec(any::<Index>(), 0..70)).prop_map(|(spec, picks)| {
        let mut game = after(spec, "");
        for pick in picks {
            let legal = game.legal();
            if !legal.is_empty() {
                game.play(&legal[pick.index(legal.len())]).unwrap();
            }
        }
        game
    })
}

/// A place in a text, how many bytes to cut out there, and what to put in.
type Edit = (Index, usize, String);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    prop::collection::vec((any::<Index>(), 0..4_usize, SCRAP), 1..16)
}

/// The notations are ASCII, so `text` can be cut anywhere.
fn edited(text: &str, (place, cut, scrap): &Edit) -> String {
    let start = place.index(text.len() + 1);
    format!("{}{scrap}{}", &text[..start], &text[(start + cut).min(text.len())..])
}

fn is_printable_refusal(error: &Error) -> bool {
    matches!(error, Error::Input(message) if !message.contains(char::is_control))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_position_reads_back_in_any_letter_case_and_spacing(game in games(), gap in "[ \t]{0,2}") {
        let messy = game.position().to_uppercase().replace(',', &format!("{gap},{gap}"));
        let read = at(game.spec(), &format!("{gap}{messy}{gap}"));
        prop_assert_eq!(
            (read.position(), read.turn(), read.legal(), read.outcomes()),
            (game.position(), game.turn(), game.legal(), game.outcomes())
        );
    }

    #[test]
    fn a_history_reads_back_and_is_undone_move_by_move(game in games(), separator in "[ ,\n]{1,2}") {
        let mut read = after(game.spec(), &game.history().join(&separator).to_uppercase());
        prop_assert_eq!((read.position(), read.history()), (game.position(), game.history()));
        prop_assert_eq!(std::iter::from_fn(|| read.undo().then_some(())).count(), game.plies());
        prop_assert_eq!(read.position(), after(game.spec(), "").position());
    }

    #[test]
    fn an_edited_position_is_refused_or_is_a_sound_one(game in games(), edits in edits()) {
        for edit in &edits {
            let mut copy = game.clone();
            match copy.set_position(&edited(&game.position(), edit)) {
                Err(error) => prop_assert!(is_printable_refusal(&error) && copy.position() == game.position()),
                Ok(()) => {
                    prop_assert_eq!(copy.legal().is_empty(), copy.outcomes().is_some());
                    if let Some(mv) = copy.legal().first() {
                        copy.play(mv).unwrap();
                    }
                    prop_assert_eq!(at(game.spec(), &copy.position()).position(), copy.position());
                }
            }
        }
    }

    #[test]
    fn an_edited_move_is_played_only_if_it_spells_a_legal_one(game in games(), pick: Index, edits in edits()) {
        let legal = game.legal();
        let start = if legal.is_empty() { "1" } else { &legal[pick.index(legal.len())] };
        for edit in &edits {
            let (text, mut copy) = (edited(start, edit), game.clone());
            let meant = legal.iter().find(|mv| mv.eq_ignore_ascii_case(text.trim()));
            match copy.play(&text) {
                Ok(()) => prop_assert_eq!(copy.history().pop(), meant.cloned()),
                Err(error) => prop_assert!(meant.is_none() && is_printable_refusal(&error) && copy.plies() == game.plies()),
            }
            let answers = game.question(&text).map_or(Vec::new(), |question| question.answers);
            prop_assert!(answers.iter().all(|answer| legal.iter().any(|mv| mv.starts_with(&answer.leads_to))));
        }
    }
}
