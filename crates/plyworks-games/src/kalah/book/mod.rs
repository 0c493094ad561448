//! The opening books, which `plyworks solve --book` has written. Only the engine reads them.

use plyworks_core::Game;

use super::board::Board;
use super::rules::{Kalah, Pit, State};
use super::sowing::Capture;
use super::variants::Variants;

/// For six pits: by the stones in each, and the rule.
const BOOKS: &[(usize, Capture, &str)] = &[
    (4, Capture::Standard, include_str!("4-standard.txt")),
    (4, Capture::Empty, include_str!("4-empty.txt")),
    (4, Capture::Opposite, include_str!("4-opposite.txt")),
    (5, Capture::Standard, include_str!("5-standard.txt")),
    (5, Capture::Empty, include_str!("5-empty.txt")),
    (5, Capture::Opposite, include_str!("5-opposite.txt")),
    (6, Capture::Standard, include_str!("6-standard.txt")),
    (6, Capture::Empty, include_str!("6-empty.txt")),
    (6, Capture::Opposite, include_str!("6-opposite.txt")),
];

/// The exact value of `state` for its mover and the rest of the first line that passes through it, if one does.
pub(super) fn look_up<B: Board>(game: &Kalah<B>, state: &State<B>) -> Option<(i32, Vec<Pit>)> {
    let is_usual = game.pits == 6 && game.variants == Variants::default();
    let (.., book) = BOOKS.iter().find(|book| is_usual && (book.0, book.1) == (game.stones, game.capture))?;
    // No line is long, and replaying them all takes less time than any search.
    book.lines().skip(1).find_map(|entry| {
        let (moves, value, line) = parse(entry)?;
        let mut reached = game.start();
        moves.into_iter().for_each(|pit| game.sow(&mut reached, pit));
        let owner = reached.mover();
        for (ply, &pit) in line.iter().enumerate() {
            if reached == *state {
                return Some((if state.mover() == owner { value } else { -value }, line[ply..].to_vec()));
            }
            game.sow(&mut reached, pit);
        }
        None
    })
}

/// The moves, the value and the line of an entry such as `3 6: +8 4 1 2`.
fn parse(entry: &str) -> Option<(Vec<Pit>, i32, Vec<Pit>)> {
    let pits = |text: &str| text.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'1').collect();
    let (moves, rest) = entry.split_once(": ")?;
    let (value, line) = rest.split_once(' ')?;
    Some((pits(moves), value.parse().ok()?, pits(line)))
}

#[cfg(test)]
mod tests {
    use plyworks_core::{Notation, Player};
    use plyworks_search::{Limits, SolveOptions};

    use super::*;
    use crate::kalah::board::Narrow;

    /// Every position that `reader` can meet within `plies` is in the book, and no move of the opponent's gains.
    fn assert_covers(game: &Kalah<Narrow>, reader: Player, state: State<Narrow>, plies: usize, least: i32) {
        let (mut pits, mut least) = (state.playable(state.mover()).collect(), least);
        if state.mover() == reader || plies == 0 {
            let (value, line) =
                look_up(game, &state).unwrap_or_else(|| panic!("{}", game.position_text(&state)));
            let value = if state.mover() == reader { value } else { -value };
            assert!(value >= least, "{}", game.position_text(&state));
            (pits, least) = (line[..plies.min(1)].to_vec(), value);
        }
        for pit in pits {
            let mut child = state;
            game.sow(&mut child, pit);
            assert_covers(game, reader, child, plies - 1, least);
        }
    }

    #[test]
    fn each_book_is_legal_agrees_with_itself_and_reaches_as_far_as_it_says() {
        for &(stones, capture, book) in BOOKS {
            let game = Kalah::<Narrow>::new(6, stones, capture);
            let start = game.position_text(&game.start());
            let title = format!(
                "book 1 of kalah:pits=6,stones={stones},capture={} at {start}, plies: ",
                capture.name()
            );
            let plies = book.lines().next().unwrap().strip_prefix(&title).unwrap().parse().unwrap();
            for (moves, value, line) in book.lines().skip(1).map(|entry| parse(entry).unwrap()) {
                let (mut state, mut owner) = (game.start(), None);
                for (ply, &pit) in moves.iter().chain(&line).enumerate() {
                    assert!(state.playable(state.mover()).any(|legal| legal == pit));
                    if ply >= moves.len() {
                        let sign = if *owner.get_or_insert(state.mover()) == state.mover() { 1 } else { -1 };
                        assert_eq!(look_up(&game, &state).unwrap().0, sign * value);
                    }
                    game.sow(&mut state, pit);
                }
            }
            let value = look_up(&game, &game.start()).unwrap().0;
            assert_covers(&game, Player::FIRST, game.start(), plies, value);
            assert_covers(&game, Player::SECOND, game.start(), plies, -value);
        }
    }

    #[test]
    fn the_engine_plays_from_the_book_what_the_solver_finds_without_it() {
        let mut options = SolveOptions::default();
        (options.cache, options.threads) = (false, Some(1));
        for (_, capture, book) in BOOKS.iter().filter(|book| book.0 == 4) {
            let mut game = crate::registry().open(&format!("kalah:capture={}", capture.name())).unwrap();
            let (moves, _, line) = parse(book.lines().last().unwrap()).unwrap();
            moves
                .iter()
                .chain(&line[..line.len() - 1])
                .for_each(|pit| game.play(&(pit + 1).to_string()).unwrap());
            let report =
                |agent| game.agent(agent, 0).unwrap().choose(&game, &Limits::default(), &mut |_| {}).unwrap();
            let read = report("engine:cache=false");
            assert!(read.book && read.exact && read.nodes == 0);
            assert!(
                ["engine:depth=3", "engine:nodes=100", "engine:level=2"]
                    .iter()
                    .all(|agent| !report(agent).book)
            );
            options.all_moves = true;
            let solution = game.solve(&options, &mut |_| {}).unwrap();
            assert!(solution.nodes > 0 && solution.moves.contains(&(read.best, solution.bounds)));
            assert_eq!(read.value, solution.bounds.value().map(f64::from));
        }
    }

    #[test]
    fn other_boards_and_variants_have_no_book() {
        let mut variant = Kalah::<crate::kalah::board::Wide>::new(6, 4, Capture::Standard);
        variant.variants.majority = true;
        assert_eq!(look_up(&variant, &variant.start()), None);
        let five = Kalah::<Narrow>::new(5, 4, Capture::Standard);
        assert_eq!(look_up(&five, &five.start()), None);
    }
}
