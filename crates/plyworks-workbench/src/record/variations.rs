//! A record's moves as a tree, with comments. It is a flat list, so that no depth can fill the stack.

use plyworks::{Error, LiveGame};
use serde::{Deserialize, Serialize};

/// The most moves in a tree.
pub(super) const MOST_NODES: usize = 1_000_000;
/// The node of the position before any move.
pub(super) const ROOT: usize = 0;

/// A move, and the comment on the position after it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Node {
    /// The node that it follows, unless it is the root.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<usize>,
    /// Empty at the root.
    #[serde(rename = "move", skip_serializing_if = "String::is_empty")]
    pub mv: String,
    /// Empty if there is none.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
}

/// The root comes first, and a parent before its children. Of these, the earliest carries on the main line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variations(Vec<Node>);

/// One step of a [walk](Variations::walk).
#[derive(Clone, Copy)]
pub(super) enum Step {
    Enter(usize),
    Leave(usize),
}

/// A move that could not be played.
pub(super) struct Refusal {
    pub node: usize,
    pub error: Error,
    /// What the rules say against it, unless the game was over.
    pub cause: Option<String>,
}

/// The greatest depth down to which a tree with nodes at these `depths` has at most `most`, unless all of it has.
pub(super) fn deepest(depths: impl IntoIterator<Item = usize>, most: usize) -> Option<usize> {
    let mut counts = std::collections::BTreeMap::new();
    depths.into_iter().for_each(|depth| *counts.entry(depth).or_insert(0) += 1);
    let mut total = 0;
    let overflows = |(_, count): &(usize, usize)| {
        total += count;
        total > most
    };
    counts.into_iter().find(overflows).map(|(depth, _)| depth.saturating_sub(1))
}

impl Default for Variations {
    fn default() -> Self {
        Self(vec![Node::default()])
    }
}

impl Variations {
    /// The tree of `nodes`, if they make one.
    pub(crate) fn new(nodes: &[Node]) -> Result<Self, Error> {
        let mut tree = Self::default();
        for (index, node) in nodes.iter().enumerate() {
            match node.parent {
                None if index == ROOT && node.mv.is_empty() => {}
                Some(parent) if parent < index => _ = tree.add(parent, &node.mv)?,
                _ => {
                    return Err(Error::input(format!(
                        "node {index}: the first node has no move or parent, and any other comes after its parent"
                    )));
                }
            }
            tree.annotate(index, &node.comment);
        }
        Ok(tree)
    }

    /// All nodes.
    pub fn nodes(&self) -> &[Node] {
        &self.0
    }

    /// Adds a move as the last choice after `parent`.
    pub(super) fn add(&mut self, parent: usize, mv: impl ToString) -> Result<usize, Error> {
        if self.0.len() > MOST_NODES {
            return Err(Error::input(format!(
                "the game has more than {MOST_NODES} moves in all its variations"
            )));
        }
        self.0.push(Node { parent: Some(parent), mv: mv.to_string(), comment: String::new() });
        Ok(self.0.len() - 1)
    }

    /// Adds a line to the comment of `node`.
    pub(super) fn annotate(&mut self, node: usize, text: &str) {
        let (comment, text) = (&mut self.0[node].comment, text.trim());
        if !comment.is_empty() && !text.is_empty() {
            comment.push('\n');
        }
        comment.push_str(&text.replace("\r\n", "\n").replace('\r', "\n"));
    }

    /// The children of each node.
    pub fn children(&self) -> Vec<Vec<usize>> {
        let mut children = vec![Vec::new(); self.0.len()];
        for (index, node) in self.0.iter().enumerate() {
            node.parent.into_iter().for_each(|parent| children[parent].push(index));
        }
        children
    }

    /// The nodes of the main line, without the root.
    pub fn main_line(&self) -> Vec<usize> {
        let mut last = ROOT;
        let follows = |(index, node): (usize, &Node)| {
            (node.parent == Some(last)).then(|| {
                last = index;
                index
            })
        };
        self.0.iter().enumerate().filter_map(follows).collect()
    }

    pub(crate) fn main_moves(&self) -> Vec<String> {
        self.main_line().into_iter().map(|node| self.0[node].mv.clone()).collect()
    }

    /// The moves that lead to `node`.
    pub fn path(&self, node: usize) -> Vec<&str> {
        let nodes = std::iter::successors(Some(&self.0[node]), |node| Some(&self.0[node.parent?]));
        let mut moves: Vec<&str> = nodes.map(|node| node.mv.as_str()).collect();
        moves.pop();
        moves.reverse();
        moves
    }

    pub(super) fn has_comments(&self) -> bool {
        self.0.iter().any(|node| !node.comment.is_empty())
    }

    pub(super) fn has_branches(&self) -> bool {
        self.main_line().len() + 1 < self.0.len()
    }

    /// Depth first, without the root.
    pub(super) fn walk(children: &[Vec<usize>]) -> impl Iterator<Item = Step> {
        let mut stack: Vec<Step> = children[ROOT].iter().rev().map(|&child| Step::Enter(child)).collect();
        std::iter::from_fn(move || {
            let step = stack.pop()?;
            if let Step::Enter(node) = step {
                stack.push(Step::Leave(node));
                stack.extend(children[node].iter().rev().map(|&child| Step::Enter(child)));
            }
            Some(step)
        })
    }

    /// The tree that has these `children`, numbered depth first.
    fn rebuilt(&self, children: &[Vec<usize>]) -> Self {
        let (mut nodes, mut path) = (vec![self.0[ROOT].clone()], vec![ROOT]);
        for step in Self::walk(children) {
            match step {
                Step::Enter(node) => {
                    nodes.push(Node { parent: path.last().copied(), ..self.0[node].clone() });
                    path.push(nodes.len() - 1);
                }
                Step::Leave(_) => _ = path.pop(),
            }
        }
        Self(nodes)
    }

    /// The tree without the nodes that are `unwanted` and all that follows them.
    pub(super) fn without(&self, unwanted: impl IntoIterator<Item = usize>) -> Self {
        let (mut children, mut gone) = (self.children(), vec![false; self.0.len()]);
        unwanted.into_iter().for_each(|node| gone[node] = true);
        children.iter_mut().for_each(|children| children.retain(|&child| !gone[child]));
        self.rebuilt(&children)
    }

    /// The number of moves that lead to each node.
    pub(super) fn depths(&self) -> Vec<usize> {
        let mut depths: Vec<usize> = Vec::with_capacity(self.0.len());
        self.0.iter().for_each(|node| depths.push(node.parent.map_or(0, |parent| depths[parent] + 1)));
        depths
    }

    /// The tree whose main line begins with `moves`. They are added where they are missing, so nothing is lost.
    pub(super) fn led_by(&self, moves: &[String]) -> Self {
        let (mut tree, mut children, mut at) = (self.clone(), self.children(), ROOT);
        for mv in moves {
            let known = children[at].iter().position(|&child| tree.0[child].mv.eq_ignore_ascii_case(mv));
            let next = known.map(|place| children[at].remove(place)).unwrap_or_else(|| {
                tree.0.push(Node { parent: Some(at), mv: mv.clone(), comment: String::new() });
                children.push(Vec::new());
                tree.0.len() - 1
            });
            children[at].insert(0, next);
            at = next;
        }
        tree.rebuilt(&children)
    }

    /// Tries every move from the position of `game`, and gives each that is legal its standard spelling. What follows
    /// a refused move is not tried.
    pub(super) fn replay(&mut self, game: &mut LiveGame) -> Vec<Refusal> {
        let (children, mut refusals, mut skipping) = (self.children(), Vec::new(), None);
        for step in Self::walk(&children) {
            match (step, skipping) {
                (Step::Leave(node), Some(refused)) if node == refused => skipping = None,
                (_, Some(_)) => {}
                (Step::Leave(_), None) => _ = game.undo(),
                (Step::Enter(node), None) => match game.play(&self.0[node].mv) {
                    Ok(()) => self.0[node].mv = game.last_move().unwrap_or_default(),
                    Err(error) => {
                        let error = error.within(format_args!("move {}", game.plies() + 1));
                        refusals.push(Refusal { node, error, cause: game.refusal(&self.0[node].mv) });
                        skipping = Some(node);
                    }
                },
            }
        }
        refusals
    }
}
