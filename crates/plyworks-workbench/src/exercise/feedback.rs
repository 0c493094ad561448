//! What a student is told, and the points that it comes to.

use std::fmt;
use std::str::FromStr;

use plyworks::Error;
use plyworks_core::{escape, quote, unknown};
use serde::Serialize;
use serde_json::{Value, json};

use crate::figure::{Figure, page};

/// A page lists this many wrong answers.
const LISTED: usize = 5;

/// The verdict on one exercise.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Mark {
    /// The exercise, from 1.
    pub number: usize,
    /// What is wrong first, if anything.
    pub fault: Option<String>,
    /// The line of the student's output that shows it.
    pub line: Option<usize>,
    /// The path of the node at which the search goes astray.
    pub node: Option<String>,
    /// The position there.
    pub position: Option<String>,
    /// What the reference does at that node.
    pub reference: Option<String>,
    /// The nodes that were followed without a difference.
    pub agreed: usize,
    /// Whether each of the [`Rubric::PARTS`] is right.
    #[serde(skip)]
    pub(super) parts: [bool; 3],
}

/// A picture, for a page and for a terminal.
#[derive(Clone, Debug, Serialize)]
pub struct Panel {
    /// What it shows.
    pub title: String,
    /// An SVG element.
    pub svg: String,
    /// The same in lines of text.
    pub text: String,
}

impl Panel {
    pub(super) fn of(title: String, figure: &Figure) -> Self {
        Self { title, svg: figure.svg(&[]), text: figure.outline() }
    }
}

/// A right and a wrong search or move, side by side.
#[derive(Clone, Debug, Serialize)]
pub struct Example {
    /// What they start from.
    pub caption: String,
    /// The pictures.
    pub panels: Vec<Panel>,
}

/// Why answers are wrong.
#[derive(Clone, Debug, Serialize)]
pub struct Cause {
    /// Its stable name.
    pub name: &'static str,
    /// What to tell the student.
    pub text: String,
    /// Where it shows.
    pub example: Option<Example>,
}

impl Cause {
    /// A cause with no example.
    pub fn new(name: &'static str, text: impl Into<String>) -> Self {
        Self { name, text: text.into(), example: None }
    }
}

/// The weights of the parts of each answer, written `move=1,value=1,search=2`.
#[derive(Clone, Copy, Debug)]
pub struct Rubric([f64; 3]);

impl Rubric {
    /// The search is the trace and the count of nodes.
    pub const PARTS: [&str; 3] = ["move", "value", "search"];

    /// The share of each part.
    pub fn shares(&self) -> [f64; 3] {
        self.0.map(|weight| weight / self.0.iter().sum::<f64>())
    }
}

impl fmt::Display for Rubric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = Self::PARTS.iter().zip(self.0).map(|(part, weight)| format!("{part}={weight}"));
        f.write_str(&Vec::from_iter(terms).join(","))
    }
}

impl FromStr for Rubric {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut weights = [0.0; 3];
        for term in text.split(',') {
            let (part, weight) = term.split_once('=').unwrap_or((term, "1"));
            let place = Self::PARTS.iter().position(|known| known.eq_ignore_ascii_case(part.trim()));
            let weight = weight.trim().parse().ok().filter(|weight| (0.0..=1e6).contains(weight));
            weights[place.ok_or_else(|| unknown("part", part.trim(), Self::PARTS))?] = weight
                .ok_or_else(|| Error::input(format!("{} needs a weight from 0 to 1000000", quote(term))))?;
        }
        if weights == [0.0; 3] {
            Err(Error::input("some part must have a weight"))
        } else {
            Ok(Self(weights))
        }
    }
}

/// The verdict on all answers of one program.
#[derive(Clone, Debug, Default)]
pub struct Feedback {
    /// One for each exercise.
    pub marks: Vec<Mark>,
    /// The likeliest first; none if all is right.
    pub causes: Vec<Cause>,
    /// The student's own trace beside a right one: of the first wrong answer, or else of the first.
    pub own: Option<Example>,
}

impl Feedback {
    /// The number of answers that are wholly right.
    pub fn right(&self) -> usize {
        self.marks.iter().filter(|mark| mark.fault.is_none()).count()
    }

    /// The share of the answers in which each of the [`Rubric::PARTS`] is right.
    pub fn parts(&self) -> [f64; 3] {
        let right = |part: usize| self.marks.iter().filter(|mark| mark.parts[part]).count();
        [0, 1, 2].map(|part| right(part) as f64 / self.marks.len().max(1) as f64)
    }

    /// From 0 to 1. It is rounded down, so that only a faultless set of answers gets 1.
    pub fn score(&self, rubric: &Rubric) -> f64 {
        let exact: f64 = self.parts().iter().zip(rubric.shares()).map(|(right, share)| right * share).sum();
        (exact * 1e4 + 1e-6).floor() / 1e4
    }

    /// The names of the causes.
    pub fn names(&self) -> Vec<&'static str> {
        self.causes.iter().map(|cause| cause.name).collect()
    }

    /// The keys of `exercise check`.
    pub fn json(&self) -> Value {
        json!({
            "right": self.right(),
            "wrong": self.marks.len() - self.right(),
            "marks": self.marks,
            "causes": self.names(),
            "advice": self.causes,
            "own": self.own,
        })
    }

    /// The count and the first cause, for a cell of a gradebook.
    pub fn summary(&self) -> String {
        let cause = self
            .causes
            .first()
            .map_or(String::new(), |cause| format!(" {}", cause.text.lines().next().unwrap_or_default()));
        format!("{} of {} positions are right.{cause}", self.right(), self.marks.len())
    }

    /// The causes as lines of text, with the example of the first.
    pub fn advice(&self) -> String {
        let mut text = String::new();
        for (place, cause) in self.causes.iter().enumerate() {
            let head = format!(
                "{}: {}. {}",
                if place == 0 { "Likely cause" } else { "Also" },
                cause.name,
                cause.text
            );
            // What follows a cause's first line is a program's own output.
            let (head, output) = head
                .split_once('\n')
                .map_or((&*head, String::new()), |(head, rest)| (head, format!("{rest}\n")));
            text += &format!("{}\n{output}", textwrap::fill(head, 79));
            if let Some(example) = cause.example.as_ref().filter(|_| place == 0) {
                text += &format!("\n{}\n\n", textwrap::fill(&example.caption, 79));
                text.extend(
                    example
                        .panels
                        .iter()
                        .map(|panel| format!("{}\n{}\n\n", panel.title, panel.text.trim_end())),
                );
            }
        }
        text
    }

    /// A page that needs no other file.
    pub fn html(&self, title: &str) -> String {
        let drawn = |example: &Example| {
            let figure = |panel: &Panel| {
                format!("<figure><figcaption>{}</figcaption>{}</figure>", escape(&panel.title), panel.svg)
            };
            let figures: String = example.panels.iter().map(figure).collect();
            format!("<p>{}</p><div class=\"figures\">{figures}</div>\n", escape(&example.caption))
        };
        let mut body = format!(
            "<h1>{}</h1><p>{} of {} positions are right.</p>\n",
            escape(title),
            self.right(),
            self.marks.len()
        );
        for cause in &self.causes {
            body += &format!("<h2>{}</h2><p class=\"lines\">{}</p>\n", cause.name, escape(&cause.text));
            body.extend(cause.example.as_ref().map(drawn));
        }
        body.extend(self.own.as_ref().map(|own| format!("<h2>Your search</h2>{}", drawn(own))));
        for mark in self.marks.iter().filter(|mark| mark.fault.is_some()).take(LISTED) {
            let fields = [
                ("Fault", &mark.fault),
                ("At the node", &mark.node),
                ("Position", &mark.position),
                ("Reference", &mark.reference),
            ];
            body += &format!("<h2>Position {}</h2>", mark.number);
            body.extend(
                fields
                    .iter()
                    .filter_map(|(name, text)| Some(format!("<p>{name}: {}</p>\n", escape(text.as_ref()?)))),
            );
        }
        page(title, &body)
    }
}
