//! Gomoku's own network, which gives the engine both its estimate and the order of its moves.
//!
//! Each of the four lines through a point selects a row of a codebook, and the rows add up to the point's channels.
//! Half of those are mixed with the neighbours'. Their sums over the board feed two small layers, which give the value
//! and say what counts in a point for the policy. The ideas are those of Jin, Duan and Hang (arXiv 2503.13178). All of
//! it is in integers, so every processor searches the same tree.

pub(super) mod accumulator;
pub(super) mod cache;
pub(super) mod heads;
pub(super) mod lines;
#[cfg(test)]
mod twin;
pub(super) mod weights;

use fearless_simd::Simd;
use plyworks_core::{Coverage, Error, Game, Player, Score};
use plyworks_search::{vectorized, with_widest_simd};

use accumulator::Accumulator;
use cache::{Cache, Entry, LARGEST_LAG, MOST_MOVES};
use heads::Summary;
use weights::File;

use super::board::Point;
use super::rules::{Gomoku, Rule, State};

/// The network's value is a logit in parts of this.
pub(super) const VALUE_ONE: i32 = 1024;

/// Which of a file's sets of weights serves `mover`.
pub(super) fn role(rule: Rule, mover: Player) -> usize {
    if rule == Rule::Renju { 2 + mover.index() } else { usize::from(rule.is_exact(mover)) }
}

/// The position that one player's accumulator stands on, with its summary.
#[derive(Clone)]
struct View {
    accumulator: Accumulator,
    latest: Option<(u64, Summary)>,
}

/// One thread's use of the network. Clones share a cache.
#[derive(Clone)]
pub(super) struct Network {
    /// By the player to move.
    views: [View; 2],
    cache: Cache,
    /// Room for all the moves of a position.
    moves: Vec<(i32, Point)>,
}

impl Network {
    /// The network in `file` or else the shipped one. `None` if the file is of another kind.
    pub fn open(game: &Gomoku, file: Option<&[u8]>) -> Result<Option<Self>, Error> {
        let own = file.map(File::read).transpose()?;
        let file = match &own {
            Some(None) => return Ok(None),
            Some(Some(file)) => file,
            None => File::shipped(game.rule)?,
        };
        let view = |mover| View {
            accumulator: Accumulator::new(file.weights(game.rule, mover), &game.board),
            latest: None,
        };
        Ok(Some(Self {
            views: [Player::FIRST, Player::SECOND].map(view),
            cache: Cache::new()?,
            moves: Vec::new(),
        }))
    }

    /// Says that the position with this key may soon be asked about.
    #[inline(always)]
    pub fn expect(&self, key: u64) {
        self.cache.prefetch(key);
    }

    /// The estimate for the mover. A unit is a factor of e in the odds of winning.
    #[inline(always)]
    pub fn estimate(&mut self, game: &Gomoku, state: &State) -> Score {
        let value = self
            .cache
            .get(game.key(state))
            .map(|entry| entry.value)
            .unwrap_or_else(|| self.judge(game, state));
        Score::estimate(i64::from(value) * i64::from(Score::UNIT) / i64::from(VALUE_ONE))
    }

    #[inline(never)]
    fn judge(&mut self, game: &Gomoku, state: &State) -> i16 {
        let view = &mut self.views[state.mover().index() % 2];
        let (value, _) = with_widest_simd!(simd => view.summarise(simd, game, state));
        self.cache.insert(Entry::new(game.key(state), value));
        value
    }

    /// Adds the likeliest moves with their ranks, if they are known from an earlier call of [`rank_likeliest`](Self::rank_likeliest).
    #[inline(always)]
    pub fn recall(&self, key: u64, out: &mut Vec<(i32, Point)>) -> Option<Coverage> {
        self.cache.get(key).filter(|entry| entry.has_moves()).map(|entry| entry.add_moves(out))
    }

    /// Adds all of `points` with their ranks, of which the highest is 0, and gives the position's value.
    #[inline(never)]
    pub fn rank(
        &mut self,
        game: &Gomoku,
        state: &State,
        points: &[Point],
        out: &mut Vec<(i32, Point)>,
    ) -> i16 {
        let (view, first) = (&mut self.views[state.mover().index() % 2], out.len());
        out.extend(points.iter().map(|&point| (0, point)));
        with_widest_simd!(simd => view.rank(simd, game, state, &mut out[first..]))
    }

    /// Adds the likeliest of `points`, which have this `coverage`, and tells theirs. A short list is kept whole.
    pub fn rank_likeliest(
        &mut self,
        game: &Gomoku,
        state: &State,
        (points, mut coverage): (&[Point], Coverage),
        out: &mut Vec<(i32, Point)>,
    ) -> Coverage {
        let mut moves = std::mem::take(&mut self.moves);
        moves.clear();
        let mut entry = Entry::new(game.key(state), self.rank(game, state, points, &mut moves));
        let mut count = moves.len();
        if count > MOST_MOVES {
            (count, coverage) = (0, Coverage::Partial);
            for index in 0..moves.len() {
                moves[count] = moves[index];
                count += usize::from(moves[index].0 >= -LARGEST_LAG);
            }
            if count > MOST_MOVES {
                moves[..count].select_nth_unstable_by_key(MOST_MOVES, |&(rank, point)| (-rank, point));
                // The order that a selection leaves may differ between releases of Rust.
                moves[..MOST_MOVES].sort_unstable_by_key(|&(_, point)| point);
                count = MOST_MOVES;
            }
        }
        entry.keep_moves(&moves[..count], coverage);
        self.moves = moves;
        self.cache.insert(entry);
        entry.add_moves(out)
    }
}

impl View {
    /// The value and the summary of `state`, on which the accumulator then stands.
    #[inline(always)]
    fn summarise<S: Simd>(&mut self, simd: S, game: &Gomoku, state: &State) -> (i16, Summary) {
        vectorized!(simd, {
            let summary = match self.latest {
                Some((key, summary)) if key == game.key(state) => summary,
                _ => {
                    self.accumulator.follow(
                        simd,
                        state.stones(state.mover()),
                        state.stones(state.mover().other()),
                    );
                    Summary::new(simd, &self.accumulator)
                }
            };
            self.latest = Some((game.key(state), summary));
            (summary.value(&self.accumulator).clamp(-i32::from(i16::MAX), i16::MAX.into()) as i16, summary)
        })
    }

    #[inline(always)]
    fn rank<S: Simd>(&mut self, simd: S, game: &Gomoku, state: &State, moves: &mut [(i32, Point)]) -> i16 {
        vectorized!(simd, {
            let (value, summary) = self.summarise(simd, game, state);
            summary.rank(simd, &self.accumulator, moves);
            let highest = moves.iter().fold(i32::MIN, |highest, &(rank, _)| highest.max(rank));
            for (rank, _) in moves {
                *rank = (*rank - highest).max(i16::MIN.into());
            }
            value
        })
    }
}
