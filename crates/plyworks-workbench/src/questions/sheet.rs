//! Questions on paper: a page for each, blank or with its key.

use plyworks::{Error, LiveGame, Turn};
use plyworks_core::{GivenTree, escape};
use serde_json::{Value, json};

use super::key::Worked;
use crate::figure::{Figure, Sign, document, page, tex_text};
use crate::{Cut, number};

/// A teacher's own tree can have this many nodes.
const MOST_NODES: usize = 200;

/// Trees to be searched by hand.
pub struct Questions {
    trees: Vec<GivenTree>,
    cut: Cut,
    seed: Option<u64>,
    /// The heading of each sheet, before its number.
    pub title: String,
}

/// One page.
struct Sheet {
    heading: String,
    text: String,
    figure: Figure,
    /// What is asked below the tree, each with its answer in a key.
    blanks: Vec<String>,
    footnote: String,
}

fn has(figure: &Figure, wanted: fn(Sign) -> bool) -> bool {
    wanted(figure.sign) || figure.children.iter().any(|child| has(child, wanted))
}

impl Questions {
    pub(super) fn new(trees: Vec<GivenTree>, cut: Cut, seed: Option<u64>) -> Self {
        Self { trees, cut, seed, title: "Question".into() }
    }

    /// The one question on the hand-made tree that is the position of `game`.
    pub fn on(game: &LiveGame, cut: Cut) -> Result<Self, Error> {
        let tree = GivenTree::parse(&game.position(), game.players())?;
        if !matches!(tree.turn, Turn::Player(_)) {
            Err(Error::input("a player must move at the root of a question"))
        } else if Figure::blank(&tree).size() > MOST_NODES {
            Err(Error::input(format!("a sheet has room for {MOST_NODES} nodes")))
        } else {
            Ok(Self::new(vec![tree], cut, None))
        }
    }

    /// The seed, and each question's position and answers.
    pub fn json(&self) -> Value {
        let question = |(count, tree): (usize, &GivenTree)| {
            let worked = Worked::of(tree, self.cut);
            json!({
                "number": count,
                "position": tree.to_string(),
                "move": worked.best.map(|best| &tree.branches[best].label),
                "value": number(worked.values[0]),
                "cutoffs": worked.cutoffs,
                "deep_cutoffs": worked.deep,
                "leaves": worked.leaves,
            })
        };
        json!({ "seed": self.seed, "questions": (1..).zip(&self.trees).map(question).collect::<Value>() })
    }

    fn task(&self, figure: &Figure, prunes: bool) -> String {
        let signs = match figure.sign {
            Sign::Seat(_) => "Each node names its player, who maximises their own entry of the vector.",
            _ if !prunes => {
                "A triangle that points up is player 1, and one that points down player 2. Each maximises \
                their own entry of the vector."
            }
            _ => "A triangle that points up is MAX, and one that points down is MIN.",
        };
        let chance = match has(figure, |sign| sign == Sign::Chance) {
            true => " A circle is chance: average its branches, and search each with an open window.",
            false => "",
        };
        let search = match prunes {
            true => format!(
                "Search with alpha-beta from left to right, and cut off when α {} β. Write in each node the best value \
                 that it has seen, and strike out every branch that is not searched.",
                self.cut.sign()
            ),
            false => {
                "Write in each node the vector that it backs up. Of equal moves, take the leftmost.".into()
            }
        };
        format!("{signs}{chance} {search}")
    }

    fn sheets(&self, with_key: bool) -> impl Iterator<Item = Sheet> {
        (1..).zip(&self.trees).map(move |(number, tree)| {
            let (worked, mut figure) = (Worked::of(tree, self.cut), Figure::blank(tree));
            let best = worked.best.map_or("", |best| &tree.branches[best].label);
            let asked = [
                ("Value of the root", worked.value_text()),
                ("Best move", best.into()),
                ("Leaves evaluated", worked.leaves.to_string()),
            ];
            let asked = asked.into_iter().take(if worked.prunes() { 3 } else { 2 });
            let blanks = asked.map(|(what, answer)| format!("{what}: {}", if with_key { &answer } else { "" }));
            let (blanks, heading) = (blanks.collect(), format!("{} {number}", self.title));
            if !with_key {
                return Sheet { heading, text: self.task(&figure, worked.prunes()), figure, blanks, footnote: String::new() };
            }
            worked.fill(&mut figure, true);
            let mut text = String::from("The best line is bold.");
            if worked.prunes() {
                text += &format!(
                    " Under each node is its window [α, β] on entry, and a node is cut off when α {} β. Cut-offs: {}, \
                     of which {} deep.",
                    self.cut.sign(),
                    worked.cutoffs,
                    worked.deep
                );
            }
            let footnote = self.seed.map_or(String::new(), |seed| format!("Seed {seed}. ")) + &tree.to_string();
            Sheet { heading: heading + ": key", text, figure, blanks, footnote }
        })
    }

    /// A page to print, with a sheet for each question.
    pub fn html(&self, with_key: bool) -> String {
        let blanks = |texts: &[String]| {
            let spans: String = texts.iter().map(|text| format!("<span>{}</span>", escape(text))).collect();
            format!(r#"<div class="blanks">{spans}</div>"#)
        };
        let section = |sheet: Sheet| {
            format!(
                "<section class=\"question\"><h1>{}</h1>{}<p>{}</p>{}{}<p><small>{}</small></p></section>\n",
                escape(&sheet.heading),
                if with_key { String::new() } else { blanks(&["Name:".into()]) },
                escape(&sheet.text),
                sheet.figure.svg(&[]),
                blanks(&sheet.blanks),
                escape(&sheet.footnote)
            )
        };
        page(&self.title, &self.sheets(with_key).map(section).collect::<String>())
    }

    /// The same as a LaTeX document, whose trees are TikZ.
    pub fn tex(&self, with_key: bool) -> String {
        let rule = if with_key { "" } else { r"\rule[-2pt]{22mm}{.4pt}" };
        let sheet = |sheet: Sheet| {
            let blanks: Vec<String> = sheet.blanks.iter().map(|text| tex_text(text) + rule).collect();
            format!(
                "\\section*{{{}}}\n{}{}\n\n\\begin{{center}}\n{}\\end{{center}}\n\n{}\n\n{{\\footnotesize {}\\par}}\n",
                tex_text(&sheet.heading),
                if with_key { "" } else { "Name: \\hrulefill\n\n" },
                tex_text(&sheet.text),
                sheet.figure.tikz(),
                blanks.join(" \\hfill "),
                tex_text(&sheet.footnote.replace(',', ", "))
            )
        };
        document(&self.sheets(with_key).map(sheet).collect::<Vec<_>>())
    }

    /// Each tree alone, as SVG and as a `tikzpicture`.
    pub fn figures(&self, with_key: bool) -> impl Iterator<Item = [String; 2]> {
        self.sheets(with_key).map(|sheet| [sheet.figure.svg(&[]), sheet.figure.tikz()])
    }
}
