//! Playing a game out to its end.

use std::ops::Range;

use plyworks_core::{Game, MAX_PLAYERS, Player, Rng, Turn};

use crate::kit::PickMove;

/// For each player, the share of the others that they beat; a tie counts half.
pub(super) type Rewards = [f32; MAX_PLAYERS];

pub(super) const DRAW: Rewards = [0.5; MAX_PLAYERS];

#[inline(always)]
pub(super) fn win_for(winner: Player) -> Rewards {
    std::array::from_fn(|index| f32::from(index == winner.index()))
}

/// The rewards of a finished game.
#[inline(always)]
pub(super) fn rewards<G: Game>(game: &G, state: &G::State) -> Rewards {
    let players = Player::all(game.players());
    let mut rewards = [0.0; MAX_PLAYERS];
    for player in players.clone() {
        let own = game.outcome(state, player).rank;
        let others =
            players.clone().filter(|&other| other != player).map(|other| game.outcome(state, other).rank);
        let halves: u8 = others.map(|rank| u8::from(rank >= own) + u8::from(rank > own)).sum();
        rewards[player.index()] = f32::from(halves) / (2 * (game.players() - 1)) as f32;
    }
    rewards
}

/// One of `faces`, drawn by its weight.
pub(super) fn draw(faces: Range<usize>, weight: impl Fn(usize) -> u16, rng: &mut Rng) -> usize {
    let total = faces.clone().map(|face| usize::from(weight(face))).sum();
    crate::chance::face_at(faces.clone().map(weight), rng.below(total)) + faces.start
}

/// Plays one more move of a playout, or gives its rewards if it is decided.
#[inline(always)]
pub(super) fn step<G: Game>(
    game: &G,
    state: &mut G::State,
    guide: Option<PickMove<G>>,
    rng: &mut Rng,
    moves: &mut Vec<G::Move>,
) -> Option<Rewards> {
    if let Some(winner) = game.certain_winner(state) {
        return Some(win_for(winner));
    }
    let mv = match (game.turn(state), guide) {
        (Turn::Player(_), None) => game.random_move(state, rng, moves),
        (Turn::Player(_), Some(guide)) => {
            moves.clear();
            game.moves(state, moves);
            guide(game, state, moves, rng)
        }
        (Turn::Chance, _) if G::CHANCE => {
            moves.clear();
            game.moves(state, moves);
            moves[draw(0..moves.len(), |face| game.weight(state, moves[face]), rng)]
        }
        _ => return Some(rewards(game, state)),
    };
    game.play(state, mv);
    None
}
