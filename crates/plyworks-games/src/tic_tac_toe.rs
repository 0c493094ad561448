//! Tic-tac-toe, which a textbook search finishes at once.

use plyworks_core::{
    Caption, Error, Feature, Game, Ground, Guide, Heuristic, Notation, Options, Outcome, Picture, Piece,
    Player, Scene, Turn, View, mix,
};
use plyworks_search::{Entry, Kit, LiveGame};

const RULES: &str = "X and O take turns to mark an empty square. The squares are numbered 1 to 9, row by row from the \
    top left. Three in a row, a column or a diagonal win, and a full board without that is a draw.";

pub(crate) const ENTRY: Entry = Entry::new("tic-tac-toe", "Three in a row on three by three", open)
    .with_aliases(&["tictactoe"])
    .with_rules(RULES)
    .with_bench_depth(9);

/// A set of squares has one bit for each, from the top left.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421];
const FULL: u16 = 0o777;
const MARKS: [char; 2] = ['X', 'O'];

fn open(options: &Options) -> Result<LiveGame, Error> {
    const HELP: &str = "Lines that the opponent has not blocked, minus theirs";
    const HEURISTICS: &[Heuristic] = &[Heuristic::new("open", HELP, &[("open-lines", 1.0)])];
    let open_lines = |_: &TicTacToe, board: &Board, player: Player| {
        let free_of =
            |player: Player| LINES.iter().filter(|&line| line & board.marks[player.index()] == 0).count();
        free_of(player.other()) as i32 - free_of(player) as i32
    };
    Ok(Kit::new(TicTacToe, vec![Feature::new("open-lines", HELP, open_lines)], HEURISTICS)?
        .depth(9)
        .start(options))
}

struct TicTacToe;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Board {
    /// The squares of each player.
    marks: [u16; 2],
    turn: Turn,
}

fn has_line(squares: u16) -> bool {
    LINES.iter().any(|line| line & !squares == 0)
}

impl Board {
    #[inline(never)]
    fn new(marks: [u16; 2]) -> Self {
        let taken = marks[0] | marks[1];
        let over = taken == FULL || marks.into_iter().any(has_line);
        Self {
            marks,
            turn: if over { Turn::Over } else { Turn::Player(Player::new(taken.count_ones() as usize % 2)) },
        }
    }

    fn owner(&self, square: u8) -> Option<Player> {
        Player::all(2).find(|player| self.marks[player.index()] >> square & 1 == 1)
    }

    /// The index of the player whose turn it is, or would be.
    fn next(&self) -> usize {
        (self.marks[0] | self.marks[1]).count_ones() as usize % 2
    }
}

// The game is too small for speed to matter, so its rules are compiled once and not into every search.
impl Game for TicTacToe {
    type State = Board;
    type Move = u8;
    type Undo = Board;

    fn start(&self) -> Board {
        Board::new([0, 0])
    }

    fn turn(&self, board: &Board) -> Turn {
        board.turn
    }

    #[inline(never)]
    fn moves(&self, board: &Board, out: &mut Vec<u8>) {
        out.extend((0..9).filter(|&square| board.owner(square).is_none()));
    }

    #[inline(never)]
    fn play(&self, board: &mut Board, square: u8) -> Board {
        let mut marks = board.marks;
        marks[board.next()] |= 1 << square;
        std::mem::replace(board, Board::new(marks))
    }

    fn undo(&self, board: &mut Board, _: u8, before: Board) {
        *board = before;
    }

    #[inline(never)]
    fn outcome(&self, board: &Board, player: Player) -> Outcome {
        Outcome::from_winner(Player::all(2).find(|player| has_line(board.marks[player.index()])), player)
    }

    fn key(&self, board: &Board) -> u64 {
        mix(u64::from(board.marks[0]) << 9 | u64::from(board.marks[1]))
    }

    fn code(&self, square: u8) -> u16 {
        square.into()
    }
}

impl Notation for TicTacToe {
    fn move_text(&self, square: u8) -> String {
        (square + 1).to_string()
    }

    fn position_text(&self, board: &Board) -> String {
        (0..9).map(|square| board.owner(square).map_or('.', |player| MARKS[player.index()])).collect()
    }

    fn parse_position(&self, text: &str) -> Result<Board, Error> {
        let text = text.to_ascii_uppercase().replace(['/', ' '], "");
        if text.len() != 9 || text.contains(|c| !"XO.".contains(c)) {
            return Err(Error::input("write nine of X, O and ., as in X...O...."));
        }
        let board =
            Board::new(MARKS.map(|mark| text.match_indices(mark).map(|(square, _)| 1 << square).sum()));
        if !matches!(board.marks[0].count_ones().checked_sub(board.marks[1].count_ones()), Some(0 | 1)) {
            Err(Error::input("X must have as many marks as O, or one more"))
        } else if has_line(board.marks[board.next()]) {
            Err(Error::input("a move was made after a line was complete"))
        } else {
            Ok(board)
        }
    }
}

impl View for TicTacToe {
    fn scene(&self, board: &Board, last: Option<(&Board, u8)>) -> Scene {
        let mut scene = Scene::default();
        for square in 0..9 {
            let (name, owner) = (self.move_text(square), board.owner(square));
            let text = owner.map_or(name.clone(), |player| MARKS[player.index()].into());
            let cell = scene.cell(usize::from(1 + 4 * (square % 3)), usize::from(square / 3), name, text);
            cell.owned_by(owner).mark(last.is_some_and(|(_, last)| last == square));
        }
        scene
    }

    fn picture(&self, board: &Board, last: Option<(&Board, u8)>) -> Picture {
        let mut picture = Picture::new(3.8, 3.8);
        picture.full_slab();
        for at in [1.4, 2.4] {
            picture.line([(at, 0.4), (at, 3.4)]);
            picture.line([(0.4, at), (3.4, at)]);
        }
        for square in 0..9 {
            let place = (0.9 + f32::from(square % 3), 0.9 + f32::from(square / 3));
            let mark = board.owner(square).map(|player| Piece::Text(MARKS[player.index()].into()));
            let spot = picture.spot(self.move_text(square), place, Ground::Point);
            spot.holding(mark).mark(last.is_some_and(|(_, last)| last == square));
        }
        picture
    }

    fn guide(&self) -> Option<Guide> {
        let rules = "X begins. Click an empty square to mark it. Three in a row, a column or a diagonal win, and a full \
                     board without that is a draw.";
        Some(Guide::new("Tic-tac-toe", rules))
    }

    fn caption(&self, board: &Board) -> Caption {
        let lines = LINES.iter().filter(|&line| board.marks.iter().any(|marks| line & !marks == 0));
        let (mut caption, won) = (Caption::default(), lines.fold(0, |all, line| all | line));
        caption.standings = MARKS.map(String::from).into();
        caption.decisive =
            (0..9).filter(|square| won >> square & 1 == 1).map(|square| self.move_text(square)).collect();
        caption.stage = (board.turn == Turn::Over)
            .then(|| if won == 0 { "The board is full" } else { "Three in a row" }.into());
        caption
    }

    fn palette(&self) -> Vec<Piece> {
        MARKS.map(|mark| Piece::Text(mark.into())).into()
    }

    /// The marks decide who is to move.
    fn arrange(&self, _: &Board, pieces: &[(String, Piece)], _: Player) -> Option<String> {
        let mark = |square| pieces.iter().find(|(name, _)| *name == self.move_text(square));
        Some((0..9).map(|square| mark(square).map_or(".".into(), |(_, piece)| piece.words())).collect())
    }
}
