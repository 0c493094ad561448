//! What Gomoku's fitted weights see. A position is the class of every empty point for both players, which makes no
//! mention of the rule or the size; so one set of weights serves them all.

use plyworks_core::{Layout, Score};

use super::board::{POINTS, Point, STRIDE};
use super::patterns::Patterns;
use super::rules::{Gomoku, State};
use super::threats::{CLASSES, GROUPS, THREATS, Threat, groups};

/// What the opponent threatens: nothing, a fork or a strong four, or a win.
const DANGERS: usize = 3;
/// Steps between two points are told apart up to this far.
const FARTHEST: usize = 5;
/// The kinds of step, without their direction; 0 stands for no stone to step from.
const STEPS: usize = (FARTHEST + 1) * (FARTHEST + 1);

/// Where each kind of trait begins.
const OWN_CLASS: usize = 0;
const OTHER_CLASS: usize = OWN_CLASS + DANGERS * CLASSES;
const BOTH_THREATS: usize = OTHER_CLASS + DANGERS * CLASSES;
const FROM_LAST: usize = BOTH_THREATS + 2 * DANGERS * THREATS * THREATS;
const FROM_OWN_LAST: usize = FROM_LAST + THREATS * STEPS;
const TRAITS: usize = FROM_OWN_LAST + THREATS * STEPS;

/// The groups of `index` among several runs of classes, each run with groups of its own.
fn class_groups(index: usize) -> Vec<u32> {
    groups(index % CLASSES).into_iter().map(|group| group + GROUPS * (index / CLASSES) as u32).collect()
}

pub(super) const LAYOUT: Layout = {
    let mut layout = Layout::new(2 * CLASSES, TRAITS, Score::UNIT);
    layout.input_groups = class_groups;
    layout.trait_groups = |index| if index < BOTH_THREATS { class_groups(index) } else { Vec::new() };
    layout
};

/// The kind of each step, by the difference of the points' numbers. A step of over 16 rows passes for a short one.
static STEP_KINDS: [u8; 2 * POINTS] = {
    const fn capped(length: usize) -> usize {
        if length < FARTHEST { length } else { FARTHEST }
    }
    let (mut kinds, mut index) = ([0; 2 * POINTS], 0);
    while index < 2 * POINTS {
        let shifted = index + STRIDE / 2;
        let across = capped((shifted / STRIDE).abs_diff(STRIDE));
        let up = capped((shifted % STRIDE).abs_diff(STRIDE / 2));
        kinds[index] =
            if across > up { across * (FARTHEST + 1) + up } else { up * (FARTHEST + 1) + across } as u8;
        index += 1;
    }
    kinds
};

impl Patterns {
    pub(super) fn each_input(&self, game: &Gomoku, state: &State, each: &mut impl FnMut(usize)) {
        for point in game.empty(state).iter() {
            for (offset, player) in [(0, state.mover()), (CLASSES, state.mover().other())] {
                let class = self.pattern(player, point).class();
                if class > 0 {
                    each(offset + class);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn traits_of(&self, state: &State, point: Point) -> [usize; 5] {
        let (mover, opponent) = (state.mover(), state.mover().other());
        let (own, other) = (self.pattern(mover, point), self.pattern(opponent, point));
        let armed = |player| self.count(player, Threat::Fork) + self.count(player, Threat::StrongFour) > 0;
        let danger = if self.count(opponent, Threat::Winning) > 0 { 2 } else { usize::from(armed(opponent)) };
        let situation = 2 * danger + usize::from(armed(mover));
        let step = |back| match self.recent(back) {
            Some(from) => usize::from(STEP_KINDS[POINTS + point.index() - from.index()]),
            None => 0,
        };
        [
            OWN_CLASS + danger * CLASSES + own.class(),
            OTHER_CLASS + danger * CLASSES + other.class(),
            BOTH_THREATS + (situation * THREATS + own.level()) * THREATS + other.level(),
            FROM_LAST + other.level() * STEPS + step(0),
            FROM_OWN_LAST + own.level() * STEPS + step(1),
        ]
    }
}
