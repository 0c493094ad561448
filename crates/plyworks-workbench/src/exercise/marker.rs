//! Marks the output of programs against one set. What it learns from one program serves the next.

use std::collections::HashMap;

use plyworks::{Error, LiveGame, Registry};
use plyworks_core::quote;
use plyworks_files::printable;

use super::answers::{self, Answer, Claim, Claims, Shapes};
use super::case::{Case, counts};
use super::course::{Course, textbook};
use super::diagnosis::{Inquest, Match};
use super::feedback::{Cause, Example, Feedback, Mark, Panel};
use super::field::TOP;
use super::mistakes::Slip;
use super::sketch::{Sketch, window_text, worth};
use super::{Exercise, Exercises, MOST_NODES, example, follower, too_many};

const NO_ANSWER: &str = "there is no answer";
/// What Python, Java and Rust print when a program fails.
const CRASHES: [&str; 3] = ["Traceback (most recent call last)", "Exception in thread", "' panicked at"];

/// A set, ready to mark by.
pub struct Marker {
    start: LiveGame,
    shapes: Shapes,
    /// Whether an answer needs a trace; and if not, whether it needs that or a count.
    needs: (bool, bool),
    key: Key,
}

enum Key {
    /// Any sound search is right.
    Model { course: Course, cases: Vec<Case>, examples: HashMap<(&'static str, Slip), Option<Example>> },
    /// Only the reference search is.
    Reference(Vec<Exercise>),
}

impl Marker {
    /// A set that holds no answers gets them here.
    pub fn new(set: &Exercises, registry: &Registry) -> Result<Self, Error> {
        let (start, mut shapes) = (registry.open(&set.game)?, Shapes::default());
        let key = if let Some(course) = set.course(registry, &start)? {
            let (mut cases, mut left) = (Vec::new(), MOST_NODES);
            for exercise in &set.exercises {
                let mut case = Case::new(&course, &start, &exercise.position)?;
                left = left.checked_sub(case.reference.nodes).ok_or_else(too_many)?;
                for seen in case.record(&course, course.reference()) {
                    seen.pruned
                        .iter()
                        .chain([&seen.id])
                        .for_each(|&id| shapes.learn(case.field(Slip::None).mv(id)));
                }
                cases.push(case);
            }
            Key::Model { course, cases, examples: HashMap::new() }
        } else {
            let exercises = set.with_answers(&start)?;
            for step in exercises.iter().flat_map(|exercise| &exercise.visits) {
                step.pruned.iter().chain(step.path.rsplit(' ').next()).for_each(|mv| shapes.learn(mv));
            }
            Key::Reference(exercises)
        };
        // In the first format every part of an answer was optional.
        let needs = (set.conventions.trace, set.format > 1 && textbook(&set.agent)?.1);
        Ok(Self { start, shapes, needs, key })
    }

    /// Marks the `output` of a program. `trouble` is how it ended, if not by itself and well.
    pub fn mark(&mut self, output: &str, trouble: Option<Cause>) -> Result<Feedback, Error> {
        let count = match &self.key {
            Key::Model { cases, .. } => cases.len(),
            Key::Reference(exercises) => exercises.len(),
        };
        let claims = answers::read(output, count, &self.shapes)?;
        let mut answers = Vec::from_iter(claims.iter().take(count).map(Answer::of));
        let lacking = |answer: &Answer| match self.needs {
            (true, _) if answer.trace.is_none() => {
                Some(("no-trace", "the nodes that are entered must be printed"))
            }
            (_, true) if answer.trace.is_none() && answer.nodes.is_none() => Some((
                "pruning-not-shown",
                "a move and a value do not show pruning; print the nodes or their count",
            )),
            _ => None,
        };
        let lacks = Vec::from_iter(answers.iter().map(lacking));
        let mut feedback = match &mut self.key {
            Key::Model { course, cases, examples } => by_model(course, cases, &mut answers, examples),
            Key::Reference(exercises) => by_reference(&self.start, exercises, claims, &answers)?,
        };
        let answered = |mark: &Mark| mark.fault.as_deref() != Some(NO_ANSWER);
        for (mark, (name, fault)) in
            feedback.marks.iter_mut().zip(lacks).filter_map(|(mark, lack)| Some(mark).zip(lack))
        {
            if answered(mark) && !feedback.causes.iter().any(|cause| cause.name == name) {
                feedback.causes.push(Cause::new(name, sentence(fault)));
            }
            (mark.fault, mark.parts[2]) = (mark.fault.take().or(Some(fault.into())), false);
        }
        if let Some(first) = feedback.marks.iter().find(|mark| !answered(mark)) {
            let cause = match trouble {
                Some(cause) => Cause {
                    text: format!("Position {} has no answer. {}", first.number, cause.text),
                    ..cause
                },
                None => silence(output, first.number, feedback.marks.iter().any(answered)),
            };
            feedback.causes.insert(0, cause);
        }
        Ok(feedback)
    }
}

fn sentence(fault: &str) -> String {
    format!("{}{}.", fault[..1].to_uppercase(), &fault[1..])
}

/// Why the position of this `number` has no answer, as far as the output alone tells.
fn silence(output: &str, number: usize, has_others: bool) -> Cause {
    if CRASHES.iter().any(|sign| output.contains(sign)) {
        Cause::new("crash", format!("The program crashed before it answered position {number}."))
    } else if has_others || output.contains("position 1\n") {
        Cause::new(
            "unfinished",
            format!("Position {number} has no answer. Did the program crash, or was it stopped?"),
        )
    } else {
        Cause::new(
            "no-answer",
            "No answer was found. Print 'position 1', then lines such as 'move 3' and 'value 2'.",
        )
    }
}

/// The cause where the catalogue has none: the part that is wrong, and the first fault.
fn unnamed(marks: &[Mark]) -> Option<Cause> {
    let wrong = || marks.iter().filter(|mark| mark.fault.as_ref().is_some_and(|fault| fault != NO_ANSWER));
    [(1, "wrong-value"), (0, "wrong-move"), (2, "wrong-nodes")].into_iter().find_map(|(part, name)| {
        let mark = wrong().find(|mark| !mark.parts[part])?;
        let fault = mark.fault.as_ref()?;
        Some(Cause::new(
            name,
            format!("The answers match no known mistake. In position {}, {fault}.", mark.number),
        ))
    })
}

/// A part that is not given goes by the other.
fn parts(answer: &Answer, [mv, value, search]: [bool; 3]) -> [bool; 3] {
    let is_shown = answer.trace.is_some() || answer.nodes.is_some();
    [
        mv && (value || answer.mv.is_some()),
        value && (mv || answer.value.is_some()),
        search && (is_shown || mv && value),
    ]
}

fn by_reference(
    start: &LiveGame,
    exercises: &[Exercise],
    claims: Vec<Claims>,
    answers: &[Answer],
) -> Result<Feedback, Error> {
    let (mut game, mut marks) = (start.clone(), Vec::new());
    for ((exercise, mut claims), answer) in exercises.iter().zip(claims).zip(answers) {
        game.set_position(&exercise.position)?;
        claims.retain(|(_, claim)| answer.trace.is_some() || !matches!(claim, Claim::Node(..)));
        let mark = follower::mark(exercise, &game, &claims);
        let right = [
            answer.mv.as_ref().is_none_or(|mv| mv.eq_ignore_ascii_case(&exercise.best)),
            answer.value.is_none_or(|value| (value - exercise.value).abs() <= super::course::TOLERANCE),
            mark.node.is_none() && answer.nodes.is_none_or(|nodes| nodes == exercise.nodes),
        ];
        let parts = if mark.fault.is_none() {
            [true; 3]
        } else {
            parts(answer, right).map(|right| right && answer.is_given())
        };
        marks.push(Mark {
            parts: if mark.fault.is_some() && parts == [true; 3] { [true, true, false] } else { parts },
            ..mark
        });
    }
    Ok(Feedback { causes: Vec::from_iter(unnamed(&marks)), marks, own: None })
}

fn by_model(
    course: &Course,
    cases: &mut [Case],
    answers: &mut [Answer],
    examples: &mut HashMap<(&'static str, Slip), Option<Example>>,
) -> Feedback {
    let (sound, mistakes) = Inquest { course, cases, answers }.hold();
    let judged = (1..).zip(cases.iter_mut().zip(&*answers));
    let marks = Vec::from_iter(
        judged.map(|(number, (case, answer))| Mark { number, ..judge(course, case, &sound, answer) }),
    );
    let wrong = Vec::from_iter(
        (0..marks.len()).filter(|&place| marks[place].fault.is_some() && answers[place].is_given()),
    );
    // On a small set a mistake can match the counts by luck. One that explains no wrong value is not the first cause.
    let misvalued = Vec::from_iter(wrong.iter().copied().filter(|&place| !marks[place].parts[1]));
    let is_explained = mistakes.iter().any(|Match { suspect, manner, .. }| {
        let hypothesis = (&suspect.conventions, *manner, suspect.slip);
        misvalued.is_empty()
            || misvalued.iter().any(|&place| cases[place].fit(course, hypothesis, &answers[place]).value)
    });
    let cause = |Match { suspect, .. }: &Match| {
        let example = match suspect.slip {
            Slip::Rules(_) => wrong
                .iter()
                .find_map(|&place| example::on_board(cases[place].field(suspect.slip).misplayed.as_ref()?)),
            slip => examples
                .entry((suspect.name, slip))
                .or_insert_with(|| example::on_tree(course, suspect))
                .clone(),
        };
        let broken = course
            .conventions
            .sentences()
            .into_iter()
            .filter(|rule| !suspect.conventions.sentences().contains(rule));
        Cause {
            name: suspect.name,
            text: Vec::from_iter([suspect.help.into()].into_iter().chain(broken)).join(" "),
            example,
        }
    };
    let causes = Vec::from_iter(
        unnamed(&marks).filter(|_| !is_explained).into_iter().chain(mistakes.iter().map(cause)),
    );
    let shown = wrong.first().copied().unwrap_or(cases.len() / 2);
    let own =
        cases.get_mut(shown).and_then(|case| beside(course, case, &sound, (shown + 1, &answers[shown])));
    Feedback { marks, causes, own }
}

fn judge(course: &Course, case: &mut Case, sound: &Match, answer: &Answer) -> Mark {
    let fit = case.fit(course, (&course.conventions, sound.manner, Slip::None), answer);
    let (Some(run), true) = (fit.run, answer.is_given()) else {
        return Mark { fault: Some(NO_ANSWER.into()), ..Mark::default() };
    };
    let right = [fit.mv, fit.value, fit.search[sound.counting]];
    let mark = Mark {
        parts: parts(answer, right),
        agreed: if answer.trace.is_some() { run.nodes as usize } else { 0 },
        ..Mark::default()
    };
    let (mut game, choice) = (case.game.clone(), case.choice(course, sound.manner));
    let field = case.field(Slip::None);
    if let Some(stray) = fit.stray {
        let (node, facts) = (field.path(stray.id), field.facts(stray.id));
        let window = if course.prunes {
            format!(", entered with the window {}", window_text(stray.window))
        } else {
            String::new()
        };
        let kind = if facts.lead.is_some() {
            "end"
        } else if facts.is_max {
            "MAX"
        } else {
            "MIN"
        };
        let position = (stray.id == TOP || game.play_all(&node).is_ok()).then(|| game.position());
        let (fault, line, agreed) = (Some(stray.fault), Some(stray.line), stray.agreed as usize);
        return Mark {
            fault,
            line,
            node: Some(printable(&node)),
            position,
            reference: Some(format!("{kind} node{window}")),
            agreed,
            ..mark
        };
    }
    let Some(part) = [1, 0, 2].into_iter().find(|&part| !right[part]) else { return mark };
    let fault = match part {
        0 => format!(
            "the move to choose is {}, not {}",
            quote(field.mv(choice)),
            quote(answer.mv.as_deref().unwrap_or_default())
        ),
        1 => format!(
            "the value is {}, not {}",
            course.scales[sound.manner.scale].shown(run.value),
            answer.value.unwrap_or_default()
        ),
        _ => format!(
            "the count of nodes is {}, not {}",
            counts(&run)[sound.counting],
            answer.nodes.unwrap_or_default()
        ),
    };
    Mark { fault: Some(fault), line: answer.lines[part], position: Some(game.position()), ..mark }
}

/// The student's trace of the position of this number, beside the sound search that is closest to it.
fn beside(
    course: &Course,
    case: &mut Case,
    sound: &Match,
    (number, answer): (usize, &Answer),
) -> Option<Example> {
    let trace = answer.trace.as_ref()?;
    let (seen, best) = case.record_like(course, sound.manner, trace);
    let (right, scale) = (Sketch::of_model(&seen, course.prunes), course.scales[sound.manner.scale]);
    let caption = format!(
        "Position {number}: {}. A red node is one that the other search does not enter.",
        case.game.position()
    );
    let field = case.field(Slip::None);
    let own = Sketch::of_trace(field, trace, answer.value, scale);
    let (levels, chosen) =
        (own.levels(field).min(right.levels(field)), answer.mv.as_ref().and_then(|mv| field.child(TOP, mv)));
    let title = |name: &str, mv: &str, value: Option<f64>, sketch: &Sketch| {
        format!(
            "{name}: move {}, value {}, {} nodes",
            printable(mv),
            value.map_or("?".into(), worth),
            sketch.size()
        )
    };
    let panels = vec![
        Panel::of(
            title("Yours", answer.mv.as_deref().unwrap_or("?"), answer.value, &own),
            &own.figure(field, levels, chosen, &right),
        ),
        Panel::of(
            title("Right", field.mv(best), Some(seen.first()?.value), &right),
            &right.figure(field, levels, Some(best), &own),
        ),
    ];
    Some(Example { caption, panels })
}
