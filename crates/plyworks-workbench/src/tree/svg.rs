//! A tree as a picture, from the top down. Every node has a column as wide as its text, so no labels overlap.

use plyworks::Role;
use plyworks_core::escape;

use super::{Node, Tree, grouped, pruned_text, value_text, window_text};

/// The width of a character, a little generous, and the gap between columns.
const LETTER: f32 = 6.9;
const GAP: f32 = 8.0;
const NARROWEST: f32 = 18.0;
const LEVEL: f32 = 112.0;
const MARGIN: f32 = 16.0;
/// The room for the title and the key, and the least width that they need.
const HEAD: f32 = 104.0;
const KEY_WIDTH: f32 = 760.0;

const INK: &str = "#1d2329";
const FAINT: &str = "#66707a";
const BEST: &str = "#d9730d";
const CUT: &str = "#b3261e";

fn width_of<'a>(lines: impl IntoIterator<Item = &'a String>) -> f32 {
    lines.into_iter().map(|line| line.chars().count() as f32 * LETTER).fold(NARROWEST, f32::max) + GAP
}

fn text(x: f32, y: f32, colour: &str, more: &str, content: &str) -> String {
    format!(r#"<text x="{x:.0}" y="{y:.0}" fill="{colour}"{more}>{}</text>"#, escape(content))
}

fn symbol(role: Role, x: f32, y: f32, stroke: &str) -> String {
    let (outline, fill) = match role {
        Role::Max => ("m0-9 10 17h-20z", "#9cc3f0"),
        Role::Min(_) => ("m0 9 10-17h-20z", "#f3b0a8"),
        Role::Chance => ("m-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0z", "#bfe3b4"),
        Role::Horizon => ("m-6-6h12v12h-12z", "#fff"),
        Role::End => ("m-6-6h12v12h-12z", "#444c55"),
    };
    format!(r#"<path d="M{x:.0} {y:.0}{outline}" fill="{fill}" stroke="{stroke}" stroke-width="1.4"/>"#)
}

#[derive(Default)]
struct Canvas {
    edges: String,
    nodes: String,
    bottom: f32,
}

/// What is written beside a node's symbol: its move above, and the rest below.
fn captions(node: &Node) -> Vec<String> {
    let visit = &node.visit;
    let name = visit.mv.clone().unwrap_or(format!("depth {}", visit.depth));
    let below = if visit.from_table { Some("table".into()) } else { window_text(visit) };
    [name, value_text(visit)].into_iter().chain(below).collect()
}

/// What stands for a node's folded and pruned children: two lines, a colour and a dash.
fn stubs(node: &Node) -> Vec<([String; 2], &'static str, &'static str)> {
    let folded =
        (node.folded > 0).then(|| ([format!("+{}", grouped(node.folded)), "nodes".into()], FAINT, "1 3"));
    let short = node.visit.pruned.iter().map(|mv| mv.len() + 1).sum::<usize>() <= 12;
    let pruned = pruned_text(&node.visit, if short { usize::MAX } else { 1 })
        .map(|moves| ([moves, "cut".into()], CUT, "5 3"));
    folded.into_iter().chain(pruned).collect()
}

fn children_width(node: &Node) -> f32 {
    node.children.iter().map(width).chain(stubs(node).iter().map(|(lines, ..)| width_of(lines))).sum()
}

fn width(node: &Node) -> f32 {
    children_width(node).max(width_of(&captions(node)))
}

impl Canvas {
    /// Draws `node` and all below it from `left`, and gives the middle of its column and the right end.
    fn place(&mut self, node: &Node, left: f32, top: f32) -> (f32, f32) {
        let (captions, below) = (captions(node), children_width(node));
        let (own, whole) = (width_of(&captions), below.max(width_of(&captions)));
        let (mut next, mut ends) = (left + (whole - below) / 2.0, Vec::new());
        for child in &node.children {
            let (middle, right) = self.place(child, next, top + LEVEL);
            ends.push((
                middle,
                if child.pv {
                    format!(r#"stroke="{BEST}" stroke-width="3""#)
                } else {
                    r##"stroke="#98a1aa""##.into()
                },
            ));
            next = right;
        }
        for (lines, colour, dash) in stubs(node) {
            let middle = next + width_of(&lines) / 2.0;
            self.nodes += &(text(middle, top + LEVEL + 12.0, colour, "", &lines[0])
                + &text(middle, top + LEVEL + 26.0, colour, "", &lines[1]));
            ends.push((middle, format!(r#"stroke="{colour}" stroke-dasharray="{dash}""#)));
            (next, self.bottom) = (next + width_of(&lines), self.bottom.max(top + LEVEL + 30.0));
        }
        let x = ends
            .first()
            .zip(ends.last())
            .map_or(left + whole / 2.0, |(first, last)| (first.0 + last.0) / 2.0);
        let x = x.max(left + own / 2.0).min(left + whole - own / 2.0);
        let foot = top + 28.0 + 13.0 * captions.len() as f32;
        for (end, paint) in ends {
            self.edges += &format!(
                r#"<path d="M{x:.0} {foot:.0}L{end:.0} {:.0}V{:.0}" fill="none" {paint}/>"#,
                top + LEVEL - 8.0,
                top + LEVEL
            );
        }
        let ink = if node.pv { BEST } else { INK };
        self.nodes += &format!(
            r#"<g class="node">{}{}{}{}</g>"#,
            text(x, top + 12.0, if node.pv { BEST } else { FAINT }, r#" font-style="italic""#, &captions[0]),
            symbol(node.visit.role, x, top + 27.0, ink),
            text(x, top + 50.0, ink, r#" font-weight="700""#, &captions[1]),
            captions.get(2).map_or(String::new(), |window| text(x, top + 63.0, FAINT, "", window)),
        );
        self.bottom = self.bottom.max(foot);
        (x, left + whole)
    }
}

fn key() -> String {
    let roles = [
        (Role::Max, "MAX"),
        (Role::Min(plyworks::Player::SECOND), "MIN"),
        (Role::Chance, "chance"),
        (Role::Horizon, "estimate"),
        (Role::End, "game over"),
    ];
    let mut key = String::new();
    for (place, (role, name)) in roles.into_iter().enumerate() {
        let x = MARGIN + 10.0 + 92.0 * place as f32;
        key += &(symbol(role, x, 62.0, INK) + &text(x + 15.0, 66.0, INK, "", name));
    }
    key += &(text(MARGIN + 480.0, 66.0, BEST, "", "━ best line")
        + &text(MARGIN + 580.0, 66.0, CUT, "", "╌ moves cut off"));
    key + &text(
        MARGIN,
        88.0,
        FAINT,
        "",
        "Above a node, its move. Below, its value to MAX (≥ and ≤ mark bounds) and its window [α, β] on entry.",
    )
}

pub(super) fn draw(tree: &Tree) -> String {
    let mut canvas = Canvas::default();
    let right = tree.roots.iter().fold(MARGIN, |left, root| canvas.place(root, left, HEAD).1 + 2.0 * GAP);
    let (title, summary) = (format!("{} on {}", tree.agent, tree.game), tree.summary());
    let width = right.max(KEY_WIDTH).max(1.3 * width_of([&title]).max(width_of([&summary])) + 2.0 * MARGIN);
    let height = canvas.bottom.max(HEAD) + MARGIN;
    let head = text(MARGIN, 22.0, INK, r#" font-size="14" font-weight="700""#, &title)
        + &text(MARGIN, 41.0, INK, "", &summary);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="system-ui,sans-serif" font-size="11"><rect width="100%" height="100%" fill="#fff"/>{head}{}{}<g text-anchor="middle">{}</g></svg>
"##,
        key(),
        canvas.edges,
        canvas.nodes
    )
}
