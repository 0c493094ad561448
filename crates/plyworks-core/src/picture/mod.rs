//! A drawing of a position, for pages and notebooks. A game says what lies where; the look is decided here.

mod pieces;
mod svg;

pub use svg::escape;

use crate::{Player, Scene};

/// Across and down from the top left, in units of the distance between neighbouring cells.
pub type Place = (f32, f32);

/// What an empty spot looks like.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ground {
    /// Nothing, as at the crossing of two lines.
    Point,
    /// A dimple for a marble.
    Hole,
    /// A hollow for stones, this wide and this tall.
    Pit(f32, f32),
    /// A hexagonal tile.
    Tile,
    /// A hexagonal tile below the level of the rest.
    Gutter,
}

/// What stands on a spot.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Piece {
    /// A heap of this many stones.
    Heap(u32),
    /// A marble with its player's colour and sign.
    Marble(Player),
    /// A black stone for the first player, a white one for the second.
    Stone(Player),
    /// A die: its owner, its sides, and its face unless it is about to be rolled.
    Die(Player, u8, Option<u8>),
    /// The sign that a spot is forbidden.
    Ban,
    /// A few characters.
    Text(String),
}

/// A place on the board that can be pointed at.
#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    name: String,
    place: Place,
    ground: Ground,
    piece: Option<Piece>,
    owner: Option<Player>,
    marked: bool,
    stands_for: Option<String>,
}

impl Spot {
    /// Puts a piece on it.
    pub fn holding(&mut self, piece: impl Into<Option<Piece>>) -> &mut Self {
        self.piece = piece.into();
        self
    }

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

    /// Makes a click on it count for the spot of that name, unless it is itself a choice.
    #[doc(hidden)]
    pub fn standing_for(&mut self, name: Option<String>) -> &mut Self {
        self.stands_for = name;
        self
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Decoration {
    Slab(Vec<Place>),
    Field(Vec<Place>, Player),
    Line(Vec<Place>),
    Arrow(Place, Place),
    Label(Place, String, Option<Player>),
}

/// A board with its spots. Decorations lie under the spots, each over those added before it.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    size: Place,
    decorations: Vec<Decoration>,
    spots: Vec<Spot>,
}

impl Picture {
    /// An empty picture of this width and height.
    pub fn new(width: f32, height: f32) -> Self {
        Self { size: (width, height), decorations: Vec::new(), spots: Vec::new() }
    }

    /// Adds a wooden board with these corners, which are rounded.
    pub fn slab(&mut self, corners: impl IntoIterator<Item = Place>) {
        self.decorations.push(Decoration::Slab(corners.into_iter().collect()));
    }

    /// Adds a wooden board that fills the picture.
    pub fn full_slab(&mut self) {
        let (near, right, bottom) =
            (svg::SLAB_EDGE, self.size.0 - svg::SLAB_EDGE, self.size.1 - svg::SLAB_EDGE);
        self.slab([(near, near), (right, near), (right, bottom), (near, bottom)]);
    }

    /// Tints the area with these corners in a player's colour.
    pub fn field(&mut self, corners: impl IntoIterator<Item = Place>, owner: Player) {
        self.decorations.push(Decoration::Field(corners.into_iter().collect(), owner));
    }

    /// Adds a thin line through these places.
    pub fn line(&mut self, places: impl IntoIterator<Item = Place>) {
        self.decorations.push(Decoration::Line(places.into_iter().collect()));
    }

    /// Adds an arrow.
    pub fn arrow(&mut self, from: Place, to: Place) {
        self.decorations.push(Decoration::Arrow(from, to));
    }

    /// Adds a coordinate or a caption, centred on `place`, which should lie on a slab.
    pub fn label(&mut self, place: Place, text: impl ToString, owner: impl Into<Option<Player>>) {
        self.decorations.push(Decoration::Label(place, text.to_string(), owner.into()));
    }

    /// Adds a spot, with the name that [gestures](Gesture) call it by.
    pub fn spot(&mut self, name: impl ToString, place: Place, ground: Ground) -> &mut Spot {
        let index = self.spots.len();
        self.spots.push(Spot {
            name: name.to_string(),
            place,
            ground,
            piece: None,
            owner: None,
            marked: false,
            stands_for: None,
        });
        &mut self.spots[index]
    }

    /// Whether a spot has this name.
    pub fn has_spot(&self, name: &str) -> bool {
        self.spots.iter().any(|spot| spot.name == name)
    }

    /// Each piece, with the name of its spot.
    #[doc(hidden)]
    pub fn pieces(&self) -> Vec<(String, Piece)> {
        self.spots.iter().filter_map(|spot| Some((spot.name.clone(), spot.piece.clone()?))).collect()
    }

    /// Clears the board, and puts `pieces` on the spots that they name.
    #[doc(hidden)]
    pub fn rearrange(&mut self, pieces: &[(String, Piece)]) {
        for spot in &mut self.spots {
            let piece = pieces.iter().find(|(name, _)| *name == spot.name);
            (spot.piece, spot.marked) = (piece.map(|(_, piece)| piece.clone()), false);
        }
    }
}

/// The cells of a scene as pits that show their text.
impl From<&Scene> for Picture {
    fn from(scene: &Scene) -> Self {
        const COLUMNS_TO_A_CELL: f32 = 4.0;
        let cells = scene.items().iter().filter_map(|item| Some((item.cell.as_ref()?, item)));
        let place =
            |item: &crate::Item| (item.column as f32 / COLUMNS_TO_A_CELL + 0.6, item.row as f32 + 0.85);
        let far = cells
            .clone()
            .map(|(_, item)| place(item))
            .fold((0.0_f32, 0.0_f32), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let mut picture = Self::new(far.0 + 0.85, far.1 + 0.85);
        picture.full_slab();
        for (name, item) in cells {
            let spot = picture.spot(name, place(item), Ground::Pit(0.9, 0.9));
            spot.holding(Piece::Text(item.text.clone())).owned_by(item.owner).mark(item.marked);
        }
        picture
    }
}

/// How a move is made by pointing, and what is then seen to happen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gesture {
    /// What is pointed at, in order. No move's clicks may be the start of another's. With none, the move is
    /// offered by its name.
    pub clicks: Vec<Click>,
    /// What moves, in order.
    pub motions: Vec<Motion>,
}

impl Gesture {
    /// The gesture of pointing at these spots in turn.
    pub fn on(spots: impl IntoIterator<Item = impl ToString>) -> Self {
        let clicks = spots.into_iter().map(|spot| Click { spot: spot.to_string(), offer: None });
        Self { clicks: clicks.collect(), motions: Vec::new() }
    }

    /// Adds a choice: the `question`, and a button on `spot` with this `answer`.
    pub fn choose(&mut self, spot: impl ToString, question: impl ToString, answer: impl ToString) {
        self.clicks
            .push(Click { spot: spot.to_string(), offer: Some((question.to_string(), answer.to_string())) });
    }
}

/// One step of a [`Gesture`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Click {
    /// The name of a spot.
    pub spot: String,
    /// For a button on that spot, the question and the button's answer to it.
    pub offer: Option<(String, String)>,
}

/// One thing that is seen to happen, between spots given by name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Motion {
    /// From the first heap to the second go this many stones.
    Stones(String, String, u32),
    /// The piece on the first spot travels through the others.
    Travel(Vec<String>),
    /// The die on this spot is rolled.
    Roll(String),
}
