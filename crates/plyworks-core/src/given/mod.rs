//! A game tree that is written out by hand.

mod read;

use std::fmt;
use std::sync::Arc;

use crate::{Player, Score, Turn};

/// A node of a hand-made tree, with all that lies below it. It reads from text and writes itself as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GivenTree {
    /// Who acts here; [`Turn::Over`] at a leaf.
    pub turn: Turn,
    /// A leaf's worth or an inner node's estimate, in thousandths: one for each player, or MAX's alone where MIN gets
    /// the opposite. Empty if there is no estimate.
    pub values: Vec<i32>,
    /// The moves or rolls.
    pub branches: Vec<Branch>,
}

/// A move or a roll of a [`GivenTree`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    /// Its name; unless it is given one, its number from 1.
    pub label: String,
    /// Its odds against the other rolls, in lowest terms; 1 for a move.
    pub weight: u16,
    /// Where it leads.
    pub tree: Arc<GivenTree>,
}

impl GivenTree {
    /// The longest label, in bytes.
    pub const LONGEST_LABEL: usize = 20;

    /// A leaf of this whole `value` to MAX.
    pub fn leaf(value: i32) -> Self {
        Self { turn: Turn::Over, values: vec![value * Score::UNIT], branches: Vec::new() }
    }

    /// A node with numbered, equally likely branches to `children`.
    pub fn inner(turn: Turn, children: Vec<Self>) -> Self {
        let branch = |(number, tree): (usize, Self)| Branch {
            label: number.to_string(),
            weight: 1,
            tree: tree.into(),
        };
        Self { turn, values: Vec::new(), branches: (1..).zip(children).map(branch).collect() }
    }

    /// The worth or the estimate for `player`, in thousandths; 0 if there is none.
    pub fn value(&self, player: Player) -> i32 {
        match self.values[..] {
            [value] if player != Player::FIRST => -value,
            _ => self.values.get(player.index()).copied().unwrap_or(0),
        }
    }

    /// The most moves on a path to a leaf. Rolls are not counted.
    pub fn height(&self) -> usize {
        let below = self.branches.iter().map(|branch| branch.tree.height()).max().unwrap_or(0);
        below + usize::from(matches!(self.turn, Turn::Player(_)))
    }

    /// The number of players, which is the length of a leaf's vector, or 2.
    pub fn players(&self) -> usize {
        self.branches.first().map_or(self.values.len().max(2), |branch| branch.tree.players())
    }

    /// The worth or the estimate as it is written, such as `-2.5` or `(1,2,6)`.
    pub fn value_text(&self) -> String {
        let number = |&value: &i32| (f64::from(value) / f64::from(Score::UNIT)).to_string();
        let numbers = self.values.iter().map(number).collect::<Vec<_>>().join(",");
        if self.values.len() > 1 { format!("({numbers})") } else { numbers }
    }

    /// The probability of one of its rolls, as a short decimal or else a fraction.
    pub fn probability(&self, roll: &Branch) -> String {
        let total: u64 = self.branches.iter().map(|branch| u64::from(branch.weight)).sum();
        let common = gcd(roll.weight.into(), total);
        let (above, below) = (u64::from(roll.weight) / common, total / common);
        if 100 % below == 0 { (above as f64 / below as f64).to_string() } else { format!("{above}/{below}") }
    }

    /// `expected` is the player who would move here if the text named none.
    fn write(&self, f: &mut fmt::Formatter<'_>, expected: Player, players: usize) -> fmt::Result {
        let next = match self.turn {
            Turn::Over => return f.write_str(&self.value_text()),
            Turn::Chance => f.write_str("chance ").map(|()| expected)?,
            Turn::Player(player) => {
                match (player == expected, players, player.index()) {
                    (true, ..) => {}
                    (_, 2, index) => f.write_str(["max ", "min "][index])?,
                    _ => write!(f, "p{player} ")?,
                }
                after(player, players)
            }
        };
        if !self.values.is_empty() {
            write!(f, "~{} ", self.value_text())?;
        }
        let is_named = |place: usize| self.branches[place].label != (place + 1).to_string();
        let with_odds = self.turn == Turn::Chance
            && (0..self.branches.len()).any(|place| is_named(place) || self.branches[place].weight != 1);
        for (place, branch) in self.branches.iter().enumerate() {
            f.write_str(if place == 0 { "[" } else { "," })?;
            match (is_named(place), with_odds) {
                (true, true) => write!(f, "{} {}: ", branch.label, self.probability(branch))?,
                (true, false) => write!(f, "{}: ", branch.label)?,
                (false, true) => write!(f, "{}: ", self.probability(branch))?,
                (false, false) => {}
            }
            branch.tree.write(f, next, players)?;
        }
        f.write_str("]")
    }
}

/// The shortest text that reads back as this tree: plain nested lists wherever they say all.
impl fmt::Display for GivenTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, Player::FIRST, self.players())
    }
}

fn after(player: Player, players: usize) -> Player {
    Player::new((player.index() + 1) % players)
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
