//! The choice of nodes to show: the principal variation first, and then level by level.

use std::collections::VecDeque;

use plyworks::{Trace, Visit};

/// In a tree that has to be folded, a node shows at most this many children, and the best, and the one that
/// caused its cut-off.
const WIDEST: usize = 8;

pub(super) struct Node {
    pub visit: Visit,
    pub children: Vec<Node>,
    /// Whether it lies on the principal variation.
    pub pv: bool,
    /// The nodes below it that no shown child stands for.
    pub folded: u64,
}

impl Node {
    pub fn shown(&self) -> u64 {
        1 + self.children.iter().map(Self::shown).sum::<u64>()
    }
}

/// The roots, with at most `budget` nodes in all unless there are more roots than that.
pub(super) fn fold(Trace { visits, report, .. }: &Trace, budget: usize) -> Vec<Node> {
    let (mut roots, mut children, mut path) =
        (Vec::new(), vec![Vec::new(); visits.len()], Vec::<usize>::new());
    for (place, visit) in visits.iter().enumerate() {
        path.truncate(visit.level);
        path.last().map_or(&mut roots, |&parent| &mut children[parent]).push(place);
        path.push(place);
    }
    let answered =
        roots.iter().copied().find(|&root| visits[root].depth == report.depth).or(roots.last().copied());
    let mut line: Vec<usize> = answered.into_iter().collect();
    for mv in &report.pv {
        let next = line
            .last()
            .and_then(|&node| children[node].iter().find(|&&child| visits[child].mv.as_ref() == Some(mv)));
        let Some(&next) = next else { break };
        line.push(next);
    }

    let mut shown = vec![visits.len() <= budget; visits.len()];
    if visits.len() > budget {
        let mut left = budget.saturating_sub(roots.len());
        let mut waiting: VecDeque<usize> = line.iter().chain(roots.iter().rev()).copied().collect();
        roots.iter().for_each(|&root| shown[root] = true);
        while let Some(node) = waiting.pop_front() {
            let cause = children[node].last().filter(|_| !visits[node].pruned.is_empty());
            let wanted = children[node]
                .iter()
                .enumerate()
                .filter(|&(place, child)| place < WIDEST || line.contains(child) || Some(child) == cause);
            let fresh: Vec<usize> = wanted.map(|(_, &child)| child).filter(|&child| !shown[child]).collect();
            if shown[node] && fresh.len() <= left {
                left -= fresh.len();
                fresh.iter().for_each(|&child| shown[child] = true);
                waiting.extend(fresh);
            }
        }
    }

    // Children come after their parents, so building from the end needs no recursion.
    let mut built: Vec<Option<Node>> = visits.iter().map(|_| None).collect();
    for place in (0..visits.len()).rev().filter(|&place| shown[place]) {
        let children: Vec<Node> = children[place].iter().filter_map(|&child| built[child].take()).collect();
        let folded = visits[place].size - 1 - children.iter().map(|child| child.visit.size).sum::<u64>();
        built[place] =
            Some(Node { visit: visits[place].clone(), children, pv: line.contains(&place), folded });
    }
    built.into_iter().flatten().collect()
}
