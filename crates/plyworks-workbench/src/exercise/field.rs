//! The game tree below one position, grown as far as searches go and kept for the next of them.

use std::ops::Range;

use plyworks::{LiveGame, Player, Term, Turn};
use plyworks_core::GivenTree;
use plyworks_search::{Misplay, Misreading, Teaching};

use super::course::Course;

/// The root's place.
pub(super) const TOP: usize = 0;

/// What a search can ask about a node. MAX is the player to move at the root.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    /// At the end of a game, whether MAX did not move last.
    pub is_max: bool,
    /// Whether the game has ended with a move that would have earned another.
    pub ends_in_extra_turn: bool,
    /// MAX's lead, if the game is over: its sign alone in a game without margins.
    pub lead: Option<f64>,
    pub estimate: f64,
}

struct Node {
    mv: Box<str>,
    parent: usize,
    facts: Option<Facts>,
    children: Option<Range<usize>>,
}

/// The rules that a field grows by.
struct Soil {
    eval: String,
    margins: bool,
    misreading: Option<Misreading>,
    teaching: Option<&'static Teaching>,
    /// The positions on the way from the root to the node that was asked about last.
    path: Vec<(usize, LiveGame)>,
}

pub(super) struct Field {
    nodes: Vec<Node>,
    pub max: Player,
    /// A hand-made tree has none, being whole from the start.
    soil: Option<Soil>,
    /// The first position and move on which a misreading told, with what it gave.
    pub misplayed: Option<(LiveGame, String, Misplay)>,
}

fn mover(turn: Turn) -> Player {
    if let Turn::Player(player) = turn { player } else { Player::FIRST }
}

/// Whether the tree is for two players, with no chance and no vectors.
pub(super) fn is_plain(tree: &GivenTree) -> bool {
    tree.turn != Turn::Chance
        && tree.values.len() < 2
        && tree.branches.iter().all(|branch| is_plain(&branch.tree))
}

impl Field {
    fn new(max: Player, soil: Option<Soil>) -> Self {
        let nodes = vec![Node { mv: "".into(), parent: TOP, facts: None, children: None }];
        Self { nodes, max, soil, misplayed: None }
    }

    pub fn of_game(game: &LiveGame, course: &Course, misreading: Option<Misreading>) -> Self {
        let (margins, path) = (game.catalogue().margins, vec![(TOP, game.clone())]);
        Self::new(
            mover(game.turn()),
            Some(Soil { eval: course.eval.clone(), margins, misreading, teaching: course.teaching, path }),
        )
    }

    pub fn of_tree(tree: &GivenTree) -> Self {
        let mut field = Self::new(mover(tree.turn), None);
        field.plant(TOP, tree, false);
        field
    }

    fn plant(&mut self, id: usize, tree: &GivenTree, below_max: bool) {
        let (estimate, is_over) = (f64::from(tree.value(self.max)) / 1000.0, tree.turn == Turn::Over);
        let is_max = if is_over { !below_max } else { tree.turn == Turn::Player(self.max) };
        self.nodes[id].facts =
            Some(Facts { is_max, ends_in_extra_turn: false, lead: is_over.then_some(estimate), estimate });
        let children = self.sprout(id, tree.branches.iter().map(|branch| branch.label.clone()).collect());
        children.zip(&tree.branches).for_each(|(child, branch)| self.plant(child, &branch.tree, is_max));
    }

    fn sprout(&mut self, parent: usize, moves: Vec<String>) -> Range<usize> {
        let children = self.nodes.len()..self.nodes.len() + moves.len();
        self.nodes.extend(moves.into_iter().map(|mv| Node {
            mv: mv.into(),
            parent,
            facts: None,
            children: None,
        }));
        self.nodes[parent].children = Some(children.clone());
        children
    }

    pub fn is_whole(&self) -> bool {
        self.soil.is_none()
    }

    /// The move that leads to a node.
    pub fn mv(&self, id: usize) -> &str {
        &self.nodes[id].mv
    }

    /// The moves from the root.
    pub fn path(&self, id: usize) -> String {
        match self.nodes[id].parent {
            _ if id == TOP => super::ROOT.into(),
            TOP => self.mv(id).into(),
            parent => format!("{} {}", self.path(parent), self.mv(id)),
        }
    }

    /// The child that the move `text` leads to.
    pub fn child(&mut self, id: usize, text: &str) -> Option<usize> {
        self.children(id).find(|&child| self.mv(child).eq_ignore_ascii_case(text))
    }

    pub fn children(&mut self, id: usize) -> Range<usize> {
        if let Some(children) = &self.nodes[id].children {
            return children.clone();
        }
        let moves = self.reach(id).map_or(Vec::new(), LiveGame::legal);
        self.sprout(id, moves)
    }

    pub fn facts(&mut self, id: usize) -> Facts {
        if let Some(facts) = self.nodes[id].facts {
            return facts;
        }
        let (max, after_max) = (self.max, id != TOP && self.facts(self.nodes[id].parent).is_max);
        let facts = match (self.reach(id).err(), &self.soil) {
            (None, Some(Soil { eval, margins, teaching, path, .. })) => {
                let game = &path[path.len() - 1].1;
                let lead = game.outcomes().map(|ends| {
                    let (own, other) = (ends[max.index()], ends[max.other().index()]);
                    if *margins {
                        f64::from(own.score - other.score)
                    } else {
                        f64::from(other.rank) - f64::from(own.rank)
                    }
                });
                let sum: f64 =
                    game.explain(Some(eval), None, max).unwrap_or_default().iter().map(Term::value).sum();
                let is_max = if lead.is_some() { !after_max } else { game.turn() == Turn::Player(max) };
                let ends_in_extra_turn = lead.is_some()
                    && id != TOP
                    && teaching
                        .is_some_and(|teaching| (teaching.moves_again)(&path[path.len() - 2].1, self.mv(id)));
                Facts { is_max, ends_in_extra_turn, lead, estimate: (sum * 1000.0).round() / 1000.0 }
            }
            (margin, _) => {
                let lead = f64::from(margin.unwrap_or(0)) * if max == Player::FIRST { 1.0 } else { -1.0 };
                Facts { is_max: !after_max, ends_in_extra_turn: false, lead: Some(lead), estimate: lead }
            }
        };
        *self.nodes[id].facts.insert(facts)
    }

    /// The position at a node, which becomes the last of the soil's path; or else player 1's margin, where only a
    /// misreading has ended the game.
    fn reach(&mut self, id: usize) -> Result<&LiveGame, i32> {
        let known = self.soil.as_ref().ok_or(0)?.path.iter().position(|&(node, _)| node == id);
        if known.is_none() {
            self.reach(self.nodes[id].parent)?;
        }
        let Soil { path, misreading, .. } = self.soil.as_mut().ok_or(0)?;
        if let Some(place) = known {
            path.truncate(place + 1);
            return Ok(&path[place].1);
        }
        let (mut game, mv) = (path[path.len() - 1].1.clone(), &self.nodes[id].mv);
        let misplay = misreading.and_then(|misreading| (misreading.play)(&game, mv));
        if let (None, Some(misplay)) = (&self.misplayed, &misplay) {
            self.misplayed = Some((game.clone(), mv.to_string(), misplay.clone()));
        }
        match misplay {
            Some(Misplay::Margin(margin)) => return Err(margin),
            Some(Misplay::Position(text)) => game.set_position(&text),
            None => game.play(mv),
        }
        .or(Err(0))?;
        path.push((id, game));
        Ok(&path[path.len() - 1].1)
    }
}
