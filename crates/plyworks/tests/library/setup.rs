//! Short ways to set up a game and ask about it.

use plyworks::author::Rng;
use plyworks::{Dice, Limits, LiveGame, Report, Solution, SolveOptions, Turn};

pub const GAMES: [&str; 5] = ["kalah", "cross-mancala", "chinese-checkers", "knockabout", "gomoku"];

pub fn after(spec: &str, moves: &str) -> LiveGame {
    let mut game = plyworks::open(spec).unwrap();
    game.play_all(moves).unwrap();
    game
}

pub fn at(spec: &str, position: &str) -> LiveGame {
    let mut game = plyworks::open(spec).unwrap();
    game.set_position(position).unwrap();
    game
}

/// `agent`, kept away from the user's cache folder.
pub fn uncached(agent: &str) -> String {
    match agent.split_once(':') {
        Some(("engine", options)) => format!("engine:cache=false,{options}"),
        _ => agent.into(),
    }
}

pub fn search(game: &LiveGame, agent: &str) -> Report {
    game.agent(&uncached(agent), 1).unwrap().choose(game, &Limits::default(), &mut |_| {}).unwrap()
}

pub fn solve(game: &LiveGame, adjust: impl FnOnce(&mut SolveOptions)) -> Solution {
    let mut options = SolveOptions::default();
    (options.cache, options.threads) = (false, Some(1));
    adjust(&mut options);
    game.solve(&options, &mut |_| {}).unwrap()
}

pub fn scores(game: &LiveGame) -> Vec<f32> {
    game.outcomes().unwrap().iter().map(|outcome| outcome.score).collect()
}

pub fn ranks(game: &LiveGame) -> Vec<u8> {
    game.outcomes().unwrap().iter().map(|outcome| outcome.rank).collect()
}

/// Positions with a player to move, from all stages of random games.
pub fn random_positions(spec: &str, count: usize) -> Vec<LiveGame> {
    let (start, mut rng) = (plyworks::open(spec).unwrap(), Rng::new(7));
    let (mut game, mut positions) = (start.clone(), Vec::new());
    while positions.len() < count {
        let legal = game.legal();
        if legal.is_empty() {
            game = start.clone();
            continue;
        }
        if matches!(game.turn(), Turn::Player(_)) && rng.below(6) == 0 {
            positions.push(game.clone());
        }
        game.play(&legal[rng.below(legal.len())]).unwrap();
    }
    positions
}

/// The game played to its end, each seat by its agent.
pub fn played_out(mut game: LiveGame, agents: &[&str], seed: u64) -> LiveGame {
    let mut agents: Vec<_> = (0..)
        .zip(agents)
        .map(|(seat, spec)| game.agent(&uncached(spec), 10 * seed + seat).unwrap())
        .collect();
    let mut dice = Dice::new(seed);
    loop {
        let next = match game.turn() {
            Turn::Player(player) => {
                agents[player.index()].choose(&game, &Limits::default(), &mut |_| {}).unwrap().best
            }
            Turn::Chance => game.roll(&mut dice).unwrap(),
            Turn::Over => return game,
        };
        game.play(&next).unwrap();
    }
}

/// How many of `games` the `agent` wins outright, from alternate seats.
pub fn wins(spec: &str, agent: &str, opponent: &str, games: u64) -> usize {
    let won = |&seed: &u64| {
        let (mut agents, seat) = ([opponent; 2], seed as usize % 2);
        agents[seat] = agent;
        ranks(&played_out(after(spec, ""), &agents, seed))[1 - seat] == 2
    };
    (0..games).filter(won).count()
}
