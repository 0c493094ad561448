//! The starter of an exercise: one Python file with the rules, the input and the output, and a search to be written.

use plyworks::{Error, Player, Registry};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Exercises;
use super::conventions::Win;
use super::course::WHOLE_TREE;

const TASK: &str = include_str!("starter/task.py");
const SUPPORT: &str = include_str!("starter/support.py");
const FUTURE: &str = "from __future__ import annotations\n";
/// Unless the course says otherwise.
const WIN: f64 = 1_000_000.0;

/// A starter in its parts.
#[derive(Serialize)]
pub struct Starter {
    /// The task and what a node offers, as a docstring, and the first import.
    head: String,
    /// What the student edits.
    task: String,
    /// All the rest.
    support: String,
}

impl Starter {
    /// The whole file.
    pub fn file(&self) -> String {
        format!("{}\n\n{}\n\n{}", self.head, self.task, self.support)
    }
}

/// `template` without the lines that only let it be checked alone.
fn part(template: &str) -> String {
    let lines = template.lines().filter(|line| !line.ends_with("# Filled in."));
    Vec::from_iter(lines).join("\n").replace("\n\n\n\n", "\n\n\n") + "\n"
}

impl Exercises {
    /// The starter for this set and for any other of the same brief.
    pub fn starter(&self, registry: &Registry) -> Result<Starter, Error> {
        let game = registry.open(&self.game)?;
        let course = self.course(registry, &game)?;
        let Some((course, teaching)) = course.as_ref().and_then(|course| Some(course).zip(course.teaching))
        else {
            let games =
                registry.entries().iter().filter(|entry| entry.teaching.is_some()).map(|entry| entry.name);
            let games = Vec::from_iter(games).join(", ");
            return Err(Error::input(format!(
                "starters are for a plain minimax or alpha-beta on the usual rules of: {games}"
            )));
        };
        let settings = game.spec().split([':', ',']).filter_map(|option| option.split_once('='));
        let options = Map::from_iter(settings.map(|(key, value)| (key.into(), value.into())));
        let terms = game
            .explain(Some(&self.eval), None, Player::FIRST)?
            .into_iter()
            .filter(|term| term.weight != 0.0);
        let weights: Value = terms.map(|term| (term.feature, term.weight)).collect();
        let usual =
            if course.given { Win::MARGIN } else { Win { base: WIN, margin: course.margins.is_some() } };
        let win = self.conventions.win.unwrap_or(usual);
        let constants = format!(
            "OPTIONS = {}\nWEIGHTS = {weights}\nDEPTH = {}\nWIN, PER_POINT = {}, {}\n",
            json!(options),
            course.depth,
            win.base,
            u8::from(win.margin)
        );
        let reach = if course.depth == WHOLE_TREE {
            "to its leaves".into()
        } else {
            format!("to depth {}", course.depth)
        };
        let name = if course.prunes { "alpha-beta" } else { "minimax" };
        let goal = format!("Write {name} for the game {}, {reach}.", registry.entry(&self.game)?.name);
        let rules = super::Conventions { trace: false, win: None, ..self.conventions }.sentences();
        let support = part(SUPPORT).replace(FUTURE, "").replace("# CONSTANTS\n", &constants);
        let rules_code = teaching.python.split_once(FUTURE).map_or(teaching.python, |(_, code)| code);
        let task = part(TASK).replace("GOAL", &Vec::from_iter([goal].into_iter().chain(rules)).join("\n"));
        let (head, task) = task.split_once(FUTURE).unwrap_or_default();
        Ok(Starter {
            head: [head, FUTURE].concat(),
            task: task.trim_start().into(),
            support: support.replace("# RULES\n", &format!("{}\n", rules_code.trim())),
        })
    }
}
