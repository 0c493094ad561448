//! Points, sets of points, and the lines through a point.

use crate::bits::ones;

pub(super) const MAX_SIZE: usize = 22;
/// A line is read this far to each side, far enough to tell a five from a six. Boards have as wide a margin.
pub(super) const REACH: usize = 5;
pub(super) const STRIDE: usize = MAX_SIZE + 2 * REACH;
pub(super) const POINTS: usize = STRIDE * STRIDE;
/// The steps along the four lines: up, right, and the two diagonals.
pub(super) const DIRECTIONS: [usize; 4] = [1, STRIDE, STRIDE + 1, STRIDE - 1];

/// The eleven points around one along a line, one bit each, with that point in the middle.
pub(super) type Line = u32;
pub(super) const MIDDLE: Line = 1 << REACH;
pub(super) const WHOLE_LINE: Line = (1 << (2 * REACH + 1)) - 1;

/// Points are ordered by column, then by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Point(pub u16);

impl Point {
    /// The moves that place no stone lie in the margin, beyond the last column of the largest board.
    pub const PASS: Self = Self(((MAX_SIZE + REACH) * STRIDE + REACH) as u16);
    /// The choices of swap2.
    pub const BLACK: Self = Self(Self::PASS.0 + 1);
    pub const WHITE: Self = Self(Self::PASS.0 + 2);
    pub const TWO: Self = Self(Self::PASS.0 + 3);

    /// Whether it is a point, as a move, and neither a pass nor a choice.
    #[inline(always)]
    pub fn is_stone(self) -> bool {
        self < Self::PASS
    }

    /// Both count from 0 at the bottom left.
    #[inline(always)]
    pub fn new(column: usize, row: usize) -> Self {
        Self(((column + REACH) * STRIDE + row + REACH) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % POINTS
    }

    pub fn column(self) -> usize {
        self.index() / STRIDE - REACH
    }

    pub fn row(self) -> usize {
        self.index() % STRIDE - REACH
    }

    /// Whether one five could hold both points.
    #[inline(always)]
    pub fn is_in_line(self, other: Self) -> bool {
        let (across, up) = (self.column().abs_diff(other.column()), self.row().abs_diff(other.row()));
        across.max(up) < REACH && (across == 0 || up == 0 || across == up)
    }

    /// The point at bit `place` of the line through this one.
    #[inline(always)]
    pub fn along(self, direction: usize, place: usize) -> Self {
        Self((self.index() + place * DIRECTIONS[direction] - REACH * DIRECTIONS[direction]) as u16)
    }
}

/// A set of points: a word for each column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Points([u32; STRIDE]);

impl Points {
    /// All points of a board.
    pub fn rectangle(columns: usize, rows: usize) -> Self {
        Self(std::array::from_fn(|column| {
            if (REACH..REACH + columns).contains(&column) { ((1 << rows) - 1) << REACH } else { 0 }
        }))
    }

    #[inline(always)]
    pub fn has(&self, point: Point) -> bool {
        self.0[point.index() / STRIDE] >> (point.index() % STRIDE) & 1 == 1
    }

    #[inline(always)]
    pub fn toggle(&mut self, point: Point) {
        self.0[point.index() / STRIDE] ^= 1 << (point.index() % STRIDE);
    }

    #[inline(always)]
    pub fn count(&self) -> i32 {
        self.0.iter().map(|column| column.count_ones() as i32).sum()
    }

    /// The points in order.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Point> {
        let mut filled = 0;
        for (column, &rows) in self.0.iter().enumerate() {
            filled |= u32::from(rows != 0) << column;
        }
        ones(filled.into()).flat_map(|column| {
            ones(self.0[column % STRIDE].into()).map(move |row| Point((column * STRIDE + row) as u16))
        })
    }

    /// Adds the points to `out` in order.
    #[inline(always)]
    pub fn list(&self, out: &mut Vec<Point>) {
        let (mut points, mut count) = ([Point(0); POINTS], 0);
        for (column, &rows) in self.0.iter().enumerate().skip(REACH).take(MAX_SIZE) {
            for row in ones(rows.into()) {
                points[count % POINTS] = Point((column * STRIDE + row) as u16);
                count += 1;
            }
        }
        out.extend_from_slice(&points[..count]);
    }

    #[inline(always)]
    fn combine(mut self, other: &Self, operation: impl Fn(u32, u32) -> u32) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(own, &other)| *own = operation(*own, other));
        self
    }

    #[inline(always)]
    pub fn and(self, other: &Self) -> Self {
        self.combine(other, |a, b| a & b)
    }

    #[inline(always)]
    pub fn or(self, other: &Self) -> Self {
        self.combine(other, |a, b| a | b)
    }

    #[inline(always)]
    pub fn without(self, other: &Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }

    /// The points that are in one of the two sets only.
    #[inline(always)]
    pub fn differences(self, other: &Self) -> Self {
        self.combine(other, |a, b| a ^ b)
    }

    /// The points from which `steps` along `direction`, at most [`REACH`] either way, lead into this set.
    #[inline(always)]
    pub fn before(&self, direction: usize, steps: isize) -> Self {
        let (right, up) = [(0, 1), (1, 0), (1, 1), (1, -1)][direction];
        let mut shifted = Self::default();
        let columns = &self.0[REACH.wrapping_add_signed(right * steps)..][..MAX_SIZE];
        for (target, column) in shifted.0[REACH..].iter_mut().zip(columns) {
            *target = column.rotate_right((up * steps) as u32);
        }
        shifted
    }

    /// This set with all its neighbours, some of which may be off the board.
    #[inline(always)]
    pub fn spread(&self) -> Self {
        let tall = Self(self.0.map(|column| column | column << 1 | column >> 1));
        tall.or(&tall.before(1, 1)).or(&tall.before(1, -1))
    }

    /// The part of this set that lies on a line through `point`, which is on the board.
    #[inline(always)]
    pub fn line(&self, point: Point, direction: usize) -> Line {
        let (column, row) = (point.index() / STRIDE, point.index() % STRIDE);
        if direction == 0 {
            return self.0[column] >> (row - REACH) & WHOLE_LINE;
        }
        let mut line = 0;
        for (place, rows) in self.0[column - REACH..][..2 * REACH + 1].iter().enumerate() {
            let near = rows >> (row - REACH);
            line |= (near >> [0, REACH, place, 2 * REACH - place][direction] & 1) << place;
        }
        line
    }

    /// All four [lines](Self::line) through `point` in one pass. The last is back to front.
    #[inline(always)]
    pub fn lines(&self, point: Point) -> [Line; 4] {
        let (column, row) = (point.index() / STRIDE, point.index() % STRIDE);
        let (mut across, mut rising, mut falling) = (0, 0, 0);
        for (place, rows) in self.0[column - REACH..][..2 * REACH + 1].iter().enumerate() {
            let near = rows >> (row - REACH);
            across |= (near & MIDDLE) << place;
            rising |= near & 1 << place;
            falling |= near & 1 << (2 * REACH - place);
        }
        [self.line(point, 0), across >> REACH, rising, falling]
    }
}

/// The unbroken run of stones through the middle of `line`, counting the middle as one.
#[inline(always)]
pub(super) fn run(line: Line) -> Line {
    let above = (line >> (REACH + 1)).trailing_ones();
    let below = (line << (32 - REACH)).leading_ones();
    ((2 << (above + below)) - 1) << (REACH as u32 - below)
}

/// Whether a stone in the middle of `line` makes five; if `exact`, no more than five.
#[inline(always)]
pub(super) fn is_five(line: Line, exact: bool) -> bool {
    let length = run(line).count_ones();
    (length == 5) | (!exact & (length > 5))
}
