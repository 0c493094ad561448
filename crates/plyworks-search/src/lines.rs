//! The principal variation, collected on the way back up the tree.

/// For each ply of the current path, the best line found from there.
pub(crate) struct Lines<M>(Vec<Vec<M>>);

impl<M: Copy> Lines<M> {
    pub fn new(deepest_ply: usize) -> Self {
        Self(vec![Vec::new(); deepest_ply + 2])
    }

    #[inline(always)]
    pub fn clear(&mut self, ply: usize) {
        self.0[ply].clear();
    }

    /// The best line from `ply` is now `mv`, followed by the line of the ply below.
    #[inline(always)]
    pub fn extend(&mut self, ply: usize, mv: M) {
        let (line, below) = self.0.split_at_mut(ply + 1);
        let line = &mut line[ply];
        line.clear();
        line.push(mv);
        if !below[0].is_empty() {
            line.extend_from_slice(&below[0]);
        }
    }

    pub fn root(&self) -> &[M] {
        &self.0[0]
    }
}
