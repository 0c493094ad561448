//! Kalah's moves and positions as text.

use plyworks_core::{Error, Game, Notation, Player, Turn, parse_count, parse_seat};

use super::board::Board;
use super::rules::{Kalah, Pit, State};
use super::variants::{Pie, SWAP};
use crate::text::{counts, join, misshapen, remarks};

impl<B: Board> Notation for Kalah<B> {
    fn move_text(&self, pit: Pit) -> String {
        if pit == SWAP { "swap".into() } else { (pit + 1).to_string() }
    }

    fn position_text(&self, state: &State<B>) -> String {
        let row = |player| join((0..self.pits).map(|pit| state.board.pit(player, pit)), ",");
        let stores = join(Player::all(2).map(|player| state.board.store(player)), "-");
        let stage = state.pie().map_or(String::new(), |stage| format!(" {}", stage.word()));
        format!("{} {stores} {}{stage}", join(Player::all(2).map(row), "/"), state.mover())
    }

    fn parse_position(&self, text: &str) -> Result<State<B>, Error> {
        let shape = || misshapen(self, "both rows, the stores and the player");
        let mut words: Vec<&str> = text.split(' ').collect();
        let stage = [Pie::Opening, Pie::Offer].into_iter().find(|stage| {
            self.variants.swap && words.pop_if(|word| word.eq_ignore_ascii_case(stage.word())).is_some()
        });
        let [rows, stores, mover] = words[..] else { return Err(shape()) };
        let (rows, stores) =
            (rows.split_once('/').ok_or_else(shape)?, stores.split_once('-').ok_or_else(shape)?);
        let total = self.total();
        let rows = [
            counts("player 1's row", rows.0, self.pits, total)?,
            counts("player 2's row", rows.1, self.pits, total)?,
        ];
        let store = |text| parse_count("a store", text, 0..=total.into()).map(|count| count as u32);
        let stores = [store(stores.0)?, store(stores.1)?];
        let found: u32 = rows.iter().flatten().chain(&stores).sum();
        if found != total {
            let (pits, stones) = (self.pits, self.stones);
            return Err(Error::input(format!(
                "it has {found} stones, but a game with pits={pits},stones={stones} has {total}"
            )));
        }
        let board = B::from_fn(|lane| match (lane / B::HALF, lane % B::HALF) {
            (side, index) if index == B::HALF - 1 => stores[side] as i32,
            (side, index) => rows[side].get(index).map_or(0, |&count| count as i32),
        });
        let mut state = State::new(board, parse_seat(mover, 2)?);
        self.check_majority(&mut state);
        match stage {
            Some(stage) if stage.mover() != state.mover() => Err(Error::input(format!(
                "a position that ends with '{}' has player {} to move",
                stage.word(),
                stage.mover()
            ))),
            Some(stage) => Ok(state.at(stage)),
            // The first board never comes again, so it needs no word.
            None if board == self.start().board && state.mover() == Player::FIRST => Ok(self.start()),
            None => Ok(state),
        }
    }

    fn refusal(&self, state: &State<B>, text: &str) -> Option<String> {
        match text.parse::<usize>() {
            Ok(pit) if (1..=self.pits).contains(&pit) => {
                (state.board.pit(state.mover(), pit - 1) == 0).then(|| format!("pit {pit} is empty"))
            }
            _ if text == "swap" && self.variants.swap => Some("only player 2's first move may swap".into()),
            _ if text == "swap" => Some("the pie rule needs the option swap=true".into()),
            _ => Some(format!("a move is the number of a pit, from 1 to {}", self.pits)),
        }
    }

    fn remark(&self, state: &State<B>, pit: Pit) -> Option<String> {
        let effect = self.effect(state, state.mover(), pit);
        let mut after = *state;
        self.play(&mut after, pit);
        remarks([
            (pit == SWAP).then(|| "takes the other side".into()),
            (effect.captured > 0).then(|| format!("captures {}", effect.captured)),
            (effect.again && self.turn(&after) != Turn::Over).then(|| "moves again".into()),
        ])
    }
}
