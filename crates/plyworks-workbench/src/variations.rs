//! A tree of variations from a page: whether its moves are legal, and who makes each.

use plyworks::{Error, Turn};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Line, Workbench};

#[derive(Deserialize)]
struct Node {
    parent: Option<usize>,
    #[serde(rename = "move")]
    mv: Option<String>,
}

/// A tree whose root, the first node, is the end of a line. A parent comes before its children.
#[derive(Deserialize)]
pub struct Branches {
    #[serde(flatten)]
    line: Line,
    nodes: Vec<Node>,
}

impl Branches {
    /// The seat that makes the move of each node.
    pub(crate) fn check(&self, workbench: &Workbench) -> Result<Value, Error> {
        let mut game = workbench.open(&self.line)?;
        let mut children = vec![Vec::new(); self.nodes.len().max(1)];
        for (index, node) in self.nodes.iter().enumerate().skip(1) {
            let parent = node.parent.filter(|&parent| parent < index);
            children
                [parent.ok_or_else(|| Error::input(format!("node {index} must come after its parent")))?]
            .push(index);
        }
        let (mut seats, mut path) = (vec![None; children.len()], vec![0]);
        while let Some(&parent) = path.last() {
            let Some(child) = children[parent].pop() else {
                path.pop();
                game.undo();
                continue;
            };
            seats[child] = if let Turn::Player(player) = game.turn() { Some(player.seat()) } else { None };
            let mv = self.nodes[child].mv.as_deref().unwrap_or_default();
            game.play(mv).map_err(|error| error.within(format_args!("move {}", game.plies() + 1)))?;
            path.push(child);
        }
        Ok(json!({ "game": game.spec(), "seats": seats }))
    }
}
