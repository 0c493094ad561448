//! Chance nodes in the engine: Star1 with the table, over a sample of the faces that grows with the depth.

use fearless_simd::Simd;
use plyworks_core::{Game, Score, Tactics, mix};

use super::table::{Bound, Entry};
use super::worker::{Call, Worker};
use crate::chance::{Average, face_at};
use crate::{Stopped, vectorized};

impl<G: Game, T: Tactics<G>> Worker<'_, G, T> {
    /// The average over the faces of a die, or a bound on it outside the window.
    #[inline(always)]
    pub(super) fn roll<S: Simd>(&mut self, simd: S, call: Call) -> Result<Score, Stopped> {
        vectorized!(simd, {
            let key = self.key(call.replied) ^ mix(call.side as u64);
            let remembered = self.style.selective && call.depth > 0;
            if remembered
                && let Some(score) = self.table.probe(key).and_then(|entry| self.cutoff_from(entry, call))
            {
                return Ok(score);
            }
            let first = self.stack.len();
            let mut sampled = self.stack_faces(self.samples(call.depth));
            let guessed = self.style.selective
                && self.style.tuning.face_spread > 0
                && !call.beta.is_decisive()
                && !call.alpha.is_decisive();
            let mut score = self.average(simd, call, first, guessed)?;
            self.stack.truncate(first);
            // A win on some of the faces is no proof. If the window asks for one, all of them are searched.
            let most = self.tactics.bound(self.game) - 1;
            let asked = (score.is_win() && call.beta > most) || (score.is_loss() && call.alpha < -most);
            if sampled && asked && call.depth > 0 {
                sampled = self.stack_faces(usize::MAX);
                score = self.average(simd, call, first, guessed)?;
                self.stack.truncate(first);
            }
            self.guesses += u64::from(sampled || guessed);
            if sampled {
                score = score.clamp(-most, most);
            }
            if remembered {
                let bound = match score {
                    _ if score >= call.beta => Bound::Lower,
                    _ if score <= call.alpha => Bound::Upper,
                    _ => Bound::Exact,
                };
                let score = score.delayed(-(call.ply as i32));
                self.table.store(key, Entry { score, bound, depth: call.depth as u8, best: None });
            }
            Ok(score)
        })
    }

    /// Searches the faces on the stack from `first`. If they are `guessed` to lie near each other, each gets a
    /// narrow window, and the search ends once those to come could hardly bring the average back.
    #[inline(always)]
    fn average<S: Simd>(
        &mut self,
        simd: S,
        call: Call,
        first: usize,
        guessed: bool,
    ) -> Result<Score, Stopped> {
        let weights = self.stack[first..].iter().map(|&(weight, _)| weight as u16);
        let (bound, plies) = (self.tactics.bound(self.game), call.ply + call.depth.max(0) as usize + 1);
        let mut average = Average::new(weights, bound, (call.alpha, call.beta), plies);
        let spread = self.style.tuning.face_spread;
        let mut index = first;
        loop {
            let (weight, face) = self.stack[index];
            // The last face settles the average, so its true window is narrow already.
            let (alpha, beta) = if guessed && index + 1 < self.stack.len() {
                (call.alpha - spread / 2, call.beta + spread / 2)
            } else {
                average.window(weight as u16)
            };
            let score = self.visit_after(simd, face, Call { alpha, beta, pv: false, ..call })?;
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
