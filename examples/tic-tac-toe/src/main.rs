//! Tic-tac-toe, with every agent and every command of Plyworks. `docs/new-game.md` walks through it.

use plyworks::author::{Feature, Game, Heuristic, Kit, Notation, Options, View, mix};
use plyworks::{Entry, Error, LiveGame, Outcome, Player, Registry, Scene, Turn};

/// A set of squares has one bit for each, from the top left.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421];
const MARKS: [char; 2] = ['X', 'O'];

struct TicTacToe;

/// The squares of each player.
type Board = [u16; 2];

fn mover(board: &Board) -> Player {
    Player::new((board[0] | board[1]).count_ones() as usize % 2)
}

fn has_line(squares: u16) -> bool {
    LINES.iter().any(|line| line & !squares == 0)
}

fn owner(board: &Board, square: usize) -> Option<Player> {
    Player::all(2).find(|player| board[player.index()] >> square & 1 == 1)
}

impl Game for TicTacToe {
    type State = Board;
    type Move = usize;
    type Undo = Board;

    fn start(&self) -> Board {
        [0, 0]
    }
    fn turn(&self, board: &Board) -> Turn {
        let over = board.iter().copied().any(has_line) || board[0] | board[1] == 0o777;
        if over { Turn::Over } else { Turn::Player(mover(board)) }
    }
    fn moves(&self, board: &Board, out: &mut Vec<usize>) {
        out.extend((0..9).filter(|&square| owner(board, square).is_none()));
    }
    fn play(&self, board: &mut Board, square: usize) -> Board {
        let before = *board;
        board[mover(&before).index()] |= 1 << square;
        before
    }
    fn undo(&self, board: &mut Board, _: usize, before: Board) {
        *board = before;
    }
    fn outcome(&self, board: &Board, player: Player) -> Outcome {
        Outcome::from_winner(Player::all(2).find(|player| has_line(board[player.index()])), player)
    }
    fn key(&self, board: &Board) -> u64 {
        mix(u64::from(board[0]) << 9 | u64::from(board[1]))
    }
    fn code(&self, square: usize) -> u16 {
        square as u16
    }
}

impl Notation for TicTacToe {
    fn move_text(&self, square: usize) -> String {
        (square + 1).to_string()
    }
    fn position_text(&self, board: &Board) -> String {
        (0..9).map(|square| owner(board, square).map_or('.', |player| MARKS[player.index()])).collect()
    }
    fn parse_position(&self, text: &str) -> Result<Board, Error> {
        let text = text.to_ascii_uppercase();
        if text.len() != 9 || text.contains(|c| !"XO.".contains(c)) {
            return Err(Error::input("write nine of X, O and ., as in X...O...."));
        }
        let board: Board = MARKS.map(|mark| text.match_indices(mark).map(|(square, _)| 1 << square).sum());
        if !matches!(board[0].count_ones().checked_sub(board[1].count_ones()), Some(0 | 1)) {
            return Err(Error::input("X must have as many marks as O, or one more"));
        }
        if has_line(board[mover(&board).index()]) {
            return Err(Error::input("a move was made after a line was complete"));
        }
        Ok(board)
    }
}

impl View for TicTacToe {
    fn scene(&self, board: &Board, last: Option<(&Board, usize)>) -> Scene {
        let mut scene = Scene::default();
        for square in 0..9 {
            let (name, owner) = (self.move_text(square), owner(board, square));
            let text = owner.map_or(name.clone(), |player| MARKS[player.index()].into());
            let cell = scene.cell(1 + 4 * (square % 3), square / 3, name, text);
            cell.owned_by(owner).mark(last.is_some_and(|(_, last)| last == square));
        }
        scene
    }
}

fn open_lines(_: &TicTacToe, board: &Board, player: Player) -> i32 {
    let free_of = |player: Player| LINES.iter().filter(|&line| line & board[player.index()] == 0).count();
    free_of(player.other()) as i32 - free_of(player) as i32
}

fn open(options: &Options) -> Result<LiveGame, Error> {
    const HEURISTICS: &[Heuristic] = &[Heuristic::new("open", "Lines still open", &[("open-lines", 1.0)])];
    let features = vec![Feature::new("open-lines", "Lines still open, minus the opponent's", open_lines)];
    Ok(Kit::new(TicTacToe, features, HEURISTICS)?.depth(9).start(options))
}

const ENTRY: Entry = Entry::new("tic-tac-toe", "Three in a row", open).with_rules("Type a square's number.");

fn main() -> std::process::ExitCode {
    plyworks_cli::run(&Registry::default().with(ENTRY))
}

#[cfg(test)]
mod tests;
