//! Grades from a ladder's standings, by the teacher's formula.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use fasteval::Evaler;
use plyworks::Error;
use plyworks_core::{quote, unknown};
use plyworks_files::Section;

use super::{Grade, Gradebook};
use crate::ladder_file::{LadderFile, within};
use crate::{Entrant, Plan, Results};

const FIGURES: [&str; 12] = [
    "place", "players", "season", "average", "elo", "wins", "draws", "losses", "forfeits", "games", "late",
    "possible",
];

type Values = BTreeMap<String, f64>;

struct Formula(String);

impl Formula {
    fn read(text: &str, names: &[String]) -> Result<Self, Error> {
        let mut slab = fasteval::Slab::new();
        let parsed = fasteval::Parser::new().parse(text, &mut slab.ps).map_err(|_| {
            Error::input(format!(
                "{} is not a formula, such as 60 * beat_random + 40 * beat_greedy",
                quote(text)
            ))
        })?;
        match parsed.from(&slab.ps).var_names(&slab).iter().find(|name| !names.contains(name)) {
            Some(name) => Err(unknown("name", name, names.iter().map(String::as_str))),
            None => Ok(Self(text.into())),
        }
    }

    fn value(&self, values: &Values, who: &str) -> Result<f64, Error> {
        let value = fasteval::ez_eval(&self.0, &mut values.clone()).ok().filter(|value| value.is_finite());
        value.ok_or_else(|| {
            Error::input(format!(
                "the formula {} gives no number for {who}; does it divide by 0?",
                quote(&self.0)
            ))
        })
    }
}

/// The players who are there to be beaten, by the words that a formula calls them: their names, and their agents'.
pub(super) fn opponents(entrants: &[Entrant]) -> BTreeMap<String, usize> {
    let word = |name: &str| name.to_lowercase().replace(|sign: char| !sign.is_ascii_alphanumeric(), "_");
    let fixed = || entrants.iter().enumerate().filter(|(_, entrant)| entrant.is_fixed).rev();
    let kinds = fixed().filter_map(|(place, entrant)| Some((word(&entrant.kind()?), place)));
    kinds.chain(fixed().map(|(place, entrant)| (word(&entrant.name), place))).collect()
}

/// The `[grades]` of a ladder file.
pub struct Grading {
    /// The file to fill in.
    pub path: PathBuf,
    gradebook: Gradebook,
    formula: Formula,
    /// For those who did not play.
    missing: Option<Formula>,
    opponents: BTreeMap<String, usize>,
}

impl Grading {
    /// Checks all of it against `plan`, which is the same file's.
    pub fn read(ladder: &Path, plan: &Plan) -> Result<Self, Error> {
        let LadderFile { file, folder, .. } = LadderFile::read(ladder)?;
        let table: Section = file.sections("grades")?.pop().ok_or_else(|| {
            file.at(
                "grades",
                Error::input("there is no [grades] table, with the formula and the column to fill"),
            )
        })?;
        table.allow("key", &["gradebook", "column", "formula", "missing"])?;
        let name = match file.text("roster")? {
            Some(roster) if !table.has("gradebook") => roster,
            _ => table.require("gradebook", |name| Ok(name.into()))?,
        };
        let (path, opponents) = (within(&folder, &name), opponents(&plan.entrants));
        let gradebook = Gradebook::read(&path, table.text("column")?.as_deref())
            .map_err(|error| table.at("column", error))?;
        let stated = |name: &&str| *name != "possible" || gradebook.possible().is_some();
        let figures =
            |names: &[&str]| names.iter().copied().filter(stated).map(String::from).collect::<Vec<_>>();
        let against = opponents.keys().flat_map(|word| [format!("beat_{word}"), format!("score_{word}")]);
        let names: Vec<String> = against.chain(figures(&FIGURES)).collect();
        let formula = table.require("formula", |text| Formula::read(text, &names))?;
        let missing = table.get("missing", |text| Formula::read(text, &figures(&["season", "possible"])))?;
        Ok(Self { path, gradebook, formula, missing, opponents })
    }

    /// The filled gradebook, and what the teacher should know.
    pub fn fill(&self, results: &Results) -> Result<(Vec<u8>, Vec<String>), Error> {
        let (standings, (_, awards)) = (results.standings()?, results.season()?);
        if standings.games < results.scheduled()? {
            return Err(Error::input("grades are given only once all of the games are played"));
        }
        let possible = self.gradebook.possible().unwrap_or_default();
        let missing = |season: f64, who: &str| {
            let values = Values::from([("season".into(), season), ("possible".into(), possible)]);
            self.missing.as_ref().map(|formula| formula.value(&values, who)).transpose()
        };
        let mut grades = Vec::new();
        for (row, cross) in standings.rows.iter().zip(&standings.cross) {
            let Some(enrolment) = results.enrolment(row.entrant) else { continue };
            let season = results.season_points(&awards, row.entrant);
            let [place, players, wins, draws, losses, forfeits] =
                [row.place, standings.rows.len(), row.wins, row.draws, row.losses, row.forfeits]
                    .map(|count| count as f64);
            let (games, late) = (wins + draws + losses, f64::from(enrolment.late));
            let figures = [
                place,
                players,
                season,
                row.average_score,
                row.elo,
                wins,
                draws,
                losses,
                forfeits,
                games,
                late,
                possible,
            ];
            let mut values: Values = FIGURES.map(String::from).into_iter().zip(figures).collect();
            let mut feedback = format!(
                "Place {place} of {players}: {wins} wins, {draws} draws, {losses} losses, {forfeits} forfeits."
            );
            for (other, &(points, games)) in standings.rows.iter().zip(cross) {
                let (share, mut is_named) = (points / f64::from(games.max(1)), false);
                for (word, _) in self.opponents.iter().filter(|&(_, &entrant)| entrant == other.entrant) {
                    values.extend([
                        (format!("score_{word}"), share),
                        (format!("beat_{word}"), f64::from(share > 0.5)),
                    ]);
                    is_named = games > 0;
                }
                feedback.extend(is_named.then(|| format!(" Against {}: {points} of {games}.", other.name)));
            }
            let points = Some(self.formula.value(&values, &row.name)?);
            grades.push(Grade { students: enrolment.students().into(), points, feedback });
        }
        for rejection in results.rejected() {
            let points = missing(results.season_points_of(&awards, rejection)?, &rejection.name)?;
            let feedback = format!("Not entered: {}.", rejection.reason.replace('\n', " "));
            grades.push(Grade { students: rejection.students(), points, feedback });
        }
        Ok(self.gradebook.fill(&grades, missing(0.0, "those who handed in nothing")?))
    }
}
