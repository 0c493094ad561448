//! The TOML file that describes a ladder, and the roster that it may name.

use std::fs;
use std::path::{Path, PathBuf};

use plyworks::{Clock, Error, LiveGame, Registry, parse_duration};
use plyworks_core::quote;
use plyworks_files::{Section, folder_of, printable, read_sheet, read_text, shown};

use crate::{Entrant, Format, Openings, Plan, Ranking};

const FORMAT: u64 = 1;
const KEYS: [&str; 18] = [
    "format",
    "title",
    "game",
    "rounds",
    "rank",
    "seed",
    "openings",
    "clock",
    "move-time",
    "nodes",
    "depth",
    "margin",
    "start-time",
    "memory",
    "expose",
    "submissions",
    "roster",
    "player",
];

/// The plan in a ladder file. Its paths start from the file's folder.
pub fn read_ladder(path: &Path, registry: &Registry) -> Result<Plan, Error> {
    let (file, folder) = (Section::read(path)?, folder_of(path));
    file.check_format(FORMAT)?;
    file.allow("key", &KEYS)?;
    let start = file.require("game", |spec| registry.open(spec))?;
    let mut entrants = Vec::new();
    for player in file.sections("player")? {
        player.allow("key", &["name", "agent", "folder"])?;
        let [name, agent, own] =
            ["name", "agent", "folder"].map(|key| player.text(key).map(Option::unwrap_or_default));
        let entrant = entrant([&name?, &agent?, &own?], folder, &start);
        entrants.push(
            entrant
                .map_err(|error| player.at(if player.has("agent") { "agent" } else { "folder" }, error))?,
        );
    }
    entrants.extend(file.get("roster", |name| roster(&within(folder, name), &start))?.unwrap_or_default());
    for found in file.get("submissions", |name| submissions(&within(folder, name)))?.unwrap_or_default() {
        // A folder that is also listed keeps the name given there.
        if !entrants.iter().any(|listed: &Entrant| listed.folder() == found.folder()) {
            entrants.push(found);
        }
    }
    let ranking = file
        .choice("rank", &[("score", Ranking::Score), ("rating", Ranking::Rating)])?
        .unwrap_or(Ranking::Score);
    let rounds = file.count("rounds", 1, 1_000_000)?.unwrap_or(1) as usize;
    let mut plan = Plan::new(start.spec(), entrants, Format::Ladder { rounds, ranking });
    plan.title = file.text("title")?.map_or(plan.title, |title| printable(&title));
    plan.seed = file.count("seed", 0, u64::MAX)?;
    plan.openings = file
        .get("openings", |name| Openings::read(&name.replace('\\', "/"), folder, &start))?
        .unwrap_or_default();
    plan.sources.push(path.into());
    for key in ["roster", "openings"] {
        plan.sources.extend(file.text(key)?.map(|name| within(folder, &name)));
    }
    plan.sandboxing.expose = file.list("expose", |name| existing(within(folder, name)))?;
    plan.sandboxing.hide.push(folder.into());
    let conditions = &mut plan.conditions;
    conditions.clock =
        file.get("clock", str::parse::<Clock>)?.map(|clock| (clock.remaining, clock.increment));
    conditions.move_time = file.get("move-time", parse_duration)?;
    conditions.nodes = file.count("nodes", 1, u64::MAX)?;
    conditions.depth = file.count("depth", 1, 1000)?.map(|depth| depth as usize);
    conditions.margin = file.get("margin", parse_duration)?.unwrap_or(conditions.margin);
    conditions.start_time = file.get("start-time", parse_duration)?.unwrap_or(conditions.start_time);
    conditions.memory = file.count("memory", 1, 1 << 20)?.unwrap_or(conditions.memory);
    Ok(plan)
}

/// The path `name`, which may have been written on Windows.
fn within(folder: &Path, name: &str) -> PathBuf {
    folder.join(name.replace('\\', "/"))
}

fn existing(folder: PathBuf) -> Result<PathBuf, Error> {
    folder
        .canonicalize()
        .ok()
        .filter(|path| path.is_dir())
        .ok_or_else(|| Error::input(format!("there is no folder {}", shown(&folder))))
}

fn entrant([name, agent, own]: [&str; 3], folder: &Path, start: &LiveGame) -> Result<Entrant, Error> {
    let entrant = match (agent, own) {
        ("", "") => return Err(Error::input("a player needs an agent or a folder")),
        ("", own) => Entrant::submission(&existing(within(folder, own))?),
        (agent, "") => Entrant::agent_in(agent, folder),
        _ => return Err(Error::input(format!("{} cannot have both an agent and a folder", quote(name)))),
    };
    entrant.check(start)?;
    Ok(if name.is_empty() { entrant } else { entrant.named(name) })
}

fn roster(path: &Path, start: &LiveGame) -> Result<Vec<Entrant>, Error> {
    let columns: [&[&str]; 3] = [&["name", "display name", "player", "team"], &["agent"], &["folder"]];
    let rows = read_sheet(&read_text(path)?, &columns, &["agent", "folder"])
        .map_err(|error| error.within(shown(path)))?;
    let entrants = rows.iter().map(|row| {
        let cells = [0, 1, 2].map(|column| row.cells[column].as_str());
        entrant(cells, folder_of(path), start)
            .map_err(|error| error.within(format_args!("{}, line {}", shown(path), row.line)))
    });
    entrants.collect()
}

/// Every folder in `folder`, by name, but those that archives and tools leave behind.
fn submissions(folder: &Path) -> Result<Vec<Entrant>, Error> {
    let entries = fs::read_dir(folder)
        .map_err(|error| Error::input(format!("cannot read {}: {error}", shown(folder))))?;
    let litter = |name: &str| name.starts_with('.') || name.starts_with("__");
    let entries = entries
        .flatten()
        .filter(|entry| entry.path().is_dir() && !litter(&entry.file_name().to_string_lossy()));
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths.iter().map(|path| Entrant::submission(path)).collect())
}
