//! The choice of a set's positions. Searches that no position has told apart so far form a class, and from each batch
//! of candidates the one is kept that splits the classes most.

use std::collections::HashSet;

use plyworks::{Error, LiveGame, Signal, Turn, derive_seed};
use plyworks_core::Rng;

use super::case::Case;
use super::conventions::Order;
use super::course::{Course, Manner, WHOLE_TREE, is_decisive};
use super::example::Species;
use super::mistakes::{Slip, suspects};
use super::{Brief, Exercises, MOST_NODES, too_many};
use crate::{Cut, Positions};

const BATCH: usize = 8;
const BATCHES: u32 = 50;
/// The search for telling positions ends once it has entered this many nodes.
const MOST_WORK: u64 = 600_000;
/// To tell a search from a right one counts as much as to tell it from so many other wrong ones.
const CAUGHT: usize = 8;
/// A game that is played out for its last positions is given up after this many moves.
const LONGEST_GAME: usize = 300;
/// The size of the hand-made trees of a set, unless the depth needs more.
const LARGEST_TREE: usize = 90;

#[derive(Clone, Copy)]
struct Member {
    /// Empty for a sound search.
    name: &'static str,
    manner: Manner,
    slip: Slip,
}

/// Members that have answered alike, and the sound search that they are variants of.
#[derive(Clone)]
struct Class {
    sound: Manner,
    members: Vec<Member>,
}

impl Class {
    fn of_all(course: &Course, sound: Manner) -> Self {
        let cut = if sound.cut == Cut::OnTies { Cut::Strictly } else { Cut::OnTies };
        let order = if sound.order == Order::Listed { Order::Reversed } else { Order::Listed };
        let mut members = vec![Member { name: "", manner: sound, slip: Slip::None }];
        for suspect in suspects(course) {
            let (stated, kept) = (course.conventions, suspect.conventions);
            let manner = match () {
                () if kept.cut != stated.cut => Manner { cut, ..sound },
                () if kept.order != stated.order => Manner { order, ..sound },
                () if kept.win != stated.win => Manner { scale: 1, ..sound },
                () => sound,
            };
            members.push(Member { name: suspect.name, manner, slip: suspect.slip });
        }
        Self { sound, members }
    }

    fn is_right(&self) -> bool {
        self.members[0].name.is_empty()
    }

    /// What can be seen of a member's answer whatever the student's conventions: its count, its value unless that is
    /// a win, and whether its move is a right one.
    fn answer(
        &self,
        course: &Course,
        case: &mut Case,
        Member { name, manner, slip }: Member,
    ) -> Option<(u64, f64, bool)> {
        let run = case.run(course, manner, slip, None)?;
        let is_right = match name {
            "wrong-tie" => case.best_moves(course, manner, slip).len() == 1,
            _ => case.is_best(course, self.sound, Slip::None, run.best),
        };
        // Infinite wins all tie, so a count that they change may only be another way with ties.
        let is_endless = self.sound.scale > 0 && course.scales[self.sound.scale].value(1.0, 0).is_infinite();
        Some((
            if is_endless { 0 } else { run.nodes },
            if is_decisive(run.value) { f64::MAX.copysign(run.value) } else { run.value },
            is_right,
        ))
    }

    fn split(&self, course: &Course, case: &mut Case) -> Vec<Self> {
        // Other scales are there to catch mistakes at the end of a game.
        if self.members.len() == 1 || self.sound.scale > 0 && !case.reference.saw_end {
            return vec![self.clone()];
        }
        let (mut answers, mut parts) = (Vec::new(), Vec::<Self>::new());
        for &member in &self.members {
            let answer = self.answer(course, case, member);
            match answers.iter().position(|other| *other == answer) {
                Some(place) => parts[place].members.push(member),
                None => {
                    answers.push(answer);
                    parts.push(Self { sound: self.sound, members: vec![member] });
                }
            }
        }
        parts
    }

    /// How much is still to be told apart.
    fn doubt(&self) -> usize {
        let names = HashSet::<_>::from_iter(self.members.iter().map(|member| member.name)).len();
        names - 1 + if self.is_right() { CAUGHT * (self.members.len() - 1) } else { 0 }
    }
}

struct Source<'a> {
    course: &'a Course,
    start: &'a LiveGame,
    after: Option<usize>,
    signal: &'a Signal,
}

impl Source<'_> {
    fn tree(&self, rng: &mut Rng) -> String {
        let (depth, estimates) = (self.course.depth as usize, self.course.depth < WHOLE_TREE);
        for room in LARGEST_TREE.. {
            let height = if estimates { depth.min(5) + 1 } else { 2 + rng.below(3) };
            let text = Species { height, extra_turns: rng.below(2) == 0, estimates }.grow(rng).to_string();
            if text.len() <= room {
                return text;
            }
        }
        String::new()
    }

    /// A position shortly before the end of a random game, if that comes soon enough.
    fn late(&self, rng: &mut Rng) -> Option<String> {
        let mut game = self.start.clone();
        for _ in 0..self.after.unwrap_or(LONGEST_GAME).min(LONGEST_GAME) {
            let mut legal = game.legal();
            game.play(&legal.swap_remove(rng.below(legal.len()))).ok()?;
            if game.turn() == Turn::Over {
                let back = 1 + rng.below(self.course.depth as usize + 2);
                (0..back.min(game.plies() - self.start.plies())).for_each(|_| _ = game.undo());
                return Some(game.position());
            }
        }
        None
    }

    fn draw(&self, seed: u64, is_late: bool) -> Result<Case, Error> {
        self.signal.check()?;
        let mut rng = Rng::new(seed);
        let special = if self.course.given {
            Some(self.tree(&mut rng))
        } else {
            is_late.then(|| self.late(&mut rng)).flatten()
        };
        let usual = Positions::random(self.after.unwrap_or(Exercises::USUAL_MOVES.into()));
        let position = special
            .map_or_else(|| usual.draw(self.start, seed, self.signal).map(|game| game.position()), Ok)?;
        Case::new(self.course, self.start, &position)
    }
}

/// The positions, from the smallest search to the largest, and the mistakes that make no difference on any of them.
pub(super) fn choose(
    course: &Course,
    start: &LiveGame,
    (brief, seed): (&Brief, u64),
    signal: &Signal,
) -> Result<(Vec<Case>, Vec<&'static str>), Error> {
    let own =
        Case::new(course, start, &start.position()).ok().filter(|_| course.given && start.setup().is_some());
    if start.turn() == Turn::Over {
        return Err(Error::input("the game is over, so there is nothing to search"));
    }
    let (source, reference) = (Source { course, start, after: brief.after, signal }, course.reference());
    let others = course.manners(&course.conventions, false).into_iter();
    let others = others
        .filter(|manner| (1..=2).contains(&manner.scale) && Manner { scale: 0, ..*manner } == reference);
    let mut classes =
        Vec::from_iter([reference].into_iter().chain(others).map(|sound| Class::of_all(course, sound)));
    // A search with no test for the end gives infinities, and so does a right one that values a win so.
    let mut endless = Class::of_all(course, Manner { scale: course.scales.len() - 1, ..reference });
    endless.members.retain(|member| member.name.is_empty() || matches!(member.slip, Slip::NoEndTest { .. }));
    classes.extend(Some(endless).filter(|_| course.margins.is_some() && course.conventions.win.is_none()));
    let split = |classes: &[Class], case: &mut Case| {
        Vec::from_iter(classes.iter().flat_map(|class| class.split(course, case)))
    };
    let doubt = |classes: &[Class]| classes.iter().map(Class::doubt).sum::<usize>();
    let (mut cases, mut work) = (Vec::from_iter(own), 0);
    cases.iter_mut().for_each(|case| classes = split(&classes, case));
    for batch in 0..BATCHES {
        let mut best: Option<(Case, Vec<Class>)> = None;
        for place in 0..BATCH {
            if cases.len() < brief.count && work < MOST_WORK {
                // The first batch is of small searches where there are any, since it is tried on every mistake.
                let is_late = batch == 0 || place % 4 > 0;
                let mut case =
                    source.draw(derive_seed(derive_seed(seed, u32::MAX - batch), place as u32), is_late)?;
                let parts = split(&classes, &mut case);
                work += case.work;
                if doubt(&parts) < doubt(best.as_ref().map_or(&classes, |(_, parts)| parts)) {
                    best = Some((case, parts));
                }
            }
        }
        if let Some((case, parts)) = best {
            cases.push(case);
            classes = parts;
        }
    }
    classes.retain(|class| class.is_right() && class.sound == reference);
    let mut nodes: u64 = cases.iter().map(|case| case.reference.nodes).sum();
    while cases.len() < brief.count && nodes <= MOST_NODES {
        cases.push(source.draw(derive_seed(seed, cases.len() as u32 + 1), false)?);
        nodes += cases[cases.len() - 1].reference.nodes;
    }
    if nodes > MOST_NODES {
        return Err(too_many());
    }
    cases.sort_by_key(|case| case.reference.nodes);
    // A name is told if any of its variants is.
    let (all, unseen) = (suspects(course), &classes[0].members);
    let count = |name| all.iter().filter(|suspect| suspect.name == name).count();
    let mut untold = Vec::from_iter(unseen.iter().map(|member| member.name));
    untold.retain(|&name| unseen.iter().filter(|member| member.name == name).count() == count(name));
    untold.dedup();
    Ok((cases, untold))
}
