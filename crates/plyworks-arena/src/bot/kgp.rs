//! The client's side of the Kalah Game Protocol.

use plyworks::{Error, Limits, LiveGame, Report};
use plyworks_core::quote;

use super::{Bot, Interruption, Protocol};
use crate::courses::{GAME, KgpLine, kgp_position};

/// Unless a game is `named`, each board is played to the last stone. Whoever wins that also wins by a majority.
pub(super) fn serve(bot: &mut Bot<'_>, named: Option<&str>) -> Result<(), Error> {
    let first = bot.registry.open(named.unwrap_or(GAME))?;
    Protocol::Kgp.check(&first)?;
    bot.prepare(&first)?;
    while let Some(text) = bot.next_line() {
        let line = KgpLine::new(&text);
        match line.name {
            "kgp" if line.argument == "1" => bot.say("set info:name \"Plyworks\"\r\nmode freeplay\r"),
            "kgp" => {
                return Err(Error::Failed(format!(
                    "the server speaks {}, and we speak version 1",
                    quote(&text)
                )));
            }
            "state" => {
                let (spec, position) = kgp_position(line.argument)?;
                let mut game = bot.registry.open(named.unwrap_or(&spec))?;
                game.set_position(&position)?;
                answer(bot, &game, &line)?;
            }
            "ping" => bot.say(&line.reply("pong")),
            "goodbye" => break,
            _ => {}
        }
    }
    Ok(())
}

/// The server does not say how long it will wait, so each better move is sent as it is found.
fn answer(bot: &mut Bot<'_>, game: &LiveGame, state: &KgpLine<'_>) -> Result<(), Error> {
    let judge = |text: &str| match KgpLine::new(text) {
        KgpLine { name: "stop", reference, .. } if reference == state.id => Interruption::Stop,
        KgpLine { name: "goodbye", .. } => Interruption::StopAndKeep,
        KgpLine { name: "state" | "stop", .. } => Interruption::Keep,
        ping @ KgpLine { name: "ping", .. } => Interruption::Answer(ping.reply("pong")),
        _ => Interruption::Ignore,
    };
    let offer = |report: &Report| state.reply(&format!("move {}", report.best));
    let report = bot.think(game, (Limits::default(), false), judge, |report| Some(offer(report)))?;
    bot.say(&format!("{}\n{}", offer(&report), state.reply("yield")));
    Ok(())
}
