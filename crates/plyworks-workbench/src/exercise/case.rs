//! One position of a set: the model's searches of it, each made once, and how well an answer fits them.

use std::collections::HashMap;

use plyworks::{Error, LiveGame, Turn};
use plyworks_core::GivenTree;

use super::answers::{Answer, Trace};
use super::conventions::{Conventions, Order, Ties};
use super::course::{Course, Manner};
use super::field::{Field, TOP};
use super::mistakes::Slip;
use super::model::{Model, Run, Seen, Stray};
use super::{MOST_NODES, too_many};

/// No search is followed beyond so many times the reference's nodes, and so many more.
const LIMIT: (u64, u64) = (20, 60_000);

/// Students count all nodes, or all but the root, or the leaves.
pub(super) fn counts(run: &Run) -> [u64; 3] {
    [run.nodes, run.nodes - 1, run.leaves]
}

/// Which parts of an answer a search explains. A part that is not given fits.
#[derive(Default)]
pub(super) struct Fit {
    pub mv: bool,
    pub value: bool,
    /// The trace and the count, by each of the [`counts`].
    pub search: [bool; 3],
    pub stray: Option<Box<Stray>>,
    pub run: Option<Run>,
}

impl Fit {
    pub fn misses(&self, counting: usize) -> usize {
        [self.mv, self.value, self.search[counting]].into_iter().filter(|fits| !fits).count()
    }
}

pub(super) struct Case {
    pub game: LiveGame,
    pub reference: Run,
    pub limit: u64,
    /// The nodes of all searches so far.
    pub work: u64,
    /// By the true rules, and then by each misreading.
    fields: Vec<Field>,
    runs: HashMap<(Manner, Slip, Option<usize>), Option<Run>>,
    too_large: Vec<Slip>,
}

impl Case {
    pub fn new(course: &Course, start: &LiveGame, position: &str) -> Result<Self, Error> {
        let mut game = start.clone();
        game.set_position(position)?;
        if !matches!(game.turn(), Turn::Player(_)) {
            return Err(Error::input("a player must be to move in each position of a set"));
        }
        let readings = [None].into_iter().chain(course.misreadings().iter().copied().map(Some));
        let fields = match course.given {
            true => vec![Field::of_tree(&GivenTree::parse(position, 2)?)],
            false => readings.map(|reading| Field::of_game(&game, course, reading)).collect(),
        };
        let (reference, runs) = (Run::default(), HashMap::new());
        let mut case =
            Self { game, reference, limit: MOST_NODES, work: 0, fields, runs, too_large: Vec::new() };
        case.reference = case.run(course, course.reference(), Slip::None, None).ok_or_else(too_many)?;
        case.limit = LIMIT.0 * case.reference.nodes + LIMIT.1;
        Ok(case)
    }

    pub fn field(&mut self, slip: Slip) -> &mut Field {
        &mut self.fields[if let Slip::Rules(place) = slip { place + 1 } else { 0 }]
    }

    fn model<'a>(&'a mut self, course: &'a Course, manner: Manner, slip: Slip) -> Model<'a> {
        let limit = self.limit;
        let mut model = Model::new(course, self.field(slip), manner, slip);
        model.limit = limit;
        model
    }

    /// The search of all moves, or of `only` one; `None` if it is too large.
    pub fn run(&mut self, course: &Course, manner: Manner, slip: Slip, only: Option<usize>) -> Option<Run> {
        if let Some(&known) = self.runs.get(&(manner, slip, only)) {
            return known;
        } else if self.too_large.contains(&slip) {
            return None;
        } else if manner.scale > 0 {
            let usual = self.run(course, Manner { scale: 0, ..manner }, slip, only);
            if usual.is_none_or(|run| !run.saw_end) {
                return usual;
            }
        }
        let mut model = self.model(course, manner, slip);
        model.only = only;
        let run = model.search().ok();
        self.work += run.map_or(self.limit, |run| run.nodes);
        self.too_large.extend(Some(slip).filter(|_| run.is_none() && slip != Slip::None));
        self.runs.insert((manner, slip, only), run);
        run
    }

    /// The nodes of a right search.
    pub fn record(&mut self, course: &Course, manner: Manner) -> Vec<Seen> {
        let mut model = self.model(course, manner, Slip::None);
        model.seen = Some(Vec::new());
        model.search().ok().and(model.seen).unwrap_or_default()
    }

    /// The nodes and the choice of a right search: the one that `trace` shows, if it shows one.
    pub fn record_like(&mut self, course: &Course, manner: Manner, trace: &Trace) -> (Vec<Seen>, usize) {
        let mut model = self.model(course, manner, Slip::None);
        (model.seen, model.guide) = (Some(Vec::new()), Some((trace, &course.conventions)));
        let followed = model.search().ok().and(model.seen);
        (followed.unwrap_or_else(|| self.record(course, manner)), self.choice(course, manner))
    }

    /// Whether the root's child `id` is as good as the best.
    pub fn is_best(&mut self, course: &Course, manner: Manner, slip: Slip, id: usize) -> bool {
        let Some(all) = self.run(course, manner, slip, None) else { return false };
        all.best == id || self.run(course, manner, slip, Some(id)).is_some_and(|one| one.value == all.value)
    }

    /// The best moves, in the order of a manner that does not sort them.
    pub fn best_moves(&mut self, course: &Course, manner: Manner, slip: Slip) -> Vec<usize> {
        let moves = self.field(slip).children(TOP);
        let mut best = Vec::from_iter(moves.filter(|&id| self.is_best(course, manner, slip, id)));
        match manner.order {
            Order::Listed => {}
            Order::Reversed => best.reverse(),
            Order::Sorted => {
                best.sort_by_cached_key(|&id| (self.field(slip).facts(id).estimate * -1000.0) as i64)
            }
        }
        best
    }

    /// The move of the model answer.
    pub fn choice(&mut self, course: &Course, manner: Manner) -> usize {
        let first = self.run(course, manner, Slip::None, None).unwrap_or(self.reference).best;
        match course.conventions.ties {
            Some(Ties::Last) => self.best_moves(course, manner, Slip::None).pop().unwrap_or(first),
            _ => first,
        }
    }

    fn allows_move(
        &mut self,
        course: &Course,
        (stated, manner, slip): Hypothesis,
        run: &Run,
        answer: &Answer,
    ) -> bool {
        let Some(text) = &answer.mv else { return true };
        let Some(id) = self.field(slip).child(TOP, text) else { return false };
        match stated.ties {
            _ if slip == Slip::TakesEqual => id == run.best,
            None => id == run.best || self.is_best(course, manner, slip, id),
            Some(Ties::First) => id == run.best,
            Some(Ties::Last) => {
                let mut best = self.best_moves(course, manner, slip);
                if let Some(trace) = &answer.trace {
                    best.sort_by_key(|&id| trace.place_at_root(self.field(slip).mv(id)));
                }
                best.last() == Some(&id)
            }
        }
    }

    pub fn fit(&mut self, course: &Course, hypothesis: Hypothesis, answer: &Answer) -> Fit {
        let (stated, manner, slip) = hypothesis;
        let followed = answer.trace.as_ref().map(|trace| {
            let mut model = self.model(course, manner, slip);
            (model.guide, model.limit) = (Some((trace, stated)), u64::MAX);
            model.search()
        });
        let (is_followed, own, stray) = match followed {
            Some(Ok(run)) => (true, Some(run), None),
            Some(Err(stray)) => (false, None, stray),
            None => (true, None, None),
        };
        let Some(run) = own.or_else(|| self.run(course, manner, slip, None)) else { return Fit::default() };
        Fit {
            mv: self.allows_move(course, hypothesis, &run, answer),
            value: answer.value.is_none_or(|value| course.agrees(manner, (run.value, run.largest), value)),
            search: counts(&run).map(|count| is_followed && answer.nodes.is_none_or(|nodes| nodes == count)),
            stray,
            run: Some(run),
        }
    }
}

/// A search that a student may have written, under conventions that they may have kept.
pub(super) type Hypothesis<'a> = (&'a Conventions, Manner, Slip);
