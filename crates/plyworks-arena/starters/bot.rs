//! A Plyworks bot. Fill in the three hooks of `Bot`; `main` talks to the referee.
//!
//! Standard output belongs to the referee, so print your own notes with `eprintln!`.

use std::collections::hash_map::{HashMap, RandomState};
use std::hash::BuildHasher;

struct Bot {
    chance: RandomState,
}

impl Bot {
    /// A game starts. `game` is its spec, such as "kalah:pits=6,stones=4,capture=standard".
    fn start(_game: &str) -> Self {
        Self { chance: RandomState::new() }
    }

    /// Returns one of the `legal` moves.
    ///
    /// `position` is in the game's notation; in Kalah, "4,4,4,4,4,4/4,4,4,4,4,4 0-0 1" is both rows, the
    /// stores and your seat. `limits` has the milliseconds of "movetime", or of the clocks "p1time" and "p2time".
    fn choose_move(&mut self, position: &str, legal: &[String], _limits: &HashMap<&str, u64>) -> String {
        legal[self.chance.hash_one(position) as usize % legal.len()].clone()
    }

    /// Any player has made this move, or a die has been rolled.
    fn after_move(&mut self, _played: &str) {}
}

fn main() {
    let (mut game, mut position, mut legal, mut seen) = (String::new(), String::new(), Vec::new(), 0);
    let mut bot = None;
    for line in std::io::stdin().lines().map_while(Result::ok) {
        match (&line.split_whitespace().collect::<Vec<_>>()[..], &mut bot) {
            (["ugi"], _) => println!("ugiok"),
            (["isready"], _) => println!("readyok"),
            (["setoption", "name", "Game", "value", spec], _) => game = spec.to_string(),
            (["uginewgame"], _) => (bot, seen) = (Some(Bot::start(&game)), 0),
            (["position", words @ ..], Some(bot)) => {
                for played in words.iter().skip_while(|&&word| word != "moves").skip(1 + seen) {
                    bot.after_move(played);
                    seen += 1;
                }
            }
            (["state", words @ ..], _) => position = words.join(" "),
            (["legal", words @ ..], _) => legal = words.iter().map(|word| word.to_string()).collect(),
            (["go", words @ ..], Some(bot)) => {
                let limits = words.chunks_exact(2).map(|pair| (pair[0], pair[1].parse().unwrap_or(0)));
                println!("bestmove {}", bot.choose_move(&position, &legal, &limits.collect()));
            }
            (["quit"], _) => return,
            _ => {}
        }
    }
}
