//! Who is the same player as on an earlier night.
//!
//! Games and season points are kept under a key that a player gets once. The database lists the signs that each
//! key's owner was last known by, and a submission that shows one of them gets that key again.

use std::collections::{BTreeMap, HashSet};

use plyworks::Error;

use crate::Entrant;
use crate::class::{Label, Rejection, System};
use crate::results::Header;
use crate::store::Store;

const SETTING: &str = "identities";
/// From the surest down. Moodle gives a student another id in each assignment, so there a name counts too.
const KINDS: [&str; 6] = ["team:", "id:", "code:", "name:", "folder:", "program:"];

/// By key, its owner's signs.
pub(crate) struct Identities(BTreeMap<String, Vec<String>>);

/// What the name of a submission's folder or file tells.
fn signs_in(source: &str) -> Vec<String> {
    let label = Label::read(source, !source.contains('.'));
    let named = label.iter().filter(|label| label.system == System::Moodle && !label.name.is_empty());
    let name = named.map(|label| format!("name:{}", label.name));
    name.chain(label.iter().map(|label| format!("id:{}", label.id)))
        .chain([format!("folder:{source}")])
        .collect()
}

fn has_id(signs: &[String]) -> bool {
    signs.iter().any(|sign| sign.starts_with("id:"))
}

fn signs_of(entrant: &Entrant) -> Vec<String> {
    let Some(enrolment) = entrant.enrolment.as_ref().filter(|_| entrant.is_submission()) else {
        return Vec::new();
    };
    let mut signs = enrolment.signs.clone();
    // A key that starts with its folder's name may have a number after it, to tell it from a namesake's.
    let is_own = entrant.id.starts_with(&enrolment.source)
        || enrolment.source.starts_with(&format!("{}.", entrant.id));
    signs.extend(signs_in(if is_own { &entrant.id } else { &enrolment.source }));
    signs.extend((!has_id(&signs)).then(|| format!("program:{:x}", entrant.program())));
    signs
}

impl Identities {
    pub fn of(store: &Store) -> Result<Self, Error> {
        let mut known: BTreeMap<String, Vec<String>> =
            store.setting(SETTING)?.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
        if known.is_empty() {
            // Version 1 kept each submission under the name of its folder.
            let players = Header::of(store)?.into_iter().flat_map(|header| header.players);
            let keys = players.map(|player| player.id).chain(crate::results::season_keys(store)?);
            known.extend(keys.map(|key| (key.clone(), signs_in(&key))));
        }
        Ok(Self(known))
    }

    pub fn save(&self, store: &Store) -> Result<(), Error> {
        store.set(SETTING, &serde_json::json!(self.0).to_string())
    }

    /// The key of those who are rejected tonight, if they have played before.
    pub fn key_of(&self, rejection: &Rejection) -> Option<&String> {
        let mut signs = signs_in(&rejection.source);
        signs.extend(["team:", "id:", "folder:"].map(|kind| format!("{kind}{}", rejection.id)));
        let signs = KINDS
            .iter()
            .flat_map(|kind| signs.iter().filter(move |sign| sign.starts_with(kind) && *kind != "name:"));
        signs.into_iter().find_map(|sign| Some(self.0.iter().find(|(_, known)| known.contains(sign))?.0))
    }

    /// Gives each submission its key, and tells of those that were known by their files alone.
    pub fn recognise(&mut self, entrants: &mut [Entrant]) -> Vec<String> {
        let signs: Vec<Vec<String>> = entrants.iter().map(signs_of).collect();
        let mut keys: Vec<Option<String>> =
            entrants.iter().map(|entrant| (!entrant.is_submission()).then(|| entrant.id.clone())).collect();
        let mut notes = Vec::new();
        for kind in KINDS {
            let mut owners = BTreeMap::<&String, Vec<&String>>::new();
            let taken: HashSet<&String> = keys.iter().flatten().collect();
            for (key, known) in self.0.iter().filter(|(key, _)| !taken.contains(key)) {
                known
                    .iter()
                    .filter(|sign| sign.starts_with(kind))
                    .for_each(|sign| owners.entry(sign).or_default().push(key));
            }
            let claim = |(own, key): (&Vec<String>, &Option<String>)| {
                let found = own.iter().filter(|_| key.is_none()).filter_map(|sign| owners.get(sign));
                // Two ids are two students, whatever their folders are called.
                let can_be = |key: &&String| kind != "folder:" || !has_id(own) || !has_id(&self.0[*key]);
                found.filter(|keys| keys.len() == 1 || kind == "id:").flatten().copied().find(can_be).cloned()
            };
            let claims: Vec<Option<String>> = signs.iter().zip(&keys).map(claim).collect();
            for (place, key) in
                claims.iter().enumerate().filter_map(|(place, key)| Some((place, key.as_ref()?)))
            {
                if claims.iter().flatten().filter(|other| *other == key).count() == 1 {
                    keys[place] = Some(key.clone());
                    let name = &entrants[place].name;
                    notes.extend((kind == "program:").then(|| {
                        format!("{name} has the very files of {key}, who is gone, and goes on in that place.")
                    }));
                }
            }
        }
        let mut taken: HashSet<String> =
            self.0.keys().cloned().chain(keys.iter().flatten().cloned()).collect();
        for ((entrant, key), signs) in entrants.iter_mut().zip(keys).zip(signs) {
            entrant.id = key.unwrap_or_else(|| super::plan::unique(&entrant.id, &mut taken));
            if entrant.is_submission() {
                self.0.insert(entrant.id.clone(), signs);
            }
        }
        notes
    }
}
