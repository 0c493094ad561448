//! Knockabout's moves and positions as text.

use plyworks_core::{Error, Game, Notation, Player, Turn, parse_count, parse_seat, quote};

use super::rules::{ARMY, Die, Knockabout, LOSING_DICE, Move, QUIET_LIMIT, State};
use crate::hex::DIRECTIONS;
use crate::text::{counter_text, join, misshapen, remarks, with_counter};

pub(super) fn face_text(die: Die) -> String {
    if die.face() == 0 { "?".into() } else { die.face().to_string() }
}

impl Knockabout {
    /// Reads `g7=d6/2`.
    fn parse_die(&self, text: &str, owner: Player) -> Result<(usize, Die), Error> {
        let parts = text.split_once("=d").and_then(|(cell, rest)| Some((cell, rest.split_once('/')?)));
        let (name, (sides, face)) =
            parts.ok_or_else(|| Error::input(format!("{} is not a die such as g7=d6/2", quote(text))))?;
        let cell = self.board.grid.find(name)?;
        let sides = ARMY.iter().map(|kind| kind.0).find(|known| known.to_string() == sides);
        let sides =
            sides.ok_or_else(|| Error::input(format!("the die in {name} must have 4, 6 or 8 sides")))?;
        let face = if face == "?" {
            0
        } else {
            parse_count(&format!("the face of the die in {name}"), face, 1..=sides.into())?
        };
        Ok((cell, Die::new(owner, sides, face as u8)))
    }

    fn check_dice(&self, dice: &[(usize, Die)]) -> Result<(), String> {
        for (place, &(cell, die)) in dice.iter().enumerate() {
            let earlier = dice[..place].iter();
            let alike = earlier
                .clone()
                .filter(|(_, other)| (other.owner(), other.sides()) == (die.owner(), die.sides()))
                .count();
            if earlier.clone().any(|&(other, _)| other == cell) {
                return Err(format!("two dice are in {}", self.board.grid.name(cell)));
            } else if ARMY.iter().any(|(sides, _, start)| *sides == die.sides() && alike == start[0].len()) {
                return Err(format!("player {} has more than {alike} d{}", die.owner(), die.sides()));
            } else if die.face() == 0 && earlier.clone().any(|(_, other)| other.face() == 0) {
                return Err("only one die can await its roll".into());
            }
        }
        Ok(())
    }
}

impl Notation for Knockabout {
    fn move_text(&self, mv: Move) -> String {
        match mv {
            Move::Slide { cell, direction } => {
                format!("{}:{}", self.board.grid.name(cell.into()), DIRECTIONS[usize::from(direction)].0)
            }
            Move::Roll(face) => format!("={face}"),
        }
    }

    fn position_text(&self, state: &State) -> String {
        let die = |(cell, die): (usize, Die)| {
            format!("{}=d{}/{}", self.board.grid.name(cell), die.sides(), face_text(die))
        };
        let army = |player| format!("{player}:{}", join(state.dice(player).map(die), ","));
        format!("{} {}{}", join(Player::all(2).map(army), " "), state.mover, counter_text(state.quiet.into()))
    }

    fn parse_position(&self, text: &str) -> Result<State, Error> {
        let (text, shape) =
            (text.to_ascii_lowercase(), || misshapen(self, "each player's dice and the player to move"));
        let ([first, second, mover], quiet) =
            with_counter(&text, "the count of quiet moves", QUIET_LIMIT.into()).ok_or_else(shape)?;
        let mut dice = Vec::new();
        for (player, army) in Player::all(2).zip([first, second]) {
            match army.strip_prefix(&format!("{player}:")).ok_or_else(shape)? {
                "" => return Err(Error::input(format!("player {player} has no dice"))),
                army => army
                    .split(',')
                    .try_for_each(|die| self.parse_die(die, player).map(|die| dice.push(die)))?,
            }
        }
        self.check_dice(&dice).map_err(Error::Input)?;
        let rolling = dice.iter().any(|(_, die)| die.face() == 0);
        let state = self.state(dice, parse_seat(mover, 2)?, quiet? as u8);
        let lost = [Player::FIRST, Player::SECOND].map(|player| self.lost_dice(&state, player));
        match lost {
            [LOSING_DICE, LOSING_DICE] => Err(Error::input("both players have lost")),
            _ if lost.iter().any(|&lost| lost > LOSING_DICE) => Err(Error::input(
                "the game ends with a player's fifth die in the gutter, so there cannot be more",
            )),
            _ if rolling && self.turn(&state) == Turn::Over => {
                Err(Error::input("no die is rolled once the game is over"))
            }
            _ => Ok(state),
        }
    }

    fn refusal(&self, state: &State, text: &str) -> Option<String> {
        let Some((name, direction)) = text.split_once(':') else {
            return Some("write a move as cell:direction".into());
        };
        Some(match self.board.grid.find(name) {
            Err(error) => error.to_string(),
            Ok(cell) if state.die(cell).is_none_or(|die| die.owner() != state.mover) => {
                format!("player {} has no die in {name}", state.mover)
            }
            _ if DIRECTIONS.iter().any(|&(known, _)| known == direction) => {
                "a die in the gutter can only move along it".into()
            }
            _ => format!("the directions are {}", join(DIRECTIONS.map(|(name, _)| name), ", ")),
        })
    }

    fn remark(&self, state: &State, mv: Move) -> Option<String> {
        let Move::Slide { cell, direction } = mv else { return None };
        let (name, mut told) = (|cell| self.board.grid.name(cell), Vec::new());
        self.follow(state, cell, direction, |from, to| {
            let fall =
                if self.board.in_gutter(to) && !self.board.in_gutter(from) { " in the gutter" } else { "" };
            told.push(match (from == usize::from(cell), from == to) {
                (true, true) => None,
                (true, false) => Some(format!("slides to {}{fall}", name(to))),
                (false, true) => Some(format!("hits {}", name(from))),
                (false, false) => Some(format!("knocks {} to {}{fall}", name(from), name(to))),
            });
        });
        remarks(told)
    }
}
