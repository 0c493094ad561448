//! Kalah as the protocols of two courses write it: Manchester's, and the Kalah Game Protocol of Erlangen.

use plyworks::{Error, LiveGame, Player};
use plyworks_core::quote;

pub(crate) const GAME: &str = "kalah";
pub(crate) const SWAP: &str = "swap";

/// One side of the board: its pits in sowing order, and then its store.
type Side = Vec<i32>;

/// The side of `player`, and then the other.
fn sides(game: &LiveGame, player: Player) -> [Side; 2] {
    let mut first = game.numbers();
    let second = first.split_off(first.len() / 2);
    if player == Player::FIRST { [first, second] } else { [second, first] }
}

fn listed(counts: &[i32]) -> String {
    counts.iter().map(i32::to_string).collect::<Vec<_>>().join(",")
}

fn counts(text: &str) -> Option<Vec<i32>> {
    text.split(',').map(|count| count.trim().parse::<u16>().ok().map(i32::from)).collect()
}

fn misshapen(board: &str) -> Error {
    Error::input(format!("{} is not a Kalah board", quote(board)))
}

/// The options of the game that has these `counts` in all its pits and stores.
fn size(counts: &[i32]) -> Option<String> {
    let (pits, total) =
        ((counts.len() / 2).checked_sub(1)?, counts.iter().map(|&count| count as usize).sum::<usize>());
    let stones = total.checked_div(2 * pits).filter(|stones| 2 * pits * stones == total)?;
    Some(format!("{GAME}:pits={pits},stones={stones}"))
}

/// Manchester's board: North and then South, which is player 1's side until a swap.
pub(crate) fn manchester_board(game: &LiveGame) -> String {
    let has_swapped = game.history().iter().any(|played| played == SWAP);
    listed(&sides(game, if has_swapped { Player::FIRST } else { Player::SECOND }).concat())
}

/// The spec of the game to which Manchester's `board` belongs.
pub(crate) fn manchester_spec(board: &str) -> Result<String, Error> {
    counts(board).and_then(|counts| Some(size(&counts)? + ",swap=true")).ok_or_else(|| misshapen(board))
}

/// KGP's board, on which the player to move is always South.
pub(crate) fn kgp_board(game: &LiveGame, mover: Player) -> String {
    let [own, other] = sides(game, mover);
    let pits = own.len() - 1;
    format!("<{pits},{},{},{},{}>", own[pits], other[pits], listed(&own[..pits]), listed(&other[..pits]))
}

/// The spec and the position of KGP's `board`.
pub(crate) fn kgp_position(board: &str) -> Result<(String, String), Error> {
    let read = || match &counts(board.strip_prefix('<')?.strip_suffix('>')?)?[..] {
        [pits, cells @ ..] if cells.len() == 2 * *pits as usize + 2 => {
            let (own, other) = cells[2..].split_at(*pits as usize);
            Some((size(cells)?, format!("{}/{} {}-{} 1", listed(own), listed(other), cells[0], cells[1])))
        }
        _ => None,
    };
    read().ok_or_else(|| misshapen(board))
}

/// A line of KGP: `[ID][@REF] NAME ARGUMENT ..`.
pub(crate) struct KgpLine<'a> {
    pub id: &'a str,
    pub reference: &'a str,
    pub name: &'a str,
    /// The first, or nothing.
    pub argument: &'a str,
}

impl<'a> KgpLine<'a> {
    pub fn new(line: &'a str) -> Self {
        let mut words = line.split_whitespace().peekable();
        let head =
            words.next_if(|word| word.chars().all(|c| c.is_ascii_digit() || c == '@')).unwrap_or_default();
        let (id, reference) = head.split_once('@').unwrap_or((head, ""));
        let [name, argument] = [(); 2].map(|()| words.next().unwrap_or_default());
        Self { id, reference, name, argument: argument.trim_matches('"') }
    }

    /// The line that answers it with `text`, without its line feed.
    pub fn reply(&self, text: &str) -> String {
        if self.id.is_empty() { format!("{text}\r") } else { format!("@{} {text}\r", self.id) }
    }
}

#[cfg(test)]
mod tests {
    use plyworks::Turn;
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn boards_are_written_as_the_courses_write_them() {
        let (spec, position) = kgp_position("<3,10,2,1,2,3,4,2,0>").unwrap();
        assert_eq!((&*spec, &*position), ("kalah:pits=3,stones=4", "1,2,3/4,2,0 10-2 1"));
        let mut game = plyworks::open("kalah:pits=3,stones=2,swap=true").unwrap();
        for played in ["2", SWAP] {
            game.play(played).unwrap();
            assert_eq!(manchester_board(&game), "2,2,2,0,2,0,3,1");
        }
        assert_eq!(manchester_spec("2,2,2,0,2,0,3,1").unwrap(), "kalah:pits=3,stones=2,swap=true");
    }

    #[test]
    fn only_a_number_is_an_id_to_repeat() {
        assert_eq!(KgpLine::new("8@4 ping").reply("pong"), "@8 pong\r");
        let line = KgpLine::new("8\u{1b}[2J ping");
        assert_eq!((line.id, line.name), ("", "8\u{1b}[2J"));
    }

    proptest! {
        #![proptest_config(crate::properties::config(64))]

        #[test]
        fn a_kgp_board_reads_back_with_the_same_moves(pits in 1..=12, stones in 1..=12, picks in any::<[usize; 9]>()) {
            let mut game = plyworks::open(&format!("kalah:pits={pits},stones={stones}"))?;
            for pick in picks {
                let Turn::Player(mover) = game.turn() else { break };
                let (spec, position) = kgp_position(&kgp_board(&game, mover))?;
                let mut seen = plyworks::open(&spec)?;
                seen.set_position(&position)?;
                prop_assert_eq!((sides(&seen, Player::FIRST), seen.legal()), (sides(&game, mover), game.legal()));
                game.play(&game.legal()[pick % seen.legal().len()])?;
            }
        }

        #[test]
        fn any_board_is_read_or_refused(text in "<?((0|1|2|65535|x)?,?){0,8}>?") {
            prop_assert!(kgp_position(&text).map_or(true, |(spec, _)| spec.starts_with(GAME)));
            prop_assert!(manchester_spec(&text).map_or(true, |spec| !spec.contains("pits=0")));
        }
    }
}
