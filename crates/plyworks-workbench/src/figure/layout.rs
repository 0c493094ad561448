//! A figure as strokes on a plane, which SVG and TikZ then only have to spell. Units are pixels, from the top left.

use super::{Figure, Sign};

pub(super) type Point = (f32, f32);

/// The size of a value's letters, and of all others.
const LARGE: f32 = 15.0;
const SMALL: f32 = 12.0;
/// The width of a letter for each unit of its size, a little generous.
const LETTER: f32 = 0.6;
const LEVEL: f32 = 104.0;
const GAP: f32 = 8.0;
const MARGIN: f32 = 10.0;
const LINE: f32 = 18.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pen {
    Plain,
    /// Grey and dashed, for what was not searched.
    Faint,
    Bold,
    /// For cuts, and for the node to look at.
    Alert,
}

pub(super) enum Stroke {
    Line(Point, Point, Pen),
    /// A white polygon.
    Shape(Vec<Point>, Pen),
    /// A white ellipse, by its centre and its radii.
    Oval(Point, Point, Pen),
    /// Centred on its point, in this size.
    Text(Point, f32, String, Pen),
    /// As text, on a white ground that hides the edge beneath.
    Label(Point, f32, String, Pen),
}

#[derive(Default)]
pub(super) struct Drawing {
    pub size: Point,
    pub strokes: Vec<Stroke>,
}

pub(super) fn text_width(text: &str, size: f32) -> f32 {
    text.chars().map(|letter| if letter < '\u{2e80}' { LETTER } else { 1.0 }).sum::<f32>() * size
}

/// Half the width and half the height of a node's sign. An empty one has room for a hand to write in.
fn radii(node: &Figure) -> Point {
    let text = text_width(&node.value, LARGE) / 2.0;
    match node.sign {
        Sign::Leaf => ((text + 6.0).max(15.0), 14.0),
        Sign::Max | Sign::Min => ((1.5 * text + 10.0).max(30.0), 22.0),
        Sign::Seat(_) => ((text + 8.0).max(40.0), 15.0),
        Sign::Chance => ((1.1 * text + 8.0).max(21.0), 21.0),
    }
}

fn own_width(node: &Figure) -> f32 {
    let tag = if matches!(node.sign, Sign::Seat(_)) { 44.0 } else { 0.0 };
    (2.0 * radii(node).0 + tag).max(text_width(&node.edge, SMALL)).max(text_width(&node.note, SMALL)) + GAP
}

fn width(node: &Figure) -> f32 {
    // Siblings stand closer together than cousins.
    let below =
        if node.children.is_empty() { 0.0 } else { node.children.iter().map(width).sum::<f32>() + GAP };
    below.max(own_width(node))
}

impl Drawing {
    pub fn of(root: &Figure, caption: &[String]) -> Self {
        let widest = caption.iter().map(|line| text_width(line, SMALL)).fold(width(root), f32::max);
        let mut drawing = Self { size: (widest + 2.0 * MARGIN, 0.0), strokes: Vec::new() };
        for (row, line) in caption.iter().enumerate() {
            let place = (drawing.size.0 / 2.0, MARGIN + LINE * (row as f32 + 0.5));
            drawing.strokes.push(Stroke::Text(place, SMALL, line.clone(), Pen::Plain));
        }
        let top = MARGIN + 26.0 + LINE * caption.len() as f32;
        drawing.place(root, ((drawing.size.0 - width(root)) / 2.0, top));
        drawing
    }

    /// Draws `node` in the column that starts at `left`, and gives the place of its middle.
    fn place(&mut self, node: &Figure, (left, y): Point) -> f32 {
        let (whole, own, (_, half)) = (width(node), own_width(node), radii(node));
        let mut next = left + (whole - node.children.iter().map(width).sum::<f32>()) / 2.0;
        let mut ends = Vec::new();
        for child in &node.children {
            ends.push(self.place(child, (next, y + LEVEL)));
            next += width(child);
        }
        let x =
            ends.first().zip(ends.last()).map_or(left + whole / 2.0, |(first, last)| (first + last) / 2.0);
        let x = x.max(left + own / 2.0).min(left + whole - own / 2.0);
        let foot = (x, y + half + if node.note.is_empty() { 0.0 } else { LINE });
        let heads =
            node.children.iter().zip(ends).map(|(child, end)| (child, (end, y + LEVEL - radii(child).1)));
        let mut labels = Vec::new();
        for (child, head) in heads {
            self.edge((foot, head), child, child.skipped && !node.skipped);
            if !child.edge.is_empty() {
                labels.push(Stroke::Label(along((foot, head), 0.7), SMALL, child.edge.clone(), ink(child)));
            }
        }
        self.strokes.extend(labels);
        self.node(node, (x, y));
        self.size.1 = self.size.1.max(foot.1 + MARGIN);
        x
    }

    fn edge(&mut self, (from, to): (Point, Point), child: &Figure, is_cut: bool) {
        self.strokes.push(Stroke::Line(from, to, if child.best { Pen::Bold } else { ink(child) }));
        if is_cut {
            let length = (to.0 - from.0).hypot(to.1 - from.1);
            let (right, down) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
            let middle = along((from, to), if child.edge.is_empty() { 0.55 } else { 0.36 });
            for offset in [-2.5, 2.5] {
                let (x, y) = (middle.0 + offset * right, middle.1 + offset * down);
                let ends = [8.0, -8.0].map(|reach| (x + reach * down, y - reach * right));
                self.strokes.push(Stroke::Line(ends[0], ends[1], Pen::Alert));
            }
        }
    }

    fn node(&mut self, node: &Figure, (x, y): Point) {
        let ((wide, high), ink) = (radii(node), ink(node));
        let pen = if node.marked { Pen::Alert } else { ink };
        let shape = |corners: &[Point]| {
            Stroke::Shape(
                corners.iter().map(|(right, down)| (x + right * wide, y + down * high)).collect(),
                pen,
            )
        };
        // A value sits in the broad part of a triangle.
        let (outline, drop) = match node.sign {
            Sign::Max => (shape(&[(0.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]), 10.0),
            Sign::Min => (shape(&[(0.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]), -10.0),
            Sign::Chance => (Stroke::Oval((x, y), (wide, high), pen), 0.0),
            Sign::Leaf | Sign::Seat(_) => (shape(&[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]), 0.0),
        };
        self.strokes.push(outline);
        let tag = if matches!(node.sign, Sign::Seat(_)) { node.sign.name() } else { String::new() };
        let texts = [
            ((x, y + drop), LARGE, &node.value),
            ((x, y + high + LINE / 2.0), SMALL, &node.note),
            ((x - wide - 12.0, y), SMALL, &tag),
        ];
        let texts = texts.into_iter().filter(|(.., text)| !text.is_empty());
        self.strokes.extend(texts.map(|(place, size, text)| Stroke::Text(place, size, text.clone(), ink)));
    }
}

fn ink(node: &Figure) -> Pen {
    if node.skipped { Pen::Faint } else { Pen::Plain }
}

fn along((from, to): (Point, Point), share: f32) -> Point {
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}
