//! The model of a student's search: minimax or alpha-beta in any sound manner, with at most one slip. Given a trace, it
//! takes the student's choices wherever the course leaves one, and halts at the first node that it would not have printed.

use plyworks::Player;
use plyworks_core::quote;

use super::answers::{TRUNK, Trace};
use super::conventions::{Conventions, Order};
use super::course::{Course, Manner};
use super::field::{Facts, Field, TOP};
use super::mistakes::{Side, Slip};
use crate::Cut;

pub(super) type Window = (f64, f64);

pub(super) const OPEN: Window = (f64::NEG_INFINITY, f64::INFINITY);

/// What a search comes to.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub value: f64,
    /// The child of the root that is chosen.
    pub best: usize,
    pub nodes: u64,
    pub leaves: u64,
    /// Whether the worth of a win came into it.
    pub saw_end: bool,
    /// The largest size of an estimate.
    pub largest: f64,
}

/// A node that was entered.
pub(super) struct Seen {
    pub id: usize,
    pub window: Window,
    pub value: f64,
    pub is_leaf: bool,
    pub pruned: Vec<usize>,
}

/// Where a trace leaves the model.
pub(super) struct Stray {
    pub fault: String,
    pub line: usize,
    /// The node at which it does, with its window on entry.
    pub id: usize,
    pub window: Window,
    /// The nodes that were followed before.
    pub agreed: u64,
}

/// Why a search did not end: a trace has strayed, or else it is too large.
pub(super) type Halt = Option<Box<Stray>>;

/// How a node is entered.
#[derive(Clone, Copy)]
struct Call {
    id: usize,
    /// Its place in the trace.
    twig: usize,
    depth: i32,
    ply: usize,
    window: Window,
}

pub(super) struct Model<'a> {
    course: &'a Course,
    field: &'a mut Field,
    manner: Manner,
    slip: Slip,
    /// The most nodes.
    pub limit: u64,
    /// The only move to try at the root.
    pub only: Option<usize>,
    /// The trace to follow, and what the student was not free to choose.
    pub guide: Option<(&'a Trace, &'a Conventions)>,
    /// The nodes in the order of entry, if they are wanted.
    pub seen: Option<Vec<Seen>>,
    run: Run,
    shared: Window,
}

impl<'a> Model<'a> {
    pub fn new(course: &'a Course, field: &'a mut Field, manner: Manner, slip: Slip) -> Self {
        let (limit, run) = (u64::MAX, Run::default());
        Self { course, field, manner, slip, limit, only: None, guide: None, seen: None, run, shared: OPEN }
    }

    pub fn search(&mut self) -> Result<Run, Halt> {
        let depth = match self.slip {
            Slip::Depth(more) => self.course.depth + more,
            Slip::DepthInRounds => 2 * self.course.depth,
            _ => self.course.depth,
        };
        let value = self.enter(Call { id: TOP, twig: TRUNK, depth: depth.max(1), ply: 0, window: OPEN })?;
        let is_turned = self.slip == Slip::ReportsForFirst && self.field.max != Player::FIRST;
        Ok(Run { value: if is_turned { -value } else { value }, ..self.run })
    }

    fn enter(&mut self, call: Call) -> Result<f64, Halt> {
        self.run.nodes += 1;
        if self.run.nodes > self.limit {
            return Err(None);
        }
        let facts = self.field.facts(call.id);
        let is_leaf = call.depth <= 0 || facts.lead.is_some();
        let place = self.seen.as_mut().map(|seen| {
            seen.push(Seen { id: call.id, window: call.window, value: 0.0, is_leaf, pruned: Vec::new() });
            seen.len() - 1
        });
        let (value, pruned) = if is_leaf {
            let cause = if facts.lead.is_some() { "the game is over" } else { "the depth is used up" };
            self.expect_no_more(call, 0, &format!("{cause} at its parent"))?;
            self.run.leaves += 1;
            (self.leaf(facts, call), Vec::new())
        } else {
            self.choose(facts, call)?
        };
        if let (Some(seen), Some(place)) = (&mut self.seen, place) {
            (seen[place].value, seen[place].pruned) = (value, pruned);
        }
        self.expect_value(call, facts, value).map(|()| value)
    }

    /// Whether the search takes a node for MAX's.
    fn maximises(&self, facts: Facts, ply: usize) -> bool {
        match self.slip {
            Slip::Alternates { .. } => ply.is_multiple_of(2),
            Slip::AlwaysMax => true,
            Slip::Inverted { root } if root || ply > 0 => !facts.is_max,
            _ => facts.is_max,
        }
    }

    fn leaf(&mut self, facts: Facts, Call { depth, ply, .. }: Call) -> f64 {
        self.run.saw_end |= facts.lead.is_some();
        let value = match (facts.lead, self.slip) {
            (Some(_), Slip::NoEndTest { passes }) if depth > 0 => {
                if facts.is_max != (facts.ends_in_extra_turn && !passes) { OPEN.0 } else { OPEN.1 }
            }
            (None, _) | (_, Slip::IgnoresResult) => {
                self.run.largest = self.run.largest.max(facts.estimate.abs());
                facts.estimate
            }
            (Some(lead), Slip::SmallWin) => lead,
            (Some(lead), _) => self.course.scales[self.manner.scale].value(lead, ply),
        };
        let is_turned = match self.slip {
            Slip::View { ends: false, .. } if facts.lead.is_some() => false,
            Slip::View { side: Side::Mover, .. } => !facts.is_max,
            Slip::View { side: Side::Waiting, .. } => facts.is_max,
            Slip::View { side: Side::Min, .. } => true,
            Slip::View { side: Side::First, .. } => self.field.max != Player::FIRST,
            Slip::Alternates { negamax: true } => self.maximises(facts, ply) != facts.is_max,
            _ => false,
        };
        if is_turned { -value } else { value }
    }

    /// The children in the order in which they are tried.
    fn ordered(&mut self, facts: Facts, call: Call) -> Vec<usize> {
        let mut children = Vec::from_iter(self.field.children(call.id));
        match self.slip {
            Slip::Skips { last } if children.len() > 1 => {
                _ = children.remove(if last { children.len() - 1 } else { 0 })
            }
            _ => {}
        }
        if let (Some(only), TOP) = (self.only, call.id) {
            return vec![only];
        }
        match (self.guide.filter(|(_, stated)| stated.order.is_none()), self.manner.order) {
            (Some((trace, _)), _) => {
                let tried = &trace[call.twig].children;
                let is =
                    |child: usize, twig: usize| self.field.mv(child).eq_ignore_ascii_case(&trace[twig].mv);
                // Most traces keep the listed order, and then there is nothing to look for.
                if !children.iter().zip(tried).all(|(&child, &twig)| is(child, twig)) {
                    children.sort_by_cached_key(|&child| {
                        tried.iter().position(|&twig| is(child, twig)).unwrap_or(usize::MAX)
                    });
                }
            }
            (None, Order::Listed) => {}
            (None, Order::Reversed) => children.reverse(),
            (None, Order::Sorted) => children.sort_by_cached_key(|&child| {
                let child = self.field.facts(child);
                let value = self.leaf(child, Call { depth: 0, ply: call.ply + 1, ..call });
                (value * if facts.is_max { -1000.0 } else { 1000.0 }).round() as i64
            }),
        }
        children
    }

    /// The value of an inner node, and the children that are cut off.
    fn choose(&mut self, facts: Facts, call: Call) -> Result<(f64, Vec<usize>), Halt> {
        let (is_max, is_root, mut children) =
            (self.maximises(facts, call.ply), call.ply == 0, self.ordered(facts, call));
        // As in negamax, `own` is the bound that this node moves and `other` the one that cuts it off, both for its side.
        let sign = if is_max { 1.0 } else { -1.0 };
        let turned = |(low, high): Window| if is_max { (low, high) } else { (-high, -low) };
        let (mut own, mut other) = turned(call.window);
        let mut best = match self.slip {
            Slip::StartsAtZero => 0.0,
            _ if self.manner.hard => own,
            _ => OPEN.0,
        };
        for (tried, &id) in (1..).zip(&children) {
            let window = turned(match self.slip {
                Slip::OwnBound { inherited } => (if inherited { own } else { best }, OPEN.1),
                Slip::SwapsBounds => (other, own),
                _ => (own, other),
            });
            let (twig, child) = (self.expect_child(call, tried - 1, id)?, self.field.facts(id));
            let is_free = self.slip == Slip::FreeExtraTurn && child.is_max == facts.is_max;
            let next = Call { id, twig, depth: call.depth - i32::from(!is_free), ply: call.ply + 1, window };
            let (value, before) = (sign * self.enter(next)?, (best, own));
            if is_root && (tried == 1 || value > best || value == best && self.slip == Slip::TakesEqual) {
                self.run.best = id;
            }
            best = best.max(value);
            match self.slip {
                _ if !self.course.prunes && self.slip != Slip::Prunes => continue,
                Slip::NeverPrunes => continue,
                Slip::Stale { alpha, beta, root }
                    if [beta, alpha, root][usize::from(is_max) + usize::from(is_root)] => {}
                Slip::MovesOtherBound if !is_root => other = other.min(value),
                Slip::SharesBounds => {
                    (own, other) = turned(self.shared);
                    own = own.max(best);
                    self.shared = turned((own, other));
                }
                _ => own = own.max(best),
            }
            let cut = self.rule(call, tried);
            let is_cut = match self.slip {
                Slip::ReversedTest { root } => (root || !is_root) && cut.closes(other, own),
                Slip::TestsOwnBound => !is_root && cut.closes(best, before.1),
                Slip::MovesOtherBound => cut.closes(own, other),
                _ => cut.closes(best, other),
            };
            if is_cut {
                self.expect_no_more(call, tried, "its parent has been cut off")?;
                let value = match self.slip {
                    Slip::DropsValue => before.0,
                    _ if self.manner.hard && !is_root => other,
                    _ => best,
                };
                return Ok((sign * value, children.split_off(tried)));
            }
        }
        self.expect_no_more(call, children.len(), "its move is not legal")?;
        Ok((sign * best, Vec::new()))
    }

    /// Unless the course has a rule, a trace may do as it likes where alpha equals beta.
    fn rule(&self, call: Call, tried: usize) -> Cut {
        match self.guide.filter(|(_, stated)| stated.cut.is_none()) {
            Some((trace, _)) if trace[call.twig].children.len() > tried => Cut::Strictly,
            Some(_) => Cut::OnTies,
            None => self.manner.cut,
        }
    }

    fn stray(&self, call: Call, line: usize, fault: String) -> Halt {
        Some(Box::new(Stray { fault, line, id: call.id, window: call.window, agreed: self.run.nodes }))
    }

    /// The place in the trace of the child `id`, which must follow so many `earlier` ones.
    fn expect_child(&mut self, call: Call, earlier: usize, id: usize) -> Result<usize, Halt> {
        let Some((trace, _)) = self.guide else { return Ok(TRUNK) };
        let next = trace[call.twig].children.get(earlier).copied();
        if let Some(twig) = next.filter(|&twig| self.field.mv(id).eq_ignore_ascii_case(&trace[twig].mv)) {
            return Ok(twig);
        }
        let path = quote(&self.field.path(id));
        match next {
            None => Err(self.stray(call, trace[call.twig].line, format!("the node {path} is left out"))),
            Some(twig) => {
                let cause = match self.field.child(call.id, &trace[twig].mv) {
                    Some(_) => format!("the next move in order leads to {path}"),
                    None => "its move is not legal".into(),
                };
                self.expect_no_more(call, earlier, &cause).map(|()| TRUNK)
            }
        }
    }

    fn expect_no_more(&self, call: Call, tried: usize, cause: &str) -> Result<(), Halt> {
        let Some((trace, _)) = self.guide else { return Ok(()) };
        let Some(&twig) = trace[call.twig].children.get(tried) else { return Ok(()) };
        let above = if call.id == TOP { String::new() } else { self.field.path(call.id) + " " };
        let fault =
            format!("the node {} should not be entered here: {cause}", quote(&(above + &trace[twig].mv)));
        Err(self.stray(call, trace[twig].line, fault))
    }

    /// Outside the window any bound will do. A negamax may give the value for the node's mover.
    fn expect_value(&self, call: Call, facts: Facts, value: f64) -> Result<(), Halt> {
        let Some((claimed, line)) = self.guide.and_then(|(trace, _)| trace[call.twig].value) else {
            return Ok(());
        };
        let agrees = |claimed| self.course.agrees(self.manner, (value, self.run.largest), claimed);
        let is_bound = call.ply > 0 && !(call.window.0 < value && value < call.window.1);
        if is_bound || agrees(claimed) || (!facts.is_max || facts.lead.is_some()) && agrees(-claimed) {
            return Ok(());
        }
        let value = self.course.scales[self.manner.scale].shown(value);
        Err(self.stray(call, line, format!("its value to MAX is {value}, not {claimed}")))
    }
}
