//! Exam questions on alpha-beta: seeded trees of a stated shape and difficulty, each with its sheet and its key.

mod key;
mod sheet;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use plyworks::{Error, Player, Signal, Turn, derive_seed};
use plyworks_core::{GivenTree, Rng, quote};
use serde::Deserialize;

use key::Worked;
pub use sheet::Questions;

use crate::Cut;

const MOST_QUESTIONS: usize = 10_000;
/// More leaves than this cannot be read on a sheet of paper.
const MOST_LEAVES: usize = 64;
const MOST_LEVELS: usize = 6;
/// A tree's leaves are changed this many times before it is given up, and so many trees before the whole search is.
const CHANGES: usize = 400;
const ATTEMPTS: u32 = 60;

/// What the trees must be like. A range is written `2..4`, or as one number.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Recipe {
    /// The branches at each level from the root, such as `3,2..3,2`.
    pub shape: Option<String>,
    /// The range of the leaves.
    pub values: Option<String>,
    /// The range of the number of cut-offs; at least one, unless it is given.
    pub cutoffs: Option<String>,
    /// Whether one of them must rest on a bound from above its parent.
    pub deep: bool,
    /// Whether all leaves must differ.
    pub no_ties: bool,
    /// When a node is cut off.
    pub cut: Cut,
}

/// A checked [`Recipe`].
struct Demands {
    shape: Vec<RangeInclusive<i32>>,
    values: RangeInclusive<i32>,
    cutoffs: RangeInclusive<i32>,
    deep: bool,
    no_ties: bool,
    cut: Cut,
}

fn range(what: &str, text: &str, allowed: RangeInclusive<i32>) -> Result<RangeInclusive<i32>, Error> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match [low, high].map(|end| end.trim().parse().ok().filter(|end| allowed.contains(end))) {
        [Some(low), Some(high)] if low <= high => Ok(low..=high),
        _ => Err(Error::input(format!(
            "{what} must be a number or a range such as 2..4, from {} to {}, not {}",
            allowed.start(),
            allowed.end(),
            quote(text)
        ))),
    }
}

fn pick(range: &RangeInclusive<i32>, rng: &mut Rng) -> i32 {
    range.start() + rng.below((range.end() - range.start()) as usize + 1) as i32
}

impl Demands {
    fn of(recipe: &Recipe) -> Result<Self, Error> {
        let shape = recipe.shape.as_deref().unwrap_or(if recipe.deep { "2,2,2,2" } else { "3,2,2" });
        let shape: Vec<_> = shape
            .split([',', 'x'])
            .map(|level| range("a level's branches", level, 1..=9))
            .collect::<Result<_, _>>()?;
        let leaves = shape.iter().fold(1_usize, |leaves, level| leaves.saturating_mul(*level.end() as usize));
        if shape.len() > MOST_LEVELS || leaves > MOST_LEAVES {
            return Err(Error::input(format!(
                "a question can have {MOST_LEAVES} leaves on {MOST_LEVELS} levels"
            )));
        }
        let usual = 0..=if recipe.no_ties { 20.max(leaves as i32 * 3 / 2) } else { 20 };
        let values =
            recipe.values.as_ref().map_or(Ok(usual), |text| range("the values", text, -9999..=9999))?;
        let usual = i32::from(shape.len() > 1)..=MOST_LEAVES as i32;
        let cutoffs =
            recipe.cutoffs.as_ref().map_or(Ok(usual), |text| range("the cut-offs", text, 0..=64))?;
        if recipe.no_ties && values.clone().count() < leaves {
            Err(Error::input(format!("{leaves} leaves cannot all differ among so few values")))
        } else if recipe.deep && shape.len() < 4 {
            Err(Error::input("a deep cut-off needs a shape of at least four levels, such as 2,2,2,2"))
        } else {
            Ok(Self { shape, values, cutoffs, deep: recipe.deep, no_ties: recipe.no_ties, cut: recipe.cut })
        }
    }

    /// A value that can join the `others`.
    fn value(&self, others: &[i32], rng: &mut Rng) -> i32 {
        loop {
            let value = pick(&self.values, rng);
            if !self.no_ties || !others.contains(&value) {
                return value;
            }
        }
    }

    /// The tree whose widths come from `rng`, and whose leaves come from `leaf`, from left to right.
    fn build(&self, level: usize, rng: &mut Rng, leaf: &mut dyn FnMut() -> i32) -> GivenTree {
        let Some(branches) = self.shape.get(level) else { return GivenTree::leaf(leaf()) };
        let children = (0..pick(branches, rng)).map(|_| self.build(level + 1, rng, leaf)).collect();
        GivenTree::inner(Turn::Player(Player::new(level % 2)), children)
    }

    /// How far `tree` is from what is demanded.
    fn distance(&self, tree: &GivenTree) -> i32 {
        let worked = Worked::of(tree, self.cut);
        let cutoffs = worked.cutoffs as i32;
        (self.cutoffs.start() - cutoffs).max(cutoffs - self.cutoffs.end()).max(0)
            + i32::from(self.deep && worked.deep == 0)
    }

    /// Draws a tree, and changes its leaves one at a time until it meets the demands. Hard demands are too rare among
    /// random trees to be waited for.
    fn climb(&self, seed: u64) -> Option<GivenTree> {
        let (mut rng, mut leaves) = (Rng::new(seed), Vec::new());
        let widths = Rng::new(rng.word());
        let mut tree = self.build(0, &mut widths.clone(), &mut || {
            leaves.push(self.value(&leaves, &mut rng));
            leaves[leaves.len() - 1]
        });
        let mut distance = self.distance(&tree);
        for _ in 0..CHANGES {
            if distance == 0 {
                break;
            }
            let (mut changed, value) = (leaves.clone(), pick(&self.values, &mut rng));
            let place = rng.below(changed.len());
            match changed.iter().position(|&other| self.no_ties && other == value) {
                Some(other) => changed.swap(place, other),
                None => changed[place] = value,
            }
            let mut values = changed.iter().copied();
            let next = self.build(0, &mut widths.clone(), &mut || values.next().unwrap_or_default());
            let nearer = self.distance(&next);
            if nearer <= distance {
                (tree, leaves, distance) = (next, changed, nearer);
            }
        }
        (distance == 0).then_some(tree)
    }
}

impl Recipe {
    /// So many different trees. A larger `count` begins with the same ones.
    pub fn draw(&self, count: usize, seed: u64, signal: &Signal) -> Result<Questions, Error> {
        if !(1..=MOST_QUESTIONS).contains(&count) {
            return Err(Error::input(format!("there can be from 1 to {MOST_QUESTIONS} questions")));
        }
        let (demands, mut seen, mut trees) = (Demands::of(self)?, HashSet::new(), Vec::new());
        while trees.len() < count {
            if signal.is_stopped() {
                return Err(Error::Failed("stopped before all questions were found".into()));
            }
            let seed = derive_seed(seed, trees.len() as u32);
            let mut found = (0..ATTEMPTS).filter_map(|attempt| demands.climb(derive_seed(seed, attempt)));
            let Some(tree) = found.find(|tree| seen.insert(tree.to_string())) else {
                return Err(Error::input(match trees.len() {
                    0 => {
                        "no such tree was found; ask for another number of cut-offs or a larger shape".into()
                    }
                    found => format!("only {found} such trees were found; widen the values or the shape"),
                }));
            };
            trees.push(tree);
        }
        Ok(Questions::new(trees, self.cut, Some(seed)))
    }
}
