//! The bot's side of Manchester's Kalah protocol.

use plyworks::{Error, Limits, LiveGame};
use plyworks_core::quote;

use super::{Bot, Interruption, Protocol};
use crate::courses::{SWAP, manchester_board, manchester_spec};

/// The first mover is not told the size of the board, and must assume the course's.
const COURSE: &str = "kalah:pits=7,stones=7,swap=true";

pub(super) fn serve(bot: &mut Bot<'_>, named: Option<&str>) -> Result<(), Error> {
    let mut game = bot.registry.open(named.unwrap_or(COURSE))?;
    Protocol::Mkagent.check(&game)?;
    bot.prepare(&game)?;
    while let Some(line) = bot.next_line() {
        match line.split(';').collect::<Vec<_>>()[..] {
            ["START", "South"] => answer(bot, &mut game)?,
            ["CHANGE", played, board, turn] => {
                if named.is_none() && game.plies() == 0 {
                    game = bot.registry.open(&manchester_spec(board)?)?;
                }
                if game.play(played).is_err() || manchester_board(&game) != board {
                    let cause = format!("the referee's {} does not follow in {}", quote(&line), game.spec());
                    return Err(Error::Failed(format!("{cause}; name its game with --game")));
                } else if turn == "YOU" {
                    answer(bot, &mut game)?;
                }
            }
            ["END"] => break,
            _ => {}
        }
    }
    Ok(())
}

/// A sowing is played when the referee reports it, but a swap is never reported to its maker.
fn answer(bot: &mut Bot<'_>, game: &mut LiveGame) -> Result<(), Error> {
    let judge = |line: &str| if line == "END" { Interruption::StopAndKeep } else { Interruption::Keep };
    let best = bot.think(game, (Limits::default(), false), judge, |_| None)?.best;
    bot.say(&if best == SWAP { "SWAP".into() } else { format!("MOVE;{best}") });
    if best == SWAP { game.play(SWAP) } else { Ok(()) }
}
