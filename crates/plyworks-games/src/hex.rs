//! Boards of hexagonal cells in centred rows, named by row letter and number: `a1` is at the top left.

use plyworks_core::{Error, Scene, quote};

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

    /// The cell's number within its row.
    pub fn number(&self, cell: usize) -> &str {
        &self.names[cell][1..]
    }
}
