//! A hand-made tree as a board: the moves on offer, and as much of what follows them as fits.

use plyworks_core::{GivenTree, Ground, Picture, Piece, Player, Scene, Turn, View};

use super::{Given, Move};

/// The picture has as many levels as leave it at most this many nodes wide.
const WIDEST: usize = 16;
const LEVEL: f32 = 1.7;
const LONGEST_LINE: usize = 50;

/// Who acts at a node, or what a leaf is worth.
fn caption(tree: &GivenTree) -> String {
    match tree.turn {
        Turn::Over => tree.value_text(),
        Turn::Chance => "chance".into(),
        Turn::Player(player) if tree.players() > 2 => format!("P{player}"),
        Turn::Player(player) => if player == Player::FIRST { "MAX" } else { "MIN" }.into(),
    }
}

fn owner(tree: &GivenTree) -> Option<Player> {
    if let Turn::Player(player) = tree.turn { Some(player) } else { None }
}

/// The width of one node, and that of the tree's top `levels`.
fn widths(tree: &GivenTree, levels: usize) -> (f32, f32) {
    let own = 0.5 + 0.25 * caption(tree).len().max(2) as f32;
    let below = tree.branches.iter().filter(|_| levels > 0).map(|branch| widths(&branch.tree, levels - 1).1);
    (own, below.sum::<f32>().max(own + 0.15))
}

fn breadth(tree: &GivenTree, levels: usize) -> usize {
    let below = tree.branches.iter().filter(|_| levels > 0).map(|branch| breadth(&branch.tree, levels - 1));
    below.sum::<usize>().max(1)
}

fn rows(tree: &GivenTree) -> usize {
    tree.branches.iter().map(|branch| 1 + rows(&branch.tree)).max().unwrap_or(0)
}

/// Draws the top `levels` of `tree`, whose spot is named by its `path`, from `left`.
fn draw(picture: &mut Picture, tree: &GivenTree, path: &str, (mut left, y): (f32, f32), levels: usize) {
    let (own, whole) = widths(tree, levels);
    let x = left + whole / 2.0;
    let spot = picture.spot(if path.is_empty() { "-" } else { path }, (x, y), Ground::Pit(own, 0.8));
    spot.holding(Piece::Text(caption(tree))).owned_by(owner(tree));
    for branch in tree.branches.iter().filter(|_| levels > 0) {
        let width = widths(&branch.tree, levels - 1).1;
        let end = left + width / 2.0;
        picture.line([(x, y + 0.4), (end, y + LEVEL - 0.8)]);
        picture.label((end, y + LEVEL - 0.62), &branch.label, None);
        draw(picture, &branch.tree, format!("{path} {}", branch.label).trim(), (left, y + LEVEL), levels - 1);
        left += width;
    }
}

impl View for Given {
    fn scene(&self, tree: &Self::State, _: Option<(&Self::State, Move)>) -> Scene {
        let mut scene = Scene::default();
        scene.label(1, 0, caption(tree)).owned_by(owner(tree));
        for (row, branch) in (1..).zip(&tree.branches) {
            let text = branch.tree.to_string();
            let shown: String = text.chars().take(LONGEST_LINE).collect();
            let more = if shown.len() < text.len() { "…" } else { "" };
            scene.cell(3, row, &branch.label, format!("{}: {shown}{more}", branch.label));
        }
        scene
    }

    fn picture(&self, tree: &Self::State, _: Option<(&Self::State, Move)>) -> Picture {
        let levels =
            (2..=rows(tree)).take_while(|&levels| breadth(tree, levels) <= WIDEST).last().unwrap_or(1);
        let (width, height) = (widths(tree, levels).1, levels.min(rows(tree)) as f32 * LEVEL + 1.6);
        let whole = width.max(6.0) + 0.8;
        let mut picture = Picture::new(whole, height);
        picture.full_slab();
        draw(&mut picture, tree, "", ((whole - width) / 2.0, 0.8), levels);
        picture
    }
}
