//! The TOML file that describes a ladder.

use std::path::{Path, PathBuf};

use plyworks::{Clock, Error, LiveGame, Registry, parse_duration};
use plyworks_core::quote;
use plyworks_files::{Section, folder_of, printable, shown};

use crate::class::{Admission, Class, Enrolment, Listed, Roster, Student};
use crate::outside::Commands;
use crate::{Entrant, Format, Openings, Plan, Ranking};

const FORMAT: u64 = 1;
const GAME_KEYS: &[&str] =
    &["format", "title", "game", "rounds", "schedule", "rank", "seed", "openings", "player"];
const LIMIT_KEYS: &[&str] =
    &["clock", "move-time", "nodes", "depth", "margin", "start-time", "memory", "expose"];
const CLASS_KEYS: &[&str] =
    &["submissions", "roster", "build", "run", "protocol", "late", "exclude", "grades", "gradescope"];

/// The plan in a ladder file. Its paths start from the file's folder.
pub fn read_ladder(path: &Path, registry: &Registry) -> Result<Plan, Error> {
    let ladder = LadderFile::read(path)?;
    let mut plan = ladder.plan(registry)?;
    ladder.add_class(&registry.open(&plan.game)?, &mut plan).map(|()| plan)
}

pub(crate) struct LadderFile {
    pub file: Section,
    pub folder: PathBuf,
    path: PathBuf,
}

impl LadderFile {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let file = Section::read(path)?;
        file.check_format(FORMAT)?;
        file.allow("key", &[GAME_KEYS, LIMIT_KEYS, CLASS_KEYS].concat())?;
        Ok(Self { file, folder: folder_of(path).into(), path: path.into() })
    }

    /// The plan with the file's own players, and none of the class.
    pub fn plan(&self, registry: &Registry) -> Result<Plan, Error> {
        let (file, folder) = (&self.file, &*self.folder);
        let (start, commands) = (file.require("game", |spec| registry.open(spec))?, Commands::read(file)?);
        commands
            .protocol
            .map_or(Ok(()), |protocol| protocol.check(&start))
            .map_err(|error| file.at("protocol", error))?;
        let mut entrants = Vec::new();
        for player in file.sections("player")? {
            player.allow("key", &["name", "agent", "folder"])?;
            let [name, agent, own] =
                ["name", "agent", "folder"].map(|key| player.text(key).map(Option::unwrap_or_default));
            let mut entrant = entrant([&name?, &agent?, &own?], folder, (&start, &commands))
                .map_err(|error| player.at(if player.has("agent") { "agent" } else { "folder" }, error))?;
            entrant.is_fixed = true;
            entrants.push(entrant);
        }
        let is_gauntlet =
            file.choice("schedule", &[("round-robin", false), ("gauntlet", true)])?.unwrap_or(false);
        if is_gauntlet && (start.players() > 2 || entrants.is_empty()) {
            return Err(file.at(
                "schedule",
                Error::input("a gauntlet needs a game for two, and a [[player]] to play against"),
            ));
        }
        // In a gauntlet the listed players meet other opponents than the class does, so only ratings compare the two.
        let usual = if is_gauntlet { Ranking::Rating } else { Ranking::Score };
        let ranking =
            file.choice("rank", &[("score", Ranking::Score), ("rating", Ranking::Rating)])?.unwrap_or(usual);
        let rounds = file.count("rounds", 1, 1_000_000)?.unwrap_or(1) as usize;
        let mut plan = Plan::new(start.spec(), entrants, Format::Ladder { rounds, ranking });
        plan.is_gauntlet = is_gauntlet;
        plan.title = file.text("title")?.map_or(plan.title, |title| printable(&title));
        plan.seed = file.count("seed", 0, u64::MAX)?;
        plan.openings = file
            .get("openings", |name| Openings::read(&name.replace('\\', "/"), folder, &start))?
            .unwrap_or_default();
        plan.sources.push(self.path.clone());
        plan.sources.extend(file.text("openings")?.map(|name| within(folder, &name)));
        plan.sandboxing.expose = file.list("expose", |name| existing(within(folder, name), Path::is_dir))?;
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

    fn add_class(&self, start: &LiveGame, plan: &mut Plan) -> Result<(), Error> {
        let (file, folder) = (&self.file, &*self.folder);
        let admission = Admission {
            commands: Commands::read(file)?,
            refuses_late: file.choice("late", &[("play", false), ("reject", true)])?.unwrap_or(false),
            excluded: file.list("exclude", |name| Ok(name.into()))?,
        };
        let paths = file.list("submissions", |name| Ok(within(folder, name)))?;
        let roster = file.get("roster", |name| Roster::read(&within(folder, name)))?;
        if let Some(roster) = &roster {
            let entrants = listed(roster, !paths.is_empty(), (start, &admission.commands));
            plan.entrants.extend(entrants.map_err(|error| file.at("roster", error))?);
        }
        let class = Class::admit(&paths, roster.as_ref(), &admission)
            .map_err(|error| file.at("submissions", error))?;
        // A folder that is also listed keeps the name given there.
        let sources: Vec<String> = plan
            .entrants
            .iter()
            .filter(|entrant| {
                entrant.origin().is_some_and(|origin| {
                    class.sources.iter().any(|path| same_file::is_same_file(path, origin).unwrap_or(false))
                })
            })
            .filter_map(|entrant| Some(entrant.enrolment.as_ref()?.source.clone()))
            .collect();
        plan.rejected =
            class.rejected.into_iter().filter(|rejection| !sources.contains(&rejection.source)).collect();
        let found: Vec<Entrant> = class
            .students
            .into_iter()
            .map(Entrant::of)
            .filter(|found| {
                plan.entrants
                    .iter()
                    .all(|listed| listed.origin() != found.origin() && listed.folder() != found.folder())
            })
            .collect();
        plan.entrants.extend(found);
        plan.sources.extend(class.sources);
        plan.notes = class.notes;
        Ok(())
    }
}

/// The path `name`, which may have been written on Windows.
pub(crate) fn within(folder: &Path, name: &str) -> PathBuf {
    folder.join(name.replace('\\', "/"))
}

fn existing(path: PathBuf, is_right: fn(&Path) -> bool) -> Result<PathBuf, Error> {
    let found = path.canonicalize().ok().filter(|path| is_right(path));
    found.ok_or_else(|| Error::input(format!("there is no folder {}", shown(&path))))
}

fn entrant(
    [name, agent, own]: [&str; 3],
    folder: &Path,
    (start, commands): (&LiveGame, &Commands),
) -> Result<Entrant, Error> {
    let entrant = match (agent, own) {
        ("", "") => {
            return Err(Error::input(
                "a player needs an agent or a folder, unless the ladder has submissions",
            ));
        }
        ("", own) => Entrant::of(Student::with(&existing(within(folder, own), Path::exists)?, commands)),
        (agent, "") => Entrant::agent_in(agent, folder),
        _ => return Err(Error::input(format!("{} cannot have both an agent and a folder", quote(name)))),
    };
    entrant.check(start)?;
    Ok(if name.is_empty() { entrant } else { entrant.named(name) })
}

/// The players of the rows that name an agent or a folder. Rows of one team and one folder are one player.
fn listed(
    roster: &Roster,
    has_submissions: bool,
    terms: (&LiveGame, &Commands),
) -> Result<Vec<Entrant>, Error> {
    let mut groups = Vec::<Vec<&Listed>>::new();
    for row in
        roster.listed.iter().filter(|row| !has_submissions || !row.agent.is_empty() || !row.folder.is_empty())
    {
        let is_mate = |other: &Listed| {
            !row.team.is_empty()
                && !row.folder.is_empty()
                && (&other.team, &other.folder) == (&row.team, &row.folder)
        };
        match groups.iter_mut().find(|group| is_mate(group[0])) {
            Some(group) => group.push(row),
            None => groups.push(vec![row]),
        }
    }
    let player = |rows: Vec<&Listed>| {
        let row = rows[0];
        let name = if rows.len() > 1 || row.person.name.is_empty() { &row.team } else { &row.person.name };
        let mut entrant = entrant([name, &row.agent, &row.folder], folder_of(&roster.path), terms)
            .map_err(|error| error.within(roster.place(row)))?;
        entrant.enrolment.get_or_insert_with(Enrolment::default).enrol(&rows);
        Ok(entrant)
    };
    groups.into_iter().map(player).collect()
}
