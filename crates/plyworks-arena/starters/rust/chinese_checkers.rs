//! The rules of Chinese Checkers, for two to six players.
//!
//! A marble steps to an empty neighbour, or makes a chain of hops, each over one marble. The first player to
//! fill the opposite point of the star wins. Rows are lettered from the top and holes numbered from the left,
//! so "a1" is the northern tip. Here a hole is its index in reading order. Players are counted from 0 here, and
//! from 1 in a position's text.

// A bot need not use all that is here.
#![allow(dead_code)]

use std::fmt;
use std::sync::OnceLock;

pub const GAME: &str = "chinese-checkers";

pub const HOLES: usize = 121;
const ROW_LENGTHS: [i32; 17] = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1];
const DIRECTIONS: [(i32, i32); 6] = [(2, 0), (1, -1), (-1, -1), (-2, 0), (-1, 1), (1, 1)];
/// The tips of the star's six points, clockwise from the north: a1, e13, m13, q1, m1 and e1.
pub const TIPS: [usize; 6] = [0, 22, 110, 120, 98, 10];
/// For two to six players, the point on which each starts.
const HOMES: [&[usize]; 5] = [&[0, 3], &[0, 2, 4], &[0, 1, 3, 4], &[0, 1, 2, 3, 4], &[0, 1, 2, 3, 4, 5]];
/// The steps to the tip, summed over a full point.
const FULL_GOAL_STEPS: i32 = 20;

/// The names and the geometry of the holes.
pub struct Grid {
    pub names: Vec<String>,
    /// Each hole's (x, y): half holes to the right of the centre, and rows below it.
    pub places: Vec<(i32, i32)>,
    /// By hole and direction, the next hole, or `None` at the edge.
    pub neighbours: Vec<[Option<usize>; 6]>,
}

impl Grid {
    fn new() -> Self {
        let (mut names, mut places) = (Vec::new(), Vec::new());
        for ((letter, y), length) in ('a'..).zip(-8..).zip(ROW_LENGTHS) {
            for number in 1..=length {
                names.push(format!("{letter}{number}"));
                places.push((2 * number - 1 - length, y));
            }
        }
        let find = |wanted| places.iter().position(|&place| place == wanted);
        let around = |&(x, y): &(i32, i32)| DIRECTIONS.map(|(right, down)| find((x + right, y + down)));
        let neighbours = places.iter().map(around).collect();
        Self { names, places, neighbours }
    }

    pub fn find(&self, name: &str) -> usize {
        self.names
            .iter()
            .position(|known| known == name)
            .unwrap_or_else(|| panic!("there is no hole {name:?}"))
    }

    /// The steps between two holes on an empty board.
    pub fn steps(&self, start: usize, end: usize) -> i32 {
        let (start, end) = (self.places[start], self.places[end]);
        let (across, down) = ((start.0 - end.0).abs(), (start.1 - end.1).abs());
        down.max((across + down) / 2)
    }
}

pub fn grid() -> &'static Grid {
    static GRID: OnceLock<Grid> = OnceLock::new();
    GRID.get_or_init(Grid::new)
}

/// The ten holes of each point of the star.
pub fn points() -> &'static [Vec<usize>; 6] {
    static POINTS: OnceLock<[Vec<usize>; 6]> = OnceLock::new();
    POINTS.get_or_init(|| TIPS.map(|tip| (0..HOLES).filter(|&hole| grid().steps(hole, tip) <= 3).collect()))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub players: usize,
    /// Whether a winner needs ten marbles of their own in the goal, or only one in a full goal.
    pub own_goal: bool,
    /// The game ends after this many moves by each player.
    pub rounds: usize,
}

impl Rules {
    fn parse(spec: &str) -> Self {
        Self {
            players: option(spec, "players").map_or(2, number),
            own_goal: option(spec, "goal") == Some("own"),
            rounds: option(spec, "rounds").map_or(150, number),
        }
    }

    /// The point that a player starts on.
    pub fn home(&self, player: usize) -> usize {
        HOMES[self.players - 2][player]
    }

    /// The point that a player aims for.
    pub fn goal(&self, player: usize) -> usize {
        (self.home(player) + 3) % 6
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub start: usize,
    pub end: usize,
}

pub const PASS: Move = Move { start: 0, end: 0 };

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub rules: Rules,
    /// For each hole, the player whose marble is in it.
    pub board: [Option<u8>; HOLES],
    /// The player to move.
    pub turn: usize,
    /// The moves made so far.
    pub played: usize,
}

impl Position {
    /// The start of the game that a spec such as "chinese-checkers:players=3" names.
    pub fn start(spec: &str) -> Self {
        let (rules, mut board) = (Rules::parse(spec), [None; HOLES]);
        for player in 0..rules.players {
            for &hole in &points()[rules.home(player)] {
                board[hole] = Some(player as u8);
            }
        }
        Self { rules, board, turn: 0, played: 0 }
    }

    /// Reads a text such as "a1,b1,../n1,n2,.. 1 12": each player's holes, the player to move and any moves made.
    pub fn parse(spec: &str, text: &str) -> Self {
        let words: Vec<&str> = text.split(' ').collect();
        let mut board = [None; HOLES];
        for (player, army) in (0..).zip(words[0].split('/')) {
            for name in army.split(',') {
                board[grid().find(name)] = Some(player);
            }
        }
        let played = words.get(2).map_or(0, |word| number(word));
        Self { rules: Rules::parse(spec), board, turn: number(words[1]) - 1, played }
    }

    pub fn is_over(&self) -> bool {
        let players = self.rules.players;
        self.played >= self.rules.rounds * players || (0..players).any(|player| self.has_won(player))
    }

    /// Whether a die is rolled next, which never happens in this game.
    pub fn is_chance(&self) -> bool {
        false
    }

    /// The moves of the player to move; none once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.is_over() {
            return moves;
        }
        for start in self.marbles(self.turn) {
            moves.extend(self.ends(start).into_iter().map(|end| Move { start, end }));
        }
        if moves.is_empty() {
            moves.push(PASS);
        }
        moves
    }

    /// The position after a legal move.
    pub fn play(&self, mv: Move) -> Self {
        let (rules, mut board) = (self.rules, self.board);
        board.swap(mv.start, mv.end);
        Self { rules, board, turn: (self.turn + 1) % rules.players, played: self.played + 1 }
    }

    /// Minus the steps that a player's marbles still have to go.
    pub fn score(&self, player: usize) -> f64 {
        let tip = TIPS[self.rules.goal(player)];
        (FULL_GOAL_STEPS - self.marbles(player).map(|hole| grid().steps(hole, tip)).sum::<i32>()).into()
    }

    /// A player's place once the game is over, from 1: any winner, then the others by score. Ties share one.
    pub fn rank(&self, player: usize) -> usize {
        let standing = |player| (self.has_won(player), self.score(player));
        1 + (0..self.rules.players).filter(|&other| standing(other) > standing(player)).count()
    }

    pub fn marbles(&self, player: usize) -> impl Iterator<Item = usize> + '_ {
        (0..HOLES).filter(move |&hole| self.board[hole] == Some(player as u8))
    }

    pub fn has_won(&self, player: usize) -> bool {
        let goal = &points()[self.rules.goal(player)];
        let own = goal.iter().filter(|&&hole| self.board[hole] == Some(player as u8)).count();
        let needed = if self.rules.own_goal { goal.len() } else { 1 };
        own >= needed && goal.iter().all(|&hole| self.board[hole].is_some())
    }

    /// The holes that the marble in `start` can move to, in reading order.
    fn ends(&self, start: usize) -> Vec<usize> {
        let (neighbours, is_empty) = (&grid().neighbours, |hole: &usize| self.board[*hole].is_none());
        let mut ends: Vec<usize> = neighbours[start].into_iter().flatten().filter(is_empty).collect();
        let mut hop_from = vec![start];
        while let Some(hole) = hop_from.pop() {
            for direction in 0..6 {
                let over = neighbours[hole][direction].filter(|over| !is_empty(over));
                let landing = over.and_then(|over| neighbours[over][direction]).filter(is_empty);
                if let Some(landing) = landing.filter(|landing| !ends.contains(landing)) {
                    ends.push(landing);
                    hop_from.push(landing);
                }
            }
        }
        ends.sort();
        ends
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            PASS => write!(f, "pass"),
            Move { start, end } => write!(f, "{}-{}", grid().names[start], grid().names[end]),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = |hole: usize| grid().names[hole].as_str();
        let army = |player| self.marbles(player).map(name).collect::<Vec<_>>().join(",");
        let armies: Vec<String> = (0..self.rules.players).map(army).collect();
        write!(f, "{} {}", armies.join("/"), self.turn + 1)?;
        if self.played > 0 {
            write!(f, " {}", self.played)?;
        }
        Ok(())
    }
}

/// The value of an option in a spec, if it is there.
fn option<'a>(spec: &'a str, key: &str) -> Option<&'a str> {
    spec.split([':', ',']).find_map(|setting| setting.strip_prefix(key)?.strip_prefix('='))
}

fn number(text: &str) -> usize {
    text.parse().unwrap_or_else(|_| panic!("{text:?} is not a number"))
}
