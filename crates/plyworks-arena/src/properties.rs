//! Seeded property tests of what the arena reads: ladder files, manifests, clocks, openings and a referee's commands.

use std::io::Cursor;
use std::time::Duration;

use plyworks::{Clock, Error, LiveGame, Turn};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::outside::{Commands, Submission};
use crate::{Format, Opening, Openings, Protocol, Shard, Sprt, Tournament, read_ladder, serve_bot};

pub(crate) fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Text that is nearly right: up to `most` of `words` and odd ends, with `between` between them.
fn jumble(words: &'static [&str], between: &'static str, most: usize) -> impl Strategy<Value = String> {
    let odd = select(
        &["", "0", "-1", "1e999", "18446744073709551615", "99999999999999999999", "\u{1b}[2J", "é"][..],
    );
    let word = prop_oneof![8 => select(words).prop_map(String::from), 2 => odd.prop_map(String::from), 1 => "\\PC{0,4}"];
    prop::collection::vec(word, 0..=most).prop_map(move |words| words.join(between))
}

/// Lines of TOML that give some of `keys` some of `values`.
fn settings(keys: &'static [&str], values: &'static [&str]) -> impl Strategy<Value = String> {
    let value = prop_oneof![3 => jumble(values, "", 2).prop_map(|text| format!("'{text}'")), 1 => jumble(values, "", 1)];
    prop::collection::btree_map(select(keys), value, 0..4)
        .prop_map(|pairs| pairs.iter().map(|(key, value)| format!("{key} = {value}\n")).collect())
}

/// What `read` makes of a folder that holds `text` as `name`.
fn in_file<T>(name: &str, text: &str, read: impl FnOnce(&std::path::Path) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    read(folder.path())
}

fn run_of(folder: &std::path::Path) -> Result<Vec<String>, Error> {
    Submission::at(folder, &Commands::default()).recipe.map(|recipe| recipe.run).map_err(Error::Input)
}

/// Any error must be one of input, and safe to print.
fn accepted<T>(result: Result<T, Error>) -> Option<T> {
    let is_clear = |text: &str| !text.is_empty() && !text.contains(|c: char| c.is_control() && c != '\n');
    result.map_err(|error| assert!(matches!(&error, Error::Input(text) if is_clear(text)), "{error:?}")).ok()
}

/// `text` as Windows might save it.
fn from_windows(text: &str) -> String {
    format!("\u{feff}\r\n{}", text.replace('\n', "\r\n"))
}

fn games() -> impl Strategy<Value = &'static str> {
    select(&["kalah", "cross-mancala", "chinese-checkers:players=3", "knockabout", "gomoku:size=9"][..])
}

/// `start` after these choices of moves and rolls, short of its end.
fn after(start: &LiveGame, choices: &[Index]) -> LiveGame {
    choices.iter().fold(start.clone(), |game, choice| {
        let mut next = game.clone();
        next.play(choice.get::<String>(&game.legal())).unwrap();
        if next.turn() == Turn::Over { game } else { next }
    })
}

fn answers(protocol: Protocol, input: String) -> Vec<String> {
    let mut output = Vec::new();
    serve_bot(protocol, (&plyworks::registry(), None), ("random", 1), Cursor::new(input), &mut output)
        .unwrap();
    String::from_utf8(output).unwrap().lines().map(String::from).collect()
}

const PLAYERS: &str = "[[player]]\nagent = 'random'\n[[player]]\nagent = 'greedy'\n";

proptest! {
    #![proptest_config(config(128))]

    #[test]
    fn a_ladder_file_gives_what_it_says(rounds in 1..1000_usize, seed in 0..1_u64 << 62, ms in 1..1_000_000_u64, name in "[A-Z][a-zë\"# ]{0,9}[a-z]") {
        let text = format!("game = 'kalah'\nrounds = {rounds}\nseed = {seed}\nclock = '{ms}ms'\n{PLAYERS}name = '{name}'");
        for text in [from_windows(&text), text] {
            let plan = in_file("l.toml", &text, |folder| read_ladder(&folder.join("l.toml"), &plyworks::registry()))?;
            prop_assert!(matches!(plan.format, Format::Ladder { rounds: found, .. } if found == rounds), "{:?}", plan.format);
            prop_assert_eq!((plan.seed, plan.conditions.clock), (Some(seed), Some((Duration::from_millis(ms), Duration::ZERO))));
            prop_assert_eq!(plan.names(), ["random", &name]);
        }
    }

    #[test]
    fn any_ladder_file_is_refused_clearly_or_can_be_scheduled(
        head in settings(
            &["format", "title", "rank", "seed", "openings", "clock", "move-time", "nodes", "depth", "margin", "start-time", "memory", "roster"],
            &["1", "2", "3m", "+1s", "none", "rating", "l.toml", "99999999h", "[1]"],
        ),
        player in settings(&["name", "agent", "folder"], &["greedy", "minimax", ":depth=", "2", "ugi:", "\"", "missing"]),
    ) {
        let (registry, player) = (plyworks::registry(), if player.is_empty() { player } else { format!("[[player]]\n{player}") });
        in_file("l.toml", &format!("game = 'kalah'\n{head}{PLAYERS}{player}"), |folder| {
            if let Some(mut plan) = accepted(read_ladder(&folder.join("l.toml"), &registry)) {
                plan.sandboxing.off = true;
                let tournament = accepted(Tournament::open(&registry, plan, None));
                assert!(tournament.is_none_or(|tournament| tournament.games() >= 2 && tournament.longest_run(1) != Some(Duration::ZERO)));
            }
        });
    }

    #[test]
    fn a_manifest_gives_back_the_words_of_its_command(words in prop::collection::vec("[ -\\[\\]-~é]{1,6}", 1..4)) {
        let command = shlex::try_join(words.iter().map(String::as_str)).unwrap();
        prop_assume!(!command.contains('\\'));
        let text = from_windows(&format!("RUN = {}\n", plyworks_files::toml_string(&command)));
        prop_assert_eq!(in_file("Bot.toml", &text, run_of)?, words);
    }

    #[test]
    fn any_manifest_is_refused_clearly_or_has_a_program(
        text in settings(&["format", "name", "build", "run", "protocol"], &["1", "./bot", " ", "\"", "\\", "#", "ugi"]),
    ) {
        prop_assert!(accepted(in_file("bot.toml", &text, run_of)).is_none_or(|found| !found.is_empty()));
    }

    #[test]
    fn a_clock_gives_what_it_says(seconds in 1..100_000_u64, ms in 0..100_000_u64) {
        let clock: Clock = format!("{seconds}s+{ms}ms").parse()?;
        prop_assert_eq!((clock.remaining, clock.increment), (Duration::from_secs(seconds), Duration::from_millis(ms)));
    }

    #[test]
    fn any_clock_test_or_shard_is_refused_clearly_or_can_be_used(
        text in jumble(&["1", "3", ".5", "m", "s", "h", "+", ",", "/", " ", "nan", "inf"], "", 5),
    ) {
        if let Some(clock) = accepted(text.parse::<Clock>()) {
            let conditions = crate::Conditions { clock: Some((clock.remaining, clock.increment)), ..Default::default() };
            prop_assert!(conditions.longest_game(6, 300) > Some(clock.remaining));
        }
        prop_assert!(accepted(text.parse::<Sprt>()).is_none_or(|test| test.state([1, 2, 3, 2, 1]).llr.is_finite()));
        prop_assert!(accepted(text.parse::<Shard>()).is_none_or(|shard| (0..2_000_000).any(|game| shard.holds(game, 1))));
    }

    #[test]
    fn an_opening_reads_back_as_moves_and_as_a_position(spec in games(), choices in prop::collection::vec(any::<Index>(), 1..8)) {
        let start = plyworks::open(spec)?;
        let game = after(&start, &choices);
        let text = from_windows(&format!("# Two\n{}\n\n{} # again\n", game.history().join(" ").to_uppercase(), game.position()));
        let Openings::Listed(found) = in_file("o.txt", &text, |folder| Openings::read("o.txt", folder, &start))? else { panic!() };
        prop_assert_eq!((found.len(), &found[0]), (2, &Opening::of(&game)));
        prop_assert_eq!(found[1].apply(&start)?.position(), game.position());
    }

    #[test]
    fn any_openings_are_refused_clearly_or_can_be_played(
        spec in games(),
        text in jumble(&["1", "3", "-2", "e5", "d4", " ", ",", ";", "/", "\n", " moves ", "#", "=3"], "", 8),
    ) {
        let start = plyworks::open(spec)?;
        if let Some(Openings::Listed(found)) = accepted(in_file("o.txt", &text, |folder| Openings::read("o.txt", folder, &start))) {
            prop_assert!(!found.is_empty() && found.iter().all(|opening| opening.apply(&start).is_ok_and(|game| game.turn() != Turn::Over)));
        }
    }

    #[test]
    fn every_go_gets_one_move_whatever_came_before(
        lines in prop::collection::vec((
            select(&["ugi", "position", "position startpos moves", "position fen", "setoption name Game value", "setoption", "query", "go", "uginewgame", "stop"][..]),
            jumble(&["1", "3", "moves", "startpos", "knockabout", "p1time", "p1inc", "movetime", "depth", "nodes", "result"], " ", 4),
        ), 0..8),
    ) {
        let input: String = lines.iter().map(|(command, rest)| format!("{command} {rest}\r\n")).collect();
        let found = answers(Protocol::Ugi, input + "setoption name Game value kalah\nposition startpos moves 3\ngo\n");
        let moves: Vec<&str> = found.iter().filter_map(|line| line.strip_prefix("bestmove ")).collect();
        prop_assert_eq!(moves.len(), 1 + lines.iter().filter(|(command, _)| *command == "go").count());
        prop_assert!(["1", "2", "4", "5", "6"].contains(moves.last().unwrap()));
    }

    #[test]
    fn every_gomocup_command_but_info_gets_one_line(
        lines in prop::collection::vec((
            select(&["START", "start 9", "RECTSTART", "RESTART", "BEGIN", "TURN", "TAKEBACK", "BOARD\n", "INFO rule", "INFO time_left", "INFO max_depth", "ABOUT", "WHAT"][..]),
            jumble(&["1", "4", "9", "4,4", "2,3,", ","], "", 2),
        ), 0..8),
    ) {
        let line = |(command, rest): &(&str, String)| format!("{command} {rest}\n{}", if *command == "BOARD\n" { "DONE\n" } else { "" });
        let found = answers(Protocol::Gomocup, lines.iter().map(line).collect::<String>() + "INFO rule 0\nSTART 9\nBEGIN\n");
        prop_assert_eq!(found.len(), 2 + lines.iter().filter(|(command, _)| !command.starts_with("INFO")).count());
        prop_assert!(found[found.len() - 2] == "OK" && found[found.len() - 1].split(',').all(|part| part.parse().is_ok_and(|place: u8| place < 9)));
    }
}
