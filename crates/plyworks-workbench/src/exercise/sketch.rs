//! Searches of a [`Field`], drawn: the model's, or a student's own.

use std::collections::HashMap;

use super::answers::{TRUNK, Trace};
use super::course::{Scale, is_decisive};
use super::field::{Field, TOP};
use super::model::{Seen, Window};
use crate::figure::{Figure, Sign, numeral};

/// A picture has as many whole levels as fit in this many nodes.
const MOST_DRAWN: usize = 90;

/// The nodes that were entered, each with the value and the note to write at it.
#[derive(Default)]
pub(super) struct Sketch(HashMap<usize, (String, String)>);

pub(super) fn worth(value: f64) -> String {
    match value {
        _ if value.is_infinite() || !is_decisive(value) => numeral(value),
        0.0.. => "win".into(),
        _ => "loss".into(),
    }
}

pub(super) fn window_text((alpha, beta): Window) -> String {
    format!("[{}, {}]", worth(alpha), worth(beta))
}

impl Sketch {
    pub fn of_model(seen: &[Seen], windows: bool) -> Self {
        let entry = |seen: &Seen| {
            let note = if windows && !seen.is_leaf { window_text(seen.window) } else { String::new() };
            (seen.id, (worth(seen.value), note))
        };
        Self(seen.iter().map(entry).collect())
    }

    /// The nodes of `trace` that are in the game at all, with the student's `value` at the root.
    pub fn of_trace(field: &mut Field, trace: &Trace, value: Option<f64>, scale: Scale) -> Self {
        let (mut sketch, mut waiting) = (Self::default(), vec![(TOP, TRUNK)]);
        while let Some((id, twig)) = waiting.pop() {
            let facts = field.facts(id);
            let own = trace[twig].value.map(|(value, _)| value).or(value.filter(|_| id == TOP));
            let leaf = facts.lead.map_or(facts.estimate, |lead| scale.value(lead, 0));
            let value = own.or(trace[twig].children.is_empty().then_some(leaf));
            sketch.0.insert(id, (value.map_or(String::new(), worth), String::new()));
            let children = trace[twig].children.iter();
            waiting.extend(children.filter_map(|&child| field.child(id, &trace[child].mv).zip(Some(child))));
        }
        sketch
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// The levels that there is room for.
    pub fn levels(&self, field: &mut Field) -> usize {
        let mut size = |levels| self.node(field, TOP, levels, &Self::default()).size();
        (2..12).take_while(|&levels| size(levels) <= MOST_DRAWN).last().unwrap_or(1)
    }

    /// The picture, with the move `chosen` in bold. Nodes that the `other` search did not enter are marked.
    pub fn figure(&self, field: &mut Field, levels: usize, chosen: Option<usize>, other: &Self) -> Figure {
        let mut figure = self.node(field, TOP, levels, other);
        figure
            .children
            .iter_mut()
            .zip(field.children(TOP))
            .for_each(|(child, id)| child.best = Some(id) == chosen);
        figure
    }

    fn node(&self, field: &mut Field, id: usize, levels: usize, other: &Self) -> Figure {
        let (entry, edge) = (self.0.get(&id), field.mv(id).to_owned());
        if entry.is_none() && !field.is_whole() {
            return Figure { edge, skipped: true, ..Figure::default() };
        }
        let (facts, children) = (field.facts(id), field.children(id));
        let is_open =
            levels > 0 && (field.is_whole() || children.clone().any(|child| self.0.contains_key(&child)));
        let (value, note) =
            entry.cloned().unwrap_or((facts.lead.map_or(String::new(), numeral), String::new()));
        let is_leaf = facts.lead.is_some() || !field.is_whole() && levels > 0 && !is_open;
        Figure {
            sign: if is_leaf {
                Sign::Leaf
            } else if facts.is_max {
                Sign::Max
            } else {
                Sign::Min
            },
            edge,
            value,
            note,
            skipped: entry.is_none(),
            best: false,
            marked: entry.is_some() && !other.0.is_empty() && !other.0.contains_key(&id),
            children: children
                .filter(|_| is_open)
                .map(|child| self.node(field, child, levels - 1, other))
                .collect(),
        }
    }
}
