//! What a search counts besides its nodes.

/// The shape of the tree that a minimax search visited, summed over its iterations and threads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The times that a node was left because its value had passed out of the window.
    pub cutoffs: u64,
    /// The positions that were given a value by the heuristic, or by the rules at the end of the game.
    pub leaves: u64,
    /// The positions whose value the transposition table gave.
    pub table_hits: u64,
    /// The nodes at each ply, from the root. The faces of a die lie at the ply of their chance node.
    pub nodes_by_ply: Vec<u64>,
}

/// No search goes deeper than this.
const PLIES: usize = 256;

/// [`Stats`] while they are being counted.
#[derive(Clone)]
pub(crate) struct Tally {
    pub cutoffs: u64,
    pub leaves: u64,
    pub table_hits: u64,
    by_ply: [u64; PLIES],
}

impl Tally {
    pub const ZERO: Self = Self { cutoffs: 0, leaves: 0, table_hits: 0, by_ply: [0; PLIES] };

    #[inline(always)]
    pub fn enter(&mut self, ply: usize) {
        self.by_ply[ply % PLIES] += 1;
    }

    pub fn total(tallies: &[&Self]) -> Stats {
        let sum = |count: &dyn Fn(&Self) -> u64| tallies.iter().copied().map(count).sum::<u64>();
        Stats {
            cutoffs: sum(&|tally| tally.cutoffs),
            leaves: sum(&|tally| tally.leaves),
            table_hits: sum(&|tally| tally.table_hits),
            nodes_by_ply: (0..PLIES)
                .map(|ply| sum(&|tally| tally.by_ply[ply]))
                .take_while(|&nodes| nodes > 0)
                .collect(),
        }
    }
}

/// The branching of the uniform tree that has `nodes` in all and is `depth` deep (Russell and Norvig's b*).
pub(crate) fn effective_branching(nodes: u64, depth: usize) -> f64 {
    let (mut low, mut high) = (0.0, nodes as f64);
    while high - low > 1e-9 * high.max(1.0) {
        let branching: f64 = (low + high) / 2.0;
        let size = (0..depth).fold(1.0, |size, _| 1.0 + branching * size);
        if size < nodes as f64 { low = branching } else { high = branching }
    }
    (high * 1000.0).round() / 1000.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_uniform_tree_has_its_own_branching() {
        assert_eq!(
            [(15, 3), (6, 5), (1111, 3), (53, 5)].map(|(n, d)| effective_branching(n, d)),
            [2.0, 1.0, 10.0, 1.917]
        );
    }
}
