//! Trains a [network](super::network) by fitted value iteration, from random weights and the rules alone.
//!
//! The trainer walks down the tree as a proof search would, and the network learns for each position what its
//! own forecasts of the children imply. The ends of the game and the endgame table anchor it in the truth. A run
//! is seeded, so it gives the same file each time on one platform.

mod model;

use std::ops::Range;

use fearless_simd::Simd;
use plyworks_core::Rng;
use plyworks_search::{Budget, Limits, vectorized, with_simd};

use model::{Model, Sample};

use super::endgame::Endgame;
use super::index::Index;
use super::network::{Forecast, LARGE_TABLE, Layout, MOST_PITS, Network, ONE};
use super::order::{LARGE_NEAR_STORE, NEAR_STORE, promise};
use super::position::{Position, Rules};
use super::row::{Bytes, Row};
use super::table::MOST_STONES;
use crate::bits::ones;
use crate::kalah::sowing::Capture;

const BATCH: usize = 512;
/// The learning rate falls from this to nothing.
const FIRST_RATE: f32 = 0.004;
/// A walk resets the need to an even one at up to this share of its steps.
const MOST_EVENING_PERCENT: usize = 15;

/// The weights of other boards than the usual one are rounded to multiples of this, to keep the static site small.
const USUAL_PITS: usize = 6;
const COARSE_GRAIN: i16 = 4;

type Pits = Bytes<MOST_PITS>;

/// Gets the generation and the losses of the odds and of the cost, now and then.
type Progress<'a> = &'a mut dyn FnMut(usize, [f32; 2]);

/// What a network is trained on, and for how long.
struct Course<'a> {
    pits: usize,
    /// The rules, each as often as it is to be drawn.
    captures: &'a [Capture],
    /// The entries of the endgame table at which walks end.
    endgame_entries: u64,
    /// A walk starts this many stones beyond the endgame table.
    start_margins: Range<usize>,
    /// As in [`Order`](super::order::Order).
    lean: i32,
    generations: usize,
    /// The fresh positions in each generation.
    samples: usize,
}

/// The weights file for `pits` a side.
pub fn train(pits: usize, progress: Progress) -> Vec<u8> {
    // The rule that leaves the last stone in its pit is the least played, and the least like the others.
    let captures = &[0, 0, 1, 1, 2].map(|rule| Capture::ALL[rule]);
    let (generations, samples) = (2500, 1 << 16);
    follow(
        &Course {
            pits,
            captures,
            endgame_entries: 20_000_000,
            start_margins: 28..58,
            lean: NEAR_STORE,
            generations,
            samples,
        },
        progress,
    )
}

/// The weights file for six stones in six pits under the rule named `capture`, if there is one. It takes 8 GiB.
pub fn train_large(capture: &str, progress: Progress) -> Option<Vec<u8>> {
    let (pits, captures) = (USUAL_PITS, &[capture.parse().ok()?]);
    let endgame_entries = Index::<Pits>::new(pits).below(LARGE_TABLE + 1);
    let (generations, samples) = (6000, 1 << 14);
    Some(follow(
        &Course {
            pits,
            captures,
            endgame_entries,
            start_margins: 42..43,
            lean: LARGE_NEAR_STORE,
            generations,
            samples,
        },
        progress,
    ))
}

fn follow(course: &Course, progress: Progress) -> Vec<u8> {
    let Course { pits, captures, generations, .. } = *course;
    let (layout, index) = (Layout { pits }, Index::new(pits));
    let mut rng = Rng::new(pits as u64);
    let mut model = Model::new(layout, &mut rng);
    let worlds = Capture::ALL.map(|capture| {
        let rules = Rules::new(pits, capture, MOST_STONES);
        let mut endgame = Endgame::new(pits, &index, u32::MAX, usize::MAX, None);
        let entries = if captures.contains(&capture) { course.endgame_entries } else { 0 };
        endgame.grow(&rules, &index, entries, 1, &Budget::new(&Limits::default()));
        (rules, endgame)
    });

    for generation in 1..=generations {
        let file = model.encode(1);
        let walkers = worlds.each_ref().map(|(rules, endgame)| Walker {
            rules,
            index: &index,
            endgame,
            network: Network::decode(&file, layout, rules.capture),
            lean: course.lean,
        });
        let mut samples = Vec::new();
        while samples.len() < course.samples {
            let walker = &walkers[captures[rng.below(captures.len())] as usize];
            with_simd!(simd => walker.walk(simd, &course.start_margins, &mut rng, &mut samples));
        }
        rng.shuffle(&mut samples);
        let left = 1.0 - (generation - 1) as f32 / generations as f32;
        let rate = FIRST_RATE * left;
        let mut losses = [0.0; 2];
        samples
            .chunks(BATCH)
            .for_each(|batch| with_simd!(simd => model.learn(simd, batch, rate, &mut losses)));
        if generation.is_multiple_of(generations / 10) {
            progress(generation, losses.map(|sum| (sum / samples.len() as f32).sqrt()));
        }
    }
    model.encode(if pits == USUAL_PITS { 1 } else { COARSE_GRAIN })
}

struct Walker<'a> {
    rules: &'a Rules<Pits>,
    index: &'a Index<Pits>,
    endgame: &'a Endgame<Pits>,
    network: Network,
    lean: i32,
}

/// A move that no table decides.
#[derive(Clone, Copy, Default)]
struct Open {
    position: Position<Pits>,
    need: i32,
    rank: i32,
    /// That it meets the parent's need.
    chance: f32,
    nodes: f32,
}

fn chance(odds: i32) -> f32 {
    1.0 / (1.0 + (-odds as f32 / ONE as f32).exp())
}

impl Walker<'_> {
    /// Follows one line of a proof from the start of a game, and labels each position on it with one of its siblings.
    #[inline(always)]
    fn walk<S: Simd>(&self, simd: S, margins: &Range<usize>, rng: &mut Rng, samples: &mut Vec<Sample>) {
        vectorized!(simd, {
            let pits = self.rules.pits;
            let stones =
                (self.endgame.layers().len() + margins.start + rng.below(margins.len())) / (2 * pits);
            let row = Pits::from_counts(std::iter::repeat_n(stones as u32, pits));
            let mut position = Position { own: row, other: row };
            let mut need = self.network.expected_gain(position) + rng.below(4) as i32 - 1;
            let evening = rng.below(MOST_EVENING_PERCENT + 1);
            loop {
                let (sample, open, count) = self.label(simd, position, need);
                let (open, likely) = (&open[..count], sample.chance);
                samples.push(sample);
                if open.is_empty() {
                    return;
                }
                let sibling = open[rng.below(open.len())];
                samples.push(self.label(simd, sibling.position, sibling.need).0);
                // The search enters each move that those before it leave open; the walk goes where the nodes are.
                let mut reach = 1.0;
                let mut next = (0.0, open[0]);
                for child in open {
                    let weight = reach * child.nodes + 1e-9;
                    next.0 += weight;
                    if rng.below(1 << 20) as f32 * next.0 < weight * (1 << 20) as f32 {
                        next.1 = *child;
                    }
                    reach *= (1.0 - child.chance).max(0.05 * likely);
                }
                (position, need) = (next.1.position, next.1.need);
                // One side's poor moves soon make a proof easy, but the close positions are the ones that cost.
                if rng.below(100) < evening {
                    need = self.network.expected_gain(position) + rng.below(2) as i32;
                }
            }
        })
    }

    /// What the children imply for `position`, and those of them that would be searched, in order.
    #[inline(always)]
    fn label<S: Simd>(
        &self,
        simd: S,
        position: Position<Pits>,
        need: i32,
    ) -> (Sample, [Open; MOST_PITS], usize) {
        vectorized!(simd, {
            let mut sample = Sample { position, need, capture: self.rules.capture, chance: 0.0, cost: 0.0 };
            let (mut open, mut count) = ([Open::default(); MOST_PITS], 0);
            for pit in ones(position.own.occupied().into()) {
                let (child, again) = self.rules.play(position, pit);
                let (stones, left) = (position.stones() as i32, child.stones() as i32);
                let need = if again { need - (stones - left) } else { stones - need + 1 };
                let layer = self.endgame.layers().get(left as usize);
                let known = if child.is_over() || need <= 0 || need > left {
                    // With a need outside the stones in play, any gain gives the same answer.
                    Some(child.own.sum() as i32)
                } else {
                    layer.map(|layer| i32::from(*layer.at(self.index.address(child))))
                };
                if let Some(gain) = known {
                    if (gain >= need) == again {
                        return (Sample { chance: 1.0, ..sample }, open, 0);
                    }
                    continue;
                }
                let forecast @ Forecast { odds, cost } = self.network.forecast(child, need);
                let nodes = (cost as f32 / ONE as f32).clamp(0.0, 60.0).exp();
                open[count] = Open {
                    position: child,
                    need,
                    rank: promise(forecast, again, pit as i32 * self.lean),
                    chance: chance(if again { odds } else { -odds }),
                    nodes,
                };
                count += 1;
            }
            open[..count].sort_by_key(|child| -child.rank);
            let (mut reach, mut nodes) = (1.0, 1.0);
            for child in &open[..count] {
                nodes += reach * child.nodes;
                reach *= 1.0 - child.chance;
                sample.chance = sample.chance.max(child.chance);
            }
            (Sample { cost: nodes.ln(), ..sample }, open, count)
        })
    }
}
