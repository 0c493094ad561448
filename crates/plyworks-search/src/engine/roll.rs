//! Chance nodes in the engine: Star1, over a sample of the faces near the horizon.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use plyworks_core::{Game, Score, Tactics};

use super::worker::{Call, Worker};
use crate::Stopped;
use crate::chance::{Average, face_at};

impl<G: Game, T: Tactics<G>> Worker<'_, G, T> {
    /// The average over the faces of a die, or a bound on it outside the window.
    #[simd]
    pub(super) fn roll<S: Simd>(&mut self, simd: S, call: Call) -> Result<Score, Stopped> {
        let first = self.stack.len();
        let sampled = self.stack_faces(call.depth);
        let weights = self.stack[first..].iter().map(|&(weight, _)| weight as u16);
        let (bound, plies) = (self.tactics.bound(self.game), call.ply + call.depth.max(0) as usize + 1);
        let mut average = Average::new(weights, bound, (call.alpha, call.beta), plies);
        let mut result = Score::ZERO;
        for index in first..self.stack.len() {
            let (weight, face) = self.stack[index];
            let (alpha, beta) = average.window(weight as u16);
            let score = self.visit_after(simd, face, Call { alpha, beta, pv: false, ..call })?;
            if let Some(score) = average.add(weight as u16, score) {
                result = score;
                break;
            }
        }
        self.stack.truncate(first);
        self.guesses += u64::from(sampled);
        // A win on some of the faces is no proof.
        Ok(if sampled { result.clamp(-(bound - 1), bound - 1) } else { result })
    }

    /// Puts the faces to search on the stack with their weights, and tells whether they are only a sample.
    fn stack_faces(&mut self, depth: i32) -> bool {
        self.scratch.clear();
        self.game.moves(&self.state, &mut self.scratch);
        let weights = self.scratch.iter().map(|&face| self.game.weight(&self.state, face));
        let samples = depth.max(0) as usize / 2 + 1;
        if !self.style.selective || depth > T::TUNING.sampled_depth || samples >= self.scratch.len() {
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
