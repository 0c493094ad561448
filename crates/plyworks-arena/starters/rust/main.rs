//! A Plyworks bot. Write your search in `choose_move`; `main` talks to the referee.
//! The rules are in kalah.rs.
//!
//! Standard output belongs to the referee, so print your own notes with `eprintln!`.

mod kalah;

use std::collections::hash_map::{HashMap, RandomState};
use std::hash::BuildHasher;

use kalah::{Move, Position, GAME};

struct Bot {
    chance: RandomState,
}

impl Bot {
    /// A game starts. `spec` is its name with its options, and `Position::start(spec)` its usual start.
    fn start(_spec: &str) -> Self {
        Self { chance: RandomState::new() }
    }

    /// Returns one of the legal moves. You are the player `position.turn`.
    ///
    /// `limits` has the milliseconds of "movetime", or of the clocks "p1time", "p2time" and so on.
    fn choose_move(&mut self, position: &Position, _limits: &HashMap<&str, u64>) -> Move {
        let moves = position.legal_moves();
        // To look one move ahead, take the move after which your score is highest:
        // let value = |mv: &Move| position.play(*mv).score(position.turn);
        // return moves.into_iter().max_by(|a, b| value(a).total_cmp(&value(b))).unwrap();
        moves[self.chance.hash_one(position) as usize % moves.len()]
    }

    /// Any player has made this move, or a die has been rolled.
    fn after_move(&mut self, _played: &str) {}
}

fn main() {
    let (mut spec, mut state, mut seen) = (GAME.to_string(), String::new(), 0);
    let mut bot = None;
    for line in std::io::stdin().lines().map_while(Result::ok) {
        match (&line.split_whitespace().collect::<Vec<_>>()[..], &mut bot) {
            (["ugi"], _) => println!("ugiok"),
            (["isready"], _) => println!("readyok"),
            (["setoption", "name", "Game", "value", value], _) => {
                spec = value.to_string();
                assert!(spec.split(':').next() == Some(GAME), "This bot plays {GAME}, not {spec}.");
            }
            (["uginewgame"], _) => (bot, seen) = (Some(Bot::start(&spec)), 0),
            (["position", words @ ..], Some(bot)) => {
                for played in words.iter().skip_while(|&&word| word != "moves").skip(1 + seen) {
                    bot.after_move(played);
                    seen += 1;
                }
            }
            (["state", words @ ..], _) => state = words.join(" "),
            (["go", words @ ..], Some(bot)) => {
                let limits = words.chunks_exact(2).map(|pair| (pair[0], pair[1].parse().unwrap_or(0)));
                println!("bestmove {}", bot.choose_move(&Position::parse(&spec, &state), &limits.collect()));
            }
            (["quit"], _) => return,
            _ => {}
        }
    }
}
