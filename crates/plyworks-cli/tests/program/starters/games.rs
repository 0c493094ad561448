//! The seeded games that hold the starters' rules to ours.

use std::sync::LazyLock;

use plyworks::{Dice, Limits, LiveGame, Turn};
use serde_json::Value;

/// Each spec, and how many random games of it are played. A game's first spec is also the one for `check-bot`.
pub const SPECS: &[(&str, usize)] = &[
    ("kalah:pits=4,stones=3,capture=empty", 10),
    ("kalah", 10),
    ("kalah:capture=opposite", 10),
    ("kalah:pits=3,swap=true", 20),
    ("kalah:end=majority", 10),
    ("kalah:pits=1,stones=1", 1),
    ("kalah:pits=2,stones=5", 10),
    ("kalah:pits=12,stones=12", 1),
    ("cross-mancala:stones=1", 4),
    ("cross-mancala", 2),
    ("cross-mancala:stones=6", 2),
    ("chinese-checkers:rounds=12,goal=own", 1),
    ("chinese-checkers:players=3,rounds=1", 3),
    ("chinese-checkers:players=4,rounds=8", 1),
    ("chinese-checkers:players=5,rounds=8,goal=own", 1),
    ("chinese-checkers:players=6,rounds=20", 1),
    ("knockabout", 8),
    ("gomoku:size=7,rule=renju", 8),
    ("gomoku:size=9,rule=renju", 3),
    ("gomoku:size=5", 4),
    ("gomoku:size=8", 6),
    ("gomoku:size=8,rule=standard", 6),
    ("gomoku", 1),
    ("connect-four:columns=4,rows=4", 20),
    ("connect-four", 10),
    ("connect-four:columns=8,rows=7", 5),
    ("othello:size=4", 40),
    ("othello:size=6", 4),
    ("othello", 2),
];

/// What random games seldom reach: a spec, a position, and moves. The game then goes on at random.
const RARE: &[(&str, &str, &str)] = &[
    // A sowing of several laps, and the end by quiet moves.
    ("cross-mancala:stones=2", "0,38,0,0,0/1,0,0,0,0/0,0,0,0,0/0,0,0,0,0 0,1,0,0 1", "2:cw:rsr"),
    ("cross-mancala:stones=1", "1,0,0,0,0/0,0,0,0,0/0,0,0,0,0/0,1,0,0,0 5,4,4,5 1 99", "1:ccw"),
    // A pass.
    (
        "chinese-checkers:players=3,rounds=2",
        "a1,b1,b2,c1,c2,c3,d1,d2,d3,d4/e5,e6,e7,e8,e9,f4,f5,f6,f7,f8/f9,i1,i2,i3,i4,i5,i6,i7,i8,i9 1",
        "pass",
    ),
    // Player 2 fills player 1's goal, which wins for player 1, but not under goal=own.
    ("chinese-checkers", "b1,b2,c1,c2,c3,d1,d2,d3,e5,q1/m5,n2,n3,n4,o1,o2,o3,p1,p2,a1 2", "m5-n1"),
    (
        "chinese-checkers:goal=own,rounds=2",
        "i1,i2,i3,i4,i5,i6,i7,i8,i9,q1/m5,n2,n3,n4,o1,o2,o3,p1,p2,a1 2",
        "m5-n1",
    ),
    // A knock round a corner of the gutter, a blocked shot, and the draw by quiet moves, with no roll after it.
    ("knockabout", "1:a5=d6/5,g7=d4/1 2:c9=d8/2,g3=d4/1 1 196", "a5:e"),
    ("knockabout", "1:g9=d6/4 2:g11=d4/2,g13=d8/7 1 199", "g9:e"),
    // Six in a row win under freestyle, and for white under renju, but not under standard.
    ("gomoku:size=6", "a1,b1,c1,e1,f1/a3,b3,c3,e3,f3 1", "d1"),
    ("gomoku:size=6,rule=renju", "a1,b1,c1,e1,f1/a3,b3,c3,e3,f3 1", "a6 d3"),
    ("gomoku:size=6,rule=standard", "a1,b1,c1,e1,f1/a3,b3,c3,e3,f3 1", "d1 d3"),
    // A draw in which the empty squares are shared.
    ("othello:size=4", "XO../..../..../.OOO X", "c1"),
];

const SHORTEST_GAME: &str =
    include_str!("../../../../plyworks/tests/vectors/chinese-checkers-shortest-game.txt");
const RENJU_FOULS: &str = include_str!("../../../../plyworks/tests/vectors/renju-forbidden.jsonl");

/// A game for a starter's rules to replay.
pub struct Replay {
    /// `SPEC|PLAYERS|POSITION|MOVES`, with no position for the start.
    pub line: String,
    /// For each position, `TEXT | TURN OR RESULT | LEGAL MOVES`. It is to be printed twice, once all moves are
    /// made: from the position that was played, and from its text.
    pub expected: Vec<String>,
}

fn describe(game: &LiveGame) -> String {
    let turn = match (game.turn(), game.outcomes()) {
        (Turn::Player(player), _) => player.index().to_string(),
        (_, None) => "chance".into(),
        (_, Some(outcomes)) => {
            // Adding zero turns a negative zero into a plain one.
            let each = outcomes.iter().map(|outcome| format!("{}:{:.1}", outcome.rank, outcome.score + 0.0));
            each.collect::<Vec<_>>().join(" ")
        }
    };
    format!("{} | {turn} | {}", game.position(), game.legal().join(" ")).trim_end().into()
}

impl Replay {
    fn new(mut game: LiveGame) -> Self {
        let (setup, moves) = (game.setup().unwrap_or_default(), game.history().join(" "));
        let (line, mut expected) =
            (format!("{}|{}|{setup}|{moves}", game.spec(), game.players()), vec![describe(&game)]);
        while game.undo() {
            expected.push(describe(&game));
        }
        expected.reverse();
        Self { line, expected }
    }
}

fn after(spec: &str, position: &str, moves: &str) -> LiveGame {
    let mut game = plyworks::registry().open(spec).unwrap();
    if !position.is_empty() {
        game.set_position(position).unwrap();
    }
    game.play_all(moves).unwrap();
    game
}

fn finished(mut game: LiveGame, dice: &mut Dice) -> LiveGame {
    while game.turn() != Turn::Over {
        let legal = game.legal();
        game.play(&legal[dice.below(legal.len())]).unwrap();
    }
    game
}

/// Random games of Chinese Checkers are never won, so `greedy` plays this one.
fn won_race(spec: &str) -> LiveGame {
    let mut game = after(spec, "", "");
    let mut greedy = game.agent("greedy", 1).unwrap();
    while game.turn() != Turn::Over {
        let report = greedy.choose(&game, &Limits::default(), &mut |_| {}).unwrap();
        game.play(&report.best).unwrap();
    }
    assert!(game.plies() < 150 * game.players(), "nobody has won {spec}");
    game
}

/// A game of renju that white wins because black has only forbidden points left.
fn stuck_black(dice: &mut Dice) -> LiveGame {
    let is_stuck = |game: &LiveGame| {
        let mut freestyle = after("gomoku:size=6", "", "");
        freestyle.play_all(&game.history().join(" ")).is_ok() && freestyle.turn() != Turn::Over
    };
    let mut games = (0..10_000).map(|_| finished(after("gomoku:size=6,rule=renju", "", ""), dice));
    games.find(is_stuck).expect("black is stuck in one of the games")
}

pub static REPLAYS: LazyLock<Vec<Replay>> = LazyLock::new(|| {
    let (dice, mut games) = (&mut Dice::new(1), Vec::new());
    for &(spec, count) in SPECS {
        games.extend((0..count).map(|_| finished(after(spec, "", ""), dice)));
    }
    games.extend(RARE.iter().map(|(spec, position, moves)| finished(after(spec, position, moves), dice)));
    games.push(after("chinese-checkers:goal=own", "", SHORTEST_GAME.lines().last().unwrap()));
    games.push(won_race("chinese-checkers:players=3"));
    games.push(stuck_black(dice));
    games.push(after("gomoku:size=22", "", "v22 a1 v9 i10"));
    for row in RENJU_FOULS.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let game = after(row["game"].as_str().unwrap(), "", row["moves"].as_str().unwrap());
        games.push(after(game.spec(), &game.position(), ""));
    }
    games.into_iter().map(Replay::new).collect()
});
