//! Every game's positions and moves: a letter from `a` for the game, a position, and on later lines moves.
#![no_main]

use plyworks::{LiveGame, Player};
use plyworks_fuzz::{GAMES, accepted};

/// Whatever was accepted must read back, and must be fit to show, to score and to play on.
fn examine(game: &LiveGame) {
    let (mut copy, legal) = (game.clone(), game.legal());
    copy.set_position(&game.position()).unwrap();
    assert_eq!((copy.position(), copy.legal()), (game.position(), legal.clone()));
    assert_eq!(legal.is_empty(), game.outcomes().is_some());
    let _ = (game.scene(), game.numbers(), game.forfeit(Player::FIRST));
    game.explain(None, None, Player::FIRST).unwrap();
    for mv in legal.first().into_iter().chain(legal.last()) {
        copy.play(mv).unwrap();
        copy.clone().set_position(&copy.position()).unwrap();
        copy.undo();
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut letters = text.chars();
    let mut game =
        GAMES[(letters.next().unwrap_or('a') as usize).abs_diff('a' as usize) % GAMES.len()].clone();
    let mut lines = letters.as_str().lines();
    if accepted(game.set_position(lines.next().unwrap_or_default())).is_some() {
        examine(&game);
    }
    for line in lines.take(12) {
        let _ = (game.remark(line), game.question(line));
        accepted(game.play_all(line));
    }
    if game.plies() > 0 {
        examine(&game);
    }
});
