//! A searched tree as a [`Figure`]. Of a hand-made tree, the parts that were never searched are known and drawn too.

use plyworks::{Bound, Player, Role, Trace};
use plyworks_core::GivenTree;

use super::{Node, pruned_text, value_text, window_text};
use crate::figure::{Figure, Sign};
use crate::grouped;

/// Turns the search of a tree with MIN at the root round, so that values and names are those of the tree's author.
pub(super) fn turn_round(trace: &mut Trace) {
    for visit in &mut trace.visits {
        visit.role = match visit.role {
            Role::Max => Role::Min(Player::SECOND),
            Role::Min(_) => Role::Max,
            other => other,
        };
        visit.bound = match visit.bound {
            Bound::Lower => Bound::Upper,
            Bound::Upper => Bound::Lower,
            Bound::Exact => Bound::Exact,
        };
        visit.window.iter_mut().for_each(|window| window.reverse());
        visit
            .value
            .iter_mut()
            .chain(visit.window.iter_mut().flatten())
            .for_each(|worth| worth.value = -worth.value);
    }
}

/// Writes the search below `node` into the blank `figure` of `tree`.
pub(super) fn fill(figure: &mut Figure, tree: &GivenTree, node: &Node) {
    (figure.value, figure.best) = (value_text(&node.visit), node.pv);
    figure.note = match node.visit.role {
        Role::Horizon => "estimate".into(),
        _ if node.visit.from_table => "table".into(),
        Role::Chance => String::new(),
        _ => window_text(&node.visit).unwrap_or_default(),
    };
    for (child, branch) in figure.children.iter_mut().zip(&tree.branches) {
        match node.children.iter().find(|searched| searched.visit.mv.as_ref() == Some(&branch.label)) {
            Some(searched) => fill(child, &branch.tree, searched),
            None => child.skip(),
        }
    }
}

/// The nodes that are shown, with one box each for those that are folded and for those that are cut off.
pub(super) fn searched(node: &Node) -> Figure {
    let visit = &node.visit;
    let folded = (node.folded > 0)
        .then(|| Figure { value: format!("+{}", grouped(node.folded)), ..Figure::default() });
    let pruned =
        pruned_text(visit, 3).map(|moves| Figure { value: moves, skipped: true, ..Figure::default() });
    Figure {
        sign: match visit.role {
            Role::Max => Sign::Max,
            Role::Min(player) if !visit.values.is_empty() => Sign::Seat(player),
            Role::Min(_) => Sign::Min,
            Role::Chance => Sign::Chance,
            Role::Horizon | Role::End => Sign::Leaf,
        },
        edge: visit.mv.clone().unwrap_or_default(),
        value: value_text(visit),
        note: window_text(visit).unwrap_or_default(),
        best: node.pv,
        children: node.children.iter().map(searched).chain(folded).chain(pruned).collect(),
        ..Figure::default()
    }
}
