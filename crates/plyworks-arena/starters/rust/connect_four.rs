//! The rules of Connect Four.
//!
//! The players take turns to drop a disc into a column, and four in a row win. Players are counted from 0 here.
//! Columns count from 0 on the left, and rows from 0 at the top.

// A bot need not use all that is here.
#![allow(dead_code)]

use std::fmt;

pub const GAME: &str = "connect-four";

pub const DISCS: [char; 2] = ['X', 'O'];
pub const EMPTY: char = '.';
pub const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// A column. It counts from 0, so "4" is column 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub column: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub columns: i32,
    pub rows: i32,
    /// Row by row: a player's letter in `DISCS`, or `EMPTY`.
    pub board: Vec<char>,
    /// The player to move.
    pub turn: usize,
    pub winner: Option<usize>,
}

impl Position {
    /// The start of the game that a spec such as "connect-four:columns=7,rows=6" names.
    pub fn start(spec: &str) -> Self {
        let (columns, rows) = (option(spec, "columns").unwrap_or(7), option(spec, "rows").unwrap_or(6));
        Self { columns, rows, board: vec![EMPTY; (columns * rows) as usize], turn: 0, winner: None }
    }

    /// Reads a text such as "..../..../O.../XX..": the rows from the top.
    pub fn parse(spec: &str, text: &str) -> Self {
        let (board, turn) = (text.replace('/', "").chars().collect(), text.matches(DISCS).count() % 2);
        let position = Self { board, turn, ..Self::start(spec) };
        let Self { columns, rows, .. } = position;
        let won = (0..columns * rows).any(|cell| position.is_in_four(cell % columns, cell / columns));
        Self { winner: won.then_some(1 - turn), ..position }
    }

    pub fn is_over(&self) -> bool {
        self.winner.is_some() || !self.board.contains(&EMPTY)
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
        let open = (0..self.columns).filter(|&column| self.disc(column, 0) == Some(EMPTY));
        open.map(|column| Move { column }).collect()
    }

    /// The position after a legal move.
    pub fn play(&self, mv: Move) -> Self {
        let (mut after, row) = (self.clone(), self.reach(mv.column, 0, (0, 1)));
        after.board[(row * self.columns + mv.column) as usize] = DISCS[self.turn];
        after.turn = 1 - self.turn;
        after.winner = after.is_in_four(mv.column, row).then_some(self.turn);
        after
    }

    /// 1 for a win, 0 for a loss, and otherwise 0.5.
    pub fn score(&self, player: usize) -> f64 {
        self.winner.map_or(0.5, |winner| if winner == player { 1.0 } else { 0.0 })
    }

    /// A player's place once the game is over: 1 for a win or a draw, 2 for a loss.
    pub fn rank(&self, player: usize) -> usize {
        1 + usize::from(self.winner == Some(1 - player))
    }

    /// A player's letter in `DISCS`, or `EMPTY`. It is `None` off the board.
    pub fn disc(&self, column: i32, row: i32) -> Option<char> {
        let on_board = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        on_board.then(|| self.board[(row * self.columns + column) as usize])
    }

    /// Whether a cell of the board holds one of four discs in a row.
    pub fn is_in_four(&self, column: i32, row: i32) -> bool {
        let reach = |direction| self.reach(column, row, direction);
        self.disc(column, row) != Some(EMPTY)
            && DIRECTIONS.iter().any(|&(right, down)| reach((-right, -down)) + 1 + reach((right, down)) >= 4)
    }

    /// How many cells that hold the same follow a cell of the board without a gap.
    fn reach(&self, column: i32, row: i32, (right, down): (i32, i32)) -> i32 {
        let mut steps = 1;
        while self.disc(column + right * steps, row + down * steps) == self.disc(column, row) {
            steps += 1;
        }
        steps - 1
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.column + 1)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rows: Vec<String> = self.board.chunks(self.columns as usize).map(String::from_iter).collect();
        write!(f, "{}", rows.join("/"))
    }
}

/// The value of an option in a spec, if it is there.
fn option(spec: &str, key: &str) -> Option<i32> {
    let text = spec.split([':', ',']).find_map(|setting| setting.strip_prefix(key)?.strip_prefix('='))?;
    Some(text.parse().unwrap_or_else(|_| panic!("{text:?} is not a number")))
}
