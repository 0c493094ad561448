//! The file of a study. All of it is checked before anything is run.

use std::path::Path;

use plyworks::{AgentSetup, Error, LiveGame, Registry, parse_duration};
use plyworks_arena::{Conditions, Openings};
use plyworks_core::parse_count;
use plyworks_files::{Section, printable};

use super::matches::Matches;
use super::searches::Searches;
use super::space::Space;
use super::{Contender, Measure, Part, Study};
use crate::Positions;

const FORMAT: u64 = 1;
/// The most searches or games in one part, and the most agents.
const MOST_STEPS: u64 = 1_000_000;
const MOST_AGENTS: usize = 50;

const STUDY_KEYS: &[&str] = &["format", "seed", "compact", "part"];
const PART_KEYS: &[&str] = &["title", "text", "game", "measure", "reported"];
const AGENT_KEYS: &[&str] = &["agents", "switches", "names"];
const SEARCH_KEYS: &[&str] = &["depths", "positions", "after", "played-by"];
const MATCH_KEYS: &[&str] = &["opponents", "games", "openings", "move-time", "nodes"];
const SPACE_KEYS: &[&str] = &["games", "stones"];
const SWITCH: &[(&str, bool)] = &[("true", true), ("false", false)];

#[derive(Clone, Copy)]
enum Kind {
    Searches,
    Matches,
    Space,
    Heuristics,
}

pub(super) fn read(file: &Section, source: &str, folder: &Path, registry: &Registry) -> Result<Study, Error> {
    file.check_format(FORMAT)?;
    let sections = file.sections("part")?;
    let parts = if sections.is_empty() {
        // A file with no parts is one part itself, whose words are the study's.
        vec![Part {
            text: String::new(),
            title: "Results".into(),
            ..part(file, STUDY_KEYS, None, folder, registry)?
        }]
    } else {
        file.allow("key", &[STUDY_KEYS, &["title", "text", "game"]].concat())?;
        let start = file.get("game", |spec| registry.open(spec))?;
        sections
            .iter()
            .map(|section| part(section, &[], start.as_ref(), folder, registry))
            .collect::<Result<_, _>>()?
    };
    Ok(Study {
        seed: file.count("seed", 0, u64::MAX)?,
        title: file.text("title")?.map_or("Study".into(), |title| printable(&title)),
        text: file.text("text")?.unwrap_or_default(),
        compact: file.choice("compact", SWITCH)?.unwrap_or(false),
        source: source.into(),
        folder: folder.into(),
        file: None,
        parts,
    })
}

fn part(
    section: &Section,
    more_keys: &[&str],
    start: Option<&LiveGame>,
    folder: &Path,
    registry: &Registry,
) -> Result<Part, Error> {
    // A misspelt key is looked for among all, since it may be the one that tells the kind.
    section
        .allow("key", &[more_keys, PART_KEYS, AGENT_KEYS, SEARCH_KEYS, MATCH_KEYS, &["stones"]].concat())?;
    let kinds = [
        ("searches", Kind::Searches),
        ("matches", Kind::Matches),
        ("space", Kind::Space),
        ("heuristics", Kind::Heuristics),
    ];
    let implied =
        if section.has("games") || section.has("opponents") { Kind::Matches } else { Kind::Searches };
    let kind = section.choice("measure", &kinds)?.unwrap_or(implied);
    let (title, keys) = match kind {
        Kind::Searches => ("Searches", [AGENT_KEYS, SEARCH_KEYS]),
        Kind::Matches => ("Matches", [AGENT_KEYS, MATCH_KEYS]),
        Kind::Space => ("The size of the game", [SPACE_KEYS, &[]]),
        Kind::Heuristics => ("Heuristics", [&[][..], &[]]),
    };
    section.allow(
        &format!("key for {}", kinds[kind as usize].0),
        &[more_keys, PART_KEYS, keys[0], keys[1]].concat(),
    )?;
    let start = match start {
        Some(start) if !section.has("game") => start.clone(),
        _ => section.require("game", |spec| registry.open(spec))?,
    };
    let reader = Reader { section, start: &start, folder };
    let measure = match kind {
        Kind::Searches => Measure::Searches(reader.searches()?),
        Kind::Matches => Measure::Matches(reader.matches()?),
        Kind::Space => Measure::Space(Space {
            games: reader.size("games", 1000)?,
            stones: section.choice("stones", SWITCH)?.unwrap_or(false),
        }),
        Kind::Heuristics => Measure::Heuristics,
    };
    Ok(Part {
        title: section.text("title")?.map_or(title.into(), |title| printable(&title)),
        text: section.text("text")?.unwrap_or_default(),
        reported: section.list("reported", |text| Ok(printable(text)))?,
        start,
        measure,
    })
}

/// `spec` with more `options`.
pub(super) fn with_options(spec: &str, options: &str) -> String {
    if options.is_empty() {
        spec.into()
    } else {
        format!("{spec}{}{options}", if spec.contains(':') { ',' } else { ':' })
    }
}

struct Reader<'a> {
    section: &'a Section,
    start: &'a LiveGame,
    folder: &'a Path,
}

impl Reader<'_> {
    fn size(&self, key: &str, usual: u64) -> Result<usize, Error> {
        Ok(self.section.count(key, 1, MOST_STEPS)?.unwrap_or(usual) as usize)
    }

    fn refuse<T>(&self, key: &str, cause: impl Into<String>) -> Result<T, Error> {
        Err(self.section.at(key, Error::input(cause)))
    }

    /// A file can name only our own agents, so one from a stranger starts no program.
    fn checked(&self, spec: &str) -> Result<Contender, Error> {
        let mut setup = AgentSetup::new(0);
        setup.folder = Some(self.folder.into());
        self.start.agent_with(spec, &setup).map(|_| Contender {
            name: printable(spec),
            spec: spec.into(),
            is_guest: false,
        })
    }

    /// Each agent with each of the switches.
    fn contenders(&self) -> Result<Vec<Contender>, Error> {
        let (agents, mut contenders) = (self.section.list("agents", |spec| self.checked(spec))?, Vec::new());
        for agent in &agents {
            if contenders.len() > MOST_AGENTS {
                break;
            }
            let switched = self.section.list("switches", |options| {
                let contender = self.checked(&with_options(&agent.spec, options))?;
                Ok(if agents.len() == 1 && !options.is_empty() {
                    Contender { name: printable(options), ..contender }
                } else {
                    contender
                })
            })?;
            contenders.extend(if switched.is_empty() { vec![agent.clone()] } else { switched });
        }
        let names = self.section.list("names", |name| Ok(printable(name)))?;
        if !(1..=MOST_AGENTS).contains(&contenders.len()) {
            return self.refuse("agents", format!("a part needs from 1 to {MOST_AGENTS} agents"));
        } else if !names.is_empty() && names.len() != contenders.len() {
            return self
                .refuse("names", format!("there are {} names for {} agents", names.len(), contenders.len()));
        }
        contenders.iter_mut().zip(names).for_each(|(contender, name)| contender.name = name);
        Ok(contenders)
    }

    fn searches(&self) -> Result<Searches, Error> {
        let contenders = self.contenders()?;
        let depths = self.section.list("depths", |depth| {
            let depth = parse_count("a depth", depth, 1..=1000)?;
            contenders.iter().try_for_each(|agent| {
                self.checked(&with_options(&agent.spec, &format!("depth={depth}"))).map(drop)
            })?;
            Ok(depth as usize)
        })?;
        let count = self.size("positions", 20)?;
        let moves = match self
            .section
            .list("after", |moves| parse_count("a count of moves", moves, 0..=10_000))?[..]
        {
            [] => (2, 12),
            [moves] => (moves as usize, moves as usize),
            [fewest, most] if fewest <= most => (fewest as usize, most as usize),
            _ => return self.refuse("after", "after must be a number of moves, or the fewest and the most"),
        };
        let played_by = self
            .section
            .get("played-by", |spec| self.start.agent(spec, 0).map(|_| spec.into()))?
            .unwrap_or("random".into());
        let searches = Searches { contenders, depths, count, positions: Positions { moves, played_by } };
        if searches.steps() as u64 > MOST_STEPS {
            return self.refuse("positions", format!("a part can have at most {MOST_STEPS} searches"));
        }
        Ok(searches)
    }

    fn matches(&self) -> Result<Matches, Error> {
        let (contenders, opponents) =
            (self.contenders()?, self.section.list("opponents", |spec| self.checked(spec))?);
        if contenders.len().saturating_mul(opponents.len()) as u64 > MOST_STEPS {
            return self.refuse("opponents", format!("a part can have at most {MOST_STEPS} games"));
        }
        let mut pairings = Vec::new();
        for (place, agent) in contenders.iter().enumerate() {
            let others = if opponents.is_empty() { &contenders[..place] } else { &opponents };
            pairings.extend(others.iter().map(|other| [agent.clone(), other.clone()]));
        }
        let mut conditions = Conditions::default();
        conditions.move_time = self.section.get("move-time", parse_duration)?;
        conditions.nodes = self.section.count("nodes", 1, u64::MAX)?;
        let openings = self
            .section
            .get("openings", |name| Openings::read(name, self.folder, self.start))?
            .unwrap_or_default();
        let openings_file = self.section.text("openings")?.map(|name| self.folder.join(name));
        let field = if opponents.is_empty() { contenders } else { opponents };
        let matches =
            Matches { pairings, field, games: self.size("games", 100)?, conditions, openings, openings_file };
        match matches.steps() as u64 {
            0 => self.refuse("agents", "matches need two agents, or opponents"),
            1..=MOST_STEPS => Ok(matches),
            _ => self.refuse("games", format!("a part can have at most {MOST_STEPS} games")),
        }
    }
}
