//! The rules of Gomoku.
//!
//! Black and white take turns to place a stone, and five in a row win. Players are counted from 0 here, and
//! from 1 in a position's text.

// A bot need not use all that is here.
#![allow(dead_code)]

use std::fmt;

pub const GAME: &str = "gomoku";

pub const BLACK: usize = 0;
pub const WHITE: usize = 1;
pub type Direction = (i32, i32);
pub const DIRECTIONS: [Direction; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// Five or more win.
    Freestyle,
    /// Exactly five win.
    Standard,
    /// White wins with five or more. Black needs exactly five, and has forbidden points.
    Renju,
}

/// What is on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stone {
    Black,
    White,
    Empty,
    OffBoard,
}

impl Stone {
    pub fn of(player: usize) -> Self {
        [Stone::Black, Stone::White][player]
    }
}

/// A point of the board. Both numbers count from 0, so "h8" is column 7, row 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub column: i32,
    pub row: i32,
}

impl Move {
    pub fn along(self, (right, up): Direction, steps: i32) -> Self {
        Self { column: self.column + right * steps, row: self.row + up * steps }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub size: i32,
    pub rule: Rule,
    /// Column by column.
    pub board: Vec<Stone>,
    /// The player to move.
    pub turn: usize,
    pub winner: Option<usize>,
}

impl Position {
    /// The start of the game that a spec such as "gomoku:size=15,rule=renju" names.
    pub fn start(spec: &str) -> Self {
        let lacking = ["caro", "rows", "opening", "pass"].iter().any(|word| spec.contains(word));
        assert!(!lacking, "These rules lack caro, swap2, passes and rectangular boards");
        let size = option(spec, "size").map_or(15, number);
        let rule = match option(spec, "rule") {
            Some("standard") => Rule::Standard,
            Some("renju") => Rule::Renju,
            _ => Rule::Freestyle,
        };
        Self { size: size as i32, rule, board: vec![Stone::Empty; size * size], turn: BLACK, winner: None }
    }

    /// Reads a text such as "h8,i9/g7 2" or "-/- 1": black's stones, white's and the player to move.
    pub fn parse(spec: &str, text: &str) -> Self {
        let words: Vec<&str> = text.split([' ', '/']).collect();
        let mut position = Self::start(spec);
        for player in [BLACK, WHITE] {
            for name in words[player].split(',').filter(|&name| name != "-") {
                let (column, row) = (i32::from(name.as_bytes()[0] - b'a'), number(&name[1..]) as i32 - 1);
                position = position.with_stone(Move { column, row }, player);
            }
        }
        position.turn = number(words[2]) - 1;
        let last = 1 - position.turn;
        let five = position.points(Stone::of(last)).any(|point| position.makes_five(point, last));
        position.judged(five)
    }

    pub fn is_over(&self) -> bool {
        self.winner.is_some() || !self.board.contains(&Stone::Empty)
    }

    /// Whether a die is rolled next, which never happens in this game.
    pub fn is_chance(&self) -> bool {
        false
    }

    /// The moves of the player to move; none once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.is_over() {
            return Vec::new();
        }
        let restricted = self.is_restricted(self.turn);
        self.points(Stone::Empty).filter(|&point| !(restricted && self.is_forbidden(point))).collect()
    }

    /// The position after a legal move.
    pub fn play(&self, mv: Move) -> Self {
        self.with_stone(mv, self.turn).judged(self.makes_five(mv, self.turn))
    }

    /// 1 for a win, 0 for a loss, and otherwise 0.5.
    pub fn score(&self, player: usize) -> f64 {
        self.winner.map_or(0.5, |winner| if winner == player { 1.0 } else { 0.0 })
    }

    /// A player's place once the game is over: 1 for a win or a draw, 2 for a loss.
    pub fn rank(&self, player: usize) -> usize {
        1 + usize::from(self.score(player) == 0.0)
    }

    pub fn stone(&self, Move { column, row }: Move) -> Stone {
        if column < 0 || column >= self.size || row < 0 || row >= self.size {
            return Stone::OffBoard;
        }
        self.board[(column * self.size + row) as usize]
    }

    /// The points that are black, white or empty, by column and then by row.
    pub fn points(&self, stone: Stone) -> impl Iterator<Item = Move> + '_ {
        let found = (0..).zip(&self.board).filter(move |&(_, &found)| found == stone);
        found.map(|(index, _)| Move { column: index / self.size, row: index % self.size })
    }

    /// The length of the unbroken line that a player's stone on `point` is, or would be, part of.
    pub fn run(&self, point: Move, direction: Direction, player: usize) -> i32 {
        self.reach(point, direction, -1, player) + 1 + self.reach(point, direction, 1, player)
    }

    /// Whether a player's stone on `point` wins.
    pub fn makes_five(&self, point: Move, player: usize) -> bool {
        let exact = self.rule == Rule::Standard || self.is_restricted(player);
        let runs = DIRECTIONS.map(|direction| self.run(point, direction, player));
        runs.iter().any(|&run| run == 5 || (run > 5 && !exact))
    }

    /// How many of a player's stones follow `point` without a gap, forwards (1) or backwards (-1).
    fn reach(&self, point: Move, direction: Direction, sign: i32, player: usize) -> i32 {
        let mut count = 0;
        while self.stone(point.along(direction, sign * (count + 1))) == Stone::of(player) {
            count += 1;
        }
        count
    }

    fn with_stone(&self, point: Move, player: usize) -> Self {
        let mut board = self.board.clone();
        board[(point.column * self.size + point.row) as usize] = Stone::of(player);
        Self { board, turn: 1 - player, ..*self }
    }

    /// The last mover has won if they made five, or if every empty point is forbidden to black.
    fn judged(self, five: bool) -> Self {
        let stuck = self.is_restricted(self.turn)
            && self.board.contains(&Stone::Empty)
            && self.points(Stone::Empty).all(|point| self.is_forbidden(point));
        Self { winner: (five || stuck).then_some(1 - self.turn), ..self }
    }
}

/// Renju's forbidden points.
impl Position {
    fn is_restricted(&self, player: usize) -> bool {
        self.rule == Rule::Renju && player == BLACK
    }

    /// Whether black on this empty point makes no five, but six or more, two fours or two open threes.
    fn is_forbidden(&self, point: Move) -> bool {
        // Each of those takes two black stones close by, which rules out most points quickly.
        let near = DIRECTIONS.iter().flat_map(|&way| [-2, -1, 1, 2].map(|steps| point.along(way, steps)));
        if near.filter(|&near| self.stone(near) == Stone::Black).count() < 2 || self.makes_five(point, BLACK)
        {
            return false;
        }
        let after = self.with_stone(point, BLACK);
        DIRECTIONS.iter().any(|&direction| after.run(point, direction, BLACK) > 5)
            || DIRECTIONS.iter().map(|&direction| after.fours(point, direction)).sum::<usize>() >= 2
            || DIRECTIONS.iter().filter(|&&direction| after.has_three(point, direction)).count() >= 2
    }

    /// The empty ends of black's line through `point` at which one more stone makes it exactly this long.
    fn extensions(&self, point: Move, direction: Direction, length: i32) -> Vec<Move> {
        let end = |sign| point.along(direction, sign * (self.reach(point, direction, sign, BLACK) + 1));
        let fits = |&end: &Move| self.stone(end) == Stone::Empty && self.run(end, direction, BLACK) == length;
        [end(-1), end(1)].into_iter().filter(fits).collect()
    }

    /// A four is one stone short of five. Both ends of .XXXX. complete the same four, but X.XXX.X holds two.
    fn fours(&self, point: Move, direction: Direction) -> usize {
        let ways = self.extensions(point, direction, 5).len();
        if self.run(point, direction, BLACK) == 4 {
            return ways.min(1);
        }
        ways
    }

    /// An open three can become .XXXX. by a move that is neither a five nor itself forbidden.
    fn has_three(&self, point: Move, direction: Direction) -> bool {
        self.extensions(point, direction, 4).into_iter().any(|end| {
            self.with_stone(end, BLACK).extensions(end, direction, 5).len() == 2
                && !self.makes_five(end, BLACK)
                && !self.is_forbidden(end)
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column as u8), self.row + 1)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [black, white] = [Stone::Black, Stone::White].map(|stone| {
            let names: Vec<String> = self.points(stone).map(|point| point.to_string()).collect();
            Some(names.join(",")).filter(|list| !list.is_empty()).unwrap_or("-".into())
        });
        write!(f, "{black}/{white} {}", self.turn + 1)
    }
}

/// The value of an option in a spec, if it is there.
fn option<'a>(spec: &'a str, key: &str) -> Option<&'a str> {
    spec.split([':', ',']).find_map(|setting| setting.strip_prefix(key)?.strip_prefix('='))
}

fn number(text: &str) -> usize {
    text.parse().unwrap_or_else(|_| panic!("{text:?} is not a number"))
}
