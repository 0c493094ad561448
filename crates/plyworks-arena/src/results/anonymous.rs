//! Results that do not tell who is who.

use std::collections::BTreeMap;
use std::sync::Arc;

use plyworks::Error;

use super::{Header, Participant, Results, from_json, season};
use crate::store::{Key, Store};
use crate::{Format, draw_seed};

const SETTING: &str = "aliases";
const BIRDS: &str = "Avocet Bittern Bunting Crane Curlew Dipper Dunlin Egret Falcon Finch Gannet Grebe Heron Hoopoe Ibis Jay \
                     Kestrel Kite Lapwing Linnet Magpie Merlin Oriole Osprey Petrel Pipit Plover Puffin Raven Robin Siskin Wren";

impl Results {
    /// By key, the alias of each student of the season. One is drawn once and kept, so nothing about a student
    /// leads to it.
    pub(crate) fn aliases(&self) -> Result<BTreeMap<String, String>, Error> {
        let (store, birds) = (self.store(), BIRDS.split(' ').collect::<Vec<_>>());
        let mut aliases: BTreeMap<String, String> =
            store.setting(SETTING)?.as_deref().map_or(Ok(BTreeMap::new()), from_json)?;
        let (players, known) = (&self.header.players, aliases.len());
        let is_open = |key: &String| {
            (0..players.len()).any(|entrant| self.key(entrant) == key && !self.is_student(entrant))
        };
        let keys = players.iter().map(|player| player.id.clone()).chain(season::season_keys(&store)?);
        for key in keys.filter(|key| !is_open(key)) {
            while !aliases.contains_key(&key) {
                let drawn = draw_seed()? as usize;
                let alias = format!(
                    "{} {}",
                    birds[drawn % birds.len()],
                    10 + drawn / birds.len() % (90 + aliases.len() / 16)
                );
                if aliases.values().all(|other| *other != alias) {
                    aliases.insert(key.clone(), alias);
                }
            }
        }
        if aliases.len() > known {
            store.set(SETTING, &serde_json::json!(aliases).to_string())?;
        }
        aliases.retain(|key, _| !is_open(key));
        Ok(aliases)
    }

    /// A copy in which students have aliases. It lacks all that could give one away: ids, the order of the class
    /// list, rejections, and what a bot printed.
    #[doc(hidden)]
    pub fn anonymous(&self) -> Result<Self, Error> {
        let aliases = self.aliases()?;
        let hidden = |player: &Participant| match aliases.get(&player.id) {
            Some(alias) => {
                Participant { name: alias.clone(), id: alias.clone(), kind: None, enrolment: None }
            }
            None => player.clone(),
        };
        let mut players: Vec<(usize, Participant)> =
            self.header.players.iter().map(hidden).enumerate().collect();
        let query = "SELECT number, key, seats FROM fixtures ORDER BY number";
        let rows: Vec<(u32, Key, String)> = self
            .store()
            .with(|connection| connection.prepare(query)?.query_map([], |row| row.try_into())?.collect())?;
        let is_ladder = matches!(self.header.format, Format::Ladder { .. });
        players.sort_by(|a, b| if is_ladder { a.1.name.cmp(&b.1.name) } else { a.0.cmp(&b.0) });
        let places: BTreeMap<usize, usize> =
            players.iter().enumerate().map(|(new, &(old, _))| (old, new)).collect();
        let mut fixtures = Vec::new();
        for (number, key, seats) in rows {
            let seats: Option<Vec<usize>> =
                from_json::<Vec<usize>>(&seats)?.iter().map(|old| places.get(old).copied()).collect();
            fixtures.push((seats.ok_or_else(super::damaged)?, number as usize, key));
        }
        if is_ladder {
            fixtures.sort();
        }
        let (mut store, keys) = (
            Store::create(None)?,
            fixtures.iter().map(|fixture| (fixture.1, fixture.2)).collect::<BTreeMap<_, _>>(),
        );
        store.schedule(("", 0), fixtures.iter().map(|(seats, _, key)| (*key, seats)))?;
        for summary in self.played()? {
            let mut record = self.record(summary.number)?;
            record.seats.clear();
            record
                .forfeit
                .iter_mut()
                .for_each(|forfeit| (forfeit.cause, forfeit.output) = Default::default());
            store.save(keys[&summary.number], &record, &record.native())?;
        }
        season::copy_nights(&self.store(), &store, &aliases)?;
        let players = players.into_iter().map(|(_, player)| player).collect();
        Ok(Self::new(Arc::new(store.into()), Header { players, rejected: Vec::new(), ..self.header.clone() }))
    }
}
