//! The rules of Knockabout.
//!
//! A die slides as many steps as it shows. A die that it hits travels on in its place, and the last die hit is
//! rolled again. The outer ring of the board is the gutter, and a player with five dice in it loses. A roll is
//! a move of its own, made by chance: see `is_chance`.
//!
//! Rows are lettered from the top and cells numbered from the left, so "g7" is the centre. Here a cell is its
//! index in reading order. Players are counted from 0 here, and from 1 in a position's text.

// A bot need not use all that is here.
#![allow(dead_code)]

use std::fmt;
use std::sync::OnceLock;

pub const GAME: &str = "knockabout";

const START: &str = "1:d5=d4/1,e4=d6/2,f3=d8/3,f6=d4/1,g5=d6/2,h3=d8/3,h6=d4/1,i4=d6/2,j5=d4/1 \
    2:d6=d4/1,e8=d6/2,f7=d4/1,f10=d8/3,g9=d6/2,h7=d4/1,h10=d8/3,i8=d6/2,j6=d4/1 1";
pub const LOSING_DICE: usize = 5;
/// This many moves in a row with no die entering the gutter are a draw.
const QUIET_LIMIT: usize = 200;

pub const CELLS: usize = 127;
const ROW_LENGTHS: [i32; 13] = [7, 8, 9, 10, 11, 12, 13, 12, 11, 10, 9, 8, 7];
const DIRECTION_NAMES: [&str; 6] = ["e", "ne", "nw", "w", "sw", "se"];
const DIRECTIONS: [(i32, i32); 6] = [(2, 0), (1, -1), (-1, -1), (-2, 0), (-1, 1), (1, 1)];

/// The names and the geometry of the cells.
pub struct Grid {
    pub names: Vec<String>,
    /// Each cell's (x, y): half cells to the right of the centre, and rows below it.
    pub places: Vec<(i32, i32)>,
    /// By cell and direction, the next cell, or `None` at the edge.
    pub neighbours: Vec<[Option<usize>; 6]>,
}

impl Grid {
    fn new() -> Self {
        let (mut names, mut places) = (Vec::new(), Vec::new());
        for ((letter, y), length) in ('a'..).zip(-6..).zip(ROW_LENGTHS) {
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
            .unwrap_or_else(|| panic!("there is no cell {name:?}"))
    }

    pub fn in_gutter(&self, cell: usize) -> bool {
        self.neighbours[cell].contains(&None)
    }

    /// The cell that a die can step to in this direction. A die in the gutter can only move along it.
    fn step(&self, cell: usize, direction: usize) -> Option<usize> {
        self.neighbours[cell][direction].filter(|&next| !self.in_gutter(cell) || self.in_gutter(next))
    }
}

pub fn grid() -> &'static Grid {
    static GRID: OnceLock<Grid> = OnceLock::new();
    GRID.get_or_init(Grid::new)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Die {
    pub owner: u8,
    pub sides: u8,
    /// 0 while it awaits its roll.
    pub face: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Slide { cell: usize, direction: usize },
    Roll { face: u8 },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// By cell.
    pub board: [Option<Die>; CELLS],
    /// The player to move; during a roll, the one who moves after it.
    pub turn: usize,
    /// The moves since a die last entered the gutter.
    pub quiet: usize,
    /// The cell of the die that awaits its roll.
    pub rolling: Option<usize>,
}

impl Position {
    /// The start of the game, which has no options.
    pub fn start(spec: &str) -> Self {
        Self::parse(spec, START)
    }

    /// Reads a text such as `START`: each player's dice, the player to move and any quiet moves.
    /// "g7=d6/2" is a six-sided die in g7 that shows 2, and "g7=d6/?" one that awaits its roll.
    pub fn parse(_spec: &str, text: &str) -> Self {
        let words: Vec<&str> = text.split(' ').collect();
        let mut board = [None; CELLS];
        for (owner, army) in (0..2).zip(&words) {
            for die in army[2..].split(',') {
                let parts: Vec<&str> = die.split(['=', '/']).collect();
                let sides = number(&parts[1][1..]) as u8;
                let face = if parts[2] == "?" { 0 } else { number(parts[2]) as u8 };
                board[grid().find(parts[0])] = Some(Die { owner, sides, face });
            }
        }
        let rolling = board.iter().position(|die| die.is_some_and(|die| die.face == 0));
        Self {
            board,
            turn: number(words[2]) - 1,
            quiet: words.get(3).map_or(0, |word| number(word)),
            rolling,
        }
    }

    pub fn is_over(&self) -> bool {
        self.quiet >= QUIET_LIMIT || self.lost_dice(0).max(self.lost_dice(1)) >= LOSING_DICE
    }

    /// Whether a die is rolled next. The legal moves are then its faces, which are equally likely.
    pub fn is_chance(&self) -> bool {
        self.rolling.is_some()
    }

    /// The moves of the player to move, or the rolls; none once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        if let Some(cell) = self.rolling {
            return (1..=self.die(cell).sides).map(|face| Move::Roll { face }).collect();
        }
        let mut moves = Vec::new();
        if self.is_over() {
            return moves;
        }
        for (cell, _) in self.dice(self.turn) {
            let directions = (0..6).filter(|&direction| grid().step(cell, direction).is_some());
            moves.extend(directions.map(|direction| Move::Slide { cell, direction }));
        }
        moves
    }

    /// The position after a legal move or roll.
    pub fn play(&self, mv: Move) -> Self {
        match mv {
            Move::Slide { cell, direction } => self.slide(cell, direction),
            Move::Roll { face } => self.showing(self.rolling.expect("no die awaits its roll"), face),
        }
    }

    /// 1 for a win, 0 for a loss, and otherwise 0.5.
    pub fn score(&self, player: usize) -> f64 {
        if self.lost_dice(player) >= LOSING_DICE {
            0.0
        } else if self.lost_dice(1 - player) >= LOSING_DICE {
            1.0
        } else {
            0.5
        }
    }

    /// A player's place once the game is over: 1 for a win or a draw, 2 for a loss.
    pub fn rank(&self, player: usize) -> usize {
        1 + usize::from(self.score(player) == 0.0)
    }

    /// A player's dice with their cells, in reading order.
    pub fn dice(&self, player: usize) -> impl Iterator<Item = (usize, Die)> + '_ {
        let all = (0..CELLS).filter_map(|cell| Some((cell, self.board[cell]?)));
        all.filter(move |(_, die)| usize::from(die.owner) == player)
    }

    /// How many of a player's dice are in the gutter.
    pub fn lost_dice(&self, player: usize) -> usize {
        self.dice(player).filter(|&(cell, _)| grid().in_gutter(cell)).count()
    }

    fn die(&self, cell: usize) -> Die {
        self.board[cell].expect("there is no die in the cell")
    }

    fn slide(&self, cell: usize, mut direction: usize) -> Self {
        let (grid, mut board, mut at) = (grid(), self.board, cell);
        let (mut steps, mut hit, mut fell) = (self.die(cell).face, false, false);
        // A slide from the field ends at the gutter, and one in the gutter follows it round the corners.
        while steps > 0 && (grid.in_gutter(cell) || !grid.in_gutter(at)) {
            let Some(ahead) = grid.step(at, direction) else {
                let (left, right) = ((direction + 1) % 6, (direction + 5) % 6);
                direction = if grid.step(at, left).is_some() { left } else { right };
                continue;
            };
            if board[ahead].is_some() {
                // The die ahead travels on, which uses no step.
                hit = true;
            } else {
                board.swap(at, ahead);
                steps -= 1;
                fell = grid.in_gutter(ahead) && !grid.in_gutter(at);
            }
            at = ahead;
        }

        let quiet = if fell { 0 } else { self.quiet + 1 };
        let after = Self { board, turn: 1 - self.turn, quiet, rolling: None };
        if hit && !after.is_over() {
            return after.showing(at, 0);
        }
        after
    }

    /// This position with a new face on the die in `cell`.
    fn showing(&self, cell: usize, face: u8) -> Self {
        let mut board = self.board;
        board[cell] = Some(Die { face, ..self.die(cell) });
        Self { board, rolling: (face == 0).then_some(cell), ..*self }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Move::Slide { cell, direction } => {
                write!(f, "{}:{}", grid().names[cell], DIRECTION_NAMES[direction])
            }
            Move::Roll { face } => write!(f, "={face}"),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let die_text = |(cell, die): (usize, Die)| {
            let face = if die.face == 0 { "?".to_string() } else { die.face.to_string() };
            format!("{}=d{}/{face}", grid().names[cell], die.sides)
        };
        let army = |player| self.dice(player).map(die_text).collect::<Vec<_>>().join(",");
        write!(f, "1:{} 2:{} {}", army(0), army(1), self.turn + 1)?;
        if self.quiet > 0 {
            write!(f, " {}", self.quiet)?;
        }
        Ok(())
    }
}

fn number(text: &str) -> usize {
    text.parse().unwrap_or_else(|_| panic!("{text:?} is not a number"))
}
