//! Students, and how the same student is found in two lists.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

/// A student, as one list knows them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Person {
    /// Their id in the course system; empty if the list has none.
    pub id: String,
    /// Their name.
    pub name: String,
    /// Their logins, addresses and other numbers.
    #[serde(skip)]
    pub(crate) also: Vec<String>,
}

impl Person {
    fn codes(&self) -> Vec<String> {
        self.also.iter().chain([&self.id]).map(|code| code.to_lowercase()).collect()
    }

    /// The letters of the name from each of its words on, so that "Lee, Ann", "Ann Lee" and "leeann" meet.
    fn spellings(&self) -> Vec<String> {
        let name = self.name.to_lowercase();
        let words: Vec<&str> =
            name.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        (0..words.len()).map(|first| [&words[first..], &words[..first]].concat().concat()).collect()
    }

    fn has_number(&self) -> bool {
        self.id.parse::<u64>().is_ok()
    }
}

/// For each of `these`, its place among `those`: by id, or else by a login, or else by name. Nobody is paired who
/// could be either of two.
pub(super) fn pair(these: &[&Person], those: &[&Person]) -> Vec<Option<usize>> {
    let signs: [fn(&Person) -> Vec<String>; 3] =
        [|person| vec![person.id.clone()], Person::codes, Person::spellings];
    let (mut pairs, mut is_free, mut numbers_agree) =
        (vec![None; these.len()], vec![true; those.len()], false);
    for sign in signs {
        let mut bearers = HashMap::<String, Vec<usize>>::new();
        for (place, person) in those.iter().enumerate().filter(|&(place, _)| is_free[place]) {
            sign(person)
                .into_iter()
                .filter(|sign| !sign.is_empty())
                .for_each(|sign| bearers.entry(sign).or_default().push(place));
        }
        let candidates = |(person, pair): (&&Person, &Option<usize>)| {
            let found = sign(person)
                .into_iter()
                .filter(|_| pair.is_none())
                .filter_map(|sign| bearers.get(&sign))
                .flatten();
            // Where both lists number students alike, two numbers are two students, whatever their names.
            let can_be =
                |&place: &usize| !(numbers_agree && person.has_number() && those[place].has_number());
            found.copied().filter(can_be).collect::<std::collections::BTreeSet<usize>>()
        };
        let candidates: Vec<_> = these.iter().zip(&pairs).map(candidates).collect();
        let mut claims = vec![0; those.len()];
        candidates.iter().flatten().for_each(|&place| claims[place] += 1);
        for (pair, own) in pairs.iter_mut().zip(&candidates) {
            if let Some(&place) = own.first().filter(|&&place| own.len() == 1 && claims[place] == 1) {
                (*pair, is_free[place]) = (Some(place), false);
            }
        }
        numbers_agree |= these.iter().zip(&pairs).any(|(person, pair)| {
            pair.is_some_and(|place| person.has_number() && person.id == those[place].id)
        });
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each person is `id/name/login`.
    fn paired(these: &[&str], those: &[&str]) -> Vec<Option<usize>> {
        let person = |text: &&str| {
            let parts: Vec<String> = text.split('/').map(String::from).collect();
            Person { id: parts[0].clone(), name: parts[1].clone(), also: parts[2..].into() }
        };
        let [these, those] = [these, those].map(|list| list.iter().map(person).collect::<Vec<_>>());
        pair(&these.iter().collect::<Vec<_>>(), &those.iter().collect::<Vec<_>>())
    }

    #[test]
    fn ids_come_before_logins_and_names_and_nobody_is_guessed() {
        assert_eq!(paired(&["1/Ann Lee", "2/Ann Lee"], &["2/x", "1/y"]), [Some(1), Some(0)]);
        assert_eq!(paired(&["/Lee, Ann", "/Bo Wu/BWu"], &["bwu/bwu", "7/leeann"]), [Some(1), Some(0)]);
        assert_eq!(paired(&["/Ann Lee", "/Ann Lee"], &["7/leeann"]), [None, None]);
        assert_eq!(paired(&["/Ann Lee"], &["7/leeann", "8/leeann"]), [None]);
        assert_eq!(paired(&["1/Bo", "2/Ann Lee"], &["1/bo", "3/leeann"]), [Some(0), None]);
        assert_eq!(paired(&["2/Ann Lee"], &["3/leeann"]), [Some(0)]);
    }
}
