//! What a course may state about a search. Whatever it leaves open is accepted in any sound form.

use std::fmt;
use std::str::FromStr;

use plyworks::Error;
use plyworks_core::{quote, unknown};
use serde::{Deserialize, Serialize};

use crate::Cut;

/// The conventions of a course.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Conventions {
    /// When a node is cut off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cut: Option<Cut>,
    /// Which of equally good moves is chosen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ties: Option<Ties>,
    /// The order in which moves are tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<Order>,
    /// What a win is worth.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win: Option<Win>,
    /// Whether every node must be printed.
    pub trace: bool,
}

/// Which of equally good moves is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ties {
    /// The first that is tried.
    First,
    /// The last.
    Last,
}

/// An order of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// As the game lists them.
    Listed,
    /// From the last to the first.
    Reversed,
    /// The best for the mover first, by the heuristic; equal ones as they are listed.
    Sorted,
}

/// The worth of a win, written `1000`, `margin` or `1000+margin`. A loss is worth the opposite, and a draw 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Win {
    pub(super) base: f64,
    pub(super) margin: bool,
}

fn choice<T: Copy>(what: &str, text: &str, words: &[(&str, T)]) -> Result<T, Error> {
    let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(text.trim()));
    found.map(|&(_, value)| value).ok_or_else(|| unknown(what, text, words.iter().map(|&(word, _)| word)))
}

impl FromStr for Ties {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        choice("rule for ties", text, &[("first", Self::First), ("last", Self::Last)])
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        choice(
            "order",
            text,
            &[("listed", Self::Listed), ("reversed", Self::Reversed), ("sorted", Self::Sorted)],
        )
    }
}

impl Win {
    const LARGEST: f64 = 10_000_000.0;
    pub(super) const MARGIN: Self = Self { base: 0.0, margin: true };

    /// The worth of a game that has ended with this signed `margin`.
    pub(super) fn of(self, margin: f64) -> f64 {
        if margin == 0.0 { 0.0 } else { self.base.copysign(margin) + if self.margin { margin } else { 0.0 } }
    }
}

impl FromStr for Win {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let plain = text.to_ascii_lowercase().replace(' ', "");
        let (base, margin) = plain.strip_suffix("+margin").map_or((&*plain, false), |base| (base, true));
        match base.parse() {
            _ if plain == "margin" => Ok(Self::MARGIN),
            Ok(base) if base > 0.0 && base <= Self::LARGEST => Ok(Self { base, margin }),
            _ => Err(Error::input(format!(
                "a win is worth margin, a number up to {} or a sum such as 1000+margin, not {}",
                Self::LARGEST,
                quote(text)
            ))),
        }
    }
}

impl fmt::Display for Win {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::MARGIN => f.write_str("margin"),
            Self { base, margin } => write!(f, "{base}{}", if margin { "+margin" } else { "" }),
        }
    }
}

impl TryFrom<String> for Win {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Win> for String {
    fn from(win: Win) -> Self {
        win.to_string()
    }
}

impl Conventions {
    /// A sentence for each that is stated.
    pub(super) fn sentences(&self) -> Vec<String> {
        let order = |order| match order {
            Order::Listed => "Try the moves in the order in which they are listed.",
            Order::Reversed => "Try the moves from the last to the first.",
            Order::Sorted => {
                "Try the moves from the best estimate for the mover to the worst; equal ones as listed."
            }
        };
        let ties = |ties| if ties == Ties::First { "first" } else { "last" };
        let sentences = [
            self.cut.map(|cut| {
                format!("Cut off when alpha {} beta.", if cut == Cut::OnTies { ">=" } else { ">" })
            }),
            self.order.map(|stated| order(stated).into()),
            self.ties.map(|stated| format!("Of equally good moves, choose the {}.", ties(stated))),
            self.win.map(|win| format!("A win is worth {win}, a loss the opposite, and a draw 0.")),
            self.trace.then(|| "Every node that is entered must be printed.".into()),
        ];
        sentences.into_iter().flatten().collect()
    }
}
