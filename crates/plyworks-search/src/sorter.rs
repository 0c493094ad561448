//! A stable sort of moves by a number. The sort itself is not generic, so all games share one copy of it.

/// Collects moves with their costs, and hands them back cheapest first. It keeps its memory for the next use.
pub(crate) struct Sorter<M> {
    moves: Vec<M>,
    /// Each cost, with the place of its move.
    costs: Vec<(i64, usize)>,
}

#[inline(never)]
fn sort(costs: &mut [(i64, usize)]) {
    costs.sort_unstable();
}

impl<M: Copy> Sorter<M> {
    pub fn new() -> Self {
        Self { moves: Vec::new(), costs: Vec::new() }
    }

    #[inline(always)]
    pub fn push(&mut self, mv: M, cost: i64) {
        self.costs.push((cost, self.moves.len()));
        self.moves.push(mv);
    }

    /// Empties the sorter into `out`, which has one place for each move.
    pub fn sort_into(&mut self, out: &mut [M]) {
        sort(&mut self.costs);
        for (slot, &(_, place)) in out.iter_mut().zip(&self.costs) {
            *slot = self.moves[place];
        }
        self.clear();
    }

    /// Empties the sorter, and gives the first of its cheapest moves.
    pub fn take_cheapest(&mut self) -> Option<M> {
        let cheapest = self.costs.iter().min().map(|&(_, place)| self.moves[place]);
        self.clear();
        cheapest
    }

    fn clear(&mut self) {
        self.moves.clear();
        self.costs.clear();
    }
}
