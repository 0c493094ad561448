//! The check of canonical keys: two positions that share one must play alike to the end.

use std::collections::{HashMap, VecDeque};

use plyworks_core::{Game, Notation, Rng, Score, Turn};

use super::Verdict;
use crate::agents::mover;
use crate::outlined;

/// Pairs are sought among so many positions near the start, and so many pairs are played out for so many plies.
const POSITIONS: usize = 3000;
const PAIRS: usize = 40;
const PLIES: usize = 200;

pub(super) fn check<G: Notation>(game: &G, start: &G::State, rng: &mut Rng) -> Verdict {
    let (mut waiting, mut seen, mut pairs) = (VecDeque::from([start.clone()]), HashMap::new(), Vec::new());
    while let Some(state) = waiting.pop_front() {
        if game.turn(&state) == Turn::Over {
            continue;
        } else if let Some(other) = seen.get(&game.canonical_key(&state)) {
            pairs.extend((*other != state).then(|| [state, G::State::clone(other)]));
            continue;
        } else if seen.len() + waiting.len() < POSITIONS {
            waiting.extend(
                outlined::moves(game, &state).into_iter().map(|mv| outlined::after(game, &state, mv)),
            );
        }
        seen.insert(game.canonical_key(&state), state);
    }
    rng.shuffle(&mut pairs);
    pairs.into_iter().take(PAIRS).try_for_each(|pair| play_out(game, pair, rng))
}

/// What a move leads to, as far as a value can depend on it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Sequel {
    End(Score),
    /// The canonical key, and whether the same player moves again.
    Play(u64, bool),
}

/// Each different sequel of `state`, in order, with its position.
fn sequels<G: Game>(game: &G, state: &G::State) -> Vec<(Sequel, G::State)> {
    let own = mover(game, state);
    let sequel = |after: G::State| match game.turn(&after) {
        Turn::Player(next) => (Sequel::Play(game.canonical_key(&after), next == own), after),
        _ => (Sequel::End(Score::of_ending(game, &after, own, 0)), after),
    };
    let mut all: Vec<_> =
        outlined::moves(game, state).into_iter().map(|mv| sequel(outlined::after(game, state, mv))).collect();
    all.sort_by(|a, b| a.0.cmp(&b.0));
    all.dedup_by(|a, b| a.0 == b.0);
    all
}

fn play_out<G: Notation>(game: &G, mut pair: [G::State; 2], rng: &mut Rng) -> Verdict {
    for _ in 0..PLIES {
        let [mut first, mut second] = pair.each_ref().map(|state| sequels(game, state));
        if first.iter().map(|(sequel, _)| sequel).ne(second.iter().map(|(sequel, _)| sequel)) {
            let [first, second] = pair.map(|state| game.position_text(&state));
            return Err(format!(
                "{first} and {second} share a canonical key, but their moves lead to different ends"
            ));
        }
        let place = rng.below(first.len());
        if matches!(first[place].0, Sequel::End(_)) {
            break;
        }
        pair = [first.swap_remove(place).1, second.swap_remove(place).1];
    }
    Ok(())
}
