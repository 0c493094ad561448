//! The reader of hand-made trees.
//!
//! ```text
//! tree   = value | [turn] ["~" value] "[" branch {"," branch} [","] "]"
//! branch = [[label] [probability] ":"] tree
//! turn   = "max" | "min" | "chance" | "p1" .. "p6"
//! value  = number | "(" number {"," number} ")"
//! ```

use super::{Branch, GivenTree, after, gcd};
use crate::{Error, MAX_PLAYERS, Player, Score, Turn, quote};

const MOST_NODES: usize = 5000;
const MOST_LEVELS: usize = 40;
const LARGEST_VALUE: f64 = 100_000.0;
/// The probabilities of a chance node must be multiples of one part in at most this many.
const FINEST: u64 = 60_000;
const SIGNS: [char; 7] = ['[', ']', '(', ')', ',', ':', '~'];

/// A numerator and a denominator.
type Fraction = (u64, u64);

struct Reader<'a> {
    rest: &'a str,
    players: usize,
    nodes: usize,
}

impl GivenTree {
    /// Reads a tree for so many `players`.
    pub fn parse(text: &str, players: usize) -> Result<Self, Error> {
        let mut reader = Reader { rest: text, players, nodes: 0 };
        let tree = reader.tree(Player::FIRST, 0)?;
        match reader.rest.trim() {
            "" => Ok(tree),
            _ => reader.refuse("the tree has ended"),
        }
    }
}

impl<'a> Reader<'a> {
    fn refuse<T>(&self, cause: &str) -> Result<T, Error> {
        Err(Error::input(match self.rest.trim() {
            "" => format!("{cause}, at the end"),
            rest => format!("{cause}, at {}", quote(&rest.chars().take(16).collect::<String>())),
        }))
    }

    fn take(&mut self, sign: char) -> bool {
        self.rest.trim_start().strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    /// The text before the next sign, and the rest from that sign on.
    fn ahead(&self) -> (&'a str, &'a str) {
        let (words, rest) = self.rest.split_at(self.rest.find(SIGNS).unwrap_or(self.rest.len()));
        (words.trim(), rest)
    }

    fn number(&mut self) -> Result<i32, Error> {
        let (word, rest) = self.ahead();
        match word.replace('−', "-").parse::<f64>() {
            Ok(number) if number.abs() <= LARGEST_VALUE => {
                self.rest = rest;
                Ok((number * f64::from(Score::UNIT)).round() as i32)
            }
            Ok(_) => self.refuse("a value must lie within ±100,000"),
            Err(_) => self.refuse("expected a number or a list such as [3,12,8]"),
        }
    }

    fn value(&mut self) -> Result<Vec<i32>, Error> {
        let (start, mut values) = (self.rest, Vec::new());
        if self.take('(') {
            while values.is_empty() || self.take(',') {
                values.push(self.number()?);
            }
            if !self.take(')') {
                return self.refuse("expected ',' or ')'");
            }
        } else {
            values.push(self.number()?);
        }
        if values.len() == self.players || (values.len(), self.players) == (1, 2) {
            return Ok(values);
        }
        self.rest = start;
        let (count, players) = (values.len(), self.players);
        self.refuse(&match count {
            3..=MAX_PLAYERS => format!("a value for {count} players needs the game's option players={count}"),
            _ => format!("with {players} players, a value is a vector of {players} numbers"),
        })
    }

    fn turn(&mut self, expected: Player) -> Result<Turn, Error> {
        let (word, rest) = self.ahead();
        let turn = match word.to_ascii_lowercase().as_bytes() {
            b"" => Turn::Player(expected),
            b"max" => Turn::Player(Player::FIRST),
            b"min" => Turn::Player(Player::SECOND),
            b"chance" => Turn::Chance,
            &[b'p', seat @ b'1'..=b'9'] if usize::from(seat - b'0') <= self.players => {
                Turn::Player(Player::new((seat - b'1').into()))
            }
            _ => {
                let last = self.players;
                return self.refuse(&format!(
                    "before a list stands max, min, chance, p1 to p{last} or a label with ':'"
                ));
            }
        };
        self.rest = rest;
        Ok(turn)
    }

    fn tree(&mut self, expected: Player, level: usize) -> Result<GivenTree, Error> {
        self.nodes += 1;
        if self.nodes > MOST_NODES || level > MOST_LEVELS {
            return self.refuse(&format!("a tree can have {MOST_NODES} nodes on {MOST_LEVELS} levels"));
        }
        if !self.ahead().1.starts_with(['[', '~']) {
            return Ok(GivenTree { turn: Turn::Over, values: self.value()?, branches: Vec::new() });
        }
        let turn = self.turn(expected)?;
        let values = if self.take('~') { self.value()? } else { Vec::new() };
        if !self.take('[') {
            return self.refuse("expected '['");
        }
        let next = if let Turn::Player(player) = turn { after(player, self.players) } else { expected };
        let (mut branches, mut odds): (Vec<Branch>, _) = (Vec::new(), Vec::new());
        while branches.is_empty() || !self.take(']') {
            let (label, probability) = self.head(turn, &branches)?;
            odds.extend(probability);
            branches.push(Branch { label, weight: 1, tree: self.tree(next, level + 1)?.into() });
            if !self.take(',') && !self.rest.trim_start().starts_with(']') {
                return self.refuse("expected ',' or ']'");
            }
        }
        weigh(&mut branches, &odds).or_else(|cause| self.refuse(cause))?;
        Ok(GivenTree { turn, values, branches })
    }

    /// The label and the probability of the branch that follows `earlier` ones.
    fn head(&mut self, turn: Turn, earlier: &[Branch]) -> Result<(String, Option<Fraction>), Error> {
        let (head, rest) = self.ahead();
        let rest = rest.strip_prefix(':');
        let mut words: Vec<&str> = rest.map_or("", |_| head).split_whitespace().collect();
        let probability = words.last().filter(|_| turn == Turn::Chance).and_then(|word| fraction(word));
        words.truncate(words.len() - usize::from(probability.is_some()));
        let label = match words[..] {
            [] => (earlier.len() + 1).to_string(),
            [label] if is_label(label) => label.into(),
            _ => {
                let longest = GivenTree::LONGEST_LABEL;
                return self.refuse(&format!(
                    "a label is one word of letters and digits, in at most {longest} bytes"
                ));
            }
        };
        if earlier.iter().any(|branch| branch.label.eq_ignore_ascii_case(&label)) {
            return self.refuse(&format!("two moves of one node are called {}", quote(&label)));
        }
        self.rest = rest.unwrap_or(self.rest);
        Ok((label, probability))
    }
}

fn is_label(word: &str) -> bool {
    word.len() <= GivenTree::LONGEST_LABEL
        && word.starts_with(char::is_alphanumeric)
        && word.chars().all(|c| c.is_alphanumeric() || "_-'".contains(c))
}

/// Reads `1/3`, `0.25` or `25%`.
fn fraction(word: &str) -> Option<Fraction> {
    let (above, below) =
        word.split_once('/').or(word.strip_suffix('%').zip(Some("100"))).unwrap_or((word, "1"));
    let (whole, decimals) = above.split_once('.').unwrap_or((above, ""));
    let above: u32 = [whole, decimals].concat().parse().ok()?;
    let below = 10_u32.checked_pow(decimals.len() as u32)?.checked_mul(below.parse().ok()?)?;
    let common = gcd(above.into(), below.into());
    (below > 0).then(|| (u64::from(above) / common, u64::from(below) / common))
}

/// Turns the probabilities of `branches`, if they have any, into whole weights.
fn weigh(branches: &mut [Branch], odds: &[Fraction]) -> Result<(), &'static str> {
    if odds.is_empty() {
        return Ok(());
    } else if odds.len() < branches.len() {
        return Err("give a probability to every roll of a chance node, or to none");
    }
    let total = odds.iter().try_fold(1, |total, &(_, below)| {
        Some(total / gcd(total, below) * below).filter(|&total| total <= FINEST)
    });
    let total = total.ok_or("these probabilities are too fine; write fractions such as 1/3")?;
    let weights = odds.iter().map(|&(above, below)| above * (total / below));
    if weights.clone().any(|weight| weight == 0) || weights.clone().sum::<u64>() != total {
        return Err("the probabilities of a chance node must be above 0 and add up to 1");
    }
    branches.iter_mut().zip(weights).for_each(|(branch, weight)| branch.weight = weight as u16);
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn every_way_of_writing_has_one_spelling() {
        for (text, players, spelling) in [
            (" MAX [ min [3, −1.50,\n],\t[+2] ]", 2, "[[3,-1.5],[2]]"),
            ("[left: ~4 [3], right: max [1: 5, b: 6]]", 2, "[left: ~4 [3],right: max [5,b: 6]]"),
            ("[chance [50%: [1], .5: 2]]", 2, "[chance [[1],2]]"),
            ("[chance [hit 2/6: 1, miss 2/3: max [2]]]", 2, "[chance [hit 1/3: 1,miss 2/3: max [2]]]"),
            ("p1 [p2 [p3 [(1, 2, 6)]], p3 ~(0,0,1) [(4,2,3)]]", 3, "[[[(1,2,6)]],p3 ~(0,0,1) [(4,2,3)]]"),
        ] {
            assert_eq!(GivenTree::parse(text, players).unwrap().to_string(), spelling);
        }
    }

    #[test]
    fn a_wrong_tree_is_told_what_and_where() {
        for (text, cause) in [
            ("[[3,12],[2 4]]", "expected a number or a list such as [3,12,8], at '2 4]]'"),
            ("[[3,12]", "expected ',' or ']', at the end"),
            ("[]", "expected a number"),
            ("[nan]", "within ±100,000"),
            ("[(1,2,3)]", "players=3"),
            ("[a: 1, A: 2]", "two moves of one node are called 'A'"),
            ("[chance [0.33: 1, 0.66: 2]]", "add up to 1"),
            ("[left [1]]", "or a label with ':'"),
            (&"[".repeat(100_000), "on 40 levels"),
        ] {
            let error = GivenTree::parse(text, 2).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    fn any_text() -> impl Strategy<Value = String> {
        "-?[0-9]{1,2}(\\.[0-9]{1,4})?|\\(1,2\\)".prop_recursive(4, 30, 3, |inner| {
            let branch = ("(|||a:|é1 :|2:|1/2:|b 50%:)", inner).prop_map(|(head, tree)| head + &tree);
            ("(|max|min|chance|p2) ?(~3)?", prop::collection::vec(branch, 1..4))
                .prop_map(|(head, branches)| format!("{head}[{}]", branches.join(", ")))
        })
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn whatever_is_read_reads_back(text in any_text(), place: prop::sample::Index, scrap in "(|||[]\\[,:~(/%.0é\x1b])") {
            let mut letters: Vec<char> = text.chars().collect();
            let place = place.index(letters.len());
            letters.splice(place..place, scrap.chars());
            match GivenTree::parse(&String::from_iter(letters), 2) {
                Ok(tree) => prop_assert_eq!(GivenTree::parse(&tree.to_string(), 2), Ok(tree)),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }
}
