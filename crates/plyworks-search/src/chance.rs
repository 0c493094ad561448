//! The average at a chance node, and Ballard's Star1 pruning of it.

use plyworks_core::Score;

/// The weighted average of the faces of a die, taken one face at a time.
///
/// A win counts as the evaluator's bound, with no credit for being near: Star1 is only sound if no value
/// passes the bound. Averages are truncated towards zero, so one reaches the bound only if every face wins.
/// It is then a win by the smallest margin of any face, which is what the winner gets whatever the die shows.
pub(crate) struct Average {
    bound: i64,
    total: i64,
    /// The weight of the faces not yet added.
    left: i64,
    sum: i64,
    alpha: i64,
    beta: i64,
    /// The smallest magnitude among the faces added.
    narrowest: Score,
    /// The distance given to a win or loss on every face.
    plies: usize,
}

impl Average {
    /// An average over faces of these `weights` that matters only strictly between `alpha` and `beta`.
    pub fn new(
        weights: impl Iterator<Item = u16>,
        bound: Score,
        (alpha, beta): (Score, Score),
        plies: usize,
    ) -> Self {
        let total = weights.map(i64::from).sum();
        let bound = i64::from(bound.raw());
        // Windows that reach into the wins or losses are widened to take in the whole of that end.
        let (alpha, beta) = (i64::from(alpha.raw()), i64::from(beta.raw()));
        let alpha = if alpha <= -bound { -bound - 1 } else { alpha.min(bound - 1) };
        let beta = if beta >= bound { bound + 1 } else { beta.max(1 - bound) };
        Self { bound, total, left: total, sum: 0, alpha, beta, narrowest: Score::INFINITY, plies }
    }

    /// The window for the next face: outside it, that face alone settles the matter. It is rounded outward.
    pub fn window(&self, weight: u16) -> (Score, Score) {
        let weight = i64::from(weight);
        let swing = (self.left - weight) * self.bound;
        let low = (self.alpha * self.total - self.sum - swing).div_euclid(weight);
        let high = -(self.sum - self.beta * self.total - swing).div_euclid(weight);
        let low =
            if low < -self.bound { -Score::INFINITY } else { Score::from_raw(low.min(self.bound) as i32) };
        let high =
            if high > self.bound { Score::INFINITY } else { Score::from_raw(high.max(-self.bound) as i32) };
        (low, high)
    }

    /// Adds a face. Gives the node's value once it is known, or a bound once it lies outside the window.
    pub fn add(&mut self, weight: u16, value: Score) -> Option<Score> {
        self.sum += i64::from(weight) * i64::from(value.raw()).clamp(-self.bound, self.bound);
        self.left -= i64::from(weight);
        self.narrowest = self.narrowest.min(value.max(-value));
        let at_best = (self.sum + self.left * self.bound) / self.total;
        let at_worst = (self.sum - self.left * self.bound) / self.total;
        if at_best <= self.alpha || self.left == 0 {
            Some(self.score(at_best))
        } else {
            (at_worst >= self.beta).then(|| self.score(at_worst))
        }
    }

    /// A bound outside the window that holds if the faces to come lie within `spread` of the average so far.
    pub fn likely(&self, spread: i32) -> Option<Score> {
        let (mean, swing) = (self.sum / (self.total - self.left), i64::from(spread) * self.left / self.total);
        let bound = if mean + swing <= self.alpha {
            Some(mean + swing)
        } else {
            (mean - swing >= self.beta).then_some(mean - swing)
        };
        bound.map(|bound| Score::estimate(bound.clamp(1 - self.bound, self.bound - 1)))
    }

    fn score(&self, average: i64) -> Score {
        let win = || Score::win(self.narrowest.margin().map_or(0, i32::unsigned_abs), self.plies);
        match average {
            _ if average >= self.bound => win(),
            _ if average <= -self.bound => -win(),
            _ => Score::estimate(average),
        }
    }
}

/// The index of the face that owns `ticket`, when each face holds as many tickets as its weight.
pub(crate) fn face_at(weights: impl Iterator<Item = u16>, ticket: usize) -> usize {
    let running = weights.scan(0, |sum, weight| {
        *sum += usize::from(weight);
        Some(*sum)
    });
    running.take_while(|&sum| sum <= ticket).count()
}
