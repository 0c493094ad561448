//! A season of nightly ladders, with the course's award points.

use std::collections::BTreeMap;

use plyworks::Error;
use serde::{Deserialize, Serialize};

use super::{Results, from_json};
use crate::Rejection;
use crate::store::Store;
use crate::tournament::Identities;

/// Each night gives out this much, from the top; nobody takes more than one point of it, or passes the cap.
const POOL: f64 = 1.5;
const CAP: f64 = 5.0;
/// The agents that are in a ladder to be beaten. Only those above the first earn points.
const SPARRING: [&str; 2] = ["random", "greedy"];

/// One player's points in a season.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Award {
    /// The latest display name. Where players of different nights share it, each has its id after it.
    pub name: String,
    /// The points, at most 5.
    pub points: f64,
    #[serde(skip)]
    pub(crate) id: String,
}

/// A player who may earn points on one night.
#[derive(Serialize, Deserialize)]
struct Place {
    id: String,
    name: String,
    place: usize,
}

impl Results {
    /// Counts the standings as the night called `label`, by default today's date, in place of any night of that
    /// name. Gives the label.
    pub fn close_night(&self, label: Option<&str>) -> Result<String, Error> {
        let standings = self.standings()?;
        let kind = |entrant: usize| self.header.players[entrant].kind.as_deref().unwrap_or_default();
        let bar = standings
            .rows
            .iter()
            .find(|row| kind(row.entrant) == SPARRING[0])
            .map_or(usize::MAX, |row| row.place);
        if standings.games < self.scheduled()? {
            return Err(Error::input("a night counts only once all of its games are played"));
        }
        let earners =
            standings.rows.iter().filter(|row| row.place < bar && !SPARRING.contains(&kind(row.entrant)));
        let places: Vec<Place> = earners
            .map(|row| Place {
                id: self.header.players[row.entrant].id.clone(),
                name: row.name.clone(),
                place: row.place,
            })
            .collect();
        let query = "INSERT INTO nights (label, places) VALUES (coalesce(?, date('now', 'localtime')), ?)
                     ON CONFLICT (label) DO UPDATE SET places = excluded.places RETURNING label";
        self.store().with(|connection| {
            let labels: Vec<String> = connection
                .prepare(query)?
                .query_map((label, serde_json::json!(places).to_string()), |row| row.get(0))?
                .collect::<Result<_, _>>()?;
            Ok(labels.concat())
        })
    }

    /// The points of `entrant` among the season's `awards`.
    pub(crate) fn season_points(&self, awards: &[Award], entrant: usize) -> f64 {
        awards
            .iter()
            .find(|award| award.id == self.header.players[entrant].id)
            .map_or(0.0, |award| award.points)
    }

    /// The points that those of a `rejection` have from earlier nights.
    pub(crate) fn season_points_of(&self, awards: &[Award], rejection: &Rejection) -> Result<f64, Error> {
        let identities = Identities::of(&self.store())?;
        let key = identities.key_of(rejection);
        Ok(awards.iter().find(|award| Some(&award.id) == key).map_or(0.0, |award| award.points))
    }

    /// The number of nights so far, and everyone who has points, from the most.
    pub fn season(&self) -> Result<(usize, Vec<Award>), Error> {
        let nights = nights(&self.store())?;
        Ok((nights.len(), awards(&nights)))
    }
}

fn nights(store: &Store) -> Result<Vec<Vec<Place>>, Error> {
    let query = "SELECT places FROM nights ORDER BY number";
    let nights: Vec<String> =
        store.with(|connection| connection.prepare(query)?.query_map([], |row| row.get(0))?.collect())?;
    nights.iter().map(|places| from_json(places)).collect()
}

/// The keys of all who had a place on some night.
pub(crate) fn season_keys(store: &Store) -> Result<Vec<String>, Error> {
    Ok(nights(store)?.into_iter().flatten().map(|place| place.id).collect())
}

/// Copies the season, with `aliases` in place of keys and names.
pub(super) fn copy_nights(from: &Store, to: &Store, aliases: &BTreeMap<String, String>) -> Result<(), Error> {
    for (number, mut night) in (0_u32..).zip(nights(from)?) {
        for place in &mut night {
            if let Some(alias) = aliases.get(&place.id) {
                (place.id, place.name) = (alias.clone(), alias.clone());
            }
        }
        let row = (number, serde_json::json!(night).to_string());
        to.with(|connection| connection.execute("INSERT INTO nights (label, places) VALUES (?, ?)", row))?;
    }
    Ok(())
}

fn awards(nights: &[Vec<Place>]) -> Vec<Award> {
    let mut totals = BTreeMap::<&str, Award>::new();
    for night in nights {
        let mut pool = POOL;
        for tied in night.chunk_by(|a, b| a.place == b.place) {
            // Those who tie share alike; taking the one with least room first passes on what they cannot take.
            let mut tied: Vec<_> = tied
                .iter()
                .map(|place| (totals.get(&*place.id).map_or(0.0, |award| award.points), place))
                .collect();
            tied.sort_by(|a, b| b.0.total_cmp(&a.0));
            for (index, &(held, place)) in tied.iter().enumerate() {
                let share = (pool / (tied.len() - index) as f64).min(1.0).min(CAP - held);
                pool -= share;
                totals.insert(
                    &place.id,
                    Award { name: place.name.clone(), points: held + share, id: place.id.clone() },
                );
            }
        }
    }
    let mut awards: Vec<Award> = totals.into_values().filter(|award| award.points > 1e-9).collect();
    let names: Vec<String> = awards.iter().map(|award| award.name.clone()).collect();
    for award in
        awards.iter_mut().filter(|award| names.iter().filter(|&name| *name == award.name).count() > 1)
    {
        award.name = format!("{} ({})", award.name, award.id);
    }
    awards.sort_by(|a, b| b.points.total_cmp(&a.points));
    awards
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each night is its players by place, with those who tie in one word.
    fn points(nights: &[&str]) -> String {
        let night = |text: &&str| {
            let places =
                text.split(' ').enumerate().flat_map(|(place, tied)| tied.chars().map(move |id| (place, id)));
            places.map(|(place, id)| Place { id: id.into(), name: id.into(), place }).collect()
        };
        awards(&nights.iter().map(night).collect::<Vec<_>>())
            .iter()
            .map(|award| format!("{}{} ", award.name, award.points))
            .collect()
    }

    #[test]
    fn points_stop_at_five_and_pass_down() {
        assert_eq!(points(&["a b c"; 5]), "a5 b2.5 ");
        assert_eq!(points(&["a b c"; 6]), "a5 b3.5 c0.5 ");
        assert_eq!(points(&["a b c"; 8]), "a5 b5 c2 ");
        assert_eq!(points(&["ab c", "a"]), "a1.75 b0.75 ");
    }
}
