//! What a page says about a game of Gomoku.

use plyworks_core::{Caption, Game, Guide, Notation, Piece, Player, Turn};

use super::board::{Point, is_five, run};
use super::caro;
use super::rules::{Gomoku, Rule, State};
use super::swap2::Stage;
use crate::bits::ones;

const SWAP2: &str = " Player 1 first places a black, a white and a black stone. Player 2 takes either colour, or \
    places a white and a black stone and lets player 1 choose. White then moves.";

pub(super) fn guide(game: &Gomoku) -> Guide {
    let (title, aim) = match game.rule {
        Rule::Freestyle => ("Gomoku", "Five or more in a row win, across, down or diagonally."),
        Rule::Standard => ("Gomoku", "Exactly five in a row win, across, down or diagonally. Six do not."),
        Rule::Renju => (
            "Renju",
            "Five in a row win, across, down or diagonally. Black may not make six in a row, two fours or two open \
             threes with one stone, unless it also makes five. A red cross marks each point that is forbidden to black.",
        ),
        Rule::Caro => ("Caro", "Exactly five in a row win, unless opposing stones stand at both ends."),
        Rule::Caro6 => {
            ("Caro", "Five in a row win, unless opposing stones stand at both ends. Six or more always win.")
        }
    };
    let (suffix, opening) = if game.swap2 { (", swap2", SWAP2) } else { ("", " Black moves first.") };
    let passes = if game.passes { " A player may pass." } else { "" };
    Guide::new(
        format_args!("{title}{suffix}"),
        format_args!("Click a point to place a stone. {aim}{opening}{passes} A full board is a draw."),
    )
}

/// The stones of every winning line.
fn fives(game: &Gomoku, state: &State) -> Vec<Point> {
    let mut stones = Vec::new();
    for (player, direction) in
        Player::all(2).flat_map(|player| (0..4).map(move |direction| (player, direction)))
    {
        for point in state.stones(player).iter() {
            let [own, opposing] =
                [player, player.other()].map(|side| state.stones(side).line(point, direction));
            let wins = match game.rule.is_caro() {
                true => caro::is_five(own, opposing, game.rule),
                false => is_five(own, game.rule.is_exact(player)),
            };
            stones.extend(
                ones(if wins { run(own).into() } else { 0 }).map(|place| point.along(direction, place)),
            );
        }
    }
    stones.sort_unstable();
    stones.dedup();
    stones
}

pub(super) fn caption(game: &Gomoku, state: &State) -> Caption {
    let mut caption = Caption::default();
    caption.prompt = game.question(state, "").map(|question| question.prompt);
    if state.stage() == Stage::Play {
        let colours = Player::all(2).map(|seat| state.colour(seat));
        caption.standings = colours.clone().map(|colour| ["Black", "White"][colour.index()].into()).collect();
        caption.pieces = colours.map(Piece::Stone).filter(|_| state.is_swapped()).collect();
    }
    if game.turn(state) == Turn::Over {
        caption.decisive = fives(game, state).into_iter().map(|point| game.move_text(point)).collect();
        caption.stage = Some(match caption.decisive.len() {
            1.. => "Five in a row".into(),
            0 if game.empty(state).count() == 0 => "The board is full".into(),
            0 => "Every empty point is forbidden to black".into(),
        });
    }
    caption
}
