//! A played game without its moves, and what it counts for.

use plyworks::Outcome;
use xxhash_rust::xxh3::Xxh3;

pub(crate) struct Summary {
    pub number: usize,
    /// The entrant in each seat.
    pub entrants: Vec<usize>,
    pub outcomes: Vec<Outcome>,
    pub forfeited: bool,
    /// The same for games in which the same players made the same moves from the same seats, to the same result.
    pub identity: u64,
}

/// The words of `text`, each after one space, since another release may have quoted or wrapped them differently.
fn bare_words(text: &str) -> Vec<u8> {
    let mut buffer = vec![b' '; text.len() + 1];
    let (words, mut rest, mut length, mut in_word) = (&mut buffer[..], text.as_bytes(), 0, false);
    // This crate is built for size, where an iterator would cost a call for each byte.
    while let [byte, tail @ ..] = rest {
        let is_gap = matches!(byte, b'\0'..=b' ' | b'"' | b'\'');
        if !is_gap {
            length += if in_word { 1 } else { 2 };
            words[length - 1] = *byte;
        }
        (rest, in_word) = (tail, !is_gap);
    }
    buffer.truncate(length);
    buffer
}

impl Summary {
    /// `record` is the text that is stored. Its lines are picked out and not parsed, which would take most of the
    /// time of the standings.
    pub fn new(
        number: usize,
        entrants: Vec<usize>,
        outcomes: Vec<Outcome>,
        forfeited: bool,
        record: &str,
    ) -> Self {
        let mut hash = Xxh3::new();
        entrants.iter().for_each(|entrant| hash.update(&entrant.to_le_bytes()));
        outcomes.iter().for_each(|outcome| hash.update(&[outcome.rank]));
        let head = record.split_once("\nranks = ").map_or(record, |(head, _)| head);
        let (head, moves) = head.split_once("\nmoves = ").unwrap_or_default();
        let position = head.lines().find(|line| line.starts_with("position = "));
        [position.unwrap_or_default(), moves].into_iter().for_each(|text| hash.update(&bare_words(text)));
        Self { number, entrants, outcomes, forfeited, identity: hash.digest() }
    }

    /// Whether the player in `seat` forfeited. Several do if they all fail to start, and each then ranks last.
    pub fn offends(&self, seat: usize) -> bool {
        self.forfeited && usize::from(self.outcomes[seat].rank) == self.outcomes.len()
    }

    /// Whether a forfeit left nothing to say of the players but who offended: at a table of three or more, or with
    /// nobody left to win.
    pub fn is_void(&self) -> bool {
        self.forfeited && (self.outcomes.len() > 2 || self.offends(0) && self.offends(1))
    }

    /// Whether the game counts for the player in `seat`.
    pub fn counts_for(&self, seat: usize) -> bool {
        !self.is_void() || self.offends(seat)
    }

    /// The points of the player in `seat` against the one in `other`.
    pub fn points(&self, seat: usize, other: usize) -> f64 {
        let lead = i32::from(self.outcomes[other].rank) - i32::from(self.outcomes[seat].rank);
        if self.offends(seat) { 0.0 } else { f64::from(1 + lead.signum()) / 2.0 }
    }

    /// 0 for a win, 1 for a shared first place and 2 for anything less.
    pub fn verdict(&self, seat: usize) -> usize {
        match (self.outcomes[seat].rank, self.outcomes.iter().filter(|outcome| outcome.rank == 1).count()) {
            (1, 1) => 0,
            (1, _) => 1,
            _ => 2,
        }
    }
}

#[cfg(test)]
mod tests {
    use plyworks::Player;
    use plyworks_core::Rng;

    use super::*;
    use crate::{Ending, Record};

    proptest::proptest! {
        #![proptest_config(crate::properties::config(256))]

        #[test]
        fn bare_words_are_those_that_splitting_gives(text in "[a1é \n\"']{0,20}") {
            let words = text.split([' ', '\n', '"', '\'']).filter(|word| !word.is_empty());
            assert_eq!(bare_words(&text), String::from_iter(words.map(|word| format!(" {word}"))).as_bytes());
        }
    }

    #[test]
    fn identities_agree_exactly_where_the_parsed_games_do() {
        let mut rng = Rng::new(1);
        let games: Vec<_> = std::iter::repeat_with(|| {
            let mut game = plyworks::open("kalah").unwrap();
            if rng.below(2) == 0 {
                game.set_position("5,4,4,4,4,3/4,4,4,4,4,4 0-0 1").unwrap();
            }
            let mut record = Record::of(&game);
            record.moves = vec!["1".into(); 60 * rng.below(2)];
            record.moves.push(rng.below(2).to_string());
            record.seats = vec![format!("moves = {}", rng.word()); 2];
            record.forfeited(
                &game,
                Player::new(rng.below(2)),
                Ending::Time,
                format!("\nmoves = {}", rng.word()),
            );
            let outcomes = record.outcomes.clone().unwrap();
            let identity = Summary::new(0, vec![0, 1], outcomes, true, &record.native()).identity;
            (identity, (record.position, record.moves, record.outcomes))
        })
        .take(60)
        .collect();
        assert!(games.iter().all(|one| games.iter().all(|other| (one.0 == other.0) == (one.1 == other.1))));
    }
}
