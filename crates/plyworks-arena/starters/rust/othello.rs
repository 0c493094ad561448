//! The rules of Othello.
//!
//! A disc must enclose a run of the opponent's discs, and turns over all that it encloses. A player with no such
//! move passes, and the game ends when neither has one. Black is player 0 here, and white is player 1.

// A bot need not use all that is here.
#![allow(dead_code)]

use std::fmt;

pub const GAME: &str = "othello";

pub const DISCS: [char; 2] = ['X', 'O'];
pub const EMPTY: char = '.';
pub const DIRECTIONS: [(i32, i32); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// A square, or `PASS`. Both numbers count from 0 at the top left, so "d3" is column 3, row 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub column: i32,
    pub row: i32,
}

pub const PASS: Move = Move { column: -1, row: -1 };

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub size: i32,
    /// Row by row: a player's letter in `DISCS`, or `EMPTY`.
    pub board: Vec<char>,
    /// The player to move.
    pub turn: usize,
}

impl Position {
    /// The start of the game that a spec such as "othello:size=8" names.
    pub fn start(spec: &str) -> Self {
        let size = spec.split_once("size=").map_or(8, |(_, size)| size.parse().expect("a size is a number"));
        let (mut board, middle) = (vec![EMPTY; size * size], (size / 2 - 1) * (size + 1));
        for (offset, player) in [(0, 1), (1, 0), (size, 0), (size + 1, 1)] {
            board[middle + offset] = DISCS[player];
        }
        Self { size: size as i32, board, turn: 0 }
    }

    /// Reads a text such as "..../.OX./.XO./.... X": the rows from the top, and the player to move.
    pub fn parse(spec: &str, text: &str) -> Self {
        let mut board: Vec<char> = text.replace(['/', ' '], "").chars().collect();
        let turn = usize::from(board.pop() == Some(DISCS[1]));
        Self { board, turn, ..Self::start(spec) }
    }

    pub fn is_over(&self) -> bool {
        self.placements(self.turn).is_empty() && self.placements(1 - self.turn).is_empty()
    }

    /// Whether a die is rolled next, which never happens in this game.
    pub fn is_chance(&self) -> bool {
        false
    }

    /// The moves of the player to move; none once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        let moves = self.placements(self.turn);
        if moves.is_empty() && !self.is_over() {
            return vec![PASS];
        }
        moves
    }

    /// The position after a legal move.
    pub fn play(&self, mv: Move) -> Self {
        let mut after = Self { turn: 1 - self.turn, ..self.clone() };
        if mv != PASS {
            for Move { column, row } in self.flips(mv, self.turn).into_iter().chain([mv]) {
                after.board[(row * self.size + column) as usize] = DISCS[self.turn];
            }
        }
        after
    }

    /// A player's discs. At the end the winner also gets the empty squares, and in a draw each gets half.
    pub fn score(&self, player: usize) -> f64 {
        let count = |wanted| self.board.iter().filter(|&&disc| disc == wanted).count();
        let [own, other, empty] = [DISCS[player], DISCS[1 - player], EMPTY].map(count);
        if own < other || !self.is_over() {
            return own as f64;
        }
        (own + if own > other { empty } else { empty / 2 }) as f64
    }

    /// A player's place once the game is over: 1 for a win or a draw, 2 for a loss.
    pub fn rank(&self, player: usize) -> usize {
        1 + usize::from(self.score(player) < self.score(1 - player))
    }

    /// A player's letter in `DISCS`, or `EMPTY`. It is `None` off the board.
    pub fn disc(&self, Move { column, row }: Move) -> Option<char> {
        let on_board = (0..self.size).contains(&column) && (0..self.size).contains(&row);
        on_board.then(|| self.board[(row * self.size + column) as usize])
    }

    /// The squares that a player could take, row by row.
    pub fn placements(&self, player: usize) -> Vec<Move> {
        (0..self.size * self.size)
            .map(|cell| Move { column: cell % self.size, row: cell / self.size })
            .filter(|&square| self.disc(square) == Some(EMPTY) && !self.flips(square, player).is_empty())
            .collect()
    }

    /// The discs that a player would turn over by taking `square`.
    pub fn flips(&self, square: Move, player: usize) -> Vec<Move> {
        let mut flips = Vec::new();
        for (right, down) in DIRECTIONS {
            let along =
                |steps: i32| Move { column: square.column + right * steps, row: square.row + down * steps };
            let mut steps = 1;
            while self.disc(along(steps)) == Some(DISCS[1 - player]) {
                steps += 1;
            }
            if self.disc(along(steps)) == Some(DISCS[player]) {
                flips.extend((1..steps).map(along));
            }
        }
        flips
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            PASS => write!(f, "pass"),
            Move { column, row } => write!(f, "{}{}", char::from(b'a' + column as u8), row + 1),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rows: Vec<String> = self.board.chunks(self.size as usize).map(String::from_iter).collect();
        write!(f, "{} {}", rows.join("/"), DISCS[self.turn])
    }
}
