//! Boards of hexagonal cells in centred rows, named by row letter and number: `a1` is at the top left.

use plyworks_core::{Error, Picture, Place, Scene, quote};

/// The six directions, anticlockwise from east: the name, and the step in half cells across and in rows down.
pub(crate) const DIRECTIONS: [(&str, (i32, i32)); 6] =
    [("e", (2, 0)), ("ne", (1, -1)), ("nw", (-1, -1)), ("w", (-2, 0)), ("sw", (-1, 1)), ("se", (1, 1))];

/// The cells are numbered in reading order.
pub(crate) struct Grid {
    /// Each cell's half cells across and rows down from the centre.
    places: Vec<(i32, i32)>,
    names: Vec<String>,
    lengths: &'static [i32],
}

impl Grid {
    /// The board whose rows have these `lengths`.
    pub fn new(lengths: &'static [i32]) -> Self {
        let middle = lengths.len() as i32 / 2;
        let cells = (0..)
            .zip(lengths)
            .flat_map(|(row, &length): (u8, _)| (1..=length).map(move |number| (row, length, number)));
        let place = |(row, length, number)| (2 * number - length - 1, i32::from(row) - middle);
        let name = |(row, _, number): (u8, i32, i32)| format!("{}{number}", char::from(b'a' + row));
        Self { places: cells.clone().map(place).collect(), names: cells.map(name).collect(), lengths }
    }

    pub fn cells(&self) -> std::ops::Range<usize> {
        0..self.places.len()
    }

    pub fn place(&self, cell: usize) -> (i32, i32) {
        self.places[cell]
    }

    pub fn name(&self, cell: usize) -> &str {
        &self.names[cell]
    }

    /// The cell with this name, in any letter case.
    pub fn find(&self, name: &str) -> Result<usize, Error> {
        let found = self.names.iter().position(|cell| cell.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::input(format!("{} is not on the board", quote(name))))
    }

    pub fn neighbour(&self, cell: usize, direction: usize) -> Option<usize> {
        let ((across, down), (_, (right, below))) = (self.places[cell], DIRECTIONS[direction]);
        self.places
            .binary_search_by_key(&(down + below, across + right), |&(across, down)| (down, across))
            .ok()
    }

    /// The steps from each cell to `goal` on the empty board.
    pub fn steps_to(&self, goal: usize) -> Vec<i32> {
        let mut steps = vec![-1; self.places.len()];
        let mut queue = std::collections::VecDeque::from([(goal, 0)]);
        while let Some((cell, count)) = queue.pop_front() {
            if steps[cell] < 0 {
                steps[cell] = count;
                queue.extend(
                    (0..6).filter_map(|direction| Some((self.neighbour(cell, direction)?, count + 1))),
                );
            }
        }
        steps
    }

    /// A scene with the row letters, and each cell's column and row in it. Cells are four columns apart.
    pub fn layout(&self) -> (Scene, Vec<(usize, usize)>) {
        let (widest, middle) =
            (self.lengths.iter().copied().max().unwrap_or(0), self.lengths.len() as i32 / 2);
        let spot =
            |&(across, down): &(i32, i32)| ((2 * (across + widest) + 2) as usize, (down + middle) as usize);
        let mut scene = Scene::default();
        (0..self.lengths.len()).for_each(|row| _ = scene.label(0, row, char::from(b'a' + row as u8)));
        (scene, self.places.iter().map(spot).collect())
    }

    /// An empty picture with `margin` round the cells, and each cell's place in it.
    pub fn canvas(&self, margin: f32) -> (Picture, Vec<Place>) {
        let row = 0.75_f32.sqrt();
        let widest = self.lengths.iter().copied().max().unwrap_or(1) - 1;
        let centre = (margin + widest as f32 / 2.0, margin + (self.lengths.len() / 2) as f32 * row);
        let place =
            |&(across, down): &(i32, i32)| (centre.0 + across as f32 / 2.0, centre.1 + down as f32 * row);
        (Picture::new(2.0 * centre.0, 2.0 * centre.1), self.places.iter().map(place).collect())
    }

    /// The places of the `named` cells, moved away from the centre by the factor `stretch`.
    pub fn outline(&self, places: &[Place], named: &[&str], stretch: f32) -> Vec<Place> {
        let centre = places[places.len() / 2];
        let cells = named.iter().filter_map(|name| self.find(name).ok()).map(|cell| places[cell]);
        cells
            .map(|(x, y)| (centre.0 + (x - centre.0) * stretch, centre.1 + (y - centre.1) * stretch))
            .collect()
    }

    /// Writes each row's letter `gap` to the left of its first cell.
    pub fn label_rows(&self, picture: &mut Picture, places: &[Place], gap: f32) {
        for cell in self.cells().filter(|&cell| self.number(cell) == "1") {
            picture.label((places[cell].0 - gap, places[cell].1), &self.names[cell][..1], None);
        }
    }

    /// The cell's number within its row.
    pub fn number(&self, cell: usize) -> &str {
        &self.names[cell][1..]
    }
}
