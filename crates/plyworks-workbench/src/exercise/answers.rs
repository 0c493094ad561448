//! The output of a student's search, as lines of text. A line that is none of the known kinds is debugging, and is
//! passed over.

use std::collections::HashSet;
use std::ops::Index;

use plyworks::Error;

use super::ROOT;

/// Eight times what a right program prints for the largest set, with a line on entering each node and one on leaving.
const MOST_CLAIMS: usize = 4_000_000;
const LONGEST_LINE: usize = 1 << 20;
/// No search has a longer path, nor a node more moves.
const LONGEST_PATH: usize = 600;
const WIDEST: usize = 5000;

pub(super) enum Claim {
    /// The node at this path is entered, or has this value, or both.
    Node(String, Option<f64>),
    Move(String),
    Value(f64),
    Nodes(u64),
}

/// The claims about one exercise, with their lines.
pub(super) type Claims = Vec<(usize, Claim)>;

/// What moves look like in a set. A wrong move, such as pit 9, still looks like one.
#[derive(Default)]
pub(super) struct Shapes(HashSet<String>);

impl Shapes {
    fn of(word: &str) -> String {
        let blur = |c: char| match c {
            '0'..='9' => '9',
            _ if c.is_alphabetic() => 'a',
            _ => c,
        };
        if word.contains(|c: char| c.is_ascii_digit()) {
            word.chars().map(blur).collect()
        } else {
            word.to_lowercase()
        }
    }

    pub fn learn(&mut self, mv: &str) {
        self.0.insert(Self::of(mv));
    }
}

fn decimal(text: &str) -> Option<f64> {
    text.replace(',', ".").replace('−', "-").parse().ok().filter(|number: &f64| !number.is_nan())
}

/// A line's words, and what follows its sign of equality.
fn split(line: &str) -> (Vec<&str>, Option<&str>) {
    // A roll is written =3, so a sign that starts a word is no sign of a value.
    let is_sign = |&place: &usize| {
        line[place + 1..].starts_with([' ', '\t'])
            || line[..place].ends_with(|c: char| c.is_alphanumeric() || c == '-')
    };
    let sign = line.rfind('=').filter(is_sign);
    let (words, value) = sign.map_or((line, None), |place| (&line[..place], Some(&line[place + 1..])));
    let words =
        words.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty());
    (words.collect(), value.map(|value| value.trim_matches([' ', '\t', ',', ';'])))
}

/// For each of so many exercises, the claims about it.
pub(super) fn read(text: &str, exercises: usize, shapes: &Shapes) -> Result<Vec<Claims>, Error> {
    let mut answers: Vec<Claims> = (0..exercises.max(1)).map(|_| Vec::new()).collect();
    let (mut current, mut first, mut moves) = (0, None, HashSet::new());
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default());
    if lines.clone().filter(|line| !line.is_empty()).nth(MOST_CLAIMS).is_some() {
        return Err(Error::input(format!("there are more than {MOST_CLAIMS} lines of answers")));
    }
    for (number, line) in (1..).zip(lines) {
        if line.len() > LONGEST_LINE {
            return Err(Error::input(format!("line {number} is longer than {LONGEST_LINE} bytes")));
        }
        let line = line.to_ascii_lowercase().replace('"', "");
        let (mut words, value) = split(&line);
        let argument = match (&words[..], value) {
            ([_], Some(argument)) | (&[_, argument], None) => argument,
            // A decimal comma has split the number.
            ([keyword, _, _], None) => line.split_once(keyword).map_or("", |(_, rest)| rest.trim()),
            _ => "",
        };
        let claim = match words.first().map(|word| word.trim_end_matches(':')) {
            None => None,
            Some("position") => {
                // A program that starts with 0 counts from there.
                let count = argument.trim_end_matches(':').parse::<usize>().ok();
                let place = count.and_then(|count| count.checked_sub(*first.get_or_insert(count.min(1))));
                current = place.filter(|&place| place < exercises).unwrap_or(current);
                None
            }
            Some("move") => (words.len() < 3 && !argument.is_empty()).then(|| Claim::Move(argument.into())),
            Some("value") => decimal(argument).map(Claim::Value),
            Some("nodes") => argument.replace([',', '_'], "").parse().ok().map(Claim::Nodes),
            Some(_) => {
                words.retain(|word| ![ROOT, "root"].contains(word));
                let mut is_move = |word: &&str| {
                    moves.contains(*word)
                        || shapes.0.contains(&Shapes::of(word)) && moves.insert(word.to_string())
                };
                let (is_path, worth) =
                    (words.len() <= LONGEST_PATH && words.iter().all(&mut is_move), value.map(decimal));
                let path = if words.is_empty() { ROOT.into() } else { words.join(" ") };
                (is_path && worth != Some(None)).then(|| Claim::Node(path, worth.flatten()))
            }
        };
        answers[current].extend(claim.map(|claim| (number, claim)));
    }
    Ok(answers)
}

/// The root's place in a [`Trace`].
pub(super) const TRUNK: usize = 0;

/// A node of a student's search.
#[derive(Default)]
pub(super) struct Twig {
    pub mv: String,
    /// The line that first speaks of it.
    pub line: usize,
    /// With its line.
    pub value: Option<(f64, usize)>,
    pub children: Vec<usize>,
}

/// The tree of a student's search. It is the same whether nodes are printed on entering or on leaving.
pub(super) struct Trace(Vec<Twig>);

impl Index<usize> for Trace {
    type Output = Twig;

    fn index(&self, place: usize) -> &Twig {
        &self.0[place]
    }
}

impl Trace {
    fn add(&mut self, path: &str, value: Option<f64>, line: usize) {
        let mut at = TRUNK;
        for mv in path.split(' ').filter(|&mv| mv != ROOT) {
            at = match self.0[at].children.iter().rev().find(|&&child| self.0[child].mv == mv) {
                Some(&child) => child,
                None if self.0[at].children.len() == WIDEST || self.0.len() == MOST_CLAIMS => return,
                None => {
                    let child = self.0.len();
                    self.0.push(Twig { mv: mv.into(), line, ..Twig::default() });
                    self.0[at].children.push(child);
                    child
                }
            };
        }
        self.0[at].value = value.map(|value| (value, line)).or(self.0[at].value);
    }

    pub fn place_at_root(&self, mv: &str) -> Option<usize> {
        self[TRUNK].children.iter().position(|&child| self[child].mv.eq_ignore_ascii_case(mv))
    }
}

/// All that is said of one exercise. Of totals that are given twice, the later counts.
#[derive(Default)]
pub(super) struct Answer {
    pub mv: Option<String>,
    pub value: Option<f64>,
    pub nodes: Option<u64>,
    pub trace: Option<Trace>,
    /// The lines of the move, the value and the count.
    pub lines: [Option<usize>; 3],
}

impl Answer {
    pub fn of(claims: &Claims) -> Self {
        let (mut answer, mut trace) = (Self::default(), Trace(vec![Twig::default()]));
        for (line, claim) in claims {
            match claim {
                Claim::Node(path, value) => {
                    trace.add(path, *value, *line);
                    if path == ROOT && trace[TRUNK].line == 0 {
                        trace.0[TRUNK].line = *line;
                    }
                }
                Claim::Move(mv) => (answer.mv, answer.lines[0]) = (Some(mv.clone()), Some(*line)),
                Claim::Value(value) => (answer.value, answer.lines[1]) = (Some(*value), Some(*line)),
                Claim::Nodes(nodes) => (answer.nodes, answer.lines[2]) = (Some(*nodes), Some(*line)),
            }
        }
        answer.value = answer.value.or(trace[TRUNK].value.map(|(value, _)| value));
        // Stray numbers look like paths. A trace has its root, or else as many nodes as the count says.
        let below = trace.0.len() as u64 - 1;
        let is_counted = answer.nodes.is_some_and(|nodes| below > 2 && (below..=below + 1).contains(&nodes));
        answer.trace = (below > 0 && (trace[TRUNK].line > 0 || is_counted)).then_some(trace);
        answer
    }

    pub fn is_given(&self) -> bool {
        self.mv.is_some() || self.value.is_some()
    }
}
