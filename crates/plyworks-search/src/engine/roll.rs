//! Chance nodes in the engine: Star1 with the table, over a sample of the faces that grows with the depth.

use fearless_simd::Simd;
use plyworks_core::{Game, Score, Tactics, mix};

use super::table::{Bound, Entry};
use super::worker::{Node, Worker};
use crate::chance::{Average, face_at};
use crate::{Stopped, vectorized};

impl<G: Game, T: Tactics<G>> Worker<'_, G, T> {
    /// The average over the faces of a die, or a bound on it outside the window.
    #[inline(always)]
    pub(super) fn roll<S: Simd>(&mut self, simd: S, node: Node) -> Result<Score, Stopped> {
        vectorized!(simd, {
            let key = self.key(node.replied) ^ mix(node.side as u64);
            let remembered = self.style.selective && node.depth > 0;
            if remembered
                && let Some(score) = self.table.probe(key).and_then(|entry| self.cutoff_from(entry, node))
            {
                return Ok(score);
            }
            let first = self.stack.len();
            let mut sampled = self.stack_faces(self.samples(node.depth));
            let guessed = self.style.selective
                && self.style.tuning.face_spread > 0
                && !node.beta.is_decisive()
                && !node.alpha.is_decisive();
            let mut score = self.average(simd, node, first, guessed)?;
            self.stack.truncate(first);
            // A win on some of the faces is no proof. If the window asks for one, all of them are searched.
            let most = self.tactics.bound(self.game) - 1;
            let asked = (score.is_win() && node.beta > most) || (score.is_loss() && node.alpha < -most);
            if sampled && asked && node.depth > 0 {
                sampled = self.stack_faces(usize::MAX);
                score = self.average(simd, node, first, guessed)?;
                self.stack.truncate(first);
            }
            self.guesses += u64::from(sampled || guessed);
            if sampled {
                score = score.clamp(-most, most);
            }
            if remembered {
                let bound = match score {
                    _ if score >= node.beta => Bound::Lower,
                    _ if score <= node.alpha => Bound::Upper,
                    _ => Bound::Exact,
                };
                let score = score.delayed(-(node.ply as i32));
                self.table.store(key, Entry { score, bound, depth: node.depth as u8, best: None });
            }
            Ok(score)
        })
    }

    /// The average of the faces that are on the stack from `first` on.
    ///
    /// Plain Star1 must allow for any face to be a win or a loss, and so prunes little. If `guessed` is set, the faces
    /// are taken to lie within the tuning's `face_spread` of each other. Each then gets a narrow window, and the search
    /// ends as soon as the faces to come could not bring the average back into the node's window.
    #[inline(always)]
    fn average<S: Simd>(
        &mut self,
        simd: S,
        node: Node,
        first: usize,
        guessed: bool,
    ) -> Result<Score, Stopped> {
        let weights = self.stack[first..].iter().map(|&(weight, _)| weight as u16);
        let (bound, plies) = (self.tactics.bound(self.game), node.ply + node.depth.max(0) as usize + 1);
        let mut average = Average::new(weights, bound, (node.alpha, node.beta), plies);
        let spread = self.style.tuning.face_spread;
        let mut index = first;
        loop {
            let (weight, face) = self.stack[index];
            // The last face settles the average, so its true window is narrow already.
            let (alpha, beta) = if guessed && index + 1 < self.stack.len() {
                (node.alpha - spread / 2, node.beta + spread / 2)
            } else {
                average.window(weight as u16)
            };
            let score = self.visit_after(simd, face, Node { alpha, beta, pv: false, ..node })?;
            let settled = average.add(weight as u16, score);
            if let Some(score) = settled.or_else(|| guessed.then(|| average.likely(spread)).flatten()) {
                return Ok(score);
            }
            index += 1;
        }
    }

    /// The most faces that are worth searching with this `depth` left.
    fn samples(&self, depth: i32) -> usize {
        if !self.style.selective || depth > self.style.tuning.sampled_depth {
            usize::MAX
        } else if self.tactics.is_minor_roll(self.game, &self.state) {
            1
        } else {
            depth.max(0) as usize / 2 + 1
        }
    }

    /// Puts at most so many faces on the stack with their weights, and tells whether they are only a sample.
    fn stack_faces(&mut self, samples: usize) -> bool {
        self.scratch.clear();
        self.game.moves(&self.state, &mut self.scratch);
        let weights = self.scratch.iter().map(|&face| self.game.weight(&self.state, face));
        if samples >= self.scratch.len() {
            self.stack.extend(weights.map(i32::from).zip(self.scratch.iter().copied()));
            return false;
        }
        // The face in the middle of each equal share of the odds.
        let total: usize = weights.clone().map(usize::from).sum();
        let tickets = (0..samples).map(|share| total * (2 * share + 1) / (2 * samples));
        self.stack.extend(tickets.map(|ticket| (1, self.scratch[face_at(weights.clone(), ticket)])));
        true
    }
}
