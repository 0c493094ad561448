//! Following a student's search beside the reference, up to the first difference.

use plyworks::{LiveGame, Turn};
use plyworks_core::quote;
use plyworks_files::printable;

use super::answers::Claim;
use super::course::TOLERANCE;
use super::{Exercise, Mark, ROOT, Step};

/// What is wrong, and at which node of the reference.
type Fault<'a> = (String, Option<&'a Step>);

fn parent(path: &str) -> Option<&str> {
    (path != ROOT).then(|| path.rsplit_once(' ').map_or(ROOT, |(parent, _)| parent))
}

fn reach(root: &LiveGame, path: &str) -> Option<LiveGame> {
    let mut game = root.clone();
    (path == ROOT || game.play_all(path).is_ok()).then_some(game)
}

impl Step {
    /// Outside the window any bound will do, so both fail-hard and fail-soft searches pass.
    fn allows(&self, value: f64) -> bool {
        let (low, high) = match self.bound.as_str() {
            "lower" => (self.beta.unwrap_or(self.value), f64::INFINITY),
            "upper" => (f64::NEG_INFINITY, self.alpha.unwrap_or(self.value)),
            _ => (self.value, self.value),
        };
        let clamped =
            self.value.max(self.alpha.unwrap_or(f64::NEG_INFINITY)).min(self.beta.unwrap_or(f64::INFINITY));
        (low.min(self.value) - TOLERANCE..=high.max(self.value) + TOLERANCE).contains(&value)
            || (value - clamped).abs() <= TOLERANCE
    }

    fn describe(&self) -> String {
        let end = |end: Option<f64>, open: &str| end.map_or(open.into(), |end| end.to_string());
        let window = format!("[{}, {}]", end(self.alpha, "-∞"), end(self.beta, "∞"));
        let bound = if self.bound == "exact" { String::new() } else { format!(" ({} bound)", self.bound) };
        let kind = if self.kind.starts_with('m') { self.kind.to_uppercase() } else { self.kind.clone() };
        format!("{kind} node, entered with the window {window}; it returns {}{bound}", self.value)
    }
}

struct Follower<'a> {
    exercise: &'a Exercise,
    root: &'a LiveGame,
    entered: usize,
    /// The nodes on the current path, and whether each has been given its value.
    open: Vec<(&'a Step, bool)>,
}

impl<'a> Follower<'a> {
    fn follow(&mut self, claim: &Claim) -> Result<(), Fault<'a>> {
        let exercise = self.exercise;
        let differ = |what: &str, given: &dyn ToString, right: &dyn ToString| {
            Err((format!("the {what} is {}, not {}", right.to_string(), given.to_string()), None))
        };
        match claim {
            Claim::Node(path, value) => return self.node(path, *value),
            Claim::Move(_) | Claim::Value(_) | Claim::Nodes(_) => self.finish()?,
        }
        match claim {
            Claim::Move(mv) if !mv.eq_ignore_ascii_case(&exercise.best) => {
                differ("first of the best moves", &quote(mv), &quote(&exercise.best))
            }
            Claim::Value(value) if (value - exercise.value).abs() > TOLERANCE => {
                differ("value", value, &exercise.value)
            }
            Claim::Nodes(nodes) if *nodes != exercise.nodes => {
                differ("count of nodes", nodes, &exercise.nodes)
            }
            _ => Ok(()),
        }
    }

    fn node(&mut self, path: &str, value: Option<f64>) -> Result<(), Fault<'a>> {
        let returning = self
            .open
            .iter()
            .position(|(step, valued)| !valued && value.is_some() && step.path.eq_ignore_ascii_case(path));
        let next = self.exercise.visits.get(self.entered);
        let place = match (returning, next) {
            (Some(place), Some(next))
                if parent(&next.path)
                    .is_some_and(|above| self.open[place..].iter().any(|(step, _)| step.path == above)) =>
            {
                return Err(self.missed(next));
            }
            (Some(place), _) => place,
            (None, Some(next)) if next.path.eq_ignore_ascii_case(path) => {
                let above =
                    self.open.iter().position(|(step, _)| Some(step.path.as_str()) == parent(&next.path));
                self.open.truncate(above.map_or(0, |above| above + 1));
                self.open.push((next, false));
                self.entered += 1;
                self.open.len() - 1
            }
            (None, _) => return Err(self.stray(path, next)),
        };
        let (step, valued) = &mut self.open[place];
        *valued = value.is_some();
        match value {
            Some(value) if !step.allows(value) => {
                Err((format!("its value to MAX is {}, not {value}", step.value), Some(step)))
            }
            _ => Ok(()),
        }
    }

    fn open_at(&self, path: Option<&str>) -> Option<&'a Step> {
        self.open
            .iter()
            .map(|&(step, _)| step)
            .find(|step| path.is_some_and(|path| step.path.eq_ignore_ascii_case(path)))
    }

    fn missed(&self, next: &'a Step) -> Fault<'a> {
        (format!("the node {} is left out", quote(&next.path)), self.open_at(parent(&next.path)))
    }

    /// Why the node at `path` should not have come instead of `next`.
    fn stray(&self, path: &str, next: Option<&'a Step>) -> Fault<'a> {
        let (above, last) = (self.open_at(parent(path)), path.rsplit(' ').next().unwrap_or_default());
        let cause = match (above, next) {
            _ if reach(self.root, path).is_none() => "its moves are not legal".into(),
            (Some(step), _) if step.pruned.iter().any(|mv| mv.eq_ignore_ascii_case(last)) => {
                "its parent has been cut off".into()
            }
            (Some(step), _) if step.kind == "leaf" => "the depth is used up at its parent".into(),
            (_, Some(next)) if parent(&next.path) == parent(path) => {
                format!("the next move in order leads to {}", quote(&next.path))
            }
            (_, Some(next)) => return self.missed(next),
            (_, None) => "the search is over".into(),
        };
        (format!("the node {} should not be entered here: {cause}", quote(path)), above)
    }

    /// A search that lists nodes must list them all.
    fn finish(&self) -> Result<(), Fault<'a>> {
        self.exercise
            .visits
            .get(self.entered)
            .filter(|_| self.entered > 0)
            .map_or(Ok(()), |next| Err(self.missed(next)))
    }
}

pub(super) fn mark(exercise: &Exercise, root: &LiveGame, claims: &[(usize, Claim)]) -> Mark {
    let mut follower = Follower { exercise, root, entered: 0, open: Vec::new() };
    // The nodes go first wherever the totals were printed, since they show the cause.
    let (nodes, totals): (Vec<_>, Vec<_>) =
        claims.iter().partition(|(_, claim)| matches!(claim, Claim::Node(..)));
    let verdict = nodes
        .into_iter()
        .chain(totals)
        .try_for_each(|(line, claim)| follower.follow(claim).map_err(|fault| (Some(*line), fault)));
    let verdict = verdict.and_then(|()| {
        if claims.is_empty() { Err(("there is no answer".into(), None)) } else { follower.finish() }
            .map_err(|fault| (None, fault))
    });
    let mark = Mark { number: exercise.number, agreed: follower.entered, ..Mark::default() };
    let Err((line, (fault, step))) = verdict else { return mark };
    let mover =
        |path: &str| reach(root, path).map(|game| game.turn()).filter(|turn| matches!(turn, Turn::Player(_)));
    let again = step.is_some_and(|step| {
        mover(&step.path).is_some() && parent(&step.path).and_then(mover) == mover(&step.path)
    });
    Mark {
        fault: Some(fault),
        line,
        node: step.map(|step| printable(&step.path)),
        position: step.and_then(|step| reach(root, &step.path)).map(|game| game.position()),
        reference: step.map(|step| {
            printable(&step.describe()) + if again { ". The same player moves again here" } else { "" }
        }),
        ..mark
    }
}
