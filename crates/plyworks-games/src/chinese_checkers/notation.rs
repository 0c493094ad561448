//! Chinese Checkers' moves and positions as text.

use plyworks_core::{Error, Game, Notation, Player, parse_seat};

use super::rules::{ChineseCheckers, Move, PASS, State};
use super::star::MARBLES;
use crate::bits::cells;
use crate::text::{counter_text, join, misshapen, with_counter};

impl Notation for ChineseCheckers {
    fn move_text(&self, mv: Move) -> String {
        if mv == PASS {
            "pass".into()
        } else {
            join([mv.from, mv.to].map(|hole| self.star.grid.name(hole.into())), "-")
        }
    }

    fn position_text(&self, state: &State) -> String {
        let army = |player| join(cells(state.marbles(player)).map(|hole| self.star.grid.name(hole)), ",");
        format!(
            "{} {}{}",
            join(Player::all(self.players()).map(army), "/"),
            state.mover,
            counter_text(state.played)
        )
    }

    fn parse_position(&self, text: &str) -> Result<State, Error> {
        let shape = || misshapen(self, "each player's holes and the player to move");
        let ([armies, mover], played) =
            with_counter(text, "the number of moves played", self.most_moves).ok_or_else(shape)?;
        let (found, players) = (armies.split('/').count(), self.players());
        if found != players {
            return Err(Error::input(format!(
                "it has marbles for {found} players, but the game has players={players}"
            )));
        }
        let (mut marbles, mut occupied) = (Vec::new(), 0_u128);
        for (player, army) in Player::all(players).zip(armies.split('/')) {
            let before = occupied;
            for name in army.split(',') {
                let hole = self.star.grid.find(name)?;
                if occupied >> hole & 1 == 1 {
                    return Err(Error::input(format!("two marbles are in {}", self.star.grid.name(hole))));
                }
                occupied |= 1 << hole;
            }
            let count = (occupied ^ before).count_ones() as usize;
            if count != MARBLES {
                return Err(Error::input(format!("player {player} needs {MARBLES} marbles, not {count}")));
            }
            marbles.push(occupied ^ before);
        }
        let state = self.state(marbles.into_iter(), parse_seat(mover, players)?, played?);
        match Player::all(players).filter(|&player| self.has_won(&state, player)).collect::<Vec<_>>()[..] {
            [first, second, ..] => Err(Error::input(format!("players {first} and {second} have both won"))),
            _ => Ok(state),
        }
    }

    fn refusal(&self, state: &State, text: &str) -> Option<String> {
        let Some((from, to)) = text.split_once('-') else {
            return Some(
                if text == "pass" {
                    "only a player with no move may pass"
                } else {
                    "write a move as from-to"
                }
                .into(),
            );
        };
        Some(match (self.star.grid.find(from), self.star.grid.find(to)) {
            (Err(error), _) | (_, Err(error)) => error.to_string(),
            (Ok(hole), _) if state.marbles(state.mover) >> hole & 1 == 0 => {
                format!("player {} has no marble in {from}", state.mover)
            }
            (_, Ok(hole)) if state.occupied() >> hole & 1 == 1 => format!("{to} is taken"),
            _ => format!("no step or chain of hops leads from {from} to {to}"),
        })
    }

    fn remark(&self, state: &State, mv: Move) -> Option<String> {
        let path = self.star.path(mv.from.into(), mv.to.into(), state.occupied());
        (path.len() > 2)
            .then(|| format!("hops {}", join(path.into_iter().map(|hole| self.star.grid.name(hole)), " > ")))
    }
}
