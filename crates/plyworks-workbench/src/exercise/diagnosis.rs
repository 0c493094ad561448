//! Finding the search that explains a student's answers best: a sound one if there is one, or else a wrong one.

use super::answers::Answer;
use super::case::Case;
use super::course::{Course, Manner};
use super::mistakes::{Slip, Suspect, suspects};

/// A mistake is looked for on so many of the wrong answers, and tested on so many of the right ones.
const SAMPLE: (usize, usize) = (10, 6);
const MOST_CAUSES: usize = 3;

/// The manner in which a suspect comes closest.
#[derive(Clone, Copy)]
pub(super) struct Match {
    pub suspect: Suspect,
    pub manner: Manner,
    /// How nodes are counted.
    pub counting: usize,
    /// The parts of answers that are left unexplained.
    pub misses: usize,
}

pub(super) struct Inquest<'a> {
    pub course: &'a Course,
    pub cases: &'a mut [Case],
    pub answers: &'a mut [Answer],
}

/// At most `most` of `items`, from all along them.
fn spread(items: &[usize], most: usize) -> impl Iterator<Item = usize> {
    items.iter().copied().step_by(items.len().div_ceil(most).max(1))
}

impl Inquest<'_> {
    fn answered(&self) -> Vec<usize> {
        (0..self.cases.len()).filter(|&place| self.answers[place].is_given()).collect()
    }

    /// One manner must serve for all `places`. `None` if each has more than `allowed` misses.
    fn closest(&mut self, suspect: Suspect, places: &[usize], mut allowed: usize) -> Option<Match> {
        let (traced, mut closest) = (places.iter().all(|&place| self.answers[place].trace.is_some()), None);
        for manner in self.course.manners(&suspect.conventions, traced) {
            let mut misses = [0; 3];
            let is_close = places.iter().all(|&place| {
                let hypothesis = (&suspect.conventions, manner, suspect.slip);
                let fit = self.cases[place].fit(self.course, hypothesis, &self.answers[place]);
                (0..3).for_each(|counting| misses[counting] += fit.misses(counting));
                misses.iter().any(|&misses| misses <= allowed)
            });
            if let Some((misses, counting)) = misses.into_iter().zip(0..).min().filter(|_| is_close) {
                closest = Some(Match { suspect, manner, counting, misses });
                let Some(fewer) = misses.checked_sub(1) else { break };
                allowed = fewer;
            }
        }
        closest
    }

    fn sound(&mut self) -> Match {
        let suspect = Suspect { name: "", help: "", slip: Slip::None, conventions: self.course.conventions };
        let usual = Match { suspect, manner: self.course.reference(), counting: 0, misses: 0 };
        self.closest(suspect, &self.answered(), usize::MAX).unwrap_or(usual)
    }

    fn misses(&mut self, found: &Match, place: usize) -> usize {
        let hypothesis = (&found.suspect.conventions, found.manner, found.suspect.slip);
        self.cases[place].fit(self.course, hypothesis, &self.answers[place]).misses(found.counting)
    }

    /// The mistakes that explain at least half of what is wrong, the likeliest first, and whether the first explains
    /// nearly all.
    fn mistakes(&mut self, sound: &Match) -> (Vec<Match>, bool) {
        let (wrong, right): (Vec<_>, Vec<_>) =
            self.answered().into_iter().partition(|&place| self.misses(sound, place) > 0);
        let sample = Vec::from_iter(spread(&wrong, SAMPLE.0).chain(spread(&right, SAMPLE.1)));
        let unexplained: usize = sample.iter().map(|&place| self.misses(sound, place)).sum();
        let (mut found, mut allowed) = (Vec::new(), unexplained / 2);
        for suspect in suspects(self.course) {
            if let Some(close) = self.closest(suspect, &sample, allowed) {
                allowed = allowed.min(close.misses + close.misses / 2);
                found.push(close);
            }
        }
        found.retain(|close| close.misses <= allowed);
        found.sort_by_key(|close| close.misses);
        let mut names = Vec::new();
        found
            .retain(|close| !names.contains(&close.suspect.name) && (names.push(close.suspect.name), true).1);
        found.truncate(MOST_CAUSES);
        let is_sure = found.first().is_some_and(|close| close.misses <= unexplained / 5);
        (found, is_sure)
    }

    /// Whether bare counts could be those of an alpha-beta with an order of its own: they mostly differ from the known
    /// orders, are of their magnitude, and save a tenth of minimax's nodes.
    fn has_own_order(&mut self, sound: &Match) -> bool {
        let (mut differing, mut counted, mut totals) = (0, 0, [0; 3]);
        for (case, answer) in
            self.cases.iter_mut().zip(&*self.answers).filter(|(_, answer)| answer.trace.is_none())
        {
            let Some(nodes) = answer.nodes else { continue };
            let all = case
                .run(self.course, self.course.reference(), Slip::NeverPrunes, None)
                .map_or(case.limit, |run| run.nodes);
            let fit = case.fit(self.course, (&sound.suspect.conventions, sound.manner, Slip::None), answer);
            if nodes > all || !fit.value || !fit.mv {
                return false;
            }
            (differing, counted) = (differing + usize::from(!fit.search[sound.counting]), counted + 1);
            totals
                .iter_mut()
                .zip([nodes, case.reference.nodes, all])
                .for_each(|(total, more)| *total += more);
        }
        let [own, reference, all] = totals;
        self.course.prunes && 5 * differing > counted && 8 * own > reference && 10 * own < 9 * all
    }

    /// The sound search that comes closest, and the mistakes that explain the rest.
    pub fn hold(&mut self) -> (Match, Vec<Match>) {
        let sound = self.sound();
        if sound.misses == 0 {
            return (sound, Vec::new());
        }
        let (mistakes, is_sure) = self.mistakes(&sound);
        if is_sure || self.course.conventions.order.is_some() {
            return (sound, mistakes);
        }
        // Counts in an unknown order say nothing of the manner, so the values and moves are judged without them.
        let counts = Vec::from_iter(
            self.answers.iter_mut().map(|answer| answer.nodes.take_if(|_| answer.trace.is_none())),
        );
        let uncounted = self.sound();
        let by_values =
            if uncounted.misses > 0 && mistakes.is_empty() { self.mistakes(&uncounted).0 } else { mistakes };
        self.answers
            .iter_mut()
            .zip(&counts)
            .for_each(|(answer, count)| answer.nodes = count.or(answer.nodes));
        if uncounted.misses > 0
            || !self.has_own_order(&Match {
                manner: Manner { scale: uncounted.manner.scale, ..sound.manner },
                ..sound
            })
        {
            return (sound, by_values);
        }
        self.answers
            .iter_mut()
            .filter(|answer| answer.trace.is_none())
            .for_each(|answer| answer.nodes = None);
        (uncounted, Vec::new())
    }
}
