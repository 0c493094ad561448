//! A picture of a position that front ends can draw without knowing the game.

use crate::{Caption, Gesture, Guide, Notation, Picture, Piece, Player};

/// How a game looks. Only the scene is needed; the rest make a finer page.
pub trait View: Notation {
    /// The picture of `state`. `last` is the position before it and the move that led here, for marking.
    fn scene(&self, state: &Self::State, last: Option<(&Self::State, Self::Move)>) -> Scene;

    /// As [`scene`](Self::scene), drawn in shapes.
    fn picture(&self, state: &Self::State, last: Option<(&Self::State, Self::Move)>) -> Picture {
        Picture::from(&self.scene(state, last))
    }

    /// How the legal move `mv` is made on the [picture](Self::picture). By default, by pointing at the cell of
    /// the same name, if there is one.
    fn gesture(&self, state: &Self::State, mv: Self::Move) -> Gesture {
        Gesture::on(Some(self.move_text(mv)).filter(|name| self.picture(state, None).has_spot(name)))
    }

    /// Adds one number for each cell of the scene to `out`, for heuristics written outside Rust. By default, the
    /// seat of the cell's owner, or 0.
    fn numbers(&self, state: &Self::State, out: &mut Vec<i32>) {
        let scene = self.scene(state, None);
        let cells = scene.items().iter().filter(|item| item.cell.is_some());
        out.extend(cells.map(|item| item.owner.map_or(0, |owner| owner.seat() as i32)));
    }

    /// How to play on the picture. Without it, a page shows the game's name and its general rules.
    fn guide(&self) -> Option<Guide> {
        None
    }

    /// What to say beside the picture of `state`.
    fn caption(&self, _state: &Self::State) -> Caption {
        Caption::default()
    }

    /// The pieces that a board editor offers. One heap stands for heaps of any size. With none, a position can only
    /// be set up as text.
    fn palette(&self) -> Vec<Piece> {
        Vec::new()
    }

    /// The text of the position with `pieces` of the [palette](Self::palette) on the spots that they name, and `mover`
    /// to move. What else a position holds is as in `like`. The text may be impossible, as it is read afterwards.
    fn arrange(&self, _like: &Self::State, _pieces: &[(String, Piece)], _mover: Player) -> Option<String> {
        None
    }
}

/// Cells and labels on a grid of characters, each twice as tall as wide. Keep within 80 columns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scene {
    items: Vec<Item>,
}

/// One cell or label of a [`Scene`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// The column of its first character, from 0.
    pub column: usize,
    /// Its row, from 0 at the top.
    pub row: usize,
    /// What it shows.
    pub text: String,
    /// A cell's name in the game's notation; `None` for a label.
    pub cell: Option<String>,
    /// Whose colour it has.
    pub owner: Option<Player>,
    /// Whether the last move touched it. The mark takes the column on either side.
    pub marked: bool,
}

impl Item {
    /// Gives it a player's colour.
    pub fn owned_by(&mut self, owner: impl Into<Option<Player>>) -> &mut Self {
        self.owner = owner.into();
        self
    }

    /// Marks it as part of the last move, if `marked`.
    pub fn mark(&mut self, marked: bool) -> &mut Self {
        self.marked = marked;
        self
    }
}

impl Scene {
    /// Adds a coordinate, a caption or a piece of the frame.
    pub fn label(&mut self, column: usize, row: usize, text: impl ToString) -> &mut Item {
        let index = self.items.len();
        self.items.push(Item { column, row, text: text.to_string(), cell: None, owner: None, marked: false });
        &mut self.items[index]
    }

    /// Adds a place on the board, with what stands on it.
    pub fn cell(&mut self, column: usize, row: usize, name: impl ToString, text: impl ToString) -> &mut Item {
        let item = self.label(column, row, text);
        item.cell = Some(name.to_string());
        item
    }

    /// Everything in the picture; later items cover earlier ones.
    pub fn items(&self) -> &[Item] {
        &self.items
    }
}
